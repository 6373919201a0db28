// How the action starts and ends a step's script. real/plain-steps.test.ts has the table of ordinary scripts.
import {existsSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it, onTestFinished} from 'vitest'
import {findRoot, pathInCheckout} from '../../src/action/checkout.ts'
import {testEnvironment} from '../../src/action/inputs.ts'
import {hasUncheckedPipe} from '../../src/step/script-shape.ts'
import {languageOf} from '../../src/system/shell.ts'
import {runAction} from '../support/bundle.ts'
import {nodeSuite, runStep} from '../support/caught-suite.ts'
import {folder} from '../support/folders.ts'
import {page} from '../support/github-api.ts'
import {until} from '../support/recording.ts'
import {startServices} from '../support/services.ts'
import {obeyed, toySuite} from '../support/toy-suite.ts'

describe('one plain command', () => {
  const files = {
    'a.test.js': nodeSuite({a: 'if (first || process.env.PREPARED !== "yes") throw new Error("no")'}),
    wrap: '#!/bin/sh\necho wrap >> "$TRACE"; PREPARED=yes exec "$@"',
    rc: 'export PREPARED=yes'
  }
  const run = `env A=b ${process.execPath} --test a.test.js`

  it.each([
    ['once under a custom shell', {shell: './wrap bash -eu {0}'}, {}, ['wrap', 'a', 'a']],
    [
      'under it each time with intercept off',
      {shell: './wrap bash {0}', intercept: false},
      {},
      ['wrap', 'a', 'wrap', 'a']
    ],
    ['after a BASH_ENV', {}, {BASH_ENV: './rc'}, ['a', 'a']]
  ])('runs %s, and is rerun exactly', async (_, inputs, env, trace) => {
    const step = await runStep(files, {run, ...inputs}, {env})
    expect([step.outputs.flaky, step.code, step.trace()], step.log).toEqual(['1', 0, trace])
  })
})

it.each([
  [undefined, 'sh'],
  ['nix develop -c bash {0}', 'sh'],
  ['nix-shell --run "zsh {0}"', 'sh'],
  ['/opt/ps/pwsh.exe -File {0}', 'ps1'],
  ['uv run python3.12 {0}', 'py'],
  ['cmd', 'cmd'],
  ['perl {0}', undefined]
])('names the script of the shell %s with the ending %s', (shell, ending) => {
  expect(languageOf(shell)).toBe(ending)
})

it("keeps the path of the script's file, which is new each time, out of its failure", async () => {
  const {result} = await runStep({}, {run: 'true\nno-such-program up'})
  expect(result.tests[0].attempts[0].detail).toBe(
    '$ no-such-program up\nrun: line 2: no-such-program: command not found'
  )
})

it('leaves a server to the later steps', async () => {
  const server = 'until [ -e ask ] || [ $SECONDS -gt 180 ]; do sleep 0.1; done; seq 99999; echo >&2; touch up'
  const step = await runStep({}, {run: `(${server}) &`})
  writeFileSync(join(step.workspace, 'ask'), '')
  await until(() => existsSync(join(step.workspace, 'up')))
  expect(step.code, step.log).toBe(0)
})

describe('a pipe', () => {
  it.each([
    ['make e2e | tee log', true],
    ['if true; then x="$(a |& b)"; fi', true],
    ['# set -o pipefail\na | b', true],
    ['set -euo pipefail\na | b', false],
    ['a || b "c | d" # e | f\ncase $x in a | b) ;; esac; ! c', false]
  ])('in %j can hide a failure: %s', (script, hides) => {
    expect(hasUncheckedPipe(script)).toBe(hides)
  })

  it('blocks a run without tests only if the job has tests on the default branch', async () => {
    const files = {'a.test.js': nodeSuite({a: 'pass'}), 'e2e.sh': '#!/bin/sh\n[ -n "$UP" ] && node --test a.test.js'}
    const inputs = {run: './e2e.sh | tee log', store: `file:${folder()}/store.json`}
    const step = (UP, more = {}) => runStep(files, {...inputs, ...more}, {env: {UP}})
    expect([(await step('')).code, (await step('')).code, (await step('yes')).code]).toEqual([0, 0, 0])
    const blocked = await step('')
    expect(blocked.result.problems, blocked.log).toMatchObject([{kind: 'no-tests', code: 'hidden-by-pipe'}])
    expect([(await step('', {'allow-empty': true})).code, (await step('', {run: 'true'})).code]).toEqual([0, 0])
  })
})

describe("the cache's variables", () => {
  const service = {ACTIONS_RUNTIME_TOKEN: 't', ACTIONS_RESULTS_URL: 'u', ACTIONS_RUNTIME_URL: 'r'}
  const kept = env => Object.keys(testEnvironment({...service, ...env})).filter(name => name in service)

  it('stay only if the job has exported them, or asks for the cache', () => {
    const files = folder({
      set_env_1: 'ACTIONS_RESULTS_URL=u\nACTIONS_RUNTIME_TOKEN<<end\nt\nend\n',
      set_output_1: 'ACTIONS_RUNTIME_URL=r\n'
    })
    expect(kept({GITHUB_ENV: join(files, 'set_env_2')})).toEqual(['ACTIONS_RUNTIME_TOKEN', 'ACTIONS_RESULTS_URL'])
    expect(kept({GITHUB_ENV: join(folder(), 'set_env_1'), SCCACHE_GHA_ENABLED: 'false'})).toEqual([])
    expect(kept({SCCACHE_GHA_ENABLED: 'true'})).toEqual(Object.keys(service))
    expect(kept({INPUT_RUN: 'docker buildx build --cache-from type=gha .'})).toEqual(Object.keys(service))
  })
})

