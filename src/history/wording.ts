import {plural} from '../system/text.ts'
import type {RunLink, TestHistory} from './test-history.ts'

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
  const reason = {
    broken: 'Its first attempt fails run after run. ',
    flaky: '',
    failing: testHistory.failsTooOften
      ? 'It now fails far more often than it did, so it is no known flake. '
      : testHistory.onlyAlone
        ? 'It has passed only when rerun alone, so it is no known flake yet. '
        : 'Nothing shows yet that it is flaky or broken for everyone. ',
    'order-dependent':
      'It keeps failing in the suite and passing alone; flakegate bisect finds the test that interferes. '
  }[state]
  return `${reason}It has had ${cleanRuns} of the ${cleanRunsNeeded} clean runs in a row that show recovery.`
}

/** `#12 at abc1234`, `main at abc1234`. */
export function placeOfOccurrence({
  pullRequest,
  branch,
  commit
}: Pick<RunLink, 'pullRequest' | 'branch' | 'commit'>): string {
  return [pullRequest === undefined ? branch : `#${pullRequest}`, commit?.slice(0, 7)].filter(Boolean).join(' at ')
}
