// The words for what keeps `mode: collect` from having every job's result.
import type {MissingJob} from '../results/reasons.ts'
import {listSome, plural, shorten} from '../system/text.ts'
import type {Wording} from './wording.ts'

const WHY =
  'Such a job failed or was cancelled before Flakegate ended, lacks `record: artifact`, or is not in the `needs` of this one.'

export const MISSING_JOBS: Wording<MissingJob> = {
  'results-not-listed': ({error}) => `The jobs' results could not be listed: ${error}. Re-run this job.`,
  'result-unreadable': ({artifact, error}) =>
    `The result ${shorten(artifact, 200)} could not be read: ${shorten(error, 300)}. Re-run its job, with the same version of Flakegate as this one.`,
  'results-not-read': ({count}) =>
    `${count} more results were not read: there are too many, or too many are large or unreadable.`,
  'label-shared': ({label, jobs, ranAgain}) =>
    `${jobs} jobs share the label ${label}, and only ${ranAgain} ran again, so their results cannot be told apart. Give each job its own label, or re-run all jobs.`,
  'no-result': () => `No job left a result. ${WHY}`,
  'too-few-results': ({jobs, expected, labels}) =>
    `Only ${jobs} of ${plural(expected, 'job')} left a result. Found: ${listSome(labels, 10)}. ${WHY}`,
  'labels-absent': ({absent, labels}) =>
    `No result from ${listSome(absent, 20)}. Found: ${listSome(labels, 10)}. ${WHY}`
}
