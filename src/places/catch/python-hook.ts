import {mkdirSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import type {Environment} from '../../system/process.ts'
import type {Addition} from './catching.ts'
import hook from './sitecustomize.py?raw'

/** In tox.ini, tox.toml and pyproject.toml. */
const TOX_SECTIONS = ['testenv', 'env_run_base', 'tool.tox.env_run_base']

/** The hook finds pytest in any virtual environment, and hands its command to the program `home/hook`. */
export function installPythonHook(home: string, env: Environment): Addition[] {
  const folder = join(home, 'python')
  mkdirSync(folder)
  writeFileSync(join(folder, 'sitecustomize.py'), hook)
  const path = {name: 'PYTHONPATH', value: folder, separator: ':'}
  // tox drops both variables. A PYTHONPATH of the user's must stay dropped.
  const overrides = TOX_SECTIONS.map(section => `${section}.pass_env+=PYTHONPATH,FLAKEGATE_INTERCEPT`)
  const tox = {name: 'TOX_OVERRIDE', value: overrides.join(';'), separator: ';'}
  return env.PYTHONPATH ? [path] : [path, tox]
}
