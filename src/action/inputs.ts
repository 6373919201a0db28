import {INPUT_NAMES, type Inputs} from '../settings/inputs.ts'
import type {Environment} from '../system/process.ts'

const variableFor = (input: string): string => `INPUT_${input.toUpperCase()}`

export function readInputs(env: Environment): Inputs {
  return Object.fromEntries(INPUT_NAMES.map(name => [name, env[variableFor(name)]]))
}

/** The environment of a plain `run:` step: without what the runner gives only to an action. */
export function testEnvironment(env: Environment): Environment {
  const inputs = new Set(INPUT_NAMES.map(variableFor))
  const isOurs = (name: string): boolean =>
    inputs.has(name) || /^(ACTIONS_(RUNTIME|RESULTS|CACHE)_|STATE_.*[a-z]|GITHUB_STATE$)/.test(name)
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isOurs(name)))
}
