// Which delay makes a test fail in the way that we are after. Nothing here starts a process: `run` does.
import {delayText} from '../clusters/delays/delay.ts'
import type {Trace} from '../clusters/delays/traffic.ts'
import {failsMoreOften} from '../gate/rates.ts'
import {exampleOf, type Failure} from '../results/failure.ts'
import type {Delay, FailedRuns, Recipe} from '../results/recipe.ts'
import {signatureOf} from '../results/same-failure.ts'
import type {Attempt} from '../results/test.ts'
import {groupBy, unique} from '../system/collections.ts'
import {plural} from '../system/text.ts'
import {type Candidate, candidatesFor, delayOf} from './candidates.ts'
import type {Outcome} from './outcome.ts'
import {failureLike, type IsWanted, limitOf, type Wanted} from './wanted-failure.ts'

export interface Try {
  readonly outcome: Outcome
  readonly trace: Trace
}

interface Quest extends Wanted {
  /** Runs the test once, with that delay or with none. Undefined once time is up. */
  run(delay: Delay | undefined): Promise<Try | undefined>
  tell(progress: string): void
}

/** Failures that did not count, and the delays that brought them. */
interface OtherFailure {
  readonly message: string
  readonly runs: number
  readonly delays: readonly string[]
}

export interface Finding extends Pick<Recipe, 'delays' | 'withDelays' | 'without'> {
  readonly outcome: Recipe['outcome'] | 'not-found'
  /** `no-pass`: it never passed without a delay. `no-server`: there was nothing to delay. */
  readonly ended: 'found' | 'exhausted' | 'stopped' | 'no-pass' | 'no-server'
  /** The failure that was counted. */
  readonly failure?: string
  readonly tried: readonly (FailedRuns & {readonly delay: string})[]
  /** Delays that brought the failure, but may only have used up the test's time limit. */
  readonly nearLimit: readonly string[]
  readonly otherFailures: readonly OtherFailure[]
}

interface Done extends Try {
  readonly delay?: Delay
}

/** A delay that has brought the failure, and the runs that test it. The runs that led to it would flatter it. */
interface Hypothesis {
  readonly delay: Delay
  readonly failure: Failure
  readonly counts: IsWanted
  readonly runs: Try[]
}

const TRIES_FOR_A_PASS = 5
/** Where the test's limit is not known. Few suites wait under 4 s, and most 10 s or more. */
const USUAL_DOSES_MS = [1000, 2500, 250]
const DOSE_MS = {least: 50, mostAtFirst: 2500, most: 10_000}
/** What may be offered for a time-out. Four slow requests in a row use up a limit at a quarter each; a race needs less. */
const OF_LIMIT = {dose: 1 / 7, start: 0.6}
const HALVINGS = 3
const FOUND = {runs: 10, failed: 8}
/** A delay that fails fewer runs gets this many, to tell it from chance. */
const MOST_RUNS = 30
/** Eight of ten is rare enough by chance, even for a test that often fails anyway. */
const SIGNIFICANCE = {found: 0.05, raised: 0.01}

class Stopped extends Error {}

export async function searchForRecipe(quest: Quest): Promise<Finding> {
  const search = new RecipeSearch(quest)
  const ended = await search.run().catch(error => {
    if (error instanceof Stopped) return 'stopped' as const
    throw error
  })
  return search.finding(ended)
}

/** Two significant digits. */
const rounded = (ms: number): number => Math.max(1, Number(ms.toPrecision(2)))
const failureIn = ({outcome}: Try): Attempt | undefined => (outcome.kind === 'failed' ? outcome.failure : undefined)

function rateOf(tries: readonly Try[], counts: IsWanted): FailedRuns {
  const ran = tries.filter(({outcome}) => outcome.kind !== 'unclear')
  return {runs: ran.length, failed: ran.flatMap(one => failureIn(one) ?? []).filter(counts).length}
}

/** It cannot become `found`, and mostly passes. A test that often fails anyway gives many such, and each would take 20 runs. */
const isWeak = ({runs, failed}: FailedRuns): boolean => runs - failed > Math.max(FOUND.runs - FOUND.failed, failed)

