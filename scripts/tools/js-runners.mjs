// JavaScript test runners and what people wrap them in. Mocha 11 is there for mocha-junit-reporter, which 12 breaks.
import {writeFileSync} from 'node:fs'
import {join} from 'node:path'

const dependencies = {
  '@playwright/test': '1.66.1',
  '@vitest/coverage-v8': '4.1.12',
  c8: '10.1.3',
  'cross-env': '7.0.3',
  jest: '30.5.2',
  'jest-junit': '17.0.0',
  mocha: '12.0.3',
  mocha11: 'npm:mocha@11.8.0',
  'mocha-junit-reporter': '2.2.1',
  nyc: '17.1.0',
  pnpm: '10.18.0',
  vitest: '4.1.12',
  yarn: '1.22.22'
}

export default ({dir, run}) => {
  writeFileSync(join(dir, 'package.json'), JSON.stringify({private: true, dependencies}))
  run(['npm', 'install', '--no-audit', '--no-fund', '--ignore-scripts', '--loglevel=error'])
}
