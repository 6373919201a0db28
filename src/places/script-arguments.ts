// A runner that a script starts with "$@". Its driver plans the bare command, and the script gets the words after that.
import {resolve} from 'node:path'
import type {Driver, Launch, Runner, RunnerContext} from '../runners/runner.ts'
import {tryReadScript} from '../system/files.ts'

/** `script` is empty where an earlier step ran the tests, and nothing reruns them. */
export async function driverBehind(
  script: string,
  runner: Runner,
  context: RunnerContext
): Promise<Driver | undefined> {
  const scriptLines = linesWithArguments(script, context.cwd)
  const bare = runner.bareCommand(scriptLines)
  const driver = await runner.parse({argv: bare, env: {}}, {...context, named: runner.name, scriptLines})
  if (!driver) return undefined
  const asArguments = <L extends Launch>(launch: L): L => ({...launch, args: launch.args.slice(bare.length)})
  return {
    plan: async (request, dir) => (await driver.plan(request, dir)).map(asArguments),
    read: ended => driver.read(ended),
    publish: async (request, dir) => (await driver.publish?.(request, dir))?.map(asArguments) ?? [],
    order: driver.order
  }
}

/** The lines that pass "$@" on, in the user's script and in the scripts that these lines name. */
function linesWithArguments(script: string, cwd: string): string {
  const passing = (text: string): string[] =>
    text
      .replace(/\\\r?\n/g, ' ')
      .split('\n')
      .filter(line => /^[^#]*\$\{?@/.test(line))
  const lines = passing(script)
  const named = lines.join(' ').split(/[\s"']+/)
  return [...lines, ...named.flatMap(word => passing(tryReadScript(resolve(cwd, word)) ?? ''))].join('\n')
}