/** A quarter of the test's limit first. Some races need a short delay, which lands between two other events. */
function dosesFor(limitMs: number | undefined): number[] {
  if (limitMs === undefined) return USUAL_DOSES_MS
  const first = Math.min(limitMs / 4, DOSE_MS.mostAtFirst)
  return unique([first, Math.min(limitMs / 4, DOSE_MS.most), first / 4].map(rounded))
}

class RecipeSearch {
  readonly #done: Done[] = []
  readonly #hypotheses: Hypothesis[] = []
  readonly #nearLimit = new Set<string>()

  constructor(private readonly quest: Quest) {}

  async run(): Promise<Finding['ended']> {
    const trace = await this.#tracePass()
    if (!trace) return 'no-pass'
    const candidates = trace.reached ? candidatesFor(trace, this.quest.hints) : []
    if (candidates.length === 0) return 'no-server'
    for (const tier of groupBy(candidates, ({promise}) => promise > 0).values()) {
      for (const ms of dosesFor(this.quest.limitMs)) {
        this.quest.tell(`Trying ${plural(tier.length, 'delay')} of ${ms} ms, one at a time.`)
        for (const candidate of tier) if (await this.#pursue(candidate, ms)) return 'found'
        // These runs come only now, since another delay might have needed none.
        await this.#settleBest()
      }
    }
    return 'exhausted'
  }

  finding(ended: Finding['ended']): Finding {
    const best = this.#ranked().find(hypothesis => this.#outcomeOf(hypothesis) !== 'not-found')
    const counts = best?.counts ?? this.quest.isWanted ?? (() => true)
    const delayed = this.#done.filter(({delay}) => delay)
    const textOf = ({delay}: Done): string => (delay ? delayText(delay) : 'none')
    const others = this.#done.flatMap(one => {
      const failure = failureIn(one)
      return failure && (!counts(failure) || !(best || this.quest.isWanted)) ? {failure, delay: textOf(one)} : []
    })
    return {
      outcome: best ? this.#outcomeOf(best) : 'not-found',
      delays: best ? [delayText(best.delay)] : [],
      withDelays: rateOf(best?.runs ?? delayed, counts),
      without: rateOf(this.#plain(), counts),
      ended,
      failure: best && exampleOf(best.failure),
      tried: [...groupBy(delayed, textOf)].map(([delay, tries]) => ({delay, ...rateOf(tries, counts)})),
      nearLimit: [...this.#nearLimit],
      otherFailures: [...groupBy(others, ({failure}) => signatureOf(failure)).values()].map(alike => ({
        message: exampleOf(alike[0]?.failure ?? {message: ''}),
        runs: alike.length,
        delays: unique(alike.map(({delay}) => delay))
      }))
    }
  }

  async #try(delay?: Delay): Promise<Try> {
    const done = await this.quest.run(delay)
    if (!done) throw new Stopped()
    this.#done.push({...done, delay})
    return done
  }

