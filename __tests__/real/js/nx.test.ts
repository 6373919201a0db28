import {once} from 'node:events'
import {symlinkSync} from 'node:fs'
import {createServer} from 'node:http'
import {join} from 'node:path'
import {expect, it, onTestFinished} from 'vitest'
import {runAction} from '../../support/bundle.ts'
import {folder, tool} from '../../support/folders.ts'
import {jsWorkspace} from '../../support/js-suites.ts'

/** Two cached tasks, of which one fails, and a remote cache that holds nothing and notes what it is given. */
async function nxWorkspace(mocha = 'mocha') {
  const member = (name, body) => ({
    [`${name}/project.json`]: JSON.stringify({
      name,
      targets: {test: {command: `${mocha} ${name}/spec.js`, cache: true}}
    }),
    [`${name}/spec.js`]: `it('${name} works', () => { ${body} })`
  })
  const workspace = jsWorkspace('mocha', {
    ...member('broken', "throw new Error('no')"),
    ...member('sound', ''),
    'nx.json': JSON.stringify({analytics: false, neverConnectToCloud: true}),
    '.gitignore': 'node_modules\n.nx\n.flakegate\n'
  })
  symlinkSync(tool('script-tools', 'node_modules', 'nx'), join(workspace, 'node_modules', 'nx'))
  const stored = []
  const server = createServer((request, response) => {
    if (request.method === 'PUT') stored.push(request.url)
    request.resume().on('end', () => response.writeHead(request.method === 'PUT' ? 200 : 404).end())
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close())
  const env = {
    PATH: `${tool('script-tools', 'node_modules', '.bin')}:${process.env.PATH}`,
    ...{HOME: folder(), CI: 'true', NX_DAEMON: 'false', NX_NO_CLOUD: 'true', NX_ISOLATE_PLUGINS: 'false'},
    NX_SELF_HOSTED_REMOTE_CACHE_SERVER: `http://127.0.0.1:${server.address().port}`
  }
  return {stored, gate: inputs => runAction(workspace, {retries: 0, ...inputs}, {env})}
}

it('keeps a quarantined failure out of both caches, and leaves another task in them', async () => {
  const {stored, gate} = await nxWorkspace()
  const run = 'nx run-many -t test'
  const excused = await gate({run, quarantine: 'broken works'})
  expect(excused.outputs, excused.log).toMatchObject({verdict: 'pass', quarantined: '1', total: '2'})
  expect(stored, excused.log).toHaveLength(1)

  const later = await gate({run})
  expect(later.outputs, later.log).toMatchObject({verdict: 'fail', failed: '1', total: '1'})
})

const BY_PATH = '"$(which node)" "$(which nx)" test broken'

it('hooks an Nx that `run` itself starts by path', async () => {
  const {stored, gate} = await nxWorkspace()
  const {outputs, log} = await gate({run: BY_PATH, quarantine: 'broken works'})
  expect(outputs, log).toMatchObject({verdict: 'pass', quarantined: '1'})
  expect(stored).toEqual([])
})

it('fails the task where Nx has started without the hook', async () => {
  const {stored, gate} = await nxWorkspace('$FLAKEGATE_EXEC mocha')
  const run = `sh -c '${BY_PATH}'`
  const {outputs, log} = await gate({run, quarantine: 'broken works'})
  expect(outputs, log).toMatchObject({verdict: 'fail', quarantined: '1'})
  expect(log).toContain('--skip-nx-cache')
  expect(stored).toEqual([])
})
