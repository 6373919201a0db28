import {describe, expect, it} from 'vitest'
import {clockFor} from '../../src/diagnosis/clock.ts'
import {mentionsIn} from '../../src/diagnosis/mentions.ts'
import {alignSteps, describeSlowStep, outputLinesOf, readMarks, stepsOf} from '../../src/diagnosis/steps.ts'
import {RowPicker} from '../../src/diagnosis/timeline.ts'
import {renderSlice} from '../../src/evidence/study/slice.ts'

const HOUR = 3_600_000
const NOON = Date.parse('2026-03-04T12:00:00Z')
const at = seconds => new Date(NOON + seconds * 1000).toISOString()

function attempt(number, status, lines) {
  const output = lines.join('\n')
  const steps = stepsOf(readMarks(output), Date.parse, {failed: status === 'failed'})
  const seconds = steps.reduce((total, step) => total + step.seconds, 0)
  const window = {from: NOON, to: NOON + seconds * 1000}
  return {label: `attempt ${number}`, status, seconds, message: '', output, steps, window, view: window}
}

const spec = (number, status, wait, name = 'web-x7k2p') =>
  attempt(number, status, [
    `> Enter [It] works - /src/a_test.go:9 @ ${at(0)}`,
    `STEP: creating ${name} - /src/a_test.go:10 @ ${at(0)}`,
    `STEP: waiting for ${name} - /src/a_test.go:11 @ ${at(1)}`,
    status === 'failed'
      ? `[FAILED] Timed out @ ${at(1 + wait)}`
      : `STEP: checking - /src/a_test.go:12 @ ${at(1 + wait)}`,
    `< Exit [It] works - /src/a_test.go:9 @ ${at(1 + wait)} (7m1s)`,
    `> Enter [AfterEach] top - /src/a_test.go:5 @ ${at(1 + wait)}`,
    `< Exit [AfterEach] top - /src/a_test.go:5 @ ${at(3 + wait)} (2s)`
  ])
const entry = (seconds, object, rest) => ({
  time: NOON + seconds * 1000,
  type: 'change',
  cluster: 'c',
  namespace: 'ns-1',
  object,
  text: 'created',
  file: 'f',
  ...rest
})

describe('a time without a zone', () => {
  const round = {startedAt: NOON, endedAt: NOON + 60_000}
  it.each([
    ['this machine’s', '03/04/26 13:00:30.5', HOUR],
    ['UTC, in a container', '03/04/26 12:00:30.5', HOUR],
    ['India’s', '03/04/26 17:30:30.5', 0],
    ['on another day', '03/05/26 01:00:30.5', 0],
    ['given after all', '2026-03-04T04:00:30.500-08:00', HOUR]
  ])('is read in the zone that fits the run: %s', (_, stamp, local) => {
    expect(clockFor([stamp], round, local)(stamp)).toBe(NOON + 30_500)
  })

  it('is taken to be shortly before this step where an earlier one ran the tests', () => {
    const stamp = '03/04/26 20:50:00'
    expect(clockFor([stamp], {endedAt: NOON}, 0)(stamp)).toBe(NOON - HOUR / 6)
  })
})

