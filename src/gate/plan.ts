import {countRun, everFailed, hasPassed} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import {sum} from '../system/collections.ts'
import {plural} from '../system/text.ts'
import type {Failures} from './budget.ts'
import type {OpenGap} from './gaps.ts'
import type {Tracked} from './ledger.ts'
import {type Rules, type Standing, standings} from './standing.ts'
import type {Abilities, GateState, RerunPlan} from './state.ts'

/** The next round that finishes or retries, or nothing once another would decide nothing. */
export function planRerun(state: GateState, rules: Rules, abilities: Abilities): RerunPlan | undefined {
  if (state.problems.length > 0 || abilities.selects === 'nothing') return undefined
  const all = standings(state.ledger, rules.policy)
  if (tooManyFailures(state, all, rules)) return undefined
  const retry = all.filter(standing => canRetry(standing, rules)).map(standing => standing.place)
  const patience = (gap: OpenGap): number => (gap.suspected ? 1 : Math.max(1, rules.retries))
  const gaps = state.gaps.filter(gap => gap.stalls < patience(gap))

  if (abilities.selects === 'exactly') {
    const retried = new Set(retry)
    const ready = gaps.filter(gap => !gap.waitsFor.some(place => retried.has(place)))
    // One round then pays for the suite's set-up, where two would pay twice. A crash might cut it short again.
    const together = abilities.finishesWhileRetrying && !ready.some(gap => gap.code === 'crash')
    if (ready.length > 0 && together) return {purpose: 'finish', retry, gaps, charged: false}
    if (ready.length > 0) return {purpose: 'finish', retry: [], gaps: ready, charged: false}
    const along = abilities.finishesWhileRetrying ? gaps : gaps.filter(({code}) => code !== 'after-tests')
    if (retry.length > 0) return {purpose: 'retry', retry, gaps: along, charged: true}
  } else {
    // Without a selector, one round has to serve both ends.
    if (gaps.some(gap => !gap.suspected)) return {purpose: 'finish', retry, gaps: state.gaps, charged: false}
    if (retry.length > 0) return {purpose: 'retry', retry, gaps: state.gaps, charged: true}
  }
  return planClosing(state, all, rules, abilities)
}

function canRetry({verdict, noRetry, test}: Standing, rules: Rules): boolean {
  return verdict === 'failed' && !noRetry && !test.missed && (test.retries ?? 0) < rules.retries
}

/** A failed test stops a script early. It runs once more with one passing test, so that its later commands run too. */
function planClosing(
  state: GateState,
  all: readonly Standing[],
  rules: Rules,
  abilities: Abilities
): RerunPlan | undefined {
  const decided = all.some(standing => standing.blocks) || state.gaps.some(gap => !gap.suspected)
  if (state.reachedEnd || decided || all.length === 0 || !abilities.script || !abilities.throughRun) return undefined
  if (abilities.selects === 'everything') {
    const hopeful = state.rounds <= rules.retries && all.every(standing => standing.verdict === 'flaky')
    return hopeful ? {purpose: 'close', retry: all.map(({place}) => place), gaps: state.gaps, charged: true} : undefined
  }
  if (state.closings >= Math.max(1, rules.retries)) return undefined
  const cost = ({attempts}: Tracked): number =>
    everFailed({attempts}) ? Number.MAX_VALUE : sum(attempts.map(({seconds}) => seconds))
  const [quickest] = [...state.ledger.entries()]
    .filter(([, test]) => hasPassed(test) && !test.hook)
    .sort(([, a], [, b]) => cost(a) - cost(b))
  return quickest && {purpose: 'close', retry: [quickest[0]], gaps: [], charged: false}
}

/** Whether the verdict is a block, whatever further rounds might show. */
export function isBlocked(state: GateState, all: readonly Standing[], rules: Rules): boolean {
  const open = state.problems.length > 0 || state.gaps.some(gap => !gap.suspected)
  return open || all.some(({blocks}) => blocks) || tooManyFailures(state, all, rules) !== undefined
}

/** Failures of one cause count once. */
export function failuresIn({ledger}: GateState, all: readonly Standing[]): Failures {
  const failed = all.filter(standing => standing.verdict === 'failed')
  const ran = countRun(ledger)
  return {failed: new Set(failed.map(({test, place}) => test.cause ?? place)).size, ran}
}

export function tooManyFailures(state: GateState, all: readonly Standing[], {maxFailures}: Rules): Problem | undefined {
  if (!all.some(standing => standing.verdict === 'failed')) return undefined
  const own = failuresIn(state, all)
  const count = own.failed + state.elsewhere.failed
  let limit: string
  if ('count' in maxFailures) {
    if (count <= maxFailures.count) return undefined
    limit = `${maxFailures.count}`
  } else {
    // A share of a run that was cut short says nothing yet.
    const ran = own.ran + state.elsewhere.ran
    if (state.gaps.some(gap => !gap.suspected) || count * 100 <= maxFailures.percent * ran) return undefined
    limit = `${maxFailures.percent}% of the ${ran} that ran`
  }
  return {
    kind: 'too-many-failures',
    message:
      `${plural(count, 'test')} failed, more than max-failures allows (${limit}), so the build counts as broken ` +
      'and nothing more was rerun. Fix the common cause, or raise max-failures.'
  }
}
