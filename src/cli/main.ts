#!/usr/bin/env node
import {stripVTControlCharacters} from 'node:util'
import {Command, CommanderError} from 'commander'
import {description, version} from '../../package.json'
import {describeError, UsageError} from '../system/errors.ts'
import {abortOnSignals} from '../system/signals.ts'
import {spellSwitches} from './flags.ts'
import type {Terminal} from './terminal.ts'

type Definition = Promise<{define(command: Command, terminal: Terminal): void}>

/** Only the command that is asked for is loaded. */
const COMMANDS: readonly (readonly [name: string, summary: string, load: () => Definition])[] = [
  ['run', 'run the tests, rerun what failed, and judge', () => import('./commands/gate.ts')],
  ['check', 'judge existing JUnit reports', () => import('./commands/gate.ts')],
  ['flakes', 'rank flaky and failing tests, or show one in full', () => import('./commands/flakes.ts')],
  ['quarantine', 'edit and check the quarantine list', () => import('./commands/quarantine.ts')],
  ['logs', 'download and unpack the evidence of a workflow run', () => import('./commands/logs.ts')],
  ['dashboard', 'write history as one HTML file', () => import('./commands/dashboard.ts')],
  ['stress', 'run one test many times, and measure how often it fails', () => import('./commands/stress.ts')],
  ['provoke', 'find a delay in the API server that makes one test fail', () => import('./commands/provoke.ts')],
  ['bisect', 'find the earlier test that makes one fail', () => import('./commands/bisect.ts')]
]

const EXAMPLES = `
Examples:
  flakegate run -- ginkgo -p ./test/e2e
  flakegate run --reports 'out/*.xml' -- make test
  flakegate check junit.xml
  flakegate stress --test TestCart --count 50 -- go test ./...
  flakegate provoke --test TestCart -- make test

Exit codes: 0 pass, 1 blocked, 2 wrong use.`

function say(prefix: string): (message: string) => void {
  return message => process.stderr.write(`flakegate: ${prefix}${stripVTControlCharacters(message)}\n`)
}

function exitCodeFor(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
  say('')(describeError(error))
  return error instanceof UsageError ? 2 : 1
}

async function main(): Promise<number> {
  const {env, stdout} = process
  let code = 0
  const terminal: Terminal = {
    cwd: process.cwd(),
    env,
    signal: abortOnSignals(),
    log: {info: say(''), notice: say('note: '), warn: say('warning: ')},
    print: text => stdout.write(`${text}\n`),
    colour: !env.NO_COLOR && (env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : stdout.isTTY === true && env.TERM !== 'dumb'),
    fail(): void {
      code = 1
    }
  }
  const program = new Command('flakegate')
    .description(`${description}.`)
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see what is allowed.')
    .addHelpText('after', EXAMPLES)
    .exitOverride()
  const argv = spellSwitches(process.argv.slice(2))
  const asked = argv.find(word => COMMANDS.some(([name]) => name === word))
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).summary(summary)
    if (name === asked) (await load()).define(command, terminal)
  }
  await program.parseAsync(argv, {from: 'user'})
  return code
}

// Blocked until a verdict says otherwise, whatever ends the process.
process.exitCode = 1
// A reader that went away, as `head` does, is no reason to abandon the tests.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
process.on('uncaughtException', error => process.exit(exitCodeFor(error)))
process.exitCode = await main().catch(exitCodeFor)
