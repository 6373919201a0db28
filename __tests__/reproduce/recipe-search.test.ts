import {describe, expect, test} from 'vitest'
import {delayText} from '../../src/clusters/delays/delay.ts'
import {describeRecipe} from '../../src/history/recipe-wording.ts'
import {candidatesFor, delayOf} from '../../src/reproduce/candidates.ts'
import {searchForRecipe} from '../../src/reproduce/recipe-search.ts'
import {causeLike, limitOf, textLike} from '../../src/reproduce/wanted-failure.ts'

const TRACE = {
  ...{reached: true, informers: true, held: 0, startMs: 0, setUp: []},
  written: ['namespaces', 'widgets', 'configmaps', 'widgets/status', 'events'],
  watched: ['nodes', 'widgets', 'configmaps']
}
const RACE = {message: 'a_test.go:20: nobody was told', seconds: 1}
const TIME_OUT = {message: 'a_test.go:30: Timed out after 4.001s. Expected true', seconds: 4}
const OTHER = {message: 'a_test.go:10: the namespace is missing', seconds: 1}

/** `behave(name, ms, turn)` gives the run's failure, if any. `turn` counts the runs with that delay. */
async function search(behave, {wanted = RACE, most = 1000, trace = TRACE, ...quest} = {}) {
  const runs = []
  const finding = await searchForRecipe({
    isWanted: wanted ? textLike(wanted.message) : undefined,
    limitMs: wanted ? limitOf(wanted) : undefined,
    hints: [],
    ...quest,
    tell() {},
    async run(delay) {
      if (runs.length >= most) return undefined
      const text = delay ? delayText(delay) : 'none'
      const failure = behave(text.split('=')[0], delay?.ms ?? 0, runs.filter(other => other === text).length)
      runs.push(text)
      return {outcome: failure?.kind ? failure : failure ? {kind: 'failed', failure} : {kind: 'passed'}, trace}
    }
  })
  return {...finding, runs}
}

describe('the search', () => {
  test('lowers the dose to one step above the least that fails, and confirms it against plain runs', async () => {
    const finding = await search((name, ms) => name === 'write:events' && ms >= 200 && RACE)
    expect(finding).toMatchObject({outcome: 'found', delays: ['write:events=500ms'], otherFailures: []})
    expect(describeRecipe(finding)).toBe(
      'It fails 10 of 10 when writes of events take 500ms longer, and 0 of 10 otherwise.'
    )
    expect(finding.runs.length).toBeLessThan(30)
  })

  test('lists another failure apart, and looks behind it with a lower dose', async () => {
    const finding = await search((name, ms) => name === 'write:widgets' && (ms > 500 ? OTHER : ms > 100 && RACE))
    expect(finding).toMatchObject({outcome: 'found', delays: ['write:widgets=250ms']})
    expect(finding.otherFailures).toEqual([{message: OTHER.message, runs: 1, delays: ['write:widgets=1s']}])
  })

  test.each([TIME_OUT, null])('offers no delay that only uses up the time limit, after %j', async wanted => {
    const finding = await search((name, ms) => (name === 'start' ? ms > 4000 : ms >= 1000) && TIME_OUT, {wanted})
    expect(finding).toMatchObject({outcome: 'not-found', delays: [], ended: 'exhausted'})
    expect(finding.nearLimit).toContain('write:widgets=1s')
  })

  test('starts at a quarter of the limit, and offers far less for a race that ends in a time-out', async () => {
    const finding = await search((name, ms) => name === 'watch:widgets' && ms > 200 && TIME_OUT, {wanted: TIME_OUT})
    expect([finding.runs[1], finding.delays]).toEqual(['start=1s', ['watch:widgets=500ms']])
  })

  test("finds a late start that a new CRD's two seconds would hide", async () => {
    expect((await search((name, ms) => name === 'start' && ms > 2300 && RACE)).delays).toEqual(['start=3s'])
  })

  test('offers no late start that uses up the limit because informers start one after another', async () => {
    const wanted = {message: 'a_test.go:30: Timed out after 10.001s. Expected true', seconds: 10}
    const late = (name, ms) => name === 'start' && ms >= 3000 && wanted
    expect((await search(late, {wanted})).delays).toEqual(['start=3300ms'])
    const finding = await search(late, {wanted, trace: {...TRACE, startMs: 18_000}})
    expect(finding).toMatchObject({outcome: 'not-found', nearLimit: ['start=4500ms']})
  })

  test('says raised for a delay that fails a third of the runs', async () => {
    const finding = await search((name, _, turn) => name === 'watch:widgets' && turn % 3 === 0 && RACE)
    expect(finding).toMatchObject({outcome: 'raised', without: {failed: 0}})
    expect(finding.withDelays.failed).toBeGreaterThanOrEqual(6)
  })

  test('credits no delay with what the test does anyway', async () => {
    let state = 7
    const draw = () => {
      state = (state * 48271) % 2147483647
      return state / 2147483647
    }
    const outcomes = []
    for (let turn = 0; turn < 50; turn++)
      outcomes.push((await search(() => draw() < 0.3 && RACE, {isWanted: () => true})).outcome)
    expect(outcomes.filter(outcome => outcome !== 'not-found').length).toBeLessThanOrEqual(1)
  })

  test('spends few runs on a delay that only met a chance failure', async () => {
    const byChance = (name, ms, turn) => name === 'write:widgets/status' && ms === 1000 && turn < 2
    const finding = await search((...run) => (run[0] === 'watch:widgets' || byChance(...run)) && RACE)
    expect(finding.outcome).toBe('found')
    expect(finding.runs.filter(run => run === 'write:widgets/status=1s')).toHaveLength(5)
  })

  test('claims no more than it had time for', async () => {
    const racy = name => name === 'write:widgets/status' && RACE
    expect(await search(racy, {most: 7})).toMatchObject({outcome: 'not-found', ended: 'stopped'})
    expect(await search(racy, {most: 17})).toMatchObject({outcome: 'raised', ended: 'stopped'})
  })

  test('counts no run that broke before the test', async () => {
    const finding = await search(name => name !== 'none' && {kind: 'unclear', why: 'No server.', ran: false})
    expect(finding).toMatchObject({outcome: 'not-found', withDelays: {runs: 0, failed: 0}})
  })

  test('stops where there is nothing to search', async () => {
    expect(await search(() => RACE)).toMatchObject({ended: 'no-pass', without: {runs: 5, failed: 5}})
    expect(await search(() => false, {trace: {...TRACE, reached: false}})).toMatchObject({
      ended: 'no-server',
      runs: ['none']
    })
  })
})

