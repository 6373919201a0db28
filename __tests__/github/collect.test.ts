import {describe, expect, onTestFinished, test} from 'vitest'
import {createArtifactReader} from '../../src/github/artifacts/reader.ts'
import {collect} from '../../src/github/collect/collect.ts'
import {packResult, RESULT_BYTES} from '../../src/github/collect/hand-over.ts'
import {startArtifactServer} from '../support/artifact-server.ts'
import {TOKEN} from '../support/bundle.ts'
import {forbidden, page, startGitHub} from '../support/github-api.ts'
import {memoryLog} from '../support/log.ts'
import {commitOf, historyAfter, recordingOf as run, times} from '../support/recordings.ts'

const COMMIT = commitOf(0xc0ffee)
const job = (label, more = {passed: ['a']}) => run({label, commit: COMMIT, id: 1, ...more})

/** The services of a run with the id 1, in which `recordings` were handed over. */
async function runWith(recordings) {
  const [service, api] = await Promise.all([startArtifactServer(), startGitHub()])
  onTestFinished(() => [service.close(), api.close()])
  const put = (recording, edit = text => text) => {
    const {name, text} = packResult(recording)
    return service.put({name, files: {'result.json': edit(text)}})
  }
  for (const recording of recordings) put(recording)
  const log = memoryLog()
  function collected(expectJobs, more = {}, env = service.env) {
    const workflow = {
      serverUrl: 'https://github.com',
      apiUrl: api.url,
      owner: 'o',
      repo: 'r',
      token: TOKEN,
      defaultBranch: 'main',
      runId: 1,
      runAttempt: 1,
      eventName: 'push',
      ...more
    }
    const artifacts = createArtifactReader({...workflow, apiUrl: service.url}, env)
    return collect({expectJobs}, workflow, artifacts, log, job('collect').result.run)
  }
  return {service, api, log, put, collected}
}

const resultOf = async (recordings, ...rest) => (await (await runWith(recordings)).collected(...rest)).result
const missing = text => ({verdict: 'fail', problems: [{kind: 'missing-job', message: expect.stringContaining(text)}]})

