// Ginkgo reports only at its end, and in a default run prints no spec's name. So live_test.go joins the suite's build.
import {mkdir, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import type {Command, Launch, RunnerContext} from '../../runner.ts'
import {isOn} from '../command.ts'
import {type GoPackage, listPackages} from '../packages.ts'
import {testFiles} from '../sources.ts'
import {compareVersions, type GinkgoCommand, hasGinkgo} from './command.ts'
import plugIn from './live_test.go?raw'

/** Before this, `go test` fails as it vets a file that is only in an overlay. */
const OLDEST_GO = '1.24'
/** With these settings Ginkgo would print our nodes, or choose specs by them. The plug-in sees only flags. */
const SHOWS_NODES = /\b(VeryVerbose|ShowNodeEvents|EmitSpecProgress|FocusFiles|SkipFiles)\b/

/**
 * The build flag that adds the plug-in to each suite which it cannot harm, or none. `goFlags` are the build's other
 * flags, since Go takes one overlay only.
 */
export async function plugInFlags(
  packages: readonly GoPackage[],
  goFlags: readonly string[],
  dir: string
): Promise<string[]> {
  const replaced: Record<string, string> = {}
  for (const one of packages) {
    // Go refuses an overlay in its module cache, where folders are named MODULE@VERSION.
    const fits = hasGinkgo(one, 2) && compareVersions(one.version ?? '', OLDEST_GO) >= 0 && !one.dir.includes('@v')
    if (!fits || [...(await testFiles(one.dir)).values()].some(source => SHOWS_NODES.test(source))) continue
    const copy = join(dir, `${one.name}.go`)
    await writeFile(copy, plugIn.replace('package suite_test', `package ${one.name}_test`))
    replaced[join(one.dir, 'flakegate_live_test.go')] = copy
  }
  // GOFLAGS cannot hold a path with a space.
  if (Object.keys(replaced).length === 0 || goFlags.some(word => word.includes('-overlay')) || /\s/.test(dir)) return []
  await writeFile(join(dir, 'overlay'), JSON.stringify({Replace: replaced}))
  return [`-overlay=${join(dir, 'overlay')}`]
}

/** What to add to a command that builds suites. The CLI has no flag for an overlay, but its `go` reads GOFLAGS. */
export async function withPlugIn(
  {form, packages, flags}: GinkgoCommand,
  command: Command,
  context: RunnerContext,
  dir: string
): Promise<Partial<Pick<Launch, 'args' | 'env'>>> {
  const env = {...context.env, ...command.env}
  if (env.GINKGO_GOBINARY) return {}
  // The CLI's packages are folders. Those of `go test` have been listed already, and that listing is used again.
  const patterns = (packages.length > 0 ? packages : ['.'])
    .map(name => (/^[./]/.test(name) ? name : `./${name}`))
    .map(name => (isOn(flags, 'r') && !name.endsWith('...') ? `${name.replace(/\/$/, '')}/...` : name))
  const listed = await listPackages({head: ['go', 'test'], packages: patterns, flags}, command, context)
  const goFlags = await goFlagsOf(command, context)
  const args = await plugInFlags(listed ?? [], [goFlags, ...command.argv], dir)
  if (form !== 'cli' || args.length === 0) return {args}
  return {env: {GOFLAGS: [goFlags, ...args].join(' ').trim(), FLAKEGATE_GINKGO_GOFLAGS: env.GOFLAGS ?? ''}}
}

/** Those of the environment, or else of `go env -w`. */
export async function goFlagsOf({env}: Command, {probe}: Pick<RunnerContext, 'probe'>): Promise<string> {
  return (await probe({argv: ['go', 'env', 'GOFLAGS'], env})).stdout.trim()
}

/** Has the plug-in write its events, in any suite that was built with it. */
export async function followingSpecs(dir: string): Promise<Pick<Launch, 'env' | 'follow'>> {
  const path = join(dir, 'events')
  await mkdir(path)
  return {env: {FLAKEGATE_GINKGO_EVENTS: path}, follow: {path}}
}
