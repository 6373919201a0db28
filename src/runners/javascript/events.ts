// These runners' JUnit hides too much, and some need a package to write it. So a plug-in in the runner writes events.
// This is the part that all plug-ins share. It runs inside the test runner.
import {appendFileSync} from 'node:fs'
import {join, relative} from 'node:path'
import type {Cut, RunnerEvent} from '../../results/events.ts'
import type {Status, TestCase} from '../../results/test.ts'
import type {Selector} from './choice.ts'

/** `installPlugIn` puts a plug-in's settings before its code. */
declare const SETTINGS: {readonly dir: string}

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

const KINDS = {
  'not-built': 'build-error',
  'outside-tests': 'unexplained-exit',
  focus: 'incomplete-run',
  'dry-run': 'no-tests',
  'nothing-selected': 'no-tests'
} as const

const file = join(SETTINGS.dir, `${Date.now()}-${process.pid}.jsonl`)
const cwd = process.cwd()
const live = new Map<unknown, {readonly key: string; state: string}>()
const holders = new Map<string, string[]>()
const cuts = new Map<string, Cut & {readonly keys?: string[]}>()
let count = 0

export function emit(event: RunnerEvent<Announced>): void {
  appendFileSync(file, `${JSON.stringify(event)}\n`)
}

/**
 * Tells at once how far a test has got. These runners may still change a result until their run ends, so the keys of
 * such events begin with `live`, and the functions below have the last word.
 */
export function progress(id: unknown, state: 'due' | 'began' | Status, test: Announced): void {
  const known = live.get(id)
  const key = known?.key ?? `live ${live.size}`
  if (known?.state === state) return
  live.set(id, {key, state})
  if (!known) emit({event: 'test', key, test})
  if (state === 'began') emit({event: 'began', key, at: Date.now()})
  else if (state !== 'due') emit({event: 'ended', key, status: state})
}

function announce(test: Announced, excluded?: boolean): string {
  const key = `${count++}`
  emit({event: 'test', key, test, excluded})
  return key
}

/** If it failed, it holds up the tests that are `behind` the label in `holds`. */
export function ran<S extends Selector>(test: Announced<S>, results: readonly Result[], holds?: string): void {
  const key = announce(test)
  for (const {ms = 0, error, ...rest} of results) {
    const status = error === undefined ? 'passed' : 'failed'
    emit({event: 'ended', key, status, seconds: ms / 1000, detail: error, ...rest})
  }
  if (holds === undefined || results.at(-1)?.error === undefined) return
  if (!holders.get(holds)?.push(key)) holders.set(holds, [key])
}

/** By its own wish. */
export function skipped(test: Announced): void {
  emit({event: 'ended', key: announce(test), status: 'skipped'})
}

/** By its own wish, or by a filter. */
export function excluded(test: Announced): void {
  announce(test, true)
}

/** It was due, and cut off. */
export function unrun(test: Announced, reason: Reason): void {
  const name = JSON.stringify(reason)
  if (!cuts.has(name)) cuts.set(name, {event: 'cut', ...reason, keys: []})
  cuts.get(name)?.keys?.push(announce(test))
}

/** Tests that cannot be listed: in one file, or anywhere. */
export function unreached(reason: Reason, path?: string): void {
  cuts.set(JSON.stringify([reason, path]), {event: 'cut', ...reason, group: path})
}

export function trouble(code: keyof typeof KINDS, quote: string, path?: string): void {
  emit({event: 'problem', kind: KINDS[code], code, subject: path ? relative(cwd, path) : 'The suite', quote})
}

export function end(): void {
  for (const cut of cuts.values()) emit({...cut, behind: cut.behind?.flatMap(label => holders.get(label) ?? [])})
  emit({event: 'end'})
}
