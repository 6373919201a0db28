import {readFileSync, writeFileSync} from 'node:fs'
import {Ajv2020} from 'ajv/dist/2020.js'
import {expect, test} from 'vitest'
import * as z from 'zod/mini'
import {storeSchema} from '../../src/history/format.ts'
import {parseStore} from '../../src/history/store-text.ts'
import {DAY, historyIn, recordingOf as run, times, written} from '../support/recordings.ts'

const read = path => readFileSync(new URL(path, import.meta.url), 'utf8')

const SCHEMA = '../../schemas/flakes.schema.json'

// With UPDATE_SCHEMA=1, this writes the schema anew; then run `npm run format`.
test('the published schema is that of the code', () => {
  const schema = {title: 'Flakegate history (flakes.json)', ...z.toJSONSchema(storeSchema)}
  if (process.env.UPDATE_SCHEMA) writeFileSync(new URL(SCHEMA, import.meta.url), JSON.stringify(schema, null, 2))
  expect(JSON.parse(read(SCHEMA))).toEqual(schema)
})

test('the published schema takes what is written, and refuses what is refused', () => {
  const valid = new Ajv2020({strictTuples: false, validateFormats: false}).compile(JSON.parse(read(SCHEMA)))
  const text = written(undefined, [
    run({passed: ['a'], at: Date.now() - 400 * DAY}),
    run({flaky: [{name: 'a', passedAlone: true, file: 'a.go'}], pr: 1, testedCommit: 'f'.repeat(40)}),
    run({quarantined: ['a'], commit: undefined, branch: undefined, id: undefined, dirty: true}),
    ...times(2, () => run({failed: ['b']}))
  ])
  expect(valid(JSON.parse(text)) || valid.errors).toBe(true)
  for (const damaged of [
    text.replace('"cleanRuns":0', '"cleanRuns":-1'),
    text.replace('"cleanRuns":0', '"cleanRuns":0,"more":1'),
    text.replace('"cleanRuns":0,', ''),
    text.replace('"jobs":', '"more":1,"jobs":')
  ]) {
    expect(valid(JSON.parse(damaged))).toBe(false)
    expect(() => parseStore(damaged)).toThrow('unexpected content')
  }
})

// Users' stores look like this file. It must stay readable, and is never to be edited.
test('a store of version 1 reads as it always has', () => {
  const text = read('./fixtures/version-1.txt')
  expect(historyIn(written(`\ufeff${text.replaceAll('\n', '\r\n')}`, [])).testHistories()).toEqual(
    historyIn(text).testHistories()
  )
  expect(historyIn(text).days[0]).toEqual({
    date: '2026-12-01',
    runs: 3,
    flakyRuns: 2,
    flakes: 2,
    failures: 0,
    rerunSeconds: 2
  })
  // It has these results already, by a shorter key.
  expect(historyIn(written(text, [run({flaky: ['a'], key: 'key-2'})])).testHistory('pkg::a').flakes).toBe(2)
  expect(historyIn(text).testHistories()).toMatchObject([
    {id: 'pkg::b', state: 'broken', runs: 5, flakes: 0, failures: 2, brokenSince: '00000004'.repeat(5)},
    {
      id: 'pkg::a',
      name: '[It] a',
      state: 'failing',
      onlyAlone: true,
      runs: 3,
      flakes: 2,
      recent: [{pullRequest: 7}, {branch: 'main'}]
    }
  ])
})

test.each([
  ['a list that is missing', '"recent":', '"latest":'],
  ['a field that is unknown', '"clean":', '"more":1,"clean":'],
  ['a count that is none', '"counts":[', '"counts":["x",']
])('a store of version 1 with %s is damaged', (_, sound, broken) => {
  expect(() => parseStore(read('./fixtures/version-1.txt').replace(sound, broken))).toThrow('damaged')
})

// Commit 5a5560e wrote this file, which is never to be edited either.
test('a store of version 2 loses nothing but its version', () => {
  const text = read('./fixtures/version-2.txt')
  expect(JSON.parse(written(text, []))).toEqual({...JSON.parse(text), version: 3})
})
