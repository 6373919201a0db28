// What a log line says of itself: its level and its time. The page's script uses this too.
import type {Level} from './entry.ts'

const KLOG = /(?:^|\s)([IWEF])\d{4} \d\d:\d\d:\d\d/
const FIELD = /\b(?:level|lvl|severity|levelname)"? ?[=:] ?"?(\w{1,12})/i
const SHOUTED = /\b(FATAL|PANIC|CRIT(?:ICAL)?|SEVERE|ERROR|ERRO?|WARN(?:ING)?|WRN|NOTICE|INFO|INF|DEBUG|DBG|TRACE)\b/
const LABELLED =
  /(?:^|[\t[<])(fatal|panic|emerg|crit|error|warn(?:ing)?|info|debug)(?:[\t\]>:]| error:)|^(?:Uncaught |Caused by: )?[\w.$]{0,80}(Error|Exception)\b[^:]{0,40}:/i
const SERVER_ERROR =
  /\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) \S{1,300} (?:HTTP\S{1,6} )?(?:-> )?5\d\d\b|\b(?:status|code|statusCode|status_code|resp)"?[=:] ?"?5\d\d\b/
const TROUBLE =
  /\b(?:errors?|fail(?:ed|ure|ing|s)?|exception|refused|denied|forbidden|unauthorized|unavailable|unreachable|unable|cannot|could not|couldn't|timed out|time-?out|exceeded|exhausted|expired|reset by peer|broken pipe|no space|out of memory|too many|deadlock|killed|killing|crash(?:ed)?|lost|throttl\w{2,3}|shutting down|already in use|is locked|corrupt\w{0,3}|segmentation fault)\b(?!=|":|-)/i
const ERROR_CODE =
  /\bE(?:CONN[A-Z]{4,8}|TIMEDOUT|ADDRINUSE|NOSPC|NOMEM|MFILE|PIPE|ACCES|BUSY|NOTFOUND|AI_AGAIN)\b|\berr(?:or)?"?[=:] ?"(?!"|<nil>|nil|null)/
const NO_TROUBLE = /\b(?:0|no|without) (?:errors?|fail\w{0,4})\b|\b(?:errors?|fail\w{0,4}):? (?:0|none|<?nil|null)\b/gi

const NAMED: readonly (readonly [RegExp, Level])[] = [
  [/^(?:f|d?panic|crit|emerg|alert|60$)/i, 'fatal'],
  [/^(?:e|severe|50$)/i, 'error'],
  [/^(?:w|40$)/i, 'warning']
]

/** The level that klog, JSON, logfmt or a plain logger gave the line, if any did. */
function statedLevelOf(line: string): Level | undefined {
  const start = line.slice(0, 120)
  const match =
    KLOG.exec(start) ??
    FIELD.exec(line.slice(0, 2000)) ??
    SHOUTED.exec(start) ??
    LABELLED.exec(start.replace(/^[#\s]+/, ''))
  const name = match?.[1] ?? match?.[2]
  return name === undefined ? undefined : (NAMED.find(([pattern]) => pattern.test(name))?.[1] ?? 'info')
}

export function levelOf(line: string): Level {
  const stated = statedLevelOf(line)
  if (stated && stated !== 'info') return stated
  const start = line.slice(0, 600)
  if (SERVER_ERROR.test(start)) return 'warning'
  return TROUBLE.test(start.replace(NO_TROUBLE, '')) || ERROR_CODE.test(start) ? 'suspect' : 'info'
}

const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`
const DATED = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]${CLOCK}(?:Z| ?[+-]\d\d:?\d\d| UTC)?`
const TIME_PREFIX = new RegExp(String.raw`^(?:(?:time|ts|t)="?${DATED}"?|\[?(?:${DATED}|${CLOCK})\]?:?)[ \t]+`)
const TIME_FIELD = new RegExp(String.raw`"(?:ts|time|@?timestamp)": ?(?:"${DATED}"|[\d.e+]{10,24}), ?`)
const KLOG_PREFIX = new RegExp(String.raw`^(?:\S{1,64} \S{1,64}: )?([IWEF])\d{4} ${CLOCK} {1,8}\d{1,10} `)

/** For the timeline, which has a column for the time. */
export function withoutTime(line: string): string {
  return line.startsWith('{') ? line.replace(TIME_FIELD, '') : line.replace(KLOG_PREFIX, '$1 ').replace(TIME_PREFIX, '')
}

/** A time as a line gives it. Without a zone, it is read as UTC. */
export interface Stamp {
  readonly time: number
  readonly zoned: boolean
  /** It has no fraction of a second. */
  readonly rough: boolean
}

const TIME_KEY = String.raw`\b(?:ts|time|timestamp|asctime)"?[=:] ?"?`
const DATE_STAMP = new RegExp(
  String.raw`(?:^[^"=]{0,32}?|${TIME_KEY})(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d):(\d\d):(\d\d)(?:[.,](\d{1,9}))?(Z| UTC| ?[+-]\d\d:?\d\d)?`
)
const KLOG_STAMP = /^\s{0,8}[IWEF]()(\d\d)(\d\d) (\d\d):(\d\d):(\d\d)\.(\d{1,9})/
const EPOCH_STAMP = new RegExp(String.raw`${TIME_KEY}(\d{13}\b|\d{10}(?:\.\d{1,9})?\b|1\.\d{1,18}e\+09)`)

/** klog gives no year, so its stamp is taken to be within half a year of `near`. */
export function stampOf(line: string, near: Date): Stamp | undefined {
  const start = line.slice(0, 300)
  const match = KLOG_STAMP.exec(start) ?? DATE_STAMP.exec(start)
  if (!match) {
    const epoch = Number(EPOCH_STAMP.exec(start)?.[1])
    if (!epoch) return undefined
    return {time: Math.floor(epoch > 1e11 ? epoch : epoch * 1000), zoned: true, rough: epoch < 1e11 && epoch % 1 === 0}
  }
  const part = (index: number): number => Number(match[index])
  const [fraction, zone] = [match[7], match[8]]
  const milliseconds = fraction ? Math.floor(Number(`0.${fraction}`) * 1000) : 0
  const month = part(2) - 1
  const year = part(1) || near.getUTCFullYear() + Math.round((near.getUTCMonth() - month) / 12)
  const time = Date.UTC(year, month, part(3), part(4), part(5), part(6), milliseconds)
  return {time: time - (zone ? offsetOf(zone) : 0), zoned: zone !== undefined, rough: !fraction}
}

function offsetOf(zone: string): number {
  const digits = zone.replace(/\D/g, '')
  return (zone.includes('-') ? -1 : 1) * (Number(digits.slice(0, 2)) * 60 + Number(digits.slice(2))) * 60_000
}
