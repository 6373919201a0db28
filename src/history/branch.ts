// The history branch as git sees it: one snapshot in, one commit out.
import type {Git} from './git.ts'
import {README_MARK} from './readme.ts'
import {StoreTrouble} from './trouble.ts'

export const STORE_FILE = 'flakes.json'
const README = 'README.md'
/** Every full clone fetches the branch, so it starts again from a new root after this many commits. */
export const MOST_COMMITS = 50
const OWN_BRANCH = 'Name a branch that does not exist yet, such as branch:flakegate-history; it is made on first use.'

export interface Snapshot {
  /** Undefined while there is no branch. */
  readonly tip?: string
  readonly text?: string
  readonly commits: number
}

export interface Draft {
  readonly text: string
  readonly readme: string
  readonly subject: string
  /** Leave the earlier commits behind. */
  readonly asRoot: boolean
}

/** What the remote has for one ref. Listing more than `--heads` brings every pull request's refs, which can be megabytes. */
async function listRefs(git: Git, option: '--heads' | '--symref', ref: string): Promise<string[]> {
  const lines = (await git(['ls-remote', option, 'store', ref])).split('\n')
  return lines.flatMap(line => (line.trim().endsWith(`\t${ref}`) ? line.split('\t', 1) : []))
}

/** Throws if the branch is the remote's default. `known` saves asking. */
export async function refuseHead(git: Git, branch: string, known: string | undefined): Promise<void> {
  const head = known ?? /^ref: refs\/heads\/(.+)/.exec((await listRefs(git, '--symref', 'HEAD'))[0] ?? '')?.[1]
  // A remote does not tell a HEAD that has no commit yet.
  if (head === undefined ? /^(main|master)$/.test(branch) : head === branch) {
    throw new StoreTrouble('that is the default branch', OWN_BRANCH)
  }
}

/** Fetches the branch, unless it is still at `known`. Refuses one that holds other content. */
export async function fetchSnapshot(git: Git, branch: string, known: Snapshot | undefined): Promise<Snapshot> {
  const ref = `refs/heads/${branch}`
  const [advertised] = await listRefs(git, '--heads', ref)
  if (advertised === undefined) return {commits: 0}
  if (advertised === known?.tip) return known

  const fetch = (depth: number, source: string): Promise<string> =>
    git(['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', `--depth=${depth}`, 'store', `+${source}`])
  await fetch(1, `${ref}:refs/fetched`)
  const [tip = '', ...message] = (
    await git(['log', '-1', '--no-show-signature', '--format=%H%n%B', 'refs/fetched'])
  ).split('\n')
  const text = await readStoreFile(git, tip)
  const counted = /^Commits: (\d+)$/m.exec(message.join('\n'))?.[1]
  if (counted !== undefined) return {tip, text, commits: Number(counted)}
  // The last commit was made by hand.
  await fetch(MOST_COMMITS, `${ref}:refs/fetched`)
  return {tip, text, commits: Number(await git(['rev-list', '--count', tip]))}
}

async function readStoreFile(git: Git, tip: string): Promise<string | undefined> {
  const show = (name: string): Promise<string> => git(['cat-file', 'blob', `${tip}:${name}`])
  const names = (await git(['ls-tree', '-z', '--name-only', tip])).split('\0').filter(Boolean)
  const foreign = (name: string): StoreTrouble =>
    new StoreTrouble(`that branch holds other content (${name})`, OWN_BRANCH)
  const other = names.find(name => name !== STORE_FILE && name !== README)
  if (other !== undefined) throw foreign(other)
  if (names.includes(STORE_FILE)) return show(STORE_FILE)
  if (names.includes(README) && !(await show(README)).includes(README_MARK)) throw foreign(README)
  return undefined
}

/** Commits and pushes, provided that the branch is still where `base` found it. */
export async function pushDraft(git: Git, branch: string, base: Snapshot, draft: Draft): Promise<void> {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`
  const parent = draft.asRoot ? undefined : base.tip
  const stream = [
    'commit refs/draft',
    `committer Flakegate <flakegate@invalid> ${Math.floor(Date.now() / 1000)} +0000`,
    data(`${draft.subject}\n\nCommits: ${parent ? base.commits + 1 : 1}\n`),
    ...(parent ? [`from ${parent}`] : []),
    `M 100644 inline ${STORE_FILE}`,
    data(draft.text),
    `M 100644 inline ${README}`,
    data(draft.readme)
  ]
  await git(['fast-import', '--quiet', '--force'], `${stream.join('\n')}\n`)
  const ref = `refs/heads/${branch}`
  await git([
    'push',
    '--porcelain',
    '--no-verify',
    `--force-with-lease=${ref}:${base.tip ?? ''}`,
    'store',
    `refs/draft:${ref}`
  ])
}
