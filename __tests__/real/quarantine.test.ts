// Names are copied from what the real runners print, and pasted into the list as they are.
import {stripVTControlCharacters} from 'node:util'
import {expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {compile, container, ginkgoSuite, goPackage, goWorkspace, spec} from '../support/go-workspace.ts'

const printed = ({log}, pattern) => pattern.exec(stripVTControlCharacters(log))[0]
const verdicts = ({result}) => Object.fromEntries(result.tests.map(test => [test.name, test.verdict]))

it("takes Ginkgo's console line for its spec alone, and still finishes the run behind it", async () => {
  const specs = [
    spec('labelled', 'fail', {name: 'evicts pods', decorators: 'Label("slow", "net")'}),
    spec('behind', 'fail', {name: 'evicts pods twice'})
  ]
  const space = goWorkspace(ginkgoSuite('e2e', [container('[sig-node] Taints', ...specs)]))
  compile(space, './e2e')
  const gate = inputs =>
    runAction(space.workspace, {run: 'ginkgo --fail-fast ./e2e.test', retries: 0, ...inputs}, {env: space.env})
  const quarantine = printed(await gate(), /\[FAIL\] .*\[slow, net\]/)
  expect(verdicts(await gate({quarantine}))).toEqual({
    '[It] [sig-node] Taints evicts pods [slow, net]': 'quarantined',
    '[It] [sig-node] Taints evicts pods twice': 'failed'
  })
})

it("lets a Go test's entry cover its subtests, for the failure that `when` names", async () => {
  const source = `
func TestWatch(t *testing.T) {
	t.Run("node is added", func(t *testing.T) { step(t, "the watch", "fail") })
	t.Run("node is gone", func(t *testing.T) { step(t, "the cache", "fail") })
}
func TestWatchdog(t *testing.T) { step(t, "the watch", "fail") }`
  const {workspace, env} = goWorkspace(goPackage('watch', source))
  const gate = inputs => runAction(workspace, {run: 'go test ./watch', retries: 0, ...inputs}, {env})
  const line = printed(await gate(), /--- FAIL: TestWatch \(.*\)/)
  expect(verdicts(await gate({quarantine: `- test: "${line}"\n  when: the watch went wrong`}))).toEqual({
    'TestWatch/node_is_added': 'quarantined',
    'TestWatch/node_is_gone': 'failed',
    TestWatchdog: 'failed'
  })
})
