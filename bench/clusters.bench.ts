// What the cluster recorder costs, through the built action, on a real API server with a stand-in kubelet. Linux only.
import {execFile, execFileSync} from 'node:child_process'
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import {promisify} from 'node:util'
import {afterAll, beforeAll, expect, test} from 'vitest'
import {runAction, startAction} from '../__tests__/support/bundle.ts'
import {kubectlEnv, startControlPlane} from '../__tests__/support/control-plane.ts'
import {folder} from '../__tests__/support/folders.ts'
import {startKubelet} from '../__tests__/support/kubelet.ts'
import {filesIn, processesWith, until} from '../__tests__/support/recording.ts'
import {remoteSuite} from '../__tests__/support/remote-suite.ts'
import {median} from './measure.mjs'

const PODS = 200
/** When the 100 s of each pod's log end. The search for leads reads 10 minutes around a test, and so all of it. */
const LOGS_END = Date.now()
const CHANGES_A_MINUTE = 2000
/** Long enough for the recorder to have taken in what the logs began with. */
const BACKLOG_MS = 3000
const MAPS = '/api/v1/namespaces/default/configmaps'
const logLine = number =>
  `level=info msg="reconciled" controller=widget object=shop/cart-${number} took=12ms`.padEnd(99, '.')
const pods = []
execFileSync(process.execPath, ['scripts/install-tools.mjs', 'kubernetes'], {stdio: 'inherit'})
const plane = await startControlPlane('bench', {watchSeconds: 1800})
const kubelet = await startKubelet(plane)

beforeAll(async () => {
  for (let index = 0; index < PODS; index++) {
    const pod = await kubelet.run('default', `pod-${index}`)
    for (let line = 0; line < 1000; line++) pod.main.print(logLine(line), LOGS_END - (1000 - line) * 100)
    pods.push(pod)
  }
  for (let index = 0; index < 20; index++) {
    await plane.create('/api/v1/namespaces/default/secrets', {
      metadata: {name: `s-${index}`},
      stringData: {value: crypto.randomUUID()}
    })
  }
})

afterAll(async () => {
  kubelet.close()
  await plane.stop()
})

/** Gives a condition: each log has been asked for since now. How many are followed depends on the host's inotify limit. */
function allAsked() {
  for (const pod of pods) pod.main.requests = 0
  return () => pods.every(pod => pod.main.requests > 0)
}

async function seconds(work) {
  const began = performance.now()
  await work()
  return (performance.now() - began) / 1000
}

function dumpTime(workspace, env) {
  const args = [`--kubeconfig=${join(workspace, 'config')}`, 'cluster-info', 'dump', '--all-namespaces']
  return seconds(() => promisify(execFile)('kubectl', [...args, `--output-directory=${folder()}`], {env}))
}

/** The median of the seconds that each gives. */
async function inTurns(measures) {
  const times = measures.map(() => [])
  for (let round = 0; round < 9; round++)
    for (const [index, measure] of measures.entries()) times[index].push(await measure())
  return times.map(median)
}

function wholeLogsIn(dir) {
  const isWhole = ([path, text]) => path.endsWith('/logs/app.log') && text.split('\n').length === 1001
  return Object.entries(filesIn(dir)).filter(isWhole).length
}

test('a snapshot of 200 pods with 100 kB of log each, with redaction and the search for leads', async () => {
  // All lines are searched in both cases. A test that ran as long as the logs also gets them in its folder and page.
  const report = (from, seconds) =>
    `<testsuite name="e2e"><testcase name="a" timestamp="${new Date(from).toISOString()}" time="${seconds}"><failure message="no"/></testcase></testsuite>`
  const reports = {
    'short.xml': report(LOGS_END - 1000, 1),
    'long.xml': report(LOGS_END - 100_000, 100)
  }
  const [workspace, env] = [folder({...reports, config: plane.kubeconfig()}), kubectlEnv()]
  const action = inputs => runAction(workspace, {reports: 'short.xml', 'test-outcome': 'failure', ...inputs}, {env})
  expect(wholeLogsIn((await action({kubeconfig: 'config'})).outputs['evidence-dir'])).toBe(PODS)
  const [dump, bare, short, long] = await inTurns([
    () => dumpTime(workspace, env),
    () => seconds(() => action({})),
    () => seconds(() => action({kubeconfig: 'config'})),
    () => seconds(() => action({kubeconfig: 'config', reports: 'long.xml'}))
  ])
  const added = time => `${(time - bare).toFixed(2)} s, ${((time - bare) / dump).toFixed(2)} of the dump`
  console.log(`kubectl cluster-info dump: ${dump.toFixed(2)} s; the action with no kubeconfig: ${bare.toFixed(2)} s`)
  console.log(
    `the snapshot, redacted and with all 200,000 lines searched for leads, adds ${added(short)} (target: under 1)`
  )
  console.log(`with all of them in the failed test's folder and page too: ${added(long)}`)
  expect((short - bare) / dump).toBeLessThan(1)
})

