import {createReadStream} from 'node:fs'
import {writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {createInterface} from 'node:readline'
import {isFresh} from '../files.ts'
import {settle} from './ending.ts'
import {EventStream, type StreamOptions} from './events.ts'
import type {GoLaunch} from './observation.ts'
import {toJunit} from './report.ts'

export interface LaunchRequest extends Pick<GoLaunch, 'args' | 'env' | 'selection' | 'failFast'> {
  /** Launches of one round share it, and differ in `index`. */
  readonly dir: string
  readonly index?: number
  readonly count?: number
  /** How events on standard output are shown. Without it, standard output is left alone. */
  readonly show?: StreamOptions['show']
  /** Where gotestsum saves the events. */
  readonly eventsFile?: string
}

/** A launch whose report Flakegate writes itself, from the events of `go test -json`. */
export function eventLaunch({dir, index = 0, count = 1, show, eventsFile, ...request}: LaunchRequest): GoLaunch {
  const since = Date.now()
  const options: StreamOptions = {show: show ?? 'events', keepPassed: request.selection?.run !== undefined}
  const printed = new EventStream(options)
  const own: GoLaunch['own'] = {path: join(dir, `go-test-${index + 1}.xml`), runs: []}
  const repeats = {count, retried: false}
  return {
    ...request,
    own,
    repeats,
    covers: request.selection?.covers,
    translate: show && (line => printed.read(line)),
    async reports() {
      const saved = new EventStream(options)
      if (eventsFile && (await isFresh(eventsFile, since))) {
        for await (const line of createInterface(createReadStream(eventsFile))) saved.read(line)
      }
      repeats.retried = saved.packages.length > 0
      own.runs = (repeats.retried ? saved : printed).packages.map(settle)
      if (own.runs.length === 0) return []
      await writeFile(own.path, toJunit(own.runs))
      return [own.path]
    }
  }
}
