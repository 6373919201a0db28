import type {HistoryNote, ResultTest, RunIdentity} from '../results/result.ts'
import type {TestIdentity} from '../results/test.ts'
import {plural} from '../system/text.ts'
import {signatureIn} from './recording.ts'
import {related} from './state.ts'
import type {Change, History, TestStory} from './story.ts'

const isOwn = (change: Change, run: RunIdentity): boolean => !run.onDefaultBranch && related(change, run)

/** Flaky on the default branch, or in two changes other than this one. A change cannot vouch for its own flake. */
function flakyElsewhere(story: TestStory, run: RunIdentity): boolean {
  if (story.state !== 'flaky' && story.state !== 'order-dependent') return false
  const others = story.flakyChanges?.filter(change => !isOwn(change, run)) ?? []
  return others.length > 1 || story.causes.some(cause => cause.defaultBranchFlakes > 0)
}

export function isKnownFlaky(history: History, test: TestIdentity, run: RunIdentity): boolean {
  const story = history.story(test.id)
  return story !== undefined && !story.onlyAlone && flakyElsewhere(story, run)
}

/** What history knew of a test before this run. */
export function historyNote(history: History, test: ResultTest, run: RunIdentity): HistoryNote {
  const story = history.story(test.id, test.key)
  if (!story) return {state: 'new', text: 'new'}
  const failure = test.attempts.find(attempt => attempt.status === 'failed')
  const signature = failure && signatureIn(failure)
  const unlike = failure && !story.causes.some(cause => cause.signature === signature)
  const ownWord = (story.state === 'flaky' || story.state === 'order-dependent') && !flakyElsewhere(story, run)
  const victim = story.onlyAlone && story.state === 'order-dependent'
  const only = story.state === 'failing' ? onlyChange(story) : undefined
  return {
    failsOnDefault: story.failsOnDefault ? true : undefined,
    unlike: unlike || undefined,
    onlyHere: (only && isOwn(only, run)) || undefined,
    state: (ownWord && !victim) || (story.onlyAlone && story.state === 'flaky') ? 'failing' : story.state,
    text: `${describe(story, run)}${unlike ? '; this failure looks different' : ''}`
  }
}

function describe(story: TestStory, run: RunIdentity): string {
  const {state, flakes, failures, runs, failsOnDefault} = story
  const record = `${flakes > 0 ? 'flaked' : 'failed'} ${plural(flakes || failures, 'time')} in ${plural(runs, 'run')}`
  if (failsOnDefault) {
    const {branch = 'the default branch', commit, label} = failsOnDefault
    const since = commit ? ` since ${commit.slice(0, 7)}` : ''
    const fails = `also fails on ${branch}${since}${label === run.label ? '' : ` (in ${label})`}`
    return state === 'broken' || flakes === 0 ? fails : `${record}; ${fails}`
  }
  if (state === 'recovered') return `had recovered, with ${plural(story.cleanRuns, 'clean run')}; ${record}`
  if (state === 'order-dependent') return `keeps failing in the suite and passing alone; ${record}`
  if (state === 'flaky' && story.onlyAlone) return `${record}, and has passed only when rerun alone`
  return state === 'failing' ? `${record}${confinement(story, run)}` : record
}

/** The one change from which all that is known comes, if there is one. */
function onlyChange({flakes, failures, flakyChanges = [], recent, failsOnDefault}: TestStory): Change | undefined {
  const whole = recent.length === flakes + failures || flakes > 0
  const changes: readonly Change[] = [...flakyChanges, ...recent]
  const first = changes.find(change => change.pullRequest !== undefined) ?? changes[0]
  return whole && !failsOnDefault && first && changes.every(change => related(change, first)) ? first : undefined
}

function confinement(story: TestStory, run: RunIdentity): string {
  const only = onlyChange(story)
  if (only?.pullRequest === undefined) return only?.branch ? `, only on ${only.branch}` : ''
  return isOwn(only, run) ? ', only in this pull request' : `, only in pull request #${only.pullRequest}`
}
