import {delayText} from '../clusters/delays/delay.ts'
import type {Delays} from '../clusters/delays/delays.ts'
import type {History} from '../history/test-history.ts'
import type {Delay} from '../results/recipe.ts'
import type {TestCase} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import {choosing, throughStep} from '../step/hand-commands.ts'
import type {Host} from '../step/host.ts'
import {formatSeconds} from '../system/text.ts'
import {missedDelays, requireSideBySide, suggestRace} from './conditions.ts'
import type {Experiment, Sample} from './experiment.ts'
import {KeptRuns} from './kept-runs.ts'
import {type Located, type TestChoice, withTest} from './locate.ts'
import {lastLines, type Outcome, outcomeOf} from './outcome.ts'
import {type Ending, type Limits, type StressResult, Tally} from './stress-tally.ts'
import {describeProgress} from './stress-text.ts'

export interface StressRequest extends Limits, TestChoice {
  readonly history?: History
  readonly delays: readonly Delay[]
  /** How many copies run at once. */
  readonly parallel: number
}

interface Parts {
  readonly experiment: Experiment
  readonly found: Located
  readonly kept: KeptRuns
  /** The step's own, and not those of a caught runner. */
  readonly settings: Settings
}

const USUAL_COUNT = 20
const MOST_KEPT: Readonly<Record<Outcome['kind'], number>> = {failed: 10, unclear: 3, passed: 1}

/** Runs one test many times. Undefined if it was interrupted before the test was found. */
export async function stress(
  request: StressRequest,
  settings: Settings,
  host: Host
): Promise<StressResult | undefined> {
  const {delays, parallel} = request
  const kept = await KeptRuns.open(settings, host)
  const place = {settings, host, evidence: kept.evidence, sideBySide: parallel > 1}
  let result: StressResult | undefined
  try {
    result = await withTest(request, place, async (found, experiment) => {
      if (parallel > 1) requireSideBySide(experiment)
      const runs = new StressRuns(request, {experiment, found, kept, settings})
      return delays.length > 0 ? experiment.withDelays(open => runs.repeat(open)) : runs.repeat()
    })
  } finally {
    // Whatever ended the runs, the failures so far are worth keeping.
    const {dir, leads} = await kept.seal()
    result &&= {...result, evidenceDir: dir, notes: [...result.notes, ...leads.flat()]}
  }
  return result
}

class StressRuns {
  readonly #limits: Limits
  readonly #tally: Tally
  readonly #notes: string[]
  readonly #kept: Sample[] = []
  #firstFailure: Sample | undefined
  #hung = false

  constructor(
    private readonly request: StressRequest,
    private readonly parts: Parts
  ) {
    const {test} = parts.found
    const testHistory = request.history?.testHistory(this.#host.secrets.redact(test.id))
    const open = request.durationMs !== undefined || request.untilFailure
    // History's rate is that of plain runs.
    const compared = this.#hasConditions ? undefined : testHistory
    this.#limits = {...request, count: request.count ?? (open ? undefined : (compared?.cleanRunsNeeded ?? USUAL_COUNT))}
    this.#tally = new Tally(test, this.#limits, compared)
    this.#notes = describeWhatElseRan(test, parts.experiment)
  }

  get #host(): Host {
    return this.parts.experiment.options.step.host
  }

