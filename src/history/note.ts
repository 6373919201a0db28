import type {HistoryNote, ResultTest, RunIdentity} from '../gate/result.ts'
import type {TestIdentity} from '../junit/model.ts'
import {plural} from '../system/text.ts'
import {signatureOf} from './signature.ts'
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
  return story !== undefined && flakyElsewhere(story, run)
}

/** What history knew of a test before this run. */
export function historyNote(history: History, test: ResultTest, run: RunIdentity): HistoryNote {
  const story = history.story(test.id)
  if (!story) return {state: 'new', text: 'new'}
  const failure = test.attempts.find(attempt => attempt.status === 'failed')
  const signature = failure && signatureOf(failure)
  const unlike = failure && !story.causes.some(cause => cause.signature === signature)
  const ownWord = (story.state === 'flaky' || story.state === 'order-dependent') && !flakyElsewhere(story, run)
  return {
    state: ownWord ? 'failing' : story.state,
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
  return state === 'failing' ? `${record}${confinement(story, run)}` : record
}

/** Says so where all that is known comes from one change. */
function confinement({flakes, failures, flakyChanges = [], recent}: TestStory, run: RunIdentity): string {
  const changes: readonly Change[] = flakes > 0 ? flakyChanges : recent.length === failures ? recent : []
  const [first] = changes
  if (!first || !changes.every(change => related(change, first))) return ''
  if (first.pullRequest === undefined) return first.branch ? `, only on ${first.branch}` : ''
  return isOwn(first, run) ? ', only in this pull request' : `, only in pull request #${first.pullRequest}`
}
