// What one run does to one test's entry, which is changed in place.
import {sum} from '../system/collections.ts'
import {compareText, dayOf, later, startedBefore} from './calendar.ts'
import {withFacts} from './cause-facts.ts'
import {addSeconds} from './faults.ts'
import type {CauseEntry, OccurrenceEntry, Outcome, RunOrigin, StoredIdentity, TestDay, TestEntry} from './format.ts'
import {attemptKey, forkOwner, isInBaseline, isShared, type PlacedRun} from './jobs.ts'
import {countSinceOnset, noteOnset} from './onset.ts'
import {hasRecovered, passedOnDefault, related} from './state.ts'
import {endFailures, failOnDefault, failsOutright, noteFirstAttemptFailed, noteFirstAttemptPassed} from './streaks.ts'

/** Labels in which a test has never failed are listed only while it has fewer than this. */
const LISTED_LABELS = 12
const CHANGES_A_CAUSE = 5

/** What to add to the counts of the run that started at `at`. */
export interface Delta {
  readonly at: string
  readonly signature: string
  readonly flakes: number
  readonly failures: number
  /** Failures that quarantine hid. */
  readonly hidden: number
  readonly rerunSeconds: number
}

/** The row that `blank` stands for, which is added in order if there is none. */
export function rowFor<Key extends string, Row extends Record<Key, string>>(rows: Row[], field: Key, blank: Row): Row {
  const found = rows.findLast(row => row[field] === blank[field])
  if (found) return found
  rows.push(blank)
  rows.sort((a, b) => compareText(a[field], b[field]))
  return blank
}

export function addDelta(tally: {flakes: number; failures: number; rerunSeconds: number}, delta: Delta): void {
  tally.flakes += delta.flakes
  tally.failures = Math.max(0, tally.failures + delta.failures)
  tally.rerunSeconds = addSeconds(tally.rerunSeconds, delta.rerunSeconds)
}

const NONE = {flakes: 0, failures: 0, rerunSeconds: 0}

function identityOf({id, key, classname, suite, name, file}: Outcome): StoredIdentity {
  return {id, key, classname, suite, name, file}
}

export function originOf(run: PlacedRun): RunOrigin {
  const {at, job, commit, tested, branch, pullRequest, onDefault, runId, attempt, build, url, artifactId} = run
  return {at, label: job.label, commit, tested, branch, pullRequest, onDefault, runId, attempt, build, url, artifactId}
}

export function newEntry(outcome: Outcome, at: string, since: number): TestEntry {
  const counts = {runs: 0, ...NONE, defaultFailures: 0, cleanRuns: 0}
  const dates = {firstSeen: at, lastSeen: at, lastRun: dayOf(at)}
  return {...identityOf(outcome), ...counts, ...dates, since, labels: [], causes: [], days: [], recent: []}
}

export function foldPass(entry: TestEntry, run: PlacedRun): Delta[] {
  countRun(entry, run, 'passed')
  countSinceOnset(entry, run, {flaky: false})
  const reclassified = reclassify(entry, run, {alone: false})
  if (reclassified.length > 0) entry.cleanRuns = 0
  else if (!startedBefore(run.at, entry.lastSeen)) entry.cleanRuns++
  noteFirstAttemptPassed(entry, run)
  if (run.movesDefault) endFailures(entry, run)
  return reclassified
}

export function foldFailure(entry: TestEntry, run: PlacedRun, outcome: Outcome): Delta[] {
  const flaky = outcome.verdict === 'flaky'
  const alone = outcome.passedAlone === true
  const [signature = ''] = outcome.signatures
  const recovered = hasRecovered(entry, run.jobs)
  if (flaky) noteOnset(entry, run, {recovered})
  countSinceOnset(entry, run, {flaky})
  // A change that breaks a recovered test says nothing about the old flake.
  if (!recovered || flaky || run.onDefault) {
    if (recovered) entry.causes = entry.causes.map(({signature, count}) => ({signature, count, defaultFlakes: 0}))
    entry.cleanRuns = 0
  }
  if (run.onDefault) Object.assign(entry, identityOf(outcome))
  if (isInBaseline(run)) entry.defaultFailures++
  // A change that breaks the test outright fails it alone too, which says nothing of the flake.
  if (flaky && outcome.failedAlone && forkOwner(run) === undefined) entry.failedAlone = true
  const despiteFix = run.onDefault && outcome.despiteFix
  if (despiteFix) entry.proofs = undefined
  // The recipe was for a flake that has gone. Kept, it would prove any change to be a fix for this one.
  if (despiteFix || (recovered && flaky)) entry.search = undefined
  noteFirstAttemptFailed(entry, run, outcome)
  countRun(entry, run, 'failed')
  entry.lastSeen = later(entry.lastSeen, run.at)
  if (startedBefore(run.at, entry.firstSeen)) entry.firstSeen = run.at

  const reclassified = flaky ? reclassify(entry, run, {alone}) : []
  const occurrence = {...originOf(run), verdict: outcome.verdict, signature, final: outcome.final}
  entry.recent.splice(entry.recent.findLastIndex(({at}) => !startedBefore(run.at, at)) + 1, 0, occurrence)
  const cause = causeFor(entry, signature)
  cause.count++
  cause.facts = withFacts(cause.facts, outcome.facts, run)
  if (flaky) noteFlake(entry, occurrence, run, {alone})

  if (!flaky) failOnDefault(entry, run, outcome.signatures, failsOutright(entry, outcome))
  else if (run.movesDefault) endFailures(entry, run)

  const counts = {flakes: Number(flaky), failures: Number(!flaky), hidden: Number(outcome.verdict === 'quarantined')}
  return [...reclassified, count(entry, run, {at: run.at, signature, ...counts, rerunSeconds: outcome.rerunSeconds})]
}

