// The recorder, through the built action, on two real API servers that close watches every few seconds.
import {once} from 'node:events'
import {readFileSync, writeFileSync} from 'node:fs'
import {request as sendRaw} from 'node:http'
import {createServer} from 'node:net'
import {join} from 'node:path'
import {afterAll, expect, it, onTestFinished} from 'vitest'
import {parse} from 'yaml'
import {startProxy} from '../../src/clusters/api/proxy.ts'
import {send} from '../../src/clusters/api/request.ts'
import {parseKubeconfig} from '../../src/clusters/kubeconfig.ts'
import {startArtifactServer} from '../support/artifact-server.ts'
import {runAction, startAction, TOKEN} from '../support/bundle.ts'
import {kubectlEnv, startControlPlane} from '../support/control-plane.ts'
import {folder, tool} from '../support/folders.ts'
import {seededKey} from '../support/keys.ts'
import {kubeconfigText} from '../support/kubeconfig.ts'
import {startKubelet} from '../support/kubelet.ts'
import {eventually, filesIn, processesWith, record, until} from '../support/recording.ts'
import {remoteSuite} from '../support/remote-suite.ts'

const RBAC = '/apis/rbac.authorization.k8s.io/v1'
const core = (namespace, plural) => `/api/v1/namespaces/${namespace}/${plural}`
const [host, member] = await Promise.all([startControlPlane('host'), startControlPlane('member')])
const [kubelet, memberKubelet] = await Promise.all([startKubelet(host), startKubelet(member)])

afterAll(async () => {
  for (const each of [kubelet, memberKubelet]) each.close()
  await Promise.all([host.stop(), member.stop()])
})

/** Starts the action with uploads on. `artifact()` gives the uploaded evidence as `{path: text}`. */
async function start(kubeconfigs, body, inputs = {}) {
  const [suite, server, temp] = [await remoteSuite(body), await startArtifactServer(), folder()]
  onTestFinished(() => server.close())
  const workspace = folder({...suite.files, ...kubeconfigs})
  const all = {...suite.inputs, kubeconfig: '*.config', upload: 'on-failure', ...inputs}
  const action = await startAction(workspace, all, {env: {...kubectlEnv(), ...server.env, RUNNER_TEMP: temp}})
  return {
    ...action,
    workspace,
    server,
    /** Waits until the record holds the text. */
    recorded: text => until(() => staged(temp).includes(text)),
    artifact() {
      expect(server.artifacts).toHaveLength(1)
      return Object.fromEntries(Object.entries(server.artifacts[0].files).map(([path, bytes]) => [path, `${bytes}`]))
    }
  }
}

function staged(dir) {
  try {
    return Object.values(filesIn(dir)).join('\n')
  } catch {
    // A file was renamed while it was being read.
    return ''
  }
}

/** The server closes a watch after one to two periods, so two in a row outlast any that is open now. */
async function outlastWatches(plane) {
  for (const _ of [1, 2]) await plane.call('GET', '/api/v1/namespaces/kube-public/configmaps?watch=true')
}

