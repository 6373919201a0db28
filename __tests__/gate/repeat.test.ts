import {describe, expect, it} from 'vitest'
import {Budget} from '../../src/gate/budget.ts'
import {failsMoreOften} from '../../src/gate/rates.ts'
import {changeOf, DIRECT, gate, historyWith, realTime, suite} from '../support/gate.ts'

const OLD = [{name: 'x'}, {name: 'y'}, {name: 'z'}]
/** Its outcomes, one for each time that it runs; the last goes on. */
const inTurn = outcomes => {
  let runs = 0
  return () => outcomes[Math.min(runs++, outcomes.length - 1)]
}
const change = (specs, {old = [], runs, known, broken, ...options} = {}) =>
  gate(suite([...OLD, ...specs]), {
    abilities: DIRECT,
    onFlaky: 'existing',
    history: historyWith(['x', 'y', 'z', ...old], {runs, known, broken}),
    ...options
  })
const adviceOf = ({advice}) => advice.map(({text}) => text).join()

describe('a new test', () => {
  it('is repeated though it passed, among the others where there is time', async () => {
    const result = await change([{name: 'n'}])
    expect(result).toMatchObject({verdict: 'pass', tests: [], counts: {passed: 4}})
    expect(result.requests.map(({kind}) => kind)).toEqual(Array(20).fill('whole'))
    expect(adviceOf(result)).toBe(
      '1 new test passed 20 more runs. That does not rule out a test that fails up to 14% of the time.'
    )
  })

  it('shares its rounds with another, where there is no time for the whole command', async () => {
    const specs = [{name: 'slow', seconds: 3600}, {name: 'm'}, {name: 'n', does: inTurn('PPPF')}]
    const result = await change(specs, {old: ['slow'], roundMs: realTime})
    expect(result).toMatchObject({verdict: 'fail', tests: [{name: 'n'}]})
    expect(result.requests.map(({tests}) => tests.map(({name}) => name).join())).toEqual(['m,n', 'm,n', 'm,n'])
  })

  it('blocks at its first failure', async () => {
    const result = await change([{name: 'n', does: inTurn('PPPFP')}])
    expect(result).toMatchObject({verdict: 'fail', counts: {passed: 3, flaky: 1, total: 4}})
    expect(result.requests).toHaveLength(3)
    expect(result.tests[0].notes[0]).toContain('Failed 1 of 4 runs here, and it is new')
    expect(result.tests[0].attempts.map(({repeat}) => repeat)).toEqual([undefined, true, true, true])
  })

  it('blocks without repeats if it has flaked already', async () => {
    const result = await change([{name: 'n', does: inTurn('FP')}], {confirm: 'never'})
    expect(result).toMatchObject({verdict: 'fail', tests: [{verdict: 'flaky'}], requests: [{}]})
  })

  it('is not called flaky if it cannot run twice', async () => {
    const result = await change([{name: 'n', does: inTurn('PF')}])
    expect(result.tests).toMatchObject([
      {verdict: 'failed', blocks: true, notes: [expect.stringContaining('before-rerun')]}
    ])
  })

  it("blocks if it fails for good in the script's last run, after clean repeats", async () => {
    // The quarantined failure has kept the script from its end. Attempt 2 is the one repeat.
    const specs = [
      {name: 'q', does: () => 'F'},
      {name: 'n', seconds: 0, does: (_, attempt) => (attempt > 2 ? 'F' : 'P')}
    ]
    const play = (request, attempt) => ({...suite([...OLD, ...specs])(request, attempt), exitedZero: false})
    const history = historyWith([...'xyzq'])
    const options = {onFlaky: 'existing', quarantined: ['q'], confirm: 'never', repeats: 1, history}
    const result = await gate(play, {...options, abilities: {...DIRECT, firstRun: 'script'}})
    expect(result).toMatchObject({verdict: 'fail', counts: {failed: 1, quarantined: 1}})
  })

  it('blocks on a data race in its repeats that the runner pins on no test', async () => {
    const race = {kind: 'unexplained-exit', code: 'race-outside-specs'}
    const play = (request, attempt) => ({
      ...suite([...OLD, {name: 'n'}])(request, attempt),
      problems: attempt === 3 ? [race] : []
    })
    const result = await gate(play, {abilities: DIRECT, onFlaky: 'existing', history: historyWith([...'xyz'])})
    expect(result).toMatchObject({verdict: 'fail', problems: [race], requests: [{}, {}]})
  })

  it('is exempt with a quarantine entry', async () => {
    expect((await change([{name: 'n'}], {quarantined: ['n']})).requests).toEqual([])
  })

  it('passes when the time is over, the cheapest having gone first', async () => {
    const options = {roundMs: realTime, budget: new Budget(1000, 65_000)}
    const result = await change([{name: 'slow', seconds: 10}, {name: 'quick'}], options)
    expect(result.requests.map(({tests}) => tests.map(({name}) => name).join())).toEqual([
      ...Array(20).fill('quick'),
      ...Array(4).fill('slow')
    ])
    expect(result.verdict).toBe('pass')
    expect(adviceOf(result)).toContain('4 more runs. That does not rule out a test that fails up to 53% of the time')
  })

  it.each([
    ['the job has no history', {history: {...historyWith([]), hasBaseline: false}}, 'no history on main'],
    ['history cannot be read', {history: undefined}, 'no history on main'],
    ['most tests look new', {history: historyWith(['x'])}, 'Most tests here'],
    ['the run is on the default branch', {run: {pullRequest: undefined, onDefaultBranch: true}}, ''],
    ['the run is in a merge queue', {run: {mergeQueue: true}}, '']
  ])('is not vetted where %s', async (_, options, said) => {
    const result = await change([{name: 'n'}], options)
    expect(result).toMatchObject({verdict: 'pass', requests: []})
    expect(adviceOf(result)).toContain(said)
  })
})

