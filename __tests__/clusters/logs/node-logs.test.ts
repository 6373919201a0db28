import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {kindClusterName, stampJournalLine} from '../../../src/clusters/logs/journal.ts'
import {standInEnv, startApiServer} from '../../support/api-server.ts'
import {record, until} from '../../support/recording.ts'

const KUBELET = 'main/_cluster/Node/node-1/logs/kubelet.log'
const KIND = `#!/bin/sh
echo "$1 $2 $4 $5" >> "$HOME/calls"
mkdir -p "$3/node-1/pods/kube-system_kube-apiserver-node-1_1/kube-apiserver" "$3/node-1/pods/other_web_2/app"
cd "$3/node-1"
echo 'Jan 01 00:00:01 node-1 kubelet[7]: pod went back to Pending' > kubelet.log
echo '2026-01-01T00:00:02Z stderr F etcd is gone' > pods/kube-system_kube-apiserver-node-1_1/kube-apiserver/0.log
echo '2026-01-01T00:00:02Z stdout F unrelated' > pods/other_web_2/app/0.log
echo unrelated > ../docker-info.txt
`

async function withQuery(answer, more = {}) {
  const api = await startApiServer()
  api.intercept = ({url}, response) => url.includes('/proxy/logs/') && response.end(answer(url))
  return record(
    {'a.config': api.kubeconfig(more)},
    {env: standInEnv({kind: '#!/bin/sh\necho ERROR: unknown cluster >&2; exit 1'}), watch: false}
  )
}

it.each([
  ['Jan 02 03:04:05.123456 n kubelet[1]: a', '2026-01-02T03:04:05.123456Z n kubelet[1]: a'],
  ['Jan 02 03:04:05 n k: I0102 03:04:05.250000 1 a', '2026-01-02T03:04:05.250000Z n k: I0102 03:04:05.250000 1 a'],
  ['Dec 31 23:59:59 n k: a', '2025-12-31T23:59:59Z n k: a'],
  ['E0102 03:04:05.250000 1 a', '2026-01-02T03:04:05.250000Z E0102 03:04:05.250000 1 a'],
  ['-- No entries --', '-- No entries --']
])('dates %s', (line, stamped) => {
  expect(stampJournalLine(line, Date.parse('2026-01-02T04:00:00Z'))).toBe(stamped)
})

it('dates a line from a zone in which the new year has begun', () => {
  const line = 'I0101 01:00:00.000000 1 a'
  expect(stampJournalLine(line, Date.parse('2026-12-31T23:00:00Z'), '+02:00')).toBe(
    `2027-01-01T01:00:00.000000+02:00 ${line}`
  )
})

it.each([
  ['kind-e2e', 'https://127.0.0.1:1', [], 'e2e'],
  ['member1', 'https://172.18.0.3:6443', ['kind://docker/m1/m1-control-plane'], 'm1'],
  ['kind-e2e', 'https://ci.example.com', ['kind://docker/e2e/e2e-control-plane'], undefined],
  ['kind-of-prod', 'https://10.0.0.1', ['aws:///eu-west-1a/i-1'], undefined]
])('takes %s at %s with nodes %j for the kind cluster %s', (name, server, ids, cluster) => {
  expect(kindClusterName([{name, server}], ids)).toBe(cluster)
})

it('adds what is new in the node log query with each snapshot', async () => {
  const lines = ['Jan 01 00:00:01.000001 node-1 kubelet[7]: one\n']
  const run = await withQuery(() => lines.join(''))
  await run.snapshot(1)
  lines.push('Jan 01 00:00:02.000001 node-1 kubelet[7]: two\n')
  await run.snapshot(2)
  expect(run.lines(KUBELET)).toEqual(['node-1 kubelet[7]: one', 'node-1 kubelet[7]: two'])
  expect((await run.entries('Node/node-1')).at(-1)).toMatchObject({type: 'node-log', container: 'kubelet'})
  expect(await run.gaps()).toEqual([])
})

it('asks for the whole log of a kubelet that logs to a file', async () => {
  const refusal = '\noptions present and query resolved to log files for [kubelet]\ntry without specifying options\n'
  const run = await withQuery(url => (url.includes('tailLines') ? refusal : 'I0101 00:00:01.000001 7 a.go:1] one\n'))
  await run.snapshot(1)
  expect(run.lines(KUBELET)).toEqual(['I0101 00:00:01.000001 7 a.go:1] one'])
})

it('lists a gap, with no warning, where the query is off', async () => {
  const run = await withQuery(() => '<!doctype html>\n<pre>\n<a href="pods/">pods/</a>\n</pre>\n')
  await run.snapshot(1)
  expect(run.read(KUBELET)).toBe('')
  expect(await run.gaps()).toMatchObject([{what: KUBELET, detail: expect.stringContaining('enableSystemLogQuery')}])
  expect(run.log.warnings).toEqual([])
})

