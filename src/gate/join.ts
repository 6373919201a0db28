// The verdict on a script, from those on its invocations and from its own exit code.
import {addCounts, RESULT_VERSION, type Result, type ResultTest, type RunIdentity} from '../results/result.ts'
import {hasRun} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import {concatenated, unique} from '../system/collections.ts'
import {describeExit, type Exit, succeeded} from '../system/process.ts'
import {type Ledger, numbered} from './ledger.ts'
import {CANCELLED} from './rounds.ts'

/** A caught invocation, or what the user's reports hold beside those. */
export interface JudgedPart {
  readonly result: Result
  readonly ledger: Ledger
  /** Says which invocation a problem is about. */
  readonly name?: string
}

export interface Joining {
  readonly parts: readonly JudgedPart[]
  /** The script's. Missing where the last part has accounted for it. */
  readonly exit?: Exit
  /** From outside any invocation. */
  readonly problems: readonly Problem[]
  readonly assumptions: readonly string[]
  readonly allowEmpty: boolean
  readonly run: RunIdentity
}

const NOTHING_CAUGHT =
  "No test runner was caught and there is no `reports`, so the step's exit code is the verdict. Put " +
  '`$FLAKEGATE_EXEC` before the runner, or name its JUnit files in `reports`.'

/** One package or suite may have no tests. Whether any ran is asked of the step as a whole. */
const isEmptiness = (problem: Problem): boolean => problem.kind === 'no-tests'

/** Whether it blocks the step. */
export function blocks({verdict, problems, tests}: Result): boolean {
  const onlyEmpty = problems.length > 0 && problems.every(isEmptiness) && !tests.some(test => test.blocks)
  return verdict === 'fail' && !onlyEmpty
}

/** The step passes only if the script exits with 0 and every invocation passes. */
export function joinResults({parts, exit, allowEmpty, run, ...outside}: Joining): Result {
  const results = parts.map(part => part.result)
  const problems = [...parts.flatMap(namedProblems), ...outside.problems]
  const blocked = problems.length > 0 || results.some(blocks)
  const exitProblem = exit && problemOfExit(exit, results, blocked)
  if (exitProblem) problems.push(exitProblem)
  const anyRan = parts.some(({ledger}) => ledger.some(test => hasRun(test) && !test.hook))
  if (parts.length > 0 && !anyRan && !allowEmpty && !blocked && !exitProblem) {
    const message = "No test ran. Check the runner's filters and any `reports`, or set allow-empty if this is expected."
    problems.push({kind: 'no-tests', message})
  }
  const assumptions = unique([
    ...(parts.length === 0 ? [NOTHING_CAUGHT] : []),
    ...outside.assumptions,
    ...results.flatMap(result => result.assumptions)
  ])
  const counts = addCounts(results)
  return {
    version: RESULT_VERSION,
    verdict: blocked || problems.length > 0 ? 'fail' : 'pass',
    completeness: assumptions.length > 0 ? 'assumed' : 'verified',
    assumptions,
    counts,
    problems: once(problems, problem => problem.message),
    tests: keptApart(parts),
    advice: once(concatenated(results.map(result => result.advice)), advice => advice.text),
    artifacts: [],
    run
  }
}

function namedProblems({result, name}: JudgedPart): Problem[] {
  const problems = result.problems.filter(problem => !isEmptiness(problem))
  return problems.map(({kind, message}) => ({
    kind,
    message: name && kind !== 'cancelled' ? `${name}: ${message}` : message
  }))
}

function problemOfExit(exit: Exit, results: readonly Result[], blocked: boolean): Problem | undefined {
  if (exit.kind === 'cancelled') return CANCELLED
  // An invocation that blocks has handed the script an error.
  if (succeeded(exit) || (blocked && exit.kind === 'exited')) return undefined
  const excused = results.some(({counts}) => counts.flaky + counts.quarantined > 0)
  const why = excused
    ? ", though every failed test was excused. Either a later command in it failed, or it reads the runner's output or " +
      'report, which still show the first failure. In that case go by the exit code instead, or set `reports`, so ' +
      'that Flakegate can run all of the script again.'
    : results.length > 0
      ? ', but no caught test failed. See its output for the command that did.'
      : '. Flakegate caught no test runner in it, so see its output for the cause.'
  return {kind: 'unexplained-exit', message: `The script ${describeExit(exit)}${why}`}
}

/** As within one invocation, the second and later of one id get a number. */
function keptApart(parts: readonly JudgedPart[]): ResultTest[] {
  const tests = parts.flatMap(({result, ledger}) => {
    const ids = new Set(result.tests.length > 0 ? ledger.map(test => test.id) : [])
    return result.tests.map(test => (ids.has(test.id) ? test : {...test, id: test.id.replace(/ \(\d+\)$/, '')}))
  })
  const ids = numbered(tests.map(test => test.id))
  return tests.map((test, index) => ({...test, id: ids[index] ?? test.id}))
}

function once<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map(item => [keyOf(item), item])).values()]
}
