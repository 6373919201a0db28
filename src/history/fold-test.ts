// What one run does to one test's entry, which is changed in place.
import {sum} from '../system/collections.ts'
import {compareText, dayOf, later, startedBefore} from './calendar.ts'
import {withFacts} from './cause-facts.ts'
import {addSeconds} from './faults.ts'
import type {
  CauseEntry,
  JobEntry,
  OccurrenceEntry,
  Outcome,
  Run,
  RunOrigin,
  StoredIdentity,
  Streak,
  TestDay,
  TestEntry
} from './format.ts'
import {attemptKey, forkOwner, isShared, type Jobs} from './jobs.ts'
import {newOnset} from './onset.ts'
import {
  failsEveryFirstAttempt,
  hasRecovered,
  ORDER_DEPENDENT_AFTER_RUNS,
  passedAmongNeighbours,
  passedOnDefault,
  related
} from './state.ts'

/** Labels in which a test has never failed are listed only while it has fewer than this. */
const LISTED_LABELS = 12
const CHANGES_A_CAUSE = 5

/** A run, with where it stands in the store. */
export interface PlacedRun extends Run {
  readonly day: string
  /** As it was before this run. */
  readonly job: JobEntry
  readonly jobs: Jobs
  /** A run of newer code on the default branch is recorded already. */
  readonly overtaken: boolean
  /** It counts towards what is usual on the default branch. */
  readonly inBaseline: boolean
  /** It is a developer's, in a file of their own, where a flake on any branch is a known flake. */
  readonly personal: boolean
  /** How many of the job's earlier runs a test is taken to have passed in. */
  earlierRuns(key: string): number
  /** How often the job has run a test on the default branch. */
  runsOnDefault(key: string): number
}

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
export function rowFor<Field extends string, Row extends Record<Field, string>>(
  rows: Row[],
  field: Field,
  blank: Row
): Row {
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
const identityOf = ({id, key, classname, suite, name, file}: Outcome): StoredIdentity => ({
  id,
  key,
  classname,
  suite,
  name,
  file
})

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
  if (movesDefault(run)) endFailures(entry, run)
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
  if (run.inBaseline) entry.defaultFailures++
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
  else if (movesDefault(run)) endFailures(entry, run)

  const counts = {flakes: Number(flaky), failures: Number(!flaky), hidden: Number(outcome.verdict === 'quarantined')}
  return [...reclassified, count(entry, run, {at: run.at, signature, ...counts, rerunSeconds: outcome.rerunSeconds})]
}

/** A flake begins with a test's first one on the default branch, and again with the first after a recovery. */
function noteOnset(entry: TestEntry, run: PlacedRun, {recovered}: {recovered: boolean}): void {
  const isFirst = recovered || entry.causes.every(cause => cause.defaultFlakes === 0)
  if (!isFirst || !movesDefault(run) || !run.commit) return
  const runsBefore = Math.min(run.runsOnDefault(entry.key), recovered ? entry.cleanRuns : Infinity)
  const onset = newOnset(run.job, run.commit, runsBefore)
  entry.onset = onset && {...onset, date: run.day}
}

function countSinceOnset({onset}: TestEntry, run: PlacedRun, {flaky}: {flaky: boolean}): void {
  if (!onset || !movesDefault(run) || onset.label !== run.job.label) return
  onset.runs++
  onset.flakes += Number(flaky)
}

/** A quarantined test and a data race get no retry, so their one attempt shows too little. */
function failsOutright(entry: TestEntry, {verdict, final, passedAlone, signatures}: Outcome): boolean {
  const isKnown = (signature: string): boolean =>
    entry.causes.some(cause => cause.signature === signature && passedAmongNeighbours(entry, cause, []))
  return verdict === 'failed' && !final && !passedAlone && !signatures.some(isKnown)
}

/** The test is one of very many that failed. That displaces nothing, but a test that stays failed must not pass for flaky. */
export function foldMassFailure(entry: TestEntry, run: PlacedRun): void {
  failOnDefault(entry, run, [])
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
  if (known)
    Object.assign(known, {pullRequest: known.pullRequest ?? pullRequest, alone: alone ? known.alone : undefined})
  else
    cause.changes = [...(cause.changes ?? []), {pullRequest, branch, alone: alone || undefined}].slice(-CHANGES_A_CAUSE)
}

