// Whether a failed test has an error of its own. Go prints `t.Error` just as `t.Log`, so only the source can tell.
import {basename, join} from 'node:path'
import {reportsRace} from '../../results/failure.ts'
import {remembering, unique} from '../../system/collections.ts'
import {tryReadText} from '../../system/files.ts'
import {CRASH} from './ending.ts'
import {testSource} from './sources.ts'

type Effect = 'logs' | 'may-fail' | undefined

/** Where a line of the log comes from, with `-fullpath` too. That is a helper's caller, if it calls `t.Helper`. */
const LOGGED_AT = /^[ \t]*(\S+\.go:\d+): (.*)/gm
const CALL = /\b(?:(\w+)\.)?(\w+)\((?=([^()]{0,200}))/g
const LOGS = /^([Ll]ogf?|(Debug|Info|Warn|Print)(f|w|ln|S|Context)?)$/
/** Calls of `testing` and of assertion libraries. A bare `Error()` gives an error's text. */
const MAY_FAIL =
  /(?<!\bfmt\.)\bErrorf?\((?!\))|\b(Fatal|Fail(?!ed)|Expect|Eventually|Consistently|Assert|Require|NoErr|Equal)\w*\(|\b(assert|require)\./
const HANDS_ON_TEST = /\b(t|tb|b|T) ?(,|$)/
/** logr's `Error` only logs, and testr writes this. */
const LOGR_ERROR = /^(\S+: )?"msg"=".{0,500}" "error"=/

/** The code that a package's tests can reach. */
export class TestCode {
  /** By folder, the text of each function and method, from its name on. */
  readonly #functions = remembering((folder: string) =>
    testSource(folder, '.go')
      .split(/^func (?:\([^)\n]{0,200}\) ?)?/m)
      .slice(1)
  )
  #folders: readonly string[] | undefined

  /** `listFolders` gives those of all the packages that the one in `home` uses. */
  constructor(
    private readonly home: string,
    private readonly listFolders: () => Promise<readonly string[]>
  ) {}

  /** Whether a test's output holds no error. When in doubt, it holds one. */
  async onlyLogs(output: string): Promise<boolean> {
    if (CRASH.test(output) || reportsRace(output) || /^\[…\]$|Error Trace:/m.test(output)) return false
    const entries = [...output.matchAll(LOGGED_AT)].filter(([, , text = '']) => !LOGR_ERROR.test(text))
    if (entries.length > 0) this.#folders ??= this.home ? await this.listFolders() : []
    return unique(entries.map(([, location = '']) => basename(location))).every(location => this.#isLog(location))
  }

  /** Go names only the file, and several packages may have one of that name. */
  #isLog(location: string): boolean {
    const [file = '', line] = location.split(':')
    const others = file.endsWith('_test.go') ? [] : (this.#folders ?? [])
    let logs = false
    for (const folder of unique([this.home, ...others]).filter(Boolean)) {
      const text = tryReadText(join(folder, file)) ?? ''
      const effect = this.#effectOf(text.split('\n')[Number(line) - 1] ?? '', folder, new Set())
      if (effect === 'may-fail' && (folder === this.home || text.includes('"testing"'))) return false
      logs ||= effect === 'logs'
    }
    return logs
  }

  /** What the calls in some code can do to a test. It follows the functions that it finds by their names. */
  #effectOf(code: string, folder: string, followed: Set<string>): Effect {
    if (MAY_FAIL.test(code)) return 'may-fail'
    let logs = false
    for (const [, owner, name = '', args = ''] of code.matchAll(CALL)) {
      const getsTest = HANDS_ON_TEST.test(args)
      const imported = getsTest ? this.#folders?.findLast(other => basename(other) === owner) : undefined
      // In a logger's own code, `Error` is only a level.
      const folders = LOGS.test(name) && !imported ? [this.home] : unique([imported ?? folder, this.home])
      let known = LOGS.test(name)
      logs ||= known
      for (const other of folders) {
        for (const body of this.#bodiesOf(name, other)) {
          known = true
          const effect = followed.has(body) ? undefined : this.#effectOf(body, other, followed.add(body))
          if (effect === 'may-fail') return effect
          logs ||= effect === 'logs'
        }
      }
      if (getsTest && !known) return 'may-fail'
    }
    return logs ? 'logs' : undefined
  }

  /** Of a package's functions and methods with this name. */
  #bodiesOf(name: string, folder: string): string[] {
    return this.#functions(folder)
      .filter(text => text.startsWith(`${name}(`) || text.startsWith(`${name}[`))
      .map(text => text.slice(text.indexOf('{')).split(/^\}/m, 1)[0] ?? '')
  }
}
