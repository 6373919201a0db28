import {join} from 'node:path'
import {expect, it} from 'vitest'
import {readAttempts} from '../../src/evidence/attempts.ts'
import {readReport} from '../../src/runners/reports.ts'
import {folder} from '../support/folders.ts'

// The tests ran two hours east of UTC.
const START = Date.parse('2026-03-04T12:00:00Z')
const at = second => `@ 03/04/26 14:00:${`${second}`.padStart(2, '0')}`
const run = (from, to, ...lines) => [
  `&gt; Enter [It] x - /a.go:1 ${at(from)}`,
  ...lines,
  `&lt; Exit [It] x - /a.go:1 ${at(to)} (1s)`
]
const spec = (name, seconds, lines) =>
  `<testcase name="[It] ${name}" classname="S" status="passed" time="${seconds}"><system-err>${lines.join('&#xA;')}</system-err></testcase>`

it('times Ginkgo’s own tries, and finds the specs around them, from the report alone', async () => {
  const specs = [
    spec('later', 1, run(40, 41)),
    spec('flaky', 22, [
      ...run(
        10,
        30,
        `STEP: waiting - /a.go:2 ${at(11)}`,
        `[FAILED] Failure recorded during attempt 1:&#xA;late&#xA;In [It] at: /a.go:3 ${at(30)}`
      ),
      `Attempt #1 Failed.  Retrying ↺ ${at(30)}`,
      ...run(30, 32, `STEP: waiting - /a.go:2 ${at(31)}`)
    ]),
    spec('beside', 10, run(5, 15)),
    spec('just before', 4, run(6, 10)),
    spec('first', 2, run(1, 3))
  ]
  const dir = folder({'r.xml': `<testsuite name="S" package="/e2e">${specs.join('')}</testsuite>`})
  const {cases} = await readReport(join(dir, 'r.xml'), {root: dir, cwd: dir})
  const round = {number: 1, startedAt: START, endedAt: START + 60_000, cases}
  const [attempts] = await readAttempts([{id: 'S::flaky', attempts: []}], [round], {
    redact: text => text,
    outputBudget: 1e6
  })
  expect(attempts).toMatchObject([
    {
      label: 'attempt 1.1',
      seconds: 20,
      window: {from: START + 10_000, to: START + 30_000},
      steps: [{node: true}, {text: 'waiting', seconds: 19, failed: true}],
      neighbours: {before: ['[It] first', '[It] just before'], during: ['[It] beside'], timed: true}
    },
    {label: 'attempt 1.2', status: 'passed', seconds: 2, steps: [{node: true}, {text: 'waiting', seconds: 1}]}
  ])
})

it('finds a test in the rounds of its own invocation, whatever their numbers', async () => {
  const testOf = status => ({id: 'S::t', name: 't', attempts: [{status, seconds: 1, message: status}]})
  const round = (number, invocation, attempt, status) => {
    return {number, invocation, attempt, startedAt: number * 10, endedAt: number * 10 + 5, cases: [testOf(status)]}
  }
  const rounds = [
    {number: 1, startedAt: 0, endedAt: 100, cases: []},
    round(2, 1, 1, 'failed'),
    round(3, 2, 1, 'failed'),
    round(4, 1, 2, 'failed'),
    round(5, 2, 2, 'passed')
  ]
  const attempts = [
    {status: 'failed', attempt: 1, invocation: 2},
    {status: 'passed', attempt: 2, invocation: 2}
  ]
  const [found] = await readAttempts([{id: 'S::t', attempts}], rounds, {redact: text => text, outputBudget: 1e6})
  expect(found.map(({label, status, consoleFile}) => [label, status, consoleFile])).toEqual([
    ['attempt 1', 'failed', 'invocation-2-attempt-1/console.log'],
    ['attempt 2', 'passed', 'invocation-2-attempt-2/console.log']
  ])
})
