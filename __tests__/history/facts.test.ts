import {describe, expect, test} from 'vitest'
import {factsOf} from '../../src/history/facts.ts'
import {historyNote} from '../../src/history/note.ts'
import {excuser} from '../../src/quarantine/excuse.ts'
import {commitOf, historyAfter, historyIn, recordingOf as run, testOf, times, written} from '../support/recordings.ts'

const A = {id: 'pkg::a'}
const failing = (...messages) => messages.map(message => ({status: 'failed', seconds: 1, message}))
const BOOM = failing('boom')
const here = more => run({pr: 99, ...more}).result.run
const factsAfter = (runs, more) => factsOf(historyAfter(...runs), here(more))
const alone = {name: 'a', passedAlone: true}
const clean = (count, more) => times(count, () => run({passed: ['a'], ...more}))
const flakes = (count, more) => times(count, () => run({flaky: ['a'], ...more}))
/** One flake in each `every` runs. */
const usual = (every, count, more) => times(count, () => [...flakes(1, more), ...clean(every - 1, more)]).flat()

describe('the baseline', () => {
  test('counts the runs of all jobs on the default branch, and no others', () => {
    const facts = factsAfter([
      times(3, () => run({passed: ['a', 'b']})),
      run({flaky: ['a'], label: 'shard 2'}),
      run({failed: ['a'], passed: ['c'], pr: 1}),
      run({passed: ['d'], dirty: true}),
      run({failed: ['e'], mergeQueue: true})
    ])
    expect(['a', 'b', 'c', 'd', 'e'].map(name => facts.baseline({id: `pkg::${name}`}))).toEqual([
      {runs: 4, failures: 1},
      {runs: 3, failures: 0},
      undefined,
      undefined,
      undefined
    ])
  })

  test('exists once this job has run there', () => {
    const runs = [run({passed: ['a'], workflow: 'ci.yml'}), run({passed: ['a'], label: 'lint', pr: 1})]
    const jobs = [{workflow: 'ci.yml'}, {workflow: 'other.yml'}, {label: 'lint'}, {label: 'new'}]
    expect(jobs.map(job => factsAfter(runs, job).hasBaseline)).toEqual([true, false, false, false])
  })
})

describe('a flake', () => {
  test.each([
    ['on the default branch', () => [run({flaky: ['a']})], true],
    ['shown by a re-run', () => ['failed', 'passed'].map(how => run({[how]: ['a'], commit: commitOf(1)})), true],
    ['in two other changes', () => [1, 2].map(pr => run({flaky: ['a'], pr})), true],
    ['in this change and one other', () => [1, 99].map(pr => run({flaky: ['a'], pr})), false],
    ['that passed alone', () => [run({flaky: [alone]})], false],
    ['that passed alone, and then in a clean run', () => [run({flaky: [alone]}), clean(1)], true],
    ['that passed alone in two changes', () => [1, 2].map(pr => run({flaky: [alone], pr})), false],
    ['that is now broken', () => [run({flaky: ['a']}), times(2, () => run({failed: ['a']}))], false],
    ['that now fails in its place', () => [run({flaky: ['a']}), run({failed: [alone]})], false],
    ['that had recovered', () => [run({flaky: ['a']}), times(59, () => run({passed: ['a']}))], false],
    [
      'that passed alone, run after run, until a revert',
      () => [times(3, () => run({flaky: [alone]})), clean(5)],
      false
    ],
    [
      'that passed alone beside a failure, until a revert',
      () => [run({flaky: [alone], failed: ['b']}), clean(5)],
      false
    ],
    ['that passed alone, and then in a pull request', () => [run({flaky: [alone]}), clean(1, {pr: 1})], false],
    ['that passed alone, and then in another job', () => [run({flaky: [alone]}), clean(1, {label: 'other'})], false],
    [
      'that passed alone, and then in a re-run',
      () => [run({flaky: [alone], failed: ['b'], commit: commitOf(1)}), clean(1, {commit: commitOf(1)})],
      true
    ],
    ['that has since been retried only alone', () => [usual(3, 5), times(4, () => run({flaky: [alone]}))], true],
    ['of 1% that now fails three runs in a row', () => [clean(99), usual(50, 2), flakes(3)], false],
    [
      'of 1% that does so outside CI',
      () => [clean(99, {id: undefined}), usual(50, 2, {id: undefined}), flakes(3, {id: undefined})],
      false
    ],
    ['of 1% that now fails every other run', () => [clean(99), usual(50, 2), usual(2, 4)], false],
    [
      'of 1% that now fails in many changes',
      () => [clean(99), usual(50, 2), times(4, pr => usual(2, 1, {pr: pr + 1})).flat()],
      false
    ],
    ['of 1% that fails in every run of one other change', () => [clean(99), usual(50, 2), flakes(9, {pr: 1})], true],
    ['of 1% that has calmed down again', () => [clean(99), usual(50, 2), flakes(4), clean(10)], true],
    ['that fails the first attempt of every run', () => [flakes(5)], false]
  ])('%s: the gate, auto-quarantine and the note agree', (_, runs, known) => {
    const history = historyAfter(...runs())
    const {knowsFlake} = factsOf(history, here())
    const excuse = excuser([], {now: new Date(), auto: {testHistory: history.testHistory, knowsFlake}})
    expect([
      knowsFlake(A, BOOM),
      excuse(A, BOOM, []).kind === 'covered',
      historyNote(history, testOf('flaky', 'a'), here()).state === 'flaky'
    ]).toEqual([known, known, known])
  })

  test('is known only with each of its failures, and never as a race', () => {
    const facts = factsAfter([run({flaky: ['a']})])
    const cases = [failing('boom', 'other'), [], [{...BOOM[0], race: true}]]
    expect(cases.map(failures => facts.knowsFlake(A, failures))).toEqual([false, false, false])
  })

  test('stays known beside a new failure that has passed only alone, also in a store without "inContext"', () => {
    const earlier = written(undefined, flakes(1)).replace(',"inContext":true', '')
    const facts = factsOf(historyIn(written(earlier, [run({flaky: [{...alone, message: 'other'}]})])), here())
    expect(earlier).not.toContain('inContext')
    expect([BOOM, failing('other')].map(failures => facts.knowsFlake(A, failures))).toEqual([true, false])
  })

  test('that a confirmation blocked is order-dependent', () => {
    expect(historyAfter(run({failed: [alone]})).testHistory(A.id).state).toBe('order-dependent')
  })
})

