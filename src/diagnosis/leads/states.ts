// Leads from the objects that a test touches: how they were when it failed, beside how they were at that point of a pass.
import {unique} from '../../system/collections.ts'
import {formatSeconds, listSome, shorten} from '../../system/text.ts'
import {isDerived, isPhase} from '../changes.ts'
import {mostOf} from '../contrast.ts'
import type {TimelineEntry} from '../entry.ts'
import type {Life} from '../lives.ts'
import {nameOf} from '../mentions.ts'
import type {TimedAttempt} from '../model.ts'
import {holds, lengthOf} from '../windows.ts'
import {TIES} from './relevance.ts'
import {isTimeOut, type LeadCandidate, type LeadSearch, reachOf} from './search.ts'
import {labelsOf, subjectOf} from './wording.ts'

/** Most of these say where it went wrong, not why, so any sign of a cause comes first. */
const SCORES = {unobserved: 0.95, missed: 0.9, missing: 0.7, differs: 0.6, extra: 0.55, stalled: 0.55}
type Sort = keyof typeof SCORES
const LEAST_SILENCE_MS = 3000
/** A test may see a change this long before the recorder does. */
const HEARD_MS = 100
const MOST_OBJECTS = 100
const COMPARED = /^(?:status|spec)\b/
const NEVER_TWICE = /(?:Time|At|Timestamp|[uU]id|U?ID|Id|Ms|Millis|resourceVersion)$/
/** Times, addresses, hashes, large numbers, durations and generated suffixes. */
const GENERATED =
  /\d{4}-\d\d-\d\dT[\w:.+-]{1,30}|\b\d{1,3}(?:\.\d{1,3}){3}|\b[\da-f]{8}[\da-f-]{0,120}|\d{5,20}|\b[\d.]{1,20}[mµn]?s\b|-[b-df-hj-np-tv-xz24-9]{5,10}\b/g

/** The objects that an attempt touched until `at`. */
interface Side {
  readonly attempt: TimedAttempt
  readonly at: number
  readonly lives: readonly Life[]
}

interface Difference {
  readonly path: string
  readonly inFailure: unknown
  readonly inPass: unknown
}

export function stateLeads(search: LeadSearch): LeadCandidate[] {
  return search.comparison.alike.flatMap(alike => {
    const found = new Map(alike.map(attempt => [attempt, attempt.timing === 'test' ? leadsIn(attempt, search) : []]))
    const [first = []] = found.values()
    return first.filter(({key}) => mostOf(alike, one => found.get(one)?.some(other => other.key === key) ?? false))
  })
}

function sideOf(attempt: TimedAttempt, at: number, {lives, relevance}: LeadSearch): Side {
  const isTouched = (life: Life): boolean => {
    const {entry, kind, changes} = life
    if (kind === 'Namespace' || isDerived(life) || !changes.some(({time}) => holds({...attempt.window, to: at}, time)))
      return false
    if (relevance.owners.of(life) === 'this test') return life.from >= attempt.window.from
    const isSpokenOf = relevance.isNamed(entry) || relevance.isOfNamedKind(entry)
    return relevance.ofObject(entry) !== TIES.foreign && (isSpokenOf || relevance.owners.usesNamespaceOf(entry))
  }
  const touched = lives.filter(isTouched).sort((a, b) => a.entry.time - b.entry.time)
  return {attempt, at, lives: touched.slice(0, MOST_OBJECTS)}
}

/** The same object in another attempt: by its name, or else by its place among those of its kind. */
function counterpartOf(life: Life, own: Side, other: Side): Life | undefined {
  const alike = (side: Side): Life[] => side.lives.filter(({workload}) => workload === life.workload)
  const unmatched = (side: Side, beside: Side): Life[] =>
    side.lives.filter(({kind, workload}) => kind === life.kind && !beside.lives.some(one => one.workload === workload))
  if (alike(other).length > 0) return alike(other)[alike(own).indexOf(life)]
  return unmatched(other, own)[unmatched(own, other).indexOf(life)]
}

