import type {Attempt} from './test.ts'

const BASELINE = '(?:snapshot|screenshot|baseline|golden file|reference (?:image|file))'
const MISSING = "(?:does(?:n't| not) exist|did not exist|not found|missing)"
const WRITTEN = '(?:writing|written|wrote|record(?:ed|ing)|sav(?:ed|ing))'

/** "Created" counts only in a library's exact words: a test of volume snapshots says it too. */
const SNAPSHOT_WRITTEN = new RegExp(
  [
    `\\b${BASELINE}\\b.{0,200}?\\b${MISSING}\\b.{0,500}?\\b${WRITTEN} (?:actual|it|one|a new|new)\\b`,
    `\\b(?:automatically|newly)[ -]recorded ${BASELINE}`,
    // Vitest, pytest-regressions and cupaloy.
    'screenshot found; a new one was created',
    'not found in data directory, created',
    'snapshot created for test '
  ].join('|'),
  'i'
)

/**
 * Why a later pass says nothing of this failure. A race may not show every time, and a test that wrote its missing
 * snapshot is then compared with itself.
 */
export function defiesRetry({status, race, message, detail = ''}: Attempt): 'race' | 'snapshot' | undefined {
  if (status !== 'failed') return undefined
  return race ? 'race' : SNAPSHOT_WRITTEN.test(message) || SNAPSHOT_WRITTEN.test(detail) ? 'snapshot' : undefined
}
