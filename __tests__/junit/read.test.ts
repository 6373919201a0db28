import {mkdirSync, truncateSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, test} from 'vitest'
import {readReport} from '../../src/runners/reports.ts'
import {folder} from '../support/folders.ts'
import {FAILURE, outline, problems, read, suite, testcase} from './reports.ts'

describe('structure', () => {
  test.each([
    ['a testsuite root', suite(testcase('a', FAILURE))],
    ['a testsuites root', `<testsuites>${suite(testcase('a', FAILURE))}</testsuites>`],
    ['cases straight under the root', `<testsuites>${testcase('a', FAILURE)}</testsuites>`],
    ['a wrapper', `<report>${suite(testcase('a', FAILURE))}</report>`],
    [
      'suites 5,000 deep',
      `${'<testsuite name="S">'.repeat(5000)}${testcase('a', FAILURE)}${'</testsuite>'.repeat(5000)}`
    ],
    [
      'a namespace',
      '<j:testsuite xmlns:j="u"><j:testcase classname="C" name="a"><j:error/></j:testcase></j:testsuite>'
    ],
    ['capitals', '<TestSuite><TestCase classname="C" name="a"><Failure/></TestCase></TestSuite>'],
    ['single quotes', "<testsuite>\n<testcase\n classname = 'C' name='a' ><failure /></testcase ></testsuite >"]
  ])('finds the failure with %s', async (_, xml) => {
    const report = await read(xml)
    expect([outline(report), report.problems]).toEqual([['C::a failed'], []])
  })

  test('the nearest named suite stands in for a missing classname', async () => {
    const report = await read(suite('<testsuite><testcase name="a"/></testsuite>'))
    expect(report.cases).toEqual([
      {
        id: 'S::a',
        suite: 'S',
        classname: '',
        name: 'a',
        group: 'S',
        attempts: [{status: 'passed', seconds: 0, message: ''}]
      }
    ])
  })

  test.each([
    ['1,234.56', 1234.56],
    ['1.234,56', 1234.56],
    ['1 234,5', 1234.5],
    ['0,5', 0.5],
    ['7', 7],
    ['12', 12],
    ['0.07', 0.07],
    ['9.999', 9.999],
    ['1.0005', 1.0005],
    ['7.7e-05', 0.000077],
    ['1.5s', 1.5],
    ['250ms', 0.25],
    ['-1', 0],
    ['NaN', 0],
    ['Infinity', 0],
    ['', 0]
  ])('the time %j is %d seconds', async (text, seconds) => {
    const {cases} = await read(suite(testcase('a', '', `time="${text}"`) + testcase('b', FAILURE, `time="${text}"`)))
    expect(cases.map(({attempts}) => attempts[0].seconds)).toEqual([seconds, seconds])
  })

  test.each([
    ['status="run" result="completed"', '', 'passed'],
    ['status="run" result="skipped"', '', 'skipped'],
    ['status="notrun"', '', 'skipped'],
    ['status="disabled"', '', 'skipped'],
    ['status="xfail"', '', 'skipped'],
    ['status="FAILED"', '', 'failed'],
    ['result="timeout"', '', 'failed'],
    ['status="errored"', '<skipped/>', 'failed'],
    ['status="passed"', FAILURE, 'failed'],
    ['status="disabled"', FAILURE, 'failed'],
    ['status="notrun"', '<skipped message="Unable to find executable"/>', 'failed'],
    ['status="notrun"', '<skipped message="SKIP_RETURN_CODE=77"/>', 'skipped'],
    ['', '<skipped/><error/>', 'failed'],
    ['', '<failed/>', 'failed'],
    ['', '<flakyFailure/><flakyError/>', 'failed failed passed'],
    ['', '<error/><rerunFailure/><rerunError/>', 'failed failed failed'],
    ['', '<rerunFailure/>', 'failed'],
    ['', '<failure type="flaky failure"/><flakyFailure/>', 'failed failed'],
    ['', '<flakyFailure/><skipped/>', 'failed skipped'],
    ['flaky="true"', FAILURE, 'failed passed'],
    ['flaky="true"', '', 'failed passed'],
    ['flaky="true" status="failed"', FAILURE, 'failed'],
    ['flaky="false"', FAILURE, 'failed']
  ])('<testcase %s>%s is: %s', async (attributes, body, statuses) => {
    expect(outline(await read(suite(testcase('a', body, attributes))))).toEqual([`S::a ${statuses}`])
  })

  test('several results are one attempt that keeps the words of all', async () => {
    const report = await read(
      suite(testcase('a', '<failure/><failure message="one">trace</failure><error message="two"/>'))
    )
    expect(report.cases[0].attempts).toEqual([{status: 'failed', seconds: 0, message: 'one', detail: 'trace\n\ntwo'}])
  })

  test('repeats of an unknown producer stay apart, with advice', async () => {
    const report = await read(suite(testcase('a', FAILURE) + testcase('a')))
    expect(outline(report)).toEqual(['C::a failed', 'C::a passed'])
    expect(report.notices).toEqual([expect.stringMatching(/"a" as both failed and passed.*set `runner`/)])
  })

  test('ids hold neither the path of the checkout nor colours', async () => {
    const report = await read(dir =>
      suite(testcase(`&#27;[1mloads&#27;[0m ${dir}/a.json`, '', `classname="${dir}/t/a.js"`))
    )
    expect(outline(report)).toEqual(['t/a.js::loads a.json passed'])
  })

  test('files are given from the root, even if the tests ran in a container', async () => {
    const cases = ['t/a.py', '/app/sub/t/a.py', 'C:\\ci\\sub\\t\\a.py', '/usr/lib/a.py'].map(file =>
      testcase(file, '', `file="${file}" line="3"`)
    )
    const root = folder({'sub/t/a.py': '', 'sub/report.xml': suite(cases.join(''))})
    const report = await readReport(join(root, 'sub/report.xml'), {cwd: join(root, 'sub'), root})
    expect(report.cases.map(({file, line}) => `${file}:${line}`)).toEqual([
      ...Array(3).fill('sub/t/a.py:3'),
      '/usr/lib/a.py:3'
    ])
  })
})

