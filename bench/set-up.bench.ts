// A script whose download fails, with real programs: how many passing faults end green, and what becomes of lasting ones.
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {runAction} from '../__tests__/support/bundle.ts'
import {folder} from '../__tests__/support/folders.ts'
import {environment, PROGRAMS, packages, startServer} from './set-up-faults.ts'

/** The program, the fault, and what the quoted lines must hold. */
const PASSING = [
  ['curl', {fault: 503}, 'error: 503'],
  ['curl', {fault: 429}, 'error: 429'],
  ['curl', {fault: 'reset'}, 'Connection reset'],
  ['curl', {fault: 'cut'}, 'transfer closed'],
  ['curl', {fault: 'stall'}, 'timed out'],
  ['git', {fault: 502}, 'error: 502'],
  ['git', {fault: 'reset'}, 'Connection reset'],
  ['git', {fault: 'cut'}, 'transfer closed'],
  ['git', {fault: 'stall'}, 'too slow'],
  ['go', {fault: 429}, '429 Too Many Requests'],
  ['go', {fault: 500, inArchives: true}, '500 Internal Server Error'],
  ['go', {fault: 'reset'}, 'connection reset'],
  ['go', {fault: 'cut'}, 'unexpected EOF'],
  ['npm', {fault: 503}, '503 Service Unavailable'],
  ['npm', {fault: 'reset'}, 'ECONNRESET'],
  ['npm', {fault: 'cut'}, 'ECONNRESET'],
  ['npm', {fault: 'stall'}, 'network timeout'],
  ['pip', {fault: 502, inArchives: true}, 'HTTP error 502'],
  ['pip', {fault: 'reset'}, 'Connection reset'],
  ['pip', {fault: 'cut'}, /is invalid|incomplete/i],
  ['pip', {fault: 'stall'}, 'timed out'],
  // pip prints no status for its index, so this reads as a missing package.
  ['pip', {fault: 503}, 'No matching distribution'],
  ['helm', {fault: 504}, '504 Gateway Timeout'],
  ['helm', {fault: 'reset'}, 'connection reset'],
  ['helm', {fault: 'cut'}, 'unexpected EOF']
]
const LASTING = [
  ['curl', {fault: 404}, 'error: 404'],
  ['curl', {fault: 503}, 'error: 503'],
  ['git', {fault: 401}, 'could not read Username'],
  ['git', {fault: 404}, 'not found'],
  ['go', {fault: 403}, '403 Forbidden'],
  ['compile', {}, 'undefined: connectionTimedOut'],
  ['npm', {fault: 401}, '401 Unauthorized'],
  ['pip', {fault: 404}, 'No matching distribution'],
  ['helm', {fault: 403}, '403 Forbidden'],
  ['helm', {fault: 'reset'}, 'connection reset']
]

const COMMANDS = {...PROGRAMS, compile: 'go build -o up up.go'}
const FILES = {
  'package.json': '{"private": true}',
  'a.test.js': "require('node:test')('a', () => {})",
  'up.go': 'package main\nfunc main() { connectionTimedOut() }\n'
}

/** The command stands in the step, in a makefile or in a script that make starts, by turns. */
function stepFor(command, index) {
  const lines = ['echo try >> "$TRIES"', command, 'node --test a.test.js']
  const recipe = some => `e2e:\n${some.map(line => `\t@${line.replaceAll('$', '$$$$')}\n`).join('')}`
  return [
    {run: lines.join('\n'), files: {}},
    {run: 'make e2e', files: {Makefile: recipe(lines)}},
    {run: 'make e2e', files: {Makefile: recipe(['./e2e.sh']), 'e2e.sh': `#!/bin/sh -e\n${lines.join('\n')}\n`}}
  ][index % 3]
}

async function play(dir, [program, fault, cause], index, lasts) {
  const TRIES = join(folder({tries: ''}), 'tries')
  const tries = () => readFileSync(TRIES, 'utf8').split('\n').length - 1
  const server = await startServer(dir, fault, () => lasts || tries() < 2)
  const {run, files} = stepFor(COMMANDS[program], index)
  const env = {...environment(server.url), TRIES}
  const {code, result, summary} = await runAction(folder({...FILES, ...files}), {run}, {env}).finally(server.close)
  const [{message = '', detail = ''} = {}] = result.tests[0]?.attempts ?? []
  const [command, ...quoted] = detail.split('\n')
  const start = COMMANDS[program].split(' ', 2).join(' ')
  const explained = summary.includes(detail) && command.includes(start) && quoted.join('\n').match(cause) !== null
  const outcome = {green: code === 0, tries: tries(), explained}
  console.log(`${program} ${fault.fault ?? ''}: ${JSON.stringify(outcome)} ${explained ? message : detail}`)
  return outcome
}

/** Most of the time is waiting, so five run at once. */
async function playAll(faults, lasts) {
  const dir = packages()
  const outcomes = []
  for (let start = 0; start < faults.length; start += 5) {
    const some = faults.slice(start, start + 5).map((fault, at) => play(dir, fault, start + at, lasts))
    outcomes.push(...(await Promise.all(some)))
  }
  return outcomes
}

test('nine in ten passing faults end green, and each is explained', async () => {
  const outcomes = await playAll(PASSING, false)
  const green = outcomes.filter(({green}) => green).length
  console.log(`${green} of ${outcomes.length} passing faults ended green`)
  expect(green / outcomes.length).toBeGreaterThanOrEqual(0.9)
  expect(outcomes.filter(({explained, tries}) => !explained || tries > 2)).toEqual([])
})

test('no lasting fault is excused or retried twice, and each is explained', async () => {
  const outcomes = await playAll(LASTING, true)
  expect(outcomes.filter(({green, explained, tries}) => green || !explained || tries > 2)).toEqual([])
  expect(outcomes.filter(({tries}) => tries === 2)).toHaveLength(2)
})
