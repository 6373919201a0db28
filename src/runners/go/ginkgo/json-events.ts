// Ginkgo's JSON report as events. Names and messages are those of its JUnit report, so that history holds either way.

import type {Outcome, RunnerEvent} from '../../../results/events.ts'
import {bothEnds, plain, shortMessage} from '../../../results/excerpt.ts'
import {type Description, foldEvents} from '../../../results/fold.ts'
import type {Hang} from '../../../results/hang.ts'
import type {Report, SuiteInfo} from '../../../results/test.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {shown} from '../../../system/paths.ts'
import type {Collected, RunnerContext} from '../../runner.ts'
import {RACE_WARNING} from '../stream.ts'
import {
  containersOf,
  fullText,
  type JsonSpec,
  type JsonSuite,
  orderedContainers,
  readJsonReport
} from './json-report.ts'
import {asInXml, type SpecSelector} from './specs.ts'
import {folderOf, INTERRUPTED_BY_HANG, isDeliberate, problemsOf} from './suite-properties.ts'
import {failureDetail, RECORDED, recordedFailure, timelineOf} from './timeline.ts'

type Ending = Omit<Outcome, 'event' | 'key'>

/** As much as is kept of a JUnit report. */
const LIMITS = {output: Number.POSITIVE_INFINITY, detail: 32 * 1024}
const INTERRUPTED = 'Interrupted by User'

/** The report at `copy`, which Ginkgo wrote to `path`. Undefined if it holds no suite. */
export async function foldJsonReport(
  {path, copy}: Collected,
  outputFile: string,
  {cwd, root}: Pick<RunnerContext, 'cwd' | 'root'>,
  hangs: readonly Hang[] = []
): Promise<Report<SpecSelector> | undefined> {
  const read = (await readJsonReport(copy)).map(suite => (hangs.length > 0 ? asStoppedForHang(suite) : suite))
  if (read.length === 0) return undefined
  const events: RunnerEvent<Description<SpecSelector>>[] = []
  for (const suite of read) {
    const [info, containers] = [infoOf(suite), orderedContainers(suite)]
    for (const spec of suite.SpecReports ?? []) {
      const key = String(events.length)
      const [test, endings] = [describe(spec, suite, containers.get(spec)), endingsOf(spec, info)]
      const hang = spec.Failure?.Message.startsWith(INTERRUPTED) ? hangOf(test, hangs) : undefined
      if (hang) endings.push({...endings.pop(), ...hang.attempt})
      events.push({event: 'test', key, test: {...test, ...(hang?.at && {...hang.at, fromRoot: true})}})
      for (const ending of endings) events.push({event: 'ended', key, worker: spec.ParallelProcess, ...ending})
    }
  }
  const folded = await foldEvents(events, {runner: 'ginkgo', cwd, root, outputFile, limits: LIMITS, describe: t => t})
  const [suites, byFolder] = [read.map(infoOf), groupBy(folded.cases, test => test.group)]
  const problems = suites.flatMap(info => problemsOf(info, byFolder.get(folderOf(info)) ?? [], shown(path, cwd)))
  return {...folded, suites, problems}
}

function asStoppedForHang(suite: JsonSuite): JsonSuite {
  const reasons = suite.SpecialSuiteFailureReasons?.map(reason => reason.replace(INTERRUPTED, INTERRUPTED_BY_HANG))
  return {...suite, SpecialSuiteFailureReasons: reasons ?? null}
}

/** Only a hung spec's process was interrupted. Until its first spec has begun, the plug-in cannot name what runs. */
function hangOf({name, group}: Description<SpecSelector>, hangs: readonly Hang[]): Hang | undefined {
  const own = hangs.filter(({test}) => test.group === group || test.hook)
  return (
    own.find(({test}) => name === test.name) ??
    own.find(({test}) => name.startsWith(test.name)) ??
    own.find(({test, at}) => test.hook && at) ??
    own[0]
  )
}

function infoOf(suite: JsonSuite): SuiteInfo {
  const {SuiteSucceeded, SuiteHasProgrammaticFocus, SuiteConfig, PreRunStats} = suite
  const properties = Object.entries({
    ...SuiteConfig,
    ...PreRunStats,
    SuiteSucceeded,
    SuiteHasProgrammaticFocus,
    SpecialSuiteFailureReason: suite.SpecialSuiteFailureReasons,
    Focus: SuiteConfig.FocusStrings?.join('|'),
    SkipStrings: SuiteConfig.SkipStrings?.join('|')
  })
  return {
    name: asInXml(suite.SuiteDescription),
    attributes: {package: suite.SuitePath, tests: String(suite.SpecReports?.length ?? 0)},
    properties: Object.fromEntries(properties.map(([name, value]) => [name, String(value ?? '')]))
  }
}

