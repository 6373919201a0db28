// A fix's proof that reaches history through a collect job, which has no checkout.
import {writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it, onTestFinished} from 'vitest'
import {startArtifactServer} from '../support/artifact-server.ts'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {git} from '../support/git-server.ts'
import {startServices} from '../support/services.ts'

const suite = check => `import {test} from 'node:test'
test('saves an order', () => {
  if (${check}) throw new Error('the order is missing')
})
`
const FLAKY = suite("process.env.BUSY && process.env.FLAKEGATE_ATTEMPT === '1'")
const FIXED = suite('process.env.BROKEN')

it('closes the issue once the proved fix is merged', async () => {
  const {remote, api, options, close} = await startServices()
  onTestFinished(close)
  remote.git('config', 'uploadpack.allowFilter', 'true')
  api.route('GET /repos/o/r/contents/shop.test.mjs', ({query}) => ({
    body: {content: btoa(`${remote.git('show', `${query.ref}:shop.test.mjs`)}\n`)}
  }))
  let runs = 0

  /** One run of a workflow: a job that hands its result over, and one that collects it. */
  async function workflow(ref, event = {}, more = {}) {
    const artifacts = await startArtifactServer()
    onTestFinished(artifacts.close)
    const dir = folder()
    git(dir, 'init', '-q')
    git(dir, 'fetch', '-q', '--depth=1', `file://${remote.dir}`, ref)
    git(dir, 'checkout', '-q', 'FETCH_HEAD')
    const own = {GITHUB_REF: ref, GITHUB_SHA: git(dir, 'rev-parse', 'HEAD'), GITHUB_RUN_ID: `${++runs}`}
    const name = event.pull_request ? 'pull_request' : 'push'
    const context = {
      event,
      env: {...options.env, ...artifacts.env, ...remote.env, ...own, GITHUB_EVENT_NAME: name, ...more}
    }
    const store = 'branch:flakegate-history'
    const job = await runAction(dir, {run: 'node --test', store, record: 'artifact'}, context)
    const collected = await runAction(folder(), {mode: 'collect', store, comment: true, issues: true}, context)
    expect([job.code, job.warnings, collected.code, collected.warnings], job.log).toEqual([0, [], 0, []])
    return collected.result
  }

  remote.commit('main', {'shop.test.mjs': FLAKY})
  await workflow('refs/heads/main', {}, {BUSY: '1'})
  const [issue] = api.issues
  expect(issue).toMatchObject({state: 'open', title: 'Flaky test: saves an order'})

  const clone = remote.clone()
  const base = {sha: git(clone, 'rev-parse', 'HEAD'), ref: 'main'}
  writeFileSync(join(clone, 'shop.test.mjs'), FIXED)
  git(clone, 'commit', '-qam', 'Wait for the order')
  git(clone, 'push', '-q', remote.dir, 'HEAD:refs/pull/7/head')
  const head = {sha: git(clone, 'rev-parse', 'HEAD'), ref: 'topic', repo: {full_name: 'o/r'}}
  const {proofs} = await workflow('refs/pull/7/head', {pull_request: {number: 7, head, base}})
  expect(proofs).toMatchObject([{outcome: 'proved', label: 'test'}])
  expect(api.commentsOn(7)[0].body).toContain('The fix holds')
  expect((await remote.history()).testHistories()[0].proofs).toMatchObject([{pullRequest: 7, outcome: 'proved'}])

  await workflow('refs/heads/main')
  expect(issue.state).toBe('open')
  remote.commit('main', {'shop.test.mjs': FIXED})
  await workflow('refs/heads/main')
  expect(issue).toMatchObject({state: 'closed', state_reason: 'completed'})
  expect(api.commentsOn(issue.number)[0].body).toMatch(/in #7: It failed 1 of 1/)
})
