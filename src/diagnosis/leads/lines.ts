// Leads from log lines, Warning events, refused requests and restarts that only the failure has, or only the pass.
import {tellsOfFailure} from '../../runners/failure-talk.ts'
import {groupBy, sum} from '../../system/collections.ts'
import {firstLine} from '../../system/text.ts'
import {type Contrast, contrastOf, quietTimeOf, zoneOf} from '../contrast.ts'
import {isLogLine, type Level, objectKeyOf, type TimelineEntry} from '../entry.ts'
import {levelOf, stampOf} from '../log-line.ts'
import type {TimedAttempt} from '../model.ts'
import {type Series, workloadOf} from '../series.ts'
import {countIn, holds, holdsAny, lengthOf, merged, totalOf} from '../windows.ts'
import {TIES} from './relevance.ts'
import {failedPartOf, type LeadCandidate, type LeadSearch, reachOf} from './search.ts'
import {countedWhenOf, labelsOf, subjectOf} from './wording.ts'

const WEIGHTS: Readonly<Record<Level, number>> = {fatal: 1.3, error: 1, warning: 0.8, suspect: 0.66, info: 0.65}
/** What the cluster itself reports is weighed by its type, not by its level. */
const REPORTED: Partial<Record<Series['type'], number>> = {restart: 1.2, request: 1.2, event: 0.9}
/** A line that only a pass has, in the step that failed, may be no more than the news of its success. */
const IN_FAILED_STEP = 0.52
/** For a line that may be another test's: if only the command's time is known, and if no time is. */
const DOUBTS = {test: 1, command: 0.75, guess: 0.55}
/** How long after a line was written it may be dated: by its own stamp, and by its arrival. */
const LATE_MS = {stamped: 50, arrived: 300}
/** Clients meet these all the time, and try again. Fewer than `least` count only if the failure speaks of one. */
const ROUTINE = {
  refusal: /^refused with 40[49]|from the server's metrics/,
  least: 4,
  spokenOf: /conflict|has been modified|already ?exists|not ?found|forbidden/i
}
const PROBE = /^Warning Unhealthy: (Liveness|Readiness|Startup) probe/

const BARE_FAILURE = /\b(?:fail(?:ed|ures?|ing|s)?(?! to (?!run|exec))|errors?|exception)\b/gi
/** As in `ERROR run failed: command exited (1)`. */
const RUN_ENDED =
  /\b(?:tests?|specs?|suites?|command|script|run|task|recipe|target|goal|build)\b.{0,120}\b(?:fail\w{0,4}|exited|exit (?:code|status))\b|\b(?:npm|pnpm|yarn|lerna) (?:ERR|error)/i

/** What a runner prints of a failure always differs from a pass, and tells nothing new. */
export function isRunnerTalk({type, level, samples}: Pick<Series, 'type' | 'level' | 'samples'>): boolean {
  if (type !== 'console' && type !== 'output') return false
  const line = samples[0]?.text.slice(0, 500) ?? ''
  if (tellsOfFailure(line)) return true
  if (type === 'output') return false
  // Without a level, a line must say what went wrong, not only that something did.
  if (level === 'info' || level === 'suspect') return levelOf(line.replace(BARE_FAILURE, '')) === 'info'
  return RUN_ENDED.test(line)
}

export function lineLeads(search: LeadSearch): LeadCandidate[] {
  const {series: all, comparison, relevance} = search
  const {failed} = comparison
  const telling = all.filter(series => isLogLine(series) || (series.type !== 'change' && series.level !== 'info'))
  const byTemplate = groupBy(telling, ({template}) => template)
  const chanceOf = chancesIn(telling, search)
  const leads = telling.flatMap(series => {
    const {type, level} = series
    const inFailure = series.samples.filter(({time}) => failed.some(({view}) => holds(view, time)))
    if (!inFailure[0] || !mayBeCause(series, inFailure[0], search)) return []
    const contrast = contrastOf(series, comparison) ?? contrastOfNamed(series, inFailure, search)
    if (!contrast || isCommon(series, byTemplate.get(series.template) ?? [], contrast, search)) return []
    const samples = inFailure.filter(entry => holds(contrast.zone, entry.time) && !isLate(entry, contrast, search))
    const ties = samples.map(relevance.ofLine)
    const tie = Math.max(...ties)
    const entry = samples[ties.indexOf(tie)]
    if (!entry || tie === TIES.foreign || isRoutineRefusal(entry, contrast)) return []
    if (tie === TIES.none && isAftermath(series, contrast)) return []
    if (level === 'info' && !isTellingAtInfo(entry, tie, contrast, search)) return []
    // A routine line that names the test's objects is as often the effect as the cause, so its tie does not lift it.
    const weight = (REPORTED[type] ?? WEIGHTS[level]) * (level === 'info' ? 1 : tie)
    const doubt = type === 'output' ? 1 : doubtOf(contrast, tie)
    const score = (weight * contrast.strength * doubt) / (1 + chanceOf(series, contrast, tie))
    return {...describe(series, entry, contrast), score}
  })
  // Of two that score the same, the earlier is more likely the cause.
  return leads.sort((a, b) => a.entry.time - b.entry.time)
}

