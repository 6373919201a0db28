// The proxy and the webhook, at one real API server. A time is only ever checked against its lower bound.
import {once} from 'node:events'
import {existsSync, readdirSync, rmSync} from 'node:fs'
import {connect} from 'node:http2'
import {request} from 'node:https'
import {join} from 'node:path'
import {createInterface} from 'node:readline'
import {json} from 'node:stream/consumers'
import {afterAll, beforeAll, describe, expect, it, onTestFinished} from 'vitest'
import {Authority} from '../../src/clusters/delays/certificate.ts'
import {parseDelay} from '../../src/clusters/delays/delay.ts'
import {openDelays} from '../../src/clusters/delays/delays.ts'
import {startCli} from '../support/bundle.ts'
import {kubectlEnv, startControlPlane} from '../support/control-plane.ts'
import {folder} from '../support/folders.ts'
import {kubeconfigText} from '../support/kubeconfig.ts'
import {until} from '../support/recording.ts'

const MAPS = '/api/v1/namespaces/default/configmaps'
const SECRETS = '/api/v1/namespaces/default/secrets'
const WEBHOOKS = '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations'
const WHO = '/apis/authentication.k8s.io/v1/selfsubjectreviews'

const authority = new Authority()
const as = (name, groups, issuer = authority) => ({key: issuer.key, cert: issuer.issue({name, groups})})
const ADMIN = as('root', ['system:masters'])
const named = name => ({metadata: {name}})
let [delays, cluster] = []

async function open(env) {
  const warnings = []
  const caller = {env: {...kubectlEnv(), ...env}, cwd: folder()}
  const opened = await openDelays({...caller, log: {warn: text => warnings.push(text)}})
  return {...opened, caller, warnings, hold: (...texts) => opened.set(texts.map(parseDelay))}
}

async function timed(action) {
  const began = performance.now()
  await action()
  return performance.now() - began
}

const tls = client => ({ca: authority.certificate, servername: 'kubernetes', ...client})

/** Over HTTP/2, as client-go asks. */
async function ask(client, method, path, body, headers) {
  const session = connect(cluster.url, tls(client))
  onTestFinished(() => session.destroy())
  const stream = session.request(
    {':method': method, ':path': path, 'content-type': 'application/json', ...headers},
    {endStream: !body}
  )
  if (body) stream.end(JSON.stringify(body))
  const [answer] = await once(stream, 'response')
  return {status: answer[':status'], headers: answer, stream}
}

beforeAll(async () => {
  delays = await open()
  const variables = delays.variables(delays.caller)
  cluster = await startControlPlane('delayed', {
    wrapper: variables.TEST_ASSET_KUBE_APISERVER,
    variables,
    watchSeconds: 600,
    flags: {'client-ca-file': 'clients.crt'},
    files: {
      'clients.crt': authority.certificate,
      'tls/apiserver.crt': authority.issue({name: 'server', host: 'kubernetes'}) + authority.certificate,
      'tls/apiserver.key': authority.key
    }
  })
})
afterAll(() => Promise.all([cluster?.stop(), delays.close()]))

describe('the proxy', () => {
  it('leaves each client who it is', async () => {
    const who = async (client, headers) => {
      const {status, stream} = await ask(client, 'POST', WHO, {}, headers)
      const {username, groups} = (await json(stream)).status.userInfo ?? {}
      return username ? [username, ...groups] : status
    }
    expect(await who(as('zoë', ['a, b', 'c']))).toEqual(['zoë', 'a, b', 'c', 'system:authenticated'])
    expect(await who({}, {authorization: `Bearer ${cluster.tokens.limited}`})).toEqual([
      'limited',
      'system:authenticated'
    ])
    const other = {'impersonate-user': 'max', 'impersonate-group': ['x', 'y']}
    expect(await who(ADMIN, other)).toEqual(['max', 'x', 'y', 'system:authenticated'])
    expect(await who(as('zoë'), other)).toBe(403)
    expect(await who({})).toBe(403)
    expect(await who(as('root', ['system:masters'], new Authority()))).toBe(401)
  })

  it('passes on large bodies, the body of a deletion, warnings and WebSockets', async () => {
    const data = {text: 'é'.repeat(400_000)}
    const made = await ask(ADMIN, 'POST', MAPS, {...named('large'), data, odd: 1, odder: 2})
    expect(made.headers.warning).toMatch(/odd.*odder/)
    expect((await json(made.stream)).data).toEqual(data)
    expect((await ask(ADMIN, 'DELETE', `${MAPS}/large`, {preconditions: {uid: 'another'}})).status).toBe(409)

    const headers = {
      connection: 'Upgrade',
      upgrade: 'websocket',
      origin: 'https://localhost',
      'sec-websocket-version': 13,
      'sec-websocket-key': btoa('sixteen bytes...')
    }
    const watch = request(`${cluster.url}/api/v1/namespaces?watch=1&resourceVersion=0`, {...tls(ADMIN), headers}).end()
    const [, socket, head] = await once(watch, 'upgrade')
    expect(String(head.length > 0 ? head : await once(socket, 'data'))).toContain('"type":"ADDED"')
    socket.destroy()
  })

  it('holds only the writes that were named, before they land', async () => {
    await delays.hold('write:configmaps=1h', 'write:namespaces/status=300ms')
    ask(ADMIN, 'POST', MAPS, named('never')).catch(() => {})
    await until(() => delays.trace().held === 1)
    await cluster.create(SECRETS, named('prompt'))
    await expect(cluster.call('GET', `${MAPS}/never`)).rejects.toThrow('404')
    expect(await timed(() => cluster.patch('/api/v1/namespaces/default/status', {}))).toBeGreaterThan(295)
    await cluster.create('/apis/coordination.k8s.io/v1/namespaces/default/leases', named('lead'))
    const written = ['configmaps', 'secrets', 'namespaces/status']
    expect(delays.trace()).toEqual({
      reached: true,
      written,
      setUp: [],
      watched: [],
      informers: false,
      held: 2,
      startMs: 0
    })
  })

  it('lags a watch in order, and holds the first request of an informer', async () => {
    await delays.hold('watch:configmaps=400ms', 'start=300ms')
    expect(await timed(() => cluster.call('GET', `${SECRETS}?resourceVersion=0`))).toBeGreaterThan(295)
    const {resourceVersion} = (await cluster.call('GET', MAPS)).metadata
    const {stream} = await ask(ADMIN, 'GET', `${MAPS}?watch=true&resourceVersion=${resourceVersion}`)
    const lines = createInterface(stream)[Symbol.asyncIterator]()
    await cluster.create(MAPS, named('first'))
    const lag = await timed(async () => {
      await cluster.create(MAPS, named('second'))
      for (const name of ['first', 'second'])
        expect(JSON.parse((await lines.next()).value).object).toMatchObject(named(name))
    })
    expect(lag).toBeGreaterThan(395)
    expect(delays.trace()).toMatchObject({watched: ['configmaps'], informers: true})
    expect(delays.warnings).toEqual([])
  })
})