function leadsIn(attempt: TimedAttempt, search: LeadSearch): LeadCandidate[] {
  const {comparison, relevance, waited} = search
  const failure = sideOf(attempt, attempt.endedAt, search)
  const passed = comparison.passed.filter(({timing}) => timing === 'test')
  const passes = passed.map(pass => sideOf(pass, reachOf(attempt, pass, search), search))
  const isAwaited = ({entry}: Life): boolean =>
    relevance.ofObject(entry) === TIES.named || relevance.isOfNamedKind(entry)
  const awaited = failure.lives.filter(isAwaited)
  const rankOf = (life: Life): number => relevance.ofObject(life.entry) + Number(relevance.isOfNamedKind(life.entry))
  const leads = failure.lives
    .toSorted((a, b) => rankOf(b) - rankOf(a))
    .flatMap(life => {
      const last = life.changes.findLast(({time}) => time <= endOf(life, failure)) ?? life.entry
      const silence = attempt.endedAt - last.time
      const ago = formatSeconds(Math.max(0, silence) / 1000)
      const lead = (sort: Sort, text: string, quote = last.text): LeadCandidate[] => [
        {...candidateOf(sort, life, failure, `${subjectOf(last)} ${text}`), entry: last, quote}
      ]
      const [differences, lag] = [differencesOf(life, failure, passes, search), lagOf(life, failure, search)]
      const isBehindInPass = (pass: Side): boolean => {
        const other = counterpartOf(life, failure, pass)
        return !other || lagOf(other, pass, search) !== undefined
      }
      if (lag && !passes.some(isBehindInPass) && (waited || passes.length > 0)) {
        const against = passed.length > 0 ? `, though it was in ${labelsOf(passed)}, which passed` : ''
        return lead('unobserved', `had a change that its controller never observed in ${attempt.label}${against}:`, lag)
      }
      const [first] = differences
      if (first) {
        const text =
          first.path.startsWith('status') && first.inPass !== undefined
            ? `did not reach ${first.path} ${show(first.inPass)} in ${attempt.label}, as it did in ${labelsOf(passed)}`
            : `was not the same in ${attempt.label} as in ${labelsOf(passed)}, which passed`
        const quote = listSome(
          differences.map(one => `${one.path}: ${show(one.inFailure)} instead of ${show(one.inPass)}`)
        )
        return lead('differs', `${text}. Its last change came ${ago} before the test failed. It had:`, quote)
      }
      // Among several that nothing names, a choice would be a guess.
      const isTheOne = isAwaited(life) && (awaited.length === 1 || relevance.ofObject(last) === TIES.named)
      if (!waited || !isTheOne || silence < Math.max(LEAST_SILENCE_MS, lengthOf(attempt.window) / 2)) return []
      if (comparison.passed.length === 0)
        return lead('stalled', `did not change in the last ${ago} before ${attempt.label} failed. Its last change was:`)
      // A test that went on to another step had seen the change.
      const isNews = last.time >= (attempt.steps.find(({failed}) => failed)?.startedAt ?? 0)
      const isState = last.changes?.some(({path}) => path.startsWith('status'))
      if (!isNews || !isState || !isTimeOut(attempt) || !passes.some(pass => counterpartOf(life, failure, pass)))
        return []
      const state = `reached the same state in ${attempt.label} as when the test passed, ${ago} before the test gave up`
      return lead('missed', `${state}. The test may have missed this change:`)
    })
  const all = [...leads, ...presenceLeads(failure, passes, search)]
  // Only if nothing differs can the test itself be at fault.
  const differing = all.filter(({score}) => score !== SCORES.missed)
  return differing.length > 0 ? differing : all
}

/** One object's state drags others along, so only the first of each sort is told. */
function candidateOf(sort: Sort, life: Life, {attempt}: Side, text: string): LeadCandidate {
  const topics = [`state ${life.workload}`, sort]
  return {key: `${sort} ${life.kind}`, text, attempt, entry: life.entry, score: SCORES[sort], topics}
}

const show = (value: unknown): string => shorten(JSON.stringify(value) ?? '(none)', 100)
const endOf = ({deletion}: Life, {at}: Side): number =>
  Math.min(at + HEARD_MS, (deletion?.time ?? at + HEARD_MS + 1) - 1)

/** Says so if the status, or a condition, is from an older generation than the object. */
function lagOf(life: Life, side: Side, search: LeadSearch): string | undefined {
  const fields = search.fieldsAt(life, endOf(life, side))
  const generation = Number(fields.get('metadata.generation'))
  const observed = [...fields].filter(([path]) => /^status\b.*\bobservedGeneration$/.test(path))
  const [path, newest] = observed.sort((a, b) => Number(b[1]) - Number(a[1]))[0] ?? []
  return Number(newest) < generation ? `metadata.generation: ${generation}, ${path}: ${newest}` : undefined
}

