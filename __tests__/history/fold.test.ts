import fc from 'fast-check'
import {describe, expect, test} from 'vitest'
import {historyNote} from '../../src/history/note.ts'
import {cleanRunsToReject, wilson} from '../../src/history/statistics.ts'
import {
  commitOf,
  DAY,
  historyAfter,
  historyIn,
  recordingOf as run,
  testOf,
  times,
  written
} from '../support/recordings.ts'

const clean = (count, more) => times(count, () => run({passed: ['a'], ...more}))
const testHistoryAfter = (...batches) => historyAfter(...batches).testHistory('pkg::a')
const identity = more => run(more).result.run
const known = (history, more) => history.knownFailures(history.testHistory('pkg::a').key, identity(more)).length > 0
const noteFor = (history, more, message = 'boom') =>
  historyNote(history, testOf('failed', {name: 'a', message}), identity(more))

describe('counts', () => {
  test('a first flake is set against the clean runs before it', () => {
    const testHistory = testHistoryAfter(
      clean(9),
      run({flaky: [{name: 'a', seconds: 7}], result: {artifacts: [{name: 'e', id: 5}]}, id: 77})
    )
    expect(testHistory).toMatchObject({state: 'flaky', runs: 10, flakes: 1, failures: 0, rerunSeconds: 7, cleanRuns: 0})
    expect(testHistory.recent).toMatchObject([
      {verdict: 'flaky', branch: 'main', artifactUrl: 'https://github.com/o/r/actions/runs/77/artifacts/5'}
    ])
  })

  test('also where a later run ended first', () => {
    const [before, slow, quick] = [clean(5), run({flaky: ['a']}), run({passed: ['a']})]
    expect(testHistoryAfter(before, quick, slow).runs).toBe(7)
  })

  test('in a wide matrix, every run counts once, in whatever order the jobs end', () => {
    const matrix = flaky => times(15, index => run({[index === flaky ? 'flaky' : 'passed']: ['a'], label: `${index}`}))
    expect(testHistoryAfter(matrix(), matrix(7)).runs).toBe(30)
    expect(testHistoryAfter(matrix(), ...matrix(14).reverse(), matrix(), matrix(0)).runs).toBe(60)
  })

  test('a fork neither proves a fix nor displaces the proofs of others', () => {
    const claim = (pr, branch) => {
      const proofs = [{id: 'pkg::a', outcome: 'proved', text: 'It passed 90 runs.'}]
      return run({passed: ['a'], pr, branch, result: {proofs, fingerprint: [{file: 'README.md', keys: []}]}})
    }
    const forged = times(3, index => claim(index + 2, `fork:b${index}`))
    const history = historyAfter(run({flaky: ['a']}), claim(1, 'fix'), forged)
    expect(history.testHistory('pkg::a').proofs).toMatchObject([{pullRequest: 1, outcome: 'proved'}])
  })

  test('a fork adds few tests in one write', () => {
    const flaky = times(500, index => `made up ${index}`)
    expect(historyAfter(run({flaky, pr: 1, branch: 'fork:topic'})).testHistories()).toHaveLength(100)
  })

  test('tests that only pass have no history', () => {
    expect(historyAfter(clean(3)).testHistories()).toEqual([])
  })

  test('each label has its own counts', () => {
    const testHistory = testHistoryAfter(
      [...clean(4, {label: 'linux'}), ...clean(2, {label: '__proto__'}), run({passed: ['b'], label: 'lint'})],
      [
        run({flaky: ['a'], label: '__proto__'}),
        run({passed: ['a'], label: 'linux'}),
        run({passed: ['b'], label: 'lint'})
      ]
    )
    expect(testHistory.runs).toBe(8)
    expect(Object.entries(testHistory.labels)).toEqual([
      ['__proto__', {runs: 3, flakes: 1, failures: 0, rerunSeconds: 2}],
      ['linux', {runs: 5, flakes: 0, failures: 0, rerunSeconds: 0}]
    ])
  })

  test('a run in which no test ran is not a clean run', () => {
    expect(
      testHistoryAfter(
        times(5, () => run()),
        run({flaky: ['a']})
      ).runs
    ).toBe(1)
  })

  test('a test that shares its id with one that passed has not passed', () => {
    const twins = () => run({failed: ['a'], passed: ['a'], commit: commitOf(1)})
    expect(testHistoryAfter(twins(), twins())).toMatchObject({runs: 2, flakes: 0, failures: 2})
  })

  test('names come back as they were reported', () => {
    const long = 'x'.repeat(5000)
    const tests = [
      {id: 'E2E::works', suite: 'E2E', classname: 'E2E', name: '[It] works [slow]', file: 'e2e/a_test.go'},
      {id: 'a::b::c', suite: 's', classname: 'a::b', name: 'c'},
      {id: 'suite::"ü"\n', suite: 'suite', classname: '', name: '"ü"\n'}
    ]
    const history = historyAfter(run({flaky: [...tests, `${long}1`, `${long}2`]}), run({passed: [`${long}1`]}))
    expect(tests.map(({id}) => history.testHistory(id))).toMatchObject(tests)
    expect([1, 2].map(end => history.testHistory(`pkg::${long}${end}`).runs)).toEqual([2, 1])
  })

  test('in any order and with any repeats, every result counts once', () => {
    const outcomes = fc.array(fc.constantFrom('flaky', 'failed', 'quarantined'), {minLength: 1, maxLength: 8})
    fc.assert(
      fc.property(outcomes, fc.array(fc.nat(), {maxLength: 12}), (verdicts, picks) => {
        const all = verdicts.map((verdict, index) => run({[verdict]: ['a'], label: `job ${index % 3}`}))
        const history = historyAfter(...picks.map(pick => all[pick % all.length]), [...all, ...all])
        const flakes = verdicts.filter(verdict => verdict === 'flaky').length
        expect(history.testHistory('pkg::a')).toMatchObject({runs: all.length, flakes, failures: all.length - flakes})
        expect(history.days.reduce((runs, day) => runs + day.runs, 0)).toBe(all.length)
      }),
      {seed: 5, numRuns: 60}
    )
  })

  test('the order of tests is fixed, and fields have names', () => {
    const {tests} = JSON.parse(written(undefined, [run({flaky: ['c', 'a', 'B']})]))
    expect(tests).toMatchObject([{id: 'pkg::B', flakes: 1, days: [{flakes: 1}]}, {id: 'pkg::a'}, {id: 'pkg::c'}])
  })

  test('a test that is newer than its job has only its own runs', () => {
    expect(
      testHistoryAfter(
        times(50, () => run({passed: ['b']})),
        clean(3),
        run({flaky: ['a']})
      ).runs
    ).toBe(4)
  })

  test('a failure in a repeat is no run', () => {
    const attempts = [{status: 'passed'}, {status: 'failed', message: 'boom', repeat: true}]
    expect(testHistoryAfter(run({flaky: [{name: 'a', attempts}], passed: ['a']}))).toBeUndefined()
  })

  test('a flake is charged the wall time of its rounds', () => {
    expect(testHistoryAfter(run({flaky: [{name: 'a', seconds: 0.07, rerunSeconds: 10}]})).rerunSeconds).toBe(10)
  })
})

