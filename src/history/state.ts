// What a test's entry adds up to.
import {failsMoreOften} from '../gate/rates.ts'
import type {Baseline} from '../results/history-facts.ts'
import type {RunIdentity} from '../results/result.ts'
import type {CauseEntry, Streak, TestEntry} from './format.ts'
import {attemptKey, forkOwner, hasStopped, type Jobs} from './jobs.ts'
import {cleanRunsToReject} from './statistics.ts'
import type {Change, TestHistory} from './test-history.ts'

const BROKEN_AFTER_RUNS = 2
export const ORDER_DEPENDENT_AFTER_RUNS = 3
/** Flakes in this many other changes show what one on the default branch does. */
const OTHER_CHANGES = 2
/** Failed first attempts in a row that are no chance: more for a test that flakes often, and so has such runs. */
const EVERY_TIME = {least: 5, most: 8, chance: 0.0001}
/** Stricter than for one change's repeats, since it is asked after every run. */
const RISE_BY_CHANCE = 0.001

/** One pull request, a branch and its pull request, or two pull requests of one fork, whose results can be forged. */
export function related(a: Change, b: Change): boolean {
  if (a.pullRequest === undefined || b.pullRequest === undefined) return a.branch === b.branch
  return a.pullRequest === b.pullRequest || (forkOwner(a) !== undefined && forkOwner(a) === forkOwner(b))
}

/** The unrelated changes in which a test flaked. */
export function flakyChanges(test: TestEntry): Change[] {
  const all = test.causes.flatMap(cause => cause.changes ?? [])
  const changes = all.map(({pullRequest, branch}) => ({pullRequest, branch}))
  // A branch can be the head of several pull requests, so those go first.
  changes.sort((a, b) => Number(a.pullRequest === undefined) - Number(b.pullRequest === undefined))
  return changes.filter((change, index) => !changes.slice(0, index).some(other => related(change, other)))
}

/** Whether more than one change's own runs show that it flakes. */
export function flakesForAll(test: TestEntry): boolean {
  return test.causes.some(cause => cause.defaultFlakes > 0) || flakyChanges(test).length > 1
}

export function cleanRunsNeeded({runs, flakes, failures, cleanRuns}: TestEntry): number {
  return cleanRunsToReject((flakes || failures) / Math.max(1, runs - cleanRuns))
}

/** Failures up to now on the default branch, one streak for each job: those that make the test broken first, then by age. */
export function failingStreaks(test: TestEntry, jobs: Jobs): Streak[] {
  const rank = (streak: Streak): number => Number(!makesBroken(streak))
  return (test.streaks ?? [])
    .filter(streak => streak.kind === 'failed' && !hasStopped(jobs, streak.label))
    .sort((a, b) => rank(a) - rank(b) || Date.parse(a.first) - Date.parse(b.first))
}

/** One run must do where it can: while the default branch is broken, nothing merges to cause a second. */
export const makesBroken = ({runs, outright}: Streak): boolean => outright === true || runs >= BROKEN_AFTER_RUNS

export const hasRecovered = (test: TestEntry, jobs: Jobs): boolean =>
  failingStreaks(test, jobs).length === 0 && test.cleanRuns >= cleanRunsNeeded(test)

/** Runs in a row whose first attempt failed, one streak for each job. */
const firstAttemptStreaks = (test: TestEntry): Streak[] => test.streaks?.filter(({kind}) => kind === 'alone') ?? []

/** On the default branch it passed alone, and then failed in every confirmation. */
const failsInSuite = (test: TestEntry): boolean => test.streaks?.some(streak => streak.confirmed) === true

/** None of its flakes has passed among its neighbours, or it no longer can. */
export function passesOnlyAlone(test: TestEntry): boolean {
  const passed = test.causes.some(cause => passedOnDefault(test, cause) || cause.changes?.some(change => !change.alone))
  return failsInSuite(test) || (test.flakes > 0 && !passed)
}

