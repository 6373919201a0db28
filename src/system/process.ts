import {type ChildProcess, spawn} from 'node:child_process'
import {once} from 'node:events'
import {closeSync} from 'node:fs'
import type {Socket} from 'node:net'
import type {Readable} from 'node:stream'
import {StringDecoder} from 'node:string_decoder'
import which from 'which'
import {codeOf, messageOf, tolerating} from './errors.ts'
import {withFile} from './files.ts'
import {openPipes} from './pipes.ts'
import {isAlive, type LiveProcess, listProcesses, signalEach, treeOf} from './process-tree.ts'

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
  /** Likewise, as it was written. */
  readonly onBytes?: (bytes: Uint8Array, stream: Stream) => unknown
  readonly onStart?: (pid: number) => void
  /** Real pipes for its output, as a shell gives. With `one`, all of it comes in order as standard output. */
  readonly pipes?: 'one' | 'two'
  /** Open files of ours that it inherits. 0 is standard input, and brings our terminal with it, if there is one. */
  readonly descriptors?: readonly number[]
}

export type Exit =
  | {readonly kind: 'exited'; readonly code: number}
  | {readonly kind: 'killed'; readonly signal: string}
  | {readonly kind: 'timed-out'}
  /** `command` is the latest that it had started, itself included. */
  | {readonly kind: 'cancelled'; readonly command?: string}
  | {readonly kind: 'not-started'; readonly cause: string}

/** Under the 7.5 s that GitHub waits after SIGINT. */
const KILL_AFTER_MS = 5000
/** How long output is still awaited from children that outlive the command. */
const LINGER_MS = 1000
/** Far more than a pipe holds, so what the command itself wrote is always read. */
const LINGER_BYTES = 4 * 1024 * 1024
export const MAX_TIMER_MS = 2 ** 31 - 1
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

/** Runs a program in a process group of its own, unless it is to share our terminal. Never rejects. */
export async function runProcess(request: ProcessRequest): Promise<Exit> {
  if (request.signal?.aborted) return {kind: 'cancelled'}
  const [program = '', ...args] = request.argv
  // cross-spawn finds .cmd launchers and quotes their arguments.
  const start = WINDOWS ? (await import('cross-spawn')).default : spawn
  const pipes = request.pipes ? openPipes(request.pipes === 'one' ? 1 : 2) : []
  const [stdout = 'pipe', stderr = stdout]: readonly Stdio[] = pipes.map(({writeEnd}) => writeEnd)
  const readers = pipes.map(({reader}) => reader)
  try {
    let child: ChildProcess
    try {
      child = start(program, args, {
        cwd: request.cwd,
        env: request.env,
        detached: !WINDOWS && !(request.descriptors?.includes(0) && hasTerminal()),
        stdio: stdioWith([request.input === undefined ? 'ignore' : 'pipe', stdout, stderr], request.descriptors)
      })
    } finally {
      for (const {writeEnd} of pipes) closeSync(writeEnd)
    }
    child.stdin?.on('error', () => {}).end(request.input)
    if (child.pid !== undefined) request.onStart?.(child.pid)
    const streams = [...readers, child.stdout, child.stderr].filter(stream => stream !== null)
    return await supervise(child, relayOutput(streams, request), request)
  } catch (error) {
    for (const reader of readers) reader.destroy()
    return {kind: 'not-started', cause: codeOf(error) === 'ENOENT' ? `${program} was not found` : messageOf(error)}
  }
}

/** Rejects if the child could not be started. */
export async function exitOf(child: ChildProcess): Promise<Exit> {
  const [code, signal] = await once(child, 'exit')
  return code === null ? {kind: 'killed', signal} : {kind: 'exited', code}
}

function hasTerminal(): boolean {
  return tolerating(() => withFile('/dev/tty', () => true)) ?? false
}

type Stdio = 'ignore' | 'inherit' | 'pipe' | number

/** A child's `stdio`, in which each of `descriptors` keeps its number. */
export function stdioWith(standard: readonly Stdio[], descriptors: readonly number[] = []): Stdio[] {
  const length = Math.max(2, ...descriptors) + 1
  return Array.from({length}, (_, index) => (descriptors.includes(index) ? index : (standard[index] ?? 'ignore')))
}

/** Where a shell would find the program. */
export function findOnPath(name: string, path: string | undefined): string | undefined {
  return which.sync(name, {path: path ?? '', nothrow: true}) ?? undefined
}

