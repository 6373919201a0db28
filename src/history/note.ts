import type {HistoryNote, ResultTest, RunIdentity} from '../results/result.ts'
import {plural} from '../system/text.ts'
import {signatureIn} from './recording.ts'
import {related} from './state.ts'
import {keyOfTest} from './stored-names.ts'
import type {Change, FullHistory, TestHistory} from './test-history.ts'

const isOwn = (change: Change, run: RunIdentity): boolean => !run.onDefaultBranch && related(change, run)

/** What history knew of a test before this run. */
export function historyNote(history: FullHistory, test: ResultTest, run: RunIdentity): HistoryNote {
  const testHistory = history.testHistory(test.id, test.key)
  if (!testHistory) return {state: 'new', text: 'new'}
  const signatures = test.attempts.filter(attempt => attempt.status === 'failed').map(signatureIn)
  const unlike = signatures.slice(0, 1).some(first => !testHistory.causes.some(cause => cause.signature === first))
  const known = history.knownFailures(keyOfTest(testHistory), run)
  // A failure that is unlike all others is told as that, beside the state.
  const flaky = known.length > 0 && (unlike || signatures.every(signature => known.includes(signature)))
  const only = testHistory.state === 'failing' ? onlyChange(testHistory) : undefined
  return {
    failsOnDefault: testHistory.failsOnDefault ? true : undefined,
    unlike: unlike || undefined,
    onlyHere: (only && isOwn(only, run)) || undefined,
    recipe: testHistory.recipe,
    state: testHistory.state === 'flaky' && !flaky ? 'failing' : testHistory.state,
    text: `${describe(testHistory, run)}${unlike ? '; this failure looks different' : ''}`
  }
}

function describe(testHistory: TestHistory, run: RunIdentity): string {
  const {state, flakes, failures, runs, failsOnDefault} = testHistory
  const record = `${flakes > 0 ? 'flaked' : 'failed'} ${plural(flakes || failures, 'time')} in ${plural(runs, 'run')}`
  if (failsOnDefault) {
    const {branch = 'the default branch', commit, label} = failsOnDefault
    const since = commit ? ` since ${commit.slice(0, 7)}` : ''
    const fails = `also fails on ${branch}${since}${label === run.label ? '' : ` (in ${label})`}`
    return state === 'broken' || flakes === 0 ? fails : `${record}; ${fails}`
  }
  if (state === 'recovered') return `had recovered, with ${plural(testHistory.cleanRuns, 'clean run')}; ${record}`
  if (state === 'order-dependent') return `keeps failing in the suite and passing alone; ${record}`
  if (state === 'broken') return `fails its first attempt in every run; ${record}`
  if (state === 'flaky') return record
  const where = `${record}${confinement(testHistory, run)}`
  if (testHistory.failsTooOften) return `${where}, far more often of late`
  return testHistory.onlyAlone ? `${where}, and has passed only when rerun alone` : where
}

/** The one change from which all that is known comes, if there is one. */
function onlyChange(testHistory: TestHistory): Change | undefined {
  const {flakes, failures, flakyChanges, recent, failsOnDefault, causes} = testHistory
  if (causes.some(cause => cause.defaultBranchFlakes > 0)) return undefined
  const whole = recent.length === flakes + failures || flakes > 0
  const changes: readonly Change[] = [...flakyChanges, ...recent]
  const first = changes.find(change => change.pullRequest !== undefined) ?? changes[0]
  return whole && !failsOnDefault && first && changes.every(change => related(change, first)) ? first : undefined
}

function confinement(testHistory: TestHistory, run: RunIdentity): string {
  const only = onlyChange(testHistory)
  if (only?.pullRequest === undefined) return only?.branch ? `, only on ${only.branch}` : ''
  return isOwn(only, run) ? ', only in this pull request' : `, only in pull request #${only.pullRequest}`
}
