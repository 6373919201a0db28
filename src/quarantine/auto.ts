import type {Excuse} from '../gate/policy.ts'
import type {RunIdentity} from '../gate/result.ts'
import {signatureOf} from '../history/signature.ts'
import type {Cause, TestStory} from '../history/story.ts'
import type {Attempt} from '../junit/model.ts'
import {unique} from '../system/collections.ts'
import {listSome, plural} from '../system/text.ts'

/** Two may be one change, stacked or reopened. */
const UNRELATED_PULL_REQUESTS = 3

/** Excuses failures that history has seen this test flake with, on code other than this pull request's. */
export function autoExcuse(story: TestStory, failures: readonly Attempt[], run: RunIdentity): Excuse {
  if (story.state === 'broken') return refuse('the test is broken on the default branch')
  if (story.state === 'recovered') return refuse('the test had recovered')
  if (story.state === 'failing' || failures.length === 0) return {kind: 'none'}
  if (failures.some(failure => failure.race)) return refuse('only an entry in the list excuses a data race')
  if (failures.some(({message, detail}) => !message.trim() && !detail?.trim())) {
    return refuse('a failure without a message cannot be told from a new one')
  }
  const grounds = unique(failures.map(failure => signatureOf(failure))).map(signature => {
    const cause = story.causes.find(known => known.signature === signature)
    return cause && groundsIn(cause, run)
  })
  if (!grounds.every(Boolean)) {
    return refuse(
      `the test has not flaked with this failure on the default branch, or in ${UNRELATED_PULL_REQUESTS} other pull requests`
    )
  }
  const end = `That ends when it has had ${story.cleanRunsNeeded} clean runs in a row.`
  return {kind: 'covered', why: `Auto-quarantined: it flaked with the same failure ${grounds.join(', and ')}. ${end}`}
}

function groundsIn(cause: Cause, run: RunIdentity): string | undefined {
  if (cause.defaultBranchFlakes > 0) return `${plural(cause.defaultBranchFlakes, 'time')} on the default branch`
  const others = unique(cause.pullRequests).filter(number => number !== run.pullRequest)
  if (others.length < UNRELATED_PULL_REQUESTS) return undefined
  return `in ${others.length} other pull requests (${listSome(others.map(number => `#${number}`))})`
}

function refuse(reason: string): Excuse {
  return {kind: 'refused', why: `Not auto-quarantined: ${reason}.`}
}
