import {describe, expect, test} from 'vitest'
import {readOutput} from '../../src/junit/output.ts'
import {outline, problems, read, testcase} from './reports.ts'

const escaped = text => text.replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('\n', '&#xA;')

describe('Ginkgo v2', () => {
  const report = (cases, properties = {}) => {
    const all = Object.entries({SuiteSucceeded: !cases.includes('<failure'), ...properties})
    const list = all.map(([name, value]) => `<property name="${name}" value="${value}"/>`).join('')
    return `<testsuites><testsuite name="E2E" package="/src/e2e"><properties>${list}</properties>${cases}</testsuite></testsuites>`
  }
  const spec = (name, status, body = '') => testcase(name, body, `classname="E2E" status="${status}"`)
  const failure = `<failure message="" type="failed">${escaped('[FAILED] no pod\nIn [It] at: /src/e2e/pod_test.go:12 @ 01/02/26 10:00:00\n')}</failure>`
  const skipped = message => spec('[It] later', 'skipped', `<skipped message="${message}"/>`)
  const timeline = text => `<system-err>${escaped(text)}</system-err>`

  test('a failed spec', async () => {
    const {cases, producer} = await read(report(spec('[It] starts [slow]', 'timedout', failure)), {
      files: {'e2e/pod_test.go': ''}
    })
    expect(producer).toBe('ginkgo')
    expect(cases).toMatchObject([
      {
        id: 'E2E::starts [slow]',
        name: '[It] starts [slow]',
        group: '/src/e2e',
        file: 'e2e/pod_test.go',
        line: 12,
        attempts: [{message: 'no pod'}]
      }
    ])
  })

  test('attempts in the timeline each get their own message and output', async () => {
    const attempt = (number, words) =>
      `STEP: try ${number}\n${'log\n'.repeat(20_000)}[FAILED] Failure recorded during attempt ${number}:\n${words}\n< Exit [It]\n\nAttempt #${number} Failed.  Retrying ↺ @ now\n`
    const place = 'In [It] at: /src/a_test.go:8 @ now'
    const text = `${attempt(1, `too slow\n${place}`)}${attempt(2, `Test Panicked\n${place}\n\nboom\n\nFull Stack Trace`)}STEP: try 3\n`
    const [{attempts, line}] = (await read(report(spec('[It] a', 'passed', timeline(text))))).cases
    expect(attempts.map(({status, message}) => `${status} ${message}`)).toEqual([
      'failed too slow',
      'failed boom',
      'passed '
    ])
    const outputs = await Promise.all(attempts.map(({output}) => readOutput(output, 1000)))
    expect(outputs.map(output => output.match(/try \d/g))).toEqual([['try 1'], ['try 2'], ['try 3']])
    expect(line).toBe(8)
  })

  test('a retry is found behind hundreds of attempts that the spec logs itself', async () => {
    const text = `${'Attempt #7 to reach the pod\n'.repeat(500)}Attempt #1 Failed.  Retrying ↺ @ now\n`
    expect(outline(await read(report(spec('[It] a', 'passed', timeline(text)))))).toEqual(['E2E::a failed passed'])
  })

  test.each([
    ['its own log of retries', 'passed', '', 'Attempt #1 failed, retrying\nAttempt #2 Failed.  Retrying'],
    ['a line that only ends like a retry', 'passed', '', 'Attempt #1 of 3\nThe pull failed.  Retrying'],
    ['MustPassRepeatedly', 'failed', failure, 'Attempt #1 Passed.  Repeating ↺ @ now']
  ])('%s does not make a spec flaky', async (_, status, result, text) => {
    expect(outline(await read(report(spec('[It] a', status, result + timeline(text)))))).toEqual([`E2E::a ${status}`])
  })

  test('specs of one name are never retries, whatever the runner', async () => {
    const xml = report(spec('[It] a', 'failed', failure) + spec('[It] a', 'passed'))
    expect(outline(await read(xml, {runner: 'gotestsum'}))).toEqual(['E2E::a failed', 'E2E::a passed'])
  })

  test('suite nodes are hooks', async () => {
    const names = [
      '[BeforeSuite]',
      '[SynchronizedAfterSuite]',
      '[ReportAfterSuite] x',
      '[DeferCleanup (Suite)]',
      '[It] [BeforeSuite]'
    ]
    const {cases} = await read(report(names.map(name => spec(name, 'passed')).join('')))
    expect(cases.map(({hook}) => hook)).toEqual([true, true, true, true, undefined])
  })

  test.each([
    ['pending', true],
    ['skipped - needs two nodes', true],
    ['skipped', undefined],
    ['skipped - Spec skipped because an earlier spec in an ordered container failed', undefined],
    ['skipped - Spec skipped because a BeforeAll node failed', undefined]
  ])('the skip %j is deliberate: %s', async (message, deliberate) => {
    expect((await read(report(skipped(message)))).cases[0].attempts[0].deliberate).toBe(deliberate)
  })

  const because = reason => ({SuiteSucceeded: false, SpecialSuiteFailureReason: reason})
  const failed = spec('[It] a', 'failed', failure)
  test.each([
    ['', because('Failed to compile e2e:&#xA;undefined: x'), [/^build-error: .*\/src\/e2e.*undefined: x$/s]],
    [
      '',
      because('Suite did not run because prior suites failed and --keep-going is not set'),
      [/^incomplete-run: .*Add --keep-going/]
    ],
    [failed + skipped('skipped'), because('Suite Timeout Elapsed'), [/^incomplete-run: .*was cut short/]],
    [failed, because('Suite Timeout Elapsed'), []],
    [
      failed + skipped('skipped'),
      because('Suite skipped in BeforeSuite,Interrupted by Other Ginkgo Process'),
      [/^incomplete-run: .*was cut short/]
    ],
    [
      failed,
      because('Detected pending specs and --fail-on-pending is set'),
      [/^unexplained-exit: .*--fail-on-pending/s]
    ],
    [failed, {SuiteHasProgrammaticFocus: true}, [/^incomplete-run: .*has a focused test/]],
    [spec('[It] a', 'passed'), {DryRun: true}, [/^no-tests: .*dry run/]],
    [spec('[It] a', 'passed'), because(''), [/^unexplained-exit: .*failed outside any test/]],
    [failed, because(''), []],
    [skipped('skipped'), {SpecialSuiteFailureReason: 'Suite skipped in BeforeSuite'}, []]
  ])('suite properties %#', async (cases, properties, expected) => {
    expect(problems(await read(report(cases, properties)))).toEqual(
      expected.map(pattern => expect.stringMatching(pattern))
    )
  })
})

