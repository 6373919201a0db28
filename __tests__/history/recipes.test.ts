import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {historyNote} from '../../src/history/note.ts'
import {openStore} from '../../src/history/store.ts'
import {parseStore, printStore} from '../../src/history/store-text.ts'
import {publicCommand} from '../../src/secrets/commands.ts'
import {runCli, TOKEN} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {startGitServer} from '../support/git-server.ts'
import {memoryLog} from '../support/log.ts'
import {DAY, historyIn, recordingOf as run, times, written} from '../support/recordings.ts'

const recipe = {
  outcome: 'found',
  delays: ['watch:widgets=500ms'],
  withDelays: {runs: 10, failed: 9},
  without: {runs: 10, failed: 0},
  command: "flakegate stress --test '<a>' --delay watch:widgets=500ms -- make test"
}

test("a recipe's command keeps its delay where it is published", () => {
  const command = 'flakegate stress --test a --delay write:ec2nodeclasses/status=500ms -- make test'
  expect(publicCommand(command, {id: 'pkg::a', suite: 'pkg', classname: 'pkg', name: 'a'})).toBe(command)
})

test.each([
  ['despite a proved fix', [run({flaky: [{name: 'a', despiteFix: true}]})]],
  ['after it had recovered', [...times(59, () => run({passed: ['a']})), run({flaky: ['a']})]]
])('a test that flakes %s loses its recipe, under which any change would pass as a fix', (_, later) => {
  const content = parseStore(written(undefined, [run({flaky: ['a'], id: 0, at: Date.now() - 2 * DAY})]))
  content.tests[0].search = {at: '2026-01-01T00:00:00Z', searchKey: 'f', recipe}
  const after = runs => historyIn(written(printStore(content), runs)).testHistory('pkg::a')
  expect(after(later.slice(0, -1)).recipe).toEqual(recipe)
  expect(after(later)).toMatchObject({state: 'flaky', recipe: undefined, searched: undefined})
})

test.each(['file', 'branch'])('a recipe in a %s is no run, and outlasts later runs', async kind => {
  const server = kind === 'branch' ? await startGitServer() : undefined
  onTestFinished(() => server?.close())
  const log = memoryLog()
  const access = {root: folder(), env: {PATH: process.env.PATH}, log, scratch: folder()}
  const location = {kind, path: join(folder(), 'flakes.json'), branch: 'flakegate-history'}
  const store = openStore(location, {...access, remote: server && {url: server.url, token: TOKEN}})
  await store.write([run({flaky: ['a']})])
  const {key} = (await store.read()).testHistory('pkg::a')
  await store.writeSearches([{key, at: '2026-01-01T00:00:00Z', searchKey: 'f', recipe}])
  await store.write([run({flaky: ['a']})])

  const history = await store.read()
  expect([history.content.runs, log.warnings]).toEqual([2, []])
  expect(history.testHistory('pkg::a')).toMatchObject({runs: 2, flakes: 2, recipe, searched: {searchKey: 'f'}})
  expect(historyNote(history, {id: 'pkg::a', key, attempts: []}, {onDefaultBranch: true}).recipe).toEqual(recipe)
  if (server) return

  await runCli(access.root, ['dashboard', `--store=file:${location.path}`, '--output=page.html'])
  const page = readFileSync(join(access.root, 'page.html'), 'utf8')
  expect(page).toContain('It fails 9 of 10 when watches of widgets lag by 500ms, and 0 of 10 otherwise.')
  expect(page).toContain('&#60;a&#62;')
})
