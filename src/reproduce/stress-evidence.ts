import {rm} from 'node:fs/promises'
import {type Evidence, openEvidence} from '../evidence/evidence.ts'
import {Staging} from '../evidence/staging.ts'
import type {ResultProblem} from '../results/result.ts'
import {RESULT_VERSION, type Result, type ResultTest} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import type {TestCase} from '../results/test.ts'
import type {Settings} from '../settings/settings.ts'
import {captureFailure} from '../step/capture.ts'
import type {Host} from '../step/host.ts'
import type {Experiment, Sample} from './experiment.ts'
import {identityOf} from './names.ts'
import {copiesIn, type Outcome} from './outcome.ts'

/** Keeps the first runs that went wrong, and one that passed to compare them with. */
export interface StressEvidence {
  readonly evidence: Evidence
  add(run: Sample, outcome: Outcome, test: TestCase, experiment: Experiment): Promise<void>
  addStopped(run: Sample, hung: boolean, experiment: Experiment): Promise<void>
  seal(): Promise<{readonly dir?: string; readonly leads: readonly string[]}>
}

const MOST_KEPT: Readonly<Record<Outcome['kind'], number>> = {failed: 10, unclear: 3, passed: 1}

export async function openStressEvidence(settings: Settings, host: Host): Promise<StressEvidence> {
  const {testEnv: env, evidenceDir: dir, work, secrets, log} = host
  const evidence = await openEvidence({settings, work, dir, env, secrets, log, run: host.run})
  const seen = {failed: 0, unclear: 0, passed: 0}
  const rounds: Round[] = []
  const problems: ResultProblem[] = []
  let subject: {test: TestCase; reproduce?: string} | undefined

  async function drop(run: Sample, experiment: Experiment): Promise<void> {
    await experiment.forget(run)
    await rm(new Staging(work).folder(run.number), {recursive: true, force: true})
  }

  async function keep(run: Sample, failed: boolean, experiment: Experiment): Promise<void> {
    rounds.push({...run, purpose: run.number === 1 ? 'first' : 'retry', failed})
    if (failed) await captureFailure(run, {settings, host, evidence, script: (...args) => experiment.script(...args)})
  }

  return {
    evidence,
    async add(run, outcome, test, experiment) {
      if (++seen[outcome.kind] > MOST_KEPT[outcome.kind]) return drop(run, experiment)
      if (outcome.kind === 'failed') subject ??= {test, reproduce: experiment.launches.reproduce(test, run.seed)}
      if (outcome.kind === 'unclear') {
        problems.push({kind: 'incomplete-run', message: `Run ${run.number} did not count. ${outcome.why}`})
      }
      return keep(run, outcome.kind !== 'passed', experiment)
    },
    async addStopped(run, hung, experiment) {
      if (!hung) return drop(run, experiment)
      problems.push({kind: 'incomplete-run', message: `Run ${run.number} was stopped, and may have hung.`})
      return keep(run, true, experiment)
    },
    async seal() {
      if (!rounds.some(round => round.failed)) {
        await evidence.discard()
        return {leads: []}
      }
      const tests = subject ? [{...toResultTest(subject.test, rounds, seen), reproduce: subject.reproduce}] : []
      const {files, result} = await evidence.seal({describe: async () => toResult(tests, problems, host), rounds})
      return {
        dir: files.length > 0 ? dir : undefined,
        leads: result?.tests[0]?.notes.slice(tests[0]?.notes.length) ?? []
      }
    }
  }
}

function toResultTest(test: TestCase, rounds: readonly Round[], seen: Record<Outcome['kind'], number>): ResultTest {
  const attempts = rounds.flatMap(({number: attempt, cases}) =>
    copiesIn(cases, test)
      .flatMap(copy => copy.attempts)
      .map(({status, seconds, message, detail}) => ({status, seconds, message, detail, attempt}))
  )
  const kept = seen.failed > MOST_KEPT.failed ? ` The first ${MOST_KEPT.failed} failures are kept.` : ''
  return {
    ...identityOf(test),
    verdict: attempts.some(({status}) => status === 'passed') ? 'flaky' : 'failed',
    blocks: true,
    attempts,
    notes: [`Under flakegate stress it failed ${seen.failed} of ${seen.failed + seen.passed} runs.${kept}`]
  }
}

function toResult(tests: readonly ResultTest[], problems: readonly ResultProblem[], {run}: Host): Result {
  const flaky = tests.filter(test => test.verdict === 'flaky').length
  return {
    version: RESULT_VERSION,
    verdict: 'fail',
    completeness: 'verified',
    assumptions: [],
    counts: {total: tests.length, passed: 0, skipped: 0, flaky, quarantined: 0, failed: tests.length - flaky},
    problems,
    tests,
    advice: [],
    artifacts: [],
    run
  }
}
