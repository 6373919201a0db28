// How a script is started and ended, where that takes real programs.
import {spawnSync} from 'node:child_process'
import {existsSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {nodeSuite, runStep} from '../support/caught-suite.ts'
import {dist, folder, tool} from '../support/folders.ts'
import {until} from '../support/recording.ts'
import {toySuite} from '../support/toy-suite.ts'

const bins = [tool('pytest', 'bin'), tool('js-runners', 'node_modules', '.bin')]
const RUNNERS = {PATH: [...bins, process.env.PATH].join(':'), PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1'}
const kinds = run => run.result.problems.map(({kind}) => kind)

describe('under PowerShell', () => {
  const env = () => ({
    PATH: `${process.env.PATH}:${tool('pwsh', 'env', 'bin')}`,
    HOME: folder(),
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off'
  })

  it('a custom shell runs the script, which goes on after a failed program and ends with its code', async () => {
    const inputs = {shell: `pwsh -NoProfile -command ". '{0}'"`, run: 'sh -c "exit 3"\n"went on after $LASTEXITCODE"'}
    const run = await runAction(folder(), inputs, {env: env()})
    expect([run.code, run.log]).toEqual([1, expect.stringContaining('went on after 3')])
  })

  it('one plain command is caught by its path', async () => {
    const inputs = {shell: 'pwsh', run: `${process.execPath} --test a.test.js`}
    const run = await runStep({'a.test.js': nodeSuite({a: 'flake'})}, inputs, {env: env()})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  })

  it("a test's name reaches @args as text", async () => {
    const name = `it's ’; touch pwned; $(touch pwned) "x"`
    const suite = toySuite({[name]: 'FP', other: 'P'})
    const inputs = {...suite.inputs, shell: 'pwsh', run: 'node toy.cjs @args', confirm: 'never'}
    const run = await runAction(suite.workspace, inputs, {env: env()})
    expect([run.code, suite.ran(), suite.has('pwned')], run.log).toEqual([0, {[name]: 2, other: 1}, false])
  })
})

describe('the CLI', () => {
  const cli = [process.execPath, join(dist, 'cli.js'), 'run', '--store', 'none', '--confirm', 'never']
  const env = () => ({PATH: process.env.PATH, TMPDIR: folder(), TRACE: '/dev/null'})
  /** Starts its arguments on a terminal of their own, and types an answer at each question. */
  const TYPIST = `import os, pty, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[2], sys.argv[2:])
seen, answered = b"", 0
try:
    while chunk := os.read(terminal, 4096):
        seen += chunk
        while answered < seen.count(b"name?"):
            os.write(terminal, sys.argv[1].encode())
            answered += 1
except OSError: pass
print(seen.decode())
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))`
  const onTerminal = (cwd, typed, ...command) =>
    spawnSync('python3', ['-c', TYPIST, typed, ...cli, '--', ...command], {cwd, env: env(), encoding: 'utf8'})

  it('gives the first run its input', () => {
    const args = [...cli.slice(1), '--run', 'read answer; echo "got $answer"']
    const run = spawnSync(process.execPath, args, {cwd: folder(), env: env(), input: 'y\n', encoding: 'utf8'})
    expect([run.status, run.stdout]).toEqual([0, expect.stringContaining('got y')])
  })

  it('gives its terminal to the script, and to a test', () => {
    const cwd = folder({
      ask: '#!/bin/sh\nprintf "name?" > /dev/tty; read name < /dev/tty; echo "$name" >> names',
      'a.test.js': nodeSuite({a: `require('node:child_process').execSync('./ask')`})
    })
    const run = onTerminal(cwd, 'Ada\n', 'sh', '-ec', './ask; node --test a.test.js')
    expect([run.status, run.stdout]).toEqual([0, expect.stringContaining('1 passed')])
    expect(readFileSync(join(cwd, 'names'), 'utf8')).toBe('Ada\nAda\n')
  })

  it.each([
    ['Ctrl-C', 'printf "name?"', 'INT'],
    ['a signal to Flakegate alone', 'kill $1', 'TERM']
  ])('on a terminal, passes %s on to all of the script, once', (_, stop, signal) => {
    const cwd = folder({
      below: `#!/bin/bash\ntrap 'echo ${signal} >> got; exit 1' ${signal}\n${stop}; while sleep 0.1; do :; done`
    })
    const run = onTerminal(cwd, '\x03', 'bash', '-c', './below $PPID; true')
    expect([run.status, run.stdout]).toEqual([1, expect.stringContaining('cancelled')])
    expect(readFileSync(join(cwd, 'got'), 'utf8')).toBe(`${signal}\n`)
  })
})

describe('a server', () => {
  const SERVE = 'until [ -e ask ] || [ $SECONDS -gt 500 ]; do sleep 0.1; done; seq 99999; touch answer'
  const answers = async ({workspace}) => {
    writeFileSync(join(workspace, 'ask'), '')
    await until(() => existsSync(join(workspace, 'answer')))
  }

  it('that a caught test leaves lives on', async () => {
    const files = {'test_a.py': `import subprocess\ndef test_a(): subprocess.Popen(["bash", "-ec", "${SERVE}"])`}
    const run = await runStep(files, {run: 'pytest -qs; true'}, {env: RUNNERS})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', passed: '1'})
    await answers(run)
  })

  const build = `#!/bin/bash\ncase $* in *version*) exit ;; esac; set -e; touch up; ${SERVE}`
  const files = {'bin/gradle': build, 'bin/mvn': build, 'a.test.js': nodeSuite({a: 'pass'})}
  async function withServer(command, last = '') {
    const run = `${command} &\nuntil [ -e up ]; do sleep 0.1; done\nnode --test a.test.js\n${last}`
    return runStep(files, {run, 'rerun-timeout': '8m'}, {env: {PATH: `${folder(files)}/bin:${process.env.PATH}`}})
  }

  it.each(['gradle bootRun', 'gradle :app:serve', 'mvn package spring-boot:run'])(
    'that %s starts is not awaited as a test run',
    async command => {
      const run = await withServer(command)
      expect(run.outputs, run.log).toMatchObject({verdict: 'pass', passed: '1'})
      await answers(run)
    }
  )

  it('may be stopped by the script, which a test run may not', async () => {
    const stopped = await withServer('gradle :app:serve', 'kill $!; wait')
    expect([stopped.code, stopped.result.completeness], stopped.log).toEqual([0, 'assumed'])
    expect(kinds(await withServer('gradle integrationTest', 'kill $!; wait'))).toContain('incomplete-run')
  })
})

it.each([
  ['jest --passWithNoTests', []],
  ['vitest run --passWithNoTests && true', []],
  ['./t.sh', []],
  ['pytest || true', ['no-tests']],
  ['pytest | tee log', ['no-tests']],
  ['jest --passWithNoTests; node --test --test-name-pattern=none skipped.js', ['no-tests']]
])('judges a run without tests of `%s`', async (script, expected) => {
  const files = {
    'package.json': '{}',
    'pytest.ini': '',
    'skipped.js': "require('node:test').skip('a')",
    't.sh': '#!/bin/sh\npytest || code=$?\ncase $code in 0 | 5) ;; *) exit 1 ;; esac'
  }
  const run = await runStep(files, {run: script}, {env: RUNNERS})
  expect(kinds(run), run.log).toEqual(expected)
})

it.each(['go test ./...', 'go build ./... && go test ./...'])("keeps Go's test cache under `%s`", async run => {
  const log = join(folder(), 'ran')
  // Go runs a test again once a variable that it reads has changed.
  const workspace = folder({
    'go.mod': 'module example.com/m\n\ngo 1.22\n',
    'a.go': 'package m\n',
    'a_test.go': `package m
import ("os"; "os/exec"; "testing")
func TestA(t *testing.T) {
	for _, name := range []string{"PATH", "TMPDIR", "GOFLAGS", "BASH_ENV", "FLAKEGATE_EXEC"} { os.Getenv(name) }
	exec.Command("/bin/sh", "-c", "echo ran >> ${log}").Run()
}`
  })
  for (const _ of ['fills it', 'uses it']) {
    const {outputs, log} = await runAction(workspace, {run})
    expect(outputs, log).toMatchObject({verdict: 'pass', passed: '1'})
  }
  expect(readFileSync(log, 'utf8')).toBe('ran\n')
})
