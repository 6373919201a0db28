import type {Result, ResultTest} from '../results/result.ts'
import {variablesByName} from '../secrets/commands.ts'
import {redactDeeply, type Secrets} from '../secrets/secrets.ts'

/** Takes secrets out of every text of a result. The run's identity and the artifacts' links are GitHub's, and stay. */
export function redactResult(result: Result, secrets: Secrets): Result {
  const tests = result.tests.map(test =>
    test.reproduce ? {...test, reproduce: variablesByName(test.reproduce)} : test
  )
  const clean = redactDeeply({...result, tests}, secrets.redact)
  const keyed = clean.tests.map((test, index) => withDigestsOf(tests[index] ?? test, test))
  return {...clean, tests: keyed, run: result.run, artifacts: result.artifacts}
}

/** History knows tests and failures by these digests, which a user's pattern may happen to match. */
function withDigestsOf({key, attempts}: ResultTest, test: ResultTest): ResultTest {
  return {...test, key, attempts: test.attempts.map((one, index) => ({...one, signature: attempts[index]?.signature}))}
}
