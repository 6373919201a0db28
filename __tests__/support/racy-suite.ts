// A suite that starts its API server as envtest does, with a race in it. The server is a few lines of its own.
import {join} from 'node:path'
import {Authority} from '../../src/clusters/delays/certificate.ts'
import {folder} from './folders.ts'

/** It gives its last port, and lives as long as the test, which listens there in its place. */
const PROGRAM = `#!/bin/sh
for word; do case $word in --secure-port=*) port=\${word#*=} ;; esac; done
echo "$port"
exec cat`

// No clock decides. A write is late if ten reads that were sent after it have all been answered first.
const SUITE = `const {test} = require('node:test'), {once} = require('node:events'), fs = require('node:fs')
const https = require('node:https'), {spawn} = require('node:child_process')
test('tells the owner', async t => {
  const landed = []
  const tls = {key: fs.readFileSync('apiserver.key'), cert: fs.readFileSync('apiserver.crt')}
  const server = https.createServer(tls, (request, response) => { landed.push(request.url); response.end() })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const {port} = server.address()
  await once(server.close(), 'close')
  const flags = ['--secure-port=' + port, '--cert-dir=.', ...(process.env.OLD_ENVTEST ? [] : ['--client-ca-file=apiserver.crt'])]
  const program = spawn(process.env.TEST_ASSET_KUBE_APISERVER, flags)
  await once(server.listen(Number(await once(program.stdout, 'data')), '127.0.0.1'), 'listening')
  const agent = new https.Agent({keepAlive: true, rejectUnauthorized: false})
  t.after(() => { program.stdin.end(); agent.destroy(); server.close(); server.closeAllConnections() })
  const send = (method, path) => https.request({host: '127.0.0.1', port, agent, method, path}, answer => answer.resume()).end()
  async function isLate(resource) {
    const path = '/api/v1/namespaces/shop/' + resource
    await once(send('POST', path).on('error', () => {}), 'finish')
    for (let reads = 0; reads < 10; reads++) await once(send('GET', '/version'), 'close')
    return !landed.includes(path)
  }
  if (await isLate('orders')) throw new Error('the order is missing')
  if (await isLate('events') || process.env.UNLUCKY === process.env.FLAKEGATE_ATTEMPT) throw new Error('nobody was told')
})`

/** Its test fails in one way if writes of orders are late, and in another if those of events are, or in attempt `$UNLUCKY`. */
export function racySuite(files = {}) {
  const authority = new Authority()
  const workspace = folder({
    'shop.test.js': SUITE,
    'kube-apiserver': PROGRAM,
    'apiserver.key': authority.key,
    'apiserver.crt': authority.issue({name: 'server', host: 'kubernetes'}),
    ...files
  })
  // No cluster of this machine's may get a webhook.
  const env = {HOME: folder(), KUBECONFIG: join(folder(), 'none')}
  return {workspace, env: {...env, TEST_ASSET_KUBE_APISERVER: join(workspace, 'kube-apiserver')}}
}