describe('failing and then passing', () => {
  const commit = commitOf(0xabc)

  test('on one commit and label is a flake', () => {
    const history = historyAfter(run({failed: ['a'], commit}), run({passed: ['a'], commit, attempt: 2}))
    expect(history.testHistory('pkg::a')).toMatchObject({state: 'flaky', runs: 2, flakes: 1, failures: 0, cleanRuns: 0})
    expect(history.days.filter(day => day.flakes > 0)).toMatchObject([{flakyRuns: 1, flakes: 1, failures: 0}])
  })

  test('takes a failure out of those that quarantine hid, in its job and in all', () => {
    const hidden = run({quarantined: ['a'], commit})
    const before = historyAfter(hidden)
    const after = historyAfter(hidden, run({passed: ['a'], commit, attempt: 2}))
    const firstDays = ({content: {days, jobs, tests}}) => [days[0], jobs[0].days[0], tests[0].days[0].hidden]
    expect(firstDays(before)).toMatchObject([{flakyRuns: 0, hiddenRuns: 1}, {flakyRuns: 0, hiddenRuns: 1}, 1])
    expect(firstDays(after)).toMatchObject([{flakyRuns: 1, hiddenRuns: 0}, {flakyRuns: 1, hiddenRuns: 0}, undefined])
  })

  test('is one flake, however often it passes, and whatever failed in between', () => {
    const between = times(8, index => run({failed: ['a'], pr: index + 1}))
    const testHistory = testHistoryAfter(run({failed: ['a'], commit}), ...between, ...clean(2, {commit}))
    expect(testHistory).toMatchObject({flakes: 1, failures: 8})
  })

  test.each([
    ['another commit', {commit}, {}],
    ['another label', {commit}, {commit, label: 'other'}],
    ['another base', {commit, pr: 1, testedCommit: commitOf(1)}, {commit, pr: 1, testedCommit: commitOf(2)}],
    ['uncommitted changes', {commit}, {commit, dirty: true}],
    ['changes since undone', {commit, dirty: true}, {commit}],
    ['the same run and attempt', {commit, id: 5}, {commit, id: 5}],
    ['the same build', {commit, id: undefined, build: '5'}, {commit, id: undefined, build: '5'}],
    ['another head on one base', {pr: 1, testedCommit: commit}, {pr: 2, testedCommit: commit}],
    ['a data race', {commit, failed: [{name: 'a', noRetry: 'race'}]}, {commit}],
    ['unknown code', {commit: undefined}, {commit: undefined}]
  ])('with %s is none', (_, first, second) => {
    expect(testHistoryAfter(run({failed: ['a'], ...first}), run({passed: ['a'], ...second}))).toMatchObject({
      flakes: 0,
      failures: 1
    })
  })
})

