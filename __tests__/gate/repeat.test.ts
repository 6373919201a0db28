import {describe, expect, it} from 'vitest'
import {Budget} from '../../src/gate/budget.ts'
import {failsMoreOften} from '../../src/gate/rates.ts'
import {DIRECT, gate, historyWith, realTime, suite} from '../support/gate.ts'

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
  it('is repeated though it passed, and nothing else is', async () => {
    const result = await change([{name: 'n'}])
    expect(result).toMatchObject({verdict: 'pass', tests: [], counts: {passed: 4}})
    expect(result.requests.map(({tests}) => tests.map(({name}) => name).join())).toEqual(Array(20).fill('n'))
    expect(adviceOf(result)).toBe(
      '1 new test passed 20 more runs. That does not rule out a test that fails up to 14% of the time.'
    )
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
