import {type Evidence, openEvidence} from '../evidence/evidence.ts'
import {Budget} from '../gate/budget.ts'
import {judge} from '../gate/judge.ts'
import {cleanPasses, type Ledger} from '../gate/ledger.ts'
import {writeJunit} from '../junit/write.ts'
import {loadQuarantine} from '../quarantine/load.ts'
import {toResult} from '../report/result.ts'
import type {Result} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import type {Settings} from '../settings/settings.ts'
import {messageOf} from '../system/errors.ts'
import {findCommands, requireResults} from './commands.ts'
import {openConsole} from './console.ts'
import {Copies} from './files/copies.ts'
import type {Host} from './host.ts'
import {runInvocation} from './invocation.ts'
import {type Knowledge, openKnowledge} from './knowledge.ts'
import {redactResult} from './redact-result.ts'

export interface Judged {
  readonly result: Result
  /** Set if they were written. */
  readonly junitFile?: string
  readonly evidenceDir?: string
}

/** The whole job: run, judge, keep the evidence, record, and tell GitHub. */
export async function runGate(settings: Settings, host: Host): Promise<Judged> {
  const knowledge = openKnowledge(settings, host, await loadQuarantine(settings))
  for (const script of [settings.run, settings.rerun, settings.beforeRerun, settings.capture]) {
    if (typeof script === 'string') host.secrets.learnScript(script)
    else if (script) host.secrets.learnCommand({argv: script})
  }
  const commands = await findCommands(settings, host)
  // With `rerun` or "$@", the user has said how to rerun.
  const script = commands.rerun || commands.run?.takesArguments ? undefined : commands.run
  if (!script) requireResults(commands, settings)
  const {testEnv: env, evidenceDir: dir, work, secrets, log, run} = host
  const evidence = await openEvidence({settings, work, dir, env, secrets, log, run})
  const console = openConsole(settings.cwd, host, evidence)
  const budget = new Budget(settings.rerunTimeoutMs, settings.repeatTimeoutMs)
  const step = {
    settings,
    host,
    evidence,
    knowledge,
    budget,
    copies: new Copies(work),
    console,
    numberRound: (attempt: number) => evidence.numberRound({attempt})
  }
  const {rounds, ...findings} = await (script
    ? (await import('./script.ts')).runScript(step, commands, script)
    : runInvocation(step, commands).then(one => ({invocations: [one], rounds: one.rounds}))
  )
    .catch(async error => {
      await evidence.stop([])
      throw error
    })
    .finally(() => console.close())
  const verdict = judge({...findings, allowEmpty: settings.allowEmpty})
  const [judged, {ledger}] = [toResult(verdict, run), verdict]
  const noted = redactResult(await knowledge.annotate(judged), secrets)
  let learned = false
  secrets.follow(() => (learned = true))
  const {result: sealed, evidenceDir} = await keepEvidence(settings, host, evidence, noted, rounds)
  // Sealing reads the logs, and can learn of more secrets there.
  const kept = learned ? redactResult(sealed, secrets) : sealed
  const junitFile = await saveJunit(host, ledger, judged)
  if (host.signal.aborted) return {result: kept, junitFile, evidenceDir}

  const result = await knowledge.advise(kept, ledger)
  await knowledge.record(() => [{result, passed: cleanPasses(ledger)}])
  await tellGitHub(settings, host, knowledge, result)
  return {result, junitFile, evidenceDir}
}

/** `mode: collect`: one verdict, one store write and one comment for the results of other jobs. */
export async function runCollect(settings: Settings, host: Host & Required<Pick<Host, 'github'>>): Promise<Judged> {
  const knowledge = openKnowledge(settings, host, [])
  const {result, recordings} = await host.github.collect()
  if (recordings.length > 0 && !host.github.readOnly) await knowledge.record(() => recordings)
  await tellGitHub(settings, host, knowledge, result)
  return {result}
}

async function saveJunit(host: Host, ledger: Ledger, {problems}: Result): Promise<string | undefined> {
  if (host.junitFile === undefined) return undefined
  try {
    await writeJunit(host.junitFile, ledger, problems, text => host.secrets.redact(text))
    return host.junitFile
  } catch (error) {
    host.log.warn(`junit-file could not be written (${messageOf(error)}). Make room for it on a writable disk.`)
    return undefined
  }
}

async function keepEvidence(
  {upload}: Settings,
  host: Host,
  evidence: Evidence,
  result: Result,
  rounds: readonly Round[]
): Promise<Judged> {
  // A cancelled step has seconds left, and its post step has minutes.
  if (host.signal.aborted && host.github) {
    await evidence.stop(rounds, result)
    return {result}
  }
  if (upload !== 'always' && result.verdict === 'pass' && !rounds.some(round => round.failed)) {
    await evidence.discard()
    return {result}
  }
  const {files, page, tests = result.tests} = await evidence.seal({result, rounds})
  const artifact =
    upload === 'never' || files.length === 0 ? undefined : await host.github?.upload(host.evidenceDir, files, page)
  return {
    result: {...result, tests, artifacts: artifact ? [artifact] : []},
    evidenceDir: files.length > 0 ? host.evidenceDir : undefined
  }
}

async function tellGitHub(settings: Settings, {github}: Host, knowledge: Knowledge, result: Result): Promise<void> {
  // A job that hands its result over leaves the talking to the job that collects it.
  if (!github || github.readOnly || settings.record === 'artifact') return
  if (settings.comment && result.run.pullRequest !== undefined) await github.comment(result)
  const history = settings.issues ? await knowledge.historyAtHand() : undefined
  if (history) await github.updateIssues(history, result)
}
