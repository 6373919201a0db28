import fc from 'fast-check'
import {expect, it} from 'vitest'
import {
  alreadyRun,
  choose,
  filesAndNames,
  splitByNamesakes,
  titlePattern
} from '../../../src/runners/javascript/choice.ts'
import {adoptIdentities, sortReports} from '../../../src/runners/javascript/identity.ts'

const reported = (name, status, more = {}) => ({
  id: `c::${name}`,
  suite: '',
  classname: 'c',
  name,
  attempts: [{status, seconds: 1, message: ''}],
  ...more
})
const announced = (file, titles, status = 'failed', more = {}) =>
  reported(titles.join(' > '), status, {
    group: file,
    selector: {path: `/w/${file}`, titles: titles},
    ...more
  })
const work = more => ({kind: 'select', tests: [], scope: 'test', gaps: [], known: [], avoid: [], ...more})

it('matches any title exactly, in a pattern that a command line can hold', () => {
  const title = fc.string({unit: fc.constantFrom(...'ab .*\\/$^()[]{}|?+\n\0\u2028é😀')})
  fc.assert(
    fc.property(title, title, (one, other) => {
      const source = titlePattern(announced('a.js', [one]))
      expect(source).not.toMatch(/\p{Cc}/u)
      expect([one, other].map(name => new RegExp(`^${source}$`).test(name))).toEqual([true, one === other])
    }),
    {seed: 4}
  )
})

it("runs a hook's file whole, and names only the tests outside it", () => {
  const hook = announced('a.js', ['db'], 'failed', {hook: true})
  const [inside, outside] = [announced('a.js', ['x']), announced('b.js', ['x'])]
  expect(choose(work({tests: [hook, inside, outside]}))).toMatchObject([
    {kind: 'files', files: ['/w/a.js'], groups: ['a.js']},
    {kind: 'tests', tests: [outside]}
  ])
  expect(choose(work({tests: [reported('db', 'failed', {hook: true})]}))).toMatchObject([{kind: 'all'}])
  expect(choose(work({gaps: [{cause: 'none', tests: []}]}))).toEqual([])
})

it('splits a launch only for a namesake, or for its length', () => {
  const sizes = (tests, others) =>
    splitByNamesakes({kind: 'tests', tests, request: work({known: [...tests, ...others]})}, titlePattern).map(
      choice => choice.tests.length
    )
  const tests = [announced('a.js', ['x']), announced('b.js', ['y'])]
  expect(sizes(tests, [announced('c.js', ['x'], 'passed')])).toEqual([2])
  expect(sizes(tests, [announced('b.js', ['x'], 'passed')])).toEqual([1, 1])
  const long = Array.from({length: 100}, (_, index) => announced('a.js', [`${index}`.padEnd(1000, 'x')]))
  expect(sizes(long, []).length).toBeGreaterThan(1)
})

it('leaves out of the rest no name that has yet to run somewhere', () => {
  const known = [
    announced('a.js', ['x'], 'passed'),
    announced('b.js', ['y'], 'failed'),
    announced('b.js', ['z'], 'passed'),
    announced('b.js', ['later'], 'skipped'),
    announced('c.js', ['z'], 'skipped')
  ]
  expect(alreadyRun(work({known}))).toEqual({files: ['/w/a.js'], tests: [known[1]]})
})

it("does not give a failed test's identity to its near-namesake", () => {
  const failed = reported('cart > pays', 'failed', {id: 'other::cart > pays'})
  const alike = reported('cart pays', 'passed')
  const [same] = adoptIdentities([announced('a.js', ['cart', 'pays'], 'passed', {id: 'own'})], [failed])
  expect(same.id).toBe(failed.id)
  const [other] = adoptIdentities([announced('a.js', ['cart pays'], 'passed')], [failed, alike])
  expect(other.id).toBe(alike.id)
})

it('takes no report with a failure of its own for a copy', () => {
  const run = [announced('a.js', ['pays']), announced('a.js', ['ships'], 'passed')]
  const copies = (cases, producer) => sortReports([{cases, producer}], run, 'jest').copies.length === 1
  expect(copies([reported('pays', 'failed'), reported('ships', 'passed')], 'jest')).toBe(true)
  expect(copies([reported('pays', 'failed')], 'pytest')).toBe(false)
  expect(copies([reported('ships', 'failed')], 'jest')).toBe(false)
  expect(copies([reported('pays', 'failed'), reported('pays twice', 'failed')], 'jest')).toBe(false)
})

it('runs a part in context: its files in their first order, without the tests around it', () => {
  const known = [
    announced('b.js', ['x'], 'passed'),
    announced('a.js', ['db', 'y']),
    announced('a.js', ['z'], 'passed'),
    announced('a.js', ['X'], 'passed'),
    announced('a.js', ['filtered'], 'skipped'),
    announced('c.js', ['w'], 'passed')
  ]
  const [choice] = choose({kind: 'whole', known, avoid: [], part: {groups: ['b.js'], tests: [known[1]]}})
  // Jest would take `X` for the `x` that is to run.
  expect(filesAndNames(choice, titlePattern)).toEqual({only: ['/w/b.js', '/w/a.js'], names: '^(?!(?:z|filtered)$)'})
  expect(choose({kind: 'whole', known, avoid: []})).toMatchObject([{whole: true, leftOut: []}])
})
