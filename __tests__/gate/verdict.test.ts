import fc from 'fast-check'
import {describe, expect, it} from 'vitest'
import {Budget} from '../../src/gate/budget.ts'
import {casesOnce} from '../../src/runners/copies.ts'
import {EXACT, gate, launch, script, test} from '../support/gate.ts'

describe('over random attempt histories', () => {
  // Names repeat, so there are namesakes; `-` is absent from the report, and R a data race.
  const tests = fc.array(
    fc.record({
      name: fc.constantFrom('a', 'b', 'c', 'd', 'e'),
      outcomes: fc.array(fc.constantFrom('P', 'P', 'P', 'F', 'F', 'S', '-', 'R'), {minLength: 1, maxLength: 4})
    }),
    {maxLength: 6}
  )
  const options = fc.record({
    retries: fc.integer({min: 0, max: 3}),
    quarantined: fc.subarray(['a', 'b']),
    onFlaky: fc.constantFrom('pass', 'pass', 'fail'),
    selects: fc.constantFrom('exactly', 'names', 'everything', 'nothing'),
    failFast: fc.boolean()
  })

  it('never passes while a test has neither a pass nor a quarantine entry', async () => {
    const verdicts = {pass: 0, fail: 0, excused: 0}
    const property = fc.asyncProperty(tests, options, async (suite, {selects, failFast, ...rest}) => {
      const truth = suite.map(spec => ({...spec, seen: []}))
      const result = await gate(
        work => {
          const names = work.kind === 'select' && work.tests.map(({name}) => name)
          const [cases, cut] = [[], []]
          for (const spec of truth.filter(({name}) => !names || selects === 'everything' || names.includes(name))) {
            if (failFast && cases.some(({attempts}) => attempts[0].status === 'failed')) {
              cut.push(test(spec.name, 'S'))
              continue
            }
            // A namesake that comes and goes cannot be told from its sibling by any report.
            const namesake = truth.filter(({name}) => name === spec.name).length > 1
            const planned = spec.outcomes[Math.min(spec.seen.length, spec.outcomes.length - 1)]
            const outcome = namesake && 'S-'.includes(planned) ? 'F' : planned
            spec.seen.push(outcome)
            if (outcome !== '-') cases.push(test(spec.name, outcome))
          }
          return launch([...cases, ...cut], {gaps: cut.length > 0 ? [{cause: 'fail-fast', tests: cut}] : []})
        },
        {...rest, abilities: {...EXACT, selects}}
      )
      const {total, ...parts} = result.counts
      expect(Object.values(parts).reduce((a, b) => a + b)).toBe(total)
      verdicts[result.verdict]++
      if (result.verdict === 'fail') return
      verdicts.excused += result.tests.length
      for (const {name, seen} of truth) {
        expect(seen, `${name} never ran`).not.toEqual([])
        if (rest.quarantined.includes(name)) continue
        expect(seen).not.toContain('R')
        if (seen.includes('F')) expect([seen.includes('P'), rest.onFlaky]).toEqual([true, 'pass'])
      }
    })
    await fc.assert(property, {seed: 20261225, numRuns: 5000})
    expect(Math.min(...Object.values(verdicts))).toBeGreaterThan(250)
  })
})

describe('a run that was cut short', () => {
  const cutOff = {cause: 'an ordered group stopped', tests: [test('later', 'S')], waitsFor: [test('first', 'F')]}
  const stopped = launch([test('first', 'F'), test('later', 'S')], {gaps: [cutOff]})

  it('is finished with retries: 0, and with no deadline', async () => {
    const result = await gate(script(stopped, launch([test('later', 'P')])), {retries: 0, quarantined: ['first']})
    expect(result.verdict).toBe('pass')
    expect(result.requests).toMatchObject([{deadline: undefined, tests: [{name: 'later'}], except: [{name: 'first'}]}])
  })

  it('retries an ordered group before it runs the followers alone', async () => {
    const result = await gate(script(stopped, stopped, stopped, launch([test('later', 'F')])))
    expect(result.requests.map(({tests}) => tests.map(({name}) => name))).toEqual([
      ['first', 'later'],
      ['first', 'later'],
      ['later'],
      ['later'],
      ['later']
    ])
    expect(result.tests[1].notes.join()).toContain('quarantine the whole group')
  })

  it('blocks when the finishing run skips what was owed', async () => {
    const result = await gate(script(stopped, launch([test('later', 'S')])), {quarantined: ['first']})
    expect(result.problems).toMatchObject([{kind: 'incomplete-run', message: expect.stringContaining('"later"')}])
    expect(result.requests).toHaveLength(1)
  })

  it('stays open when a script that is given names runs only those', async () => {
    const first = launch([test('a', 'F')], {gaps: [{cause: 'a panic'}]})
    const abilities = {...EXACT, selects: 'names'}
    expect((await gate(script(first, launch([test('a', 'P')])), {abilities})).verdict).toBe('fail')
    expect((await gate(script(first, launch([test('a', 'P'), test('b', 'P')])), {abilities})).verdict).toBe('pass')
  })

  it('is assumed complete where it was only suspected', async () => {
    const first = launch([test('a', 'F')], {gaps: [{cause: '-x leaves no trace', suspected: true}]})
    const result = await gate(script(first), {quarantined: ['a'], abilities: {...EXACT, selects: 'nothing'}})
    expect(result).toMatchObject({verdict: 'pass', completeness: 'assumed'})
  })
})

