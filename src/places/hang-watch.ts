// Watches one launch for a test that runs too long, takes its stacks, and stops it. On a cancel it takes the stacks too.
import type {Description} from '../results/fold.ts'
import {type Hang, readStacks} from '../results/hang.ts'
import type {Language} from '../runners/runner.ts'
import {groupBy, unique} from '../system/collections.ts'
import type {Log} from '../system/log.ts'
import {type Environment, type Exit, signalGroup} from '../system/process.ts'
import {isAlive, type LiveProcess, listProcesses, signalEach, treeOf} from '../system/process-tree.ts'
import {formatSeconds, listSome} from '../system/text.ts'
import {lookDuring, pollFor} from '../system/waiting.ts'
import {holdingUpGinkgo} from './lingering.ts'
import type {LiveEvents, Moment, RunningTest} from './live-events.ts'
import {type TakenStacks, takeStacks} from './stacks/stack-taker.ts'

/** How long a test may run. */
export interface HangLimit {
  /** No test that has run for less is asked about. */
  readonly leastMs: number
  isOverdue(test: Description<object>, ms: number): Promise<boolean>
}

interface HangWatchOptions {
  readonly events: LiveEvents
  readonly limit?: HangLimit
  readonly language?: Language
  /** Where the launch's plug-in writes. */
  readonly folder: string
  readonly cwd: string
  readonly root: string
  readonly env: Environment
  readonly log: Log
  /** Called while the tests are still stuck. */
  beforeStop(): Promise<void>
}

interface HangFindings {
  readonly hangs: readonly Hang[]
  /** Where the tests were that a cancel found running. */
  readonly cancelled: readonly Hang[]
  /** Set if the whole launch was stopped, for a hang or a cancel. What it told later is the stop's doing. */
  readonly stoppedAt?: Moment
  /** As the runtimes gave them. */
  readonly stacks: string
  /** The longest that any test ran without being stopped. */
  readonly longestMs: number
}

/** A running test, and for how long it has shown no progress. */
interface Suspect {
  readonly running: RunningTest
  readonly test: Description<object>
  readonly ms: number
}

const LOOK_MS = 250
/** For a runner's clean-up, once it is interrupted. Node's runners do none while a test is stuck. */
const GRACE_MS = {node: 3000, other: 30_000}
/** Ginkgo gives each node of its clean-up 30 seconds. */
const ENDING_MS = 120_000
const LINGER_MS = 5000
const MOST_CANCELLED = 5

/** Equal for the tests of one process, or of one file. */
function familyOf({source, test}: RunningTest): string {
  return `${source}\0${test.group}`
}

interface Stopped {
  readonly suspect: Suspect
  readonly stacks: TakenStacks
}

function withCause({attempt, ...hang}: Hang): Hang {
  const cause = `It had run for ${formatSeconds(attempt.seconds)} when hang-timeout stopped it.`
  return {...hang, attempt: {...attempt, detail: [cause, attempt.detail].filter(Boolean).join('\n\n')}}
}

export class HangWatch {
  #pid: number | undefined
  #isOver = false
  #longestMs = 0
  /** When to look for a Go runner that has reported a failure and does not exit. */
  #lingersAt = Infinity
  #stoppedAt: Moment | undefined
  readonly #hung: Stopped[] = []
  #cancelled: Stopped[] = []
  /** Test processes that were told to end, each with those that it had started. */
  readonly #ending = new Map<number, readonly LiveProcess[]>()
  /** Of those that hold unreported tests: the one that the latest stacks showed, and since when. */
  readonly #within = new Map<RunningTest, {readonly name?: string; readonly since: number; readonly lookedAt: number}>()

  constructor(private readonly options: HangWatchOptions) {}

  readonly onStart = (pid: number): void => {
    this.#pid = pid
  }