const speaksForAll = (run: PlacedRun): boolean => run.onDefault === true || run.personal
const movesDefault = (run: PlacedRun): boolean => run.onDefault === true && !run.overtaken && run.tested !== 'dirty'

/** Counts the runs in a row whose first attempt failed. One change counts once, and not for what it has broken. */
function noteFirstAttemptFailed(entry: TestEntry, run: PlacedRun, {verdict, passedAlone, signatures}: Outcome): void {
  const previous = entry.recent.findLast(one => one.label === run.job.label)
  const repeated = previous && !previous.onDefault && related(previous, run)
  if (!speaksForAll(run) && (verdict !== 'flaky' || repeated || forkOwner(run) !== undefined)) return
  // What is blocked for failing every first attempt stays broken: no confirmation has shown it to depend on order.
  const broken = failsEveryFirstAttempt(entry, run.job.label)
  const streak = extendStreak(entry, run, 'alone')
  if (!speaksForAll(run)) return
  // A later clean run will vouch for this flake. Not if it kept coming, or if another failure kept it from being
  // confirmed: a bug and its revert look like that.
  const blocked = run.massFailure !== undefined || run.outcomes.some(outcome => outcome.verdict === 'failed')
  const vouchable = verdict === 'flaky' && !blocked && streak.runs < ORDER_DEPENDENT_AFTER_RUNS
  streak.signatures = vouchable ? signatures.slice(0, 1) : undefined
  if (!passedAlone) streak.confirmed = undefined
  else if (verdict === 'failed' && !broken) streak.confirmed = true
}

/** Any pass ends the count. The rest of the streak tells of the default branch, and only a pass there ends that. */
function noteFirstAttemptPassed(entry: TestEntry, run: PlacedRun): void {
  const streak = findStreak(entry, run, 'alone')
  if (!streak || forkOwner(run) !== undefined) return
  streak.runs = 0
  if (!speaksForAll(run) || run.overtaken) return
  for (const cause of entry.causes) if (streak.signatures?.includes(cause.signature)) cause.inContext = true
  endStreak(entry, streak)
}

function findStreak(entry: TestEntry, run: PlacedRun, kind: Streak['kind']): Streak | undefined {
  return entry.streaks?.find(streak => streak.kind === kind && streak.label === run.job.label)
}

function failOnDefault(entry: TestEntry, run: PlacedRun, signatures: string[], outright = false): void {
  if (!run.onDefault || run.tested === 'dirty') return
  const known = findStreak(entry, run, 'failed')
  // Runs end out of order. A late one belongs to a streak only if it started after the last good run.
  if (run.overtaken && (!known || run.at < (known.after ?? ''))) return
  const streak = extendStreak(entry, run, 'failed')
  if (run.overtaken) return
  streak.position = run.job.position + 1
  // What fails in a merge queue is not merged, and must not excuse the pull request that brought it.
  if (run.mergeQueue) return
  streak.signatures = signatures
  if (outright) streak.outright = true
}

function extendStreak(entry: TestEntry, run: PlacedRun, kind: Streak['kind']): Streak {
  const {at, commit, branch, job} = run
  const known = findStreak(entry, run, kind)
  if (!known) {
    const origin = kind === 'failed' ? {after: job.lastOnDefault, commit, branch} : {}
    const streak = {label: job.label, kind, runs: 1, first: at, last: at, ...origin}
    entry.streaks = [...(entry.streaks ?? []), streak]
    return streak
  }
  known.runs++
  known.last = later(known.last, at)
  if (kind === 'failed' && run.overtaken && at < known.first) Object.assign(known, {first: at, commit})
  return known
}

function endFailures(entry: TestEntry, run: PlacedRun): void {
  const streak = findStreak(entry, run, 'failed')
  if (!streak) return
  // Under a shared label this may be another job's pass: one in the same run as a failure, or in the run after it.
  const doubtful = isShared(run.job) && run.job.position - (streak.position ?? 0) <= 1
  if (!doubtful) endStreak(entry, streak)
  // Either way, the default branch is no longer known to be broken, which is what excuses a pull request.
  else streak.signatures = undefined
}

function endStreak(entry: TestEntry, ended: Streak | undefined): void {
  if (!ended) return
  const rest = entry.streaks?.filter(streak => streak !== ended)
  entry.streaks = rest?.length ? rest : undefined
}
