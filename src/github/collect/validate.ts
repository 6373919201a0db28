// A result artifact may come from a fork. Only what is named here gets through, and all of it is bounded.
import * as z from 'zod/mini'
import type {Recording} from '../../history/recording.ts'
import {PROOF_OUTCOMES} from '../../results/proof.ts'
import {RESULT_VERSION} from '../../results/result.ts'
import {tryParseJson} from '../../system/errors.ts'
import {shorten} from '../../system/text.ts'
import {MOST_TESTS} from './hand-over.ts'

const text = (limit: number): z.ZodMiniType<string> => z.string().check(z.overwrite(value => shorten(value, limit)))
/** The first items of a list. The rest are not looked at. */
function some<T>(item: z.ZodMiniType<T>, most: number): z.ZodMiniType<T[]> {
  const first = z.array(z.unknown()).check(z.overwrite(items => items.slice(0, most)))
  return z.pipe(first, z.array(item))
}
const whole = z.int().check(z.gte(0))
const count = whole.check(z.lte(1e9))
const seconds = z.number().check(z.gte(0), z.lte(7 * 24 * 3600))
const flag = z.optional(z.boolean())
const key = z.string().check(z.regex(/^[\w-]{1,16}$/))
const digest = z.optional(key)
const commit = z.optional(text(64))

const attempt = z.object({
  status: z.enum(['passed', 'failed', 'skipped']),
  seconds: z.catch(seconds, 0),
  message: text(20_000),
  detail: z.optional(text(100_000)),
  location: z.optional(z.object({file: text(1000), line: z.number()})),
  attempt: count,
  invocation: z.optional(count),
  repeat: flag,
  signature: digest
})

const lead = z.object({
  key: z.optional(text(100)),
  text: text(2000),
  quote: z.optional(text(2000)),
  file: z.optional(text(1000))
})

const test = z.object({
  id: text(10_000),
  suite: text(2000),
  classname: text(2000),
  name: text(10_000),
  file: z.optional(text(1000)),
  line: z.optional(z.number()),
  verdict: z.enum(['flaky', 'quarantined', 'failed']),
  blocks: z.boolean(),
  attempts: some(attempt, 200),
  notes: some(text(2000), 20),
  leads: z.optional(some(lead, 5)),
  owner: z.optional(text(200)),
  codeOwner: z.optional(text(200)),
  slowStep: z.optional(text(2000)),
  key: digest,
  passedAlone: flag,
  failedAlone: flag,
  despiteFix: flag,
  noRetry: z.optional(z.enum(['race', 'snapshot'])),
  rerunSeconds: z.catch(z.optional(seconds), undefined),
  history: z.optional(
    z.object({
      state: z.enum(['new', 'failing', 'flaky', 'broken', 'order-dependent', 'recovered']),
      text: text(500),
      failsOnDefault: flag,
      unlike: flag,
      onlyHere: flag
    })
  ),
  reproduce: z.optional(text(4000))
})

const proof = z.object({
  id: text(10_000),
  key: digest,
  outcome: z.enum(PROOF_OUTCOMES),
  here: z.object({runs: count, failures: count}),
  text: text(1000)
})

const problemKind = z.enum([
  'no-report',
  'unreadable-report',
  'no-tests',
  'incomplete-run',
  'unexplained-exit',
  'build-error',
  'too-many-failures',
  'not-confirmed',
  'rerun-timeout',
  'before-rerun-failed',
  'cancelled'
])

const counts = z
  .object({total: count, passed: count, skipped: count, flaky: count, quarantined: count, failed: count})
  .check(z.refine(all => all.total === all.passed + all.skipped + all.flaky + all.quarantined + all.failed))

const run = z.object({
  key: z.string().check(z.minLength(1), z.maxLength(2000)),
  label: text(2000),
  workflow: z.optional(text(255)),
  startedAt: z.iso.datetime({offset: true}),
  commit,
  testedCommit: commit,
  dirty: flag,
  branch: z.optional(text(255)),
  pullRequest: z.optional(whole),
  onDefaultBranch: z.boolean(),
  mergeQueue: flag,
  variant: digest,
  id: z.optional(whole),
  attempt: z.optional(count)
})

const handedOver = z.object({
  result: z.object({
    version: z.literal(RESULT_VERSION),
    verdict: z.enum(['pass', 'fail']),
    completeness: z.enum(['verified', 'assumed']),
    assumptions: some(text(2000), 20),
    counts,
    problems: some(z.object({kind: z.catch(problemKind, 'incomplete-run'), message: text(4000)}), 50),
    tests: some(test, MOST_TESTS),
    proofs: z.optional(some(proof, 100)),
    fingerprint: z.optional(some(z.object({file: text(1000), keys: some(key, 3)}), 12)),
    relabelled: z.optional(some(z.object({key, formerKey: key}), 100_000)),
    longestTestMinutes: z.optional(count),
    advice: some(z.object({text: text(2000), yaml: z.optional(text(10_000))}), 21),
    artifacts: some(z.object({name: text(300), id: whole, page: z.optional(z.object({id: whole}))}), 5),
    run
  }),
  passed: z._default(z.array(z.string()), []),
  passedDigests: z.string().check(z.regex(/^[\w -]*$/))
})

/** Throws a plain message. The addresses of the run and of its artifacts are left out, to be made anew. */
export function parseHandedOver(bytes: Buffer): Recording {
  const json = tryParseJson(bytes.toString())
  if (json === undefined) throw new Error('it is not JSON')
  const parsed = handedOver.safeParse(json)
  if (parsed.success) return parsed.data
  const path = parsed.error.issues[0]?.path.join('.')
  if (path === 'result.version') throw new Error('another version of Flakegate wrote it')
  throw new Error(`it is not a valid result (at ${path || 'its root'})`)
}
