import {readdirSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {INPUT_NAMES, type Inputs} from '../settings/inputs.ts'
import {tolerating} from '../system/errors.ts'
import {tryReadText} from '../system/files.ts'
import type {Environment} from '../system/process.ts'

const variableFor = (input: string): string => `INPUT_${input.toUpperCase()}`

export function readInputs(env: Environment): Inputs {
  return Object.fromEntries(INPUT_NAMES.map(name => [name, env[variableFor(name)]]))
}

/** The address and token of GitHub's cache and artifacts. The runner sets them for an action, and not for a plain step. */
const SERVICE_VARIABLE = /^ACTIONS_(RUNTIME|RESULTS|CACHE)_/

/** The environment of a plain `run:` step: without what the runner gives only to an action. */
export function testEnvironment(env: Environment): Environment {
  const ours = new Set([...INPUT_NAMES.map(variableFor), 'GITHUB_STATE'])
  const exported = exportedByJob(env)
  // These ask for the cache, and would fail without it.
  const needsCache = /^(true|on|1)$/i.test(env.SCCACHE_GHA_ENABLED ?? '') || /\btype=gha\b/.test(env.INPUT_RUN ?? '')
  const stays = (name: string): boolean =>
    SERVICE_VARIABLE.test(name) ? needsCache || exported.has(name) : !ours.has(name)
  return Object.fromEntries(Object.entries(env).filter(([name]) => stays(name)))
}

/** The names that earlier steps wrote to `$GITHUB_ENV`. The runner keeps each step's file beside this step's. */
function exportedByJob({GITHUB_ENV: own}: Environment): Set<string> {
  if (!own) return new Set()
  const files = tolerating(() => readdirSync(dirname(own)))?.filter(name => name.startsWith('set_env_')) ?? []
  return new Set(files.flatMap(name => tryReadText(join(dirname(own), name))?.match(/^\w+(?==|<<)/gm) ?? []))
}
