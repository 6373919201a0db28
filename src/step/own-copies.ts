// The evidence and `junit-file` read tests' output from the reports at the end of the step. By then the script may have
// removed or overwritten a report of its own, as Ginkgo's CLI does when it merges them.
import {copyFile, mkdtemp} from 'node:fs/promises'
import {basename, join, sep} from 'node:path'
import type {TestCase} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import type {Invoked} from './invocation.ts'

/** The invocation, with a copy in `work` for each report that lies outside it. */
export async function withOwnCopies(invoked: Invoked, work: string): Promise<Invoked> {
  const copies = new Map<string, string>()
  for (const path of unique(invoked.rounds.flatMap(round => round.reports))) {
    if (path.startsWith(work + sep)) continue
    try {
      const copy = join(await mkdtemp(join(work, 'report-')), basename(path))
      await copyFile(path, copy)
      copies.set(path, copy)
    } catch {
      // The original may still be there when it is needed.
    }
  }
  if (copies.size === 0) return invoked
  const moved = (path: string): string => copies.get(path) ?? path
  const inCopies = <T extends TestCase>(test: T): T => ({
    ...test,
    attempts: test.attempts.map(attempt =>
      attempt.output ? {...attempt, output: attempt.output.map(span => ({...span, path: moved(span.path)}))} : attempt
    )
  })
  return {
    ...invoked,
    ledger: invoked.ledger.map(inCopies),
    rounds: invoked.rounds.map(round => ({
      ...round,
      reports: round.reports.map(moved),
      cases: round.cases.map(inCopies)
    }))
  }
}
