// Converts a store of version 1, which kept rows where later ones have named fields. The caller checks the outcome.
import {dayOf, later} from './calendar.ts'
import {type JobEntry, type OccurrenceEntry, type StoreContent, type TestEntry, VERSION} from './format.ts'
import {splitId, testKey} from './stored-names.ts'
import type {Change} from './test-history.ts'

export interface Version1 extends Pick<StoreContent, 'repository' | 'runs' | 'forgotten'> {
  readonly days: [date: string, runs: number, flakyRuns: number, flakes: number, failures: number, seconds: number][]
  readonly jobs: Omit<JobEntry, 'defaultRuns' | 'position' | 'ran'>[]
  readonly tests: OldTest[]
  readonly signatures: [signature: string, example: string][]
  readonly recorded: [date: string, keys: string][]
}

type Tally = [runs: number, flakes: number, failures: number, rerunSeconds: number]
type OldChange = [pullRequest: number | null, branch: string | null]

interface OldTest extends Pick<TestEntry, 'id' | 'classname' | 'suite' | 'file' | 'since' | 'streaks'> {
  /** Or what it has before and after the name in the id. */
  readonly name?: string | [string, string]
  readonly first: string
  readonly last: string
  readonly counts: Tally
  readonly clean: number
  readonly labels: [label: string, ...Tally][]
  readonly causes: [signature: string, count: number, defaultFlakes: number, changes: OldChange[]][]
  readonly days: [date: string, flakes: number, failures: number][]
  readonly recent: OldOccurrence[]
}

type OldOccurrence = [
  at: string,
  verdict: OccurrenceEntry['verdict'],
  label: string,
  signature: string,
  commit: string | null,
  branch: string | null,
  place: number | 'default' | null,
  runId: number | null,
  artifactId: number | null,
  tested?: string
]

export function migrate(old: Version1): StoreContent {
  const lastRuns = new Map(old.jobs.map(({label, last}) => [label, last]))
  return {
    ...old,
    version: VERSION,
    days: old.days.map(([date, runs, flakyRuns, flakes, failures, rerunSeconds]) => {
      return {date, runs, flakyRuns, flakes, failures, rerunSeconds}
    }),
    massFailures: [],
    jobs: old.jobs.map(job => ({...job, defaultRuns: 0, position: 0, ran: ''})),
    tests: old.tests.map(test => migrateTest(test, lastRuns)),
    signatures: old.signatures.map(([signature, example]) => ({signature, example})),
    suite: [],
    recorded: old.recorded.map(([date, keys]) => ({date, keys}))
  }
}

const tallyOf = ([runs, flakes, failures, rerunSeconds]: Tally): Omit<TestEntry['labels'][number], 'label'> => {
  return {runs, flakes, failures, rerunSeconds}
}

function migrateTest({first, last, counts, clean, ...old}: OldTest, lastRuns: ReadonlyMap<string, string>): TestEntry {
  const all = tallyOf(counts)
  // Version 1 did not say when a test last passed. One that has passed since its failure is taken to run still.
  const ran = clean > 0 ? old.labels.map(([label]) => lastRuns.get(label) ?? '') : []
  return {
    ...old,
    ...all,
    key: testKey(old.id),
    name: Array.isArray(old.name) ? old.name.join(splitId(old.id)[1]) : old.name,
    defaultFailures: 0,
    cleanRuns: clean,
    firstSeen: first,
    lastSeen: last,
    lastRun: dayOf(ran.reduce(later, last)),
    onlyAlone: old.streaks?.some(streak => streak.kind === 'alone' && streak.runs >= all.flakes) || undefined,
    labels: old.labels.map(([label, ...tally]) => ({label, ...tallyOf(tally)})),
    causes: old.causes.map(([signature, count, defaultFlakes, changes]) => {
      return {signature, count, defaultFlakes, changes: changes.map(migrateChange)}
    }),
    days: old.days.map(([date, flakes, failures]) => {
      const share = (flakes + failures) / Math.max(1, all.flakes + all.failures)
      return {date, flakes, failures, rerunSeconds: Math.round(all.rerunSeconds * share * 100) / 100}
    }),
    recent: old.recent.map(migrateOccurrence)
  }
}

/** Version 1 did not say whether a flake passed among its neighbours, so none counts as such. */
function migrateChange([pullRequest, branch]: OldChange): Change & {alone: true} {
  return {pullRequest: pullRequest ?? undefined, branch: branch ?? undefined, alone: true}
}

function migrateOccurrence(row: OldOccurrence): OccurrenceEntry {
  const [at, verdict, label, signature, commit, branch, place, runId, artifactId, tested] = row
  return {
    at,
    label,
    commit: commit ?? undefined,
    tested,
    branch: branch ?? undefined,
    pullRequest: typeof place === 'number' ? place : undefined,
    onDefault: place === 'default' || undefined,
    runId: runId ?? undefined,
    artifactId: artifactId ?? undefined,
    verdict,
    signature
  }
}