describe('a checkout below the workspace', () => {
  const checkout = (path, name = 'o/r') => ({[`${path}/.git/config`]: `\turl = https://example.com/${name}.git\n`})

  it.each([
    ['holds the folder', {...checkout('app', 'x/y'), ...checkout('app/sub')}, 'app/sub', 'app'],
    ["is this repository's", {...checkout('a', 'o/r2'), ...checkout('src/o/r')}, '.', 'src/o/r'],
    ['is the only one', checkout('app', 'x/y'), '.', 'app'],
    ['is not the root inside another', {...checkout('.'), ...checkout('tools', 'x/y')}, 'tools', '.'],
    ['is not the root inside an archive', {'.github/workflows/ci.yml': '', ...checkout('tools', 'x/y')}, '.', '.']
  ])('%s', (_, files, cwd, root) => {
    const workspace = folder(files)
    expect(findRoot(workspace, join(workspace, cwd), 'o/r')).toBe(join(workspace, root))
  })

  it('still finds a list or a store by its path from the workspace', () => {
    const workspace = folder({'store.json': '', 'list.yml': '', 'app/list.yml': ''})
    const paths = ['store.json', 'app/new.json', 'list.yml', 'new.json']
    expect(paths.map(path => pathInCheckout(workspace, join(workspace, 'app'), path))).toEqual(
      ['store.json', 'app/new.json', 'app/list.yml', 'app/new.json'].map(path => join(workspace, path))
    )
  })

  it('has the quarantine list, and the files that annotations name', async () => {
    const files = {...checkout('app'), 'app/.github/quarantine.yml': '- a', 'app/a.test.js': nodeSuite({a: 'fail'})}
    const step = await runStep(files, {run: 'node --test a.test.js', 'working-directory': 'app', retries: 0})
    expect(obeyed(step.stdout), step.log).toEqual([expect.stringMatching(/^::notice title=Quarantined.*,file=a\.test/)])
  })
})

describe("a runner's own error annotations", () => {
  const annotating = `node toy.cjs "$@" || failed=1
    grep -o 'message="[^"]*' report.xml | sed 's/message="/::error title=x::/'; echo '::error::a check failed'; exit $failed`
  async function annotations(plan) {
    const suite = toySuite(plan)
    const {stdout} = await runAction(suite.workspace, {...suite.inputs, run: annotating, retries: 1, confirm: 'never'})
    return [...new Set(obeyed(stdout).map(line => line.replace(/,file=.*/, '')))]
  }

  it('do not stay red once the failure is excused', async () => {
    expect(await annotations({'flaky: one': 'FP'})).toEqual([
      '::notice title=Flaky%3A flaky%3A one',
      '::warning::a check failed'
    ])
  })

  it('do not push out those of what blocks', async () => {
    const flakes = Object.fromEntries(Array.from({length: 9}, (_, index) => [`flake ${index}`, 'FP']))
    expect((await annotations({...flakes, broken: 'F'})).filter(line => line.startsWith('::error'))).toEqual([
      '::error title=Failed%3A broken',
      expect.stringMatching(/^::error::Blocked/),
      '::error::a check failed'
    ])
  })

  it('stay as they are where no test fails', async () => {
    expect(await annotations({steady: 'P'})).toEqual(['::error::a check failed'])
  })
})

describe('the comment', () => {
  const workflow_run = {id: 1, event: 'pull_request', head_sha: 'b'.repeat(40), pull_requests: [{number: 7}]}
  const after = conclusion => ({event: {workflow_run: {...workflow_run, conclusion}}, name: 'workflow_run'})

  it.each([
    ['after a cancelled run', {mode: 'collect'}, after('cancelled'), [], 0],
    ['after a run that skipped its tests', {mode: 'collect'}, after('success'), ['success', 'skipped'], 0],
    ['where the jobs were cancelled', {mode: 'collect'}, {}, ['cancelled', null], 0],
    ['where the test step was skipped', {reports: 'r.xml', 'test-outcome': 'skipped'}, {}, [], 0],
    ['where a job failed, and so cancelled the others', {mode: 'collect'}, {}, ['failure', 'cancelled'], 1]
  ])('%s', async (_, inputs, {event, name = 'pull_request'}, conclusions, comments) => {
    const {api, options, close} = await startServices()
    onTestFinished(close)
    const jobs = conclusions.map(conclusion => ({conclusion}))
    api.route('GET /repos/o/r/actions/runs/1/jobs', request =>
      page(request, jobs, some => ({total_count: jobs.length, jobs: some}))
    )
    const env = {...options.env, GITHUB_EVENT_NAME: name}
    const run = await runAction(folder(), {...inputs, comment: true}, {env, event: event ?? options.event})
    expect([run.result?.verdict, run.result?.run.pullRequest, api.comments.length], run.log).toEqual([
      'fail',
      7,
      comments
    ])
  })
})
