import {defiesRetry} from '../../results/no-retry.ts'
import type {Attempt, ProblemKind, Status} from '../../results/test.ts'
import {tryParseJson} from '../../system/errors.ts'
import type {DraftAttempt} from '../attempts.ts'
import type {Dialect, Draft} from '../reading.ts'

/** Flakegate's own `junit-file`. Properties hold what JUnit's elements cannot say. */
export const MERGED = {
  root: 'flakegate',
  problems: 'flakegate.problems',
  group: 'flakegate.group',
  id: 'flakegate.id',
  hook: 'flakegate.hook',
  /** JSON: every attempt in order, less the failures' text, which is in the elements. */
  attempts: 'flakegate.attempts'
} as const

const STATUSES: readonly Status[] = ['passed', 'failed', 'skipped']

/** How other tools are to see a test. One that ever passed has passed, unless no retry excuses its failure. */
export function outcomeOf(attempts: readonly Attempt[]): Status {
  const statuses = attempts.map(({status}) => status)
  if (statuses.includes('passed') && !attempts.some(defiesRetry)) return 'passed'
  return statuses.includes('failed') ? 'failed' : 'skipped'
}

export const merged: Dialect = {
  runners: [],
  wrote: ({root}) => root.name === MERGED.root,
  read(suite, reader) {
    if (suite.name === MERGED.problems) {
      for (const {results: [result] = []} of suite.cases) {
        const kind = (result?.attributes.type ?? 'unreadable-report') as ProblemKind
        reader.problems.push({kind, code: 'from-junit-file', text: result?.text ?? ''})
      }
      return []
    }
    return suite.cases.map(element => {
      const test = reader.draft(element, suite)
      const properties = element.properties ?? {}
      test.id = properties[MERGED.id] ?? test.id
      test.group = suite.properties[MERGED.group] ?? test.group
      // The writer's paths are from the root already.
      if (element.attributes.file) test.file = element.attributes.file
      if (properties[MERGED.hook]) test.hook = true
      restoreAttempts(test, properties[MERGED.attempts])
      return test
    })
  }
}

/** The list is believed only where it agrees with the elements on every failure, and on whether the test passed. */
function restoreAttempts(test: Draft, json: string | undefined): void {
  const listed = json === undefined ? [] : parseAttempts(json)
  const failures = test.attempts.filter(({status}) => status === 'failed')
  const stated = test.attempts.some(({status}) => status === 'passed')
  if (listed.length === 0 || stated !== (outcomeOf(listed) === 'passed')) return
  if (listed.filter(({status}) => status === 'failed').length !== failures.length) return
  test.attempts = listed.map(attempt => {
    const failure = attempt.status === 'failed' ? failures.shift() : undefined
    return failure ? {...attempt, ...failure, seconds: attempt.seconds} : attempt
  })
}

function parseAttempts(json: string): DraftAttempt[] {
  const listed = tryParseJson(json)
  if (!Array.isArray(listed) || !listed.every(item => STATUSES.includes(item?.status))) return []
  return (listed as Attempt[]).map(({status, seconds, message, startedAt, race, echo, deliberate}) => ({
    status,
    seconds: Number(seconds) || 0,
    message: typeof message === 'string' ? message : '',
    startedAt: typeof startedAt === 'number' ? startedAt : undefined,
    ...(race && {race: true}),
    ...(echo && {echo: true}),
    ...(deliberate && {deliberate: true})
  }))
}
