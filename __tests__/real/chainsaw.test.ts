import {readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {expect, it} from 'vitest'
import {runningWhenCancelled} from '../support/cancel.ts'
import {folder, tool} from '../support/folders.ts'
import {gate, scenarios} from './scenarios.ts'

const RUN = 'chainsaw test --no-cluster'
const env = {PATH: `${tool('chainsaw', 'bin')}${delimiter}${process.env.PATH}`}
const SCRIPTS = {
  pass: 'true',
  fail: 'false',
  flake: '[ "$(grep -cx $key "$RUN_LOG")" -gt 1 ]',
  wait: 'sleep 600',
  vanish: 'rm chainsaw-test.yaml; false'
}

function manifest({key, does = 'pass', name = key, ...spec}) {
  const content = `key=${key}; echo $key >> "$RUN_LOG"; ${SCRIPTS[does]}`
  return JSON.stringify({
    apiVersion: 'chainsaw.kyverno.io/v1alpha1',
    kind: 'Test',
    metadata: {name},
    spec: {concurrent: false, timeouts: {exec: '2m'}, steps: [{try: [{script: {content}}]}], ...spec}
  })
}

/** The tests are in the folders `e2e/0`, `e2e/1` and so on. */
function workspaceOf(tests, files = {}) {
  const manifests = tests.map((test, index) => [`e2e/${index}/chainsaw-test.yaml`, manifest(test)])
  return folder({...Object.fromEntries(manifests), ...files})
}

async function gateOf(tests, inputs, files) {
  const workspace = workspaceOf(tests, files)
  return {workspace, ...(await gate({workspace, inputs: {run: RUN, confirm: 'never', ...inputs}, env}))}
}

const FLAKY = {key: 'flaky', does: 'flake'}
const BROKEN = {key: 'broken', does: 'fail'}

scenarios({
  oddName: 'a.b',
  similarName: 'a-b',
  project: ({tests, failFast, loadError}) => ({
    workspace: workspaceOf(tests, loadError ? {'e2e/9/chainsaw-test.yaml': 'kind: ['} : {}),
    inputs: {run: failFast ? `${RUN} --fail-fast` : RUN},
    env
  })
})

it('runs what a test of its own cuts off behind a quarantined failure, and tells that from a skip', async () => {
  const tests = [BROKEN, {key: 'hidden', does: 'fail', failFast: true}, {key: 'skipped', skip: true}]
  const run = await gateOf(tests, {quarantine: 'broken', retries: 0})
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', quarantined: '1', failed: '1', skipped: '1'})
  expect(run.kinds).toEqual([])
  expect(run.result.tests.find(test => test.name === 'hidden')).toMatchObject({
    id: 'e2e/1::hidden',
    attempts: [{message: 'step-1: SCRIPT: exit status 1'}]
  })
})

it.each(['', '--full-name'])(
  "tells namesakes apart, and keeps the filter and the confirmation's report %s",
  async flag => {
    const tests = [{key: 'steady', name: 'same'}, {...FLAKY, name: 'same'}, {key: 'excluded'}]
    const exclude = flag ? 'chainsaw/e2e/excluded' : 'chainsaw/excluded'
    const run = await gateOf(tests, {
      run: `${RUN} ./e2e --report-format JUNIT-STEP --exclude-test-regex ${exclude} ${flag}`,
      reports: 'chainsaw-report.xml',
      confirm: 'always'
    })
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1', total: '2'})
    expect(run.result.tests[0].id).toBe('e2e/1::same')
    expect(run.ran).toEqual({steady: 2, flaky: 3})
    expect(readFileSync(join(run.workspace, 'chainsaw-report.xml'), 'utf8')).not.toContain('<failure')
  }
)

it("keeps the first run's report through a retry", async () => {
  const run = await gateOf([FLAKY], {run: `${RUN} --report-format XML`})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  expect(readFileSync(join(run.workspace, 'chainsaw-report.xml'), 'utf8')).toContain('<failure')
})

it('names the test that was running when it was cancelled', async () => {
  const workspace = workspaceOf([{key: 'steady'}, {key: 'waits', does: 'wait'}])
  expect(await runningWhenCancelled({workspace, inputs: {run: RUN}, env}, 'sleep 600')).toEqual(['waits'])
})

it('retries all scenarios of a test, beside a namesake', async () => {
  const run = await gateOf([
    {...FLAKY, name: 'same', scenarios: [{}, {}]},
    {key: 'other', name: 'same'}
  ])
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1', total: '3'})
})

it('sees a failure outside any operation, which the report shows as a pass', async () => {
  const inputs = {run: `${RUN} --report-format XML`, reports: '*.xml', retries: 1}
  const run = await gateOf([FLAKY, {key: 'lost', cluster: 'none', clusters: {none: {kubeconfig: 'absent'}}}], inputs)
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1', total: '2'})
})

it('finishes and retries after an earlier step, from its JUnit alone', async () => {
  const run = await gateOf([BROKEN, {key: 'hidden', does: 'fail'}], {
    run: `true; ${RUN} --fail-fast --report-format XML`,
    rerun: `${RUN} "$@"`,
    reports: '*.xml',
    quarantine: 'broken',
    retries: 1
  })
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', quarantined: '1', failed: '1'})
})

it('is caught under make', async () => {
  const Makefile = `check:\n\t${RUN} --fail-fast e2e\n\techo end >> "$$RUN_LOG"\n`
  const run = await gateOf([FLAKY, {key: 'later'}], {run: 'make check'}, {Makefile})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  expect(run.ran).toEqual({flaky: 2, later: 1, end: 1})
})
