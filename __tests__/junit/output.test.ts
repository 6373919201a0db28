import {rmSync} from 'node:fs'
import {expect, test} from 'vitest'
import {readOutput} from '../../src/junit/output.ts'
import {foldEvents} from '../../src/results/fold.ts'
import {folder} from '../support/folders.ts'
import {read, suite, testcase} from './reports.ts'

const spansOf = async (body, encoding = 'utf8') =>
  (await read(Buffer.from(suite(testcase('é', body)), encoding))).cases[0].attempts[0].output

test.each(['utf8', 'utf16le'])('both streams are decoded from %s', async encoding => {
  const spans = await spansOf(
    '<system-out>é &lt;&#27;[1m<![CDATA[&lt;]]></system-out><system-err>two</system-err>',
    encoding
  )
  expect(readOutput(spans, 100)).toBe('é <&lt;\ntwo')
})

test('output from events is read back as it was printed', async () => {
  const output = '<?xml version="1.0" encoding="ISO-8859-1"?><![CDATA[é &amp;]]><!-- a -->'
  const events = [
    {event: 'test', key: 'a', test: {suite: 'S', classname: 'C', name: 'a'}},
    {event: 'ended', key: 'a', status: 'failed', output}
  ]
  const cwd = folder()
  const options = {cwd, root: cwd, runner: 'go', outputFile: `${cwd}/output`, describe: test => test}
  const {cases} = await foldEvents(events, options)
  expect(readOutput(cases[0].attempts[0].output, 1000)).toBe(output)
})

test('output that starts with a blank page is kept', async () => {
  expect(readOutput(await spansOf(`<system-out>${' '.repeat(5000)}a</system-out>`), 10_000).trim()).toBe('a')
})

test('blank output has no span', async () => {
  expect(await spansOf('<system-out/><system-err>\n <![CDATA[]]></system-err>')).toBeUndefined()
})

test.each([200, 5000, 1_000_000])('long output keeps whole lines from both ends, within %d characters', async limit => {
  const lines = Array.from({length: 100_000}, (_, index) => `line "é" ${index} ends`)
  const spans = await spansOf(
    `<system-out>${lines.join('&#xA;')}</system-out><system-err><![CDATA[${lines.join('\n')}]]></system-err>`
  )
  const output = readOutput(spans, limit)
  expect(output.length).toBeLessThanOrEqual(limit)
  expect(output.length).toBeGreaterThan(limit / 2)
  const kept = output.split('\n')
  expect([kept[0], kept.at(-1)]).toEqual([lines[0], lines.at(-1)])
  expect(kept.filter(line => !/^line "é" \d+ ends$/.test(line))).toEqual(['[…]'])
})

test('a cut never leaves part of a word, which redaction would miss', async () => {
  const spans = await spansOf(`<system-out>${'s3cr3t-t0ken '.repeat(1000)}</system-out>`)
  for (let limit = 100; limit < 126; limit++) {
    expect(readOutput(spans, limit).replaceAll('s3cr3t-t0ken', '').trim()).toBe('[…]')
  }
})

test('a report that has gone is said to have', async () => {
  const spans = await spansOf('<system-out>a</system-out>')
  rmSync(spans[0].path)
  expect(readOutput(spans, 100)).toContain('The output is lost')
})
