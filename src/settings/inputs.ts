/** Every input with its default. A test keeps this in step with action.yml, which describes them. */
export const DEFAULTS = {
  run: '',
  reports: '',
  rerun: '',
  'test-outcome': '',
  runner: 'auto',
  'working-directory': '.',
  shell: 'bash',
  retries: '2',
  'max-failures': '10',
  'rerun-timeout': '30m',
  'rerun-scope': 'test',
  'before-rerun': '',
  'on-flaky': 'pass',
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