describe('jobs that share a label', () => {
  const leg = (verdict, id, more) => run({[verdict]: ['a'], id, commit: commitOf(id), ...more})

  test('make no flake of each other, in a re-run either, and the one that passes mends nothing', () => {
    const runs = [1, 2].flatMap(id => [leg('failed', id), leg('passed', id)])
    expect(testHistoryAfter(...runs, leg('passed', 2, {attempt: 2}))).toMatchObject({state: 'broken', flakes: 0})
  })

  test('are told apart where their steps differ', () => {
    const [arm, x86] = [{variant: 'aaaa'}, {variant: 'bbbb'}]
    const testHistory = testHistoryAfter(
      leg('failed', 1, arm),
      leg('passed', 1, x86),
      leg('passed', 1, {...x86, attempt: 2})
    )
    expect(testHistory.labels).toMatchObject({test: {runs: 1, failures: 1}, 'test [bbbb]': {runs: 2, failures: 0}})
  })
})

describe('broken', () => {
  test.each([
    [1, {}],
    [400, {}],
    [1, {id: undefined}],
    [400, {id: undefined}],
    [-400, {}]
  ])('is not switched off by a clock that is %d days off (%o)', (days, more) => {
    const at = Date.now() + days * DAY
    let text = written(undefined, [run({flaky: ['a'], ...more})])
    text = written(text, [run({passed: ['a'], at, ...more})], at)
    for (let count = 0; count < 2; count++) text = written(text, [run({failed: ['a'], ...more})])
    expect(historyIn(text).testHistory('pkg::a')).toMatchObject({state: 'broken', flakes: 1})
  })

  test('takes one run that fails every attempt on the default branch, and names the first', () => {
    const runs = [run({passed: ['a']}), run({failed: ['a'], commit: commitOf(0xabc12345)}), run({quarantined: ['a']})]
    expect(testHistoryAfter(runs.slice(0, 2)).state).toBe('broken')
    const history = historyAfter(...runs)
    expect(history.testHistory('pkg::a')).toMatchObject({state: 'broken', brokenSince: commitOf(0xabc12345)})
    expect(noteFor(history, {pr: 3})).toMatchObject({state: 'broken', text: 'also fails on main since abc1234'})
    expect(testHistoryAfter(...runs, run({passed: ['a']})).state).toBe('failing')
  })

  test.each([
    ['a known flake', () => [run({flaky: ['a']}), run({failed: ['a']})], 'flaky'],
    ['a quarantined test', () => [run({quarantined: ['a']})], 'failing'],
    ['a data race', () => [run({failed: [{name: 'a', noRetry: 'race'}]})], 'failing'],
    ['a merge queue', () => [run({failed: ['a'], mergeQueue: true})], 'failing']
  ])('takes more than one run for %s', (_, runs, state) => {
    expect(testHistoryAfter(...runs()).state).toBe(state)
  })

  test('is not the word of a job that no longer runs, though it is that of a rare one', () => {
    const others = count => times(count, () => run({passed: ['a'], label: 'other'}))
    expect(testHistoryAfter(run({failed: ['a']}), others(2)).state).toBe('broken')
    const stopped = testHistoryAfter(run({failed: ['a']}), others(3))
    expect([stopped.state, stopped.failsOnDefault]).toEqual(['failing', undefined])
    expect(testHistoryAfter(run({passed: ['a']}), others(9), run({failed: ['a']}), others(12)).state).toBe('broken')
    const long = run({failed: ['a'], at: Date.now() - 20 * DAY})
    expect(testHistoryAfter(long, others(1)).state).toBe('failing')
  })

  test('is not ended by a pass in another job, in a pull request, or of older code', () => {
    const old = run({passed: ['a']})
    const failures = times(2, () => run({failed: ['a']}))
    const oldAgain = run({passed: ['a'], id: old.result.run.id, attempt: 2})
    const testHistory = testHistoryAfter(
      failures,
      run({passed: ['a'], label: 'other'}),
      run({passed: ['a'], pr: 1}),
      old,
      oldAgain
    )
    expect(testHistory.state).toBe('broken')
  })

  test('finds the first bad commit when runs end out of order', () => {
    const [older, good, first, second] = ['failed', 'passed', 'failed', 'failed'].map(verdict =>
      run({[verdict]: ['a']})
    )
    expect(testHistoryAfter(good, second, first, older).brokenSince).toBe(first.result.run.commit)
  })

  test('is not known-flaky, though it once flaked', () => {
    const history = historyAfter(
      run({flaky: ['a']}),
      times(2, () => run({failed: ['a']}))
    )
    expect(known(history, {pr: 1})).toBe(false)
  })
})

