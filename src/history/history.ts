import type {Ledger, OccurrenceRow, TestEntry} from './format.ts'
import {unpackIdentity} from './identity.ts'
import {cleanRunsNeeded, failingStreak, flakyChanges, stateOf} from './state.ts'
import {wilson} from './statistics.ts'
import {storedId} from './stored-names.ts'
import type {Cause, FullHistory, Occurrence, TestStory} from './story.ts'

/** What a ledger knows. */
export function historyOf(ledger: Ledger): FullHistory {
  const {repository} = ledger
  const examples = new Map(ledger.signatures)
  const tests = new Map(ledger.tests.map(test => [test.id, test]))
  const tell = (test: TestEntry): TestStory => storyOf(test, examples, repository)
  let ranked: TestStory[] | undefined
  return {
    repository,
    days: ledger.days.map(([date, runs, flakyRuns, flakes, failures, rerunSeconds]) => {
      return {date, runs, flakyRuns, flakes, failures, rerunSeconds}
    }),
    story(id) {
      const test = tests.get(storedId(id))
      return test && tell(test)
    },
    stories() {
      ranked ??= ledger.tests
        .map(tell)
        .sort((a, b) => b.rerunSeconds - a.rerunSeconds || b.flakes - a.flakes || b.failures - a.failures)
      return ranked
    }
  }
}

function storyOf(test: TestEntry, examples: ReadonlyMap<string, string>, repository: string | undefined): TestStory {
  const [runs, flakes, failures, rerunSeconds] = test.counts
  const state = stateOf(test)
  const failing = failingStreak(test)
  const causes = test.causes
    .toSorted((a, b) => b[1] - a[1])
    .map(([signature, count, defaultBranchFlakes, changes]): Cause => {
      const pullRequests = changes.flatMap(([number]) => number ?? [])
      return {signature, text: examples.get(signature) ?? '', count, defaultBranchFlakes, pullRequests}
    })
  return {
    ...unpackIdentity(test),
    state,
    runs,
    flakes,
    failures,
    rate: wilson(flakes, runs),
    firstSeen: test.first,
    lastSeen: test.last,
    rerunSeconds,
    cleanRuns: test.clean,
    cleanRunsNeeded: cleanRunsNeeded(test),
    brokenSince: state === 'broken' ? failing?.commit : undefined,
    failsOnDefault: failing && {branch: failing.branch, commit: failing.commit, label: failing.label},
    flakyChanges: flakyChanges(test),
    labels: Object.fromEntries(
      test.labels.map(([label, runs, flakes, failures, rerunSeconds]) => [
        label,
        {runs, flakes, failures, rerunSeconds}
      ])
    ),
    causes,
    days: test.days.map(([date, flakes, failures]) => ({date, flakes, failures})),
    recent: test.recent.map(row => occurrenceOf(row, repository)).reverse()
  }
}

function occurrenceOf(row: OccurrenceRow, repository: string | undefined): Occurrence {
  const [at, verdict, label, signature, commit, branch, place, runId, artifactId] = row
  const runUrl = repository && runId !== null ? `${repository}/actions/runs/${runId}` : undefined
  return {
    at,
    verdict,
    label,
    signature,
    commit: commit ?? undefined,
    branch: branch ?? undefined,
    pullRequest: typeof place === 'number' ? place : undefined,
    runId: runId ?? undefined,
    runUrl,
    artifactId: artifactId ?? undefined,
    artifactUrl: runUrl && artifactId !== null ? `${runUrl}/artifacts/${artifactId}` : undefined
  }
}
