// Reads the history branch, and the runs that wait beside it.
import {randomUUID} from 'node:crypto'
import * as z from 'zod/mini'
import {unique} from '../../system/collections.ts'
import {tryParseJson} from '../../system/errors.ts'
import {StoreTrouble} from '../backend.ts'
import {readableVersion, runSchema, type StoreContent, VERSION} from '../format.ts'
import {type Batch, joinBatches} from '../recording.ts'
import {emptyStore, PARTS_FOLDER, parseJson, readStore, STORE_FILE} from '../store-text.ts'
import {type Git, GitFailure} from './git.ts'
import {README, README_MARK} from './readme.ts'

export const RUNS_FILE = 'runs.json'
/** Apart from the runs, since most runs of a job have the same, which git then keeps and sends once. */
export const IDS_FILE = 'ids.json'
/** Every full clone fetches the branch, so it starts again from a new root after this many commits. */
export const MOST_COMMITS = 50
const OWN_BRANCH = 'Name a branch that does not exist yet, such as branch:flakegate-history; it is made on first use.'
/** What tells a host not to build a branch. A user may make the branch with such a file before its first use. */
const OPT_OUT = /(^|\/)(vercel\.(json|ts)|netlify\.toml|\.circleci\/config\.yml|\.nojekyll)$/

export interface Snapshot {
  /** Undefined while there is no branch. */
  readonly tip?: string
  readonly commits: number
  readonly content: StoreContent
  readonly waiting: Batch
  /** The refs that a fold of this snapshot has no more use for, without their prefix. */
  readonly spent: readonly string[]
}

/** Throws if the branch is the remote's default. `known` saves asking. */
export async function refuseHead(git: Git, branch: string, known: string | undefined): Promise<void> {
  const head =
    known ?? /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(await git(['ls-remote', '--symref', 'store', 'HEAD']))?.[1]
  // A remote does not tell a HEAD that has no commit yet.
  if (head === undefined ? /^(main|master)$/.test(branch) : head === branch) {
    throw new StoreTrouble('that is the default branch', OWN_BRANCH)
  }
}

export const prefixOf = (branch: string): string => `refs/flakegate/${branch}`
const besideRefspec = (branch: string): string => `+${prefixOf(branch)}/*:refs/beside/*`

function fetchRefs(git: Git, depth: number, ...refspecs: string[]): Promise<string> {
  const flags = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules', `--depth=${depth}`]
  return git(['fetch', ...flags, 'store', ...refspecs])
}

