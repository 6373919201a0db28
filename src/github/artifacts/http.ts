import {request as httpRequest, type IncomingMessage} from 'node:http'
import {request as httpsRequest} from 'node:https'
import {text} from 'node:stream/consumers'
import {HttpClient} from '@actions/http-client'
import pRetry from 'p-retry'

const IDLE_MS = 20_000
const MAX_REDIRECTS = 3
const MAX_JSON_BYTES = 16 * 1024 * 1024
/** Only for its agents, which follow the runner's proxy settings. */
const agents = new HttpClient('flakegate', [], {keepAlive: true})

/** An answer that asking again will not change. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status?: number
  ) {
    super(message)
  }
}

export interface Download {
  readonly url: string
  readonly token?: string
  /** Makes it a POST. */
  readonly json?: unknown
  readonly maxBytes: number
  /** For the whole answer, however it trickles in. */
  readonly timeoutMs: number
  readonly signal?: AbortSignal
  /** Gets the count of bytes received so far. */
  readonly onProgress?: (bytes: number) => void
}

export type Consumer<T> = (body: AsyncIterable<Buffer>) => Promise<T>

function open(url: URL, {token, json, timeoutMs, signal}: Download): Promise<IncomingMessage> {
  const headers = {
    'user-agent': 'flakegate',
    ...(token && {authorization: `Bearer ${token}`}),
    ...(json !== undefined && {'content-type': 'application/json'})
  }
  const options = {method: json === undefined ? 'GET' : 'POST', headers, agent: agents.getAgent(url.href), signal}
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined
    const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {...options, timeout: IDLE_MS})
    const giveUp = (): void => {
      const error = new Error(`${url.host} did not answer in time`)
      reject(error)
      ;(response ?? request).destroy(error)
    }
    const deadline = setTimeout(giveUp, timeoutMs).unref()
    request.on('timeout', giveUp).on('error', reject)
    request.on('close', () => clearTimeout(deadline))
    request.on('response', message => {
      response = message
      resolve(message)
    })
    request.end(json === undefined ? undefined : JSON.stringify(json))
  })
}

async function follow(request: Download, redirects = 0): Promise<IncomingMessage> {
  const url = new URL(request.url)
  const response = await open(url, request)
  const {statusCode = 0, statusMessage, headers} = response
  if (statusCode === 200) return response
  response.destroy()
  if (headers.location && statusCode < 400 && redirects < MAX_REDIRECTS) {
    const next = new URL(headers.location, url)
    // The token is for GitHub, not for the storage that it redirects to.
    return follow({...request, url: next.href, token: next.origin === url.origin ? request.token : ''}, redirects + 1)
  }
  const message = `${url.host} answered ${statusCode} ${statusMessage}`
  throw statusCode >= 500 || statusCode === 429 ? new Error(message) : new Refusal(message, statusCode)
}

/** Gives the body to `consume`, up to three times if it or the request fails. */
export function fetchBody<T>(request: Download, consume: Consumer<T>): Promise<T> {
  async function* bounded(response: IncomingMessage): AsyncIterable<Buffer> {
    let bytes = 0
    for await (const chunk of response as AsyncIterable<Buffer>) {
      bytes += chunk.length
      if (bytes > request.maxBytes) throw new Refusal(`it is larger than ${request.maxBytes} bytes`)
      request.onProgress?.(bytes)
      yield chunk
    }
  }
  const shouldRetry = ({error}: {error: Error}): boolean => !(error instanceof Refusal)
  const options = {retries: 2, minTimeout: 250, randomize: true, shouldRetry, signal: request.signal}
  return pRetry(async () => consume(bounded(await follow(request))), options)
}

export async function fetchJson<T>(request: Omit<Download, 'timeoutMs' | 'maxBytes'>): Promise<T> {
  return JSON.parse(await fetchBody({...request, timeoutMs: 30_000, maxBytes: MAX_JSON_BYTES}, text))
}
