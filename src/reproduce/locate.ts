import {namesOf, spellingsOf} from '../quarantine/names.ts'
import {everFailed, hasRun} from '../results/status.ts'
import type {TestCase} from '../results/test.ts'
import type {Host} from '../step/host.ts'
import {UsageError} from '../system/errors.ts'
import type {Experiment, Sample} from './experiment.ts'
import {ambiguous, testsNamed, unknown} from './names.ts'
import {lastLines} from './outcome.ts'

export interface Located {
  readonly test: TestCase
  /** What showed the test. */
  readonly run: Sample
  /** `listing` ran no test, `selection` only those of that name, and `whole` all. */
  readonly by: 'listing' | 'selection' | 'whole'
}

/** Whether the command's own filters let the test run. */
export function isSelected(test: TestCase): boolean {
  return hasRun(test) || test.attempts.some(({due}) => due)
}

/** Finds the test in the cheapest way that the runner allows. Undefined if that was interrupted. */
export async function locate(name: string, experiment: Experiment, host: Host): Promise<Located | undefined> {
  const {order} = experiment
  const declared = async (): Promise<string[]> => (await order?.declared?.()) ?? []
  const standIns = order?.byName?.(spellingsOf(name))
  if (standIns?.length === 0) throw unknown(name, await declared())
  const {run, by} = standIns ? await select(standIns, experiment) : await survey(experiment, host)
  if (run.stopped) return undefined

  const named = testsNamed(name, run.cases)
  const [test, ...others] = named.some(isSelected) ? named.filter(isSelected) : named
  if (test && others.length === 0) return {test, run, by}
  const names = run.cases.filter(({hook}) => !hook).map(other => plainestName(other))
  const hooks = run.cases.filter(({hook, attempts}) => hook && everFailed({attempts}))
  const causes = [...run.problems.map(({message}) => message), ...hooks.map(hook => `${hook.name} failed.`)]
  if (test) throw ambiguous(name, [test, ...others])
  if (causes.length === 0) throw unknown(name, [...names, ...(await declared())])
  throw new UsageError(
    [`The test "${name}" could not be looked for.`, ...causes.slice(0, 3), ...lastLines(run)].join('\n')
  )
}

/** The shortest name that still ends as the test's does, which leaves out a prefix such as Ginkgo's `[It]`. */
function plainestName(test: TestCase): string {
  const endings = namesOf(test).filter(({text, whole}) => whole && test.name.endsWith(text))
  return endings.at(-1)?.text ?? test.name
}

async function select(tests: readonly TestCase[], experiment: Experiment): Promise<Omit<Located, 'test'>> {
  return {run: await experiment.select({tests, seed: experiment.fixedSeed}), by: 'selection'}
}

async function survey(experiment: Experiment, {log}: Host): Promise<Omit<Located, 'test'>> {
  if (experiment.order) {
    log.info('Listing the tests.')
    const run = await experiment.list()
    const hopeless = run.problems.some(({kind}) => kind === 'build-error')
    if (run.stopped || hopeless || run.cases.length > 0) return {run, by: 'listing'}
  }
  log.info('Running the whole command once, to find the test.')
  return {run: await experiment.whole(), by: 'whole'}
}
