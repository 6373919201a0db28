import {isAbsolute, relative} from 'node:path'
import {wordsOfFlags} from '../../command/flags.ts'
import {slashed} from '../../system/paths.ts'
import {succeeded} from '../../system/process.ts'
import type {Command, RunnerContext} from '../runner.ts'
import type {GoInvocation, GoTest} from './command.ts'

export interface GoPackage {
  readonly path: string
  readonly name: string
  readonly dir: string
  /** What its test files import. */
  readonly imports: readonly string[]
  /** The name of one of those files. */
  readonly testFile: string
  /** The command names its files, so no other file joins the build. */
  readonly byFiles?: boolean
  /** The path of its module's go.mod. */
  readonly goMod: string
  /** The version of Go, such as `1.26`. */
  readonly version?: string
}

type Prober = Pick<RunnerContext, 'probe' | 'root'>

/** Flags that decide which files a package is made of, and where it is found. */
const LOADING_FLAGS = /^(tags|mod|modfile|overlay|race|msan|asan)$/
const FORMAT =
  '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}\t{{.Dir}}\t{{join .TestImports " "}} {{join .XTestImports " "}}\t' +
  '{{context.ReleaseTags}}\t{{with .Module}}{{.GoMod}}{{end}}\t{{.Name}}\t{{index (or .XTestGoFiles .TestGoFiles) 0}}{{end}}'
/** What Go calls the package of `go test a_test.go`. */
export const FILES = 'command-line-arguments'
const listings = new WeakMap<Command, Promise<GoPackage[] | undefined>>()

/** Those of the command's packages that have tests; undefined if `go list` cannot tell. Several runners may ask. */
export function listPackages(test: GoTest, command: Command, context: Prober): Promise<GoPackage[] | undefined> {
  const listing = listings.get(command) ?? list(test, command, context)
  listings.set(command, listing)
  return listing
}

/** The folders of all that the tests in `dir` use. */
export async function listDependencies({test, command, context}: GoInvocation, dir: string): Promise<string[]> {
  return (await goList(test, command, context, ['-deps', '-test', '-f', '{{.Dir}}', dir])) ?? []
}

async function goList(test: GoTest, {env}: Command, {probe}: Prober, args: string[]): Promise<string[] | undefined> {
  const argv = [...test.head.slice(0, -1), 'list', '-e', ...wordsOfFlags(test.flags, LOADING_FLAGS), ...args]
  const {exit, stdout} = await probe({argv, env})
  return succeeded(exit) ? stdout.split('\n').filter(Boolean) : undefined
}

async function list(test: GoTest, command: Command, context: Prober): Promise<GoPackage[] | undefined> {
  if (test.compiled) return undefined
  const packages = (await goList(test, command, context, ['-f', FORMAT, ...test.packages]))?.flatMap(line => {
    const [path = '', dir, imports = '', releases = '', goMod = '', name = '', testFile = ''] = line.split('\t')
    const version = /go(1\.\d+)\]/.exec(releases)?.[1]
    return dir ? {path, name, dir, goMod, imports: imports.split(' '), testFile, version} : []
  })
  const first = packages?.[0]
  if (first?.path !== FILES) return packages
  // Tests have the same ids, whether their files are named or their package. Outside a module, the folder stands in.
  const [found = first.dir] = (await goList(test, command, context, ['-find', first.dir])) ?? []
  const path = isAbsolute(found) ? slashed(relative(context.root, first.dir)) || FILES : found
  return [{...first, path, byFiles: true}]
}
