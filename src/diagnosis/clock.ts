import type {Round} from '../results/round.ts'
import {stampOf} from './log-line.ts'

/** Ginkgo's own `01/02/06 15:04:05.999`, which has no zone, or RFC 3339 where GINKGO_TIME_FORMAT asks for it. */
export const STAMP = String.raw`\d\d/\d\d/\d\d \d\d:\d\d:\d\d(?:\.\d+)?|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?`

const QUARTER_HOUR = 15 * 60_000
const SLACK_MS = 5000
/** The longest that a job can have run before this step. */
const EARLIER_STEP_MS = 6 * 3_600_000
const LONGEST_LOG_MS = 7 * 24 * 3_600_000
const hasZone = (stamp: string): boolean => stamp[2] !== '/' && /(Z|[+-]\d\d:\d\d)$/.test(stamp)

/** Reads a stamp as epoch milliseconds. */
export type Clock = (stamp: string) => number

function asUtc(stamp: string): number {
  if (stamp[2] !== '/') return Date.parse(`${stamp.replace(' ', 'T')}${hasZone(stamp) ? '' : 'Z'}`)
  const part = (at: number): number => Number(stamp.slice(at, at + 2))
  return Date.UTC(2000 + part(6), part(0) - 1, part(3), part(9), part(12)) + Math.round(Number(stamp.slice(15)) * 1000)
}

/**
 * The clock of the zone in which these stamps fall within the round. Tests may run under another TZ or in a container,
 * so this machine's zone is only the first guess. `localOffset` is its distance from UTC in milliseconds.
 */
export function clockFor(
  stamps: readonly string[],
  {startedAt, endedAt}: Pick<Round, 'startedAt' | 'endedAt'>,
  localOffset = -new Date(endedAt).getTimezoneOffset() * 60_000
): Clock {
  const times = stamps
    .filter(stamp => !hasZone(stamp))
    .map(asUtc)
    .filter(Number.isFinite)
  const first = times.reduce((least, time) => Math.min(least, time), Number.POSITIVE_INFINITY)
  const last = times.reduce((most, time) => Math.max(most, time), Number.NEGATIVE_INFINITY)
  const fits = (offset: number): boolean =>
    first - offset >= (startedAt ?? endedAt - EARLIER_STEP_MS) - SLACK_MS && last - offset <= endedAt + SLACK_MS
  // From west to east, so the first that fits puts the last stamp nearest the round's end.
  const zones = Array.from({length: 105}, (_, index) => (index - 48) * QUARTER_HOUR)
  const offset = [localOffset, 0, ...zones.filter(zone => zone % 3_600_000 === 0), ...zones].find(fits) ?? localOffset
  return stamp => asUtc(stamp) - (hasZone(stamp) ? 0 : offset)
}

/** Gives a line's time from when it was seen to arrive. Lines must come in their order. */
export type LineClock = (line: string, arrivedAt: number) => number

/**
 * The clock of one log. A line's own stamp counts first, since a log may be written long after its lines were.
 * `lastLines`, written by `writtenAt`, show the zone of stamps that name none.
 */
export function lineClockFor(
  lastLines: readonly string[],
  writtenAt: number,
  localOffset = -new Date(writtenAt).getTimezoneOffset() * 60_000
): LineClock {
  const near = new Date(writtenAt)
  const last = lastLines.map(line => stampOf(line, near)).findLast(stamp => stamp && !stamp.zoned)
  const ahead = last ? last.time - writtenAt : localOffset
  const fits = (offset: number): boolean => ahead - offset <= SLACK_MS && ahead - offset > -2 * QUARTER_HOUR
  const offset = [localOffset, 0].find(fits) ?? Math.ceil((ahead - SLACK_MS) / QUARTER_HOUR) * QUARTER_HOUR
  let previous: {readonly time: number; readonly arrivedAt: number} | undefined
  return (line, arrivedAt) => {
    const stamp = stampOf(line, near)
    const time = stamp ? stamp.time - (stamp.zoned ? 0 : offset) : Number.NaN
    // A test's faked clock can be anywhere.
    if (!(time <= arrivedAt + SLACK_MS && time >= arrivedAt - LONGEST_LOG_MS)) {
      // The lines of a stack trace go with the line that they follow.
      return previous?.arrivedAt === arrivedAt ? previous.time : arrivedAt
    }
    previous = {time: stamp?.rough ? Math.max(time, Math.min(arrivedAt, time + 999)) : time, arrivedAt}
    return previous.time
  }
}
