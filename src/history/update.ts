import type {Log} from '../system/log.ts'
import {plural} from '../system/text.ts'
import {age} from './ageing.ts'
import {type FoldOptions, fold} from './fold.ts'
import type {Ledger} from './format.ts'
import {historyOf} from './history.ts'
import {parseLedger, printLedger} from './ledger-text.ts'
import type {Recording} from './recording.ts'
import type {FullHistory} from './story.ts'

export interface Update {
  readonly history: FullHistory
  readonly added: readonly Recording[]
  /** The new flakes.json; undefined if there is nothing to add. */
  readonly text?: string
}

export function update(ledger: Ledger, recordings: readonly Recording[], options: FoldOptions, log: Log): Update {
  const {ledger: folded, added, tooOld} = fold(ledger, recordings, options)
  if (tooOld > 0) log.info(`Left out of history: ${plural(tooOld, 'result')} too old to be told from those recorded.`)
  if (added.length === 0) return {history: historyOf(ledger), added}
  const text = printLedger(age(folded, options.now))
  // One odd result must not leave a store that nobody can read.
  try {
    return {history: historyOf(parseLedger(text, '')), added, text}
  } catch {
    throw new Error('the result holds a value that the store cannot keep')
  }
}