/** With a neighbour that leaves no time to repeat all tests twenty times. */
const inSlowSuite = (specs, {old = [], ...options} = {}) =>
  change([{name: 'slow', seconds: 100}, ...specs], {old: ['slow', ...old], roundMs: realTime, ...options})
const askedOf = ({requests}) => requests.map(({kind, tests}) => tests?.map(({name}) => name).join() ?? kind)
const among = (inSuite, alone) => (request, attempt) => (request.kind === 'select' ? alone : inSuite(attempt))

describe('the context of repeats', () => {
  it('brings out a flake that needs its neighbours', async () => {
    const result = await change([{name: 'n', does: among(inTurn('PPF'), 'P')}])
    expect(result.tests).toMatchObject([{verdict: 'flaky', blocks: true}])
  })

  it('is the parent test for a step in a chain, where the suite takes too long', async () => {
    const result = await inSlowSuite([{name: 'T'}, {name: 'T/resize', containers: ['T']}], {old: ['T']})
    expect(askedOf(result)).toEqual(Array(20).fill('T/resize,T'))
  })

  it("is the test's package, where packages run apart", async () => {
    const result = await change([{name: 'n', group: 'other'}], {abilities: {...DIRECT, isolatesGroups: true}})
    expect(result.requests.map(({groups}) => groups.join())).toEqual(Array(20).fill('other'))
  })

  it('widens for a test that fails alone, even once the time is over', async () => {
    const options = {budget: new Budget(0, 30_000)}
    const result = await inSlowSuite([{name: 'n', does: among(() => 'P', 'F')}], options)
    expect(askedOf(result)).toEqual([...Array(5).fill('n'), 'whole'])
    expect(result).toMatchObject({verdict: 'pass', tests: []})
  })

  it('does not widen for a flake whose first repeat fails', async () => {
    const result = await inSlowSuite([{name: 'n', does: inTurn('PFFP')}])
    expect([result.verdict, askedOf(result)]).toEqual(['fail', ['n', 'n', 'n']])
  })

  it('narrows when a neighbour keeps the test from running again', async () => {
    const play = suite([...OLD, {name: 'n', does: inTurn('PPF')}])
    const stopsEarly = (request, attempt) =>
      request.kind === 'whole' ? suite([{name: 'x', does: () => 'F'}])(request, attempt) : play(request, attempt)
    const result = await gate(stopsEarly, {abilities: DIRECT, onFlaky: 'existing', history: historyWith([...'xyz'])})
    expect([result.verdict, askedOf(result)]).toEqual(['fail', ['whole', 'whole', 'whole', 'n', 'n']])
  })

  it('alone is no evidence for a test that has failed only in its suite', async () => {
    const flake = () => [{name: 'o', does: among(inTurn('FP'), 'P')}]
    const hurried = await inSlowSuite(flake(), {old: ['o'], budget: new Budget(600_000, 60_000)})
    expect(hurried.tests[0].notes[0]).toContain('it has failed only in its suite, so it is not known')
    expect((await inSlowSuite(flake(), {old: ['o']})).tests[0].notes[0]).toContain('It passed 5 more runs')
  })
})

describe('most tests look new', () => {
  const history = historyWith([...'abcdef'])
  const invocation = (names, options) =>
    gate(suite([...names].map(name => ({name}))), {
      abilities: DIRECT,
      onFlaky: 'existing',
      history,
      repeats: 1,
      ...options
    })

  it.each([
    ['a new package comes first', 'N', undefined, 1],
    ['a large new package comes first', 'KLMNOPQ', changeOf({added: [...'KLMNOPQ'], rewrites: true}), 1],
    ['all were renamed', 'KLMNOP', undefined, 0],
    ["the first package's tests have new ids, but no new lines", 'KL', changeOf({rewrites: true}), 0]
  ])('is judged for the step where %s', async (_, names, change, repeats) => {
    expect((await invocation(names, {change})).requests).toHaveLength(repeats)
  })

  it('counts the earlier invocations', async () => {
    const budget = new Budget(600_000, 600_000)
    await invocation('abcdef', {budget})
    expect((await invocation('KLMN', {budget, change: changeOf({rewrites: true})})).requests).toHaveLength(1)
  })
})

