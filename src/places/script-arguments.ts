// A runner that a script starts with "$@". Its driver plans the bare command, and the script gets the words after that.
import {readFile, stat} from 'node:fs/promises'
import {resolve} from 'node:path'
import type {Driver, Launch, Runner, RunnerContext} from '../runners/runner.ts'

const LARGEST_SCRIPT = 256 * 1024

/** `script` is empty where an earlier step ran the tests, and nothing reruns them. */
export async function driverBehind(
  script: string,
  runner: Runner,
  context: RunnerContext
): Promise<Driver | undefined> {
  const scriptLines = await linesWithArguments(script, context.cwd)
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
async function linesWithArguments(script: string, cwd: string): Promise<string> {
  const passing = (text: string): string[] =>
    text
      .replace(/\\\r?\n/g, ' ')
      .split('\n')
      .filter(line => /^[^#]*\$\{?@/.test(line))
  const lines = passing(script)
  for (const word of lines.join(' ').split(/[\s"']+/)) {
    const path = resolve(cwd, word)
    const file = await stat(path).catch(() => undefined)
    if (file?.isFile() && file.size < LARGEST_SCRIPT)
      lines.push(...passing(await readFile(path, 'utf8').catch(() => '')))
  }
  return lines.join('\n')
}
