import {describe, expect, it} from 'vitest'
import {findCommand} from '../../../src/runners/javascript/command.ts'
import {jest} from '../../../src/runners/javascript/jest/jest.ts'
import {mocha} from '../../../src/runners/javascript/mocha/mocha.ts'
import {node} from '../../../src/runners/javascript/node/node.ts'
import {playwright} from '../../../src/runners/javascript/playwright/playwright.ts'
import {vitest} from '../../../src/runners/javascript/vitest/vitest.ts'
import {folder} from '../../support/folders.ts'

const scripts = {
  test: 'jest --ci',
  outer: 'npm test',
  two: 'jest && tsc',
  own: 'jest $npm_config_x',
  loop: 'npm run loop'
}
const context = {
  cwd: folder({'package.json': JSON.stringify({scripts})}),
  env: {PATH: '/bin'},
  expand: async text => (text.includes('&&') ? undefined : {argv: text.split(' '), env: {}})
}
const command = line => ({argv: line.split(' '), env: {}})
const see = line => findCommand(command(line), context, () => 0)

describe('launchers', () => {
  it.each([
    ['npx -y jest@30 a', 'npx -y jest@30 a --x', 'npx -y jest@30 --y'],
    ['npm exec jest -- a', 'npm exec -- jest a --x', 'npm exec -- jest --y'],
    ['jest -- a', 'jest --x -- a', 'jest --y'],
    ['npm test', 'npm test -- --x', 'jest --y'],
    ['npm run outer', 'npm run outer -- -- --x', 'jest --y'],
    ['npm t -- a', 'npm t -- a --x', 'jest --y'],
    ['pnpm test a', 'pnpm test a --x', 'jest --y'],
    ['npx cross-env A=1 c8 -r text jest', 'npx cross-env A=1 c8 -r text jest --x', 'npx jest --y'],
    ['xvfb-run -a yarn jest', 'xvfb-run -a yarn jest --x', 'xvfb-run -a yarn jest --y'],
    [
      'node --expose-gc node_modules/jest/bin/jest.js',
      'node --expose-gc node_modules/jest/bin/jest.js --x',
      'node --expose-gc node_modules/jest/bin/jest.js --y'
    ]
  ])('%s', async (line, first, rerun) => {
    const launcher = await see(line)
    expect(launcher.first(['--x']).join(' ')).toBe(first)
    expect(launcher.rerun(['--y'], 'off', '/d').join(' ')).toBe(rerun)
  })

  it('never asks npx for a package called node', async () => {
    const launcher = await see('npx c8 node --test a')
    expect(launcher.first(['--x']).join(' ')).toBe('npx c8 node --x --test a')
    expect(launcher.rerun(['--test'], 'off', '/d')).toEqual(['node', '--test'])
  })

  it.each([
    'npm run two',
    'npm run own',
    'npm run loop',
    'npm run jest',
    'npm test -w web',
    'npm --prefix web test',
    'pnpm --filter web test',
    'npx start-server-and-test start 3000 jest',
    'node scripts/jest.js',
    'c8 node run.js jest',
    'jest --listTests'
  ])('does not guess at %s', async line => {
    expect(await jest.parse(command(line), context)).toBeUndefined()
  })
})

describe('parse', () => {
  const runnerOf = async line => {
    for (const runner of [jest, mocha, node, playwright, vitest]) {
      if (await runner.parse(command(line), context)) return runner.name
    }
  }

  it.each([
    ['node /app/node_modules/.bin/jest --watchAll=false -w 2', 'jest'],
    ['node /usr/local/bin/jest --watch false', 'jest'],
    ['node --no-warnings /app/node_modules/vitest/vitest.mjs run', 'vitest'],
    ['node /app/node_modules/@playwright/test/cli.js test', 'playwright'],
    ['npx @playwright/test@1.50 test', 'playwright'],
    ['node /app/node_modules/mocha/bin/mocha.js', 'mocha'],
    ['/usr/bin/node --import tsx --test', 'node']
  ])('takes %s', async (line, name) => {
    expect(await runnerOf(line)).toBe(name)
  })

  it.each([
    'jest --version',
    'jest --watchAll',
    'jest --clearCache',
    'vitest list',
    'vitest --watch',
    'vitest run --help',
    'vitest --merge-reports',
    'mocha -V',
    'mocha -w',
    'playwright install',
    'playwright test --ui',
    'node --test --watch',
    'node build.js --test'
  ])('leaves %s alone', async line => {
    expect(await runnerOf(line)).toBeUndefined()
  })

  it('has equal conditions only where commands differ in their tests or reports', async () => {
    const of = async line => (await vitest.parse(command(`vitest run ${line}`), context)).conditions
    expect(await of('a.test.js -t pays --reporter dot --shard=1/2')).toEqual(await of('b.test.js'))
    expect(await of('--browser firefox')).not.toEqual(await of('--browser webkit'))
  })

  it('gives a caught runner a command that works on another machine', async () => {
    const driver = await jest.parse(command(`/opt/node ${context.cwd}/node_modules/.bin/jest`), context)
    const test = {hook: true, selector: {path: `${context.cwd}/a.test.js`}}
    expect(driver.reproduce(test, {}).join(' ')).toBe('node node_modules/.bin/jest --runTestsByPath a.test.js')
  })
})