/** In one exchange, so that no fold comes between the branch and the runs. Gives whether there is a branch. */
async function fetchAll(git: Git, branch: string): Promise<boolean> {
  const beside = besideRefspec(branch)
  try {
    await fetchRefs(git, 1, `+refs/heads/${branch}:refs/fetched`, beside)
    return true
  } catch (error) {
    if (!(error instanceof GitFailure && /couldn't find remote ref/i.test(error.output))) throw error
  }
  await fetchRefs(git, 1, beside).catch((error: unknown) => {
    // Git fails without a word when no ref matches.
    if (!(error instanceof GitFailure && error.exit.kind === 'exited' && error.output.trim() === '')) throw error
  })
  return false
}

export async function fetchSnapshot(git: Git, branch: string): Promise<Snapshot> {
  const exists = await fetchAll(git, branch)
  const beside = await readBeside(git)
  if (!exists) return {commits: 0, content: emptyStore(), ...beside}
  const log = await git(['log', '-1', '--no-show-signature', '--format=%H%n%B', 'refs/fetched'])
  const tip = log.slice(0, log.indexOf('\n'))
  const content = await readContent(git, tip)
  const counted = /^Commits: (\d+)$/m.exec(log)?.[1]
  // Without a count, the last commit was made by hand.
  if (counted === undefined) await fetchRefs(git, MOST_COMMITS, `+refs/heads/${branch}:refs/fetched`)
  return {tip, content, commits: Number(counted ?? (await git(['rev-list', '--count', tip]))), ...beside}
}

/** The copy of the baseline that a fold has left, and the runs that wait. Undefined if there is no copy. */
export async function fetchBaseline(
  git: Git,
  branch: string
): Promise<Pick<Snapshot, 'content' | 'waiting'> | undefined> {
  await fetchRefs(git, 1, besideRefspec(branch))
  const {waiting, spent} = await readBeside(git)
  const [marker, another] = spent.filter(name => name.startsWith('folded/'))
  const content = marker && !another ? await readContent(git, `refs/beside/${marker}`) : undefined
  return content?.runs ? {content, waiting} : undefined
}

/** Refuses a branch that is used for something else. On ours, the user's own files are left alone. */
async function readContent(git: Git, tip: string): Promise<StoreContent> {
  const paths = (await git(['ls-tree', '-r', '-z', '--name-only', tip])).split('\0').filter(Boolean)
  const isData = (path: string): boolean =>
    path === STORE_FILE || (path.startsWith(`${PARTS_FOLDER}/`) && path.endsWith('.json'))
  const other = paths.find(
    path => !isData(path) && !OPT_OUT.test(path) && (path !== README || !paths.includes(STORE_FILE))
  )
  if (other !== undefined) {
    const readme = paths.includes(README) ? await git(['cat-file', 'blob', `${tip}:${README}`]) : ''
    if (!readme.includes(README_MARK)) throw new StoreTrouble(`that branch holds other content (${other})`, OWN_BRANCH)
  }
  if (!paths.includes(STORE_FILE)) return emptyStore()
  const data = paths.filter(isData)
  const blobs = data.map(path => `${tip}:${path}`)
  const files = await readBlobs(git, blobs, parseJson)
  const fileAt = (path: string): unknown => files[data.indexOf(path)]
  return readStore(fileAt(STORE_FILE), fileAt)
}

export const runsSchema = z.strictObject({version: readableVersion, runs: z.array(runSchema)})

async function readBeside(git: Git): Promise<Pick<Snapshot, 'waiting' | 'spent'>> {
  const names = (await git(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/beside'])).split('\n').filter(Boolean)
  const refs = names.filter(name => name.startsWith('runs/'))
  const blobs = (file: string): string[] => refs.map(name => `refs/beside/${name}:${file}`)
  const runs = await readBlobs(git, blobs(RUNS_FILE), tryParseJson)
  const ids = await readBlobs(git, blobs(IDS_FILE), text => z.array(z.string()).safeParse(tryParseJson(text)).data)
  // One ref that cannot be read must not cost the rest. That of a newer Flakegate is left for it.
  const batches = runs.map((json, index) => ({
    runs: runsSchema.safeParse(json).data?.runs ?? [],
    ids: ids[index] ?? []
  }))
  const newer = new Set(refs.filter((_, index) => Number(Object(runs[index]).version) > VERSION))
  return {waiting: joinBatches(batches), spent: names.filter(name => !newer.has(name))}
}

/** What `parse` makes of each named blob; undefined for a missing one. Equal blobs are parsed once. */
async function readBlobs<T>(git: Git, names: string[], parse: (text: string) => T): Promise<(T | undefined)[]> {
  if (names.length === 0) return []
  const listed = await git(['cat-file', '--batch-check=%(objecttype) %(objectname)'], `${names.join('\n')}\n`)
  const ids = listed.split('\n', names.length).map(line => /^blob ([\da-f]+)$/.exec(line)?.[1])
  const wanted = unique(ids.flatMap(id => id ?? []))
  const heading = randomUUID()
  const printed = await git(['cat-file', `--batch=${heading}`], wanted.map(id => `${id}\n`).join(''))
  const [, ...texts] = printed.split(`${heading}\n`)
  const parsed = texts.map(text => parse(text))
  return ids.map(id => (id === undefined ? undefined : parsed[wanted.indexOf(id)]))
}
