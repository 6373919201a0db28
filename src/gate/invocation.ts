// What one invocation adds to the step's verdict.
import type {Proof} from '../results/proof.ts'
import {type Assumption, type Note, type Remark, some} from '../results/reasons.ts'
import type {Counts, ResultAttempt, ResultInvocation, ResultTest} from '../results/result.ts'
import {countRun, hasPassed, hasRun} from '../results/status.ts'
import type {Problem, TestCase} from '../results/test.ts'
import {assumptionsOf} from './assumptions.ts'
import {type Candidate, countedRepeats} from './candidates.ts'
import {failedAlone} from './contexts.ts'
import {type FailedTest, failedTests, passedAlone, tooManyFailures} from './failed-tests.ts'
import {isCertain, unrunIn} from './gaps.ts'
import type {Ledger, TrackedAttempt} from './ledger.ts'
import type {Findings} from './loop.ts'
import type {Policy} from './policy.ts'
import {proofsOf} from './proof.ts'
import {answerFor, blocksChange, flakedInRepeats, repeatNote, repeatRemarks} from './repeat-answer.ts'
import {wayToCatch} from './state.ts'

/** Command lines for a person, where Flakegate holds the runner's own command. */
export interface HandCommands {
  reproduce?(test: TestCase, seed: string | undefined): string | undefined
  bisect?(test: TestCase, seed: string | undefined): string | undefined
}

interface Caught extends Pick<ResultInvocation, 'runner' | 'command' | 'folder'> {
  /** From 1, in the order of their start. */
  readonly number: number
  /** Equal for commands that run their tests alike, whichever of them they choose. */
  readonly conditions: string
  /** Equal for the same command, however much it prints. */
  readonly words: string
}

export interface Invocation extends Findings {
  readonly byHand: HandCommands
  /** It need run no test: the runner or the script allows that, or it is a server. */
  readonly mayBeEmpty?: boolean
  /** Set if it was caught in a script. */
  readonly caught?: Caught
}

export type JudgedTest = Omit<ResultTest, 'notes'> & {readonly reasons: readonly Note[]}

export interface Assessment {
  readonly blocks: boolean
  readonly counts: Counts
  readonly tests: readonly JudgedTest[]
  readonly problems: readonly Problem[]
  readonly assumed: readonly Assumption[]
  readonly remarks: readonly Remark[]
  readonly proofs: readonly Proof[]
}

type Listed = FailedTest & {readonly candidate?: Candidate}

/** Whether any test ran is asked of the step as a whole, since one package or suite may have none. */
export function assess(invocation: Invocation): Assessment {
  const {state, repeats, overwritten} = invocation
  const {policy, abilities} = state
  const all = listedTests(invocation)
  const problems = problemsOf(invocation, all)
  const remarks = repeats ? repeatRemarks(repeats, policy) : []
  if (abilities.selects === 'everything' && state.rounds > 1)
    remarks.push({code: 'whole-reruns', fix: wayToCatch(abilities)})
  if (overwritten.length > 0) remarks.push({code: 'overwritten', files: some(overwritten)})
  return {
    blocks: problems.length > 0 || all.some(({blocks}) => blocks),
    counts: count(state.ledger, all),
    tests: all.map(listed => toJudgedTest(listed, invocation)),
    problems,
    assumed: assumptionsOf(state, all),
    remarks,
    proofs: proofsOf(state, repeats)
  }
}

/** `Invocation 2 (ginkgo in test/e2e)`. */
export function nameOf({number, runner, folder}: Pick<Caught, 'number' | 'runner' | 'folder'>): string {
  return `Invocation ${number} (${runner}${folder === '.' ? '' : ` in ${folder}`})`
}

/** A test that passed its first run is listed only if it blocks, or has flaked in its repeats. */
function listedTests({state, repeats}: Findings): Listed[] {
  const {ledger, policy} = state
  const listed = new Map<number, Listed>(failedTests(state).map(failed => [failed.index, failed]))
  for (const chosen of repeats?.candidates ?? []) {
    const {index} = chosen
    const failed = listed.get(index)
    // It may have failed in a round that its repeats know nothing of: a script's earlier try, or its last run.
    if (failed?.blocks) continue
    const test = (!failed?.isCovered && ledger[index]) || chosen.test
    const candidate = {...chosen, test}
    const blocks = blocksChange(candidate, policy)
    if (!blocks && !failed && !flakedInRepeats(candidate)) continue
    const failsAlways = blocks && answerFor(candidate, policy.repeats) === 'fails-every-repeat'
    const verdict = failsAlways ? 'failed' : blocks || !failed ? 'flaky' : failed.verdict
    listed.set(index, {index, test, isCovered: false, notes: [], ...failed, verdict, blocks, candidate})
  }
  return [...listed.values()]
}

