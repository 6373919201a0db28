// One small picture of an attempt: its steps, errors, restarts and outages, and the machine's load.
import {NO_SERIES} from '../../../diagnosis/entry.ts'
import {countBefore} from '../../../diagnosis/windows.ts'
import type {AttemptData, TestData} from '../data.ts'
import {h} from './dom.ts'
import {type Entries, markOf, nameOf, offsetOf, sourceOf, textOf} from './entries.ts'
import {isOwn} from './filter.ts'

/** Marks closer than this share of the width are drawn as one. */
const GRAIN = 1 / 300
/** A click that misses a mark by up to so many pixels still means it. */
const REACH = 6
/** Beyond this many at once, outages get thinner. */
const MOST_TRACKS = 6

/** `onPick` gets the time that was clicked, and the row of the mark or bar that is there. */
export function renderStrip(
  entries: Entries,
  test: TestData,
  attempt: AttemptData,
  onPick: (time: number, row?: string) => void
): HTMLElement {
  const {from, to, startedAt, milestones} = attempt
  const shareOf = (time: number): number => Math.max(0, Math.min(1, (time - from) / Math.max(1, to - from)))
  function bar(className: string, start: number, end: number, title: string, row?: string): HTMLElement {
    const element = h('span', {className, title: `${offsetOf(start - startedAt)} ${title}`})
    if (row) element.dataset.row = row
    element.style.left = `min(${100 * shareOf(start)}%, 100% - 2px)`
    element.style.width = `${100 * (shareOf(end) - shareOf(start))}%`
    return element
  }
  const labelled = (element: HTMLElement, textContent: string): HTMLElement => Object.assign(element, {textContent})
  const describe = (index: number): string =>
    `${nameOf(sourceOf(entries, index))}: ${textOf(entries, index).slice(0, 200)}`
  function ticks(className: string, wanted: (index: number) => boolean): HTMLElement[] {
    const found: HTMLElement[] = []
    let last = -1
    for (let index = countBefore(entries.times, from); (entries.times[index] ?? to + 1) <= to; index++) {
      const time = entries.times[index] ?? 0
      if (shareOf(time) - last < GRAIN || !wanted(index) || !isOwn(sourceOf(entries, index), test)) continue
      last = shareOf(time)
      found.push(bar(className, time, time, describe(index), `${index}`))
    }
    return found
  }
  /** For each track of the outages' lane, the share of the width that is taken. */
  const tracks: number[] = []
  function outages(): HTMLElement[] {
    const within = entries.outages.filter(([start, until]) => until > from && start < to).sort(([a], [b]) => a - b)
    const placed = within.map(([start, until, index]) => {
      const free = tracks.findIndex(taken => taken <= shareOf(start))
      const track = free < 0 ? tracks.length : free
      tracks[track] = shareOf(until) + GRAIN
      return {track, element: labelled(bar('outage', start, until, describe(index), `${index}`), describe(index))}
    })
    return placed.map(({track, element}) => {
      Object.assign(element.style, {top: `${(100 * track) / tracks.length}%`, height: `${100 / tracks.length}%`})
      return element
    })
  }
  function load(className: string, name: string, column: 2 | 3): HTMLElement[] {
    const samples = entries.load.filter(([start, end]) => end > from && start < to)
    const size = Math.ceil(samples.length * GRAIN)
    return samples.flatMap((sample, index) => {
      if (index % size !== 0) return []
      const some = samples.slice(index, index + size)
      const percent = Math.max(...some.map(one => one[column]))
      const element = bar(className, sample[0], some.at(-1)?.[1] ?? 0, `${name} ${percent}% in use`)
      element.style.height = `${percent}%`
      return element
    })
  }
  const steps = milestones.flatMap(({label, time, until = time, text, note, tone = ''}, index) =>
    label === 'step' ? labelled(bar(`step ${tone}`, time, until, `${text}, ${note}`, `s${index}`), text) : []
  )
  const end = milestones.findIndex(({label}) => label === 'end')
  const whole = bar(`step ${milestones[end]?.tone}`, startedAt, milestones[end]?.time ?? to, attempt.label, `s${end}`)
  const differences = new Set([...attempt.differences, NO_SERIES])
  const isError = (index: number): boolean => markOf(entries, index) === 'error'
  const lanes = {
    Steps: steps.length > 0 ? steps : [labelled(whole, attempt.label)],
    Errors: [
      ...ticks('tick usual', isError),
      ...ticks('tick', index => isError(index) && differences.has(entries.series[index] ?? 0))
    ],
    Outages: outages(),
    Restarts: ticks('tick', index => sourceOf(entries, index).type === 'restart'),
    Machine: [...load('cpu', 'CPU', 2), ...load('memory', 'Memory', 3)]
  }
  const drawn = Object.entries(lanes).filter(([, bars]) => bars.length > 0)
  const rows = drawn.flatMap(([name, bars]) => {
    const lane = h('div', {className: `lane ${name.toLowerCase()}`}, ...bars)
    if (name === 'Outages') lane.style.height = `${1.1 * Math.min(MOST_TRACKS, tracks.length)}rem`
    lane.onclick = ({clientX, target}) => {
      const {left, width} = lane.getBoundingClientRect()
      const distanceOf = (mark: HTMLElement): number => Math.abs(left + mark.offsetLeft + 1 - clientX)
      const [near] = bars
        .filter(mark => distanceOf(mark) <= REACH)
        .reverse()
        .sort((a, b) => distanceOf(a) - distanceOf(b))
      const picked = target === lane ? near : (target as HTMLElement)
      onPick(from + ((clientX - left) / width) * (to - from), picked?.dataset.row)
    }
    return [h('span', {className: 'muted'}, name), lane]
  })
  const legend = lanes.Machine.length > 0 ? 'CPU as bars, memory as a line' : ''
  const scale = [offsetOf(from - startedAt), legend, offsetOf(to - startedAt)].map(text => h('span', {}, text))
  const ariaLabel = `${drawn.map(([name]) => name).join(', ')} over the time of ${attempt.label}`
  return h('div', {className: 'strip', role: 'img', ariaLabel}, ...rows, h('div', {className: 'scale muted'}, ...scale))
}
