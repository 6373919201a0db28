import {describeProblem} from '../../report/problems.ts'
import {describeAssumption} from '../../report/reasons.ts'
import type {MissingJob} from '../../results/reasons.ts'
import {addCounts, RESULT_VERSION, type Result, type RunIdentity} from '../../results/result.ts'
import type {Settings} from '../../settings/settings.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {listSome, shorten} from '../../system/text.ts'

type Expected = Settings['expectJobs']

const attemptOf = (result: Result): number => result.run.attempt ?? 1
const labelOf = (result: Result): string => shorten(result.run.label, 200)

/** One verdict from the results of all jobs and attempts. `trouble` is what went wrong in getting them. */
export function merge(
  results: readonly Result[],
  expected: Expected,
  trouble: readonly MissingJob[],
  run: RunIdentity
): Result {
  const byLabel = [...groupBy(results, result => result.run.label).values()].map(latest)
  const jobs = byLabel
    .flatMap(({current}) => current)
    .sort((a, b) => a.run.label.localeCompare(b.run.label, 'en', {numeric: true}))
  const missing = [
    ...trouble,
    ...(jobs.length === 0 && trouble.length > 0 ? [] : absences(jobs, expected)),
    ...byLabel.flatMap(({problem}) => problem ?? [])
  ].map(reason => ({kind: 'missing-job' as const, ...reason}))
  const problems = [
    ...missing.map(problem => ({...problem, message: describeProblem(problem)})),
    ...saidBy(jobs, job => job.problems).map(([problem, labels]) => ({
      ...problem,
      message: `${labels}: ${problem.message}`
    }))
  ]
  const tests = jobs.flatMap(job => job.tests.map(test => ({...test, label: job.run.label})))
  const all = jobs.flatMap(job => (job.proofs ?? []).map(proof => ({...proof, label: job.run.label})))
  // A test that one job did not run may have moved to another.
  const ran = new Set(all.filter(({outcome}) => outcome !== 'not-run').map(({id}) => id))
  const proofs = all.filter(({id, outcome}) => outcome !== 'not-run' || !ran.has(id))
  const assumptions = [
    ...(expected === undefined ? [describeAssumption({code: 'jobs-not-counted'})] : []),
    ...saidBy(jobs, job => job.assumptions).map(([text, labels]) => `${labels}: ${text}`)
  ]
  const counts = addCounts(jobs)
  const blocked =
    problems.length > 0 ||
    counts.failed > 0 ||
    jobs.some(job => job.verdict === 'fail') ||
    tests.some(test => test.blocks)
  return {
    version: RESULT_VERSION,
    verdict: blocked ? 'fail' : 'pass',
    completeness: assumptions.length > 0 || jobs.some(job => job.completeness === 'assumed') ? 'assumed' : 'verified',
    assumptions,
    counts,
    problems,
    tests,
    proofs: proofs.length > 0 ? proofs : undefined,
    advice: saidBy(jobs, job => job.advice).map(([advice]) => advice),
    artifacts: jobs.flatMap(job => job.artifacts.map(artifact => ({...artifact, label: job.run.label}))),
    run
  }
}

/** The last attempt of one label. Where jobs share a label, a re-run of some must not stand in for the others. */
function latest(results: readonly Result[]): {current: Result[]; problem?: MissingJob} {
  const attempts = [...groupBy(results, attemptOf)].sort(([a], [b]) => b - a).map(([, group]) => group)
  const [current = [], ...earlier] = attempts
  const fuller = earlier.find(group => group.length > current.length)
  if (!fuller?.[0]) return {current}
  const label = labelOf(fuller[0])
  return {current, problem: {code: 'label-shared', label, jobs: fuller.length, ranAgain: current.length}}
}

function absences(jobs: readonly Result[], expected: Expected): MissingJob[] {
  const labels = unique(jobs.map(labelOf))
  if (jobs.length === 0) return [{code: 'no-result'}]
  if (typeof expected === 'number') {
    return jobs.length < expected ? [{code: 'too-few-results', jobs: jobs.length, expected, labels}] : []
  }
  const absent = (expected ?? []).filter(label => !jobs.some(job => job.run.label === label))
  return absent.length > 0 ? [{code: 'labels-absent', absent, labels}] : []
}

/** What jobs say, each thing once, with the labels of those that say it. */
function saidBy<T>(jobs: readonly Result[], itemsOf: (job: Result) => readonly T[]): [item: T, labels: string][] {
  const said = jobs.flatMap(job => itemsOf(job).map(item => ({item, label: labelOf(job)})))
  const groups = [...groupBy(said, ({item}) => JSON.stringify(item)).values()]
  return groups.map(group => [group[0]?.item as T, listSome(unique(group.map(({label}) => label)))])
}
