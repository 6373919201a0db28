// A failure of the step's own script, through the built action. Each retry waits five seconds, so the cases run at once.
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {packResult} from '../../src/github/collect/hand-over.ts'
import {parseHandedOver} from '../../src/github/collect/validate.ts'
import {answerFor, renderPart} from '../../src/github/comment/part.ts'
import {batchOf} from '../../src/history/recording.ts'
import {runCli} from '../support/bundle.ts'
import {nodeSuite, runStep} from '../support/caught-suite.ts'
import {folder} from '../support/folders.ts'

const BUSY = 'ERROR: cannot pull the node image: 503 from the registry'
const TESTS = 'node --test a.test.js'
/** A program that prints `$SAYS` and fails, in the first try or with `$LASTS` in all. Otherwise it prints its arguments. */
const FAILS = `#!/bin/sh
echo try >> "$TRACE"
if [ -n "$SAYS" ] && [ "$FLAKEGATE_ATTEMPT" = 1 -o -n "$LASTS" ]; then echo "$SAYS" >&2; exit 1; fi
echo "$@"
`
const FILES = {
  'a.test.js': nodeSuite({a: 'pass'}),
  'up.sh': FAILS,
  tool: FAILS,
  smoke: FAILS,
  'slow.js': 'setTimeout(() => {}, 1500)'
}
const step = (inputs, env = {SAYS: BUSY}, files = {}, event = {}) => runStep({...FILES, ...files}, inputs, {env, event})
const listed = run => run.result.tests.map(({id, verdict, blocks}) => `${id} ${verdict}${blocks ? ' blocks' : ''}`)
const codes = run => run.result.tests[0].reasons.map(({code}) => code)

describe.concurrent('a failed set-up', () => {
  it('is tried again after before-rerun, counts as no test, and keeps its evidence with leads', async () => {
    const run = await step(
      {run: 'make e2e', 'before-rerun': 'echo reset >> "$TRACE"', logs: '*.log'},
      {SAYS: BUSY},
      {
        Makefile: `e2e:\n\t@[ $$FLAKEGATE_ATTEMPT = 2 ] || echo "FATAL registry: disk is full" > registry.log\n\t./up.sh\n\t${TESTS}\n`,
        'a.test.js': nodeSuite({a: 'flake'})
      }
    )
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '1', flaky: '1', failed: '0'})
    expect(run.trace()).toEqual(['try', 'reset', 'try', 'a', 'reset', 'a'])
    expect(run.result.tests[0]).toMatchObject({
      id: 'step::set-up',
      attempts: [
        {status: 'failed', attempt: 1, message: BUSY, detail: `$ ./up.sh\n./up.sh\n${BUSY}`},
        {status: 'passed', attempt: 2}
      ],
      leads: [{quote: 'FATAL registry: disk is full'}]
    })
    expect(run.summary).toContain("Passed: the script's set-up is flaky and 1 test is flaky")
    const page = readFileSync(join(run.outputs['evidence-dir'], 'index.html'), 'utf8')
    for (const text of [run.summary, page, renderPart(run.result)])
      expect(text).toContain(`$ ./up.sh\n./up.sh\n${BUSY}`)
  })

  it('is retried no more than asked, and neither quarantined nor blamed on a missing catch', async () => {
    const run = await step(
      {run: `./up.sh\n${TESTS}`, quarantine: "- pattern: '*'\n- test: step::set-up"},
      {SAYS: BUSY, LASTS: '1'}
    )
    expect([run.code, listed(run), run.trace()], run.log).toEqual([1, ['step::set-up failed blocks'], ['try', 'try']])
    expect(run.summary).toContain("Blocked: the script's set-up failed.")
    expect(run.log + JSON.stringify(run.result)).not.toContain('FLAKEGATE_EXEC')
  })

  it.each([
    [{'setup-retries': 0}, BUSY, 'failed', 1],
    [{}, 'curl: (22) The requested URL returned error: 404', 'failed', 1],
    [{'before-rerun': 'exit 3'}, BUSY, 'failed', 1],
    [{'on-flaky': 'known'}, BUSY, 'flaky', 2]
  ])('blocks with %j after %s', async (inputs, SAYS, verdict, tries) => {
    const run = await step({run: `./up.sh\n${TESTS}`, ...inputs}, {SAYS})
    expect([run.code, listed(run)], run.log).toEqual([1, [`step::set-up ${verdict} blocks`]])
    expect(run.trace().filter(line => line === 'try')).toHaveLength(tries)
  })

  it('stands as the failure where the next try only trips over what it left', async () => {
    const run = await step({run: `mkdir cluster\n./up.sh\n${TESTS}`})
    expect(run.result.tests, run.log).toMatchObject([
      {attempts: [{message: BUSY}], notes: [expect.stringMatching(/`before-rerun`.*File exists/)]}
    ])
    expect(run.result.problems).toMatchObject([{quote: BUSY}])
  })

  it.each([
    [
      'reports',
      {
        run: `./up.sh\n${TESTS.replace('--test', '--test --test-reporter=junit --test-reporter-destination=r.xml')}`,
        reports: 'r.xml'
      }
    ],
    ['"$@"', {run: './up.sh\nnode --test "$@"', runner: 'node'}]
  ])('is retried in a step with %s', async (_, inputs) => {
    const run = await step(inputs)
    expect([run.code, run.outputs.passed, listed(run)], run.log).toEqual([0, '1', ['step::set-up flaky']])
  })
})

