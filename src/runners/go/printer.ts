import {lastLineOf, type TestEvent, type TestRun} from './stream.ts'

/** What one package has yet to print. */
interface Sheet {
  text: string
  /** The start of a line whose end is still to come. */
  partial: string
  /** By test, what goes under its result: its subtests' results, and without `-v` its log. */
  readonly held: Map<string, string>
  /** The last line came from `t.Log` or `t.Error`, so an indented one continues it. */
  inLog: boolean
  failed: boolean
  over: boolean
}

const PROGRESS = /^=== (RUN|PAUSE|CONT|NAME) /
const RESULT = /^--- (PASS|FAIL|SKIP): (\S+) \(/
const LOGGED = /^ {4}\S+\.go:\d+: /

/** Turns events back into what `go test` prints without `-json`: package by package, and subtests under their parents. */
export class Printer {
  readonly #queue: Sheet[] = []
  readonly #open = new Map<string | undefined, Sheet>()

  /** `live`: a package that passes prints its output too, as it does when the command names none. */
  constructor(private readonly options: {readonly verbose: boolean; readonly live: boolean}) {}

  /** Gives whole lines, without the last newline. */
  print(event: TestEvent, test: TestRun | undefined): string | undefined {
    if (event.ImportPath !== undefined) return event.Output?.replace(/\n$/, '')
    let sheet = this.#open.get(event.Package)
    if (!sheet) {
      sheet = {text: '', partial: '', held: new Map(), inLog: false, failed: false, over: false}
      this.#open.set(event.Package, sheet)
      this.#queue.push(sheet)
    }
    if (event.Output !== undefined) this.#write(sheet, event.Output, test)
    else if (event.Action === 'fail') sheet.failed = true
    if (!test && /^(pass|fail|skip)$/.test(event.Action)) {
      // Of a package that passed, only its `ok` line is shown.
      if (!this.#shows(sheet)) sheet.text = lastLineOf(sheet.text)
      sheet.over = true
      this.#open.delete(event.Package)
    }
    return this.#flush()
  }

  #shows(sheet: Sheet): boolean {
    return this.options.verbose || this.options.live || sheet.failed
  }

  #write(sheet: Sheet, output: string, test: TestRun | undefined): void {
    const {verbose} = this.options
    const {held} = sheet
    const hold = (name: string | undefined, text: string): void => {
      if (name === undefined) sheet.text += text
      else held.set(name, (held.get(name) ?? '') + text)
    }
    const [, status, name] = RESULT.exec(output) ?? []
    if (test && name === test.name) {
      const result = output + (held.get(name) ?? '')
      const parent = test.parents.at(-1)
      held.delete(name)
      if (verbose || status === 'FAIL') hold(parent, parent ? result.replace(/^(?=.)/gm, '    ') : result)
    } else if (!output.endsWith('\n')) sheet.partial += output
    else if (verbose || !PROGRESS.test(output)) {
      const line = sheet.partial + output
      sheet.partial = ''
      sheet.inLog = !verbose && (LOGGED.test(line) || (sheet.inLog && line.startsWith('        ')))
      // What tests logged before a crash is shown too, though Go would lose it.
      if (!test && line.startsWith('FAIL\t')) sheet.text += [...held.values()].join('')
      hold(sheet.inLog && !test?.status ? test?.name : undefined, line)
    }
  }

  #flush(): string | undefined {
    let text = ''
    for (let [sheet] = this.#queue; sheet && (sheet.over || this.#shows(sheet)); [sheet] = this.#queue) {
      text += sheet.text
      sheet.text = ''
      if (!sheet.over) break
      this.#queue.shift()
    }
    return text === '' ? undefined : text.slice(0, -1)
  }
}
