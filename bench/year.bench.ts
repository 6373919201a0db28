// What flakes cost a slow job in a year, against pressing "Re-run job" until it is green. The suite is only played;
// the planning, the verdict and history are the real code.
import {expect, test} from 'vitest'
import {DIRECT, gate, realTime, suite} from '../__tests__/support/gate.ts'
import {commitOf, DAY, times} from '../__tests__/support/recordings.ts'
import {Budget} from '../src/gate/budget.ts'
import {age} from '../src/history/ageing.ts'
import {factsOf} from '../src/history/facts.ts'
import {fold} from '../src/history/fold.ts'
import {historyOf} from '../src/history/history.ts'
import {batchOf} from '../src/history/recording.ts'
import {emptyStore} from '../src/history/store-text.ts'
import {sum} from '../src/system/collections.ts'
import {seeded} from './seeded.ts'

const MINUTE = 60_000
const [SET_UP, TESTS, RUNNER_START] = [10 * MINUTE, 40 * MINUTE, 15_000]
/** The input's default. */
const RERUN_TIMEOUT = 30 * MINUTE
const [YEARS, RUNS_A_DAY, SUITE] = [10, 5, 200]
const [FLAKES, STRUCK_RUNS, NEW_FLAKE_EVERY, BUGS_EVERY] = [30, 1 / 5, 50, 25]
const NEW_YEAR = Date.parse('2026-01-01')
const NAMES = times(SUITE, index => `test ${index}`)

/** The nth flake fails 1/n as often as the first, and together they strike their share of the runs. */
function unevenRates() {
  const ratesFor = top => times(FLAKES, index => top / (index + 1))
  const struck = top => 1 - ratesFor(top).reduce((clean, rate) => clean * (1 - rate), 1)
  return ratesFor(times(10_000, step => step / 10_000).find(top => struck(top) >= STRUCK_RUNS))
}
const RATES = unevenRates()

/** One job, with its flakes and its history. Each attempt of a flake fails by its own chance. */
class Job {
  content = emptyStore()
  /** The first test is kept for the polluter. */
  flakes = new Map(RATES.map((rate, index) => [NAMES[1 + 6 * index], rate]))

  constructor(random) {
    this.random = random
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)]
  }

  /** One flake is fixed for each that comes, so that their number and their toll stay as they are. */
  replaceFlake() {
    const [fixed, rate] = this.pick([...this.flakes])
    this.flakes.set(this.pick(NAMES.slice(1).filter(name => !this.flakes.has(name))), rate)
    this.flakes.delete(fixed)
  }

  strikes(name) {
    return this.random() < (this.flakes.get(name) ?? 0)
  }

  /** Judges and records one attempt of the job. `bug` gives some tests other behaviour. */
  async play(run, bug = {}) {
    const seconds = (TESTS - RUNNER_START) / SUITE / 1000
    const specs = NAMES.map((name, index) => {
      const usual = () => (this.strikes(name) ? ['F', `a_test.go:${index}: timed out`] : 'P')
      return {name, seconds, group: `file ${Math.floor(index / 10)}`, does: (_, round) => bug[name]?.(round) ?? usual()}
    })
    const result = await gate(suite(specs), {
      abilities: DIRECT,
      budget: new Budget(RERUN_TIMEOUT, 0),
      roundMs: launch => RUNNER_START + realTime(launch),
      history: factsOf(historyOf(this.content), run),
      run
    })
    const passed = NAMES.map(name => `c::${name}`).filter(id => !result.tests.some(test => test.id === id))
    fold(this.content, batchOf([{result, passed}], Infinity))
    if (run.id % RUNS_A_DAY === 0) age(this.content)
    return result
  }

  /** The time beyond one green run, without Flakegate. */
  rerunMs() {
    return NAMES.some(name => this.strikes(name)) ? SET_UP + TESTS + this.rerunMs() : 0
  }
}

function runOf(id, pullRequest, attempt = 1) {
  return {
    key: `${id} ${pullRequest} ${attempt}`,
    label: 'e2e',
    startedAt: new Date(NEW_YEAR + (id * DAY) / RUNS_A_DAY + attempt * 60 * MINUTE).toISOString(),
    commit: commitOf(id * 100_000 + (pullRequest ?? 0)),
    branch: pullRequest ? `change-${pullRequest}` : 'main',
    pullRequest,
    onDefaultBranch: !pullRequest,
    id,
    attempt
  }
}

const BUGS = {
  plain: victim => ({[victim]: () => ['F', 'bug_test.go:1: wrong total']}),
  polluter(victim) {
    let pollutedIn = 0
    return {
      [NAMES[0]]: round => {
        pollutedIn = round
      },
      [victim]: round => (round === pollutedIn ? ['F', 'bug_test.go:2: the shop is closed'] : undefined)
    }
  }
}

/** One row for each run. Each change runs twice as a pull request, and then once on the default branch. */
async function playYear(random) {
  const job = new Job(random)
  const rows = []
  for (let id = 1; id <= 365 * RUNS_A_DAY; id++) {
    if (id % NEW_FLAKE_EVERY === 0) job.replaceFlake()
    const row = {id, rerunMs: job.rerunMs(), gateMs: -SET_UP - TESTS, blocked: false, bugs: 0, merged: 0}
    for (let attempt = 1, green = false; !green; attempt++) {
      const {verdict, clock} = await job.play(runOf(id, id % 3 === 0 ? undefined : Math.ceil(id / 3), attempt))
      green = verdict === 'pass'
      row.gateMs += SET_UP + clock
      row.blocked ||= !green
    }
    // Bugs come in pull requests of their own, whose time is not counted. Half of them break a test that also flakes.
    for (const plant of id % BUGS_EVERY === 0 ? Object.values(BUGS) : []) {
      const victim = job.pick(job.random() < 0.5 ? [...job.flakes.keys()] : NAMES.slice(1))
      const {verdict} = await job.play(runOf(id, 10_000 + id + row.bugs++), plant(victim))
      if (verdict === 'pass') row.merged++
    }
    rows.push(row)
  }
  return rows
}

test('a year of a job with 10 minutes of set-up and 40 of tests', async () => {
  const [rows, random] = [[], seeded(20_261_225)]
  for (let year = 1; year <= YEARS; year++) rows.push(...(await playYear(random)))
  for (const [period, within, targets] of [
    ['First 200 runs', ({id}) => id <= 200, {minutes: 55, blocked: 1}],
    ['After 500', ({id}) => id > 500, {minutes: 15, blocked: 0.1}]
  ]) {
    const runs = rows.filter(within)
    const total = key => sum(runs.map(row => Number(row[key])))
    const [minutes, blocked] = [(100 * total('gateMs')) / total('rerunMs'), (100 * total('blocked')) / runs.length]
    const each = key => (total(key) / runs.length / MINUTE).toFixed(2)
    console.log(
      `${period}: ${each('gateMs')} extra minutes a run against ${each('rerunMs')} for Re-run, or ${minutes.toFixed(1)}%; ` +
        `${total('blocked')} of ${runs.length} runs blocked with no real failure, or ${blocked.toFixed(2)}%; ` +
        `${total('merged')} of ${total('bugs')} bugs merged`
    )
    expect.soft(minutes, `${period}: minutes`).toBeLessThan(targets.minutes)
    expect.soft(blocked, `${period}: blocked`).toBeLessThan(targets.blocked)
  }
  expect(sum(rows.map(row => row.merged)), 'bugs that merged').toBe(0)
})
