// From a job's result to the run that the store takes in.
import {exampleOf} from '../results/failure.ts'
import type {Result, ResultAttempt, ResultProof, ResultTest} from '../results/result.ts'
import {signatureOf} from '../results/same-failure.ts'
import {groupBy, remembering, unique} from '../system/collections.ts'
import {digest} from '../system/digest.ts'
import {shorten} from '../system/text.ts'
import {timeOf} from './calendar.ts'
import {factsIn} from './cause-facts.ts'
import {faultsOf, secondsLost} from './faults.ts'
import type {Outcome, Run, SearchEntry} from './format.ts'
import {keyOfTest, packIdentity, SCRIPT_KEYS, storedId, storedLabel, testKey} from './stored-names.ts'

/** More failures than this in one run say something of the run, and nothing of each test. */
const MASS_FAILURE = 100
const SIGNATURES_A_TEST = 5

/** One job's judgement, as history takes it in. */
export interface Recording {
  readonly result: Result
  /** Ids of the tests that passed cleanly. */
  readonly passed: readonly string[]
  /** More of them, whose ids hold a secret or take too much room: the `testKey` of each, separated by spaces. */
  readonly passedDigests?: string
}

/** A search for a recipe, with the key of its test. It is no run. */
export type Search = SearchEntry & {readonly key: string}

/** Runs to fold into a store. */
export interface Batch {
  readonly runs: readonly Run[]
  /** The ids of tests that have run on the default branch, which the runs know only by key. */
  readonly ids: readonly string[]
  readonly searches?: readonly Search[]
}

export function joinBatches(batches: readonly Batch[]): Batch {
  const searches = batches.flatMap(batch => batch.searches ?? [])
  const lists = unique(batches.map(batch => batch.ids))
  return {runs: batches.flatMap(batch => batch.runs), ids: unique(lists.flat()), searches}
}

/** Adds the digests that history knows tests and failures by. Redaction comes after this, and so changes none of them. */
export function withKeys(test: ResultTest): ResultTest {
  const attempts = test.attempts.map(attempt =>
    attempt.status === 'failed' ? {...attempt, signature: signatureIn(attempt)} : attempt
  )
  return {...test, key: keyOfTest(test), attempts}
}

export const signatureIn = (attempt: Pick<ResultAttempt, 'message' | 'detail' | 'signature'>): string =>
  attempt.signature ?? signatureOf(attempt)

/** A run that died before any test is no clean run. It is left out, unless it tells how the script's set-up went. */
function tellsAnything({result: {counts, tests}, passed, passedDigests = ''}: Recording): boolean {
  if (counts.total > counts.skipped) return true
  const keys = [...tests.map(keyOfTest), ...passed.map(testKey), ...passedDigests.split(' ')]
  return keys.some(key => SCRIPT_KEYS.includes(key))
}

export function batchOf(recordings: readonly Recording[], now: number): Batch {
  const keyOf = remembering(testKey)
  const kept = recordings.filter(tellsAnything)
  const ids = new Set<string>()
  for (const {result, passed} of kept.filter(({result}) => result.run.onDefaultBranch)) {
    for (const id of [...passed, ...result.tests.map(test => test.id)]) ids.add(storedId(id))
  }
  return {runs: kept.map(recording => runOf(recording, now, keyOf)), ids: [...ids].sort()}
}

