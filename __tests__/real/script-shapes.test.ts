// The shapes of real projects' test steps, unedited, on real runners.
import {copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {findOnPath} from '../../src/system/process.ts'
import {runAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {container, ginkgoSuite, goPackage, goWorkspace, spec} from '../support/go-workspace.ts'
import {jsWorkspace} from '../support/js-suites.ts'

const note = word => `echo ${word} >> "$RUN_LOG"`
const inMake = text => text.replaceAll('$', '$$$$')
const makefile = (...commands) => `test-e2e:\n${commands.map(command => `\t${inMake(command)}\n`).join('')}`
const script = (...commands) => `#!/usr/bin/env bash\nset -euo pipefail\n${commands.join('\n')}\n`
const withCluster = (...commands) => script(`trap '${note('down')}' EXIT`, note('up'), ...commands)
const kinds = run => run.result.problems.map(({kind}) => kind)
const runners = run => run.result.invocations.map(({runner}) => runner)

async function step(workspace, env, inputs = {}) {
  const log = join(folder(), 'ran.log')
  const run = await runAction(
    workspace,
    {run: 'make test-e2e', confirm: 'never', ...inputs},
    {env: {...env, RUN_LOG: log}}
  )
  const ran = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []
  return {...run, ran, workspace, read: name => readFileSync(join(workspace, name), 'utf8')}
}

describe('Go', () => {
  const CART = ginkgoSuite('e2e', [container('cart', spec('a'), spec('b', 'flake'), spec('c'))])
  const PLAIN = goPackage(
    'unit',
    'func TestA(t *testing.T) { step(t, "A", "pass") }\nfunc TestB(t *testing.T) { step(t, "B", "flake") }'
  )

  /** bin/ holds the tools as a Makefile would install them. With `byPath`, none is on PATH. */
  function goStep(files, {byPath, major, ...inputs} = {}) {
    const {workspace, env} = goWorkspace(files, {major})
    mkdirSync(join(workspace, 'bin'), {recursive: true})
    copyFileSync(tool('go', `v${major ?? 2}`, 'bin', 'ginkgo'), join(workspace, 'bin/ginkgo-v2.37'))
    symlinkSync(tool('go', 'bin', 'gotestsum'), join(workspace, 'bin/gotestsum'))
    const PATH = `${tool('script-tools', 'bin')}:${byPath ? process.env.PATH : env.PATH}`
    return step(workspace, {...env, PATH}, inputs)
  }

  it('exports, a script that calls ginkgo, and closing checks', async () => {
    const run = await goStep(
      {...CART, 'e2e.sh': script('ginkgo --fail-fast ./e2e', note('checked-$REGION'))},
      {run: 'export REGION=north\n./e2e.sh'}
    )
    expect(run.result, run.log).toMatchObject({verdict: 'pass', counts: {total: 3, flaky: 1}})
    expect(run.ran.toSorted()).toEqual(['a', 'b', 'b', 'c', 'checked-north'])
  })

  it('make creates a cluster, runs go test with Ginkgo flags, and deletes it on success', async () => {
    const run = await goStep({...CART, Makefile: makefile(note('up'), 'go test ./e2e/ -v -ginkgo.v', note('down'))})
    expect(run.ran, run.log).toEqual(['up', 'a', 'b', 'c', 'b', 'down'])
    expect(run.result.tests.map(({id}) => id)).toEqual(['Shop::cart b'])
  })

  it('a script with a "$@" of its own', async () => {
    const files = {'e2e.sh': script('ginkgo ./e2e -- "$@"'), Makefile: makefile('./e2e.sh -test.short')}
    expect((await goStep({...CART, ...files})).ran).toEqual(['a', 'b', 'c', 'b'])
  })

  it.each(['go tool ginkgo', 'go run github.com/onsi/ginkgo/v2/ginkgo'])('%s', async command => {
    const run = await goStep({...CART, Makefile: makefile(`${command} ./e2e`)}, {byPath: true})
    expect([run.outputs.verdict, run.ran], run.log).toEqual(['pass', ['a', 'b', 'c', 'b']])
  })

  describe('Ginkgo by its path', () => {
    const byPath = (files, flags, inputs) =>
      goStep(
        {...files, 'e2e.sh': withCluster(`$PWD/bin/ginkgo-v2.37 ${flags}`), Makefile: makefile('./e2e.sh')},
        {byPath: true, ...inputs}
      )
    const LATER = ginkgoSuite('later', [container('till', spec('d'))], {description: 'Till'})

    it('finishes a fail-fast suite, goes on to the next, and writes its own report', async () => {
      const run = await byPath({...CART, ...LATER}, '--fail-fast --junit-report=junit.xml ./e2e ./later')
      expect(run.result, run.log).toMatchObject({verdict: 'pass', counts: {total: 4, flaky: 1}})
      expect([run.ran.toSorted(), run.ran.slice(-2)]).toEqual([
        ['a', 'b', 'b', 'c', 'd', 'down', 'up'],
        ['d', 'down']
      ])
      expect(run.read('junit.xml')).toMatch(/cart b[\s\S]*till d/)
      expect(readdirSync(join(run.workspace, 'e2e')).toSorted()).toEqual(['suite_test.go', 'trace_test.go'])
      const [{id, reproduce}] = run.result.tests
      expect([id, reproduce]).toEqual([
        'Shop::cart b',
        expect.stringMatching(/^flakegate stress --test 'Shop::cart b' --seed \d+ -- make /)
      ])
    })

    it('excuses a flake in any of its parallel processes, and confirms it in parallel', async () => {
      const specs = ['p', 'q'].map(key => `It("${key}", func() { meet("${key}"); step("${key}", "flake") })`)
      // Each spec waits until the other has begun, so they are in different processes.
      const source = `func meet(key string) { does("in-"+key, "pass"); for ran("in-p")*ran("in-q") == 0 { time.Sleep(time.Millisecond) }
        suite, _ := GinkgoConfiguration(); does(fmt.Sprint("of-", suite.ParallelTotal), "pass") }`
      const files = ginkgoSuite('e2e', [container('cart', ...specs)], {source, uses: ['time', 'fmt']})
      const run = await byPath(files, '--procs=2 --cover --junit-report=junit.xml ./e2e', {confirm: 'always'})
      expect(run.result, run.log).toMatchObject({verdict: 'pass', completeness: 'verified', counts: {flaky: 2}})
      expect(run.ran.filter(line => line.startsWith('of-'))).toEqual(Array(6).fill('of-2'))
    })

    it('blocks a failure in another process than the first, though the script swallows it', async () => {
      const body = 'if GinkgoParallelProcess() == 2 { Fail("second") }'
      const files = ginkgoSuite('e2e', [`BeforeSuite(func() { ${body} })`, container('cart', spec('a'))])
      const run = await byPath(files, `--procs=2 ./e2e || ${note('failed')}`, {retries: 1})
      expect([run.outputs.verdict, run.ran], run.log).toEqual(['fail', expect.arrayContaining(['failed'])])
    })

    it('blocks a suite that does not compile, though the script swallows that', async () => {
      const run = await byPath({...LATER, ...ginkgoSuite('e2e', ['nonsense'])}, '--keep-going ./e2e ./later || true')
      expect([run.outputs.verdict, kinds(run)], run.log).toEqual(['fail', ['build-error']])
    })

    it('blocks a suite that --timeout kept from starting, though the script swallows that', async () => {
      const slow = 'It("slow", func(ctx SpecContext) { if does("slow", "flake") { <-ctx.Done() } })'
      const run = await byPath({...ginkgoSuite('e2e', [slow]), ...LATER}, '--timeout=8s ./e2e ./later || true')
      expect(run.result.problems, run.log).toContainEqual(expect.objectContaining({code: 'cut-short'}))
    })

    it('judges each round of --repeat', async () => {
      const late = 'It("late", func() { does("late", "pass"); if ran("late") > 2 { Fail("worn out") } })'
      const run = await byPath(ginkgoSuite('e2e', [late]), '--repeat=2 ./e2e || true', {retries: 1})
      expect(run.outputs, run.log).toMatchObject({verdict: 'fail', failed: '1'})
    })

    it('leaves `ginkgo build` a real program', async () => {
      const run = await byPath(LATER, 'build ./later; head -c 4 later/later.test > magic')
      expect([run.code, run.read('magic')], run.log).toEqual([0, '\x7fELF'])
    })

    it.each(['pass', 'fail'])('names a parallel suite of Ginkgo v1, which it cannot catch: %s', async verdict => {
      const files = ginkgoSuite('e2e', [container('cart', spec('a'), spec('b', verdict))], {major: 1})
      const run = await byPath(files, '-nodes=2 ./e2e || true', {major: 1})
      expect(run.outputs.verdict, run.log).toBe(verdict)
      expect(run.result.assumed, run.log).toContainEqual(
        expect.objectContaining({code: 'uncaught', change: expect.objectContaining({file: 'e2e.sh'})})
      )
    })

    it('works for Ginkgo v1', async () => {
      const files = ginkgoSuite('e2e', [container('cart', spec('a'), spec('b', 'flake'))], {major: 1})
      const run = await byPath(files, './e2e', {major: 1})
      expect([run.outputs.verdict, run.ran], run.log).toEqual(['pass', ['up', 'a', 'b', 'b', 'down']])
    })
  })

  it('two go test commands under make -j, with plain and Ginkgo packages mixed, and one with no tests', async () => {
    const Makefile = 'test-e2e: one two\none:\n\tgo test ./unit ./e2e\ntwo:\n\tgo test -c ./unit && go test .\n'
    const run = await goStep({...CART, ...PLAIN, 'shop.go': 'package shop\n', Makefile}, {run: 'make -j2 test-e2e'})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '2'})
    expect(run.ran.toSorted()).toEqual(['A', 'B', 'B', 'a', 'b', 'b', 'c'])
  })

  it('100 subtests under one parent, with a folder of its own first on PATH', async () => {
    const source = `func TestAll(t *testing.T) { for i := range 100 { t.Run(fmt.Sprint(i), func(t *testing.T) {
      if i == 42 { step(t, "42", "flake") } }) } }`
    const Makefile = `export PATH := $(CURDIR)/bin:$(PATH)\n${makefile('go test ./unit')}`
    const step = `export PATH=${dirname(findOnPath('go', process.env.PATH))}:$PATH\nmake test-e2e`
    const run = await goStep({...goPackage('unit', source, ['fmt']), Makefile}, {run: step})
    expect([run.outputs.verdict, run.outputs.flaky, run.ran], run.log).toEqual(['pass', '1', ['42', '42']])
  })

  it.each([
    ['gotestsum', 'gotestsum'],
    ['bin/gotestsum', 'go']
  ])('%s with --rerun-fails', async (program, runner) => {
    const command = `${program} --rerun-fails=2 --packages=./unit --junitfile junit.xml`
    const run = await goStep({...PLAIN, Makefile: makefile(command, note('down'))})
    expect([run.outputs.flaky, runners(run), run.ran], run.log).toEqual(['1', [runner], ['A', 'B', 'B', 'down']])
    expect([run.result.tests[0].id, run.read('junit.xml')]).toEqual([
      'example.com/shop/unit::TestB',
      expect.stringContaining('TestA')
    ])
  })

  it.each(['gotestsum', 'bin/gotestsum'])('%s with --raw-command around a compiled binary', async program => {
    const command = `${program} --raw-command -- go tool test2json -t -p E2E ./suite -test.v`
    const run = await goStep({...PLAIN, Makefile: makefile('go test -c -o suite ./unit', command)})
    expect([run.outputs.verdict, run.ran], run.log).toEqual(['pass', ['A', 'B', 'B']])
  })

  it('a compiled binary behind $FLAKEGATE_EXEC', async () => {
    const Makefile = 'test-e2e:\n\tgo test -c ./e2e\n\t$(FLAKEGATE_EXEC) ./e2e.test\n'
    expect((await goStep({...CART, Makefile})).ran).toEqual(['a', 'b', 'c', 'b'])
  })

  it('a script that converts the output, and fails over it', async () => {
    const files = {
      ...PLAIN,
      'e2e.sh': withCluster('go test -count=1 -v ./unit | go-junit-report -set-exit-code > r.xml')
    }
    const alone = await goStep(files, {run: './e2e.sh'})
    expect([kinds(alone), alone.read('r.xml').match(/<testcase/g).length], alone.log).toEqual([['unexplained-exit'], 2])
    const run = await goStep(files, {run: './e2e.sh', reports: 'r.xml'})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '2', flaky: '1'})
  })

  it('a program of its own, or tests in a pod: nothing is caught, and the exit code decides', async () => {
    const files = {
      'all/main.go': 'package main\nimport "os"\nfunc main() { os.Exit(1) }',
      Makefile: makefile('go run ./all')
    }
    const run = await goStep(files)
    expect([run.code, kinds(run), runners(run), run.warnings.length], run.log).toEqual([1, ['unexplained-exit'], [], 0])
  })
})

