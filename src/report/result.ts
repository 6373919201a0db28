// The gate's verdict as the result, in which each reason stands beside its words.

import type {Verdict} from '../gate/judge.ts'
import {worstProofs} from '../results/proof.ts'
import {RESULT_VERSION, type Result, type RunIdentity} from '../results/result.ts'
import {redactAll} from '../secrets/redacted.ts'
import type {Secrets} from '../secrets/secrets.ts'
import {describeProblem} from './problems.ts'
import {withText} from './proofs.ts'
import {describeAssumption, describeNote, describeRemark} from './reasons.ts'

/** Wording shortens names and messages, which could leave half a secret. So this comes first. */
export function redactReasons(verdict: Verdict, secrets: Secrets): Verdict {
  const {problems, assumed, remarks} = verdict
  return {
    ...verdict,
    ...redactAll({problems, assumed, remarks}, secrets).value,
    tests: verdict.tests.map(test => ({...test, reasons: redactAll(test.reasons, secrets).value}))
  }
}

export function toResult(verdict: Verdict, run: RunIdentity): Result {
  const assumed = once(verdict.assumed, describeAssumption)
  const problems = verdict.problems.map(({problem, invocation}) => ({
    ...problem,
    message: (invocation && problem.kind !== 'cancelled' ? `${invocation}: ` : '') + describeProblem(problem)
  }))
  return {
    version: RESULT_VERSION,
    verdict: verdict.blocks ? 'fail' : 'pass',
    completeness: assumed.length > 0 ? 'assumed' : 'verified',
    assumptions: assumed.map(describeAssumption),
    assumed,
    counts: verdict.counts,
    problems: once(problems, problem => problem.message),
    tests: verdict.tests.map(test => ({...test, notes: test.reasons.map(describeNote)})),
    invocations: verdict.invocations,
    proofs: verdict.proofs.length > 0 ? worstProofs(verdict.proofs).map(withText) : undefined,
    advice: once(verdict.remarks, describeRemark).map(remark => ({...remark, text: describeRemark(remark)})),
    artifacts: [],
    run
  }
}

function once<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map(item => [keyOf(item), item])).values()]
}