describe('failures that belong to no test', () => {
  test.each([
    ['a header with no cases', suite('', 'tests="6" failures="1"')],
    ['a header over passing cases', suite(testcase('a'), 'errors="1"')],
    ["a suite's status", suite(testcase('a'), 'status="failed"')],
    ['an error beside a failure', suite(testcase('a', FAILURE), 'failures="1" errors="1"')],
    ['the root', `<testsuites failures="2">${suite(testcase('a', FAILURE), 'failures="1"')}</testsuites>`],
    [
      'one suite, though another has one to spare',
      `<testsuites>${suite('', 'failures="1"')}${suite(testcase('a', FAILURE))}</testsuites>`
    ]
  ])('block when claimed by %s', async (_, xml) => {
    expect(problems(await read(xml))).toEqual([
      expect.stringMatching(/^unreadable-report: report.xml:1: the header of/)
    ])
  })

  test.each([
    ['counts attempts', suite(testcase('a', '<flakyFailure/><flakyError/>'), 'tests="3" failures="1" errors="1"')],
    ['counts too few', suite(testcase('a', FAILURE), 'tests="99" failures="0"')],
    ['counts nested suites', suite(suite(testcase('a', FAILURE)), 'failures="1"')]
  ])('a header that %s is no problem', async (_, xml) => expect(problems(await read(xml))).toEqual([]))

  test('an error directly under a suite blocks, and is quoted', async () => {
    const error = '<error message="no class">at Loader</error>'
    expect(problems(await read(suite(error, 'errors="1"')))).toEqual([
      expect.stringMatching(/^build-error: .*"S".*\nno class\nat Loader$/)
    ])
    expect(problems(await read(suite(testcase('a') + error)))).toEqual([expect.stringMatching(/^unexplained-exit: /)])
  })
})

