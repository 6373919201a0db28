// The repository's own `junit.path` wins over ours. This finds the places where it could lead.
import {existsSync} from 'node:fs'
import {readFile} from 'node:fs/promises'
import {dirname, join, resolve} from 'node:path'
import {type Arguments, flagValues} from '../../command/flags.ts'
import {unique} from '../../system/collections.ts'
import {tolerating} from '../../system/errors.ts'
import {projectFiles} from '../../system/glob.ts'
import {ancestors} from '../../system/paths.ts'

interface Config {
  readonly store?: {readonly dir?: unknown}
  readonly profile?: Readonly<Record<string, {readonly junit?: {readonly path?: unknown}}>>
}

/** Without `flags`, a script starts nextest, and may do so in any workspace below `cwd`. */
export async function configuredReports(cwd: string, flags: Arguments | undefined): Promise<string[]> {
  const named = (flag: string): string[] => (flags ? flagValues(flags, flag) : []).map(path => resolve(cwd, path))
  const above = [cwd, ...named('manifest-path').map(dirname), ...named('workspace-remap')].flatMap(ancestors)
  const below = flags ? [] : await projectFiles(cwd, ['**/Cargo.lock', '!**/target'])
  const paths: string[] = []
  for (const root of unique([...above, ...below.map(dirname)])) {
    for (const file of [join(root, '.config', 'nextest.toml'), ...named('config-file')].filter(existsSync)) {
      paths.push(...(await reportPaths(await readFile(file, 'utf8'), root)))
    }
  }
  return unique(paths)
}

/** Each of a nextest.toml's report paths under each of its profiles, since one profile may inherit another's. */
export async function reportPaths(text: string, root: string): Promise<string[]> {
  const {parse} = await import('smol-toml')
  // nextest refuses a broken file too, and says why.
  const {store, profile = {}}: Config = tolerating(() => parse(text)) ?? {}
  const folders = unique(['default', ...Object.keys(profile)]).map(name =>
    resolve(root, String(store?.dir ?? 'target/nextest'), name)
  )
  const paths = Object.values(profile).flatMap(({junit}) => (typeof junit?.path === 'string' ? junit.path : []))
  return paths.flatMap(path => folders.map(folder => resolve(folder, path)))
}
