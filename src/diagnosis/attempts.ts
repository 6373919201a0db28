// Finds each test's attempts in the rounds, and tells when they ran.

import type {TimeWindow} from '../clusters/record.ts'
import type {ResultTest} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import {roundFolder} from '../results/round-names.ts'
import {everFailed, hasPassed} from '../results/status.ts'
import type {Attempt, TestCase} from '../results/test.ts'
import {groupBy, unique} from '../system/collections.ts'
import type {Clock} from './clock.ts'
import type {TimedAttempt} from './model.ts'
import {packageFolderOf, processOf} from './processes.ts'
import {didRun} from './schedule.ts'
import {type StepMark, stepsOf} from './steps.ts'

/** How far back to look where an earlier step ran the tests and nothing says when. */
const UNKNOWN_START_MS = 60 * 60_000
const MAX_ATTEMPTS = 12
/** Events are stamped to the second, and a cause comes a little before its effect. */
const MARGIN_MS = 2000
/** Many runners print what a test logged only as they end. A view reaches to its round's end if that is this near. */
const PRINTING_MS = 5000
const CLEAN_UP = /^\[(?:DeferCleanup|(?:Just)?After)/

/** An attempt as its round holds it. */
export interface FoundAttempt {
  readonly round: Round
  readonly test: TestCase
  readonly attempt: Attempt
  readonly label: string
}

export function windowOf({startedAt, endedAt}: Pick<Round, 'startedAt' | 'endedAt'>): TimeWindow {
  return {from: startedAt ?? endedAt - UNKNOWN_START_MS, to: endedAt}
}

/** For each test, its attempts in order. */
export function findAttempts(
  tests: readonly ResultTest[],
  rounds: readonly Round[],
  redact: (text: string) => string
): FoundAttempt[][] {
  const failed = rounds.flatMap(round => round.cases.filter(everFailed).map(test => ({round, test})))
  const failedById = groupBy(failed, ({test}) => test.id)
  let byRedactedId: typeof failedById | undefined
  const originals = tests.map(({id, attempts}) => {
    // The result numbers tests that share an id, and may have lost a part of it to redaction.
    const ids = [id, id.replace(/ \(\d+\)$/, '')]
    if (id.includes('[REDACTED]')) byRedactedId ??= groupBy(failed, ({test}) => redact(test.id))
    const first = attempts.find(({status}) => status === 'failed')
    const everywhere = ids.map(key => failedById.get(key) ?? byRedactedId?.get(key)).find(Boolean) ?? []
    const inItsRound = everywhere.filter(({round}) => first && folderOfRound(round) === roundFolder(first))
    const namesakes = inItsRound.length > 0 ? inItsRound : everywhere
    const same = ({seconds, message}: Attempt): boolean =>
      seconds === first?.seconds && redact(message) === first.message
    return (namesakes.length > 1 && namesakes.find(({test}) => test.attempts.some(same))) || namesakes[0]
  })
  const wanted = rounds.map(({cases}) => cases.filter(({id}) => failedById.has(id)))
  return originals.map((original, index) => {
    if (!original) return []
    const named = new Set(tests[index]?.attempts.map(roundFolder))
    // Another invocation may have a test of the same id.
    const isItsOwn = (round: Round): boolean =>
      named.has(folderOfRound(round)) || round.invocation === original.round.invocation
    const ofGroup = ({group}: TestCase): boolean => !group || !original.test.group || group === original.test.group
    const all = rounds.flatMap((round, position): FoundAttempt[] => {
      const cases = (isItsOwn(round) && wanted[position]?.filter(({id}) => id === original.test.id)) || []
      const test = cases.find(one => one === original.test) ?? cases.find(ofGroup)
      const attempts = test?.attempts.filter(({status}) => status !== 'skipped') ?? []
      const labelOf = (own: number): string =>
        `attempt ${round.attempt ?? round.number}${attempts.length > 1 ? `.${own + 1}` : ''}`
      return test ? attempts.map((attempt, own) => ({round, test, attempt, label: labelOf(own)})) : []
    })
    const firstThat = (status: string): FoundAttempt[] =>
      all.filter(({attempt}) => attempt.status === status).slice(0, 3)
    const kept = unique([...firstThat('failed'), ...firstThat('passed'), all.at(-1), ...all]).slice(0, MAX_ATTEMPTS)
    return all.filter(found => kept.includes(found))
  })
}

type Timing = Pick<TimedAttempt, 'round' | 'process' | 'seconds' | 'steps' | 'window' | 'endedAt' | 'timing'>

const described = new WeakMap<Round, TimedAttempt['round']>()

function describeRound(round: Round): TimedAttempt['round'] {
  const known = described.get(round) ?? {
    ...windowOf(round),
    number: round.number,
    tests: round.cases.filter(didRun).length,
    passes: round.cases.filter(hasPassed).length,
    failures: round.cases.filter(everFailed).length,
    folders: new Set(round.cases.map(packageFolderOf))
  }
  described.set(round, known)
  return known
}

/** `marks` are from the attempt's output. */
export function timingOf({round, test, attempt}: FoundAttempt, marks: readonly StepMark[], clock: Clock): Timing {
  const {status, seconds} = attempt
  const timeOf = ({stamp}: StepMark): number[] | number => (stamp && clock(stamp)) || []
  const times = marks.flatMap(timeOf)
  const from = attempt.startedAt ?? times[0]
  // A timeline with nodes shows its own end. The report's time covers all of the runner's own tries.
  const whole = marks.some(({kind}) => kind === 'node')
  const known =
    from === undefined
      ? undefined
      : {from: Math.floor(from), to: Math.ceil(Math.max(times.at(-1) ?? 0, from + (whole ? 0 : seconds * 1000)))}
  const window = known ?? windowOf(round)
  const [failedAt] = marks.filter(({kind}) => kind === 'failure' && status === 'failed').flatMap(timeOf)
  const [cleanUpAt] = marks.filter(({kind, text}) => kind === 'node' && CLEAN_UP.test(text)).flatMap(timeOf)
  return {
    round: describeRound(round),
    process: processOf({test, attempt}),
    seconds: known && whole && test.attempts.length > 1 ? (known.to - known.from) / 1000 : seconds,
    steps: stepsOf(marks, clock, {endedAt: known?.to, failed: status === 'failed'}),
    window,
    endedAt: Math.max(window.from, Math.min(window.to, failedAt ?? cleanUpAt ?? window.to)),
    timing: known ? 'test' : round.startedAt === undefined ? 'guess' : 'command'
  }
}

/** Gives each of a test's attempts its margins. Two attempts meet where the second, or its round, starts. */
export function withViews<T extends Timing>(attempts: readonly T[]): (T & {view: TimeWindow})[] {
  const startOf = (index: number): number | undefined => {
    const [before, attempt] = [attempts[index - 1], attempts[index]]
    if (!before || !attempt) return undefined
    return before.round.number === attempt.round.number ? attempt.window.from : attempt.round.from
  }
  return attempts.map((attempt, index) => {
    const {from, to} = attempt.window
    const earliest = Math.min(from, startOf(index) ?? 0)
    const latest = Math.max(to, (startOf(index + 1) ?? Number.POSITIVE_INFINITY) - 1)
    const end = Math.max(to + MARGIN_MS, attempt.round.to - to <= PRINTING_MS ? attempt.round.to : 0)
    return {...attempt, view: {from: Math.max(from - MARGIN_MS, earliest), to: Math.min(end, latest)}}
  })
}

export function folderOfRound({number, attempt = number, invocation}: Round): string {
  return roundFolder({attempt, invocation})
}
