// What history tells the gate.
import type {Breakage, Past} from '../results/past.ts'
import type {RunIdentity} from '../results/result.ts'
import type {Attempt} from '../results/test.ts'
import {Baselines} from './baseline.ts'
import type {CauseEntry, JobEntry, Streak, TestEntry} from './format.ts'
import {labelFor} from './jobs.ts'
import {signatureOf} from './signature.ts'
import {BROKEN_AFTER_RUNS, failingStreaks, flakyChanges, passesOnlyAlone, related, stateOf} from './state.ts'
import {storedLabel, testKey} from './stored-names.ts'
import type {FullHistory} from './story.ts'

/** Flakes in this many other changes show what one on the default branch does. */
const OTHER_CHANGES = 2

/** The job of a run, if the store has it. */
function jobOf({content}: FullHistory, {label, workflow, variant}: RunIdentity): JobEntry | undefined {
  const jobs = new Map(content.jobs.map(job => [job.label, job]))
  const naming = {label: storedLabel(label), workflow: workflow && storedLabel(workflow)}
  const own = jobs.get(labelFor(jobs, {...naming, variant}))
  // A change that edits the step is a new variant, and is still held to what its label has run.
  return own?.defaultRuns ? own : jobs.get(labelFor(jobs, naming))
}

/** Tests and failures are given as they were reported, without redaction. */
export function pastOf(history: FullHistory, run: RunIdentity): Past {
  const {content} = history
  const tests = new Map(content.tests.map(test => [test.key, test]))
  const positions = new Map(content.jobs.map(job => [job.label, job.position]))
  const baselines = new Baselines(content)
  const job = jobOf(history, run)

  /** Where this job runs the test on the default branch, only its own result there counts. */
  const speaksHere = (entry: TestEntry, {label, position, runs}: Streak): boolean =>
    runs >= BROKEN_AFTER_RUNS &&
    positions.get(label) === position &&
    (!job || job.label === label || baselines.runsIn(job, entry.key) === 0)

  return {
    hasBaseline: job !== undefined && job.defaultRuns > 0,
    baseline(test) {
      const key = testKey(test.id)
      const runs = baselines.runsOf(key)
      return runs === 0 ? undefined : {runs, failures: Math.min(runs, tests.get(key)?.defaultFailures ?? 0)}
    },
    knowsFlake(test, failures) {
      const entry = tests.get(testKey(test.id))
      if (!entry || failures.some(failure => failure.race)) return false
      if (passesOnlyAlone(entry) || stateOf(entry) !== 'flaky') return false
      const known = entry.causes.filter(cause => passedInContext(entry, cause, run))
      return allAmong(
        failures,
        known.map(cause => cause.signature)
      )
    },
    breakage(test, failures): Breakage | undefined {
      const entry = tests.get(testKey(test.id))
      if (!entry || run.onDefaultBranch || run.mergeQueue) return undefined
      const streak = failingStreaks(entry).find(
        one => speaksHere(entry, one) && allAmong(failures, one.signatures ?? [])
      )
      return streak && {commit: streak.commit, since: streak.first}
    }
  }
}

function allAmong(failures: readonly Attempt[], signatures: readonly string[]): boolean {
  return failures.length > 0 && failures.every(failure => signatures.includes(signatureOf(failure)))
}

function passedInContext(entry: TestEntry, {inContext, changes = []}: CauseEntry, run: RunIdentity): boolean {
  const own = run.onDefaultBranch ? [] : [run, ...flakyChanges(entry).filter(change => related(change, run))]
  const others = changes.filter(change => !change.alone && !own.some(one => related(one, change)))
  return inContext === true || others.length >= OTHER_CHANGES
}
