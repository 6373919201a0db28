import {describe, expect, it} from 'vitest'
import {quarantineAdvice} from '../../src/quarantine/advice.ts'
import {excuser} from '../../src/quarantine/excuse.ts'
import {parseList} from '../../src/quarantine/parse.ts'
import {aTest, entry, failure, historyOf, NOW, resultOf, resultTest, testHistory} from './samples.ts'

const tests = [aTest('evicts pods in time'), aTest('drains a node')]
const advise = (entries, input = {}) =>
  quarantineAdvice(entries.map(entry), {result: resultOf(), tests, fullRun: true, now: NOW, ...input})
const texts = (...input) => advise(...input).map(({text}) => text)
const containing = text => [expect.stringContaining(text)]

describe('advice on entries', () => {
  it.for([
    ['2027-02-19', containing('expired on 2027-02-19 and excuses nothing')],
    ['2027-02-20', containing('expires today')],
    ['2027-02-27', containing('expires in 7 days, on 2027-02-27')],
    ['2027-02-28', []]
  ])('that last until %s', ([until, expected]) => {
    expect(texts([{test: 'drains a node', until}])).toEqual(expected)
  })

  it('offers to release a recovered test, unless it has just failed or shares its entry', () => {
    const recovered = testHistory('drains a node', {state: 'recovered', cleanRuns: 120})
    const history = historyOf(recovered, testHistory('evicts pods in time'))
    expect(texts(['drains a node'], {history})).toEqual(containing('its test has recovered, with 120 clean runs'))
    expect(texts([{pattern: '*'}], {history})).toEqual([])
    expect(texts(['drains a node'], {history, result: resultOf([resultTest('drains a node', 'quarantined')])})).toEqual(
      []
    )
  })

  it.for([
    ['evict pods in time', 'The nearest name is "evicts pods in time".'],
    ['DRAINS A NODE', 'The nearest name is "drains a node".'],
    ['suite::drain a node', 'The nearest name is "suite::drains a node".'],
    ['evicts *', 'a wildcard only in a "pattern" entry'],
    [{test: 'drains a node', suite: 'other'}, 'The name is in the suite "suite", not in "other".'],
    ['wholly unlike', 'Remove it, unless another job runs that test.']
  ])('that match nothing: %j', ([fields, hint]) => {
    expect(texts([fields])).toEqual(containing(hint))
    expect(texts([fields], {fullRun: false})).toEqual([])
  })

  it('is silent where history shows that another job runs the test', () => {
    const labels = {unit: {runs: 9, flakes: 1, failures: 0}}
    expect(texts(['parses'], {history: historyOf(testHistory('parses', {labels}))})).toEqual([])
    expect(texts(['parses'], {history: historyOf(testHistory('parses'))})).toEqual(containing('matches no test'))
  })

  it('finds the nearest of many like names, and names the entries it has no room for', () => {
    const many = Array.from({length: 20_000}, (_, n) => aTest(`serves request number ${n} in order`))
    const entries = Array.from({length: 12}, (_, n) => `serves reqest number ${19_000 + n} in order`)
    const advice = texts(entries, {tests: many})
    expect(advice[3]).toContain('"serves request number 19003 in order"')
    expect(advice.slice(10)).toEqual(containing('q.yml:10, q.yml:11'))
  })
})

describe('the entry to paste', () => {
  const name = '[It] [sig] says "a: b" #1'
  const message = pod => `Timed out after 30.${pod}s waiting for the pod to be ready: web-${pod}`
  const blocked = resultTest(name, 'failed', {attempts: [failure(message(1)), failure(message(2))]})
  const offered = test =>
    parseList(advise([], {result: resultOf([test]), history: historyOf(testHistory(name))})[0].yaml, 'q.yml').items[0]
      .entry

  it('covers that failure in a later run, for a month, and no other', () => {
    const pasted = offered(blocked)
    expect(pasted).toMatchObject({until: '2027-03-22', when: 'waiting for the pod to be ready:'})
    const excuse = excuser([pasted], {now: NOW})
    expect(excuse(blocked, [failure(message(9))], []).kind).toBe('covered')
    expect(excuse(blocked, [failure('nil map')], []).kind).toBe('refused')
  })

  it('looks past a message that every Go failure has', () => {
    const detail = '=== RUN   TestWatch\n    watch_test.go:40: node never came\n--- FAIL: TestWatch (0.31s)'
    expect(offered({...blocked, attempts: [failure('Failed', {detail})]}).when).toBe('node never came')
  })

  it.for(['broken', 'failing', 'recovered'])('is not offered for a %s test', state => {
    expect(advise([], {result: resultOf([blocked]), history: historyOf(testHistory(name, {state}))})).toEqual([])
  })
})
