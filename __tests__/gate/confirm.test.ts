import fc from 'fast-check'
import {describe, expect, it} from 'vitest'
import {DIRECT, EXACT, gate, historyWith, launch, realTime, script, suite, test} from '../support/gate.ts'

const once = (_, attempt) => (attempt === 1 ? 'F' : 'P')
const unlessAlone = ({kind}) => (kind === 'select' ? 'P' : 'F')
/** By `FLAKEGATE_ATTEMPT`; the last outcome repeats. */
const inTurn = outcomes => (_, attempt) => outcomes[Math.min(attempt, outcomes.length) - 1]
const confirmed = (specs, options) => gate(suite(specs), {abilities: DIRECT, roundMs: realTime, ...options})
const played = (rounds, options) => gate(script(...rounds), {abilities: DIRECT, ...options})
const kinds = ({requests}) => requests.map(({kind}) => kind)
const assumed = result => result.assumed.map(({code}) => code)
const SLOW = {name: 'slow', seconds: 3600}

describe.each([
  ['quick', []],
  ['slow', [SLOW]]
])('an unknown flake in a %s suite', (_, more) => {
  it('is confirmed without the quarantined failures, and is then verified', async () => {
    const specs = [{name: 'a', does: once}, {name: 'q', does: () => 'F'}, {name: 'b'}, ...more]
    const result = await confirmed(specs, {quarantined: ['q']})
    expect(result).toMatchObject({verdict: 'pass', completeness: 'verified', kept: 'whole'})
    expect(result.requests[1]).toMatchObject({kind: 'whole', except: [{name: 'q'}]})
    expect(result.tests[0]).toMatchObject({passedAlone: undefined, attempts: [{}, {}]})
  })

  it('blocks if it passes alone and fails in every confirmation', async () => {
    const result = await confirmed([{name: 'polluter'}, {name: 'victim', does: unlessAlone}, ...more])
    expect(kinds(result)).toEqual(['select', 'whole', 'whole'])
    expect(result).toMatchObject({kept: 'first', tests: [{verdict: 'failed', blocks: true, passedAlone: true}]})
    expect(result.tests[0].notes[0]).toContain('passes alone and fails in the suite')
    expect(result.tests[0].attempts.map(({status}) => status)).toEqual(['failed', 'passed', 'failed', 'failed'])
  })

  it('passes if it strikes twice', async () => {
    const result = await confirmed([{name: 'a', does: inTurn('FPFP')}, {name: 'b'}, ...more])
    expect(result).toMatchObject({verdict: 'pass', completeness: 'verified', counts: {flaky: 1}})
  })
})

it('never passes an unknown failure without a whole run in which nothing failed, or an assumption', async () => {
  const outcomes = fc.array(fc.constantFrom('P', 'P', 'P', 'F'), {minLength: 1, maxLength: 9})
  const seen = {verified: 0, blocked: 0}
  const property = fc.asyncProperty(fc.array(outcomes, {minLength: 2, maxLength: 4}), async plans => {
    let isClean = false
    const play = suite([...plans.map((plan, at) => ({name: `t${at}`, does: inTurn(plan)})), SLOW])
    const watched = (request, attempt) => {
      const result = play(request, attempt)
      if (request.kind !== 'select') isClean = result.exitedZero
      return result
    }
    const result = await gate(watched, {abilities: DIRECT, roundMs: realTime})
    if (result.verdict === 'fail') return void seen.blocked++
    if (result.completeness === 'assumed') return void expect(assumed(result)).toEqual(['cannot-run-twice'])
    seen.verified += result.tests.length
    expect(isClean).toBe(true)
  })
  await fc.assert(property, {seed: 20261231, numRuns: 2000})
  expect(Math.min(seen.verified, seen.blocked)).toBeGreaterThan(100)
})

