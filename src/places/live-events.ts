// The one stream of a launch's events, gathered while it runs from its output and from the files that it writes.
import {createReadStream} from 'node:fs'
import {readdir, stat} from 'node:fs/promises'
import {join} from 'node:path'
import {StringDecoder} from 'node:string_decoder'
import {setTimeout} from 'node:timers/promises'
import type {RunnerEvent} from '../results/events.ts'
import type {Description} from '../results/fold.ts'
import type {Launch, Tell} from '../runners/runner.ts'
import {tryParseJson} from '../system/errors.ts'
import {LineSplitter} from '../system/lines.ts'

type Event = RunnerEvent<object>

const POLL_MS = 250
const CUT_OFF: Event = {event: 'problem', kind: 'unreadable-report', code: 'events-cut-off'}

export class LiveEvents {
  /** By source: the output, and each followed file. Processes that run side by side each write a file of their own. */
  readonly #told = new Map<string, Event[]>()
  /** How far each file has been read. What follows its last newline is still being written, or was cut off. */
  readonly #reading = new Map<string, {offset: number; readonly decoder: StringDecoder; readonly lines: LineSplitter}>()

  /** `isFresh` keeps out a file that an earlier run left. */
  constructor(
    private readonly launch: Launch | undefined,
    private readonly isFresh: (path: string) => boolean
  ) {}

  /** For what the launch prints. */
  readonly tell: Tell = event => this.#add('', event)

  /** Follows the launch's files until `running` has ended, and then reads them to their ends. */
  async during<T>(running: Promise<T>): Promise<T> {
    if (!this.launch?.follow) return running
    const over = new AbortController()
    const ended = running.finally(() => over.abort())
    const following = async (): Promise<void> => {
      do {
        await setTimeout(POLL_MS, undefined, {signal: over.signal}).catch(() => {})
        if (!over.signal.aborted) await this.#readFiles()
      } while (!over.signal.aborted)
      await this.#readFiles()
    }
    return (await Promise.all([ended, following()]))[0]
  }

  /** Only the launch's driver knows how its runner describes a test. */
  readonly all = <T extends object>(): RunnerEvent<T>[] =>
    [...this.#told.keys()].sort().flatMap(source => this.#told.get(source) ?? []) as RunnerEvent<T>[]

  /** The names of the tests that have begun and not ended. */
  running(): string[] {
    return [...this.#told.values()].flatMap(events => {
      const tests = new Map<string, object>()
      const begun = new Set<string>()
      for (const event of events) {
        if (event.event === 'test') tests.set(event.key, {...tests.get(event.key), ...event.test})
        if (event.event === 'began') begun.add(event.key)
        if (event.event === 'ended' || event.event === 'paused') begun.delete(event.key)
      }
      return [...begun].flatMap(key => tests.get(key) ?? []).map(test => this.#describe(test).name)
    })
  }

  #describe(test: object): Description<object> {
    return this.launch?.describe?.(test, []) ?? (test as Description<object>)
  }

  #add(source: string, event: Event): void {
    if (!this.#told.get(source)?.push(event)) this.#told.set(source, [event])
  }

  async #readFiles(): Promise<void> {
    const {path = '', read = readEvent} = this.launch?.follow ?? {}
    const names = await readdir(path).catch(() => undefined)
    const files =
      names?.filter(name => name.endsWith('.jsonl')).map(name => join(path, name)) ?? [path].filter(this.isFresh)
    for (const file of files) await this.#readOn(file, line => read(line, event => this.#add(file, event)))
  }

  async #readOn(file: string, take: (line: string) => void): Promise<void> {
    const size = (await stat(file).catch(() => undefined))?.size ?? 0
    const known = this.#reading.get(file)
    // A file that has shrunk was written anew.
    const reading =
      known && known.offset <= size ? known : {offset: 0, decoder: new StringDecoder(), lines: new LineSplitter()}
    this.#reading.set(file, reading)
    for await (const chunk of size > reading.offset ? createReadStream(file, {start: reading.offset}) : []) {
      reading.offset += chunk.length
      for (const line of reading.lines.push(reading.decoder.write(chunk))) take(line)
    }
  }
}

function readEvent(line: string, tell: Tell): void {
  tell((tryParseJson(line) as Event | undefined) ?? CUT_OFF)
}
