// `stress`, `bisect` and `provoke` on a make target.
import {spawnSync} from 'node:child_process'
import {chmodSync, existsSync, readdirSync, readFileSync, writeFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, test} from 'vitest'
import {runAction, runCli} from '../support/bundle.ts'
import {dist, folder} from '../support/folders.ts'
import {container, ginkgoSuite, goPackage, goWorkspace, ordered, spec} from '../support/go-workspace.ts'

const note = word => `echo ${word} >> $(RUN_LOG)`
const target = (...lines) => `test:\n${[note('up'), ...lines, note('down')].map(line => `\t${line}\n`).join('')}`
const linesOf = path => (existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n') : [])
/** No cluster of this machine's may get a webhook. */
const NO_CLUSTERS = () => ({HOME: folder(), KUBECONFIG: join(folder(), 'none')})

async function cli({workspace, env}, args) {
  const RUN_LOG = join(folder(), 'ran')
  const run = await runCli(workspace, [args[0], '--json', ...args.slice(1)], {...env, RUN_LOG})
  return {...run, result: run.stdout && JSON.parse(run.stdout), ran: linesOf(RUN_LOG)}
}

describe('go test', () => {
  const source = `
var currency = "EUR"
var stocked bool
func TestStocks(t *testing.T) { stocked = true }
func TestSwitches(t *testing.T) { currency = "USD" }
func TestShips(t *testing.T) { if !stocked { t.Fatal("no stock") } }
func TestPays(t *testing.T) {
	if os.Getenv("ASSETS") == "" { t.Skip("no assets") }
	step(t, "pays", "pass")
	if currency != "EUR" { t.Fatal("it was polluted") }
}
func TestMeets(t *testing.T) {
	does("meets", "pass")
	for os.Getenv("MEET") != "" && os.Getenv("FLAKEGATE_ATTEMPT") != "1" && ran("meets") < 4 { time.Sleep(10 * time.Millisecond) }
}`
  const shop = goWorkspace({
    ...goPackage('shop', source, ['os', 'time']),
    Makefile: target('go test ./shop', 'ASSETS=/somewhere go test ./shop', 'go test -count=1 ./shop')
  })

  test('stress passes over a command that skips the test, and pays for set-up once', async () => {
    const run = await cli(shop, ['stress', '--test=TestPays', '--count=2', '--', 'make', 'test'])
    expect([run.code, run.ran], run.log).toEqual([0, ['up', 'pays', 'pays', 'down']])
  })

  test('stress numbers its runs as the evidence does, though the one that found the test does not count', async () => {
    const second = 'func TestSecond(t *testing.T) { if os.Getenv("FLAKEGATE_ATTEMPT") == "2" { t.Fatal("no") } }'
    const space = goWorkspace(goPackage('a', second, ['os']))
    const run = await cli(space, [
      'stress',
      '--test=TestSecond',
      '--count=2',
      '--parallel=2',
      '--',
      'go',
      'test',
      './a'
    ])
    expect(run.result, run.log).toMatchObject({runs: 2, failures: [{runs: [2]}]})
    expect(run.log).toMatch(/Run 1 found the test.*Run 2 of 3: FAILED.*Run 3 of 3: passed/s)
    expect(readFileSync(join(run.result.evidenceDir, 'attempt-2/console.log'), 'utf8')).toContain('FAIL')
  })

  test('copies run at once inside the script', async () => {
    const run = await cli(shop, [
      'stress',
      '--test=TestMeets',
      '--count=3',
      '--parallel=3',
      '--',
      'make',
      'test',
      'MEET=1'
    ])
    expect(run.result, run.log).toMatchObject({
      runs: 3,
      failed: 0,
      parallel: 3,
      notes: [expect.stringContaining('-race')]
    })
  })

  test('bisect finds a polluter inside the script, and offers a command that goes through it', async () => {
    const run = await cli(shop, ['bisect', '--test=TestPays', '--', 'make', 'test'])
    expect(run.result, run.log).toMatchObject({
      polluters: [expect.stringMatching(/::TestSwitches$/)],
      command: expect.stringMatching(/^flakegate bisect --test \S+::TestPays -- make test$/)
    })
    expect([run.ran[0], run.ran.at(-1)]).toEqual(['up', 'down'])
  })

  test('bisect names the test that one needs', async () => {
    const run = await cli(shop, ['bisect', '--test=TestShips', '--', 'make', 'test'])
    expect(run.result, run.log).toMatchObject({outcome: 'fails-alone', needs: [expect.stringMatching(/::TestStocks$/)]})
    expect(run.ran.filter(word => word === 'up')).toHaveLength(1)
  })
})

describe('Ginkgo', () => {
  const meet =
    'It("meets", func() { does("meets", "pass"); for ran("meets") < 2 { time.Sleep(10 * time.Millisecond) } })'
  const suites = goWorkspace({
    ...ginkgoSuite('cart', [container('cart', spec('a'), meet)], {uses: ['time']}),
    ...ginkgoSuite(
      'till',
      [container('till', spec('b'), spec('c', 'flake')), ordered('day', spec('opens', 'flake'), spec('sells'))],
      {description: 'Till'}
    )
  })

  test('stress finds the spec in a later suite of a parallel Ginkgo that is started by its path', async () => {
    const real = spawnSync('sh', ['-c', 'command -v ginkgo'], {env: suites.env, encoding: 'utf8'}).stdout.trim()
    writeFileSync(join(suites.workspace, 'Makefile'), target(`${real} --procs=2 ./cart ./till`))
    const run = await cli(suites, ['stress', '--test=till c', '--count=2', '--', 'make', 'test'])
    expect([run.result.failed, run.ran], run.log).toEqual([1, ['up', 'c', 'c', 'down']])
    expect(readFileSync(join(run.result.evidenceDir, 'index.html'), 'utf8')).toContain('c went wrong')
  })

  test('stress goes on after a run in which an earlier spec of the container failed', async () => {
    const run = await cli(suites, ['stress', '--test=day sells', '--count=2', '--run', 'true\nginkgo ./till'])
    expect(run.result, run.log).toMatchObject({
      passed: 1,
      troubles: [{runs: [1], message: expect.stringMatching(/cut off by the failure of ".*day opens"/)}]
    })
  })

  test("copies of the CLI do not delete each other's suite, and leave nothing", async () => {
    const run = await cli(suites, ['stress', '--test=meets', '--count=4', '--parallel=2', '--', 'ginkgo', './cart'])
    expect(run.result, run.log).toMatchObject({runs: 4, failed: 0, uncounted: 0})
    expect(readdirSync(join(suites.workspace, 'cart')).toSorted()).toEqual(['suite_test.go', 'trace_test.go'])
  })
})

describe('node', () => {
  const suite = `const {test} = require('node:test'), fs = require('node:fs')
    test('pays', () => {
      fs.readFileSync('generated')
      const isFirst = process.env.REGION === 'eu' && !fs.existsSync(process.env.RUN_LOG + '.failed')
      fs.appendFileSync(process.env.RUN_LOG, process.env.REGION + '\\n')
      if (isFirst) { fs.writeFileSync(process.env.RUN_LOG + '.failed', ''); throw new Error('declined') }
    })`
  const files = {
    'sub/a.test.js': suite,
    'sub/Makefile': target('touch generated', 'REGION=us node --test a.test.js', 'REGION=eu node --test a.test.js')
  }
  const inputs = {run: 'make test', 'working-directory': 'sub', store: 'file:flakes.json'}

  test("the gate's command works from a fresh clone, and overnight a flake is searched until it gives nothing", async () => {
    const workspace = folder(files)
    const action = (more, env) =>
      runAction(workspace, {...inputs, ...more}, {env: {RUN_LOG: join(folder(), 'ran'), ...env}})
    const gate = await action()
    const [{reproduce}] = gate.result.tests
    expect(reproduce).toMatch(/^cd sub && flakegate stress --test \S+ --invocation 2 -- make test$/)

    const bin = folder({
      flakegate: `#!/bin/sh\nverb=$1; shift\nexec '${process.execPath}' '${dist}/cli.js' "$verb" --count=2 "$@"\n`
    })
    chmodSync(join(bin, 'flakegate'), 0o755)
    const env = {PATH: bin + delimiter + process.env.PATH, RUN_LOG: join(folder(), 'ran'), TMPDIR: folder()}
    const {stdout, stderr} = spawnSync('sh', ['-c', reproduce], {cwd: folder(files), env, encoding: 'utf8'})
    expect(stdout, stderr).toContain('It failed 1 of 2 runs')
    expect(linesOf(env.RUN_LOG)).toEqual(['up', 'eu', 'eu', 'down'])

    const stored = () => JSON.parse(readFileSync(join(workspace, 'flakes.json'), 'utf8'))
    const before = stored()
    const night = () => action({mode: 'provoke'}, NO_CLUSTERS())
    const first = await night()
    expect([first.code, first.summary], first.log).toEqual([0, expect.stringContaining('reached no API server')])
    expect(stored()).toEqual({...before, tests: [{...before.tests[0], search: expect.any(Object)}]})
    expect((await night()).summary).toContain('No known flake awaits')
    writeFileSync(join(workspace, 'sub/a.test.js'), `${suite}\n// edited`)
    expect((await night()).summary).toContain('Searched 1 flake')
  })

  test('a pass that no delay touched is no clean run', async () => {
    const args = ['stress', '--test=pays', '--count=1', '--delay=write:events=1s', '--working-directory=sub']
    const run = await cli({workspace: folder(files), env: NO_CLUSTERS()}, [...args, '--', 'make', 'test'])
    expect(run.result, run.log).toMatchObject({
      runs: 0,
      troubles: [{message: expect.stringContaining('no API server')}]
    })
    expect(run.code).toBe(1)
  })
})

test('a script that needs what an earlier runner writes gets to run it', async () => {
  const source = 'func TestA(t *testing.T) { step(t, "a", "pass") }'
  const space = goWorkspace({
    ...goPackage('unit', source),
    ...goPackage('e2e', source.replace('TestA', 'TestB').replace('"a"', '"b"')),
    Makefile: target('go test -count=1 ./unit > unit.log', 'grep -q ok unit.log', 'go test ./e2e')
  })
  const run = await cli(space, ['stress', '--test=TestB', '--count=1', '--', 'make', 'test'])
  expect([run.code, run.ran], run.log).toEqual([0, ['up', 'up', 'a', 'b', 'down']])
})
