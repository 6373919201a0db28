import {expect, it} from 'vitest'
import {judge} from '../../src/gate/judge.ts'
import {changeOf, DIRECT, gate, historyWith, launch, script, suite, test} from '../support/gate.ts'

const passing = (...names) =>
  script(
    launch(
      names.map(name => test(name, 'P')),
      {exitedZero: true}
    )
  )
const broken = script(launch([test('a', 'F'), test('b', 'P')]), launch([test('a', 'F')]))
const notBuilt = script(launch([], {problems: [{kind: 'build-error', code: 'not-built', subject: 'shop'}]}))

/** Each is `[play, words, conditions]`. The script exits with 0. */
async function step(...commands) {
  const invocations = []
  for (const [play, words, conditions = 'the same'] of commands) {
    const {invocation} = await gate(play, {abilities: DIRECT})
    const number = invocations.length + 1
    const rounds = invocation.rounds.map(round => ({...round, startedAt: number, endedAt: number}))
    invocations.push({
      ...invocation,
      rounds,
      caught: {number, runner: 'r', command: words, folder: '.', words, conditions}
    })
  }
  return judge({invocations, script: {exit: {kind: 'exited', code: 0}, problems: [], assumed: []}, allowEmpty: false})
}

it('counts a pass of the same command as a retry among the other tests', async () => {
  const verdict = await step([broken, 'test'], [passing('a', 'b'), 'test'])
  expect(verdict).toMatchObject({
    blocks: false,
    counts: {total: 2, flaky: 1},
    assumed: [],
    tests: [{passedAlone: undefined}]
  })
  expect(verdict.invocations.map(one => one.verdict)).toEqual(['pass', 'pass'])
})

it('counts a pass of only the failures as a narrow one', async () => {
  const verdict = await step([broken, 'test'], [passing('a'), 'test --lf'])
  expect(verdict).toMatchObject({
    blocks: false,
    assumed: [{code: 'passed-alone'}],
    tests: [{verdict: 'flaky', passedAlone: true}]
  })
})

it('lets only the same command make up for a build error', async () => {
  expect((await step([notBuilt, 'test'], [notBuilt, 'test'], [passing('a'), 'test'])).blocks).toBe(false)
  expect((await step([notBuilt, 'test'], [passing('a'), 'test other'])).blocks).toBe(true)
})

it('takes a pass of the same command for one of a hook that is listed only when it fails', async () => {
  const hook = test('TestMain', 'F', {hook: true, group: 'g'})
  const noDatabase = script(launch([hook], {gaps: [{code: 'set-up', cause: 'set-up', group: 'g', waitsFor: [hook]}]}))
  const inGroup = group => script(launch([test('a', 'P', {group})], {exitedZero: true}))
  expect(await step([noDatabase, 'test'], [inGroup('g'), 'test'])).toMatchObject({blocks: false, counts: {flaky: 1}})
  expect((await step([noDatabase, 'test'], [inGroup('other'), 'test'])).blocks).toBe(true)
})

it.each([
  ['under other conditions', broken, [passing('a', 'b'), 'test --db=b', 'other']],
  ['of other tests', broken, [passing('c'), 'test other']],
  [
    'after a data race outside any test',
    script(launch([test('a', 'P')], {problems: [{kind: 'unexplained-exit', code: 'race-outside-specs'}]})),
    [passing('a'), 'test']
  ],
  ['after a data race', script(launch([test('a', 'R')])), [passing('a'), 'test']],
  [
    'alone, of a test that fails in every confirmation',
    suite([{name: 'a', group: undefined, does: ({kind}) => (kind === 'select' ? 'P' : 'F')}, {name: 'b'}]),
    [passing('a'), 'test --lf']
  ],
  [
    'of a parent without all its subtests',
    script(launch([test('T', 'F'), test('T/one', 'P', {containers: ['T']})]), launch([test('T', 'F')])),
    [passing('T'), 'test -run T/two']
  ]
])('takes no pass %s for a retry', async (_, first, later) => {
  expect((await step([first, 'test'], later)).blocks).toBe(true)
})

it('blocks if the retry passes one test and fails another', async () => {
  const other = script(launch([test('a', 'P'), test('b', 'F')]), launch([test('b', 'F')]))
  expect((await step([broken, 'test'], [other, 'test'])).counts).toMatchObject({flaky: 1, failed: 1})
})

it('lets a dry run pass beside a real one, but not alone', async () => {
  const dryRun = [
    script(launch([test('a', 'S')], {problems: [{kind: 'no-tests', code: 'no-tests', allSkipped: true}]})),
    'test --dry-run',
    'dry'
  ]
  expect((await step(dryRun, [passing('a'), 'test'])).blocks).toBe(false)
  expect((await step(dryRun)).problems).toMatchObject([{problem: {code: 'no-tests'}}])
})

it.each([
  ['a data race', 'R', {history: historyWith(['b'])}],
  ['a new test that flaked', 'F', {history: historyWith(['b'])}],
  ['a flake under on-flaky: fail', 'F', {onFlaky: 'fail', change: changeOf({claims: {a: {}}})}]
])('does not let clean repeats in the later try excuse %s in the earlier', async (_, outcome, options) => {
  const tries = [outcome, 'P'].map(async (does, index) => {
    const play = suite([{name: 'a', does: () => does}, {name: 'b'}])
    const {invocation} = await gate(play, {abilities: DIRECT, onFlaky: 'existing', ...options})
    const rounds = invocation.rounds.map(round => ({...round, startedAt: index, endedAt: index}))
    const caught = {number: index + 1, runner: 'r', command: 'test', folder: '.', words: 'test', conditions: ''}
    return {...invocation, rounds, caught}
  })
  const script = {exit: {kind: 'exited', code: 0}, problems: [], assumed: []}
  const verdict = judge({invocations: await Promise.all(tries), script, allowEmpty: false})
  expect(verdict).toMatchObject({blocks: true, tests: [{name: 'a', blocks: true}]})
})

it('blocks if the later try is cut short, until a third runs it all', async () => {
  const gap = {code: 'crash', cause: 'it crashed', tests: [test('c', 'S')]}
  const cut = script(launch([test('a', 'P'), test('c', 'S')], {gaps: [gap]}), launch([]))
  expect(await step([broken, 'test'], [cut, 'test'])).toMatchObject({
    blocks: true,
    problems: [{problem: {code: 'never-ran', tests: {names: ['c']}}}]
  })
  expect((await step([broken, 'test'], [cut, 'test'], [passing('a', 'b', 'c'), 'test'])).blocks).toBe(false)
})

it('takes no run beside a failure for its retry', async () => {
  const {invocation: failing} = await gate(broken, {abilities: DIRECT})
  const {invocation: clean} = await gate(passing('a', 'b'), {abilities: DIRECT})
  const invocations = [failing, clean].map((one, index) => ({
    ...one,
    rounds: one.rounds.map(round => ({...round, startedAt: 1 + index, endedAt: 3})),
    caught: {number: index + 1, runner: 'r', command: 'test', folder: '.', words: 'test', conditions: ''}
  }))
  const script = {exit: {kind: 'exited', code: 0}, problems: [], assumed: []}
  expect(judge({invocations, script, allowEmpty: false}).blocks).toBe(true)
})
