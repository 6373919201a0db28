import {readFileSync} from 'node:fs'
import {expect, it} from 'vitest'
import {runAction, TOKEN} from '../support/bundle.ts'
import {obeyed, toySuite} from '../support/toy-suite.ts'

it('keeps odd names as text in the shell, the log and the merged report', async () => {
  const name = `$(touch pwned) \`touch pwned\` '; touch pwned #\n::error::forged ##[error]forged <b>&`
  const suite = toySuite({[name]: 'FP', other: 'P'})
  const run = await runAction(suite.workspace, suite.inputs)
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  expect([suite.ran(), suite.has('pwned')]).toEqual([{[name]: 3, other: 2}, false])
  expect(obeyed(run.stdout)).toEqual([expect.stringMatching(/^::notice title=Flaky/)])
  const again = await runAction(suite.workspace, {reports: run.outputs['junit-file']})
  expect(again.result.tests[0].name).toBe(name)
})

it("keeps the action's token and inputs from every script", async () => {
  const suite = toySuite({a: 'FP'})
  const dump = 'env >> env.txt'
  const inputs = {...suite.inputs, run: `${dump}; node toy.cjs "$@"`, capture: dump, 'before-rerun': dump}
  await runAction(suite.workspace, inputs, {env: {ACTIONS_RUNTIME_TOKEN: 'runtime-91c2f7', MY_SETTING: 'kept'}})
  const seen = suite.read('env.txt')
  expect(seen).toContain('MY_SETTING=kept')
  for (const text of [TOKEN, 'runtime-91c2f7', '\nINPUT_', 'GITHUB_STATE=']) expect(seen).not.toContain(text)
})

it('obeys no command in test output but add-mask, which also covers the result', async () => {
  const suite = toySuite({a: 'FP'})
  const script = `echo '::set-output name=verdict::fail'; echo 'x ##[error]y' >&2; echo '::stop-commands::z'; echo '::z::'
    printf '::add-mask::%s\\n' "$DETAIL"; echo "so $DETAIL"; node toy.cjs "$@" || { printf 'no newline'; exit 1; }`
  const run = await runAction(suite.workspace, {...suite.inputs, run: script}, {env: {DETAIL: 'plum-4471-quince'}})
  expect(obeyed(run.stdout)).toEqual(['::add-mask::plum-4471-quince', expect.stringMatching(/^::notice title=Flaky/)])
  expect(run.log).toContain('so ***')
  const files = ['result-file', 'junit-file'].map(name => readFileSync(run.outputs[name], 'utf8'))
  const published = [run.log.replace('::add-mask::plum-4471-quince', ''), run.summary, ...files]
  expect(published.join()).not.toContain('plum-4471-quince')
})

it('opens the summary with the verdict, and keeps what the tests wrote there', async () => {
  const suite = toySuite({a: 'P'})
  const run = await runAction(suite.workspace, {
    ...suite.inputs,
    run: 'echo theirs >> "$GITHUB_STEP_SUMMARY"; node toy.cjs'
  })
  expect(run.summary).toMatch(/^## Passed: 1 test ran, and none failed\.\n[\s\S]*\ntheirs\n$/)
})