describe('files as they come', () => {
  const body = `<testsuite>\n${testcase('café', '<failure>één\ntwee</failure>')}\n</testsuite>\n`
  const declared = encoding => `<?xml version="1.0" encoding="${encoding}"?>\n${body}`
  test.each([
    ['UTF-8 with a BOM', `\ufeff${declared('UTF-8')}`],
    ['UTF-16LE', Buffer.from(`\ufeff${declared('UTF-16')}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${declared('UTF-16')}`, 'utf16le').swap16()],
    ['UTF-16LE with no BOM', Buffer.from(body, 'utf16le')],
    ['UTF-16BE with no BOM', Buffer.from(body, 'utf16le').swap16()],
    ['UTF-16 that declares UTF-8', Buffer.from(`\ufeff${declared('UTF-8')}`, 'utf16le')],
    ['UTF-8 that declares UTF-16', declared('utf-16')],
    ['Latin-1', Buffer.from(declared('ISO-8859-1'), 'latin1')],
    ['Latin-1 declared after a comment', Buffer.from(`<!-- x -->\n${declared('ISO-8859-1')}`, 'latin1')],
    ['Latin-1 that declares UTF-8', Buffer.from(declared('UTF-8'), 'latin1')],
    ['UTF-8 that declares ASCII', declared('us-ascii')],
    ['a comment that ends in three dashes', `<!-- a --->${body}<!-- b -->`],
    ['CRLF', declared('UTF-8').replaceAll('\n', '\r\n')],
    ['CR', declared('UTF-8').replaceAll('\n', '\r')],
    ['blank lines and a comment first', `\n\n<!-- a -- <b> -->\n${declared('UTF-8')}`],
    ['a style sheet and a DOCTYPE', `<?xml-stylesheet href="a.xsl"?><!DOCTYPE testsuite SYSTEM "junit.dtd">${body}`]
  ])('%s', async (_, content) => {
    const report = await read(content)
    expect(report.problems).toEqual([])
    expect(report.cases).toMatchObject([{name: 'café', attempts: [{status: 'failed', detail: 'één\ntwee'}]}])
  })

  test.each([
    ['\x1b[31mred\x1b[0m\x00\x07', 'red'],
    ['&#27;[1;31mred&#x1b;[0m', 'red'],
    ['\ufffd[1mgo\ufffd[0m #x1B[1mpytest', 'go pytest'],
    ['a&nbsp;b &eacute; &#128512;', 'a\u00a0b é 😀'],
    ['a & b &c &; &unknown; &#99999999;', 'a & b &c &; &unknown; &#99999999;'],
    ['&amp;lt; &valueOf;', '&lt; &valueOf;']
  ])('the text %j reads %j', async (raw, text) => {
    const report = await read(suite(testcase('a', `<failure message="${raw}">${raw}</failure>`)))
    expect(report.cases[0].attempts[0]).toMatchObject({message: text, detail: text})
  })

  test.each(['', '<?xml version="1.0" encoding="windows-1252"?>', '<?xml version="1.0" encoding="ISO-8859-1"?>'])(
    'the signs of Windows-1252 are read after %j',
    async prolog => {
      const report = await read(Buffer.from(prolog + suite(testcase('costs 5\x80 \x96 net')), 'latin1'))
      expect(outline(report)).toEqual(['C::costs 5€ – net passed'])
    }
  )

  test('a declared encoding of several bytes is read', async () => {
    const xml = `<?xml version="1.0" encoding="Shift_JIS"?>${suite(testcase('\x95\x5c\x8e\xa6'))}`
    expect(outline(await read(Buffer.from(xml, 'latin1')))).toEqual(['C::表示 passed'])
  })

  test('stray bytes in a message leave the names in UTF-8 alone', async () => {
    const xml = suite(testcase('caf\xc3\xa9', '<failure>\xff\xfd\xfc \xfb</failure>'))
    expect(outline(await read(Buffer.from(xml, 'latin1')))).toEqual(['C::café failed'])
  })

  test.each(['WARNING: DATA RACE', 'fatal error: concurrent map writes', 'WARNING: ThreadSanitizer: data race'])(
    '%j in the output is a data race of a test that failed',
    async words => {
      const output = `<system-err>${'log\n'.repeat(100_000)}${words}\n${'log\n'.repeat(100_000)}</system-err>`
      const {cases} = await read(suite(testcase('a', FAILURE + output) + testcase('b', output)))
      expect(cases.map(({attempts}) => attempts[0].race)).toEqual([true, undefined])
    }
  )

  test('XML in CDATA, comments and attributes is only text', async () => {
    const inner = '</system-out></testcase><testcase name="b"><failure/> &amp; ]] >'
    const output = `<system-out><![CDATA[${inner}]]></system-out><!-- ${inner} -->`
    const report = await read(
      suite(testcase('<system-out>', output) + testcase('c', `<error><![CDATA[${inner}]]></error>`))
    )
    expect(outline(report)).toEqual(['C::<system-out> passed', 'C::c failed'])
    expect(report.cases[1].attempts[0].detail).toBe(inner)
  })

  test('every document in a file is read', async () => {
    const prolog = '\ufeff<?xml version="1.0"?>\n<!DOCTYPE testsuite>\n'
    const report = await read(`${prolog}${suite(testcase('a'))}\n<project/>${prolog}${suite(testcase('b', FAILURE))}`)
    expect([outline(report), report.problems]).toEqual([['C::a passed', 'C::b failed'], []])
  })

  test('entities from a DOCTYPE are neither expanded nor fetched', async () => {
    const doctype = '<!DOCTYPE s [<!ENTITY a "ha"><!ENTITY b "&a;&a;"><!-- it\'s --><!ENTITY f SYSTEM "secret.txt">]>'
    const files = {'secret.txt': testcase('hidden', FAILURE)}
    const report = await read(doctype + suite(testcase('&b;', '<failure>&f;</failure>')), {files})
    expect(report.cases).toMatchObject([{name: '&b;', attempts: [{detail: '&f;'}]}])
    expect(problems(await read(doctype + suite(`${testcase('a')}&f;`), {files}))).toEqual([
      expect.stringContaining('never expanded')
    ])
  })

  test('a huge failure keeps its ends, and a panic or race in its middle', async () => {
    const filler = 'a line of the log\n'.repeat(30_000)
    const text = `first\n${filler}WARNING: DATA RACE\n${filler}panic: boom\n${filler}last`
    const [attempt] = (await read(suite(testcase('a', `<failure message="${text}">${text}</failure>`)))).cases[0]
      .attempts
    expect(attempt.race).toBe(true)
    expect(attempt.message.length).toBeLessThanOrEqual(1000)
    expect(attempt.detail.length).toBeLessThan(50_000)
    expect(attempt.detail).toMatch(/^first\n.*\npanic: boom\n.*\nlast$/s)
  })
})

