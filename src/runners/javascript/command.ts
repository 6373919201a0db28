// From the user's command to a test runner, through launchers and package scripts, and back to commands for reruns.
import {isAbsolute, join, relative} from 'node:path'
import {withFlags} from '../../command/flags.ts'
import {bareName, type Layer, outerLayer} from '../../command/launchers.ts'
import type {Environment} from '../../system/process.ts'
import type {Command, RunnerContext} from '../runner.ts'
import {RunnerArguments, syntaxOf} from './arguments.ts'
import {type ScriptLayer, scriptLayer} from './package-script.ts'

/** How the user's command leads to a test runner. */
export interface RunnerCommand {
  /** The runner's program, as it was written. */
  readonly program: string
  /** The runner's own arguments, after any subcommand. */
  readonly args: readonly string[]
  /** What the runner is given by launchers that a rerun leaves out. */
  readonly env: Environment
  /** c8 or nyc measures its coverage. */
  readonly measured: boolean
  /** Arguments can only be added at the end, as with `npm test`. */
  readonly appendOnly: boolean
  /** The commands that run the package's `pre` scripts, and its `post` scripts. */
  readonly pre: readonly (readonly string[])[]
  readonly post: readonly (readonly string[])[]
  /** The user's command with more arguments for the runner. */
  first(extra: readonly string[]): string[]
  /** A command that starts the runner with these arguments. `dir` takes any coverage that is not wanted. */
  rerun(args: readonly string[], coverage: Coverage, dir: string): string[]
  byHand(args: readonly string[]): string[]
}

export type Coverage = 'checked' | 'unchecked' | 'off'

/** How many of the arguments are a subcommand; undefined if this is not the runner's command for running tests. */
export type Recogniser = (program: string, args: readonly string[]) => number | undefined

const MOST_LAYERS = 8
const COVERAGE_FILES = 't temp-dir temp-directory o report-dir reports-dir'

/** Each runner asks, and expanding a package script may start a shell. */
const knownLayers = new WeakMap<Command, Promise<ScriptLayer[]>>()

export async function findCommand(
  command: Command,
  context: RunnerContext,
  recognise: Recogniser
): Promise<RunnerCommand | undefined> {
  if (!knownLayers.has(command)) knownLayers.set(command, layersOf(command, context))
  const layers = (await knownLayers.get(command)) ?? []
  const [program = '', ...words] = layers.at(-1)?.inner ?? command.argv
  const subcommand = recognise(program, words)
  if (subcommand === undefined) return undefined
  const head = [program, ...words.slice(0, subcommand)]
  const args = words.slice(subcommand)
  const scripts = layers.flatMap(layer => layer.script ?? [])
  const appendOnly = scripts.length > 0
  if (appendOnly && args.includes('--')) return undefined

  const separators = layers.filter(layer => layer.separator).map(() => '--')
  // cross-env would take the backslashes out of a selector.
  const lasting = layers.filter(layer => !layer.env)
  return {
    program,
    args,
    env: Object.assign({...command.env}, ...layers.map(layer => ({...layer.script?.env, ...layer.env}))),
    measured: layers.some(measures),
    appendOnly,
    pre: scripts.flatMap(script => script.pre),
    post: scripts.flatMap(script => script.post).reverse(),
    first(extra) {
      if (appendOnly) return extra.length > 0 ? [...command.argv, ...separators, ...extra] : [...command.argv]
      // Node reads no flag after a file; the others let the last flag win.
      const all = bareName(program) === 'node' ? [...extra, ...args] : withFlags(args, extra)
      return [...layers.flatMap(layer => layer.words), ...head, ...all]
    },
    rerun(own, coverage, dir) {
      // nyc always stays, since it may be what loads a compiler.
      const kept = lasting.filter(layer => coverage !== 'off' || layer.name !== 'c8')
      return [
        ...(scripts[0]?.starter ?? []),
        ...withLocalBins(kept, layers, program).flatMap(layer =>
          measures(layer) ? coverageWords(layer, coverage, dir) : layer.words
        ),
        ...head,
        ...own
      ]
    },
    byHand(own) {
      const variables = [command, ...layers].flatMap(({env}) => Object.entries(env ?? {}))
      const settings = variables.length > 0 ? ['env', ...variables.map(([name, value]) => `${name}=${value}`)] : []
      if (layers.length > 0 && isPackageBin(program)) return [...settings, 'npx', ...head, ...own]
      // A runner that was caught in a script is known by this machine's paths.
      const node = layers.filter(({name}) => name === 'node').flatMap(layer => ['node', ...layer.words.slice(1)])
      const near = node.length > 0 && isAbsolute(program) ? relative(context.cwd, program) : program
      return [...settings, ...node, near, ...head.slice(1), ...own]
    }
  }
}

async function layersOf(command: Command, context: RunnerContext): Promise<ScriptLayer[]> {
  const layers: ScriptLayer[] = []
  while (layers.length < MOST_LAYERS) {
    const argv = layers.at(-1)?.inner ?? command.argv
    const layer = outerLayer(argv) ?? (await scriptLayer(argv, {...context, env: {...context.env, ...command.env}}))
    if (!layer) break
    layers.push(layer)
  }
  return layers
}

function measures({name}: Layer): boolean {
  return name === 'c8' || name === 'nyc'
}

/** A name that only `npx` or a package script would find. */
function isPackageBin(word: string): boolean {
  return /^@|^[^\\/]+$/.test(word) && !/^(node|npx|npm|pnpm|yarn|env|xvfb-run)$/.test(word)
}

/** `npx c8 node` must not become `npx node`, which would fetch a package of that name. */
function withLocalBins(kept: readonly Layer[], layers: readonly Layer[], program: string): Layer[] {
  return kept.filter((layer, index) => {
    const changed = layers[layers.indexOf(layer) + 1] !== kept[index + 1]
    const fetches = /^(npx|npm|pnpm|yarn)$/.test(layer.name)
    return !(fetches && changed && !isPackageBin(kept[index + 1]?.words[0] ?? program))
  })
}

/** With coverage `off`, only nyc is left. */
function coverageWords({words}: Layer, coverage: Coverage, dir: string): readonly string[] {
  if (coverage === 'checked') return words
  const unchecked = [...words.filter(word => word !== '--' && word !== '--100'), '--check-coverage=false']
  if (coverage === 'unchecked') return unchecked
  const kept = RunnerArguments.of(unchecked, syntaxOf(COVERAGE_FILES)).without(COVERAGE_FILES)
  return kept.words('--silent=true', `--temp-directory=${join(dir, 'nyc')}`)
}
