import {setTimeout as sleep} from 'node:timers/promises'
import type {Result} from '../../results/result.ts'
import type {Log} from '../../system/log.ts'
import {type Revise, statusOfError} from '../client.ts'
import {type Conversation, writeOnGitHub} from '../conversation.ts'
import type {Workflow} from '../workflow.ts'
import {type CommentPart, holds, isComment, isNews, newestParts, partOf, partsIn, renderComment} from './body.ts'

interface Comment {
  readonly id: number
  readonly body?: string
  readonly user: {readonly login: string} | null
}

interface Thread extends Conversation {
  readonly number: number
}

const MOST_LEFTOVERS = 3
const QUIET_MS = 2000
const PATIENCE_MS = 75_000

/** Puts this job's part into the pull request's one comment. Never throws. */
export async function updateComment(result: Result, workflow: Workflow, log: Log): Promise<void> {
  const number = result.run.pullRequest
  if (number === undefined || workflow.readOnly || wasCalledOff(result)) return
  await writeOnGitHub(workflow, 'comment', log, conversation => publish({...conversation, number}, partOf(result)))
}

/** This step was cancelled, or the one that runs its tests was cancelled or skipped. */
function wasCalledOff({problems, tests}: Result): boolean {
  // In a matrix, one job's failure cancels the others, and is worth telling.
  if (tests.some(test => test.blocks && test.label !== undefined)) return false
  return problems.some(({kind, code}) => kind === 'cancelled' || (kind === 'incomplete-run' && code === 'earlier-step'))
}

/**
 * GitHub has no compare-and-swap, so another job can overwrite this one's part with what it read a moment earlier.
 * A job is done only once the comment has held its part, unchanged, for longer than such a moment.
 */
async function publish(thread: Thread, own: CommentPart): Promise<void> {
  let comments = await findComments(thread)
  let parts = comments.flatMap(comment => partsIn(comment.body))
  if (!isNews(own, parts)) return

  const giveUpAt = Date.now() + PATIENCE_MS
  let before = comments[0]?.body
  let slowest = 0
  // Each job removes its own duplicate and a few left by others. All removing all would spend the rate limit.
  const removable = comments.slice(1, 1 + MOST_LEFTOVERS).map(({id}) => id)
  for (let round = 1; ; round++) {
    const [first, ...extra] = comments
    parts = newestParts([...comments.flatMap(comment => partsIn(comment.body)), ...parts, own])
    const late = Date.now() > giveUpAt
    if (first && holds(first.body, parts)) {
      const duplicates = extra.filter(({id}) => removable.includes(id))
      if (first.body === before || late) return removeAll(thread, duplicates)
      before = first.body
    } else {
      if (late) throw new Error('other jobs kept overwriting it')
      const started = Date.now()
      const written = first ? await edit(thread, first, parts) : await create(thread, parts)
      if (written && !first) removable.push(written.id)
      before = written?.body
      slowest = Math.max(slowest, Math.min(Date.now() - started, 5000))
    }
    await sleep(QUIET_MS + slowest + Math.random() * 500 * Math.min(round, 8))
    comments = await findComments(thread)
  }
}

/** Oldest first. Jobs that found none at the same moment have made one each. */
async function findComments({client, repo, number, author}: Thread): Promise<Comment[]> {
  const all = await client.paginate(client.rest.issues.listComments, {...repo, issue_number: number, per_page: 100})
  const marked = all.filter(comment => isComment(comment.body))
  const login = marked.length > 0 ? await author() : undefined
  return marked.filter(comment => comment.user?.login === login).sort((a, b) => a.id - b.id)
}

async function create(thread: Thread, parts: readonly CommentPart[]): Promise<Comment | undefined> {
  const {client, repo, number} = thread
  const revise: Revise = async () => ((await findComments(thread)).length === 0 ? {} : undefined)
  const request = {...repo, issue_number: number, body: renderComment(parts), request: {revise}}
  const created: Comment | undefined = (await client.rest.issues.createComment(request)).data
  if (created?.user) thread.wroteAs(created.user.login)
  return created
}

async function edit(thread: Thread, {id}: Comment, parts: readonly CommentPart[]): Promise<Comment | undefined> {
  const {client, repo} = thread
  const revise: Revise = async () => {
    const now = (await findComments(thread)).find(comment => comment.id === id)
    return !now || holds(now.body, parts) ? undefined : {body: renderComment([...partsIn(now.body), ...parts])}
  }
  return (await client.rest.issues.updateComment({...repo, comment_id: id, body: '', request: {revise}})).data
}

async function removeAll({client, repo}: Thread, comments: readonly Comment[]): Promise<void> {
  for (const {id} of comments) {
    await client.rest.issues.deleteComment({...repo, comment_id: id}).catch((error: unknown) => {
      if (statusOfError(error) !== 404) throw error
    })
  }
}
