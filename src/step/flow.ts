import {type Evidence, openEvidence} from '../evidence/evidence.ts'
import {Budget} from '../gate/budget.ts'
import {judge} from '../gate/judge.ts'
import {cleanPasses, type Ledger} from '../gate/ledger.ts'
import {writeJunit} from '../junit/write.ts'
import {loadQuarantine} from '../quarantine/load.ts'
import {redactReasons, toResult} from '../report/result.ts'
import type {Result} from '../results/result.ts'
import {type Redacted, redactResult} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import {messageOf} from '../system/errors.ts'
import {withAdvice, withChange, withHistory} from './annotate.ts'
import {findCommands, requireResults, scriptToCatchIn} from './commands.ts'
import {openConsole} from './console.ts'
import type {Ran} from './failure/tries.ts'
import {Copies} from './files/copies.ts'
import {HangTimeout} from './hang-timeout.ts'
import type {Host} from './host.ts'
import {runInvocation, type Step} from './invocation.ts'
import {leaveToRecord} from './judged-so-far.ts'
import {Records} from './records.ts'

export interface Judged {
  readonly result: Redacted<Result>
  /** Set if they were written. */
  readonly junitFile?: string
  readonly evidenceDir?: string
}

type RanWithEvidence = Ran & {readonly evidence: Evidence}

/** The whole job: run, judge, keep the evidence, redact, record, and tell GitHub. */
export async function runGate(settings: Settings, host: Host): Promise<Judged> {
  const {secrets, signal} = host
  const records = new Records(settings, host, await loadQuarantine(settings))
  learnSecrets(settings, host)
  const hangTimeout = new HangTimeout(settings, records.facts, host.log)
  const ran = await runTests({settings, host, records, hangTimeout})
  const verdict = judge({...ran, allowEmpty: settings.allowEmpty})
  const describe = (): Promise<Result> => withHistory(toResult(redactReasons(verdict, secrets), host.run), records)
  const kept = await keepEvidence(settings, host, ran, verdict.blocks, describe)
  const advised = signal.aborted
    ? kept.result
    : await withAdvice(await withChange(kept.result, verdict.ledger, records), verdict.ledger, records)
  const longestTestMinutes =
    settings.run && verdict.ledger.length > 0 ? hangTimeout.longestMinutes(verdict.ledger) : undefined
  const result = redactResult({...advised, longestTestMinutes}, secrets)
  const junitFile = await saveJunit(host, verdict.ledger, result)
  const passed = (): string[] => [...cleanPasses(verdict.ledger), ...verdict.passedParts]
  if (!signal.aborted) {
    await records.record(() => [{result, passed: passed()}])
    await tellGitHub(settings, host, records, result)
  }
  // Also where the cancel came during the writing. A result that is recorded twice counts once.
  if (signal.aborted && host.github)
    leaveToRecord({result: result.value, passed: passed()}, ran.invocations, settings, host)
  return {result, junitFile, evidenceDir: kept.evidenceDir}
}

/** `mode: collect`: one verdict, one store write and one comment for the results of other jobs. */
export async function runCollect(settings: Settings, host: Host & Required<Pick<Host, 'github'>>): Promise<Judged> {
  const {github, secrets} = host
  const records = new Records(settings, host, [])
  const {result: merged, recordings, calledOff} = await github.collect()
  if (recordings.length > 0 && !github.readOnly) {
    await records.record(() => recordings.map(job => ({...job, result: redactResult(job.result, secrets)})))
  }
  const result = redactResult(merged, secrets)
  await tellGitHub({...settings, comment: settings.comment && !calledOff}, host, records, result)
  return {result}
}

export function learnSecrets({run, rerun, beforeRerun, capture}: Settings, {secrets}: Host): void {
  for (const script of [run, rerun, beforeRerun, capture]) {
    if (typeof script === 'string') secrets.learnScript(script)
    else if (script) secrets.learnCommand({argv: script})
  }
}

async function runTests(given: Pick<Step, 'settings' | 'host' | 'records' | 'hangTimeout'>): Promise<RanWithEvidence> {
  const {settings, host} = given
  const commands = await findCommands(settings, host)
  const script = commands.run
  if (!scriptToCatchIn(commands)) requireResults(commands, settings)
  const {testEnv: env, evidenceDir: dir, work, secrets, log, run} = host
  const evidence = await openEvidence({settings, work, dir, env, secrets, log, run})
  const console = openConsole(settings.cwd, host, evidence)
  const step = {
    ...given,
    evidence,
    budget: new Budget(settings.rerunTimeoutMs, settings.repeatTimeoutMs),
    copies: new Copies(work),
    console,
    numberRound: (attempt: number) => evidence.numberRound({attempt})
  }
  try {
    if (script) return {...(await (await import('./script.ts')).runScript(step, commands, script)), evidence}
    const invocation = await runInvocation(step, commands)
    return {invocations: [invocation], rounds: invocation.rounds, evidence}
  } catch (error) {
    await evidence.stop([])
    throw error
  } finally {
    await console.close()
  }
}

/** `describe` words the result. It is called late, since sealing reads the logs and can learn of more secrets there. */
async function keepEvidence(
  {upload}: Settings,
  host: Host,
  {evidence, rounds}: RanWithEvidence,
  blocks: boolean,
  describe: () => Promise<Result>
): Promise<{readonly result: Result; readonly evidenceDir?: string}> {
  // A cancelled step has seconds left, and its post step has minutes.
  if (host.signal.aborted && host.github) {
    const result = await describe()
    await evidence.stop(rounds, result)
    return {result}
  }
  if (upload !== 'always' && !blocks && !rounds.some(round => round.failed)) {
    await evidence.discard()
    return {result: await describe()}
  }
  const {files, page, result = await describe()} = await evidence.seal({describe, rounds})
  if (files.length === 0) return {result}
  const artifact = upload === 'never' ? undefined : await host.github?.upload(host.evidenceDir, files, page)
  return {result: {...result, artifacts: artifact ? [artifact] : []}, evidenceDir: host.evidenceDir}
}

/** The tests' output is redacted as it is read back from the reports. */
async function saveJunit(host: Host, ledger: Ledger, result: Redacted<Result>): Promise<string | undefined> {
  if (host.junitFile === undefined) return undefined
  try {
    await writeJunit(host.junitFile, ledger, result.value.problems, host.secrets.redact)
    return host.junitFile
  } catch (error) {
    host.log.warn(`junit-file could not be written (${messageOf(error)}). Make room for it on a writable disk.`)
    return undefined
  }
}

async function tellGitHub(
  settings: Settings,
  {github}: Host,
  records: Records,
  result: Redacted<Result>
): Promise<void> {
  // A job that hands its result over leaves the talking to the job that collects it.
  if (!github || github.readOnly || settings.record === 'artifact') return
  if (settings.comment && result.value.run.pullRequest !== undefined) await github.comment(result)
  if (!settings.issues) return
  const hasNews = result.value.tests.length > 0 || result.value.proofs?.length
  const history = await (hasNews ? records.history() : records.historyAtHand())
  if (history) await github.updateIssues(history, result)
}
