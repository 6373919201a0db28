// The faults of unseen-faults.ts, in one run of the built action: a first round, a retry and a confirmation.
// Each round has a real API server, started through the envtest wrapper. This process plays the tests and the
// operator, and reports as Ginkgo would. BENCH_KEEP names a folder for the evidence.
import {once} from 'node:events'
import {appendFileSync, cpSync} from 'node:fs'
import {createServer} from 'node:http'
import {join} from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import {expect, onTestFinished, test} from 'vitest'
import {runAction} from '../__tests__/support/bundle.ts'
import {apiClient, kubectlEnv, startControlPlane} from '../__tests__/support/control-plane.ts'
import {folder} from '../__tests__/support/folders.ts'
import {now, reportOf} from '../__tests__/support/scene.ts'
import {FAULTS, MANAGER, MEMBERS, NO_FAULTS} from './unseen-faults.ts'

const TARGETS = {first: 0.7, firstThree: 0.85, false: 0.1}
const TESTS = {...FAULTS, ...NO_FAULTS}
const RELAY = `const {TEST_ASSET_KUBE_APISERVER: wrapper, PORT} = process.env
require('node:http').get('http://127.0.0.1:' + PORT, {headers: {wrapper}}, async answer => {
  const report = await require('node:stream/consumers').text(answer)
  require('node:fs').writeFileSync('report.xml', report)
  process.exitCode = report.includes('<failure') ? 1 : 0
})`
const workspace = folder({'relay.cjs': RELAY, 'operator.log': ''})

const idOf = letters => Array.from({length: 5}, () => letters[Math.floor(Math.random() * letters.length)]).join('')
const log = (level, message, fields = '') =>
  appendFileSync(
    join(workspace, 'operator.log'),
    `time=${new Date().toISOString()} level=${level} msg="${message}" ${fields}\n`
  )

/** What a fault's `run` is given. */
function toolsFor(cluster, namespace, bad, steps) {
  const t = {
    ...{bad, namespace, log, create: cluster.create, patch: cluster.patch},
    limited: apiClient(cluster.url, cluster.tokens.limited, () => cluster.tls.cert),
    get: path => cluster.call('GET', path),
    put: (path, body) => cluster.call('PUT', path, body),
    remove: (path, agent) => cluster.call('DELETE', path, undefined, agent),
    status: (path, status, agent = 'operator') => cluster.patch(`${path}/status`, {status}, agent),
    finalize: name => t.put(`/api/v1/namespaces/${name}/finalize`, {metadata: {name}, spec: {finalizers: []}}),
    path: rest => `/api/v1/namespaces/${namespace}/${rest}`,
    pause: seconds => sleep(seconds * 1000),
    step: text => steps.push([now(), text]),
    equal(got, wanted) {
      if (got !== wanted) throw new Error(`Expected <${typeof got}>: ${got} to equal <${typeof wanted}>: ${wanted}`)
    },
    async until(step, isDone, seconds = 2.5) {
      t.step(step)
      for (const end = now() + seconds; !(await isDone()); await sleep(100))
        if (now() > end) throw new Error(`Timed out after ${seconds.toFixed(3)}s. Expected <bool>: false to be true`)
    },
    /** Creates a widget, which the operator then reconciles. */
    async widget(name, status, spec) {
      t.step('creating a widget')
      const widgets = `/apis/example.com/v1/namespaces/${namespace}/widgets`
      const body = {apiVersion: 'example.com/v1', kind: 'Widget', metadata: {name}, spec: {replicas: 2, ...spec}}
      const {uid} = (await t.create(widgets, body)).metadata
      log('info', 'Reconciling', `widget=${namespace}/${name}`)
      // A routine conflict, which the operator gets over.
      if (Math.random() < 0.3)
        await t.patch(`${widgets}/${name}`, {metadata: {resourceVersion: '1'}}, 'operator').catch(() => {})
      const facts = {observedGeneration: 1, syncedAt: new Date().toISOString(), instance: uid, tookMs: Date.now() % 97}
      await t.status(`${widgets}/${name}`, {conditions: [{type: 'Ready', status: 'True'}], ...facts, ...status})
      return `${widgets}/${name}`
    }
  }
  return t
}

/** As under envtest, a namespace that is deleted stays terminating. */
async function play(cluster, name, {run, mend}, bad) {
  const [from, steps, namespace] = [now(), [], `e2e-${idOf('bcdfghjklmnpqrstvwxz2456789')}`]
  const t = toolsFor(cluster, namespace, bad, steps)
  await t.create('/api/v1/namespaces', {metadata: {name: namespace}})
  const failure = await run(t).then(
    () => undefined,
    error => error.message
  )
  const to = now()
  await sleep(50)
  await mend?.(t).catch(() => {})
  await t.remove(`/api/v1/namespaces/${namespace}`)
  return {name, from, to, steps, failure, cleanUp: now() - to}
}

