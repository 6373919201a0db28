// Many processes at once, and processes that are killed: too heavy for the default tests.
import {readFileSync, watch} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {MOST_COMMITS} from '../../src/history/branch/snapshot.ts'
import {runAction, runCli, startAction, startCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {startGitServer} from '../support/git-server.ts'
import {historyIn, recordingOf, times, written} from '../support/recordings.ts'

const REPORT =
  '<testsuite name="s"><testcase classname="c" name="a"><flakyFailure message="boom"/></testcase></testsuite>'
const job = (remote, label) => [
  folder({'r.xml': REPORT}),
  {reports: 'r.xml', store: 'branch:flakegate-history', label},
  {env: remote.env}
]
const check = path => [folder({'r.xml': REPORT}), ['check', 'r.xml', '--store', `file:${path}`]]
const flakesIn = text => historyIn(text).testHistory('c::a')?.flakes ?? 0

async function gitServer() {
  const remote = await startGitServer()
  onTestFinished(remote.close)
  return remote
}

test('twenty jobs write to one branch at once, while its old commits are dropped', async () => {
  const remote = await gitServer()
  remote.commit('flakegate-history', {'flakes.json': written(undefined, [])}, MOST_COMMITS)
  const runs = await Promise.all(times(20, index => runAction(...job(remote, `job ${index}`))))
  expect(runs.flatMap(run => run.warnings)).toEqual([])
  expect((await remote.history()).testHistory('c::a')).toMatchObject({runs: 20, flakes: 20})
  expect(Number(remote.git('rev-list', '--count', 'flakegate-history'))).toBeLessThan(20)
  remote.git('fsck', '--strict')
})

test('twenty processes write to one file at once', async () => {
  const path = join(folder(), 'flakes.json')
  const runs = await Promise.all(times(20, () => runCli(...check(path))))
  expect(runs.filter(run => run.stderr.includes('warning'))).toEqual([])
  expect(flakesIn(readFileSync(path, 'utf8'))).toBe(20)
})

test('a job killed in its push leaves a whole branch', async () => {
  const remote = await gitServer()
  await runAction(...job(remote, 'first'))
  const doomed = await startAction(...job(remote, 'killed'))
  remote.beforePush = async () => {
    remote.beforePush = undefined
    doomed.child.kill('SIGKILL')
  }
  expect((await doomed.done).signal).toBe('SIGKILL')
  expect((await runAction(...job(remote, 'next'))).warnings).toEqual([])
  expect(Object.keys((await remote.history()).testHistory('c::a').labels)).toEqual(
    expect.arrayContaining(['first', 'next'])
  )
  remote.git('fsck', '--strict')
})

test('a process killed in its write leaves a whole file, and the next gets its lock', async () => {
  const dir = folder({'flakes.json': written(undefined, [recordingOf({flaky: times(1000, index => `test ${index}`)})])})
  const path = join(dir, 'flakes.json')
  const doomed = startCli(...check(path))
  const watcher = watch(dir, (_, name) => name?.endsWith('.tmp') && doomed.child.kill('SIGKILL'))
  await doomed.done
  watcher.close()
  const before = flakesIn(readFileSync(path, 'utf8'))
  expect((await runCli(...check(path))).stderr).not.toContain('warning')
  expect(historyIn(readFileSync(path, 'utf8')).testHistories()).toHaveLength(1001)
  expect(flakesIn(readFileSync(path, 'utf8'))).toBe(before + 1)
})
