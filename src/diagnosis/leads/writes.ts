// Leads from what was done to the objects around a test, before its failure or during it, and not around its passes.
import {leavesOf} from '../../clusters/diff.ts'
import {describeChange} from '../../clusters/history-lines.ts'
import type {FieldChange} from '../../clusters/record.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {listSome, shorten} from '../../system/text.ts'
import {intentIn, isDerived} from '../changes.ts'
import {type Contrast, contrastOf} from '../contrast.ts'
import {objectKeyOf, type TimelineEntry} from '../entry.ts'
import type {Life} from '../lives.ts'
import type {OtherTest} from '../model.ts'
import {templateOf} from '../template.ts'
import {holds, lengthOf} from '../windows.ts'
import {namespaceOf} from './owners.ts'
import {TIES} from './relevance.ts'
import type {LeadCandidate, LeadSearch} from './search.ts'
import {labelsOf, subjectOf, whenOf} from './wording.ts'

const WEIGHTS = {byOthers: 1.3, byCreator: 0.3}
/** For an object that all tests share, and that nothing ties to this one. Too many tests that leave some say nothing. */
const SHARED = {tie: 0.6, mostLeads: 2, mostTests: 5}
const SAYS_MISSING = /not ?found|\b404\b|does not exist|no such/i
const SAYS_PRESENT = /already ?exists/i

/** Something that is so from the time of `entry` on. */
interface Write {
  readonly life: Life
  readonly entry: TimelineEntry
  readonly did: 'created' | 'began to delete' | 'deleted' | 'changed'
  readonly change?: FieldChange
  readonly until: number
}

type TiedLead = LeadCandidate & {readonly tie: number}

export function writeLeads(search: LeadSearch): LeadCandidate[] {
  const {lives, comparison, relevance} = search
  const isOwn = (life: Life): boolean => relevance.owners.of(life) === 'this test'
  const keyOf = ({life, entry, did, change}: Write): string => {
    // A test may name its objects anew each time. With no pass, what is done to every object of a kind is routine.
    const byKind = did !== 'created' && (isOwn(life) || comparison.passed.length === 0)
    return `${byKind ? life.kind : life.workload} ${did} ${change ? `${entry.manager} ${fieldKeyOf(change)}` : ''}`
  }
  const inPasses = lives.filter(({from}) => comparison.passed.some(({window}) => holds(window, from)))
  const kindsInPasses = new Set(inPasses.map(({kind}) => kind))
  // What was done to an object that no pass made cannot be missed there.
  const isComparable = (life: Life): boolean =>
    !isOwn(life) || kindsInPasses.has(life.kind) || comparison.passed.length === 0 || relevance.isNamed(life.entry)
  const writes = lives.flatMap(life => (!isDerived(life) && isComparable(life) ? writesIn(life, search) : []))
  const leads = [...groupBy(writes, keyOf)].flatMap(([key, group]) => {
    const tied = group.filter(write => tieOf(write, search) > 0)
    const compared = comparison.passed.length > 0 ? tied : group
    const times = tied.length > 0 ? compared.flatMap(write => timesOf(write, search)).sort((a, b) => a - b) : []
    const contrast = contrastOf({type: 'change', times}, comparison)
    const write = contrast && tied.find(one => timesOf(one, search).some(time => holds(contrast.zone, time)))
    return (write && !isSoInPass(write, contrast, search) && describe(key, write, contrast, search)) || []
  })
  const shared = leads.filter(({tie}) => tie === SHARED.tie).sort((a, b) => b.entry.time - a.entry.time)
  const tests = unique(shared.map(({entry}) => relevance.owners.othersAt(entry.time)[0]))
  const latest = tests.length > SHARED.mostTests ? [] : shared.slice(0, SHARED.mostLeads)
  return [...leads.filter(({tie}) => tie !== SHARED.tie), ...latest]
}