  #plain(): Try[] {
    return this.#done.filter(({delay}) => !delay)
  }

  async #tracePass(): Promise<Trace | undefined> {
    this.quest.tell('Tracing a run with no delay.')
    for (let turn = 0; turn < TRIES_FOR_A_PASS; turn++) {
      const {outcome, trace} = await this.#try()
      if (outcome.kind === 'passed') return trace
    }
    return undefined
  }

  /** Whether the candidate has given a recipe that is `found`. */
  async #pursue(candidate: Candidate, ms: number): Promise<boolean> {
    const hit = await this.#hit(candidate, ms)
    if (!hit) return false
    const {failure} = hit
    const counts = this.quest.isWanted ?? failureLike(failure)
    const limitMs = limitOf(failure, failure.seconds) ?? Infinity
    const waves = Math.max(1, hit.trace.startMs / delayOf(candidate, hit.ms).ms)
    const mostMs = Math.min(OF_LIMIT.dose * limitMs, (OF_LIMIT.start * limitMs) / waves - (candidate.hiddenMs ?? 0))
    const allowed = (await this.#lower(candidate, hit.ms, counts, mostMs)).filter(dose => dose <= mostMs)
    if (allowed.length === 0) this.#nearLimit.add(delayText(delayOf(candidate, hit.ms)))
    // The least dose that failed may be on the edge, and would not hold on another machine.
    for (const dose of unique([allowed[1] ?? allowed[0], allowed.at(-1)])) {
      if (dose === undefined) break
      const delay = delayOf(candidate, dose)
      if (this.#hypotheses.some(hypothesis => delayText(hypothesis.delay) === delayText(delay))) continue
      const hypothesis = {delay, failure, counts, runs: []}
      this.#hypotheses.push(hypothesis)
      await this.#confirm(hypothesis, FOUND.runs, isWeak)
      if (this.#outcomeOf(hypothesis) === 'found') return true
    }
    return false
  }

  /** Another failure may stand in the way of the wanted one, so it gets a second try with a lower dose. */
  async #hit(candidate: Candidate, first: number): Promise<{ms: number; failure: Attempt; trace: Trace} | undefined> {
    for (const ms of [first, rounded(first / 4)]) {
      const {outcome, trace} = await this.#try(delayOf(candidate, ms))
      if (outcome.kind === 'passed') break
      if (outcome.kind === 'failed' && (this.quest.isWanted?.(outcome.failure) ?? true)) return {...outcome, ms, trace}
    }
    return undefined
  }

  /** Halves the dose for as long as the test fails. Gives the doses that failed it, the least first. */
  async #lower(candidate: Candidate, from: number, counts: IsWanted, mostMs: number): Promise<number[]> {
    const failing = [from]
    for (let ms = from / 2; ms >= DOSE_MS.least; ms /= 2) {
      if (failing.length > HALVINGS && failing.some(dose => dose <= mostMs)) break
      if (rateOf([await this.#try(delayOf(candidate, rounded(ms)))], counts).failed === 0) break
      failing.unshift(rounded(ms))
    }
    return failing
  }

  /** Runs with and without the delay take turns, so that a slow spell of the machine falls on both. */
  async #confirm(hypothesis: Hypothesis, runs: number, mayStop: (rate: FailedRuns) => boolean): Promise<void> {
    this.quest.tell(`Confirming ${delayText(hypothesis.delay)} against runs with no delay.`)
    // Runs that say nothing are made up for, but not without end.
    for (let turn = 0; turn < 2 * runs; turn++) {
      if (this.#rates(hypothesis).here.runs < runs) hypothesis.runs.push(await this.#try(hypothesis.delay))
      const {here, there} = this.#rates(hypothesis)
      if (mayStop(here)) return
      if (here.failed > 0 && there.runs < here.runs) await this.#try()
      if (here.runs >= runs && (here.failed === 0 || this.#rates(hypothesis).there.runs >= runs)) return
    }
  }

  /** Gives the best delay that was set aside the runs that tell it from chance. */
  async #settleBest(): Promise<void> {
    const [best] = this.#ranked()
    if (!best) return
    const isSettled = (): boolean => {
      const {here, there} = this.#rates(best)
      const looksRaised = here.failed >= 2 && here.failed / here.runs > (1.5 * there.failed) / there.runs
      if (here.runs < FOUND.runs) return here.failed === 0
      return !looksRaised || here.runs >= MOST_RUNS || this.#outcomeOf(best) !== 'not-found'
    }
    if (!isSettled()) await this.#confirm(best, MOST_RUNS, isSettled)
  }

  #rates({runs, counts}: Hypothesis): {here: FailedRuns; there: FailedRuns} {
    return {here: rateOf(runs, counts), there: rateOf(this.#plain(), counts)}
  }

  #ranked(): Hypothesis[] {
    const shareOf = (hypothesis: Hypothesis): number => {
      const {failed, runs} = this.#rates(hypothesis).here
      return Number(this.#outcomeOf(hypothesis) === 'found') + failed / Math.max(runs, FOUND.runs)
    }
    return this.#hypotheses.toSorted((a, b) => shareOf(b) - shareOf(a))
  }

  #outcomeOf(hypothesis: Hypothesis): Finding['outcome'] {
    const {here, there} = this.#rates(hypothesis)
    const isMore = (significance: number): boolean =>
      failsMoreOften({...here, failures: here.failed}, {...there, failures: there.failed}, significance)
    const isOften = here.failed >= (FOUND.failed / FOUND.runs) * Math.max(here.runs, FOUND.runs)
    if (isOften && isMore(SIGNIFICANCE.found)) return 'found'
    // Among many delays, one would look raised by chance.
    return isMore(SIGNIFICANCE.raised / this.#hypotheses.length) ? 'raised' : 'not-found'
  }
}