describe('an edited test', () => {
  const edited = (outcomes, history) =>
    change([{name: 'o', does: inTurn(outcomes)}], {
      history: historyWith([...'xyzo'], history),
      change: changeOf({edited: ['o']})
    })

  it('is repeated though it passed', async () => {
    expect(adviceOf(await edited('P'))).toContain('1 edited test passed 20 more runs')
  })

  it.each([
    ['two failures, however short its history', 'PPFPFP', {runs: 1}, 'fail'],
    ['a failed first run and one more', 'FPPPFP', {}, 'fail'],
    ['nearly nothing but failures', 'PFFFFFFFPF', {}, 'fail'],
    ['one data race', 'PPRP', {}, 'fail'],
    ['one failure', 'PPFP', {}, 'pass'],
    ['its old rate', 'PPFPPPPFP', {failures: 20, known: ['o']}, 'pass'],
    ['a worse rate that only further repeats show', `P${'PPPPF'.repeat(8)}`, {failures: 4, known: ['o']}, 'fail'],
    ['a clearly worse rate', 'PFPFPFPFPF', {failures: 4, known: ['o']}, 'fail']
  ])('with %s', async (_, outcomes, history, verdict) => {
    expect(await edited(outcomes, history)).toMatchObject({verdict, tests: [{verdict: 'flaky'}]})
  })

  it('is pointed out, and no flake, if it cannot run twice', async () => {
    const result = await edited('PF')
    expect(result).toMatchObject({verdict: 'pass', tests: []})
    expect(adviceOf(result)).toContain('passed once and then failed every repeat')
  })
})

describe('an old test that flaked', () => {
  const old = (outcomes, options) => change([{name: 'o', does: inTurn(outcomes)}], {old: ['o'], ...options})

  it('passes with no repeats if history knows this failure', async () => {
    expect(await old('FP', {known: ['o'], confirm: 'never'})).toMatchObject({verdict: 'pass', requests: [{}]})
  })

  it('passes as a one-off', async () => {
    const result = await old('FP')
    expect(result.verdict).toBe('pass')
    expect(result.tests[0].notes).toEqual([
      'Failed 1 of 16 runs here, and none of 200 on main. It passed 14 more runs. That does not rule out a test that fails up to 19% of the time.'
    ])
  })

  it('blocks as soon as it fails clearly more often than on main', async () => {
    const result = await old('FPPPFPFP')
    expect(result.tests).toMatchObject([{verdict: 'flaky', blocks: true}])
    expect(result.tests[0].notes[0]).toContain('Failed 3 of 6 runs here, and none of 200 on main.')
  })

  it.each(['FPPPFFFFFFP', 'FPPF'])('takes the outage in %s for no rate', async outcomes => {
    expect((await old(outcomes)).verdict).toBe('pass')
  })

  it('passes where history is too thin to tell', async () => {
    expect((await old('FPPPFPFP', {runs: 5})).verdict).toBe('pass')
  })

  it('is repeated in context if it has only passed alone', async () => {
    const does = ({kind}) => (kind === 'select' ? 'P' : 'F')
    const result = await change([{name: 'o', does}], {old: ['o'], confirm: 'never'})
    expect(result.requests[1].kind).toBe('whole')
    expect(result.tests).toMatchObject([{verdict: 'failed', blocks: true}])
  })

  it('is exempt with an entry, which is pointed out if main has only seen it pass', async () => {
    const result = await old('F', {quarantined: ['o'], confirm: 'never'})
    expect(result).toMatchObject({verdict: 'pass', requests: []})
    expect(result.tests[0].notes[0]).toContain('This change quarantines it')
  })
})

describe('on-broken: pass', () => {
  const broken = options =>
    change([{name: 'o', does: () => 'F'}], {old: ['o'], broken: ['o'], onBroken: 'pass', ...options})

  it("excuses on a pull request what is broken on main, and names main's first bad commit", async () => {
    const result = await broken()
    expect(result).toMatchObject({verdict: 'pass', counts: {quarantined: 1}})
    expect(result.tests[0].notes[0]).toContain('since commit abcdef0')
  })

  it.each([
    {onBroken: 'fail'},
    {broken: []},
    {history: undefined},
    {run: {mergeQueue: true}},
    {run: {pullRequest: undefined}}
  ])('excuses nothing with %o', async options => expect((await broken(options)).verdict).toBe('fail'))
})

it("agrees with Fisher's exact test at its threshold", () => {
  // Two failures in 21 runs against none in 200 have a chance of 0.0086; in 23 runs, of 0.0102.
  expect([21, 23].map(runs => failsMoreOften({runs, failures: 2}, {runs: 200, failures: 0}))).toEqual([true, false])
  expect(failsMoreOften({runs: 10, failures: 4}, {runs: 200, failures: 60})).toBe(false)
})
