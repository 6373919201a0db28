import {randomInt} from 'node:crypto'
import {exampleOf} from '../results/failure.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import {findCommands} from '../step/commands.ts'
import type {Host} from '../step/host.ts'
import {UsageError} from '../system/errors.ts'
import {plural} from '../system/text.ts'
import {type BisectResult, type Conclusion, commandFor, explain} from './bisect-result.ts'
import {Experiment} from './experiment.ts'
import {isSelected, type Located, locate} from './locate.ts'
import {identityOf} from './names.ts'
import {least, search} from './search.ts'
import {deviationOf, type Suspect, suspectsOf} from './suspects.ts'
import {DeadEnd, Trials} from './trials.ts'

export interface BisectRequest {
  readonly name: string
  /** Runs of one selection that must all pass before it is cleared. */
  readonly tries: number
  /** Random orders to try, where the command gives no seed. */
  readonly orders: number
}

interface Bisection extends BisectRequest {
  readonly found: Located
  readonly experiment: Experiment
  readonly trials: Trials
  readonly host: Host
}

const UNSUPPORTED =
  'bisect works with Ginkgo, go test and pytest. Give the runner\'s own command after --, or pass "$@" to the ' +
  'runner in a script and set --runner.'

const newSeed = (): string => String(randomInt(1, 2 ** 31))
const testsOf = (suspects: readonly Suspect[]): TestCase[] => suspects.flatMap(suspect => suspect.tests)

/** Finds the earlier tests that make one fail. Undefined if it was interrupted before that test was found. */
export async function bisect(
  request: BisectRequest,
  settings: Settings,
  host: Host
): Promise<BisectResult | undefined> {
  const commands = await findCommands(settings, host)
  const experiment = await Experiment.open({settings, host, commands, serial: true})
  if (!experiment.order) throw new UsageError(UNSUPPORTED)
  try {
    const found = await locate(request.name, experiment, host)
    if (!found) return undefined
    if (found.by === 'listing' && !isSelected(found.test)) {
      throw new UsageError(
        `--test: the command does not run "${request.name}", which is pending or filtered out. Give one that does.`
      )
    }
    const trials = new Trials(found.test, found.run, request.tries, experiment, host)
    const bisection = {...request, found, experiment, trials, host}
    const conclusion = await investigate(bisection).catch((error): Conclusion => {
      if (!(error instanceof DeadEnd)) throw error
      return {kind: 'dead-end', why: error.message, tests: trials.latest?.before ?? []}
    })
    return toResult(conclusion, bisection)
  } finally {
    await experiment.close()
  }
}

async function investigate(bisection: Bisection): Promise<Conclusion> {
  const {found, experiment, trials, host, orders} = bisection
  const {test, run, by} = found
  const wasAlone = by === 'selection' && run.cases.every(other => other.group === test.group)
  const done = wasAlone && deviationOf([test], run.cases).extra.length === 0 ? run : undefined
  // First, while no other test can have left anything in a file or a cluster.
  if (await trials.fails([], done)) return {kind: 'fails-alone', tests: []}

  const given = experiment.order?.seed
  const tried = new Set<string>()
  let most = 0
  for (let order = 1; order <= orders; order++) {
    const reproduced = await arrange(bisection, order, given)
    const suspects = suspectsOf(test, trials.basis.cases, experiment.order?.subtests === true)
    const key = testsOf(suspects).map(caseKey).join('\n')
    most = Math.max(most, testsOf(suspects).length)
    if (reproduced && suspects.length === 0) return {kind: 'unsteady', tests: []}
    if (reproduced ?? (suspects.length > 0 && !tried.has(key))) {
      const {seed} = trials.basis
      host.log.info(`${plural(testsOf(suspects).length, 'test')} before it${seed ? `, with seed ${seed}` : ''}.`)
      // Each package is a process of its own, and its own tests are by far the likeliest.
      const likely =
        experiment.order?.subtests === true ? testsOf(suspects).filter(({group}) => group === test.group).length : 0
      const searched = await search(suspects, some => trials.fails(testsOf(some)), {reproduced, likely})
      if (searched.kind === 'found') return narrow(searched.suspects, trials)
      if (searched.kind !== 'not-reproduced') return {kind: searched.kind, tests: testsOf(searched.suspects)}
    }
    tried.add(key)
    if (trials.basis.seed === undefined || (given !== undefined && given !== 'random')) break
  }
  return {kind: 'not-reproduced', tests: [], orders: tried.size, before: most}
}

/** Settles the order to search in. Where that takes a run of all the tests, tells whether the victim failed in it. */
async function arrange(bisection: Bisection, order: number, given: string | undefined): Promise<boolean | undefined> {
  const {found, experiment, trials, tries} = bisection
  if (found.by === 'listing') {
    if (order === 1) return undefined
    const listing = await experiment.list(newSeed())
    if (listing.stopped) throw new DeadEnd('It was interrupted.')
    trials.basis = listing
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
    const size = await least(steps.length, size => trials.fails(parts.with(index, steps.slice(0, size)).flat()))
    if (size < steps.length) parts[index] = steps.slice(0, size)
    // What a Go test does before its first subtest cannot be told from that subtest.
    polluters.push(...(size > 1 ? steps.slice(size - 1, size) : tests.slice(0, 1)))
  }
  return trials.latest?.inOrder ? {kind: 'found', tests: polluters} : {kind: 'disorder', tests: polluters}
}

function toResult(conclusion: Conclusion, {found, experiment, trials}: Bisection): BisectResult {
  const {seed} = trials.basis
  const isFound = conclusion.kind === 'found'
  const ids = conclusion.tests.map(test => test.id)
  const failure = trials.latest?.failure
  const command = isFound
    ? commandFor([...conclusion.tests, found.test].map(test => experiment.command(test, seed)))
    : undefined
  const {outcome, message} = explain(conclusion, {test: found.test, experiment, seed, orderHeld: !trials.disorder})
  return {
    polluters: isFound ? ids : [],
    outcome,
    message,
    test: identityOf(found.test),
    suspects: isFound ? [] : ids,
    failure: failure && exampleOf(failure),
    seed,
    runs: experiment.starts,
    orderHeld: trials.disorder === undefined,
    command,
    notes: trials.disorder ? [trials.disorder] : []
  }
}
