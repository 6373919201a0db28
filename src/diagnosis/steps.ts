import {formatSeconds, shorten} from '../system/text.ts'
import {type Clock, STAMP} from './clock.ts'
import type {StepRow, TestStep, TimedAttempt} from './model.ts'

const MARK =
  /^[ \t]*(STEP:|END STEP:|> Enter|< Exit|\[(?:FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\]|Failure recorded during|In \[[\w ()]{1,40}\] at:) (.*)/gm
const STAMPED = new RegExp(String.raw` (?:@ )?(${STAMP})(?: \(\S+\))?\s*$`)
const MAX_STEPS = 2000

export interface StepMark {
  readonly kind: 'step' | 'node' | 'end' | 'failure'
  readonly text: string
  readonly location?: string
  readonly stamp?: string
}

/** The lines of Ginkgo's timeline in a test's output. */
export function readMarks(output: string): StepMark[] {
  const marks: StepMark[] = []
  for (const [, sign = '', rest = ''] of output.matchAll(MARK)) {
    const stamped = STAMPED.exec(rest)
    if (sign.startsWith('In ')) {
      // A failure's time comes with its location, after all the lines of its message.
      const last = marks.at(-1)
      if (last?.kind === 'failure' && !last.stamp) marks[marks.length - 1] = {...last, stamp: stamped?.[1]}
      continue
    }
    const kind = sign === 'STEP:' ? 'step' : sign === '> Enter' ? 'node' : /^(END|<)/.test(sign) ? 'end' : 'failure'
    const said = rest.slice(0, stamped?.index)
    const dash = said.lastIndexOf(' - ')
    const location = dash >= 0 && /\.go:\d+$/.test(said) ? said.slice(dash + 3) : undefined
    const text = shorten((location ? said.slice(0, dash) : said).trim(), 300)
    marks.push({kind, text, location: location?.split(/[\\/]/).at(-1), stamp: stamped?.[1]})
  }
  return marks
}

/** A step lasts until the next one starts or its node ends; the last one until `endedAt`. */
export function stepsOf(
  marks: readonly StepMark[],
  clock: Clock,
  outcome: {endedAt?: number; failed: boolean}
): TestStep[] {
  const timeOf = ({stamp}: StepMark): number | undefined => (stamp && clock(stamp)) || undefined
  const hasOnlySteps = marks.every(({kind}) => kind === 'step')
  const steps = marks.flatMap((mark, index): TestStep[] => {
    const {kind, text, location} = mark
    if (kind === 'failure' || kind === 'end') return []
    let after = index + 1
    while (marks[after]?.kind === 'failure') after++
    const next = marks[after]
    const [startedAt, endedAt] = [timeOf(mark), next ? timeOf(next) : outcome.endedAt]
    const seconds = startedAt && endedAt && Math.max(0, endedAt - startedAt) / 1000
    // Without nodes, nothing says where the failure came, and the last step is the best guess.
    const failed = (outcome.failed && (after > index + 1 || (hasOnlySteps && !next))) || undefined
    return [{text, location, startedAt, seconds, failed, node: kind === 'node' || undefined}]
  })
  if (steps.length <= MAX_STEPS) return steps
  const weight = (step: TestStep): number => (step.failed ? Number.MAX_VALUE : (step.seconds ?? 0))
  const kept = new Set(steps.toSorted((a, b) => weight(b) - weight(a)).slice(0, MAX_STEPS))
  return steps.filter(step => kept.has(step))
}

/** Generated names and numbers differ between attempts. */
const keyOf = ({text, location = ''}: TestStep): string =>
  `${location} ${text.replace(/\S+/g, word => (/\d|\w[-_/]\w/.test(word) ? '#' : word))}`

/** Puts the same step of every attempt into one row. */
export function alignSteps(attempts: readonly TimedAttempt[]): StepRow[] {
  const order: (TestStep | null)[][] = []
  const rowOf = new Map<string, (TestStep | null)[]>()
  for (const [column, {steps}] of attempts.entries()) {
    const seen = new Map<string, number>()
    let next = 0
    for (const step of steps) {
      const key = keyOf(step)
      seen.set(key, (seen.get(key) ?? 0) + 1)
      const known = rowOf.get(`${seen.get(key)} ${key}`)
      const row = known ?? attempts.map(() => null)
      if (!known) order.splice(next, 0, row)
      rowOf.set(`${seen.get(key)} ${key}`, row)
      row[column] = step
      next = known ? order.indexOf(known) + 1 : next + 1
    }
  }
  const rows = order
    .filter(steps => steps.some(step => step && (!step.node || step.failed || (step.seconds ?? 0) >= NODE_SECONDS)))
    .map(steps => ({steps, slowIn: [...attempts.keys()].filter(column => isSlow(steps, column, attempts))}))
  return rows.length > 1 || rows.some(({steps, slowIn}) => slowIn.length > 0 || steps.some(step => step && !step.node))
    ? rows
    : []
}

/** A node's own time gets a row from here on. */
const NODE_SECONDS = 0.5
const SLOW = {times: 3, bySeconds: 1}
const DOMINANT = {share: 0.8, seconds: 5}

/** The longest that a step took in an attempt that passed, and in which. */
function baselineOf(
  steps: StepRow['steps'],
  attempts: readonly TimedAttempt[]
): {seconds: number; label: string} | undefined {
  const passed = attempts.flatMap(({status, label}, column) => {
    const seconds = steps[column]?.seconds
    return status === 'passed' && seconds !== undefined ? {seconds, label} : []
  })
  return passed.sort((a, b) => b.seconds - a.seconds)[0]
}

/** Far slower than when the test passed; or, where it never did, most of the attempt. */
function isSlow(steps: StepRow['steps'], column: number, attempts: readonly TimedAttempt[]): boolean {
  const seconds = steps[column]?.seconds ?? 0
  const attempt = attempts[column]
  if (attempt?.status !== 'failed' || seconds < SLOW.bySeconds) return false
  const usual = baselineOf(steps, attempts)?.seconds
  if (usual !== undefined) return seconds >= usual * SLOW.times && seconds >= usual + SLOW.bySeconds
  const total = attempt.steps.reduce((sum, step) => sum + (step.seconds ?? 0), 0)
  return attempt.steps.some(step => !step.node) && seconds >= DOMINANT.seconds && seconds >= total * DOMINANT.share
}

/** A sentence on the slowest of the steps that took unusually long. */
export function describeSlowStep(rows: readonly StepRow[], attempts: readonly TimedAttempt[]): string | undefined {
  const [slowest] = rows
    .flatMap(({steps, slowIn}) => slowIn.map(column => ({steps, column, step: steps[column] as TestStep})))
    .sort((a, b) => (b.step.seconds ?? 0) - (a.step.seconds ?? 0))
  if (!slowest) return undefined
  const {steps, column, step} = slowest
  const usual = baselineOf(steps, attempts)
  const against = usual
    ? `but ${formatSeconds(usual.seconds)} in ${usual.label}, which passed`
    : `which lasted ${formatSeconds(attempts[column]?.seconds ?? 0)}`
  const took = `took ${formatSeconds(step.seconds ?? 0)} in ${attempts[column]?.label}`
  return `The step "${shorten(step.text, 120)}" ${took}, ${against}.`
}

/**
 * What a test printed between Ginkgo's own lines, each with the start of its step, or the time of the failure that it
 * follows. The attempt's own failure is left out, since the timeline has that in one piece.
 */
export function outputLinesOf(attempt: TimedAttempt): {text: string; after?: number}[] {
  const {output, steps, message, detail, endedAt} = attempt
  const ofFailure = new Set(`${message}\n${detail ?? ''}`.split('\n').map(line => line.trim()))
  let [next, failures] = [0, 0]
  let after: number | undefined
  let isInFirstFailure = false
  return output.split('\n').flatMap(text => {
    const [mark] = text.length < 2000 ? readMarks(text) : []
    if (!mark) return text.trim() === '' || (isInFirstFailure && ofFailure.has(text.trim())) ? [] : [{text, after}]
    const isFailure = mark.kind === 'failure' && steps.length > 0
    isInFirstFailure = isFailure && ++failures === 1
    const {startedAt = 0, seconds = 0} = steps[next - 1] ?? {}
    // A later failure, as in the clean-up, ends the step that it is in.
    if (isFailure) after = isInFirstFailure ? endedAt : Math.max(endedAt, startedAt + seconds * 1000)
    else if (mark.kind !== 'end' && steps[next]?.text === mark.text) after = steps[next++]?.startedAt
    return []
  })
}
