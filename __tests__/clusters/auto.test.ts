import {execFileSync, spawn} from 'node:child_process'
import {once} from 'node:events'
import {existsSync, writeFileSync} from 'node:fs'
import {basename, delimiter, dirname, join} from 'node:path'
import {describe, expect, it, onTestFinished} from 'vitest'
import {mergeContexts, parseKubeconfig} from '../../src/clusters/kubeconfig.ts'
import {isOnBridge, isOnLoopback} from '../../src/clusters/local.ts'
import {standInEnv, startApiServer} from '../support/api-server.ts'
import {folder} from '../support/folders.ts'
import {kubeconfigText} from '../support/kubeconfig.ts'
import {record, until} from '../support/recording.ts'

const auto = (env, options) => record({}, {kubeconfig: ['auto'], env: {...standInEnv(), ...env}, ...options})

describe('kubeconfig: auto', () => {
  it('records the clusters of the step and of each caller, and names the others', async () => {
    const [main, made, far, gone] = await Promise.all(['main', 'made', 'far', 'gone'].map(startApiServer))
    gone.die()
    const contexts = Object.entries({main, far, gone}).map(([name, {url, token}]) => ({name, server: url, token}))
    const config = kubeconfigText(contexts).replace(`server: ${far.url}\n`, `$&      proxy-url: ${far.url}\n`)
    const run = await auto({HOME: folder({'.kube/config': config})})
    await run.watch({env: {...standInEnv(), KUBECONFIG: 'made'}, cwd: folder({made: made.kubeconfig()})})
    expect(made.requests).toContain('GET /api/v1/pods?limit=250')
    await run.snapshot(1)
    for (const name of ['main', 'made'])
      expect(run.read(`${name}/_cluster/Node/node-1/attempt-1.json`)).toContain('node-1')
    expect(far.requests).toEqual([])
    expect(run.log.notices).toEqual([
      expect.stringMatching(/^The cluster far is not recorded.*not reached on loopback/),
      'The cluster gone is not recorded, since it is not running.'
    ])
    expect([run.log.warnings, (await run.gaps()).filter(({what}) => !what.endsWith('kubelet.log'))]).toEqual([[], []])
  })

  it('says so after a failure where it has found nothing', async () => {
    const run = await auto()
    expect(run.log.notices).toEqual([])
    await run.snapshot(1)
    await run.stop()
    expect([run.log.notices, run.log.warnings, await run.gaps()]).toEqual([
      [expect.stringContaining('found no cluster')],
      [],
      []
    ])
  })

  it.each([
    ['127.0.0.1:6443', true],
    ['localhost', true],
    ['[::1]:6443', true],
    ['0.0.0.0:6443', true],
    ['127.0.0.1.example.com', false],
    ['127.0.0.1@example.com', false],
    ['172.18.0.2:6443', false]
  ])('takes %s for loopback: %s', (host, expected) => {
    const [context] = parseKubeconfig('config', kubeconfigText([{name: 'a', server: `https://${host}`}])).contexts
    expect(isOnLoopback(context)).toBe(expected)
  })

  it.each([
    ['172.18.0.2:6443', true],
    ['10.88.3.4', true],
    ['[fc00:f853::2]:6443', true],
    ['172.19.0.2', false],
    ['192.168.1.7', false],
    ['10.1.0.5', false],
    ['[fe80::2]', false],
    ['172.18.0.2.example.com', false]
  ])('takes %s for a container of this machine: %s', (host, expected) => {
    const interfaces = {
      'br-0123456789ab': [{cidr: '172.18.0.1/16'}, {cidr: 'fc00:f853::1/64'}, {cidr: 'fe80::1/64'}],
      podman0: [{cidr: '10.88.0.1/16'}, {cidr: null}],
      'br-lan': [{cidr: '192.168.1.1/24'}],
      eth0: [{cidr: '10.1.0.4/16'}]
    }
    const [context] = parseKubeconfig('config', kubeconfigText([{name: 'a', server: `https://${host}`}])).contexts
    expect([isOnBridge(context, interfaces), isOnBridge({...context, proxied: true}, interfaces)]).toEqual([
      expected,
      false
    ])
  })

  it('records the clusters of files that the step wrote beside the one in use, and of no older file', async () => {
    const [old, member] = await Promise.all(['old', 'member'].map(startApiServer))
    const home = folder({'.kube/old.config': old.kubeconfig()})
    const written = Date.now()
    await until(() => Date.now() > written)
    const run = await auto({HOME: home})
    // A file's time may be a few milliseconds behind the clock, so it is written until it counts as new.
    await until(async () => {
      writeFileSync(join(home, '.kube/members.config'), member.kubeconfig())
      await run.watch({env: {...standInEnv(), HOME: home}, cwd: home})
      return member.requests.length > 0
    })
    expect([old.requests, run.log.warnings]).toEqual([[], []])
  })

  it('merges a list of files as kubectl does', () => {
    const files = {
      a: 'contexts: [{name: e2e, context: {cluster: c}}]',
      b: 'clusters: [{name: c, cluster: {server: "https://example.com"}}]',
      c: 'clusters: [{name: c, cluster: {server: "https://127.0.0.1"}}]'
    }
    expect(mergeContexts(Object.entries(files).map(file => parseKubeconfig(...file)))).toMatchObject([
      {name: 'e2e', server: 'https://example.com', file: `a${delimiter}b`}
    ])
  })
})

