// A store's content, as the history of each test.
import type {CauseFacts, RunOrigin, StoreContent, TestEntry} from './format.ts'
import {type Jobs, jobsOf} from './jobs.ts'
import {beginningOf} from './onset.ts'
import * as states from './state.ts'
import {wilson} from './statistics.ts'
import {storedId, testKey, unpackIdentity} from './stored-names.ts'
import type {Cause, FullHistory, RunLink, TestHistory} from './test-history.ts'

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
      return test ? states.knownFailures(test, jobs, run) : []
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

function testHistoryOf(test: TestEntry, jobs: Jobs, examples: Map<string, string>, repository?: string): TestHistory {
  const {since, defaultFailures, streaks, onset, search, ...recorded} = test
  const state = states.stateOf(test, jobs)
  const failing = states.failingStreaks(test, jobs).map(({branch, commit, label, first, last, runs, position = 0}) => {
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
  const began = onset && beginningOf(onset)
  return {
    ...recorded,
    ...unpackIdentity(test),
    state,
    rate: wilson(test.flakes, test.runs),
    cleanRunsNeeded: states.cleanRunsNeeded(test),
    onlyAlone: states.passesOnlyAlone(test) || undefined,
    failsTooOften: (state === 'failing' && states.failsTooOften(test, jobs)) || undefined,
    brokenSince: state === 'broken' ? failing[0]?.commit : undefined,
    failsOnDefault: failing[0],
    failingJobs: failing,
    flakyChanges: states.flakyChanges(test),
    labels: Object.fromEntries(test.labels.map(({label, ...tally}) => [label, tally])),
    causes,
    began: began && {...began, url: repository && `${repository}/compare/${began.after}...${began.firstFlake}`},
    recipe: search?.recipe,
    searched: search && {at: search.at, searchKey: search.searchKey},
    recent: test.recent
      .map(one => ({...linkOf(one, repository), verdict: one.verdict, signature: one.signature}))
      .reverse()
  }
}

function sourceUrlOf({file, line, commit}: CauseFacts, repository: string | undefined): string | undefined {
  // A file outside the repository keeps its whole path.
  if (!repository || !commit || !file || /^(\/|\w:|\.\.\/)/.test(file)) return undefined
  // Through bytes, since half a surrogate pair cannot be encoded.
  const path = Buffer.from(file).toString().split('/').map(encodeURIComponent).join('/')
  return `${repository}/blob/${commit}/${path}${line ? `#L${line}` : ''}`
}

function linkOf(origin: RunOrigin, repository: string | undefined): RunLink {
  const {at, label, commit, branch, pullRequest, runId, artifactId, url} = origin
  const runUrl = repository && runId !== undefined ? `${repository}/actions/runs/${runId}` : undefined
  const artifactUrl = runUrl && artifactId !== undefined ? `${runUrl}/artifacts/${artifactId}` : undefined
  return {at, label, commit, branch, pullRequest, runId, runUrl: url ?? runUrl, artifactId, artifactUrl}
}
