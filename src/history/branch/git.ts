// Git in a scratch repository, whose one remote is named `store`.
import {mkdir, mkdtemp, writeFile} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import pRetry from 'p-retry'
import {captureProcess, describeExit, type Environment, type Exit, succeeded} from '../../system/process.ts'
import {shorten} from '../../system/text.ts'
import {type StoreAccess, StoreTrouble} from '../backend.ts'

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

const DENIED =
  /error: 40[134]|authentication failed|could not read (username|password)|permission.{0,200}denied|access.{0,200}not granted|not found|not appear to be a git/i
const PROTECTED = /protected branch|rule violations|GH0\d\d|hook declined|non-fast-forward|denying|force.push/i
const RACE = /stale info|fetch first|cannot lock ref|failed to update ref|incorrect old value|reference already exists/i
export const REFUSED = /\[remote rejected\]|does not support/

export class GitFailure extends StoreTrouble {
  /** The credentials are not good enough. */
  readonly isDenied: boolean
  /** Another writer came first. */
  readonly isRace: boolean
  /** The remote does not take such a push. */
  readonly isRefusal: boolean
  /** Another try may work. */
  readonly mayPass: boolean

  /** `output` is all that git said, without credentials. */
  constructor(
    readonly exit: Exit,
    readonly output: string,
    fix: string
  ) {
    const lines = output.split(/[\r\n]+/).map(line => line.trim().replace(/\s+/g, ' '))
    const telling = lines.filter(line => /^(remote: \S|fatal:|error:|ssh:|!)(?!.*push some refs)/.test(line))
    const said = exit.kind === 'exited' && telling.length > 0
    super(said ? `git said "${shorten(telling.join('; '), 400)}"` : `git ${describeExit(exit)}`, fix)
    this.isDenied = DENIED.test(output)
    this.isRace = RACE.test(output)
    this.isRefusal = REFUSED.test(output) && !this.isRace
    this.mayPass = exit.kind === 'exited' && !this.isDenied && !this.isRefusal && !/operation too slow/i.test(output)
  }
}

function fixFor(exit: Exit, output: string, branch: string, {remote}: StoreAccess): string {
  if (exit.kind === 'not-started') return 'Install git, or set "store" to "file:PATH" or "none".'
  if (PROTECTED.test(output)) return `Exempt ${branch} from branch protection and rulesets, or name another in "store".`
  if (/refname conflict|exists; cannot create|directory file conflict/.test(output)) {
    return 'Name another branch in "store".'
  }
  if (!DENIED.test(output)) return 'If this goes on, check that the git server can be reached from here.'
  return remote
    ? 'Give the job "permissions: contents: write", or "contents: read" with "record: artifact" and a collect job.'
    : 'Check that your git credentials can fetch from origin and push to it.'
}

/** Of an exchange that fails for no known reason. */
export const TRIES = 3

export function retrying<T>(exchange: () => Promise<T>): Promise<T> {
  const shouldRetry = ({error}: {error: Error}): boolean => error instanceof GitFailure && error.mayPass
  return pRetry(exchange, {retries: TRIES - 1, minTimeout: 250, randomize: true, shouldRetry})
}

/** `branch` is named in the advice that comes with a failure. */
export async function scratchGit(access: StoreAccess, branch = 'the branch'): Promise<Git> {
  const {root, signal, remote, timeoutMs = TIMEOUT_MS} = access
  const secrets = remote?.token ? [remote.token, basic(remote.token)] : []
  const gitIn =
    (cwd: string, env: Environment): Git =>
    async (args, input) => {
      const limit = args.includes('store') ? timeoutMs : TIMEOUT_MS
      const argv = ['git', ...args]
      const {exit, stdout, stderr} = await captureProcess({argv, cwd, env, input, signal, timeoutMs: limit})
      if (succeeded(exit)) return stdout
      const said = secrets.reduce((text, secret) => text.replaceAll(secret, '***'), `${stderr}\n${stdout}`)
      const output = said.replace(/(?<=:\/\/)[^\s/]+@/g, '')
      throw new GitFailure(exit, output, fixFor(exit, output, branch, access))
    }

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
    ...(remote ? tokenSettings(remote) : await originSettings(gitIn(root, env), gitIn(dir, inScratch), root)),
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
  return gitIn(dir, {...inScratch, GIT_CONFIG_PARAMETERS: parameters})
}

const basic = (token: string): string => Buffer.from(`x-access-token:${token}`).toString('base64')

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