/** Setting a field and setting it back are two different writes, but times and generated names are never the same twice. */
function fieldKeyOf({path, after}: FieldChange): string {
  const value =
    typeof after === 'number' && after < 1e4 ? after : templateOf(`${JSON.stringify(after)}`.replace(/["=]/g, ' '))
  return `${path.replace(/\d+/g, '')} ${value}`
}

function writesIn(life: Life, search: LeadSearch): Write[] {
  const {entry, deletion, to} = life
  const {comparison, relevance} = search
  const owner = relevance.owners.of(life)
  const writes: Write[] = []
  // A test that runs alone makes what earlier tests would have made for it. Among them, it does not.
  const standsForOthers = !comparison.passed.some(comparison.isWhole) && !says(SAYS_PRESENT, search)
  const isInPass = comparison.passed.some(({window}) => holds(window, life.from))
  if (owner !== 'this test' || (isInPass && standsForOthers))
    writes.push({life, entry, did: 'created', until: life.kind === 'Namespace' ? (deletion?.time ?? to) : to})
  if (deletion && owner !== 'this test') writes.push({life, entry: deletion, did: 'began to delete', until: to})
  if (deletion && isUntimely(deletion, search)) writes.push({life, entry: deletion, did: 'deleted', until: 0})
  else if (deletion && owner === 'suite') writes.push({life, entry: deletion, did: 'deleted', until: life.replacedAt})
  const overwrittenAt = new Map<string, number>()
  for (const entry of life.changes.toReversed()) {
    for (const change of intentIn(entry)) {
      writes.push({life, entry, did: 'changed', change, until: overwrittenAt.get(change.path) ?? to})
      overwrittenAt.set(change.path, entry.time)
    }
  }
  return writes
    .filter(write => write.entry.time >= search.ran.from && (write.did !== 'created' || Number.isFinite(life.from)))
    .sort((a, b) => a.entry.time - b.entry.time)
}

function says(pattern: RegExp, {comparison}: LeadSearch): boolean {
  return comparison.failed.some(({message, detail}) => pattern.test(`${message} ${detail}`))
}

/** A deletion as an attempt ends is its own clean-up, unless the failure is that the object is missing. */
function isUntimely({time}: TimelineEntry, search: LeadSearch): boolean {
  const attempt = search.attempts.find(({window}) => holds(window, time))
  if (!attempt) return false
  const {status, window, endedAt} = attempt
  const isExact = status === 'failed' ? says(SAYS_MISSING, search) : endedAt < window.to
  return time < endedAt - (isExact ? 0 : Math.max(1000, lengthOf(window) / 10))
}

/** 0 for a write that does not concern this test. */
function tieOf({life, entry, did}: Write, {relevance}: LeadSearch): number {
  const {owners} = relevance
  const isNear = owners.usesNamespaceOf(entry)
  if (relevance.isNamed(entry) || owners.of(life) === 'this test') return relevance.ofObject(entry)
  if (isNear && life.kind === 'Namespace') return TIES.touched
  // Tests delete what they made, and what is in a namespace stays there, unless it is the suite's own set-up.
  if (did === 'deleted' && owners.of(life) !== 'suite') return 0
  if (namespaceOf(entry) !== undefined && namespaceOf(entry) !== 'default' && !isNear) {
    const isSetUp = owners.of(life) === 'suite' && did === 'changed' && owners.othersAt(entry.time).length > 0
    if (!isSetUp) return 0
  }
  return relevance.isOfNamedKind(entry) ? TIES.none : SHARED.tie
}

/** A write counts at the start of each later attempt until it is undone. One made during an attempt counts only for failures. */
function timesOf({entry: {time}, did, until}: Write, {attempts, comparison}: LeadSearch): number[] {
  const during = attempts.find(({window}) => holds(window, time))
  if (!during && comparison.passed.length === 0 && did === 'changed') return [time]
  const later = attempts.filter(({status, window, endedAt}) => {
    // The end of the last test's clean-up is heard of in the first moments of the next.
    const lasts = until > window.from + Math.min(500, (endedAt - window.from) / 2)
    return time < window.from && lasts && (status === 'failed' || !during || did !== 'changed')
  })
  return [...(during && did !== 'began to delete' ? [time] : []), ...later.map(({window}) => window.from)]
}

/** A test may have put back the value that a pass finds without any write. */
function isSoInPass({life, entry, change}: Write, {failed, passed}: Contrast, search: LeadSearch): boolean {
  if (!change || entry.time >= failed[0].window.from) return false
  const wanted = new Map(leavesOf(change.after, change.path))
  const paths = [...wanted.keys(), ...leavesOf(change.before, change.path).map(([path]) => path)]
  return passed.some(({window: {from}}) => {
    const alike = search.lives.filter(other => other.workload === life.workload && holds(other, from))
    const states = alike.map(other => search.fieldsAt(other, from))
    return states.length > 0 && states.every(fields => paths.every(path => fields.get(path) === wanted.get(path)))
  })
}

function namesOf(tests: readonly OtherTest[]): string {
  const quoted = tests.map(({name}) => `"${shorten(name.replace(/^\[It\] /, ''), 120)}"`)
  return `${tests.length === 1 ? 'test' : 'tests'} ${listSome(quoted, 2)}`
}

function describe(key: string, write: Write, contrast: Contrast, search: LeadSearch): TiedLead | undefined {
  const {life, entry, did, change} = write
  const {owners} = search.relevance
  const {failed, passed, strength} = contrast
  const [attempt] = failed
  const isEarlier = entry.time < attempt.window.from
  const namers = owners
    .namersOf(entry)
    .filter(() => owners.of(life) !== 'this test' || life.entry.namespace === undefined)
  const tests = namers.length > 0 || owners.of(life) === 'this test' ? namers : owners.othersAt(entry.time)
  const isOther = entry.manager !== undefined && life.creator !== undefined && entry.manager !== life.creator
  const tie = tieOf(write, search)
  // With no pass, only what the test names and another one handled, or a value that was written over, is unusual.
  const isUnusual = (tie > TIES.none && tests.length > 0) || (isOther && change?.before !== undefined)
  if ((passed.length === 0 && !isUnusual) || (did === 'created' && tests.length === 0)) return undefined

  const subject = `${subjectOf(entry)}${isOther ? `, which ${life.creator} created,` : ''}`
  const by = entry.manager === undefined ? '' : ` by ${entry.manager}`
  const against = passed.length > 0 ? `, but not at the start of ${labelsOf(passed)}, which passed` : ''
  const who = tests.length > 1 ? `one of the ${namesOf(tests)}` : `the ${namesOf(tests)}`
  const meanwhile = tests.length > 0 ? ` during ${who}` : ''
  const rivals = tests.length > 0 ? `. The ${namesOf(tests)} ran at the same time` : ''
  const naming = namers.length === 0 ? '' : namers.length === 1 ? ' and names it' : ' and name it'
  const earlier = {
    created: `was ${tests.every(({to}) => to < attempt.window.from + 100) ? 'left' : 'made'} by ${who}. It was there`,
    'began to delete': `was deleted${by}${meanwhile}. It was still terminating`,
    deleted: `was deleted${by}${meanwhile}. It was missing`,
    changed: `was changed${by}${meanwhile}. That held`
  }
  const text = isEarlier
    ? `${subject} ${earlier[did]} at the start of ${attempt.label}${against}`
    : `${subject} was ${did}${by} ${whenOf(contrast)}${rivals}${naming}`
  const isByCreator = change && entry.manager === life.creator && life.creator !== undefined && tests.length === 0
  return {
    ...{key, attempt, entry, tie, isOutage: true},
    text: change ? `${text}${isEarlier || rivals ? '. The change was' : ''}:` : `${text}.`,
    quote: change && describeChange(change),
    score: (isByCreator ? WEIGHTS.byCreator : WEIGHTS.byOthers) * tie * strength,
    topics: [`write ${objectKeyOf(entry)}`, ...(change ? [] : [`state ${life.workload}`])]
  }
}
