import type {Excuse} from '../gate/policy.ts'
import {exampleOf, signatureOf} from '../history/signature.ts'
import {related} from '../history/state.ts'
import type {Cause, TestStory} from '../history/story.ts'
import type {RunIdentity} from '../results/result.ts'
import type {Attempt} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {listSome, plural} from '../system/text.ts'
import {saysNothing} from './failure-text.ts'

const UNRELATED_PULL_REQUESTS = 2

/** Excuses failures that history has seen this test flake with, on code other than this pull request's. */
export function autoExcuse(story: TestStory, failures: readonly Attempt[], run: RunIdentity): Excuse {
  if (story.state === 'broken') return refuse('the test is broken on the default branch')
  if (story.state === 'recovered') return refuse('the test had recovered')
  if (story.state === 'failing' || failures.length === 0) return {kind: 'none'}
  if (story.onlyAlone) return refuse('the test has passed only when rerun alone, so another test may be breaking it')
  if (failures.some(failure => failure.race)) return refuse('only an entry in the list excuses a data race')
  if (failures.some(failure => saysNothing(exampleOf(failure)))) {
    return refuse('a failure without a message cannot be told from a new one')
  }
  const own = [run, ...(story.flakyChanges ?? []).filter(change => related(change, run))].map(one => one.pullRequest)
  const grounds = unique(failures.map(failure => signatureOf(failure))).map(signature => {
    const cause = story.causes.find(known => known.signature === signature)
    return cause && groundsIn(cause, own)
  })
  if (!grounds.every(Boolean)) {
    return refuse(
      `the test has not flaked with this failure on the default branch, or in ${UNRELATED_PULL_REQUESTS} other pull requests`
    )
  }
  const end = `That ends when it has had ${story.cleanRunsNeeded} clean runs in a row.`
  return {kind: 'covered', why: `Auto-quarantined: it flaked with the same failure ${grounds.join(', and ')}. ${end}`}
}

function groundsIn(cause: Cause, own: readonly (number | undefined)[]): string | undefined {
  if (cause.defaultBranchFlakes > 0) return `${plural(cause.defaultBranchFlakes, 'time')} on the default branch`
  const others = unique(cause.pullRequests).filter(number => !own.includes(number))
  if (others.length < UNRELATED_PULL_REQUESTS) return undefined
  return `in ${others.length} other pull requests (${listSome(others.map(number => `#${number}`))})`
}

function refuse(reason: string): Excuse {
  return {kind: 'refused', why: `Not auto-quarantined: ${reason}.`}
}
