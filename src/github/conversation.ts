import {messageOf} from '../system/errors.ts'
import type {Log} from '../system/log.ts'
import {firstLine, shorten} from '../system/text.ts'
import {type Client, createClient, isRateLimit, statusOfError} from './client.ts'
import type {Workflow} from './workflow.ts'

/** What the comment and the issues need in order to talk to one repository. */
export interface Conversation {
  readonly client: Client
  readonly repo: {readonly owner: string; readonly repo: string}
  /** The login that the token writes as. Anyone can type a marker, so only this author's are ours. */
  author(): Promise<string>
  /** Takes the author from GitHub's reply to a write, which saves asking. */
  wroteAs(login: string): void
}

/** By the input that turns each on. */
const SUBJECTS = {
  comment: {name: "the pull request's comment", permission: 'pull-requests'},
  issues: {name: 'the issues for flaky tests', permission: 'issues'}
}
type Input = keyof typeof SUBJECTS

/** Does `work`, and turns whatever goes wrong into one warning. */
export async function writeOnGitHub(
  workflow: Workflow,
  input: Input,
  log: Log,
  work: (conversation: Conversation) => Promise<void>
): Promise<void> {
  const {name} = SUBJECTS[input]
  const warn = (reason: string): void => log.warn(`Could not update ${name}: ${reason}`)
  const {apiUrl, token, owner, repo} = workflow
  if (!token) return warn(`there is no token. Set \`token\`, or set \`${input}: false\`.`)
  try {
    const client = createClient({apiUrl, token})
    let login: Promise<string> | undefined
    await work({
      client,
      repo: {owner, repo},
      author: () => (login ??= findLogin(client)),
      wroteAs(known) {
        login = Promise.resolve(known)
      }
    })
  } catch (error) {
    if (workflow.mayBeReadOnly && statusOfError(error) === 403 && !isRateLimit(error)) {
      log.info(`Dependabot's token may not update ${name}.`)
    } else warn(explain(error, input))
  }
}

async function findLogin(client: Client): Promise<string> {
  try {
    return (await client.rest.users.getAuthenticated()).data.login
  } catch (error) {
    if (isRateLimit(error) || ![403, 404].includes(statusOfError(error) ?? 0)) throw error
  }
  // An app's token, GITHUB_TOKEN among them, has no user, but GraphQL names its bot.
  try {
    const {viewer} = await client.graphql<{viewer: {login: string}}>('query { viewer { login } }')
    return viewer.login.replace(/(\[bot\])?$/, '[bot]')
  } catch (error) {
    if (isRateLimit(error) || (statusOfError(error) ?? 0) >= 500) throw error
    return 'github-actions[bot]'
  }
}

function explain(error: unknown, input: Input): string {
  const status = statusOfError(error)
  const said = shorten(firstLine(messageOf(error)).replace(/ - https?:\S+$/, ''), 200)
  const grant = `\`${SUBJECTS[input].permission}: write\` under \`permissions\`, or set \`${input}: false\`.`
  if (isRateLimit(error))
    return "the token has reached GitHub's rate limit. With many jobs, let one `mode: collect` job do it."
  if (status === 401) return 'GitHub does not accept the token (401). Check that `token` is valid and has not expired.'
  if (status === 410)
    return `GitHub answered 410 (${said}). Turn issues on in the repository's settings and give the job ${grant}`
  if (status === 403 || status === 404) return `GitHub answered ${status} (${said}). Give the job ${grant}`
  return `${status ? `GitHub answered ${status} (${said})` : said}. The next run will try again.`
}
