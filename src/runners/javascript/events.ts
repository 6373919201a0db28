// These runners' JUnit hides too much, and some need a package to write it. So a plug-in in the runner writes events.
// This is the part that all plug-ins share. It runs inside the test runner.
import {closeSync, openSync, writeSync} from 'node:fs'
import {join, relative} from 'node:path'
import {setTimeout} from 'node:timers'
import {threadId} from 'node:worker_threads'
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

export interface Failure {
  readonly message?: string
  readonly stack?: string
}

/** With `holds`, it runs other tests, which are told of too. */
export type Progress = 'due' | 'began' | 'holds' | Status

/** Why tests did not run. They wait for the failures that hold one of the labels in `behind`. */
export type Reason = Pick<Cut, 'code' | 'cause' | 'behind'>

const KINDS = {
  'not-built': 'build-error',
  'outside-tests': 'unexplained-exit',
  focus: 'incomplete-run',
  'dry-run': 'no-tests',
  'nothing-selected': 'no-tests'
} as const

/** For a runner that has done all its work. */
const LINGER_MS = 5000

const source = `${Date.now()}-${process.pid}-${threadId}`
const file = join(SETTINGS.dir, `${source}.jsonl`)
/** Taken before a test can spy on them. `appendFileSync` would call whatever has replaced `fs.writeFileSync`. */
const fs = {openSync, writeSync, closeSync}
const cwd = process.cwd()
const live = new Map<unknown, {readonly key: string; readonly state: string}>()
/** The file of each test that is running, by its key. */
const running = new Map<string, string>()
const holders = new Map<string, string[]>()
const cuts = new Map<string, Cut & {readonly keys?: string[]}>()
let count = 0

export function emit(event: RunnerEvent<Announced>): void {
  const descriptor = fs.openSync(file, 'a')
  fs.writeSync(descriptor, `${JSON.stringify(event)}\n`)
  fs.closeSync(descriptor)
}

export function errorText({message = '', stack = ''}: Failure): string {
  return stack.includes(message) ? stack : `${message}\n${stack}`
}

/**
 * Tells at once how far a test has got. These runners may still change a result until their run ends, so the keys of
 * such events begin with `live`, and the functions below have the last word.
 */
export function progress(id: unknown, state: Progress, test: Announced, error?: string): void {
  const known = live.get(id)
  const key = known?.key ?? `live ${source} ${live.size}`
  if (known?.state === state) return
  live.set(id, {key, state})
  if (running.delete(key) && state === 'due') emit({event: 'paused', key})
  if (!known || test.hook) emit({event: 'test', key, test})
  if (state === 'began' || state === 'holds') {
    running.set(key, test.path)
    emit({event: 'began', key, at: Date.now(), pid: process.pid, holds: state === 'holds' ? 'reported' : undefined})
  } else if (state !== 'due') emit({event: 'ended', key, status: state, detail: error})
}

/** The file is over, so none of its tests is running, even if its process died in one. */
export function leftFile(path: string): void {
  for (const [key, own] of running) if (own === path && running.delete(key)) emit({event: 'paused', key})
}

/**
 * For a run that has failed: a test may have left a server open, which keeps the process alive. Jest and Mocha set
 * their exit code in a listener, which `cli` adds once their reports and tear-down are done.
 */
export function endIfLingering(runner: string, cli: RegExp): void {
  process.on('newListener', name => {
    if (name !== 'exit' || !cli.test(new Error().stack?.split('\n').slice(1, 7).join() ?? '')) return
    setTimeout(() => {
      writeSync(2, `Flakegate ends ${runner}, which has reported a failed run and does not exit.\n`)
      process.exit()
    }, LINGER_MS).unref()
  })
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
