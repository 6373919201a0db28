// Producers that have no driver.
import {describe, expect, test} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {FAILURE, outline, read, suite, testcase} from './reports.ts'

describe('a header that counts an error as a failure too', () => {
  const cases = testcase('a') + testcase('b', '<error message="reset"/>')
  test.each([
    ['tests="2" failures="1" errors="1"', cases, 0],
    ['tests="3" failures="2" errors="1"', cases + testcase('c', FAILURE), 0],
    ['tests="3" failures="1" errors="1"', cases, 1],
    ['tests="2" failures="2" errors="1"', cases, 1],
    ['tests="2" failures="1" errors="2"', cases, 1],
    ['tests="2" failures="1" errors="1"', testcase('a') + testcase('b', FAILURE), 1]
  ])('%s (%#)', async (counts, body, problems) => {
    expect((await read(`<testsuites ${counts}>${suite(body, counts)}</testsuites>`)).problems).toHaveLength(problems)
  })
})

test.each([
  [1, 0],
  [2, 1]
])('Web Test Runner counts each failure twice: %d claimed, of one shown, give %d problems', async (count, problems) => {
  const counts = `id="0" tests="2" skipped="0" errors="${count}" failures="${count}" time="0"`
  expect((await read(suite(testcase('a') + testcase('b', FAILURE), counts))).problems).toHaveLength(problems)
})

test.each(['setup_file failed', 'teardown_file failed', 'setup_suite'])('the "%s" of bats is a hook', async name => {
  expect((await read(suite(testcase(name, FAILURE)))).cases[0].hook).toBe(true)
})

test.each([
  ['its file', './a.bats', 'pass'],
  ['only another file', './b.bats', 'fail']
])("after bats's setup_file failed, %s passes", async (_, file, verdict) => {
  const hook = testcase('setup_file failed', FAILURE, 'classname="setup_suite"')
  const files = {
    first: `<testsuites><testsuite name="./a.bats"/><testsuite name="setup_suite">${hook}</testsuite></testsuites>`,
    later: `<testsuite name="${file}">${testcase('one', '', `classname="${file}"`)}</testsuite>`
  }
  const run = 'if [ $FLAKEGATE_ATTEMPT = 1 ]; then cp first r.xml; exit 1; fi; cp later r.xml'
  expect((await runAction(folder(files), {run, reports: 'r.xml'})).outputs.verdict).toBe(verdict)
})

describe('unittest-xml-reporting', () => {
  const xml = (name, ...cases) =>
    `<testsuite name="${name}" tests="${cases.length}" file="m.py" time="0" timestamp="" failures="0" errors="0" skipped="0">${cases.join('')}</testsuite>`
  const method = (name, body = '', owner = 'm.T') => testcase(name, body, `classname="${owner}"`)
  const hook = name => xml('unittest.suite._ErrorHolder-20260101120000', method(name, '<error message="no"/>', ''))
  const other = xml('m.U-20260101120000', method('test_u', '', 'm.U'))
  const passing = xml('m.T-20260101120005', method('test_rows'))
  const subtests = xml(
    'm.T-20260101120000',
    method('test_rows (n=1)', FAILURE),
    method('test_rows [odd] (n=3)', FAILURE)
  )

  test('failed subtests are one failure of their test, which names each', async () => {
    const report = await read(subtests)
    expect(outline(report)).toEqual(['m.T::test_rows failed'])
    expect(report.cases[0].attempts[0].detail).toBe('test_rows (n=1)\nno\n\ntest_rows [odd] (n=3)\nno')
  })

  test.each([
    ['pass', xml('m.T-20260101120000', method('test_rows (n=1)', FAILURE))],
    ['fail', subtests]
  ])('an entry that names one subtest gives %s (%#)', async (verdict, failed) => {
    const workspace = folder({'r.xml': `<testsuites>${failed}${other}</testsuites>`})
    const run = await runAction(workspace, {reports: 'r.xml', quarantine: 'test_rows (n=1)'})
    expect(run.outputs.verdict).toBe(verdict)
  })

  test.each([
    ['a subtest, and then its test passes', subtests, passing, 'pass'],
    ['a subtest, and then its test is absent', subtests, '', 'fail'],
    ['setUpClass, and then its class passes', hook('setUpClass (m.T)'), passing, 'pass'],
    ['setUpClass, and then its class is absent', hook('setUpClass (m.T)'), '', 'fail'],
    ['setUpModule, and then its module is absent', hook('setUpModule (n)'), '', 'fail']
  ])('%s', async (_, first, later, verdict) => {
    const files = {
      first: `<testsuites>${first}${other}</testsuites>`,
      later: `<testsuites>${later}${other}</testsuites>`
    }
    const run = 'if [ $FLAKEGATE_ATTEMPT = 1 ]; then cp first r.xml; exit 1; fi; cp later r.xml'
    expect((await runAction(folder(files), {run, reports: 'r.xml'})).outputs.verdict).toBe(verdict)
  })
})
