import {exampleOf, type Failure} from '../results/failure.ts'
import {hasFailed, hasRun} from '../results/status.ts'
import {type Attempt, caseKey, type TestCase} from '../results/test.ts'
import {firstLine, formatSeconds, listSome, shorten} from '../system/text.ts'
import type {Sample} from './experiment.ts'
import {isBelow} from './names.ts'

/** What one run says of one test. */
export type Outcome =
  | {readonly kind: 'passed'}
  | {readonly kind: 'failed'; readonly failure: Attempt}
  /** The test did not run, or it passed in a run that broke in another way. */
  | {readonly kind: 'unclear'; readonly why: string; readonly ran: boolean}

const SHOWN_LINES = 15

export function copiesIn(cases: readonly TestCase[], test: TestCase): TestCase[] {
  const same = cases.filter(other => other.id === test.id)
  return same.filter(other => caseKey(other) === caseKey(test) || other.group === undefined || test.group === undefined)
}

/** A failure counts even where the runner's own retry made up for it. */
export function outcomeOf(
  {cases, problems}: Pick<Sample, 'cases' | 'problems'>,
  test: TestCase,
  redact: (text: string) => string
): Outcome {
  const copies = copiesIn(cases, test)
  const failuresOf = (tests: readonly TestCase[]): Attempt[] =>
    tests.flatMap(({attempts}) => attempts).filter(({status}) => status === 'failed')
  const [own] = failuresOf(copies)
  // A parent only says that a subtest failed, which would make all its failures alike.
  const failure = (own?.echo && failuresOf(cases.filter(other => isBelow(other, test))).find(({echo}) => !echo)) || own
  // Before anything is shortened, which could leave half a secret.
  const redacted = <F extends Failure>(one: F): F => ({
    ...one,
    message: redact(one.message),
    detail: one.detail && redact(one.detail)
  })
  if (failure) return {kind: 'failed', failure: redacted(failure)}
  const ran = copies.some(hasRun)
  const hook = cases.find(other => other.hook && hasFailed(other) && other.group === test.group)
  const hookFailure =
    hook && `${hook.name || hook.classname} failed: ${exampleOf(redacted(hook.attempts.at(-1) ?? {message: ''}))}`
  const trouble = hookFailure ?? problems[0]?.message
  if (trouble === undefined && ran) return {kind: 'passed'}
  const skip = copies.flatMap(copy => copy.attempts).find(({deliberate}) => deliberate)
  const failed = cases.filter(other => !other.hook && hasFailed(other))
  const absence = skip
    ? `It was skipped: ${firstLine(redact(skip.message)) || 'no reason given'}`
    : failed.length > 0
      ? `It was probably cut off by the failure of ${quoteNames(failed, redact)}. Fix that first.`
      : "It is not in the report, or was left out. Check the command's filters."
  return {kind: 'unclear', ran, why: shorten(redact(trouble ?? absence), 1000)}
}

/** A name is redacted before it is shortened, which could leave half a secret. */
export function quoteNames(tests: readonly TestCase[], redact: (text: string) => string): string {
  return listSome(tests.map(({name}) => `"${shorten(redact(name), 120)}"`))
}

export function timeOf({startedAt, endedAt}: Sample): string {
  return formatSeconds((endedAt - startedAt) / 1000)
}

export function lastLines({tail}: Pick<Sample, 'tail'>): string[] {
  const lines = tail.slice(-20_000).trimEnd().split('\n').slice(-SHOWN_LINES)
  return tail.trim() === '' ? [] : ['The end of its output:', ...lines.map(line => `  ${shorten(line, 300)}`)]
}