  get #hasConditions(): boolean {
    return this.request.delays.length > 0 || this.request.parallel > 1
  }

  async repeat(delays?: Delays): Promise<StressResult> {
    const {experiment, found} = this.parts
    const {count = Infinity, durationMs = Infinity} = this.#limits
    // The run that found the test had none of the conditions.
    if (this.#hasConditions && found.tried) await experiment.forget(found.tried)
    const first = this.#hasConditions ? undefined : found.tried
    const startedAt = first?.startedAt ?? Date.now()
    const endsAt = startedAt + durationMs
    let ended = first && (await this.#take([first], endsAt))
    while (!ended) {
      const made = this.#tally.made
      // The first runs always finish.
      const deadline = made > 0 && endsAt < Infinity ? endsAt : undefined
      await delays?.set(this.request.delays)
      const runs = await experiment.selectAtOnce(
        Math.min(this.request.parallel, count - made),
        found.selection,
        deadline
      )
      ended = await this.#take(runs, endsAt, delays && missedDelays(this.request.delays, delays.trace()))
    }
    this.#describeFailures()
    const notes = [...this.#notes, ...(this.request.parallel > 1 ? suggestRace(experiment) : [])]
    const conditions = {delays: this.request.delays.map(delayText), parallel: this.request.parallel}
    return {...this.#tally.result(ended, (Date.now() - startedAt) / 1000, notes), ...conditions, hung: this.#hung}
  }

  /** Counts runs that have ended. With `missed`, a pass shows nothing, since the delays did not apply. */
  async #take(runs: readonly Sample[], endsAt: number, missed?: string): Promise<Ending | undefined> {
    const {secrets, signal} = this.#host
    for (const run of runs.filter(({stopped}) => !stopped)) {
      const outcome = outcomeOf(run, this.parts.found.test, secrets.redact)
      await this.#count(run, missed && outcome.kind === 'passed' ? {kind: 'unclear', why: missed, ran: true} : outcome)
    }
    for (const run of runs.filter(({stopped}) => stopped)) await this.#noteStopped(run)
    if (signal.aborted || runs.some(({stopped}) => stopped === 'cancelled')) return 'interrupted'
    return runs.some(({stopped}) => stopped) ? 'duration' : this.#tally.ending(Date.now() >= endsAt)
  }

  async #count(run: Sample, outcome: Outcome): Promise<void> {
    const {experiment, kept} = this.parts
    const {log} = this.#host
    const tally = this.#tally
    tally.add(run, outcome)
    log.info(describeProgress(run, outcome, tally, this.#limits.count))
    if (outcome.kind === 'unclear' && tally.unclear === 1 && run.tail) log.info(lastLines(run).join('\n'))
    if (tally[outcome.kind] > MOST_KEPT[outcome.kind]) return kept.drop(run, experiment)
    if (outcome.kind === 'failed') this.#firstFailure ??= run
    this.#kept.push(run)
    const problem = outcome.kind === 'unclear' ? `Run ${tally.made} did not count. ${outcome.why}` : undefined
    await kept.keep(run, experiment, {failed: outcome.kind !== 'passed', problem})
  }

  async #noteStopped(run: Sample): Promise<void> {
    const {experiment, kept} = this.parts
    if (this.#hung || !this.#tally.seemsHung(run)) return kept.drop(run, experiment)
    const time = formatSeconds((run.endedAt - run.startedAt) / 1000)
    const problem = `Run ${this.#tally.made + 1} was stopped after ${time}, far longer than any other took: it may have hung.`
    this.#hung = true
    this.#notes.push(problem)
    await kept.keep(run, experiment, {failed: true, problem})
  }

  #describeFailures(): void {
    const {experiment, found, kept, settings} = this.parts
    const {failed, passed} = this.#tally
    const {test} = found
    if (!this.#firstFailure) return
    const {seed} = this.#firstFailure
    const {delays, parallel} = this.request
    const conditions = [
      ...delays.flatMap(delay => ['--delay', delayText(delay)]),
      ...(parallel > 1 ? ['--parallel', String(parallel)] : [])
    ]
    const reproduce =
      this.#hasConditions || experiment.options.caught
        ? throughStep(
            ['stress', ...choosing(test, {seed, invocation: this.request.invocation}), ...conditions],
            settings
          )
        : experiment.launches.reproduce(test, seed)
    const more = failed > MOST_KEPT.failed ? ` The first ${MOST_KEPT.failed} failures are kept.` : ''
    const note = `Under ${['flakegate stress', ...conditions].join(' ')} it failed ${failed} of ${failed + passed} runs.${more}`
    kept.subjects.push({test, reproduce, note, runs: this.#kept})
  }
}

function describeWhatElseRan(test: TestCase, experiment: Experiment): string[] {
  if (experiment.launches.abilities().selects === 'everything') {
    return ['Each run was the whole command. To run only the test, pass "$@" to the runner and set --runner.']
  }
  if (experiment.order?.subtests && test.containers?.length) {
    return ['It ran with its whole top-level test, on which it may depend. A -run in the command narrows that.']
  }
  return test.sequence === undefined ? [] : ['It ran with its Ordered container, on which it may depend.']
}