describe('JavaScript', () => {
  const tests = key => `it('steady', step('${key}1')); it('shaky', step('${key}2', 'flake'))`
  const manifest = (name, more) => JSON.stringify({name, version: '1.0.0', ...more})

  it.each([
    ['jest', 'NODE_OPTIONS=--no-warnings jest -i'],
    ['vitest', 'vitest run'],
    ['mocha', 'mocha a.test.js'],
    ['playwright', 'playwright --version && playwright test --workers=1'],
    ['node', 'node --test a.test.js']
  ])('%s in an npm script of several commands', async (runner, command) => {
    const test = `${note('up')} && ${command} && ${note('down')}`
    const workspace = jsWorkspace(runner, {
      'a.test.js': tests('a'),
      'package.json': manifest('shop', {scripts: {test}})
    })
    const run = await step(workspace, {}, {run: 'npm test'})
    expect([run.outputs.verdict, runners(run)], run.log).toEqual(['pass', [runner]])
    expect(run.ran).toEqual(['up', 'a1', 'a2', 'a2', 'down'])
  })

  it.each(['npm test --workspaces', 'turbo run test'])('%s', async command => {
    const member = key => ({
      [`${key}/package.json`]: manifest(key, {scripts: {test: 'mocha spec.js'}}),
      [`${key}/spec.js`]: `const {step} = require('../steps.cjs'); ${tests(key)}`
    })
    const workspace = jsWorkspace('mocha', {
      ...member('a'),
      ...member('b'),
      'package.json': manifest('shop', {workspaces: ['a', 'b'], packageManager: 'npm@10.8.2'}),
      'turbo.json': JSON.stringify({tasks: {test: {cache: false, passThroughEnv: ['RUN_LOG']}}})
    })
    const PATH = `${tool('script-tools', 'node_modules', '.bin')}:${process.env.PATH}`
    const quiet = {TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1', npm_config_update_notifier: 'false'}
    const run = await step(workspace, {PATH, ...quiet}, {run: command})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '4', flaky: '2'})
    expect(run.result.invocations.map(({folder}) => folder).toSorted()).toEqual(['a', 'b'])
  })
})

describe('Python', () => {
  const venv = tool('script-tools', 'python')
  const files = {
    'test_a.py': `import os
def test_steady(): pass
def test_shaky(): assert os.environ["FLAKEGATE_ATTEMPT"] != "1"
`,
    'tox.ini': `[testenv]\nskip_install = true\nlist_dependencies_command = true\nallowlist_externals = *\ncommands = ${venv}/bin/pytest -q\n`
  }
  it.each([
    `. ${venv}/bin/activate && $FLAKEGATE_EXEC pytest`,
    `$FLAKEGATE_EXEC ${venv}/bin/python -m pytest`,
    `PYTHONPATH=src python -m pytest`,
    `uv run --offline --no-project --python ${venv}/bin/python pytest`,
    'tox -e py'
  ])('%s', async command => {
    const env = {
      PATH: `${venv}/bin:${process.env.PATH}`,
      HOME: folder(),
      VIRTUALENV_NO_SEED: '1',
      VIRTUALENV_NO_PERIODIC_UPDATE: '1'
    }
    const run = await step(folder({...files, Makefile: makefile(command)}), env)
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '2', flaky: '1'})
    expect(run.result.tests[0].id).toBe('test_a::test_shaky')
  })
})
