import type {ProofEntry} from '../../history/format.ts'
import {type History, mainCause, type TestHistory} from '../../history/test-history.ts'
import {saysNothing} from '../../results/failure.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {keyOf} from '../markers.ts'

/** What an issue's marker remembers. Tests, causes and titles are digests. */
export interface IssueMarker {
  readonly tests: readonly string[]
  readonly cause?: string
  /** The run that opened it. */
  readonly run: string
  /** Changes when there is something new to show. */
  readonly news?: string
  /** The title as we last set it, to tell whether a person has changed it. */
  readonly title?: string
  /** We closed it. */
  readonly recovered?: boolean
  /** The proved fixes that we last closed it on. */
  readonly proved?: string
}

/** An issue of ours. */
export interface FiledIssue {
  readonly number: number
  readonly title: string
  readonly mark: IssueMarker
  /** What people have written around our text. */
  readonly above: string
  readonly below: string
  /** `dismissed`: a person closed it as not planned, or as a duplicate. */
  readonly state: 'open' | 'closed' | 'dismissed'
  readonly closedAt?: string
}

export interface IssueChange {
  readonly kind: 'reopen' | 'close' | 'update'
  readonly issue: FiledIssue
  readonly testHistories: readonly TestHistory[]
  /** Set if it closes on these. */
  readonly fixes?: Fixes
}

/** The proved fixes that the default branch has, by the key of their test. */
export type Fixes = ReadonlyMap<string, ProofEntry>

interface IssuePlan {
  readonly duplicates: readonly {readonly issue: FiledIssue; readonly original: number}[]
  /** The most pressing first. */
  readonly changes: readonly IssueChange[]
  /** Costliest first. */
  readonly openings: readonly {readonly testHistories: readonly TestHistory[]; readonly cause?: string}[]
}

export function isFlaky({state}: TestHistory): boolean {
  return state === 'flaky' || state === 'order-dependent'
}

// Failures without a message have nothing in common.
function causeKey(testHistory: TestHistory): string | undefined {
  const cause = mainCause(testHistory)
  return cause && !saysNothing(cause.text) ? keyOf(cause.signature) : undefined
}

export function markFor(testHistories: readonly TestHistory[], title: string, earlier: IssueMarker): IssueMarker {
  const tests = unique([...testHistories.map(({id}) => keyOf(id)), ...earlier.tests])
  return {...earlier, tests, news: newsOf(testHistories), title: keyOf(title)}
}

/** Clean runs count in tens, or every run would edit every issue. */
function newsOf(testHistories: readonly TestHistory[]): string {
  const facts = testHistories.map(({id, state, flakes, failures, lastSeen, cleanRuns, recipe}) =>
    [id, state, flakes, failures, lastSeen, Math.floor(cleanRuns / 10), ...(recipe?.delays ?? [])].join(' ')
  )
  return keyOf(facts.sort().join('\n'))
}

/** A test stays with the issue that first listed it; a new one joins the issue for its cause, if there is one. */
export function planIssues(history: History, filed: readonly FiledIssue[], fixes: Fixes = new Map()): IssuePlan {
  const byTest = new Map<string, FiledIssue>()
  const byCause = new Map<string | undefined, FiledIssue>()
  const duplicates: {issue: FiledIssue; original: number}[] = []
  for (const issue of filed.toSorted((a, b) => a.number - b.number)) {
    const {tests, cause} = issue.mark
    const listed = tests.every(test => byTest.has(test)) ? byTest.get(tests[0] ?? '') : undefined
    const original = issue.state === 'open' ? (listed ?? byCause.get(cause)) : undefined
    if (original) duplicates.push({issue, original: original.number})
    for (const test of tests) if (!byTest.has(test)) byTest.set(test, original ?? issue)
    if (cause && !byCause.has(cause) && !original && issue.state !== 'dismissed') byCause.set(cause, issue)
  }

  const homes = groupBy(
    history.testHistories(),
    testHistory =>
      byTest.get(keyOf(testHistory.id)) ??
      byTest.get(keyOf(testHistory.formerId ?? testHistory.id)) ??
      (isFlaky(testHistory) ? byCause.get(causeKey(testHistory)) : undefined)
  )
  const changes = [...homes].flatMap(([issue, testHistories]): IssueChange[] => {
    if (issue && closesOnProof(issue, testHistories, fixes)) return [{kind: 'close', issue, testHistories, fixes}]
    const kind = issue && changeFor(issue, testHistories)
    return issue && kind ? [{kind, issue, testHistories}] : []
  })
  changes.sort((a, b) => Number(a.kind === 'update') - Number(b.kind === 'update'))
  const homeless = groupBy(homes.get(undefined)?.filter(isFlaky) ?? [], test => causeKey(test) ?? test)
  const openings = [...homeless].map(([key, testHistories]) => {
    return {testHistories, cause: typeof key === 'string' ? key : undefined}
  })
  return {duplicates, changes, openings}
}

export function digestOfFixes(testHistories: readonly TestHistory[], fixes: Fixes): string {
  return keyOf(JSON.stringify(testHistories.flatMap(({key}) => fixes.get(key)?.commit ?? []).sort()))
}

/** Once only: if it is open again after that, the flake has come back, or a person knows better. */
function closesOnProof({state, mark}: FiledIssue, testHistories: readonly TestHistory[], fixes: Fixes): boolean {
  const left = testHistories.filter(testHistory => testHistory.state !== 'recovered')
  const areFixed = left.length > 0 && left.every(({key, failsOnDefault}) => fixes.has(key) && !failsOnDefault)
  return state === 'open' && areFixed && mark.proved !== digestOfFixes(testHistories, fixes)
}

function changeFor(issue: FiledIssue, testHistories: readonly TestHistory[]): IssueChange['kind'] | undefined {
  const {state, mark, closedAt} = issue
  if (state === 'dismissed') return undefined
  if (state === 'closed') {
    // A person closes an issue with a fix, long before history has enough clean runs to agree.
    const returned = testHistories.some(test => isFlaky(test) && (mark.recovered || flakedAfter(test, closedAt)))
    return returned ? 'reopen' : undefined
  }
  // Open though we closed it: a person has reopened it, and knows better.
  if (testHistories.every(testHistory => testHistory.state === 'recovered')) return mark.recovered ? undefined : 'close'
  return newsOf(testHistories) === mark.news ? undefined : 'update'
}

// A pull request's hard failure may be its own doing.
function flakedAfter({recent}: TestHistory, time: string | undefined): boolean {
  return recent.some(
    ({at, verdict, pullRequest}) =>
      Date.parse(at) >= Date.parse(time ?? '') && (verdict === 'flaky' || pullRequest === undefined)
  )
}
