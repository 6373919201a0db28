// The engine's end of the clients' connections.
import {once} from 'node:events'
import {createServer, type Socket} from 'node:net'
import {type Environment, type Exit, type Stream, signalGroup} from '../../system/process.ts'
import {pidSpace} from '../../system/process-tree.ts'
import {type FromClient, type Order, receive, send, type Wanted} from './protocol.ts'

/** A command that the script has started, and that waits for `pass` or `exit`. */
export interface Call extends Wanted {
  /** Aborted if the script signals or kills the command. The reason is the signal's name. */
  readonly stopped: AbortSignal
  /** Starts one process in the command's place. */
  run(order: Order & Pick<Launch, 'onStart'>, onOutput: (text: string, stream: Stream) => unknown): Promise<Exit>
  /** Writes to the command's standard output. Gives a promise if the caller should wait before it prints more. */
  print(text: string): Promise<void> | undefined
  /** Lets the command run as it is. */
  pass(env: Environment): void
  /** Leaves the command running, and hears no more of it. To the engine, its launch is cancelled. */
  release(): void
  exit(exit: Exit): void
}

export interface Server {
  /** Takes no more calls, and waits for those under way. */
  close(): Promise<unknown>
  stopCalls(): void
}

interface Launch {
  pid?: number
  /** Not called if the number means another process to us. */
  onStart?(pid: number): void
  onOutput(text: string, stream: Stream): unknown
  end(exit: Exit): void
}

/** A client that has not stopped by then may have been suspended. */
const GIVE_UP_MS = 10_000

export async function listen(address: string, onCall: (call: Call) => Promise<void>): Promise<Server> {
  const open = new Map<Socket, {readonly stop: AbortController; readonly answered: Promise<void>}>()
  const server = createServer(socket => {
    const stop = new AbortController()
    const answered = answer(socket, stop, onCall).finally(() => open.delete(socket))
    open.set(socket, {stop, answered})
  })
  // A script that never starts must not keep the step alive.
  await once(server.listen(address).unref(), 'listening')
  return {
    close() {
      server.close()
      return Promise.all([...open.values()].map(({answered}) => answered))
    },
    stopCalls() {
      for (const [socket, {stop}] of open) {
        stop.abort('SIGTERM')
        send(socket, {type: 'stop'})
        setTimeout(() => socket.destroy(), GIVE_UP_MS).unref()
      }
    }
  }
}

async function answer(socket: Socket, stop: AbortController, onCall: (call: Call) => Promise<void>): Promise<void> {
  socket.on('error', () => {})
  const messages = receive<FromClient>(socket)
  const {value: wanted} = await messages.next()
  if (wanted?.type !== 'wanted') return void socket.destroy()
  const launches = new Map<number, Launch>()
  const sharesPids = wanted.pidSpace === pidSpace()
  let lastId = 0

  async function follow(): Promise<void> {
    for await (const message of messages) {
      const launch = 'id' in message ? launches.get(message.id) : undefined
      if (message.type === 'started' && launch && sharesPids) {
        launch.pid = message.pid
        launch.onStart?.(message.pid)
      }
      if (message.type === 'output') await launch?.onOutput(message.text, message.stream)
      if (message.type === 'ended') launch?.end(message.exit)
      if (message.type === 'signalled') stop.abort(message.signal)
    }
    // The client was killed, and its launch has a process group of its own.
    stop.abort('SIGKILL')
    for (const {pid, end} of launches.values()) {
      signalGroup(pid, 'SIGKILL')
      end({kind: 'killed', signal: 'SIGKILL'})
    }
  }

  void follow()
  try {
    await onCall({
      ...wanted,
      stopped: stop.signal,
      run: ({onStart, ...order}, onOutput) =>
        new Promise(resolve => {
          if (stop.signal.aborted) return resolve({kind: 'cancelled'})
          const id = ++lastId
          const end = (exit: Exit): void => {
            launches.delete(id)
            resolve(exit)
          }
          launches.set(id, {onStart, onOutput, end})
          send(socket, {type: 'run', id, ...order})
        }),
      print: text => send(socket, {type: 'print', text}),
      pass: env => void send(socket, {type: 'pass', env}),
      release() {
        send(socket, {type: 'release'})
        stop.abort('SIGTERM')
        for (const {end} of launches.values()) end({kind: 'cancelled'})
      },
      exit: exit => void send(socket, {type: 'exit', exit})
    })
  } finally {
    // A client that has had no answer by now fails.
    socket.end().unref()
  }
}
