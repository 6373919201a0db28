import {execSync} from 'node:child_process'
import {once} from 'node:events'
import {readdirSync} from 'node:fs'
import {createServer} from 'node:http'
import {join} from 'node:path'
import {expect, it, onTestFinished} from 'vitest'
import {runAction} from '../../support/bundle.ts'
import {tool} from '../../support/folders.ts'
import {jsWorkspace} from '../../support/js-suites.ts'

/** A remote cache that holds nothing, and notes what it is given. */
async function remoteCache() {
  const stored = []
  const server = createServer((request, response) => {
    if (request.method === 'PUT') stored.push(request.url)
    const missing = request.method !== 'PUT' && /artifacts\/[\da-f]{16}/.test(request.url)
    request.resume().on('end', () => response.writeHead(missing ? 404 : 200).end('{"status":"enabled"}'))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close())
  return {stored, url: `http://127.0.0.1:${server.address().port}`}
}

it('keeps a quarantined failure out of both caches, and leaves an earlier task in them', async () => {
  const member = (name, body) => ({
    [`${name}/package.json`]: JSON.stringify({name, scripts: {test: 'mocha spec.js'}}),
    [`${name}/spec.js`]: `it('${name} works', () => { ${body} })`
  })
  const workspace = jsWorkspace('mocha', {
    ...member('broken', "throw new Error('no')"),
    ...member('sound', ''),
    'package.json': JSON.stringify({name: 'shop', workspaces: ['broken', 'sound'], packageManager: 'npm@10.8.2'}),
    'turbo.json': JSON.stringify({tasks: {test: {outputs: ['**/*.out']}, 'broken#test': {dependsOn: ['sound#test']}}}),
    '.gitignore': 'node_modules\n.turbo\n'
  })
  execSync('git init -q', {cwd: workspace})
  const remote = await remoteCache()
  const env = {
    PATH: `${tool('script-tools', 'node_modules', '.bin')}:${process.env.PATH}`,
    ...{TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1', npm_config_update_notifier: 'false'},
    ...{TURBO_API: remote.url, TURBO_TEAM: 'shop', TURBO_TOKEN: 'turbo-test-token'}
  }
  const run = 'turbo run test\nturbo run test\ngrep -qR "broken works" .turbo/task-logs'
  const excused = await runAction(workspace, {run, quarantine: 'broken works', retries: 0}, {env})
  expect(excused.outputs.verdict, excused.log).toBe('pass')
  expect(remote.stored, excused.log).toHaveLength(1)
  const logs = readdirSync(join(workspace, '.turbo/task-logs'), {withFileTypes: true})
  expect(logs.map(log => log.isFile() && log.name.endsWith('.log'))).toEqual([true, true])

  const later = await runAction(workspace, {run: 'turbo run test --continue', retries: 0}, {env})
  expect(later.outputs, later.log).toMatchObject({verdict: 'fail', failed: '1', total: '1'})
})
