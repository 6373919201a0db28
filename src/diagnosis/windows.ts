// Arithmetic on stretches of time. Lists of times are ascending.
import type {TimeWindow} from '../clusters/record.ts'
import {sum} from '../system/collections.ts'

export const lengthOf = ({from, to}: TimeWindow): number => Math.max(0, to - from)
export const totalOf = (windows: readonly TimeWindow[]): number => sum(windows.map(lengthOf))
export const holds = ({from, to}: TimeWindow, time: number): boolean => time >= from && time <= to
export const holdsAny = (windows: readonly TimeWindow[], time: number): boolean =>
  windows.some(window => holds(window, time))

export function overlapOf(a: TimeWindow, b: TimeWindow): number {
  return Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from))
}

/** From the first start to the last end. */
export function spanOf(windows: readonly TimeWindow[]): TimeWindow {
  return windows.reduce((span, {from, to}) => ({from: Math.min(span.from, from), to: Math.max(span.to, to)}), {
    from: Number.POSITIVE_INFINITY,
    to: Number.NEGATIVE_INFINITY
  })
}

/** In order, with those that are at most `maxPause` apart made one. */
export function joined(windows: readonly TimeWindow[], maxPause = 1): TimeWindow[] {
  const all: {from: number; to: number}[] = []
  for (const {from, to} of windows.toSorted((a, b) => a.from - b.from)) {
    const last = all.at(-1)
    if (last && from <= last.to + maxPause) last.to = Math.max(last.to, to)
    else all.push({from, to})
  }
  return all
}

/** What is left of `span` without `holes`, which `joined` gave. */
export function without(span: TimeWindow, holes: readonly TimeWindow[]): TimeWindow[] {
  const rest: TimeWindow[] = []
  let {from} = span
  for (const hole of holes) {
    rest.push({from, to: Math.min(span.to, hole.from - 1)})
    from = Math.max(from, hole.to + 1)
  }
  return [...rest, {from, to: span.to}].filter(window => window.from <= window.to)
}

/** The times of all the lists, which may be in any order. */
export function merged(lists: readonly (readonly number[])[]): readonly number[] {
  return Array.from(new Float64Array(lists.flat()).sort())
}

/** How many of the times lie before `time`. */
export function countBefore(times: readonly number[], time: number): number {
  let [low, high] = [0, times.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((times[middle] as number) < time) low = middle + 1
    else high = middle
  }
  return low
}

export function countIn(times: readonly number[], {from, to}: TimeWindow): number {
  return Math.max(0, countBefore(times, Math.floor(to) + 1) - countBefore(times, from))
}

export function timesIn(times: readonly number[], {from, to}: TimeWindow): number[] {
  return times.slice(countBefore(times, from), countBefore(times, Math.floor(to) + 1))
}
