import {stripVTControlCharacters} from 'node:util'
import type {Excuse, Policy} from '../gate/policy.ts'
import type {History, TestHistory} from '../history/test-history.ts'
import {exampleOf, type Failure, saysNothing, wordsOf} from '../results/failure.ts'
import type {HistoryFacts} from '../results/history-facts.ts'
import type {CitedEntry, NotAutoQuarantined} from '../results/reasons.ts'
import type {Attempt, TestIdentity} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {isLive} from './dates.ts'
import type {Entry} from './entry.ts'
import {type Matcher, matcher} from './match.ts'
import {normalise} from './names.ts'

interface ExcuseOptions {
  readonly now: Date
  /** For auto-quarantine, where that is on and history could be read. */
  readonly auto?: Pick<History, 'testHistory'> & Pick<HistoryFacts, 'knowsFlake'>
}

export function excuser(entries: readonly Entry[], options: ExcuseOptions): Policy['excuse'] {
  return (test, failures, tests) => {
    const named = entriesFor(entries, test, tests)
    const live = named.filter(entry => isLive(entry, options.now))
    // A live entry has the last word: its `when` says that any other failure must block.
    if (live.length > 0) return byEntries(live, failures)
    const testHistory = options.auto?.testHistory(test.id)
    const auto = testHistory && autoExcuse(testHistory, failures, options.auto?.knowsFlake(test, failures) === true)
    if (auto?.kind === 'covered' || !named[0]) return auto ?? {kind: 'none'}
    return {kind: 'refused', notes: [{code: 'entry-expired', entry: cite(named[0])}]}
  }
}

/** Whether a live entry names the test, whatever its `when`. */
export function isListed(
  entries: readonly Entry[],
  test: TestIdentity,
  now: Date,
  tests: readonly TestIdentity[]
): boolean {
  return entriesFor(entries, test, tests).some(entry => isLive(entry, now))
}

/** The owner that an entry gives the test, even one that has expired. */
export function ownerOf(
  entries: readonly Entry[],
  test: TestIdentity,
  tests: readonly TestIdentity[]
): string | undefined {
  return entriesFor(entries, test, tests).find(entry => entry.owner)?.owner
}

// The gate asks about each failed test in turn, with the same list and the same tests.
const matchers = new WeakMap<readonly Entry[], {readonly tests: readonly TestIdentity[]; readonly match: Matcher}>()

function entriesFor(entries: readonly Entry[], test: TestIdentity, tests: readonly TestIdentity[]): Entry[] {
  const known = matchers.get(entries)
  const match = known && known.tests === tests ? known.match : matcher(entries, tests)
  matchers.set(entries, {tests, match})
  return match(test)
}

/** What `when` is looked for in. Listed source is left out: it holds the texts of checks that did not fail. */
export function textOf({message, detail = ''}: Failure): string {
  const plain = stripVTControlCharacters(detail)
  const listing = /^E {3}/m.test(plain) ? /^ {4}.*/gm : /^ +\d+ \|.*/gm
  return normalise(`${message}\n${plain.replace(listing, '')}`)
}

function byEntries(live: readonly Entry[], failures: readonly Attempt[]): Excuse {
  const used = failures.map(textOf).map(text => live.find(({when = ''}) => text.includes(normalise(when))))
  const other = failures.find((_, index) => !used[index])
  if (other) {
    // Lines stay whole, or redaction could miss a secret in them.
    const lines = wordsOf(other)
      .split('\n')
      .filter(line => line.trim())
    const failure = lines.slice(0, 3).join('\n').trim()
    return {kind: 'refused', notes: [{code: 'other-failure', entries: live.map(cite), failure}]}
  }
  const notes = unique(used).flatMap(entry => (entry ? ({code: 'quarantined', entry: cite(entry)} as const) : []))
  return notes.length > 0 ? {kind: 'covered', notes} : {kind: 'none'}
}

/** Excuses the failures of a known flake, though it has not passed here. */
function autoExcuse(testHistory: TestHistory, failures: readonly Attempt[], isKnownFlake: boolean): Excuse {
  const finding = obstacle(testHistory, failures, isKnownFlake)
  if (finding) return {kind: 'refused', notes: [{code: 'not-auto-quarantined', finding}]}
  const {flakes, runs, cleanRunsNeeded} = testHistory
  return isKnownFlake
    ? {kind: 'covered', notes: [{code: 'auto-quarantined', flakes, runs, cleanRunsNeeded}]}
    : {kind: 'none'}
}

/** Nothing is said of a test that nobody would take for a flake. */
function obstacle(
  {state, onlyAlone, failsTooOften}: TestHistory,
  failures: readonly Attempt[],
  isKnownFlake: boolean
): NotAutoQuarantined | undefined {
  if (isKnownFlake) return failures.some(failure => saysNothing(exampleOf(failure))) ? 'no-message' : undefined
  if (state === 'broken' || state === 'recovered') return state
  if (failsTooOften) return 'fails-too-often'
  if (onlyAlone) return 'only-alone'
  if (state === 'failing') return undefined
  return failures.some(failure => failure.race) ? 'data-race' : 'new-failure'
}

function cite({source, line, when, until, owner, issue, reason}: Entry): CitedEntry {
  return {source, line, when, until, owner, issue, reason}
}
