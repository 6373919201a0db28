// A suite for Node's own runner, which needs no installed tool, to be started from scripts.
import {existsSync, readFileSync} from 'node:fs'
import {join, resolve} from 'node:path'
import {runAction, startAction} from './bundle.ts'
import {folder} from './folders.ts'

/** `plan` gives each test `pass`, `fail`, `flake`, or its body as source. Each run of a test is noted in `$TRACE`. */
export function nodeSuite(plan) {
  const bodies = {pass: '', fail: 'throw new Error("wrong")', flake: 'if (first) throw new Error("unlucky")'}
  const tests = Object.entries(plan).map(
    ([name, does]) => `test('${name}', async () => { note('${name}'); ${bodies[does] ?? does} })`
  )
  return `const {test} = require('node:test')
const first = process.env.FLAKEGATE_ATTEMPT === '1'
const note = name => require('node:fs').appendFileSync(process.env.TRACE, name + '\\n')
${tests.join('\n')}\n`
}

function prepare(files, inputs, options) {
  const workspace = folder(files)
  const read = name => (existsSync(resolve(workspace, name)) ? readFileSync(resolve(workspace, name), 'utf8') : '')
  // What a rerun writes in the workspace is undone.
  const env = {TRACE: join(folder(), 'trace'), ...options?.env}
  const seen = {workspace, read, trace: () => read(env.TRACE).split('\n').slice(0, -1)}
  return {seen, args: [workspace, {confirm: 'never', ...inputs}, {...options, env}]}
}

/** Runs the action in a new folder. Adds `workspace`, `read(name)` and `trace()` to what `runAction` gives. */
export async function runStep(files, inputs, options) {
  const {seen, args} = prepare(files, inputs, options)
  return {...(await runAction(...args)), ...seen}
}

export async function startStep(files, inputs, options) {
  const {seen, args} = prepare(files, inputs, options)
  return {...(await startAction(...args)), ...seen}
}
