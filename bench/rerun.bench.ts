// On a suite of 200 slow tests with 2 flakes: the time from the failed run to the verdict, as a share of a whole run.
// The first run meets flakes that history does not know, and confirms them with a whole run; year.bench.ts has the
// targets for that. The second meets them again.
import {join} from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import {test} from 'vitest'
import {startAction} from '../__tests__/support/bundle.ts'
import {folder} from '../__tests__/support/folders.ts'
import {compile, container, ginkgoSuite, goPackage, goWorkspace} from '../__tests__/support/go-workspace.ts'
import {times} from '../__tests__/support/recordings.ts'

const PAUSE = 'time.Sleep(500 * time.Millisecond)'
/** 25 containers or parent tests, of 8 tests each. */
const blocks = times(25, block =>
  times(8, at => [`t${8 * block + at}`, [50, 150].includes(8 * block + at) ? 'flake' : 'pass'])
)
const containers = blocks.map((tests, block) =>
  container(
    `part ${block}`,
    ...tests.map(([key, does]) => `It("${key}", func() { ${PAUSE}; step("${key}", "${does}") })`)
  )
)
const subtest = ([key, does], at) =>
  `t.Run("${'abcdefgh'[at]}", func(t *testing.T) { ${PAUSE}; step(t, "${key}", "${does}") })`
const parents = blocks.map(
  (tests, block) => `func TestPart${block}(t *testing.T) {\n${tests.map(subtest).join('\n')}\n}`
)

// The tests sleep, so the two suites can share the machine. One starts later, or their reruns would compete for it.
test.concurrent.for([
  ['ginkgo ./e2e', ginkgoSuite('e2e', containers, {uses: ['time']}), 'Ginkgo ran 1 suite', 0],
  ['go test ./e2e', goPackage('e2e', parents.join('\n'), ['time']), 'FAIL\texample.com/shop/e2e', 40_000]
])('%s', {timeout: 900_000}, async ([run, files, lastLine, delay], {expect}) => {
  await sleep(delay)
  const space = goWorkspace(files)
  // A second whole run would find the build cache warm.
  compile(space, './e2e')
  const store = `file:${join(folder(), 'flakes.json')}`
  for (const [id, flakes] of [
    [1, 'unknown'],
    [2, 'known']
  ]) {
    const env = {
      ...space.env,
      RUN_LOG: join(folder(), 'ran.log'),
      GITHUB_RUN_ID: `${id}`,
      GITHUB_SHA: `${id}`.repeat(40)
    }
    const started = performance.now()
    const action = await startAction(space.workspace, {run, store}, {env})
    await action.printed(lastLine)
    const failed = performance.now()
    const {outputs, log} = await action.done
    const [whole, verdict] = [failed - started, performance.now() - failed].map(ms => ms / 1000)
    const share = (100 * verdict) / whole
    console.log(
      `${run}, ${flakes} flakes: a whole run ${whole.toFixed(1)} s, then ${verdict.toFixed(1)} s to the verdict: ${share.toFixed(1)}%`
    )
    expect(outputs).toMatchObject({verdict: 'pass', flaky: '2'})
    expect(log.includes('confirming')).toBe(flakes === 'unknown')
    if (flakes === 'known') expect.soft(share).toBeLessThanOrEqual(2)
  }
})
