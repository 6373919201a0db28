// The one table of inputs. A test keeps it in step with action.yml, which describes them.
import * as forms from './values.ts'

/** What some inputs need in order to be read. */
interface Context {
  readonly home: string
  readonly runners: readonly string[]
  fromRoot(path: string): string
}

type FormIn<Value> = forms.Form<Value> | ((context: Context) => forms.Form<Value>)

export interface Input<Name extends string, Value> {
  readonly name: Name
  /** Its default. Missing for one that has no value when it is blank. */
  readonly standard?: string
  readonly form: FormIn<Value>
}

function input<Name extends string, Value>(name: Name, standard: string, form: FormIn<Value>): Input<Name, Value> {
  return {name, standard, form}
}

function optional<Name extends string, Value>(name: Name, form: FormIn<Value>): Input<Name, Value | undefined> {
  return {name, form}
}

const anyText = <Value>(parse: (text: string) => Value): forms.Form<Value> => ({allowed: 'any text', parse})
const text = anyText(given => given)
const script = anyText(given => given.replaceAll('\r\n', '\n'))
const names = anyText(given => forms.lines(given.replaceAll(',', '\n')))
const path: FormIn<string> = ({home}) => anyText(given => forms.expandHome(given, home))
const globs: FormIn<readonly string[]> = ({home}) =>
  anyText(given => forms.lines(given).flatMap(line => (line.startsWith('#') ? [] : forms.expandHome(line, home))))

/** By the field of `Settings` that each one fills. */
export const INPUTS = {
  run: optional('run', script),
  reports: input('reports', '', globs),
  rerun: optional('rerun', script),
  testOutcome: optional('test-outcome', forms.oneOf('success', 'failure', 'cancelled', 'skipped')),
  runner: input('runner', 'auto', ({runners}) => forms.oneOf('auto', ...runners)),
  cwd: input('working-directory', '.', path),
  shell: optional('shell', forms.shell),
  intercept: input('intercept', 'true', forms.flag),
  retries: input('retries', '2', forms.wholeNumber(0, 100)),
  setupRetries: input('setup-retries', '1', forms.wholeNumber(0, 10)),
  maxFailures: input('max-failures', '10', forms.failureLimit),
  rerunTimeoutMs: input('rerun-timeout', '30m', forms.duration),
  hangTimeout: input('hang-timeout', 'auto', forms.hangTimeout),
  rerunScope: input('rerun-scope', 'test', forms.oneOf('test', 'group', 'all')),
  beforeRerun: optional('before-rerun', script),
  confirm: input('confirm', 'auto', forms.oneOf('auto', 'always', 'never')),
  onFlaky: input('on-flaky', 'pass', forms.oneOf('pass', 'known', 'existing', 'fail')),
  repeats: input('repeats', '20', forms.wholeNumber(1, 1000)),
  repeatTimeoutMs: input('repeat-timeout', '10m', forms.duration),
  onBroken: input('on-broken', 'fail', forms.oneOf('fail', 'pass')),
  allowEmpty: input('allow-empty', 'false', forms.flag),
  enforce: input('enforce', 'true', forms.flag),
  quarantine: input('quarantine', '', text),
  quarantineFile: input('quarantine-file', '.github/quarantine.yml', path),
  autoQuarantine: input('auto-quarantine', 'false', forms.flag),
  store: input('store', 'branch:flakegate-history', ({fromRoot, home}) => forms.storeLocation(fromRoot, home)),
  record: input('record', 'auto', forms.oneOf('auto', 'write', 'artifact', 'never')),
  kubeconfig: input('kubeconfig', '', globs),
  contexts: input('contexts', '', names),
  namespaces: input('namespaces', '', names),
  logs: input('logs', '', globs),
  capture: optional('capture', script),
  upload: input('upload', 'on-failure', forms.oneOf('on-failure', 'always', 'never')),
  retentionDays: optional('retention-days', forms.wholeNumber(0, 400)),
  redact: input('redact', '', forms.redactions),
  evidenceLimitBytes: input('evidence-limit', '500MB', forms.size),
  label: optional('label', text),
  mode: input('mode', 'gate', forms.oneOf('gate', 'collect', 'dashboard', 'provoke')),
  expectJobs: optional('expect-jobs', forms.expectedJobs),
  comment: input('comment', 'true', forms.flag),
  issues: input('issues', 'false', forms.flag),
  token: optional('token', text),
  matrix: optional('matrix', text)
}

export type InputName = (typeof INPUTS)[keyof typeof INPUTS]['name']
export type Inputs = Readonly<Partial<Record<InputName, string>>>

export const INPUT_NAMES: readonly InputName[] = Object.values(INPUTS).map(({name}) => name)
export const DEFAULTS = Object.fromEntries(
  Object.values(INPUTS).map(({name, standard = ''}) => [name, standard])
) as Required<Inputs>
