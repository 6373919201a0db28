import {writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import source from './flakegate.rb?raw'

/** An example as an earlier run reported it. Only the plug-in gives `place`: its id and its line. */
export interface Example {
  readonly file?: string
  readonly name: string
  readonly place?: string
}

/** What a rerun selects. */
export interface RspecPlan {
  /** Examples to run, whatever the user's filters say. */
  readonly only: readonly Example[]
  /** Also run what the user's filters select in these files, or in all. */
  readonly rest: readonly string[] | 'all'
  /** Left out of `rest`. */
  readonly except: readonly Example[]
  readonly seed?: string
  /** The user's reports and SimpleCov stay on. */
  readonly whole: boolean
}

/** Gives the arguments that load the plug-in. */
export async function installPlugin(dir: string, rerun?: RspecPlan): Promise<string[]> {
  await writeFile(join(dir, 'flakegate.rb'), source)
  await writeFile(join(dir, 'plan.rb'), `module Flakegate\nRERUN = ${toRuby(rerun)}\nend\n`)
  return ['--require', join(dir, 'flakegate.rb')]
}

function toRuby(value: unknown): string {
  if (typeof value === 'string') return `'${value.replace(/['\\]/g, '\\$&').replaceAll('\r', `' "\\r" '`)}'`
  if (Array.isArray(value)) return `[${value.map(toRuby).join(',\n')}]`
  if (value === true) return 'true'
  if (!value) return 'nil'
  return `{${Object.entries(value)
    .map(([key, each]) => `'${key}' => ${toRuby(each)}`)
    .join(', ')}}`
}