describe('a known flake', () => {
  const history = (failures, runs) => historyWith(['a'], {known: ['a'], failures, runs})

  it('is only retried in a slow suite', async () => {
    const result = await confirmed([{name: 'a', does: once}, SLOW], {history: history(5, 100)})
    expect([kinds(result), result.verdict, result.kept]).toEqual([['select'], 'pass', 'first'])
    expect(assumed(result)).toEqual(['never-passed-whole'])
  })

  it('is verified there if its runner stated why it failed, and an unknown one is not', async () => {
    const rounds = [launch([test('a', 'F'), test('b', 'P')], {statesCause: true}), launch([test('a', 'P')])]
    expect(assumed(await played(rounds, {confirm: 'never', history: history(5, 100)}))).toEqual([])
    expect(assumed(await played(rounds, {confirm: 'never'}))).toEqual(['passed-alone'])
  })

  it.each([
    ['with confirm: always', [SLOW], {confirm: 'always'}],
    ['beside an unknown one', [SLOW, {name: 'new', does: once}], {}],
    ['in a quick suite', [{name: 'b'}], {}]
  ])('is confirmed %s', async (_, more, options) => {
    expect(kinds(await confirmed([{name: 'a', does: once}, ...more], {history: history(5, 100), ...options}))).toEqual([
      'select',
      'whole'
    ])
  })

  it("leaves another's confirmation clean, once it has passed its retry", async () => {
    const result = await confirmed([{name: 'new', does: once}, {name: 'a', does: inTurn('PPFP')}, SLOW], {
      history: history(5, 100)
    })
    expect(kinds(result)).toEqual(['select', 'whole', 'select'])
    expect(result).toMatchObject({verdict: 'pass', tests: [{passedAlone: undefined}, {passedAlone: true}]})
  })

  it.each([
    ['fail', 1, 1],
    ['fail', 5, 100],
    ['pass', 40, 100]
  ])('gives %s if it fails in every whole run here, and did in %i of %i before', async (verdict, failures, runs) => {
    const result = await confirmed([{name: 'a', does: unlessAlone}, {name: 'b'}], {history: history(failures, runs)})
    expect(result.verdict).toBe(verdict)
  })
})

describe('a test whose first attempt always fails', () => {
  const history = historyWith(['a'], {failsFirst: ['a']})

  it('blocks, though it passes later', async () => {
    const result = await confirmed([{name: 'a', does: once}, {name: 'b'}], {history})
    expect(kinds(result)).toEqual(['select'])
    expect(result.tests).toMatchObject([{verdict: 'failed', reasons: [{code: 'fails-every-first-attempt'}]}])
  })

  it('does not block a command that passes by itself', async () => {
    const retried = {...test('a', 'P'), attempts: [...test('a', 'F').attempts, ...test('a', 'P').attempts]}
    expect((await played([launch([retried], {exitedZero: true})], {history})).verdict).toBe('pass')
  })
})

describe("a runner's own retries", () => {
  const retried = {...test('a', 'P'), attempts: [...test('a', 'F').attempts, ...test('a', 'P').attempts]}

  it('are the last word where they ran in place', async () => {
    const result = await played([launch([retried, test('b', 'P')], {exitedZero: true})])
    expect(result).toMatchObject({
      verdict: 'pass',
      completeness: 'verified',
      requests: [],
      tests: [{passedAlone: undefined}]
    })
  })

  it('count as ours do where they are narrow', async () => {
    const result = await played([launch([retried, test('b', 'P')], {exitedZero: true, retriedAlone: true})])
    expect([kinds(result), result.tests[0].verdict]).toEqual([['whole', 'whole'], 'failed'])
  })

  it.each([
    ['they are narrow', launch([retried], {exitedZero: true, retriedAlone: true})],
    ['they are repeats that fail the command', launch([{...retried, attempts: retried.attempts.toReversed()}])]
  ])('need a confirmation even with retries: 0 where %s', async (_, first) => {
    expect((await played([first], {retries: 0})).verdict).toBe('fail')
    const clean = launch([test('a', 'P')], {exitedZero: true})
    expect(await played([first, clean], {retries: 0})).toMatchObject({verdict: 'pass', completeness: 'verified'})
  })
})

