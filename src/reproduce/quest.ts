// What is known of the failure that a search is after.
import {readFile} from 'node:fs/promises'
import {basename, resolve} from 'node:path'
import type {TestHistory} from '../history/test-history.ts'
import {type Failure, locate, statementOf} from '../results/failure.ts'
import type {ResultTest} from '../results/result.ts'
import type {TestIdentity} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {projectFiles} from '../system/glob.ts'
import type {Quest} from './recipe-search.ts'
import {causeLike, failureLike, type IsWanted, limitOf, textLike} from './wanted-failure.ts'

/** The first that is given says which failure counts. */
export interface Sources {
  /** `--failure`. */
  readonly text?: string
  /** The test in a result file. */
  readonly inResult?: ResultTest
  readonly testHistory?: TestHistory
}

/** The statement that failed, and those that lead up to it. */
const SOURCE_LINES = {before: 12, after: 3}
const MOST_NAMESAKES = 5

export async function questFor(
  test: TestIdentity,
  sources: Sources,
  root: string
): Promise<Pick<Quest, 'isWanted' | 'limitMs' | 'hints'>> {
  const {inResult, testHistory} = sources
  const wanted = wantedIn(sources)
  const failures = wanted.map(({failure}) => failure)
  const limits = failures.flatMap(failure => limitOf(failure) ?? [])
  // A result's notes name the step that failed.
  const leads = [...(inResult?.leads ?? []).map(({text, quote = ''}) => `${text} ${quote}`), ...(inResult?.notes ?? [])]
  const recurring = (testHistory?.causes ?? []).flatMap(({facts}) => [
    facts?.slowStep ?? '',
    ...(facts?.leads ?? []).map(({text, quote = ''}) => `${text} ${quote}`)
  ])
  return {
    isWanted: wanted.length > 0 ? failure => wanted.some(({matches}) => matches(failure)) : undefined,
    limitMs: limits.length > 0 ? Math.min(...limits) : undefined,
    hints: [
      failures.map(statementOf).join('\n'),
      [...leads, ...recurring].join('\n'),
      (await Promise.all(failures.map(failure => linesAround(failure, test, root)))).join('\n'),
      test.name
    ]
  }
}

function wantedIn({text, inResult, testHistory}: Sources): {failure: Failure; matches: IsWanted}[] {
  if (text !== undefined) return [{failure: {message: text}, matches: textLike(text)}]
  const failed = inResult?.attempts.filter(({status}) => status === 'failed') ?? []
  if (failed.length > 0) return failed.map(failure => ({failure, matches: failureLike(failure)}))
  const causes = testHistory?.causes ?? []
  // A failure that never passed on a retry was more likely some change's own fault.
  const flaky = causes.filter(({defaultBranchFlakes, pullRequests}) => defaultBranchFlakes + pullRequests.length > 0)
  return (flaky.length > 0 ? flaky : causes).map(cause => ({failure: {message: cause.text}, matches: causeLike(cause)}))
}

/** The texts of the files that a failure's location may mean, which has only their name. */
export async function sourcesNamed(name: string, {file}: TestIdentity, root: string): Promise<string[]> {
  const paths = file && basename(file) === name ? [resolve(root, file)] : await projectFiles(root, [`**/${name}`])
  const some = unique(paths).sort().slice(0, MOST_NAMESAKES)
  return Promise.all(some.map(path => readFile(path, 'utf8').catch(() => '')))
}

async function linesAround(failure: Failure, test: TestIdentity, root: string): Promise<string> {
  const {file, line = 0} = failure.location ?? locate(failure) ?? {}
  const texts = file ? await sourcesNamed(file, test, root) : []
  const around = (text: string): string[] =>
    text.split('\n').slice(Math.max(0, line - SOURCE_LINES.before), line + SOURCE_LINES.after)
  return texts.flatMap(around).join('\n')
}
