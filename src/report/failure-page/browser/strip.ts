// One small picture of an attempt: its steps, errors, restarts and outages, and the machine's load.
import type {TimeWindow} from '../../../clusters/record.ts'
import {overlapOf} from '../../../diagnosis/windows.ts'
import {h} from './dom.ts'
import {data, type Entry, entryOf, offsetOf, textOf} from './entries.ts'
import type {Attempt} from './filter.ts'

/** Marks closer than this share of the width are drawn as one. */
const GRAIN = 1 / 300
/** A click that misses a mark by up to so many pixels still means it. */
const REACH = 6

const describe = (entry: Entry): string => `${entry.source.name}: ${textOf(entry).slice(0, 200)}`

/** `onPick` gets the time that was clicked, and the row of the mark or bar that is there. */
export function renderStrip(attempt: Attempt, onPick: (time: number, row?: string) => void): HTMLElement {
  const {from, to, startedAt, milestones, entries} = attempt
  const shareOf = (time: number): number => Math.max(0, Math.min(1, (time - from) / Math.max(1, to - from)))
  const isShown = (window: TimeWindow): boolean => overlapOf(window, attempt) > 0
  function bar(className: string, window: TimeWindow, title: string, row = '', text = ''): HTMLElement {
    const element = h('span', {className, title: `${offsetOf(window.from - startedAt)} ${title}`}, text)
    element.dataset.row = row
    element.style.left = `min(${100 * shareOf(window.from)}%, 100% - 2px)`
    element.style.width = `${100 * (shareOf(window.to) - shareOf(window.from))}%`
    return element
  }
  function ticks(className: string, all: readonly Entry[]): HTMLElement[] {
    let last = -1
    return all.flatMap(entry => {
      const {time, id} = entry
      if (time < from || shareOf(time) - last < GRAIN) return []
      last = shareOf(time)
      return bar(className, {from: time, to: time}, describe(entry), id)
    })
  }
  /** For each track of the outages' lane, the share of the width that is taken. */
  const tracks: number[] = []
  function outages(): HTMLElement[] {
    const within = data.outages.filter(isShown).sort((a, b) => a.from - b.from)
    return within.map(outage => {
      const free = tracks.findIndex(taken => taken <= shareOf(outage.from))
      const track = free < 0 ? tracks.length : free
      tracks[track] = shareOf(outage.to) + GRAIN
      const text = describe(entryOf(outage.id) as Entry)
      const element = bar('outage', outage, text, outage.id, text)
      element.style.setProperty('--track', `${track}`)
      return element
    })
  }
  function load(resource: 'cpu' | 'memory', name: string): HTMLElement[] {
    return data.load.filter(isShown).map(sample => {
      const element = bar(resource, sample, `${name} ${sample[resource]}% in use`)
      element.style.height = `${sample[resource]}%`
      return element
    })
  }
  const steps = milestones.filter(({label}) => label === 'step')
  // Without steps, the attempt is one.
  const whole = milestones.flatMap(end =>
    end.label === 'end' ? {...end, time: startedAt, until: end.time, text: attempt.label} : []
  )
  const isError = ({mark}: Entry): boolean => mark === 'error'
  const restarts = entries.filter(({source}) => source.type === 'restart')
  const lanes = {
    Steps: (steps.length > 0 ? steps : whole).map(({id, time, until = time, text, note, tone = ''}) =>
      bar(`step ${tone}`, {from: time, to: until}, note ? `${text}, ${note}` : text, id, text)
    ),
    Errors: [...ticks('tick usual', entries.filter(isError)), ...ticks('tick', attempt.differing.filter(isError))],
    Outages: outages(),
    Restarts: ticks('tick', restarts),
    Machine: [...load('cpu', 'CPU'), ...load('memory', 'Memory')]
  }
  const drawn = Object.entries(lanes).filter(([, bars]) => bars.length > 0)
  const rows = drawn.flatMap(([name, bars]) => {
    const lane = h('div', {className: `lane ${name.toLowerCase()}`}, ...bars)
    lane.style.setProperty('--tracks', `${tracks.length}`)
    lane.onclick = ({clientX, target}) => {
      const {left, width} = lane.getBoundingClientRect()
      const distanceOf = (mark: HTMLElement): number => Math.abs(left + mark.offsetLeft + 1 - clientX)
      const near = bars.filter(mark => distanceOf(mark) <= REACH).sort((a, b) => distanceOf(b) - distanceOf(a))
      const picked = target === lane ? near.at(-1) : (target as HTMLElement)
      onPick(from + ((clientX - left) / width) * (to - from), picked?.dataset.row)
    }
    return [h('span', {className: 'muted'}, name), lane]
  })
  const legend = lanes.Machine.length > 0 ? 'CPU as bars, memory as a line' : ''
  const scale = [offsetOf(from - startedAt), legend, offsetOf(to - startedAt)].map(text => h('span', {}, text))
  const ariaLabel = `${drawn.map(([name]) => name).join(', ')} over the time of ${attempt.label}`
  return h('div', {className: 'strip', role: 'img', ariaLabel}, ...rows, h('div', {className: 'scale muted'}, ...scale))
}
