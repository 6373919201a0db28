import type {History} from '../history/test-history.ts'
import type {TestCase} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import {findCommands, requireResults} from '../step/commands.ts'
import type {Host} from '../step/host.ts'
import {formatSeconds} from '../system/text.ts'
import {Experiment, type Sample} from './experiment.ts'
import {type Located, locate} from './locate.ts'
import {copiesIn, lastLines, outcomeOf} from './outcome.ts'
import {openStressEvidence, type StressEvidence} from './stress-evidence.ts'
import {type Ending, type Limits, type StressResult, Tally} from './stress-tally.ts'
import {describeProgress} from './stress-text.ts'

export interface StressRequest extends Limits {
  readonly name: string
  readonly history?: History
}

interface Parts {
  readonly experiment: Experiment
  readonly host: Host
  readonly keeper: StressEvidence
}

const USUAL_COUNT = 20

/** Runs one test many times. Undefined if it was interrupted before the test was found. */
export async function stress(
  request: StressRequest,
  settings: Settings,
  host: Host
): Promise<StressResult | undefined> {
  const commands = await findCommands(settings, host)
  requireResults(commands, settings)
  const keeper = await openStressEvidence(settings, host)
  const experiment = await Experiment.open({settings, host, commands, evidence: keeper.evidence})
  let result: StressResult | undefined
  try {
    const found = await locate(request.name, experiment, host)
    result = found && (await repeat(request, found, {experiment, host, keeper}))
  } finally {
    await experiment.close()
    // Whatever ended the runs, the failures so far are worth keeping.
    const kept = await keeper.seal()
    result &&= {...result, evidenceDir: kept.dir, notes: [...result.notes, ...kept.leads]}
  }
  return result
}

async function repeat(
  request: StressRequest,
  found: Located,
  {experiment, host, keeper}: Parts
): Promise<StressResult> {
  const {log, secrets, signal} = host
  const {test} = found
  const testHistory = request.history?.testHistory(secrets.redact(test.id))
  const open = request.durationMs !== undefined || request.untilFailure
  const limits = {
    ...request,
    count: request.count ?? (open ? undefined : (testHistory?.cleanRunsNeeded ?? USUAL_COUNT))
  }
  const tally = new Tally(test, limits, testHistory)
  const known = found.run.cases
  const selection = {tests: copiesIn(known, test), known, seed: keptSeed(experiment, found.run)}
  const startedAt = found.by === 'listing' ? Date.now() : found.run.startedAt
  const deadline = limits.durationMs === undefined ? undefined : startedAt + limits.durationMs
  const notes = describeWhatElseRan(test, experiment)

  let run = found.by === 'listing' ? await experiment.select(selection) : found.run
  let ended: Ending | undefined
  while (!run.stopped) {
    const outcome = outcomeOf(run, test, secrets.redact)
    tally.add(run, outcome)
    log.info(describeProgress(run, outcome, tally, limits.count))
    if (outcome.kind === 'unclear' && tally.unclear === 1 && run.tail) log.info(lastLines(run).join('\n'))
    await keeper.add(run, outcome, test, experiment)
    ended = signal.aborted ? 'interrupted' : tally.ending(deadline !== undefined && Date.now() >= deadline)
    if (ended) break
    run = await experiment.select(selection, deadline)
  }
  const hung = run.stopped !== undefined && tally.seemsHung(run)
  if (run.stopped) {
    const time = formatSeconds((run.endedAt - run.startedAt) / 1000)
    if (hung)
      notes.push(`Run ${run.number} was stopped after ${time}, far longer than any other took: it may have hung.`)
    await keeper.addStopped(run, hung, experiment)
  }
  const seconds = (Date.now() - startedAt) / 1000
  ended ??= run.stopped === 'timed-out' ? 'duration' : 'interrupted'
  return {...tally.result(ended, seconds, notes), hung}
}

/** A seed that the user chose stays. Otherwise each run draws its own, since the flake may depend on it. */
function keptSeed(experiment: Experiment, {seed}: Sample): string | undefined {
  if (experiment.order) return experiment.fixedSeed
  return seed !== undefined && experiment.text.split(/[^\w-]+/).includes(seed) ? seed : undefined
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
