import {spawnSync} from 'node:child_process'
import {join} from 'node:path'
import {describe, expect, test} from 'vitest'
import {readReport} from '../../src/runners/reports.ts'
import {folder, project} from '../support/folders.ts'
import {FAILURE, outline, problems, read, suite, testcase} from './reports.ts'

/** Reads what a real runner writes for these files. */
function produce(files, args) {
  const cwd = folder(files)
  spawnSync(process.execPath, args, {cwd, env: {PATH: process.env.PATH}})
  return readReport(join(cwd, 'report.xml'), {cwd, root: cwd})
}

describe('pytest', () => {
  const report = (tests, ...cases) =>
    `<testsuites><testsuite name="pytest" tests="${tests}">${cases.join('')}</testsuite></testsuites>`
  const teardown = testcase('a', '<error message="failed on teardown with &quot;x&quot;">in fixture</error>')

  test('a failure and its teardown error are one attempt', async () => {
    const {cases} = await read(report(1, testcase('a', FAILURE), teardown))
    expect(cases).toMatchObject([{attempts: [{message: 'no', detail: 'failed on teardown with "x"\n\nin fixture'}]}])
  })

  test.each([
    ['empty cases before a pass', report(1, testcase('a'), testcase('a')), ['C::a failed passed']],
    [
      'empty cases before a failure',
      report(1, testcase('a'), testcase('a'), testcase('a', FAILURE)),
      ['C::a failed failed failed']
    ],
    [
      'an empty case before a failure, whatever the header',
      report(2, testcase('a'), testcase('a', FAILURE)),
      ['C::a failed failed']
    ],
    ['a test that really ran twice', report(2, testcase('a'), testcase('a')), ['C::a passed', 'C::a passed']],
    ['a failure before a pass', report(2, testcase('a', FAILURE), testcase('a')), ['C::a failed', 'C::a passed']]
  ])('%s', async (_, xml, expected) => expect(outline(await read(xml))).toEqual(expected))

  test.each([
    [
      testcase('test_b', '<error message="collection failure">ImportError</error>', 'classname=""'),
      /^build-error: .*test_b.*ImportError$/s
    ],
    [testcase('internal', '<error message="internal error">KeyError</error>'), /^unexplained-exit: .*KeyError$/s],
    ['<testcase time="0.1"/>', /^incomplete-run: /]
  ])('%s is no test', async (xml, pattern) => {
    const found = await read(report(1, xml))
    expect([found.cases, problems(found)]).toEqual([[], [expect.stringMatching(pattern)]])
  })

  test("the place is in the test's own module, and one fixture is one cause", async () => {
    const error =
      '<error message="failed on setup with &quot;x&quot;">conftest.py:2: in db\nt/test_a.py:7: in a\nlib.py:9: KeyError</error>'
    const {cases} = await read(
      report(
        3,
        ...['a', 'b'].map(name => testcase(name, error, 'classname="t.test_a.K"')),
        testcase('c', '', 'file="c.py" line="0"')
      )
    )
    expect(cases.map(({file, line}) => `${file}:${line}`)).toEqual(['t/test_a.py:7', 't/test_a.py:7', 'c.py:1'])
    expect(cases.map(({cause}) => cause)).toEqual(['failed on setup with "x"', 'failed on setup with "x"', undefined])
  })
})

