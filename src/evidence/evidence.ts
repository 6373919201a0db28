import {appendFileSync} from 'node:fs'
import {join} from 'node:path'
import {kubeconfigHint} from '../clusters/hint.ts'
import type {Caller, Recorder} from '../clusters/recording.ts'
import {MACHINE_FILE} from '../diagnosis/model.ts'
import type {Result, RunIdentity} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import type {RoundName} from '../results/round-names.ts'
import {secretsIn} from '../secrets/names.ts'
import type {Secrets} from '../secrets/secrets.ts'
import type {Settings} from '../settings/settings.ts'
import type {Log} from '../system/log.ts'
import type {Environment} from '../system/process.ts'
import {type ConsoleFile, openConsole} from './console.ts'
import type {Sealed, Sealing} from './seal.ts'
import {type EvidencePlan, Staging, warnOnce} from './staging.ts'
import {sampleMachine} from './watch/machine.ts'

export interface EvidenceOptions {
  readonly settings: Settings
  /** A private folder of this run. */
  readonly work: string
  /** `evidence-dir`. */
  readonly dir: string
  /** What tests inherit. */
  readonly env: Environment
  readonly secrets: Secrets
  readonly log: Log
  readonly run: RunIdentity
}

/**
 * Gathers raw material while tests run, and redacts it only when it is sealed, since a secret can become known after
 * it was printed. No method throws.
 */
export interface Evidence {
  /** To be called before the user's tests start. Attaches to their clusters, and gives what to add to their environment. */
  watch(caller: Caller): Promise<Environment>
  /** The key by which the other methods know a round. Users never see it. The step's own first attempt is 1. */
  numberRound(name: RoundName): number
  nameOf(round: number): RoundName
  console(round: number): ConsoleFile
  /** `$FLAKEGATE_EVIDENCE`. */
  captureDir(round: number): Promise<string>
  /** Takes the round's snapshot of the clusters while a test is still stuck, before its clean-up. */
  beforeStop(round: number): Promise<void>
  keepStacks(round: number, text: string): void
  /** Keeps the reports and the `logs` files as they are now, and takes a snapshot of the clusters. */
  afterFailure(round: number, reports?: readonly string[]): Promise<void>
  /** Keeps the logs of a rerun that passed, for comparison, before a later round overwrites them. */
  afterPass(round: number): Promise<void>
  /** Once anything has failed, brings the clusters' logs up to a runner's or a script's end. They may be deleted next. */
  afterInvocation(endedAt: number): Promise<void>
  /** Stops recording and writes `evidence-dir`. */
  seal(input: Pick<Sealing, 'describe' | 'rounds'>): Promise<Sealed>
  /** Stops recording, and leaves the sealing to the post step. */
  stop(rounds: readonly Round[], result?: Result): Promise<void>
  /** Stops recording and keeps nothing. */
  discard(): Promise<void>
}

const MAX_CONSOLE_BYTES = 64 * 1024 * 1024

