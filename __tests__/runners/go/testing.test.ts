import {describe, expect, it} from 'vitest'
import {settle} from '../../../src/runners/go/ending.ts'
import {Printer} from '../../../src/runners/go/printer.ts'
import {foldRuns} from '../../../src/runners/go/results.ts'
import {choose, inParts, selectorFlags} from '../../../src/runners/go/selection.ts'
import {EventStream} from '../../../src/runners/go/stream.ts'
import {folder} from '../../support/folders.ts'

/** Each event is `[action, test, output, package]`. */
function stream(events, style = {verbose: false, live: false}) {
  const read = new EventStream(false, style && new Printer(style))
  const lines = events.map(([Action, Test, Output, Package = 'm/a']) =>
    JSON.stringify({Time: '2026-01-02T03:04:05Z', Package, Action, Test, Output})
  )
  const shown = lines.flatMap(line => read.read(line)?.split('\n') ?? [])
  return {shown, runs: read.packages.map(run => settle(run)), read}
}
function fold(runs, more) {
  const cwd = folder()
  return foldRuns(runs, {cwd, root: cwd, dir: cwd, retried: false, benchmarks: new Set(), ...more})
}
const ran = (name, action, output = '') => [
  ['run', name],
  ['output', name, output],
  [action, name]
]
const END = [['output', undefined, 'FAIL\n'], ['fail']]
const statuses = ({runs}) => Object.fromEntries(runs[0].tests.map(test => [test.name, test.status]))

describe('the events of go test', () => {
  const events = [...ran('TestA', 'pass', 'quiet\n'), ...ran('TestB', 'fail', 'loud\n'), ...END]

  it('are shown as they are where the command asks for events', () => {
    expect(stream(events, null).shown).toHaveLength(events.length)
  })

  it('are shown package by package, though packages run side by side', () => {
    const said = (path, text) => ['output', 'TestA', `${text}\n`, path]
    const mixed = [said('m/a', 'a1'), said('m/b', 'b1'), said('m/a', 'a2'), ['pass'], said('m/b', 'b2')]
    expect(stream(mixed, {verbose: true}).shown).toEqual(['a1', 'a2', 'b1', 'b2'])
  })

  it('tell a sibling with a slash in its name from a child', () => {
    const {runs} = stream([
      ['run', 'TestA'],
      ...ran('TestA/users', 'pass'),
      ...ran('TestA/users/1', 'fail'),
      ['run', 'TestA/paused'],
      ['pause', 'TestA/paused'],
      ['run', 'TestA/paused/1'],
      ['run', 'TestA/paused/1/child']
    ])
    expect(runs[0].tests.map(test => test.parents.length)).toEqual([0, 1, 1, 1, 1, 2])
  })

  it('tell which tests are under way, and which of those only wait or have died', () => {
    const read = new EventStream(false)
    const told = []
    const events = [['run', 'TestA'], ['pause', 'TestA'], ...ran('TestB', 'pass'), ['cont', 'TestA'], ['fail']]
    for (const [Action, Test] of events) read.add({Action, Test, Package: 'm'}, event => told.push(event))
    expect(told.filter(({event}) => event !== 'test').map(({event, key}) => `${event} ${key}`)).toEqual([
      'began m TestA',
      'paused m TestA',
      'began m TestB',
      'ended m TestB',
      'began m TestA',
      'ended m TestA'
    ])
  })

  it("leave a script's other output alone", () => {
    const lines = ['{"Action": "deploy"}', '{broken', 'text']
    const {read} = stream([])
    expect([lines.map(line => read.read(line)), read.packages]).toEqual([lines, []])
  })

  it('give a build error in the form before Go 1.24 too', async () => {
    const {read} = stream([])
    read.read('FAIL\tm/b [build failed]')
    const {problems} = await fold(read.packages.map(run => settle(run)))
    expect(problems).toMatchObject([{kind: 'build-error', code: 'not-built', subject: 'm/b'}])
  })

  it.each([['TestB'], [undefined]])('fail a test during which the process exited with 0, told under %s', under => {
    const ended = [
      ['run', 'TestB'],
      ['output', under, 'ok  \tm/a\t0.1s\n'],
      ['pass', under]
    ]
    expect(statuses(stream([...ran('TestA', 'pass'), ...ended]))).toEqual({TestA: 'passed', TestB: 'failed'})
  })

  it('do not take the exit of a compiled binary for the pass of the test that was running', () => {
    expect(statuses(stream(ran('TestA', 'pass', '=== RUN   TestA\n')))).toEqual({TestA: 'failed'})
  })

  it("blame a parent for its own panic, and not its subtest's earlier failure", () => {
    const panic = 'panic: boom [recovered]\ncreated by testing.(*T).Run in goroutine 1\n'
    const {runs} = stream([
      ['run', 'TestA'],
      ...ran('TestA/x', 'fail'),
      ['output', 'TestA', panic],
      ['fail', 'TestA'],
      ['fail']
    ])
    expect(runs[0].tests.map(test => test.output)).toEqual([panic, ''])
  })

  it('blame a time-out on the tests that it lists', () => {
    const text = 'panic: test timed out after 1s\n\trunning tests:\n\t\tTestHangs (1s)\n'
    const seen = stream([['run', 'TestWaits'], ['run', 'TestHangs'], ['output', 'TestWaits', text], ['fail']])
    expect(statuses(seen)).toEqual({TestWaits: 'skipped', TestHangs: 'failed'})
  })

  it.each([
    ['a race that no test was failed for', ran('TestB', 'pass', 'WARNING: DATA RACE\n'), []],
    ['a panic after the tests', [], [['output', undefined, 'panic: boom\n']]]
  ])('give TestMain %s, even beside a failed test', (_, before, after) => {
    const seen = stream([...ran('TestA', 'fail'), ...before, END[0], ...after, END[1]])
    expect(statuses(seen)).toMatchObject({TestA: 'failed', TestMain: 'failed'})
  })

  it('do not take a benchmark, which has no result, for a crash', async () => {
    const seen = stream([...ran('TestA', 'pass'), ['run', 'BenchmarkA'], ['output', undefined, 'PASS\n'], ['pass']])
    const {cases} = await fold(seen.runs)
    expect([cases.map(test => test.name), seen.runs[0].cut]).toEqual([['TestA'], undefined])
  })

  it.each([
    [1, [['failed'], ['passed']]],
    [2, [['passed', 'failed']]]
  ])('with -count=%i fold a repeated name into %j', async (count, attempts) => {
    const name = 'TestA/<&">'
    const {runs} = stream([...ran(name, 'fail', ']]>\0\ud800\n'), ...ran(name, 'pass'), ...END])
    const {cases, problems} = await fold(runs, {count})
    expect(problems).toEqual([])
    expect(cases.map(test => test.attempts.map(({status}) => status)).sort()).toEqual(attempts)
    expect(cases[0]).toMatchObject({id: `m/a::${name}`})
    expect(cases[0].attempts[0].startedAt).toBe(Date.UTC(2026, 0, 2, 3, 4, 5))
  })
})

