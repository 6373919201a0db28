// The one stream of a launch's events, gathered while it runs from its output and from the files that it writes.
import {createReadStream} from 'node:fs'
import {readdir, stat} from 'node:fs/promises'
import {join} from 'node:path'
import {setTimeout} from 'node:timers/promises'
import type {RunnerEvent} from '../results/events.ts'
import type {Description} from '../results/fold.ts'
import type {Launch, Tell} from '../runners/runner.ts'

type Event = RunnerEvent<object>

const POLL_MS = 250
const NEWLINE = 10
const CUT_OFF: Event = {
  event: 'problem',
  kind: 'unreadable-report',
  message: 'The results were cut off. Check for a full disk.'
}

export class LiveEvents {
  /** By source: the output, and each followed file. Processes that run side by side each write a file of their own. */
  readonly #told = new Map<string, Event[]>()
  /** How far each file has been read. What follows its last newline is still being written, or was cut off. */
  readonly #offsets = new Map<string, number>()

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
    const known = this.#offsets.get(file) ?? 0
    // A file that has shrunk was written anew.
    let offset = size < known ? 0 : known
    let partial: Buffer[] = []
    for await (const chunk of size > offset ? createReadStream(file, {start: offset}) : []) {
      const end = chunk.lastIndexOf(NEWLINE) + 1
      if (end > 0) {
        const lines = Buffer.concat([...partial, chunk.subarray(0, end)])
        for (const line of lines.toString().split('\n').slice(0, -1)) take(line)
        offset += lines.length
        partial = []
      }
      partial.push(chunk.subarray(end))
    }
    this.#offsets.set(file, offset)
  }
}

function readEvent(line: string, tell: Tell): void {
  let event: Event = CUT_OFF
  try {
    event = JSON.parse(line)
  } catch {
    // It stays a problem.
  }
  tell(event)
}
