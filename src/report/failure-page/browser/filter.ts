import {holds} from '../../../diagnosis/windows.ts'
import {escapeRegExp} from '../../../system/text.ts'
import type {View} from '../address.ts'
import type {AttemptData, Milestone, TestData} from '../data.ts'
import {clockOf, type Entry, entries, entryOf, offsetOf, textOf} from './entries.ts'

/** An attempt with all of its entries. */
export interface Attempt extends AttemptData {
  readonly test: TestData
  readonly index: number
  readonly entries: readonly Entry[]
  /** Those that set it apart. */
  readonly differing: readonly Entry[]
}

/** An entry with the repeats that are folded into it. */
export interface Fold extends Entry {
  repeats: number
  lastAt: number
  readonly unfolded: boolean
}

export type TableLine = Fold | Milestone

export interface Listing {
  readonly lines: readonly TableLine[]
  /** How many entries pass the filters. */
  readonly matching: number
  readonly showsAll: boolean
  /** The search finds the failure's own text. */
  readonly findsFailure: boolean
}

export function attemptOf(test: TestData, index: number): Attempt {
  const attempt = test.attempts[index] as AttemptData
  const isLead = ({id}: Entry): boolean => attempt.leads.includes(id)
  // Another test's output is no part of this one's timeline.
  const isOwn = ({source}: Entry): boolean => source.type !== 'output' || source.object === test.folder
  const own = entries.filter(entry => (holds(attempt, entry.time) && isOwn(entry)) || isLead(entry))
  const differences = new Set<number | null>([...attempt.differences, null])
  return {
    ...attempt,
    test,
    index,
    entries: own,
    differing: own.filter(entry => differences.has(entry.series) || isLead(entry))
  }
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

/** Whether a text has one of the names as a whole word, and not as that of a source file. */
function namesAny(names: readonly string[]): (text: string) => boolean {
  const pattern = new RegExp(String.raw`(?<![\w.-])(?:${names.map(escapeRegExp).join('|')})(?![\w-]|\.go\b)`)
  return text => names.length > 0 && pattern.test(text)
}

/** Whether an entry is one of the test's leads or own lines, is of an object that the test names, or names one. */
function namedBy({test: {named}, leads}: Attempt): (entry: Entry) => boolean {
  const keys = new Set(named.keys)
  const [namesObject, namesOtherNamespace] = [namesAny(named.names), namesAny(named.otherNamespaces)]
  return entry => {
    const {type, key, namespace = ''} = entry.source
    if (type === 'output' || keys.has(key) || leads.includes(entry.id)) return true
    const text = `${namespace} ${textOf(entry)}`
    return namesObject(text) && !namesOtherNamespace(text)
  }
}

/** Whether an entry passes the filters. A search needs each of its terms somewhere in the row. */
function filterOf(attempt: Attempt, {search, cluster, object, hide, named}: View): (entry: Entry) => boolean {
  const isNamed = namedBy(attempt)
  const terms = termsOf(search).map(term => ({pattern: new RegExp(term, 'i'), isTime: /\d:/.test(term)}))
  return entry => {
    const {source, time, mark} = entry
    if (hide?.includes(source.type) || (cluster && source.cluster !== cluster)) return false
    if ((object && source.key !== object) || (named && !isNamed(entry))) return false
    return terms.every(
      ({pattern, isTime}) =>
        [textOf(entry), source.name, source.where, mark].some(text => pattern.test(text)) ||
        (isTime && pattern.test(`${offsetOf(time - attempt.startedAt)} ${clockOf(time)}`))
    )
  }
}

/** The attempt's steps are always among the lines, to say where one is. So is the chosen row, unless it is filtered. */
export function listLines(attempt: Attempt, view: View): Listing {
  const {differing, milestones} = attempt
  const passes = filterOf(attempt, view)
  // What the user looks for may well be routine.
  const wantsAll = view.show ? view.show === 'all' : view.search || view.object || view.named || !differing.some(passes)
  const showsAll = !!wantsAll || differing.length === 0
  const matching = (showsAll ? attempt.entries : differing).filter(passes)
  const chosen = entryOf(view.row)
  const isLeftOut = chosen && passes(chosen) && !matching.includes(chosen)
  const shown = isLeftOut ? [...matching, chosen].sort((a, b) => Number(a.id) - Number(b.id)) : matching

  const lines: TableLine[] = []
  const folds = new Map<string, Fold>()
  const ahead = [...milestones]
  for (const entry of shown) {
    const {id, time, source, series} = entry
    const isPast = (next: Milestone): boolean => next.time < time || (next.time === time && next.label !== 'end')
    while (ahead[0] && isPast(ahead[0])) lines.push(...ahead.splice(0, 1))
    const key = `${series} ${source.key} ${source.href}`
    const fold = folds.get(key)
    const unfolded = view.unfold?.includes(`${series}`) ?? false
    // Among all entries, only repeats that follow one another are folded, so that the order stays true.
    const isRepeat = fold && !view.search && series !== null && (!showsAll || unfolded || lines.at(-1) === fold)
    if (isRepeat) Object.assign(fold, {repeats: fold.repeats + 1, lastAt: time})
    if (isRepeat && !unfolded && entry !== chosen && !attempt.leads.includes(id)) continue
    const line = {...entry, repeats: 1, lastAt: time, unfolded}
    lines.push(line)
    if (!isRepeat) folds.set(key, line)
  }
  const [terms, failure] = [termsOf(view.search), milestones.find(({label}) => label === 'end')?.failure]
  const findsFailure = !!failure && terms.length > 0 && terms.every(term => new RegExp(term, 'i').test(failure))
  return {lines: [...lines, ...ahead], matching: matching.length, showsAll, findsFailure}
}
