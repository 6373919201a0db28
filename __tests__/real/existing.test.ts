// `on-flaky: existing` and `on-broken` from end to end: real runners, and a store that real runs on main have filled.
import {readFileSync, writeFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {beforeAll, describe, expect, it} from 'vitest'
import {readReport} from '../../src/runners/reports.ts'
import {runAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {container, ginkgoSuite, goWorkspace} from '../support/go-workspace.ts'
import {jsWorkspace, RUNNERS} from '../support/js-suites.ts'
import {recordingOf, times, written} from '../support/recordings.ts'

// A test's n-th run does what the n-th letter of $PLAN_<name> says, and passes after the last. `fresh` needs a plan to exist.
const NAMES = ['steady', 'known', 'old', 'fresh']

const PROJECTS = {
  'Ginkgo under make'() {
    const source = `func play(key string) {
	plan, turn := os.Getenv("PLAN_"+key), ran(key)
	if does(key, "pass"); turn < len(plan) && plan[turn] == 'F' { Fail(key + " went wrong") }
}`
    const specs = NAMES.map(
      name => `if "${name}" != "fresh" || os.Getenv("PLAN_fresh") != "" { It("${name}", func() { play("${name}") }) }`
    )
    const files = ginkgoSuite('e2e', [container('cart', ...specs)], {source, uses: ['os']})
    return {...goWorkspace({...files, Makefile: 'test-e2e:\n\tginkgo ./e2e\n'}), run: 'make test-e2e'}
  },
  pytest() {
    const source = `import os
def play(key):
    with open(os.environ["RUN_LOG"], "a+") as log:
        log.seek(0)
        turn = log.read().split().count(key)
        log.write(key + "\\n")
    if os.environ.get("PLAN_" + key, "")[turn:turn + 1] == "F": raise AssertionError(key + " went wrong")
${NAMES.map(name => `def test_${name}(): play("${name}")\n`).join('')}
if "PLAN_fresh" not in os.environ: del test_fresh
`
    const env = {PATH: `${tool('pytest', 'bin')}${delimiter}${process.env.PATH}`, PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1'}
    return {workspace: folder({'test_cart.py': source}), env, run: 'pytest'}
  },
  Vitest() {
    const source = `import fs from 'node:fs'
for (const key of ${JSON.stringify(NAMES)}.filter(key => key !== 'fresh' || process.env.PLAN_fresh)) it(key, () => {
  const turn = fs.readFileSync(process.env.RUN_LOG, 'utf8').split('\\n').filter(line => line === key).length
  fs.appendFileSync(process.env.RUN_LOG, key + '\\n')
  if (process.env['PLAN_' + key]?.[turn] === 'F') throw new Error(key + ' went wrong')
})`
    return {workspace: jsWorkspace('vitest', {'a.test.js': source}), run: RUNNERS.vitest.run}
  }
}

describe.each(Object.keys(PROJECTS))('%s', name => {
  let project = {}
  let history = ''
  let serial = 5000

  /** Runs on a copy of the store, and gives the new one as `store`. */
  async function job(plans, {pullRequest, store = history, ...inputs} = {}) {
    const dir = folder({'ran.log': '', ...(store && {'flakes.json': store})})
    const head = {sha: `${++serial}`.repeat(10), ref: 'topic', repo: {full_name: 'o/r'}}
    const env = {
      ...project.env,
      ...Object.fromEntries(Object.entries(plans).map(([key, plan]) => [`PLAN_${key}`, plan])),
      RUN_LOG: join(dir, 'ran.log'),
      GITHUB_RUN_ID: `${serial}`,
      GITHUB_SHA: head.sha,
      ...(pullRequest && {GITHUB_EVENT_NAME: 'pull_request', GITHUB_REF: 'refs/pull/7/merge'})
    }
    const all = {
      run: project.run,
      store: `file:${join(dir, 'flakes.json')}`,
      'on-flaky': 'existing',
      confirm: 'always',
      ...inputs
    }
    const run = await runAction(project.workspace, all, {
      env,
      event: pullRequest ? {pull_request: {number: 7, head}} : {}
    })
    const lines = readFileSync(env.RUN_LOG, 'utf8').split('\n')
    const ran = key => lines.filter(line => line === key).length
    return {...run, ran, store: readFileSync(join(dir, 'flakes.json'), 'utf8')}
  }
  const change = (plans, inputs) => job(plans, {pullRequest: true, ...inputs})

  beforeAll(async () => {
    project = PROJECTS[name]()
    const main = await job({known: 'F'})
    expect(main.outputs, main.log).toMatchObject({verdict: 'pass', flaky: '1', total: '3'})
    const {cases} = await readReport(main.outputs['junit-file'], {cwd: project.workspace, root: project.workspace})
    const {label, workflow, variant} = main.result.run
    const clean = () => ({
      ...recordingOf({passed: NAMES, label, workflow, variant, id: ++serial, at: Date.now()}),
      passed: cases.map(({id}) => id)
    })
    history = written(main.store, times(40, clean))
  })

  it('repeats a new test that passed, among the others, and blocks when it fails', async () => {
    const run = await change({fresh: 'PPF'})
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '1', passed: '3'})
    expect([run.ran('fresh'), run.ran('steady')]).toEqual([3, 3])
    expect(run.summary).toContain('Failed 1 of 3 runs here, and it is new')
  })

  it('passes a known flake, and a one-off after some repeats', async () => {
    const run = await change({known: 'F', old: 'F'}, {repeats: 3})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '2'})
    // The first run, the retry and the confirmation, and then two clean repeats of three.
    expect(run.ran('old')).toBe(5)
    expect(run.result.tests.map(({attempts}) => attempts.filter(({repeat}) => repeat).length).sort()).toEqual([0, 2])
    expect(run.summary).toContain('2 more runs. That does not rule out a test that fails up to 78% of the time')
  })

  it('blocks an old test that now fails clearly more often', async () => {
    const run = await change({old: 'FPPFPF'})
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '1'})
    expect(run.summary).toContain('Failed 3 of 5 runs here, and none of 41 on main')
  })

  it('exempts a quarantined test, and says that this change quarantines it', async () => {
    const list = join(folder(), 'list.yml')
    writeFileSync(list, '- pattern: "*old"\n')
    const run = await change({old: 'FFFF'}, {'quarantine-file': list})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', quarantined: '1'})
    expect(run.ran('old')).toBe(1)
    expect(run.summary).toContain('This change quarantines it')
  })

  // History knows nothing of runners, so the quickest will do.
  if (name !== 'pytest') return

  it('excuses on a pull request, and only there, what is broken on main', async () => {
    const failing = [{old: 'FFFF'}, {retries: 1, 'on-broken': 'pass'}]
    const firstBad = await job(...failing)
    const {store} = firstBad
    const {outputs} = await job(failing[0], {...failing[1], store})
    expect(outputs.verdict).toBe('fail')
    const run = await change(failing[0], {...failing[1], store})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', quarantined: '1'})
    expect(run.summary).toContain(`since commit ${firstBad.result.run.commit.slice(0, 7)}`)
  })
})
