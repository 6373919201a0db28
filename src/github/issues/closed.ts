import {messageOf} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import {firstLine} from '../../system/text.ts'
import {createClient} from '../client.ts'
import {keyOf} from '../markers.ts'
import type {Workflow} from '../workflow.ts'
import {readIssueBody} from './body.ts'

/** Whether one of these issues lists the test of an id. Undefined if none is an issue of ours. Never throws. */
export async function testsOfIssues(
  numbers: readonly number[],
  {apiUrl, token, owner, repo}: Workflow,
  log: Log
): Promise<((id: string) => boolean) | undefined> {
  if (!token) return undefined
  const {issues} = createClient({apiUrl, token}).rest
  const listed = new Set<string>()
  for (const number of numbers) {
    try {
      const {data} = await issues.get({owner, repo, issue_number: number})
      for (const test of readIssueBody(data.body)?.mark.tests ?? []) listed.add(test)
    } catch (error) {
      log.info(
        `Issue #${number} could not be read (${firstLine(messageOf(error))}). Proving a fix for it takes \`issues: read\`.`
      )
    }
  }
  return listed.size > 0 ? id => listed.has(keyOf(id)) : undefined
}