describe('a new failure in a confirmation', () => {
  const beside = does => confirmed([{name: 'a', does: once}, {name: 'b', does}, {name: 'c'}])

  it('is retried, and the run is confirmed again', async () => {
    const result = await beside(inTurn('PPFP'))
    expect(kinds(result)).toEqual(['select', 'whole', 'select', 'whole'])
    expect(result).toMatchObject({verdict: 'pass', completeness: 'verified', counts: {flaky: 2}})
  })

  it('blocks if it passes only alone', async () => {
    const result = await beside((request, attempt) => (attempt === 1 ? 'P' : unlessAlone(request)))
    expect(result.tests).toMatchObject([{verdict: 'flaky'}, {name: 'b', verdict: 'failed'}])
  })

  it('blocks if another test fails in each try', async () => {
    const result = await confirmed(['FP', 'PPFP', 'PPPPFP'].map((plan, at) => ({name: `t${at}`, does: inTurn(plan)})))
    expect(result.problems).toMatchObject([
      {kind: 'not-confirmed', tries: 2, message: expect.stringContaining('"t2" failed')}
    ])
  })

  it('blocks if it is a data race', async () => {
    expect((await beside(inTurn('PPR'))).tests).toMatchObject([{}, {name: 'b', noRetry: 'race', blocks: true}])
  })

  it('is set aside if it cannot run twice, and a flake behind it has still only passed alone', async () => {
    const result = await confirmed([
      {name: 'a', does: once},
      {name: 'b', does: inTurn('PF')},
      {name: 'c', does: once}
    ])
    expect(result).toMatchObject({
      verdict: 'pass',
      counts: {passed: 1, flaky: 2},
      assumed: [{code: 'cannot-run-twice', tests: {names: ['b']}}]
    })
    expect(result.tests.map(({name, passedAlone}) => [name, passedAlone])).toEqual([
      ['a', undefined],
      ['c', true]
    ])
  })

  it('is not set aside if the test then fails as it did at first', async () => {
    const at = line => ['F', `a.py:${line}: ${line === 3 ? 'wrong total' : 'the cart has gone'}`]
    const result = await confirmed([{name: 'a', does: inTurn([at(3), 'P', at(9), at(3)])}, {name: 'b'}])
    expect(result).toMatchObject({verdict: 'fail', counts: {failed: 1}})
  })

  it('is not set aside if it needs its file to run, and fails so only there', async () => {
    const does = ({kind, groups}) =>
      kind === 'first' ? 'P' : groups?.length === 0 ? ['F', 'a.py:3: no cart'] : ['F', 'a.py:9: wrong currency']
    expect(await beside(does)).toMatchObject({verdict: 'fail', counts: {failed: 1}})
  })

  it('is not set aside without a retry that shows so', async () => {
    const rounds = [launch([test('q', 'F'), test('b', 'P')]), launch([test('b', 'F')])]
    expect((await played(rounds, {confirm: 'always', retries: 0, quarantined: ['q']})).verdict).toBe('fail')
  })

  it('is not set aside if more tests fail than max-failures allows, and none of them is blamed', async () => {
    const many = Array.from({length: 11}, (_, at) => ({name: `t${at}`, does: inTurn('PF')}))
    const result = await confirmed([{name: 'a', does: once}, ...many])
    expect(result).toMatchObject({verdict: 'fail', counts: {flaky: 1, failed: 0}, problems: [{kind: 'not-confirmed'}]})
  })

  it.each([
    ['a tear-down', test('TestMain', 'F', {hook: true})],
    ['a test that the first run never reached', test('Benchmark', 'F')]
  ])('blocks if it is %s, which the flake hid', async (_, hidden) => {
    const result = await played([launch([test('a', 'F')]), launch([test('a', 'P')]), launch([test('a', 'P'), hidden])])
    expect(result).toMatchObject({verdict: 'fail', counts: {flaky: 1, failed: 1}})
  })

  it('is set aside if it is a set-up', async () => {
    const broken = launch([test('set-up', 'F', {hook: true})], {gaps: [{code: 'set-up', cause: 'set-up failed'}]})
    const result = await played([launch([test('a', 'F'), test('b', 'P')]), launch([test('a', 'P')]), broken])
    expect(result).toMatchObject({verdict: 'pass', assumed: [{code: 'cannot-run-twice'}], tests: [{passedAlone: true}]})
  })
})

describe('a confirmation in which no test fails', () => {
  const [a, b] = [test('a', 'P'), test('b', 'P')]
  const after = (again, more, options) =>
    played(
      [
        launch([test('a', 'F'), b], {inOrder: true}),
        launch([a]),
        launch(again, {inOrder: true, exitedZero: true, ...more})
      ],
      options
    )

  it.each([
    ['runs nothing', [], {}, 'missing'],
    ['leaves a test out', [a], {}, 'missing'],
    ['runs the tests in another order', [b, a], {}, 'order'],
    [
      'exits with an error',
      [a, b],
      {
        problems: [
          {
            kind: 'unexplained-exit',
            code: 'unexplained-exit',
            exit: {kind: 'exited', code: 1},
            attempt: 3,
            suggests: 'other-failure'
          }
        ]
      },
      'problem'
    ]
  ])('is not clean if it %s', async (_, cases, more, is) => {
    const result = await after(cases, more)
    expect(result).toMatchObject({verdict: 'fail', problems: [{code: 'not-confirmed', tries: 2, obstacle: {is}}]})
  })

  it('is clean if a generated name has changed, or the order is not the runner’s to keep', async () => {
    expect((await after([a, test('b for calm-otter', 'P')])).completeness).toBe('verified')
    expect((await after([b, a], {inOrder: false})).completeness).toBe('verified')
  })

  it('is assumed if a test now skips itself', async () => {
    const skip = {...b, attempts: [{status: 'skipped', seconds: 0, message: 'installed already', deliberate: true}]}
    expect(assumed(await after([a, skip]))).toEqual(['cannot-run-twice'])
  })

  it('is assumed if the files that the failure left could not be put back', async () => {
    expect(assumed(await after([a, b], {}, {files: {left: ['out']}}))).toEqual(['files-left'])
  })

  it('is assumed if a script that takes no arguments drew another order', async () => {
    const abilities = {...DIRECT, firstRun: 'script', hasRerun: true}
    expect(await after([b, a], {}, {abilities})).toMatchObject({
      verdict: 'pass',
      assumed: [{code: 'other-order'}],
      tests: [{passedAlone: true}]
    })
  })
})

