import {readFile} from 'node:fs/promises'
import {resolve} from 'node:path'
import type {Command} from 'commander'
import type {ResultTest} from '../../results/result.ts'
import {duration} from '../../settings/values.ts'
import {messageOf, UsageError} from '../../system/errors.ts'
import {
  addCommonFlags,
  EVIDENCE_INPUTS,
  flagOf,
  historyFor,
  type ReproducingFlags,
  reproduceWith,
  reproducingCommand
} from '../reproducing.ts'
import type {Terminal} from '../terminal.ts'

interface Flags extends ReproducingFlags {
  readonly failure?: string
  readonly result?: string
  readonly duration?: number
}

const USUAL_DURATION_MS = 15 * 60_000

export function register(program: Command, terminal: Terminal): void {
  const command = reproducingCommand(program, 'provoke')
    .summary('find a delay in the API server that makes one test fail')
    .description(
      'Searches for a delay that makes one test fail, on envtest or a local cluster. Exits with 0 if it found a recipe, and otherwise with 1.'
    )
    .option(
      '--failure <text>',
      'the failure to look for: a part of its message, its file:line, or both (default: from history)'
    )
    .option('--result <file>', 'take the failure and its leads from this result.json')
    .option('--duration <time>', 'stop after this time (default: 15m)', flagOf('--duration', duration))
    .option('--evidence-dir <path>', 'where evidence goes (default: a temporary folder)')
    .action((_: string[], flags: Flags) => runProvoke(command, flags, terminal))
  addCommonFlags(command, EVIDENCE_INPUTS)
}

async function runProvoke(command: Command, flags: Flags, terminal: Terminal): Promise<void> {
  const [{provoke}, {renderProvoke}] = await Promise.all([
    import('../../reproduce/provoke.ts'),
    import('../../reproduce/provoke-text.ts')
  ])
  const {test: name, failure: text, duration: durationMs = USUAL_DURATION_MS, seed, invocation} = flags
  if (text?.trim() === '')
    throw new UsageError("--failure is empty. Give a part of the failure's message, or its file:line.")
  const resultTests = flags.result === undefined ? undefined : await readResultTests(flags.result, terminal)
  const result = await reproduceWith(command, terminal, async (settings, host) => {
    const history = await historyFor(flags, settings, {...terminal, log: host.log})
    return provoke({name, durationMs, text, resultTests, history, seed, invocation}, settings, host)
  })
  if (!result) return
  terminal.print(flags.json ? JSON.stringify(result, undefined, 2) : renderProvoke(result))
  if (result.outcome === 'not-found') terminal.fail()
}

async function readResultTests(path: string, {cwd}: Terminal): Promise<readonly ResultTest[]> {
  try {
    const {tests} = JSON.parse(await readFile(resolve(cwd, path), 'utf8'))
    if (Array.isArray(tests) && tests.every(test => Array.isArray(test?.attempts))) return tests
    throw new Error('it is not a Flakegate result')
  } catch (error) {
    throw new UsageError(
      `--result: "${path}" cannot be read (${messageOf(error)}). Give the result.json of a run's evidence, or what \`flakegate run --json\` printed.`
    )
  }
}