  /** For each line that the launch prints. */
  hear(line: string): void {
    this.options.events.hear(line)
    if (line.startsWith('--- FAIL: ')) this.#lingersAt = Date.now() + LINGER_MS
  }

  /** A launch that was stopped for a hang has failed, as it would have for any other failure. */
  readonly exitFor = (exit: Exit): Exit =>
    this.#stoppedAt && (exit.kind === 'killed' || exit.kind === 'exited') ? {kind: 'exited', code: 1} : exit

  readonly beforeCancel = async (takesStacks: boolean): Promise<void> => {
    if (this.#stoppedAt) return
    this.#stoppedAt = await this.options.events.now()
    const suspects = takesStacks ? this.#suspects().slice(0, MOST_CANCELLED) : []
    if (suspects.length === 0) return
    const stacks = await this.#takeStacks(suspects, false)
    this.#cancelled = suspects.map(suspect => ({suspect, stacks}))
  }

  /** Watches until `running` has ended. */
  during<T>(running: Promise<T>): Promise<T> {
    const {limit} = this.options
    if (!limit) return running
    const ended = running.finally(() => (this.#isOver = true))
    return lookDuring(ended, LOOK_MS, async () => {
      this.#endOrphans()
      if (this.#isOn() && Date.now() > this.#lingersAt) this.#endLingering()
      if (this.#isOn()) await this.#look(limit)
    })
  }

  /** Once the launch has ended. */
  findings(): HangFindings {
    const toHang = ({suspect, stacks}: Stopped): Hang => {
      const {running, test, ms} = suspect
      const {at, ...failure} = readStacks(stacks.stacksOf(running), this.options)
      return {test, at, attempt: {status: 'failed', seconds: ms / 1000, startedAt: running.since, ...failure}}
    }
    const taken = new Set([...this.#hung, ...this.#cancelled].map(({stacks}) => stacks))
    return {
      hangs: this.#hung.map(toHang).map(withCause),
      cancelled: this.#cancelled.map(toHang),
      stoppedAt: this.#stoppedAt,
      stacks: [...taken].map(stacks => stacks.text()).join('\n\n'),
      longestMs: this.#hung.length > 0 ? 0 : this.#longestMs
    }
  }

  #isOn(): boolean {
    return !this.#isOver && !this.#stoppedAt && this.#pid !== undefined
  }

  /**
   * A test that holds others is waiting for them, or for its turn. It counts only while no other test runs, from the
   * last time that anything happened, and only the innermost does.
   */
  #suspects(): Suspect[] {
    const {events} = this.options
    const all = events.running().filter(({pid = 0}) => !this.#ending.has(pid))
    const single = all.filter(({holds}) => !holds)
    const innermost = [...groupBy(all, familyOf).values()]
      .flatMap(family => family.slice(-1))
      .filter(({holds}) => holds === 'reported' && single.length === 0 && this.#ending.size === 0)
    const now = Date.now()
    // Only a JVM gives its stacks and goes on, so that they can show which test is running.
    const opaque = all.filter(({holds}) => holds === 'unreported' && this.options.language === 'jvm')
    return [...single, ...innermost, ...opaque].map(running => ({
      running,
      test: running.test,
      ms: now - (running.holds === 'reported' ? events.movedAt : running.since)
    }))
  }

  async #look(limit: HangLimit): Promise<void> {
    const {events, log, beforeStop} = this.options
    const suspects = this.#suspects()
    if (this.#ending.size > 0 && suspects.length === 0 && Date.now() - events.movedAt > ENDING_MS) {
      return this.#stopLaunch(await events.now(), this.#processes())
    }
    const overdue: Suspect[] = []
    for (const one of suspects) {
      const suspect = one.running.holds === 'unreported' ? await this.#lookWithin(one, limit) : one
      if (!suspect || !this.#isLive(suspect)) continue
      this.#longestMs = Math.max(this.#longestMs, suspect.ms)
      if (suspect.ms >= limit.leastMs && (await limit.isOverdue(suspect.test, suspect.ms))) overdue.push(suspect)
    }
    if (overdue.length === 0 || !this.#isOn()) return
    const names = listSome(unique(overdue.map(({test}) => `"${test.name}"`)))
    log.info(`hang-timeout has passed for ${names}. Taking the stacks, and stopping the runner.`)
    await beforeStop()
    const moment = await events.now()
    // It may have ended after all, while the clusters were read.
    const stuck = overdue.filter(({running}) => moment.running.includes(running))
    if (stuck.length > 0 && this.#isOn()) await this.#stop(stuck, moment)
  }

  /** A process that crashes tells of no end. */
  #isLive({running}: Suspect): boolean {
    if (running.pid === undefined || isAlive(running.pid)) return true
    this.options.events.forget(running)
    return false
  }

  /** The test that two looks at the stacks have both shown. */
  async #lookWithin(holder: Suspect, {leastMs}: HangLimit): Promise<Suspect | undefined> {
    const last = this.#within.get(holder.running)
    if (Date.now() - (last?.lookedAt ?? holder.running.since) < leastMs / 2) return undefined
    const test = (await this.#takeStacks([holder], false)).testWithin?.(holder.running)
    const [name, now] = [test && `${test.classname} ${test.name}`, Date.now()]
    const since = last && last.name === name ? last.since : now
    this.#within.set(holder.running, {name, since, lookedAt: now})
    return test && {...holder, test, ms: now - since}
  }

  async #stop(suspects: readonly Suspect[], moment: Moment): Promise<void> {
    const processes = this.#processes()
    const stacks = await this.#takeStacks(suspects, true)
    this.#hung.push(...suspects.map(suspect => ({suspect, stacks})))
    const pids = suspects.map(({running}) => stacks.endedProcessOf?.(running))
    if (!pids.every(pid => pid !== undefined)) return this.#stopLaunch(moment, processes)
    for (const pid of pids) this.#ending.set(pid, treeOf(processes, pid))
    // Their neighbours end with them.
    const {events} = this.options
    const families = suspects.map(({running}) => familyOf(running))
    for (const one of events.running()) if (families.includes(familyOf(one))) events.forget(one)
    events.movedAt = Date.now()
  }

  #endLingering(): void {
    const left = holdingUpGinkgo(this.#pid)
    this.#lingersAt = Date.now() + LINGER_MS
    if (left.length === 0) return
    this.options.log.info(
      'Ginkgo has reported a failed run and does not exit. Ending the processes that its specs left.'
    )
    signalEach(left, 'SIGKILL')
  }

  /** What a stopped test had started would stay, and hold its ports and the runner's pipes. */
  #endOrphans(): void {
    for (const [pid, started] of this.#ending) {
      if (isAlive(pid)) continue
      signalEach(started, 'SIGTERM')
      this.#ending.delete(pid)
    }
  }

  async #stopLaunch(moment: Moment, processes: readonly LiveProcess[]): Promise<void> {
    this.#stoppedAt = {
      ...moment,
      running: unique([...moment.running, ...this.#hung.map(({suspect}) => suspect.running)])
    }
    signalGroup(this.#pid, 'SIGINT')
    await pollFor(GRACE_MS[this.options.language === 'node' ? 'node' : 'other'], () => this.#isOver)
    signalGroup(this.#pid, 'SIGKILL')
    // Those in process groups of their own.
    signalEach(processes, 'SIGTERM')
  }

  #processes(): LiveProcess[] {
    return treeOf(listProcesses(), this.#pid)
  }

  #takeStacks(suspects: readonly Suspect[], isHang: boolean): Promise<TakenStacks> {
    const {events, language, folder, root, env} = this.options
    const tests = suspects.map(({running}) => running)
    const processes = this.#processes()
    return takeStacks(language, {tests, processes, isHang, folder, root, env, events})
  }
}
