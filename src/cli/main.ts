#!/usr/bin/env node
import {stripVTControlCharacters} from 'node:util'
import {Command, CommanderError} from 'commander'
import {description, version} from '../../package.json'
import {describeError, UsageError} from '../system/errors.ts'
import {abortOnSignals} from '../system/signals.ts'
import * as bisect from './commands/bisect.ts'
import * as dashboard from './commands/dashboard.ts'
import * as flakes from './commands/flakes.ts'
import * as gate from './commands/gate.ts'
import * as logs from './commands/logs.ts'
import * as provoke from './commands/provoke.ts'
import * as quarantine from './commands/quarantine.ts'
import * as stress from './commands/stress.ts'
import {spellSwitches} from './flags.ts'
import type {Terminal} from './terminal.ts'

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
  for (const command of [gate, flakes, quarantine, logs, dashboard, stress, provoke, bisect])
    command.register(program, terminal)
  await program.parseAsync(spellSwitches(process.argv.slice(2)), {from: 'user'})
  return code
}

// Blocked until a verdict says otherwise, whatever ends the process.
process.exitCode = 1
// A reader that went away, as `head` does, is no reason to abandon the tests.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
process.on('uncaughtException', error => process.exit(exitCodeFor(error)))
process.exitCode = await main().catch(exitCodeFor)
