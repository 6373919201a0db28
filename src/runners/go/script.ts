import {stat} from 'node:fs/promises'
import {resolve} from 'node:path'
import type {Problem} from '../../junit/model.ts'
import type {RunnerContext} from '../runner.ts'
import {readSource} from './sources.ts'

const LARGEST_SCRIPT = 256 * 1024

/** The lines that pass "$@" on, in the user's script and in the scripts that these lines name. */
export async function linesWithArguments({script = '', cwd}: RunnerContext): Promise<string> {
  const passing = (text: string): string[] =>
    text
      .replace(/\\\r?\n/g, ' ')
      .split('\n')
      .filter(line => /^[^#]*\$\{?@/.test(line))
  const lines = passing(script)
  for (const word of lines.join(' ').split(/[\s"']+/)) {
    const path = resolve(cwd, word)
    const file = await stat(path).catch(() => undefined)
    if (file?.isFile() && file.size < LARGEST_SCRIPT) lines.push(...passing(await readSource(path)))
  }
  return lines.join('\n')
}

/** Its tests have the names of the first command's, so no selector can tell which of them have yet to run. */
export const LATER_COMMAND: Problem = {
  kind: 'incomplete-run',
  message:
    'The script starts its tests more than once. A failure kept a later command from running, and the rerun gave ' +
    'that command only a part of its tests. Give each test command a step of its own.'
}
