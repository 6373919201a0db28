// Jobs that finish together: each result is stored exactly once, and nobody waits four times as long as a lone writer.
import {expect, onTestFinished, test} from 'vitest'
import {startGitServer} from '../__tests__/support/git-server.ts'
import {recordingOf, times} from '../__tests__/support/recordings.ts'

// Real jobs have a machine each, and wait for their requests. Here all writers and the server share one machine's
// cores, so the delay of a request grows with their number. The count of requests gives the ratio at any delay.
test.each([
  [64, 1000],
  [256, 4000]
])('%d writers, at %d ms a request', async (writers, latency) => {
  const remote = await startGitServer()
  onTestFinished(remote.close)
  async function job(name) {
    const started = performance.now()
    await remote.write([recordingOf({flaky: ['a'], label: `e2e (${name})`})], `git/${name}`)
    return {seconds: (performance.now() - started) / 1000, requests: remote.requestsOf.get(`git/${name}`)}
  }
  await job('first')
  remote.latency = latency
  const alone = await job('alone')
  const together = await Promise.all(times(writers, job))
  remote.latency = 0
  const [seconds, requests] = ['seconds', 'requests'].map(key => Math.max(...together.map(one => one[key])))
  console.log(
    `${writers} writers: the longest wait is ${(seconds / alone.seconds).toFixed(1)} times that of one alone, ` +
      `and the most requests are ${requests}, against ${alone.requests}`
  )
  const counted = async () => (await remote.history()).testHistory('pkg::a').flakes
  expect(await counted()).toBe(writers + 2)
  await job('later')
  expect([await counted(), remote.beside('runs').length < 64]).toEqual([writers + 3, true])
  expect(requests / alone.requests).toBeLessThanOrEqual(4)
  expect(seconds / alone.seconds).toBeLessThanOrEqual(4)
})