const hasStamp = ({type, text, time}: TimelineEntry): boolean =>
  type.endsWith('log') || stampOf(text, new Date(time))?.rough === false

/** Whether it happened after the test had ended. A line that is dated by its arrival may have been held back. */
function isLate(entry: TimelineEntry, {failed: [{endedAt, window, othersAt}]}: Contrast, search: LeadSearch): boolean {
  if (entry.time <= endedAt) return false
  const isNextTests = (time: number): boolean => othersAt(time).some(({from}) => from >= window.to - LATE_MS.stamped)
  if (entry.type === 'restart') return isNextTests(entry.time) && !wasDownAt(endedAt + LATE_MS.arrived, entry, search)
  if (!isLogLine(entry)) return false
  if (!hasStamp(entry)) return isNextTests(entry.time - LATE_MS.arrived)
  return entry.time > endedAt + LATE_MS.stamped || isNextTests(entry.time)
}

/** A container restarts some time after it has ended. */
function wasDownAt(time: number, restart: TimelineEntry, {byObject}: LeadSearch): boolean {
  const changes = byObject.get(objectKeyOf(restart))?.flatMap(life => life.changes) ?? []
  const states = changes.flatMap(change => (change.time <= time && change.containers) || [])
  return (states.findLast(({container}) => container === restart.container)?.state ?? 'running') !== 'running'
}

/** It began in the test before, and was over early in this one. */
function isAftermath({times}: Series, {failed: [{view, window, endedAt, othersAt}]}: Contrast): boolean {
  const first = times.find(time => time >= view.from) ?? window.from
  const isOver = countIn(times, {from: (window.from + endedAt) / 2, to: endedAt}) === 0
  return first < window.from && isOver && othersAt(first).length > 0
}

function isRoutineRefusal({type, text}: TimelineEntry, {count, failed: [{message}]}: Contrast): boolean {
  return type === 'request' && ROUTINE.refusal.test(text) && count < ROUTINE.least && !ROUTINE.spokenOf.test(message)
}

/** With nothing in its words to go by, a line must be in the failure alone, and the pass must have had time to show it. */
function isTellingAtInfo(entry: TimelineEntry, tie: number, contrast: Contrast, {comparison}: LeadSearch): boolean {
  const {strength, passed, zone, failed} = contrast
  if (strength < 1 || entry.time > failed[0].endedAt) return false
  if (tie > TIES.none) return true
  const mayBeAnothers = failed[0].othersAt(entry.time).length > 0 && !passed.some(comparison.isWhole)
  const wouldShow = passed.some(({window}) => lengthOf(window) >= entry.time - zone.from)
  return !mayBeAnothers && (wouldShow || totalOf(quietTimeOf(comparison)) >= lengthOf(zone))
}

/** How likely a line from the attempt's time is this test's, and not another's. */
function doubtOf({failed: [{timing, round}], passed}: Contrast, tie: number): number {
  // A pass among all the same tests would have the others' lines too.
  if (round.tests === 1 || passed.some(pass => pass.round.passes > round.passes && round.failures === 1)) return 1
  const isAnybodys = timing !== 'test' && round.failures > 1 && passed.length === 0 && tie <= TIES.none
  return isAnybodys ? 0 : DOUBTS[timing]
}

