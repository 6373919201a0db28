import {dirname, join} from 'node:path'
import {isOn} from '../../../command/flags.ts'
import {hasFailed, hasPassed} from '../../../results/status.ts'
import type {Problem} from '../../../results/test.ts'
import {sum, unique} from '../../../system/collections.ts'
import {UsageError} from '../../../system/errors.ts'
import {tryReadText} from '../../../system/files.ts'
import {succeeded} from '../../../system/process.ts'
import {observed} from '../../own-results.ts'
import type {Observation, Runner, RunnerContext} from '../../runner.ts'
import {type GinkgoCommand, orderOf, readGinkgoCommand, settingOf} from '../ginkgo/command.ts'
import {type Edition, ginkgoDriver, ONE_FILE} from '../ginkgo/driver.ts'
import {type GinkgoEnded, ownReports, transcriptOf, uniqueName} from '../ginkgo/launch.ts'
import {PID} from '../ginkgo/live-specs.ts'
import {picker} from '../ginkgo/selection.ts'
import {isUnrun, type Spec, type SpecGap, type SpecSelector} from '../ginkgo/specs.ts'
import {hiddenFailures, notBuilt, type Transcript, UNPLACED_RACE, VANISHED} from '../ginkgo/transcript.ts'
import {literal} from '../patterns.ts'
import {testFiles} from '../sources.ts'
import {ginkgoV1Reports} from './dialect.ts'

