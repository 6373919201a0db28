import {resolve} from 'node:path'
import {describe, expect, it} from 'vitest'
import {driverBehind} from '../../../src/places/script-arguments.ts'
import {argumentOf, nodeOf} from '../../../src/runners/pytest/nodes.ts'
import {pytest} from '../../../src/runners/pytest/pytest.ts'
import {folder} from '../../support/folders.ts'
import {context, driverFor, ended, select, testCase} from '../drivers.ts'

describe('a node id from JUnit alone', () => {
  const cwd = resolve('/w')
  const find = (classname, ...files) => {
    const node = nodeOf(
      testCase(classname, 't[a::b@c]'),
      files.map(file => resolve(cwd, file)),
      cwd
    )
    return node && argumentOf(node, cwd).replaceAll('\\', '/')
  }

  it.each([
    ['t.v1.2.test_d.Outer.Inner', ['t/v1.2/test_d.py'], 't/v1.2/test_d.py::Outer::Inner::t[a::b@c]'],
    ['ci.t.test_d', ['t/test_d.py'], 't/test_d.py::t[a::b@c]'],
    ['t.test_d', ['api/t/test_d.py', 'test_d.py'], 'api/t/test_d.py::t[a::b@c]'],
    ['t.test_d', ['api/t/test_d.py', 't/test_d.py'], 't/test_d.py::t[a::b@c]'],
    ['-t.test_d', ['-t/test_d.py'], './-t/test_d.py::t[a::b@c]'],
    ['t.test_d', ['a/t/test_d.py', 'b/t/test_d.py'], undefined],
    ['test_d', ['my_test_d.py'], undefined]
  ])('of %s among %j is %s', (classname, files, expected) => expect(find(classname, ...files)).toBe(expected))
})

it('puts a long selection behind a script in batches that hold each test once', async () => {
  const retry = Array.from({length: 500}, (_, n) => testCase('test_a', `test_x[${'y'.repeat(200)}${n}]`, 'failed'))
  const launches = await (await driverBehind('', pytest, context({'test_a.py': ''}))).plan(
    select({tests: retry}),
    folder()
  )
  expect(launches.length).toBeGreaterThan(1)
  const nodes = launches.flatMap(({args}) => args.filter(word => !word.startsWith('-')))
  expect(nodes).toEqual(retry.map(({name}) => `test_a.py::${name}`))
})

it("replaces the user's paths, but no flag's value, where the plug-in did not load", async () => {
  const files = {'tests/test_a.py': '', 'lib/a.py': ''}
  const driver = await driverFor(pytest, 'pytest --cov lib --lf -vx tests', files)
  const [{args}] = await driver.plan(select({tests: [testCase('tests.test_a', 't', 'failed')]}), folder())
  expect(args.filter(word => !word.includes('=')).map(word => word.replaceAll('\\', '/'))).toEqual(
    'pytest --cov lib -v -x --no-cov tests/test_a.py::t'.split(' ')
  )
})

it.each([
  ['', [true]],
  ['!!!!! stopping after 1 failures !!!!!\n1 failed in 0.1s', [false]],
  ['=== 1 failed, 2 passed in 0.12s ===', []]
])('without the plug-in, reads from %j whether tests may be missing', async (output, suspected) => {
  const driver = await driverBehind('', pytest, context())
  const {gaps} = await driver.read(ended([testCase('a', 't', 'failed')], {console: output}))
  expect(gaps.map(gap => gap.suspected === true)).toEqual(suspected)
})

it('cannot count its starts without the plug-in', async () => {
  const driver = await driverBehind('', pytest, context())
  expect((await driver.read(ended([testCase('a', 't', 'failed')]))).starts).toBe(0)
})
