// A full matrix, 256 results of 2,000 tests each, against local servers: one push, in under 10 s.
import {expect, test} from 'vitest'
import {startArtifactServer} from '../__tests__/support/artifact-server.ts'
import {runAction} from '../__tests__/support/bundle.ts'
import {folder} from '../__tests__/support/folders.ts'
import {startGitServer} from '../__tests__/support/git-server.ts'
import {recordingOf, times, written} from '../__tests__/support/recordings.ts'
import {packResult} from '../src/github/collect/hand-over.ts'
import {withUsage} from './measure.mjs'

const names = times(2000, index => `the scheduler places pod number ${index} on a node that has room for it`)

async function collect(jobs) {
  const [remote, service] = await Promise.all([startGitServer(), startArtifactServer()])
  remote.commit('flakegate-history', {'flakes.json': written(undefined, [recordingOf({flaky: names.slice(0, 500)})])})
  for (let job = 0; job < jobs; job++) {
    const {name, text} = packResult(
      recordingOf({label: `e2e (${job})`, flaky: [names[job]], passed: names.toSpliced(job, 1)})
    )
    await service.put({name, files: {'result.json': text}}).zip
  }
  const inputs = {mode: 'collect', 'expect-jobs': jobs, store: 'branch:flakegate-history'}
  const run = await withUsage(probe => runAction(folder(), inputs, {env: {...service.env, ...remote.env, ...probe}}))
  expect([run.code, run.warnings, Number(run.outputs.total), remote.pushes]).toEqual([0, [], jobs * names.length, 1])
  expect((await remote.history()).testHistory(`pkg::${names[0]}`)).toMatchObject({runs: jobs + 1, flakes: 2})
  console.log(
    `Results: ${jobs}; ${run.wall.toFixed(2)} s, ${run.cpu.toFixed(2)} s of CPU, ${run.mebibytes.toFixed(0)} MiB, 1 push`
  )
  remote.close()
  service.close()
  return run
}

test('256 results are merged in one push', async () => {
  const [one, all] = [await collect(1), await collect(256)]
  console.log(`256 results take ${(all.cpu / one.cpu).toFixed(1)} times the CPU of one`)
  expect(all.cpu / one.cpu).toBeLessThan(10)
  expect(all.wall).toBeLessThan(10)
})
