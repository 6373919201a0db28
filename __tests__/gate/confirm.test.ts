import {describe, expect, it} from 'vitest'
import {DIRECT, EXACT, gate, launch, pastWith, realTime, script, suite, test} from '../support/gate.ts'

const once = (_, attempt) => (attempt === 1 ? 'F' : 'P')
const unlessAlone = ({kind}) => (kind === 'select' ? 'P' : 'F')
const confirmed = (specs, options) => gate(suite(specs), {abilities: DIRECT, roundMs: realTime, ...options})
const kinds = ({requests}) => requests.map(({kind}) => kind)

describe('a quick invocation', () => {
  it('is run again whole, without its quarantined failures, and is then verified', async () => {
    const result = await confirmed([{name: 'a', does: once}, {name: 'q', does: () => 'F'}, {name: 'b'}], {
      quarantined: ['q']
    })
    expect(result).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.requests[1]).toMatchObject({kind: 'whole', except: [{name: 'q'}]})
    expect(result.tests[0]).toMatchObject({passedAlone: undefined, rerunSeconds: 3, attempts: [{}, {}]})
  })

  it('blocks a test that passes alone and fails in every confirmation', async () => {
    const result = await confirmed([{name: 'polluter'}, {name: 'victim', does: unlessAlone}])
    expect(kinds(result)).toEqual(['select', 'whole', 'whole'])
    expect(result.tests).toMatchObject([{verdict: 'failed', blocks: true, passedAlone: true}])
    expect(result.tests[0].notes[0]).toContain('passes alone and fails in the suite')
    expect(result.tests[0].attempts.map(({status}) => status)).toEqual(['failed', 'passed', 'failed', 'failed'])
  })

  it.each([
    ['fail', 'a_test.go:9: want 0 rows, got 3', 'a_test.go:9: want 0 rows, got 14'],
    [
      'fail',
      'a_test.go:9: the namespace brave-otter is left over',
      'a_test.go:9: the namespace calm-otter is left over'
    ],
    [
      'fail',
      "'SALT' in environ({'HOME': '/h', 'LANG': 'C'})",
      "'SALT' in environ({'HOME': '/h', 'LANG': 'C', 'PLAN': 'x'})"
    ],
    ['pass', 'a_test.go:9: want 0 rows, got 3', 'a_test.go:31: want 0 rows, got 3'],
    ['pass', 'a_test.go:9: timed out waiting for the pod', 'a_test.go:9: the pod already exists']
  ])('gives %s for "%s", and then "%s" in each confirmation', async (verdict, first, later) => {
    const does = (request, attempt) => [unlessAlone(request), attempt === 1 ? first : later]
    expect((await confirmed([{name: 'b'}, {name: 'victim', does}])).verdict).toBe(verdict)
  })

  it('passes a flake that strikes twice', async () => {
    const result = await confirmed([{name: 'a', does: (_, attempt) => 'FPFP'[attempt - 1]}, {name: 'b'}])
    expect(result).toMatchObject({verdict: 'pass', completeness: 'verified', counts: {flaky: 1}})
  })

  it('does not block a flake that history has seen pass in context', async () => {
    const past = pastWith([], {known: ['a']})
    const result = await confirmed([{name: 'a', does: unlessAlone}, {name: 'b'}], {past})
    expect(result).toMatchObject({verdict: 'pass', completeness: 'assumed'})
  })

  it.each([
    ['under one parent', ['T'], 'fail'],
    ['among unrelated tests', undefined, 'pass']
  ])('a failure that moves %s', async (_, containers, verdict) => {
    const row = (name, at) => ({name, containers, does: (_, attempt) => (attempt === at ? 'F' : 'P')})
    expect((await confirmed([row('one', 1), row('two', 3), row('three', 4)])).verdict).toBe(verdict)
  })

  it('blocks the same crash, whichever test it lands on', async () => {
    const crash = name =>
      launch([test(name, 'F', {message: 'panic: nil map'})], {gaps: [{code: 'crash', cause: 'a panic', tests: []}]})
    const result = await gate(script(crash('a'), launch([test('a', 'P')]), crash('b')), {abilities: DIRECT})
    expect(result.tests).toMatchObject([{name: 'a', verdict: 'failed'}])
  })

  it.each([
    ['an exit that no test explains', [], [{kind: 'unexplained-exit', message: 'It exited with 1.'}]],
    ['a tear-down', [test('TestMain', 'F', {hook: true})], []],
    ['a test that the first run never reached', [test('Benchmark', 'F')], []]
  ])('blocks %s, which the flake hid', async (_, more, problems) => {
    const again = launch([test('a', 'P'), ...more], {problems})
    const result = await gate(script(launch([test('a', 'F')]), launch([test('a', 'P')]), again), {abilities: DIRECT})
    expect(result).toMatchObject({verdict: 'fail', counts: {flaky: 1}, problems: [{kind: 'unexplained-exit'}]})
    expect(result.requests).toHaveLength(3)
  })

  it('blocks what a quarantined failure hid', async () => {
    const again = launch([test('b', 'P')], {problems: [{kind: 'unexplained-exit', message: 'A leak.'}]})
    const result = await gate(script(launch([test('q', 'F'), test('b', 'P')]), again), {
      abilities: DIRECT,
      quarantined: ['q']
    })
    expect(result.verdict).toBe('fail')
  })

  it.each([
    ['another test fails', [test('a', 'P'), test('b', 'F')], []],
    ['the flake fails in another way', [test('a', 'F', {message: 'already exists'}), test('b', 'P')], []],
    ['its set-up fails', [test('set-up', 'F', {hook: true})], [{code: 'set-up', cause: 'set-up failed'}]],
    ['it runs nothing', [], []]
  ])('proves nothing if %s', async (_, cases, gaps) => {
    const rounds = [launch([test('a', 'F'), test('b', 'P')]), launch([test('a', 'P')]), launch(cases, {gaps})]
    const result = await gate(script(...rounds), {abilities: DIRECT})
    expect(result).toMatchObject({verdict: 'pass', completeness: 'assumed', counts: {total: 2, flaky: 1}})
    expect(result.tests[0].attempts).toHaveLength(2)
  })

  it("confirms the runner's own retries", async () => {
    const retried = {...test('a', 'P'), attempts: [...test('a', 'F').attempts, ...test('a', 'P').attempts]}
    const result = await gate(script(launch([retried], {exitedZero: true})), {abilities: DIRECT})
    expect(result.tests).toMatchObject([{verdict: 'failed'}])
  })

  it.each([
    ['confirm is never', {confirm: 'never'}],
    ['a script reruns', {abilities: {...EXACT, throughRun: false}}]
  ])('is left unconfirmed, and assumed, where %s', async (_, options) => {
    const result = await confirmed([{name: 'a', does: unlessAlone}, {name: 'b'}], options)
    expect(kinds(result)).toEqual(['select'])
    expect(result).toMatchObject({verdict: 'pass', completeness: 'assumed', tests: [{passedAlone: true}]})
  })

  it('is verified without a confirmation if the runner stated why it failed', async () => {
    const rounds = [launch([test('a', 'F')], {statesCause: true}), launch([test('a', 'P')])]
    expect((await gate(script(...rounds), {abilities: DIRECT, confirm: 'never'})).completeness).toBe('verified')
  })
})

