// Makes the commits that are pushed: one for runs that are to wait, and one for the branch after a fold.
import {randomUUID} from 'node:crypto'
import {sum} from '../../system/collections.ts'
import {plural} from '../../system/text.ts'
import {type Run, VERSION} from '../format.ts'
import {historyOf} from '../history.ts'
import type {Batch} from '../recording.ts'
import {emptyStore, PARTS_FOLDER, printFiles, UNFIT} from '../store-text.ts'
import type {Git} from './git.ts'
import {README, renderReadme} from './readme.ts'
import {IDS_FILE, MOST_COMMITS, RUNS_FILE, runsSchema, type Snapshot} from './snapshot.ts'

/** Up to this size, a green job may fetch the store. */
export const SMALL_BYTES = 1_000_000
/** A large store starts again from a new root sooner: when its commits together hold this much. */
const BRANCH_BYTES = 200_000_000

/** Refs of the scratch repository. */
export const RUNS_COMMIT = 'refs/runs'
export const EMPTY_COMMIT = 'refs/empty'
const FOLD_COMMIT = 'refs/fold'
export const BASELINE_COMMIT = 'refs/baseline'

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`
const file = ([path, text]: readonly [string, string]): string => `M 100644 inline ${path}\n${data(text)}`
const commit = (ref: string, message: string): string =>
  `reset ${ref}\ncommit ${ref}\nmark :1\ncommitter Flakegate <flakegate@invalid> ${Math.floor(Date.now() / 1000)} +0000\n${data(message)}`
const write = (git: Git, stream: readonly string[]): Promise<string> =>
  git(['fast-import', '--quiet', '--force'], stream.join(''))

/** Also makes an empty commit, for refs that say all by their name. No two writers make the same. */
export async function commitRuns(git: Git, {runs, ids}: Batch): Promise<void> {
  const waiting = {version: VERSION, runs}
  if (!runsSchema.safeParse(waiting).success) throw new Error(UNFIT)
  await write(git, [
    commit(EMPTY_COMMIT, `Flakegate ${randomUUID()} [skip ci]\n`),
    commit(RUNS_COMMIT, `${subjectFor(runs)}\n`),
    file([RUNS_FILE, JSON.stringify(waiting)]),
    file([IDS_FILE, JSON.stringify(ids)])
  ])
}

export interface FoldCommit {
  readonly commit: string
  readonly bytes: number
  /** It leaves the earlier commits behind. */
  readonly isRoot: boolean
}

/** For a snapshot whose content has had `added` folded in. Files that are not Flakegate's stay as they are. */
export async function commitFold(
  git: Git,
  {tip, commits, content}: Snapshot,
  added: readonly Run[],
  {mayRewrite}: {readonly mayRewrite: boolean}
): Promise<FoldCommit> {
  const files = printFiles(content)
  const bytes = sum([...files.values()].map(text => text.length))
  const isRoot = mayRewrite && (commits >= MOST_COMMITS || commits * bytes > BRANCH_BYTES)
  const tree = isRoot ? (await git(['rev-parse', `${tip}^{tree}`])).trim() : undefined
  const {runs, jobs, suite} = content
  const printed = await write(git, [
    commit(BASELINE_COMMIT, 'The tests of the default branch [skip ci]\n'),
    ...(bytes > SMALL_BYTES ? [...printFiles({...emptyStore(), runs, jobs, suite})].map(file) : []),
    commit(FOLD_COMMIT, `${subjectFor(added)}\n\nCommits: ${isRoot ? 1 : commits + 1}\n`),
    tree ? `M 040000 ${tree} ""\n` : tip ? `from ${tip}\n` : '',
    `D ${PARTS_FOLDER}\n`,
    ...[...files].map(file),
    file([README, renderReadme(historyOf(content), new Date())]),
    '\nget-mark :1\n'
  ])
  return {commit: printed.trim(), bytes, isRoot}
}

/** No user's text goes here, where `#1` or `@name` would act. A token other than the workflow's would start CI. */
function subjectFor(runs: readonly Run[]): string {
  const outcomes = runs.flatMap(run => run.outcomes)
  const flakes = outcomes.filter(({verdict}) => verdict === 'flaky').length
  const failures = outcomes.length - flakes + sum(runs.map(run => run.massFailure?.failures ?? 0))
  return `Record ${plural(runs.length, 'run')}: ${plural(flakes, 'flake')}, ${plural(failures, 'failure')} [skip ci]`
}
