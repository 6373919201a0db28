import fc from 'fast-check'
import {describe, expect, it} from 'vitest'
import {gapsIn} from '../../../../src/runners/go/ginkgo/gaps.ts'
import {orderedContainers} from '../../../../src/runners/go/ginkgo/json-report.ts'
import {selectSpecs, toFlags} from '../../../../src/runners/go/ginkgo/selection.ts'
import {specPattern} from '../../../../src/runners/go/ginkgo/specs.ts'
import {guessContainers} from '../../../../src/runners/go/ginkgo/suite.ts'
import {hiddenFailures, Transcript} from '../../../../src/runners/go/ginkgo/transcript.ts'
import {folder} from '../../../support/folders.ts'

const FOLLOWS = 'skipped - Spec skipped because an earlier spec in an ordered container failed'
const spec = (text, status, selector = {text}, message = '') => ({
  id: `Shop::${text}`,
  suite: 'Shop',
  classname: 'Shop',
  name: `[It] ${text}`,
  group: '/e2e',
  selector,
  attempts: [{status, seconds: 0, message}]
})
const work = more => ({tests: [], groups: [], known: [], except: [], ...more})
const texts = tests => tests?.map(test => test.name.slice('[It] '.length))
/** Go's syntax as JavaScript's. */
const matches = (pattern, text) =>
  new RegExp(pattern.replaceAll('\\x{', '\\u{').replaceAll('\\pZ', '\\p{Z}'), 'u').test(text)

describe("a spec's pattern", () => {
  it('matches its text and no other, and fits on a line', () => {
    const text = fc.string({unit: fc.constantFrom(...'a. |[]()$^\\*\n\0é')})
    const property = fc.property(text, text, (own, other) => {
      const pattern = specPattern(spec(own, 'failed'))
      expect(pattern).not.toMatch(/[\n\0]/)
      expect([matches(pattern, `Shop ${own}`), matches(pattern, `Shop ${other}`)]).toEqual([true, own === other])
    })
    fc.assert(property, {seed: 7})
  })

  it('takes trailing brackets for labels or for text, where only JUnit tells', () => {
    const pattern = specPattern(spec('cart  pays [a] [b, c]', 'failed', {}))
    const tried = ['cart pays', 'cart pays [a]', 'cart pays [a] [b, c] ', 'cart pays [b, c]', 'cart pays twice']
    expect(tried.map(text => matches(pattern, `Shop ${text}`))).toEqual([true, true, true, false, false])
  })
})

describe('selecting specs', () => {
  it('never skips what would take an unrun spec with it', () => {
    const known = [
      spec('same', 'passed'),
      spec('same', 'skipped'),
      spec('a [x]', 'passed', {}),
      spec('a', 'skipped', {}),
      spec('done', 'passed')
    ]
    const {focus, skip} = selectSpecs(work({known, groups: ['/e2e'], except: [known[2], known[4]]}), false)
    expect([focus, texts(skip)]).toEqual([undefined, ['done']])
  })

  it("takes in an Ordered container, but not the members that the user's focus left out", () => {
    const member = (text, status) => spec(text, status, {text, container: 'o', focus: '(?i)WANTED'})
    const known = [member('o wanted 1', 'passed'), member('o other', 'skipped'), member('o wanted 2', 'failed')]
    expect(texts(selectSpecs(work({known, tests: [known[2]]}), false).focus)).toEqual(['o wanted 1', 'o wanted 2'])
  })

  it('finishes a suite with the start of a container that was cut off, and without the followers of a failure', () => {
    const member = (text, status) => spec(text, status, {text, container: text[0]})
    const known = [member('a 1', 'passed'), member('a 2', 'skipped'), member('b 1', 'failed'), member('b 2', 'skipped')]
    const {skip} = selectSpecs(work({known, groups: 'all', except: [known[0], known[2]]}), false)
    expect(texts(skip)).toEqual(['b 1', 'b 2'])
  })

  it('splits a long focus over flags, and then over launches', () => {
    const focus = Array.from({length: 3000}, (_, index) => spec(`${'long '.repeat(20)}${index}`, 'failed'))
    const launches = toFlags({focus, skip: []}, [], {pattern: specPattern, flagsEach: 2})
    const flags = launches.flatMap(launch => launch.flags)
    expect(launches.length).toBe(Math.ceil(flags.length / 2))
    expect(Math.max(...flags.map(flag => flag.length))).toBeLessThan(64 * 1024)
    expect(flags.flatMap(flag => flag.slice('focus='.length).split('|'))).toEqual(focus.map(specPattern))
  })
})

