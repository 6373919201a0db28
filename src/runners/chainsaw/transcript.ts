// Chainsaw runs its tests through Go's `testing`, and prints what `go test -v` would. That tells more than its reports,
// which leave out skipped tests, and show a test that failed outside an operation as passed.
import {posix} from 'node:path'
import type {RunnerEvent} from '../../results/events.ts'
import {plain} from '../../results/excerpt.ts'
import type {Status} from '../../results/test.ts'
import {firstLine} from '../../system/text.ts'
import type {Tell} from '../runner.ts'

export interface Announced {
  /** Its name in Go, below `chainsaw/`. A second test or scenario of one name ends with `#01`. */
  readonly run: string
  readonly name: string
  /** Where it may be from: more than one folder if the output does not tell. */
  readonly folders: readonly string[]
}

const STATUS: Readonly<Record<string, Status>> = {PASS: 'passed', FAIL: 'failed', SKIP: 'skipped'}
const OUTPUT_LIMIT = 256 * 1024
/** `| TIME | TEST | STEP | OPERATION | STATUS |` */
const LOG_LINE = /^ {4}\S+\.go:\d+: (?=\|)/

const BLOCK = /^ {4}\S+\.go:\d+: \|.*\| (?:TRY|CATCH|FINALLY|CLEANUP) +\| (BEGIN|END) +\|$/
const IN_BLOCK = 'in a block: '

/**
 * Results are printed only once all tests have ended. Until then, a test is known to be running while it is in a block
 * of a step, such as `try`. The events that tell of that are for listeners, and not for the fold.
 */
export function isProgress(event: RunnerEvent<object>): boolean {
  return 'key' in event && event.key.startsWith(IN_BLOCK)
}

/** Turns Chainsaw's output into events, as it comes. */
export class Transcript {
  /** It has named failed tests as the reason for its exit. */
  endedWithFailures = false
  #reportName = ''
  #reportFolder = '.'
  #version: string | undefined
  #phase: 'outside' | 'loading' | 'listing' | 'running' = 'outside'
  /** The folders that hold a test of each name, in their order. */
  #listed = new Map<string, string[]>()
  #printed = new Map<string, string>()
  #results: {run: string; status: Status; seconds: number; output: string}[] = []
  #current = ''

