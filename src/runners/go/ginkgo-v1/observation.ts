import {dirname} from 'node:path'
import {hasFailed, hasPassed} from '../../../results/status.ts'
import type {Problem} from '../../../results/test.ts'
import {sum, unique} from '../../../system/collections.ts'
import {succeeded} from '../../../system/process.ts'
import {casesOnce} from '../../copies.ts'
import type {Observation, RunnerContext} from '../../runner.ts'
import {type GinkgoEnded, ownReports, transcriptOf} from '../ginkgo/launch.ts'
import {picker} from '../ginkgo/selection.ts'
import {isUnrun, type Spec, type SpecGap, type SpecSelector} from '../ginkgo/specs.ts'
import {hiddenFailures, notBuilt, type Transcript, UNPLACED_RACE} from '../ginkgo/transcript.ts'
import {testFiles} from '../sources.ts'

const FOCUSED = /^[^/"\n]*\bF(It|Specify|Describe|DescribeTable|Context|When|Entry|Measure)\(/m

/** `failFast` is undefined where a script may have set it. */
export async function observe(
  ended: GinkgoEnded,
  context: RunnerContext,
  failFast: boolean | undefined
): Promise<Observation<SpecSelector>> {
  const {launch, exit} = ended
  const own = await ownReports(ended, context)
  const reports = [...own, ...ended.reports]
  const cases = casesOnce(own, ended.reports)
  const transcript = transcriptOf(ended)
  const failed = cases.filter(hasFailed)
  const problems = [...reports.flatMap(report => report.problems), ...lostSpecs(transcript, cases)]
  if (failed.length > 0 || (exit && !succeeded(exit))) {
    const unbuilt = transcript.find(/^Failed to compile ([^:]+):/)
    const failedSuites = reports.filter(report => report.cases.some(hasFailed)).length
    if (unbuilt.length > 0) problems.push(notBuilt(unbuilt))
    else if (transcript.sawRace && !failed.some(test => test.attempts.some(({race}) => race)))
      problems.push(UNPLACED_RACE)
    else problems.push(...hiddenFailures(transcript, failedSuites))
    if (cases.some(isUnrun)) problems.push(...(await committedFocus(failed)))
  }
  const picks = picker(launch?.selection)
  const gaps = unique(failed.map(test => test.group)).flatMap((group): SpecGap[] => {
    const setUp = failed.filter(test => test.group === group && test.name === 'BeforeSuite')
    if (setUp.length > 0) return [{group, code: 'set-up', cause: 'BeforeSuite failed', waitsFor: setUp}]
    // Pending, filtered and cut-off specs all look the same.
    if (failFast === false || !cases.some(test => test.group === group && isUnrun(test) && picks(test))) return []
    return [
      failFast
        ? {group, code: 'fail-fast', cause: '-failFast stopped the run'}
        : {group, code: 'fail-fast', cause: '-failFast may have stopped the run', suspected: true}
    ]
  })
  if (!launch && failed.length > 0)
    gaps.push({
      code: 'fail-fast',
      cause: 'without -keepGoing, Ginkgo stops at the first suite that fails',
      suspected: true
    })
  return {
    own,
    cases: ended.request.kind === 'list' ? cases.map(asListed) : cases,
    problems,
    gaps,
    seed: /^(?:Random Seed: |\[)(\d+)\b/m.exec(ended.console)?.[1]
  }
}

/** A dry run reports the specs that it would run as passed. */
function asListed(test: Spec): Spec {
  return hasPassed(test) ? {...test, attempts: [{status: 'skipped', seconds: 0, message: 'dry run', due: true}]} : test
}

/** An interrupted run leaves a green report, and parallel nodes may have shared one file. */
function lostSpecs(transcript: Transcript, cases: readonly Spec[]): Problem[] {
  const subject = 'Ginkgo'
  if (transcript.find(/^Received interrupt/).length > 0) return [{kind: 'incomplete-run', code: 'cut-short', subject}]
  const ran = sum(transcript.find(/^Ran (\d+) of/).map(Number))
  const reported = sum(cases.map(test => test.attempts.filter(({status}) => status !== 'skipped').length))
  if (ran <= reported || cases.length === 0 || cases.some(test => test.hook)) return []
  return [{kind: 'incomplete-run', code: 'counts-differ', subject, of: 'tests', counted: ran, reported}]
}

/** A failure hides the exit code for FIt, and any -focus or -skip switches FIt off. */
async function committedFocus(failed: readonly Spec[]): Promise<Problem[]> {
  const places = failed.flatMap(test => /^(.+\.go):\d+$/m.exec(test.attempts.at(-1)?.detail ?? '')?.[1] ?? [])
  const problems: Problem[] = []
  for (const dir of unique(places.map(dirname))) {
    for (const [name, source] of await testFiles(dir)) {
      if (FOCUSED.test(source)) problems.push({kind: 'incomplete-run', code: 'focus', subject: `${name} in ${dir}`})
    }
  }
  return problems
}
