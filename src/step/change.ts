// What the change under test does to the tests, and which flakes it claims to fix.
import {join, posix} from 'node:path'
import {closedIssues, earlierEntries} from '../change/claims.ts'
import {editedTests, type Named} from '../change/edited-tests.ts'
import {fingerprintOf} from '../change/fingerprint.ts'
import {readDiff} from '../change/read.ts'
import type {ChangeFacts} from '../gate/policy.ts'
import type {StoreAccess} from '../history/backend.ts'
import {Baselines} from '../history/baseline.ts'
import {claimFor} from '../history/claims.ts'
import {jobOf} from '../history/facts.ts'
import {jobsOf} from '../history/jobs.ts'
import {testKey} from '../history/stored-names.ts'
import type {FullHistory} from '../history/test-history.ts'
import type {Entry} from '../quarantine/entry.ts'
import {matcher} from '../quarantine/match.ts'
import {withText} from '../report/proofs.ts'
import type {ChangeMark} from '../results/proof.ts'
import type {ResultProof} from '../results/result.ts'
import {isScriptPart} from '../results/script-failure.ts'
import type {Settings} from '../settings/settings.ts'
import {messageOf} from '../system/errors.ts'
import {tryReadText} from '../system/files.ts'
import {shown} from '../system/paths.ts'
import type {Host} from './host.ts'

export interface Change extends Pick<ChangeFacts, 'rewrites' | 'unread'> {
  /** It may have taken away a test that it claims to fix. */
  readonly mayDropTests: boolean
  /** Those of `tests` that it edits, and those whose quarantine entry it removes or whose issue it closes. */
  touches<T extends Named>(tests: readonly T[]): {edits: ReturnType<typeof editedTests<T>>; named: Set<T>}
  /** The flakes that it claims to fix, and that this job runs on the default branch, but whose ids are not in `ran`. */
  unrunClaims(history: FullHistory, ran: ReadonlySet<string>): ResultProof[]
  fingerprint(): ChangeMark[]
}

/** Never rejects: without the diff, what the description says is still known. */
export async function readChange(
  settings: Settings,
  host: Host,
  entries: readonly Entry[],
  access: StoreAccess
): Promise<Change> {
  const {target, description = '', repository} = (await host.proposal?.()) ?? {}
  let unread = target === undefined ? 'the default branch is not known' : undefined
  const comparison = target === undefined ? undefined : {target, head: host.run.commit, cwd: settings.cwd}
  const diff = await (comparison && readDiff(comparison, access))?.catch((error: unknown) => {
    unread = messageOf(error)
    return undefined
  })
  const {files = [], messages = ''} = diff ?? {}
  // With the target itself checked out, as on `pull_request_target`, there is no fix to try.
  const issues = diff?.files.length === 0 ? [] : closedIssues(`${description}\n${messages}`, repository)
  const isInIssue = issues.length > 0 ? await host.github?.testsOfIssues(issues) : undefined
  const earlier = await earlierEntries(files, shown(settings.quarantineFile, settings.root))
  const withIssue = entries.filter(({issue = ''}) => issues.includes(Number(/(?:^|\/issues\/)(\d+)$/.exec(issue)?.[1])))

  const touches: Change['touches'] = tests => {
    const [was, is, closes] = [matcher(earlier, tests), matcher(entries, tests), matcher(withIssue, tests)]
    const isNamed = (test: Named): boolean =>
      isInIssue?.(test.id) || closes(test).length > 0 || (was(test).length > 0 && is(test).length === 0)
    return {edits: editedTests(files, tests, importPathFinder(settings.root)), named: new Set(tests.filter(isNamed))}
  }

  return {
    unread,
    rewrites: files.some(({before, after}) => before.changed.length > 0 || before.path !== after.path),
    mayDropTests:
      isInIssue !== undefined ||
      earlier.length + withIssue.length > 0 ||
      files.some(({after}) => /test|spec/i.test(after.path)),
    touches,
    unrunClaims(history, ran) {
      const [job, baselines] = [jobOf(jobsOf(history.content), host.run), new Baselines(history.content)]
      const ranKeys = new Set([...ran].map(testKey))
      const unrun = (history.identities?.() ?? []).filter(
        test => job && !ranKeys.has(test.key) && !isScriptPart(test) && baselines.runsIn(job, test.key) > 0
      )
      const {edits, named} = touches(unrun)
      return unrun
        .filter(test => edits.has(test) || named.has(test))
        .filter(test => claimFor(history.testHistory(test.id, test.key), {isNamed: named.has(test)}))
        .map(({id, key}) => withText({id, key, outcome: 'not-run', here: {runs: 0, failures: 0}}))
    },
    fingerprint: () => fingerprintOf(files)
  }
}

function importPathFinder(root: string): (folder: string) => string {
  const known = new Map<string, string>()
  return function importPathOf(folder): string {
    const fromParent = (): string =>
      folder === '' ? '' : posix.join(importPathOf(posix.parse(folder).dir), posix.basename(folder))
    const path =
      known.get(folder) ??
      /^module "?([^\s"]+)/m.exec(tryReadText(join(root, folder, 'go.mod')) ?? '')?.[1] ??
      fromParent()
    known.set(folder, path)
    return path
  }
}
