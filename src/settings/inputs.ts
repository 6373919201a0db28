/** Every input with its default. A test keeps this in step with action.yml, which describes them. */
export const DEFAULTS = {
  run: '',
  reports: '',
  rerun: '',
  'test-outcome': '',
  runner: 'auto',
  'working-directory': '.',
  shell: '',
  intercept: 'true',
  retries: '2',
  'max-failures': '10',
  'rerun-timeout': '30m',
  'rerun-scope': 'test',
  'before-rerun': '',
  confirm: 'auto',
  'on-flaky': 'pass',
  repeats: '20',
  'repeat-timeout': '10m',
  'on-broken': 'fail',
  'allow-empty': 'false',
  enforce: 'true',
  quarantine: '',
  'quarantine-file': '.github/quarantine.yml',
  'auto-quarantine': 'false',
  store: 'branch:flakegate-history',
  record: 'auto',
  kubeconfig: '',
  contexts: '',
  namespaces: '',
  logs: '',
  capture: '',
  upload: 'on-failure',
  'retention-days': '',
  redact: '',
  'evidence-limit': '500MB',
  label: '',
  mode: 'gate',
  'expect-jobs': '',
  comment: 'true',
  issues: 'false',
  token: '',
  matrix: ''
} as const

export type InputName = keyof typeof DEFAULTS
export type Inputs = Readonly<Partial<Record<InputName, string>>>

export const INPUT_NAMES = Object.keys(DEFAULTS) as readonly InputName[]
