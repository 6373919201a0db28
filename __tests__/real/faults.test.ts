// Faults that need mounts, a gigabyte, or the real time-outs to pass.
import {readdirSync, readFileSync, statSync} from 'node:fs'
import {join} from 'node:path'
import {describe, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {refusal} from '../support/github-api.ts'
import {startServices} from '../support/services.ts'
import {toySuite} from '../support/toy-suite.ts'

const STACK = /\n\s+at .*:\d+:\d+/
const COMMENTS = 'GET /repos/o/r/issues/:number/comments'

describe.concurrent('a service in trouble', () => {
  it.for([
    ['the git remote hangs', github => Object.assign(github.remote, {mode: 'hang'})],
    ['the artifact service hangs', github => Object.assign(github.artifacts, {mode: 'hang'})],
    ["GitHub's API hangs", github => github.api.route(COMMENTS, () => new Promise(() => {}))],
    ['the git remote is down', github => Object.assign(github.remote, {mode: 'down'})],
    ['the artifact service is down', github => Object.assign(github.artifacts, {mode: 'down'})],
    ["GitHub's API is down", github => github.api.route(COMMENTS, () => refusal(503, 'Unavailable'))]
  ])('costs one warning and leaves a passing run green: %s', async ([, breakIt], {expect, onTestFinished}) => {
    const [github, suite] = [await startServices(), toySuite({flaky: 'FP'})]
    onTestFinished(github.close)
    breakIt(github)
    const run = await runAction(suite.workspace, {...suite.inputs, ...github.inputs}, github.options)
    expect([run.code, run.warnings.length, STACK.test(run.log)], run.log).toEqual([0, 1, false])
    expect(github.remote.pushes + github.artifacts.artifacts.length + github.api.comments.length).toBe(2)
  })
})

describe.each([
  [
    'full',
    'mount -t tmpfs -o size=64k none "$0" && cp -r "$0.seed/." "$0" && { cat /dev/zero > "$0/filler" 2>&-; true; }'
  ],
  ['read-only', 'mount -t tmpfs none "$0" && cp -r "$0.seed/." "$0" && mount -o remount,ro "$0"']
])('a disk that is %s', (_, mount) => {
  /** Temporary files and the store are on that disk, in a mount namespace of the run's own. */
  async function onBadDisk(plan) {
    const parent = folder({'disk/mounted-over': ''})
    const [disk, suite, before] = [join(parent, 'disk'), toySuite(plan), toySuite({earlier: 'FP'})]
    await runAction(before.workspace, {...before.inputs, store: `file:${disk}.seed/flakes.json`})
    const script = `${mount} && { "$@"; code=$?; cp "$0/flakes.json" "$0.after"; exit $code; }`
    const wrapper = ['unshare', process.getuid() === 0 ? '-m' : '-rm', 'sh', '-c', script, disk]
    const inputs = {...suite.inputs, store: `file:${disk}/flakes.json`}
    const run = await runAction(suite.workspace, inputs, {wrapper, env: {RUNNER_TEMP: disk, TMPDIR: disk}})
    const storeKept = readFileSync(`${disk}.after`).equals(readFileSync(`${disk}.seed/flakes.json`))
    return {...run, storeKept, stack: STACK.test(run.log)}
  }

  it('leaves a passing run green, and the store whole', async ({expect}) => {
    const run = await onBadDisk({steady: 'P'})
    expect(run, run.log).toMatchObject({code: 0, outputs: {verdict: 'pass'}, storeKept: true, stack: false})
    expect(run.warnings).not.toEqual([])
  })

  it('blocks a run that it keeps from rerunning, and says why', async ({expect}) => {
    const run = await onBadDisk({broken: 'F'})
    expect(run, run.log).toMatchObject({
      code: 1,
      outputs: {verdict: 'fail', failed: '1'},
      storeKept: true,
      stack: false
    })
    expect(run.summary).toContain('writable disk')
  })
})

it('passes on a gigabyte of output in a small heap, and keeps both ends of it', async ({expect}) => {
  const suite = toySuite({flaky: 'FP'})
  const flood = 'echo opening; head -c 1000000000 < <(yes "$(printf %0999d 7)"); echo; node toy.cjs'
  const counted = join(folder(), 'bytes')
  const run = await runAction(
    suite.workspace,
    {...suite.inputs, run: flood, rerun: 'node toy.cjs "$@"'},
    {
      wrapper: ['bash', '-o', 'pipefail', '-c', '"$@" | wc -c > "$0"', counted],
      env: {NODE_OPTIONS: '--max-old-space-size=96'}
    }
  )
  expect([run.code, run.outputs.flaky], run.log).toEqual([0, '1'])
  expect(Number(readFileSync(counted, 'utf8'))).toBeGreaterThan(1e9)
  const kept = join(run.outputs['evidence-dir'], 'attempt-1', 'console.log')
  expect(statSync(kept).size).toBeLessThan(2 * 64 * 2 ** 20 + 1000)
  const text = readFileSync(kept, 'latin1')
  expect([text.slice(0, 8), text.slice(-10)]).toEqual(['opening\n', 'ran flaky\n'])
})

it('does the whole job on Node 24', async ({expect, onTestFinished}) => {
  const [github, suite] = [
    await startServices(),
    toySuite({flaky: 'FP', parked: 'F'}, {'.github/quarantine.yml': '- parked'})
  ]
  onTestFinished(github.close)
  const wrapper = ['sh', '-c', 'shift; exec "$0" "$@"', tool('node24', 'env', 'bin', 'node')]
  const run = await runAction(suite.workspace, {...suite.inputs, ...github.inputs}, {...github.options, wrapper})
  expect([run.code, run.warnings, run.stderr], run.log).toEqual([0, [], ''])
  expect([github.remote.pushes, github.artifacts.artifacts.length, github.api.comments.length]).toEqual([1, 1, 1])
  expect(readdirSync(run.outputs['evidence-dir'])).toContain('index.html')
})
