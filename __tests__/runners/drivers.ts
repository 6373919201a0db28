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

export const select = more => ({kind: 'select', tests: [], scope: 'test', gaps: [], known: [], avoid: [], ...more})
export const inContext = more => ({kind: 'whole', known: [], avoid: [], ...more})
export const ended = (cases, more) => ({
  request: {kind: 'first'},
  reports: [{path: 'r.xml', suites: [], cases, problems: [], notices: []}],
  console: '',
  ...more
})
export const context = (files = {}, more = {}) => ({
  cwd: folder(files),
  env: {},
  log: memoryLog(),
  probe: async () => ({stdout: ''}),
  ...more
})

/** The driver for a command line whose words hold no spaces. */
export const driverFor = (runner, line, files = {}) => runner.parse({argv: line.split(' '), env: {}}, context(files))