describe('a hook', () => {
  const hook = launch([test('a', 'P', {group: 'f'}), test('after all', 'F', {hook: true, group: 'f'})])

  it('is flaky if its group runs in full without it', async () => {
    const result = await gate(script(hook, launch([test('a', 'P', {group: 'f'})])))
    expect(result).toMatchObject({requests: [{groups: ['f']}], tests: [{name: 'after all', verdict: 'flaky'}]})
  })

  it.each([
    [
      'part of its group',
      launch([test('a', 'P', {group: 'f'})], {problems: [{kind: 'incomplete-run', code: 'later-command'}]})
    ],
    ['another group', launch([test('b', 'P', {group: 'g'})])]
  ])('has not passed if the rerun covers %s', async (_, rerun) => {
    expect((await gate(script(hook, rerun))).verdict).toBe('fail')
  })
})

it('counts the failures of one cause once', async () => {
  const victims = outcome => launch(Array.from({length: 20}, (_, index) => test(`t${index}`, outcome, {cause: 'hook'})))
  expect((await gate(script(victims('F'), victims('P')))).verdict).toBe('pass')
})

it('does not take a pass in another package for a retry', async () => {
  const result = await gate(script(launch([test('a', 'F', {group: 'x'})]), launch([test('a', 'P', {group: 'y'})])))
  expect(result.counts).toMatchObject({failed: 1, flaky: 0})
})

it("does not put a namesake's first failure down to the copy that passed", async () => {
  const first = launch([test('a', 'P'), test('x', 'F'), test('a', 'S')], {gaps: [{cause: 'fail-fast'}]})
  const result = await gate(script(first, launch([test('a', 'S'), test('a', 'F')])), {quarantined: ['x']})
  expect(result.counts).toMatchObject({failed: 1, flaky: 0})
})

it('does not charge a retry to a test that fail-fast kept out of it', async () => {
  const rounds = [
    [test('a', 'F'), test('b', 'F')],
    [test('a', 'F')],
    [test('a', 'P'), test('b', 'F')],
    [test('b', 'P')]
  ]
  const result = await gate(script(...rounds.map(cases => launch(cases))))
  expect(result.counts).toMatchObject({flaky: 2, failed: 0})
})

it('shares one budget among all retries', async () => {
  const result = await gate(script(launch([test('a', 'F')])), {retries: 5, roundMs: 600, budget: new Budget(1000, 0)})
  expect(result.requests.map(({deadline}) => deadline)).toEqual([1000, 1000])
  expect(result.problems).toMatchObject([{kind: 'rerun-timeout'}])
})

describe("a launch's two reports", () => {
  const names = (ours, theirs) => casesOnce([{cases: ours}], [{cases: theirs}]).map(({name}) => name)

  it('count one run once, even under other names', () => {
    const ours = [test('a [slow]', 'F'), test('b', 'P')]
    expect(names(ours, ours)).toEqual(['a [slow]', 'b'])
    expect(names(ours, [test('a', 'F'), test('b', 'P')])).toEqual(['a [slow]', 'b'])
  })

  it('keep a failure that only the second has', () => {
    expect(names([test('a', 'P')], [test('a', 'P'), test('other', 'F')])).toEqual(['a', 'other'])
    expect(names([test('a', 'P')], [test('a', 'F')])).toEqual(['a', 'a'])
  })

  it('keep a different failure of a different suite', () => {
    expect(names([test('a', 'F')], [test('unit', 'F', {id: 'u::unit', classname: 'u', suite: 'u'})])).toEqual([
      'a',
      'unit'
    ])
  })
})

it('shares the time and the count of failures among the invocations of a step', async () => {
  const budget = new Budget(1000, 0)
  const options = {budget, roundMs: 600, maxFailures: {count: 2}}
  const flake = (...names) => script(...['F', 'P'].map(outcome => launch(names.map(name => test(name, outcome)))))
  expect((await gate(flake('a'), options)).verdict).toBe('pass')
  expect((await gate(flake('b'), options)).requests).toMatchObject([{deadline: 400}])
  expect((await gate(flake('c'), options)).problems).toMatchObject([{kind: 'too-many-failures'}])
})