describe('the webhook', () => {
  const webhooks = async () => (await cluster.call('GET', WEBHOOKS)).items
  const context = (name, user) => ({
    name,
    server: cluster.url,
    serverName: 'kubernetes',
    ca: authority.certificate,
    token: cluster.tokens[user]
  })
  const kubeconfig = (...contexts) => join(folder({config: kubeconfigText(contexts)}), 'config')
  beforeAll(() => delays.hold())

  it('is added once, by a user who may, holds writes, and is removed though the kubeconfig has gone', async () => {
    const KUBECONFIG = kubeconfig(context('guest', 'limited'), context('kind', 'admin'), context('alias', 'admin'))
    const local = await open({KUBECONFIG})
    onTestFinished(local.close)
    await local.hold()
    await local.hold('write:configmaps=300ms', 'write:secrets=1h')
    expect(await webhooks()).toMatchObject([{webhooks: [{failurePolicy: 'Ignore'}]}])
    expect(await timed(() => cluster.create(MAPS, named('late')))).toBeGreaterThan(295)
    await cluster.patch('/api/v1/namespaces/default/status', {})
    expect(local.trace()).toMatchObject({reached: true, watched: [], held: 1})
    expect(local.trace().written).toEqual(expect.arrayContaining(['configmaps', 'namespaces/status']))

    const held = cluster.create(SECRETS, named('held'))
    await until(() => local.trace().held === 2)
    rmSync(KUBECONFIG)
    await local.close()
    expect(await held).toMatchObject(named('held'))
    expect(await webhooks()).toEqual([])
    expect(local.warnings).toEqual([
      expect.stringMatching(/^Writes to the cluster guest cannot be delayed: .*forbidden/)
    ])
  })

  it('lets writes through, and is removed, after a kill', async () => {
    const env = {...kubectlEnv(), KUBECONFIG: kubeconfig(context('kind', 'admin')), TMPDIR: folder()}
    const flags = ['--test', 'passes', '--delay', 'write:configmaps=1h', '--duration', '1h']
    const workspace = folder({'a.test.js': "require('node:test')('passes', () => {})"})
    const cli = startCli(workspace, ['stress', ...flags, '--', 'node', '--test'], env)
    onTestFinished(() => cli.child.kill('SIGKILL'))
    await until(async () => (await webhooks())[0]?.webhooks[0].timeoutSeconds === 30)
    const write = cluster.create(MAPS, named('killed'))
    cli.child.kill('SIGKILL')
    expect(await write).toMatchObject(named('killed'))
    await until(() => !readdirSync(env.TMPDIR).some(name => name.includes('webhook')))
    expect(await webhooks()).toEqual([])
  })

  it('is not put into a cluster that `kubeconfig: auto` would not record', async () => {
    const called = join(folder(), 'called')
    const PATH = folder({kubectl: `#!/bin/sh\n: >'${called}'\nexit 1`})
    const KUBECONFIG = kubeconfig({...context('shared', 'admin'), server: 'https://cluster.invalid'})
    const remote = await open({KUBECONFIG, PATH})
    await remote.hold('write:configmaps=1s')
    expect(remote.trace().reached).toBe(false)
    await remote.close()
    expect(existsSync(called)).toBe(false)
  })
})
