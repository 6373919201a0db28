// The parts of the failure page that need no script. The rest is tested in a browser.
import {expect, it} from 'vitest'
import {renderFailure} from '../../src/report/failure-page/failure.ts'
import {renderOverview, renderProofs} from '../../src/report/failure-page/overview.ts'
import {withText} from '../../src/report/proofs.ts'

const layout = {hasFiles: false, files: [], hasTimeline: false}
const failureOf = more => ({
  test: {id: 'a::b', name: 'b', verdict: 'flaky', notes: [], attempts: [], ...more},
  ...{folder: 'tests/1-b', attempts: [], steps: []}
})

it('gives the recipe of a known flake, with its command', () => {
  const [withDelays, without] = [10, 0].map(failed => ({runs: 10, failed}))
  const recipe = {delays: ['write:events=1s'], withDelays, without, command: 'flakegate stress --test b'}
  const {text} = renderFailure(failureOf({history: {text: 'flaked', recipe}}), 0, layout)
  expect(text).toMatch(/It fails 10 of 10 when writes of events take 1s longer.*class="command">flakegate stress/)
})

it("folds all of a hang's stacks but the test's own", () => {
  const detail = "It ran long.\n\nThe test's goroutine\n    at waits (a.go:3)\n\n2 × goroutine\n    at serves (a.go:9)"
  const {text} = renderFailure(failureOf({attempts: [{message: 'Stuck at a.go:3', detail}]}), 0, layout)
  expect(text).toMatch(/at waits \(a\.go:3\)<\/pre>\s*<details><summary>Other stacks<\/summary><pre[^>]*>2 × goroutine/)
})

it('says that a flake blocks, and what became of a claimed fix', () => {
  expect(renderOverview([failureOf({blocks: true})]).text).toMatch(/>flaky<.*>blocks</)
  const proof = withText({id: 'a::<b>', outcome: 'not-run', here: {runs: 0, failures: 0}})
  expect(renderProofs([proof]).text).toMatch(/Not run, which is no fix.*a::&#60;b&#62;.*It did not run here/)
})
