// Entries that name no test, as far as history can tell.
import {PERIOD_DAYS, runningSince} from '../history/activity.ts'
import {unpackIdentity} from '../history/stored-names.ts'
import type {FullHistory} from '../history/test-history.ts'
import {type Entry, nameOf} from './entry.ts'
import {matcher} from './match.ts'
import {nearestTest} from './nearest.ts'

/** For each such entry, words that follow its name and say so. Empty unless history has the name of every test. */
export function unmatchedEntries(entries: readonly Entry[], history: FullHistory, now: Date): Map<Entry, string> {
  const since = runningSince(history, now)
  const suite = history.content.suite.filter(row => row.lastRun >= since)
  const listed = suite.flatMap(({id}) => (id === undefined ? [] : [unpackIdentity({id})]))
  if (entries.length === 0 || listed.length === 0 || listed.length < suite.length) return new Map()
  const failed = history.content.tests.filter(test => test.lastRun >= since).map(unpackIdentity)

  const loose = new Map(entries.flatMap(entry => loosened(entry).map(form => [form, entry] as const)))
  const entriesFor = matcher([...loose.keys()])
  const asGinkgo = listed.map(test => ({...test, name: `[It] ${test.name}`}))
  const matched = new Set([...failed, ...listed, ...asGinkgo].flatMap(entriesFor).map(form => loose.get(form)))
  const said = `names no test that history has seen run in the last ${PERIOD_DAYS} days.`
  const describe = ({test}: Entry): string => `${said} ${(test && nearestTest(test, listed)) ?? ''}`.trimEnd()
  return new Map(entries.filter(entry => !matched.has(entry)).map(entry => [entry, describe(entry)]))
}

/** Of a test that has never failed, history has only the id: no suite, file or Ginkgo label. */
function loosened(entry: Entry): Entry[] {
  const key = entry.test === undefined ? 'pattern' : 'test'
  const name = nameOf(entry)
  const labels = name.endsWith(']') ? name.lastIndexOf(' [') : -1
  const withoutFile = name.replace(/^\S{1,300}\.\w{1,4}(::| [>›] )/, '')
  // A pattern may select by a label alone.
  if (key === 'pattern' && name.includes('['))
    return [{...entry, suite: undefined, pattern: `${name.split('[', 1)[0]?.trim()}*`}]
  const forms = [name, withoutFile, ...(labels > 0 ? [name.slice(0, labels)] : [])]
  return forms.map(form => ({...entry, suite: undefined, [key]: form}))
}
