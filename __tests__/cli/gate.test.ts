import {existsSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {runCli} from '../support/bundle.ts'
import {folder, project} from '../support/folders.ts'
import {toySuite} from '../support/toy-suite.ts'

const TOY = ['--reports', 'report.xml', '--', 'node', 'toy.cjs', '$@']
const failing = '<testsuite name="s"><testcase classname="c" name="a"><failure message="no"/></testcase></testsuite>'

it('runs, reruns and records, with only the result on standard output', async () => {
  const suite = toySuite({steady: 'P', flaky: 'FP'})
  const run = await runCli(suite.workspace, ['run', '--json', '--evidence-dir', 'kept', ...TOY])
  expect(run.code, run.log).toBe(0)
  expect(JSON.parse(run.stdout)).toMatchObject({verdict: 'pass', counts: {flaky: 1, passed: 1}})
  expect(run.stderr).toContain('ran steady')
  expect(run.stderr).toContain('Attempt 2')
  expect(suite.ran()).toEqual({steady: 2, flaky: 3})
  expect(suite.read('.flakegate/flakes.json')).toContain('toy::flaky')
  expect(existsSync(join(suite.workspace, 'kept', 'index.html'))).toBe(true)
})

it('exits with 1 when blocked, and ends on the verdict', async () => {
  const run = await runCli(toySuite({broken: 'F'}).workspace, ['run', '--retries=0', ...TOY])
  expect([run.code, run.stdout.trim().split('\n').pop()]).toEqual([1, 'Blocked: 1 test failed.'])
})

it.each([
  [[], 1],
  [['--quarantine', 'other', '--quarantine', 'a'], 0],
  [['--enforce', 'false'], 0],
  [['--no-enforce'], 0],
  [['--enforce'], 1]
])('checks a report with %j', async (flags, code) => {
  const run = await runCli(folder({'r.xml': failing}), ['check', ...flags, 'r.xml'])
  expect(run.code, run.log).toBe(code)
})

it.each([
  [['run'], 'Give the test command'],
  [['check'], 'Name the reports'],
  [['check', 'r.xml', '--retrys', '1'], 'Did you mean --retries?'],
  [['chek'], 'Did you mean check?'],
  [['check', 'r.xml', '--retries', 'x'], 'retries: "x" is not allowed'],
  [['check', 'r.xml', '--record', 'artifact'], 'only in the action'],
  [['check', 'r.xml', '--evidence-dir', '.'], 'is in use'],
  [[], 'Usage: flakegate']
])('exits with 2 for %j', async (args, message) => {
  const run = await runCli(folder({'r.xml': failing}), args)
  expect([run.code, run.stdout]).toEqual([2, ''])
  expect(run.stderr).toContain(message)
})

it('has a version and help', async () => {
  const {version} = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'))
  expect(await runCli(folder(), ['--version'])).toMatchObject({code: 0, stdout: `${version}\n`})
  expect(await runCli(folder(), ['run', '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--rerun-timeout <time>')
  })
})

it.each([
  [{FORCE_COLOR: '1', NO_COLOR: ''}, true],
  [{FORCE_COLOR: '1', NO_COLOR: '1'}, false],
  [{FORCE_COLOR: '', NO_COLOR: ''}, false]
])('colours a pipe only when forced: %j', async (env, coloured) => {
  const run = await runCli(folder({'r.xml': failing}), ['check', 'r.xml'], env)
  expect(run.stdout.includes('\u001b[')).toBe(coloured)
})
