import {mergedProof, type ReadFile, readerOf} from '../../change/fingerprint.ts'
import type {ProofEntry} from '../../history/format.ts'
import type {History} from '../../history/test-history.ts'
import type {Result} from '../../results/result.ts'
import type {Log} from '../../system/log.ts'
import {plural} from '../../system/text.ts'
import type {Revise} from '../client.ts'
import {type Conversation, writeOnGitHub} from '../conversation.ts'
import {keyOf} from '../markers.ts'
import type {Workflow} from '../workflow.ts'
import {explainChange, OUR_WORDS, readIssueBody, renderIssueBody, renderIssueTitle, surround} from './body.ts'
import {digestOfFixes, type FiledIssue, type Fixes, type IssueChange, markFor, planIssues} from './plan.ts'

/** What the list, the search and a new issue all give. */
interface ApiIssue {
  readonly number: number
  readonly title: string
  readonly body?: string | null
  readonly state: string
  readonly state_reason?: string | null
  readonly closed_at: string | null
  readonly user: {readonly login: string} | null
  readonly pull_request?: object
}

const LABEL = 'flaky-test'
const MOST_NEW = 5
const MOST_CHANGES = 10

/** Opens, updates, closes and reopens issues so that they agree with history. `root` holds the code that ran. Never throws. */
export async function updateIssues(
  history: History,
  result: Result,
  workflow: Workflow,
  log: Log,
  root?: string
): Promise<void> {
  if (workflow.readOnly) return
  await writeOnGitHub(workflow, 'issues', log, async conversation => {
    if (history.testHistories().length === 0) return
    const labelled = await findIssues(conversation)
    const lacksOne = planIssues(history, labelled).openings.length > 0
    const filed = distinct([...(lacksOne ? await findUnlabelled(conversation) : []), ...labelled])
    const anyOpen = filed.some(({state}) => state === 'open')
    const fixes = anyOpen ? await findFixes(conversation, history, result, root) : undefined
    for (const change of planIssues(history, filed, fixes).changes.slice(0, MOST_CHANGES))
      await apply(conversation, change, log)
    const run = `${workflow.runId}.${workflow.runAttempt}`
    const left = planIssues(history, await openNew(conversation, filed, {history, result, run}, log))
    for (const {issue, original} of left.duplicates.slice(0, MOST_CHANGES)) await dismiss(conversation, issue, original)
    if (left.openings.length > 0) {
      log.notice(
        `A run opens at most ${MOST_NEW} issues. Later runs will open ${plural(left.openings.length, 'more issue')}.`
      )
    }
  })
}

/** Only a run of the default branch tells what that has. A job that collects results may have no checkout. */
async function findFixes({client, repo}: Conversation, history: History, {run}: Result, root?: string): Promise<Fixes> {
  const fixes = new Map<string, ProofEntry>()
  if (!run.onDefaultBranch || run.mergeQueue) return fixes
  const download: ReadFile = path =>
    client.rest.repos.getContent({...repo, path, ref: run.commit}).then(
      ({data}) => ('content' in data ? Buffer.from(data.content, 'base64').toString() : undefined),
      () => undefined
    )
  for (const testHistory of history.testHistories().filter(({state}) => state !== 'recovered')) {
    const proof = await mergedProof(testHistory, root === undefined ? download : readerOf(root))
    if (proof) fixes.set(testHistory.key, proof)
  }
  return fixes
}

async function findIssues({client, repo, author}: Conversation): Promise<FiledIssue[]> {
  const creator = await author()
  const query = {...repo, creator, labels: LABEL, state: 'all', per_page: 100} as const
  return distinct(writtenBy(creator, await client.paginate(client.rest.issues.listForRepo, query)))
}

/** People remove labels. Search lags and is often refused, so it only keeps such an issue from being opened again. */
async function findUnlabelled({client, repo, author}: Conversation): Promise<FiledIssue[]> {
  const q = `repo:${repo.owner}/${repo.repo} is:issue -label:${LABEL} in:body "${OUR_WORDS}"`
  const reply = await client.request('GET /search/issues', {q, per_page: 100}).catch(() => undefined)
  return writtenBy(await author(), reply?.data.items ?? [])
}