describe('Gradle and Surefire', () => {
  const gradle = cases =>
    `<testsuite name="C" tests="2" skipped="0" failures="1" errors="0" timestamp="t" hostname="h" time="1">${cases}</testsuite>`
  const twice = name => testcase(name, FAILURE) + testcase(name)

  test.each([
    ["a method's name", gradle(twice('a()')), undefined, 1],
    ['a display name', gradle(twice('works')), undefined, 2],
    ['a display name, with the runner named', gradle(twice('works')), 'gradle', 1],
    ['a plain file, with the runner named', suite(twice('works')), 'gradle', 1],
    ['a repeat before the class has run through', gradle(twice('works') + testcase('b')), 'gradle', 3],
    ['the numbered rows of two methods', gradle(twice('[1] x')), 'gradle', 2],
    ['a pass before the failure', gradle(testcase('a()') + testcase('a()', FAILURE)), 'gradle', 2]
  ])('repeats of %s', async (_, xml, runner, count) => {
    const report = await read(xml, {runner})
    expect([report.cases.length, report.notices.length]).toEqual([count, count > 1 ? 1 : 0])
  })

  test.each(['', 'initializationError', 'executionError', 'setUpClass (m.K)'])(
    'a failure named %j is a hook',
    async name => {
      expect((await read(suite(testcase(name, FAILURE)))).cases[0].hook).toBe(true)
    }
  )

  test.each([
    [testcase('a', '<error message="Forked Java VM exited abnormally."/>'), 'unexplained-exit'],
    [testcase('failed to execute tests', FAILURE, 'classname="Gradle Test Executor 2"'), 'unexplained-exit'],
    [testcase('m', FAILURE, 'classname="unittest.loader._FailedTest"'), 'build-error'],
    [testcase('Error', '<error>The data provider is invalid</error>', 'classname=""'), 'build-error']
  ])('%s is no test', async (xml, kind) =>
    expect(await read(suite(xml))).toMatchObject({cases: [], problems: [{kind}]})
  )

  test("the source is found beside a module's output", async () => {
    const trace = '<failure>no\n\tat org.junit.Assert.fail(Assert.java:1)\n\tat p.q.ATest$In.a(ATest.java:42)</failure>'
    const xml = suite(
      testcase('a', trace, 'classname="p.q.ATest$In"'),
      'xsi:noNamespaceSchemaLocation="surefire-test-report.xsd"'
    )
    const cwd = folder({'core/src/test/java/p/q/ATest.java': '', 'core/target/reports/a.xml': xml})
    expect(await readReport(join(cwd, 'core/target/reports/a.xml'), {cwd, root: cwd})).toMatchObject({
      producer: 'maven',
      cases: [{file: 'core/src/test/java/p/q/ATest.java', line: 42}]
    })
  })
})