function countRun(entry: TestEntry, run: PlacedRun, outcome: 'passed' | 'failed'): void {
  const {job} = run
  let row = entry.labels.find(({label}) => label === job.label)
  if (!row) {
    const earlier = job.serial <= entry.since ? run.earlierRuns(entry.key) : 0
    const unlisted = entry.runs - sum(entry.labels.map(({runs}) => runs))
    entry.runs += earlier
    if (outcome === 'failed' || (unlisted === 0 && entry.labels.length < LISTED_LABELS)) {
      const runs = Math.max(0, Math.min(run.earlierRuns(entry.key), earlier + unlisted))
      row = rowFor(entry.labels, 'label', {label: job.label, runs, ...NONE})
    }
  }
  entry.runs++
  entry.lastRun = later(entry.lastRun, run.day)
  if (row) row.runs++
}

function count(entry: TestEntry, run: PlacedRun, delta: Delta): Delta {
  addDelta(entry, delta)
  addDelta(rowFor(entry.labels, 'label', {label: run.job.label, runs: 1, ...NONE}), delta)
  const day = dayFor(entry, run.job.label, delta)
  addDelta(day, delta)
  day.hidden = Math.max(0, (day.hidden ?? 0) + delta.hidden) || undefined
  return delta
}

/** A failure that turns out to be a flake stays in the row that has it, which may be one for all jobs. */
function dayFor({days}: TestEntry, label: string, {at, signature, failures}: Delta): TestDay {
  const date = dayOf(at)
  const rows = days.filter(day => day.date === date)
  const own = rows.find(day => day.label === label && day.signature === signature)
  const found = failures < 0 && !own?.failures ? (rows.find(day => day.label === undefined) ?? own) : own
  if (found) return found
  const blank = {date, label, signature, ...NONE}
  days.splice(days.findLastIndex(day => day.date <= date) + 1, 0, blank)
  return blank
}

/** Whether a re-run may yet show this failure to be a flake. */
export function isOpen(failure: OccurrenceEntry): boolean {
  return failure.verdict !== 'flaky' && !failure.final && namesItsCode(failure)
}

const namesItsCode = ({commit, tested}: RunOrigin): boolean => commit !== undefined && tested !== 'dirty'

/** The test has passed, so its failures in earlier runs of the same code in the same job were flakes. */
function reclassify(entry: TestEntry, run: PlacedRun, how: {alone: boolean}): Delta[] {
  if (isShared(run.job)) return []
  return entry.recent.flatMap(failure => {
    const same = failure.commit === run.commit && failure.tested === run.tested && failure.label === run.job.label
    if (!same || !namesItsCode(failure) || (attemptKey(run) ?? '') === attemptKey(failure)) return []
    if (failure.verdict === 'flaky') notePass(entry, failure, run, how)
    if (!isOpen(failure)) return []
    const {at, signature, verdict} = failure
    failure.verdict = 'flaky'
    noteFlake(entry, failure, run, how)
    const hidden = verdict === 'quarantined' ? -1 : 0
    return [count(entry, run, {at, signature, flakes: 1, failures: -1, hidden, rerunSeconds: 0})]
  })
}

function causeFor(entry: TestEntry, signature: string): CauseEntry {
  return rowFor(entry.causes, 'signature', {signature, count: 0, defaultFlakes: 0})
}

function noteFlake(entry: TestEntry, flake: OccurrenceEntry, run: PlacedRun, how: {alone: boolean}): void {
  const cause = causeFor(entry, flake.signature)
  cause.count ||= 1
  if (flake.onDefault || run.personal) {
    if (how.alone && !passedOnDefault(entry, cause)) {
      for (const other of entry.causes) if (passedOnDefault(entry, other)) other.inContext = true
      entry.onlyAlone = true
    }
    cause.defaultFlakes++
  }
  notePass(entry, flake, run, how)
}

/** Notes where a flake was seen and how it passed, which decides whether it counts for others. */
function notePass(entry: TestEntry, flake: OccurrenceEntry, run: PlacedRun, {alone}: {alone: boolean}): void {
  const cause = entry.causes.find(({signature}) => signature === flake.signature)
  const {pullRequest, branch} = flake
  if (cause && !alone && (flake.onDefault || run.personal)) cause.inContext = true
  if (!cause || flake.onDefault) return
  // Code of unknown origin may be that of a change that is listed already.
  if (pullRequest === undefined && branch === undefined) return
  const known = cause.changes?.find(other => related(other, flake))
  const change = {pullRequest, branch, alone: alone || undefined}
  if (known) Object.assign(known, {pullRequest: known.pullRequest ?? pullRequest, alone: change.alone && known.alone})
  else cause.changes = [...(cause.changes ?? []), change].slice(-CHANGES_A_CAUSE)
}
