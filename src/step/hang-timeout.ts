// `hang-timeout`: how long one test may run. `auto` goes by history, and must never stop a test that would have passed.
import type {HangLimit} from '../places/hang-watch.ts'
import {type Description, identify} from '../results/fold.ts'
import type {HistoryFacts} from '../results/history-facts.ts'
import {SourceFiles} from '../results/source-files.ts'
import {shownName, type TestCase} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import type {Log} from '../system/log.ts'
import {formatSeconds} from '../system/text.ts'

const MINUTE_MS = 60_000
const TOLD_AFTER_MS = 5 * MINUTE_MS
const LEAST_MS = 10 * MINUTE_MS
const LEAST_RUNS = 10
const TIMES_THE_LONGEST = 3

/** Why `auto` sets no limit. */
const NO_LIMIT = {
  'few-runs': `history has not timed ${LEAST_RUNS} runs of this job on the default branch`,
  'new-test': 'it has never run on the default branch, and may be meant to take this long'
}

/** In milliseconds. Most runners report a hook only when it fails, so history cannot be expected to know one. */
function autoLimit(test: TestCase, facts: HistoryFacts | undefined): number | keyof typeof NO_LIMIT {
  if (!facts?.timed || facts.timed.runs < LEAST_RUNS) return 'few-runs'
  if (!test.hook && !facts.baseline(test)) return 'new-test'
  return Math.max(LEAST_MS, TIMES_THE_LONGEST * facts.timed.longestMinutes * MINUTE_MS)
}

/** One for the whole step. */
export class HangTimeout implements HangLimit {
  readonly leastMs: number
  readonly #told = new Set<string>()
  readonly #sources: SourceFiles
  #longestMs = 0

  constructor(
    private readonly settings: Pick<Settings, 'hangTimeout' | 'cwd' | 'root'>,
    private readonly history: () => Promise<HistoryFacts | undefined>,
    private readonly log: Log
  ) {
    const {hangTimeout, cwd, root} = settings
    this.leastMs = hangTimeout === 'auto' ? TOLD_AFTER_MS : hangTimeout === 'never' ? Infinity : hangTimeout
    this.#sources = new SourceFiles(cwd, root)
  }

  async isOverdue(running: Description<object>, ms: number): Promise<boolean> {
    if (this.settings.hangTimeout !== 'auto') return ms >= this.leastMs
    const test = identify(running, [], this.#sources)
    const limit = autoLimit(test, await this.history())
    if (!this.#told.has(test.id)) {
      const outlook =
        typeof limit === 'number'
          ? `hang-timeout will stop it at ${formatSeconds(limit / 1000)}.`
          : `It will not be stopped, since ${NO_LIMIT[limit]}. Set hang-timeout to a time to change that.`
      this.log.info(`"${shownName(test)}" has been running for ${formatSeconds(ms / 1000)}. ${outlook}`)
    }
    this.#told.add(test.id)
    return typeof limit === 'number' && ms >= limit
  }

  /** A hook that passes, or a test that fails slowly, counts by what the watch has seen of it. */
  noteWatched(ms: number): void {
    this.#longestMs = Math.max(this.#longestMs, ms)
  }

  /** Rounded up, so that three times as much leaves room for a suite that is three times as slow. */
  longestMinutes(tests: readonly TestCase[]): number {
    const passes = tests.flatMap(({attempts}) => attempts.filter(({status}) => status === 'passed'))
    const ms = passes.reduce((most, {seconds}) => Math.max(most, seconds * 1000), this.#longestMs)
    return Math.floor(ms / MINUTE_MS) + 1
  }
}
