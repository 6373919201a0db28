import {readFile} from 'node:fs/promises'
import {resolve} from 'node:path'
import {type Command, Option} from 'commander'
import {provoke} from '../../reproduce/provoke.ts'
import {renderProvoke} from '../../reproduce/provoke-text.ts'
import type {ResultTest} from '../../results/result.ts'
import {duration} from '../../settings/values.ts'
import {messageOf, UsageError} from '../../system/errors.ts'
import {checkedOption, defineExperiment} from '../reproducing.ts'
import type {Terminal} from '../terminal.ts'

export function define(command: Command, terminal: Terminal): void {
  command.description(
    'Searches for a delay that makes one test fail, on envtest or a local cluster. Exits with 0 if it found a recipe, and otherwise with 1.'
  )
  defineExperiment(command, terminal, {
    options: [
      new Option(
        '--failure <text>',
        'the failure to look for: a part of its message, its file:line, or both (default: from history)'
      ),
      new Option('--result <file>', 'take the failure and its leads from this result.json'),
      checkedOption('--duration <time>', duration, 'stop after this time').default(15 * 60_000, '15m')
    ],
    keepsEvidence: true,
    async run(subject, settings, host) {
      const flags = command.opts<{failure?: string; result?: string; duration: number}>()
      if (flags.failure?.trim() === '') {
        throw new UsageError("--failure is empty. Give a part of the failure's message, or its file:line.")
      }
      const resultTests = flags.result === undefined ? undefined : await readResultTests(flags.result, terminal)
      return provoke({...subject, durationMs: flags.duration, text: flags.failure, resultTests}, settings, host)
    },
    render: renderProvoke,
    hasFailed: result => result.outcome === 'not-found'
  })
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