describe.concurrent('a retry excuses no test that was not caught', () => {
  const RESET = 'Error: connection reset by peer'
  it.each([
    ['tells of its tests', `./tool\n${TESTS}`, 'not ok 1 login: 503 from the registry'],
    ['is named like tests', `./smoke\n${TESTS}`, RESET],
    ['writes JUnit', `echo '<testsuite/>' > r.xml\n./tool\n${TESTS}`, RESET],
    ['is known, and is silent', `FLAKEGATE_INTERCEPT=off node --test slow.js > /dev/null\n./tool\n${TESTS}`, RESET],
    ['stands behind $FLAKEGATE_EXEC', `$FLAKEGATE_EXEC ./tool\n${TESTS}`, RESET]
  ])('whose runner %s', async (_, script, SAYS) => {
    const run = await step({run: script}, {SAYS})
    expect([run.code, run.trace()], run.log).toEqual([1, ['try']])
    expect(run.result.problems[0].message).toContain(SAYS)
  })

  it.each([
    ['speaks of them only when they pass', `./tool 3 tests passed\n${TESTS}`, RESET],
    ['never speaks of them', './tool', RESET],
    ['is skipped in the second try', `if [ ! -d done ]; then mkdir done; ./up.sh; ${TESTS}; fi`, BUSY]
  ])('whose runner %s', async (_, script, SAYS) => {
    const run = await step({run: script}, {SAYS})
    expect([run.code, listed(run), codes(run)], run.log).toEqual([1, ['step::set-up failed blocks'], ['may-be-a-test']])
  })
})

it.concurrent('a retry excuses no program of the repository that may be a runner', async () => {
  const run = await step({run: `./tool\n${TESTS}`}, {SAYS: 'Error: connection reset by peer'})
  expect([run.code, listed(run), codes(run)], run.log).toEqual([1, ['step::set-up failed blocks'], ['may-be-a-runner']])
})

it.concurrent('lists a failure after the tests as the tear-down, without a secret, and runs nothing again', async () => {
  const run = await step({run: `${TESTS}\n./tool`, redact: 'hunter2-hunter2'}, {SAYS: 'Error: 503 for hunter2-hunter2'})
  expect([listed(run), run.trace(), run.outputs.passed], run.log).toEqual([
    ['step::tear-down failed blocks'],
    ['a', 'try'],
    '1'
  ])
  expect(run.result.tests[0].attempts[0].detail).toMatch(/^\$ \.\/tool\n(.*\n)*Error: 503 for \[REDACTED\]$/)
})

it.concurrent('gives the set-up the history that a test has', async () => {
  const store = join(folder(), 'flakes.json')
  const inputs = {run: `./up.sh\n${TESTS}`, store: `file:${store}`}
  const SAYS = 'the chart did not become ready'
  const on = (id, env, event) => step(inputs, {GITHUB_RUN_ID: id, GITHUB_SHA: id.repeat(40), ...env}, {}, event)
  await on('1', {})
  const failed = await on('2', {SAYS})
  expect([failed.trace(), codes(failed)], failed.log).toEqual([['try'], ['set-up-not-retried']])
  expect(
    batchOf([parseHandedOver(Buffer.from(packResult({result: failed.result, passed: []}).text))], Date.now()).runs
  ).toMatchObject([{outcomes: [{id: 'step::set-up', example: SAYS}]}])

  const head = {sha: '3'.repeat(40), ref: 'topic', repo: {full_name: 'o/r'}}
  const pull = await on(
    '3',
    {SAYS, GITHUB_EVENT_NAME: 'pull_request', GITHUB_REF: 'refs/pull/7/merge'},
    {pull_request: {number: 7, head}}
  )
  expect(pull.result.tests[0].history.text, pull.log).toMatch(/^also fails on main since 2222222/)
  expect(answerFor(pull.result)).toBe('theirs')

  await on('2', {GITHUB_RUN_ATTEMPT: '2'})
  const known = await on('4', {SAYS})
  expect([known.code, known.trace()], known.log).toEqual([0, ['try', 'try', 'a']])
  const {stdout} = await runCli(folder(), ['flakes', '--json', '--store', `file:${store}`])
  const [history] = JSON.parse(stdout)
  expect(history).toMatchObject({
    id: 'step::set-up',
    state: 'flaky',
    runs: 5,
    flakes: 2,
    failures: 1,
    causes: [{text: SAYS}]
  })
  expect(history.rerunSeconds).toBeGreaterThan(0)
  const {suite, jobs} = JSON.parse(readFileSync(store, 'utf8'))
  expect([suite.length, jobs[0].defaultRuns]).toEqual([1, 3])
})
