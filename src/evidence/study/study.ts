import {objectKeyOf} from '../../diagnosis/entry.ts'
import {findDifferences, findLeads} from '../../diagnosis/leads/rank.ts'
import {mentionsIn, namedAmong} from '../../diagnosis/mentions.ts'
import type {FailurePage, StudiedFailure, TimedAttempt} from '../../diagnosis/model.ts'
import {recordSeenBy} from '../../diagnosis/processes.ts'
import {alignSteps, describeSlowStep} from '../../diagnosis/steps.ts'
import {RowPicker} from '../../diagnosis/timeline.ts'
import type {ResultTest} from '../../results/result.ts'
import {messageOf} from '../../system/errors.ts'
import type {OnOmission} from '../files/sources.ts'
import {readRecorded, type StudyInput} from './recorded.ts'
import {folderOf, renderFailure, writeClusterLogs, writeOutput} from './test-folders.ts'

const MAX_PAGE_BYTES = 48 * 1024 * 1024
const MAX_SLICE_BYTES = 32 * 1024 * 1024
const MAX_TROUBLES = 1000
const UNSEARCHED: Pick<StudiedFailure, 'leads' | 'differences'> = {differences: []}

export interface StudyRequest extends Omit<StudyInput, 'attempts' | 'picker'> {
  readonly tests: readonly ResultTest[]
  /** For each test. */
  readonly attempts: readonly (readonly TimedAttempt[])[]
  ownerOf(test: ResultTest): string | undefined
  /** Bytes for the timeline's entries in the page, and as many again in the tests' folders. */
  readonly budget: number
  readonly onOmission: OnOmission
}

export type Study = Pick<FailurePage, 'failures' | 'rows' | 'machine' | 'outages'>

const textOf = (attempts: readonly TimedAttempt[]): string =>
  attempts.flatMap(({message, detail, output}) => [message, detail, output]).join('\n')

/** Looks for each test's leads, writes a folder for it, and gives what the page shows. */
export function studyFailures(studying: StudyRequest): Study {
  const {tests, folder, budget, onOmission} = studying
  const hasClusters = folder.files.some(file => file.startsWith('clusters/'))
  const interests = tests.map((test, index) => {
    const path = folderOf(test, index, tests.length)
    const attempts = (studying.attempts[index] ?? []).map(attempt => writeOutput(attempt, {folder, onOmission, path}))
    return {test, path, attempts, mentions: mentionsIn(hasClusters ? textOf(attempts) : '')}
  })
  const all = interests.flatMap(({attempts}) => attempts)
  if (tests.length === 0) return {failures: [], rows: [], machine: [], outages: []}
  const picker = new RowPicker(interests, Math.min(MAX_PAGE_BYTES, budget))
  const recorded = readRecorded({...studying, attempts: all, picker})
  function search(attempts: readonly TimedAttempt[], steps: StudiedFailure['steps']): typeof UNSEARCHED {
    try {
      const seen = recordSeenBy(attempts, recorded)
      return {leads: findLeads(attempts, steps, seen), differences: findDifferences(attempts, seen)}
    } catch (error) {
      // The page and the files are worth more than the leads.
      onOmission({kind: 'cut-short', what: 'leads', detail: `The search for them failed: ${messageOf(error)}`})
      return UNSEARCHED
    }
  }
  const found = interests.map(interest => {
    const {attempts} = interest
    const steps = alignSteps(attempts)
    const studied = attempts.some(attempt => attempt.studied)
    return {...interest, steps, ...(studied ? search(attempts, steps) : UNSEARCHED)}
  })
  const troubles = recorded.troubles
    .filter(({entry, until = entry.time}) => all.some(({view}) => entry.time <= view.to && until >= view.from))
    .slice(0, MAX_TROUBLES)
  const pointedTo = [...found.flatMap(({leads = []}) => leads), ...troubles].map(({entry}) => entry)
  const seriesOf = new Map(recorded.series.flatMap(series => series.samples.map(entry => [entry, series] as const)))
  const {rows, dropped} = picker.finish(pointedTo.map(entry => ({entry, series: seriesOf.get(entry)})))
  if (dropped > 0) {
    const detail = `${dropped} entries far from the failures are only in the files that they came from.`
    onOmission({kind: 'over-budget', what: "index.html and the tests' folders", detail})
  }
  const ofClusters = rows
    .map(({entry}) => entry)
    .filter(({cluster, type}) => cluster !== undefined && type !== 'trouble')
  const seen = [...recorded.lives.map(({entry}) => entry), ...seriesOf.keys()].filter(({cluster}) => cluster)
  const objects = [...new Map(seen.map(entry => [objectKeyOf(entry), entry])).values()]
  const limit = Math.min(MAX_SLICE_BYTES, budget / all.filter(({status}) => status === 'failed').length)
  const failures = found.map(({test, path, attempts, mentions, ...findings}): StudiedFailure => {
    const failure = {
      ...findings,
      slowStep: describeSlowStep(findings.steps, attempts),
      test,
      folder: path,
      owner: studying.ownerOf(test),
      attempts: writeClusterLogs(attempts, ofClusters, {folder, onOmission, path, mentions, limit}),
      named: namedAmong(objects, mentions)
    }
    folder.put(`${path}/failure.txt`, renderFailure(failure))
    return failure
  })
  const outages = troubles.flatMap(({entry, until}) => (until ? [{from: entry.time, to: until, entry}] : []))
  return {failures, rows, machine: recorded.machine, outages}
}
