import {once} from 'node:events'
import {existsSync, renameSync, writeFileSync} from 'node:fs'
import {createServer} from 'node:net'
import {expect, it, onTestFinished, vi} from 'vitest'
import {Authority} from '../../src/clusters/delays/certificate.ts'
import {delayText, parseDelay} from '../../src/clusters/delays/delay.ts'
import {EnvtestProxies} from '../../src/clusters/delays/proxies.ts'
import {findRoute} from '../../src/clusters/delays/route.ts'
import {Traffic, usesOf} from '../../src/clusters/delays/traffic.ts'
import {candidatesFor} from '../../src/reproduce/candidates.ts'
import {folder} from '../support/folders.ts'
import {until} from '../support/recording.ts'

it('reads a delay, and writes it back', () => {
  expect(parseDelay('write:workloads/status=1.5s')).toEqual({kind: 'write', resource: 'workloads/status', ms: 1500})
  for (const text of ['write:events=1s', 'watch:pods=150ms', 'start=90s'])
    expect(delayText(parseDelay(text))).toBe(text)
})

it.each([
  ['read:pods=1s', 'Write write:RESOURCE=TIME'],
  ['write:ConfigMap=1s', 'such as configmaps'],
  ['start:pods=1s', 'or start=TIME'],
  ['write:pods=500', 'with its unit'],
  ['start=0s', 'from 1ms to 1h'],
  ['start=30d', 'from 1ms to 1h'],
  ['watch:pods/status=1s', 'write watch:pods=1s']
])('refuses the delay %s', (text, fix) => expect(() => parseDelay(text)).toThrow(fix))

it.each([
  ['POST /api/v1/namespaces', ['write:namespaces']],
  ['PUT /api/v1/namespaces/shop/finalize', ['write:namespaces/finalize']],
  ['DELETE /api/v1/namespaces/status/pods', ['write:pods']],
  ['PATCH /apis/example.com/v1/namespaces/shop/widgets/cart/status?force=true', ['write:widgets/status']],
  ['PUT /apis/example.com/v1/shelves/top', ['write:shelves']],
  ['GET /api/v1/pods?limit=500&resourceVersion=0', ['start:pods']],
  ['GET /api/v1/pods?resourceVersion=70&watch=true', ['watch:pods']],
  ['GET /api/v1/pods?sendInitialEvents=true&watch=true', ['start:pods', 'watch:pods']],
  ['GET /api/v1/namespaces/shop/pods/cart', []],
  ['GET /apis/example.com/v1?resourceVersion=0', []],
  ['POST /openapi/v3/apis/apps/v1', []]
])('knows which delays hold %s', (request, delays) => {
  const uses = Object.values(usesOf(...request.split(' '))).filter(Boolean)
  expect(uses.map(({kind, resource}) => `${kind}:${resource}`)).toEqual(delays)
})

const on = (address, bits) => [{family: 'IPv4', address, cidr: `${address}/${bits}`}]
const INTERFACES = {lo: on('127.0.0.1', 8), eth0: on('10.1.0.4', 20), 'br-0123456789ab': on('172.18.0.1', 16)}
const NODE = {
  Ports: {'22/tcp': null, '8443/tcp': [{HostPort: '50123'}]},
  Networks: {minikube: {IPAddress: '192.168.49.3', IPPrefixLen: 24}}
}
const docker = async ([verb]) => (verb === 'ps' ? 'c0ffee\n' : JSON.stringify([{NetworkSettings: NODE}]))
const route = (address, platform, {port = 50123, ask = docker} = {}) =>
  findRoute({url: `https://127.0.0.1:${port}`, addresses: [address]}, ask, INTERFACES, platform)

it.each([
  ['a container on a bridge', '172.18.0.2', 'linux', '172.18.0.1', '172.18.0.1'],
  ['this machine', '10.1.0.4', 'linux', '127.0.0.1', '127.0.0.1'],
  ['no known address', '', 'linux', '127.0.0.1', '127.0.0.1'],
  ['a virtual machine', '192.168.49.2', 'darwin', '127.0.0.1', 'host.docker.internal']
])('finds the route back from an API server in %s', async (_, server, platform, listen, host) => {
  expect(await route(server, platform)).toEqual({listen, host})
})