describe("one pull request's own failures", () => {
  test.each(['failed', 'flaky'])('mean nothing for others when it %s', verdict => {
    const push = run({[verdict]: ['a'], branch: 'change-1', onDefaultBranch: false})
    const history = historyAfter(
      push,
      ...times(4, index => run({[verdict]: [{name: 'a', message: `way ${index}`}], pr: 1}))
    )
    expect(history.testHistory('pkg::a').state).toBe('failing')
    expect([known(history, {pr: 1}), known(history, {pr: 2}), known(history)]).toEqual([false, false, false])
  })

  test('add up with those of another, for a third', () => {
    const history = historyAfter(run({flaky: ['a'], pr: 1}), run({flaky: ['a'], pr: 2}))
    expect(history.testHistory('pkg::a')).toMatchObject({state: 'flaky', causes: [{pullRequests: [1, 2]}]})
    expect([known(history, {pr: 3}), known(history, {pr: 2})]).toEqual([true, false])
  })

  test('do not add up within one fork', () => {
    const history = historyAfter(times(3, index => run({flaky: ['a'], pr: index + 1, branch: `fork:b${index}`})))
    expect(history.testHistory('pkg::a')).toMatchObject({state: 'failing', causes: [{pullRequests: [1]}]})
  })

  test('do not bring back a flake that had recovered', () => {
    const past = [run({flaky: ['a']}), ...clean(59)]
    expect(testHistoryAfter(past, run({failed: ['a'], pr: 1})).state).toBe('recovered')
    expect(testHistoryAfter(past, run({flaky: ['a'], pr: 1})).state).toBe('failing')
    expect(testHistoryAfter(past, run({flaky: ['a']})).state).toBe('flaky')
  })
})

