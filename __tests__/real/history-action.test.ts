// History, matrices and forks through the built bundle, against real git.
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {startArtifactServer} from '../support/artifact-server.ts'
import {runAction, runCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {startGitServer} from '../support/git-server.ts'
import {page, startGitHub} from '../support/github-api.ts'
import {commitOf} from '../support/recordings.ts'
import {toySuite} from '../support/toy-suite.ts'

const store = 'branch:flakegate-history'

async function repository() {
  const [remote, service, api] = await Promise.all([startGitServer(), startArtifactServer(), startGitHub()])
  onTestFinished(() => [remote.close(), service.close(), api.close()])
  const start = (workspace, inputs, {env, event} = {}) =>
    runAction(workspace, {store, ...inputs}, {event, env: {...service.env, ...api.env, ...remote.env, ...env}})
  return {
    remote,
    service,
    api,
    start,
    testHistory: async () => (await remote.history()).testHistory('toy::a'),
    job(outcomes, inputs, context) {
      const suite = toySuite({a: outcomes, b: 'P'})
      return start(suite.workspace, {...suite.inputs, ...inputs}, context)
    },
    collect: (inputs, context) => start(folder(), {mode: 'collect', ...inputs}, context)
  }
}

const push = number => ({env: {GITHUB_SHA: commitOf(number), GITHUB_RUN_ID: `${number}`}})
const pullRequest = (number, repo = 'o/r') => ({
  env: {
    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_REF: `refs/pull/${number}/merge`,
    GITHUB_SHA: commitOf(1000 + number)
  },
  event: {pull_request: {number, head: {sha: commitOf(number), ref: 'topic', repo: {full_name: repo}}}}
})

test('with no retries, "Re-run job" reveals a flake, which on-flaky: known then lets through', async () => {
  const {job, testHistory, remote} = await repository()
  await job('P', {retries: 0}, push(1))
  const failed = await job('F', {retries: 0}, push(2))
  expect([failed.code, failed.result.tests[0].history.text]).toEqual([1, 'new'])
  expect((await job('FP', {'on-flaky': 'known', record: 'never'}, pullRequest(7))).code).toBe(1)
  await job('P', {retries: 0}, {env: {...push(2).env, GITHUB_RUN_ATTEMPT: '2'}})
  expect(await testHistory()).toMatchObject({state: 'flaky', runs: 3, flakes: 1})

  const known = await job('FP', {'on-flaky': 'known'}, pullRequest(7))
  expect([known.code, known.warnings]).toEqual([0, []])
  expect(known.summary).toContain('flaked 1 time in 3 runs')
  const listed = await runCli(remote.clone(), ['flakes', '--json'])
  expect(JSON.parse(listed.stdout)).toMatchObject([
    {id: 'toy::a', name: 'a', state: 'flaky', runs: 4, flakes: 2, failures: 0}
  ])
})

test("a pass in another workflow's job of the same name makes no flake, and mends no break", async () => {
  const {job, testHistory} = await repository()
  const of = (file, number) => ({env: {...push(number).env, GITHUB_WORKFLOW_REF: `o/r/.github/workflows/${file}@main`}})
  for (const number of [1, 2]) {
    await job('F', {retries: 0}, of('arm.yml', number))
    await job('P', {retries: 0}, of('x86.yml', number))
  }
  expect(await testHistory()).toMatchObject({
    state: 'broken',
    flakes: 0,
    labels: {test: {runs: 2, failures: 2}, 'x86.yml / test': {runs: 2, failures: 0}}
  })
})

test('two tests of one name each get their clean runs', async () => {
  const {start, remote} = await repository()
  const twins = body => ({
    'r.xml': `<testsuite name="s">${`<testcase name="a">${body}</testcase>`.repeat(2)}</testsuite>`
  })
  await start(folder(twins('<failure/>')), {reports: 'r.xml'}, push(1))
  await start(folder(twins('')), {reports: 'r.xml'}, push(2))
  expect((await remote.history()).testHistories()).toMatchObject([
    {id: 's::a', runs: 2, cleanRuns: 1},
    {id: 's::a (2)', runs: 2, cleanRuns: 1}
  ])
})

test('a collect job takes no notice of a quarantine list in its workspace', async () => {
  const {job, start} = await repository()
  await job('P', {record: 'artifact'})
  const collected = await start(folder({'.github/quarantine.yml': '- [broken'}), {mode: 'collect', 'expect-jobs': 1})
  expect([collected.code, collected.outputs.passed]).toEqual([0, '2'])
})

test('a collected set-up that passes in "Re-run job" is a flake, with an issue and a place on the dashboard', async () => {
  const {start, collect, remote, api} = await repository()
  const cause = 'Error: the chart did not become ready'
  const run = `[ "$GITHUB_RUN_ATTEMPT" = 2 ] || { echo "${cause}"; exit 1; }`
  const attempt = number => ({env: {...push(1).env, GITHUB_RUN_ATTEMPT: number}})
  for (const number of ['1', '2']) await start(folder(), {run, record: 'artifact'}, attempt(number))
  const collected = await collect({issues: true}, attempt('2'))
  expect((await remote.history()).testHistories(), collected.log).toMatchObject([
    {id: 'step::set-up', state: 'flaky', runs: 2, flakes: 1}
  ])
  expect(api.issues).toMatchObject([{title: expect.stringContaining('set-up'), body: expect.stringContaining(cause)}])
  const {outputs} = await start(folder(), {mode: 'dashboard'})
  expect(readFileSync(join(outputs['dashboard-dir'], 'index.html'), 'utf8')).toContain(cause)
})

test("a merge queue's runs count as its target's", async () => {
  const {job} = await repository()
  const queue = {
    env: {
      GITHUB_EVENT_NAME: 'merge_group',
      GITHUB_REF: 'refs/heads/gh-readonly-queue/main/pr-1-a',
      GITHUB_SHA: commitOf(0xabc12340)
    },
    event: {merge_group: {base_ref: 'refs/heads/main'}}
  }
  await job('F', {retries: 0}, queue)
  await job('F', {retries: 0}, push(2))
  const {summary, result} = await job('F', {retries: 0}, pullRequest(7))
  expect(result.tests[0].history.state).toBe('broken')
  expect(summary).toContain('also fails on main since abc1234')
})

test('a damaged store is left alone, warns once, and excuses nothing', async () => {
  const {job, remote} = await repository()
  await job('FP', {}, push(1))
  remote.commit('flakegate-history', {'flakes.json': remote.show('flakes.json').slice(0, -9)})
  const {code, warnings} = await job('FP', {'on-flaky': 'known'}, push(2))
  expect([code, warnings, remote.pushes]).toEqual([1, [expect.stringContaining('damaged')], 1])
})

test('a secret in a failure does not reach the branch', async () => {
  const {job, remote} = await repository()
  await job('FP', {redact: 'went wrong'})
  expect(remote.git('log', '--patch', 'flakegate-history')).toMatch(/"a .+"/)
  expect(remote.git('log', '--patch', 'flakegate-history')).not.toContain('went wrong')
})

test('a matrix gives one verdict and one push, and a partial re-run mends it', async () => {
  const {job, collect, testHistory, remote} = await repository()
  const leg = (label, outcomes, context) =>
    job(outcomes, {label, record: 'artifact', retries: 0, enforce: false}, context)
  await Promise.all([leg('linux', 'P'), leg('windows', 'F')])
  expect(remote.pushes).toBe(0)
  const first = await collect({'expect-jobs': 2})
  expect([first.code, first.outputs.total, first.outputs.failed, remote.pushes]).toEqual([1, '4', '1', 1])
  expect(first.summary).toContain('windows')

  const again = {env: {GITHUB_RUN_ATTEMPT: '2'}}
  await leg('windows', 'P', again)
  const second = await collect({'expect-jobs': 'linux\nwindows'}, again)
  expect([second.code, second.outputs.passed, second.warnings, remote.pushes]).toEqual([0, '4', [], 2])
  expect((await testHistory()).labels.windows).toMatchObject({runs: 2, flakes: 1, failures: 0})

  const short = await collect({'expect-jobs': 3}, again)
  expect([short.code, short.result.problems[0].kind, (await testHistory()).runs]).toEqual([1, 'missing-job', 3])
})

test("a fork's job is quiet, and workflow_run records it and comments", async () => {
  const {job, collect, testHistory, remote, service, api} = await repository()
  remote.mode = 'read-only'
  const judged = await job('FP', {comment: true, upload: 'on-failure'}, pullRequest(42, 'someone/r'))
  expect([judged.code, judged.warnings, api.writes()]).toEqual([0, [], []])

  remote.mode = 'up'
  const forward = ({response, headers, url}) => service.handle({url, headers}, response).then(() => ({}))
  api.route('GET /repos/o/r/actions/.+', forward)
  api.route('GET /repos/o/r/pulls', request => page(request, [{number: 42, state: 'open', head: {sha: commitOf(42)}}]))
  const workflow_run = {
    id: 1,
    event: 'pull_request',
    head_sha: commitOf(42),
    head_branch: 'topic',
    head_repository: {full_name: 'someone/r'}
  }
  const recorded = await collect(
    {comment: true},
    {env: {GITHUB_EVENT_NAME: 'workflow_run', GITHUB_RUN_ID: '2'}, event: {workflow_run}}
  )
  expect([recorded.code, recorded.warnings, api.commentsOn(42).length]).toEqual([0, [], 1])
  expect(await testHistory()).toMatchObject({
    state: 'failing',
    recent: [{pullRequest: 42, runId: 1, artifactId: Number(judged.outputs['artifact-id'])}]
  })
})

test('two calls of a reusable workflow make no flake of each other, and are told to take labels', async () => {
  const {job, testHistory} = await repository()
  await job('P', {retries: 0}, push(1))
  await job('F', {retries: 0}, push(2))
  await job('P', {retries: 0}, push(2))
  await job('P', {retries: 0}, {env: {...push(2).env, GITHUB_RUN_ATTEMPT: '2'}})
  expect(await testHistory()).toMatchObject({flakes: 0, failures: 1})

  // The job that folds the waiting runs into the branch is the first to see both.
  let warnings = []
  for (let commit = 3; commit < 20 && warnings.length === 0; commit++) {
    warnings = (await job('P', {retries: 0}, push(commit))).warnings
  }
  expect(warnings).toEqual([expect.stringContaining('its own "label"')])
})

test("Dependabot's job leaves its result, and writes too where its token can, without a warning", async () => {
  const {job, testHistory, remote, service} = await repository()
  const bot = number => ({...pullRequest(number), env: {...pullRequest(number).env, GITHUB_ACTOR: 'dependabot[bot]'}})
  expect((await job('FP', {}, bot(1))).warnings).toEqual([])
  expect([(await testHistory()).flakes, service.artifacts.length]).toEqual([1, 1])
  remote.mode = 'read-only'
  expect((await job('FP', {}, bot(2))).warnings).toEqual([])
  expect([(await testHistory()).flakes, service.artifacts.length]).toEqual([1, 2])
})

test('a secret in a name or a failure changes no decision, even where another job does not know it', async () => {
  const {job, remote} = await repository()
  const hidden = {redact: 'went wrong\n/toy|\\b[\\w-]{8,10}\\b/'}
  await job('FP', hidden, push(1))
  await job('P', hidden, push(2))
  expect(remote.git('log', '--patch', '--all')).not.toMatch(/toy|went wrong/)
  for (const inputs of [hidden, {}]) {
    const {code, result} = await job(
      'F',
      {...inputs, 'auto-quarantine': true, retries: 0, record: 'never'},
      pullRequest(7)
    )
    expect([code, result.tests[0].history.text]).toEqual([0, 'flaked 1 time in 2 runs'])
  }
})

test('mode: dashboard writes the page, and fails rather than write an empty one', async () => {
  const {job, start, remote} = await repository()
  await job('FP', {}, push(1))
  const {code, outputs} = await start(folder(), {mode: 'dashboard', quarantine: '- {test: a, until: 2020-01-01}'})
  expect([code, remote.pushes]).toEqual([0, 1])
  const dashboard = readFileSync(join(outputs['dashboard-dir'], 'index.html'), 'utf8')
  for (const text of ['toy::a', '<td>Tests that passed on a retry</td><td>1</td>', 'expired on 2020-01-01'])
    expect(dashboard).toContain(text)
  remote.mode = 'refuse'
  const refused = await start(folder(), {mode: 'dashboard'})
  expect([refused.code, refused.outputs['dashboard-dir']]).toEqual([1, undefined])
})
