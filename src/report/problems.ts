// The words for what blocks a run: the cause, and then the fix.
import type {Obstacle, ProblemReason, Some, WayToCatch} from '../results/reasons.ts'
import type {Problem} from '../results/test.ts'
import {describeExit} from '../system/process.ts'
import {firstLine, formatSeconds, listSome, plural, shorten} from '../system/text.ts'
import {describeRunnerReason, isRunnerReason} from './runner-reasons.ts'
import {type Wording, word} from './wording.ts'

/** Each ends a sentence. */
export const WAYS_TO_CATCH: Readonly<Record<WayToCatch, string>> = {
  'give-run': 'give the test step as `run`',
  'drop-rerun': 'give the whole test step as `run`, with no `rerun`',
  'drop-arguments': 'take "$@" out of `run`',
  // Nothing is caught on Windows.
  'use-exec':
    process.platform === 'win32'
      ? "give the runner's own command as `run`"
      : 'put `$FLAKEGATE_EXEC` before the runner in the script, with `intercept` on'
}

const LOOK = 'Look in its output for a crash, a build error or a later command that failed.'

const WHY_NO_RESULT =
  'Such a job failed or was cancelled before Flakegate ended, lacks `record: artifact`, or is not in the `needs` of this one.'

/** Each follows "The script exited with code 1". */
const SCRIPT_FAILED = {
  'before-tests': ' before Flakegate had seen a test start.',
  nothing: ', and Flakegate caught no test runner in it.',
  passed: ', but no caught test failed.',
  excused:
    ', though every failed test was excused. Either a later command in it failed, or it reads something that still ' +
    "shows the first failure. If it reads the runner's report, set `confirm: always`. If it reads the runner's output, " +
    'go by the exit code instead, or name the report that it makes of that in `reports`.'
}

const PROBLEMS: Wording<ProblemReason> = {
  cancelled({running = [], stuck = [], command}) {
    const then = command ? ` It was running "${shorten(command, 300)}".` : wereRunning(running)
    const fix = running.length > 0 ? ' If a test hangs, set hang-timeout to have it stopped and retried.' : ''
    return [`The run was cancelled before it had a verdict.${then} Run it again.${fix}`, ...stuck].join('\n')
  },
  'rerun-timeout': ({seconds, running}) =>
    `The reruns used up rerun-timeout (${formatSeconds(seconds)}) and were stopped.${wereRunning(running)} Raise it, or rerun less.`,
  'before-rerun-failed': ({exit, attempt}) =>
    `before-rerun ${describeExit(exit)}, so attempt ${attempt} did not start. See its output, and fix it.`,
  'own-error': ({error, command}) => (command === undefined ? error : `"${command}": ${error}`),
  'unexplained-exit'({exit, attempt, suggests}) {
    const ended = `${attempt > 1 ? `The rerun (attempt ${attempt})` : 'The test command'} ${describeExit(exit)}`
    if (suggests === 'other-failure') return `${ended}, but its reports show no failed test. ${LOOK}`
    if (suggests === 'limit')
      return `${ended}, which no failed test explains. Check for a time limit or a lack of memory.`
    return exit.kind === 'not-started'
      ? `${ended}. Install it in an earlier step, or correct the command.`
      : `${ended}: the shell could not find or start a program. Install it, or correct the command.`
  },
  'earlier-step': ({outcome}) =>
    outcome === 'failure'
      ? `The step that ran the tests failed, but its reports show no failed test. ${LOOK}`
      : `The step that runs the tests was ${outcome}, so its reports prove nothing. Run it again.`,
  'script-failed'({exit, caught, command, quote}) {
    const ended = `The script ${describeExit(exit)}${SCRIPT_FAILED[caught]}`
    const said = quote === undefined ? '' : ` It said: ${shorten(quote, 400)}`
    return `${ended}${command === undefined ? '' : ` The command that failed: ${shorten(command, 300)}.`}${said}`
  },
  'stopped-by-script': ({signal}) =>
    `It was stopped by ${signal} before it had a verdict. If a time limit in the script did that, raise it, since ` +
    'reruns count towards it. If the command is no test run, put FLAKEGATE_INTERCEPT=off before it.',
  'publishing-failed': ({exit}) => `The tests passed, but what follows them ${describeExit(exit)}. See its output.`,
  'never-ran': unrun => `${subjectOf(unrun)} never ran, because ${unrun.cause}. ${howToFinish(unrun)}`,
  'cut-by-quarantined': () =>
    'A quarantined test failed, others were skipped, and none passed, so its failure has probably cut the run ' +
    "short. Switch the runner's fail-fast off, or leave the quarantined test out of the run.",
  'later-command': () =>
    'The script starts its tests more than once. A failure kept a later command from running, and a rerun gives that ' +
    'command only a part of its tests. Give each command a step of its own, or make the script go on after a failure.',
  'too-many-failures': ({failed, limit, ran}) =>
    `${plural(failed, 'test')} failed, more than max-failures allows (${ran === undefined ? limit : `${limit}% of the ${ran} that ran`}), ` +
    'so the build counts as broken and nothing more was rerun. Fix the common cause, or raise max-failures.',
  'no-tests': ({allSkipped}) =>
    `No test ran${allSkipped ? ': every one was skipped' : ''}. Check the command's filters and any \`reports\`, or set ` +
    'allow-empty if this is expected.',
  'hidden-by-pipe': () =>
    'Flakegate saw no test run, though this job runs tests on the default branch, and a pipe in `run` may have hidden ' +
    'a failure. See its output. Set `shell: bash`, under which such a failure fails the script, or allow-empty if ' +
    'this is expected.',
  'uncaught-failure': ({command, quote}) =>
    `"${command}" ran uncaught and reported a failure ("${quote}"), but the script exited with 0. Put ` +
    '`$FLAKEGATE_EXEC` before it to have its flakes rerun, or FLAKEGATE_INTERCEPT=off if it is meant to fail.',
  'no-report'({globs, found}) {
    const where = globs.length > 0 ? ` at ${globs.join(', ')}` : ''
    if (found === 'nothing-from-rerun') {
      return `The rerun left no fresh report${where}, so nothing shows that a test passed. Make it write JUnit where the first run did.`
    }
    return found === 'other-xml'
      ? `None of the files${where} is a JUnit report. Point \`reports\` at the files that the test runner writes.`
      : 'The test command left no report. See its output for a crash, and check that a script passes "$@" to the runner.'
  },
  'stale-report': ({files}) =>
    `A report is stale: ${listOf(files)} was there before the tests ran, and they did not write it. ` +
    'Check that the command writes its report there, or delete old reports first.',
  'not-confirmed': ({tries, obstacle}) =>
    `Every failure was excused, but the command never passed as a whole, in ${plural(tries, 'more run')}. ` +
    describeObstacle(obstacle),

  'results-not-listed': ({error}) => `The jobs' results could not be listed: ${error}. Re-run this job.`,
  'result-unreadable': ({artifact, error}) =>
    `The result ${shorten(artifact, 200)} could not be read: ${shorten(error, 300)}. Re-run its job, with the same version of Flakegate as this one.`,
  'results-not-read': ({count}) =>
    `${count} more results were not read: there are too many, or too many are large or unreadable.`,
  'label-shared': ({label, jobs, ranAgain}) =>
    `${jobs} jobs share the label ${label}, and only ${ranAgain} ran again, so their results cannot be told apart. Give each job its own label, or re-run all jobs.`,
  'no-result': () => `No job left a result. ${WHY_NO_RESULT}`,
  'too-few-results': ({jobs, expected, labels}) =>
    `Only ${jobs} of ${plural(expected, 'job')} left a result. Found: ${listSome(labels, 10)}. ${WHY_NO_RESULT}`,
  'labels-absent': ({absent, labels}) =>
    `No result from ${listSome(absent, 20)}. Found: ${listSome(labels, 10)}. ${WHY_NO_RESULT}`
}

