import {plain} from '../../../results/excerpt.ts'
import {reportsRace} from '../../../results/failure.ts'
import type {Problem} from '../../../results/test.ts'
import {sum} from '../../../system/collections.ts'
import {listSome} from '../../../system/text.ts'

const NOTABLE =
  /^(--- FAIL: |FAIL\t|ok {2}\t|Ginkgo ran |Test Suite Failed|Could not open |Failed to compile |Ran \d+ of |composite coverage|Received interrupt|Tests failed on attempt)/
/** The succinct form ends no line, so one suite's can follow another's. */
const SUITE_START = /Running Suite: |\[\d+\] .{0,300}? - ((\d+\/)?\d+ specs|node #\d)/g
const SUITE_END = /(SUCCESS|FAIL)! (--|\d)/g
const SUITE_FOLDER = /^Running Suite: .*? - ((?:\/|[A-Z]:\\).*)$/s
const FAILED_SUITES = 'There were failures detected in the following suites:'
/** A succinct suite's line has a coloured mark for each spec. */
const LONGEST_LINE = 256 * 1024
const MOST_LINES = 100_000

/** Keeps the lines of a run's output that tell what its reports do not. */
export class Transcript {
  suitesStarted = 0
  suitesEnded = 0
  sawRace = false
  private readonly lines: string[] = []
  private inList = false

  /** `onSuite` gets the folder of each suite that starts. The succinct form does not tell it. */
  constructor(private readonly onSuite?: (dir: string) => void) {}

  readonly add = (printed: string): void => {
    const line = plain(printed.slice(0, LONGEST_LINE)).trimEnd()
    this.suitesStarted += line.match(SUITE_START)?.length ?? 0
    this.suitesEnded += line.match(SUITE_END)?.length ?? 0
    // The detector writes to another stream than the specs' marks, so its words can begin anywhere in a line.
    this.sawRace ||= reportsRace(line)
    const dir = SUITE_FOLDER.exec(line)?.[1]
    if (dir) this.onSuite?.(dir)
    this.inList = line === FAILED_SUITES || (this.inList && /^\s/.test(line))
    if ((this.inList || NOTABLE.test(line)) && this.lines.length < MOST_LINES) this.lines.push(line.slice(0, 1000))
  }

  /** The first group of `pattern`, or else its match, in each line. */
  find(pattern: RegExp): string[] {
    return this.lines.flatMap(line => {
      const match = pattern.exec(line)
      return match ? [match[1] ?? match[0]] : []
    })
  }

  /** How many commands ran, and how many packages in all. Without the CLI, each package counts as a command. */
  get starts(): {commands: number; packages: number} {
    const ran = this.find(/^Ginkgo ran (\d+) suite/).map(Number)
    if (ran.length > 0) return {commands: ran.length, packages: sum(ran)}
    const packages = Math.max(this.suitesStarted, this.find(/^(ok {2}|FAIL)\t/).length)
    return {commands: packages, packages}
  }

  /** The CLI found no report of a suite. */
  get lacksReport(): boolean {
    return this.find(/^Could not open /).length > 0
  }
}

export const VANISHED: Problem = {kind: 'incomplete-run', code: 'died', subject: 'A suite', hadLoaded: true}
export const UNPLACED_RACE: Problem = {kind: 'unexplained-exit', code: 'race-outside-specs'}

/** Failures that the output shows beyond those of the `failedSuites` in the reports. */
export function hiddenFailures(transcript: Transcript, failedSuites: number): Problem[] {
  const unbuilt = transcript.find(/^FAIL\t(\S+) \[(?:build|setup) failed\]/)
  if (unbuilt.length > 0) return [notBuilt(unbuilt)]
  const signs = [/^\s+\S+ (.*[^\]])$/, /^FAIL\t(\S+)/, /^--- FAIL: (\S+)/, /^Test Suite Failed/]
  const failures = signs.map(sign => transcript.find(sign)).find(found => found.length > failedSuites)
  return failures ? [{kind: 'unexplained-exit', code: 'failures-beside-specs', failures}] : []
}

export function notBuilt(packages: readonly string[]): Problem {
  return {kind: 'build-error', code: 'not-built', subject: listSome(packages)}
}