function mayBeCause({type, level, template}: Series, sample: TimelineEntry, search: LeadSearch): boolean {
  if (type !== 'console' && type !== 'output') return true
  if (level === 'info' && !(hasStamp(sample) && logsInPass(type, search))) return false
  if (isRunnerTalk({type, level, samples: [sample]}) || search.routine.has(template)) return false
  const line = sample.text.trim()
  const {attempts} = search
  if (type === 'output' && !attempts.some(({outputFile}) => outputFile === sample.file)) return false
  if (attempts.some(attempt => repeatsFailure(line, attempt))) return false
  return type === 'output' || !search.isEcho(line)
}

/** A runner's own lines have no time, and a program's log has. Some runners show that log only for a failure. */
function logsInPass(type: Series['type'], {series, comparison: {passed}}: LeadSearch): boolean {
  const isInPass = (entry: TimelineEntry): boolean => passed.some(({view}) => holds(view, entry.time))
  return series.some(other => other.type === type && other.samples.some(entry => isInPass(entry) && hasStamp(entry)))
}

/** The line is a part of the failure's text, or its message behind a label such as `Error:`. */
function repeatsFailure(line: string, {message, detail = ''}: TimedAttempt): boolean {
  const said = firstLine(message)
  const rest = said && line.includes(said) ? line.replace(said, ' ') : undefined
  return message.includes(line) || detail.includes(line) || (rest !== undefined && rest.trim().split(/\s+/).length <= 3)
}

/** One replica may fail all the time. That says nothing against a burst in the one that the test names. */
function contrastOfNamed(series: Series, samples: readonly TimelineEntry[], search: LeadSearch): Contrast | undefined {
  const {comparison, relevance, attempts} = search
  const named = new Set(samples.filter(entry => entry.cluster && relevance.isNamed(entry)).map(objectKeyOf))
  if (named.size === 0) return undefined
  const inPass = (time: number): boolean =>
    attempts.some(({status, window}) => status === 'passed' && holds(window, time))
  // In a pass, the same object has another generated name. Only a replica that is heard outside it is another.
  const own = [...series.byObject].filter(([objectKey, times]) => named.has(objectKey) || times.every(inPass))
  if (own.length === series.byObject.size) return undefined
  const contrast = contrastOf({...series, times: merged(own.map(([, times]) => times))}, comparison)
  return contrast && contrast.count >= 5 ? {...contrast, strength: contrast.strength * 0.8} : undefined
}

/** Whether other sources say as much of the same when nothing fails, as every new pod may warn of a slow mount. */
function isCommon(series: Series, alike: readonly Series[], {count}: Contrast, {comparison}: LeadSearch): boolean {
  const passes = comparison.passed.map(({view, round}) => (series.type === 'output' ? round : view))
  const calm = [...quietTimeOf(comparison), ...passes]
  const isHeard = ({times}: Series): boolean => calm.some(window => countIn(times, window) > 0)
  return count < 5 && alike.some(other => other !== series && isHeard(other))
}

/**
 * Where rare lines also turn up while nothing fails, one more in the failure means little. Gives how many to expect by
 * chance: from its own source, or, for a rare error that is not tied to the test, from all sources. Other sources'
 * errors make a restart no likelier.
 */
function chancesIn(
  all: readonly Series[],
  {comparison, relevance}: LeadSearch
): (series: Series, contrast: Contrast, tie: number) => number {
  const quiet = quietTimeOf(comparison)
  // Without a whole pass, a line that another test always brings about is rare too. So is all that a program starts with.
  const isExplained = (time: number, {source}: Series): boolean =>
    time < source.from + 2000 ||
    (!comparison.passed.some(comparison.isWhole) && relevance.owners.othersAt(time).length > 0)
  const isRare = (series: Series): boolean => {
    const {level, times} = series
    if (times.length > 3 || !times.every(time => holdsAny(quiet, time))) return false
    return level !== 'info' || (times.length === 1 && !isExplained(times[0] as number, series))
  }
  const rare = all.filter(isRare)
  const [routine, loud] = [rare.filter(({level}) => level === 'info'), rare.filter(({level}) => level !== 'info')]
  return ({type, source, level}, {zone, count}, tie) => {
    const share = Math.min(3, lengthOf(zone) / Math.max(1, totalOf(quiet)))
    const own = share * (level === 'info' ? routine : loud).filter(other => other.source === source).length
    if (count > 3) return Math.min(0.2, own)
    return level === 'info' || type === 'restart' || tie > TIES.touched ? Math.min(1, own) : 10 * loud.length * share
  }
}