describe('files that cannot be read', () => {
  const good = suite(testcase('a'))
  test.each([
    ['', 'report.xml is empty.'],
    ['\n', 'report.xml:2 is cut off: it ends before any element.'],
    ['<testsuite>\n  <testcase name="é"><system-out>é', 'report.xml:2 is cut off: it ends inside <system-out>.'],
    [`${good}\n<?xml version="1.0"?>\n`, 'report.xml:3 is cut off'],
    [`${good}<testsu`, 'is cut off: it ends in the middle of a tag.'],
    [
      '<testsuite>\n<testcase name="a">\n</testsuite>',
      'report.xml:3 is not well-formed XML: unexpected close tag, inside <testcase>.'
    ],
    [`<testsuite><testcase name="a"><system-out>cut${suite(testcase('b', FAILURE))}`, 'is cut off'],
    ['<testsuite><testcase name=a/></testsuite>', 'report.xml:1 is not well-formed XML: unquoted attribute value'],
    [suite(`${testcase('a', '<system-out>1\n2\n3</system-out>')}\n</a>`), 'report.xml:4 is not well-formed XML'],
    [suite(`<!${testcase('a', FAILURE)}`), 'a "<!" starts no comment'],
    [suite('<!DOCTYPE a>'), 'doctype declaration, inside <testsuite>'],
    [
      suite(testcase('a', `<system-out>cut${suite(testcase('b', FAILURE))}<testcase><system-out></system-out>`)),
      'is not well-formed XML'
    ],
    [`${good}\nure message="x"/>`, 'report.xml:2 has text outside any XML element.'],
    [`> npm test\n${good}`, 'report.xml:1 has text outside any XML element.'],
    [`${good}</testsuite>`, 'is not well-formed XML'],
    ['<testsuite>'.repeat(10_001), 'nests elements more than 10000 deep.'],
    [`<?xml version="1.0" encoding="EBCDIC-X"?>${good}`, 'is in the encoding EBCDIC-X'],
    [Buffer.from([0xff, 0xfe, 0, 0, 60, 0, 0, 0]), 'is in the encoding UTF-32'],
    ['{"tests": "<none>"}', 'is JSON, not JUnit XML.'],
    ['TAP version 13\nok 1', 'is TAP, not JUnit XML.'],
    [Buffer.from([0x1f, 0x8b, 8, 0, 60]), 'is a compressed archive.'],
    ['<test-run/>', 'is in the NUnit 3 format, not JUnit. Add the package JunitXml.TestLogger'],
    ['<test-results/>', 'NUnit 2'],
    ['<assemblies/>', 'xUnit.net'],
    ['<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"/>', 'TRX'],
    ['<Site><Testing/></Site>', 'ctest --output-junit'],
    [`${good}<test-run/>`, 'NUnit 3'],
    ['<runs><run><failure/></run></runs>', 'report.xml:1 is not JUnit, yet its <failure> tells of a failure.'],
    ['<testsuites><suite><test result="failure"/></suite></testsuites>', 'is not JUnit']
  ])('bad file %#', async (content, words) => {
    const report = await read(content)
    expect(report).toMatchObject({cases: [], problems: [{kind: 'unreadable-report'}]})
    expect(problems(report)[0]).toContain(words)
  })

  test('a missing file, a folder and a file past the limit are refused', async () => {
    const cwd = folder({'huge.xml': '<testsuite>'})
    mkdirSync(join(cwd, 'folder.xml'))
    // Sparse, so it takes no room.
    truncateSync(join(cwd, 'huge.xml'), 17 * 2 ** 30)
    const said = async name => problems(await readReport(join(cwd, name), {cwd, root: cwd})).join()
    expect(await said('gone.xml')).toMatch(/^no-report: gone.xml does not exist/)
    expect(await said('folder.xml')).toMatch(/^unreadable-report: folder.xml is not a regular file/)
    expect(await said('huge.xml')).toMatch(/^unreadable-report: huge.xml is larger than 16 GiB/)
  })

  test.each([
    '<project><build><failure/></build></project>',
    '<coverage line-rate="1"><packages/></coverage>',
    '<failsafe-summary result="255"><failures>2</failures></failsafe-summary>',
    '<phpunit><testsuites><testsuite name="unit"/></testsuites></phpunit>'
  ])('%s is passed over', async xml => {
    expect(await read(xml)).toMatchObject({
      passedOver: true,
      problems: [],
      notices: [expect.stringContaining('report.xml is no test report')]
    })
  })

  test('a report with no tests is left for the gate to judge', async () => {
    expect(await read('<testsuites/>')).toEqual({
      path: expect.any(String),
      suites: [],
      cases: [],
      problems: [],
      notices: []
    })
  })
})
