// The one verdict: on a step, which is a list of invocations, and for a script its own exit code too.
import type {Assumption} from '../results/reasons.ts'
import {addCounts, type ResultInvocation} from '../results/result.ts'
import {hasRun} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import {type Exit, succeeded} from '../system/process.ts'
import {type Assessment, assess, type Invocation, nameOf} from './invocation.ts'
import {type Ledger, numbered} from './ledger.ts'
import {joinScriptRetries} from './script-retries.ts'
import type {JudgedParts, ScriptTry} from './script-tries.ts'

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
    /** A known runner ran without being caught. */
    readonly hasUncaught?: boolean
  }
  /** The script's set-up and tear-down. `obstacle` has kept it from being tried again. */
  readonly scriptParts?: JudgedParts & {readonly obstacle?: Problem}
  readonly allowEmpty: boolean
}

export interface Verdict extends Omit<Assessment, 'problems'> {
  readonly problems: readonly {readonly problem: Problem; readonly invocation?: string}[]
  readonly invocations?: readonly ResultInvocation[]
  /** Every test that counts, with all its attempts. */
  readonly ledger: Ledger
  /** The ids of the script's own parts that passed. */
  readonly passedParts: readonly string[]
}

export function judge({invocations, script, scriptParts, allowEmpty}: StepFindings): Verdict {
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
  const {failed: failedParts = [], passed = [], blocking, obstacle} = scriptParts ?? {}
  // An invocation that blocks has handed the script an error.
  if (exit?.kind === 'cancelled') {
    if (!problems.some(({problem}) => problem.kind === 'cancelled'))
      problems.push({problem: {kind: 'cancelled', code: 'cancelled', command: exit.command}})
  } else if (exit && !succeeded(exit) && !(blocked && exit.kind === 'exited')) {
    problems.push({problem: scriptFailed(exit, caught, blocking)})
  }
  // A later try has passed, but does not excuse this one.
  if (blocking && problems.length === 0 && !blocked)
    problems.push({problem: scriptFailed(blocking.exit, caught, blocking)})
  if (obstacle) problems.push({problem: obstacle})
  const hadTests = ledger.some(test => hasRun(test) && !test.hook) || script?.hasUncaught
  // A script's own invocation holds only what no caught runner does.
  const runners = parts.filter(({invocation}) => invocation.caught || parts.length === 1)
  const mayBeEmpty = allowEmpty || runners.every(({invocation}) => invocation.mayBeEmpty)
  if (problems.length === 0 && !mayBeEmpty && !hadTests) {
    problems.push({problem: {kind: 'no-tests', code: 'no-tests', allSkipped: ledger.length > 0}})
  }
  const tests = [...failedParts, ...parts.flatMap(part => part.tests)]
  const blocks = blocked || problems.length > 0 || failedParts.some(part => part.blocks)
  const ids = numbered(tests.map(test => test.id))
  const list = (invocation: Invocation): ResultInvocation[] => {
    if (!invocation.caught) return []
    const {runner, command, folder} = invocation.caught
    const part = parts.find(({tries}) => tries.includes(invocation))
    const own = part?.tries.length === 1 ? part : assess(invocation)
    const verdict = (part ?? own).blocks ? 'fail' : 'pass'
    return [{runner, command, folder, verdict, counts: own.counts, counted: part ? undefined : false}]
  }
  return {
    blocks,
    counts,
    tests: tests.map((test, index) => ({...test, id: ids[index] ?? test.id})),
    problems,
    assumed: [
      ...(parts.length === 0 && !(blocking && !blocking.tests) ? [{code: 'nothing-caught'} as const] : []),
      ...(script?.assumed ?? []),
      ...parts.flatMap(part => part.assumed)
    ],
    remarks: parts.flatMap(part => part.remarks),
    proofs: parts.flatMap(part => part.proofs),
    invocations: script && invocations.flatMap(list),
    ledger,
    // A pipe can hide a failed set-up behind an exit code of 0.
    passedParts: blocks && ledger.length === 0 ? [] : passed
  }
}

function scriptFailed(exit: Exit, caught: 'nothing' | 'passed' | 'excused', failed: ScriptTry | undefined): Problem {
  const {commands = [], message: quote} = failed?.failure ?? {}
  const command = commands.length === 1 ? commands[0] : undefined
  const when = failed && !failed.tests ? 'before-tests' : caught
  return {kind: 'unexplained-exit', code: 'script-failed', exit, caught: when, command, quote}
}
