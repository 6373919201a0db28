import {execFileSync} from 'node:child_process'
import {readdirSync, readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, it, onTestFinished} from 'vitest'
import {apiUrlOf, parseRepository, parseTarget} from '../../src/download/target.ts'
import {startArtifactServer} from '../support/artifact-server.ts'
import {runAction, runCli, TOKEN} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {startGitHub} from '../support/github-api.ts'
import {recordingOf, written} from '../support/recordings.ts'
import {toySuite} from '../support/toy-suite.ts'

async function github() {
  const [api, store] = await Promise.all([startGitHub(), startArtifactServer()])
  onTestFinished(() => Promise.all([api.close(), store.close()]))
  const forward = async ({url, headers, response}) => {
    await store.handle({url, headers}, response)
    return {}
  }
  api.route('GET /repos/o/r/actions/runs/:id/artifacts', forward)
  api.route('GET /repos/o/r/actions/artifacts/:id/zip', forward)
  const put = (label, runId, more) =>
    store.put({name: `flakegate-evidence-${label}-attempt1-0`, runId, files: {'index.html': label}, ...more})
  async function logs(args, {cwd = folder(), ...env} = {}) {
    return {...(await runCli(cwd, ['logs', ...args], {...api.env, GH_TOKEN: TOKEN, ...env})), cwd}
  }
  return {api, store, put, logs}
}

it('finds a test’s last flake through history, and says where to start', async () => {
  const {store, logs} = await github()
  const {workspace, inputs} = toySuite({'adds to the cart': 'FP', broken: 'F'})
  await runAction(workspace, {...inputs, upload: 'on-failure', store: 'file:.flakegate/flakes.json'}, {env: store.env})
  const run = await logs(['to the cart'], {cwd: workspace})
  const {name} = store.artifacts[0]
  expect(run.stdout, run.log).toBe(
    `Start with ${name}/index.html\n  flaky: adds to the cart\n    ${name}/tests/2-adds-to-the-cart/failure.txt\n`
  )
  expect(run.stderr).toMatch(/last left evidence of a flake on .* in run 1 \(test\)\.\n.*Downloading/)
  expect(readFileSync(join(workspace, name, 'attempt-1/console.log'), 'utf8')).toContain('ran broken')
  expect(store.requests.at(-1)).toMatchObject({path: '/store/download/1000', authorization: undefined})
  expect((await logs(['to the cart'], {cwd: workspace})).stderr).toContain('already here')
  expect(await logs(['unheard of'], {cwd: workspace})).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no test')
  })
})

it('says why a name leads to no evidence', async () => {
  const {logs} = await github()
  const uploaded = {artifacts: [{name: 'e', id: 5}]}
  const recordings = [
    recordingOf({flaky: ['cart pays'], label: 'arm', result: uploaded}),
    recordingOf({flaky: ['guest pays']})
  ]
  const cwd = folder({'flakes.json': written(undefined, recordings)})
  const cases = [
    [['pays'], 2, '"pays" could be "pkg::'],
    [['guest pays'], 1, 'no uploaded evidence of the latest failures of "guest pays". Only the action uploads any'],
    [['cart pays', '--label=x86'], 1, 'No job with that label left evidence of "cart pays". These did: arm.'],
    [['cart pays'], 1, 'The artifact 5 of run']
  ]
  for (const [args, code, text] of cases) {
    const run = await logs([...args, '--store=file:flakes.json'], {cwd})
    expect(run).toMatchObject({code, stdout: '', stderr: expect.stringContaining(text)})
  }
})

it('takes a run, with the repository from origin and the token from gh', async () => {
  const {store, put, logs} = await github()
  put('e2e-1.31', 7)
  put('e2e-1.32', 7)
  store.put({name: 'coverage', runId: 7, files: {x: 'x'}})
  const cwd = folder()
  execFileSync('git', ['init', '-q'], {cwd})
  execFileSync('git', ['remote', 'add', 'origin', 'git@github.com:o/r.git'], {cwd})
  const PATH = `${folder({gh: `#!/bin/sh\necho ${TOKEN}`})}${delimiter}${process.env.PATH}`
  const run = await logs(['7', '--json', '--dir', 'out'], {cwd, PATH, GH_TOKEN: ''})
  expect(
    JSON.parse(run.stdout).map(({page}) => readFileSync(page, 'utf8')),
    run.log
  ).toEqual(['e2e-1.31', 'e2e-1.32'])
  const one = await logs(['https://github.com/o/r/actions/runs/7/job/9', '--label', '(1.32)'])
  expect(readdirSync(one.cwd)).toEqual(['flakegate-evidence-e2e-1.32-attempt1-0'])
})

