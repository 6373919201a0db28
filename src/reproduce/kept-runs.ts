import {type Evidence, openEvidence} from '../evidence/evidence.ts'
import {RESULT_VERSION, type Result, type ResultProblem, type ResultTest} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import type {TestCase} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import type {Host} from '../step/host.ts'
import {captureFailure} from '../step/user-scripts.ts'
import type {Experiment, Sample} from './experiment.ts'
import type {Located} from './locate.ts'
import {identityOf} from './names.ts'
import {copiesIn} from './outcome.ts'

/** A test that was found, where it runs, and where its runs are kept. */
export interface Setting {
  readonly found: Located
  readonly experiment: Experiment
  readonly kept: KeptRuns
}

/** A test on the failure page. */
interface Subject {
  readonly test: TestCase
  readonly reproduce?: string
  /** What the runs showed. */
  readonly note: string
  /** The kept runs that are its own. */
  readonly runs: readonly Sample[]
}

export interface SealedRuns {
  /** Set if any evidence was written. */
  readonly dir?: string
  readonly files: readonly string[]
  readonly page?: string
  /** What the evidence shows of the subjects. */
  readonly leads: readonly string[]
}

/** The runs of an experiment that are worth their evidence. */
export class KeptRuns {
  readonly subjects: Subject[] = []
  readonly #rounds: Round[] = []
  readonly #problems: ResultProblem[] = []

  static async open(settings: Settings, host: Host): Promise<KeptRuns> {
    const {testEnv: env, evidenceDir: dir, work, secrets, run} = host
    // The hint to record clusters is for a gate, and would land in the middle of the progress.
    const log = settings.kubeconfig.length > 0 ? host.log : {...host.log, notice(): void {}}
    return new KeptRuns(await openEvidence({settings, work, dir, env, secrets, log, run}), host)
  }

  private constructor(
    readonly evidence: Evidence,
    private readonly host: Host
  ) {}

  /** Whatever ends the job, the failures so far are worth keeping. Its result gains what the evidence shows. */
  async sealAfter<T extends {readonly notes: readonly string[]}>(job: Promise<T | undefined>): Promise<T | undefined> {
    await job.catch(() => {})
    const {dir, leads} = await this.seal()
    const result = await job
    return result && {...result, evidenceDir: dir, notes: [...result.notes, ...leads]}
  }

  /**
   * Call it before the next run changes the logs and the clusters. It cannot be undone, since a log that does not
   * change is kept only with the first run. `problem` says why a run that went wrong has no failure of the test.
   */
  async keep(run: Sample, experiment: Experiment, how: {failed: boolean; problem?: string}): Promise<void> {
    const {failed, problem} = how
    this.#rounds.push({...run, purpose: run.attempt === 1 ? 'first' : 'retry', failed})
    if (problem) this.#problems.push({kind: 'incomplete-run', message: problem})
    await (failed ? captureFailure(experiment.options.step, run) : this.evidence.afterPass(run.number))
  }

  async seal(): Promise<SealedRuns> {
    const rounds = this.#rounds
    if (!rounds.some(round => round.failed)) {
      await this.evidence.discard()
      return {files: [], leads: []}
    }
    const describe = async (): Promise<Result> => toResult(this.subjects.map(toResultTest), this.#problems, this.host)
    const {files, page, result} = await this.evidence.seal({describe, rounds})
    const leads = result?.tests.flatMap(({notes}) => notes.slice(1)) ?? []
    return {dir: files.length > 0 ? this.host.evidenceDir : undefined, files, page, leads}
  }
}

function toResultTest({test, reproduce, note, runs}: Subject): ResultTest {
  const attempts = runs.flatMap(({attempt, invocation, cases}) =>
    copiesIn(cases, test)
      .flatMap(copy => copy.attempts)
      .map(({status, seconds, message, detail, location}) => {
        return {status, seconds, message, detail, location, attempt, invocation}
      })
  )
  return {
    ...identityOf(test),
    verdict: 'failed',
    blocks: false,
    attempts,
    notes: [note],
    reproduce,
    invocation: runs[0]?.invocation
  }
}

function toResult(tests: readonly ResultTest[], problems: readonly ResultProblem[], {run}: Host): Result {
  return {
    version: RESULT_VERSION,
    verdict: 'fail',
    completeness: 'verified',
    assumptions: [],
    counts: {total: tests.length, passed: 0, skipped: 0, flaky: 0, quarantined: 0, failed: tests.length},
    problems,
    tests,
    advice: [],
    artifacts: [],
    run
  }
}
