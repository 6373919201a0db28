import {spawnSync} from 'node:child_process'
import {readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {redactReasons, toResult} from '../../src/report/result.ts'
import {announceRound} from '../../src/report/rounds.ts'
import {redactingLog, redactResult} from '../../src/secrets/redacted.ts'
import {createSecrets} from '../../src/secrets/secrets.ts'
import {runAction} from '../support/bundle.ts'
import {folder, project} from '../support/folders.ts'

const SECRET = 'correct horse battery staple'
const hiding = (...redact) => createSecrets({env: {}, redact})
/** The secret lies across the place where a text of `limit` characters is cut. */
const across = limit => `${'x'.repeat(limit - 16)} ${SECRET}`
const verdictOf = more => ({
  blocks: true,
  counts: {},
  tests: [],
  problems: [],
  assumed: [],
  remarks: [],
  proofs: [],
  ...more
})
const published = (verdict, secrets) => redactResult(toResult(redactReasons(verdict, secrets), {}), secrets).value

test('the compiler lets nothing but a redacted value be published, and knows every field of fixed words', () => {
  const tsc = join(project, 'node_modules/.bin/tsc')
  const {status, stdout} = spawnSync(tsc, ['-p', join(project, '__tests__/secrets/types')], {encoding: 'utf8'})
  expect({status, stdout}).toEqual({status: 0, stdout: ''})
})

test('wording a reason cuts no secret in half', () => {
  const tests = {names: [across(200)], count: 1}
  const obstacle = {is: 'failure', test: 'a', failure: across(300)}
  const verdict = verdictOf({
    problems: [{problem: {kind: 'not-confirmed', code: 'not-confirmed', tries: 1, obstacle}}],
    assumed: [{code: 'cannot-run-twice', tests}],
    tests: [{attempts: [], reasons: [{code: 'ran-without', test: across(200)}]}]
  })
  const {problems, assumptions, tests: listed} = published(verdict, hiding(SECRET))
  const round = announceRound(2, {does: 'retry', tests: [across(120)]}, hiding(SECRET))
  for (const text of [problems[0].message, assumptions[0], listed[0].notes[0], round]) {
    expect(text).toContain('x [REDACTED]')
    expect(text).not.toContain('correct')
  }
})

test('fixed words and digests survive a pattern that matches everything', () => {
  const problem = {kind: 'not-confirmed', code: 'not-confirmed', tries: 1, obstacle: {is: 'order'}}
  const assumed = [{code: 'unknown-runner', fix: 'give-run'}]
  const attempts = [{status: 'failed', signature: 'Zx-1'}]
  const tests = [{verdict: 'flaky', key: '0aB_', attempts, reasons: [{code: 'on-flaky', policy: 'known'}]}]
  expect(published(verdictOf({problems: [{problem}], assumed, tests}), hiding(/\w+/))).toMatchObject({
    verdict: 'fail',
    completeness: 'assumed',
    problems: [problem],
    assumed,
    tests
  })
})

test('redacting twice changes nothing', () => {
  const {redact} = hiding(/[A-Z]{4}/)
  expect(redact(redact('code ABCD, [RED] ACTED'))).toBe('code [REDACTED], [RED] [REDACTED]D')
})

test('the log redacts at every level, with the secrets known by then', () => {
  const lines = []
  const secrets = hiding()
  const write = line => lines.push(line)
  const log = redactingLog({info: write, notice: write, warn: write}, secrets)
  secrets.add(SECRET)
  for (const level of ['info', 'notice', 'warn']) log[level](`${level} ${SECRET}`)
  expect(lines).toEqual(['info [REDACTED]', 'notice [REDACTED]', 'warn [REDACTED]'])
})

test('an error that ends the step is redacted', async () => {
  const {code, log, summary} = await runAction(
    folder(),
    {reports: 'r.xml', retries: SECRET},
    {env: {DB_PASSWORD: SECRET}}
  )
  expect([code, summary]).toEqual([1, expect.stringContaining('[REDACTED]')])
  expect(log + summary).not.toContain('horse')
})

test('a value that only a log file masks is hidden in all that is published', async () => {
  const report = `<testsuite name="s" failures="2"><testcase name="a ${SECRET}"><failure message="${SECRET}"/></testcase>
    <error message="${SECRET}"/></testsuite>`
  const workspace = folder({'r.xml': report, 'logs/a.log': `::add-mask::${SECRET}\n`})
  const {log, summary, outputs} = await runAction(workspace, {
    reports: 'r.xml',
    logs: 'logs',
    store: 'file:flakes.json'
  })
  const evidence = readdirSync(outputs['evidence-dir'], {recursive: true, withFileTypes: true})
  const files = [
    ...evidence.filter(file => file.isFile()).map(file => join(file.parentPath, file.name)),
    ...[outputs['result-file'], outputs['junit-file'], join(workspace, 'flakes.json')]
  ]
  expect(files.filter(path => (path + readFileSync(path, 'utf8')).includes('horse'))).toEqual([])
  expect(summary).toContain('REDACTED')
  expect(log + summary).not.toContain('horse')
})