function writtenBy(author: string, issues: readonly ApiIssue[]): FiledIssue[] {
  return issues.filter(issue => issue.user?.login === author && !issue.pull_request).flatMap(readIssue)
}

function readIssue({number, title, body, state, state_reason, closed_at}: ApiIssue): FiledIssue[] {
  const content = readIssueBody(body)
  const closed = state_reason === 'not_planned' || state_reason === 'duplicate' ? 'dismissed' : 'closed'
  const own = {number, title, closedAt: closed_at ?? undefined}
  return content ? [{...content, ...own, state: state === 'open' ? 'open' : closed}] : []
}

function distinct(issues: readonly FiledIssue[]): FiledIssue[] {
  return [...new Map(issues.map(issue => [issue.number, issue])).values()]
}

/**
 * Gives the issues that there are afterwards. The jobs of a matrix come to the same conclusions at the same time,
 * so each looks again just before it opens one, and all share the cap.
 */
async function openNew(
  conversation: Conversation,
  known: readonly FiledIssue[],
  {history, result, run}: {readonly history: History; readonly result: Result; readonly run: string},
  log: Log
): Promise<readonly FiledIssue[]> {
  const {client, repo} = conversation
  const failedNow = new Set(result.tests.map(test => test.id))
  let filed = known
  const next = (): {title: string; body: string} | undefined => {
    if (filed.filter(issue => issue.mark.run === run).length >= MOST_NEW) return undefined
    const {openings} = planIssues(history, filed)
    const opening = openings.find(one => one.testHistories.some(({id}) => failedNow.has(id))) ?? openings[0]
    if (!opening) return undefined
    const {testHistories, cause} = opening
    const title = renderIssueTitle(testHistories)
    const mark = markFor(testHistories, title, {tests: [], cause, run})
    return {title, body: renderIssueBody(testHistories, mark, {above: '', below: ''})}
  }
  const lookAgain = async (): Promise<void> => {
    filed = distinct([...filed, ...(await findIssues(conversation))])
  }
  const revise: Revise = () => lookAgain().then(next)
  if (!next()) return filed
  for (let count = 0; count < MOST_NEW && next(); count++) {
    const {data} = await client.rest.issues.create({...repo, title: '', labels: [LABEL], request: {revise}})
    if (!data) break
    if (data.user) conversation.wroteAs(data.user.login)
    filed = [...filed, ...readIssue(data)]
    log.info(`Opened ${data.html_url}`)
  }
  await lookAgain()
  return filed
}

async function apply({client, repo}: Conversation, change: IssueChange, log: Log): Promise<void> {
  const {kind, issue, testHistories, fixes} = change
  const target = {...repo, issue_number: issue.number}
  const title = renderIssueTitle(testHistories)
  const proved = fixes ? digestOfFixes(testHistories, fixes) : issue.mark.proved
  const mark = {...markFor(testHistories, title, issue.mark), recovered: kind === 'close' && !fixes, proved}
  const renamed = keyOf(issue.title) !== issue.mark.title
  const {data} = await client.rest.issues.update({
    ...target,
    body: renderIssueBody(testHistories, mark, issue),
    ...(renamed ? {} : {title}),
    ...(kind === 'close' ? {state: 'closed', state_reason: 'completed'} : {}),
    ...(kind === 'reopen' ? {state: 'open', state_reason: 'reopened'} : {})
  })
  if (kind === 'update') return
  log.info(`${kind === 'close' ? 'Closed' : 'Reopened'} ${data.html_url}`)
  await client.rest.issues.createComment({...target, body: explainChange(change)})
}

/** Closes a duplicate and removes its marker, so that later runs ignore it. */
async function dismiss({client, repo}: Conversation, issue: FiledIssue, original: number): Promise<void> {
  const body = surround(`Duplicate of #${original}, which another job opened at the same time.`, issue)
  const target = {...repo, issue_number: issue.number}
  await client.rest.issues.update({...target, body, state: 'closed', state_reason: 'not_planned'})
}