describe('a slow invocation', () => {
  /** 100 tests of a second, in files of `perFile` and containers of four. */
  const slow = (perFile, flakes = [0]) =>
    Array.from({length: 100}, (_, at) => ({
      name: `t${at}`,
      group: `file ${Math.floor(at / perFile)}`,
      containers: [`block ${Math.floor(at / 4)}`],
      does: flakes.includes(at) ? once : undefined
    }))
  const partOf = ({requests}) => requests[1]?.part && [requests[1].part.groups, requests[1].part.tests.length]

  it('confirms in the widest context that fits a tenth of its time', async () => {
    const inFile = await confirmed(slow(8))
    expect(partOf(inFile)).toEqual([['file 0'], 0])
    expect(inFile).toMatchObject({completeness: 'assumed', tests: [{passedAlone: undefined}]})
    expect(partOf(await confirmed(slow(20)))).toEqual([[], 4])
  })

  it('shares that tenth among its flakes', async () => {
    const result = await confirmed(slow(8, [0, 50, 90]))
    expect(partOf(result)).toEqual([[], 8])
    expect(result.tests.filter(({passedAlone}) => passedAlone)).toHaveLength(1)
  })

  it('leaves alone a flake that history has seen pass in context', async () => {
    expect(kinds(await confirmed(slow(8), {past: pastWith([], {known: ['t0']})}))).toEqual(['select'])
  })

  it('runs whole with confirm: always', async () => {
    const result = await confirmed(slow(8), {confirm: 'always'})
    expect(result).toMatchObject({completeness: 'verified', requests: [{}, {kind: 'whole', part: undefined}]})
  })
})
