import type {History} from '../history/test-history.ts'
import type {Advice, Result, ResultTest} from '../results/result.ts'
import {lastingStretches} from '../results/same-failure.ts'
import {isScriptPart} from '../results/script-failure.ts'
import type {TestIdentity} from '../results/test.ts'
import {listSome, plural, shorten} from '../system/text.ts'
import {dayAfter} from './dates.ts'
import {type Entry, nameOf, placeOf} from './entry.ts'
import {textOf} from './excuse.ts'
import {entryYaml} from './format.ts'
import {matcher} from './match.ts'
import {nearestTest} from './nearest.ts'
import {type EntryStatus, entryStatuses, relativeDay} from './status.ts'

interface AdviceInput {
  readonly result: Result
  /** Every test of the run. */
  readonly tests: readonly TestIdentity[]
  readonly fullRun: boolean
  readonly history?: History
  readonly now: Date
}

const MOST_UNMATCHED = 10
const MOST_OFFERS = 50
const OFFERED_DAYS = 30

export function quarantineAdvice(entries: readonly Entry[], input: AdviceInput): Advice[] {
  const statuses = entryStatuses(entries, input.history, input.now)
  const entriesFor = matcher(entries, input.tests)
  const failing = new Set(input.result.tests.flatMap(entriesFor))
  const upkeep = statuses.flatMap(status => upkeepOf(status, failing.has(status.entry)))
  const offers = input.result.tests.flatMap(test => offerFor(test, input)).slice(0, MOST_OFFERS)
  if (!input.fullRun || entries.length === 0) return [...offers, ...upkeep]

  const matched = new Set(input.tests.flatMap(entriesFor))
  const {label} = input.result.run
  // In a matrix, each job has only some of the tests.
  const runsElsewhere = ({testHistories}: EntryStatus): boolean =>
    testHistories.some(testHistory => Object.keys(testHistory.labels).some(other => other !== label))
  const unmatched = statuses.filter(one => one.state !== 'expired' && !matched.has(one.entry) && !runsElsewhere(one))
  return [...offers, ...upkeep, ...adviseUnmatched(unmatched, input.tests)]
}

function title(entry: Entry): string {
  const owner = entry.owner ? `, owner ${entry.owner}` : ''
  return `The quarantine entry "${shorten(nameOf(entry), 200)}" (${placeOf(entry)}${owner})`
}

function upkeepOf({entry, state, daysLeft, testHistories}: EntryStatus, failsNow: boolean): Advice[] {
  const choice = 'Fix the test and remove the entry, or move "until".'
  if (state === 'expired') return [{text: `${title(entry)} expired on ${entry.until} and excuses nothing. ${choice}`}]
  if (state === 'expiring')
    return [{text: `${title(entry)} expires ${relativeDay(daysLeft)}, on ${entry.until}. ${choice}`}]
  if (state !== 'recovered' || failsNow) return []
  const clean = plural(Math.min(...testHistories.map(testHistory => testHistory.cleanRuns)), 'clean run')
  const subject = testHistories.length === 1 ? 'its test has' : `its ${testHistories.length} tests have`
  return [{text: `${title(entry)} can be removed: ${subject} recovered, with ${clean} in a row.`}]
}

function adviseUnmatched(unmatched: readonly EntryStatus[], tests: readonly TestIdentity[]): Advice[] {
  const entries = unmatched.map(({entry}) => entry)
  const advice = entries.slice(0, MOST_UNMATCHED).map(entry => ({
    text: `${title(entry)} matches no test in this run. ${hintFor(entry, tests)}`
  }))
  const rest = entries.slice(MOST_UNMATCHED).map(placeOf)
  if (rest.length === 0) return advice
  return [...advice, {text: `Other quarantine entries that match no test in this run: ${listSome(rest, 20)}.`}]
}

function hintFor(entry: Entry, tests: readonly TestIdentity[]): string {
  const name = nameOf(entry)
  if (isScriptPart({id: name})) return 'A failure of the script cannot be quarantined. Remove the entry.'
  const find = (changed: Entry): TestIdentity | undefined => {
    const entriesFor = matcher([changed])
    return tests.find(test => entriesFor(test).length > 0)
  }
  const elsewhere = entry.suite && find({...entry, suite: undefined})
  if (elsewhere) return `The name is in the suite "${elsewhere.suite || elsewhere.classname}", not in "${entry.suite}".`
  if (entry.test?.includes('*') && find({...entry, test: undefined, pattern: name})) {
    return 'A "*" is a wildcard only in a "pattern" entry.'
  }
  return nearestTest(name, tests) ?? 'Remove it, unless another job runs that test.'
}

function offerFor(test: ResultTest, {history, now}: AdviceInput): Advice[] {
  const testHistory = test.blocks && !isScriptPart(test) ? history?.testHistory(test.id, test.key) : undefined
  if (testHistory?.state !== 'flaky' && testHistory?.state !== 'order-dependent') return []
  const failures = test.attempts.filter(attempt => attempt.status === 'failed')
  const texts = failures.map(textOf)
  const reason = `flaked ${plural(testHistory.flakes, 'time')} in ${plural(testHistory.runs, 'run')}`
  const stretches = failures.slice(0, 1).flatMap(lastingStretches)
  const when = stretches.find(stretch => texts.every(text => text.includes(stretch)))
  const text = `"${shorten(test.name, 200)}" blocks, and has ${reason}. If this failure is that flake, add this entry to the quarantine list, with an owner and an issue:`
  return [{text, yaml: entryYaml({test: test.id, when, until: dayAfter(now, OFFERED_DAYS), reason})}]
}
