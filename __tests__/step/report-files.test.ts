import {chmodSync, readFileSync, symlinkSync, utimesSync} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {FAILURE, suite, testcase} from '../junit/reports.ts'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'

const red = suite(testcase('a', FAILURE))
const flaky = () => folder({'1.txt': red, '2.txt': suite(testcase('a')), 'out/keep': ''})
// With "$@" its rerun is a narrow one, and with no confirmation the first run's report is the one to leave.
const run = ': "$@"; mkdir -p out; cp $FLAKEGATE_ATTEMPT.txt out/r.xml; ! grep -q "<failure" out/r.xml'
const confirm = 'never'

test('a new mode does not make an old report explain an exit', async () => {
  const workspace = folder({'r.xml': red})
  utimesSync(join(workspace, 'r.xml'), 1e9, 1e9)
  const {result} = await runAction(workspace, {run: 'chmod a+w r.xml; exit 1', reports: 'r.xml', quarantine: 'a'})
  expect(result).toMatchObject({
    verdict: 'fail',
    problems: [{kind: 'no-report', message: expect.stringContaining('stale')}, {kind: 'unexplained-exit'}]
  })
})

test("a named report must be there, though the runner's own is", async () => {
  const workspace = folder({'a.test.js': "require('node:test')('a', () => {})"})
  const {result} = await runAction(workspace, {run: 'node --test a.test.js', reports: 'it.xml'})
  expect(result).toMatchObject({verdict: 'fail', problems: [{kind: 'no-report'}]})
})

test('the first report outlives a before-rerun that cleans', async () => {
  const workspace = flaky()
  const {outputs} = await runAction(workspace, {run, confirm, reports: 'out/*.xml', 'before-rerun': 'rm -r out'})
  expect(outputs).toMatchObject({verdict: 'pass', flaky: '1'})
  expect(readFileSync(join(workspace, 'out/r.xml'), 'utf8')).toBe(red)
})

test('a report may be a link that was made once', async () => {
  const workspace = flaky()
  symlinkSync('out/r.xml', join(workspace, 'link.xml'))
  const {outputs} = await runAction(workspace, {run, confirm, reports: 'link.xml'})
  expect(outputs).toMatchObject({verdict: 'pass', flaky: '1'})
  expect(readFileSync(join(workspace, 'link.xml'), 'utf8')).toBe(red)
})

test.runIf(process.platform === 'linux')('a report may lie in a folder that we cannot write to', async () => {
  const workspace = flaky()
  onTestFinished(() => chmodSync(join(workspace, 'out'), 0o755))
  const wrapper = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []
  const locking = `chmod u+w out; trap 'chmod a-w out' EXIT; ${run}`
  const {outputs, warnings} = await runAction(workspace, {run: locking, confirm, reports: 'out/*.xml'}, {wrapper})
  expect([outputs.verdict, outputs.flaky, warnings]).toEqual(['pass', '1', []])
})

test("a whole rerun's report stays if it is clean", async () => {
  const workspace = flaky()
  const {outputs} = await runAction(workspace, {run: run.replace(': "$@"; ', ''), reports: 'out/*.xml'})
  expect([outputs.flaky, readFileSync(join(workspace, 'out/r.xml'), 'utf8')]).toEqual(['1', suite(testcase('a'))])
})
