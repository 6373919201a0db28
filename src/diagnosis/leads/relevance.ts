// How closely an object or a line is tied to one test, as a factor of a lead's score.
import {isCreation, isDeletion} from '../changes.ts'
import {objectKeyOf, type TimelineEntry} from '../entry.ts'
import {kindOf, kindsIn, type Mentions, mentionsIn, nameOf, namesIn} from '../mentions.ts'
import type {TestStep, TimedAttempt} from '../model.ts'
import {workloadOf} from '../series.ts'
import {holds} from '../windows.ts'
import type {RunRecord} from './search.ts'

export const TIES = {
  /** The failure, or the step that failed, names it. */
  named: 2.5,
  /** A line that speaks of what the failure names. */
  aboutNamed: 2.2,
  /** The test's output names it, it is in the test's namespace, or it logs about the test's objects. */
  near: 1.6,
  /** A line that shares one word with the failure. */
  faint: 1.25,
  none: 1,
  /** It belongs to another test. */
  foreign: 0.15
}

export interface Relevance {
  ofObject(entry: TimelineEntry): number
  /** Of a log line or an event: by its object, and by what it says. */
  ofLine(entry: TimelineEntry): number
  /** By what it says alone. */
  ofText(text: string): number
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

const shared = (a: ReadonlySet<string>, b: ReadonlySet<string>): number => [...a].filter(word => b.has(word)).length
const namesNamespace = (mentions: Mentions, {namespace}: TimelineEntry): boolean =>
  mentions({object: '/', namespace}) > 0

/** `steps` are those that failed or were slow. */
export function relevanceFor(
  attempts: readonly TimedAttempt[],
  steps: readonly TestStep[],
  recorded: RunRecord
): Relevance {
  const failed = attempts.filter(({status}) => status === 'failed')
  const said = [...failed.map(({message}) => message), ...steps.map(({text}) => text)].join('\n')
  const failure = [said, ...failed.map(({detail = ''}) => detail)].join('\n')
  const output = attempts.map(attempt => attempt.output).join('\n')
  const others = failed.flatMap(({concurrent}) => concurrent.flatMap(({name, output}) => [name, output])).join('\n')
  const [inFailure, inOutput, inOthers] = [mentionsIn(failure), mentionsIn(output), mentionsIn(others)]
  const objects = [...recorded.histories.values()].flatMap(history => history[0] ?? [])
  const isInOwnNamespace = (entry: TimelineEntry): boolean =>
    namesNamespace(inFailure, entry) || namesNamespace(inOutput, entry)
  const hasNamespace = objects.some(isInOwnNamespace)
  const isStranger = strangersOf(attempts, recorded)

  function byName(entry: TimelineEntry): number {
    const [ours, printed, theirs] = [inFailure(entry), inOutput(entry), inOthers(entry)]
    // Tests that run side by side use the same names, each in its own namespace.
    const isElsewhere = hasNamespace && entry.namespace !== undefined && !isInOwnNamespace(entry)
    if (isElsewhere && (namesNamespace(inOthers, entry) || isStranger(entry))) return TIES.foreign
    if (ours >= 2) return TIES.named
    if (printed >= 2) return TIES.near
    if (theirs >= 3 && isMadeInRun(entry, recorded)) return TIES.foreign
    if (ours > 0 || printed > 0 || kindOf(entry.object) === 'Node') return TIES.near
    return isStranger(entry) ? TIES.foreign : TIES.none
  }

  const namesTied = (wanted: (tie: number, entry: TimelineEntry) => boolean): Set<string> =>
    new Set(objects.filter(entry => wanted(byName(entry), entry)).map(({object}) => nameOf(object)))
  const identifiers = [...namesIn(said)].filter(word => word.length >= 4 && IDENTIFIER.test(word))
  const named = new Set([...namesTied(tie => tie === TIES.named), ...identifiers])
  const near = namesTied((tie, entry) => tie === TIES.near && inOutput(entry) >= 3)
  const foreign = namesTied(tie => tie === TIES.foreign)
  const foreignNamespaces = new Set(
    objects.flatMap(entry =>
      byName(entry) === TIES.foreign && !isInOwnNamespace(entry) && isStranger(entry) ? (entry.namespace ?? []) : []
    )
  )
  const words = wordsOf(said)

  function ofText(line: string): number {
    const text = line.slice(0, 1000)
    const names = namesIn(text)
    if (shared(names, foreignNamespaces) > 0) return TIES.foreign
    if (shared(names, named) > 0) return TIES.aboutNamed
    if (shared(names, near) > 0) return TIES.near
    if (shared(names, foreign) > 0) return TIES.foreign
    return [TIES.none, TIES.faint][shared(wordsOf(text), words)] ?? TIES.near
  }

  const speakers = new Set<string>()
  for (const {type, samples} of named.size > 0 ? recorded.series : []) {
    const isOwn = ({time}: TimelineEntry): boolean => failed.some(({view}) => holds(view, time))
    const sample = type === 'log' ? samples.find(isOwn) : undefined
    if (sample && shared(namesIn(sample.text.slice(0, 1000)), named) > 0) speakers.add(workloadOf(sample))
  }

  function ofObject(entry: TimelineEntry): number {
    if (entry.cluster === undefined) return entry.type === 'output' ? TIES.faint : TIES.none
    const tie = byName(entry)
    return tie === TIES.none && speakers.has(workloadOf(entry)) ? TIES.near : tie
  }

  const ofNamedKind = kindsIn(said)
  return {
    ofObject,
    ofText,
    ofLine(entry) {
      // A controller that works for this test also logs about others, so each line is judged by itself.
      const [object, text] = [
        entry.cluster === undefined ? ofObject(entry) : byName(subjectOfLine(entry)),
        ofText(entry.text)
      ]
      const isForeign = Math.min(object, text) === TIES.foreign && Math.max(object, text) < TIES.aboutNamed
      return isForeign || (object === TIES.foreign && entry.type === 'event') ? TIES.foreign : Math.max(object, text)
    },
    isNamed: entry => Math.max(inFailure(entry), inOutput(entry)) >= 3 && byName(entry) !== TIES.foreign,
    isOfNamedKind: ({object}) => ofNamedKind(object)
  }
}

/** A kubelet logs about every pod on its node, and such a line is as close to the test as its pod is. */
function subjectOfLine(entry: TimelineEntry): TimelineEntry {
  const [, namespace, name] = (entry.type === 'node-log' && KUBELET_POD.exec(entry.text)) || []
  return name ? {...entry, namespace, object: `Pod/${name}`} : entry
}

export function isMadeInRun(
  entry: Pick<TimelineEntry, 'cluster' | 'namespace' | 'object'>,
  recorded: RunRecord
): boolean {
  const history = recorded.histories.get(objectKeyOf(entry)) ?? []
  return history.some(change => isCreation(change) && change.time >= recorded.span.from)
}

/** Objects in a namespace that was made for a test, where nothing like them is made when this test passes. */
function strangersOf(attempts: readonly TimedAttempt[], recorded: RunRecord): (entry: TimelineEntry) => boolean {
  const passes = attempts.filter(({status}) => status === 'passed')
  const failed = attempts.filter(({status}) => status === 'failed')
  if (failed.every(({concurrent}) => concurrent.length === 0)) return () => false
  const made = [...recorded.histories.values()].flat().filter(isCreation)
  const madeInPass = new Set(made.filter(({time}) => passes.some(({view}) => holds(view, time))).map(workloadOf))
  // A namespace of the whole suite, such as the operator's, is older than this test and outlasts its round.
  const [first] = failed
  const fresh = new Set(
    made.flatMap(creation => {
      if (kindOf(creation.object) !== 'Namespace' || !first || creation.time < recorded.span.from) return []
      const goneAt = recorded.histories.get(objectKeyOf(creation))?.find(isDeletion)?.time ?? Number.POSITIVE_INFINITY
      const isOfOneTest = first.timing === 'test' && (creation.time >= first.window.from || goneAt < first.window.to)
      return isOfOneTest ? [`${creation.cluster} ${nameOf(creation.object)}`] : []
    })
  )
  return entry =>
    passes.length > 0 && fresh.has(`${entry.cluster} ${entry.namespace}`) && !madeInPass.has(workloadOf(entry))
}