const FOCUSED = /^[^/"\n]*\bF(It|Specify|Describe|DescribeTable|Context|When|Entry|Measure)\(/m
const LATER_SUITES: SpecGap = {
  code: 'fail-fast',
  cause: 'without -keepGoing, Ginkgo stops at the first suite that fails',
  suspected: true
}

export const ginkgoV1: Runner = {
  name: 'ginkgo-v1',
  isolatesGroups: true,
  oldest: '1.16.5',
  dialects: [ginkgoV1Reports],
  bareCommand: () => ['ginkgo'],
  async parse(command, context) {
    const read = await readGinkgoCommand(command, context)
    return read?.major === 1 ? ginkgoDriver(read, command, context, version1(read, context)) : undefined
  }
}

/** Version 1 has a root container, and with -regexScansFilePath the file follows. */
function pattern(test: Spec): string {
  return `^${literal(`${test.classname} [Top Level] ${test.name}`).replaceAll('\ufffd', '.')}(?: (?:/|\\w:/).*\\.go)?$`
}

function version1(user: GinkgoCommand, context: RunnerContext): Edition {
  const {hasReports, cwd} = context
  const inScript = user.script !== undefined
  const failFast = isOn(user.flags, 'failFast') || isOn(user.passed, 'ginkgo.failFast')
  return {
    spelling: {keepGoing: 'keepGoing', dryRun: 'dryRun', failFast: 'failFast'},
    // Before 1.15 only the last -focus or -skip counts.
    flagsEach: 1,
    pattern,
    reproducing: pattern,
    async reporting(command, {kind}) {
      const {parallel} = orderOf(command)
      const theirs = settingOf(command, 'reportFile')
      const needsFileEach = parallel && !hasReports && !inScript
      if (needsFileEach && theirs) throw new UsageError(ONE_FILE)
      // Ours would replace the file of the suite's own reporter, which only a script's narrow rerun can do without.
      const replaces = inScript ? kind === 'select' && !parallel && !theirs : settingOf(user, 'reportFile')
      if (hasReports && !replaces) return {flags: [], files: []}
      const ours = inScript || !theirs
      // A relative name lands in each suite's folder.
      const name = ours ? uniqueName('xml') : theirs
      const file = {format: 'xml', name, ours, bases: name.startsWith('/') ? ['/'] : [], roots: [cwd]} as const
      if (needsFileEach) return {flags: [], perProcess: [`--ginkgo.reportFile=${PID}-${name}`], files: [file]}
      return {flags: ours ? [`reportFile=${name}`] : [], files: [file]}
    },
    read: ended => observe(ended, context, inScript ? undefined : failFast && !ended.launch?.selection)
  }
}

/** `failFast` is undefined where a script may have set it. */
async function observe(
  ended: GinkgoEnded,
  context: RunnerContext,
  failFast: boolean | undefined
): Promise<Observation<SpecSelector>> {
  const {launch, exit} = ended
  const own = await ownReports(ended, context)
  const {cases, problems: read} = observed(own, ended)
  const transcript = transcriptOf(ended)
  const failed = cases.filter(hasFailed)
  const problems = [...read, ...lostSpecs(transcript, cases)]
  if (failed.length > 0 || (exit && !succeeded(exit))) {
    const unbuilt = transcript.find(/^Failed to compile ([^:]+):/)
    const failedSuites = [...own, ...ended.reports].filter(report => report.cases.some(hasFailed)).length
    const isRacePlaced = failed.some(test => test.attempts.some(({race}) => race))
    if (unbuilt.length > 0) problems.push(notBuilt(unbuilt))
    else if (transcript.sawRace && !isRacePlaced) problems.push(UNPLACED_RACE)
    else problems.push(...hiddenFailures(transcript, failedSuites))
    if (cases.some(isUnrun)) problems.push(...committedFocus(failed))
  }
  const picks = picker(launch?.selection)
  const gaps = unique(failed.map(test => test.group)).flatMap((group): SpecGap[] => {
    const setUp = failed.filter(test => test.group === group && test.name === 'BeforeSuite')
    if (setUp.length > 0) return [{group, code: 'set-up', cause: 'BeforeSuite failed', waitsFor: setUp}]
    // Pending, filtered and cut-off specs all look the same.
    if (failFast === false || !cases.some(test => test.group === group && isUnrun(test) && picks(test))) return []
    if (failFast) return [{group, code: 'fail-fast', cause: '-failFast stopped the run'}]
    return [{group, code: 'fail-fast', cause: '-failFast may have stopped the run', suspected: true}]
  })
  return {
    own,
    cases: ended.request.kind === 'list' ? cases.map(asListed) : cases,
    problems,
    gaps: !launch && failed.length > 0 ? [...gaps, LATER_SUITES] : gaps,
    seed: /^(?:Random Seed: |\[)(\d+)\b/m.exec(ended.console)?.[1],
    starts: launch?.script && transcript.starts.commands
  }
}

/** A dry run reports the specs that it would run as passed. */
function asListed(test: Spec): Spec {
  return hasPassed(test) ? {...test, attempts: [{status: 'skipped', seconds: 0, message: 'dry run', due: true}]} : test
}

/** An interrupted run leaves a green report, a process that dies leaves none, and nodes may have shared one file. */
function lostSpecs(transcript: Transcript, cases: readonly Spec[]): Problem[] {
  const subject = 'Ginkgo'
  if (transcript.find(/^Received interrupt/).length > 0) return [{kind: 'incomplete-run', code: 'cut-short', subject}]
  if (transcript.suitesStarted > transcript.suitesEnded) return [VANISHED]
  const ran = sum(transcript.find(/^Ran (\d+) of/).map(Number))
  const reported = sum(cases.map(test => test.attempts.filter(({status}) => status !== 'skipped').length))
  if (ran <= reported || cases.length === 0 || cases.some(test => test.hook)) return []
  return [{kind: 'incomplete-run', code: 'counts-differ', subject, of: 'tests', counted: ran, reported}]
}

/** A failure hides the exit code for FIt, and any -focus or -skip switches FIt off. */
function committedFocus(failed: readonly Spec[]): Problem[] {
  const places = failed.flatMap(test => /^(.+\.go):\d+$/m.exec(test.attempts.at(-1)?.detail ?? '')?.[1] ?? [])
  return unique(places.map(dirname)).flatMap(dir =>
    testFiles(dir)
      .filter(name => FOCUSED.test(tryReadText(join(dir, name)) ?? ''))
      .map(name => ({kind: 'incomplete-run', code: 'focus', subject: `${name} in ${dir}`}))
  )
}