describe('selecting Go tests', () => {
  const test = (name, status = 'failed', group = 'm/a') => ({name, group, attempts: [{status}]})
  const work = more => ({tests: [], groups: [], known: [], except: [], ...more})

  it("runs a subtest's top-level test, without the sibling that is settled", () => {
    const selection = choose(work({tests: [test('TestA/x')], except: [test('TestA/a.b/c'), test('TestB')]}))
    expect(selectorFlags(selection, {skip: 'Slow'})).toEqual(['run=^TestA$', 'skip=^TestA$/^a\\.b$/^c$|Slow'])
  })

  it('skips the siblings that have had their turn, at every level', () => {
    const names = ['TestA', 'TestA/a', 'TestA/a/deep', 'TestA/b', 'TestA/c', 'TestA/c/x']
    const known = [...names.map(name => test(name, 'passed')), test('TestA/c/y'), test('TestA/cut', 'skipped')]
    expect(selectorFlags(choose(work({known, tests: [known[6]]})), {})).toEqual([
      'run=^TestA$',
      'skip=^TestA$/^(a|b)$|^TestA$/^c$/^x$'
    ])
  })

  it('keeps the subtests of a wanted test from the pattern for a namesake', () => {
    const known = [
      test('TestA'),
      test('TestA/y', 'passed'),
      ...['TestA/x', 'TestA/y', 'TestA/z'].map(name => test(name, 'passed', 'm/b'))
    ]
    expect(choose(work({known, tests: [known[0], known[2]]}))).toEqual({run: ['TestA'], skip: ['TestA/z']})
  })

  it('skips no test whose pattern would take along one that a confirmation needs', () => {
    const beside = {...test('TestA/users/1', 'passed'), containers: ['TestA']}
    const except = [test('TestA/users'), test('TestSame'), test('TestBroken')]
    const known = [...except, beside, test('TestSame', 'passed', 'm/b')]
    expect(choose(work({known, except, groups: 'all'})).skip).toEqual(['TestBroken'])
  })

  it("keeps the user's choice of subtests", () => {
    expect(selectorFlags({run: ['TestA', 'TestB'], skip: []}, {run: '(A|C)/[/|]x|B$'})).toEqual([
      'run=^TestA$/[/|]x|^TestB$'
    ])
  })

  it('skips only names that have run wherever they are declared', () => {
    const known = [test('TestOnce', 'passed'), test('TestTwice', 'passed'), test('TestPaused', 'skipped')]
    const declared = new Map([
      ['TestOnce', 1],
      ['TestTwice', 2]
    ])
    expect(choose(work({known, groups: 'all', except: known.slice(0, 2)}), declared)).toMatchObject({
      skip: ['TestOnce']
    })
  })

  it('splits a long selection, and never yields an empty one', () => {
    const run = Array.from({length: 5000}, (_, index) => `TestWithQuiteALongName${index}`)
    const parts = inParts({run, skip: []})
    expect(parts.length).toBeGreaterThan(1)
    expect(parts.flatMap(part => part.run)).toEqual(run)
    expect(inParts({run: [], skip: []})).toEqual([])
  })
})