function problemsOf({state, caught}: Invocation, all: readonly FailedTest[]): Problem[] {
  const {ledger, abilities} = state
  const tooMany = tooManyFailures(state, all)
  // A script may well list its tests in a dry run before it runs them.
  const own = state.problems.filter(({kind}) => !caught || kind !== 'no-tests')
  const problems = [...own, ...state.thresholds.slice(0, 1), ...(tooMany ? [tooMany] : [])]
  const fix = problems.length > 0 ? 'other-problem' : abilities.selects === 'exactly' ? 'runner' : wayToCatch(abilities)
  for (const gap of state.gaps.filter(isCertain)) {
    problems.push({kind: 'incomplete-run', code: 'never-ran', ...unrunIn(ledger, gap), fix})
  }
  const quarantinedOnly = all.length > 0 && all.every(({verdict}) => verdict === 'quarantined')
  if (!abilities.runnerKnown && quarantinedOnly && !ledger.some(hasPassed) && !ledger.every(hasRun)) {
    problems.push({kind: 'incomplete-run', code: 'cut-by-quarantined'})
  }
  return problems
}

function count(ledger: Ledger, all: readonly FailedTest[]): Counts {
  const of = (wanted: FailedTest['verdict']): number => all.filter(({verdict}) => verdict === wanted).length
  const ran = countRun(ledger)
  return {
    total: ledger.length,
    passed: ran - all.length,
    skipped: ledger.length - ran,
    flaky: of('flaky'),
    quarantined: of('quarantined'),
    failed: of('failed')
  }
}

function toJudgedTest(listed: Listed, {state, rounds, byHand, caught}: Invocation): JudgedTest {
  const {test, verdict, blocks, noRetry, candidate} = listed
  const {id, suite, classname, name, file, line} = test
  const toAttempt = ({status, seconds, message, detail, location, round: index = 1}: TrackedAttempt): ResultAttempt => {
    const {attempt = index, invocation} = rounds[index - 1] ?? {}
    return {status, seconds, message, detail, location, attempt, invocation}
  }
  const repeats = candidate ? countedRepeats(candidate) : []
  const attempts = test.attempts.filter(({setAside}) => !setAside)
  const bisect = test.inSuite === 'fails' ? byHand.bisect?.(test, state.first.seed) : undefined
  const passedRepeatInSuite = repeats.some(({status, context}) => status === 'passed' && context.scope === 'all')
  return {
    ...{id, suite, classname, name, file, line, verdict, blocks, noRetry},
    attempts: [...attempts.map(toAttempt), ...repeats.map(attempt => ({...toAttempt(attempt), repeat: true}))],
    reasons: notesOn(listed, state.policy, bisect !== undefined),
    passedAlone: (!noRetry && !passedRepeatInSuite && passedAlone(test, state)) || undefined,
    failedAlone: failedAlone(test, state.ledger, rounds) || undefined,
    rerunSeconds: test.rerunMs && Math.round(test.rerunMs) / 1000,
    reproduce: bisect ?? byHand.reproduce?.(test, state.first.seed),
    invocation: caught?.number
  }
}

/** Why a test is excused, or why it blocks. */
function notesOn(listed: Listed, policy: Policy, canBisect: boolean): Note[] {
  const {test, verdict, blocks, noRetry, candidate} = listed
  const {onFlaky} = policy
  const notes: Note[] = candidate?.because ? [repeatNote(candidate, policy)] : []
  if (test.inSuite === 'fails') notes.push({code: 'fails-in-suite', canBisect, files: test.putBack})
  notes.push(...listed.notes)
  if (test.retriedByScript && verdict === 'flaky') notes.push({code: 'script-retried'})
  if (!blocks) return notes
  if (noRetry) notes.push({code: noRetry})
  if (listed.failsEveryFirstAttempt) notes.push({code: 'fails-every-first-attempt'})
  if (verdict === 'flaky' && (onFlaky === 'known' || onFlaky === 'fail'))
    notes.push({code: 'on-flaky', policy: onFlaky})
  if (test.missed) notes.push({code: 'missed'})
  if (test.ranWithout !== undefined && verdict === 'failed') notes.push({code: 'ran-without', test: test.ranWithout})
  return notes
}
