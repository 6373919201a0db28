import {setTimeout as sleep} from 'node:timers/promises'
import {sum} from '../system/collections.ts'
import {plural} from '../system/text.ts'
import type {Backend, StoreAccess} from './backend.ts'
import {fetchSnapshot, MOST_COMMITS, pushDraft, refuseHead, type Snapshot, STORE_FILE} from './branch.ts'
import {contend} from './contention.ts'
import type {Ledger} from './format.ts'
import {type Git, GitFailure, scratchGit} from './git.ts'
import {historyOf} from './history.ts'
import {emptyLedger, parseLedger} from './ledger-text.ts'
import {renderReadme} from './readme.ts'
import type {Recording} from './recording.ts'
import type {FullHistory} from './story.ts'
import {StoreTrouble} from './trouble.ts'
import {update} from './update.ts'

/** Tries of an exchange that fails for no known reason. */
const TRIES = 3
const DENIED =
  /error: 40[134]|authentication failed|could not read (username|password)|permission.*denied|access.*not granted|not found|not appear to be a git/i
const PROTECTED = /protected branch|rule violations|GH0\d\d|hook declined|non-fast-forward|denying|force.push/i
const RACE = /stale info|fetch first|cannot lock ref|failed to update ref|incorrect old value|reference already exists/i

export async function branchBackend(branch: string, access: StoreAccess): Promise<Backend> {
  const {log, remote, signal} = access
  const explain = (error: unknown): never => {
    throw error instanceof GitFailure ? new StoreTrouble(error.message, fixFor(error, branch, access)) : error
  }
  const git: Git = await scratchGit(access).catch(explain)
  const recovery = `Revert the commit that damaged ${STORE_FILE} on that branch, or delete the branch to start afresh.`
  const ledgerIn = ({text}: Snapshot): Ledger => (text === undefined ? emptyLedger() : parseLedger(text, recovery))
  let known: Snapshot | undefined

  async function refresh(tries = TRIES): Promise<Snapshot> {
    try {
      if (!known) await refuseHead(git, branch, remote?.defaultBranch)
      known = await fetchSnapshot(git, branch, known)
      return known
    } catch (error) {
      const passing = error instanceof GitFailure && error.exit.kind === 'exited' && !DENIED.test(error.output)
      if (!passing || tries === 1) throw error
      await sleep((1 + Math.random()) * 250 * (1 + TRIES - tries), undefined, {signal})
      return refresh(tries - 1)
    }
  }

  function write(recordings: readonly Recording[]): Promise<FullHistory> {
    let mayRewrite = true
    let setbacks = 0
    let last: {readonly error: GitFailure; readonly tip?: string} | undefined
    return contend(async () => {
      // A push that seemed to fail may have arrived. Then this finds the results recorded.
      const base = await refresh()
      const {history, added, text} = update(ledgerIn(base), recordings, {now: Date.now()}, log)
      if (text === undefined) return history
      if (last && (last.tip === base.tip || !RACE.test(last.error.output))) {
        // A lock that another writer holds looks like a race before the branch has moved.
        setbacks += last.error.exit.kind !== 'exited' ? TRIES : RACE.test(last.error.output) ? 0.25 : 1
        if (setbacks >= TRIES) throw last.error
      }
      const asRoot = mayRewrite && base.commits >= MOST_COMMITS
      try {
        await pushDraft(git, branch, base, {text, readme: renderReadme(history), subject: subjectFor(added), asRoot})
      } catch (error) {
        if (!(error instanceof GitFailure)) throw error
        const refused = PROTECTED.test(error.output) && !RACE.test(error.output)
        if (refused && asRoot) mayRewrite = false
        else if (refused || DENIED.test(error.output)) throw error
        last = refused ? undefined : {error, tip: base.tip}
        return undefined
      }
      if (!mayRewrite) {
        log.warn(
          `The result is recorded, but the branch ${branch} keeps growing. Allow force pushes to it, so that old commits can be dropped.`
        )
      }
      return history
    }, signal)
  }

  return {
    read: async () => historyOf(ledgerIn(await refresh().catch(explain))),
    write: recordings => write(recordings).catch(explain)
  }
}

/** No user's text goes here, where `#1` or `@name` would act. A token other than the workflow's would start CI. */
function subjectFor(added: readonly Recording[]): string {
  const flakes = sum(added.map(({result}) => result.counts.flaky))
  const failures = sum(added.map(({result}) => result.counts.failed + result.counts.quarantined))
  return `Record ${plural(added.length, 'run')}: ${plural(flakes, 'flake')}, ${plural(failures, 'failure')} [skip ci]`
}

function fixFor({exit, output}: GitFailure, branch: string, {remote}: StoreAccess): string {
  if (exit.kind === 'not-started') return 'Install git, or set "store" to "file:PATH" or "none".'
  if (PROTECTED.test(output))
    return `Exempt ${branch} from branch protection and rulesets, or name another branch in "store".`
  if (/refname conflict|exists; cannot create|directory file conflict/.test(output))
    return 'Name another branch in "store".'
  if (!DENIED.test(output)) return 'If this goes on, check that the git server can be reached from here.'
  return remote
    ? 'Give the job "permissions: contents: write", or set "record: artifact" and let a collect job write.'
    : 'Check that your git credentials can fetch from origin and push to it.'
}
