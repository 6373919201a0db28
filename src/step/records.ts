import {mergedProof, readerOf} from '../change/fingerprint.ts'
import type {Policy} from '../gate/policy.ts'
import {claimFor} from '../history/claims.ts'
import {factsOf, jobOf} from '../history/facts.ts'
import {jobsOf} from '../history/jobs.ts'
import {historyNote} from '../history/note.ts'
import {type Recording, withKeys} from '../history/recording.ts'
import {formerIds} from '../history/relabelled.ts'
import {openStore, refuseDefaultBranch} from '../history/store.ts'
import {testKey} from '../history/stored-names.ts'
import type {FullHistory, History} from '../history/test-history.ts'
import {quarantineAdvice} from '../quarantine/advice.ts'
import type {Entry} from '../quarantine/entry.ts'
import {excuser, isListed, ownerOf} from '../quarantine/excuse.ts'
import type {HistoryFacts} from '../results/history-facts.ts'
import {isSpec} from '../results/labels.ts'
import type {Claim} from '../results/proof.ts'
import type {Result, ResultTest} from '../results/result.ts'
import {hasRun} from '../results/status.ts'
import {caseKey, type TestCase, type TestIdentity} from '../results/test.ts'
import {type Redacted, redactAll, redactRecording} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import type {Change} from './change.ts'
import type {Host} from './host.ts'
import {defaultBranchOf, needsHistory, testsAChange, toPolicy} from './policy.ts'

type Recordings = () => readonly (Omit<Recording, 'result'> & {readonly result: Redacted<Result>})[]

/** What is known from before this run: the quarantine list and the history. */
export interface Records {
  /** Read on first use, and up to date after `record`. Undefined if there is none to be had. */
  history(): Promise<History | undefined>
  /** The same for what a run can do without, unless that would make a green job fetch a large store. */
  historyAtHand(): Promise<History | undefined>
  /** Which tests the job has run on the default branch, and how long they took. */
  facts(): Promise<HistoryFacts | undefined>
  /** For one invocation, whose settings may differ from the step's. */
  policy(failed: boolean, settings: Settings, tests?: readonly TestCase[]): Promise<Policy>
  /** What the change under test does to an invocation's tests, with all of history if it touches any. */
  change(tests: readonly TestCase[]): Promise<Pick<Policy, 'change' | 'history'>>
  /** Adds what history knows to each listed test, and the keys that it knows them by. Redaction comes after this. */
  annotate(result: Result): Promise<Result>
  /** Adds what history needs of the proofs and of changed labels, and the claimed fixes whose tests did not run. */
  addChange(result: Result, tests: readonly TestCase[]): Promise<Result>
  /** The ids of passed tests are given without redaction. */
  record(recordings: Recordings): Promise<void>
  /** Adds advice on the quarantine list. */
  advise(result: Result, tests: readonly TestIdentity[]): Promise<Result>
}