/** The fields on which all passes agree and the failure does not, the most telling first. */
function differencesOf(life: Life, failure: Side, passes: readonly Side[], search: LeadSearch): Difference[] {
  const inFailure = search.fieldsAt(life, endOf(life, failure))
  const specChanges = (one: Life, side: Side): TimelineEntry[] =>
    one.changes.filter(
      ({time, manager, changes}) =>
        time >= side.attempt.window.from &&
        manager === one.creator &&
        changes?.some(({path}) => path.startsWith('spec'))
    )
  const done = specChanges(life, failure).filter(({time}) => time <= endOf(life, failure)).length
  const inPasses = passes.flatMap(pass => {
    const other = counterpartOf(life, failure, pass)
    if (!other) return []
    // The pass may have gone on to change the object again.
    const changedAgainAt = specChanges(other, pass)[done]?.time ?? Number.POSITIVE_INFINITY
    return [search.fieldsAt(other, Math.min(endOf(other, pass), changedAgainAt - 1))]
  })
  const [inPass] = inPasses
  if (!inPass || inPasses.length < passes.length || inPass.size * inFailure.size === 0) return []
  const names = [failure, ...passes].map(({lives}) =>
    lives.flatMap(({entry}) => [nameOf(entry.object), entry.namespace])
  )
  const generated = new Set(names.flat().filter(name => !names.every(own => own.includes(name))))
  const shapeOf = (value: unknown): string =>
    `${value}`.replace(/[a-z\d][a-z\d-]*/g, word => (generated.has(word) ? '#' : word)).replace(GENERATED, '#')
  const differences = unique([...inPass.keys(), ...inFailure.keys()]).flatMap(path => {
    const [own, usual] = [inFailure.get(path), inPass.get(path)]
    if (!COMPARED.test(path) || NEVER_TWICE.test(path) || shapeOf(own) === shapeOf(usual)) return []
    if (inPasses.some(fields => shapeOf(fields.get(path)) !== shapeOf(usual))) return []
    const bothHaveIt = own !== undefined && usual !== undefined
    if (bothHaveIt && (path.endsWith('observedGeneration') || variesByItself(life, path, own, search))) return []
    return [{path, inFailure: own, inPass: usual}]
  })
  const rankOf = ({path}: Difference): number =>
    isPhase({path}) ? 0 : /^status.*\.status$/.test(path) ? 1 : path.startsWith('status') ? 2 : 3
  return differences.sort((a, b) => rankOf(a) - rankOf(b))
}

/** Whether nearly every object of the kind has its own value there, or others get this one too, as pods get a node. */
function variesByItself(life: Life, path: string, value: unknown, {lives}: LeadSearch): boolean {
  const others = lives.filter(other => other.kind === life.kind && other !== life)
  const values = others.flatMap(
    ({changes}) => changes.flatMap(entry => entry.changes ?? []).findLast(change => change.path === path)?.after ?? []
  )
  if (path.startsWith('spec') && values.some(other => other === value)) return true
  return values.length >= 4 && unique(values).length > 0.6 * values.length
}

/** The first object that only the passes had, and the first that only the failure had. */
function presenceLeads(failure: Side, passes: readonly Side[], search: LeadSearch): LeadCandidate[] {
  const {label} = failure.attempt
  const [pass] = passes
  if (!pass) return []
  const existedIn = ({workload}: Life, {attempt: {window}}: Side): boolean =>
    search.lives
      .filter(other => other.workload === workload && other.from < window.from && other.to > window.from)
      .some(({entry}) => search.relevance.ofObject(entry) !== TIES.foreign)
  const isOnlyIn = (side: Side, others: readonly Side[]) => (life: Life) =>
    life.from >= side.attempt.window.from &&
    others.every(other => !counterpartOf(life, side, other) && !existedIn(life, other))
  // What the test itself makes after the last object that both have is only its next move.
  const lastShared = pass.lives.findLast(life => counterpartOf(life, pass, failure))
  const isNextMove = ({creator, from}: Life): boolean =>
    from > (lastShared?.from ?? 0) && creator === (lastShared ?? pass.lives[0])?.creator
  const missing = pass.lives
    .filter(life => !isNextMove(life) && passes.every(other => counterpartOf(life, pass, other)))
    .find(isOnlyIn(pass, [failure]))
  const extra = failure.lives
    .filter(({deletion}) => !deletion || deletion.time > failure.at)
    .find(isOnlyIn(failure, passes))
  const passed = `${labelsOf(passes.map(side => side.attempt))}, which passed`
  const made = ({entry, creator}: Life): string => `${subjectOf(entry)} was created${creator ? ` by ${creator}` : ''}`
  return [
    missing &&
      candidateOf('missing', missing, pass, `${made(missing)} in ${passed}, but was missing when ${label} failed.`),
    extra && candidateOf('extra', extra, failure, `${made(extra)} in ${label}, but not in ${passed}.`)
  ].filter(lead => lead !== undefined)
}
