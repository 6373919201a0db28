import {NO_SERIES, placeOf} from '../../../diagnosis/entry.ts'
import {countBefore} from '../../../diagnosis/windows.ts'
import {escapeRegExp} from '../../../system/text.ts'
import type {View} from '../address.ts'
import type {AttemptData, Milestone, Origin, TestData} from '../data.ts'
import {clockOf, type Entries, markOf, nameOf, offsetOf, textOf, whereOf} from './entries.ts'

/** One line of the table: an entry with the repeats folded into it, or one of the test's own steps. */
export type Line = {readonly id: string; readonly time: number} & (
  | {readonly place: number; repeats: number; lastAt: number; readonly unfolded: boolean}
  | {readonly milestone: Milestone}
)

export interface Listing {
  readonly lines: readonly Line[]
  /** How many entries the attempt has, how many of them differ, and how many pass the filters. */
  readonly total: number
  readonly differing: number
  readonly matching: number
  readonly showsAll: boolean
}

const wordsOf = (search = ''): string[] => search.split(/\s+/).filter(Boolean)

/** Matches any of the words, for marking them. */
export function patternOf(search: string | undefined): RegExp | undefined {
  const words = wordsOf(search).sort((a, b) => b.length - a.length)
  return words.length > 0 ? new RegExp(`(${words.map(escapeRegExp).join('|')})`, 'i') : undefined
}

export function isFiltered({search, cluster, object, hide, named}: View): boolean {
  return !!(search || cluster || object || hide?.length || named)
}

/** Another test's output is no part of this one's timeline. */
const isOwn = ({type, object}: Origin, test: TestData): boolean => type !== 'output' || object === test.folder

function placesIn({times}: Entries, {from, to}: AttemptData): readonly [first: number, end: number] {
  return [countBefore(times, from), countBefore(times, to + 1)]
}

/** Those with an entry in the attempt's time. */
export function originsIn(entries: Entries, test: TestData, attempt: AttemptData): Origin[] {
  const present = new Set(entries.sources.slice(...placesIn(entries, attempt)))
  return entries.origins.filter((origin, place) => present.has(place) && isOwn(origin, test))
}

/** Whether an entry passes the filters. A search needs each of its words somewhere in the row. */
function filterOf(entries: Entries, test: TestData, {startedAt}: AttemptData, view: View): (place: number) => boolean {
  const named = new Set(test.named)
  const words = wordsOf(view.search).map(word => ({
    pattern: new RegExp(escapeRegExp(word), 'i'),
    isTime: /^[+−\d][\d:.]+$/.test(word) && word.includes(':')
  }))
  // For each origin, the words that its entries must supply themselves.
  const wanted = entries.origins.map((origin, place) => {
    const isShown =
      !view.hide?.includes(origin.type) &&
      (!view.cluster || origin.cluster === view.cluster) &&
      (!view.object || placeOf(origin) === view.object) &&
      (!view.named || named.has(place))
    return isShown && words.filter(({pattern}) => !pattern.test(`${nameOf(origin)} ${whereOf(origin)}`))
  })
  return place => {
    const left = wanted[entries.sources[place] ?? 0]
    if (!left || left.length === 0) return !!left
    const [text, time] = [textOf(entries, place), entries.times[place] ?? 0]
    return left.every(
      ({pattern, isTime}) =>
        pattern.test(text) ||
        pattern.test(markOf(entries, place)) ||
        (isTime && pattern.test(`${offsetOf(time - startedAt)} ${clockOf(time)}`))
    )
  }
}

/** The attempt's steps are always among the lines, to say where one is. So is the chosen row, unless it is filtered. */
export function listLines(entries: Entries, test: TestData, attempt: AttemptData, view: View): Listing {
  const {times, sources, series, origins} = entries
  const [first, end] = placesIn(entries, attempt)
  const [differences, leads] = [new Set(attempt.differences), new Set(test.leads)]
  const own = origins.map(origin => isOwn(origin, test))
  const differs = (place: number): boolean =>
    differences.has(series[place] ?? NO_SERIES) || leads.has(place) || origins[sources[place] ?? 0]?.type === 'trouble'
  // A lead may point to a state that began before the attempt.
  const all = [...new Set(attempt.earlierLeads)].sort((a, b) => a - b)
  for (let place = first; place < end; place++) if (own[sources[place] ?? 0]) all.push(place)
  const different = all.filter(differs)
  const showsAll = view.show === 'all' || different.length === 0
  const passes = filterOf(entries, test, attempt, view)
  const shown = (showsAll ? all : different).filter(passes)
  const matching = shown.length
  const chosen = /^\d+$/.test(view.row ?? '') ? Number(view.row) : -1
  if (chosen >= 0 && chosen < times.length && passes(chosen) && !shown.includes(chosen))
    shown.splice(countBefore(shown, chosen), 0, chosen)

  const lines: Line[] = []
  const folds = new Map<string, Extract<Line, {place: number}>>()
  let next = 0
  const addMilestones = (upTo: number): void => {
    for (let milestone = attempt.milestones[next]; milestone; milestone = attempt.milestones[++next]) {
      if (milestone.time > upTo || (milestone.time === upTo && milestone.label === 'end')) return
      lines.push({id: `s${next}`, time: milestone.time, milestone})
    }
  }
  for (const place of shown) {
    const time = times[place] ?? 0
    addMilestones(time)
    const key = `${sources[place]} ${series[place]}`
    const fold = folds.get(key)
    const unfolded = view.unfold?.includes(`${series[place]}`) ?? false
    // Among all entries, only repeats that follow one another are folded, so that the order stays true.
    const isRepeat =
      fold && !view.search && series[place] !== NO_SERIES && (!showsAll || unfolded || lines.at(-1) === fold)
    if (isRepeat) Object.assign(fold, {repeats: fold.repeats + 1, lastAt: time})
    if (isRepeat && !unfolded && place !== chosen && !leads.has(place)) continue
    const line = {id: `${place}`, time, place, repeats: 1, lastAt: time, unfolded}
    lines.push(line)
    if (!isRepeat) folds.set(key, line)
  }
  addMilestones(Number.POSITIVE_INFINITY)
  return {lines, total: all.length, differing: different.length, matching, showsAll}
}