describe('recovered', () => {
  test('takes 59 clean runs at least', () => {
    const text = written(undefined, [run({flaky: ['a']}), ...clean(58)])
    expect(historyIn(text).testHistory('pkg::a')).toMatchObject({state: 'flaky', cleanRuns: 58, cleanRunsNeeded: 59})
    expect(historyIn(written(text, clean(1))).testHistory('pkg::a').state).toBe('recovered')
  })

  test('takes 299 for a flake in a hundred runs', () => {
    const text = written(undefined, [...clean(99), run({flaky: ['a']}), ...clean(298)])
    expect(historyIn(text).testHistory('pkg::a')).toMatchObject({state: 'flaky', cleanRunsNeeded: 299})
    expect(historyIn(written(text, clean(1))).testHistory('pkg::a').state).toBe('recovered')
  })

  test('is not reached by being skipped or absent', () => {
    expect(
      testHistoryAfter(
        run({flaky: ['a']}),
        times(100, () => run({passed: ['b']}))
      )
    ).toMatchObject({state: 'flaky', runs: 1, cleanRuns: 0})
  })
})

test('a test that keeps passing only alone is order-dependent, until it passes in the suite', () => {
  const alone = count => times(count, () => run({flaky: [{name: 'a', passedAlone: true}]}))
  expect(testHistoryAfter(alone(2))).toMatchObject({state: 'failing', onlyAlone: true})
  expect([3, 9].map(count => testHistoryAfter(alone(count)).state)).toEqual(['order-dependent', 'order-dependent'])
  expect(testHistoryAfter(alone(3), clean(1), alone(1), clean(1)).state).toBe('flaky')
  // A known flake of a slow suite is retried only alone.
  const known = () => [run({flaky: ['a']}), ...times(30, () => [...clean(3), ...alone(1)]).flat()]
  expect(testHistoryAfter(known(), alone(3)).state).toBe('flaky')
})

test('notes say what history knows', () => {
  const flaky = historyAfter([...clean(2), ...times(7, () => [...clean(29), run({flaky: ['a']})]).flat()])
  expect(noteFor(historyAfter(clean(1)))).toEqual({state: 'new', text: 'new'})
  expect(noteFor(flaky)).toEqual({state: 'flaky', text: 'flaked 7 times in 212 runs'})
  expect(noteFor(flaky, {}, 'other').text).toBe('flaked 7 times in 212 runs; this failure looks different')
  const own = historyAfter(run({failed: ['a'], pr: 4}))
  expect(noteFor(own, {pr: 4})).toMatchObject({
    onlyHere: true,
    text: 'failed 1 time in 1 run, only in this pull request'
  })
  expect(noteFor(own, {pr: 5}).text).toBe('failed 1 time in 1 run, only in pull request #4')
})

test('the statistics agree with published tables', () => {
  const rounded = (events, runs) => Object.values(wilson(events, runs)).map(value => Number(value.toFixed(4)))
  expect([rounded(81, 263), rounded(0, 20), rounded(1, 29)]).toEqual([
    [0.308, 0.2553, 0.3662],
    [0, 0, 0.1611],
    [0.0345, 0.0061, 0.1718]
  ])
  expect([1, 0.05, 0.01, 0.001, 0].map(cleanRunsToReject)).toEqual([59, 59, 299, 2995, 59])
})
