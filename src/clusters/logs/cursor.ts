import {LineSplitter} from '../../system/lines.ts'
import {readStamp, stamp} from '../files.ts'

const LONGEST_LINE = 1024 * 1024
/** More than a kubelet lets a file grow before it rotates it. */
const MOST_HELD = 64 * 1024 * 1024

export interface AnswerEnd {
  /** It ended inside a line. An answer that is cut off ends without an error, but mostly there. */
  readonly cut: boolean
  /** A kubelet that fails after it has answered 200 adds its error, with no time and no end of line. */
  readonly message?: string
}

interface AnswerOptions {
  /** The answer is ignored if this refuses the time of its first line. */
  readonly accepts?: (firstTime: number) => boolean
  /** It is a stream, which alone goes on from one of the node's files to the next. */
  readonly follow?: boolean
}

/** One answer from the start of a log, or from `since`. */
export interface LogAnswer {
  /** Of its first line. */
  firstTime?: number
  accepted?: boolean
  push(text: string): void
  /** `last`: the container has ended, so an unfinished line will stay so. `sure`: the answer cannot have been cut. */
  end(options: {readonly last: boolean; readonly sure?: boolean}): AnswerEnd
}

/**
 * How far a log has been written. Any number of answers may overlap it, even at once, and each line is written once.
 * A line's position is the latest time so far and the count of lines since, as times repeat and may run backwards a little.
 */
export class LogCursor {
  lines = 0
  bytes = 0
  firstTime: number | undefined
  /** The latest of any line. */
  time = 0
  #count = 0
  /** Lines with no time, which a node's own logs have, are told apart by their number in the answer. */
  #untimed = 0
  #unfinished: string | undefined

  constructor(private readonly write: (lines: string, time: number) => void) {}

  /** Where the next answer should start. The API takes whole seconds. */
  get since(): string | undefined {
    return this.time > 0 ? stamp(this.time - 1000).replace(/\.\d+/, '') : undefined
  }

  read({accepts = () => true, follow}: AnswerOptions = {}): LogAnswer {
    let [latest, count, untimed] = [0, 0, 0]
    const splitter = new LineSplitter()
    let skipping = false

    const take = (lines: readonly string[]): void => {
      let fresh = ''
      for (const line of lines) {
        const time = readStamp(line)
        if (time === undefined) {
          if (++untimed <= this.#untimed) continue
          this.#untimed = untimed
          fresh += `${stamp(latest || Date.now())} `
        } else {
          answer.firstTime ??= time
          answer.accepted ??= accepts(time)
          if (!answer.accepted) return
          count = time > latest ? 1 : count + 1
          latest = Math.max(latest, time)
          if (latest < this.time || (latest === this.time && count <= this.#count)) continue
          this.time = latest
          this.#count = count
          this.firstTime ??= time
        }
        this.lines++
        fresh += `${line}\n`
      }
      this.bytes += fresh.length
      if (fresh) this.write(fresh, latest || Date.now())
    }
    const replays = follow ? createReplayFilter(take) : {push: take, flush() {}}

    const answer: LogAnswer = {
      push: piece => {
        const resume = skipping ? piece.indexOf('\n') + 1 : 0
        if (answer.accepted === false || (skipping && resume === 0)) return
        skipping = false
        replays.push(splitter.push(piece.slice(resume)))
        const {rest} = splitter
        if (rest.length <= LONGEST_LINE) return
        // The cut is at a space, since half of a secret would not be recognised.
        replays.push([`${rest.slice(0, rest.lastIndexOf(' ', LONGEST_LINE) + 1)}[the rest of this line is left out]`])
        splitter.rest = ''
        skipping = true
      },
      end: ({last, sure}) => {
        replays.flush()
        const {rest} = splitter
        if (rest === '' || answer.accepted === false) return {cut: false}
        if (/^\D/.test(rest)) return {cut: false, message: rest.slice(0, 400)}
        // A line may have no end. It is believed when a second answer ends the same way.
        const believed = sure || rest === this.#unfinished
        this.#unfinished = rest
        if (believed && last) take([rest])
        return {cut: !believed}
      }
    }
    return answer
  }
}

/**
 * A kubelet that falls behind two rotations opens the newest file twice, and sends its lines again in the same answer.
 * So lines that go back in time are held until it is clear whether they lead up to the latest line once more.
 */
function createReplayFilter(pass: (lines: string[]) => void): {push(lines: string[]): void; flush(): void} {
  let [latest, latestLine, held] = [0, '', '']
  const release = (): string[] => {
    const lines = held.split('\n').slice(0, -1)
    held = ''
    return lines
  }
  const filter = (line: string): string[] => {
    const time = readStamp(line) ?? latest
    if (time < latest) {
      held += `${line}\n`
      return held.length > MOST_HELD ? release() : []
    }
    const earlier = release()
    if (earlier.length > 0 && line === latestLine) return []
    if (time > latest) [latest, latestLine] = [time, line]
    return [...earlier, line]
  }
  return {push: lines => pass(lines.flatMap(filter)), flush: () => pass(release())}
}