it('does not excuse a test that first fails in a rerun by its earlier pass', async () => {
  const rounds = ['FP', 'PF', 'PF'].map(([a, b]) => launch([test('a', a), test('b', b)]))
  const result = await gate(script(...rounds), {scope: 'group'})
  expect(result.tests).toMatchObject([{verdict: 'flaky'}, {name: 'b', verdict: 'failed'}])
  const mended = await gate(script(rounds[0], rounds[1], launch([test('b', 'P')])), {scope: 'group'})
  expect(mended).toMatchObject({verdict: 'pass', counts: {flaky: 2}})
})

it('finishes and retries in one round where the runner can', async () => {
  const first = launch([test('a', 'F'), test('b', 'S')], {gaps: [{cause: 'fail-fast', tests: [test('b', 'S')]}]})
  const abilities = {...EXACT, finishesWhileRetrying: true}
  const result = await gate(script(first, launch([test('a', 'P'), test('b', 'P')])), {abilities, roundMs: 5000})
  expect(result.requests).toMatchObject([{tests: [{name: 'a'}, {name: 'b'}]}])
  // The second test would have taken its second anyway.
  expect(result.tests).toMatchObject([{verdict: 'flaky', rerunSeconds: 4}])
})

describe('a subtest with a generated name', () => {
  const sub = (name, outcome) => test(name, outcome, {containers: ['T']})

  it('is the same test under its new name', async () => {
    const result = await gate(script(launch([sub('T/port_41234', 'F')]), launch([sub('T/port_39001', 'P')])))
    expect(result).toMatchObject({verdict: 'pass', counts: {total: 1, flaky: 1}})
  })

  it.each([
    ['a sibling that has run before', [sub('T/port_41234', 'F'), sub('T/port_39001', 'P')], []],
    ['one that was cut off', [sub('T/port_41234', 'F')], [{cause: 'fail-fast'}]],
    ['one of fewer', [sub('T/port_41234', 'F'), sub('T/port_555', 'P')], []]
  ])('is not excused by %s', async (_, cases, gaps) => {
    const result = await gate(script(launch(cases, {gaps}), launch([sub('T/port_39001', 'P')])))
    expect(result.counts).toMatchObject({flaky: 0, failed: 1})
  })
})

describe('a failed set-up behind a script that is given names', () => {
  const first = launch([test('before hook for logs in', 'F', {hook: true, group: 'f'})], {
    gaps: [{cause: 'set-up', group: 'f'}]
  })
  const after = names =>
    script(
      first,
      launch(
        names.map(name => test(name, 'P', {group: 'f'})),
        {exitedZero: true}
      )
    )
  const abilities = {...EXACT, selects: 'names'}

  it('is flaky once its whole file has passed', async () => {
    expect(await gate(after(['logs in', 'logs out']), {abilities})).toMatchObject({verdict: 'pass', counts: {flaky: 1}})
  })

  it('blocks if only a test that its name mentions has run', async () => {
    expect((await gate(after(['logs in']), {abilities})).verdict).toBe('fail')
  })
})

it("blocks an unknown runner's quarantined failure beside skips and no pass", async () => {
  const options = {quarantined: ['a'], abilities: {...EXACT, runnerKnown: false, selects: 'nothing'}}
  const verdictWith = async outcomes =>
    (await gate(script(launch([...outcomes].map((it, at) => test('abc'[at], it)))), options)).verdict
  expect([await verdictWith('FSS'), await verdictWith('FSP'), await verdictWith('F')]).toEqual(['fail', 'pass', 'pass'])
})

describe('max-failures as a share', () => {
  const options = {maxFailures: {percent: 25}}
  const run = outcomes => [...outcomes].map((outcome, index) => test(`t${index}`, outcome))
  const clean = launch(run('PPPP'), {exitedZero: true})

  it('allows reruns up to it, and none beyond', async () => {
    expect((await gate(script(launch(run('FPPP')), clean), options)).verdict).toBe('pass')
    expect(await gate(script(launch(run('FFPP')), clean), options)).toMatchObject({
      requests: [],
      problems: [{kind: 'too-many-failures'}]
    })
  })

  it('waits for the tests that fail-fast cut off', async () => {
    const cases = run('FSSS')
    const cut = launch(cases, {gaps: [{code: 'fail-fast', cause: 'fail-fast', tests: cases.slice(1)}]})
    expect((await gate(script(cut, clean), options)).verdict).toBe('pass')
  })
})
