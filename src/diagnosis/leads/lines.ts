// Leads from log lines and Warning events.
import {tellsOfFailure} from '../../runners/failure-talk.ts'
import {groupBy, sum} from '../../system/collections.ts'
import {firstLine} from '../../system/text.ts'
import {type Contrast, contrastOf, quietTimeOf} from '../contrast.ts'
import {isLogLine, type Level, objectKeyOf, type TimelineEntry} from '../entry.ts'
import {levelOf} from '../log-line.ts'
import type {TimedAttempt} from '../model.ts'
import {type Series, type SeriesSource, workloadOf} from '../series.ts'
import {countIn, holds, holdsAny, lengthOf, merged, totalOf} from '../windows.ts'
import {TIES} from './relevance.ts'
import type {LeadCandidate, LeadSearch} from './search.ts'
import {countedWhenOf, subjectOf} from './wording.ts'

const WEIGHTS: Readonly<Record<Level, number>> = {fatal: 1.3, error: 1, warning: 0.8, suspect: 0.66, info: 0}
const NOUNS: Readonly<Record<Level, string>> = {
  fatal: 'fatal error',
  error: 'error',
  warning: 'warning',
  suspect: 'line',
  info: 'line'
}
/** A routine line is at best the last of the leads, and only if it speaks of what the failure does. */
const ROUTINE_SCORE = 0.55
/** Factors for a line's score: if only the command's time is known, if no time is, and if it fits another failure too. */
const DOUBTS = {command: 0.75, guess: 0.55, anothers: 0.3}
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
  const failed = comparison.alike.flat()
  const telling = all.filter(series => isLogLine(series) || (series.type === 'event' && series.level !== 'info'))
  const byTemplate = groupBy(telling, ({template}) => template)
  const oddities = odditiesOf(telling, search)
  return telling.flatMap(series => {
    const {type, level} = series
    const inFailure = series.samples.filter(({time}) => failed.some(({view}) => holds(view, time)))
    if (!inFailure[0] || !mayBeCause(series, inFailure[0], search)) return []
    const contrast = contrastOf(series, comparison) ?? contrastOfNamed(series, inFailure, search)
    const samples = inFailure.filter(({time}) => contrast && holds(contrast.zone, time))
    const ties = samples.map(level === 'info' ? ({text}) => relevance.ofText(text) : relevance.ofLine)
    const tie = Math.max(...ties)
    const entry = samples[ties.indexOf(tie)]
    if (!contrast || !entry) return []
    const {count, zone, strength} = contrast
    if (level === 'info') {
      const isTelling = tie >= TIES.near && strength === 1 && (type === 'file' || count >= 3)
      return isTelling ? [describe(series, entry, contrast, ROUTINE_SCORE)] : []
    }
    const relatives = (byTemplate.get(series.template) ?? []).filter(other => other !== series)
    const factors = [
      WEIGHTS[level] * (type === 'event' ? (PROBE.test(entry.text) ? 1.4 : 1.1) : 1),
      strength,
      tie,
      // Once may be chance.
      1 + Math.min(0.3, Math.log10(count) * 0.3),
      // Of two alike, the earlier is more likely the cause.
      1.05 - (0.05 * (entry.time - zone.from)) / Math.max(1, lengthOf(zone)),
      type === 'output' ? 1 : ownershipOf(entry, contrast, tie, search),
      commonnessOf(series, relatives, contrast, search),
      1 / (1 + oddities(series.source, contrast, tie))
    ]
    return [
      describe(
        series,
        entry,
        contrast,
        factors.reduce((score, factor) => score * factor)
      )
    ]
  })
}

