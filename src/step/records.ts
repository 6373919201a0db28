import type {Policy} from '../gate/policy.ts'
import type {StoreAccess} from '../history/backend.ts'
import {factsOf} from '../history/facts.ts'
import type {Recording} from '../history/recording.ts'
import {formerIds} from '../history/relabelled.ts'
import {openStore, refuseDefaultBranch, type Store} from '../history/store.ts'
import {testKey} from '../history/stored-names.ts'
import type {FullHistory} from '../history/test-history.ts'
import type {Entry} from '../quarantine/entry.ts'
import {excuser, isListed} from '../quarantine/excuse.ts'
import type {HistoryFacts} from '../results/history-facts.ts'
import type {Result} from '../results/result.ts'
import type {TestCase} from '../results/test.ts'
import {type Redacted, redactRecording} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import type {Change} from './change.ts'
import type {Host} from './host.ts'
import {testsAChange, toPolicy} from './policy.ts'

type Recordings = () => readonly (Omit<Recording, 'result'> & {readonly result: Redacted<Result>})[]

/** What is known from before this run: the quarantine list and the history. */
export class Records {
  readonly now: Date
  readonly access: StoreAccess
  /** Missing until an invocation has asked about it. */
  change: Promise<Change> | undefined
  readonly #store: Store
  readonly #relabelled = new Map<string, string>()
  #whole: Promise<FullHistory | undefined> | undefined
  #baseline: Promise<FullHistory | undefined> | undefined

  /** Throws a UsageError for a store that is not allowed, so it is made before any test runs. */
  constructor(
    readonly settings: Settings,
    readonly host: Omit<Host, 'inCi' | 'evidenceDir' | 'screen'>,
    readonly entries: readonly Entry[]
  ) {
    const {testEnv: env, work: scratch, log, signal, run, github} = host
    refuseDefaultBranch(settings.store, github?.remote.defaultBranch)
    this.access = {root: settings.root, env, log, scratch, signal, remote: github?.remote}
    this.#store = openStore(settings.store, this.access)
    this.now = new Date(run.startedAt)
  }

  /** Read on first use, and up to date after `record`. Undefined if there is none to be had. */
  history(): Promise<FullHistory | undefined> {
    this.#whole ??= this.#store.read()
    return this.#whole
  }

  /** The same for what a run can do without, unless that would make a green job fetch a large store. */
  async historyAtHand(): Promise<FullHistory | undefined> {
    return this.#whole || (await this.#store.isCheap()) ? this.history() : undefined
  }

  /** It may hold no more than which tests each job has run on the default branch. */
  baseline(): Promise<FullHistory | undefined> {
    this.#baseline ??= this.#whole ?? this.#store.readBaseline()
    return this.#baseline
  }

  /** Which tests the job has run on the default branch, and how long they took. */
  readonly facts = (): Promise<HistoryFacts | undefined> =>
    this.baseline().then(all => all && factsOf(all, this.host.run))

  /** History knows a spec whose labels have changed by its former id. */
  readonly storedIdOf = (id: string): string => this.#relabelled.get(id) ?? id

  factsFor(all: FullHistory, tests: readonly TestCase[]): HistoryFacts {
    for (const [id, former] of formerIds(all.content, tests)) this.#relabelled.set(id, former)
    return factsOf(all, this.host.run, this.storedIdOf)
  }

  /** A green run is spared the fetching of history, unless it must learn which tests are new. */
  async policy(failed: boolean, tests: readonly TestCase[] = []): Promise<Policy> {
    const {settings, host, entries, now} = this
    const needsHistory = !host.signal.aborted && (failed || (settings.onFlaky === 'existing' && testsAChange(host)))
    const all = needsHistory ? await (failed ? this.history() : this.baseline()) : undefined
    const facts = all && this.factsFor(all, tests)
    const auto =
      all && facts && settings.autoQuarantine
        ? {testHistory: (id: string) => all.testHistory(this.storedIdOf(id)), knowsFlake: facts.knowsFlake}
        : undefined
    return toPolicy(settings, host, {
      history: facts,
      excuse: excuser(entries, {now, auto}),
      isListed: (test, tests) => isListed(entries, test, now, tests)
    })
  }

  async changeFor(tests: readonly TestCase[]): ReturnType<Change['factsFor']> {
    if (this.host.signal.aborted || this.settings.store.kind === 'none' || !testsAChange(this.host)) return {}
    this.change ??= import('./change.ts').then(({readChange}) => readChange(this))
    return (await this.change).factsFor(tests)
  }

  /** The ids of passed tests are given without redaction. */
  async record(recordings: Recordings): Promise<void> {
    const {record, store, mode} = this.settings
    const {github, secrets} = this.host
    const way = record === 'auto' ? (github?.readOnly ? 'artifact' : 'write') : record
    const mayBeDenied = record === 'auto' && github?.mayBeReadOnly
    const redacted = (): Redacted<Recording>[] => recordings().map(one => redactRecording(one, secrets, testKey))
    if (way === 'write' && store.kind !== 'none') {
      const values = redacted().map(({value}) => value)
      if (await this.#store.write(values, {mayBeDenied})) this.#whole = undefined
    }
    if ((way === 'artifact' || mayBeDenied) && mode === 'gate') {
      for (const recording of redacted()) await github?.handOver(recording)
    }
  }
}
