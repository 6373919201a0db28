// dist/catch.js SOCKET WAY DESCRIPTORS COMMAND…
// Stands where the script expects its runner, and starts the launches that the engine orders. So they have the script's
// user, limits, namespaces and open files.
import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {fstatSync, write} from 'node:fs'
import {connect, type Socket} from 'node:net'
import {constants} from 'node:os'
import {setTimeout as sleep} from 'node:timers/promises'
import {promisify} from 'node:util'
import {codeOf} from '../../system/errors.ts'
import {type Environment, type Exit, exitOf, runProcess, signalGroup, stdioWith} from '../../system/process.ts'
import {ownAncestors, pidSpace} from '../../system/process-tree.ts'
import {type FromEngine, type Order, receive, send, type Way} from './protocol.ts'

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const
const SIGNALS = [...ENDING_SIGNALS, 'SIGUSR1', 'SIGUSR2'] as const
/** One signal can come twice, to the process group and from a parent. Ginkgo skips its clean-up on a second. */
const ECHO_MS = 500
const DESCRIPTOR = {stdout: 1, stderr: 2}

const [address = '', way, listed = '', ...argv] = process.argv.slice(2)
const descriptors = listed.split(' ').filter(Boolean).map(Number)
// The user's options are for their programs, so they were kept from this one.
const {FLAKEGATE_NODE_OPTIONS: NODE_OPTIONS, ...inherited} = process.env
const env: Environment = {...inherited, NODE_OPTIONS}

let onSignal = (signal: NodeJS.Signals): void => leave({kind: 'killed', signal})

function leave(exit: Exit): never {
  if (exit.kind === 'not-started') console.error(`${argv[0]}: ${exit.cause}`)
  if (exit.kind !== 'killed') process.exit(exit.kind === 'exited' ? exit.code : exit.kind === 'not-started' ? 127 : 1)
  if (['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'].includes(exit.signal)) {
    process.removeAllListeners(exit.signal)
    process.kill(process.pid, exit.signal)
  }
  process.exit(128 + (constants.signals[exit.signal as NodeJS.Signals] ?? 1))
}

/** `process.stdout` would make the pipe non-blocking, for every other program that writes to it too. */
async function print(descriptor: number, bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    try {
      done += (await promisify(write)(descriptor, bytes, done)).bytesWritten
    } catch (error) {
      // Where the reader has gone, the tests still run to their end, since the verdict needs them.
      if (codeOf(error) !== 'EAGAIN') return
      await sleep(5)
    }
  }
}

function sameOutput(): boolean {
  const [out, err] = [fstatSync(1), fstatSync(2)]
  return out.dev === err.dev && out.ino === err.ino
}

function pass(variables: Environment): Promise<Exit> {
  const [program = '', ...args] = argv
  const child = spawn(program, args, {env: variables, stdio: stdioWith(['inherit', 'inherit', 'inherit'], descriptors)})
  onSignal = signal => child.kill(signal)
  return exitOf(child).catch(error => ({kind: 'not-started', cause: error.message}))
}

async function serve(socket: Socket): Promise<Exit> {
  const stop = new AbortController()
  const running: Promise<Exit>[] = []
  const pids = new Map<number, number>()
  let signalled: NodeJS.Signals | undefined
  let printed: Promise<void> = Promise.resolve()
  const inTurn = (descriptor: number, bytes: Uint8Array): Promise<void> => {
    printed = printed.then(() => print(descriptor, bytes))
    return printed
  }

  async function launch({id, toScript, ...order}: Order & {readonly id: number}): Promise<Exit> {
    const exit = await runProcess({
      ...order,
      cwd: process.cwd(),
      signal: signalled ? AbortSignal.abort() : stop.signal,
      pipes: toScript.length === 2 && sameOutput() ? 'one' : 'two',
      descriptors: toScript.length > 0 ? [0, ...descriptors] : [],
      onStart(pid) {
        pids.set(id, pid)
        send(socket, {type: 'started', id, pid})
      },
      onBytes: (bytes, stream) => (toScript.includes(stream) ? inTurn(DESCRIPTOR[stream], bytes) : undefined),
      onOutput: (text, stream) => send(socket, {type: 'output', id, text, stream})
    })
    pids.delete(id)
    send(socket, {type: 'ended', id, exit})
    return exit
  }

  onSignal = signal => {
    for (const pid of pids.values()) signalGroup(pid, signal)
    if (signalled || !ENDING_SIGNALS.some(name => name === signal)) return
    signalled = signal
    send(socket, {type: 'signalled', signal})
  }
  const whereabouts = {cwd: process.cwd(), pid: process.pid, ancestors: ownAncestors(), pidSpace: pidSpace()}
  send(socket, {type: 'wanted', way: way as Way, argv, env, ...whereabouts})
  for await (const message of receive<FromEngine>(socket)) {
    if (message.type === 'run') running.push(launch(message))
    if (message.type === 'stop') stop.abort()
    if (message.type === 'print') await inTurn(1, Buffer.from(message.text))
    if (message.type === 'pass') return signalled ? {kind: 'killed', signal: signalled} : pass(message.env)
    if (message.type === 'release') return running.at(-1) ?? pass({...env, FLAKEGATE_INTERCEPT: 'off'})
    if (message.type === 'exit') return printed.then(() => message.exit)
  }
  stop.abort()
  await Promise.all(running)
  await print(2, Buffer.from('Flakegate ended before it had judged these tests, so they count as failed.\n'))
  return {kind: 'exited', code: 1}
}

const lastSeen = new Map<NodeJS.Signals, number>()
for (const signal of SIGNALS) {
  process.on(signal, () => {
    if (Date.now() - (lastSeen.get(signal) ?? 0) < ECHO_MS) return
    lastSeen.set(signal, Date.now())
    onSignal(signal)
  })
}
process.exitCode = 1
const socket = connect(address).on('error', () => {})
const reached = await once(socket, 'connect').then(
  () => true,
  () => false
)
// With no engine, the hooks below must get out of the way too.
leave(await (reached ? serve(socket) : pass({...env, FLAKEGATE_INTERCEPT: 'off'})))