export function describeProblem(problem: Problem): string {
  return isRunnerReason(problem) ? describeRunnerReason(problem) : word<ProblemReason>(PROBLEMS, problem)
}

function describeObstacle(obstacle: Obstacle): string {
  const reset = 'If the suite cannot run twice, reset what it leaves behind in `before-rerun`.'
  switch (obstacle.is) {
    case 'failure':
      return `In the last, "${obstacle.test}" failed: ${shorten(firstLine(obstacle.failure), 300)}\nLook for something that tests share. ${reset}`
    case 'problem':
      return `The failed tests hid another failure. ${describeProblem(obstacle.problem)}`
    case 'missing':
      return `The last left out ${testsIn(obstacle.tests)}. Turn off whatever makes the runner skip tests that have passed.`
    case 'order':
      return 'The last ran the tests in another order. Give the runner a fixed seed, or set `confirm: never`.'
    case 'time':
      return `The last took far longer than the first run, and was stopped. ${reset}`
  }
}

function wereRunning(names: readonly string[] = []): string {
  return names.length > 0 ? ` Running then: ${listSome(names.map(name => `"${shorten(name, 200)}"`))}.` : ''
}

export function listOf({names, count}: Some): string {
  return count > names.length ? `${names.join(', ')} and ${count - names.length} more` : names.join(', ')
}

/** `2 tests ("a", "b")`. */
export function testsIn({names, count}: Some): string {
  return `${plural(count, 'test')} (${listOf({names: names.map(name => `"${shorten(name, 200)}"`), count})})`
}

type Unrun = Omit<ProblemReason & {code: 'never-ran'}, 'code'>

export function subjectOf({tests, group}: Unrun): string {
  return tests ? testsIn(tests) : group === undefined ? 'Some tests' : `Some tests of ${group}`
}

export function howToFinish({fix}: Unrun): string {
  if (fix === 'other-problem') return 'Fix the other problem first.'
  return fix === 'runner'
    ? 'Flakegate could not finish the run: fix what stops it.'
    : `To let Flakegate finish the run, ${WAYS_TO_CATCH[fix]}.`
}
