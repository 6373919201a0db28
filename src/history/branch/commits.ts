// Makes the commits that are pushed: one for runs that are to wait, and one for the branch after a fold.
import {randomUUID} from 'node:crypto'
import {sum} from '../../system/collections.ts'
import {plural} from '../../system/text.ts'
import {type Run, type StoreContent, VERSION} from '../format.ts'
import {historyOf} from '../history.ts'
import type {Batch} from '../recording.ts'
import {emptyStore, PARTS_FOLDER, printFiles} from '../store-text.ts'
import type {Git} from './git.ts'
import {README, renderReadme} from './readme.ts'
import {SMALL_BYTES} from './refs.ts'
import {IDS_FILE, RUNS_FILE, type Snapshot} from './snapshot.ts'

/** Refs of the scratch repository. */
export const RUNS_COMMIT = 'refs/runs'
export const EMPTY_COMMIT = 'refs/empty'
const FOLD_COMMIT = 'refs/fold'
const BASELINE_COMMIT = 'refs/baseline'

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`
const file = ([path, text]: readonly [string, string]): string => `M 100644 inline ${path}\n${data(text)}`
const commit = (ref: string, message: string): string =>
  `commit ${ref}\ncommitter Flakegate <flakegate@invalid> ${Math.floor(Date.now() / 1000)} +0000\n${data(message)}`
const write = (git: Git, stream: readonly string[]): Promise<string> =>
  git(['fast-import', '--quiet', '--force'], stream.join(''))

/** Also makes an empty commit, for refs that say all by their name. No two writers make the same. */
export async function commitRuns(git: Git, {runs, ids}: Batch): Promise<void> {
  await write(git, [
    commit(EMPTY_COMMIT, `Flakegate ${randomUUID()} [skip ci]\n`),
    commit(RUNS_COMMIT, `${subjectFor(runs)}\n`),
    file([RUNS_FILE, JSON.stringify({version: VERSION, runs})]),
    file([IDS_FILE, JSON.stringify(ids)])
  ])
}

export interface Fold {
  readonly base: Snapshot
  readonly content: StoreContent
  readonly added: readonly Run[]
  /** Whether to leave the earlier commits behind, for a store of this size. */
  startsAgain(bytes: number): boolean
}

export interface FoldCommit {
  readonly commit: string
  /** For the ref that marks the fold. */
  readonly marker: string
  readonly bytes: number
  readonly isRoot: boolean
}

/** Files that are not Flakegate's stay as they are. */
export async function commitFold(git: Git, {base, content, added, startsAgain}: Fold): Promise<FoldCommit> {
  const files = printFiles(content)
  const bytes = sum([...files.values()].map(text => text.length))
  const isRoot = base.tip !== undefined && startsAgain(bytes)
  const tree = isRoot ? (await git(['rev-parse', `${base.tip}^{tree}`])).trim() : undefined
  const {runs, jobs, suite} = content
  const large = bytes > SMALL_BYTES
  const printed = await write(git, [
    `reset ${BASELINE_COMMIT}\n`,
    commit(BASELINE_COMMIT, 'The tests of the default branch [skip ci]\n'),
    ...(large ? [...printFiles({...emptyStore(), runs, jobs, suite})].map(file) : []),
    `reset ${FOLD_COMMIT}\n`,
    commit(FOLD_COMMIT, `${subjectFor(added)}\n\nCommits: ${isRoot ? 1 : base.commits + 1}\n`).replace(
      '\n',
      '\nmark :1\n'
    ),
    tree ? `M 040000 ${tree} ""\n` : base.tip ? `from ${base.tip}\n` : '',
    `D ${PARTS_FOLDER}\n`,
    ...[...files].map(file),
    file([README, renderReadme(historyOf(content), new Date())]),
    '\nget-mark :1\n'
  ])
  return {commit: printed.trim(), marker: BASELINE_COMMIT, bytes, isRoot}
}

/** No user's text goes here, where `#1` or `@name` would act. A token other than the workflow's would start CI. */
function subjectFor(runs: readonly Run[]): string {
  const outcomes = runs.flatMap(run => run.outcomes)
  const flakes = outcomes.filter(({verdict}) => verdict === 'flaky').length
  const failures = outcomes.length - flakes + sum(runs.map(run => run.massFailure?.failures ?? 0))
  return `Record ${plural(runs.length, 'run')}: ${plural(flakes, 'flake')}, ${plural(failures, 'failure')} [skip ci]`
}
