// `mode: provoke`: searches for recipes for the known flakes that lack one, and stores them in history.
import {basename} from 'node:path'
import {rankByRecentCost} from '../history/activity.ts'
import {timeOf} from '../history/calendar.ts'
import type {Search} from '../history/recording.ts'
import {openStore, refuseDefaultBranch} from '../history/store.ts'
import type {FullHistory, TestHistory} from '../history/test-history.ts'
import {locate as locateFailure} from '../results/failure.ts'
import {isScriptPart} from '../results/script-failure.ts'
import {publicCommand} from '../secrets/commands.ts'
import {type Redacted, redactAll} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import {publicSettings} from '../step/hand-commands.ts'
import type {Host} from '../step/host.ts'
import {unique} from '../system/collections.ts'
import {digest} from '../system/digest.ts'
import {UsageError} from '../system/errors.ts'
import {plural} from '../system/text.ts'
import type {Experiment} from './experiment.ts'
import {inPlace} from './in-place.ts'
import {KeptRuns, type SealedRuns} from './kept-runs.ts'
import {isSelected, locate} from './locate.ts'
import {type ProvokeResult, searchInPlace} from './provoke.ts'
import {describeFinding} from './provoke-text.ts'
import {sourcesNamed} from './wanted-failure.ts'

export interface Night {
  readonly searches: Redacted<readonly ProvokeResult[]>
  /** Flakes without a recipe that were not searched: this command does not run them, time ran out, or a warning says why. */
  readonly left: number
  readonly evidence?: SealedRuns
}

interface Flake {
  readonly testHistory: TestHistory
  readonly searchKey: string
}

const ONE_SEARCH_MS = 15 * 60_000
const LONGEST_COMMAND = 2000

export async function provokeKnownFlakes(settings: Settings, host: Host): Promise<Night> {
  const {testEnv: env, work: scratch, log, signal, secrets, github, run} = host
  refuseDefaultBranch(settings.store, github?.remote.defaultBranch)
  const store = openStore(settings.store, {root: settings.root, env, log, signal, scratch, remote: github?.remote})
  const history = await store.read()
  if (!history)
    throw new UsageError('Nothing was searched for, because history could not be read. The warning above says why.')
  const pending = new Set(await flakesToSearch(history, settings.root))
  const searches: ProvokeResult[] = []
  if (pending.size === 0) return {searches: redactAll(searches, secrets), left: 0}

  log.info(`${plural(pending.size, 'known flake')} without a recipe.`)
  // A pull request's code says nothing of the flake that everybody has.
  const mayWrite = ['auto', 'write'].includes(settings.record) && !github?.readOnly && run.pullRequest === undefined
  const kept = await KeptRuns.open(settings, host)
  const fullMs = Math.min(ONE_SEARCH_MS, settings.repeatTimeoutMs)
  let leftMs = settings.repeatTimeoutMs
  /** These are told at the end, since a later runner of a script may still run the test. */
  const obstacles = new Map<Flake, string>()

  async function search(flake: Flake, experiment: Experiment): Promise<void> {
    const {testHistory} = flake
    const found = await locate(testHistory.id, experiment)
    if (found && 'names' in found && found.trouble) obstacles.set(flake, found.trouble)
    if (!found || 'names' in found || !isSelected(found.test)) return
    pending.delete(flake)
    obstacles.delete(flake)
    log.info(`Searching for a delay that makes ${testHistory.id} fail.`)
    const durationMs = searches.length === 0 ? fullMs : Math.min(fullMs, leftMs)
    const result = await searchInPlace({found, experiment, kept}, {testHistory}, durationMs, publicSettings(settings))
    log.info(describeFinding(result))
    searches.push(result)
    // Each is stored at once, since the job may be stopped before the next has ended.
    if (mayWrite && isSettled(result, durationMs === fullMs)) await store.writeSearches([toSearch(flake, result, host)])
  }

  try {
    const trouble = await inPlace({settings, host, evidence: kept.evidence}, async experiment => {
      for (const flake of pending) {
        if (leftMs <= 0 || signal.aborted) return true
        const begun = Date.now()
        await search(flake, experiment).catch(error => {
          if (!(error instanceof UsageError)) throw error
          obstacles.set(flake, error.message)
        })
        leftMs -= Date.now() - begun
      }
      return pending.size === 0 || leftMs <= 0
    })
    for (const [{testHistory}, why] of obstacles) log.warn(`No search was made for ${testHistory.id}. ${why}`)
    if (trouble && searches.length === 0) throw new UsageError(trouble)
    if (trouble) log.warn(trouble)
  } catch (error) {
    await kept.evidence.stop([])
    throw error
  }
  const evidence = await kept.seal()
  return {searches: redactAll(searches, secrets), left: pending.size, evidence}
}

/** The costliest first. One that gave no result is left out until it changes. */
async function flakesToSearch(history: FullHistory, root: string): Promise<Flake[]> {
  const flakes: Flake[] = []
  for (const {testHistory, retired} of rankByRecentCost(history, new Date())) {
    if (retired || testHistory.state !== 'flaky' || testHistory.recipe || isScriptPart(testHistory)) continue
    const searchKey = await searchKeyOf(testHistory, root)
    if (searchKey !== testHistory.searched?.searchKey) flakes.push({testHistory, searchKey})
  }
  return flakes
}

/** It changes with a new way to fail, and with an edit to the test's file or to one that a failure names. */
async function searchKeyOf(testHistory: TestHistory, root: string): Promise<string> {
  const {causes, file} = testHistory
  const named = causes.flatMap(({text}) => locateFailure({message: text})?.file ?? [])
  const names = unique(file ? [basename(file), ...named] : named).sort()
  const sources = await Promise.all(names.map(name => sourcesNamed(name, testHistory, root)))
  return digest(JSON.stringify([causes.map(({signature}) => signature).sort(), sources]), 10)
}

/** A search that was cut short, or in which the test never passed, is made again the next time. */
function isSettled({outcome, ended, without}: ProvokeResult, hadFullTime: boolean): boolean {
  if (outcome !== 'not-found') return true
  return without.runs > 0 && ended !== 'no-pass' && ended !== 'interrupted' && (ended !== 'duration' || hadFullTime)
}

function toSearch({testHistory, searchKey}: Flake, result: ProvokeResult, {secrets}: Host): Search {
  const {outcome, delays, withDelays, without, command, test} = result
  const shown = command && publicCommand(secrets.redact(command), test)
  const recipe =
    outcome === 'not-found'
      ? undefined
      : {outcome, delays, withDelays, without, command: shown && shown.length <= LONGEST_COMMAND ? shown : undefined}
  return {key: testHistory.key, at: timeOf(Date.now()), searchKey, recipe}
}