it('takes a pull request, and goes back to its last commit that left evidence', async () => {
  const {api, put, logs} = await github()
  const runs = [
    {id: 30, head_sha: 'new', head_repository: {id: 1}},
    {id: 25, head_sha: 'theirs', head_repository: {id: 2}},
    {id: 20, head_sha: 'old', head_repository: {id: 1}}
  ]
  api.route('GET /repos/o/r/pulls/42', () => ({body: {head: {sha: 'new', ref: 'fix', repo: {id: 1}}}}))
  api.route('GET /repos/o/r/actions/runs', ({query}) => ({
    body: {workflow_runs: runs.filter(run => query.branch === 'fix' || run.head_sha === query.head_sha)}
  }))
  put('stranger', 25)
  put('earlier', 20)
  expect((await logs(['42', '--repo', 'o/r'])).stdout).toContain('-earlier-')
  put('latest', 30)
  expect((await logs(['o/r#42'])).stdout).toBe('Start with flakegate-evidence-latest-attempt1-0/index.html\n')
})

it('says what is wrong, and leaves nothing half unpacked', async () => {
  const {put, logs} = await github()
  put('old', 1, {expired: true, createdAt: '2020-01-02T00:00:00Z'})
  put('damaged', 2, {zip: Buffer.from('no zip')})
  const cases = [
    [['1'], {}, 1, 'from 2020-01-02, has expired'],
    [['2'], {}, 1, 'flakegate-evidence-damaged-attempt1-0: '],
    [['3'], {}, 1, 'There is no evidence'],
    [['1', '--label=arm'], {}, 1, 'No job has that label. The evidence that there is: flakegate-evidence-old-'],
    [['https://github.com/o/r/issues/1'], {}, 2, 'is neither a workflow run'],
    [['1'], {GH_TOKEN: 'wrong'}, 1, '401'],
    [['1'], {GH_TOKEN: '', PATH: folder()}, 2, 'Set GH_TOKEN']
  ]
  for (const [args, env, code, text] of cases) {
    const run = await logs([...args, '--repo', 'o/r'], env)
    expect(run).toMatchObject({code, stdout: '', stderr: expect.stringContaining(text)})
    expect(run.stderr).not.toMatch(/\n\s+at /)
    expect(readdirSync(run.cwd)).toEqual([])
  }
})

describe('a target', () => {
  const address = {host: 'github.com', owner: 'o', repo: 'r'}
  it.each([
    ['https://github.com/o/r/actions/runs/5/attempts/2?pr=1', {kind: 'run', id: 5, attempt: 2, address}],
    ['github.com/o/r/actions/runs/5/artifacts/9', {kind: 'run', id: 5, artifactId: 9, address}],
    ['https://github.com/o/r/pull/4/checks', {kind: 'pull', id: 4, address}],
    ['#4', {kind: 'pull', id: 4}],
    ['PR 4', {kind: 'pull', id: 4}],
    ['4', {kind: 'number', id: 4}],
    ['TestA/sub', {kind: 'test', name: 'TestA/sub'}],
    ['TestA/sub#01', {kind: 'test', name: 'TestA/sub#01'}]
  ])('is read from %s', (text, target) => expect(parseTarget(text)).toEqual(target))

  it.each(['https://x:y@github.com/o/r.git', 'ssh://git@github.com:22/o/r', 'git@github.com:o/r.git'])(
    'is placed by the remote %s',
    url => expect(parseRepository(url)).toEqual(address)
  )

  it('never sends the token to a host that only a URL names', () => {
    expect(apiUrlOf(address, undefined)).toBe('https://api.github.com')
    expect(() => apiUrlOf({...address, host: 'github.com.example'}, undefined)).toThrow('GITHUB_API_URL')
  })
})
