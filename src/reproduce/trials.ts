import {printable} from '../markup/terminal.ts'
import type {Attempt, TestCase} from '../results/test.ts'
import {plural} from '../system/text.ts'
import type {Experiment, Sample} from './experiment.ts'
import {lastLines, outcomeOf, quoteNames, timeOf} from './outcome.ts'
import {allBut, deviationOf} from './suspects.ts'

/** A run that leaves the search nothing to go on. */
export class DeadEnd extends Error {}

/** Runs chosen tests before the victim, and checks that each run was what it was meant to be. */
export class Trials {
  /** The first way in which a run did not keep the order. */
  disorder: string | undefined
  /** A test that fails alone may pass after others, and then it is a pass that is searched for. */
  seeks: 'failure' | 'pass' = 'failure'
  failure: Attempt | undefined
  /** The latest run that showed what is sought: what was to run before the victim. */
  latest: {readonly before: readonly TestCase[]; readonly inOrder: boolean} | undefined

  constructor(
    private readonly victim: TestCase,
    /** The tests there are, and the seed that gives their order. */
    public basis: Pick<Sample, 'cases' | 'seed'>,
    private readonly tries: number,
    private readonly experiment: Experiment
  ) {}

  /** Whether what is sought comes after these tests. `done` is a run of this very selection, made already. */
  async shows(before: readonly TestCase[], done?: Sample): Promise<boolean> {
    const {cases: known, seed} = this.basis
    const retry = [...before, this.victim]
    const selection = {tests: retry, known, seed, avoid: allBut(retry, known)}
    for (let turn = 0; turn < this.tries; turn++) {
      const run = turn === 0 && done ? done : await this.experiment.select(selection)
      const label = before.length === 0 ? 'alone' : `after ${plural(before.length, 'test')}`
      const isShown = this.#read(run, label)
      const inOrder = this.#check(run, retry)
      if (run !== done) await this.experiment.forget(run)
      if (!isShown) continue
      this.latest = {before, inOrder}
      return true
    }
    return false
  }

  /** Takes the order from a run of all the tests, and tells whether it showed what is sought. */
  adopt(run: Sample): boolean {
    this.basis = run
    const isShown = this.#read(run, 'with all tests')
    if (isShown) this.latest = {before: [], inOrder: true}
    return isShown
  }

  #read(run: Sample, label: string): boolean {
    if (run.stopped) throw new DeadEnd('It was interrupted.')
    const outcome = outcomeOf(run, this.victim, this.experiment.host.secrets.redact)
    if (outcome.kind === 'unclear' && !outcome.ran) {
      this.experiment.host.log.info(lastLines(run).join('\n') || 'The run printed nothing.')
      throw new DeadEnd(`In run ${run.attempt}, ${label}, the test did not run. ${outcome.why}`)
    }
    this.experiment.host.log.info(
      `Run ${run.attempt}: ${label}, it ${outcome.kind === 'failed' ? 'FAILED' : 'passed'} (${timeOf(run)})`
    )
    if (outcome.kind === 'failed') this.failure = outcome.failure
    return (outcome.kind === 'failed') === (this.seeks === 'failure')
  }

  /** Whether all the planned tests ran before the victim. */
  #check(run: Sample, plan: readonly TestCase[]): boolean {
    const {redact} = this.experiment.host.secrets
    const {missing, extra, reordered} = deviationOf(plan, run.cases)
    if (extra.length > 0) {
      throw new DeadEnd(
        `In run ${run.attempt}, tests ran that were not selected (${quoteNames(extra, redact)}), so no run can clear them. ` +
          'Check that a script passes "$@" straight after the runner\'s command, and has no filter after it.'
      )
    }
    if (missing.length > 0 || reordered) {
      const what =
        missing.length > 0 ? `${quoteNames(missing, redact)} did not run before the test` : 'the tests changed places'
      const text = `The order did not hold: in run ${run.attempt}, ${what}. Parallel tests, or a shuffle without a fixed seed, do that.`
      if (this.disorder === undefined) this.experiment.host.log.warn(printable(text))
      this.disorder ??= text
    }
    return missing.length === 0
  }
}
