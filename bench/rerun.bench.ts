// On a suite of 200 slow tests with 2 flakes, the time from the failed run to the verdict is at most 5% of a whole run.
import {join} from 'node:path'
import {test} from 'vitest'
import {startAction} from '../__tests__/support/bundle.ts'
import {folder} from '../__tests__/support/folders.ts'
import {compile, container, ginkgoSuite, goPackage, goWorkspace} from '../__tests__/support/go-workspace.ts'

const PAUSE = 'time.Sleep(500 * time.Millisecond)'
const tests = Array.from({length: 200}, (_, index) => [`t${index}`, index === 50 || index === 150 ? 'flake' : 'pass'])
const specs = tests.map(([key, does]) => `It("${key}", func() { ${PAUSE}; step("${key}", "${does}") })`)
const functions = tests.map(
  ([key, does]) => `func Test_${key}(t *testing.T) { ${PAUSE}; step(t, "${key}", "${does}") }`
)

// The tests sleep, so the two suites can share the machine.
test.concurrent.for([
  ['ginkgo ./e2e', ginkgoSuite('e2e', [container('cart', ...specs)], {uses: ['time']}), 'Ginkgo ran 1 suite'],
  ['go test ./e2e', goPackage('e2e', functions.join('\n'), ['time']), 'FAIL\texample.com/shop/e2e']
])('%s', {timeout: 600_000}, async ([run, files, lastLine], {expect}) => {
  const space = goWorkspace(files)
  // A second whole run would find the build cache warm.
  compile(space, './e2e')
  const started = performance.now()
  const action = await startAction(space.workspace, {run}, {env: {...space.env, RUN_LOG: join(folder(), 'ran.log')}})
  await action.printed(lastLine)
  const failed = performance.now()
  const {outputs} = await action.done
  const [whole, verdict] = [failed - started, performance.now() - failed].map(ms => ms / 1000)
  const share = (100 * verdict) / whole
  console.log(
    `${run}: a whole run ${whole.toFixed(1)} s, then ${verdict.toFixed(1)} s to the verdict: ${share.toFixed(1)}%`
  )
  expect(outputs).toMatchObject({verdict: 'pass', flaky: '2', passed: '198'})
  expect(share).toBeLessThanOrEqual(5)
})
