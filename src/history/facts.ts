// What history tells the gate.
import type {Breakage, HistoryFacts} from '../results/history-facts.ts'
import type {RunIdentity} from '../results/result.ts'
import {signatureOf} from '../results/same-failure.ts'
import type {Attempt, TestIdentity} from '../results/test.ts'
import {Baselines} from './baseline.ts'
import {dayOf} from './calendar.ts'
import type {JobEntry, Streak, TestEntry} from './format.ts'
import {type Jobs, jobsOf, labelFor} from './jobs.ts'
import {failingStreaks, failsEveryFirstAttempt, makesBroken} from './state.ts'
import {storedLabel, testKey} from './stored-names.ts'
import type {FullHistory} from './test-history.ts'

/** The job of a run, if the store has it. */
export function jobOf(jobs: Jobs, {label, workflow, variant}: RunIdentity): JobEntry | undefined {
  const naming = {label: storedLabel(label), workflow: workflow && storedLabel(workflow)}
  const own = jobs.get(labelFor(jobs, {...naming, variant}))
  // A change that edits the step is a new variant, and is still held to what its label has run.
  return own?.defaultRuns ? own : jobs.get(labelFor(jobs, naming))
}

/** Tests and failures are given as they were reported, without redaction. `storedIdOf` gives the id that history has. */
export function factsOf(history: FullHistory, run: RunIdentity, storedIdOf = (id: string): string => id): HistoryFacts {
  const {content} = history
  const tests = new Map(content.tests.map(test => [test.key, test]))
  const jobs = jobsOf(content)
  const baselines = new Baselines(content)
  const job = jobOf(jobs, run)
  const keyOf = ({id}: TestIdentity): string => testKey(storedIdOf(id))

  /** Where this job runs the test on the default branch, only its own result there counts. */
  const speaksHere = (entry: TestEntry, {label, position}: Streak): boolean =>
    jobs.get(label)?.position === position && (!job || job.label === label || baselines.runsIn(job, entry.key) === 0)

  return {
    hasBaseline: job !== undefined && job.defaultRuns > 0,
    usualTests: () =>
      content.suite.filter(
        ({key, lastRun}) => job && lastRun >= dayOf(job.lastOnDefault ?? job.last) && baselines.runsIn(job, key) > 0
      ).length,
    timed: job?.timed,
    baseline(test) {
      const key = keyOf(test)
      const runs = baselines.runsOf(key)
      return runs === 0 ? undefined : {runs, failures: Math.min(runs, tests.get(key)?.defaultFailures ?? 0)}
    },
    knowsFlake: (test, failures) =>
      !failures.some(failure => failure.race) && allAmong(failures, history.knownFailures(keyOf(test), run)),
    failsEveryFirstAttempt(test) {
      const entry = tests.get(keyOf(test))
      return entry !== undefined && job !== undefined && failsEveryFirstAttempt(entry, job.label)
    },
    breakage(test, failures): Breakage | undefined {
      const entry = tests.get(keyOf(test))
      if (!entry || run.onDefaultBranch || run.mergeQueue) return undefined
      const streak = failingStreaks(entry, jobs).find(
        one => makesBroken(one) && speaksHere(entry, one) && allAmong(failures, one.signatures ?? [])
      )
      return streak && {commit: streak.commit, since: streak.first}
    }
  }
}

function allAmong(failures: readonly Attempt[], signatures: readonly string[]): boolean {
  return failures.length > 0 && failures.every(failure => signatures.includes(signatureOf(failure)))
}
