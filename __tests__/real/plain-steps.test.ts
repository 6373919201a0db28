// A step in which no test fails behaves as it does without Flakegate.
import {spawnSync} from 'node:child_process'
import {cpSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {manifest, runAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {ORDINARY_STEPS} from './ordinary-steps.ts'

/** How GitHub's runner starts a plain step. */
const PLAIN = {
  '': 'bash -e {0}',
  bash: 'bash --noprofile --norc -e -o pipefail {0}',
  sh: 'sh -e {0}',
  python: 'python {0}'
}
const ENV = {
  PATH: [tool('pytest', 'bin'), tool('js-runners', 'node_modules', '.bin'), process.env.PATH].join(':'),
  PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
  PYTHONDONTWRITEBYTECODE: '1',
  npm_config_update_notifier: 'false'
}
/** What the runner gives only to an action. */
const INPUTS = Object.keys(manifest().inputs).map(name => `INPUT_${name.toUpperCase()}`)
/** `_` names whatever started the shell, and `GITHUB_STATE` is kept for the post step. */
const NOT_COMPARED = /^(_|FLAKEGATE_\w+|GITHUB_STATE)=/

/** The last line of each script notes its environment, and ends its output. */
const lastLine = shell =>
  shell === 'python'
    ? 'import os; open("environment", "w").write("\\0".join(map("=".join, os.environ.items()))); print("the end")'
    : '/usr/bin/env -0 > environment; echo the end'

function filesIn(workspace) {
  const describe = name => {
    const path = join(workspace, name)
    const stat = lstatSync(path)
    if (stat.isSymbolicLink()) return readlinkSync(path)
    const text = stat.isFile() ? readFileSync(path, 'utf8') : ''
    return name === 'environment' ? variablesIn(text) : `${stat.mode.toString(8)} ${text}`
  }
  return Object.fromEntries(readdirSync(workspace, {recursive: true}).map(name => [name, describe(name)]))
}

/** Flakegate may add its own variables, and a folder of its own to PATH. */
const variablesIn = text =>
  text
    .split('\0')
    .filter(pair => !NOT_COMPARED.test(pair))
    .map(pair => (pair.startsWith('PATH=') ? pair.replace(/[^:=]*\/flakegate-hooks-[^:]*:/g, '') : pair))
    .sort()

it('has at least 100 steps', () => {
  expect(new Set(ORDINARY_STEPS.map(({name}) => name)).size).toBeGreaterThanOrEqual(100)
})

it.each(ORDINARY_STEPS.map(step => [step.name, step]))('%s', async (_, {script, files, env, shell = '', code = 0}) => {
  const [run, start, workspace] = [`${script}\n${lastLine(shell)}\n`, folder(files), folder(files)]
  const gated = await runAction(workspace, {run, shell}, {env: {...ENV, ...env}})
  const gatedFiles = filesIn(workspace)

  rmSync(workspace, {recursive: true})
  cpSync(start, workspace, {recursive: true})
  const file = join(folder(), shell === 'python' ? 'step.py' : 'step.sh')
  writeFileSync(file, run)
  const argv = (PLAIN[shell] ?? shell).replace('{0}', file).split(' ')
  // Through cat, since a step's output is a pipe, and Node would give it a socket.
  const plain = spawnSync(
    'bash',
    ['-pc', 'env SHLVL="$0" "$@" 2>&1 | cat; exit $PIPESTATUS', gated.env.SHLVL ?? '0', ...argv],
    {
      cwd: workspace,
      env: Object.fromEntries(Object.entries(gated.env).filter(([name]) => !INPUTS.includes(name))),
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8'
    }
  )

  expect(plain.status, plain.stdout).toBe(code)
  const exit = gated.result?.problems.find(problem => problem.exit)?.exit.code ?? 0
  expect([gated.code, exit], gated.log).toEqual([Math.min(code, 1), code])
  // Flakegate's own lines follow the script's.
  const lines = plain.stdout.split('\n').slice(0, -1)
  const shown = gated.stdout.split('\n').filter(line => line !== '::debug::Still running')
  // The two streams of a step reach its log in no fixed order.
  expect(shown.slice(0, lines.length).sort()).toEqual(lines.sort())
  expect(gatedFiles).toEqual(filesIn(workspace))
})
