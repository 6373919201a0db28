// What history and the quarantine list add to a result. Redaction comes after this.
import {mergedProof, readerOf} from '../change/fingerprint.ts'
import {historyNote} from '../history/note.ts'
import {withKeys} from '../history/recording.ts'
import {formerIds} from '../history/relabelled.ts'
import {testKey} from '../history/stored-names.ts'
import {quarantineAdvice} from '../quarantine/advice.ts'
import {ownerOf} from '../quarantine/excuse.ts'
import {isSpec} from '../results/labels.ts'
import type {Result, ResultTest} from '../results/result.ts'
import type {TestCase} from '../results/test.ts'
import {redactAll} from '../secrets/redacted.ts'
import type {Records} from './records.ts'

/** Adds what history knows to each listed test, and the keys that it knows them by. */
export async function withHistory(result: Result, records: Records): Promise<Result> {
  const {settings, host, entries, storedIdOf} = records
  const all = result.tests.length > 0 && !host.signal.aborted ? await records.history() : undefined
  const tests = result.tests.map(test => ({...withKeys(test), owner: ownerOf(entries, test, result.tests)}))
  if (!all) return {...result, tests}
  const annotate = async (test: ResultTest): Promise<ResultTest> => {
    const key = storedIdOf(test.id) === test.id ? test.key : testKey(storedIdOf(test.id))
    const history = historyNote(all, {...test, key}, host.run)
    // Only the default branch gives a relabelled spec's history its new key.
    if (!host.run.onDefaultBranch) return {...test, key, history}
    const testHistory = test.verdict === 'flaky' ? all.testHistory(test.id, key) : undefined
    const fix = testHistory && (await mergedProof(testHistory, readerOf(settings.root)))
    return {...test, history, despiteFix: fix && true}
  }
  return {...result, tests: await Promise.all(tests.map(annotate))}
}

/** Adds what history needs of changed labels on the default branch, and of a change's proofs elsewhere. */
export async function withChange(result: Result, tests: readonly TestCase[], records: Records): Promise<Result> {
  if (!records.host.run.onDefaultBranch || records.settings.record === 'never' || !tests.some(isSpec)) {
    return (await records.change)?.withProofs(result, tests) ?? result
  }
  const {content} = (await records.baseline()) ?? {}
  const moved = [...(content ? formerIds(content, tests) : [])]
  const relabelled = moved.map(([id, former]) => ({key: testKey(id), formerKey: testKey(former)}))
  return relabelled.length > 0 ? {...result, relabelled} : result
}

/** Adds advice on the quarantine list. */
export async function withAdvice(result: Result, tests: readonly TestCase[], records: Records): Promise<Result> {
  const {entries, host, now} = records
  if (entries.length === 0 && result.tests.length === 0) return result
  const fullRun = result.problems.length === 0
  // Advice quotes pieces of names and failures, and a piece of a secret would get past redaction.
  const quoted = {...result, tests: redactAll(result.tests, host.secrets).value}
  const advice = quarantineAdvice(entries, {
    result: quoted,
    tests,
    fullRun,
    history: await records.historyAtHand(),
    now
  })
  return {...result, advice: [...result.advice, ...advice]}
}