describe('a race in a confirmation', () => {
  const [first, retry] = [launch([test('a', 'F'), test('b', 'P')]), launch([test('a', 'P')])]
  const passing = [test('a', 'P'), test('b', 'P')]
  const many = Array.from({length: 11}, (_, at) => test(`t${at}`, 'R'))

  it.each([
    ['in no test', launch(passing, {problems: [{kind: 'unexplained-exit', code: 'race-outside-specs'}]})],
    ['in more tests than max-failures allows', launch([...passing, ...many])]
  ])('blocks though another try would be clean, if it is %s', async (_, raced) => {
    expect((await played([first, retry, raced, launch(passing, {exitedZero: true})])).verdict).toBe('fail')
  })
})

it('confirms a suite whose subtests get new names in every round, the retry too', async () => {
  const words = ['calm', 'bold', 'shy']
  const play = (_, attempt) => {
    const own = {containers: ['T']}
    const cases = [test('T', 'P'), test('T/a', once(_, attempt), own), test(`T/${words[attempt - 1]}`, 'P', own)]
    return launch(cases, {exitedZero: attempt > 1})
  }
  expect(await gate(play, {abilities: DIRECT})).toMatchObject({verdict: 'pass', completeness: 'verified'})
})

describe('a quarantined failure that cuts a run short', () => {
  const [polluter, victim] = [test('polluter', 'P'), test('victim', 'P')]
  const polluted = launch([polluter, test('victim', 'F')])
  const options = {quarantined: ['q'], roundMs: () => 3_600_000}

  it('does not hide in a slow suite that a test before it breaks one after it', async () => {
    const first = launch([polluter, test('q', 'F')], {gaps: [{code: 'fail-fast', cause: '-x'}]})
    const play = ({kind}) => (kind === 'first' ? first : kind === 'whole' ? polluted : launch([victim]))
    expect((await gate(play, {abilities: DIRECT, ...options})).verdict).toBe('fail')
  })

  it('costs a slow suite no confirmation for the rest of its ordered group', async () => {
    const [q, next] = [test('q', 'F'), test('next', 'S')]
    const first = launch([polluter, q, next], {gaps: [{code: 'sequence', cause: 'q', tests: [next], waitsFor: [q]}]})
    const result = await played([first, launch([test('next', 'P')])], options)
    expect([kinds(result), result.verdict]).toEqual([['select'], 'pass'])
  })

  it("is left out of another try if that run was a flake's confirmation", async () => {
    const first = launch([test('q', 'P'), polluter, test('victim', 'F')])
    const cut = launch([test('q', 'F'), test('polluter', 'S'), victim])
    const result = await played([first, launch([victim]), cut, polluted], options)
    expect([kinds(result), result.verdict]).toEqual([['select', 'whole', 'whole'], 'fail'])
  })
})

it.each([
  [true, ['select', 'whole']],
  [false, ['select']]
])('with needsWholeRun %s, a known flake of a slow suite gets the reruns %j', async (needsWholeRun, rounds) => {
  const first = launch([test('a', 'F'), test('b', 'P')], {needsWholeRun})
  const passing = launch([test('a', 'P'), test('b', 'P')], {exitedZero: true})
  const result = await played([first, passing], {history: historyWith(['a'], {known: ['a']}), roundMs: () => 3_600_000})
  expect([result.verdict, kinds(result)]).toEqual(['pass', rounds])
})

describe('a missed coverage threshold', () => {
  const problems = [{kind: 'unexplained-exit', code: 'coverage-threshold', message: 'Coverage is 80%.'}]
  const first = launch([test('a', 'F'), test('b', 'P')], {problems})
  const passing = launch([test('a', 'P'), test('b', 'P')], {exitedZero: true})
  const known = {history: historyWith(['a'], {known: ['a']}), roundMs: () => 3_600_000}

  it('is decided by a whole run, even for a known flake of a slow suite', async () => {
    expect((await played([first, passing, passing], known)).verdict).toBe('pass')
    expect((await played([first, passing, {...passing, problems}], known)).verdict).toBe('fail')
  })

  it.each([
    ['no confirmation may run', {confirm: 'never'}],
    ['a quarantined test is left out of it', {quarantined: ['a']}]
  ])('stands if %s', async (_, options) => {
    expect((await played([first, passing], options)).problems).toMatchObject([{code: 'coverage-threshold'}])
  })
})

