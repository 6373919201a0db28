import fc from 'fast-check'
import {expect, it} from 'vitest'
import {allNamesBut, choose, splitByNamesakes, titlePattern, wantedBy} from '../../../src/runners/javascript/choice.ts'
import {chosenFiles} from '../../../src/runners/javascript/file-choice.ts'
import {adoptIdentities} from '../../../src/runners/javascript/identity.ts'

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
const work = more => ({kind: 'select', tests: [], groups: [], known: [], except: [], ...more})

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

it('runs the file of a group whole, and names only the tests outside it', () => {
  const [inside, outside] = [announced('a.js', ['x']), announced('b.js', ['x'])]
  const known = [inside, outside]
  expect(choose(work({known, tests: known, groups: ['a.js']}))).toMatchObject([
    {files: ['/w/a.js']},
    {files: ['/w/b.js'], tests: [outside]}
  ])
  const [all] = choose(work({known: [reported('x', 'failed', {group: 'c'})], groups: ['c']}))
  expect([all.files, all.tests]).toEqual([undefined, undefined])
  expect(choose(work({known, tests: [inside], except: [inside]}))).toEqual([])
})

it('splits a launch only for a namesake, or for its length', () => {
  const sizes = (tests, others) =>
    splitByNamesakes({tests, request: work({known: [...tests, ...others]})}, titlePattern).map(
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
  const [rest] = choose(work({known, groups: 'all', except: known.slice(0, 3)}))
  expect(rest.skippedFiles).toEqual(['/w/a.js'])
  expect(allNamesBut(rest.except, wantedBy(rest), titlePattern)).toBe('^(?!(?:y)$)')
})

it("does not give a failed test's identity to its near-namesake", () => {
  const failed = reported('cart > pays', 'failed', {id: 'other::cart > pays'})
  const alike = reported('cart pays', 'passed')
  const [same] = adoptIdentities([announced('a.js', ['cart', 'pays'], 'passed', {id: 'own'})], [failed])
  expect(same.id).toBe(failed.id)
  const [other] = adoptIdentities([announced('a.js', ['cart pays'], 'passed')], [failed, alike])
  expect(other.id).toBe(alike.id)
})

it('gives a whole run its files in their first order, less those with nothing left to run', () => {
  const known = [announced('b.js', ['x']), announced('c.js', ['y']), announced('a.js', ['z'])]
  const [whole] = choose({kind: 'whole', known, except: [known[1]]})
  expect(chosenFiles(['/w/a.js', '/w/b.js', '/w/c.js'], path => path, whole)).toEqual(['/w/b.js', '/w/a.js'])
})

it('skips no file by the end of a path that fits two', () => {
  const all = ['/w/a.js', '/w/lib/a.js', '/w/b.js']
  expect(chosenFiles(all, path => path, {skippedFiles: ['a.js', 'b.js']})).toEqual(all.slice(0, 2))
})
