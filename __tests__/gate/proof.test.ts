import {describe, expect, it} from 'vitest'
import {parseDelay} from '../../src/clusters/delays/delay.ts'
import {Budget} from '../../src/gate/budget.ts'
import {dosesOf} from '../../src/step/recipes.ts'
import {changeOf, DIRECT, gate, historyWith, realTime, suite} from '../support/gate.ts'
import {historyAfter, recordingOf as run} from '../support/recordings.ts'

const CLAIM = {before: {runs: 16, failures: 3, branch: 'main'}, failedAlone: false}
function claimed(outcomes, {claim, neighbour = 1, ...options} = {}) {
  let runs = 0
  const does = () => outcomes[Math.min(runs++, outcomes.length - 1)]
  return gate(
    suite([
      {name: 'x', seconds: neighbour},
      {name: 'f', does}
    ]),
    {
      abilities: DIRECT,
      roundMs: realTime,
      repeats: 3,
      history: historyWith(['x', 'f'], {runs: 16, failures: 3}),
      change: changeOf({edited: ['f'], claims: {f: {...CLAIM, ...claim}}}),
      ...options
    }
  )
}
const within = seconds => new Budget(600_000, 1000 * seconds)

it.each(['pass', 'existing'])("repeats a claimed fix until history's rate is ruled out, under %s", async onFlaky => {
  const {proofs, requests, tests} = await claimed('P', {onFlaky})
  expect([requests.map(({kind}) => kind), tests]).toEqual([Array(14).fill('whole'), []])
  expect(proofs).toMatchObject([
    {outcome: 'proved', text: expect.stringContaining('3 of 16 runs on main, and none of 15 here')}
  ])
})

it('says how many more runs it would take', async () => {
  const [{outcome, text}] = (await claimed('P', {budget: within(9)})).proofs
  expect([outcome, text]).toEqual(['unproved', expect.stringMatching(/none of 5 here.*10 more clean runs/)])
})

it('counts repeats alone only for a flake that has failed alone', async () => {
  const slow = {neighbour: 1000, onFlaky: 'existing'}
  expect((await claimed('P', slow)).proofs).toMatchObject([{outcome: 'unproved', alone: 3, missing: 14}])
  expect((await claimed('P', {...slow, claim: {failedAlone: true}})).proofs).toMatchObject([{outcome: 'proved'}])
})

it.each([
  ['pass', {}, 'pass'],
  ['existing', {}, 'pass'],
  ['known', {history: historyWith(['x', 'f'], {known: ['f']})}, 'pass'],
  ['known', {}, 'fail'],
  ['fail', {}, 'fail'],
  ['fail', {quarantined: ['f']}, 'pass']
])('holds a failure in the repeats to on-flaky: %s (%#)', async (onFlaky, options, verdict) => {
  const result = await claimed('PPFP', {onFlaky, ...options})
  expect(result).toMatchObject({
    verdict,
    tests: [{verdict: 'flaky'}],
    proofs: [{outcome: 'failed', here: {failures: 1}}]
  })
})

it.each(['FP', 'F'])('says that a first run of %s is no fix, with no repeats', async outcomes => {
  const {proofs, invocation} = await claimed(outcomes)
  expect([proofs[0].outcome, invocation.rounds.filter(({purpose}) => purpose === 'repeat')]).toEqual(['failed', []])
})

it('proves nothing of a skipped test, nor of one without a failure on record', async () => {
  expect((await claimed('S')).proofs).toBeUndefined()
  expect((await claimed('PS')).proofs).toMatchObject([{outcome: 'unproved', here: {runs: 1}}])
  expect((await claimed('P', {claim: {before: undefined}})).proofs).toMatchObject([
    {outcome: 'unproved', here: {runs: 4}}
  ])
})

it('leaves half of the time to the invocations that are yet to come', async () => {
  const budget = within(20)
  await claimed('P', {onFlaky: 'existing', budget, history: historyWith([...'xfyz'], {failures: 3})})
  expect(budget.leftMs.repeats).toBeGreaterThanOrEqual(10_000)
})

describe('with a recipe', () => {
  const recipe = {
    outcome: 'found',
    delays: ['start=1s'],
    withDelays: {runs: 10, failed: 10},
    without: {runs: 10, failed: 0}
  }
  it.each([
    [['passed', 'passed'], 'proved'],
    [['passed', 'time-out'], 'proved'],
    [['passed', 'failed'], 'hidden'],
    [['failed'], 'hidden'],
    [['passed'], 'unproved'],
    [['not-applied'], 'unproved']
  ])('doses that end as %j give %s, and never block', async (outcomes, outcome) => {
    const tryRecipe = async ({runs}) => outcomes.map(outcome => ({delays: recipe.delays, runs, outcome}))
    const result = await claimed('P', {claim: {recipe}, tryRecipe, neighbour: 1000, onFlaky: 'fail'})
    expect(result).toMatchObject({verdict: 'pass', proofs: [{outcome}]})
  })

  it.each([
    [100, [200, 600]],
    [4000, [200, 600, 5200]],
    [90_000, [200, 600, 25_000]]
  ])('a test of %i ms gets doses of %j', (testMs, doses) => {
    expect(dosesOf([parseDelay('write:events=200ms')], testMs).map(([{ms}]) => ms)).toEqual(doses)
  })
})

describe('history', () => {
  const shown = (outcome, commit, pr = 5) =>
    run({passed: ['f'], pr, commit, result: {proofs: [{id: 'pkg::f', outcome, text: ''}]}})
  const kept = (...runs) =>
    historyAfter(run({flaky: ['f']}), ...runs)
      .testHistory('pkg::f')
      .proofs?.map(({outcome}) => outcome)

  it("keeps each change's latest word, in which one job's failure outweighs another's proof", () => {
    expect(kept(shown('hidden', 'a'), shown('proved', 'a'))).toEqual(['refuted'])
    expect(kept(shown('proved', 'a'), shown('unproved', 'a'), shown('not-run', 'a'))).toEqual(['proved'])
    expect(kept(shown('proved', 'a'), shown('unproved', 'b'), shown('proved', 'c', 6))).toEqual(['open', 'proved'])
  })

  it('forgets a proof once the flake has outlived the fix', () => {
    expect(kept(shown('proved', 'a'), run({flaky: ['f']}))).toEqual(['proved'])
    expect(kept(shown('proved', 'a'), run({flaky: [{name: 'f', despiteFix: true}]}))).toBeUndefined()
  })
})
