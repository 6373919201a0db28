import {delayText} from '../clusters/delays/delay.ts'
import type {Delays} from '../clusters/delays/delays.ts'
import type {History} from '../history/test-history.ts'
import type {Delay} from '../results/recipe.ts'
import type {TestCase} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import {choosing, throughStep} from '../step/hand-commands.ts'
import type {Host} from '../step/host.ts'
import {requireSideBySide, suggestRace, underDelays} from './conditions.ts'
import type {Experiment, Sample} from './experiment.ts'
import {KeptRuns, type Setting} from './kept-runs.ts'
import {type TestChoice, withTest} from './locate.ts'
import {lastLines, type Outcome, outcomeOf, timeOf} from './outcome.ts'
import {type Ending, type StressResult, Tally} from './stress-tally.ts'
import {describeProgress} from './stress-text.ts'

/** The first limit that is reached ends the runs. */
interface StressRequest extends TestChoice {
  readonly count?: number
  readonly durationMs?: number
  readonly untilFailure?: boolean
  readonly history?: History
  readonly delays: readonly Delay[]
  /** How many copies run at once. */
  readonly parallel: number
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
  return kept.sealAfter(
    withTest(request, place, async (found, experiment) => {
      if (parallel > 1) requireSideBySide(experiment)
      const job = (open?: Delays): Promise<StressResult> => repeat(request, {found, experiment, kept}, open)
      return delays.length > 0 ? experiment.withDelays(job) : job()
    })
  )
}

async function repeat(
  request: StressRequest,
  {found, experiment, kept}: Setting,
  open?: Delays
): Promise<StressResult> {
  const {delays, parallel, durationMs = Infinity, untilFailure} = request
  const {test, selection, tried} = found
  const {log, secrets, signal} = experiment.host
  const conditions = [
    ...delays.flatMap(delay => ['--delay', delayText(delay)]),
    ...(parallel > 1 ? ['--parallel', String(parallel)] : [])
  ]
  // History's runs, and the one that found the test, had none of the conditions.
  const isPlain = conditions.length === 0
  const testHistory = isPlain ? request.history?.testHistory(secrets.redact(test.id)) : undefined
  const first = isPlain ? tried : undefined
  if (tried && !isPlain) {
    log.info(`Run ${tried.attempt} found the test, and does not count.`)
    await experiment.forget(tried)
  }

  const hasOtherLimit = durationMs < Infinity || untilFailure
  const count = request.count ?? (hasOtherLimit ? undefined : (testHistory?.cleanRunsNeeded ?? USUAL_COUNT))
  const tally = new Tally(test, testHistory)
  const notes = [...describeWhatElseRan(test, experiment), ...(parallel > 1 ? suggestRace(experiment) : [])]
  const startedAt = first?.startedAt ?? Date.now()
  const endsAt = startedAt + durationMs
  const runs: Sample[] = []
  let firstFailure: Sample | undefined

  async function countRun(run: Sample): Promise<void> {
    const said = outcomeOf(run, test, secrets.redact)
    const outcome = open ? underDelays(said, delays, open.trace()) : said
    tally.add(run, outcome)
    log.info(describeProgress(run, outcome, tally, count))
    if (outcome.kind === 'unclear' && tally.unclear === 1 && run.tail) log.info(lastLines(run).join('\n'))
    if (tally[outcome.kind] > MOST_KEPT[outcome.kind]) return experiment.forget(run)
    if (outcome.kind === 'failed') firstFailure ??= run
    runs.push(run)
    const problem = outcome.kind === 'unclear' ? `Run ${run.attempt} did not count. ${outcome.why}` : undefined
    await kept.keep(run, experiment, {failed: outcome.kind !== 'passed', problem})
  }

  async function noteStopped(run: Sample): Promise<void> {
    if (tally.hung || !tally.seemsHung(run)) return experiment.forget(run)
    const problem = `Run ${run.attempt} was stopped after ${timeOf(run)}, far longer than any other took: it may have hung.`
    tally.hung = true
    notes.push(problem)
    await kept.keep(run, experiment, {failed: true, problem})
  }

  async function take(batch: readonly Sample[]): Promise<Ending | undefined> {
    const stopped = batch.filter(run => run.stopped)
    for (const run of batch) if (!run.stopped) await countRun(run)
    for (const run of stopped) await noteStopped(run)
    if (signal.aborted || stopped.some(run => run.stopped === 'cancelled')) return 'interrupted'
    if (stopped.length > 0) return 'duration'
    if (untilFailure && tally.failed > 0) return 'failure'
    if (tally.isNotRunning) return 'not-running'
    return tally.made === count ? 'count' : Date.now() >= endsAt ? 'duration' : undefined
  }

  let ended = first && (await take([first]))
  while (!ended) {
    // The first runs always finish.
    const deadline = tally.made > 0 && endsAt < Infinity ? endsAt : undefined
    const length = Math.min(parallel, (count ?? Infinity) - tally.made)
    await open?.set(delays)
    ended = await take(await Promise.all(Array.from({length}, () => experiment.select(selection, deadline))))
  }

  if (firstFailure) {
    const {seed} = firstFailure
    const {caught, invocation, stepSettings} = experiment.options
    const reproduce =
      isPlain && !caught
        ? experiment.launches.reproduce(test, seed)
        : throughStep(['stress', ...choosing(test, {seed, invocation}), ...conditions], stepSettings)
    const {failed, passed} = tally
    const more = failed > MOST_KEPT.failed ? ` The first ${MOST_KEPT.failed} failures are kept.` : ''
    const note = `Under ${['flakegate stress', ...conditions].join(' ')} it failed ${failed} of ${failed + passed} runs.${more}`
    kept.subjects.push({test, reproduce, note, runs})
  }
  return {...tally.result(ended, (Date.now() - startedAt) / 1000, notes), delays: delays.map(delayText), parallel}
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
