// Reports and coverage whose paths only a config file names, outside CI, where Flakegate touches nothing else.
import {readdirSync, readFileSync, symlinkSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {expect, it} from 'vitest'
import {runCli} from '../support/bundle.ts'
import {repository, tool} from '../support/folders.ts'

const PATH = [tool('pytest', 'bin'), tool('js-runners', 'node_modules', '.bin'), process.env.PATH].join(delimiter)
const JS_SUITE = {
  '.gitignore': 'node_modules\n',
  'a.test.js': "test('steady', () => {}); test('shaky', () => { expect(process.env.FLAKEGATE_ATTEMPT).not.toBe('1') })"
}
const PYTHON_SUITE = {
  '.coveragerc': '[run]\ndata_file = out/data\n[json]\noutput = out/coverage.json\n',
  'test_a.py': 'import os\ndef test_steady(): pass\ndef test_shaky(): assert os.environ["FLAKEGATE_ATTEMPT"] != "1"\n'
}

async function byHand(files, command, flags = []) {
  const dir = repository(files)
  symlinkSync(tool('js-runners', 'node_modules'), join(dir, 'node_modules'))
  const args = ['run', '--json', '--store', 'none', ...flags, '--', ...command.split(' ')]
  return {dir, result: JSON.parse((await runCli(dir, args, {PATH, CI: ''})).stdout)}
}

const jest = {
  collectCoverage: true,
  coverageDirectory: 'out',
  reporters: ['default', ['jest-junit', {outputDirectory: 'junit', uniqueOutputName: 'true'}]]
}
const vitest = {
  globals: true,
  reporters: ['default', 'junit'],
  outputFile: 'junit/a.xml',
  coverage: {enabled: true, reportsDirectory: 'out'}
}

it.each([
  ['jest', {...JS_SUITE, 'jest.config.json': JSON.stringify(jest)}],
  ['vitest run', {...JS_SUITE, 'vitest.config.mjs': `export default ${JSON.stringify({test: vitest})}`}],
  ['pytest', {...PYTHON_SUITE, 'pytest.ini': '[pytest]\naddopts = --cov=. --cov-report=json --junitxml=junit/a.xml\n'}]
])("%s leaves the confirmation's, and nothing is assumed about them", async (command, files) => {
  const {dir, result} = await byHand(files, command)
  expect(result).toMatchObject({verdict: 'pass', completeness: 'verified', counts: {flaky: 1}})
  const reports = readdirSync(join(dir, 'junit')).map(name => readFileSync(join(dir, 'junit', name), 'utf8'))
  expect(reports).toEqual([expect.not.stringContaining('<failure')])
})
