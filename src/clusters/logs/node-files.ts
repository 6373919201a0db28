// A kubelet also serves /var/log, where the runtime keeps each container's log. That has what the log API does not: the
// files that were rotated away, and the log of a container that the pod's status does not, or no longer, tell of.
import {LineSplitter} from '../../system/lines.ts'
import type {Connection} from '../api/connection.ts'
import {asApiError} from '../api/request.ts'

/** The log files of one node. */
export class NodeFiles {
  #refused = false

  constructor(
    private readonly connection: Connection,
    private readonly node: string
  ) {}

  /** The names in a folder under /var/log/pods. Undefined if it has gone, or cannot be had. */
  async list(folder: string, signal: AbortSignal): Promise<string[] | undefined> {
    if (this.#refused) return undefined
    try {
      const page = await this.connection.text(this.#path(`${folder}/`), signal)
      return page.startsWith('<') ? [...page.matchAll(/>([^<>]+)<\/a>/g)].map(([, name = '']) => name) : undefined
    } catch (error) {
      this.#refused ||= [400, 401, 403, 405].includes(asApiError(error).status ?? 0)
      return undefined
    }
  }

  /** Gives a file's text as the log API would, with times. */
  read(file: string, signal: AbortSignal, onText: (text: string) => void): Promise<void> {
    const convert = createRecordReader()
    const gunzip = file.endsWith('.gz')
    return this.connection.stream({path: this.#path(file), signal, gunzip, onText: text => onText(convert(text))})
  }

  #path(file: string): string {
    return `/api/v1/nodes/${encodeURIComponent(this.node)}/proxy/logs/pods/${file}`
  }
}

/** A runtime writes `TIME stdout F text`, with `P` in place of `F` for a line that goes on in the next record. */
function createRecordReader(): (text: string) => string {
  const splitter = new LineSplitter()
  let goesOn = false
  return text => {
    let lines = ''
    for (const record of splitter.push(text)) {
      const [head, time, tag] = /^(\S+) std(?:out|err) ([FP])\S* /.exec(record) ?? []
      if (!head) continue
      lines += `${goesOn ? '' : `${time} `}${record.slice(head.length)}${tag === 'F' ? '\n' : ''}`
      goesOn = tag === 'P'
    }
    return lines
  }
}
