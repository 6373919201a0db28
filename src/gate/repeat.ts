// Plans one round of repeats after another, within the time that is left, and notes what each showed.
import {everFailed, hasRun} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import {groupBy, sum} from '../system/collections.ts'
import {type Candidate, countedRepeats, type Repeats, tally, tellingRepeats} from './candidates.ts'
import type {Context} from './contexts.ts'
import {failuresOf, hasOwnFailure, type TrackedAttempt, usualSeconds} from './ledger.ts'
import type {Policy} from './policy.ts'
import {runsMissing} from './proof.ts'
import {answerFor, blocksChange, CLEAN_SHARE, EVERY_REPEAT} from './repeat-answer.ts'
import type {LaunchResult} from './state.ts'

/** A candidate's next repeat. */
export interface Turn {
  readonly candidate: Candidate
  readonly context: Context
  /** How many it still needs. */
  readonly needs: number
  /** `check` tells whether its failures with fewer tests around it count, and is owed whatever time is left. */
  readonly purpose: (typeof PURPOSES)[number]
}

/** Turns of one scope and purpose. */
type RepeatPlan = readonly [Turn, ...Turn[]]

/** The most pressing first: what may block comes before what only adds evidence. */
const PURPOSES = ['check', 'judge', 'show'] as const
/** A context is given up after so many rounds in a row that did not get as far as the test. */
const MOST_MISSED = 3

/** The cheapest of the most pressing turns, with as many more as can have all their repeats in the time that is left. */
export function planRepeat(sofar: Repeats, policy: Policy, leftMs: number, spareMs: number): RepeatPlan | undefined {
  const costOf = ({scope, ms}: Context): number => (scope === 'all' ? (sofar.allMs ?? ms) : ms + sofar.overheadMs)
  // Once one test blocks, all that is left to learn is why.
  const blocking = sofar.candidates.filter(candidate => blocksChange(candidate, policy))
  const [first, ...others] = (blocking.length > 0 ? blocking : sofar.candidates)
    .flatMap(candidate => nextTurn(candidate, policy.repeats, costOf, {judge: leftMs, show: spareMs}) ?? [])
    .sort((a, b) => PURPOSES.indexOf(a.purpose) - PURPOSES.indexOf(b.purpose) || costOf(a.context) - costOf(b.context))
  if (!first) return undefined
  const selected = new Set([first.context.selects])
  let roundMs = costOf(first.context)
  const along = others.filter(({context, needs, purpose}) => {
    if (context.scope !== first.context.scope) return false
    if (selected.has(context.selects)) return true
    if (purpose !== first.purpose || (roundMs + context.ms) * needs > (purpose === 'show' ? spareMs : leftMs))
      return false
    roundMs += context.ms
    selected.add(context.selects)
    return true
  })
  return [first, ...along]
}

/** In the widest context in which all the repeats that it needs fit, and never again in a wider one for the same end. */
function nextTurn(
  candidate: Candidate,
  limit: number,
  costOf: (context: Context) => number,
  leftMs: {readonly judge: number; readonly show: number}
): Turn | undefined {
  const {contexts, repeats, because} = candidate
  const counted = countedRepeats(candidate)
  const toJudge = because && answerFor(candidate, limit) === 'open' ? Math.max(1, limit - counted.length) : 0
  const needs = Math.max(toJudge, repeatsToShow(candidate, limit))
  if (needs === 0) return undefined
  const purpose = toJudge > 0 ? 'judge' : 'show'
  const fits = (context: Context, count: number): boolean => costOf(context) * count < leftMs[purpose]

  const last = repeats.at(-1)
  if (last && last !== counted.at(-1) && contexts.includes(last.context)) {
    const tries = repeats.filter(({context}) => context === last.context).length
    const wider = contexts[contexts.indexOf(last.context) - 1]
    if (tries < EVERY_REPEAT && fits(last.context, 1)) return {candidate, context: last.context, needs, purpose}
    return wider && {candidate, context: wider, needs, purpose: 'check'}
  }
  const isUnfit = (context: Context): boolean =>
    repeats.some(one => one.context === context) && !counted.some(one => one.context === context)
  const usable = contexts
    .slice(0, contexts.some(isUnfit) ? contexts.findIndex(isUnfit) : undefined)
    .filter(({isTelling}) => isTelling || toJudge > 0)
  const open = usable.slice(Math.max(0, last ? usable.indexOf(last.context) : 0))
  const context =
    open.find(one => fits(one, needs)) ??
    open.find(one => fits(one, toJudge || needs)) ??
    open.findLast(one => fits(one, 1))
  return context && {candidate, context, needs: toJudge || needs, purpose}
}

/** The repeats in a telling context that a proof still needs, or a flake that has passed its repeats only alone. */
function repeatsToShow(candidate: Candidate, limit: number): number {
  const {runs, failures} = tally(countedRepeats(candidate))
  // Only a pass tells a flake from a test that cannot run twice.
  if (failures > 0) return Number(candidate.claim !== undefined && failures === runs && runs < EVERY_REPEAT)
  const telling = tellingRepeats(candidate)
  if (!hasOwnFailure(candidate.test)) return candidate.claim ? runsMissing(candidate, limit) : 0
  return telling === runs ? 0 : Math.max(0, Math.min(limit - runs, Math.ceil(CLEAN_SHARE * limit) - telling))
}

export function afterRepeat(
  sofar: Repeats,
  plan: RepeatPlan,
  launches: readonly LaunchResult[],
  {round, wallMs}: {readonly round: number; readonly wallMs: number}
): Repeats {
  const cases = launches.flatMap(launch => launch.cases).filter(hasRun)
  const byKey = groupBy(cases, caseKey)
  const planned = new Map(plan.map(({candidate, context}) => [candidate, context]))
  const candidates = sofar.candidates.map(candidate => {
    const context = planned.get(candidate)
    if (!context) return candidate
    const attempt = worstOf(byKey.get(caseKey(candidate.test)) ?? [])
    if (attempt) return {...candidate, missed: 0, repeats: [...candidate.repeats, {...attempt, round, context}]}
    // A failure may have kept it from running, and the next round may not.
    if (candidate.missed + 1 < MOST_MISSED && cases.some(everFailed))
      return {...candidate, missed: candidate.missed + 1}
    return {...candidate, missed: 0, contexts: candidate.contexts.filter(other => other !== context)}
  })
  if (plan[0].context.scope === 'all') return {...sofar, candidates, allMs: wallMs}
  return {...sofar, candidates, overheadMs: Math.max(0, wallMs - 1000 * sum(cases.map(usualSeconds)))}
}

/** A pass by the runner's own retry does not make up for a failure, and nor does a namesake's. A child's is the child's. */
export function worstOf(cases: readonly TestCase[]): TrackedAttempt | undefined {
  const [failure] = cases.flatMap(test => failuresOf(test))
  const ran = cases.flatMap(test => test.attempts).find(({status}) => status !== 'skipped')
  return failure ?? (ran && {status: 'passed', seconds: ran.seconds, message: ''})
}
