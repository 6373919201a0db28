import {join} from 'node:path'
import {expect, test} from 'vitest'
import {runCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'

// What the failure leaves lies outside the work tree, so every retry and every confirmation passes.
const SUITE = `const {test} = require('node:test')
const fs = require('node:fs')
test('exports', () => {
  const ready = fs.existsSync(process.env.STATE + '/ready')
  fs.writeFileSync(process.env.STATE + '/ready', '')
  if (!ready) throw new Error('there is no folder to export to')
})
test('archives', () => {})
`

test('a test that fails first on every fresh machine blocks after five runs, until it passes first', async () => {
  const [workspace, store] = [folder({'a.test.js': SUITE}), `file:${join(folder(), 'flakes.json')}`]
  const run = async (state = folder()) => {
    const args = ['run', '--json', '--store', store, '--', 'node', '--test', 'a.test.js']
    const {verdict, tests} = JSON.parse((await runCli(workspace, args, {STATE: state})).stdout)
    return [verdict, tests[0]?.history.state].join(' ').trim()
  }
  const runs = []
  for (let count = 0; count < 7; count++) runs.push(await run())
  runs.push(await run(folder({ready: ''})))
  expect(runs).toEqual(['pass new', ...Array(4).fill('pass flaky'), 'fail broken', 'fail broken', 'pass'])
  expect(await run()).toMatch(/^pass/)
})
