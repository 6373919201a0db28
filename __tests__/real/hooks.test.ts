// Which hooks a script gets, what they leave alone, and what is said of a runner that they miss.
import {execFileSync} from 'node:child_process'
import {dirname, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {nodeSuite, runStep} from '../support/caught-suite.ts'
import {dist, folder, tool} from '../support/folders.ts'
import {goPackage, goWorkspace} from '../support/go-workspace.ts'
import {jsWorkspace} from '../support/js-suites.ts'

const FLAKY = {'a.test.js': nodeSuite({a: 'flake'})}
const PYTHON = {'test_a.py': 'def test_a(): pass\n'}
const venv = tool('pytest', 'bin')
const withPytest = {env: {PATH: `${venv}:${process.env.PATH}`, PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1'}}
const onSystem = name => {
  const preload = join(folder({'p.cjs': `Object.defineProperty(process, 'platform', {value: '${name}'})`}), 'p.cjs')
  return ['sh', '-c', `node=$1; shift; exec "$node" -r ${preload} "$@"`, 'sh']
}

it('gives shims only to the families that the repository holds', async () => {
  const run = 'sh -c "command -v go; command -v node; command -v python3" > found'
  const {read} = await runStep({'sub/go.mod': 'module m\n', 'hack/tool.py': ''}, {run})
  expect(read('found').match(/(?<=flakegate-hooks-.*\/)\w+$/gm)).toEqual(['go'])
  expect((await runStep({}, {run: 'echo "$PATH" > path'})).read('path')).not.toContain('flakegate-hooks')
})

it('shows the real program to whatever looks at it, and ends a loop with a version manager', async () => {
  // Like pyenv, it looks for the system's program on all of PATH but its own folder.
  const manager = '#!/bin/bash\nown=${0%/*}\nexec "$(PATH=${PATH//$own:/} command -v node)" "$@"'
  const bin = folder({
    'shims/node': manager,
    'shims/gdb': '#!/bin/sh\ncommand -v "$1"'
  })
  const Makefile = 't:\n\t@which node; gdb node; node -p 1; node x/jest\n'
  const files = {...FLAKY, Makefile, 'x/jest': 'console.log(2)'}
  const run = await runStep(files, {run: 'make > seen'}, {env: {PATH: `${bin}/shims:${process.env.PATH}`}})
  expect(run.read('seen'), run.log).toBe(`${bin}/shims/node\n${bin}/shims/node\n1\n2\n`)
})

it('catches a runner in an environment that the step activates, and stays out of its coverage', async () => {
  const run = await runStep(
    PYTHON,
    {run: `. ${venv}/activate\ncoverage run -m pytest\ncoverage report > one\n${venv}/pytest --cov > two`},
    {env: {PYTEST_ADDOPTS: '-p no:randomly'}}
  )
  expect(run.result, run.log).toMatchObject({completeness: 'verified', invocations: [{}, {}]})
  for (const report of ['one', 'two']) expect(run.read(report).match(/^\S+\.py +\d/gm)).toHaveLength(1)
})

it('catches pytest where tox sets PYTHONPATH, and passes tox no variable', async () => {
  const test = `import os
def test_a():
    assert os.environ["PYTHONPATH"].startswith("own") and os.environ["FLAKEGATE_ATTEMPT"] != "1"\n`
  const ini = `[testenv]\nskip_install = true\nlist_dependencies_command = true\nallowlist_externals = *
setenv = PYTHONPATH = own\ncommands = ${venv}/pytest -q\n`
  const Makefile = `t:\n\t$(FLAKEGATE_EXEC) ${tool('script-tools', 'python', 'bin', 'tox')} -e py\n`
  const env = {HOME: folder(), VIRTUALENV_NO_SEED: '1', VIRTUALENV_NO_PERIODIC_UPDATE: '1'}
  const run = await runStep({'test_a.py': test, 'tox.ini': ini, Makefile}, {run: 'make'}, {env})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
})

it('catches go test below a `go run` driver', async () => {
  const driver = `package main
import ("os"; "os/exec")
func main() { if exec.Command("go", "test", "./unit").Run() != nil { os.Exit(1) } }`
  const {workspace, env} = goWorkspace({
    ...goPackage('unit', 'func TestB(t *testing.T) { step(t, "B", "flake") }'),
    'driver/main.go': driver
  })
  const inputs = {run: 'go run ./driver', confirm: 'never'}
  const run = await runAction(workspace, inputs, {env: {...env, RUN_LOG: join(folder(), 'log')}})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
})

it('catches a runner in a Yarn script of several commands', async () => {
  const workspace = jsWorkspace('mocha', {
    'a.test.js': "it('shaky', step('a', 'flake'))",
    'package.json': JSON.stringify({private: true, scripts: {test: 'echo up && mocha a.test.js'}})
  })
  const PATH = `${tool('js-runners', 'node_modules', '.bin')}:${process.env.PATH}`
  const env = {PATH, HOME: folder(), RUN_LOG: join(folder(), 'log')}
  const run = await runAction(workspace, {run: 'yarn test', confirm: 'never'}, {env})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
})

it('leaves a runner to the Flakegate that the script starts itself', async () => {
  const Makefile = `t:\n\tnode ${join(dist, 'cli.js')} run --store none --confirm never -- node --test a.test.js\n`
  const run = await runStep({...FLAKY, Makefile}, {run: 'make'})
  expect(run.result, run.log).toMatchObject({verdict: 'pass', invocations: [], assumed: [{code: 'nothing-caught'}]})
  expect(run.trace()).toEqual(['a', 'a'])
})

describe('a runner that runs uncaught', () => {
  const own = dirname(process.execPath)
  /** Lives long enough to be seen, even if Flakegate is slow to look. */
  const lasting = then => nodeSuite({a: `await new Promise(done => setTimeout(done, 1500)); ${then}`})

  it('is named with the line to change, and that line catches it', async () => {
    const make = line => ({
      'a.test.js': lasting('if (first) throw new Error("unlucky")'),
      Makefile: `export PATH := ${own}:$(PATH)\nt:\n\techo up\n\t${line}\n`
    })
    const missed = await runStep(make('A=1 node --test a.test.js'), {run: 'make'})
    const text = 'A=1 $(FLAKEGATE_EXEC) node --test a.test.js'
    expect([missed.code, missed.trace()], missed.log).toEqual([1, ['a']])
    expect(missed.summary).toContain(`Change line 4 of Makefile to: \`${text}\``)
    expect((await runStep(make(text), {run: 'make'})).outputs).toMatchObject({verdict: 'pass', flaky: '1'})
  })

  it('makes a pass assumed, shows that tests ran, and may start failing runners itself', async () => {
    const starts = `require('node:child_process').spawnSync('sh', ['-c', '$FLAKEGATE_EXEC node --test bad.js'])`
    const run = await runStep(
      {'a.test.js': lasting(starts), 'bad.js': nodeSuite({bad: 'fail'}), 'empty/.keep': ''},
      {run: `(cd empty; node --test)\nNODE=${process.execPath}\nWORD=hunter2 $NODE --test a.test.js`}
    )
    expect(run.result, run.log).toMatchObject({verdict: 'pass', completeness: 'assumed', counts: {total: 0}})
    expect(run.result.assumed).toMatchObject([{code: 'uncaught', change: {line: 3}}])
    expect(run.result.assumptions[0]).toMatch(/`WORD=\S+ \$FLAKEGATE_EXEC \$NODE --test a\.test\.js`$/)
    expect(JSON.stringify(run.result.assumed)).not.toContain('hunter2')
  })

  const SLOW_FLAKE = `import os, time
def test_a():
    time.sleep(1.5)
    assert os.path.exists("tried") or open("tried", "w").close()\n`
  it.each([
    [`. ${venv}/activate && pytest || true`, 'fail'],
    [`${venv}/pytest -q | tail -1`, 'fail'],
    [`${venv}/pytest -q || ${venv}/pytest -q --lf`, 'pass'],
    [`FLAKEGATE_INTERCEPT=off ${venv}/pytest || true`, 'pass']
  ])('and fails, under `%s`, makes the step %s', async (line, verdict) => {
    const files = {'test_a.py': SLOW_FLAKE, Makefile: `t:\n\t${line}\n`}
    const {result, log} = await runStep(files, {run: 'make'}, {env: {PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1'}})
    const problems = verdict === 'fail' ? [{message: expect.stringMatching(/ran uncaught .*"1 failed in /)}] : []
    expect(result, log).toMatchObject({verdict, problems})
  })

  it('and fails blocks, where make has asked for its real path', async () => {
    const {workspace, env} = goWorkspace({
      ...goPackage('unit', 'func TestB(t *testing.T) { time.Sleep(time.Second); t.Fail() }', ['time']),
      Makefile: 't:\n\t-$(shell which go) test ./unit\n'
    })
    const {result, log} = await runAction(workspace, {run: 'make'}, {env})
    expect(result.problems, log).toMatchObject([{message: expect.stringContaining('ran uncaught')}])
  })

  it("is not blamed for a caught runner's flake, and is named though there are reports", async () => {
    const files = {...FLAKY, 'slow.js': lasting('')}
    const junit = '--test-reporter=junit --test-reporter-destination=r.xml'
    const tap = '--test-reporter=tap --test-reporter-destination=stdout'
    const run = `NODE=${process.execPath}\n$NODE --test slow.js\nnode --test ${junit} ${tap} a.test.js`
    for (const reports of ['', 'r.xml']) {
      const {result, log} = await runStep(files, {run, reports})
      expect([result.verdict, result.assumed[0]], log).toMatchObject(['pass', {code: 'uncaught', change: {line: 2}}])
    }
  })

  it.each(['true; bin/pytest -q', 'bin/pytest -q'])('is a wrapper that goes elsewhere: %s', async run => {
    const wrapper = `#!/bin/sh\nexec env -i ${venv}/pytest "$@"\n`
    const {result, log} = await runStep({...PYTHON, 'bin/pytest': wrapper}, {run}, withPytest)
    expect(result, log).toMatchObject({verdict: 'pass', assumed: [{code: 'nothing-caught'}, {is: 'wrapper'}]})
  })
})

describe('as on macOS', () => {
  it('starts a caught runner, though /dev/fd is a device of its own, and needs no named pipe', async () => {
    const source = `#include <fcntl.h>\n#include <string.h>\n#include <sys/stat.h>
int stat(const char *path, struct stat *s) {
  int result = fstatat(AT_FDCWD, path, s, 0);
  if (result == 0 && strncmp(path, "/dev/fd/", 8) == 0) s->st_dev ^= 1;
  return result;
}`
    const cwd = folder({'devfs.c': source})
    execFileSync('cc', ['-shared', '-fPIC', '-o', 'devfs.so', 'devfs.c'], {cwd})
    const options = {env: {LD_PRELOAD: join(cwd, 'devfs.so')}, wrapper: onSystem('darwin')}
    const run = await runStep(FLAKY, {run: '[ -S /dev/stdout ]; node --test a.test.js'}, options)
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  })

  it('sets no hook for a step with DYLD_ variables', async () => {
    const script = 'export DYLD_LIBRARY_PATH=lib; echo "$PATH" > path'
    const run = await runStep(FLAKY, {run: script}, {wrapper: onSystem('darwin')})
    expect([run.read('path'), run.log]).toEqual([
      expect.not.stringContaining('-hooks-'),
      expect.stringMatching('DYLD_')
    ])
  })
})

it('does not advise $FLAKEGATE_EXEC on Windows', async () => {
  const options = {wrapper: onSystem('win32'), env: {comspec: '/bin/true'}}
  const run = await runStep(FLAKY, {run: 'true', shell: 'cmd'}, options)
  expect(run.summary + run.log).toContain("give the runner's own command")
  expect(run.summary + run.log).not.toContain('_EXEC')
})
