import {describe, expect, it} from 'vitest'
import {formerIds} from '../../src/history/relabelled.ts'
import {testKey} from '../../src/history/stored-names.ts'
import {matcher} from '../../src/quarantine/match.ts'
import {historyAfter, recordingOf as run} from '../support/recordings.ts'

/** `x|[a]` is the spec x with the label a, as Ginkgo's JSON tells it. JUnit does not tell where the text ends. */
function spec(written) {
  const [text, labels] = written.split('|')
  const name = labels ? `${text} ${labels}` : text
  return {id: `S::${name}`, suite: 'S', classname: 'S', name: `[It] ${name}`, labels: labels && ` ${labels}`}
}

it.each([
  ['a first label', ['x'], ['x|[a]'], {'x [a]': 'x'}],
  ['a first label, by JUnit', ['x'], ['x [a]'], {'x [a]': 'x'}],
  ['a label that is removed', ['x [a]'], ['x|'], {x: 'x [a]'}],
  ['one that is replaced', ['x [a]'], ['x|[b]'], {'x [b]': 'x [a]'}],
  [
    'one more for two namesakes',
    ['x [a]', 'x [b]'],
    ['x|[s, a]', 'x|[s, b]'],
    {'x [s, a]': 'x [a]', 'x [s, b]': 'x [b]'}
  ],
  ['a new spec beside the old', ['x [a]'], ['x|[a]', 'x|[a, b]'], {}],
  ['two specs in the place of one', ['x'], ['x|[a]', 'x|[b]'], {}],
  ['a deleted namesake', ['x [a]', 'x [b]'], ['x|[b]'], {}],
  ['brackets in the text', ['x [v4]'], ['x [v6]|'], {}],
  ['brackets that JUnit may have from the text', ['x [v4]'], ['x [v6]'], {}]
])('history after %s', (_, stored, now, expected) => {
  const found = formerIds({suite: stored.map(name => ({key: name, id: `S::${name}`})), tests: []}, now.map(spec))
  expect(Object.fromEntries([...found].map(ids => ids.map(id => id.slice(3))))).toEqual(expected)
})

it("takes no other runner's brackets for labels", () => {
  const test = {id: 'S::x [firefox]', classname: 'S', name: 'x [firefox]'}
  expect(formerIds({suite: [{id: 'S::x'}], tests: []}, [test]).size).toBe(0)
})

it('moves history to the new id once the default branch has it, and not before', () => {
  const relabelled = [{key: testKey('pkg::x [a]'), formerKey: testKey('pkg::x')}]
  const after = more => historyAfter(run({flaky: ['x']}), run({passed: ['x [a]'], result: {relabelled}, ...more}))
  expect(after().testHistories()).toMatchObject([{id: 'pkg::x [a]', formerId: 'pkg::x', state: 'flaky', runs: 2}])
  expect(after().content.suite).toMatchObject([{id: 'pkg::x [a]'}])
  expect(after({pr: 1}).testHistories()).toMatchObject([{id: 'pkg::x', runs: 1}])
})

describe('a quarantine entry', () => {
  it.each([
    ['S::x [a]', ['x|[a, s]', 'x|[b, s]'], ['S::x [a, s]']],
    ['[It] x [a]', ['x [s, a]'], ['S::x [s, a]']],
    ['x [a]', ['x|[a]', 'x|[a, b]'], ['S::x [a]']],
    ['x [a]', ['x|[a, b]', 'x|[a, c]'], []],
    ['x [a]', ['x|[b]', 'x|'], []],
    ['T::x [a]', ['x|[a, s]'], []]
  ])('for %s among %j covers %j', (test, names, covered) => {
    const tests = names.map(spec)
    const entriesFor = matcher([{test, source: 'q', line: 1}], tests)
    expect(tests.filter(one => entriesFor(one).length > 0).map(({id}) => id)).toEqual(covered)
  })
})
