import {NO_SERIES, objectKeyOf} from '../../../diagnosis/entry.ts'
import {countBefore} from '../../../diagnosis/windows.ts'
import {escapeRegExp} from '../../../system/text.ts'
import type {View} from '../address.ts'
import type {AttemptData, EntrySource, Milestone, TestData} from '../data.ts'
import {clockOf, type Entries, markOf, nameOf, offsetOf, sourceOf, textOf, whereOf} from './entries.ts'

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
  /** The search finds the failure's own text. */
  readonly findsFailure: boolean
}

/** Its words and its phrases in quotes, as patterns. A quote inside a word, as in `name="web"`, is part of the word. */
function termsOf(search = ''): string[] {
  const found = [...search.matchAll(/["“]([^"“”]+)(?:["”](?!\S)|$)|\S+/g)]
  return found.map(([word, phrase = word]) => escapeRegExp(phrase.trim()).replace(/\s+/g, '\\s+')).filter(Boolean)
}

/** Matches any of the terms, for marking them. */
export function patternOf(search: string | undefined): RegExp | undefined {
  const terms = termsOf(search).sort((a, b) => b.length - a.length)
  return terms.length > 0 ? new RegExp(`(${terms.join('|')})`, 'i') : undefined
}

export const NO_FILTERS = {search: undefined, cluster: undefined, object: undefined, hide: undefined, named: undefined}

export function isFiltered({search, cluster, object, hide, named}: View): boolean {
  return !!(search || cluster || object || hide?.length || named)
}

/** Another test's output is no part of this one's timeline. */
export const isOwn = ({type, object}: EntrySource, test: TestData): boolean =>
  type !== 'output' || object === test.folder

function indexesIn({times}: Entries, {from, to}: AttemptData): readonly [first: number, end: number] {
  return [countBefore(times, from), countBefore(times, to + 1)]
}

/** Those with an entry in the attempt's time. */
export function sourcesIn(entries: Entries, test: TestData, attempt: AttemptData): EntrySource[] {
  const present = new Set(entries.sourceIndexes.slice(...indexesIn(entries, attempt)))
  return entries.sources.filter((source, index) => present.has(index) && isOwn(source, test))
}

/** Whether a text has one of the names as a whole word, and not as that of a source file. */
function namesAny(names: readonly string[]): (text: string) => boolean {
  const pattern = new RegExp(String.raw`(?<![\w.-])(?:${names.map(escapeRegExp).join('|')})(?![\w-]|\.go\b)`)
  return text => names.length > 0 && pattern.test(text)
}

/** Whether an entry is one of the test's leads or own lines, is of an object that the test names, or names one. */
function namedBy(entries: Entries, {named, leads}: TestData): (index: number) => boolean {
  const keys = new Set(named.keys)
  const isNamed = entries.sources.map(source => source.type === 'output' || keys.has(objectKeyOf(source)))
  const [namesObject, namesOtherNamespace] = [namesAny(named.names), namesAny(named.otherNamespaces)]
  return index => {
    if (isNamed[entries.sourceIndexes[index] ?? 0] || leads.includes(index)) return true
    const text = `${sourceOf(entries, index).namespace ?? ''} ${textOf(entries, index)}`
    return namesObject(text) && !namesOtherNamespace(text)
  }
}

/** Whether an entry passes the filters. A search needs each of its terms somewhere in the row. */
function filterOf(entries: Entries, test: TestData, {startedAt}: AttemptData, view: View): (index: number) => boolean {
  const isNamed = view.named ? namedBy(entries, test) : () => true
  const terms = termsOf(view.search).map(term => ({pattern: new RegExp(term, 'i'), isTime: /\d:/.test(term)}))
  // For each source, the terms that its entries must supply themselves.
  const wanted = entries.sources.map(source => {
    const isShown =
      !view.hide?.includes(source.type) &&
      (!view.cluster || source.cluster === view.cluster) &&
      (!view.object || objectKeyOf(source) === view.object)
    return isShown && terms.filter(({pattern}) => !pattern.test(`${nameOf(source)} ${whereOf(source)}`))
  })
  return index => {
    const left = wanted[entries.sourceIndexes[index] ?? 0]
    if (!left || !isNamed(index)) return false
    if (left.length === 0) return true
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
  const passes = filterOf(entries, test, attempt, view)
  // What the user looks for may well be routine.
  const wantsAll = view.show ? view.show === 'all' : view.search || view.object || view.named || !different.some(passes)
  const showsAll = !!wantsAll || different.length === 0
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
  const [terms, failure] = [termsOf(view.search), attempt.milestones.find(({label}) => label === 'end')?.failure]
  const findsFailure = !!failure && terms.length > 0 && terms.every(term => new RegExp(term, 'i').test(failure))
  return {lines, total: all.length, differing: different.length, matching, showsAll, findsFailure}
}
