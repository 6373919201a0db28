// A script under Flakegate behaves as it does in a plain step.
import {execFileSync, spawnSync} from 'node:child_process'
import {mkdirSync, symlinkSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {describe, expect, it, vi} from 'vitest'
import {findOnPath} from '../../src/system/process.ts'
import {nodeSuite, runStep, startStep} from '../support/caught-suite.ts'
import {folder, tool} from '../support/folders.ts'
import {obeyed} from '../support/toy-suite.ts'

const FLAKY = {'a.test.js': nodeSuite({a: 'flake'})}
const HANGS = {
  'a.test.js': nodeSuite({
    a: `require('node:fs').writeFileSync('pid', String(process.pid)); await new Promise(() => setInterval(() => {}, 99))`
  })
}
const until = check => vi.waitFor(check, {timeout: 120_000, interval: 50})
const isGone = pid => /^(Z|$)/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], {encoding: 'utf8'}).stdout.trim())
const pytestPath = {PATH: `${tool('pytest', 'bin')}:${process.env.PATH}`}

describe('when the step puts a folder of its own first on PATH', () => {
  const own = dirname(process.execPath)
  it.each([
    ['bash', {}, `export PATH=${own}:$PATH; node --test a.test.js`],
    ['a function', {}, `main() { PATH=${own}:$PATH; timeout 99 node --test a.test.js; }; main`],
    ['one command', {}, `true; PATH=${own}:$PATH node --test a.test.js`],
    ['a script below', {'t.sh': '#!/bin/bash\nnode --test a.test.js'}, `PATH=${own}:$PATH; ./t.sh`],
    ['make', {Makefile: 't:\n\tnode --test a.test.js\n'}, `export PATH=${own}:$PATH; make`],
    [
      'a wrapper that drops its own folder',
      {'bin/node': '#!/bin/bash\nPATH=${PATH#*:}\nexec node "$@"'},
      'export PATH=$PWD/bin:$PATH; node -e 0; node --test a.test.js'
    ],
    [
      'a wrapper that calls what was there before',
      {'bin/node': '#!/bin/sh\nexec "$BEFORE" "$@"'},
      'export BEFORE=$(command -v node) PATH=$PWD/bin:$PATH; node -e 0; node --test a.test.js'
    ]
  ])('its runner is caught: %s', async (_, files, script) => {
    const run = await runStep({...FLAKY, ...files}, {run: script})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  })
})

it("leaves bash's own state, its traces and a BASH_ENV of the user's as they are", async () => {
  // Tracing starts after the pipe, whose two sides bash traces in either order.
  const script = `exec 2>&1; set -u +eo pipefail
    false | true; echo "\${PIPESTATUS[*]} $MINE"; set -x; mkdir -p made; echo $_; (exit 4); echo $?
    command -v chainsaw || echo absent
    inner() { :; }; outer() { trap 'echo returned' RETURN; inner; inner; }; outer
    env 'odd-name=kept' node -p 'process.env["odd-name"]'; echo seen > /dev/stdout`
  const files = {'t.sh': `#!/bin/bash\n${script}\n`, 'mine.sh': 'MINE=mine'}
  const env = {BASH_ENV: join(folder(files), 'mine.sh')}
  const plain = execFileSync('sh', ['-c', './t.sh | cat'], {cwd: folder(files), env: {...process.env, ...env}})
  const run = await runStep(files, {run: './t.sh | cat > out; echo direct > /dev/stderr'}, {env})
  expect(run.read('out')).toBe(String(plain))
  expect([run.code, run.log]).toEqual([0, expect.stringContaining('direct')])
})

it("gives the runner the script's input, open files and limits, and the script its very bytes", async () => {
  const test = `import os, resource, sys
def test_a():
    assert sys.stdin.read() == "typed\\n"
    assert resource.getrlimit(resource.RLIMIT_CORE)[0] == 3 * 1024
    os.write(7, b"seventh")
    os.write(1, b"<\\xff>")
`
  const script = 'ulimit -Sc 3; echo typed | pytest -qs -p no:randomly 7> side > out; od -An -tx1 out | tr -d " \\n"'
  const run = await runStep({'test_a.py': test}, {run: script}, {env: pytestPath})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', passed: '1'})
  expect([run.read('side'), run.log]).toEqual(['seventh', expect.stringContaining('3cff3e')])
})

