// The one stream of a launch's events, gathered while it runs from its output and from the files that it writes.
import {createReadStream} from 'node:fs'
import {readdir, stat} from 'node:fs/promises'
import {join} from 'node:path'
import {StringDecoder} from 'node:string_decoder'
import type {Began, RunnerEvent} from '../results/events.ts'
import type {Description} from '../results/fold.ts'
import {type Hang, HUNG} from '../results/hang.ts'
import type {Launch, Tell} from '../runners/runner.ts'
import {tryParseJson} from '../system/errors.ts'
import {LineSplitter} from '../system/lines.ts'
import {lookDuring} from '../system/waiting.ts'

type Event = RunnerEvent<object>

/** A test that has begun and not ended. */
export interface RunningTest extends Pick<Began, 'key' | 'holds' | 'pid'> {
  readonly source: string
  readonly test: Description<object>
  /** When it was heard of, in epoch milliseconds. The runner's own clock may have been frozen by a test. */
  readonly since: number
}

/** How far a launch had got. */
export interface Moment {
  /** How many events each source had told. */
  readonly lengths: ReadonlyMap<string, number>
  readonly running: readonly RunningTest[]
}

const POLL_MS = 250
/** Enough for the stacks of some ten thousand goroutines. */
const MOST_LINES_HEARD = 200_000
const CUT_OFF: Event = {event: 'problem', kind: 'unreadable-report', code: 'events-cut-off'}

export class LiveEvents {
  /** By source: the output, and each followed file. Processes that run side by side each write a file of their own. */
  readonly #told = new Map<string, Event[]>()
  /** How far each file has been read. What follows its last newline is still being written, or was cut off. */
  readonly #reading = new Map<string, {offset: number; readonly decoder: StringDecoder; readonly lines: LineSplitter}>()

  /** These two are by source and key. */
  readonly #announced = new Map<string, object>()
  readonly #running = new Map<string, RunningTest>()
  readonly #listeners: string[][] = []
  #read: Promise<void> = Promise.resolve()
  /** When a test last began or ended, in epoch milliseconds. */
  movedAt = Date.now()

  /** `isFresh` keeps out a file that an earlier run left. */
  constructor(
    private readonly launch: Launch | undefined,
    private readonly isFresh: (path: string) => boolean
  ) {}

  /** For what the launch prints. */
  readonly tell: Tell = event => this.#add('', event)

  /** For each line that the launch prints. */
  hear(line: string): void {
    for (const lines of this.#listeners) if (lines.length < MOST_LINES_HEARD) lines.push(line)
  }

  /** Gives a list that grows by each line that the launch prints, or writes to its files, from now on. */
  listen(): readonly string[] {
    const lines: string[] = []
    this.#listeners.push(lines)
    return lines
  }

  /** Follows the launch's files until `running` has ended, and then reads them to their ends. */
  during<T>(running: Promise<T>): Promise<T> {
    return lookDuring(running, POLL_MS, () => this.#readFiles())
  }

  /** Only the launch's driver knows how its runner describes a test. */
  readonly all = <T extends object>(): RunnerEvent<T>[] =>
    [...this.#told.keys()].sort().flatMap(source => this.#told.get(source) ?? []) as RunnerEvent<T>[]

  /** In the order of their start. */
  running(): RunningTest[] {
    return [...this.#running.values()]
  }

  forget({source, key}: Pick<RunningTest, 'source' | 'key'>): void {
    this.#running.delete(`${source}\0${key}`)
  }

  /** The text of the failure with which a test has ended, if it has. */
  readonly failureOf = (test: RunningTest): string | undefined => {
    const last = this.#told.get(test.source)?.findLast(event => 'key' in event && event.key === test.key)
    return last?.event === 'ended' ? last.detail : undefined
  }

  async now(): Promise<Moment> {
    await this.#readFiles()
    return {lengths: new Map([...this.#told].map(([source, {length}]) => [source, length])), running: this.running()}
  }

  /** The events of a launch that was stopped at `moment`: the hung tests have failed, and the rest is a gap. */
  upTo<T extends object>({lengths, running}: Moment, hangs: readonly Hang[]): RunnerEvent<T>[] {
    const events = [...lengths.keys()].sort().flatMap((source): Event[] => {
      const told = this.#told.get(source)?.slice(0, lengths.get(source)) ?? []
      const failures = running.flatMap(({source: own, key, test}): Event[] => {
        const hang = hangs.find(one => own === source && one.test === test)
        return hang ? [{event: 'ended', key, ...hang.attempt}] : []
      })
      const start: Event[] = told.some(({event}) => event === 'start') ? [] : [{event: 'start'}]
      return [...start, ...told, ...failures, {event: 'end'}]
    })
    return [...events, ...(hangs.length > 0 ? [{event: 'cut', ...HUNG}] : [])] as RunnerEvent<T>[]
  }

  #add(source: string, event: Event): void {
    if (!this.#told.get(source)?.push(event)) this.#told.set(source, [event])
    if (event.event === 'end') for (const one of this.running()) if (one.source === source) this.forget(one)
    if (!('key' in event)) return
    const id = `${source}\0${event.key}`
    if (event.event === 'test') return void this.#announced.set(id, {...this.#announced.get(id), ...event.test})
    this.movedAt = Date.now()
    const [announced, known] = [this.#announced.get(id), this.#running.get(id)]
    if (event.event !== 'began') this.#running.delete(id)
    else if (announced && (!known || known.holds !== event.holds)) {
      const {key, holds, pid} = event
      const test = this.launch?.describe?.(announced, []) ?? (announced as Description<object>)
      this.#running.set(id, {source, key, pid, test, since: this.movedAt, ...known, holds})
    }
  }

  /** One reading at a time, since each goes on from where the last one stopped. */
  #readFiles(): Promise<void> {
    const {follow, eventsFolder: folder} = this.launch ?? {}
    this.#read = this.#read.then(async () => {
      if (follow && this.isFresh(follow.path)) {
        await this.#readOn(follow.path, line => {
          this.hear(line)
          follow.read(line, event => this.#add(follow.path, event))
        })
      }
      if (!folder) return
      const names = await readdir(folder).catch(() => [])
      for (const file of names.filter(name => name.endsWith('.jsonl')).map(name => join(folder, name))) {
        await this.#readOn(file, line => this.#add(file, (tryParseJson(line) as Event | undefined) ?? CUT_OFF))
      }
    })
    return this.#read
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
