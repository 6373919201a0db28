import type {Writable} from 'node:stream'
import type {Stream} from './process.ts'

/** Where the user watches the tests' output. */
export interface Screen {
  /** Returns a promise if the caller should wait before it shows more. */
  show(text: string, stream: Stream): Promise<void> | undefined
  /** Keeps a value out of all that the job prints later. */
  mask(value: string): void
  /** Tests begin, so the log's error annotations must wait. What it gives is called at their end. */
  holdErrors?(): (failed: boolean) => void
  /** A command's output is over. */
  end(): void
}

/** Writes, and tells when a slow reader has caught up. */
export function writeTo(stream: Writable, text: string): Promise<void> | undefined {
  let written = (): void => {}
  if (stream.write(text, () => written())) return undefined
  return new Promise(resolve => {
    written = resolve
  })
}
