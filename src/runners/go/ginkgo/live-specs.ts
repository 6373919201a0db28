// The plug-in that joins a suite's build. Ginkgo reports only at its end, and in a default run prints no spec's name.
import {mkdir, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {isOn} from '../../../command/flags.ts'
import {unique} from '../../../system/collections.ts'
import {tryReadText} from '../../../system/files.ts'
import type {Command, Launch, RunnerContext} from '../../runner.ts'
import {goFlagsOf} from '../command.ts'
import {type GoPackage, listPackages} from '../packages.ts'
import {testSource} from '../sources.ts'
import addsArguments from './arguments_test.go?raw'
import {compareVersions, type GinkgoCommand, hasGinkgo} from './command.ts'
import tellsSpecs from './live_test.go?raw'

/** In an argument that the plug-in adds, this stands for the id of its process. */
export const PID = 'FLAKEGATE_PID'

export interface PlugInHost extends GoPackage {
  /** What the plug-in adds to each process's arguments. */
  readonly added?: {readonly before?: readonly string[]; readonly after?: readonly string[]}
}

/** With these settings Ginkgo would print our nodes. The plug-in sees only flags. */
const SHOWS_NODES = /\b(ShowNodeEvents|EmitSpecProgress)\b/
const IMPORT = /^\t\w+ ".*"$/gm

/** The build flag that adds the plug-in to each suite that needs it. Go takes no second overlay among its `goFlags`. */
export async function plugInFlags(
  packages: readonly PlugInHost[],
  goFlags: readonly string[],
  dir: string
): Promise<string[]> {
  if (goFlags.some(words => /(^|[\s"'])--?overlay\b/.test(words))) return []
  const replaced: Record<string, string> = {}
  // Go refuses an overlay in its module cache, where folders are named MODULE@VERSION.
  for (const [index, one] of packages.filter(one => isAtLeast(one, '1.20') && !one.dir.includes('@v')).entries()) {
    const isLive = hasGinkgo(one, 2) && !SHOWS_NODES.test(testSource(one.dir))
    if (!isLive && !one.added) continue
    // Before 1.24, `go test` fails as it vets a file that is only in an overlay.
    const isNew = isAtLeast(one, '1.24') && !one.byFiles
    const path = join(one.dir, isNew ? 'flakegate_live_test.go' : one.testFile)
    const host = isNew ? `package ${one.name}_test\n` : tryReadText(path)
    const parts = [addsArguments.replace('IMPORT_PATH', one.path), ...(isLive ? [tellsSpecs] : [])]
    if (host === undefined) continue
    replaced[path] = join(dir, `${index}_test.go`)
    await writeFile(replaced[path], joinSources(host, parts))
  }
  if (Object.keys(replaced).length === 0) return []
  await writeFile(join(dir, 'overlay'), JSON.stringify({Replace: replaced}))
  await mkdir(eventsIn(dir), {recursive: true})
  const added = Object.fromEntries(packages.map(one => [one.path, one.added]))
  await writeFile(join(eventsIn(dir), 'arguments'), JSON.stringify(added))
  return [`-overlay=${join(dir, 'overlay')}`]
}

const isAtLeast = ({version = ''}: GoPackage, oldest: string): boolean => compareVersions(version, oldest) >= 0
const eventsIn = (dir: string): string => join(dir, 'events')

/** The host's lines keep their numbers: our imports follow its package clause, and our code its end. */
function joinSources(host: string, parts: readonly string[]): string {
  const tokens = [...host.matchAll(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\b(package\s+[^\s;/]+)/g)]
  const {index = 0, 0: clause = ''} = tokens.find(([, clause]) => clause) ?? {}
  const imports = unique(parts.flatMap(part => part.match(IMPORT) ?? [])).join(';')
  const code = parts.map(part => part.slice(part.search(/^\)$/m) + 1)).join('')
  return `${host.slice(0, index)}${clause}; import (${imports})${host.slice(index + clause.length)}\n${code}`
}

/** What to add to a command that builds suites. The CLI has no flag for an overlay, but its `go` reads GOFLAGS. */
export async function withPlugIn(
  {form, packages, flags, major}: GinkgoCommand,
  {command, context, dir}: {readonly command: Command; readonly context: RunnerContext; readonly dir: string},
  before: readonly string[] | undefined
): Promise<Partial<Pick<Launch, 'args' | 'env'>> | undefined> {
  const env = {...context.env, ...command.env}
  if (env.GINKGO_GOBINARY) return undefined
  // The CLI's packages are folders. Those of `go test` have been listed already, and that listing is used again.
  const patterns = (packages.length > 0 ? packages : ['.'])
    .map(name => (/^[./]/.test(name) ? name : `./${name}`))
    .map(name => (isOn(flags, 'r') && !name.endsWith('...') ? `${name.replace(/\/$/, '')}/...` : name))
  const listed = (await listPackages({head: ['go', 'test'], packages: patterns, flags}, command, context)) ?? []
  const hosts = listed.filter(one => hasGinkgo(one, major)).map(one => ({...one, added: before && {before}}))
  const goFlags = await goFlagsOf(command, context)
  const [overlay] = await plugInFlags(hosts, [goFlags, ...command.argv], dir)
  if (!overlay || form !== 'cli') return overlay ? {args: [overlay]} : undefined
  const GOFLAGS = `${goFlags} ${/\s/.test(overlay) ? `"${overlay}"` : overlay}`.trim()
  return {env: {GOFLAGS, FLAKEGATE_GINKGO_GOFLAGS: env.GOFLAGS ?? ''}}
}

/** Has the plug-in write its events, in any suite that was built with it. */
export async function followingSpecs(
  dir: string,
  env: RunnerContext['env']
): Promise<Pick<Launch, 'env' | 'eventsFolder'>> {
  const path = eventsIn(dir)
  await mkdir(path, {recursive: true})
  // Ginkgo's own layout has no zone, so the steps in its output could not be placed beside a cluster's events.
  const GINKGO_TIME_FORMAT = env.GINKGO_TIME_FORMAT ?? '2006-01-02T15:04:05.000Z07:00'
  return {env: {FLAKEGATE_GINKGO_EVENTS: path, GINKGO_TIME_FORMAT}, eventsFolder: path}
}
