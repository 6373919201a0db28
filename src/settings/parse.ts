import {resolve} from 'node:path'
import {RUNNERS} from '../runners/registry.ts'
import {UsageError} from '../system/errors.ts'
import {shorten} from '../system/text.ts'
import {DEFAULTS, type InputName, type Inputs} from './inputs.ts'
import type {Settings} from './settings.ts'
import * as forms from './values.ts'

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
  const errors: string[] = []
  const text = (name: InputName): string => inputs[name]?.trim() || DEFAULTS[name]
  const optional = <T>(name: InputName, form: forms.Form<T>): T | undefined => {
    if (text(name) === '') return undefined
    const value = form.parse(text(name))
    const shown = name === 'redact' ? 'its value (not shown)' : JSON.stringify(shorten(text(name), 200))
    if (value === undefined) errors.push(`${name}: ${shown} is not allowed. Give ${form.allowed}.`)
    return value
  }
  // After an error the settings are thrown away, so the missing value is never seen.
  const required = <T>(name: InputName, form: forms.Form<T>): T => optional(name, form) as T
  const script = (name: InputName): string | undefined => text(name).replaceAll('\r\n', '\n') || undefined
  const path = (name: InputName): string => forms.expandHome(text(name), folders.home)
  const fromRoot = (path: string): string => folders.fromRoot?.(path) ?? resolve(folders.root, path)
  const globs = (name: InputName): string[] =>
    forms.lines(text(name)).flatMap(line => (line.startsWith('#') ? [] : forms.expandHome(line, folders.home)))
  const names = (name: InputName): string[] => forms.lines(text(name).replaceAll(',', '\n'))

  const runner = required('runner', forms.oneOf('auto', ...RUNNERS.map(({name}) => name)))
  const settings: Settings = {
    root: folders.root,
    workspace: folders.workspace ?? folders.root,
    cwd: resolve(folders.base, path('working-directory')),
    mode: required('mode', forms.oneOf('gate', 'collect', 'dashboard', 'provoke')),
    run: argv ?? script('run'),
    rerun: script('rerun'),
    reports: globs('reports'),
    testOutcome: optional('test-outcome', forms.oneOf('success', 'failure', 'cancelled', 'skipped')),
    runner: runner === 'auto' ? undefined : runner,
    shell: optional('shell', forms.shell),
    intercept: required('intercept', forms.flag),
    retries: required('retries', forms.wholeNumber(0, 100)),
    setupRetries: required('setup-retries', forms.wholeNumber(0, 10)),
    maxFailures: required('max-failures', forms.failureLimit),
    rerunTimeoutMs: required('rerun-timeout', forms.duration),
    hangTimeout: required('hang-timeout', forms.hangTimeout),
    rerunScope: required('rerun-scope', forms.oneOf('test', 'group', 'all')),
    beforeRerun: script('before-rerun'),
    confirm: required('confirm', forms.oneOf('auto', 'always', 'never')),
    onFlaky: required('on-flaky', forms.oneOf('pass', 'known', 'existing', 'fail')),
    repeats: required('repeats', forms.wholeNumber(1, 1000)),
    repeatTimeoutMs: required('repeat-timeout', forms.duration),
    onBroken: required('on-broken', forms.oneOf('fail', 'pass')),
    allowEmpty: required('allow-empty', forms.flag),
    enforce: required('enforce', forms.flag),
    quarantine: text('quarantine'),
    quarantineFile: fromRoot(path('quarantine-file')),
    quarantineFileNamed: text('quarantine-file') !== DEFAULTS['quarantine-file'],
    autoQuarantine: required('auto-quarantine', forms.flag),
    store: required('store', forms.storeLocation(fromRoot, folders.home)),
    record: required('record', forms.oneOf('auto', 'write', 'artifact', 'never')),
    kubeconfig: globs('kubeconfig'),
    contexts: names('contexts'),
    namespaces: names('namespaces'),
    logs: globs('logs'),
    capture: script('capture'),
    upload: required('upload', forms.oneOf('on-failure', 'always', 'never')),
    retentionDays: optional('retention-days', forms.wholeNumber(0, 400)) || undefined,
    redact: optional('redact', forms.redactions) ?? [],
    evidenceLimitBytes: required('evidence-limit', forms.size),
    label: text('label').replace(/\s+/g, ' ') || undefined,
    expectJobs: optional('expect-jobs', forms.expectedJobs),
    comment: required('comment', forms.flag),
    issues: required('issues', forms.flag),
    token: text('token') || undefined
  }
  if (!folders.isDirectory(settings.cwd)) {
    errors.push(
      `working-directory: "${text('working-directory')}" is not a folder (${settings.cwd}). Give one that exists.`
    )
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
