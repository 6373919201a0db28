import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {historyNote} from '../../src/history/note.ts'
import {openStore} from '../../src/history/store.ts'
import {runCli, TOKEN} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {startGitServer} from '../support/git-server.ts'
import {memoryLog} from '../support/log.ts'
import {recordingOf as run} from '../support/recordings.ts'

const recipe = {
  outcome: 'found',
  delays: ['watch:widgets=500ms'],
  withDelays: {runs: 10, failed: 9},
  without: {runs: 10, failed: 0},
  command: "flakegate stress --test '<a>' --delay watch:widgets=500ms -- make test"
}

test.each(['file', 'branch'])('a recipe in a %s is no run, and outlasts later runs', async kind => {
  const server = kind === 'branch' ? await startGitServer() : undefined
  onTestFinished(() => server?.close())
  const log = memoryLog()
  const access = {root: folder(), env: {PATH: process.env.PATH}, log, scratch: folder()}
  const location = {kind, path: join(folder(), 'flakes.json'), branch: 'flakegate-history'}
  const store = openStore(location, {...access, remote: server && {url: server.url, token: TOKEN}})
  await store.write([run({flaky: ['a']})])
  const {key} = (await store.read()).testHistory('pkg::a')
  await store.writeSearches([{key, at: '2026-01-01T00:00:00Z', fingerprint: 'f', recipe}])
  await store.write([run({flaky: ['a']})])

  const history = await store.read()
  expect([history.content.runs, log.warnings]).toEqual([2, []])
  expect(history.testHistory('pkg::a')).toMatchObject({runs: 2, flakes: 2, recipe, searched: {fingerprint: 'f'}})
  expect(historyNote(history, {id: 'pkg::a', key, attempts: []}, {onDefaultBranch: true}).recipe).toEqual(recipe)
  if (server) return

  await runCli(access.root, ['dashboard', `--store=file:${location.path}`, '--output=page.html'])
  const page = readFileSync(join(access.root, 'page.html'), 'utf8')
  expect(page).toContain('It fails 9 of 10 when watches of widgets lag by 500ms, and 0 of 10 otherwise.')
  expect(page).toContain('&#60;a&#62;')
})
