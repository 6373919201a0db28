import type {Problem} from '../results/test.ts'
import type {Observation} from '../runners/runner.ts'
import {describeExit, type Exit} from '../system/process.ts'
import {endedFailed} from './ledger.ts'

export type Outcome = 'success' | 'failure' | 'cancelled' | 'skipped'

const LOOK = 'Look in its output for a crash, a build error or a later command that failed.'

/** Rule 3 for a command that Flakegate ran. */
export function exitProblem(exit: Exit, observation: Observation, command: string): Problem | undefined {
  const ended = `${command} ${describeExit(exit)}`
  if (exit.kind === 'not-started')
    return unexplained(`${ended}. Install it in an earlier step, or correct the command.`)
  if (exit.kind !== 'exited' || endedBySignal(exit.code)) {
    return unexplained(`${ended}, which no failed test explains. Check for a time limit or a lack of memory.`)
  }
  if (exit.code === 126 || exit.code === 127) {
    return unexplained(`${ended}: the shell could not find or start a program. Install it, or correct the command.`)
  }
  if (exit.code === 0 || observation.harmlessExit || explained(observation)) return undefined
  return unexplained(`${ended}, but its reports show no failed test. ${LOOK}`)
}

/** Rule 3 for an earlier step. */
export function outcomeProblem(outcome: Outcome | undefined, observation: Observation): Problem | undefined {
  if (outcome === 'cancelled' || outcome === 'skipped') {
    const message = `The step that runs the tests was ${outcome}, so its reports prove nothing. Run it again.`
    return {kind: 'incomplete-run', message}
  }
  if (outcome !== 'failure' || explained(observation)) return undefined
  return unexplained(`The step that ran the tests failed, but its reports show no failed test. ${LOOK}`)
}

/** Shells report a child that a signal ended as 128 plus its number; `timeout` uses 124. */
function endedBySignal(code: number): boolean {
  return code === 124 || (code > 128 && code < 160)
}

function explained({cases, problems}: Observation): boolean {
  const aboutFiles = (problem: Problem): boolean => problem.kind === 'no-report' || problem.kind === 'unreadable-report'
  return cases.some(endedFailed) || problems.some(problem => !aboutFiles(problem))
}

function unexplained(message: string): Problem {
  return {kind: 'unexplained-exit', message}
}
