import {describe, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {forbidden} from '../support/github-api.ts'
import {toySuite} from '../support/toy-suite.ts'
import {onGitHub} from './workflow-sample.ts'

const PULL = {pull_request: {number: 7, head: {sha: 'b'.repeat(40), ref: 'topic', repo: {full_name: 'o/r'}}}}

function onPull(api, suite, inputs, env) {
  return runAction(
    suite.workspace,
    {...suite.inputs, comment: true, retries: 1, ...inputs},
    {env: {...api.env, GITHUB_EVENT_NAME: 'pull_request', ...env}, event: PULL}
  )
}

describe.concurrent('the built action on GitHub', () => {
  it('gives jobs that finish together one comment, without secrets, and updates it when they pass', async context => {
    const {api} = await onGitHub(context)
    const suites = {
      a: toySuite({'fails in a': 'FFP'}),
      b: toySuite({'flakes in b': 'FP'}),
      c: toySuite({'fails in c': 'FFP'})
    }
    const all = env =>
      Promise.all(
        Object.entries(suites).map(([label, suite]) => onPull(api, suite, {label, redact: 'hunter2222'}, env))
      )
    const runs = await all({DETAIL: 'password hunter2222'})
    context.expect(runs.flatMap(run => run.warnings)).toEqual([])
    context.expect(api.comments).toHaveLength(1)
    context.expect(api.comments[0].body).toMatch(/probably by this change.*fails in a.*fails in c.*flakes in b/s)
    context.expect(JSON.stringify(api.requests)).not.toContain('hunter2222')
    await all({GITHUB_RUN_ID: '2'})
    context.expect(api.comments).toMatchObject([{body: context.expect.not.stringMatching(/fails in|flakes in/)}])
  })

  it("keeps a blocked job's part when a job of that name passes in another workflow", async context => {
    const {api} = await onGitHub(context)
    await onPull(api, toySuite({evicts: 'F'}), {}, {GITHUB_WORKFLOW: 'e2e'})
    await onPull(api, toySuite({adds: 'P'}), {}, {GITHUB_WORKFLOW: 'unit', GITHUB_RUN_ID: '2'})
    context.expect(api.comments[0].body).toMatch(/blocked, probably by this change.*`test`\*\* in `e2e`.*evicts/s)
  })

  it('opens an issue for a flake on the default branch, and clears the author of a pull request that meets a break', async context => {
    const {api} = await onGitHub(context)
    const suite = toySuite({flake: 'FP', broken: 'F'})
    const store = {store: 'file:flakes.json', issues: true, retries: 1}
    await runAction(suite.workspace, {...suite.inputs, ...store}, {env: api.env})
    await onPull(api, suite, store, {GITHUB_RUN_ID: '2'})
    context
      .expect(api.issues)
      .toMatchObject([{title: 'Flaky test: flake', body: context.expect.stringContaining('/actions/runs/1')}])
    context.expect(api.commentsOn(7)[0].body).toMatch(/probably not by this change.*also fails on main/s)
  })

  it('keeps its verdict when the token may not comment', async context => {
    const {api} = await onGitHub(context)
    api.route('POST /repos/o/r/issues/7/comments', forbidden)
    context.expect(await onPull(api, toySuite({a: 'FP'}))).toMatchObject({
      code: 0,
      warnings: [context.expect.stringContaining('pull-requests: write')]
    })
  })
})
