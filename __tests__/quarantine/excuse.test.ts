import {describe, expect, it} from 'vitest'
import {factsOf} from '../../src/history/facts.ts'
import {excuser, isListed} from '../../src/quarantine/excuse.ts'
import {describeNote} from '../../src/report/reasons.ts'
import {historyAfter, recordingOf as run, times} from '../support/recordings.ts'
import {aTest, entry, failure, NOW, RUN} from './samples.ts'

const test = aTest('evicts', 'pkg')
function excuse(entries, failures, options = {}) {
  const list = entries.map((fields, index) => entry(fields, index + 1))
  const {kind, notes} = excuser(list, {now: NOW, ...options})(test, failures, [test])
  return {kind, why: notes?.map(describeNote).join(' ')}
}

describe('the list', () => {
  it('covers a test that it names, and says on whose word', () => {
    const fields = {test: 'evicts', owner: '@org/node', issue: '12', until: '2027-03-01', reason: 'slow kubelet'}
    expect(excuse([fields], [failure('boom', {race: true})])).toEqual({
      kind: 'covered',
      why: 'Quarantined by q.yml:1 (owner @org/node, issue #12, until 2027-03-01, slow kubelet).'
    })
    expect(excuse(['other'], [failure('boom')])).toEqual({kind: 'none'})
  })

  it.for([
    ['2027-03-01T23:59:59.999Z', 'covered'],
    ['2027-03-02T00:00:00.000Z', 'refused']
  ])('lasts through its day in UTC: %s', ([time, kind]) => {
    const fields = {test: 'evicts', until: '2027-03-01'}
    expect(excuse([fields], [failure('boom')], {now: new Date(time)}).kind).toBe(kind)
    expect(isListed([entry(fields)], test, new Date(time), [test])).toBe(kind === 'covered')
  })

  it('finds `when` in the message or the body, across colours and wrapped lines', () => {
    const failures = [failure('no route to host'), failure('', {detail: 'dial: \u001b[31mno\u001b[0m\n   route'})]
    expect(excuse([{test: 'evicts', when: 'no route'}], failures).kind).toBe('covered')
  })

  it('refuses as soon as one failure is another, and shows both texts', () => {
    expect(excuse([{test: 'evicts', when: 'no route'}], [failure('no route'), failure('nil map')])).toEqual({
      kind: 'refused',
      why: 'It is quarantined only for a failure that contains "no route" (q.yml:1), but failed with "nil map".'
    })
  })

  it.for([
    ['pytest', '    def test_a():\n        assert up(), "no route"\n>       assert 1 == 2\nE       assert 1 == 2'],
    ['Jest', '    3 |   if (down) throw new Error("no route")\n  > 4 |   expect(1).toBe(2)']
  ])('does not find `when` in the source that %s lists', ([, detail]) => {
    expect(excuse([{test: 'evicts', when: 'no route'}], [failure('1 is not 2', {detail})]).kind).toBe('refused')
  })

  it("quotes a Go failure's own words, in whole lines that redaction can read", () => {
    const line = `a_test.go:4: ${'x'.repeat(400)}  secret`
    const detail = `=== RUN   TestA\n    ${line}\n--- FAIL: TestA (0.00s)`
    expect(excuse([{test: 'evicts', when: 'no route'}], [failure('Failed', {detail})]).why).toContain(`with "${line}".`)
  })

  it('lets each failure have its own entry, but not an expired one', () => {
    const entries = [
      {test: 'evicts', when: 'no route'},
      {test: 'evicts', when: 'timed out'},
      {test: 'evicts', until: '2020-01-01'}
    ]
    expect(excuse(entries, [failure('no route'), failure('timed out')]).kind).toBe('covered')
    expect(excuse(entries, [failure('nil map')]).kind).toBe('refused')
  })
})

describe('auto-quarantine', () => {
  const flake = (more, message = 'timed out') => run({flaky: [{name: 'evicts', message}], ...more})
  const inPulls = (...numbers) => numbers.map(pr => flake({pr}))
  const auto = (runs, failures = [failure('timed out')], entries = []) => {
    const history = historyAfter(runs)
    const {knowsFlake} = factsOf(history, {...RUN, branch: 'fork:b'})
    return excuse(entries, failures, {auto: {testHistory: history.testHistory, knowsFlake}})
  }

  it('covers the failure that flaked on the default branch or in several pull requests, and says why', () => {
    expect(auto([flake(), run({passed: ['evicts']})])).toEqual({
      kind: 'covered',
      why: 'Auto-quarantined: it is a known flake with this failure, and has flaked 1 time in 2 runs. That ends when it has had 59 clean runs in a row.'
    })
    expect(auto(inPulls(1, 2)).kind).toBe('covered')
  })

  it.for([
    ['another failure', 'not flaked with this failure', [flake()], [failure('nil map')]],
    ['another failure beside the known one', 'not flaked with', [flake()], [failure('timed out'), failure('nil map')]],
    ['a data race', 'data race', [flake()], [failure('timed out', {race: true})]],
    ['a failure without text', 'without a message', [flake({}, '')], [failure('')]],
    ['a failure that says only "Failed"', 'without a message', [flake({}, 'Failed')], [failure('Failed')]],
    ['a broken test', 'broken', [flake(), ...times(2, () => run({failed: ['evicts']}))]],
    ['a recovered test', 'recovered', [flake(), ...times(59, () => run({passed: ['evicts']}))]],
    [
      'a rise in failures',
      'far more often',
      [...times(99, () => run({passed: ['evicts']})), ...times(3, () => flake())]
    ],
    [
      'a test that passed only alone',
      'alone',
      [run({flaky: [{name: 'evicts', message: 'timed out', passedAlone: true}]})]
    ],
    ["this pull request's own flakes", 'other pull requests', inPulls(1, RUN.pullRequest)],
    ["the same fork's flakes", 'other pull requests', [flake({pr: 1}), flake({pr: 2, branch: 'fork:a'})]],
    ['what an entry forbids', 'no route', [flake()], undefined, [{test: 'evicts', when: 'no route'}]]
  ])('refuses %s', ([, reason, ...input]) => {
    expect(auto(...input)).toEqual({kind: 'refused', why: expect.stringContaining(reason)})
  })

  it('says nothing of a test that has flaked in one pull request', () => {
    expect(auto(inPulls(1))).toEqual({kind: 'none'})
  })
})
