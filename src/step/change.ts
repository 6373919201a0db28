// What the change under test does to the tests, and which flakes it claims to fix.
import {join, posix} from 'node:path'
import {closedIssues, earlierEntries} from '../change/claims.ts'
import type {ChangedFile} from '../change/diff.ts'
import {editedTests, type Named} from '../change/edited-tests.ts'
import {fingerprintOf} from '../change/fingerprint.ts'
import {readDiff} from '../change/read.ts'
import type {ChangeFacts} from '../gate/policy.ts'
import type {StoreAccess} from '../history/backend.ts'
import type {Entry} from '../quarantine/entry.ts'
import {matcher} from '../quarantine/match.ts'
import type {ChangeMark} from '../results/proof.ts'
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
  let unread: string | undefined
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
  const removes = ({before}: ChangedFile): boolean => before.changed.length > 0

  return {
    unread,
    rewrites: files.some(file => removes(file) || file.before.path !== file.after.path),
    mayDropTests:
      isInIssue !== undefined ||
      earlier.length + withIssue.length > 0 ||
      files.some(({after}) => /test|spec/i.test(after.path)),
    touches(tests) {
      const [was, is, closes] = [matcher(earlier, tests), matcher(entries, tests), matcher(withIssue, tests)]
      const isNamed = (test: Named): boolean =>
        isInIssue?.(test.id) || closes(test).length > 0 || (was(test).length > 0 && is(test).length === 0)
      return {edits: editedTests(files, tests, importPathFinder(settings.root)), named: new Set(tests.filter(isNamed))}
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