describe('the gaps of a suite under --fail-fast', () => {
  const cases = [spec('broken', 'failed'), spec('b', 'skipped'), spec('c', 'skipped')]
  const gaps = (SpecsThatWillRun, filters) =>
    gapsIn(
      {info: {properties: {FailFast: 'true', SpecsThatWillRun, ...filters}}, group: '/e2e', cases},
      undefined,
      []
    ).map(gap => texts(gap.tests))

  it('are named where every skipped spec was due', () => {
    expect([gaps(3, {LabelFilter: 'x'}), gaps(undefined, {})]).toEqual([[['b', 'c']], [['b', 'c']]])
  })

  it('are unnamed where some may have been filtered out', () => {
    expect([gaps(2, {LabelFilter: 'x'}), gaps(undefined, {SkipStrings: 'x'})]).toEqual([[undefined], [undefined]])
  })

  it('wait on for a retry in their Ordered container that had no turn', () => {
    const member = (text, status) => spec(text, status, {text, container: 'o'})
    const known = [member('o first', 'failed'), member('o second', 'skipped')]
    const rerun = [spec('broken', 'failed'), member('o first', 'skipped'), member('o second', 'skipped')]
    const suite = {info: {properties: {FailFast: 'true', SpecsThatWillRun: '3'}}, group: '/e2e', cases: rerun}
    expect(gapsIn(suite, {focus: rerun, skip: []}, known)).toMatchObject([{waitsFor: [known[0]]}])
  })

  it('are none where all that were due ran', () => {
    expect(gaps(1, {LabelFilter: 'x'})).toEqual([])
  })
})

describe('an Ordered container', () => {
  const source =
    'Describe("Ordered carts", func() {\nContext("pay",\n  ginkgo.Ordered, func() {\nContext("card", func() {\n'
  const inner = (FileName, IsInOrderedContainer) => ({
    ContainerHierarchyTexts: ['Ordered carts', 'pay', 'card'],
    ContainerHierarchyLocations: [1, 2, 4].map(LineNumber => ({FileName, LineNumber})),
    IsInOrderedContainer
  })
  const find = async (SuitePath, ...SpecReports) => [...(await orderedContainers({SuitePath, SpecReports})).values()]

  it('is found in the source, even for an older Ginkgo and under -trimpath', async () => {
    expect(await find(folder({'a_test.go': source}), inner('example.com/e2e/a_test.go'))).toEqual(['Ordered carts pay'])
  })

  it('is the widest that holds no unordered spec, without the source', async () => {
    const beside = {ContainerHierarchyTexts: ['Ordered carts'], IsInOrderedContainer: false}
    expect(await find(folder(), inner('gone.go', true), beside)).toEqual(['Ordered carts pay'])
  })

  it('is what a failure and its followers have in common, from JUnit alone', () => {
    const cases = [
      spec('cart pay opens', 'passed', {}),
      spec('cart pay charges', 'failed', {}),
      spec('cart pay ships', 'skipped', {}, FOLLOWS),
      spec('cart payout', 'passed', {})
    ]
    expect(guessContainers(cases).map(test => test.selector.container)).toEqual([
      'cart pay',
      'cart pay',
      'cart pay',
      undefined
    ])
  })
})

it('finds a failure in the output that no report has', () => {
  const output =
    '[1] A - 1/1 specs [1] B - 2/2 specs \nThere were failures detected in the following suites:\n' +
    '  \x1b[38;5;9ma \x1b[0m./a\n  b ./b\n  c ./c [Compilation failure]\n\nTest Suite Failed\n'
  const transcript = new Transcript()
  for (const line of output.split('\n')) transcript.add(line)
  expect(transcript.suitesStarted).toBe(2)
  expect(hiddenFailures(transcript, 2)).toEqual([])
  expect(hiddenFailures(transcript, 1)).toMatchObject([{code: 'failures-beside-specs', failures: ['./a', './b']}])
})

it.each([
  ['WARNING: DATA RACE', true],
  ['\u001b[38;5;10m•\u001b[0mWARNING: DATA RACE', true],
  ['    testing.go:1712: race detected during execution of test', true],
  ['Ran 2 of 2 Specs in 0.023 seconds', false]
])('knows a data race wherever its words begin: %j', (line, isRace) => {
  const transcript = new Transcript()
  transcript.add(line)
  expect(transcript.sawRace).toBe(isRace)
})
