// These runners' JUnit hides too much, and some need a package to write it. So a plug-in in the runner writes events.
import {mkdir, writeFile} from 'node:fs/promises'
import {dirname, join} from 'node:path'
import type {Cut, RunnerEvent} from '../../results/events.ts'
import type {ProblemKind, TestCase} from '../../results/test.ts'
import type {Selector} from './choice.ts'

/** A test as a plug-in describes it. */
export interface Announced<S extends Selector = Selector>
  extends Pick<TestCase<S>, 'line' | 'hook' | 'cause' | 'retryScope' | 'sequence' | 'selector'> {
  /** Absolute; empty for a hook around all files. */
  readonly path: string
  /** Its describe blocks, then its own title. */
  readonly titles: readonly string[]
  /** The file as the runner's own report spells it. */
  readonly label?: string
}

/** One attempt, which failed if it has an `error`. */
export interface Result {
  readonly ms?: number
  readonly startedAt?: number
  readonly error?: string
  readonly output?: string
}

/** Why tests did not run. They wait for the failures that hold one of the labels in `behind`. */
export type Reason = Pick<Cut, 'code' | 'cause' | 'behind'>

/** Writes the events that all plug-ins need. */
export interface Events<S extends Selector = Selector> {
  emit(...events: readonly RunnerEvent<Announced<S>>[]): void
  ran(test: Announced<S>, results: readonly Result[], holds?: string): void
  /** By its own wish. */
  skipped(test: Announced<S>): void
  /** By its own wish, or by a filter. */
  excluded(test: Announced<S>): void
  /** It was due, and cut off. */
  unrun(test: Announced<S>, reason: Reason): void
  /** Tests that cannot be listed: in one file, or anywhere. */
  unreached(reason: Reason, path?: string): void
  trouble(code: 'not-loaded' | 'unhandled' | 'focus', error: string, path?: string): void
  end(): void
}

/**
 * Code that runs inside the test runner, and returns what its module exports.
 * It gets there as its own source text, so it can use nothing from outside its body.
 */
export type PlugIn<Settings, S extends Selector> = (
  events: Events<S>,
  settings: Settings,
  load: NodeJS.Require
) => unknown

/** Writes the module that a runner is told to load, and gives its path. Its events go to `dir`. */
export async function writePlugIn<Settings, S extends Selector>(
  dir: string,
  name: `${string}.${'mjs' | 'cjs'}`,
  plugIn: PlugIn<Settings, S>,
  settings: Settings
): Promise<string> {
  const head = name.endsWith('.mjs')
    ? "import {createRequire} from 'node:module'\nconst require = createRequire(import.meta.url)\nexport default"
    : 'module.exports ='
  const events = `(${eventWriter})(require, ${JSON.stringify(dir)})`
  const path = join(dir, name)
  await mkdir(dirname(path), {recursive: true})
  await writeFile(path, `${head} (${plugIn})(${events}, ${JSON.stringify(settings)}, require)\n`)
  return path
}

/** Like a plug-in, it runs inside the test runner. */
function eventWriter(load: NodeJS.Require, dir: string): Events {
  const {appendFileSync}: typeof import('node:fs') = load('node:fs')
  const {join, relative}: typeof import('node:path') = load('node:path')
  const file = join(dir, `${Date.now()}-${process.pid}.jsonl`)
  const cwd = process.cwd()
  const holders = new Map<string, string[]>()
  const cuts = new Map<string, Cut & {readonly keys?: string[]}>()
  let count = 0

  const emit: Events['emit'] = (...events) =>
    appendFileSync(file, events.map(one => `${JSON.stringify(one)}\n`).join(''))
  function announce(test: Announced, excluded?: boolean): string {
    const key = `${count++}`
    emit({event: 'test', key, test, excluded})
    return key
  }

  return {
    emit,
    ran(test, results, holds) {
      const key = announce(test)
      for (const {ms = 0, error, ...rest} of results) {
        const status = error === undefined ? 'passed' : 'failed'
        emit({event: 'ended', key, status, seconds: ms / 1000, detail: error, ...rest})
      }
      if (holds === undefined || results.at(-1)?.error === undefined) return
      if (!holders.get(holds)?.push(key)) holders.set(holds, [key])
    },
    skipped: test => emit({event: 'ended', key: announce(test), status: 'skipped'}),
    excluded: test => announce(test, true),
    unrun(test, reason) {
      const name = JSON.stringify(reason)
      if (!cuts.has(name)) cuts.set(name, {event: 'cut', ...reason, keys: []})
      cuts.get(name)?.keys?.push(announce(test))
    },
    unreached: (reason, group) => cuts.set(JSON.stringify([reason, group]), {event: 'cut', ...reason, group}),
    trouble(code, error, path) {
      const where = path ? relative(cwd, path) : 'The suite'
      const sentences: Record<typeof code, [ProblemKind, string]> = {
        'not-loaded': ['build-error', `${where} could not be loaded, so its tests never ran. Fix this error:`],
        unhandled: [
          'unexplained-exit',
          `An error was thrown outside any test${path ? ` of ${where}` : ''}, which no retry excuses. Fix it:`
        ],
        focus: ['incomplete-run', `${where} has a focused test, so other tests never ran. Remove the \`.only\`:`]
      }
      const [kind, sentence] = sentences[code]
      emit({event: 'problem', kind, code, message: `${sentence}\n${error.trim()}`})
    },
    end() {
      for (const cut of cuts.values()) emit({...cut, behind: cut.behind?.flatMap(label => holders.get(label) ?? [])})
      emit({event: 'end'})
    }
  }
}
