import {resolveSelection} from '../../src/gate/selection.ts'
import {folder} from '../support/folders.ts'
import {memoryLog} from '../support/log.ts'

export const testCase = (classname, name, status = 'passed', more = {}) => ({
  id: `${classname}::${name}`,
  suite: classname,
  classname,
  name,
  group: classname,
  attempts: [{status, seconds: 0, message: ''}],
  ...more
})

/** The selection that the gate makes of a wish. */
export const select = wish => resolveSelection({tests: [], scope: 'test', gaps: [], known: [], avoid: [], ...wish})
export const whole = more => ({kind: 'whole', known: [], except: [], ...more})
export const ended = (cases, more) => ({
  request: {kind: 'first'},
  reports: [{path: 'r.xml', suites: [], cases, problems: [], notices: []}],
  console: '',
  events: () => [],
  collect: async () => [],
  discard: async () => {},
  ...more
})
export const context = (files = {}, more = {}) => ({
  cwd: folder(files),
  env: {},
  log: memoryLog(),
  keepBuild() {},
  probe: async () => ({stdout: ''}),
  ...more
})

/** The driver for a command line whose words hold no spaces. */
export const driverFor = (runner, line, files = {}) => runner.parse({argv: line.split(' '), env: {}}, context(files))
