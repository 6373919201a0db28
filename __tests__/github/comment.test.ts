import {describe, it, vi} from 'vitest'
import {partOf, renderComment} from '../../src/github/comment/body.ts'
import {updateComment} from '../../src/github/comment/comment.ts'
import {resultOf, resultTest} from '../quarantine/samples.ts'
import {forbidden, refusal} from '../support/github-api.ts'
import {onGitHub} from './workflow-sample.ts'

vi.setConfig({maxConcurrency: 30})

const COMMENTS = '/repos/o/r/issues/:number/comments'
const failing = (label, run) => resultOf([resultTest(`test of ${label}`, 'failed')], {label, id: 1, ...run})
const bodyOf = (...results) => renderComment(results.map(partOf))

describe.concurrent('updateComment', () => {
  it('says nothing until there is something to say, then edits one comment until it is clean', async context => {
    const {api, workflow, log} = await onGitHub(context)
    await updateComment(resultOf([], {id: 1}), workflow, log)
    context.expect(api.writes()).toEqual([])
    await updateComment(failing('e2e', {id: 2}), workflow, log)
    context.expect(api.commentsOn(7)[0].body).toContain('test of e2e')
    await updateComment(resultOf([], {id: 3}), workflow, log)
    context.expect(api.writes().map(({method}) => method)).toEqual(['POST', 'PATCH'])
    context.expect(api.comments[0].body).toContain('what failed before has now passed')
    context.expect(api.comments[0].body).not.toContain('test of e2e')
    context.expect(log.warnings).toEqual([])
  })

  it("has one clean job, not all, show that another job's failure is of an earlier commit", async context => {
    const {api, workflow, log} = await onGitHub(context)
    const comment = api.addComment(7, bodyOf(failing('renamed', {commit: 'a'.repeat(40)})))
    for (const label of ['a', 'b'])
      await updateComment(resultOf([], {label, id: 2, commit: 'b'.repeat(40)}), workflow, log)
    context.expect(api.writes()).toHaveLength(1)
    context.expect(comment.body).toMatch(/From earlier commits.*test of renamed/s)
  })

  it('asks nothing without a pull request, with a read-only token, or for a cancelled run', async context => {
    const {api, workflow, log} = await onGitHub(context)
    await updateComment(failing('a', {pullRequest: undefined}), workflow, log)
    await updateComment(failing('a'), {...workflow, readOnly: true}, log)
    await updateComment(resultOf([], {}, {problems: [{kind: 'cancelled', message: 'Cancelled.'}]}), workflow, log)
    context.expect([api.requests, log.warnings]).toEqual([[], []])
  })

  it("tells a collected job's failure, though it cancelled the other jobs", async context => {
    const {api, workflow, log} = await onGitHub(context)
    const failed = {...resultTest('evicts', 'failed'), label: 'linux'}
    await updateComment(
      resultOf([failed], {}, {problems: [{kind: 'cancelled', message: 'arm: Cancelled.'}]}),
      workflow,
      log
    )
    context.expect(api.commentsOn(7)[0].body).toContain('evicts')
  })

  it.for([
    [{login: 'github-actions[bot]', type: 'Bot'}],
    [{login: 'some-app[bot]', type: 'Bot'}],
    [{login: 'maintainer', type: 'User'}]
  ])('finds its own comment as %j, behind pages of forged ones', async ([user], context) => {
    const {api, workflow, log} = await onGitHub(context, {user})
    const forged = bodyOf(failing('forged'))
    for (let n = 0; n < 120; n++) api.addComment(7, forged, {login: n % 2 ? 'stranger' : 'other[bot]'})
    api.addComment(7, `Quoting:\n${forged}`)
    const ours = api.addComment(7, bodyOf(failing('a')))
    await updateComment(failing('b'), workflow, log)
    context.expect(api.writes().map(({path}) => path)).toEqual([`/repos/o/r/issues/comments/${ours.id}`])
    context.expect(ours.body.match(/test of \w+/g)).toEqual(['test of a', 'test of b'])
  })

  it('loses no part when jobs that all found no comment finish together', async context => {
    const {api, workflow, log} = await onGitHub(context)
    const labels = ['a', 'b', 'c', 'd', 'e']
    const waiting = []
    api.route(`POST ${COMMENTS}`, async (_, next) => {
      await new Promise(go => waiting.push(go) === labels.length && waiting.map(release => release()))
      return next()
    })
    await Promise.all(labels.map(label => updateComment(failing(label), workflow, log)))
    context.expect(api.comments).toHaveLength(1)
    context.expect(api.comments[0].body.match(/(?<=test of )\w+/g)).toEqual(labels)
    context.expect(api.writes().filter(({method}) => method === 'DELETE')).toHaveLength(labels.length - 1)
    context.expect(log.warnings).toEqual([])
  })

  it('merges and removes a duplicate that an interrupted job left', async context => {
    const {api, workflow, log} = await onGitHub(context)
    for (const label of ['a', 'b']) api.addComment(7, bodyOf(failing(label)))
    await updateComment(failing('c'), workflow, log)
    context.expect(api.comments.map(({body}) => body.match(/(?<=test of )\w+/g))).toEqual([['a', 'b', 'c']])
  })

  it('puts its part back when a job that had read earlier overwrites it', async context => {
    const {api, workflow, log} = await onGitHub(context)
    const comment = api.addComment(7, bodyOf(failing('a')))
    api.route('PATCH /repos/o/r/issues/comments/:id', async (_, next) => {
      const reply = structuredClone(await next())
      if (api.writes().length === 1) comment.body = bodyOf(failing('a'), failing('c'))
      return reply
    })
    await updateComment(failing('b'), workflow, log)
    context.expect(comment.body.match(/(?<=test of )\w+/g)).toEqual(['a', 'b', 'c'])
  })

  it('keeps what another job wrote while it waited to try again', async context => {
    const {api, workflow, log} = await onGitHub(context)
    const comment = api.addComment(7, bodyOf(failing('a')))
    api.route('PATCH /repos/o/r/issues/comments/:id', (_, next) => {
      if (api.writes().length > 1) return next()
      comment.body = bodyOf(failing('a'), failing('c'))
      return refusal(403, 'You have exceeded a secondary rate limit.', {'retry-after': '1'})
    })
    await updateComment(failing('b'), workflow, log)
    context.expect(comment.body.match(/(?<=test of )\w+/g)).toEqual(['a', 'b', 'c'])
  })

  it("says that it has no token, and does not warn of Dependabot's", async context => {
    const {api, workflow, log} = await onGitHub(context)
    api.route(`POST ${COMMENTS}`, () => forbidden())
    await updateComment(failing('a'), {...workflow, mayBeReadOnly: true}, log)
    await updateComment(failing('a'), {...workflow, token: ''}, log)
    context.expect(log.warnings).toEqual([context.expect.stringContaining('there is no token. Set `token`')])
  })

  it("takes the workflow's own comment for its own where GraphQL is refused", async context => {
    const {api, workflow, log} = await onGitHub(context)
    api.route('POST /graphql', () => forbidden())
    const ours = api.addComment(7, bodyOf(failing('a')))
    await updateComment(failing('b'), workflow, log)
    context.expect(ours.body.match(/test of \w+/g)).toEqual(['test of a', 'test of b'])
  })

  it('does not post again when only the reply was lost', async context => {
    const {api, workflow, log} = await onGitHub(context)
    api.route(`POST ${COMMENTS}`, async (_, next) => (await next()) && refusal(502, 'Bad Gateway'))
    await updateComment(failing('a'), workflow, log)
    context.expect([api.writes().length, api.comments.length, log.warnings]).toEqual([1, 1, []])
  })

  it.for([
    [`POST ${COMMENTS}`, forbidden(), '`pull-requests: write`'],
    [`GET ${COMMENTS}`, refusal(404, 'Not Found'), '`pull-requests: write`'],
    [`POST ${COMMENTS}`, refusal(410, 'Gone'), '`pull-requests: write`'],
    [`GET ${COMMENTS}`, refusal(401, 'Bad credentials'), 'has not expired'],
    [`POST ${COMMENTS}`, refusal(429, 'Too Many Requests', {'retry-after': '3600'}), 'rate limit'],
    [`GET ${COMMENTS}`, refusal(503, 'Unavailable'), 'GitHub answered 503']
  ])('gives one warning with the fix: %s %j', async ([route, reply, fix], context) => {
    const {api, workflow, log} = await onGitHub(context)
    api.route(route, () => reply)
    await updateComment(failing('a'), workflow, log)
    context.expect(log.warnings).toEqual([context.expect.stringContaining(fix)])
  })
})
