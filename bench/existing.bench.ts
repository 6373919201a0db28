// What `on-flaky: existing` lets through and what it blocks: the real planning and judging code on played suites.
import {expect, test} from 'vitest'
import {changeOf, DIRECT, gate, historyWith, suite} from '../__tests__/support/gate.ts'
import {seeded} from './seeded.ts'

const TRIALS = Number(process.env.TRIALS ?? 10_000)
const STEADY = ['a', 'b', 'c', 'd']

const RUNS = 200

/**
 * A pull request with one test that fails at `rate`. With `strikes`, its first run fails or passes as that says. On main
 * it has failed at `oldRate`, and history has seen as much of that as chance had it.
 */
async function simulate(onFlaky, {rate, isNew, isEdited, strikes, oldRate = 0}) {
  const random = seeded(20_261_225)
  const does = (_, attempt) => (((attempt === 1 ? strikes : undefined) ?? random() < rate) ? 'F' : 'P')
  const play = suite([...STEADY.map(name => ({name})), {name: 'subject', does}])
  const totals = {merges: 0, blocks: 0, rounds: 0}
  for (let trial = 0; trial < TRIALS; trial++) {
    const failures = oldRate > 0 ? Array.from({length: RUNS}, random).filter(draw => draw < oldRate).length : 0
    const known = failures > 0 ? ['subject'] : []
    const history = historyWith(isNew ? STEADY : [...STEADY, 'subject'], {runs: RUNS, failures, known})
    // To edit a known flake is to claim a fix, which adds repeats.
    const claims = failures > 0 ? {subject: {before: {runs: RUNS, failures}}} : {}
    const change = isEdited ? changeOf({edited: ['subject'], claims}) : undefined
    // Time for 30 repeats.
    const {verdict, requests} = await gate(play, {abilities: DIRECT, onFlaky, history, change, roundMs: 20_000})
    totals[verdict === 'pass' ? 'merges' : 'blocks'] += 100 / TRIALS
    totals.rounds += requests.length / TRIALS
  }
  return totals
}

const edited = {rate: 0.3, isEdited: true}
const harmless = rate => ({rate, oldRate: rate, isEdited: true})

test.for([
  ['A new test that fails 30% of the time merges', {rate: 0.3, isNew: true}, 'merges', 1],
  [
    'An old test edited to fail 30% of the time merges, if its first run passes',
    {...edited, strikes: false},
    'merges',
    2
  ],
  [
    'An old test edited to fail 30% of the time merges, if its first run fails',
    {...edited, strikes: true},
    'merges',
    2
  ],
  ['An old flake of 1% edited to fail 30% of the time merges', {...edited, oldRate: 0.01}, 'merges', 2],
  ['A harmless edit of an old flake of 1% is blocked', harmless(0.01), 'blocks', 1],
  ['A harmless edit of an old flake of 5% is blocked', harmless(0.05), 'blocks', 1],
  ['A harmless edit of an old flake of 10% is blocked', harmless(0.1), 'blocks', 1],
  [
    'An old test that other code makes fail 30% of the time, and that failed once, merges',
    {rate: 0.3, strikes: true},
    'merges',
    5
  ],
  ['An old flake of 1% that history has not seen blocks, when it strikes', {rate: 0.01, strikes: true}, 'blocks', 2],
  ['Extra rounds on a change with no new or edited test and no flake', {rate: 0}, 'rounds', Number.MIN_VALUE]
])('%s', async ([name, subject, measure, target]) => {
  const [pass, existing] = [await simulate('pass', subject), await simulate('existing', subject)]
  const shown = totals => `${totals[measure].toFixed(2)}${measure === 'rounds' ? '' : '%'}`
  console.log(`${name}: pass ${shown(pass)}, existing ${shown(existing)} (${existing.rounds.toFixed(1)} extra rounds)`)
  expect(existing[measure]).toBeLessThan(target)
})