it.each([
  ['203.0.113.7', 'linux', {}],
  ['10.1.0.9', 'linux', {}],
  ['10.1.0.9', 'darwin', {}],
  ['', 'darwin', {}],
  ['192.168.49.2', 'darwin', {port: 6443}],
  ['192.168.49.2', 'darwin', {ask: () => Promise.reject(new Error('There is no docker.'))}]
])('has no route for a cluster at "%s" from %s, which only a tunnel may make local', (server, platform, how) =>
  expect(route(server, platform, how)).rejects.toThrow('neither on this machine nor on a container bridge')
)

it('lands the writes that come together in reverse, each at least its delay late', async () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const traffic = new Traffic([parseDelay('write:widgets=1s')])
  const [began, landed] = [Date.now(), {}]
  const write = (name, resource) =>
    traffic.hold({kind: 'write', resource}).then(() => (landed[name] = Date.now() - began))
  write('deletion', 'widgets')
  await vi.advanceTimersByTimeAsync(10)
  write('finalizer', 'widgets')
  write('status', 'widgets/status')
  await vi.advanceTimersByTimeAsync(490)
  write('later', 'widgets')
  await vi.runAllTimersAsync()
  expect(landed).toEqual({status: 10, finalizer: 1010, deletion: 1110, later: 1500})
})

it("holds a clean-up's deletion of a collection, but leaves it out of the trace", () => {
  const traffic = new Traffic([parseDelay('write:jobs=1s')])
  const delayOf = path => traffic.delayMs(usesOf('DELETE', `/apis/batch/v1/namespaces/shop/${path}`).request)
  expect([delayOf('jobs'), delayOf('cronjobs/nightly')]).toEqual([1000, 0])
  expect(traffic.trace().written).toEqual(['cronjobs'])
})

it('has the search try last what only the set-up wrote', () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const traffic = new Traffic()
  for (const resource of ['shelves/status', 'widgets']) traffic.delayMs({kind: 'write', resource})
  vi.advanceTimersByTime(5)
  traffic.delayMs({kind: 'write', resource: 'widgets'})
  const order = candidatesFor(traffic.trace(Date.now()), ['no status']).map(({resource}) => resource)
  expect(order).toEqual(['widgets', 'shelves/status'])
})

it('counts the time for which any informer was held', () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const traffic = new Traffic([parseDelay('start=1s')])
  for (const laterMs of [0, 100, 5000]) {
    vi.advanceTimersByTime(laterMs)
    traffic.hold({kind: 'start', resource: 'widgets'})
  }
  expect(traffic.trace().startMs).toBe(2100)
})

it.skipIf(process.platform === 'win32')(
  'gives the port to a server that is started again beside the first',
  async () => {
    const [authority, warnings, probe] = [new Authority(), [], createServer()]
    await once(probe.listen(0, '127.0.0.1'), 'listening')
    const {port} = probe.address()
    await once(probe.close(), 'close')
    const proxies = new EnvtestProxies(authority, () => new Traffic(), {warn: text => warnings.push(text)})
    onTestFinished(() => proxies.close())
    const dir = folder({'apiserver.crt': authority.certificate, 'apiserver.key': authority.key})
    for (const pid of [process.pid, process.ppid]) {
      const file = `${proxies.variables({}).FLAKEGATE_PROXIES}/${pid}-${port}`
      const flags = ['--cert-dir=.', '--client-ca-file', 'apiserver.crt', `--secure-port=${port}`]
      writeFileSync(file, [dir, ...flags].join('\0'))
      renameSync(file, `${file}.ask`)
      await until(() => !existsSync(`${file}.ask`))
      expect([warnings, existsSync(`${file}.answer`)]).toEqual([[], true])
    }
  }
)