describe('in one run', () => {
  test('counts add up, and tests and evidence carry their job', async () => {
    const evidence = {artifacts: [{name: 'logs', id: 9}]}
    const jobs = [job('10', {flaky: ['a'], result: evidence}), job('9', {passed: ['a', 'b'], quarantined: ['c']})]
    expect(await resultOf(jobs, ['9', '10'])).toMatchObject({
      verdict: 'pass',
      completeness: 'verified',
      counts: {total: 4, passed: 2, flaky: 1, quarantined: 1, failed: 0},
      tests: [
        {name: 'c', label: '9'},
        {name: 'a', label: '10'}
      ],
      artifacts: [{label: '10', url: 'https://github.com/o/r/actions/runs/1/artifacts/9'}]
    })
  })

  test.each([
    ['a failure', {failed: ['a']}],
    ['a flake that its policy forbids', {flaky: [{name: 'a', blocks: true}], result: {verdict: 'fail'}}],
    ['its verdict alone', {passed: ['a'], result: {verdict: 'fail'}}],
    ['a failure under a passing verdict', {failed: ['a'], result: {verdict: 'pass', tests: []}}],
    ['a problem', {result: {verdict: 'fail', problems: [{kind: 'of-a-later-version', message: 'No.'}]}}]
  ])('one job blocks all with %s', async (_, outcome) => {
    expect((await resultOf([job('x'), job('y', outcome)], 2)).verdict).toBe('fail')
  })

  test('a problem of many jobs is told once', async () => {
    const result = {verdict: 'fail', problems: [{kind: 'build-error', message: 'It does not build.'}]}
    expect(
      (
        await resultOf(
          times(5, index => job(`j${index}`, {result})),
          5
        )
      ).problems
    ).toEqual([{kind: 'build-error', message: 'j0, j1, j2 and 2 more: It does not build.'}])
  })

  test('a missing result blocks', async () => {
    const again = job('x', {passed: ['a'], attempt: 2})
    expect(await resultOf([job('x'), again], 2)).toMatchObject(missing('Only 1 of 2 jobs'))
    expect(await resultOf([job('x'), job('z')], ['x', 'y'])).toMatchObject(missing('No result from y. Found: x, z.'))
    expect(await resultOf([])).toMatchObject(missing('No job left a result'))
    expect(await resultOf([job('x')])).toMatchObject({verdict: 'pass', completeness: 'assumed'})
  })

  test('results that cannot be listed block', async () => {
    const {service, collected} = await runWith([job('x')])
    service.mode = 'refuse'
    expect((await collected(1)).result).toMatchObject(missing('could not be listed'))
  })

  test('after a re-run the latest attempt decides, and history sees a flake', async () => {
    const [first, second] = [job('y', {failed: ['a']}), job('y', {passed: ['a'], attempt: 2})]
    const {result, recordings} = await (await runWith([second, job('x'), first])).collected(2, {runAttempt: 2})
    expect(result).toMatchObject({verdict: 'pass', counts: {total: 2, passed: 2}})
    expect(historyAfter(first, recordings).testHistory('pkg::a').labels.y).toMatchObject({
      runs: 2,
      flakes: 1,
      failures: 0
    })
    expect((await resultOf([job('y'), job('y', {failed: ['a'], attempt: 2})], 1)).verdict).toBe('fail')
  })

  test("attempts that the runner's service hides are read through the API", async () => {
    const current = await runWith([])
    current.service.put({
      id: 5,
      ...(({name, text}) => ({name, files: {'result.json': text}}))(packResult(job('y', {passed: ['a'], attempt: 2})))
    })
    const {collected} = await runWith([job('x', {failed: ['a']})])
    expect((await collected(2, {runAttempt: 2}, current.service.env)).result).toMatchObject({
      problems: [],
      counts: {passed: 1, failed: 1}
    })
  })

  test('a re-run of one job does not stand in for another with its label', async () => {
    const jobs = [job('x', {failed: ['a']}), job('x'), job('x', {passed: ['a'], attempt: 2})]
    expect(await resultOf(jobs)).toMatchObject(missing('2 jobs share the label x'))
  })

  test.each([
    ['cut short', text => text.slice(0, 50), 'not JSON'],
    ['of another version', text => text.replace('"version":1', '"version":2'), 'another version'],
    ['with counts that do not add up', text => text.replace('"total":1', '"total":9'), 'at result.counts'],
    ['with no time', text => text.replace(/"startedAt":"[^"]+"/, '"startedAt":"soon"'), 'at result.run.startedAt'],
    ['too large', text => text + ' '.repeat(RESULT_BYTES), 'larger than']
  ])('a result that is %s blocks until its job has run again', async (_, edit, why) => {
    const {put, collected} = await runWith([job('x')])
    put(job('y'), edit)
    expect((await collected()).result).toMatchObject(missing(why))
    put(job('y', {passed: ['a'], attempt: 2}))
    expect((await collected(2, {runAttempt: 2})).result.verdict).toBe('pass')
  })

  test('results that were passed over block, though all that were unreadable have run again', async () => {
    const labels = times(60, index => `j${index}`)
    const {put, collected} = await runWith(labels.map(label => job(label, {passed: ['a'], attempt: 2})))
    for (const label of labels) put(job(label), text => text.slice(0, 50))
    put(job('last', {failed: ['a']}))
    expect((await collected(undefined, {runAttempt: 2})).result).toMatchObject(missing('more results were not read'))
  })

  test('a job with thousands of failures still hands over a small, blocking result', async () => {
    const failed = times(3000, index => ({name: `t${index}`, detail: 'x'.repeat(10_000)}))
    const result = await resultOf([job('x', {failed})], 1)
    expect(result).toMatchObject({verdict: 'fail', problems: [], counts: {failed: 3000}})
    expect(result.advice[0].text).toMatch(/^Only \d+ of the 3000 tests of x/)
  })
})

describe('under workflow_run', () => {
  const HEAD = commitOf(0xf0f0)
  const fork = {
    id: 1,
    run_attempt: 1,
    event: 'pull_request',
    head_sha: HEAD,
    head_branch: 'main',
    head_repository: {full_name: 'someone/r'},
    pull_requests: [],
    created_at: new Date(Date.now() - 60_000).toISOString()
  }
  const after = workflow_run => ({runId: 2, eventName: 'workflow_run', event: {repository: {id: 100}, workflow_run}})
  const pull = (number, sha, state = 'open') => ({
    number,
    state,
    head: {sha, ref: 'main', repo: {full_name: 'someone/r'}}
  })
  async function forkRun(recordings, pulls = [pull(41, commitOf(1), 'closed'), pull(42, HEAD)]) {
    const services = await runWith(recordings)
    services.api.route('GET /repos/o/r/pulls', request =>
      page(request, request.query.head === 'someone:main' ? pulls : [])
    )
    return services
  }

  test("a fork's result is tied to its run by GitHub's data alone", async () => {
    const claims = {
      pullRequest: 7,
      id: 999,
      attempt: 50,
      url: 'https://elsewhere.invalid/x/y/actions/runs/1',
      at: Date.now() + 1e11
    }
    const artifacts = [
      {name: 'n', id: 1001, url: 'https://elsewhere.invalid'},
      {name: 'of another run', id: 3}
    ]
    const {service, collected} = await forkRun([])
    const {text} = packResult(job('x', {flaky: ['a'], ...claims, result: {artifacts}}))
    service.put({name: 'flakegate-result-x', files: {'result.json': text}})
    service.put({name: 'evidence', files: {'a.log': 'a'}})
    const {result, recordings} = await collected(1, after(fork))
    const origin = {commit: HEAD, pullRequest: 42, branch: 'someone:main', onDefaultBranch: false, id: 1, attempt: 1}
    expect([result.run, recordings[0].result.run]).toMatchObject([origin, origin])
    expect(Date.parse(recordings[0].result.run.startedAt)).toBeLessThanOrEqual(Date.now())
    expect(result.artifacts).toMatchObject([{id: 1001, name: 'evidence'}])
    expect(JSON.stringify([result, recordings])).not.toContain('elsewhere')
    expect(historyAfter(recordings).testHistory('pkg::a').state).toBe('failing')
  })

  test("a fork cannot turn the default branch's failures into flakes", async () => {
    const {collected} = await forkRun([job('x', {passed: ['a'], testedCommit: COMMIT})])
    const {recordings} = await collected(1, after({...fork, head_sha: COMMIT}))
    const history = historyAfter(
      times(2, () => job('x', {failed: ['a']})),
      recordings
    )
    expect(history.testHistory('pkg::a')).toMatchObject({state: 'broken', flakes: 0, runs: 3})
  })

  test("a fork's own re-run shows a flake in its pull request", async () => {
    const {collected} = await forkRun([job('x', {failed: ['a']}), job('x', {passed: ['a'], attempt: 2})])
    expect((await collected(1, after(fork))).result.verdict).toBe('fail')
    const {recordings} = await collected(1, after({...fork, run_attempt: 2, created_at: undefined}))
    expect(historyAfter(recordings).testHistory('pkg::a')).toMatchObject({flakes: 1, causes: [{pullRequests: [42]}]})
  })

  test('the pull request is found after its branch has moved on, and never in another repository', async () => {
    const {collected} = await forkRun([job('x')], [pull(41, commitOf(1), 'closed'), pull(43, commitOf(2))])
    const elsewhere = [{number: 5, base: {repo: {id: 200}}}]
    expect((await collected(1, after({...fork, pull_requests: elsewhere}))).result.run.pullRequest).toBe(43)
  })

  test('without leave to list pull requests, the result is kept with one warning', async () => {
    const {api, log, collected} = await runWith([job('x')])
    api.route('GET /repos/o/r/pulls', forbidden)
    const {result, recordings} = await collected(1, after(fork))
    expect([result.verdict, result.run.pullRequest, recordings.length]).toEqual(['pass', undefined, 1])
    expect(log.warnings).toEqual([expect.stringContaining('pull-requests: write')])
  })

  test.each([
    ['push', 'main', {branch: 'main', onDefaultBranch: true}],
    ['merge_group', `gh-readonly-queue/main/pr-12-${COMMIT}`, {branch: 'main', onDefaultBranch: true}],
    ['merge_group', `gh-readonly-queue/release/1/pr-12-${COMMIT}`, {branch: 'release/1', onDefaultBranch: false}],
    ['issue_comment', 'main', {onDefaultBranch: false}]
  ])('%s on %s', async (event, head_branch, expected) => {
    const result = await resultOf(
      [job('x')],
      1,
      after({...fork, event, head_branch, head_repository: {full_name: 'o/r'}})
    )
    expect(result.run).toMatchObject({...expected, pullRequest: undefined})
  })
})