/** A test that passes by making things go wrong. */
async function provoke(t) {
  const widget = await t.widget('broken')
  await t.status(widget, {phase: 'Failed', conditions: [{type: 'Ready', status: 'False', message: 'no such image'}]})
  await t.create(t.path('configmaps'), {metadata: {name: 'Not Valid'}}).catch(() => {})
  t.log('error', 'The image is invalid', `widget=${t.namespace}/broken`)
}

async function setUp(cluster) {
  await cluster.define('Widget', {subresources: {status: {}}})
  await cluster.define('Member', {scope: 'Cluster'})
  const create = (path, name, fields) => cluster.create(path, {metadata: {name}, ...fields})
  await create('/api/v1/namespaces', 'system')
  await create('/api/v1/namespaces/system/configmaps', 'settings', {data: {network: 'bridge'}})
  await create('/api/v1/namespaces/system/pods', MANAGER.split('/').at(-1), {
    spec: {containers: [{name: 'app', image: 'app'}]}
  })
  await create('/apis/storage.k8s.io/v1/storageclasses', 'standard', {provisioner: 'example.com/disk'})
  for (const name of ['worker-1', 'worker-2']) await create('/api/v1/nodes', name)
  for (const name of ['east', 'west'])
    await create(MEMBERS, name, {apiVersion: 'example.com/v1', kind: 'Member', spec: {}})
}

async function playRound(round, wrapper) {
  const cluster = await startControlPlane('envtest', {wrapper, watchSeconds: 600})
  onTestFinished(cluster.stop)
  await setUp(cluster)
  const letters = 'abcdefghijklmnopqrstuvwxyz'
  const noise = [
    setInterval(() => log('info', `Synced the cache of shard ${idOf(letters)}`), 130),
    setInterval(() => log('error', `Lost session ${idOf(letters)} and will reconnect`), 1700)
  ]
  await sleep(4000)
  const [bad, whole, specs] = [round === 1, round !== 2, []]
  for (const [index, [name, fault]] of Object.entries(TESTS).entries()) {
    if (whole && index % 3 === 0) specs.push(await play(cluster, `rejects bad image ${index}`, {run: provoke}, bad))
    if (whole && fault.before) specs.push(await play(cluster, fault.before.name, fault.before, bad))
    const beside = whole && fault.beside ? [play(cluster, fault.beside.name, fault.beside, bad)] : []
    if (beside.length > 0) await (bad ? sleep(400) : beside[0])
    specs.push(...(await Promise.all([play(cluster, name, fault, bad), ...beside])))
  }
  for (const timer of noise) clearInterval(timer)
  await sleep(1000)
  await cluster.stop()
  return reportOf(specs)
}

test('faults that the leads were not tuned on', async () => {
  let round = 0
  const server = createServer(async ({headers}, response) => response.end(await playRound(++round, headers.wrapper)))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const inputs = {run: 'node relay.cjs "$@"', reports: 'report.xml', logs: 'operator.log', kubeconfig: 'auto'}
  const limits = {confirm: 'always', 'max-failures': 30, 'rerun-timeout': '30m'}
  const env = {...kubectlEnv(), PORT: `${server.address().port}`}
  const run = await runAction(workspace, {...inputs, ...limits}, {env})
  if (process.env.BENCH_KEEP) cpSync(run.outputs['evidence-dir'], process.env.BENCH_KEEP, {recursive: true})
  expect([round, run.outputs.flaky], run.log).toEqual([3, `${Object.keys(TESTS).length}`])

  const outcomes = run.result.tests.map(({name, leads}) => {
    const {cause, effect} = TESTS[name.replace('[It] ', '')]
    const texts = leads.map(({text, quote = ''}) => `${text} ${quote}`)
    const marks = texts.map(text => (cause?.test(text) ? 'cause' : effect?.test(text) ? 'effect' : 'false'))
    console.log(`${name}:\n  ${texts.map((text, at) => `[${marks[at]}] ${text}`).join('\n  ') || 'no lead'}`)
    return marks
  })
  const [faults, all] = [Object.keys(FAULTS).length, outcomes.flat()]
  const [first, firstThree] = [1, 3].map(
    count => outcomes.filter(marks => marks.slice(0, count).includes('cause')).length
  )
  const wrong = all.filter(mark => mark === 'false').length
  console.log(
    `${faults} faults: the cause is the first lead in ${first}, and in the first three in ${firstThree}. ${wrong} of ${all.length} leads are false.`
  )
  expect(first / faults).toBeGreaterThanOrEqual(TARGETS.first)
  expect(firstThree / faults).toBeGreaterThanOrEqual(TARGETS.firstThree)
  expect(wrong / all.length).toBeLessThan(TARGETS.false)
})
