import {
  type Counts,
  RESULT_VERSION,
  type Result,
  type ResultAttempt,
  type ResultTest,
  type RunIdentity
} from '../results/result.ts'
import {countRun, hasPassed, hasRun} from '../results/status.ts'
import type {Problem, TestCase} from '../results/test.ts'
import {assumptionsOf} from './assumptions.ts'
import {howToFinish, wayToCatch} from './fixes.ts'
import {gapProblem} from './gaps.ts'
import {type Ledger, numbered, type TrackedAttempt} from './ledger.ts'
import type {Played} from './loop.ts'
import {contextNote, notesOn, repeatNote, vettingRemarks} from './notes.ts'
import {tooManyFailures} from './plan.ts'
import {answerFor, blocksChange, type Candidate} from './repeat.ts'
import {passedAlone, type Standing, standings} from './standing.ts'

/** The code of a problem that blocks, and that another part of the step's result explains. */
export const TOLD_ELSEWHERE = 'told-elsewhere'

/** Command lines for a person, where Flakegate holds the runner's own command. */
export interface HandCommands {
  reproduce?(test: TestCase, seed: string | undefined): string | undefined
  bisect?(test: TestCase, seed: string | undefined): string | undefined
}

interface VettedStanding extends Standing {
  readonly candidate?: Candidate
}

/** One invocation's verdict, by the five rules. */
export function judge(played: Played, commands: HandCommands, run: RunIdentity): Result {
  const {state, rules, abilities, vetting} = played
  const all = withRepeats(standings(state.ledger, rules.policy), played)
  const problems = allProblems(played, all)
  const assumptions = assumptionsOf(played, all)
  const ids = numbered(all.map(({test}) => test.id))
  const tests = all.map((judged, index) => toResultTest(judged, ids[index] ?? judged.test.id, played, commands))
  const advice = vetting ? vettingRemarks(vetting, rules) : []
  if (abilities.selects === 'everything' && state.rounds > 1) {
    advice.push(`Each rerun ran the whole of \`run\`. To rerun only what failed, ${wayToCatch(abilities)}.`)
  }
  return {
    version: RESULT_VERSION,
    verdict: problems.length > 0 || tests.some(test => test.blocks) ? 'fail' : 'pass',
    completeness: assumptions.length > 0 ? 'assumed' : 'verified',
    assumptions,
    counts: count(state.ledger, all),
    problems: problems.filter(({code}) => code !== TOLD_ELSEWHERE).map(({kind, message}) => ({kind, message})),
    tests,
    advice: advice.map(text => ({text})),
    artifacts: [],
    run
  }
}

/** A new test that passed its first run is listed only if a repeat failed. */
function withRepeats(all: readonly Standing[], {vetting, rules}: Played): readonly VettedStanding[] {
  const judged = new Map<number, VettedStanding>(all.map(standing => [standing.place, standing]))
  for (const candidate of vetting?.candidates ?? []) {
    const {place, test} = candidate
    const blocks = blocksChange(candidate, rules)
    if (!blocks && !judged.has(place)) continue
    const verdict = blocks && answerFor(candidate, rules.repeats) === 'fails-every-repeat' ? 'failed' : 'flaky'
    judged.set(place, {
      place,
      test,
      excuse: {kind: 'none'},
      noRetry: undefined,
      ...judged.get(place),
      verdict,
      blocks,
      candidate
    })
  }
  return [...judged.values()]
}

function allProblems({state, rules, abilities}: Played, all: readonly Standing[]): Problem[] {
  const {ledger} = state
  const tooMany = tooManyFailures(state, all, rules)
  const problems = [...state.problems, ...(tooMany ? [tooMany] : [])]
  const fix = problems.length > 0 ? 'Mend the other problem first.' : howToFinish(abilities)
  problems.push(...state.gaps.filter(gap => !gap.suspected).map(gap => gapProblem(ledger, gap, fix)))
  if (problems.length === 0 && !rules.allowEmpty && !ledger.some(test => hasRun(test) && !test.hook)) {
    const seen = ledger.length === 0 ? 'The reports hold no test' : 'Every test in the reports was skipped'
    const message = `${seen}. Check the command's filters and \`reports\`, or set allow-empty if this is expected.`
    problems.push({kind: 'no-tests', message})
  }
  const quarantinedOnly = all.length > 0 && all.every(({verdict}) => verdict === 'quarantined')
  if (!abilities.runnerKnown && quarantinedOnly && !ledger.some(hasPassed) && !ledger.every(hasRun)) {
    const message =
      'A quarantined test failed, others were skipped, and none passed, so its failure has probably cut the run ' +
      "short. Switch the runner's fail-fast off, or leave the quarantined test out of the run."
    problems.push({kind: 'incomplete-run', message})
  }
  return [...new Map(problems.map(problem => [problem.message, problem])).values()]
}

function count(ledger: Ledger, all: readonly Standing[]): Counts {
  const of = (verdict: Standing['verdict']): number => all.filter(standing => standing.verdict === verdict).length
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

function toResultTest(judged: VettedStanding, id: string, played: Played, commands: HandCommands): ResultTest {
  const {test, verdict, blocks, noRetry, candidate} = judged
  const {state, rules, abilities, rounds} = played
  const toAttempt = ({status, seconds, message, detail, round: attempt = 1}: TrackedAttempt): ResultAttempt => {
    const round = rounds[attempt - 1]?.number ?? attempt
    return {status, seconds, message, detail, attempt, round: round === attempt ? undefined : round}
  }
  const repeats = candidate?.repeats.filter(({status}) => status !== 'skipped') ?? []
  const failsInContext = test.inContext === 'fails'
  const bisect = failsInContext ? commands.bisect?.(test, state.seed) : undefined
  const passedRepeatInContext = candidate?.context !== undefined && repeats.some(({status}) => status === 'passed')
  return {
    id,
    suite: test.suite,
    classname: test.classname,
    name: test.name,
    file: test.file,
    line: test.line,
    verdict,
    blocks,
    attempts: [...test.attempts.map(toAttempt), ...repeats.map(attempt => ({...toAttempt(attempt), repeat: true}))],
    notes: [
      ...(failsInContext ? [contextNote(bisect !== undefined)] : []),
      ...(candidate ? [repeatNote(candidate, rules)] : []),
      ...notesOn(judged, rules.policy)
    ],
    passedAlone: (!noRetry && !passedRepeatInContext && passedAlone(test, state, abilities)) || undefined,
    noRetry,
    rerunSeconds: test.rerunMs && Math.round(test.rerunMs) / 1000,
    reproduce: bisect ?? commands.reproduce?.(test, state.seed)
  }
}
