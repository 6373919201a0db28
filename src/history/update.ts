// The step from one written store to the next, whatever holds it.
import {tolerating} from '../system/errors.ts'
import type {Log} from '../system/log.ts'
import {plural} from '../system/text.ts'
import {age, LIMITS} from './ageing.ts'
import {fold} from './fold.ts'
import type {Run, StoreContent} from './format.ts'
import {attemptKey, isShared, jobsOf, labelFor} from './jobs.ts'
import type {Batch} from './recording.ts'
import {readStore, UNFIT} from './store-text.ts'

export interface Update {
  readonly added: readonly Run[]
  readonly changed: boolean
  /** Tells the user what the update has shown. It is called once the store is written. */
  tell(log: Log): void
}

/** Changes `content`. A `personal` store is one developer's file. */
export function update(content: StoreContent, batch: Batch, {personal = false} = {}): Update {
  const {added, tooOld} = fold(content, batch, {personal})
  const {searches = []} = batch
  for (const {key, ...search} of searches) {
    const test = content.tests.find(test => test.key === key)
    if (test) test.search = search
  }
  const changed = added.length + searches.length > 0
  const dropped = added.length > 0 ? age(content) : 0
  // One odd result must not leave a store that nobody can read.
  if (changed && !tolerating(() => readStore(content))) throw new Error(UNFIT)
  const shared = sharedLabel(content, added)
  function tell(log: Log): void {
    if (tooOld > 0) log.info(`Left out of history: ${plural(tooOld, 'result')} so old that it may be there already.`)
    if (shared !== undefined) {
      log.warn(
        `Several jobs of one run have the label "${shared}", so history cannot tell them apart, and learns no flake from their re-runs. Give each its own "label", such as one made of the reusable workflow's inputs.`
      )
    }
    if (dropped > 0) {
      log.warn(
        `Flake history is full at ${LIMITS.bytes / 1e6} MB, and dropped ${plural(dropped, 'test')}: those that only pull requests have seen fail, then those that failed longest ago. To keep more, give some suites a "store" of their own.`
      )
    }
  }
  return {added, changed, tell}
}

/** A label of these runs that several jobs share, where that matters: one of those jobs has failed a test. */
function sharedLabel(content: StoreContent, runs: readonly Run[]): string | undefined {
  const jobs = jobsOf(content)
  const failures = content.tests.flatMap(test => test.recent.filter(one => one.verdict === 'failed'))
  return runs.find(run => {
    const job = jobs.get(labelFor(jobs, run))
    return job && isShared(job) && failures.some(one => one.label === job.label && attemptKey(one) === attemptKey(run))
  })?.label
}
