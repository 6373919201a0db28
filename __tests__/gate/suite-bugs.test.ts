// A played suite in which one test always breaks a later one, beside flakes, quarantined tests and fail-fast.
import fc from 'fast-check'
import {expect, it} from 'vitest'
import {DIRECT, gate, historyWith, launch, test} from '../support/gate.ts'

const strikes = fc.uniqueArray(fc.integer({min: 1, max: 8}), {maxLength: 3})
const bystander = fc.record({
  role: fc.constantFrom('sound', 'flake', 'known', 'quarantined', 'quarantined', 'runs-once'),
  strikes,
  crashes: fc.boolean()
})
const others = fc.array(bystander, {maxLength: 2})
const suites = fc.record({
  parts: fc.tuple(others, others, others),
  failFast: fc.boolean(),
  slow: fc.boolean(),
  retries: fc.integer({min: 0, max: 3}),
  finishesWhileRetrying: fc.boolean()
})

function play(specs, failFast) {
  const ran = new Set()
  return ({kind, tests = [], groups = [], except = []}, attempt) => {
    const among = (list, {name}) => list.some(one => one.name === name)
    const chosen = specs.filter(
      spec => (kind !== 'select' || groups.length > 0 || among(tests, spec)) && !among(except, spec)
    )
    const cases = []
    for (const [at, {name, role, strikes = [], crashes}] of chosen.entries()) {
      const fails =
        {
          victim: cases.some(one => one.name === 'polluter'),
          'runs-once': ran.has(name),
          sound: false
        }[role] ?? strikes.includes(attempt)
      ran.add(name)
      cases.push(test(name, fails ? 'F' : 'P', {group: 'g', message: 'boom'}))
      if (!fails || !(crashes || (failFast && kind === 'first'))) continue
      const rest = chosen.slice(at + 1).map(spec => test(spec.name, 'S', {group: 'g'}))
      return launch([...cases, ...rest], {gaps: [{code: 'crash', cause: 'it stopped', group: 'g', tests: rest}]})
    }
    return launch(cases, {exitedZero: cases.every(({attempts}) => attempts[0].status === 'passed')})
  }
}

it('never passes it, unless a known flake or a test that cannot run twice kept it from showing', async () => {
  let blocked = 0
  const property = fc.asyncProperty(suites, async ({parts, failFast, slow, retries, finishesWhileRetrying}) => {
    const [before, between, after] = parts.map((part, p) => part.map((spec, at) => ({...spec, name: `t${p}${at}`})))
    const specs = [...before, {name: 'polluter', role: 'sound'}, ...between, {name: 'victim', role: 'victim'}, ...after]
    const named = wanted => specs.filter(({role}) => role === wanted).map(({name}) => name)
    const result = await gate(play(specs, failFast), {
      abilities: {...DIRECT, finishesWhileRetrying},
      retries,
      roundMs: () => (slow ? 100_000 : 1),
      quarantined: named('quarantined'),
      history: historyWith(named('known'), {known: named('known'), failures: 60})
    })
    if (result.verdict === 'fail') return void blocked++
    if (result.assumed.some(({code}) => code === 'cannot-run-twice')) return
    // With no tries, a run that a quarantined test has split is not confirmed.
    if (retries === 0) return void expect(result.requests.map(({kind}) => kind)).not.toContain('whole')
    expect(slow).toBe(true)
    expect(result.tests.map(({name}) => name).filter(name => named('known').includes(name))).not.toEqual([])
    expect(result.tests.map(({name}) => name)).not.toContain('victim')
  })
  await fc.assert(property, {seed: 20261231, numRuns: 4000})
  expect(blocked).toBeGreaterThan(2000)
})
