// How closely an object or a line is tied to one test, as a factor of a lead's score.
import type {TimelineEntry} from '../entry.ts'
import {kindOf, kindsIn, mentionsIn, nameOf, namesIn} from '../mentions.ts'
import type {StepRow, TimedAttempt} from '../model.ts'
import {namespaceOf, type Owners, ownersFor} from './owners.ts'
import type {RunRecord} from './search.ts'

export const TIES = {
  /** The failure, or the step that failed, names it. */
  named: 2.5,
  /** The test made it, prints its name or uses its namespace. */
  touched: 1.6,
  none: 1,
  /** It belongs to another test. */
  foreign: 0
}

export interface Relevance {
  readonly owners: Owners
  ofObject(entry: TimelineEntry): number
  /** Of a log line, an event or a request: by its object, and by what it says. */
  ofLine(entry: TimelineEntry): number
  /** The failure or the test's output names this very object. */
  isNamed(entry: TimelineEntry): boolean
  /** The failure speaks of objects of this kind. */
  isOfNamedKind(entry: TimelineEntry): boolean
}

const COMMON_WORDS = new Set(
  `about actual after assert assertion attempt because before become being cannot check context could equal error expect
  expected failed failure false found ready result second should still string succeed testing their there timed timeout
  under until value waiting where which while would`.split(/\s+/)
)
/** A name such as `db.internal`, `order-17` or `prices.json`, or a port. Not a number with its unit. */
const IDENTIFIER = /^(?:[a-z].*[\d.-]|\d{4,5}$)/
const KUBELET_POD = / pod="([\w.-]{1,63})\/([\w.-]{1,253})"/

function wordsOf(text: string): Set<string> {
  const words = (text.toLowerCase().match(/[a-z]{5,}/g) ?? []).map(word => word.replace(/s$/, ''))
  return new Set(words.filter(word => !COMMON_WORDS.has(word)))
}

export function relevanceFor(
  attempts: readonly TimedAttempt[],
  rows: readonly StepRow[],
  recorded: RunRecord
): Relevance {
  const steps = rows.flatMap(row => row.steps.filter((step, column) => step?.failed || row.slowIn.includes(column)))
  const failed = attempts.filter(({status}) => status === 'failed')
  const said = [...failed.map(({message}) => message), ...steps.map(step => step?.text)].join('\n')
  const failure = [said, ...failed.map(({detail = ''}) => detail)].join('\n')
  const inFailure = mentionsIn(failure)
  const mentions = mentionsIn([failure, ...attempts.map(({output}) => output)].join('\n'))
  const owners = ownersFor(attempts, mentions, recorded)

  function ofObject(entry: TimelineEntry): number {
    if (entry.cluster === undefined) return TIES.none
    const [owner, isNear] = [owners.ofEntry(entry), owners.usesNamespaceOf(entry)]
    // Tests use the same names, each in its own namespace.
    if (owner === 'another test' && !isNear && entry.namespace !== undefined) return TIES.foreign
    if (inFailure(entry) >= 2) return TIES.named
    if (owner === 'another test' && !(isNear && kindOf(entry.object) === 'Namespace')) return TIES.foreign
    const isTouched = owner === 'this test' || isNear || mentions(entry) >= 2 || kindOf(entry.object) === 'Node'
    return isTouched ? TIES.touched : TIES.none
  }

  const tieByName = new Map<string, number>()
  for (const {entry} of recorded.lives) {
    const [name, tie] = [nameOf(entry.object), ofObject(entry)]
    // What another test left for the whole cluster may well be the subject of a line about this one.
    if (namespaceOf(entry) !== undefined || tie > TIES.none)
      tieByName.set(name, Math.max(tie, tieByName.get(name) ?? 0))
  }
  for (const word of namesIn(said)) if (word.length >= 4 && IDENTIFIER.test(word)) tieByName.set(word, TIES.named)
  const namespaces = new Set(recorded.lives.map(({entry}) => namespaceOf(entry)))
  const words = wordsOf(said)

  function ofText(line: string): number {
    const text = line.slice(0, 1000)
    // An object may be called `cache`, but "the cache is cold" is not about it.
    const isUsedAsName = (name: string): boolean =>
      IDENTIFIER.test(name) || [`"${name}"`, `"${name}\\`, `=${name}`, `/${name}`].some(form => text.includes(form))
    const names = [...namesIn(text)].filter(name => tieByName.get(name) || (tieByName.has(name) && isUsedAsName(name)))
    const tieOf = (all: readonly string[]): number => Math.max(...all.map(name => tieByName.get(name) ?? 0))
    const [ofNamespaces, ofAll] = [tieOf(names.filter(name => namespaces.has(name))), tieOf(names)]
    if (ofNamespaces === TIES.foreign || ofAll === TIES.foreign) return TIES.foreign
    const shared = [...wordsOf(text)].filter(word => words.has(word))
    return Math.max(ofAll, shared.length >= 2 || shared.some(isUsedAsName) ? TIES.touched : TIES.none)
  }

  const ofNamedKind = kindsIn(said)
  return {
    owners,
    ofObject,
    ofLine(entry) {
      // A controller that works for this test also logs about others, so each line is judged by itself.
      const [object, text] = [ofObject(subjectOfLine(entry)), ofText(entry.text)]
      const isForeign =
        text === TIES.foreign || (object === TIES.foreign && (entry.type !== 'log' || text < TIES.named))
      return isForeign ? TIES.foreign : Math.max(object, text)
    },
    isNamed: entry => mentions(entry) >= 3 && ofObject(entry) !== TIES.foreign,
    isOfNamedKind: ({object}) => ofNamedKind(object)
  }
}

/** A kubelet logs about every pod on its node, and such a line is as close to the test as its pod is. */
function subjectOfLine(entry: TimelineEntry): TimelineEntry {
  const [, namespace, name] = (entry.type === 'node-log' && KUBELET_POD.exec(entry.text)) || []
  return name ? {...entry, namespace, object: `Pod/${name}`} : entry
}