export function stateOf(test: TestEntry, jobs: Jobs): TestHistory['state'] {
  if (failsInSuite(test)) return 'order-dependent'
  if (failingStreaks(test, jobs).some(makesBroken)) return 'broken'
  if (hasRecovered(test, jobs)) return 'recovered'
  if (!flakesForAll(test)) return 'failing'
  const streaks = firstAttemptStreaks(test).filter(({label}) => !hasStopped(jobs, label))
  if (passesOnlyAlone(test) && streaks.some(({runs}) => runs >= ORDER_DEPENDENT_AFTER_RUNS)) return 'order-dependent'
  if (streaks.some(({label}) => failsEveryFirstAttempt(test, label))) return 'broken'
  const hasPassed = test.causes.some(cause => passedAmongNeighbours(test, cause, []))
  return hasPassed && !failsTooOften(test, jobs) ? 'flaky' : 'failing'
}

/**
 * The one definition of a known flake: the test has failed in this way and also passed among its neighbours, on the
 * default branch or in changes unrelated to this run's, and does not now fail far more often than it did. Gives the
 * signatures of those ways.
 */
export function knownFailures(test: TestEntry, jobs: Jobs, run: RunIdentity): string[] {
  if (stateOf(test, jobs) !== 'flaky') return []
  const own = run.onDefaultBranch ? [] : [run, ...flakyChanges(test).filter(change => related(change, run))]
  return test.causes.filter(cause => passedAmongNeighbours(test, cause, own)).map(cause => cause.signature)
}

/** A change cannot vouch for its `own` flake. */
export function passedAmongNeighbours(test: TestEntry, cause: CauseEntry, own: readonly Change[]): boolean {
  const others = cause.changes?.filter(change => !change.alone && !own.some(one => related(one, change))) ?? []
  return passedOnDefault(test, cause) || others.length >= OTHER_CHANGES
}

/** It has flaked in this way on the default branch, and passed among its neighbours there. */
export const passedOnDefault = ({onlyAlone}: TestEntry, {defaultFlakes, inContext}: CauseEntry): boolean =>
  inContext === true || (defaultFlakes > 0 && !onlyAlone)

export function failsEveryFirstAttempt(test: TestEntry, label: string): boolean {
  const runs = firstAttemptStreaks(test).find(streak => streak.label === label)?.runs ?? 0
  const earlier = recordBefore(test, label, {runs, failures: runs})
  const chance = (earlier.failures / Math.max(1, earlier.runs)) ** runs
  return runs >= EVERY_TIME.most || (runs >= EVERY_TIME.least && chance <= EVERY_TIME.chance)
}

/** In some job, its latest first attempts have failed far more often than its earlier ones. */
export function failsTooOften(test: TestEntry, jobs: Jobs): boolean {
  const rose = (label: string, now: Baseline): boolean =>
    failsMoreOften(now, recordBefore(test, label, now), RISE_BY_CHANCE)
  return (
    firstAttemptStreaks(test).some(({label, runs}) => rose(label, {runs, failures: runs})) ||
    test.labels.some(({label, flakes}) => flakes > 1 && rose(label, latestRecord(test, label, jobs)))
  )
}

/** In the runs that the job remembers, which it does only in CI. One change's flakes count once. */
function latestRecord(test: TestEntry, label: string, jobs: Jobs): Baseline {
  const latest = jobs.get(label)?.latest?.map(run => run.split(':')[0]) ?? []
  const failed = test.recent.filter(one => one.label === label && latest.includes(attemptKey(one)))
  const changes = new Set(failed.flatMap(one => (!one.onDefault && one.verdict === 'flaky' ? [one.branch] : [])))
  const failures = failed.filter(one => one.onDefault).length + changes.size
  return {runs: latest.length, failures: Math.min(latest.length, failures)}
}

function recordBefore(test: TestEntry, label: string, latest: Baseline): Baseline {
  const all = test.labels.find(row => row.label === label) ?? test
  const runs = Math.max(0, all.runs - latest.runs)
  return {runs, failures: Math.min(runs, Math.max(0, all.flakes + all.failures - latest.failures))}
}
