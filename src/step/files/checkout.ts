// What git tells of the work tree, with its submodules and nested checkouts. Nothing here writes to an index or objects.
import {existsSync} from 'node:fs'
import {readdir, realpath} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import {groupBy} from '../../system/collections.ts'
import {askGit} from '../../system/git.ts'
import {inside} from '../../system/paths.ts'
import type {Environment} from '../../system/process.ts'

const UNTRACKED = ['--others', '--exclude-standard']

export class Checkout {
  private constructor(
    readonly root: string,
    /** An inner one comes before the one that holds it. */
    private readonly repositories: readonly string[],
    private readonly env: Environment
  ) {}

  /** The repository around `cwd`, or else those that were checked out side by side into `workspace`. */
  static async around(cwd: string, workspace: string | undefined, env: Environment): Promise<Checkout | undefined> {
    const up = await askGit(['rev-parse', '--show-cdup'], {cwd, env})
    const root = up === undefined ? workspace : resolve(await realpath(cwd), up.trim())
    if (root === undefined) return undefined
    const found = up === undefined ? repositoriesAmong(root, await readdir(root).catch(() => [])) : [root]
    for (const repository of found) {
      const entries = await askGit(['ls-files', '-z', '--stage', ...UNTRACKED], {cwd: repository, env})
      // A submodule has the mode 160000, and of the untracked paths only a nested checkout ends in a slash.
      const inner = namesIn(entries).filter(entry => entry.startsWith('160000 ') || entry.endsWith('/'))
      const names = inner.map(entry => entry.replace(/^160000 \w+ \d\t/, ''))
      found.push(...repositoriesAmong(repository, names))
    }
    return found.length > 0 ? new Checkout(root, found.reverse(), env) : undefined
  }

  /** Tracked files that are changed or gone. */
  changed(): Promise<string[] | undefined> {
    return this.#files('--modified')
  }

  /** Files that git neither tracks nor ignores. */
  untracked(): Promise<string[] | undefined> {
    return this.#files(...UNTRACKED)
  }

  /** The outermost folders that git does not ignore, and in which it tracks nothing, with the other untracked files. */
  untrackedFolders(): Promise<string[] | undefined> {
    return this.#files(...UNTRACKED, '--directory')
  }

  async tracksAnyIn(folder: string): Promise<boolean> {
    return Boolean(await askGit(['ls-files'], {cwd: folder, env: this.env}))
  }

  async ignored(paths: readonly string[]): Promise<Set<string>> {
    return new Set(await this.#withPaths(['check-ignore'], paths))
  }

  /** Writes tracked files as the index has them. One that git cannot write, as when a filter fails, may be gone. */
  async restore(paths: readonly string[]): Promise<void> {
    await this.#withPaths(['checkout-index', '--force'], paths)
  }

  /** Gives each repository its own paths, and returns those that git prints. */
  async #withPaths(args: readonly string[], paths: readonly string[]): Promise<string[]> {
    const printed: string[][] = []
    for (const [cwd, own] of groupBy(paths, path => this.repositories.find(each => inside(each, path)))) {
      if (!cwd) continue
      const input = own.map(path => inside(cwd, path)).join('\0')
      printed.push(pathsIn(cwd, await askGit([...args, '-z', '--stdin'], {cwd, env: this.env, input})))
    }
    return printed.flat()
  }

  async #files(...flags: string[]): Promise<string[] | undefined> {
    const paths: string[][] = []
    for (const repository of this.repositories) {
      const names = await askGit(['ls-files', '-z', ...flags], {cwd: repository, env: this.env})
      if (names === undefined && repository === this.root) return undefined
      paths.push(pathsIn(repository, names))
    }
    return paths.flat().filter(path => !this.repositories.includes(path))
  }
}

const namesIn = (printed = ''): string[] => printed.split('\0').filter(Boolean)
const pathsIn = (folder: string, printed?: string): string[] => namesIn(printed).map(name => resolve(folder, name))

function repositoriesAmong(folder: string, names: readonly string[]): string[] {
  return names.map(name => resolve(folder, name)).filter(path => existsSync(join(path, '.git')))
}
