import {existsSync, readdirSync, readFileSync, renameSync, writeFileSync} from 'node:fs'
import {basename, join} from 'node:path'
import {plain} from '../../junit/xml/excerpt.ts'
import type {Entry, RecordedTest} from './record.ts'

interface Assertion {
  readonly ancestorTitles: readonly string[]
  readonly title: string
  readonly status: string
  readonly duration?: number | null
  readonly startAt?: number | null
  readonly invocations?: number
  readonly failureMessages?: readonly string[] | null
  readonly retryReasons?: readonly unknown[]
}

interface FileResult {
  readonly name: string
  readonly message: string
  readonly assertionResults: readonly Assertion[]
}

/** What `--json` writes. */
interface JestResults {
  readonly startTime: number
  readonly numTotalTestSuites: number
  readonly wasInterrupted?: boolean
  readonly runExecError?: {readonly message?: string}
  readonly testResults: readonly FileResult[]
}

/** Nothing in Jest's results tells the tests that `.only` left out from those that were skipped. */
const FOCUS = /^[ \t]*(?:(?:it|test|describe)(?:\.concurrent)?\.only\b|f(?:it|describe)(?:\(\s*['"`]|\.each\b)).*/m
const OUTSIDE_TESTS = /● Test suite failed to run\s+([\s\S]*)/

export const RESULTS = 'results.json'
const LONGEST_LINE = 4096

/** A script may start Jest several times with the same arguments, and each would overwrite the last one's results. */
export function keepEachResult(dir: string): (text: string) => void {
  let unfinished = ''
  let count = 0
  return text => {
    const lines = (unfinished + text).split('\n')
    unfinished = lines.pop()?.slice(-LONGEST_LINE) ?? ''
    for (const line of lines) {
      if (!line.includes('Test results written to') || !line.includes(basename(dir))) continue
      const kept = join(dir, `${++count}-${RESULTS}`)
      if (existsSync(join(dir, RESULTS))) renameSync(join(dir, RESULTS), kept)
      else writeFileSync(kept, '')
    }
  }
}

/** Empty if Jest wrote nothing since that time. */
export function readResults(dir: string, since: number): Entry[] {
  return readdirSync(dir)
    .filter(name => name.endsWith(RESULTS))
    .flatMap((name): Entry[] => {
      try {
        const results: JestResults = JSON.parse(readFileSync(join(dir, name), 'utf8'))
        return results.startTime >= since ? jestEntries(results) : []
      } catch {
        const message = "Jest's results were cut off or overwritten. In a script, start one Jest at a time."
        return [{type: 'problem', kind: 'unreadable-report', message}]
      }
    })
}

function jestEntries(results: JestResults): Entry[] {
  const {testResults, numTotalTestSuites, wasInterrupted, runExecError} = results
  const whole = !wasInterrupted && testResults.length >= numTotalTestSuites
  return [
    {type: 'start'},
    ...testResults.flatMap(fileEntries),
    ...(runExecError ? [{type: 'unhandled', error: runExecError.message ?? ''} as const] : []),
    ...(whole ? [{type: 'end'} as const] : [])
  ]
}

function fileEntries({name: path, message, assertionResults}: FileResult): Entry[] {
  const outside = OUTSIDE_TESTS.exec(plain(message))?.[1]
  if (outside !== undefined && assertionResults.length === 0) return [{type: 'not-loaded', path, error: outside}]
  const entries: Entry[] = assertionResults.map(assertion => testEntry(path, assertion))
  if (outside !== undefined) {
    entries.push({type: 'test', path, titles: [], state: 'ran', hook: true, runs: [{error: outside}]})
  }
  const focus = assertionResults.some(({status}) => status === 'pending') ? focusIn(path) : undefined
  return focus ? [...entries, {type: 'focus', path, error: focus}] : entries
}

function testEntry(path: string, assertion: Assertion): RecordedTest {
  const {ancestorTitles, title, status, duration, startAt, invocations = 1, failureMessages, retryReasons} = assertion
  const test = {type: 'test', path, titles: [...ancestorTitles, title]} as const
  if (status !== 'passed' && status !== 'failed') return {...test, state: status === 'todo' ? 'skipped' : 'excluded'}
  const error = status === 'failed' ? (failureMessages ?? []).join('\n\n') : undefined
  const earlier = Array.from({length: invocations - 1}, (_, index) => {
    const reason = retryReasons?.[index]
    return {error: typeof reason === 'string' ? reason : 'It failed, and jest.retryTimes ran it again.'}
  })
  const runs = [...earlier, {ms: duration ?? 0, startedAt: startAt ?? undefined, error}]
  // A failed beforeAll fails every test in its scope, all with its error.
  const cause = error && /callCircusHook|for a hook\./.test(error) ? `${path}\n${error}` : undefined
  return {...test, state: 'ran', runs, cause}
}

function focusIn(path: string): string | undefined {
  try {
    return FOCUS.exec(readFileSync(path, 'utf8').replace(/^[ \t]*\/\*[\s\S]*?\*\//gm, ''))?.[0]
  } catch {
    return undefined
  }
}
