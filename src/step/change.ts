// What the change under test does to the tests, and which flakes it claims to fix.
import {join, posix} from 'node:path'
import {closedIssues, earlierEntries} from '../change/claims.ts'
import {editedTests, type Named} from '../change/edited-tests.ts'
import {fingerprintOf} from '../change/fingerprint.ts'
import {LargeChange, readDiff} from '../change/read.ts'
import type {Policy} from '../gate/policy.ts'
import {Baselines} from '../history/baseline.ts'
import {claimFor} from '../history/claims.ts'
import {jobOf} from '../history/facts.ts'
import {jobsOf} from '../history/jobs.ts'
import {testKey} from '../history/stored-names.ts'
import type {FullHistory} from '../history/test-history.ts'
import {isListed} from '../quarantine/excuse.ts'
import {matcher} from '../quarantine/match.ts'
import {withText} from '../report/proofs.ts'
import type {Claim} from '../results/proof.ts'
import type {Remark} from '../results/reasons.ts'
import type {Result, ResultProof} from '../results/result.ts'
import {isScriptPart} from '../results/script-failure.ts'
import {hasRun} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import {remembering, unique} from '../system/collections.ts'
import {messageOf} from '../system/errors.ts'
import {tryReadText} from '../system/files.ts'
import {shown} from '../system/paths.ts'
import {defaultBranchOf} from './policy.ts'
import type {Records} from './records.ts'

export interface Change {
  /** What it does to an invocation's tests, with all of history if it touches any. */
  factsFor(tests: readonly TestCase[]): Promise<Pick<Policy, 'change' | 'history'>>
  /** Adds what history needs of the proofs, and the claimed fixes whose tests did not run. */
  withProofs(result: Result, tests: readonly TestCase[]): Promise<Result>
}

/** Never rejects: without the diff, what the description says is still known. */
export async function readChange(records: Records): Promise<Change> {
  const {settings, host, entries, access, storedIdOf} = records
  const {target, description = '', repository} = (await host.proposal?.()) ?? {}
  let unread: Remark | undefined = target === undefined ? {code: 'no-default-branch'} : undefined
  const comparison = target === undefined ? undefined : {target, head: host.run.commit, cwd: settings.cwd}
  const diff = await (comparison && readDiff(comparison, access))?.catch((error: unknown) => {
    unread = error instanceof LargeChange ? {code: 'large-change'} : {code: 'no-diff', error: messageOf(error)}
    return undefined
  })
  const {files = [], messages = ''} = diff ?? {}
  // With the target itself checked out, as on `pull_request_target`, there is no fix to try.
  const issues = diff?.files.length === 0 ? [] : closedIssues(`${description}\n${messages}`, repository)
  const isInIssue = issues.length > 0 ? await host.github?.testsOfIssues(issues) : undefined
  const earlier = await earlierEntries(files, shown(settings.quarantineFile, settings.root))
  const withIssue = entries.filter(({issue = ''}) => issues.includes(Number(/(?:^|\/issues\/)(\d+)$/.exec(issue)?.[1])))
  const rewrites = files.some(({before, after}) => before.changed.length > 0 || before.path !== after.path)
  // It may have taken away a test that it claims to fix.
  const mayDropTests =
    isInIssue !== undefined ||
    earlier.length + withIssue.length > 0 ||
    files.some(({after}) => /test|spec/i.test(after.path))
  const importPathOf: (folder: string) => string = remembering(
    folder =>
      /^module[\s("]+([^\s"]+)/m.exec(tryReadText(join(settings.root, folder, 'go.mod')) ?? '')?.[1] ??
      (folder && posix.join(importPathOf(posix.parse(folder).dir), posix.basename(folder)))
  )

  /** The tests whose quarantine entry it removes, or whose issue it closes. */
  function namedAmong<T extends Named>(tests: readonly T[]): Set<T> {
    const [was, is, closes] = [matcher(earlier, tests), matcher(entries, tests), matcher(withIssue, tests)]
    const isNamed = (test: Named): boolean =>
      isInIssue?.(test.id) || closes(test).length > 0 || (was(test).length > 0 && is(test).length === 0)
    return new Set(tests.filter(isNamed))
  }

  /** The flakes that it claims to fix, and that this job runs on the default branch, but that did not run here. */
  function unrunClaims(history: FullHistory, tests: readonly TestCase[]): ResultProof[] {
    const [job, baselines] = [jobOf(jobsOf(history.content), host.run), new Baselines(history.content)]
    const ranKeys = new Set(tests.filter(hasRun).map(({id}) => testKey(storedIdOf(id))))
    const unrun = (history.identities?.() ?? []).filter(
      test => job && !ranKeys.has(test.key) && !isScriptPart(test) && baselines.runsIn(job, test.key) > 0
    )
    const [edits, named] = [editedTests(files, unrun, importPathOf), namedAmong(unrun)]
    return unrun
      .filter(test => edits.has(test) || named.has(test))
      .filter(test => claimFor(history.testHistory(test.id, test.key), {isNamed: named.has(test)}))
      .map(({id, key}) => withText({id, key, outcome: 'not-run', here: {runs: 0, failures: 0}}))
  }

  return {
    async factsFor(tests) {
      const own = tests.filter(test => !test.hook)
      const [edits, named] = [editedTests(files, own, importPathOf), namedAmong(own)]
      const touched = unique([...edits.keys(), ...named]).filter(hasRun)
      const all = touched.length > 0 ? await records.history() : undefined
      const facts = all && records.factsFor(all, tests)
      const claimOn = (test: TestCase): Claim | undefined =>
        all &&
        claimFor(all.testHistory(storedIdOf(test.id)), {
          isNamed: named.has(test),
          isListed: isListed(entries, test, records.now, tests),
          baseline: facts?.baseline(test),
          branch: defaultBranchOf(host),
          label: jobOf(jobsOf(all.content), host.run)?.label
        })
      const claims = new Map(touched.map(test => [caseKey(test), claimOn(test)]))
      const byKey = new Map([...edits].map(([test, edit]) => [caseKey(test), edit]))
      return {
        ...(facts && {history: facts}),
        change: {editOf: test => byKey.get(caseKey(test)), claimOn: test => claims.get(caseKey(test)), rewrites, unread}
      }
    },
    async withProofs(result, tests) {
      const all = mayDropTests && result.problems.length === 0 ? await records.historyAtHand() : undefined
      const proofs = [
        ...(result.proofs ?? []).map(proof => ({...proof, key: testKey(storedIdOf(proof.id))})),
        ...(all ? unrunClaims(all, tests) : [])
      ]
      const isProved = proofs.some(({outcome}) => outcome === 'proved')
      return proofs.length > 0 ? {...result, proofs, fingerprint: isProved ? fingerprintOf(files) : undefined} : result
    }
  }
}
