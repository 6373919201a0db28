// Only compiled, by redacted.test.ts. The compiler fails if a line that expects an error has none.
import {publish, publishError} from '../../../src/action/publish.ts'
import type {EvidenceFolder} from '../../../src/evidence/files/folder.ts'
import type {Verdict} from '../../../src/gate/judge.ts'
import type {Announcement} from '../../../src/gate/rounds.ts'
import type {History} from '../../../src/history/test-history.ts'
import {annotationsFor} from '../../../src/report/annotations.ts'
import {renderSummary} from '../../../src/report/summary.ts'
import {renderTerminal} from '../../../src/report/terminal.ts'
import type {BisectResult} from '../../../src/reproduce/bisect-result.ts'
import type {StressResult} from '../../../src/reproduce/stress-tally.ts'
import type {Result} from '../../../src/results/result.ts'
import * as redaction from '../../../src/secrets/redacted.ts'
import {type FixedField, type Redacted, redactResult} from '../../../src/secrets/redacted.ts'
import type {GitHub, Host} from '../../../src/step/host.ts'
import type {Records} from '../../../src/step/records.ts'

declare const raw: Result
declare const host: Host
declare const github: GitHub
declare const history: History
declare const records: Records
declare const folder: EvidenceFolder

const redacted = redactResult(raw, host.secrets)
publish({result: redacted}, host, true)

// @ts-expect-error: the result file and the outputs
publish({result: raw}, host, true)
// @ts-expect-error: an error that ends the step
publishError('raw')
// @ts-expect-error: the summary
renderSummary(raw, {bytes: 1, enforced: true})
// @ts-expect-error: annotations
annotationsFor(raw, {enforced: true})
// @ts-expect-error: the terminal
renderTerminal(raw, {colour: false})
// @ts-expect-error: the comment
github.comment(raw)
// @ts-expect-error: issues
github.updateIssues(history, raw)
// @ts-expect-error: the result for a collect job
github.handOver({result: raw, passed: []})
// @ts-expect-error: history
records.record(() => [{result: raw, passed: []}])
// @ts-expect-error: the evidence's pages
folder.render('result.json', raw, JSON.stringify)

export const forgeries: Redacted<Result>[] = [
  // @ts-expect-error: a literal
  {value: raw},
  // @ts-expect-error: a spread
  {...redacted, value: raw},
  // @ts-expect-error: a changed copy of the content
  {...redacted.value, advice: raw.advice}
]
// @ts-expect-error: the class is not exported
new redaction.Redacted(raw)
// @ts-expect-error: the content cannot be replaced
redacted.value = raw
// @ts-expect-error: nor can a part of it
redacted.value.advice = raw.advice

/** The names of the fields, to this depth, whose type is a choice of fixed words. */
type WordFields<T, Depth extends unknown[] = []> = Depth['length'] extends 7
  ? never
  : T extends readonly (infer Item)[]
    ? WordFields<Item, Depth>
    : T extends object
      ? {[Key in keyof T]-?: IsWord<T[Key]> extends never ? WordFields<T[Key], [...Depth, 0]> : Key}[keyof T]
      : never
type IsWord<T> = T extends string ? (string extends T ? never : true) : never

declare const field: WordFields<Result | Omit<Verdict, 'ledger'> | Announcement | StressResult | BisectResult>
// If this fails, add the field that the error names to FIXED_FIELDS.
export const listed: FixedField = field
// @ts-expect-error: the search does find fields
export const none: never = field
