import {mkdir, mkdtemp, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import type {Recording} from '../../history/recording.ts'
import {testKey} from '../../history/stored-names.ts'
import type {Result, ResultTest} from '../../results/result.ts'
import {digest} from '../../system/digest.ts'
import {shorten} from '../../system/text.ts'
import {type Artifacts, artifactName} from '../artifacts/artifacts.ts'

export const RESULT_PREFIX = 'flakegate-result'
export const RESULT_FILE = 'result.json'
export const RESULT_BYTES = 10_000_000
export const MOST_TESTS = 1000
const TESTS_BYTES = 4_000_000
const IDS_BYTES = 2_000_000
const MOST_PASSED = 300_000

/** Leaves a job's result for a collect job. Rejects if the upload fails. */
export async function handOver(recording: Recording, artifacts: Artifacts, scratch: string): Promise<void> {
  await mkdir(scratch, {recursive: true})
  const dir = await mkdtemp(join(scratch, 'result-'))
  const {name, text} = packResult(recording)
  await writeFile(join(dir, RESULT_FILE), text)
  await artifacts.upload(name, dir, [RESULT_FILE])
}

export function packResult({result, passed, passedDigests}: Recording): {name: string; text: string} {
  // History keeps the ids of the default branch's tests. For all else a key will do.
  const named = result.run.onDefaultBranch && Buffer.byteLength(JSON.stringify(passed)) <= IDS_BYTES
  const keys = [...(named ? [] : passed.map(testKey)), ...(passedDigests ? passedDigests.split(' ') : [])]
  keys.splice(MOST_PASSED)
  const content = {result: abridge(result), passed: named ? passed : [], passedDigests: keys.join(' ')}
  const name = `${artifactName(RESULT_PREFIX, result.run)}-${digest(result.run.label, 6)}`
  return {name, text: JSON.stringify(content)}
}

/** The job and attempt that an artifact's name tells, which is all there is to know of one that cannot be read. */
export function originOfName(name: string): {job: string; attempt: number} | undefined {
  const [, attempt, job] = /-attempt(\d+)-[\da-f]{8}-([\w-]{6})$/.exec(name) ?? []
  return job === undefined ? undefined : {job, attempt: Number(attempt)}
}

/** The counts and the verdict stay whole. Of very many tests, those that block come first. */
function abridge(result: Result): Result {
  let room = TESTS_BYTES
  const tests = result.tests
    .toSorted((a, b) => Number(b.blocks) - Number(a.blocks))
    .slice(0, MOST_TESTS)
    .map(abridgeTest)
    .filter(test => {
      room -= Buffer.byteLength(JSON.stringify(test))
      return room >= 0
    })
  const problems = result.problems.slice(0, 50).map(({kind, message}) => ({kind, message: shorten(message, 4000)}))
  const text = `Only ${tests.length} of the ${result.tests.length} tests of ${result.run.label} that did not pass are listed.`
  const advice = [...(tests.length < result.tests.length ? [{text}] : []), ...result.advice.slice(0, 20)]
  return {...result, problems, tests, advice}
}

/** The first failure stays whole, since history takes its example from it. */
function abridgeTest(test: ResultTest): ResultTest {
  const first = test.attempts.find(attempt => attempt.status === 'failed')
  const attempts = test.attempts.map(attempt =>
    attempt === first ? attempt : {...attempt, message: shorten(attempt.message, 500), detail: undefined}
  )
  return {...test, attempts}
}
