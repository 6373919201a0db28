// The one verdict: on a step, which is a list of invocations, and for a script its own exit code too.
import type {Assumption} from '../results/reasons.ts'
import {addCounts, type ResultInvocation} from '../results/result.ts'
import {hasRun} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import {type Exit, succeeded} from '../system/process.ts'
import {type Assessment, assess, type Invocation, nameOf} from './invocation.ts'
import {type Ledger, numbered} from './ledger.ts'
import {joinScriptRetries} from './script-retries.ts'

export interface StepFindings {
  /** In the order of their start. */
  readonly invocations: readonly Invocation[]
  /** Missing for a step that is one invocation. */
  readonly script?: {
    /** Missing where an invocation has accounted for it. */
    readonly exit?: Exit
    /** Caught invocations whose verdicts are no part of the step's. */
    readonly uncounted?: readonly Invocation[]
    /** From outside any invocation. */
    readonly problems: readonly Problem[]
    readonly assumed: readonly Assumption[]
  }
  readonly allowEmpty: boolean
}

export interface Verdict extends Omit<Assessment, 'problems'> {
  readonly problems: readonly {readonly problem: Problem; readonly invocation?: string}[]
  readonly invocations?: readonly ResultInvocation[]
  /** Every test that counts, with all its attempts. */
  readonly ledger: Ledger
}

export function judge({invocations, script, allowEmpty}: StepFindings): Verdict {
  const counted = invocations.filter(invocation => !script?.uncounted?.includes(invocation))
  const parts = joinScriptRetries(counted).map(({joined, tries}) => ({tries, invocation: joined, ...assess(joined)}))
  const ledger = parts.flatMap(({invocation}) => invocation.state.ledger)
  const counts = addCounts(parts)
  const problems: Verdict['problems'][number][] = [
    ...parts.flatMap(({problems, invocation: {caught}}) =>
      problems.map(problem => ({problem, invocation: caught && nameOf(caught)}))
    ),
    ...(script?.problems ?? []).map(problem => ({problem}))
  ]
  const blocked = problems.length > 0 || parts.some(({blocks}) => blocks)
  const caught = counts.flaky + counts.quarantined > 0 ? 'excused' : parts.length > 0 ? 'passed' : 'nothing'
  const exit = script?.exit
  // An invocation that blocks has handed the script an error.
  if (exit?.kind === 'cancelled') {
    if (!problems.some(({problem}) => problem.kind === 'cancelled'))
      problems.push({problem: {kind: 'cancelled', code: 'cancelled'}})
  } else if (exit && !succeeded(exit) && !(blocked && exit.kind === 'exited')) {
    problems.push({problem: {kind: 'unexplained-exit', code: 'script-failed', exit, caught}})
  }
  if (problems.length === 0 && parts.length > 0 && !allowEmpty && !ledger.some(test => hasRun(test) && !test.hook)) {
    problems.push({problem: {kind: 'no-tests', code: 'no-tests', allSkipped: ledger.length > 0}})
  }
  const tests = parts.flatMap(part => part.tests)
  const ids = numbered(tests.map(test => test.id))
  const list = (invocation: Invocation): ResultInvocation[] => {
    if (!invocation.caught) return []
    const {runner, command, folder} = invocation.caught
    const part = parts.find(({tries}) => tries.includes(invocation))
    const own = part?.tries.length === 1 ? part : assess(invocation)
    return [
      {
        runner,
        command,
        folder,
        verdict: (part ?? own).blocks ? 'fail' : 'pass',
        counts: own.counts,
        counted: part ? undefined : false
      }
    ]
  }
  return {
    blocks: blocked || problems.length > 0,
    counts,
    tests: tests.map((test, index) => ({...test, id: ids[index] ?? test.id})),
    problems,
    assumed: [
      ...(parts.length === 0 ? [{code: 'nothing-caught'} as const] : []),
      ...(script?.assumed ?? []),
      ...parts.flatMap(part => part.assumed)
    ],
    remarks: parts.flatMap(part => part.remarks),
    invocations: script && invocations.flatMap(list),
    ledger
  }
}
