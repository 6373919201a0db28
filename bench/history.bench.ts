// A large organisation's history: that it fits, and what a verdict and a green job pay for it.
import {writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {runAction} from '../__tests__/support/bundle.ts'
import {folder} from '../__tests__/support/folders.ts'
import {startGitServer} from '../__tests__/support/git-server.ts'
import {recordingOf, times} from '../__tests__/support/recordings.ts'
import {historyOf} from '../src/history/history.ts'
import {printFiles, printStore} from '../src/history/store-text.ts'
import {DAYS, flakes, RUNS_A_DAY, SHARDS, SUITE, shards, specs, VERSIONS, yearOfRuns} from './large-history.ts'
import {median, withUsage} from './measure.mjs'

const BRANCH = 'flakegate-history'
const content = yearOfRuns()

async function gitServer(files) {
  const remote = await startGitServer()
  onTestFinished(remote.close)
  if (files) remote.commit(BRANCH, Object.fromEntries(files))
  // A host keeps its objects packed.
  const pack = () => remote.git('repack', '-a', '-d', '--window=0')
  pack()
  await remote.write([recordingOf({flaky: ['a']})])
  pack()
  return remote
}

const report = body => ({
  'r.xml': `<testsuite name="${SUITE}"><testcase classname="${SUITE}" name="${specs[7].name}">${body}</testcase></testsuite>`
})

test('a year of 20,000 flaky tests, 256 labels and 500 runs a day loses no count and no state', () => {
  const history = historyOf(content)
  console.log(
    `Store: ${(printStore(content).length / 1e6).toFixed(1)} MB, in ${printFiles(content).size} files on a branch`
  )
  expect([content.runs, content.jobs.length, content.dropped]).toEqual([
    DAYS * RUNS_A_DAY,
    SHARDS * VERSIONS,
    undefined
  ])
  const testHistories = specs.map(({id}) => history.testHistory(id))
  const byLabel = testHistory => Object.values(testHistory.labels).reduce((total, label) => total + label.flakes, 0)
  expect(testHistories.map(testHistory => [testHistory.state, testHistory.flakes, byLabel(testHistory)])).toEqual(
    [...flakes.values()].map(count => ['flaky', count, count])
  )
})

test('a verdict reads the full store in under 2 s of CPU and 250 MiB, and a green job does not read it', async () => {
  const remote = await gitServer(printFiles(content))
  // Nearly as many runs as ever wait beside the branch.
  await remote.write(
    times(60, index => recordingOf({label: `e2e (v1.30, shard ${index % SHARDS})`, passed: []})).map((one, index) => {
      const passed = shards[index % SHARDS].map(({id}) => id)
      return {passed, result: {...one.result, counts: {...one.result.counts, total: passed.length}}}
    })
  )
  const path = join(folder(), 'flakes.json')
  writeFileSync(path, printStore(content))
  const files = {...report(`<failure message="${specs[7].message}"/>`), '.github/quarantine.yml': '- another test'}
  const judge = async store => {
    const inputs = {reports: 'r.xml', 'auto-quarantine': true, record: 'never', store}
    const runs = []
    while (runs.length < 7)
      runs.push(await withUsage(probe => runAction(folder(files), inputs, {env: {...remote.env, ...probe}})))
    return {...runs[0], cpu: median(runs.map(run => run.cpu))}
  }
  const without = await judge('none')
  for (const store of [`branch:${BRANCH}`, `file:${path}`]) {
    const {code, warnings, cpu, mebibytes} = await judge(store)
    console.log(
      `A verdict from the ${store.split(':')[0]}: ${cpu.toFixed(2)} s of CPU (${without.cpu.toFixed(2)} s with no store), ${mebibytes.toFixed(0)} MiB`
    )
    expect([without.code, code, warnings]).toEqual([1, 0, []])
    expect.soft(cpu - without.cpu).toBeLessThan(2)
    expect.soft(mebibytes).toBeLessThan(250)
  }

  const small = await gitServer()
  const bytes = []
  for (const server of [small, remote]) {
    server.bytes = 0
    const run = await runAction(folder(report('')), {reports: 'r.xml', store: `branch:${BRANCH}`}, {env: server.env})
    expect([run.code, run.warnings]).toEqual([0, []])
    bytes.push(server.bytes)
  }
  console.log(`A green job's traffic: ${bytes[0]} bytes with one test in the store, ${bytes[1]} with the full store`)
  expect(bytes[1] / bytes[0]).toBeLessThan(1.5)
})
