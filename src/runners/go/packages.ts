import {isAbsolute, relative} from 'node:path'
import {joinArguments} from '../../command/flags.ts'
import {slashed} from '../../system/paths.ts'
import {succeeded} from '../../system/process.ts'
import type {Command, RunnerContext} from '../runner.ts'
import {type GoTest, LOADING_FLAGS} from './command.ts'

export interface GoPackage {
  readonly path: string
  readonly name: string
  readonly dir: string
  /** What its test files import. */
  readonly imports: readonly string[]
  /** The path of its module's go.mod. */
  readonly goMod: string
  /** The version of Go, such as `1.26`. */
  readonly version?: string
}

type Prober = Pick<RunnerContext, 'probe' | 'root'>

const FIELDS =
  '{{.ImportPath}}\t{{.Dir}}\t{{join .TestImports " "}} {{join .XTestImports " "}}\t{{context.ReleaseTags}}\t{{with .Module}}{{.GoMod}}{{end}}\t{{.Name}}'
/** What Go calls the package of `go test a_test.go`. */
export const FILES = 'command-line-arguments'
const listings = new WeakMap<Command, Promise<GoPackage[] | undefined>>()

/** Those of the command's packages that have tests; undefined if `go list` cannot tell. Several runners may ask. */
export function listPackages(test: GoTest, command: Command, context: Prober): Promise<GoPackage[] | undefined> {
  const listing = listings.get(command) ?? list(test, command.env, context)
  listings.set(command, listing)
  return listing
}

/** The folders of all that the tests in `dir` use. */
export async function listDependencies(
  test: GoTest,
  dir: string,
  {env}: Command,
  context: RunnerContext
): Promise<string[]> {
  const args = ['list', '-e', '-deps', '-test', '-f', '{{.Dir}}', ...loadingFlags(test), dir]
  const {stdout} = await context.probe({argv: [...test.head.slice(0, -1), ...args], env})
  return stdout.split('\n').filter(Boolean)
}

function loadingFlags({flags}: GoTest): string[] {
  return joinArguments({items: flags.items.filter(({name}) => LOADING_FLAGS.includes(name ?? '')), rest: []})
}

async function list(test: GoTest, env: Command['env'], context: Prober): Promise<GoPackage[] | undefined> {
  if (test.compiled) return undefined
  const format = `{{if or .TestGoFiles .XTestGoFiles}}${FIELDS}{{end}}`
  const args = ['list', '-e', '-f', format, ...loadingFlags(test), ...test.packages]
  const {exit, stdout} = await context.probe({argv: [...test.head.slice(0, -1), ...args], env})
  if (!succeeded(exit)) return undefined
  const packages = stdout.split('\n').flatMap(line => {
    const [path = '', dir, imports = '', releases = '', goMod = '', name = ''] = line.split('\t')
    return dir ? {path, name, dir, goMod, imports: imports.split(' '), version: /go(1\.\d+)\]/.exec(releases)?.[1]} : []
  })
  const [first] = packages
  if (first?.path !== FILES) return packages
  // Tests have the same ids, whether their files are named or their package. Outside a module, the folder stands in.
  const path = await context.probe({argv: [...test.head.slice(0, -1), 'list', '-e', '-find', first.dir], env})
  const named = succeeded(path.exit) && !isAbsolute(path.stdout) && path.stdout.trim()
  return [{...first, path: named || slashed(relative(context.root, first.dir)) || FILES}]
}