/** Throws a UsageError for a store that is not allowed, so it is opened before any test runs. */
export function openRecords(settings: Settings, host: Host, entries: readonly Entry[]): Records {
  const {testEnv: env, work: scratch, log, signal, run, github} = host
  refuseDefaultBranch(settings.store, github?.remote.defaultBranch)
  const access = {root: settings.root, env, log, scratch, signal, remote: github?.remote}
  const store = openStore(settings.store, access)
  const now = new Date(run.startedAt)
  let known: Promise<FullHistory | undefined> | undefined
  const history = (): Promise<FullHistory | undefined> => (known ??= store.read())
  let partial: Promise<FullHistory | undefined> | undefined
  /** Where nothing has failed, the gate asks only which tests are new. */
  const baseline = (): Promise<FullHistory | undefined> => (partial ??= known ?? store.readBaseline())
  const historyAtHand = async (): Promise<FullHistory | undefined> =>
    known || (await store.isCheap()) ? history() : undefined
  let change: Promise<Change> | undefined
  const relabelled = new Map<string, string>()
  const storedIdOf = (id: string): string => relabelled.get(id) ?? id
  const factsFor = (all: FullHistory, tests: readonly TestCase[]): HistoryFacts => {
    for (const [id, former] of formerIds(all.content, tests)) relabelled.set(id, former)
    return factsOf(all, run, storedIdOf)
  }

  return {
    history,
    historyAtHand,
    facts: () => baseline().then(all => all && factsOf(all, run)),
    async policy(failed: boolean, own: Settings, tests: readonly TestCase[] = []): Promise<Policy> {
      const all = needsHistory(failed, own, host) ? await (failed ? history() : baseline()) : undefined
      const facts = all && factsFor(all, tests)
      const auto =
        all && facts && own.autoQuarantine
          ? {testHistory: (id: string) => all.testHistory(storedIdOf(id)), knowsFlake: facts.knowsFlake}
          : undefined
      return toPolicy(own, host, {
        history: facts,
        excuse: excuser(entries, {now, auto}),
        isListed: (test, tests) => isListed(entries, test, now, tests)
      })
    },
    async change(tests) {
      if (signal.aborted || settings.store.kind === 'none' || !testsAChange(host)) return {}
      change ??= import('./change.ts').then(({readChange}) => readChange(settings, host, entries, access))
      const {touches, rewrites, unread} = await change
      const {edits, named} = touches(tests.filter(test => !test.hook))
      const touched = [...new Set([...edits.keys(), ...named])].filter(hasRun)
      const all = touched.length > 0 ? await history() : undefined
      const facts = all && factsFor(all, tests)
      const claimOn = (test: TestCase): Claim | undefined =>
        all &&
        claimFor(all.testHistory(storedIdOf(test.id)), {
          isNamed: named.has(test),
          isListed: isListed(entries, test, now, tests),
          baseline: facts?.baseline(test),
          branch: defaultBranchOf(host),
          label: jobOf(jobsOf(all.content), run)?.label
        })
      const claims = new Map(touched.map(test => [caseKey(test), claimOn(test)]))
      const byKey = new Map([...edits].map(([test, edit]) => [caseKey(test), edit]))
      return {
        ...(facts && {history: facts}),
        change: {editOf: test => byKey.get(caseKey(test)), claimOn: test => claims.get(caseKey(test)), rewrites, unread}
      }
    },
    async annotate(result: Result): Promise<Result> {
      const all = result.tests.length > 0 && !signal.aborted ? await history() : undefined
      const tests = result.tests.map(test => ({...withKeys(test), owner: ownerOf(entries, test, result.tests)}))
      if (!all) return {...result, tests}
      const withHistory = async (test: ResultTest): Promise<ResultTest> => {
        const key = relabelled.has(test.id) ? testKey(storedIdOf(test.id)) : test.key
        const history = historyNote(all, {...test, key}, run)
        // Only the default branch gives a relabelled spec's history its new key.
        if (!run.onDefaultBranch) return {...test, key, history}
        const testHistory = test.verdict === 'flaky' ? all.testHistory(test.id, key) : undefined
        const fix = testHistory && (await mergedProof(testHistory, readerOf(settings.root)))
        return {...test, history, despiteFix: fix && true}
      }
      return {...result, tests: await Promise.all(tests.map(withHistory))}
    },
    async addChange(result, tests) {
      if (run.onDefaultBranch && settings.record !== 'never' && tests.some(isSpec)) {
        const {content} = (await baseline()) ?? {}
        const moved = [...(content ? formerIds(content, tests) : [])]
        const keys = moved.map(([id, former]) => ({key: testKey(id), formerKey: testKey(former)}))
        return keys.length > 0 ? {...result, relabelled: keys} : result
      }
      if (!change) return result
      const {mayDropTests, unrunClaims, fingerprint} = await change
      const all = mayDropTests && result.problems.length === 0 ? await historyAtHand() : undefined
      const ran = new Set(tests.filter(hasRun).map(({id}) => storedIdOf(id)))
      const proofs = [
        ...(result.proofs ?? []).map(proof => ({...proof, key: testKey(storedIdOf(proof.id))})),
        ...(all ? unrunClaims(all, ran) : [])
      ]
      const isProved = proofs.some(({outcome}) => outcome === 'proved')
      return proofs.length > 0 ? {...result, proofs, fingerprint: isProved ? fingerprint() : undefined} : result
    },
    async record(recordings: Recordings): Promise<void> {
      const mode = settings.record === 'auto' ? (github?.readOnly ? 'artifact' : 'write') : settings.record
      const mayBeDenied = settings.record === 'auto' && github?.mayBeReadOnly
      const writes = mode === 'write' && settings.store.kind !== 'none'
      const redacted = (): Redacted<Recording>[] => recordings().map(one => redactRecording(one, host.secrets, testKey))
      const written =
        writes &&
        (await store.write(
          redacted().map(({value}) => value),
          {mayBeDenied}
        ))
      if (written) known = undefined
      if ((mode === 'artifact' || mayBeDenied) && settings.mode === 'gate') {
        for (const recording of redacted()) await github?.handOver(recording)
      }
    },
    async advise(result: Result, tests: readonly TestIdentity[]): Promise<Result> {
      if (entries.length === 0 && result.tests.length === 0) return result
      const fullRun = result.problems.length === 0
      // Advice quotes pieces of names and failures, and a piece of a secret would get past redaction.
      const quoted = {...result, tests: redactAll(result.tests, host.secrets).value}
      const advice = quarantineAdvice(entries, {result: quoted, tests, fullRun, history: await historyAtHand(), now})
      return {...result, advice: [...result.advice, ...advice]}
    }
  }
}