function describe(
  {type, level, template}: Series,
  entry: TimelineEntry,
  contrast: Contrast
): Omit<LeadCandidate, 'score'> {
  const probe = type === 'event' ? PROBE.exec(entry.text)?.[1]?.toLowerCase() : undefined
  const reported: Partial<Record<Series['type'], string>> = {
    event: probe ? `failed its ${probe} probe` : 'had this Warning event',
    request: 'had a write refused',
    restart: `restarted its container ${entry.container}`
  }
  const noun = level === 'fatal' ? 'fatal error' : level === 'error' || level === 'warning' ? level : 'line'
  const did = reported[type] ?? `${entry.cluster === undefined ? 'has' : 'logged'} this ${noun}`
  // One failure often makes a source log several lines, of which the second best may still add something.
  const topic = isLogLine(entry) ? entry.cluster && `log ${workloadOf(entry)}` : `state ${workloadOf(entry)}`
  return {
    ...{key: `${type} ${template}`, attempt: contrast.failed[0], entry, isOutage: type === 'restart'},
    text: `${subjectOf(entry)} ${did} ${countedWhenOf(contrast)}:`,
    quote: isLogLine(entry) ? entry.text.trim() : entry.text.replace(/^(?:Warning|refused with|restarted \S+) /, ''),
    topics: [`template ${template}`, topic, level === 'info' && 'routine line'].filter(one => typeof one === 'string')
  }
}

/** The first line that every pass has before the point at which the test failed, and that no failure has. */
export function passLineLeads(search: LeadSearch): LeadCandidate[] {
  const {comparison, relevance} = search
  const {failed, passed, isWhole} = comparison
  const [attempt, pass] = [failed[0], passed.find(isWhole) ?? passed[0]]
  if (!attempt || !pass || [...failed, ...passed].some(({timing, round}) => timing !== 'test' && round.tests > 1))
    return []
  const zones = passed.map(one => ({from: one.window.from, to: reachOf(attempt, one, search)}))
  const quiet = quietTimeOf(comparison)
  const leads = search.series.flatMap(({type, level, times, samples, source, template}) => {
    if (!isLogLine({type}) || level !== 'info' || !zones.every(zone => countIn(times, zone) > 0)) return []
    const entry = samples.find(({time}) => holds(pass.window, time))
    if (!entry || relevance.ofLine(entry) === TIES.foreign) return []
    // A log that began after the failure lacks everything there, unless this line is all that it has.
    if (source.from > attempt.endedAt && (source.from !== times[0] || source.to !== times.at(-1))) return []
    if ((type === 'console' || type === 'output') && !hasStamp(entry)) return []
    if (type === 'output' && entry.file !== pass.outputFile) return []
    // What a program says as it starts falls into a test that runs alone, and comes long before it otherwise.
    const mayBeStart = !isWhole(pass) && countIn(times, {from: pass.round.from, to: entry.time - 1}) === 0
    const since = ({view, round}: TimedAttempt): number => (mayBeStart ? Math.min(view.from, round.from) : view.from)
    const until = (one: TimedAttempt): number => (hasStamp(entry) ? one.endedAt : zoneOf(one, type).to)
    if (failed.some(one => countIn(times, {from: since(one), to: until(one)}) > 0)) return []
    // What is logged all the time would be in the failure too, had that been longer.
    const byChance =
      (sum(quiet.map(window => countIn(times, window))) * lengthOf(pass.window)) / Math.max(1, totalOf(quiet))
    if (byChance > 0.5 && times.length > 2 * search.attempts.length) return []
    const did = `${entry.cluster === undefined ? 'has' : 'logged'} this line`
    return {
      ...{key: `lacking ${template}`, attempt: pass, entry, quote: entry.text.trim(), topics: ['line of the pass']},
      text: `${subjectOf(entry)} ${did} in ${labelsOf(passed)}, which passed, but not before ${labelsOf(failed)} failed:`,
      score: entry.time < failedPartOf(attempt, pass, search).inPass.from ? WEIGHTS.info : IN_FAILED_STEP
    }
  })
  return leads.sort((a, b) => a.entry.time - b.entry.time)
}
