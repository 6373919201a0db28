// What git tells of the work tree. Nothing here writes to the user's index or objects.
import {realpath} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import {captureProcess, type Environment, succeeded} from '../../system/process.ts'

const GIT_TIMEOUT_MS = 120_000

export class Checkout {
  private constructor(
    readonly root: string,
    private readonly env: Environment
  ) {}

  /** Undefined outside a git repository. */
  static async around(cwd: string, env: Environment): Promise<Checkout | undefined> {
    const up = await git(['rev-parse', '--show-cdup'], cwd, env)
    return up === undefined ? undefined : new Checkout(resolve(await realpath(cwd), up.trim()), env)
  }

  /** Tracked files that are changed or gone. */
  changed(): Promise<string[] | undefined> {
    return this.#files('--modified')
  }

  /** Files that git neither tracks nor ignores. */
  untracked(): Promise<string[] | undefined> {
    return this.#files('--others', '--exclude-standard')
  }

  /** The outermost folders that git does not ignore, and in which it tracks nothing, with the other untracked files. */
  untrackedFolders(): Promise<string[] | undefined> {
    return this.#files('--others', '--exclude-standard', '--directory')
  }

  /** Writes tracked files as the index has them. */
  async restore(paths: readonly string[]): Promise<boolean> {
    const args = ['checkout-index', '--force', '-z', '--stdin']
    return paths.length === 0 || (await git(args, this.root, this.env, paths.join('\0'))) !== undefined
  }

  async #files(...flags: string[]): Promise<string[] | undefined> {
    const names = await git(['ls-files', '-z', ...flags], this.root, this.env)
    return names?.split('\0').flatMap(name => (name ? join(this.root, name.replace(/\/$/, '')) : []))
  }
}

async function git(
  args: readonly string[],
  cwd: string,
  env: Environment,
  input?: string
): Promise<string | undefined> {
  // In a job's container, the checkout often belongs to another user.
  const argv = ['git', '-c', 'safe.directory=*', ...args]
  const {exit, stdout} = await captureProcess({argv, cwd, env, input, timeoutMs: GIT_TIMEOUT_MS})
  return succeeded(exit) ? stdout : undefined
}
