import {plural} from '../system/text.ts'
import type {Change, TestHistory} from './test-history.ts'

/** What a test's state means for it, and how far it is from recovery. */
export function explainState(testHistory: TestHistory): string {
  const {state, cleanRuns, cleanRunsNeeded, failsOnDefault} = testHistory
  if (state === 'recovered') {
    return `It has had ${plural(cleanRuns, 'clean run')} in a row. At its earlier rate it would have failed by now, with 95% confidence.`
  }
  if (failsOnDefault) {
    const {branch = 'the default branch', commit, label} = failsOnDefault
    const what = failsOnDefault.runs > 1 ? 'It fails run after run' : 'Its last run failed'
    return `${what} on ${branch}, in ${label}${commit ? `, since ${commit.slice(0, 7)}` : ''}.`
  }
  return `${doubtAbout(testHistory)} It has had ${cleanRuns} of the ${cleanRunsNeeded} clean runs in a row that show recovery.`.trim()
}

/** Why it is no known flake. */
function doubtAbout({state, failsTooOften, onlyAlone}: TestHistory): string {
  if (state === 'flaky') return ''
  if (state === 'broken') return 'Its first attempt fails run after run.'
  if (state === 'order-dependent') {
    return 'It keeps failing in the suite and passing alone; flakegate bisect finds the test that interferes.'
  }
  if (failsTooOften) return 'It now fails far more often than it did, so it is no known flake.'
  if (onlyAlone) return 'It has passed only when rerun alone, so it is no known flake yet.'
  return 'Nothing shows yet that it is flaky or broken for everyone.'
}

/** `#12 at abc1234`, `main at abc1234`. */
export function placeOfOccurrence({pullRequest, branch, commit}: Change & {readonly commit?: string}): string {
  return [pullRequest === undefined ? branch : `#${pullRequest}`, commit?.slice(0, 7)].filter(Boolean).join(' at ')
}
