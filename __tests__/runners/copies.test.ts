import {describe, expect, it} from 'vitest'
import {withoutCopies} from '../../src/runners/copies.ts'

const STATUS = {P: 'passed', F: 'failed', S: 'skipped', D: 'skipped'}
/** `F a b` is a failed test called `a b`. D is due, and a name that starts with `!` is a hook's. */
const cases = (classname, lines) =>
  lines.map(line => ({
    id: `${classname}::${line.slice(2)}`,
    classname,
    name: line.slice(2),
    hook: line[2] === '!',
    attempts: [{status: STATUS[line[0]], due: line[0] === 'D'}]
  }))
const left = (ours, ...reports) =>
  withoutCopies(
    cases('ours', ours),
    reports.map(lines => ({cases: cases('theirs', lines)}))
  ).map(report => report.cases.map(({name}) => name))

describe('withoutCopies', () => {
  it('knows a run under longer and shorter names', () => {
    expect(left(['F pays [slow]', 'P ships'], ['F pays', 'P cart > ships', 'S later'])).toEqual([[]])
  })

  it('knows a copy in parts', () => {
    expect(left(['F a', 'P b', 'P c'], ['F a'], ['P b'], ['P c'])).toEqual([[], [], []])
  })

  it('knows any number of copies by their ids, and keeps the other tests beside them', () => {
    const ours = cases('ours', ['F a', 'P b'])
    const others = cases('theirs', ['F a', 'P b'])
    const reports = [{cases: ours}, {cases: [...ours, ...others]}]
    expect(withoutCopies(ours, reports)).toEqual([{cases: []}, {cases: others}])
  })

  it('keeps a failure under the id of a test that we saw pass', () => {
    const failed = cases('ours', ['F a'])
    expect(withoutCopies(cases('ours', ['P a']), [{cases: failed}])).toEqual([{cases: failed}])
  })

  it('lets one failure of ours stand for one of theirs', () => {
    expect(left(['F a', 'P b'], ['F a'], ['F a'])).toEqual([[], ['a']])
    expect(left(['F a', 'P b'], ['F a', 'F a'])).toEqual([['a', 'a']])
  })

  it('keeps a failure that we saw pass, or under a name that only begins alike', () => {
    expect(left(['P a', 'F b'], ['F a', 'P b'])).toEqual([['a', 'b']])
    expect(left(['F test 1'], ['F test 12'])).toEqual([['test 12']])
  })

  it('accepts failures behind a hook only if we saw a hook fail', () => {
    expect(left(['F !before', 'D a'], ['F !set-up', 'F a'])).toEqual([[]])
    expect(left(['P b', 'D a'], ['F !set-up'])).toEqual([['!set-up']])
  })

  it('copes with many renamed failures', () => {
    const names = Array.from({length: 20_000}, (_, index) => `row ${index % 141} of ${index}`)
    const failed = prefix => names.map(name => `F ${prefix} ${name}`)
    expect(left(failed('table'), failed(''))).toEqual([[]])
  })
})
