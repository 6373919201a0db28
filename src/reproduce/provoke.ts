import {delayText} from '../clusters/delays/delay.ts'
import type {History} from '../history/test-history.ts'
import type {Delay} from '../results/recipe.ts'
import type {ResultTest} from '../results/result.ts'
import {everFailed} from '../results/status.ts'
import type {TestIdentity} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import {choosing, throughStep} from '../step/hand-commands.ts'
import type {Host} from '../step/host.ts'
import {UsageError} from '../system/errors.ts'
import {suggestRace, underDelays} from './conditions.ts'
import type {Sample} from './experiment.ts'
import {KeptRuns, type Setting} from './kept-runs.ts'
import {type TestChoice, withTest} from './locate.ts'
import {identityOf} from './names.ts'
import {copiesIn, lastLines, type Outcome, outcomeOf} from './outcome.ts'
import {describeFinding, describeTry} from './provoke-text.ts'
import {type Finding, searchForRecipe} from './recipe-search.ts'
import {type Sources, wantedOf} from './wanted-failure.ts'

interface ProvokeRequest extends TestChoice {
  readonly durationMs: number
  /** `--failure`. */
  readonly text?: string
  /** The tests of `--result`. */
  readonly resultTests?: readonly ResultTest[]
  readonly history?: History
}

/** What `provoke --json` prints. */
export interface ProvokeResult extends Omit<Finding, 'ended'> {
  readonly ended: Exclude<Finding['ended'], 'stopped'> | 'duration' | 'interrupted'
  readonly test: TestIdentity
  /** The `stress` command that applies the delays. */
  readonly command?: string
  readonly seconds: number
  readonly notes: readonly string[]
  readonly evidenceDir?: string
}

const ANY_FAILURE =
  'Any failure of the test counted, so check that this is the one that you want. To name one, give --failure or --result.'

const TOO_SLOW = {kind: 'unclear', ran: true, why: 'It took far longer than with no delay, and was stopped.'} as const

/** One run that a delay has made endless must not use up the whole search. */
function patienceMs({startedAt, endedAt}: Sample, limitMs = 60_000): number {
  return 5 * (endedAt - startedAt) + 2 * limitMs + 60_000
}

/** Searches for a delay that makes one test fail. Undefined if it was interrupted before the test was found. */
export async function provoke(
  {durationMs, text, resultTests, history, ...choice}: ProvokeRequest,
  settings: Settings,
  host: Host
): Promise<ProvokeResult | undefined> {
  const kept = await KeptRuns.open(settings, host)
  return kept.sealAfter(
    withTest(choice, {settings, host, evidence: kept.evidence}, (found, experiment) => {
      const id = host.secrets.redact(found.test.id)
      const inResult = resultTests?.find(test => test.id === id && everFailed(test))
      if (resultTests && !inResult)
        throw new UsageError(`--result: "${id}" did not fail there. Give a result in which it did.`)
      const sources = {text, inResult, testHistory: history?.testHistory(id)}
      return searchInPlace({found, experiment, kept}, sources, durationMs, settings)
    })
  )
}

/**
 * One search. It keeps a passing run, and each delay's first that failed in the wanted way.
 * `settings` are those that its command may show.
 */
export async function searchInPlace(
  {found, experiment, kept}: Setting,
  sources: Sources,
  durationMs: number,
  settings: Settings
): Promise<ProvokeResult> {
  const {log, secrets, signal} = experiment.host
  const {test, selection, tried} = found
  const wanted = await wantedOf(test, sources, settings.root)
  const startedAt = Date.now()
  const deadline = startedAt + durationMs
  const failures: {run: Sample; delay: string}[] = []
  let pass: Sample | undefined
  let trouble: string | undefined
  if (tried) await experiment.forget(tried)

  /** Which delay will make the recipe is not known yet, so each keeps its first failure. */
  async function keepIfNew(run: Sample, outcome: Outcome, delay: Delay | undefined): Promise<void> {
    if (outcome.kind === 'passed' && !delay && !pass) {
      pass = run
      return kept.keep(run, experiment, {failed: false})
    }
    const text = delay ? delayText(delay) : ''
    const isWanted = outcome.kind === 'failed' && (wanted.isWanted?.(outcome.failure) ?? true)
    if (!isWanted || failures.some(one => one.delay === text)) return experiment.forget(run)
    failures.push({run, delay: text})
    return kept.keep(run, experiment, {failed: true})
  }

  const finding = await experiment.withDelays(delays =>
    searchForRecipe({
      ...wanted,
      tell: progress => log.info(progress),
      async run(delay) {
        if (signal.aborted || Date.now() >= deadline) return undefined
        const set = delay ? [delay] : []
        await delays.set(set)
        const stopAt = delay && pass ? Math.min(deadline, Date.now() + patienceMs(pass, wanted.limitMs)) : deadline
        const run = await experiment.select(selection, stopAt)
        if (run.stopped === 'cancelled' || (run.stopped && stopAt === deadline))
          return void (await experiment.forget(run))
        const trace = delays.trace(copiesIn(run.cases, test)[0]?.attempts[0]?.startedAt)
        const outcome = run.stopped ? TOO_SLOW : underDelays(outcomeOf(run, test, secrets.redact), set, trace)
        log.info(describeTry(run, delay, outcome, wanted.isWanted))
        if (outcome.kind === 'unclear' && !delay && !trouble) {
          trouble = outcome.why
          if (run.tail) log.info(lastLines(run).join('\n'))
        }
        await keepIfNew(run, outcome, delay)
        return {outcome, trace}
      }
    })
  )

  const {delays, outcome} = finding
  const words = ['stress', ...choosing(test, experiment.options), ...delays.flatMap(delay => ['--delay', delay])]
  // A caught runner needs none of the user's reports.
  const {reports} = experiment.options.step.settings
  const command = delays.length > 0 ? throughStep(words, {...settings, reports}) : undefined
  const result: ProvokeResult = {
    ...finding,
    ended: finding.ended !== 'stopped' ? finding.ended : signal.aborted ? 'interrupted' : 'duration',
    test: identityOf(test),
    command,
    seconds: (Date.now() - startedAt) / 1000,
    notes: [
      ...(trouble && finding.ended === 'no-pass' ? [trouble] : []),
      ...(outcome !== 'not-found' && !wanted.isWanted ? [ANY_FAILURE] : []),
      ...(outcome === 'not-found' && finding.ended !== 'no-pass' ? suggestRace(experiment) : [])
    ]
  }
  // Without a recipe, even one failure is worth a look.
  const shown = failures.find(({delay}) => delay === delays[0]) ?? failures[0]
  const own = shown ? [shown.run, ...(pass ? [pass] : [])].sort((a, b) => a.number - b.number) : []
  if (shown) kept.subjects.push({test, reproduce: command, note: describeFinding(result), runs: own})
  return result
}