describe('what a command publishes', () => {
  const publishing = specs => {
    const play = suite(specs)
    return gate((...round) => ({...play(...round), toPublish: 'deploy'}), {abilities: DIRECT})
  }

  it('runs after the confirmation, and only if that was clean', async () => {
    expect(kinds(await publishing([{name: 'a', does: once}, {name: 'b'}]))).toEqual(['select', 'whole', 'publish'])
    expect(kinds(await publishing([{name: 'a', does: unlessAlone}, {name: 'b'}]))).not.toContain('publish')
  })
})

describe('a script', () => {
  it('is confirmed through "$@"', async () => {
    const result = await confirmed([{name: 'a', does: unlessAlone}, {name: 'b'}], {
      abilities: {...DIRECT, firstRun: 'script'}
    })
    expect(result.verdict).toBe('fail')
  })

  it('that can only run whole blocks if some test fails each time', async () => {
    const rounds = ['FP', 'PF', 'FP'].map(outcomes => launch([test('a', outcomes[0]), test('b', outcomes[1])]))
    const result = await played([...rounds, rounds[1]], {
      abilities: {...DIRECT, firstRun: 'script', selects: 'everything'}
    })
    expect(result.verdict).toBe('fail')
  })
})

it.each([
  ['confirm is never', {confirm: 'never'}],
  ['an earlier step ran the tests', {abilities: EXACT}]
])('leaves a flake unconfirmed, and assumed, where %s', async (_, options) => {
  const result = await confirmed([{name: 'a', does: unlessAlone}, {name: 'b'}], options)
  expect(kinds(result)).toEqual(['select'])
  expect(result).toMatchObject({verdict: 'pass', assumed: [{code: 'passed-alone'}], tests: [{passedAlone: true}]})
})

it('retries a test that fails in a new way alone with its parent, and then with its file, at no cost in retries', async () => {
  const does = ({kind, groups}, attempt) =>
    attempt === 1
      ? ['F', 'a.py:3: TimeoutError']
      : kind === 'select' && groups.length === 0
        ? ['F', 'a.py:9: no cart']
        : 'P'
  const specs = [{name: 'adds'}, {name: 'T'}, {name: 'T/pays', containers: ['T'], does}]
  const result = await confirmed(specs, {retries: 1})
  expect(result.requests.map(({tests = [], groups}) => [tests.map(({name}) => name), groups])).toEqual([
    [['T/pays'], []],
    [['T/pays', 'T'], []],
    [['T/pays', 'T'], ['g']],
    [[], undefined]
  ])
  expect(result).toMatchObject({verdict: 'pass', counts: {flaky: 1}})
})

describe('a confirmation that a quarantined hook cuts short', () => {
  const tests = outcome => [test('a', outcome, {group: 'g'}), test('b', 'P', {group: 'g'})]
  const cut = (...cases) => launch([test('set-up', 'F', {hook: true, group: 'g'}), ...cases])
  const rounds = last => [launch(tests('F')), launch(tests('P').slice(0, 1), {exitedZero: true}), last]

  it('proves nothing of an unknown flake that it did not reach', async () => {
    const result = await played(rounds(cut(tests('P')[1])), {quarantined: ['set-up']})
    expect(result).toMatchObject({verdict: 'fail', problems: [{kind: 'not-confirmed'}]})
  })

  it('is put up with once the flake has passed in it', async () => {
    const result = await played(rounds(cut(tests('P')[0])), {quarantined: ['set-up']})
    expect([result.verdict, assumed(result)]).toEqual(['pass', ['quarantined-ran']])
  })
})

it.each([
  [2, 'fail', 2],
  [3, 'pass', 3]
])('runs a script whose flakes take turns until it is clean: %i retries', async (retries, verdict, reruns) => {
  const specs = [
    {name: 'a', does: inTurn('FPFP')},
    {name: 'b', does: inTurn('PFPP')}
  ]
  const abilities = {...DIRECT, firstRun: 'script', selects: 'everything'}
  const result = await gate((_, attempt) => suite(specs)({kind: 'whole'}, attempt), {abilities, retries})
  expect([result.verdict, result.requests.length]).toEqual([verdict, reruns])
})
