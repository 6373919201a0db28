// What a Go test's log says of its failure. Go itself gives a failure neither a message nor a place.
import {shortMessage} from '../../results/excerpt.ts'
import {loggedLines, reportsRace} from '../../results/failure.ts'
import type {SourceFiles} from '../../results/source-files.ts'

/** For a parent's failure that only repeats its subtest's. */
export const ECHO = {echo: true, message: 'A subtest failed.'} as const

/** The lines that `go test` itself prints around a test. */
const FRAMING = /^[ \t]*(=== (RUN|PAUSE|CONT|NAME) .*|--- (FAIL|PASS|SKIP): .*|FAIL(\t.*)?|exit status \d+)$/gm
const CRASH = /^(panic|fatal error): .*/m
const DETECTED = /WARNING: DATA RACE|race detected (during|outside)/
const STACK_FRAME = /^[ \t]+(\S+_test\.go):(\d+)/m
const CLEANING_UP = /^\W*(clean|tear(ing)? ?down|deleting|removing|stopping|shutting)(?!.*(err|fail))/i

/** `race`: its output reports one, though perhaps not in this excerpt. */
export function readLog(log: string, race: boolean | undefined): {message: string; file?: string; line?: number} {
  const crash = CRASH.exec(log)
  const logged = loggedLines(log)
  // Nothing tells `t.Error` from `t.Log`. It is most often the last line, but for what clean-up logs after it.
  const last =
    logged.find(({text}) => text.includes('Error Trace:')) ??
    logged.findLast(({file, text}) => file !== 'testing.go' && !CLEANING_UP.test(text)) ??
    logged.at(-1)
  const detected = race && (DETECTED.test(log) || !reportsRace(log))
  const said = detected ? 'race detected during execution of test' : (crash?.[0] ?? last?.text ?? ownText(log))
  const message = shortMessage((testifyError(said) ?? said).replace(/\n[ \t]+/g, '\n'))
  const frame = crash && STACK_FRAME.exec(log.slice(crash.index))
  const {file, line} = frame ? {file: frame[1], line: frame[2]} : (last ?? {})
  return file && file !== 'testing.go' ? {message, file, line: Number(line)} : {message}
}

/** testify logs a table, whose Error row is the message. */
function testifyError(text: string): string | undefined {
  const start = text.includes('Error Trace:') ? /\sError:[ \t]/.exec(text) : null
  return start ? text.slice(start.index + start[0].length).split(/\n[ \t]*(?:Test|Messages):/, 1)[0] : undefined
}

export function ownText(log: string): string {
  return log.replace(FRAMING, '').trim()
}

/** A stack gives a file's path, and a log only its name within the package. */
export function placeOf(file: string, group: string | undefined, sources: SourceFiles): string {
  return /[\\/]/.test(file) ? sources.place(file) : (sources.byTail(`${group}/${file}`, 1) ?? file)
}
