import {dirname, resolve} from 'node:path'
import {everFailed, hasFailed} from '../../../results/status.ts'
import type {Problem, Report} from '../../../results/test.ts'
import {groupBy} from '../../../system/collections.ts'
import {succeeded} from '../../../system/process.ts'
import {withoutCopies} from '../../copies.ts'
import type {Observation, RunnerContext} from '../../runner.ts'
import {checksAfterSuccess, testFunctions, testSource} from '../sources.ts'
import {gapsIn, type SuiteOutcome} from './gaps.ts'
import {type GinkgoEnded, type GinkgoLaunch, ownReports, transcriptOf} from './launch.ts'
import {isUnrun, type Spec, type SpecGap, type SpecSelector} from './specs.ts'
import {readSuite, suiteProblems, unreachedSuites, withSelector} from './suite.ts'
import {folderOf, reasonOf} from './suite-properties.ts'
import {hiddenFailures, type Transcript, UNPLACED_RACE, VANISHED} from './transcript.ts'

type SpecReport = Report<SpecSelector>

const UNLISTED_PACKAGES: SpecGap = {
  code: 'fail-fast',
  cause: 'Ginkgo stops at the first package that fails, and does not report those without specs',
  suspected: true
}

export async function observeGinkgo(ended: GinkgoEnded, context: RunnerContext): Promise<Observation<SpecSelector>> {
  const {launch, request, exit} = ended
  const isRerun = 'known' in request
  const known = isRerun ? request.known : []
  const transcript = transcriptOf(ended)
  const own = await ownReports(ended, context)
  const reports = [...own, ...ended.reports]
  const {suites, others} = readSuites(ended, own)
  const coverage = (!isRerun && transcript.find(/^composite coverage/).length > 0) || undefined
  const cases = [...suites.flatMap(suite => suite.cases).map(test => withSelector(test, {coverage})), ...others]
  const troubled = (exit !== undefined && !succeeded(exit)) || cases.some(everFailed)
  const read = reports.flatMap(report => report.problems)
  const problems = suiteProblems(read, suites, request)
  if (problems.length === 0 && troubled) problems.push(...secondCauses(reports, suites, transcript))
  // After `os.Exit(0)`, the CLI even exits with 0.
  const hasVanished = transcript.lacksReport && transcript.suitesStarted > suites.filter(({info}) => info.name).length
  if (problems.length === 0 && (hasVanished || endedInSpec(ended, suites))) problems.push(VANISHED)

  const troubledSuites = suites.filter(suite => suite.cases.some(everFailed))
  const sources = new Map(troubledSuites.map(suite => [suite, sourceOf(suite, context.root)]))
  const late = lateSuites(ended, suites)
  // A package whose test function skips before RunSpecs leaves no report.
  const mayBeAbsent = !launch?.script || transcript.lacksReport
  const mayHaveUnlisted = !launch?.keepsGoing && transcript.starts.packages > suites.length
  const gaps = [
    ...suites.flatMap(suite => gapsIn(suite, launch?.selection, known)),
    ...[...sources].flatMap(([suite, source]) => plainTestsGap(suite, source)),
    ...(!isRerun && cases.some(hasFailed) && mayHaveUnlisted ? [UNLISTED_PACKAGES] : []),
    ...laterRounds(launch, transcript, cases),
    ...(request.kind === 'select' ? unreachedSuites(request, suites, mayBeAbsent) : []),
    ...late.gaps
  ]
  const failing = suites.filter(({info}) => info.properties.SuiteSucceeded === 'false')
  // A script's later command with suites of its own is a gap, which can be finished. One with the same suites is not.
  const {commands, packages} = transcript.starts
  const repeatsSuites = packages > new Set([...known, ...suites, ...others].flatMap(({group}) => group ?? [])).size
  return {
    own,
    cases,
    problems,
    gaps,
    assumptions: late.assumptions,
    starts: launch?.script === 'run' && (!isRerun || repeatsSuites) ? commands : undefined,
    harmlessExit:
      isRerun && failing.length > 0 && failing.every(({info}) => reasonOf(info).includes('--fail-on-empty')),
    statesCause: own.length > 0 && others.length === 0 && !launch?.repeat && [...sources.values()].every(isOnlySuite),
    seed: (suites.find(suite => suite.cases.some(hasFailed)) ?? suites[0])?.info.properties.RandomSeed
  }
}

/** `go test` shows nothing of a package that exits with 0. Only a spec without an end tells why its report is missing. */
function endedInSpec(ended: GinkgoEnded, suites: readonly SuiteOutcome[]): boolean {
  const events = ended.events<Pick<Spec, 'group' | 'hook'>>()
  const unended = events.flatMap((event, index) =>
    event.event === 'test' && !event.test.hook && !/ended|paused/.test(events[index + 2]?.event ?? '') ? event.test : []
  )
  return suites.length > 0 && unended.some(test => !suites.some(({group}) => group === test.group))
}