describe('JavaScript', () => {
  test("Playwright's project is part of the id, and Vitest's host is not", async () => {
    const on = (host, body) =>
      `<testsuite name="a.spec.ts" hostname="${host}">${testcase('logs in', body, 'classname="a.spec.ts"')}</testsuite>`
    const failure = '<failure>[firefox] › a.spec.ts:3:5 › logs in\n    at /ci/e2e/a.spec.ts:8:1</failure>'
    const playwright = await read(`<testsuites id="" name="">${on('chromium')}${on('firefox', failure)}</testsuites>`, {
      files: {'e2e/a.spec.ts': ''}
    })
    expect(outline(playwright)).toEqual(['a.spec.ts::logs in [chromium] passed', 'a.spec.ts::logs in [firefox] failed'])
    expect(playwright.cases[1]).toMatchObject({
      selector: {project: 'firefox'},
      group: 'a.spec.ts',
      file: 'e2e/a.spec.ts',
      line: 8
    })
    expect(outline(await read(`<testsuites name="vitest tests">${on('ci-17')}</testsuites>`))).toEqual([
      'a.spec.ts::logs in passed'
    ])
  })

  test("Jest's load errors and hooks", async () => {
    const cases = [
      testcase('a.test.js', '<error>SyntaxError</error>', 'classname="Test suite failed to run"'),
      testcase(
        "Test execution failure: could be caused by test hooks like 'afterAll'.",
        FAILURE,
        'classname="" file="b.test.js"'
      )
    ]
    expect(await read(`<testsuites name="jest tests">${suite(cases.join(''))}</testsuites>`)).toMatchObject({
      producer: 'jest',
      cases: [{hook: true, group: 'b.test.js'}],
      problems: [
        {
          kind: 'build-error',
          subject: expect.stringContaining('a.test.js'),
          quote: expect.stringContaining('SyntaxError')
        }
      ]
    })
  })

  test("Mocha's hooks, and the file that Cypress gives only its root suite", async () => {
    const cases = testcase('S &quot;before all&quot; hook for &quot;a&quot;', FAILURE) + testcase('b')
    const report = await read(
      `<testsuites name="Mocha Tests"><testsuite name="Root Suite" file="a.cy.js"/>${suite(cases)}</testsuites>`
    )
    expect(report.cases.map(({hook, group}) => [hook, group])).toEqual([
      [true, 'a.cy.js'],
      [undefined, 'a.cy.js']
    ])
  })

  test.each([
    [
      'vitest tests',
      `<testsuite name="vitest unhandled errors">${testcase('Unhandled Rejection', '<error message="stray"/>')}</testsuite>`,
      /^unexplained-exit: .*Vitest failed outside any test.*stray$/s
    ],
    [
      'Mocha Tests',
      suite(testcase('Uncaught error outside test suite', '<failure>stray</failure>', 'file="undefined"')),
      /^build-error: .*A test file could not be built or loaded.*stray$/s
    ]
  ])('an error outside the %s is no test, which a retry could excuse', async (name, xml, pattern) => {
    const found = await read(`<testsuites name="${name}">${xml}</testsuites>`)
    expect([found.cases, problems(found)]).toEqual([[], [expect.stringMatching(pattern)]])
  })

  test('a real Vitest', async () => {
    const report = await produce(
      {
        'a.test.js':
          "describe('d', () => {\nbeforeAll(() => {throw new Error('hook')})\nit('x', () => {})})\nit('y', () => expect(1).toBe(2))",
        'b.test.js': "import './missing.js'"
      },
      [
        join(project, 'node_modules/vitest/vitest.mjs'),
        'run',
        '--globals',
        '--reporter=junit',
        '--outputFile=report.xml'
      ]
    )
    expect(report).toMatchObject({
      producer: 'vitest',
      problems: [{kind: 'build-error', subject: expect.stringContaining('b.test.js')}]
    })
    expect(report.cases).toMatchObject([
      {name: 'd > x'},
      {name: 'y', file: 'a.test.js', line: 4},
      {name: 'd', hook: true, line: 2}
    ])
  })

  const nodeTest = files =>
    produce(
      Object.fromEntries(
        Object.entries(files).map(([name, code]) => [name, `import {describe, test} from 'node:test'\n${code}`])
      ),
      ['--test', '--test-reporter=junit', '--test-reporter-destination=report.xml']
    )

  test('a real node --test', async () => {
    const report = await nodeTest({
      'a.test.mjs': `describe('d', () => {test('x', () => {throw new Error('"no"')}); test.todo('t', () => {throw 1})})
        test('p', async t => {await t.test('x', () => {throw 1})})`,
      'b.test.mjs': "import './missing.js'"
    })
    expect(outline(report)).toEqual(['test::d > x failed', 'test::d > t skipped', 'test::p > x failed'])
    expect(report.cases[0].attempts[0].message).toBe('"no"')
    expect(report).toMatchObject({
      producer: 'node',
      problems: [{kind: 'build-error', subject: expect.stringContaining('b.test.mjs')}]
    })
  })

  test('node --test hides the failure of a test whose subtests passed', async () => {
    const report = await nodeTest({'a.test.mjs': "test('p', async t => {await t.test('x', () => {}); throw 1})"})
    expect(problems(report)).toEqual([expect.stringContaining('a test failed though its subtests passed')])
  })
})

test('each suite of a merged file is read in its own dialect', async () => {
  const rspec = `<testsuite name="rspec">${testcase('a', '<failure>./spec/a_spec.rb:11:in x</failure>', 'file="./spec/a_spec.rb"')}</testsuite>`
  const report = await read(
    `<testsuites>${rspec}<testsuite name="pytest" tests="1">${testcase('b').repeat(2)}</testsuite></testsuites>`
  )
  expect(outline(report)).toEqual(['rspec::a failed', 'C::b failed passed'])
  expect(report.cases[0]).toMatchObject({group: './spec/a_spec.rb', file: 'spec/a_spec.rb', line: 11})
  expect(report.producer).toBeUndefined()
})

test("nextest's panics give the place, and its timestamps the start", async () => {
  const failed = testcase(
    'a',
    "<failure>thread 'a' panicked at src/lib.rs:19:9:</failure>",
    'timestamp="2026-01-01T01:00:00+01:00"'
  )
  expect(await read(`<testsuites name="nextest-run">${suite(failed)}</testsuites>`)).toMatchObject({
    producer: 'nextest',
    cases: [{file: 'src/lib.rs', line: 19, attempts: [{startedAt: Date.UTC(2026, 0, 1)}]}]
  })
})
