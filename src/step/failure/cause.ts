// Finds the lines of a script's output that explain its failure, and what kind of failure they tell of.
import {levelOf} from '../../diagnosis/log-line.ts'
import type {Nature} from '../../gate/script-tries.ts'
import {bothEnds} from '../../results/excerpt.ts'

export interface Cause {
  /** The one line that says most. Empty if nothing was printed. */
  readonly line: string
  /** Whether that line tells of an error, and is not merely the last. */
  readonly isError: boolean
  /** It and the lines around it. */
  readonly quote: readonly string[]
  /** All that was printed from that line on. */
  readonly onward: readonly string[]
  readonly nature: Nature
}

/** How far before the last error a cause is looked for. A script's clean-up may print errors of its own. */
const NEAR_LINES = 20
/** What a pull request's comment shows whole. */
const QUOTE = {characters: 1000, lineCharacters: 700, linesAround: 4}

const anyOf = (patterns: readonly RegExp[], flags?: string): RegExp =>
  new RegExp(patterns.map(({source}) => source).join('|'), flags)

/** Progress meters, launchers that only pass an exit code on, and `set -x`, which shows what variables hold. */
const NOISE = anyOf([
  /^\+{1,9} |^::(?:(?:end)?group|debug|add-mask)::/,
  /^g?make(?:\[\d{1,3}\])?: (?:\*\*\* (?:\[|Waiting|Deleting)|Entering|Leaving)|^exit status \d/,
  /^npm (?:error|ERR!)(?: (?:A complete log|Lifecycle|code \d|path |workspace |location |command )|(?: network| \d{3})?$)/,
  /^npm (?:error|ERR!) network (?:This is|In most|If you are|'proxy')|ELIFECYCLE|^error Command failed with exit code/,
  /^ {0,40}(?:% Total|Dload {2})|^[ \d.:kMG-]{1,200}$/
])
/** The script or a program tried again by itself. pip says so before its last try too. */
const TRIED_AGAIN = /\b(?:will retry|retrying|trying again|try again in)\b(?! \(Retry\(total=0)/i

const COMPILE_ERROR = anyOf([
  // Go names the import's line when it cannot fetch a module.
  /\.[a-z]{1,5}:\d{1,9}:\d{1,9}: (?!warning|note|.{0,300}https?:\/\/)/,
  /\berror(?: (?:TS|CS)\d{1,9}|\[E\d{1,9}\])|\.(?:java|c|cc|cpp|h):\d{1,9}: error|\b(?:Syntax|Indentation)Error: (?!.{0,80}JSON)/,
  /COMPILATION ERROR|Compilation failed|could not compile|undefined reference to|syntax error|while looking for matching/
])

/** An HTTP status, as a number that stands by itself. */
const status = (codes: string): RegExp =>
  new RegExp(
    String.raw`(?:(?<![\w.:/,-])(?<!line |port |pid )|\bE|(?:code|status):)(?:${codes})(?![\w/%-]|[.,:]\d| ?(?:[kmg]i?b|bytes|ms|packages|files|modules|objects)\b)`
  )
const REFUSAL = anyOf(
  [
    status('40[134]'),
    /\b(?:unauthori[sz]ed|forbidden|access denied|authentication (?:failed|required)|could not read Username)\b/,
    /\bmanifest unknown|\b(?:repository|manifest for) \S{1,300} not found|unknown revision/
  ],
  'i'
)
const PASSING = anyOf(
  [
    status('429|50[234]|52[0-4]'),
    /\b(?:error|status|code|HTTP\S{0,4}|returned|responded with|response)"?[:= ]{1,3}E?5\d\d\b|\bE5\d\d\b/,
    /too ?many ?requests|rate limit(?:ed| exceeded)|service (?:temporarily )?unavailable|bad gateway|internal server error/,
    /connection (?:was )?(?:reset|refused|aborted|closed|broken)|ConnectionResetError|socket hang up|empty reply from server|hung up unexpectedly/,
    /\bE(?:CONN(?:RESET|REFUSED|ABORTED)|(?:SOCKET)?TIMEDOUT|AI_AGAIN|NOTFOUND|(?:NET|HOST)UNREACH)\b|no route to host|network is unreachable/,
    /(?:failed to|could not|couldn't) connect|http2: |stream error|not closed cleanly|SSL_ERROR_SYSCALL|RPC failed/,
    /timed[ -]out|(?:i\/o|handshake|network|gateway|connect(?:ion)?|read|request) time-?out|\btimeout (?:exceeded|expired|awaiting|waiting|while)/,
    /TimeoutError|deadline exceeded|operation too slow/,
    /(?:could not|couldn't|unable to) resolve (?:host|proxy)|no such host|temporary failure (?:in name resolution|resolving)|name or service not known|server misbehaving/,
    /(?:unexpected|early|premature) (?:EOF|end of|disconnect|close)|: EOF$|transfer closed with|bytes missing|Incomplete ?Read|incomplete-download|\bWheel .{1,300} is invalid/
  ],
  'i'
)
const LEFTOVER =
  /already ?exists?|already in use|already (?:running|allocated)|File exists|EEXIST|EADDRINUSE|cannot re-?use a name|operation .{1,40} is in progress/i

/** `printed` is the end of the output, without colours. */
export function findCause(printed: readonly string[]): Cause {
  const lines = printed.filter(line => line.trim() !== '' && !NOISE.test(line))
  const texts = lines.map((line, at) =>
    TRIED_AGAIN.test(line) || /^(?:Warning: .{0,80})?(?:Will retry|Retrying)/.test(lines[at + 1] ?? '')
      ? ''
      : line.slice(0, 2000)
  )
  const lastError = texts.findLastIndex(isError)
  const from = Math.max(0, lastError - NEAR_LINES)
  const first = (fits: (text: string) => boolean, start = from): number | undefined => {
    const found = texts.flatMap((text, at) => (at >= start && fits(text) ? at : []))
    // npm gives a bare code first, and then what it was asking for.
    return found.find(at => !/^npm \S{1,5} (?:code|errno|syscall) /.test(texts[at] ?? '')) ?? found[0]
  }
  const kinds = [
    ['lasting', first(text => COMPILE_ERROR.test(text), 0) ?? first(text => REFUSAL.test(text))],
    ['passing', first(text => PASSING.test(text))],
    ['leftover', first(text => LEFTOVER.test(text))]
  ] as const
  const [nature = 'unknown', known] = kinds.find(([, at]) => at !== undefined) ?? []
  const stated = first(text => /^(?:error|fatal)$/.test(levelOf(text)), lastError - QUOTE.linesAround)
  const at = known ?? stated ?? (lastError < 0 ? lines.length - 1 : lastError)
  const shown = lines.map(line => bothEnds(line, QUOTE.lineCharacters))
  return {
    line: shown[at]?.trim() ?? '',
    isError: lastError >= 0,
    quote: around(shown, [at, Math.max(at, lastError)]),
    onward: printed.slice(Math.max(0, printed.lastIndexOf(lines[at] ?? '\n'))),
    nature
  }
}

function isError(text: string): boolean {
  const level = levelOf(text)
  return (
    (level !== 'info' && level !== 'warning') ||
    [COMPILE_ERROR, REFUSAL, PASSING, LEFTOVER].some(kind => kind.test(text))
  )
}

/** As many of the lines nearest to the anchors as there is room for, in their order. */
function around(lines: readonly string[], anchors: readonly number[]): string[] {
  const distance = (at: number): number => Math.min(...anchors.map(anchor => Math.abs(anchor - at)))
  let room = QUOTE.characters
  const kept = [...lines.keys()]
    .filter(at => distance(at) <= QUOTE.linesAround)
    .sort((a, b) => distance(a) - distance(b))
    .filter(at => {
      room -= (lines[at]?.length ?? 0) + 1
      return room >= 0 || distance(at) === 0
    })
    .sort((a, b) => a - b)
  return kept.flatMap((at, index) => [...(index > 0 && kept[index - 1] !== at - 1 ? ['[…]'] : []), lines[at] ?? ''])
}