test('the kinds that the failure names come first, and a watch that sees no change last', () => {
  const order = candidatesFor(TRACE, ['no ConfigMap was made', 'the Event']).map(one => delayText(delayOf(one, 1000)))
  expect(order.slice(0, 3).toSorted()).toEqual(['watch:configmaps=1s', 'write:configmaps=1s', 'write:events=1s'])
  expect(order.at(-1)).toBe('watch:nodes=1s')
})

describe('the wanted failure', () => {
  const at = (line, message) => ({message, location: {file: 'a_test.go', line}})
  const failure = at(42, 'Timed out after 10.003s.\nPod shop-7d4b9 got status 404')

  test.each([
    ['got status 404', true],
    ['a_test.go:42', true],
    ['[FAILED] Timed out after 10.001s.', true],
    ['e2e/a_test.go:42: Timed out after 10.001s. Pod shop-x8k2p got status 404', true],
    ['a_test.go:43: Timed out after 10.001s.', false],
    ['a_test.go:4', false],
    ['a_test.go:42: connection refused', false],
    ['got status 500', false]
  ])('--failure %j', (text, matches) => expect(textLike(text)(failure)).toBe(matches))

  test('the line of a check inside a wait tells it from its neighbour', () => {
    const said = line =>
      `Timed out after 10.003s. The function passed to Eventually failed at /e2e/a_test.go:${line} with:`
    const texts = ['a_test.go:41', 'a_test.go:42', `[FAILED] ${said(41)}`, 'a_test.go:4', 'test.go:41']
    expect(texts.map(text => textLike(text)(at(42, said(41))))).toEqual([true, true, true, false, false])
    const isWanted = causeLike({signature: 'x', text: `a_test.go:42: ${said(41)}`})
    expect([41, 40].map(line => isWanted(at(42, said(line))))).toEqual([true, false])
  })

  test("history's cause needs its line and its words", () => {
    const isWanted = causeLike({signature: 'x', text: 'a_test.go:42: unexpected status 404'})
    const failures = [at(42, 'unexpected status 404'), at(50, 'unexpected status 404'), at(42, 'unexpected status 500')]
    expect(failures.map(isWanted)).toEqual([true, false, false])
  })

  test.each([
    ['Timed out after 1m30s.', 90_000],
    ['timed out after 5s waiting for the receipt', 5000],
    ['context deadline exceeded', 7000],
    ['the size is 0, want 1', undefined]
  ])('the limit behind %j', (message, ms) => expect(limitOf({message}, 7)).toBe(ms))
})
