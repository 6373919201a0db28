import {namesOf, spellingsOf} from '../quarantine/names.ts'
import {everFailed, hasRun} from '../results/status.ts'
import type {TestCase} from '../results/test.ts'
import {UsageError} from '../system/errors.ts'
import type {Experiment, Sample, Selecting} from './experiment.ts'
import {type InPlace, inPlace} from './in-place.ts'
import {ambiguous, testsNamed, unknown} from './names.ts'
import {copiesIn, lastLines, outcomeOf} from './outcome.ts'

/** Which test the user means, and where. */
export interface TestChoice extends Pick<InPlace, 'seed' | 'invocation'> {
  readonly name: string
}

export interface Located {
  readonly test: TestCase
  /** What showed the test. */
  readonly run: Sample
  /** `listing` ran no test, `selection` only those of that name, and `whole` all. */
  readonly by: 'listing' | 'selection' | 'whole'
  /** The first run in which the test was to run, if there has been one. */
  readonly tried?: Sample
  /** Runs only the test. */
  readonly selection: Selecting
}

/** An invocation that does not run the test. */
interface Absence {
  /** Of the tests that it has. */
  readonly names: readonly string[]
  /** Why it may have the test all the same. */
  readonly trouble?: string
}

/** Whether the command's own filters let the test run. */
export function isSelected(test: TestCase): boolean {
  return hasRun(test) || test.attempts.some(({due}) => due)
}

/** Does `job` in the first invocation of the step that runs the test. Undefined if it was interrupted before that. */
export async function withTest<T>(
  {name, seed, invocation}: TestChoice,
  {refusal, ...place}: InPlace & {readonly refusal?: (experiment: Experiment) => string | undefined},
  job: (found: Located, experiment: Experiment) => Promise<T>
): Promise<T | undefined> {
  const absences: Absence[] = []
  let refused: string | undefined
  let result: T | undefined
  const scriptTrouble = await inPlace({...place, seed, invocation}, async experiment => {
    const why = refusal?.(experiment)
    refused ??= why
    if (why) return false
    const found = await locate(name, experiment)
    if (found && 'names' in found) absences.push(found)
    else if (found) result = await job(found, experiment)
    return !found || 'test' in found
  })
  if (result !== undefined || place.host.signal.aborted) return result
  const trouble = absences.find(absence => absence.trouble)?.trouble ?? scriptTrouble
  if (trouble) throw new UsageError(`The test "${name}" could not be looked for.\n${trouble}`)
  if (absences.length === 0)
    throw new UsageError(refused ?? `--invocation: the command starts fewer than ${invocation} test runners.`)
  const names = absences.flatMap(absence => absence.names)
  const {message} = unknown(name, names)
  throw new UsageError(refused ? `${message}\n${refused}` : message)
}

/** Finds the test in the cheapest way that the runner allows. Undefined if that was interrupted. */
export async function locate(name: string, experiment: Experiment): Promise<Located | Absence | undefined> {
  const {order, options} = experiment
  const declared = async (): Promise<string[]> => (await order?.declared?.()) ?? []
  const standIns = order?.byName?.(spellingsOf(name))
  if (standIns?.length === 0) return {names: await declared()}
  const {run, by} = await survey(experiment, standIns)
  if (run.stopped) return undefined

  const named = testsNamed(name, run.cases)
  const [test, ...others] = named.some(isSelected) ? named.filter(isSelected) : named
  if (!test) return absenceFrom(run, await declared())
  if (others.length > 0) throw ambiguous(name, [test, ...others])
  const selection = {tests: copiesIn(run.cases, test), known: run.cases, seed: keptSeed(experiment, run)}
  const found = {test, run, by, selection, tried: by === 'listing' ? undefined : run}
  if (!options.caught) return found

  // A script may filter the test out or skip it here, and run it in a later command.
  const tried = found.tried ?? (isSelected(test) ? await experiment.select(selection) : run)
  if (tried.stopped) return undefined
  const outcome = outcomeOf(tried, test, experiment.host.secrets.redact)
  const isCutOff = causesIn(tried).length > 0 || (by === 'listing' && tried.cases.some(everFailed))
  const isLeftOut = outcome.kind === 'unclear' && !outcome.ran && !isCutOff
  return isLeftOut ? {names: [], trouble: outcome.why} : {...found, tried}
}

function absenceFrom(run: Sample, declared: readonly string[]): Absence {
  const names = run.cases.filter(({hook}) => !hook).map(other => plainestName(other))
  const causes = causesIn(run)
  const trouble = causes.length > 0 ? [...causes.slice(0, 3), ...lastLines(run)].join('\n') : undefined
  return {names: [...names, ...declared], trouble}
}

/** What may have kept tests from running. */
function causesIn({cases, problems}: Sample): string[] {
  const hooks = cases.filter(({hook, attempts}) => hook && everFailed({attempts}))
  return [...problems.map(({message}) => message), ...hooks.map(hook => `${hook.name} failed.`)]
}

/** A seed that the user chose stays. Otherwise each run draws its own, since the flake may depend on it. */
function keptSeed({order, fixedSeed, options}: Experiment, {seed}: Sample): string | undefined {
  if (order || fixedSeed) return fixedSeed
  const {direct, run} = options.commands
  const text = direct?.argv.join(' ') ?? run?.text ?? ''
  return seed !== undefined && text.split(/[^\w-]+/).includes(seed) ? seed : undefined
}

/** The shortest name that still ends as the test's does, which leaves out a prefix such as Ginkgo's `[It]`. */
function plainestName(test: TestCase): string {
  const endings = namesOf(test).filter(({text, whole}) => whole && test.name.endsWith(text))
  return endings.at(-1)?.text ?? test.name
}

/** `standIns` select the test by its name alone. */
async function survey(experiment: Experiment, standIns?: readonly TestCase[]): Promise<Pick<Located, 'run' | 'by'>> {
  if (standIns) return {run: await experiment.select({tests: standIns, seed: experiment.fixedSeed}), by: 'selection'}
  const say = (text: string): unknown => experiment.starts === 0 && experiment.host.log.info(text)
  if (experiment.order) {
    say('Listing the tests.')
    const run = await experiment.list()
    const hopeless = run.problems.some(({kind}) => kind === 'build-error')
    if (run.stopped || hopeless || run.cases.length > 0) return {run, by: 'listing'}
  }
  say('Running the whole command once, to find the test.')
  return {run: await experiment.whole(), by: 'whole'}
}