/** Each suite once, from the first report that has it. */
function readSuites(
  {reports: users, launch, request}: GinkgoEnded,
  own: readonly SpecReport[]
): {suites: SuiteOutcome[]; others: Spec[]} {
  const asked = new Set(own.flatMap(report => report.suites.map(folderOf)))
  const ours = own.flatMap(report => report.cases)
  const suites: SuiteOutcome[] = []
  const others: Spec[] = []
  for (const report of [...own, ...withoutCopies(ours, users)]) {
    const byGroup = groupBy(report.cases, test => test.group)
    for (const info of report.suites) {
      if (report.producer !== 'ginkgo' && !('SuiteSucceeded' in info.properties)) continue
      const group = folderOf(info)
      // Suites that change to one folder before RunSpecs all report it, so each takes only as many specs as it counts.
      const isLast = report.suites.findLast(other => folderOf(other) === group) === info
      const cases = byGroup.get(group)?.splice(0, isLast ? Infinity : Number(info.attributes.tests)) ?? []
      const isCopy = cases.length === 0 && suites.some(suite => suite.group === group)
      if (isCopy || (!own.includes(report) && asked.has(group))) continue
      suites.push(readSuite({info, group, cases}, request, launch !== undefined))
    }
    for (const test of [...byGroup.values()].flat()) others.push(test)
  }
  return {suites, others}
}

function secondCauses(reports: readonly Report[], suites: readonly SuiteOutcome[], transcript: Transcript): Problem[] {
  const placed = suites.some(suite => suite.cases.some(test => test.attempts.some(attempt => attempt.race)))
  if (!placed && (transcript.sawRace || reports.some(report => report.mentionsRace))) return [UNPLACED_RACE]
  const failed = suites.filter(
    ({info, cases}) => cases.some(hasFailed) || (info.name && info.properties.SuiteSucceeded === 'false')
  )
  return hiddenFailures(transcript, failed.length)
}

/** The text of its test files. A compiled suite may run elsewhere, but its failures name their files. */
function sourceOf({info, cases}: SuiteOutcome, root: string): string {
  const file = cases.find(test => test.file?.endsWith('_test.go'))?.file
  return testSource(folderOf(info)) || (file ? testSource(dirname(resolve(root, file))) : '')
}

/** Ginkgo's report says why a suite failed, but nothing of another test in its process, or of what follows the tests. */
function isOnlySuite(source: string): boolean {
  const endsWithTests = !source.includes('func TestMain(') || source.includes('os.Exit(m.Run())')
  return testFunctions(source).length === 1 && endsWithTests
}

/** A failed spec fails the process anyway, and a parallel run does not even show the other failures. */
function plainTestsGap({group, cases}: SuiteOutcome, source: string): SpecGap[] {
  const waitsFor = cases.filter(test => hasFailed(test) && !test.hook)
  if (waitsFor.length === 0 || (testFunctions(source).length < 2 && !checksAfterSuccess(source))) return []
  const cause = 'a failed spec hides the result of the plain Go tests beside it'
  return [{group, code: 'unseen', waitsFor, suspected: true, cause}]
}

/** The report holds only the last round that ran. */
function laterRounds(launch: GinkgoLaunch | undefined, transcript: Transcript, cases: readonly Spec[]): SpecGap[] {
  const waitsFor = cases.filter(hasFailed)
  const [round = '1'] = transcript.find(/^Tests failed on attempt #(\d+)/)
  if (waitsFor.length === 0 || Number(round) > (launch?.repeat ?? 0)) return []
  return [{code: 'after-tests', cause: '--repeat stops at the first round that fails', waitsFor}]
}

/** Suites that only a script's focused rerun has shown, with all their specs skipped. */
function lateSuites(
  {launch, request}: GinkgoEnded,
  suites: readonly SuiteOutcome[]
): Pick<Observation<SpecSelector>, 'gaps' | 'assumptions'> {
  if (request.kind !== 'select' || !launch?.script || !launch.selection?.focus) return {gaps: []}
  const groups = new Set(request.known.map(test => test.group))
  const late = suites.filter(({group, cases}) => !groups.has(group) && cases.some(isUnrun))
  if (launch.script === 'run') {
    const cause = 'the script stopped at an earlier command'
    return {gaps: late.map(({group, cases}) => ({group, code: 'stopped', cause, tests: cases.filter(isUnrun)}))}
  }
  return {gaps: [], assumptions: late.map(({info}) => ({code: 'suite-only-in-rerun', subject: folderOf(info)}))}
}
