import {existsSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {bareName, isQuietFlag, type Layer, passedOnByNpm} from '../../command/launchers.ts'
import {tryParseJson} from '../../system/errors.ts'
import {tryReadText} from '../../system/files.ts'
import {ancestors} from '../../system/paths.ts'
import type {Environment} from '../../system/process.ts'
import type {RunnerContext} from '../runner.ts'

/** A script of package.json that is one command. Reruns start that command themselves. */
interface PackageScript {
  /** What the package manager would set. */
  readonly env: Environment
  /** Under Plug'n'Play, only Yarn can start a package's program. */
  readonly starter: readonly string[]
  /** The command that runs its `pre` script, if it has one, and that for its `post` script. */
  readonly pre: readonly string[][]
  readonly post: readonly string[][]
}

/** A launcher, which may be a package manager that runs a script. */
export interface ScriptLayer extends Layer {
  readonly script?: PackageScript
  /** It needs a `--` before appended arguments, to pass them on. */
  readonly separator?: boolean
}

interface Manifest {
  readonly name?: string
  readonly version?: string
  readonly scripts?: Readonly<Record<string, unknown>>
}

/** Reads `npm test`, `pnpm run NAME` and `yarn NAME`. The last two also start a package's program of that name. */
export async function scriptLayer(argv: readonly string[], context: RunnerContext): Promise<ScriptLayer | undefined> {
  const manager = bareName(argv[0])
  if (!/^(npm|pnpm|yarn)$/.test(manager)) return undefined
  const wordFrom = (from: number): number => argv.findIndex((word, at) => at >= from && !isQuietFlag(word))
  const verbAt = wordFrom(1)
  const runs = /^run(-script)?$/.test(argv[verbAt] ?? '')
  const nameAt = runs ? wordFrom(verbAt + 1) : verbAt
  const written = argv[nameAt] ?? ''
  const name = !runs && manager !== 'yarn' && /^(t|tst)$/.test(written) ? 'test' : written
  const after = argv.slice(nameAt + 1)
  const args = manager === 'npm' ? passedOnByNpm(after) : after.slice(manager === 'yarn' && after[0] === '--' ? 1 : 0)
  if (!args || !name || (manager === 'npm' && !runs && name !== 'test')) return undefined

  const layer = {name: manager, words: argv.slice(0, nameAt)}
  const manifest = tryParseJson(tryReadText(join(context.cwd, 'package.json')) ?? '') as Manifest | undefined
  const text = manifest?.scripts?.[name]
  if (!manifest) return undefined
  if (typeof text !== 'string') return manager === 'npm' ? undefined : {...layer, inner: [name, ...args]}
  // A substitution may have effects, so it is left to the package manager, and the runner is caught as it starts.
  const command = /\$\{?(npm_|INIT_CWD)|[$<>]\(|`/.test(text) ? undefined : await context.expand(text)
  if (!command) return undefined
  const script = describeScript(manager, name, manifest, context)
  const separator = manager === 'npm' && !after.includes('--')
  return {...layer, inner: [...command.argv, ...args], env: command.env, script, separator}
}

function describeScript(manager: string, name: string, manifest: Manifest, {cwd, env}: RunnerContext): PackageScript {
  const folders = ancestors(cwd)
  const anywhere = (file: string): boolean => folders.some(folder => existsSync(join(folder, file)))
  // Yarn runs pre and post scripts only in version 1.
  const runsOthers = !(manager === 'yarn' && anywhere('.yarnrc.yml'))
  const other = (script: string): string[][] =>
    runsOthers && manifest.scripts?.[script] ? [[manager, 'run', script]] : []
  const pathName = Object.keys(env).find(key => key.toUpperCase() === 'PATH') ?? 'PATH'
  const bins = folders.map(folder => join(folder, 'node_modules', '.bin'))
  return {
    env: {
      [pathName]: [...bins, env[pathName]].filter(Boolean).join(delimiter),
      INIT_CWD: cwd,
      npm_lifecycle_event: name,
      npm_package_json: join(cwd, 'package.json'),
      npm_package_name: manifest.name,
      npm_package_version: manifest.version
    },
    starter: manager === 'yarn' && anywhere('.pnp.cjs') ? ['yarn'] : [],
    pre: other(`pre${name}`),
    post: other(`post${name}`)
  }
}
