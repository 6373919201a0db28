import {stripVTControlCharacters} from 'node:util'
import type {Excuse, Policy} from '../gate/policy.ts'
import type {History} from '../history/test-history.ts'
import {type Failure, wordsOf} from '../results/failure.ts'
import type {HistoryFacts} from '../results/history-facts.ts'
import type {CitedEntry} from '../results/reasons.ts'
import type {Attempt, TestIdentity} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {autoExcuse} from './auto.ts'
import {isLive} from './dates.ts'
import type {Entry} from './entry.ts'
import {type Matcher, matcher} from './match.ts'
import {normalise} from './names.ts'

export interface ExcuseOptions {
  readonly now: Date
  /** For auto-quarantine, where that is on and history could be read. */
  readonly auto?: Pick<History, 'testHistory'> & Pick<HistoryFacts, 'knowsFlake'>
}

export function excuser(entries: readonly Entry[], options: ExcuseOptions): Policy['excuse'] {
  return (test, failures, tests) => {
    const named = entriesFor(entries, test, tests)
    const live = named.filter(entry => isLive(entry, options.now))
    // A live entry has the last word: its `when` says that any other failure must block.
    if (live.length > 0) return judge(live, failures)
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

function judge(live: readonly Entry[], failures: readonly Attempt[]): Excuse {
  const used: Entry[] = []
  for (const failure of failures) {
    const text = textOf(failure)
    const entry = live.find(({when}) => when === undefined || text.includes(normalise(when)))
    if (!entry) {
      // Lines stay whole, or redaction could miss a secret in them.
      const opening = wordsOf(failure)
        .split('\n')
        .filter(line => line.trim())
        .slice(0, 3)
        .join('\n')
        .trim()
      return {kind: 'refused', notes: [{code: 'other-failure', entries: live.map(cite), failure: opening}]}
    }
    used.push(entry)
  }
  if (used.length === 0) return {kind: 'none'}
  return {kind: 'covered', notes: unique(used).map(entry => ({code: 'quarantined', entry: cite(entry)}))}
}

function cite({source, line, when, until, owner, issue, reason}: Entry): CitedEntry {
  return {source, line, when, until, owner, issue, reason}
}