it('lets groups and annotations work, and stops the commands that change state', async () => {
  const lines = ['::group::Set-up', '::set-env name=A::b', '::add-path::/x', '::endgroup::', '::warning file=a::w']
  const run = await runStep({lines: `${lines.join('\n')}\n::group::Left open\n`}, {run: 'cat lines'})
  const expected = [lines[0], lines[3], lines[4], '::group::Left open', '::endgroup::']
  expect(obeyed(run.stdout).slice(0, 5)).toEqual(expected)
  expect(run.stdout.match(/stop-commands/g)).toHaveLength(1)
})

it('falls back to sh where there is no bash', async () => {
  const bin = join(folder(), 'bin')
  mkdirSync(bin)
  for (const name of ['sh', 'node']) symlinkSync(findOnPath(name, process.env.PATH), join(bin, name))
  const run = await runStep(FLAKY, {run: '[ -n "$BASH" ] || echo in sh; node --test a.test.js'}, {env: {PATH: bin}})
  expect([run.outputs.flaky, run.log]).toEqual(['1', expect.stringContaining('in sh')])
})

it('leaves hooks that get out of the way once the step is over', async () => {
  const save = `require("fs").writeFileSync("env.json", JSON.stringify(process.env))`
  const run = await runStep({'a.test.js': nodeSuite({a: 'fail'}), 'save.js': save}, {run: 'node save.js'})
  expect(JSON.parse(run.read('env.json')).PATH).toContain('flakegate-hooks')
  const later = script => spawnSync('bash', ['-c', script], {cwd: run.workspace, env: JSON.parse(run.read('env.json'))})
  expect(later('node -e 0 && python3 -c 0 && make --version').status).toBe(0)
  expect([later('$FLAKEGATE_EXEC node --test a.test.js').status, run.trace()]).toEqual([1, ['a']])
  execFileSync('rm', ['-r', dirname(run.outputs['result-file'])])
  expect(later('node -e 0 && python3 -c 0').status).toBe(0)
})

describe('a runner that waits', () => {
  const script = 'node --test a.test.js >/dev/null 2>&1 && code=0 || code=$?; echo $code > code'
  async function hanging(run = script, options = undefined) {
    const step = await startStep(HANGS, {run}, options)
    await until(() => expect(step.read('pid')).not.toBe(''))
    return step
  }

  it('fails, and ends, when Flakegate dies', async () => {
    const step = await hanging()
    step.child.kill('SIGKILL')
    await until(() => expect(step.read('code')).toBe('1\n'))
    await until(() => expect(isGone(step.read('pid'))).toBe(true))
  })

  it.each(['TERM', 'KILL'])('gets a %s from the script, is not rerun, and blocks', async signal => {
    const step = await hanging(
      `node --test a.test.js & until [ -s pid ]; do sleep 0.05; done; kill -${signal} $!; wait`
    )
    const run = await step.done
    expect([run.code, step.trace()], run.log).toEqual([1, ['a']])
    expect(run.result.problems[0].message).toContain(`stopped by SIG${signal}`)
    await until(() => expect(isGone(step.read('pid'))).toBe(true))
  })

  it("is cancelled with the step, and the script's trap runs", async () => {
    const step = await hanging(`trap 'echo down >> "$TRACE"' EXIT; ${script}`)
    step.child.kill('SIGINT')
    const run = await step.done
    expect([run.code, step.trace()], run.log).toEqual([1, ['a', 'down']])
    expect(run.result.problems.map(({kind}) => kind)).toEqual(['cancelled'])
  })

  it('is cancelled when the log is closed, as in a container job', async () => {
    const step = await hanging()
    step.child.stdout.destroy()
    step.child.stderr.destroy()
    expect((await step.done).result.problems.map(({kind}) => kind)).toEqual(['cancelled'])
    await until(() => expect(isGone(step.read('pid'))).toBe(true))
  })

  it('is cancelled too where that log is a pipe', async () => {
    const step = await hanging(script, {wrapper: ['sh', '-c', '"$@" | until [ -s pid ]; do sleep 0.05; done', 'sh']})
    expect((await step.done).result.problems.map(({kind}) => kind)).toEqual(['cancelled'])
  })
})