describe('steps', () => {
  it('line up across attempts despite generated names, and the slow one stands out', () => {
    const rows = alignSteps([spec(1, 'failed', 420), spec(2, 'passed', 5, 'web-bcdfg')])
    expect(rows.map(({steps, slowIn}) => [steps.find(Boolean).text, steps.map(step => step?.seconds), slowIn])).toEqual(
      [
        ['creating web-x7k2p', [1, 1], []],
        ['waiting for web-x7k2p', [420, 5], [0]],
        ['checking', [undefined, 0], []],
        ['[AfterEach] top', [2, 2], []]
      ]
    )
    expect(rows[1].steps[0]).toMatchObject({failed: true, location: 'a_test.go:11'})
  })

  it('are not slow where the passing attempt took about as long', () => {
    expect(alignSteps([spec(1, 'failed', 60), spec(2, 'passed', 40)]).flatMap(row => row.slowIn)).toEqual([])
  })

  it('date each failure of several lines by when it came, not by the start of its step', () => {
    const failure = (text, second) => [
      `[FAILED] ${text}`,
      `to equal ${text}`,
      `In [It] at: /a_test.go:3 @ ${at(second)}`
    ]
    const failed = attempt(1, 'failed', [
      `> Enter [It] works - /a_test.go:1 @ ${at(0)}`,
      'polling',
      ...failure('ready', 30),
      'goroutine 7',
      `< Exit [It] works - /a_test.go:1 @ ${at(30)} (30s)`,
      `> Enter [AfterEach] top - /a_test.go:5 @ ${at(31)}`,
      ...failure('gone', 40),
      `< Exit [AfterEach] top - /a_test.go:5 @ ${at(40)} (9s)`
    ])
    expect(readMarks(failed.output).flatMap(({kind, stamp}) => (kind === 'failure' ? stamp : []))).toEqual([
      at(30),
      at(40)
    ])
    const lines = outputLinesOf({...failed, detail: failure('ready', 30).join('\n'), endedAt: NOON + 30_000})
    expect(lines.map(({text, after}) => [text.slice(0, 13), (after - NOON) / 1000])).toEqual([
      ['polling', 0],
      ['goroutine 7', 30],
      ['to equal gone', 40],
      ['In [It] at: /', 40]
    ])
  })

  it('are read from older Ginkgo, with or without times', () => {
    expect(readMarks('STEP: a - b 10/15/21 11:35:29.914\nSTEP: no time\nnot a STEP: x')).toMatchObject([
      {text: 'a - b', stamp: '10/15/21 11:35:29.914'},
      {text: 'no time', stamp: undefined}
    ])
  })
})

it.each([
  [
    [spec(2, 'passed', 5)],
    'The step "waiting for web-x7k2p" took 7m 0s in attempt 1, but 5s in attempt 2, which passed.'
  ],
  [[], 'The step "waiting for web-x7k2p" took 7m 0s in attempt 1, which lasted 7m 3s.']
])('the slow step is named, with or without a pass', (passes, sentence) => {
  const attempts = [spec(1, 'failed', 420), ...passes]
  expect(describeSlowStep(alignSteps(attempts), attempts)).toBe(sentence)
})

describe('a slice of the record', () => {
  const mentions = mentionsIn('waiting for deployment web in namespace ns-1')
  const log = (seconds, object, namespace) =>
    entry(seconds, object, {type: 'log', text: `at ${seconds}`, namespace, file: object})

  it('puts what the test names first', () => {
    const entries = [
      log(1, 'Pod/dns', 'kube-system'),
      log(2, 'Pod/web-5d78c9869d-x7k2p', 'other'),
      log(3, 'Pod/db', 'ns-1')
    ]
    expect(renderSlice(entries, mentions, 1000).text).toBe(`# What the test names
2026-03-04T12:00:02.000Z log c other Pod/web-5d78c9869d-x7k2p: at 2
2026-03-04T12:00:03.000Z log c ns-1 Pod/db: at 3

# Everything else
2026-03-04T12:00:01.000Z log c kube-system Pod/dns: at 1

`)
  })

  it('keeps changes, then named logs, then the logs nearest the failure', () => {
    const noise = Array.from({length: 400}, (_, second) => log(second, 'Pod/dns', 'kube-system'))
    const all = [entry(1, 'Node/n', {namespace: undefined}), log(2, 'Pod/db', 'ns-1'), ...noise]
    const picker = new RowPicker([{attempts: [spec(1, 'failed', 420)], mentions}], 200)
    for (const one of all) picker.add(one, {id: 0, level: 'info', samples: []})
    const {rows, dropped} = picker.finish([])
    expect(rows.map(({entry: {object, text}}) => `${object} ${text}`)).toEqual([
      'Node/n created',
      'Pod/db at 2',
      'Pod/dns at 398',
      'Pod/dns at 399'
    ])
    expect(dropped).toBe(398)
  })
})
