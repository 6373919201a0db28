// What `on-flaky: existing` lets through and what it blocks: the real planning and judging code on played suites.
import {expect, test} from 'vitest'
import {DIRECT, gate, historyWith, suite} from '../__tests__/support/gate.ts'
import {seeded} from './seeded.ts'

const TRIALS = 10_000
const STEADY = ['a', 'b', 'c', 'd']

/** A pull request with one test that fails at `rate`. With `strikes`, its first run fails. */
async function simulate(onFlaky, {rate, isNew, strikes}) {
  const random = seeded(20_261_225)
  const history = historyWith(isNew ? STEADY : [...STEADY, 'subject'], {runs: 200})
  const does = (_, attempt) => ((strikes && attempt === 1) || random() < rate ? 'F' : 'P')
  const play = suite([...STEADY.map(name => ({name})), {name: 'subject', does}])
  const totals = {merges: 0, blocks: 0, rounds: 0}
  for (let trial = 0; trial < TRIALS; trial++) {
    const {verdict, requests} = await gate(play, {abilities: DIRECT, onFlaky, history})
    totals[verdict === 'pass' ? 'merges' : 'blocks'] += 100 / TRIALS
    totals.rounds += requests.length / TRIALS
  }
  return totals
}

test.for([
  ['A new test that fails 30% of the time merges', {rate: 0.3, isNew: true}, 'merges', 1],
  ['An old test made to fail 30% of the time, and that failed once, merges', {rate: 0.3, strikes: true}, 'merges', 5],
  ['An old flake of 1% that history has not seen blocks, when it strikes', {rate: 0.01, strikes: true}, 'blocks', 2],
  ['Extra rounds on a change with no new test and no flake', {rate: 0}, 'rounds', Number.MIN_VALUE]
])('%s', async ([name, subject, measure, target]) => {
  const [pass, existing] = [await simulate('pass', subject), await simulate('existing', subject)]
  const shown = totals => `${totals[measure].toFixed(2)}${measure === 'rounds' ? '' : '%'}`
  console.log(`${name}: pass ${shown(pass)}, existing ${shown(existing)} (${existing.rounds.toFixed(1)} extra rounds)`)
  expect(existing[measure]).toBeLessThan(target)
})