it('falls back to the query where kind fails', async () => {
  const run = await withQuery(() => 'Jan 01 00:00:01 node-1 kubelet[7]: one\n', {name: 'kind-none-such'})
  await run.snapshot(1)
  expect(run.lines(KUBELET.replace('main', 'kind-none-such'))).toEqual(['node-1 kubelet[7]: one'])
})

it('exports from kind, and takes the API server’s own log once that is down', async () => {
  const [api, env] = [await startApiServer(), standInEnv({kind: KIND})]
  api.patch('/api/v1/nodes/node-1', {spec: {providerID: 'kind://docker/e2e/node-1'}})
  const run = await record({'a.config': api.kubeconfig()}, {env})
  const serverLog = KUBELET.replace('kubelet', 'kube-apiserver')
  await run.snapshot(1)
  expect(run.read(serverLog)).toBe('')
  api.die()
  await run.snapshot(2)
  expect(readFileSync(join(env.HOME, 'calls'), 'utf8')).toBe('export logs --name e2e\n'.repeat(2))
  expect(run.lines(KUBELET)).toEqual(['node-1 kubelet[7]: pod went back to Pending'])
  expect(run.lines(serverLog)).toEqual(['stderr F etcd is gone'])
  expect(JSON.stringify(run.files())).not.toContain('unrelated')
})

it('does not blame the kubelet if the server ends just after answering a check', async () => {
  const api = await startApiServer()
  const run = await record({'a.config': api.kubeconfig()}, {env: standInEnv()})
  const check = await api.hold(/kube-system$/)
  api.intercept = ({socket}) => socket.destroy()
  const reading = run.catchUp(Date.now())
  check.end('{}')
  await reading
  expect(run.log.warnings).toEqual([])
})

it('exports from kind again only if tests have run since', async () => {
  const [api, env] = [await startApiServer(), standInEnv({kind: KIND})]
  api.patch('/api/v1/nodes/node-1', {spec: {providerID: 'kind://docker/e2e/node-1'}})
  const run = await record({'a.config': api.kubeconfig()}, {env})
  const exports = () => readFileSync(join(env.HOME, 'calls'), 'utf8').split('\n').length - 1
  const failedAt = Date.now()
  await run.snapshot(1)
  await run.catchUp(failedAt)
  expect(exports()).toBe(1)
  await run.catchUp(Date.now())
  await run.stop({drain: true})
  expect(exports()).toBe(2)
  expect(run.lines(KUBELET)).toEqual(['node-1 kubelet[7]: pod went back to Pending'])
})

it('reads the local time of a kubelet that logs to a file in its own zone', async () => {
  const api = await startApiServer()
  const written = new Date(Math.floor(Date.now() / 1000 - 7200) * 1000)
  const [, month, day, clock] = /-(\d\d)-(\d\d)T(.{8})/.exec(new Date(+written + 5.5 * 3600_000).toISOString())
  api.intercept = ({url}, response) => {
    if (url.endsWith('/kubelet.log')) return response.writeHead(206, {'last-modified': written.toUTCString()}).end('\n')
    if (url.includes('tailLines'))
      return response.end('\noptions present and query resolved to log files for [kubelet]\n')
    return url.includes('query=kubelet') && response.end(`I${month}${day} ${clock}.000000 7 a.go:1] one\n\0`)
  }
  const run = await record({'a.config': api.kubeconfig()}, {env: standInEnv(), watch: false})
  await run.snapshot(1)
  expect((await run.entries('Node/node-1')).map(({time}) => time)).toEqual([+written])
})

it('keeps what a kubelet logged before it went down, and warns', async () => {
  const api = await startApiServer()
  const answerWith = (status, text) => {
    api.intercept = ({url}, response) => url.includes('query=kubelet') && response.writeHead(status).end(text)
  }
  answerWith(200, 'Jan 01 00:00:01.000001 node-1 kubelet[7]: one\n')
  const run = await record({'a.config': api.kubeconfig()}, {env: standInEnv(), timing: {probe: 50}})
  await until(() => run.read(KUBELET))
  answerWith(503, '{"message": "connection refused"}')
  await run.snapshot(1)
  expect(run.lines(KUBELET)).toEqual(['node-1 kubelet[7]: one'])
  expect(run.log.warnings).toEqual([expect.stringMatching(/kubelet of node-1 in main did not answer.*Its log ends at/)])
  expect(await run.gaps()).toMatchObject([{what: KUBELET}])
})
