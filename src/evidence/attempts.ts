// Reads from the reports what the failed tests, and the tests around them, printed.

import {type FoundAttempt, findAttempts, folderOfRound, timingOf, withViews} from '../diagnosis/attempts.ts'
import {STAMP} from '../diagnosis/clock.ts'
import type {OtherTest, TimedAttempt} from '../diagnosis/model.ts'
import {processOf} from '../diagnosis/processes.ts'
import {areUnrelated, didRun, neighboursOf, type Schedule, type Slot, scheduleOf} from '../diagnosis/schedule.ts'
import {readMarks, type StepMark} from '../diagnosis/steps.ts'
import {templateOf} from '../diagnosis/template.ts'
import {ReportFile} from '../junit/file.ts'
import {readOutput} from '../junit/output.ts'
import type {ResultTest} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import {everFailed} from '../results/status.ts'
import type {Attempt, TestCase} from '../results/test.ts'
import {groupBy, remembering} from '../system/collections.ts'

const MAX_OUTPUT = 4 * 1024 * 1024
/** With more failures than `broken`, they hardly have a cause each: `studied` of them are looked at closely. */
const FAILURES = {broken: 50, studied: 20}
/** Of other tests' output: how many tests are read, and how much of each. */
const OTHERS = {passed: 200, characters: 32 * 1024}
const FIRST_STAMP = new RegExp(String.raw`(?:Enter \[|STEP:).{0,900}?[ m](${STAMP})`)
const OPENING = {characters: 1024, tests: 50_000}

interface Printed extends FoundAttempt {
  readonly output: string
  readonly marks: readonly StepMark[]
  readonly studied: boolean
}

type Redact = (text: string) => string

/** Every attempt of each of `tests`, redacted. Their output is at most `outputBudget` characters in all. */
export function readAttempts(
  tests: readonly ResultTest[],
  rounds: readonly Round[],
  {redact, outputBudget}: {readonly redact: Redact; readonly outputBudget: number}
): TimedAttempt[][] {
  const found = findAttempts(tests, rounds, redact)
  let unread = found.flat().filter(({attempt}) => attempt.output).length
  let budget = outputBudget
  const printed: Printed[][] = []
  for (const [index, ofTest] of found.entries()) {
    const studied = tests.length <= FAILURES.broken || index < FAILURES.studied || tests[index]?.verdict === 'flaky'
    const read: Printed[] = []
    for (const one of ofTest) {
      const spans = one.attempt.output
      const output = spans ? redact(readOutput(spans, Math.min(MAX_OUTPUT, Math.floor(budget / unread--)))) : ''
      budget -= output.length
      read.push({...one, output, studied, marks: studied ? readMarks(output) : outermostMarks(output)})
    }
    printed.push(read)
  }
  const schedules = new Map<Round, Schedule>()
  for (const [round, inRound] of groupBy(printed.flat(), ({round}) => round)) {
    const stamps = inRound.flatMap(({marks}) => [marks[0]?.stamp ?? [], marks.at(-1)?.stamp ?? []].flat())
    const searched = stamps.length > 0 && tests.length <= FAILURES.broken ? round.cases.filter(didRun) : []
    schedules.set(round, scheduleOf(round, stamps, readFirstStamps(searched)))
  }
  const otherOf = remembering((slot: Slot): OtherTest => {
    const {test, attempt, from, to} = slot
    const output = (): string => redact(readOutput(attempt.output ?? [], OTHERS.characters))
    return {name: redact(test.name), process: processOf(slot), from, to, output}
  })
  function timed(printed: Printed): Omit<TimedAttempt, 'view'> {
    const {round, test, attempt, label, output, marks, studied} = printed
    const {status, message, detail} = attempt
    const schedule = schedules.get(round) as Schedule
    const timing = timingOf(printed, marks, schedule.clock)
    const window = timing.timing === 'test' ? timing.window : undefined
    const around = studied && status === 'failed' ? neighboursOf(schedule, test, window) : undefined
    return {
      ...{...timing, label, status, output, studied},
      othersAt: time => schedule.runningAt(time).flatMap(slot => (areUnrelated(test, slot.test) ? otherOf(slot) : [])),
      message: redact(message),
      detail: detail && redact(detail),
      steps: studied ? timing.steps : [],
      seed: round.seed,
      neighbours: around && {
        ...around,
        before: around.before.map(name => redact(name)),
        during: around.during.map(name => redact(name))
      },
      consoleFile: round.startedAt === undefined ? undefined : `${folderOfRound(round)}/console.log`
    }
  }
  return printed.map(ofTest => withViews(ofTest.map(timed)))
}

/** What some tests that passed printed, beside tests that failed, by its templates. Such lines are no sign of trouble. */
export function readRoutine(rounds: readonly Round[]): Map<number, string> {
  const printing = rounds
    .filter(round => round.failed)
    .flatMap(({cases}) => cases.filter(test => test.attempts[0]?.output && !everFailed(test)))
  const every = Math.ceil(printing.length / OTHERS.passed)
  const templates = new Map<number, string>()
  for (const {attempts} of printing.filter((_, index) => index % every === 0)) {
    const output = readOutput(attempts[0]?.output ?? [], OTHERS.characters)
    for (const line of output.split('\n')) templates.set(templateOf(line.trim()), line.trim())
  }
  return templates
}

/** Enough to tell when the test ran. */
function outermostMarks(output: string): StepMark[] {
  return [...readMarks(output.slice(0, 1000)).slice(0, 1), ...readMarks(output.slice(-1000)).slice(-1)]
}

/** The first time in each attempt's timeline, which is all that a Ginkgo report tells of when a spec began. */
function readFirstStamps(tests: readonly TestCase[]): Map<Attempt, string> {
  const stamps = new Map<Attempt, string>()
  const untimed = tests.slice(0, OPENING.tests).flatMap(test => test.attempts.filter(({startedAt}) => !startedAt))
  const spans = untimed.flatMap(attempt => attempt.output?.map(span => ({attempt, ...span})) ?? [])
  try {
    for (const [path, inFile] of groupBy(spans, span => span.path)) {
      ReportFile.use(path, file => {
        for (const span of inFile) {
          const [start, end] = [span.start / file.encoding.width, span.end / file.encoding.width]
          const [, stamp] = FIRST_STAMP.exec(file.read(start, Math.min(end, start + OPENING.characters))) ?? []
          if (stamp) stamps.set(span.attempt, stamp)
        }
      })
    }
  } catch {
    // A report has gone, which the evidence says elsewhere. The order of the cases stands in for their times.
    stamps.clear()
  }
  return stamps
}