function runOf({result, passed, passedDigests}: Recording, now: number, keyOf: (id: string) => string): Run {
  const {run, artifacts, counts} = result
  const tests = result.tests.flatMap(withoutRepeats)
  const mass = counts.failed > MASS_FAILURE ? tests.filter(test => test.verdict === 'failed') : []
  const listed = mass.length > 0 ? tests.filter(test => test.verdict !== 'failed') : tests
  const tested = run.testedCommit === run.commit ? undefined : run.testedCommit?.slice(0, 12)
  const repository = /^(https?:\/\/\S{1,300})\/actions\/runs\/\d/.exec(run.url ?? '')?.[1]
  return {
    key: digest(run.key, 10),
    at: timeOf(Math.min(Date.parse(run.startedAt), now)),
    label: storedLabel(run.label),
    workflow: run.workflow && storedLabel(run.workflow),
    variant: run.variant,
    commit: run.commit,
    tested: run.dirty ? 'dirty' : tested,
    branch: run.branch && shorten(run.branch, 100),
    pullRequest: run.pullRequest,
    onDefault: run.onDefaultBranch || undefined,
    mergeQueue: run.mergeQueue ? (result.verdict === 'pass' ? 'passed' : 'blocked') : undefined,
    runId: run.id,
    attempt: (run.attempt ?? 1) > 1 ? run.attempt : undefined,
    build: run.build && shorten(run.build, 100),
    repository,
    url: !repository && /^https?:\/\/\S{1,500}$/.test(run.url ?? '') ? run.url : undefined,
    artifactId: artifacts[0]?.id,
    longestTestMinutes: result.longestTestMinutes,
    outcomes: [...groupBy(listed, keyOfTest).values()].map(outcomeOf),
    faults: faultsOf(result),
    proofs: result.proofs?.flatMap(proofOf),
    fingerprint: result.fingerprint,
    relabelled: result.relabelled,
    massFailure: mass.length > 0 ? massFailureOf(mass, counts.failed) : undefined,
    passed: [...passed.map(keyOf), ...(passedDigests ? [passedDigests] : [])].join(' ')
  }
}

/** A test that one job did not run may have run in another. */
function proofOf(proof: ResultProof): NonNullable<Run['proofs']> {
  if (proof.outcome === 'not-run') return []
  const outcome = proof.outcome === 'proved' ? 'proved' : proof.outcome === 'unproved' ? 'open' : 'refuted'
  return [{key: keyOfTest(proof), outcome, text: shorten(proof.text, 500)}]
}

/** Repeats are no runs in history. A test that failed only in them is among those that passed. */
function withoutRepeats(test: ResultTest): ResultTest[] {
  const attempts = test.attempts.filter(attempt => !attempt.repeat)
  if (attempts.length === test.attempts.length) return [test]
  return attempts.some(attempt => attempt.status === 'failed') ? [{...test, attempts}] : []
}

function failuresOf(test: ResultTest): Pick<ResultAttempt, 'message' | 'detail' | 'signature'>[] {
  const failures = test.attempts.filter(attempt => attempt.status === 'failed')
  return failures.length > 0 ? failures : [{message: ''}]
}

const exampleFor = (test: ResultTest): string => exampleOf(failuresOf(test)[0] ?? {message: ''})

function massFailureOf(tests: readonly ResultTest[], failures: number): Run['massFailure'] {
  const alike = [...groupBy(tests.slice(0, MASS_FAILURE).map(exampleFor), String).values()]
  const example = alike.sort((a, b) => b.length - a.length)[0]?.[0] ?? ''
  return {failures, example, keys: tests.map(keyOfTest).join(' ')}
}

/** Of tests that share an id, the one that did worst speaks. */
function outcomeOf(namesakes: readonly ResultTest[]): Outcome {
  const test = namesakes.find(one => one.verdict !== 'flaky') ?? (namesakes[0] as ResultTest)
  const final = namesakes.some(one => one.noRetry !== undefined)
  return {
    ...packIdentity(test),
    verdict: final && test.verdict === 'flaky' ? 'failed' : test.verdict,
    signatures: unique(failuresOf(test).map(signatureIn)).slice(0, SIGNATURES_A_TEST),
    example: exampleFor(test),
    facts: factsIn(test),
    rerunSeconds: secondsLost(test),
    passedAlone: test.passedAlone || undefined,
    failedAlone: test.failedAlone || undefined,
    despiteFix: test.despiteFix || undefined,
    final: final || undefined
  }
}
