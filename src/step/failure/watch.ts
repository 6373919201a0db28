// Follows one try of the script: whether tests have started, and what it has printed since the last caught runner.
import type {ScriptFailure, ScriptTry} from '../../gate/script-tries.ts'
import {bothEnds, plain} from '../../results/excerpt.ts'
import {tryReadScript} from '../../system/files.ts'
import {describeExit, type Exit} from '../../system/process.ts'
import {withoutScriptPath} from '../../system/shell.ts'
import type {Step} from '../invocation.ts'
import {findCause} from './cause.ts'
import {findCommand} from './command.ts'
import {tellsOfTests} from './test-talk.ts'

const KEPT = {lines: 2000, lineCharacters: 8000}
const COMMAND_CHARACTERS = 300
/** pip says this after a 404 from its index and after a 503. Only for a 503 has it first retried, without a word. */
const PIP_FOUND_NOTHING = /^ERROR: Could not find a version .{1,300}\(from versions: none\)/
const PIP_RETRIES_MS = 7000

/** What is known of a try once it has ended. */
interface TryEnd {
  readonly exit: Exit
  readonly endedAt: number
  /** No failed test explains the exit. */
  readonly isUnexplained: boolean
  /** A process or a file shows tests that were not caught: `reported` if `reports` holds their results. */
  readonly otherTests?: 'reported' | 'unseen'
}

export class TryWatch {
  readonly #startedAt = Date.now()
  #tests: ScriptTry['tests']
  #lines: string[] = []
  #printedAt = Date.now()
  #pipGaveUp = false

  constructor(
    private readonly step: Pick<Step, 'settings' | 'host'>,
    private readonly script: string,
    /** `FLAKEGATE_ATTEMPT`. */
    readonly attempt: number
  ) {}

  printed(line: string): void {
    if (Date.now() - this.#printedAt >= PIP_RETRIES_MS) this.#pipGaveUp = PIP_FOUND_NOTHING.test(plain(line))
    this.#printedAt = Date.now()
    if (!this.#tests && tellsOfTests(plain(line))) this.#tests = {beganCaught: false, startedAt: Date.now()}
    this.#lines.push(bothEnds(line, KEPT.lineCharacters))
    if (this.#lines.length > 2 * KEPT.lines) this.#lines = this.#lines.slice(-KEPT.lines)
  }

  /** Call it as a caught runner begins, and what it gives as that ends. */
  caught(): () => Promise<void> {
    const began = this.#tests ?? {beganCaught: true, startedAt: Date.now()}
    this.#tests = began
    return async () => {
      this.#tests = {...began, endedAt: Date.now()}
      this.#lines = []
    }
  }

  end({exit, endedAt, isUnexplained, otherTests}: TryEnd): ScriptTry {
    const startedAt = this.#startedAt
    const seen = this.#tests ?? (otherTests && {beganCaught: false, startedAt})
    const failure = isUnexplained ? this.#explain(exit, seen !== undefined) : undefined
    const mayBeTheirs = otherTests === 'unseen' || failure?.isTestTalk
    const testsEndedAt = seen?.endedAt ?? (otherTests === 'reported' ? seen?.startedAt : undefined)
    const tests = seen && {
      ...seen,
      beganCaught: seen.beganCaught && !otherTests,
      endedAt: mayBeTheirs ? undefined : testsEndedAt
    }
    return {attempt: this.attempt, exit, startedAt, endedAt, tests, failure}
  }

  #explain(exit: Exit, afterTests: boolean): ScriptFailure & {readonly isTestTalk: boolean} {
    const {redact} = this.step.host.secrets
    // Before lines are chosen, since a secret can span several. A progress meter shows only what it wrote last.
    const printed = redact(plain(this.#lines.join('')))
      .split('\n')
      .map(line => line.trimEnd().split('\r').at(-1) ?? '')
    const cause = findCause(printed)
    const sources = {script: redact(this.script), isRun: true, cwd: this.step.settings.cwd, read: tryReadScript}
    const {commands: written, origin} = findCommand({cause, afterTests}, sources)
    const commands = written.map(command => bothEnds(redact(command), COMMAND_CHARACTERS).replaceAll('\n', ' '))
    const heading = commands.length > 1 ? ['One of these commands failed:'] : []
    const quote = cause.quote.map(withoutScriptPath)
    const message = withoutScriptPath(cause.line) || `The script ${describeExit(exit)}, and printed no reason.`
    // `timeout` says nothing when it strikes.
    const hasTimedOut = exit.kind === 'exited' && exit.code === 124
    const nature = cause.nature === 'unknown' && (hasTimedOut || this.#pipGaveUp) ? 'passing' : cause.nature
    return {
      ...{message, commands, origin, nature},
      detail: [...heading, ...commands.map(command => `$ ${command}`), ...(cause.line ? quote : [message])].join('\n'),
      isTestTalk: cause.isError && tellsOfTests(cause.line)
    }
  }
}
