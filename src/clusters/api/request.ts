import {type Agent, get, type IncomingHttpHeaders, type IncomingMessage} from 'node:http'
import {createGunzip} from 'node:zlib'
import {messageOf} from '../../system/errors.ts'
import {firstLine, formatSeconds, shorten} from '../../system/text.ts'
import type {Omission} from '../record.ts'

/** Where a `kubectl proxy` listens. */
export type Endpoint = {readonly agent: Agent; readonly prefix: string} & (
  | {readonly socketPath: string}
  | {readonly port: number}
)

export interface ApiRequest {
  readonly path: string
  readonly signal: AbortSignal
  /** The longest silence, before the answer or inside it. */
  readonly silenceMs: number
  /** Such as `bytes=-1`. */
  readonly range?: string
  /** The body is a gzip file. */
  readonly gunzip?: boolean
  /** A successful answer has begun. */
  readonly onOpen?: (headers: IncomingHttpHeaders) => void
  /** Gets the body of a successful answer, piece by piece. */
  readonly onText: (text: string) => void
}

/** Ends a request with that error. */
export type Fail = (error: ApiError) => void

export class ApiError extends Error {
  constructor(
    readonly kind: Omission['kind'],
    message: string,
    /** Set where the API server itself answered. */
    readonly status?: number
  ) {
    super(message)
  }
}

export const CANCELLED = new ApiError('timed-out', 'The time for it ran out.')
export const BROKEN = new ApiError('cut-short', 'The connection broke in the middle of the answer.')
export const HUNG_UP = new ApiError('unreachable', 'The server went away before the answer ended.')

export function asApiError(error: unknown): ApiError {
  return error instanceof ApiError ? error : new ApiError('cut-short', messageOf(error))
}

/** False where the whole server could not be reached, which is listed as one omission and not for each request. */
export function isAboutRequest({status, kind}: ApiError): boolean {
  return status !== undefined || kind === 'timed-out'
}

/**
 * Only ever a GET. Resolves when the body has ended, and rejects with an `ApiError`.
 * Until then, `open` holds a function that ends it.
 */
export function send({prefix, ...target}: Endpoint, options: ApiRequest, open: Set<Fail>): Promise<void> {
  const {path, signal, silenceMs, range, gunzip, onOpen, onText} = options
  return new Promise((resolve, reject) => {
    const cancel = (): void => finish(CANCELLED)
    const finish = (error?: ApiError): void => {
      clearTimeout(timer)
      open.delete(finish)
      signal.removeEventListener('abort', cancel)
      if (error) {
        request.destroy()
        reject(error)
      } else resolve()
    }
    let heard = false
    const timer = setTimeout(() => {
      // If it was this process that stalled, the answer is waiting to be read.
      heard = false
      setImmediate(() => heard || finish(new ApiError('timed-out', `No answer in ${formatSeconds(silenceMs / 1000)}.`)))
    }, silenceMs)
    const receive = (response: IncomingMessage): void => {
      let refusal = ''
      const ok = response.statusCode === 200 || response.statusCode === 206
      const body = ok && gunzip ? response.pipe(createGunzip()) : response
      heard = true
      if (ok) onOpen?.(response.headers)
      body.setEncoding('utf8').on('data', (text: string) => {
        heard = true
        timer.refresh()
        try {
          if (ok) onText(text)
          else refusal = `${refusal}${text}`.slice(0, 8192)
        } catch (error) {
          finish(asApiError(error))
        }
      })
      body.on('end', () => finish(ok ? undefined : refusalError(response.statusCode ?? 0, refusal)))
      for (const stream of new Set([response, body])) stream.on('error', () => finish(BROKEN))
    }
    const request = get({...target, host: '127.0.0.1', path: prefix + path, headers: range ? {range} : {}}, receive)
    request.on('error', error => finish(new ApiError('unreachable', error.message)))
    open.add(finish)
    signal.addEventListener('abort', cancel)
    if (signal.aborted) cancel()
  })
}

export function statusError(status: number, message: string): ApiError {
  const kind = status === 401 || status === 403 ? 'forbidden' : status === 504 ? 'timed-out' : 'unreachable'
  return new ApiError(kind, shorten(message, 400), status)
}

function refusalError(status: number, body: string): ApiError {
  try {
    return statusError(status, String(JSON.parse(body).message ?? `HTTP ${status}`))
  } catch {
    const message = firstLine(body) || `HTTP ${status}`
    // This is how kubectl says that it could not reach the server.
    return status >= 500 ? new ApiError('unreachable', shorten(message, 400)) : statusError(status, message)
  }
}
