// The step from one written store to the next, whatever holds it.
import type {Log} from '../system/log.ts'
import {plural} from '../system/text.ts'
import {age, LIMITS} from './ageing.ts'
import {type FoldOptions, fold} from './fold.ts'
import type {OccurrenceEntry, Run, StoreContent} from './format.ts'
import {attemptKey, isShared, jobsOf, labelFor, sharedLabelWarning} from './jobs.ts'
import type {Batch} from './recording.ts'
import {readStore} from './store-text.ts'

export interface Update {
  readonly added: readonly Run[]
  readonly changed: boolean
  /** Tells the user what the update has shown. It is called once the store is written. */
  tell(log: Log): void
}

/** Changes `content`. `own` are the runs of the writer itself, among those of the batch. */
export function update(content: StoreContent, batch: Batch, own: readonly Run[], options?: FoldOptions): Update {
  const {added, tooOld} = fold(content, batch, options)
  const {searches = []} = batch
  for (const {key, ...search} of searches) {
    const test = content.tests.find(test => test.key === key)
    if (test) test.search = search
  }
  const changed = added.length + searches.length > 0
  const dropped = added.length > 0 ? age(content) : 0
  // One odd result must not leave a store that nobody can read.
  try {
    if (changed) readStore(content)
  } catch {
    throw new Error('the result holds a value that the store cannot keep')
  }
  const shared = sharedLabel(content, own)
  return {
    added,
    changed,
    tell(log) {
      if (tooOld > 0)
        log.info(`Left out of history: ${plural(tooOld, 'result')} too old to be told from those recorded.`)
      if (shared !== undefined) log.warn(sharedLabelWarning(shared))
      if (dropped === 0) return
      log.warn(
        `Flake history is full at ${LIMITS.bytes / 1e6} MB, and dropped ${plural(dropped, 'test')}: those that only pull requests have seen fail, then those that failed longest ago. To keep more, give some suites a "store" of their own.`
      )
    }
  }
}

/** A label of these runs that several jobs share, where that matters: it fails a test, or passes one that another failed. */
function sharedLabel(content: StoreContent, runs: readonly Run[]): string | undefined {
  const jobs = jobsOf(content)
  return runs.find(run => {
    const job = jobs.get(labelFor(jobs, run))
    if (!job || !isShared(job)) return false
    const failedHere = (one: OccurrenceEntry): boolean =>
      one.verdict === 'failed' && one.label === job.label && attemptKey(one) === attemptKey(run)
    const fails = run.outcomes.some(({verdict}) => verdict === 'failed')
    return fails || content.tests.some(test => test.recent.some(failedHere) && run.passed.includes(test.key))
  })?.label
}