/** Runs a program for what it prints. */
export async function captureProcess(
  request: Omit<ProcessRequest, 'onOutput'>
): Promise<{readonly exit: Exit; readonly stdout: string; readonly stderr: string}> {
  const output = {stdout: '', stderr: ''}
  const exit = await runProcess({...request, onOutput: (text, stream) => (output[stream] += text)})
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

async function supervise(
  child: ChildProcess,
  drain: (until: number) => Promise<void>,
  request: ProcessRequest
): Promise<Exit> {
  const {signal, timeoutMs} = request
  let stopped: Exit | undefined
  let mayEndUntil = 0
  let started: readonly LiveProcess[] = []
  const timers: NodeJS.Timeout[] = []
  const stop = (exit: Exit, first: NodeJS.Signals): void => {
    if (stopped) return
    stopped = exit
    if (first === 'SIGTERM') {
      // A shell dies of this signal at once, while what it has started may still be cleaning up.
      mayEndUntil = Date.now() + KILL_AFTER_MS
      // Some have a group of their own, as envtest's servers do, and nothing would end them.
      started = treeOf(listProcesses(), child.pid).filter(({pid}) => pid !== child.pid)
    }
    signalGroup(child.pid, first)
    timers.push(setTimeout(() => signalGroup(child.pid, 'SIGKILL'), KILL_AFTER_MS))
  }
  const cancel = (): void =>
    stop({kind: 'cancelled'}, signal?.reason === 'SIGINT' || signal?.reason === 'SIGHUP' ? signal.reason : 'SIGTERM')
  signal?.addEventListener('abort', cancel)
  if (timeoutMs !== undefined && timeoutMs <= MAX_TIMER_MS) {
    timers.push(setTimeout(() => stop({kind: 'timed-out'}, 'SIGTERM'), timeoutMs))
  }
  try {
    const exit = await exitOf(child)
    const outcome = stopped ?? exit
    await drain(mayEndUntil)
    if (stopped) signalGroup(child.pid, 'SIGKILL')
    signalEach(started, 'SIGKILL')
    return outcome
  } finally {
    signal?.removeEventListener('abort', cancel)
    timers.forEach(clearTimeout)
  }
}

/** Passes output on, and returns the wait for its end once the command has exited, which gives up no sooner than `until`. */
function relayOutput(
  streams: readonly Readable[],
  {onOutput, onBytes}: ProcessRequest
): (until: number) => Promise<void> {
  const closed = Promise.all(streams.map(stream => new Promise(resolve => stream.on('close', resolve))))
  let waiting = 0
  let size = 0
  for (const [index, stream] of streams.entries()) {
    const name = index === 0 ? 'stdout' : 'stderr'
    const decoder = new StringDecoder('utf8')
    stream.on('data', (bytes: Buffer) => {
      size += bytes.length
      const pending = [onBytes?.(bytes, name), onOutput?.(decoder.write(bytes), name)]
      if (!pending.some(answer => answer instanceof Promise)) return
      waiting++
      stream.pause()
      const resume = (): void => {
        waiting--
        stream.resume()
      }
      Promise.allSettled(pending).then(resume)
    })
  }
  return async until => {
    const atExit = size
    let poll: NodeJS.Timeout | undefined
    const abandoned = new Promise<void>(resolve => {
      // setImmediate lets one more read happen, in case this process was stalled.
      const check = (): unknown => Date.now() >= until && (waiting === 0 || size - atExit > LINGER_BYTES) && resolve()
      poll = setInterval(() => setImmediate(check), LINGER_MS)
    })
    await Promise.race([closed, abandoned])
    clearInterval(poll)
    for (const stream of streams) if (!stream.destroyed) dropRest(stream as Socket)
  }
}

/** A server that the command left running would die of a closed pipe, so `cat` reads that for as long as it lives. */
function dropRest(stream: Socket): void {
  stream.removeAllListeners('data').unref()
  const cat = WINDOWS
    ? undefined
    : tolerating(() => spawn('cat', {cwd: '/', detached: true, stdio: [stream, 'ignore', 'ignore']}))
  cat?.on('error', () => {}).unref()
  if (cat?.pid === undefined) stream.resume()
  else stream.destroy()
}

export function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  if (pid === undefined) return
  if (WINDOWS) {
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'], {stdio: 'ignore'}).on('error', () => {})
    return
  }
  try {
    process.kill(-pid, signal)
  } catch {
    // The group is gone already, or the process is in ours, to which the terminal has sent its own SIGINT.
    if (signal !== 'SIGINT' && isAlive(pid)) signalEach(treeOf(listProcesses(), pid), signal)
  }
}