describe('Ginkgo v1', () => {
  const failure = `<failure type="Failure">${escaped('/src/a_test.go:7\nno pod\n/src/a_test.go:9')}</failure>`
  const report = failures =>
    `<testsuite name="E2E" tests="1" failures="${failures}" errors="0" time="1">${testcase('a', failure)}${testcase('a')}</testsuite>`

  test('repeats are attempts where the header counts no failure', async () => {
    const {cases, producer} = await read(report(0))
    expect(producer).toBe('ginkgo-v1')
    expect(cases).toMatchObject([{line: 9, attempts: [{status: 'failed', message: 'no pod'}, {status: 'passed'}]}])
  })

  test.each([undefined, 'ginkgo', 'ginkgo-v1'])('and else are two specs, with the runner %s', async runner => {
    expect(outline(await read(report(1), {runner}))).toEqual(['C::a failed', 'C::a passed'])
  })
})

describe('go test', () => {
  const VERSION = '<properties><property name="go.version" value="go1.26"/></properties>'
  const pack = (cases, attributes = '') =>
    `<testsuite name="x.test/m/pkg" timestamp="t" ${attributes}>${VERSION}${cases.join('')}</testsuite>`
  const pass = name => testcase(name, '', 'classname="x.test/m/pkg"')
  const fail = (name, log = '', classname = 'x.test/m/pkg') =>
    testcase(
      name,
      `<failure message="Failed">${escaped(`=== RUN   ${name}\n${log}--- FAIL: ${name} (0.00s)\n`)}</failure>`,
      `classname="${classname}"`
    )
  const statuses = async (xml, runner) => outline(await read(xml, {runner})).map(line => line.split('::')[1])

  test("gotestsum's reruns are attempts", async () => {
    expect(await statuses(pack([fail('TestA'), fail('TestB'), fail('TestB'), pass('TestA')]))).toEqual([
      'TestA failed passed',
      'TestB failed failed'
    ])
  })

  test('repeats that are no reruns fold only for `runner: go`, with the failure last', async () => {
    const twice = pack([fail('TestA'), pass('TestA'), pass('TestA')])
    expect(await statuses(twice)).toEqual(['TestA failed', 'TestA passed', 'TestA passed'])
    expect(await statuses(twice, 'go')).toEqual(['TestA passed passed failed'])
    const converted = await read(pack([fail('TestA'), pass('TestA')], 'id="0"'))
    expect(converted).toMatchObject({
      producer: 'go',
      cases: [{}, {}],
      notices: [expect.stringContaining('`runner: go`')]
    })
  })

  test('a pass in another suite of the same name is no retry', async () => {
    expect(await statuses(`<testsuites>${pack([fail('TestA')])}${pack([pass('TestA')])}</testsuites>`, 'go')).toEqual([
      'TestA failed',
      'TestA passed'
    ])
  })

  test("a parent echoes its subtest's failure, unless it has words of its own", async () => {
    const log = '    a_test.go:3: no\n'
    const {cases} = await read(pack([fail('TestA/x/y', log), fail('TestA/x'), fail('TestA', log), fail('TestAB')]))
    const cause = 'x.test/m/pkg::TestA'
    expect(cases.map(test => [test.attempts[0].echo, test.cause])).toEqual([
      [undefined, cause],
      [true, cause],
      [undefined, cause],
      [undefined, undefined]
    ])
  })

  test.each([
    [
      '    a_test.go:3: waiting\n    a_test.go:5: want 1,\n        got 2\n    a_test.go:9: cleaning up\n',
      'want 1,\ngot 2',
      5
    ],
    [
      '    a_test.go:4: \n        \tError Trace:\t/a_test.go:4\n        \tError:      \tShould be true\n        \tTest:       \tTestA\n',
      'Should be true',
      4
    ],
    ['panic: boom\n\ngoroutine 1:\n\t/go/testing.go:1 +0x1\n\t/ci/pkg/a_test.go:7 +0x2\n', 'panic: boom', 7]
  ])('the message and place come from the log %#', async (log, message, line) => {
    const {cases} = await read(pack([fail('TestA', log)]), {files: {'pkg/a_test.go': ''}})
    expect(cases).toMatchObject([{file: 'pkg/a_test.go', line, group: 'x.test/m/pkg', attempts: [{message}]}])
  })

  test('a data race is marked', async () => {
    const {cases} = await read(
      pack([fail('TestA', '    testing.go:1: race detected during execution of test\n'), pass('TestA')])
    )
    expect(cases[0].attempts.map(({race}) => race)).toEqual([true, undefined])
  })

  test.each([
    [testcase('TestA', '<failure message="race detected during execution of test"/>'), true],
    [testcase('TestA', '<system-err>WARNING: DATA RACE</system-err><failure/>'), true],
    [testcase('TestA', '<system-err>WARNING: DATA RACE</system-err>'), undefined],
    [`${pass('TestA')}<system-out>WARNING: DATA RACE</system-out>`, undefined]
  ])('a data race is noticed in %s', async (xml, race) => {
    const report = await read(pack([xml]))
    expect([report.mentionsRace, report.cases[0].attempts[0].race]).toEqual([true, race])
  })

  test('a build error is a problem, and any other TestMain a hook', async () => {
    const broken = await read(pack([fail('TestMain', 'FAIL\tx.test/m/pkg [build failed]\n', '')]))
    expect(broken).toMatchObject({cases: [], problems: [{kind: 'build-error'}]})
    const converted = await read(
      pack([testcase('[setup failed]', '<error message="Build error">no such package</error>')], 'id="0"')
    )
    expect(problems(converted)).toEqual([expect.stringMatching(/^build-error: .*x.test\/m\/pkg.*no such package$/s)])
    expect((await read(pack([fail('TestMain', 'leak\n', '')]))).cases).toMatchObject([
      {hook: true, group: 'x.test/m/pkg'}
    ])
  })
})
