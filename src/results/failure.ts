// What a failure's text says: its own words, where it happened, and whether it is a data race.
// Stored signatures are made of `statementOf`, `locate` and `loggedLines`, so what those give must not change.
import {stripVTControlCharacters} from 'node:util'
import {firstLine, shorten} from '../system/text.ts'

export interface SourceLocation {
  /** Its name, without the folder. */
  readonly file: string
  readonly line: number
}

export interface Failure {
  readonly message: string
  readonly detail?: string
  /** The innermost line of the project's own code. */
  readonly location?: SourceLocation
}

export const DETAIL_READ = 20_000
const STATEMENT_LIMIT = 2000
const EXAMPLE_LIMIT = 200

/**
 * A report of Go's race detector, of Go's runtime or of a sanitizer. It holds nothing that XML or JSON escapes. The
 * last form is UndefinedBehaviorSanitizer's, which under GCC does not give its name.
 */
export const RACE_REPORT =
  /WARNING: DATA RACE|race detected (?:during|outside of test) execution|fatal error: concurrent map |(?:WARNING|ERROR|SUMMARY): (?:Thread|Address|HWAddress|Memory|Leak|UndefinedBehavior)Sanitizer:|:\d{1,9}:\d{1,9}: runtime error: /

/** Whether any of a failure's texts shows a fault that is there even when the test passes. */
export function reportsRace(...texts: readonly (string | undefined)[]): boolean {
  return texts.some(text => text !== undefined && RACE_REPORT.test(text))
}

/** What a failed attempt's texts tell, for the fold to keep with it. */
export function readFailure(failure: Failure, output?: string): {location?: SourceLocation; race?: true} {
  return {
    location: failure.location ?? locate(failure),
    race: reportsRace(failure.message, failure.detail, output) || undefined
  }
}

const SOURCE =
  /(?<![\w.-])([\w.-]{1,100}\.(?:go|py|[cm]?[jt]sx?|java|kt|scala|groovy|rs|rb|cs|php|c|cc|cpp|swift|exs?))(?::|", line |:line )(\d+)/
const LIBRARY =
  /node_modules|node:|site-packages|\/lib\/python|\/gems\/|\/rustc\/|\/pkg\/mod\/|\/src\/(?:runtime|testing|time|sync|reflect)\/|\bat (?:\S+\/)?(?:java|jdk|sun|junit|org\.(?:junit|opentest4j|assertj|hamcrest|testng))\./

/** Where a failure's words end and its stack, or the runner's framing, begins. */
const FRAME =
  /^[ \t]{0,200}(?:at \S|In \[.{1,200}\] at: |❯ |File "|goroutine \d|Full Stack Trace|stack backtrace|note: run with|Call log:|(?:>[ \t]{0,20})?\d{1,9} \|)/m

/** Messages that tell nothing: a fixed word, or Playwright's title of the test. */
const HOLLOW = /^(?:(?:(?:test )?fail(?:ed|ure)|error)?\.?|\S+\.[cm]?[jt]sx?:\d+:\d+ .*)$/i
/** Lines that name the test, from `go test` and Playwright. */
const HEADING = /^[ \t]*(?:=== [A-Z]+ |--- FAIL: |(?:\[.*\] › )?\S+:\d+:\d+ › ).*$/gm
/** A line from Go's `t.Error` or `t.Log`, and the indented lines that continue it. */
const LOGGED = /^([ \t]*)([\w.-]{1,100}\.go):(\d+):(.*(?:\n\1[ \t].*)*)/gm

const readable = (text = ''): string => stripVTControlCharacters(text.slice(0, DETAIL_READ)).trim()

/** The entries of a Go test's log. */
export function loggedLines(log: string): (SourceLocation & {readonly text: string})[] {
  return [...log.matchAll(LOGGED)].map(([, , file = '', line, text = '']) => ({file, line: Number(line), text}))
}

/** The failure's own words, in whole lines. Some runners give no message, or only its first line, and the rest in the body. */
export function wordsOf(failure: Failure): string {
  const message = readable(failure.message)
  const detail = readable(failure.detail)
    .replace(HEADING, '')
    .trim()
    .replace(/^\[[A-Z]+\] /, '')
  const opening = detail.slice(0, FRAME.exec(detail)?.index)
  const continued = opening.startsWith(message) && /^:?\r?\n/.test(opening.slice(message.length))
  return HOLLOW.test(message) ? opening || detail || message : continued ? opening : message
}

/** Its own words on one line. */
export function statementOf(failure: Failure): string {
  return wordsOf(failure).replace(/\s+/g, ' ').trim().slice(0, STATEMENT_LIMIT)
}

/** The innermost line of the project's own code that the text names. */
export function locate(failure: Failure): SourceLocation | undefined {
  const message = readable(failure.message)
  const lines = [readable(failure.detail).replace(HEADING, ''), message].join('\n').split('\n')
  const said = firstLine(message)
  const candidates = [
    lines.filter(line => /^In \[.+\] at: /.test(line)),
    // A Go test's log has a location on every line, and only the failure's counts.
    lines.filter(line => /^\s*Error Trace:/.test(line)),
    lines.filter(line => /^\s*[\w.-]+\.go:\d+: /.test(line) && line.includes(said)).slice(-1),
    lines.filter(line => !LIBRARY.test(line))
  ]
  const found = (candidates.find(some => some.length > 0) ?? []).flatMap(text => {
    const [, file, line] = SOURCE.exec(text) ?? []
    return file ? [{file, line: Number(line)}] : []
  })
  // Python prints the innermost frame last.
  return found[0]?.file.endsWith('.py') ? found.at(-1) : found[0]
}

/** `file.go:42`, or nothing. */
export function printLocation(location: SourceLocation | undefined): string {
  return location ? `${location.file}:${location.line}` : ''
}

/** The folders before `file.go:42`. */
export const SOURCE_FOLDERS = /(?:[A-Z]:)?(?:[/\\][\w.@+<>-]{1,100}){1,30}[/\\](?=[\w.-]{1,100}\.\w{1,5}:\d)/g

/** The failure on one short line. */
export function exampleOf(failure: Failure): string {
  // A relative path stays whole.
  const words = statementOf(failure).replace(SOURCE_FOLDERS, (folders, at: number, text: string) =>
    /[\w.@+-]/.test(text[at - 1] ?? '') ? folders : ''
  )
  const where = printLocation(failure.location ?? locate(failure))
  return shorten(words.includes(where) ? words : `${where}: ${words}`, EXAMPLE_LIMIT)
}

/** Whether the text would fit any failure. */
export function saysNothing(text: string): boolean {
  return /^\W*(((test )?fail(ed|ure)|error)\W*)?$/i.test(text.slice(0, 100))
}
