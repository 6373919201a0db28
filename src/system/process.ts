import {type ChildProcess, spawn} from 'node:child_process'
import type {Socket} from 'node:net'
import {codeOf, messageOf} from './errors.ts'

export type Environment = Readonly<Record<string, string | undefined>>
export type Stream = 'stdout' | 'stderr'

export interface ProcessRequest {
  readonly argv: readonly string[]
  readonly cwd: string
  /** The whole environment; nothing is inherited. */
  readonly env: Environment
  /** Standard input. Without it, the process reads end-of-file at once. */
  readonly input?: string | Uint8Array
  /** Stops the process group. A `reason` of SIGINT or SIGHUP is sent instead of SIGTERM. */
  readonly signal?: AbortSignal
  readonly timeoutMs?: number
  /** Gets decoded output. While a returned promise is pending, no more is read. */
  readonly onOutput?: (text: string, stream: Stream) => unknown
}

export type Exit =
  | {readonly kind: 'exited'; readonly code: number}
  | {readonly kind: 'killed'; readonly signal: string}
  | {readonly kind: 'timed-out'}
  | {readonly kind: 'cancelled'}
  | {readonly kind: 'not-started'; readonly cause: string}

export type RunProcess = (request: ProcessRequest) => Promise<Exit>

/** Under the 7.5 s that GitHub waits after SIGINT. */
const KILL_AFTER_MS = 5000
/** How long output is still awaited from children that outlive the command. */
const LINGER_MS = 1000
/** Far more than a pipe holds, so what the command itself wrote is always read. */
const LINGER_CHARACTERS = 4 * 1024 * 1024
const MAX_TIMER_MS = 2 ** 31 - 1
const WINDOWS = process.platform === 'win32'

export function succeeded(exit: Exit): boolean {
  return exit.kind === 'exited' && exit.code === 0
}

/** Completes "the command …". */
export function describeExit(exit: Exit): string {
  switch (exit.kind) {
    case 'exited':
      return `exited with code ${exit.code}`
    case 'killed':
      return `was killed by ${exit.signal}`
    case 'timed-out':
      return 'ran out of time'
    case 'cancelled':
      return 'was cancelled'
    case 'not-started':
      return `could not be started (${exit.cause})`
  }
}

/** Runs a program in a process group of its own. Never rejects. */
export async function runProcess(request: ProcessRequest): Promise<Exit> {
  if (request.signal?.aborted) return {kind: 'cancelled'}
  const [program = '', ...args] = request.argv
  // cross-spawn finds .cmd launchers and quotes their arguments.
  const start = WINDOWS ? (await import('cross-spawn')).default : spawn
  try {
    const child = start(program, args, {
      cwd: request.cwd,
      env: request.env,
      detached: !WINDOWS,
      stdio: [request.input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe']
    })
    child.stdin?.on('error', () => {}).end(request.input)
    return await supervise(child, request)
  } catch (error) {
    return {kind: 'not-started', cause: codeOf(error) === 'ENOENT' ? `${program} was not found` : messageOf(error)}
  }
}

/** Runs a program for what it prints. */
export async function captureProcess(
  request: Omit<ProcessRequest, 'onOutput'>,
  run: RunProcess = runProcess
): Promise<{readonly exit: Exit; readonly stdout: string; readonly stderr: string}> {
  const output = {stdout: '', stderr: ''}
  const exit = await run({...request, onOutput: (text, stream) => (output[stream] += text)})
  return {exit, ...output}
}

/** What a quick program, such as git, prints; undefined if it fails. */
export async function ask(
  argv: readonly string[],
  {cwd, env}: Pick<ProcessRequest, 'cwd' | 'env'>
): Promise<string | undefined> {
  const {exit, stdout} = await captureProcess({argv, cwd, env, timeoutMs: 30_000})
  return succeeded(exit) ? stdout.trim() : undefined
}

async function supervise(child: ChildProcess, {signal, timeoutMs, onOutput}: ProcessRequest): Promise<Exit> {
  let stopped: Exit | undefined
  const timers: NodeJS.Timeout[] = []
  const stop = (exit: Exit, first: NodeJS.Signals): void => {
    if (stopped) return
    stopped = exit
    signalGroup(child, first)
    timers.push(setTimeout(() => signalGroup(child, 'SIGKILL'), KILL_AFTER_MS))
  }
  const cancel = (): void =>
    stop({kind: 'cancelled'}, signal?.reason === 'SIGINT' || signal?.reason === 'SIGHUP' ? signal.reason : 'SIGTERM')
  signal?.addEventListener('abort', cancel)
  if (timeoutMs !== undefined && timeoutMs <= MAX_TIMER_MS) {
    timers.push(setTimeout(() => stop({kind: 'timed-out'}, 'SIGTERM'), timeoutMs))
  }
  const drain = relayOutput(child, onOutput)
  try {
    const exit = await new Promise<Exit>((resolve, reject) => {
      child.on('error', reject)
      child.on('exit', (code, by) =>
        resolve(code === null ? {kind: 'killed', signal: `${by}`} : {kind: 'exited', code})
      )
    })
    const outcome = stopped ?? exit
    await drain()
    if (stopped) signalGroup(child, 'SIGKILL')
    return outcome
  } finally {
    signal?.removeEventListener('abort', cancel)
    timers.forEach(clearTimeout)
  }
}

/** Passes output on, and returns the wait for its end once the command has exited. */
function relayOutput(child: ChildProcess, onOutput: ProcessRequest['onOutput']): () => Promise<void> {
  const closed = new Promise<void>(resolve => child.on('close', () => resolve()))
  let waiting = 0
  let characters = 0
  for (const name of ['stdout', 'stderr'] as const) {
    const stream = child[name]
    stream?.setEncoding('utf8').on('data', (text: string) => {
      characters += text.length
      const pending = onOutput?.(text, name)
      if (!(pending instanceof Promise)) return
      waiting++
      stream.pause()
      const resume = (): void => {
        waiting--
        stream.resume()
      }
      pending.then(resume, resume)
    })
  }
  return async () => {
    const atExit = characters
    let poll: NodeJS.Timeout | undefined
    const abandoned = new Promise<void>(resolve => {
      // setImmediate lets one more read happen, in case this process was stalled.
      const check = (): unknown => (waiting === 0 || characters - atExit > LINGER_CHARACTERS) && resolve()
      poll = setInterval(() => setImmediate(check), LINGER_MS)
    })
    await Promise.race([closed, abandoned])
    clearInterval(poll)
    // A server that the command left running would die of a closed pipe, so its output is read and dropped.
    for (const stream of [child.stdout, child.stderr])
      (stream as Socket | null)?.removeAllListeners('data').resume().unref()
  }
}

function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return
  if (WINDOWS) {
    spawn('taskkill', ['/pid', String(child.pid), '/t', '/f'], {stdio: 'ignore'}).on('error', () => {})
    return
  }
  try {
    process.kill(-child.pid, signal)
  } catch {
    // The group is gone already.
  }
}
