// From a flake to its closed issue: a real git remote, shallow checkouts, a real runner and a real API server.
import {writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {afterAll, expect, it} from 'vitest'
import {openStore} from '../../src/history/store.ts'
import {runAction} from '../support/bundle.ts'
import {kubectlEnv, startControlPlane} from '../support/control-plane.ts'
import {folder} from '../support/folders.ts'
import {git} from '../support/git-server.ts'
import {memoryLog} from '../support/log.ts'
import {startServices} from '../support/services.ts'

const [{remote, api, options, close}, cluster] = await Promise.all([startServices(), startControlPlane('kind-shop')])
afterAll(async () => {
  close()
  await cluster.stop()
})
remote.git('config', 'uploadpack.allowFilter', 'true')
const access = folder({config: cluster.kubeconfig(), 'ca.pem': cluster.tls.cert})

// An order is saved in the background. With BUSY, that is late in the first attempt.
const SHOP = `import {readFileSync} from 'node:fs'
import {request} from 'node:https'
export const canOrder = true
export function order() {
  const headers = {authorization: 'Bearer ' + process.env.BEARER, 'content-type': 'application/json'}
  const how = {method: 'POST', headers, ca: readFileSync('${access}/ca.pem'), servername: 'kubernetes'}
  const placed = {isSaved: false}
  placed.saving = new Promise(done => {
    if (process.env.BUSY && process.env.FLAKEGATE_ATTEMPT === '1') return done()
    request('${cluster.url}/api/v1/namespaces/default/configmaps', how, reply => {
      placed.isSaved = reply.resume().statusCode === 201
      done()
    }).end('{"metadata": {"generateName": "order-"}}')
  })
  return placed
}
`
const suite = wait => `import {test} from 'node:test'
import {setTimeout as sleep} from 'node:timers/promises'
import {canOrder, order} from './shop.mjs'
test('lists the cart', () => {})
test('saves an order', {skip: !canOrder}, async () => {
  await order().saving
  const placed = order()
  ${wait}
  if (!placed.isSaved) throw new Error('the order is missing')
})
`
let runs = 0

/** As actions/checkout leaves it. */
function job(ref, {event = {}, env} = {}) {
  const dir = folder()
  git(dir, 'init', '-q')
  git(dir, 'fetch', '-q', '--depth=1', `file://${remote.dir}`, ref)
  git(dir, 'checkout', '-q', 'FETCH_HEAD')
  const inputs = {
    run: 'node --test',
    store: 'branch:flakegate-history',
    'on-flaky': 'existing',
    comment: true,
    issues: true
  }
  const own = {GITHUB_REF: ref, GITHUB_SHA: git(dir, 'rev-parse', 'HEAD'), GITHUB_RUN_ID: `${++runs}`}
  const name = event.pull_request ? 'pull_request' : 'push'
  const reach = {...kubectlEnv(), KUBECONFIG: join(access, 'config'), BEARER: cluster.tokens.admin}
  return runAction(dir, inputs, {event, env: {...options.env, ...reach, ...own, GITHUB_EVENT_NAME: name, ...env}})
}
const onMain = env => job('refs/heads/main', {env})

async function pullRequest(number, files, body = '') {
  const dir = remote.clone()
  const base = {sha: git(dir, 'rev-parse', 'HEAD'), ref: 'main'}
  git(dir, 'checkout', '-qb', 'topic')
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text)
  git(dir, 'commit', '-qam', 'A change')
  const head = {sha: git(dir, 'rev-parse', 'HEAD'), ref: `topic-${number}`, repo: {full_name: 'o/r'}}
  git(dir, 'checkout', '-q', 'main')
  git(dir, 'merge', '-q', '--no-ff', '--no-edit', 'topic')
  git(dir, 'push', '-q', remote.dir, `HEAD:refs/pull/${number}/merge`)
  const run = await job(`refs/pull/${number}/merge`, {event: {pull_request: {number, head, base, body}}})
  expect([run.outputs.verdict, run.warnings], run.log).toEqual(['pass', []])
  return {...run, outcomes: run.result.proofs?.map(({outcome}) => outcome), comment: api.commentsOn(number)[0]?.body}
}

it('opens an issue, tells a sleep from a fix, and closes the issue once the fix is merged', async () => {
  remote.commit('main', {'shop.mjs': SHOP, 'shop.test.mjs': suite('await sleep(2000)')})
  const flaked = await onMain({BUSY: '1'})
  expect(flaked.outputs, flaked.log).toMatchObject({verdict: 'pass', flaky: '1'})
  const [issue] = api.issues
  expect(issue).toMatchObject({state: 'open', title: 'Flaky test: saves an order'})

  const recipe = {
    outcome: 'found',
    delays: ['write:configmaps=200ms'],
    withDelays: {runs: 10, failed: 10},
    without: {runs: 10, failed: 0}
  }
  const reach = {root: folder(), env: {PATH: process.env.PATH}, log: memoryLog(), scratch: folder()}
  const store = openStore(
    {kind: 'branch', branch: 'flakegate-history'},
    {...reach, remote: {url: remote.dir, defaultBranch: 'main'}}
  )
  await store.writeSearches([{key: flaked.result.tests[0].key, at: '2026-01-01T00:00:00Z', searchKey: '', recipe}])

  // It leaves the test's own lines alone, so only its description makes the claim.
  const skipped = await pullRequest(11, {'shop.mjs': SHOP.replace('canOrder = true', 'canOrder = false')}, 'Fixes #1')
  expect([skipped.outcomes, skipped.comment]).toEqual([['not-run'], expect.stringContaining('which is no fix')])

  const slept = await pullRequest(12, {'shop.test.mjs': suite('await sleep(3000)')})
  expect([slept.outcomes, slept.comment]).toEqual([
    ['hidden'],
    expect.stringMatching(/At a higher dose .*it still fails/)
  ])

  const fix = {'shop.test.mjs': suite('await placed.saving')}
  const fixed = await pullRequest(13, fix)
  expect(fixed.outcomes, fixed.log).toEqual(['proved'])
  expect(fixed.comment).toMatch(/It failed 1 of 1 run on main, and none of 5 here.*Under its recipe .*passed 2 of 2/)

  await onMain()
  expect(issue.state).toBe('open')
  remote.commit('main', fix)
  await onMain()
  expect(issue).toMatchObject({state: 'closed', state_reason: 'completed'})
  expect(api.commentsOn(1)[0].body).toMatch(/in #13: It failed 1 of 1/)

  await onMain({BUSY: '1'})
  await onMain()
  expect([issue.state, api.commentsOn(1).length]).toEqual(['open', 2])
})
