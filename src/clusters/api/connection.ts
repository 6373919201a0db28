import pRetry from 'p-retry'
import type {Environment} from '../../system/process.ts'
import type {KubeContext} from '../kubeconfig.ts'
import {pause} from '../waits.ts'
import {type KubectlProxy, startProxy} from './proxy.ts'
import {ApiError, type ApiRequest, asApiError, BROKEN, CANCELLED, type Fail, HUNG_UP, send} from './request.ts'

/** One cluster, through any of the contexts that name it: what one user may not read is asked of the next. */
export class Connection {
  readonly #proxies = new Map<string, KubectlProxy>()
  readonly #stopping: Promise<void>[] = []
  readonly #open = new Set<Fail>()
  #heardAt = 0
  #closed = false
  /** When an answer last broke off, as they do when a server is killed. */
  brokeAt = 0

  constructor(
    public contexts: readonly KubeContext[],
    private readonly env: Environment,
    private readonly requestMs: number
  ) {}

  get isEnvtest(): boolean {
    return this.contexts.some(({origin}) => origin === 'envtest')
  }

  /** Sets the contexts, and says whether their credentials changed. A kubectl reads its file once, so new credentials need a new one. */
  use(contexts: readonly KubeContext[]): boolean {
    const [before, after] = [this.contexts, contexts].map(list => [...new Set(list.map(it => it.access))].sort())
    this.contexts = contexts
    for (const [access, proxy] of this.#proxies) {
      if (after?.includes(access)) continue
      this.#proxies.delete(access)
      this.#stopping.push(proxy.stop())
    }
    return String(before) !== String(after)
  }

  /** Ends every open answer, once they have delivered what they had. A server that is shutting down waits for that. */
  async hangUp(signal: AbortSignal): Promise<void> {
    // Two pauses in a row, since the first may have passed while this process was busy.
    for (let [quiet, turns] = [0, 0]; quiet < 2 && turns < 40; turns++) {
      const began = Date.now()
      await pause(50, signal)
      quiet = this.#heardAt < began ? quiet + 1 : 0
    }
    for (const fail of this.#open) fail(HUNG_UP)
  }

  async stream(request: Omit<ApiRequest, 'silenceMs'> & Partial<ApiRequest>): Promise<void> {
    let refusal: ApiError | undefined
    let answered = false
    const onText = (text: string): void => {
      answered = true
      this.#heardAt = Date.now()
      request.onText(text)
    }
    for (const context of new Map(this.contexts.map(it => [it.access, it])).values()) {
      if (this.#closed || request.signal.aborted) break
      try {
        const endpoint = await this.#proxyFor(context).endpoint
        return await send(endpoint, {silenceMs: this.requestMs, ...request, onText}, this.#open)
      } catch (cause) {
        const error = asApiError(cause)
        if (error === BROKEN) this.brokeAt = Date.now()
        const anotherMayWork = error.kind === 'forbidden' || (error.kind === 'unreachable' && !error.status)
        if (answered || !anotherMayWork) throw error
        if (!refusal || (error.status ?? 0) > (refusal.status ?? 0)) refusal = error
      }
    }
    throw refusal ?? CANCELLED
  }

  /** Asks again when the server sheds load. */
  async json<T>(path: string, signal: AbortSignal): Promise<T> {
    const shouldRetry = ({error}: {error: Error}): boolean => asApiError(error).status === 429
    const asking = pRetry(() => this.text(path, signal), {retries: 3, minTimeout: 250, signal, shouldRetry})
    return parseAnswer(await asking.catch(error => Promise.reject(signal.aborted ? CANCELLED : error)))
  }

  async text(path: string, signal: AbortSignal): Promise<string> {
    let body = ''
    // A server that keeps trickling bytes is never silent, and would otherwise never be given up on.
    const deadline = Date.now() + this.requestMs * 6
    const onText = (text: string): void => {
      if (Date.now() > deadline) throw new ApiError('timed-out', 'The answer did not end in time.')
      body += text
    }
    await this.stream({path, signal, onText})
    return body
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([...this.#stopping, ...[...this.#proxies.values()].map(proxy => proxy.stop())])
  }

  #proxyFor(context: KubeContext): KubectlProxy {
    const running = this.#proxies.get(context.access)
    if (running) return running
    const proxy = startProxy(context, this.env)
    this.#proxies.set(context.access, proxy)
    // A kubectl that has ended is started again, but not for every request that waits.
    const forget = (): unknown => this.#proxies.get(context.access) === proxy && this.#proxies.delete(context.access)
    void proxy.ended.then(() => setTimeout(forget, 1000).unref())
    return proxy
  }
}

/** JSON.parse quotes the text in its errors, and the text may be a Secret. */
export function parseAnswer<T>(text: string): T {
  try {
    return JSON.parse(text)
  } catch {
    throw new ApiError('cut-short', 'The answer was not whole JSON.')
  }
}