test('the same snapshot, where the logs were recorded while the tests ran', async () => {
  let [followed, failedAt, asked] = [false, 0, allAsked()]
  const suite = await remoteSuite(async () => {
    if (followed) await until(asked)
    if (followed) await sleep(BACKLOG_MS)
    failedAt = performance.now()
    return {failure: 'no'}
  })
  const [workspace, env] = [folder({...suite.files, config: plane.kubeconfig()}), kubectlEnv()]
  async function afterFailure(kubeconfig) {
    followed = kubeconfig !== ''
    await until(() => !pods.some(pod => pod.followed()))
    asked = allAsked()
    const {outputs} = await runAction(workspace, {...suite.inputs, retries: 0, kubeconfig}, {env})
    const took = (performance.now() - failedAt) / 1000
    expect(wholeLogsIn(outputs['evidence-dir'])).toBe(followed ? PODS : 0)
    return took
  }
  const [dump, bare, recorded] = await inTurns([
    () => dumpTime(workspace, env),
    () => afterFailure(''),
    () => afterFailure('config')
  ])
  expect(Date.now() - LOGS_END, 'the logs must still be in reach of the search for leads').toBeLessThan(500_000)
  const share = (recorded - bare) / dump
  console.log(
    `after a recorded run, it adds ${(recorded - bare).toFixed(2)} s, ${share.toFixed(2)} of the dump (target 0.5)`
  )
  expect(share).toBeLessThanOrEqual(0.5)
})

/** CPU seconds and resident MiB of some processes together. */
function usage(pids) {
  const total = read => pids.reduce((sum, pid) => sum + read(pid), 0)
  const ticks = pid => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13)
  return {
    cpu: total(pid => ticks(pid).reduce((sum, count) => sum + count / 100, 0)),
    mebibytes: total(pid => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024)
  }
}

/** One minute's load in `ms`: objects are made, changed and deleted, and each pod logs a line a second. */
async function load(minute, ms, pids) {
  const [began, before] = [Date.now(), usage(pids)]
  let mebibytes = 0
  for (let step = 0; step < CHANGES_A_MINUTE; step++) {
    const name = `m-${minute}-${Math.floor(step / 10)}`
    if (step % 10 === 0) await plane.create(MAPS, {metadata: {name}, data: {text: 'x'.repeat(2000)}})
    else if (step % 10 === 9) await plane.remove(`${MAPS}/${name}`)
    else await plane.patch(`${MAPS}/${name}`, {data: {step: `${step}`}})
    const lines = (PODS * 60) / CHANGES_A_MINUTE
    for (let line = step * lines; line < (step + 1) * lines; line++) pods[line % PODS].print(logLine(line))
    if (step % 50 === 0) mebibytes = Math.max(mebibytes, usage(pids).mebibytes)
    const wait = began + (ms * (step + 1)) / CHANGES_A_MINUTE - Date.now()
    if (wait > 0) await sleep(wait)
  }
  return {mebibytes, core: ((usage(pids).cpu - before.cpu) * 1000) / (Date.now() - began)}
}

test('recording 2,000 changes a minute and 200 logs', async () => {
  // Without --tenfold, the nine minutes after the first are played ten times as fast.
  const laterMs = process.env.BENCH_TENFOLD ? 60_000 : 6000
  const [minutes, asked] = [[], allAsked()]
  const suite = await remoteSuite(async () => {
    await until(asked)
    await sleep(BACKLOG_MS)
    const pids = [action.child.pid, ...processesWith(`--kubeconfig=${workspace}`)]
    for (let minute = 0; minute < 10; minute++) minutes.push(await load(minute, minute ? laterMs : 60_000, pids))
    console.log(`${pods.filter(pod => pod.followed()).length} logs were followed, and the rest polled`)
    return {failure: 'to keep the record'}
  })
  const workspace = folder({...suite.files, config: plane.kubeconfig()})
  const action = await startAction(workspace, {...suite.inputs, kubeconfig: 'config', retries: 0}, {env: kubectlEnv()})
  const files = filesIn(join((await action.done).outputs['evidence-dir'], 'clusters/bench/default'))
  const count = (pattern, line) =>
    Object.entries(files).reduce((sum, [path, text]) => sum + (pattern.test(path) ? text.match(line).length : 0), 0)
  expect(count(/^ConfigMap/, /\n/g)).toBe(10 * CHANGES_A_MINUTE)
  expect(count(/logs\/app/, /\n/g)).toBe(PODS * (1000 + 600))
  const [{core, mebibytes}] = minutes
  const peak = Math.max(...minutes.map(minute => minute.mebibytes))
  const growth = minutes.at(-1).mebibytes / mebibytes
  console.log(
    `the action and kubectl: ${(core * 100).toFixed(1)}% of a core (target 10%), ${peak.toFixed(0)} MiB at most (target 200)`
  )
  console.log(
    `MiB by minute: ${minutes.map(minute => minute.mebibytes.toFixed(0)).join(' ')}; last / first: ${growth.toFixed(2)} (target 1.15)`
  )
  expect.soft(core).toBeLessThan(0.1)
  expect.soft(peak).toBeLessThan(200)
  expect.soft(growth).toBeLessThan(1.15)
})
