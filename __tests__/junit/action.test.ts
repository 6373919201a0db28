import {readFileSync, truncateSync} from 'node:fs'
import {expect, test} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {FAILURE, suite, testcase} from './reports.ts'

const green = suite(testcase('a'))

test('a green report does not cover for a broken one beside it', async () => {
  const workspace = folder({'a.xml': green, 'b.xml': green.slice(0, -3), 'c.xml': '<assemblies/>'})
  const {code, result} = await runAction(workspace, {reports: '*.xml'})
  expect(code).toBe(1)
  expect(result.problems.map(({message}) => message)).toEqual([
    expect.stringMatching(/^b.xml:1 is cut off/),
    expect.stringMatching(/^c.xml is in the xUnit.net format/)
  ])
})

test('a report past the limit blocks, and stays out of the evidence', async () => {
  const workspace = folder({'r.xml': '<testsuite>'})
  // Sparse, so it takes no room.
  truncateSync(`${workspace}/r.xml`, 17 * 2 ** 30)
  const {result, outputs} = await runAction(workspace, {reports: 'r.xml'})
  expect(result.problems[0].message).toContain('is larger than 16 GiB')
  expect(readFileSync(`${outputs['evidence-dir']}/manifest.json`, 'utf8')).toContain('too large to search')
})

test('a quarantine entry matches the signs of a report in Windows-1252', async () => {
  const workspace = folder({'r.xml': Buffer.from(suite(testcase('b') + testcase('5\x80 \x96 net', FAILURE)), 'latin1')})
  const {outputs} = await runAction(workspace, {reports: 'r.xml', quarantine: '5€ – net'})
  expect(outputs).toMatchObject({verdict: 'pass', quarantined: '1'})
})

test('a file counts once, and other XML is passed over with a notice', async () => {
  const workspace = folder({'résultats 1/a.xml': green, 'pom.xml': '<project/>', 'node_modules/a.xml': ''})
  const {outputs, log} = await runAction(workspace, {reports: '**/*.xml\nrésultats 1/a.xml'})
  expect(outputs).toMatchObject({verdict: 'pass', total: '1'})
  expect(log).toContain('pom.xml is no test report')
})

test('repeats block until `runner` says that they are retries, and junit-file keeps both attempts', async () => {
  const workspace = folder({'a.xml': suite(testcase('a', FAILURE) + testcase('a'))})
  const unknown = await runAction(workspace, {reports: 'a.xml'})
  expect(unknown.outputs).toMatchObject({verdict: 'fail', total: '2', failed: '1'})
  expect(unknown.log).toContain('If these are retries, set `runner`')
  const told = await runAction(workspace, {reports: 'a.xml', runner: 'gradle'})
  const again = await runAction(folder({'a.xml': readFileSync(told.outputs['junit-file'])}), {reports: 'a.xml'})
  for (const {outputs} of [told, again]) expect(outputs).toMatchObject({verdict: 'pass', total: '1', flaky: '1'})
})

test.each([
  ["A snapshot doesn't exist at a.png, writing actual.", 'fail'],
  ['No existing reference screenshot found; a new one was created.', 'fail'],
  ['Failed: File not found in data directory, created:', 'fail'],
  ['snapshot created for test TestA, with contents:', 'fail'],
  ['No reference was found on disk. Automatically recorded snapshot: open a.txt', 'fail'],
  ['volume snapshot data-0 not found, creating it', 'pass'],
  ['the volume snapshot was not created', 'pass']
])('a pass after "%s" is a %s, in the merged report too', async (text, verdict) => {
  const report = `<testsuite name="s"><testcase name="a"><flakyFailure message="${text}"/></testcase></testsuite>`
  const {outputs} = await runAction(folder({'r.xml': report}), {reports: 'r.xml'})
  const merged = await runAction(folder(), {reports: outputs['junit-file']})
  expect([outputs.verdict, merged.outputs.verdict]).toEqual([verdict, verdict])
})
