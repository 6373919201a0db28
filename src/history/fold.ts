// Adds runs to a store.
import {groupBy, sum} from '../system/collections.ts'
import {Baselines} from './baseline.ts'
import {compareText, dayOf, later} from './calendar.ts'
import {foldProof} from './claims.ts'
import {addFaults} from './faults.ts'
import {addDelta, type Delta, foldFailure, foldPass, newEntry, originOf, rowFor} from './fold-test.ts'
import type {JobEntry, Run, StoreContent, TestEntry} from './format.ts'
import {admitRun, forkOwner, isInBaseline, isOvertaken, jobsOf, noteCommit, type PlacedRun} from './jobs.ts'
import type {Batch} from './recording.ts'
import {renameRelabelled} from './relabelled.ts'
import {SCRIPT_KEYS} from './stored-names.ts'
import {failOnDefault} from './streaks.ts'

/** For one attempt of one fork's run. Its results can name any number of tests that do not exist. */
const NEW_TESTS_FROM_FORKS = 100
/** Version 1 kept this much of a result's key. */
const OLD_KEY_LENGTH = 7

interface Folded {
  readonly added: readonly Run[]
  /** Runs so old that the store can no longer tell whether it has them. */
  readonly tooOld: number
}

/** A store's content with its indexes. */
interface Indexed {
  readonly content: StoreContent
  readonly tests: Map<string, TestEntry>
  readonly jobs: Map<string, JobEntry>
  readonly examples: Map<string, string>
  readonly baselines: Baselines
  /** The store is one developer's file, in which a flake on any branch is a known flake. */
  readonly personal: boolean
}

/** Changes `content`, by those runs that it does not have yet. */
export function fold(content: StoreContent, {runs, ids}: Batch, {personal = false} = {}): Folded {
  const {added, tooOld} = takeNew(content, runs)
  if (added.length === 0) return {added, tooOld}
  renameRelabelled(content, added, ids)
  const store: Indexed = {
    content,
    tests: new Map(content.tests.map(test => [test.key, test])),
    jobs: jobsOf(content),
    examples: new Map(content.signatures.map(({signature, example}) => [signature, example])),
    baselines: new Baselines(content),
    personal
  }
  admitTests(store, added)
  // Jobs come first too, so that a shared label is known as such before any of its passes is believed.
  const admitted = added.map(run => ({run, job: admitRun(store.jobs, run)}))
  for (const {run, job} of admitted) foldRun(store, place(store, run, job))
  store.baselines.name(ids)
  store.baselines.save()
  content.tests = [...store.tests.values()].sort((a, b) => compareText(a.id, b.id))
  content.jobs = [...store.jobs.values()].sort((a, b) => compareText(a.label, b.label))
  content.signatures = [...store.examples].map(([signature, example]) => ({signature, example}))
  return {added, tooOld}
}

/** The runs that are not recorded yet, in the order in which they started. Their keys are recorded now. */
function takeNew(content: StoreContent, runs: readonly Run[]): Folded {
  const keys = new Set(content.recorded.flatMap(row => keysIn(row.keys)))
  const order = (a: Run, b: Run): number =>
    (a.runId ?? 0) - (b.runId ?? 0) || (a.attempt ?? 1) - (b.attempt ?? 1) || compareText(a.at, b.at)
  const added: Run[] = []
  let tooOld = 0
  for (const run of runs.toSorted(order)) {
    if (keys.has(run.key) || keys.has(run.key.slice(0, OLD_KEY_LENGTH))) continue
    if (dayOf(run.at) <= (content.forgotten ?? '')) {
      tooOld++
      continue
    }
    keys.add(run.key)
    const row = rowFor(content.recorded, 'date', {date: dayOf(run.at), keys: ''})
    row.keys += row.keys ? ` ${run.key}` : run.key
    added.push(run)
  }
  return {added, tooOld}
}

/** Before anything is counted, so that a job that passed a test counts even if it started before the one that failed. */
function admitTests({content, tests}: Indexed, runs: readonly Run[]): void {
  for (const [fork, some] of groupBy(runs, run => (forkOwner(run) === undefined ? undefined : `${run.runId}`))) {
    let room = fork === undefined ? Infinity : NEW_TESTS_FROM_FORKS
    for (const {outcomes, at} of some) {
      for (const outcome of outcomes) {
        if (!tests.has(outcome.key) && room-- > 0) tests.set(outcome.key, newEntry(outcome, at, content.runs))
      }
    }
  }
}

