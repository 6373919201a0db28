import {REACH, type Span} from './scanner.ts'

export const MASK = '[REDACTED]'
const MASK_BYTES = Buffer.from(MASK)
/** Bytes are passed on only when this much follows them, and this much is kept before the next ones. */
const MARGIN = 2 * REACH
const WINDOW = 1024 * 1024 - MARGIN

/** The secrets in some bytes, in order and not overlapping. */
export type FindSecrets = (bytes: Buffer) => readonly Span[]

/** Redacts one stream after another, wherever their chunks are cut. `emit` must not keep the bytes that it gets. */
export class RedactingStream {
  private readonly window = Buffer.allocUnsafeSlow(WINDOW)
  private filled = 0
  private passed = 0
  private masking = false

  constructor(
    private readonly find: FindSecrets,
    private readonly emit: (bytes: Buffer) => void
  ) {}

  write(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; ) {
      const copied = chunk.copy(this.window, this.filled, at)
      at += copied
      this.filled += copied
      if (this.filled < WINDOW) return
      // Whole lines, where there are lines, so that a user's pattern sees them whole.
      const lineEnd = this.window.lastIndexOf(10, WINDOW - MARGIN) + 1
      const upTo = lineEnd > WINDOW / 2 ? lineEnd : WINDOW - MARGIN
      this.pass(upTo)
      const dropped = upTo - MARGIN
      this.window.copyWithin(0, dropped, WINDOW)
      this.filled -= dropped
      this.passed -= dropped
    }
  }

  end(): void {
    this.pass(this.filled)
  }

  /** Starts the next stream, and forgets what has not been passed on. */
  reset(): void {
    this.filled = this.passed = 0
    this.masking = false
  }

  private pass(upTo: number): void {
    const pieces: Buffer[] = []
    const plain = (end: number): void => {
      if (end <= this.passed) return
      pieces.push(this.window.subarray(this.passed, end))
      this.passed = end
      this.masking = false
    }
    for (const [start, end] of this.find(this.window.subarray(0, this.filled))) {
      if (end <= this.passed || start >= upTo) continue
      plain(start)
      if (!this.masking) pieces.push(MASK_BYTES)
      this.masking = true
      this.passed = end
    }
    plain(upTo)
    this.emit(pieces.length === 1 && pieces[0] ? pieces[0] : Buffer.concat(pieces))
  }
}