describe('a test that fails every first attempt', () => {
  const failsEvery = (...runs) => factsAfter(runs).failsEveryFirstAttempt(A)

  test('is broken after five runs, with or without earlier ones', () => {
    expect([4, 5].map(count => failsEvery(flakes(count)))).toEqual([false, true])
    expect([4, 5].map(count => failsEvery(usual(50, 2), flakes(count)))).toEqual([false, true])
    expect(historyNote(historyAfter(flakes(5)), testOf('flaky', 'a'), here())).toMatchObject({
      state: 'broken',
      text: 'fails its first attempt in every run; flaked 5 times in 5 runs'
    })
  })

  test('stays broken while the gate blocks it', () => {
    const history = historyAfter(
      flakes(5),
      times(3, () => run({failed: [alone]}))
    )
    expect([history.testHistory(A.id).state, factsOf(history, here()).failsEveryFirstAttempt(A)]).toEqual([
      'broken',
      true
    ])
  })

  test('takes eight runs if a third of its runs flaked before', () => {
    expect([7, 8].map(count => failsEvery(usual(3, 20), flakes(count)))).toEqual([false, true])
  })

  test.each([{}, {pr: 1}])('is none once it has passed a first attempt (%o)', where => {
    expect(failsEvery(flakes(9), clean(1, where))).toBe(false)
  })

  test("is shown by unrelated changes, but not by one change, a fork's changes or another job", () => {
    const changes = more => times(9, pr => run({flaky: ['a'], pr: pr + 1, ...more}))
    const histories = [changes(), flakes(9, {pr: 1}), changes({branch: 'fork:topic'}), flakes(9, {label: 'other'})]
    expect(histories.map(runs => failsEvery(runs))).toEqual([true, false, false, false])
  })

  test("is not hidden by another job's passes", () => {
    expect(failsEvery(times(5, () => [...flakes(1), ...clean(1, {label: 'other'})]).flat())).toBe(true)
  })
})

describe('a breakage', () => {
  const broken = more => [run({failed: ['a'], commit: commitOf(7), ...more}), run({failed: ['a'], ...more})]

  test('names the first bad commit, for a pull request only', () => {
    expect(factsAfter(broken()).breakage(A, BOOM)).toMatchObject({commit: commitOf(7)})
    expect(factsAfter(broken(), {label: 'only for pull requests'}).breakage(A, BOOM)).toBeDefined()
    expect(factsAfter(broken(), {pr: undefined}).breakage(A, BOOM)).toBeUndefined()
    expect(factsAfter(broken(), {mergeQueue: true}).breakage(A, BOOM)).toBeUndefined()
  })

  test.each([
    ['one failure of a known flake', () => [run({flaky: ['a']}), run({failed: ['a']})]],
    ['a pass since', () => [...broken(), run({passed: ['a']})]],
    ['another failure since', () => [...broken(), run({failed: [{name: 'a', message: 'other'}]})]],
    ['a run without the test since', () => [...broken(), run({passed: ['b']})]],
    ['failures in a merge queue', () => broken({mergeQueue: true})],
    ['failures in another job, while this one passes', () => [...broken({label: 'windows'}), run({passed: ['a']})]]
  ])('is not shown by %s', (_, runs) => {
    expect(factsAfter(runs()).breakage(A, BOOM)).toBeUndefined()
  })
})
