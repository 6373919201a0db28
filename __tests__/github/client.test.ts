import {describe, it} from 'vitest'
import {createClient, isRateLimit, statusOfError} from '../../src/github/client.ts'
import {TOKEN} from '../support/bundle.ts'
import {forbidden, refusal, startGitHub} from '../support/github-api.ts'

const repo = {owner: 'o', repo: 'r'}
const LIST = 'GET /repos/o/r/issues'

async function setUp({onTestFinished}, limits) {
  const api = await startGitHub()
  onTestFinished(api.close)
  api.addIssue({title: 'one'})
  const client = createClient({apiUrl: `${api.url}/`, token: TOKEN}, limits)
  return {api, client, list: () => client.paginate(client.rest.issues.listForRepo, repo)}
}

const never = () => new Promise(() => {})

describe.concurrent('the GitHub client', () => {
  it('follows pages', async context => {
    const {api, list} = await setUp(context)
    for (let n = 0; n < 70; n++) api.addIssue({title: `${n}`})
    context.expect(await list()).toHaveLength(71)
    context.expect(api.requests).toHaveLength(3)
  })

  it.for([
    ['a 502', () => refusal(502, 'Bad Gateway')],
    ['a secondary limit', () => refusal(403, 'You have exceeded a secondary rate limit.', {'retry-after': '1'})],
    ['a bare 429', () => refusal(429, 'Too Many Requests', {'retry-after': '1'})],
    [
      'a spent hourly limit',
      () =>
        refusal(403, 'API rate limit exceeded', {
          'x-ratelimit-remaining': '0',
          'x-ratelimit-reset': `${Math.floor(Date.now() / 1000)}`
        })
    ],
    [
      'a reply that breaks off',
      ({response}) => {
        response.writeHead(200, {'content-type': 'application/json'}).write('[{"number"', () => response.destroy())
        return {}
      }
    ]
  ])('tries again after %s', async ([, trouble], context) => {
    const {api, list} = await setUp(context)
    api.route(LIST, (request, next) => (api.requests.length === 1 ? trouble(request) : next()))
    context.expect(await list()).toHaveLength(1)
    context.expect(api.requests).toHaveLength(2)
  })

  it('does not repeat what was forbidden', async context => {
    const {api, list} = await setUp(context)
    api.route(LIST, forbidden)
    const error = await list().catch(error => error)
    context.expect([statusOfError(error), isRateLimit(error), api.requests.length]).toEqual([403, false, 1])
  })

  it('does not wait for a limit that outlasts its time', async context => {
    const {api, list} = await setUp(context)
    api.route(LIST, () => refusal(429, 'You have exceeded a secondary rate limit.', {'retry-after': '3600'}))
    context.expect(isRateLimit(await list().catch(error => error))).toBe(true)
    context.expect(api.requests).toHaveLength(1)
  })

  it('gives up on a server that never answers', async context => {
    const {api, list} = await setUp(context, {requestMs: 200, totalMs: 500})
    api.route(LIST, never)
    await context.expect(list()).rejects.toThrow('GitHub did not answer in the time allowed')
  })

  it('revises a write before each try, and drops one that is no longer needed', async context => {
    const {api, client} = await setUp(context)
    api.route('PATCH /repos/o/r/issues/1', () => refusal(500, 'Server Error'))
    const bodies = [{body: 'first'}, {body: 'second'}]
    await client.rest.issues.update({...repo, issue_number: 1, request: {revise: async () => bodies.shift()}})
    context.expect(api.writes().map(({body}) => body)).toEqual([{body: 'first'}, {body: 'second'}])
  })
})