function describe(spec: JsonSpec, suite: JsonSuite, container: string | undefined): Description<SpecSelector> {
  const [name, classname] = [asInXml(nameOf(spec, suite)), asInXml(suite.SuiteDescription)]
  const group = suite.SuitePath || classname
  const {FileName: file, LineNumber: line} = (spec.State !== 'skipped' && spec.Failure?.Location) || {}
  const common = {suite: classname, classname, name, idName: name.replace(/^\[It\] /, ''), group, file, line}
  const aborted = spec.State === 'aborted' && {aborted: true}
  // A hook is reported once for each parallel process.
  if (spec.LeafNodeType !== 'It') return {...common, hook: true, cause: `${group}\0${name}`, selector: {...aborted}}
  const ordered = container !== undefined && {sequence: container || 'Ordered'}
  const selector = {text: fullText(spec), ...aborted, ...(ordered && {container})}
  const text = `[It] ${asInXml(selector.text)}`
  const labels = name.startsWith(text) ? name.slice(text.length) : undefined
  return {...common, containers: containersOf(spec), labels, selector, ...ordered}
}

/** `[It] TEXT [LABELS] [VERSIONS] [COMPONENT: [VERSIONS]]` */
function nameOf(spec: JsonSpec, {SuiteConfig}: JsonSuite): string {
  const all = <T>(outer: readonly T[] | null | undefined, own: T | undefined): NonNullable<T>[] =>
    [...(outer ?? []), own].filter(one => one !== null && one !== undefined)
  const components = all(spec.ContainerHierarchyComponentSemVerConstraints, spec.LeafNodeComponentSemVerConstraints)
  const versionsOf = (component: string): string[] =>
    components.flatMap(one => one[component] ?? []).filter((version, at, versions) => version !== versions[at - 1])
  const lists = [
    unique(all(spec.ContainerHierarchyLabels, spec.LeafNodeLabels).flat()),
    unique(all(spec.ContainerHierarchySemVerConstraints, spec.LeafNodeSemVerConstraints).flat()),
    unique(components.flatMap(Object.keys))
      .sort()
      .map(component => `${component}: [${versionsOf(component).join(' ')}]`)
  ]
  // A container without text left a space until 2.25.1. The nearest sign of that is a setting that came with 2.24.
  const spaced = [...(spec.ContainerHierarchyTexts ?? []), ...(spec.LeafNodeText ? [spec.LeafNodeText] : [])].join(' ')
  const text = 'SemVerFilter' in SuiteConfig ? fullText(spec) : spaced
  const brackets = lists.filter(list => list.length > 0).map(list => `[${list.join(', ')}]`)
  return [`[${spec.LeafNodeType}]`, ...(text ? [text] : []), ...brackets].join(' ').trim()
}

/** One for each of Ginkgo's own attempts, of which it times only the first. None for a spec that a dry run lists. */
function endingsOf(spec: JsonSpec, info: SuiteInfo): Ending[] {
  if (info.properties.DryRun === 'true' && spec.State === 'passed') return []
  const retries = spec.MaxMustPassRepeatedly ? 0 : Math.max(0, spec.NumAttempts - 1)
  const parts = timelineOf(spec).split(/(?=Attempt #\d+ Failed\. {2}Retrying)/)
  const earlier = Array.from({length: retries}, (_, index): Ending => {
    const output = parts[index] ?? ''
    const recorded = output.includes(RECORDED) ? output.slice(output.indexOf(RECORDED)) : ''
    return {status: 'failed', ...recordedFailure(asInXml(recorded), index + 1), output}
  })
  const output = [spec.CapturedStdOutErr, parts.slice(retries).join('')].filter(Boolean).join('\n')
  const last = {...lastEnding(spec, info), seconds: spec.RunTime / 1e9, output}
  const startedAt = last.status === 'skipped' ? 0 : Date.parse(spec.StartTime)
  return [...earlier, last].map((ending, index) => (index === 0 && startedAt > 0 ? {...ending, startedAt} : ending))
}

function lastEnding(spec: JsonSpec, info: SuiteInfo): Ending {
  const {State, Failure: failure, CapturedStdOutErr: printed = ''} = spec
  if (State === 'pending') return {status: 'skipped', message: State}
  if (State === 'skipped') {
    const message = failure?.Message ? `skipped - ${failure.Message}` : State
    return {status: 'skipped', message, deliberate: isDeliberate(message, info)}
  }
  // A race fails the process and not the spec. Only a parallel run captures whose it was.
  if (State === 'passed' && printed.includes(RACE_WARNING)) {
    const detail = printed.slice(printed.indexOf(RACE_WARNING)).split('\n', 60).join('\n')
    return {status: 'failed', message: 'A data race was detected.', detail, race: true}
  }
  if (State === 'passed' || !failure) return {status: State === 'passed' ? State : 'failed'}
  // Before 2.3, which brought this setting, JUnit had no message for it.
  if (State === 'interrupted' && !info.properties.GracePeriod)
    return {status: 'failed', message: State, detail: failure.Message}
  const message = plain(asInXml((State === 'panicked' ? failure.ForwardedPanic : failure.Message) ?? '')).trim()
  const detail = plain(asInXml(failureDetail(spec, failure)))
  // A quarantine entry's `when` may name any part of a message, so what a long one loses goes into the detail.
  const isKept = message === shortMessage(message) || detail.includes(message)
  return {status: 'failed', message, detail: isKept ? detail : `${bothEnds(message, LIMITS.detail / 2)}\n\n${detail}`}
}
