import {resolve} from 'node:path'
import {RUNNERS} from '../runners/registry.ts'
import {UsageError} from '../system/errors.ts'
import {shorten} from '../system/text.ts'
import {DEFAULTS, INPUTS, type Input, type InputName, type Inputs} from './inputs.ts'
import type {InputValues, Settings} from './settings.ts'

export interface Folders {
  /** The repository's root. */
  readonly root: string
  /** What `working-directory` is relative to. */
  readonly base: string
  /** Where that is not `root`. */
  readonly workspace?: string
  readonly home: string
  isDirectory(path: string): boolean
  /** Makes a path absolute that is relative to `root`, where that takes more than joining the two. */
  fromRoot?(path: string): string
}

/** Validates every input at once. A blank input takes its default; `argv` stands in for `run`. */
export function parseSettings(inputs: Inputs, folders: Folders, argv?: readonly string[]): Settings {
  const {root, workspace = root, base, home} = folders
  const fromRoot = (path: string): string => folders.fromRoot?.(path) ?? resolve(root, path)
  const context = {home, fromRoot, runners: RUNNERS.map(({name}) => name)}
  const errors: string[] = []
  const textOf = (name: InputName): string => inputs[name]?.trim() || DEFAULTS[name]
  const read = ({name, standard, form}: Input<InputName, unknown>): unknown => {
    if (textOf(name) === '' && standard === undefined) return undefined
    const {parse, allowed} = typeof form === 'function' ? form(context) : form
    const value = parse(textOf(name))
    const shown = name === 'redact' ? 'its value (not shown)' : JSON.stringify(shorten(textOf(name), 200))
    if (value === undefined) errors.push(`${name}: ${shown} is not allowed. Give ${allowed}.`)
    return value
  }
  // After an error the settings are thrown away, so a missing value is never seen.
  const values = Object.fromEntries(Object.entries(INPUTS).map(([field, input]) => [field, read(input)])) as InputValues
  const settings: Settings = {
    ...values,
    root,
    workspace,
    cwd: resolve(base, values.cwd),
    run: argv ?? values.run,
    runner: values.runner === 'auto' ? undefined : values.runner,
    quarantineFile: fromRoot(values.quarantineFile),
    quarantineFileNamed: values.quarantineFile !== DEFAULTS['quarantine-file'],
    retentionDays: values.retentionDays || undefined,
    label: values.label?.replace(/\s+/g, ' ')
  }
  if (!folders.isDirectory(settings.cwd)) {
    const given = textOf('working-directory')
    errors.push(`working-directory: "${given}" is not a folder (${settings.cwd}). Give one that exists.`)
  }
  if (errors.length === 0) errors.push(...conflicts(settings))
  if (errors.length > 0) throw new UsageError(errors.join('\n'))
  return settings
}

function conflicts({mode, run, rerun, reports, testOutcome, expectJobs, store}: Settings): string[] {
  const checks: readonly (readonly [boolean, string])[] = [
    [
      mode === 'gate' && run === undefined && reports.length === 0,
      'There is nothing to judge. Give the test command as `run`, or the JUnit files of an earlier step as `reports`.'
    ],
    [
      reports.length > 0 && reports.every(glob => glob.startsWith('!')),
      `reports: "${reports[0]}" only excludes. Add a line that names the reports to include.`
    ],
    [
      run !== undefined && testOutcome !== undefined,
      `test-outcome: "${testOutcome}" describes an earlier step, but \`run\` runs the tests here. Remove one of the two.`
    ],
    [
      mode !== 'collect' && expectJobs !== undefined,
      'expect-jobs is for the job that merges results. Add `mode: collect`, or remove it.'
    ],
    [
      mode === 'collect' && (run !== undefined || rerun !== undefined || reports.length > 0),
      'mode: "collect" merges the results of other jobs, and runs no tests. Remove `run`, `rerun` and `reports`.'
    ],
    [
      mode === 'dashboard' && (run !== undefined || rerun !== undefined || reports.length > 0),
      'mode: "dashboard" shows history, and runs no tests. Remove `run`, `rerun` and `reports`.'
    ],
    [
      mode === 'provoke' && run === undefined,
      'mode: "provoke" runs the known flakes. Give the same `run` as the job that judges them.'
    ],
    [
      mode === 'provoke' && store.kind === 'none',
      'mode: "provoke" takes the known flakes from history, so `store` cannot be "none".'
    ],
    [mode === 'dashboard' && store.kind === 'none', 'mode: "dashboard" shows history, so `store` cannot be "none".']
  ]
  return checks.filter(([wrong]) => wrong).map(([, message]) => message)
}