/** How likely a line from the attempt's time is this test's, and not another's. */
function ownershipOf(
  {time}: TimelineEntry,
  {failed, passed, count}: Contrast,
  tie: number,
  search: LeadSearch
): number {
  const [{window, timing, round}] = failed
  if (timing === 'test') {
    // In a quick suite, one test's margin covers the next.
    const isAnothers = !holds(window, time) && count < 3 && holdsAny(search.failedWindows, time)
    return isAnothers ? DOUBTS.anothers : 1
  }
  // A pass among all the same tests would have the others' lines too.
  if (round.tests === 1 || passed.some(pass => pass.round.passes > round.passes && round.failures === 1)) return 1
  const isAnybodys = round.failures > 1 && passed.length === 0 && tie <= TIES.none
  return DOUBTS[timing] * (isAnybodys ? DOUBTS.anothers : 1)
}

function mayBeCause({type, level, template}: Series, sample: TimelineEntry, search: LeadSearch): boolean {
  if (type !== 'console' && type !== 'output') return true
  if (level === 'info' || isRunnerTalk({type, level, samples: [sample]}) || search.routine.has(template)) return false
  const line = sample.text.trim()
  const {attempts} = search
  if (type === 'output' && !attempts.some(({outputFile}) => outputFile === sample.file)) return false
  if (attempts.some(attempt => repeatsFailure(line, attempt))) return false
  return type === 'output' || !search.isEcho(line)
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

/** Less than 1 if other sources say the same when nothing fails, as every new pod may warn of a slow mount. */
function commonnessOf(
  series: Series,
  relatives: readonly Series[],
  contrast: Contrast,
  {comparison}: LeadSearch
): number {
  const passes = comparison.passed.map(({view, round}) => (series.type === 'output' ? round : view))
  const calm = [...quietTimeOf(comparison), ...passes]
  const counts = relatives.map(({times}) => sum(calm.map(window => countIn(times, window)))).filter(count => count > 0)
  if (counts.length === 0) return 1
  const usual = counts.toSorted((a, b) => a - b)[Math.floor(counts.length / 2)] ?? 0
  return contrast.count >= Math.max(5, 3 * usual) ? 0.9 : contrast.count >= 5 ? 0.6 : 0.15
}

/**
 * Where rare errors also turn up while nothing fails, one more in the failure means little. Gives a lead's penalty: by
 * such errors in its own source, or, for a rare line that is not tied to the test, by those in all sources.
 */
function odditiesOf(
  series: readonly Series[],
  {comparison}: LeadSearch
): (source: SeriesSource, contrast: Contrast, tie: number) => number {
  const quiet = quietTimeOf(comparison)
  const isOddity = ({level, times}: Series): boolean =>
    level !== 'info' && times.length <= 3 && times.every(time => holdsAny(quiet, time))
  const odd = series.filter(isOddity)
  const bySource = groupBy(odd, ({source}) => source)
  return (source, {zone, count}, tie) => {
    const share = Math.min(3, lengthOf(zone) / Math.max(1, totalOf(quiet)))
    const own = (bySource.get(source)?.length ?? 0) * share
    if (count > 3) return Math.min(0.2, own)
    return tie > TIES.near ? Math.min(1, own) : 10 * odd.length * share
  }
}

function describe(
  {type, level, template}: Series,
  entry: TimelineEntry,
  contrast: Contrast,
  score: number
): LeadCandidate {
  const probe = type === 'event' ? PROBE.exec(entry.text)?.[1]?.toLowerCase() : undefined
  const did = probe
    ? `failed its ${probe} probe`
    : type === 'event'
      ? 'had this Warning event'
      : `${entry.cluster === undefined ? 'has' : 'logged'} this ${NOUNS[level]}`
  const [attempt] = contrast.failed
  // One failure often makes a source log several lines, of which the second best may still add something.
  const topic = type === 'event' ? [`state ${workloadOf(entry)}`] : entry.cluster ? [`log ${workloadOf(entry)}`] : []
  return {
    text: `${subjectOf(entry)} ${did} ${countedWhenOf(contrast)}:`,
    quote: type === 'event' ? entry.text.replace(/^Warning /, '') : entry.text.trim(),
    ...{attempt, entry, score, topics: [`template ${template}`, ...topic]}
  }
}
