import {NO_SERIES, objectKeyOf} from '../../../diagnosis/entry.ts'
import {countBefore} from '../../../diagnosis/windows.ts'
import {escapeRegExp} from '../../../system/text.ts'
import type {View} from '../address.ts'
import type {AttemptData, EntrySource, Milestone, TestData} from '../data.ts'
import {clockOf, type Entries, markOf, nameOf, offsetOf, textOf, whereOf} from './entries.ts'

/** One line of the table: an entry with the repeats folded into it, or one of the test's own steps. */
export type TableLine = {readonly id: string; readonly time: number} & (
  | {readonly index: number; repeats: number; lastAt: number; readonly unfolded: boolean}
  | {readonly milestone: Milestone}
)

export interface TableContent {
  readonly lines: readonly TableLine[]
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
const isOwn = ({type, object}: EntrySource, test: TestData): boolean => type !== 'output' || object === test.folder

function indexesIn({times}: Entries, {from, to}: AttemptData): readonly [first: number, end: number] {
  return [countBefore(times, from), countBefore(times, to + 1)]
}

/** Those with an entry in the attempt's time. */
export function sourcesIn(entries: Entries, test: TestData, attempt: AttemptData): EntrySource[] {
  const present = new Set(entries.sourceIndexes.slice(...indexesIn(entries, attempt)))
  return entries.sources.filter((source, index) => present.has(index) && isOwn(source, test))
}

/** Whether an entry passes the filters. A search needs each of its words somewhere in the row. */
function filterOf(entries: Entries, test: TestData, {startedAt}: AttemptData, view: View): (index: number) => boolean {
  const named = new Set(test.named)
  const words = wordsOf(view.search).map(word => ({
    pattern: new RegExp(escapeRegExp(word), 'i'),
    isTime: /^[+−\d][\d:.]+$/.test(word) && word.includes(':')
  }))
  // For each source, the words that its entries must supply themselves.
  const wanted = entries.sources.map((source, index) => {
    const isShown =
      !view.hide?.includes(source.type) &&
      (!view.cluster || source.cluster === view.cluster) &&
      (!view.object || objectKeyOf(source) === view.object) &&
      (!view.named || named.has(index))
    return isShown && words.filter(({pattern}) => !pattern.test(`${nameOf(source)} ${whereOf(source)}`))
  })
  return index => {
    const left = wanted[entries.sourceIndexes[index] ?? 0]
    if (!left || left.length === 0) return !!left
    const [text, time] = [textOf(entries, index), entries.times[index] ?? 0]
    return left.every(
      ({pattern, isTime}) =>
        pattern.test(text) ||
        pattern.test(markOf(entries, index)) ||
        (isTime && pattern.test(`${offsetOf(time - startedAt)} ${clockOf(time)}`))
    )
  }
}

/** The attempt's steps are always among the lines, to say where one is. So is the chosen row, unless it is filtered. */
export function listLines(entries: Entries, test: TestData, attempt: AttemptData, view: View): TableContent {
  const {times, sourceIndexes, series, sources} = entries
  const [first, end] = indexesIn(entries, attempt)
  const [differences, leads] = [new Set(attempt.differences), new Set(test.leads)]
  const own = sources.map(source => isOwn(source, test))
  const differs = (index: number): boolean =>
    differences.has(series[index] ?? NO_SERIES) ||
    leads.has(index) ||
    sources[sourceIndexes[index] ?? 0]?.type === 'trouble'
  // A lead may point to a state that began before the attempt.
  const all = [...new Set(attempt.earlierLeads)].sort((a, b) => a - b)
  for (let index = first; index < end; index++) if (own[sourceIndexes[index] ?? 0]) all.push(index)
  const different = all.filter(differs)
  const showsAll = view.show === 'all' || different.length === 0
  const passes = filterOf(entries, test, attempt, view)
  const shown = (showsAll ? all : different).filter(passes)
  const matching = shown.length
  const chosen = /^\d+$/.test(view.row ?? '') ? Number(view.row) : -1
  if (chosen >= 0 && chosen < times.length && passes(chosen) && !shown.includes(chosen))
    shown.splice(countBefore(shown, chosen), 0, chosen)

  const lines: TableLine[] = []
  const folds = new Map<string, Extract<TableLine, {index: number}>>()
  let next = 0
  const addMilestones = (upTo: number): void => {
    for (let milestone = attempt.milestones[next]; milestone; milestone = attempt.milestones[++next]) {
      if (milestone.time > upTo || (milestone.time === upTo && milestone.label === 'end')) return
      lines.push({id: `s${next}`, time: milestone.time, milestone})
    }
  }
  for (const index of shown) {
    const time = times[index] ?? 0
    addMilestones(time)
    const key = `${sourceIndexes[index]} ${series[index]}`
    const fold = folds.get(key)
    const unfolded = view.unfold?.includes(`${series[index]}`) ?? false
    // Among all entries, only repeats that follow one another are folded, so that the order stays true.
    const isRepeat =
      fold && !view.search && series[index] !== NO_SERIES && (!showsAll || unfolded || lines.at(-1) === fold)
    if (isRepeat) Object.assign(fold, {repeats: fold.repeats + 1, lastAt: time})
    if (isRepeat && !unfolded && index !== chosen && !leads.has(index)) continue
    const line = {id: `${index}`, time, index, repeats: 1, lastAt: time, unfolded}
    lines.push(line)
    if (!isRepeat) folds.set(key, line)
  }
  addMilestones(Number.POSITIVE_INFINITY)
  return {lines, total: all.length, differing: different.length, matching, showsAll}
}
