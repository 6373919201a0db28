import {randomUUID} from 'node:crypto'
import {getOctokit} from '@actions/github'
import {defaults} from '@actions/github/lib/utils'
import {retry} from '@octokit/plugin-retry'
import {throttling} from '@octokit/plugin-throttling'
import {messageOf} from '../system/errors.ts'
import type {Workflow} from './workflow.ts'

export type Client = ReturnType<typeof getOctokit>
type OctokitPlugin = Parameters<typeof getOctokit>[2] & {}

interface TimeLimits {
  /** For one try of one request, its body included. */
  readonly requestMs: number
  /** For everything that the client does, waits and retries included. */
  readonly totalMs: number
}

/**
 * As `request: {revise}`, called just before each try of a write, after any wait. It gives the parameters to send,
 * or nothing if the write is no longer needed. GitHub has no conditional writes, so this is the nearest thing.
 */
export type Revise = () => Promise<object | undefined>

export function createClient(
  {apiUrl, token = ''}: Pick<Workflow, 'apiUrl' | 'token'>,
  limits: TimeLimits = {requestMs: 20_000, totalMs: 120_000}
): Client {
  const deadline = Date.now() + limits.totalMs
  const mayWait = (seconds: number, _options: unknown, _client: unknown, tries: number): boolean =>
    tries < 3 && Date.now() + seconds * 1000 < deadline
  const baseUrl = apiUrl.replace(/(?<!\/)\/+$/, '')
  // The toolkit chooses its proxy for GITHUB_API_URL alone.
  const send: typeof fetch = baseUrl === defaults.baseUrl ? defaults.request?.fetch : fetch
  const options = {
    baseUrl,
    userAgent: 'flakegate',
    request: {fetch: withDeadlines(send, limits.requestMs, deadline)},
    retry: {retryAfterBaseValue: 400, doNotRetry: [400, 401, 403, 404, 405, 409, 410, 422, 429, 451]},
    throttle: {id: randomUUID(), onRateLimit: mayWait, onSecondaryRateLimit: mayWait}
  }
  // The first plugin is the innermost.
  return getOctokit(token, options, eachTry, retry, throttling)
}

/** The HTTP status that GitHub refused a request with. */
export function statusOfError(error: unknown): number | undefined {
  return responseOf(error)?.status
}

export function isRateLimit(error: unknown): boolean {
  const {status, headers} = responseOf(error) ?? {}
  if (status !== 403) return status === 429
  return (
    headers?.['x-ratelimit-remaining'] === '0' || !!headers?.['retry-after'] || /rate limit/i.test(messageOf(error))
  )
}

interface ErrorResponse {
  readonly status: number
  readonly headers: Readonly<Record<string, string | undefined>>
}

function responseOf(error: unknown): ErrorResponse | undefined {
  return error instanceof Error && 'response' in error ? (error.response as ErrorResponse | undefined) : undefined
}

function withDeadlines(send: typeof fetch, requestMs: number, deadline: number): typeof fetch {
  return async (url, init) => {
    const left = deadline - Date.now()
    // Octokit retries every failure but an AbortError.
    if (left <= 0) throw Object.assign(new Error('GitHub did not answer in the time allowed'), {name: 'AbortError'})
    const timeout = AbortSignal.timeout(Math.min(requestMs, left))
    const response = await send(url, {
      ...init,
      signal: init?.signal ? AbortSignal.any([init.signal, timeout]) : timeout
    })
    // Octokit takes a JSON body that breaks off for an empty one, and so a list for complete.
    if (response.headers.get('content-type')?.includes('json')) await response.clone().arrayBuffer()
    return response
  }
}

const eachTry: OctokitPlugin = octokit => {
  octokit.hook.wrap('request', async (request, options) => {
    const revise: Revise | undefined = options.request?.revise
    if (revise) {
      const parameters = await revise()
      if (!parameters) return {status: 204, url: options.url, headers: {}, data: undefined}
      Object.assign(options, parameters)
    }
    try {
      return await request(options)
    } catch (error) {
      // The throttling plugin obeys `retry-after` only where the message has these words.
      const secondary = isRateLimit(error) && responseOf(error)?.headers['x-ratelimit-remaining'] !== '0'
      if (secondary && error instanceof Error && !/secondary rate/i.test(error.message)) {
        error.message += ' (secondary rate limit)'
      }
      throw error
    }
  })
}
