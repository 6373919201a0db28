// What went wrong in a run, by kind, and the time that it cost.
import {isHang} from '../results/hang.ts'
import type {Result, ResultTest} from '../results/result.ts'
import {isScriptPart, SET_UP} from '../results/script-failure.ts'
import {groupBy, sum} from '../system/collections.ts'
import type {Fault} from './format.ts'

export const addSeconds = (a: number, b: number): number => Math.max(0, Math.round((a + b) * 1000) / 1000)

/** Its reruns, and the wait for a first attempt that hung. Repeats are no runs in history, and cost nothing there. */
export function secondsLost({attempts, rerunSeconds}: ResultTest): number {
  const [first, ...later] = attempts.filter(attempt => !attempt.repeat)
  if (![first, ...later].some(attempt => attempt?.status === 'failed')) return 0
  return addSeconds(rerunSeconds ?? sum(later.map(({seconds}) => seconds)), first && isHang(first) ? first.seconds : 0)
}

function kindOf(test: ResultTest): Fault['kind'] {
  if (isScriptPart(test)) return test.id === SET_UP.id ? 'set-up' : 'tear-down'
  return test.attempts.some(isHang) ? 'hang' : test.verdict
}

export function faultsOf({tests, verdict}: Result): Fault[] {
  const fault = (kind: Fault['kind'], some: readonly ResultTest[], blocks: boolean): Fault => {
    return {kind, runs: 1, blocked: Number(blocks), seconds: some.map(secondsLost).reduce(addSeconds, 0)}
  }
  const blocked = verdict === 'fail'
  const faults = [...groupBy(tests, kindOf)].map(([kind, some]) =>
    fault(kind, some, blocked && some.some(test => test.blocks))
  )
  if (blocked && !faults.some(one => one.blocked > 0)) faults.push(fault('other', [], true))
  return faults.length > 0 ? [...faults, fault('any', tests, blocked)] : []
}

/** One row for each kind. */
export function addFaults(faults: readonly Fault[]): Fault[] {
  return [...groupBy(faults, fault => fault.kind)].map(([kind, some]) => ({
    kind,
    runs: sum(some.map(fault => fault.runs)),
    blocked: sum(some.map(fault => fault.blocked)),
    seconds: some.map(fault => fault.seconds).reduce(addSeconds, 0)
  }))
}
