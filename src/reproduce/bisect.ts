import {randomInt} from 'node:crypto'
import {exampleOf} from '../results/failure.ts'
import {hasRun} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import {choosing, inFolder, throughStep} from '../step/hand-commands.ts'
import type {Host} from '../step/host.ts'
import {UsageError} from '../system/errors.ts'
import {plural} from '../system/text.ts'
import {type BisectResult, type Conclusion, explain, joinCommands} from './bisect-result.ts'
import type {Experiment} from './experiment.ts'
import {KeptRuns} from './kept-runs.ts'
import {isSelected, type Located, type TestChoice, withTest} from './locate.ts'
import {identityOf} from './names.ts'
import {copiesIn} from './outcome.ts'
import {least, search} from './search.ts'
import {deviationOf, type Suspect, suspectsOf} from './suspects.ts'
import {DeadEnd, Trials} from './trials.ts'

interface BisectRequest extends TestChoice {
  /** Runs of one selection that must all pass before it is cleared. */
  readonly tries: number
  /** Random orders to try, where the command gives no seed. */
  readonly orders: number
}

interface Bisection extends BisectRequest {
  readonly found: Located
  readonly experiment: Experiment
  readonly trials: Trials
}

const UNSUPPORTED =
  'bisect works with Ginkgo, go test and pytest, and the command runs the test with none of them. If a script takes ' +
  '"$@", set --runner.'
const FAILS_ALONE: Conclusion = {kind: 'fails-alone', tests: []}

const newSeed = (): string => String(randomInt(1, 2 ** 31))
const testsOf = (suspects: readonly Suspect[]): TestCase[] => suspects.flatMap(suspect => suspect.tests)

/** Finds the earlier tests that make one fail. Undefined if it was interrupted before that test was found. */
export async function bisect(
  request: BisectRequest,
  settings: Settings,
  host: Host
): Promise<BisectResult | undefined> {
  const {name, tries} = request
  const {evidence} = await KeptRuns.open(settings, host)
  const refusal = (experiment: Experiment): string | undefined => (experiment.order ? undefined : UNSUPPORTED)
  return withTest(request, {settings, host, evidence, serial: true, refusal}, async (found, experiment) => {
    if (found.by === 'listing' && !isSelected(found.test)) {
      throw new UsageError(
        `--test: the command does not run "${name}", which is pending or filtered out. Give one that does.`
      )
    }
    const trials = new Trials(found.test, found.run, tries, experiment)
    const bisection = {...request, found, experiment, trials}
    const conclusion = await investigate(bisection).catch((error): Conclusion => {
      if (!(error instanceof DeadEnd)) throw error
      if (trials.seeks === 'pass') return {kind: 'needs-unknown', why: error.message, tests: []}
      return {kind: 'dead-end', why: error.message, tests: trials.latest?.before ?? []}
    })
    return toResult(conclusion, bisection)
  }).finally(() => evidence.discard())
}

async function investigate(bisection: Bisection): Promise<Conclusion> {
  const {found, experiment, trials, orders} = bisection
  const {test, tried, by} = found
  const wasAlone = by !== 'whole' && tried?.cases.filter(hasRun).every(other => other.group === test.group)
  const done = tried && wasAlone && deviationOf([test], tried.cases).extra.length === 0 ? tried : undefined
  // First, while no other test can have left anything in a file or a cluster.
  if (await trials.shows([], done)) return findNeeded(bisection)

  const {seed: given, subtests = false} = experiment.order ?? {}
  const seen = new Set<string>()
  let most = 0
  for (let order = 1; order <= orders; order++) {
    const reproduced = await arrange(bisection, order)
    const suspects = suspectsOf(test, trials.basis.cases, subtests)
    const key = testsOf(suspects).map(caseKey).join('\n')
    most = Math.max(most, testsOf(suspects).length)
    if (reproduced && suspects.length === 0) return {kind: 'unsteady', tests: []}
    if (reproduced ?? (suspects.length > 0 && !seen.has(key))) {
      const {seed} = trials.basis
      experiment.host.log.info(
        `${plural(testsOf(suspects).length, 'test')} before it${seed ? `, with seed ${seed}` : ''}.`
      )
      // Each package is a process of its own, and its own tests are by far the likeliest.
      const likely = subtests ? testsOf(suspects).filter(({group}) => group === test.group).length : 0
      const searched = await search(suspects, some => trials.shows(testsOf(some)), {reproduced, likely})
      if (searched.kind === 'found') return narrow(searched.suspects, trials)
      if (searched.kind !== 'not-reproduced') return {kind: searched.kind, tests: testsOf(searched.suspects)}
    }
    seen.add(key)
    if (given === undefined ? trials.basis.seed === undefined : given !== 'random') break
  }
  return {kind: 'not-reproduced', tests: [], orders: seen.size, before: most}
}