it('keeps what a flaky test deleted, on two clusters, and none of its secrets', async () => {
  const planted = {
    data: 'data-"quoted"-7c1e9a4b',
    applied: 'applied-earlier-5d2f8e1c',
    elsewhere: 'other-namespace-3b9a6f0d',
    shortLived: 'gone-in-a-moment-8e4c2a7f',
    variable: 'pod-variable-1f6d3c9e'
  }
  const key = seededKey('EC PRIVATE KEY', 121)
  for (const name of ['shop', 'vault']) await host.create('/api/v1/namespaces', {metadata: {name}})
  await member.create('/api/v1/namespaces', {metadata: {name: 'shop'}})
  await host.create(core('vault', 'secrets'), {metadata: {name: 'root'}, stringData: {value: planted.elsewhere}})
  const widget = '/apis/example.com/v1/namespaces/shop/widgets'
  let uid = ''

  async function test(attempt) {
    if (attempt > 1) return
    writeFileSync(join(action.workspace, 'late.config'), member.kubeconfig())
    await host.define('Widget')
    const made = {apiVersion: 'example.com/v1', kind: 'Widget', metadata: {name: 'cart'}, spec: {size: 1}}
    uid = (await host.create(widget, made)).metadata.uid
    await action.recorded(uid)
    await outlastWatches(host)
    await host.patch(`${widget}/cart`, {spec: {size: 2}})
    await host.remove(`${widget}/cart`)

    const applied = JSON.stringify({kind: 'Secret', stringData: {password: planted.applied}})
    await host.create(core('shop', 'secrets'), {
      metadata: {name: 'db', annotations: {'kubectl.kubernetes.io/last-applied-configuration': applied}},
      stringData: {password: planted.data, 'tls.key': key}
    })
    await host.create(core('shop', 'secrets'), {metadata: {name: 'brief'}, stringData: {value: planted.shortLived}})
    await host.remove(`${core('shop', 'secrets')}/brief`)
    const values = [...Object.values(planted), host.tokens.admin, member.tokens.admin, TOKEN]
    const spill = [...values, ...values.map(value => btoa(value)), key].join('\n')

    const env = [{name: 'DB_PASSWORD', value: planted.variable}]
    const first = await kubelet.run('shop', 'operator', {init: {migrate: 'schema is current'}, env})
    await until(first.followed)
    first.print(`${spill}\nout of memory soon`)
    await first.crash('OOMKilled')
    await action.recorded('out of memory soon')
    await first.restart()
    await until(first.followed)
    first.print('panic: cart has no owner')
    await first.remove()
    ;(await kubelet.run('shop', 'operator')).print('the replacement is healthy')
    const event = {involvedObject: {kind: 'Widget', name: 'cart', namespace: 'shop'}, reason: 'Orphaned'}
    await host.create(core('shop', 'events'), {metadata: {name: 'cart.1'}, ...event})
    await action.recorded('Widget/cart Normal Orphaned')
    await host.remove(`${core('shop', 'events')}/cart.1`)
    await host.create('/apis/coordination.k8s.io/v1/namespaces/shop/leases', {metadata: {name: 'leader'}})
    ;(await memberKubelet.run('shop', 'agent')).print('the member never got the cart')
    return {failure: `cart in shop was not ready; password ${planted.data}`, output: spill}
  }

  const configs = {'a.config': host.kubeconfig(), 'b.config': host.kubeconfig({context: 'host-again'})}
  const action = await start(configs, test, {namespaces: 'shop'})
  const run = await action.done
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  expect(run.warnings).toEqual([])
  const files = action.artifact()
  const shop = path => files[`clusters/host/shop/${path}`]

  const history = shop('Widget.example.com/cart/history.log')
  expect(history).toMatch(/ (created by e2e\.test|found) \{.*\n(.*\n)*.* spec\.size: 1 -> 2\n.* deleted \{/)
  expect(history).toContain(uid)
  expect(shop('Pod/operator/logs/migrate.log')).toContain('schema is current')
  expect(shop('Pod/operator/logs/app.log')).toMatch(/out of memory soon\n.*the replacement is healthy\n$/)
  expect(shop('Pod/operator/logs/app.restart-1.log')).toMatch(/^\S+Z panic: cart has no owner\n$/)
  expect(shop('events.log')).toContain('Widget/cart Normal Orphaned')
  expect(JSON.parse(shop('Secret/db/attempt-1.json')).data.password).toMatch(/^\[/)
  expect(files['clusters/member/shop/Pod/agent/logs/app.log']).toContain('the member never got the cart')
  expect(JSON.parse(files['clusters/member/_cluster/Node/node-1/attempt-1.json']).kind).toBe('Node')

  const paths = Object.keys(files)
  expect(paths.filter(path => path.endsWith('/cluster.json')).sort()).toEqual([
    'clusters/host/cluster.json',
    'clusters/member/cluster.json'
  ])
  expect(paths.filter(path => /\/(vault|Lease|ClusterRole|FlowSchema)\//.test(path))).toEqual([])
  const slice = paths
    .filter(path => path.startsWith('tests/'))
    .map(path => files[path])
    .join('\n')
  for (const text of ['panic: cart has no owner', 'spec.size', 'the member never got']) expect(slice).toContain(text)
  expect(files['index.html']).toContain('killed for lack of memory')

  const values = [...Object.values(planted), host.tokens.admin, member.tokens.admin, TOKEN]
  // The end of each is enough to find it in any escaping.
  const forbidden = [...values.flatMap(value => [value.slice(-9), btoa(value)]), key.split('\n')[1], 'managedFields']
  for (const text of forbidden)
    expect(
      paths.filter(path => files[path].includes(text)),
      text
    ).toEqual([])
})

it('records what a restricted user may read, and the healthy cluster beside a frozen one', async () => {
  await host.create('/api/v1/namespaces', {metadata: {name: 'team'}})
  await host.create(`${RBAC}/namespaces/team/roles`, {
    metadata: {name: 'pods'},
    rules: [{apiGroups: [''], resources: ['pods', 'pods/log'], verbs: ['get', 'list', 'watch']}]
  })
  await host.create(`${RBAC}/namespaces/team/rolebindings`, {
    metadata: {name: 'pods'},
    roleRef: {kind: 'Role', name: 'pods'},
    subjects: [{kind: 'User', name: 'limited'}]
  })
  onTestFinished(member.thaw)
  const configs = {
    'host.config': host.kubeconfig({user: 'limited', namespace: 'team'}),
    'member.config': member.kubeconfig()
  }
  const action = await start(configs, async attempt => {
    if (attempt > 1) return
    const [mine, theirs] = [await kubelet.run('team', 'web'), await memberKubelet.run('default', 'agent')]
    await until(mine.followed)
    mine.print('seen with few rights')
    await mine.remove()
    theirs.print('said before the freeze')
    await action.recorded('said before the freeze')
    member.freeze()
    return {failure: 'the member stopped answering'}
  })
  const run = await action.done
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  expect(run.warnings).toEqual([
    expect.stringMatching(/user of the cluster host may not read .*Secrets that cannot be read/),
    expect.stringContaining('The cluster member could not be read (No answer in 10s)')
  ])
  const files = action.artifact()
  expect(files['clusters/host/team/Pod/web/logs/app.log']).toContain('seen with few rights')
  expect(files['clusters/member/default/Pod/agent/logs/app.log']).toContain('said before the freeze')
  expect(JSON.parse(files['manifest.json']).gaps).toEqual(
    expect.arrayContaining([
      expect.objectContaining({kind: 'forbidden', what: 'host: nodes'}),
      expect.objectContaining({kind: 'timed-out', what: 'member: the snapshot after attempt 1'})
    ])
  )
  await until(() => processesWith(action.workspace).length === 0)
})

it('uploads nothing after a green run, and leaves no kubectl', async () => {
  let running = []
  const action = await start({'a.config': host.kubeconfig()}, () => {
    running = processesWith(`--kubeconfig=${action.workspace}`)
  })
  const run = await action.done
  expect(run.outputs.verdict, run.log).toBe('pass')
  expect(running).not.toEqual([])
  expect([action.server.artifacts, run.warnings]).toEqual([[], []])
  await until(() => processesWith(action.workspace).length === 0)
})

it('leaves no kubectl when it is killed, and a record that the post step uploads', async () => {
  let release = () => {}
  const action = await start({'a.config': host.kubeconfig()}, async () => {
    await host.create(core('default', 'secrets'), {metadata: {name: 'k'}, stringData: {value: 'killed-6a0e4d8b'}})
    await action.recorded('"name":"k"')
    ;(await kubelet.run('default', 'hung')).print('still waiting with killed-6a0e4d8b')
    await action.recorded('still waiting')
    action.child.kill('SIGKILL')
    await new Promise(resolve => (release = resolve))
  })
  const run = await action.done
  await until(() => processesWith(`--kubeconfig=${action.workspace}`).length === 0)
  release()
  await run.post()
  expect(action.artifact()['clusters/host/default/Pod/hung/logs/app.log']).toMatch(/still waiting with \[REDACTED\]\n$/)
})

it('takes a snapshot where an earlier step ran the tests', async () => {
  const pod = await kubelet.run('default', 'crashed')
  pod.print('first life')
  await pod.crash()
  await pod.restart()
  pod.print('second life')
  const report = '<testsuite name="e2e"><testcase name="a"><failure message="no"/></testcase></testsuite>'
  const workspace = folder({'report.xml': report, config: host.kubeconfig()})
  const inputs = {reports: 'report.xml', 'test-outcome': 'failure', kubeconfig: 'config'}
  const run = await runAction(workspace, inputs, {env: kubectlEnv()})
  expect(filesIn(join(run.outputs['evidence-dir'], 'clusters/host/default/Pod/crashed/logs'))).toEqual({
    'app.log': expect.stringMatching(/^\S+ first life\n$/),
    'app.restart-1.log': expect.stringMatching(/^\S+ second life\n$/)
  })
})

it('takes the snapshot of a hung test before it is stopped and cleans up', async () => {
  const maps = core('default', 'configmaps')
  await host.create(maps, {metadata: {name: 'awaited'}, data: {state: 'stuck'}})
  // The clean-up starts when the test's process ends.
  const server = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => server.close())
  await once(server, 'listening')
  const cleanedUp = once(server, 'connection')
    .then(([socket]) => new Promise(resolve => socket.resume().on('error', resolve).on('close', resolve)))
    .then(() => host.remove(`${maps}/awaited`))
  const source = `import {once} from 'node:events'
import {connect} from 'node:net'
import {test} from 'node:test'
const socket = connect(${server.address().port}, '127.0.0.1')
await once(socket, 'connect')
test('waits', () => once(socket, 'data'))`
  const workspace = folder({'a.test.mjs': source, config: host.kubeconfig()})
  const inputs = {run: 'node --test a.test.mjs', 'hang-timeout': '2s', retries: 0, kubeconfig: 'config'}
  const run = await runAction(workspace, inputs, {env: kubectlEnv()})
  await cleanedUp
  expect(run.result.tests[0].attempts[0].message, run.log).toMatch(/^Stuck at a\.test\.mjs/)
  const files = filesIn(run.outputs['evidence-dir'])
  expect(JSON.parse(files['clusters/host/default/ConfigMap/awaited/attempt-1.json']).data).toEqual({state: 'stuck'})
  expect(JSON.parse(files['manifest.json']).gaps.filter(({what}) => what.includes('snapshot'))).toEqual([])
})

it('adds to that snapshot what is made later in the round', async () => {
  await host.create(core('default', 'configmaps'), {metadata: {name: 'early'}})
  const source = `import pytest, subprocess, time
def kubectl(words): subprocess.run(["kubectl", "--kubeconfig=config", *words.split()], check=True)
@pytest.fixture
def maps():
    yield
    kubectl("label configmap early state=cleaned")
    kubectl("create configmap late")
def test_waits(maps): time.sleep(600)
`
  const workspace = folder({'test_a.py': source, config: host.kubeconfig()})
  const inputs = {run: tool('pytest', 'bin', 'pytest'), 'hang-timeout': '4s', retries: 0, kubeconfig: 'config'}
  const run = await runAction(workspace, inputs, {env: kubectlEnv()})
  const files = filesIn(join(run.outputs['evidence-dir'], 'clusters/host/default/ConfigMap'))
  expect(JSON.parse(files['early/attempt-1.json']).metadata.labels, run.log).toBeUndefined()
  expect(JSON.parse(files['late/attempt-1.json']).metadata.name).toBe('late')
})

it('records a cluster once that two addresses lead to, and a node that stops being ready', async () => {
  // The certificate is checked against this name, so the two contexts differ in where they seem to go.
  const other = host.kubeconfig({context: 'other'}).replace(/^( +)server:/m, '$1tls-server-name: kubernetes\n$&')
  const run = await record({'a.config': host.kubeconfig(), 'b.config': other}, {env: kubectlEnv()})
  await kubelet.setReady(false)
  await eventually(async () => {
    const changes = (await run.entries('Node/node-1')).flatMap(entry => entry.changes ?? [])
    expect(changes.filter(({path}) => !path.endsWith('lastTransitionTime'))).toEqual([
      {path: 'status.conditions[Ready].status', before: 'True', after: 'False'}
    ])
  })
  // Either address may be the slower one to answer.
  await eventually(async () => {
    const clusters = Object.entries(run.files()).filter(([path]) => path.endsWith('cluster.json'))
    expect(clusters.map(([, text]) => JSON.parse(text).contexts)).toEqual([['host', 'other']])
  })
  await run.stop()
})

it.each(['linux', 'win32'])('starts a kubectl the %s way that reads and refuses to write', async platform => {
  const file = join(folder({config: host.kubeconfig()}), 'config')
  const [context] = parseKubeconfig(file, readFileSync(file, 'utf8')).contexts
  const proxy = startProxy(context, kubectlEnv(), platform)
  onTestFinished(() => proxy.stop())
  const {prefix, ...target} = await proxy.endpoint
  let body = ''
  const request = {path: '/version', signal: new AbortController().signal, silenceMs: 60_000}
  await send({prefix, ...target}, {...request, onText: text => (body += text)}, new Set())
  expect(JSON.parse(body).major).toBe('1')
  const path = `${prefix}/api/v1/namespaces/kube-public`
  const [answer] = await once(sendRaw({...target, host: '127.0.0.1', method: 'DELETE', path}).end(), 'response')
  expect(`${Buffer.concat(await answer.toArray())}`).toBe('Forbidden\n')
})

it('logs in through a credential plugin, and ends one that hangs', async () => {
  const credential = {apiVersion: 'client.authentication.k8s.io/v1', kind: 'ExecCredential'}
  const plugins = folder({
    login: `#!/bin/sh\necho '${JSON.stringify({...credential, status: {token: host.tokens.admin}})}'`,
    hang: '#!/bin/sh\nwhile :; do sleep 1; done'
  })
  const using = (plane, plugin) => {
    const exec = {apiVersion: credential.apiVersion, command: join(plugins, plugin), interactiveMode: 'Never'}
    return plane.kubeconfig().replace(/token: .*/, `exec: ${JSON.stringify(exec)}`)
  }
  const configs = {'a.config': using(host, 'login'), 'b.config': using(member, 'hang')}
  const run = await record(configs, {env: kubectlEnv(), timing: {start: 1000}})
  await until(() => run.read('host/_cluster/Node/node-1/history.log'))
  await until(() => processesWith(join(plugins, 'hang')).length > 0)
  await run.stop()
  await until(() => processesWith(plugins).length === 0)
})

it('reaches a cluster whose server has a path, as behind a gateway', async () => {
  const file = join(folder({config: host.kubeconfig()}), 'config')
  const gateway = startProxy(parseKubeconfig(file, host.kubeconfig()).contexts[0], kubectlEnv(), 'win32')
  onTestFinished(() => gateway.stop())
  const {port, prefix} = await gateway.endpoint
  const config = kubeconfigText([{name: 'behind', server: `http://127.0.0.1:${port}${prefix}`}])
  const run = await record({'a.config': config}, {env: kubectlEnv(), watch: false})
  await run.snapshot(1)
  expect(run.read('behind/_cluster/Node/node-1/attempt-1.json')).toContain('"kind": "Node"')
})

it('finds a cluster whose context, server and user are in several files', async () => {
  const {contexts, clusters, users} = parse(host.kubeconfig())
  clusters[0].cluster['tls-server-name'] = 'only.this.name'
  const files = (name = 'kubernetes') => ({
    a: JSON.stringify({contexts}),
    b: JSON.stringify({clusters, users}).replace('only.this.name', name)
  })
  const options = {kubeconfig: ['auto'], env: {...kubectlEnv(), KUBECONFIG: 'a:b'}}
  const [right, wrong] = [await record(files(), options), await record(files('wrong'), options)]
  expect(right.read('host/_cluster/Node/node-1/history.log')).toContain('found')
  expect(wrong.log.warnings).toEqual([expect.stringMatching(/host could not be read .*certificate.*not wrong/)])
})

it('names the manager of each write, also of several in one second', async () => {
  const run = await record({'a.config': host.kubeconfig()}, {env: kubectlEnv()})
  const path = `${core('default', 'pods')}/raced`
  const spec = {containers: [{name: 'app', image: 'a'}]}
  await host.create(core('default', 'pods'), {metadata: {name: 'raced'}, spec}, 'test')
  const writes = ['operator', 'autoscaler', 'operator', 'autoscaler', 'autoscaler']
  for (const [step, manager] of writes.entries())
    await host.patch(path, {metadata: {labels: {[manager]: `${step}`}}}, manager)
  for (const image of ['b', 'c']) await host.patch(path, {spec: {containers: [{name: 'app', image}]}}, 'test')
  await host.patch(path, {metadata: {labels: {operator: null}}}, 'cleaner')
  await host.remove(path)
  await until(() => run.read('host/default/Pod/raced/history.log').includes(' deleted '))
  const managers = (await run.entries('Pod/raced')).map(({manager}) => manager)
  expect(managers.slice(0, 8)).toEqual(['test', ...writes, 'test', 'test'])
  expect(new Set(managers.slice(8))).toEqual(new Set([undefined]))
})

it('replays what happened to a new kind’s objects before it was watched', async () => {
  const run = await record({'a.config': member.kubeconfig()}, {env: kubectlEnv()})
  // With its kubectl frozen, the recorder hears of the kind only after the object has gone.
  const proxy = processesWith(join(run.cwd, 'a.config')).map(Number)
  expect(proxy).not.toEqual([])
  for (const pid of proxy) process.kill(pid, 'SIGSTOP')
  try {
    await member.define('Gadget')
    const gadgets = '/apis/example.com/v1/namespaces/default/gadgets'
    await member.create(gadgets, {apiVersion: 'example.com/v1', kind: 'Gadget', metadata: {name: 'brief'}, size: 1})
    await member.patch(`${gadgets}/brief`, {size: 2})
    await member.remove(`${gadgets}/brief`)
  } finally {
    for (const pid of proxy) process.kill(pid, 'SIGCONT')
  }
  const testHistory = async () => (await run.entries('Gadget/brief')).map(({text}) => text).join('\n')
  await eventually(async () => expect(await testHistory()).toMatch(/^created.*\n.*size: 1 .* 2.*\ndeleted.*$/))
  expect(await run.gaps()).toEqual([])
})

// The last test, since the member does not come back.
it('lets a server shut down, with no warning', async () => {
  const run = await record({'a.config': member.kubeconfig()}, {env: kubectlEnv(), timing: {stream: 600_000}})
  await member.shutDown()
  await run.snapshot(1)
  await run.stop()
  expect(run.log.warnings).toEqual([])
  expect(run.read('member/_cluster/Node/node-1/last-seen.json')).toContain('"kind": "Node"')
})