function place({baselines, jobs, personal}: Indexed, run: Run, job: JobEntry): PlacedRun {
  const overtaken = run.onDefault === true && isOvertaken(run, job)
  return {
    ...run,
    day: dayOf(run.at),
    job,
    jobs,
    overtaken,
    movesDefault: run.onDefault === true && !overtaken && run.tested !== 'dirty',
    personal: personal && run.pullRequest === undefined && run.runId === undefined && run.build === undefined,
    runsOnDefault: key => baselines.runsIn(job, key),
    // Passes are kept only for the default branch. The job's other runs are taken to have run the test as often.
    earlierRuns: key =>
      job.defaultRuns === 0 || SCRIPT_KEYS.includes(key)
        ? job.runs
        : Math.round((job.runs * baselines.runsIn(job, key)) / job.defaultRuns)
  }
}

const keysIn = (text: string | undefined): string[] => (text ? text.split(' ') : [])

function foldRun(store: Indexed, run: PlacedRun): void {
  const {content, tests, examples} = store
  const {job} = run
  const deltas: Delta[] = []
  const ran = new Set<string>()
  /** Of tests that share a key, only the first counts, and failures come first. */
  const entryOnce = (key: string): TestEntry | undefined => {
    if (ran.has(key)) return undefined
    ran.add(key)
    return tests.get(key)
  }

  // Very many failures displace nothing, but a test that stays failed must not pass for flaky.
  for (const key of keysIn(run.massFailure?.keys)) {
    const entry = entryOnce(key)
    if (entry) failOnDefault(entry, run, [])
  }
  for (const outcome of run.outcomes) {
    const entry = entryOnce(outcome.key)
    const [signature = ''] = outcome.signatures
    if (!entry) continue
    if (!examples.has(signature)) examples.set(signature, outcome.example)
    deltas.push(...foldFailure(entry, run, outcome))
  }
  for (const key of keysIn(run.passed)) {
    const entry = entryOnce(key)
    if (entry) deltas.push(...foldPass(entry, run))
  }

  for (const proof of run.proofs ?? []) {
    const entry = tests.get(proof.key)
    if (entry) foldProof(entry, run, proof)
  }

  const mass = run.massFailure
  if (mass) content.massFailures.push({...originOf(run), failures: mass.failures, example: mass.example})
  countDays(content, run, deltas)
  // A run in which only the script had its turn says nothing of the tests on the default branch.
  const hadScript = SCRIPT_KEYS.filter(key => ran.delete(key)).length > 0
  const hadTests = !hadScript || ran.size > 0
  if (isInBaseline(run) && hadTests) store.baselines.addRun(job, ran, run.day)
  // A fork's results can be forged.
  if (run.longestTestMinutes !== undefined && forkOwner(run) === undefined) {
    const {runs = 0, longestMinutes = 0} = job.timed ?? {}
    job.timed = {
      runs: runs + Number(isInBaseline(run)),
      longestMinutes: Math.max(longestMinutes, run.longestTestMinutes)
    }
  }
  job.runs++
  job.serial = ++content.runs
  job.last = later(job.last, run.at)
  if (run.movesDefault) {
    if (hadTests) job.position++
    noteCommit(store.jobs, job, run.commit)
  }
  // Without numbers, runs are ordered by clocks. Each then replaces the time, so a wrong one misleads only the next run.
  if (run.onDefault && (!run.overtaken || run.runId === undefined)) {
    Object.assign(job, {lastOnDefault: run.at, runOnDefault: run.runId})
  }
  content.repository = run.repository ?? content.repository
}

/** A delta of another time is an earlier failure that has turned out to be a flake. */
function countDays(content: StoreContent, {at, day, job, faults}: PlacedRun, deltas: readonly Delta[]): void {
  const dayAt = (time: string): StoreContent['days'][number] =>
    rowFor(content.days, 'date', {date: dayOf(time), runs: 0, flakyRuns: 0, flakes: 0, failures: 0, rerunSeconds: 0})
  const today = dayAt(at)
  today.runs++
  // Version 2 did not count them, so a day on which it recorded a failure stays without the count.
  if (today.failures === 0) today.hiddenRuns ??= 0
  if (faults) {
    job.days ??= []
    const own = rowFor(job.days, 'date', {date: day, runs: 0, flakyRuns: 0, hiddenRuns: 0})
    own.runs++
    if (faults.length > 0) own.faults = addFaults([...(own.faults ?? []), ...faults])
  }
  for (const [time, group] of groupBy(deltas, delta => delta.at)) {
    const all = dayAt(time)
    for (const delta of group) addDelta(all, delta)
    const flaky = Math.sign(sum(group.map(delta => delta.flakes)))
    const hidden = Math.sign(sum(group.map(delta => delta.hidden)))
    for (const row of [all, ...(job.days?.filter(({date}) => date === all.date) ?? [])]) {
      row.flakyRuns = Math.min(row.runs, row.flakyRuns + flaky)
      if (row.hiddenRuns === undefined || (flaky > 0 && hidden > 0)) continue
      row.hiddenRuns = Math.max(0, Math.min(row.runs - row.flakyRuns, row.hiddenRuns + hidden))
    }
  }
}