/** For a test that fails alone: the earlier tests after which it passes, if there are any. */
async function findNeeded(bisection: Bisection): Promise<Conclusion> {
  const {found, experiment, trials} = bisection
  trials.seeks = 'pass'
  const passed = await arrange(bisection, 1)
  const suspects = suspectsOf(found.test, trials.basis.cases, experiment.order?.subtests === true)
  if (suspects.length === 0 || !(passed ?? (await trials.shows(testsOf(suspects))))) return FAILS_ALONE
  const searched = await search(suspects, some => trials.shows(testsOf(some)), {reproduced: true})
  if (searched.kind === 'not-reproduced') return FAILS_ALONE
  if (searched.kind === 'found') return {kind: 'needs', tests: (await narrow(searched.suspects, trials)).tests}
  return {kind: searched.kind === 'unsteady' ? 'unsteady' : 'needs-some', tests: testsOf(searched.suspects)}
}

/** Settles the order to search in. Where that takes a run of all the tests, tells whether it showed what is sought. */
async function arrange({found, experiment, trials, tries}: Bisection, order: number): Promise<boolean | undefined> {
  const given = experiment.order?.seed
  if (found.by === 'listing') {
    if (order === 1 && (given !== 'random' || found.run.seed)) return undefined
    const seed = newSeed()
    const listing = await experiment.list(seed)
    if (listing.stopped) throw new DeadEnd('It was interrupted.')
    trials.basis = {...listing, seed}
    return undefined
  }
  if (found.by === 'whole' && order === 1 && trials.adopt(found.run)) return true
  // With -shuffle=on each package would draw a seed of its own.
  const seed = given !== undefined && given !== 'random' ? given : (given ?? found.run.seed) && newSeed()
  for (let turn = 0; turn < tries; turn++) {
    if (trials.adopt(await experiment.select({tests: [found.test], scope: 'all', seed}))) return true
  }
  return false
}

/** Narrows an Ordered container or a Go test to one step: the last of the shortest start that still breaks the test. */
async function narrow(suspects: readonly Suspect[], trials: Trials): Promise<Conclusion> {
  const parts = suspects.map(suspect => suspect.tests)
  const polluters: TestCase[] = []
  for (const [index, {tests, steps}] of suspects.entries()) {
    const size = await least(steps.length, size => trials.shows(parts.with(index, steps.slice(0, size)).flat()))
    if (size < steps.length) parts[index] = steps.slice(0, size)
    // What a Go test does before its first subtest cannot be told from that subtest.
    polluters.push(...(size > 1 ? steps.slice(size - 1, size) : tests.slice(0, 1)))
  }
  return trials.latest?.inOrder ? {kind: 'found', tests: polluters} : {kind: 'disorder', tests: polluters}
}

/** Only the script knows what its runner needs, so there the command is the search itself, in the same order. */
function commandFor(polluters: readonly TestCase[], {found, experiment, trials}: Bisection): string | undefined {
  const {commands, caught, invocation, stepSettings} = experiment.options
  const seed = trials.basis.seed ?? experiment.fixedSeed
  if (caught) return throughStep(['bisect', ...choosing(found.test, {seed, invocation})], stepSettings)
  const {driver, env = {}} = commands.direct ?? {}
  const variables = Object.entries(env).map(pair => pair.join('='))
  const alone = (test: TestCase): readonly string[] | undefined => {
    const argv = driver?.reproduce?.(test, {seed, serial: true})
    return argv?.length ? [...(variables.length > 0 ? ['env', ...variables] : []), ...argv] : undefined
  }
  // As the polluters' own listing has it, since a test remembers that run's hash seed.
  const [victim = found.test] = copiesIn(trials.basis.cases, found.test)
  const line = joinCommands([...polluters, victim].map(alone))
  return line && inFolder(line, stepSettings)
}

function toResult(conclusion: Conclusion, bisection: Bisection): BisectResult {
  const {found, experiment, trials} = bisection
  const seed = trials.basis.seed ?? experiment.fixedSeed
  const isFound = conclusion.kind === 'found'
  const ids = conclusion.tests.map(test => test.id)
  return {
    polluters: isFound ? ids : [],
    ...explain(conclusion, {order: experiment.order, seed, orderHeld: !trials.disorder}),
    test: identityOf(found.test),
    needs: conclusion.kind === 'needs' ? ids : [],
    suspects: isFound || conclusion.kind === 'needs' ? [] : ids,
    failure: trials.failure && exampleOf(trials.failure),
    seed,
    runs: experiment.starts,
    orderHeld: trials.disorder === undefined,
    command: isFound ? commandFor(conclusion.tests, bisection) : undefined,
    notes: trials.disorder ? [trials.disorder] : []
  }
}
