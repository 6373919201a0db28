import {later} from './calendar.ts'
import type {Outcome, Streak, TestEntry} from './format.ts'
import {forkOwner, isShared, type PlacedRun} from './jobs.ts'
import {failsEveryFirstAttempt, ORDER_DEPENDENT_AFTER_RUNS, passedAmongNeighbours, related} from './state.ts'

const speaksForAll = (run: PlacedRun): boolean => run.onDefault === true || run.personal

/** Counts the runs in a row whose first attempt failed. One change counts once, and not for what it has broken. */
export function noteFirstAttemptFailed(entry: TestEntry, run: PlacedRun, outcome: Outcome): void {
  const {verdict, passedAlone, signatures} = outcome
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
export function noteFirstAttemptPassed(entry: TestEntry, run: PlacedRun): void {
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

export function failOnDefault(entry: TestEntry, run: PlacedRun, signatures: string[], outright = false): void {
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

export function endFailures(entry: TestEntry, run: PlacedRun): void {
  const streak = findStreak(entry, run, 'failed')
  if (!streak) return
  // Under a shared label this may be another job's pass: one in the same run as a failure, or in the run after it.
  const doubtful = isShared(run.job) && run.job.position - (streak.position ?? 0) <= 1
  if (!doubtful) endStreak(entry, streak)
  // Either way, the default branch is no longer known to be broken, which is what excuses a pull request.
  else streak.signatures = undefined
}

function endStreak(entry: TestEntry, ended: Streak): void {
  const rest = entry.streaks?.filter(streak => streak !== ended)
  entry.streaks = rest?.length ? rest : undefined
}

/** A quarantined test and a data race get no retry, so their one attempt shows too little. */
export function failsOutright(entry: TestEntry, {verdict, final, passedAlone, signatures}: Outcome): boolean {
  const isKnown = (signature: string): boolean =>
    entry.causes.some(cause => cause.signature === signature && passedAmongNeighbours(entry, cause, []))
  return verdict === 'failed' && !final && !passedAlone && !signatures.some(isKnown)
}