it.each(['refused', 'reset'])('lets go of a stopping server quietly, with its objects, if a check is %s', async how => {
  const api = await startApiServer()
  api.remove('/api/v1/nodes/node-1')
  const run = await record({'a.config': api.kubeconfig()}, {env: standInEnv()})
  await until(api.watchingAll)
  api.create('/api/v1/namespaces/default/configmaps', {metadata: {name: 'last'}})
  // A connection that waits to be accepted is reset when the port closes.
  const check = how === 'reset' && (await api.hold(/kube-system$/))
  const down = api.shutDown()
  if (check) check.socket.resetAndDestroy()
  await down
  await run.snapshot(1)
  await run.stop()
  expect(JSON.parse(run.read('main/default/ConfigMap/last/last-seen.json')).metadata.name).toBe('last')
  expect([run.log.warnings, await run.gaps()]).toEqual([[], []])
})

describe.skipIf(process.platform === 'win32')('the hook for envtest', () => {
  const SERVER =
    '#!/bin/sh\nfor word; do echo "$word"; case $word in --token-auth-file=*) cat "$(echo "$word" | cut -d= -f2)";; esac; done'
  const assets = folder({'kube-apiserver': SERVER, "it's mine": '#!/bin/sh\necho mine', 'own.csv': 'theirs,user,1'})
  const start = (env, ...args) => `${execFileSync(env.TEST_ASSET_KUBE_APISERVER, args, {env, cwd: assets})}`
  async function hooked(run, more) {
    const env = {...standInEnv(), ...more}
    return {...env, ...(await run.watch({env, cwd: run.cwd}))}
  }

  it('starts the program that envtest would have, keeps the suite’s own tokens, and goes with the recorder', async () => {
    const [run, api] = [await auto(), await startApiServer()]
    const env = await hooked(run, {KUBEBUILDER_ASSETS: assets})
    expect(start(env, '--help')).toBe('--help\n')
    expect(start(env, '--secure-port', new URL(api.url).port, '--token-auth-file', 'own.csv')).toMatch(
      /\nown\.csv\n(--audit-.*\n){4}--token-auth-file=.*\ntheirs,user,1\n\w+,flakegate,/
    )
    expect(start(env, '--secure-port', new URL(api.url).port, '--audit-log-path=own')).not.toContain('--audit-policy')
    expect(await run.watch({env, cwd: run.cwd})).toEqual({})
    expect(start(await hooked(run, {...env, TEST_ASSET_KUBE_APISERVER: join(assets, "it's mine")}))).toBe('mine\n')
    await run.stop()
    expect(existsSync(dirname(env.TEST_ASSET_KUBE_APISERVER))).toBe(false)
  })

  it('quotes why the audit log says that a write was refused, but never for a Secret', async () => {
    const [run, api] = [await auto(), await startApiServer()]
    const program =
      '#!/bin/sh\nfor word; do case $word in --audit-log-path=*) exec cat > "$(echo "$word" | cut -d= -f2)";; esac; done'
    const env = await hooked(run, {KUBEBUILDER_ASSETS: folder({'kube-apiserver': program})})
    const server = spawn(env.TEST_ASSET_KUBE_APISERVER, ['--secure-port', new URL(api.url).port], {env, cwd: assets})
    onTestFinished(() => server.kill())
    await until(api.watchingAll)
    const refuse = (resource, message) => {
      const about = {verb: 'create', userAgent: 'shop/v1', objectRef: {resource, namespace: 'default', name: 'db'}}
      const event = {...about, responseStatus: {code: 422, message}, requestReceivedTimestamp: new Date()}
      server.stdin.write(`${JSON.stringify(event)}\n`)
    }
    refuse('secrets', 'Invalid value: "plum-4471"')
    refuse('configmaps', `Invalid value: ${'plum-4471'.repeat(30)}`)
    const file = `envtest-${basename(assets)}/default/requests.log`
    await until(() => run.lines(file).length === 2)
    expect(run.lines(file)).toEqual([
      'Secret/db refused with 422 Unprocessable Entity: create by shop',
      'ConfigMap/db refused with 422 Unprocessable Entity: create by shop: Invalid value: …'
    ])
  })

  it('lists the kinds that were not yet watched when the server ended', async () => {
    const [run, api] = [await auto(), await startApiServer()]
    api.intercept = ({url}, response) => url.includes('/configmaps') && response.writeHead(429).end()
    const env = await hooked(run, {KUBEBUILDER_ASSETS: folder({'kube-apiserver': '#!/bin/sh\nexec cat'})})
    const server = spawn(env.TEST_ASSET_KUBE_APISERVER, ['--secure-port', new URL(api.url).port], {env})
    onTestFinished(() => server.kill())
    await until(() => api.watching('pods'))
    await run.watch({env, cwd: run.cwd})
    server.kill()
    await once(server, 'exit')
    api.die()
    await run.stop({drain: true})
    expect(await run.gaps()).toMatchObject([{what: expect.stringMatching(/: changes of configmaps$/)}])
    expect(run.log.warnings).toEqual([])
  })

  it.each([
    ['--ginkgo.parallel.process=2 --ginkgo.parallel.total=3', 'envtest-shop-p2'],
    ['-ginkgo.parallel.process=1 -ginkgo.parallel.total=1', 'envtest-shop']
  ])('names the server of a suite that was started with %s as %s', async (flags, name) => {
    const [run, api] = [await auto(), await startApiServer()]
    const env = await hooked(run, {KUBEBUILDER_ASSETS: folder({'kube-apiserver': '#!/bin/sh\nexec cat'})})
    const script = `"$TEST_ASSET_KUBE_APISERVER" --secure-port ${new URL(api.url).port}; true`
    const cwd = join(folder({'shop/suite_test.go': ''}), 'shop')
    const suite = spawn('/bin/sh', ['-c', script, 'shop.test', ...flags.split(' ')], {env, cwd})
    onTestFinished(() => suite.stdin.end())
    await until(() => api.watching('pods'))
    expect(JSON.parse(run.read(`${name}/cluster.json`)).contexts).toEqual([name])
  })

  it('names a server after as much of its folder as tells it from the earlier ones', async () => {
    const run = await auto()
    const env = await hooked(run, {KUBEBUILDER_ASSETS: folder({'kube-apiserver': '#!/bin/sh\nexec cat'})})
    const root = folder({'a/apps/v1/x': '', 'b/apps/v1/x': '', 'batch/v1/x': ''})
    for (const [path, name] of [
      ['a/apps/v1', 'envtest-v1'],
      ['batch/v1', 'envtest-batch-v1'],
      ['b/apps/v1', 'envtest-b-apps-v1']
    ]) {
      const api = await startApiServer()
      const server = spawn(env.TEST_ASSET_KUBE_APISERVER, ['--secure-port', new URL(api.url).port], {
        env,
        cwd: join(root, path)
      })
      onTestFinished(() => server.kill())
      await until(() => api.watching('pods'))
      expect(JSON.parse(run.read(`${name}/cluster.json`)).contexts).toEqual([name])
    }
  })

  it.each([
    ['kubeconfig names files', {}, {kubeconfig: ['*.config']}],
    ['contexts leaves it out', {}, {contexts: ['kind-*']}],
    ['the real program could not be found', {TEST_ASSET_ETCD: '/opt/etcd'}, {}]
  ])('is not set where %s', async (_, env, options) => {
    expect((await hooked(await auto({}, options), env)).TEST_ASSET_KUBE_APISERVER).toBeUndefined()
  })
})
