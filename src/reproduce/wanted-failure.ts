// Enough delay fails any test, so a search counts only the failure that it is after.
import {readFile} from 'node:fs/promises'
import {basename, resolve} from 'node:path'
import type {TestHistory} from '../history/test-history.ts'
import {type Failure, locate, printLocation, statementOf} from '../results/failure.ts'
import type {ResultTest} from '../results/result.ts'
import {gaveUp, signatureOf, withoutVarying} from '../results/same-failure.ts'
import type {TestIdentity} from '../results/test.ts'
import {duration} from '../settings/values.ts'
import {unique} from '../system/collections.ts'
import {projectFiles} from '../system/glob.ts'

export type IsWanted = (failure: Failure) => boolean

export interface Wanted {
  /** Without it, any failure that a delay brings will do. */
  readonly isWanted?: IsWanted
  /** How long the test waited in the wanted failure, if that is a time-out. */
  readonly limitMs?: number
  /** Texts that may name the kind at fault, the most telling first. */
  readonly hints: readonly string[]
}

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
/** History keeps no more of a message than this, and the rest is mostly a dump of some object. */
const COMPARED_CHARACTERS = 200
const SHARED_WORDS = 3 / 4
const LEADING_LOCATION = /^\S{1,300}\.\w{1,6}:\d+(?::\s*|\s+|$)/
/** A `file:line` that has not been cut short. */
const LINE = /(?<![\w.-])[\w.-]{1,100}\.[a-z]{1,6}:\d+(?![\d…])/g
const WAITED = /\b(?:after|within|of|timeout) \(?(\d[\d.hm]{0,20} ?(?:ms|s|m|h|seconds?|minutes?))\b/i

const locationOf = (failure: Failure): string => printLocation(failure.location ?? locate(failure))
const plainly = (failure: Failure): string => withoutVarying(failure).replace(LEADING_LOCATION, '')
const tokensOf = (text: string): string[] => unique(text.match(/[\p{L}\p{N}]+/gu) ?? [])

const linesIn = (failure: Failure): string[] => [locationOf(failure), ...(withoutVarying(failure).match(LINE) ?? [])]

/** The same lines, and nearly the same words. Gomega gives the line of a wait, and names that of the check inside it. */
export function failureLike(wanted: Failure): IsWanted {
  const words = tokensOf(plainly(wanted).slice(0, COMPARED_CHARACTERS))
  return failure => {
    const said = new Set(tokensOf(plainly(failure)))
    const shared = words.filter(word => said.has(word)).length
    return linesIn(wanted).every(line => linesIn(failure).includes(line)) && shared >= SHARED_WORDS * words.length
  }
}

/** A cause in history, whose text may be cut short or redacted. */
export function causeLike({signature, text}: {readonly signature: string; readonly text: string}): IsWanted {
  const isLike = failureLike({message: text})
  return failure => signatureOf(failure) === signature || (text !== '' && isLike(failure))
}

/** `--failure`: a part of the message, its `file:line`, or both. */
export function textLike(text: string): IsWanted {
  const wanted = {message: text.replace(/^\s*\[FAILED\]/, '')}
  if (locationOf(wanted) !== '' && LEADING_LOCATION.test(statementOf(wanted))) return failureLike(wanted)
  const isPasted = locationOf(wanted) === '' ? () => false : failureLike({...wanted, detail: wanted.message})
  return failure =>
    isPasted(failure) ||
    `${locationOf(failure)}: ${statementOf(failure)}`.includes(statementOf(wanted)) ||
    withoutVarying(failure).includes(withoutVarying(wanted))
}

/** How long the test waited before it gave up, if it did. Where its words give no time, that is `seconds`. */
export function limitOf(failure: Failure, seconds = 0): number | undefined {
  if (!gaveUp(failure)) return undefined
  const words = statementOf(failure).slice(0, COMPARED_CHARACTERS)
  return duration.parse(WAITED.exec(words)?.[1] ?? '') ?? (1000 * seconds || undefined)
}

export async function wantedOf(test: TestIdentity, sources: Sources, root: string): Promise<Wanted> {
  const {inResult, testHistory} = sources
  const wanted = wantedIn(sources)
  const failures = wanted.map(({failure}) => failure)
  const limits = failures.flatMap(failure => limitOf(failure) ?? [])
  const facts = (testHistory?.causes ?? []).flatMap(({facts}) => facts ?? [])
  const leads = [...(inResult?.leads ?? []), ...facts.flatMap(({leads}) => leads ?? [])].map(
    ({text, quote = ''}) => `${text} ${quote}`
  )
  // A result's notes name the step that failed.
  const steps = [...(inResult?.notes ?? []), ...facts.map(({slowStep}) => slowStep)]
  return {
    isWanted: wanted.length > 0 ? failure => wanted.some(({matches}) => matches(failure)) : undefined,
    limitMs: limits.length > 0 ? Math.min(...limits) : undefined,
    hints: [
      failures.map(statementOf).join('\n'),
      [...leads, ...steps].join('\n'),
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
