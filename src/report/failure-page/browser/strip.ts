// One small picture of an attempt: its steps, errors, restarts and outages, and the machine's load.
import {NO_SERIES} from '../../../diagnosis/entry.ts'
import {countBefore} from '../../../diagnosis/windows.ts'
import type {AttemptData} from '../data.ts'
import {h} from './dom.ts'
import {type Entries, markOf, nameOf, offsetOf, sourceOf, textOf} from './entries.ts'

/** Marks closer than this share of the width are drawn as one. */
const GRAIN = 1 / 300

/** `onPick` gets the time that was clicked. */
export function renderStrip(entries: Entries, attempt: AttemptData, onPick: (time: number) => void): HTMLElement {
  const {from, to, startedAt, milestones} = attempt
  const shareOf = (time: number): number => Math.max(0, Math.min(1, (time - from) / Math.max(1, to - from)))
  function bar(className: string, start: number, end: number, title: string, text = ''): HTMLElement {
    const element = h('span', {className, title: `${offsetOf(start - startedAt)} ${title}`}, text)
    element.style.left = `${100 * shareOf(start)}%`
    element.style.width = `${100 * (shareOf(end) - shareOf(start))}%`
    return element
  }
  function ticks(className: string, wanted: (index: number) => boolean): HTMLElement[] {
    const found: HTMLElement[] = []
    let last = -1
    for (let index = countBefore(entries.times, from); (entries.times[index] ?? to + 1) <= to; index++) {
      const time = entries.times[index] ?? 0
      if (shareOf(time) - last < GRAIN || !wanted(index)) continue
      last = shareOf(time)
      found.push(
        bar(className, time, time, `${nameOf(sourceOf(entries, index))}: ${textOf(entries, index).slice(0, 200)}`)
      )
    }
    return found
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
  const steps = milestones.filter(({label}) => label === 'step')
  const end = milestones.find(({label}) => label === 'end')
  const differences = new Set([...attempt.differences, NO_SERIES])
  const isError = (index: number): boolean => markOf(entries, index) === 'error'
  const lanes = {
    Steps:
      steps.length > 0
        ? steps.map(({time, until = time, text, note, tone = ''}) =>
            bar(`step ${tone}`, time, until, `${text}, ${note}`, text)
          )
        : [bar(`step ${end?.tone}`, startedAt, end?.time ?? to, attempt.label, attempt.label)],
    Errors: [
      ...ticks('tick usual', isError),
      ...ticks('tick', index => isError(index) && differences.has(entries.series[index] ?? 0))
    ],
    Outages: entries.outages.flatMap(([start, until, text]) =>
      until > from && start < to ? [bar('outage', start, until, text, text)] : []
    ),
    Restarts: ticks('tick', index => sourceOf(entries, index).type === 'restart'),
    Machine: [...load('cpu', 'CPU', 2), ...load('memory', 'Memory', 3)]
  }
  const drawn = Object.entries(lanes).filter(([, bars]) => bars.length > 0)
  const rows = drawn.flatMap(([name, bars]) => {
    const lane = h('div', {className: `lane ${name.toLowerCase()}`}, ...bars)
    lane.onclick = ({clientX}) => {
      const {left, width} = lane.getBoundingClientRect()
      onPick(from + ((clientX - left) / width) * (to - from))
    }
    return [h('span', {className: 'muted'}, name), lane]
  })
  const legend = lanes.Machine.length > 0 ? 'CPU as bars, memory as a line' : ''
  const scale = [offsetOf(from - startedAt), legend, offsetOf(to - startedAt)].map(text => h('span', {}, text))
  const ariaLabel = `${drawn.map(([name]) => name).join(', ')} over the time of ${attempt.label}`
  return h('div', {className: 'strip', role: 'img', ariaLabel}, ...rows, h('div', {className: 'scale muted'}, ...scale))
}
