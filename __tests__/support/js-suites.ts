// Small projects for the JavaScript test runners.
import {mkdirSync, readdirSync, symlinkSync} from 'node:fs'
import {join} from 'node:path'
import {gate} from '../real/scenarios.ts'
import {folder, tool} from './folders.ts'

export const ODD = 'a.b (c|d) [e]+ $& ^"f\' \\g /h > i › j\nκόσμε 日本'
export const SIMILAR = ODD.replace('a.b', 'aXb')

// `step(key, does)` is the body of a test or a hook; `seen(key)` is whether it has run before.
const STEPS = `const fs = require('node:fs')
const seen = key => fs.existsSync(process.env.RUN_LOG) && fs.readFileSync(process.env.RUN_LOG, 'utf8').split('\\n').includes(key)
const step = (key, does = 'pass') => () => {
  const again = seen(key)
  fs.appendFileSync(process.env.RUN_LOG, key + '\\n')
  if (does === 'fail' || (does === 'flake' && !again)) throw new Error(key + ' went wrong')
}
module.exports = {seen, step}
`

const esm = names => `${names}; import steps from './steps.cjs'; const {seen, step} = steps;`
const cjs = names => `${names}; const {seen, step} = require('./steps.cjs');`

/** Each head is one line, and gives `it`, `describe`, `beforeAll` and `afterAll`. */
export const RUNNERS = {
  vitest: {
    run: 'node_modules/.bin/vitest run',
    bail: '--bail=1',
    head: esm("import {it, describe, beforeAll, afterAll} from 'vitest'")
  },
  jest: {run: 'node_modules/.bin/jest -i', bail: '--bail', head: cjs("'use strict'")},
  mocha: {
    run: 'node_modules/.bin/mocha *.test.js',
    bail: '--bail',
    head: cjs('const beforeAll = before, afterAll = after')
  },
  playwright: {
    run: 'node_modules/.bin/playwright test --workers=1',
    bail: '-x',
    head: cjs("const {test: it} = require('@playwright/test'); const {describe, beforeAll, afterAll} = it")
  },
  node: {
    run: 'node --test',
    bail: '',
    head: cjs("const {it, describe, before: beforeAll, after: afterAll} = require('node:test')")
  }
}

/** A project whose `*.test.js` files get the runner's head. Its node_modules links to what `modules` holds. */
export function jsWorkspace(runner, files, modules = tool('js-runners', 'node_modules')) {
  const headed = Object.entries(files).map(([name, text]) => [
    name,
    name.endsWith('.test.js') ? `${RUNNERS[runner].head}\n${text}\n` : text
  ])
  const workspace = folder({'package.json': '{}', 'steps.cjs': STEPS, ...Object.fromEntries(headed)})
  // One link a package, so that the caches which runners keep in node_modules are not shared.
  mkdirSync(join(workspace, 'node_modules'))
  for (const name of readdirSync(modules).filter(name => name === '.bin' || !name.startsWith('.'))) {
    symlinkSync(join(modules, name), join(workspace, 'node_modules', name), 'junction')
  }
  return workspace
}

/** `gateOf(runner)(files, inputs)` runs the action. `flags` are added to the runner's usual command. Nothing is confirmed unless asked. */
export function gateOf(runner, {modules, env: base} = {}) {
  return async (files, {flags = '', env, ...inputs} = {}) => {
    const workspace = jsWorkspace(runner, files, modules)
    const run = `${RUNNERS[runner].run} ${flags}`
    return {workspace, ...(await gate({workspace, inputs: {run, confirm: 'never', ...inputs}, env: {...base, ...env}}))}
  }
}

/** What `scenarios` needs. */
export function tableOf(runner, {modules, env} = {}) {
  const line = ({key, does, name}) =>
    does === 'vanish'
      ? `if (!seen('${key}')) it('${name}', step('${key}', 'fail'))`
      : `it(${JSON.stringify(name)}, step('${key}', '${does}'))`
  return {
    oddName: ODD,
    similarName: SIMILAR,
    project({tests, failFast, loadError}) {
      const files = {'a.test.js': `describe('suite', () => {\n${tests.map(line).join('\n')}\n})`}
      if (loadError) files['b.test.js'] = 'this is not JavaScript ('
      const {run, bail} = RUNNERS[runner]
      return {workspace: jsWorkspace(runner, files, modules), inputs: {run: failFast ? `${run} ${bail}` : run}, env}
    }
  }
}
