// What a client, which stands in for a runner inside the script, and the engine say to each other: one JSON a line.

import type {Socket} from 'node:net'
import {LineSplitter} from '../../system/lines.ts'
import type {Environment, Exit, Stream} from '../../system/process.ts'
import type {Ancestor} from '../../system/process-tree.ts'
import {writeTo} from '../../system/screen.ts'

/** How the client was reached: by a shim that stands for a program, or by the word `$FLAKEGATE_EXEC`. */
export const WAYS = ['shim', 'word'] as const
export type Way = (typeof WAYS)[number]

/** The command that the script wants to start. */
export interface Wanted {
  readonly way: Way
  readonly argv: readonly string[]
  readonly cwd: string
  readonly env: Environment
  readonly pid: number
  /** The parent first. */
  readonly ancestors: readonly Ancestor[]
  readonly pidSpace?: string
}

export interface Order {
  readonly argv: readonly string[]
  readonly env: Environment
  readonly timeoutMs?: number
  /** Which of its streams the script gets as they are. With any, it also has the script's input and open files. */
  readonly toScript: readonly Stream[]
}

export type FromClient =
  | ({readonly type: 'wanted'} & Wanted)
  | {readonly type: 'started'; readonly id: number; readonly pid: number}
  | {readonly type: 'output'; readonly id: number; readonly text: string; readonly stream: Stream}
  | {readonly type: 'ended'; readonly id: number; readonly exit: Exit}
  | {readonly type: 'signalled'; readonly signal: string}

export type FromEngine =
  /** Several launches can run at once, and the client names each by this `id`. */
  | ({readonly type: 'run'; readonly id: number} & Order)
  | {readonly type: 'print'; readonly text: string}
  | {readonly type: 'stop'}
  /** The client sees its launch to the end by itself. */
  | {readonly type: 'release'}
  /** The client runs the command itself, and the engine hears no more of it. */
  | {readonly type: 'pass'; readonly env: Environment}
  | {readonly type: 'exit'; readonly exit: Exit}

/** Gives a promise if the caller should wait before it sends more. */
export function send(socket: Socket, message: FromClient | FromEngine): Promise<void> | undefined {
  return socket.writable ? writeTo(socket, `${JSON.stringify(message)}\n`) : undefined
}

/** The messages as they are asked for, until the other side is gone. A slow reader slows the sender. */
export async function* receive<Message>(socket: Socket): AsyncGenerator<Message> {
  const splitter = new LineSplitter()
  try {
    for await (const chunk of socket.setEncoding('utf8') as AsyncIterable<string>) {
      for (const line of splitter.push(chunk)) yield JSON.parse(line)
    }
  } catch {
    // A broken connection ends like a closed one.
  }
}