export async function openEvidence(options: EvidenceOptions): Promise<Evidence> {
  const {settings, env, secrets, log} = options
  const plan = planOf(options)
  const staging = new Staging(options.work)
  const onError = warnOnce(log)
  const attempt = async <T>(action: () => T | Promise<T>): Promise<T | undefined> => {
    try {
      return await action()
    } catch (error) {
      onError(error)
      return undefined
    }
  }

  for (const item of settings.redact) {
    staging.note(typeof item === 'string' ? {redact: item} : {redact: item.source, flags: item.flags})
  }
  // A later step may change the environment before the post step sees it.
  for (const secret of secretsIn(env)) staging.note({secret})
  secrets.follow(secret => staging.note({secret}))
  await attempt(() => staging.begin(plan))
  const recorder = plan.recordsClusters ? await attempt(() => record(options, staging.clusters)) : undefined
  const watchLogs = async () => (await import('./watch/log-growth.ts')).watchLogs(staging, plan)
  const logWatch = plan.logs.length > 0 ? await attempt(watchLogs) : undefined
  const machine = sampleMachine(join(staging.root, MACHINE_FILE), plan.cwd)
  const keeping = {staging, plan, secrets, logWatch}
  let awaitsPass = false
  let failed = false

  async function keepLogs(number: number): Promise<void> {
    if (plan.logs.length > 0) await attempt(async () => (await import('./logs.ts')).keepLogs(keeping, number))
  }

  /** A second one in the same round only adds the objects that the first did not have. */
  async function takeSnapshot(number: number): Promise<void> {
    const name = staging.nameOf(number)
    await recorder?.snapshot(name.attempt, name.invocation)
  }

  async function stopRecording({drain} = {drain: false}): Promise<void> {
    machine.sample()
    machine.stop()
    logWatch?.stop()
    await recorder?.stop({drain})
  }

  return {
    watch: async caller => (await attempt(() => recorder?.watch(caller))) ?? {},
    numberRound: name => staging.numberOf(name),
    nameOf: number => staging.nameOf(number),
    console(number) {
      machine.sample()
      // A log may just have been put back, which no longer shows once this round writes to it.
      logWatch?.lookAtAll()
      staging.note({started: number, at: Date.now()})
      const what = `${staging.folderOf(number)}/console.log`
      const detail = 'The middle of the output was dropped while it ran.'
      const limit = Math.min(MAX_CONSOLE_BYTES, Math.ceil(plan.limitBytes / 2))
      return openConsole(() => join(staging.makeFolder(number), 'console.log'), limit, {
        onGrowth: (size, at) => staging.note({grew: what, size, at}),
        onCut: () => staging.omit({kind: 'over-budget', what, detail}),
        onError
      })
    },
    async captureDir(number) {
      await attempt(() => staging.makeFolder(number, 'capture'))
      return join(staging.root, staging.folderOf(number), 'capture')
    },
    beforeStop: takeSnapshot,
    keepStacks(number, text) {
      if (text.trim() !== '') void attempt(() => appendFileSync(join(staging.makeFolder(number), 'stacks.txt'), text))
    },
    async afterFailure(number, reports = []) {
      machine.sample()
      const hint = failed || plan.recordsClusters ? undefined : kubeconfigHint(env)
      awaitsPass = true
      failed = true
      const snapshot = takeSnapshot(number)
      await attempt(() => staging.keepReports(number, reports))
      await keepLogs(number)
      await snapshot
      if (hint) log.notice(hint)
    },
    async afterPass(number) {
      machine.sample()
      const caughtUp = awaitsPass && attempt(() => recorder?.catchUp(Date.now()))
      awaitsPass = false
      await keepLogs(number)
      await caughtUp
    },
    async afterInvocation(endedAt) {
      if (failed) await recorder?.catchUp(endedAt)
    },
    async seal({describe, rounds}) {
      await stopRecording({drain: true})
      const sealing = {...keeping, env, describe, rounds, onError}
      const sealed = await attempt(async () => (await import('./seal.ts')).seal(sealing))
      return sealed ?? {files: []}
    },
    async stop(rounds, result) {
      staging.note({rounds, result})
      await stopRecording()
    },
    async discard() {
      await stopRecording()
      staging.dropPlan()
      await attempt(() => staging.remove())
    }
  }
}

function planOf({settings, dir, run}: EvidenceOptions): EvidencePlan {
  const {cwd, logs, retentionDays, evidenceLimitBytes: limitBytes} = settings
  const recordsClusters = settings.kubeconfig.length > 0
  return {dir, cwd, logs, limitBytes, recordsClusters, upload: settings.upload !== 'never', retentionDays, run}
}

async function record({settings, env, log, secrets}: EvidenceOptions, dir: string): Promise<Recorder> {
  const {startRecorder} = await import('../clusters/recorder.ts')
  const {kubeconfig, contexts, namespaces, cwd, evidenceLimitBytes: limitBytes} = settings
  // Reruns are worth watching even where an earlier step made the first run.
  const watch = settings.run !== undefined || settings.rerun !== undefined
  const onSecret = (value: string): void => secrets.add(value)
  return startRecorder({dir, kubeconfig, contexts, namespaces, watch, limitBytes, cwd, env, log, onSecret})
}
