import {existsSync} from 'node:fs'
import {readFile} from 'node:fs/promises'
import {delimiter, join} from 'node:path'
import {bareName, isQuietFlag, type Layer, passedOnByNpm} from '../../command/launchers.ts'
import {ancestors} from '../../system/paths.ts'
import type {Environment} from '../../system/process.ts'
import type {RunnerContext} from '../runner.ts'

/** A script of package.json that is one command. Reruns start that command themselves. */
interface PackageScript {
  readonly argv: readonly string[]
  /** Its leading `VAR=x` words. */
  readonly variables: Environment
  /** What the package manager would set. */
  readonly env: Environment
  /** Under Plug'n'Play, only Yarn can start a package's program. */
  readonly starter: readonly string[]
  /** The commands that run its `pre` and `post` scripts. */
  readonly pre?: readonly string[]
  readonly post?: readonly string[]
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
export async function scriptLayer(
  argv: readonly string[],
  context: RunnerContext,
  env: Environment
): Promise<ScriptLayer | undefined> {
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
  const script = await findScript(manager, name, context, env)
  if (script === 'absent') return manager === 'npm' ? undefined : {...layer, inner: [name, ...args]}
  const separator = manager === 'npm' && !after.includes('--')
  return script && {...layer, inner: [...script.argv, ...args], env: script.variables, script, separator}
}

/** Undefined if the script is more than one command, or only the package manager can make sense of it. */
async function findScript(
  manager: string,
  name: string,
  {cwd, expand}: RunnerContext,
  env: Environment
): Promise<PackageScript | 'absent' | undefined> {
  const path = join(cwd, 'package.json')
  const manifest: Manifest | undefined = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined)
  if (!manifest) return undefined
  const text = manifest.scripts?.[name]
  if (typeof text !== 'string') return 'absent'
  // A substitution may have effects, so it is left to the package manager, and the runner is caught as it starts.
  const command = /\$\{?(npm_|INIT_CWD)|[$<>]\(|`/.test(text) ? undefined : await expand(text)
  if (!command) return undefined

  const folders = ancestors(cwd)
  const anywhere = (file: string): boolean => folders.some(folder => existsSync(join(folder, file)))
  // Yarn runs pre and post scripts only in version 1.
  const runsOthers = !(manager === 'yarn' && anywhere('.yarnrc.yml'))
  const other = (script: string): string[] | undefined =>
    runsOthers && manifest.scripts?.[script] ? [manager, 'run', script] : undefined
  const pathName = Object.keys(env).find(key => key.toUpperCase() === 'PATH') ?? 'PATH'
  const bins = folders.map(folder => join(folder, 'node_modules', '.bin'))
  return {
    argv: command.argv,
    variables: command.env,
    env: {
      [pathName]: [...bins, env[pathName]].filter(Boolean).join(delimiter),
      INIT_CWD: cwd,
      npm_lifecycle_event: name,
      npm_package_json: path,
      npm_package_name: manifest.name,
      npm_package_version: manifest.version
    },
    starter: manager === 'yarn' && anywhere('.pnp.cjs') ? ['yarn'] : [],
    pre: other(`pre${name}`),
    post: other(`post${name}`)
  }
}
