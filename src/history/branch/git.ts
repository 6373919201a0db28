// Git in a scratch repository, whose one remote is named `store`.
import {randomUUID} from 'node:crypto'
import {mkdir, mkdtemp, writeFile} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import {unique} from '../../system/collections.ts'
import {captureProcess, describeExit, type Environment, type Exit, succeeded} from '../../system/process.ts'
import {shorten} from '../../system/text.ts'
import type {StoreAccess} from '../backend.ts'
import {StoreTrouble} from '../trouble.ts'

/** A large store takes its time, but a server that sends nothing is given up sooner. */
const TIMEOUT_MS = 120_000
const SILENCE_SECONDS = 30
/** Variables that would point git at the user's checkout, or make it print credentials. */
const UNSAFE_VARIABLE =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH|DEFAULT_HASH|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES)|TRACE\w*|CURL_VERBOSE)$/
/** The settings of a checkout that say how to reach its remote. */
const CONNECTION =
  '^(http|credential|url|ssh|protocol)\\.|^core\\.(sshcommand|askpass)$|^remote\\.origin\\.(url|pushurl|proxy)$'

type Setting = readonly [key: string, value: string]
/** Gives standard output, or throws a GitFailure. */
export type Git = (args: readonly string[], input?: string) => Promise<string>

export class GitFailure extends Error {
  readonly exit: Exit
  /** All that git said, without credentials. */
  readonly output: string

  constructor(exit: Exit, output: string) {
    const lines = output.split(/[\r\n]+/).map(line => line.trim().replace(/\s+/g, ' '))
    const telling = lines.filter(
      line => /^(remote: \S|fatal:|error:|ssh:|!)/.test(line) && !/push some refs/.test(line)
    )
    const said = exit.kind === 'exited' && telling.length > 0
    super(said ? `git said "${shorten(telling.join('; '), 400)}"` : `git ${describeExit(exit)}`)
    this.exit = exit
    this.output = output
  }
}

export async function scratchGit(access: StoreAccess): Promise<Git> {
  await mkdir(access.scratch, {recursive: true})
  const dir = await mkdtemp(join(resolve(access.scratch), 'history-'))
  const env = {
    ...Object.fromEntries(Object.entries(access.env).filter(([name]) => !UNSAFE_VARIABLE.test(name))),
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    LC_ALL: 'C'
  }
  // All that `git init` is needed for.
  await Promise.all(['objects', 'refs'].map(name => mkdir(join(dir, name))))
  await writeFile(join(dir, 'HEAD'), 'ref: refs/heads/unused\n')
  const inScratch = {...env, GIT_DIR: dir}
  const settings: Setting[] = [
    ...(access.remote
      ? tokenSettings(access.remote)
      : await originSettings(gitIn(access.root, env, access), gitIn(dir, inScratch, access), access.root)),
    ['core.hooksPath', join(dir, 'no-hooks')],
    ['core.abbrev', '40'],
    ['http.lowSpeedLimit', '1'],
    ['http.lowSpeedTime', `${SILENCE_SECONDS}`],
    ['gc.auto', '0'],
    ['fetch.unpackLimit', '1'],
    ['push.followTags', 'false'],
    ['maintenance.auto', 'false'],
    ['push.gpgSign', 'false'],
    ['push.negotiate', 'false']
  ]
  // The environment keeps the token out of arguments and off the disk. Every version of git reads this variable.
  const quoted = settings.map(([key, value]) => `'${`${key}=${value}`.replaceAll("'", `'\\''`)}'`)
  const parameters = [access.env.GIT_CONFIG_PARAMETERS, ...quoted].filter(Boolean).join(' ')
  return gitIn(dir, {...inScratch, GIT_CONFIG_PARAMETERS: parameters}, access)
}

/** What `parse` makes of each named blob; undefined for a missing one. Equal blobs are parsed once. */
export async function readBlobs<T>(
  git: Git,
  names: readonly string[],
  parse: (text: string) => T
): Promise<(T | undefined)[]> {
  if (names.length === 0) return []
  const lines = await git(['cat-file', '--batch-check=%(objecttype) %(objectname)'], `${names.join('\n')}\n`)
  const ids = lines
    .trimEnd()
    .split('\n')
    .map(line => /^blob ([\da-f]+)$/.exec(line)?.[1])
  const wanted = unique(ids.flatMap(id => id ?? []))
  const heading = randomUUID()
  const printed = await git(['cat-file', `--batch=${heading}`], wanted.map(id => `${id}\n`).join(''))
  const parsed = printed
    .split(`${heading}\n`)
    .slice(1)
    .map(text => parse(text))
  return ids.map(id => (id === undefined ? undefined : parsed[wanted.indexOf(id)]))
}

const basic = (token: string): string => Buffer.from(`x-access-token:${token}`).toString('base64')

function gitIn(cwd: string, env: Environment, {signal, remote, timeoutMs = TIMEOUT_MS}: StoreAccess): Git {
  const secrets = remote?.token ? [remote.token, basic(remote.token)] : []
  return async (args, input) => {
    const limit = args.includes('store') ? timeoutMs : TIMEOUT_MS
    const argv = ['git', ...args]
    const {exit, stdout, stderr} = await captureProcess({argv, cwd, env, input, signal, timeoutMs: limit})
    if (succeeded(exit)) return stdout
    const output = secrets.reduce((text, secret) => text.replaceAll(secret, '***'), `${stderr}\n${stdout}`)
    throw new GitFailure(exit, output.replace(/(?<=:\/\/)[^\s/]+@/g, ''))
  }
}

function tokenSettings({url, token}: NonNullable<StoreAccess['remote']>): Setting[] {
  if (!token || !/^https?:/.test(url)) return [['remote.store.url', url]]
  // An empty value clears what the machine's own configuration has.
  return [
    ['remote.store.url', url],
    ['credential.helper', ''],
    [`http.${url}.extraHeader`, ''],
    [`http.${url}.extraHeader`, `Authorization: Basic ${basic(token)}`]
  ]
}

/** What the checkout knows about reaching `origin`, and the scratch repository does not. */
async function originSettings(checkout: Git, scratch: Git, root: string): Promise<Setting[]> {
  const list = async (git: Git): Promise<string[]> =>
    (await git(['config', '--null', '--get-regexp', CONNECTION]).catch(() => '')).split('\0').filter(Boolean)
  const [own, shared] = await Promise.all([list(checkout), list(scratch)])
  for (const entry of shared) if (own.includes(entry)) own.splice(own.indexOf(entry), 1)
  const settings = own.map((entry): Setting => {
    const [key = '', ...lines] = entry.split('\n')
    const value = lines.length > 0 ? lines.join('\n') : 'true'
    const isPath = /^remote\.origin\.(push)?url$/.test(key) && !/^[^/]+:/.test(value)
    return [key.replace(/^remote\.origin\./, 'remote.store.'), isPath ? resolve(root, value) : value]
  })
  if (settings.some(([key]) => key === 'remote.store.url')) return settings
  throw new StoreTrouble(
    `${root} is not a git checkout with a remote named origin`,
    'Add that remote, or keep history in a file with --store file:PATH.'
  )
}