  add(printed: string, tell: Tell): void {
    const line = plain(printed).trimEnd()
    if (line.startsWith('Version: ') && this.#phase !== 'running') this.#version = /v(\d[\d.]*)/.exec(line)?.[1]
    else if (/^Loading (config \(|default configuration)/.test(line)) {
      tell({event: 'start', version: this.#version})
      this.#phase = 'loading'
      this.#listed = new Map()
      this.#results = []
    } else if (this.#phase === 'loading') this.#readSetting(line, tell)
    else if (this.#phase === 'listing') this.#readListing(line)
    else if (this.#phase === 'running') this.#readRun(line, tell)
  }

  #readSetting(line: string, tell: Tell): void {
    this.#reportName = /^- ReportName '(.*)'$/.exec(line)?.[1] ?? this.#reportName
    this.#reportFolder = /^- ReportPath '(.+)'$/.exec(line)?.[1] ?? this.#reportFolder
    if (line !== 'Loading tests...') return
    // Chainsaw adds the extension of the format, unless the name has one.
    const report = posix.join(this.#reportFolder, this.#reportName)
    for (const end of this.#reportName ? ['', '.xml', '.json'] : []) tell({event: 'writes', path: report + end})
    this.#phase = 'listing'
  }

  #readListing(line: string): void {
    const [, name, folder = ''] = /^- (\S+) \((.*)\)$/.exec(line) ?? []
    if (name && !this.#listed.get(name)?.push(folder)) this.#listed.set(name, [folder])
    if (line === 'Running tests...') this.#phase = 'running'
  }

  // What a test prints is indented further, so it cannot pass for any of these lines.
  #readRun(line: string, tell: Tell): void {
    const speaker = /^=== (?:RUN|CONT|NAME|PAUSE) +chainsaw(?:\/(\S+))?$/.exec(line)
    const [, word = '', run, seconds] = /^ {4}--- (PASS|FAIL|SKIP): chainsaw\/(\S+) \(([\d.]+)s\)$/.exec(line) ?? []
    const failed = /^- Failed +tests (\d+)$/.exec(line)?.[1]
    if (speaker) this.#current = speaker[1] ?? ''
    else if (run) {
      const output = this.#printed.get(run) ?? ''
      this.#results.push({run, status: STATUS[word] ?? 'failed', seconds: Number(seconds), output})
      this.#printed.delete(run)
    } else if (failed) this.#report(Number(failed), tell)
    else if (line === 'Done.' || line === 'Done with failures.') {
      tell({event: 'end'})
      this.endedWithFailures ||= line !== 'Done.'
      this.#phase = 'outside'
    } else if (line.startsWith('    ')) {
      this.#tellProgress(BLOCK.exec(line)?.[1], tell)
      const text = `${this.#printed.get(this.#current) ?? ''}${line.replace(LOG_LINE, '').replace(/^ {8}/, '')}\n`
      this.#printed.set(this.#current, text.length > 2 * OUTPUT_LIMIT ? lastLines(text) : text)
    }
  }

  #tellProgress(edge: string | undefined, tell: Tell): void {
    const key = IN_BLOCK + this.#current
    if (edge === 'END') tell({event: 'paused', key})
    if (edge !== 'BEGIN') return
    tell({event: 'test', key, test: this.#describe(this.#current, new Map())})
    tell({event: 'began', key})
  }

  #report(claimed: number, tell: Tell): void {
    const failures = this.#results.filter(({status}) => status === 'failed').length
    const highest = new Map<string, number>()
    for (const {base, index} of this.#results.map(({run}) => partsOf(run))) {
      highest.set(base, Math.max(index, highest.get(base) ?? 0))
    }
    const keys: string[] = []
    for (const [key, {run, status, seconds, output}] of this.#results.entries()) {
      const test = this.#describe(run, highest)
      tell({event: 'test', key: `${key}`, test})
      // Fail-fast, which each test can ask for, skips just as `skip: true` does. Only a run without failures tells.
      if (status === 'skipped' && failures > 0) keys.push(`${key}`)
      else tell({event: 'ended', key: `${key}`, status, seconds, output, ...failureIn(output)})
    }
    tell({event: 'cut', code: 'fail-fast', cause: 'a test failed, and fail-fast may have skipped them', keys})
    if (claimed > failures) {
      const quote = failureIn(this.#printed.get('') ?? '').detail?.slice(0, 1500) ?? ''
      tell({event: 'problem', kind: 'unexplained-exit', code: 'outside-tests', subject: 'Chainsaw', quote})
    }
    this.#printed = new Map()
  }

  #describe(run: string, highest: ReadonlyMap<string, number>): Announced {
    const {base, index} = partsOf(run)
    // With --full-name, it is FOLDER[NAME].
    const open = base.endsWith(']') ? base.lastIndexOf('[') : -1
    const name = open < 0 ? base : base.slice(open + 1, -1)
    const listed = this.#listed.get(name) ?? []
    const near = listed.filter(folder => open >= 0 && isSameFolder(folder, base.slice(0, open)))
    // The numbers count the listed tests, unless there are scenarios among them.
    const counted = open < 0 && (highest.get(base) ?? 0) < listed.length ? listed.slice(index, index + 1) : listed
    return {run, name, folders: [...new Set(near.length > 0 ? near : counted)]}
  }
}

function partsOf(run: string): {base: string; index: number} {
  const [suffix = '', number = 0] = /#(\d+)$/.exec(run) ?? []
  return {base: run.slice(0, run.length - suffix.length), index: Number(number)}
}

/** `listed` is as the user wrote it, and `named` is from the working directory, as Go spells it. */
function isSameFolder(listed: string, named: string): boolean {
  const path = posix.normalize(`${listed.replaceAll(/\s/g, '_')}/.`)
  return path === named || (posix.isAbsolute(path) && path.endsWith(`/${named}`))
}

function lastLines(text: string): string {
  return text.slice(text.indexOf('\n', text.length - OUTPUT_LIMIT) + 1)
}

/** The first error is the test's own; any later one is that of a `catch`, or of cleaning up. */
function failureIn(output: string): {message?: string; detail?: string} {
  const entries = output.split(/^(?=\| )/m)
  const at = entries.findIndex(entry => /\| ERROR \|$/.test(firstLine(entry)))
  const [head = '', ...lines] = entries[at]?.trim().split('\n') ?? []
  if (!head) return {}
  const [, , , step, operation] = head.split('|').map(cell => cell.trim())
  const error = lines.filter(line => line !== '=== ERROR')
  // An assertion's error opens with the resource, between two rules.
  const gist = error.find(line => line.startsWith('* ')) ?? error.find(line => !/^-*$/.test(line)) ?? ''
  const before = entries[at - 1]?.includes('\n=== STD') ? (entries[at - 1]?.split('\n').slice(1) ?? []) : []
  return {message: `${step}: ${operation}: ${gist.replace(/^\* /, '')}`, detail: [...error, ...before].join('\n')}
}
