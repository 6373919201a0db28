// A store's content, as the history of each test.
import type {CauseFacts, OccurrenceEntry, RunOrigin, StoreContent, TestEntry} from './format.ts'
import {type Jobs, jobsOf} from './jobs.ts'
import {beginningOf} from './onset.ts'
import {
  cleanRunsNeeded,
  failingStreaks,
  failsTooOften,
  flakyChanges,
  knownFailures,
  passesOnlyAlone,
  stateOf
} from './state.ts'
import {wilson} from './statistics.ts'
import {storedId, testKey, unpackIdentity} from './stored-names.ts'
import type {Cause, FullHistory, Occurrence, RunLink, TestHistory} from './test-history.ts'

export function historyOf(content: StoreContent): FullHistory {
  const {repository, days, tests} = content
  const examples = new Map(content.signatures.map(({signature, example}) => [signature, example]))
  const byKey = new Map(tests.map(test => [test.key, test]))
  const byId = new Map(tests.map(test => [test.id, test]))
  const jobs = jobsOf(content)
  const tell = (test: TestEntry): TestHistory => testHistoryOf(test, jobs, examples, repository)
  let ranked: TestHistory[] | undefined
  return {
    content,
    repository,
    days,
    massFailures: content.massFailures
      .map(({failures, example, ...origin}) => ({...linkOf(origin, repository), failures, text: example}))
      .reverse(),
    testHistory(id, key) {
      const test = key === undefined ? (byKey.get(testKey(id)) ?? byId.get(storedId(id))) : byKey.get(key)
      return test && tell(test)
    },
    knownFailures(key, run) {
      const test = byKey.get(key)
      return test ? knownFailures(test, jobs, run) : []
    },
    testHistories() {
      ranked ??= tests
        .map(tell)
        .sort((a, b) => b.rerunSeconds - a.rerunSeconds || b.flakes - a.flakes || b.failures - a.failures)
      return ranked
    },
    identities: () => tests.map(test => Object.assign(unpackIdentity(test), {key: test.key}))
  }
}

function testHistoryOf(
  test: TestEntry,
  jobs: Jobs,
  examples: ReadonlyMap<string, string>,
  repository: string | undefined
): TestHistory {
  const {key, runs, flakes, failures, firstSeen, lastSeen, lastRun, rerunSeconds, cleanRuns, days} = test
  const state = stateOf(test, jobs)
  const failing = failingStreaks(test, jobs).map(({branch, commit, label, first, last, runs, position = 0}) => {
    const ranWithout = position < (jobs.get(label)?.position ?? 0) || undefined
    return {branch, commit, label, since: first, last, runs, ranWithout}
  })
  const causes = test.causes
    .toSorted((a, b) => b.count - a.count)
    .map(({signature, count, defaultFlakes, changes = [], facts}): Cause => {
      const pullRequests = changes.flatMap(change => change.pullRequest ?? [])
      const [text, sourceUrl] = [examples.get(signature) ?? '', facts && sourceUrlOf(facts, repository)]
      return {signature, text, count, defaultBranchFlakes: defaultFlakes, pullRequests, facts, sourceUrl}
    })
  const began = test.onset && beginningOf(test.onset)
  return {
    ...unpackIdentity(test),
    key,
    state,
    runs,
    flakes,
    failures,
    rate: wilson(flakes, runs),
    firstSeen,
    lastSeen,
    lastRun,
    rerunSeconds,
    cleanRuns,
    cleanRunsNeeded: cleanRunsNeeded(test),
    onlyAlone: passesOnlyAlone(test) || undefined,
    failsTooOften: (state === 'failing' && failsTooOften(test, jobs)) || undefined,
    brokenSince: state === 'broken' ? failing[0]?.commit : undefined,
    failsOnDefault: failing[0],
    failingJobs: failing,
    flakyChanges: flakyChanges(test),
    labels: Object.fromEntries(test.labels.map(({label, ...tally}) => [label, tally])),
    causes,
    began: began && {...began, url: repository && `${repository}/compare/${began.after}...${began.firstFlake}`},
    beganOn: began && test.onset?.date,
    days,
    failedAlone: test.failedAlone,
    formerId: test.formerId,
    proofs: test.proofs,
    recipe: test.search?.recipe,
    searched: test.search && {at: test.search.at, fingerprint: test.search.fingerprint},
    recent: test.recent.map(one => occurrenceOf(one, repository)).reverse()
  }
}

function sourceUrlOf({file, line, commit}: CauseFacts, repository: string | undefined): string | undefined {
  // A file outside the repository keeps its whole path.
  if (!repository || !commit || !file || /^(\/|\w:|\.\.\/)/.test(file)) return undefined
  // Through bytes, since half a surrogate pair cannot be encoded.
  const path = Buffer.from(file).toString().split('/').map(encodeURIComponent).join('/')
  return `${repository}/blob/${commit}/${path}${line ? `#L${line}` : ''}`
}

function occurrenceOf(entry: OccurrenceEntry, repository: string | undefined): Occurrence {
  return {...linkOf(entry, repository), verdict: entry.verdict, signature: entry.signature}
}

function linkOf(origin: RunOrigin, repository: string | undefined): RunLink {
  const {at, label, commit, branch, pullRequest, runId, artifactId, url} = origin
  const runUrl = repository && runId !== undefined ? `${repository}/actions/runs/${runId}` : undefined
  const artifactUrl = runUrl && artifactId !== undefined ? `${runUrl}/artifacts/${artifactId}` : undefined
  return {at, label, commit, branch, pullRequest, runId, runUrl: url ?? runUrl, artifactId, artifactUrl}
}
