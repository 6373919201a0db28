import {existsSync, readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {standInEnv, startApiServer} from '../support/api-server.ts'
import {runCli, startCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {filesIn} from '../support/recording.ts'
import {remoteSuite} from '../support/remote-suite.ts'
import {slowClock} from '../support/slow-clock.ts'
import {toySuite} from '../support/toy-suite.ts'

const TOY = ['--reports', 'report.xml', '--', 'node', 'toy.cjs', '$@']

async function stress(suite, ...flags) {
  const run = await runCli(suite.workspace, ['stress', '--json', ...flags, ...TOY])
  return {...run, result: run.stdout && JSON.parse(run.stdout)}
}

test('runs only the test, reports its rate, and keeps the failures and one pass', async () => {
  const suite = toySuite({pays: 'PFPPFP', other: 'F'})
  const capture = 'echo "run $FLAKEGATE_ATTEMPT hunter2-secret" > "$FLAKEGATE_EVIDENCE/state.txt"'
  const {code, result, stderr} = await stress(
    suite,
    ...['--test', 'pays', '--count', '6', '--logs', 'ran.jsonl', '--capture', capture, '--redact', 'hunter2-secret']
  )
  expect(code).toBe(1)
  expect(suite.ran()).toEqual({pays: 6, other: 1})
  expect(result).toMatchObject({runs: 6, passed: 4, failed: 2, uncounted: 0, ended: 'count', test: {id: 'toy::pays'}})
  expect(result.failures).toEqual([{message: expect.stringContaining('pays went wrong'), runs: [2, 5]}])
  expect([result.rate.low, result.rate.high]).toEqual([expect.closeTo(0.0968, 3), expect.closeTo(0.7, 3)])
  expect(stderr).toMatch(/Run 5 of 6: FAILED .*2 of 5 failed/)

  const kept = (...path) => readFileSync(join(result.evidenceDir, ...path), 'utf8')
  const consoles = readdirSync(result.evidenceDir).filter(name =>
    existsSync(join(result.evidenceDir, name, 'console.log'))
  )
  expect(consoles).toEqual(['attempt-1', 'attempt-2', 'attempt-5'])
  expect(kept('attempt-5', 'capture', 'state.txt')).toBe('run 5 [REDACTED]\n')
  expect(kept('attempt-2', 'logs', 'ran.jsonl').trim().split('\n')).toHaveLength(3)
  expect(kept('index.html')).toContain('failed 2 of 6 runs')
  expect(suite.has('.flakegate')).toBe(false)
})

test('keeps the logs of a pass that came before the first failure', async () => {
  const {result} = await stress(toySuite({pays: 'PF'}), '--test=pays', '--until-failure', '--logs=ran.jsonl')
  expect(readFileSync(join(result.evidenceDir, 'attempt-1/logs/ran.jsonl'), 'utf8')).toBe('"pays"\n')
})

test('exits with 0 after clean runs, and keeps nothing', async () => {
  const {code, stdout} = await runCli(toySuite({pays: 'P'}).workspace, ['stress', '--test=pays', '--count=2', ...TOY])
  expect(code).toBe(0)
  expect(stdout).toMatch(/^toy::pays\nIt failed 0 of 2 runs in \S+: 0% \(0%–66%\), with its 95% interval\.\n$/)
})

test('stops at the first failure, with the reset script before each run', async () => {
  const suite = toySuite({pays: 'PPFP'})
  const reset = ['--before-rerun', 'echo $FLAKEGATE_ATTEMPT >> resets']
  const {code, result} = await stress(suite, '--test', 'toy::pays', '--until-failure', ...reset)
  expect([code, result.ended, result.runs, suite.read('resets')]).toEqual([1, 'failure', 3, '1\n2\n3\n'])
})

test('finishes the first run even if the time is over', async () => {
  const {code, result} = await stress(toySuite({pays: 'P'}), '--test', 'pays', '--duration', '1ms')
  expect([code, result.ended, result.runs]).toEqual([0, 'duration', 1])
})

test('cuts off, and does not count, the run that the time ends in', async () => {
  const script = 'if [ $FLAKEGATE_ATTEMPT = 2 ]; then exec sleep 600; fi; node toy.cjs "$@"'
  const args = ['stress', '--json', '--test=pays', '--duration=2s', '--reports=report.xml', '--run', script]
  const {stdout} = await runCli(toySuite({pays: 'P'}).workspace, args)
  expect(JSON.parse(stdout)).toMatchObject({runs: 1, failed: 0, ended: 'duration'})
})

test('takes a run that is cut off long after the others ended for a hang, which shows no fix', async () => {
  const {workspace} = toySuite({pays: 'FP'})
  await runCli(workspace, ['run', ...TOY])
  const {env, wrapper} = slowClock()
  const script =
    'if [ $FLAKEGATE_ATTEMPT = 2 ]; then echo >> "$SLOW"; echo stuck; exec sleep 600; fi; node toy.cjs "$@"'
  const args = ['stress', '--test=pays', '--verbose', '--reports=report.xml', '--run', script]
  const {child, printed, done} = startCli(workspace, args, {...env, NODE_OPTIONS: `--require ${wrapper.at(-1)}`})
  await printed('stuck')
  child.kill('SIGINT')
  const {stdout} = await done
  expect(stdout).toMatch(/not reached, as it may have hung\.\nRun 2 was stopped after/)
  expect(readFileSync(join(/^Evidence: (.*)$/m.exec(stdout)[1], 'attempt-2', 'console.log'), 'utf8')).toContain('stuck')
})

test('keeps the cluster as it was when the test failed', async () => {
  const api = await startApiServer()
  const {files, inputs} = await remoteSuite(async attempt => {
    if (attempt !== 2) return {}
    await api.create('/api/v1/namespaces/shop/configmaps', {metadata: {name: 'prices'}, data: {tea: 'unset'}})
    return {failure: 'prices is wrong'}
  })
  const workspace = folder({...files, 'kube.config': api.kubeconfig()})
  const flags = ['--json', '--test=checkout', '--count=3', '--kubeconfig=kube.config', '--reports=report.xml']
  const {stdout} = await runCli(workspace, ['stress', ...flags, '--run', inputs.run], standInEnv())
  const kept = Object.entries(filesIn(JSON.parse(stdout).evidenceDir))
  expect(kept.find(([name]) => name.endsWith('ConfigMap/prices/attempt-2.json'))?.[1]).toContain('unset')
})

test('never counts a run in which the test was skipped or absent', async () => {
  const {code, result} = await stress(toySuite({pays: 'PS-P-'}), '--test', 'pays', '--count', '50')
  expect(result).toMatchObject({runs: 2, passed: 2, failed: 0, uncounted: 5, ended: 'not-running'})
  expect(code).toBe(1)
})

test('does not count a pass in a command that then failed', async () => {
  const args = ['stress', '--json', '--test=pays', '--count=2', '--reports=report.xml', '--run', 'node toy.cjs; exit 3']
  const {code, stdout} = await runCli(toySuite({pays: 'P'}).workspace, args)
  expect(JSON.parse(stdout)).toMatchObject({runs: 0, uncounted: 2, notes: [expect.stringContaining('whole command')]})
  expect(code).toBe(1)
})

test('prints its summary and keeps the evidence when interrupted', async () => {
  const script = 'if [ $FLAKEGATE_ATTEMPT = 3 ]; then echo waiting; exec sleep 600; fi; node toy.cjs "$@"'
  const args = ['stress', '--test=pays', '--verbose', '--reports=report.xml', '--run', script]
  const {child, printed, done} = startCli(toySuite({pays: 'FP'}).workspace, args)
  await printed('waiting')
  child.kill('SIGINT')
  const {code, stdout} = await done
  expect(code).toBe(1)
  expect(stdout).toMatch(/It failed 1 of 2 runs.*It was interrupted/s)
  expect(readFileSync(join(/^Evidence: (.*)$/m.exec(stdout)[1], 'attempt-1', 'console.log'), 'utf8')).toContain(
    'ran pays'
  )
})

test('says how many clean runs show a fix, and leaves the history as it was', async () => {
  const suite = toySuite({pays: 'FP'})
  await runCli(suite.workspace, ['run', ...TOY])
  const before = suite.read('.flakegate/flakes.json')
  const {code, stdout} = await runCli(suite.workspace, ['stress', '--test=pays', '--count=2', ...TOY])
  expect(stdout).toContain('59 clean runs show a fix at 95% confidence: not reached, 57 to go.')
  expect([code, suite.read('.flakegate/flakes.json')]).toEqual([0, before])
})

test('selects the test through a known runner', async () => {
  const source = `
    const {test} = require('node:test'), fs = require('node:fs')
    test('pays (twice)', () => { if (process.env.FLAKEGATE_ATTEMPT === '2') throw new Error('declined') })
    test('other', () => fs.appendFileSync('others', 'x'))`
  const workspace = folder({'shop.test.cjs': source})
  const {stdout} = await runCli(workspace, [
    'stress',
    '--json',
    '--test=pays (twice)',
    '--count=3',
    '--',
    'node',
    '--test'
  ])
  expect(JSON.parse(stdout)).toMatchObject({runs: 3, failures: [{runs: [2]}]})
  expect(readFileSync(join(workspace, 'others'), 'utf8')).toBe('x')
})

test.each([
  [['stress', '--test=cart pay', ...TOY], 'The nearest names:\n  cart pays'],
  [['stress', '--test=pays', ...TOY], 'names 2 tests. Give one of these ids:\n  toy::cart pays\n  toy::guest pays'],
  [['stress', '--test=x', '--count=0', ...TOY], '--count: "0" is not allowed'],
  [['stress', '--test=x', '--duration=5', ...TOY], 'with its unit'],
  [['stress', '--test=x'], 'Give the test command once'],
  [['stress', '--test= ', ...TOY], '--test is empty'],
  [['stress', ...TOY], '--test <name>'],
  [['stress', '--test=x', '--reports=report.xml', '--', 'no-such-program-here'], 'could not be looked for'],
  [['bisect', '--test=x', ...TOY], 'bisect works with Ginkgo, go test and pytest'],
  [['bisect', '--test=x', '--', 'make', 'test'], 'before it got to the test'],
  [['stress', '--test=x', '--', 'true'], 'started no test runner'],
  [['stress', '--test=x', '--delay=events', ...TOY], '"events" is not a delay'],
  [['stress', '--test=cart pays', '--parallel=2', ...TOY], 'would share the files in --reports'],
  [['provoke', '--test=x', '--failure= ', ...TOY], '--failure is empty'],
  [['provoke', '--test=x', '--result=plan.json', ...TOY], 'it is not a Flakegate result'],
  [['provoke', '--test=x', '--result=toy.cjs', ...TOY], '--result: "toy.cjs" cannot be read']
])('refuses %j', async (args, message) => {
  const {code, stdout, stderr} = await runCli(toySuite({'cart pays': 'P', 'guest pays': 'P'}).workspace, args)
  expect(stderr).toContain(message)
  expect([code, stdout]).toEqual([2, ''])
})
