// What catching runners costs a script: for a call that passes through, for a green build, and for one flake.
import {execFileSync} from 'node:child_process'
import {cpSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {runAction} from '../__tests__/support/bundle.ts'
import {folder, tool} from '../__tests__/support/folders.ts'
import {compile, container, ginkgoSuite, goWorkspace} from '../__tests__/support/go-workspace.ts'
import {findOnPath} from '../src/system/process.ts'
import {median} from './measure.mjs'

async function seconds(action) {
  const started = performance.now()
  await action()
  return (performance.now() - started) / 1000
}

test.for(['go version', 'node -e 0'])('%s costs at most 5 ms more', async command => {
  const [program, ...args] = command.split(' ')
  const direct = ['$real', ...args].join(' ')
  // Both ways take turns in one step. By a path in a variable, the program meets no hook.
  const run = `real=${findOnPath(program, process.env.PATH)}; for i in {1..100}; do
    a=\${EPOCHREALTIME/[.,]}; ${command}; b=\${EPOCHREALTIME/[.,]}; ${direct}; c=\${EPOCHREALTIME/[.,]}
    echo $((b - a - (c - b))) >> extra
  done > /dev/null`
  const workspace = folder({'go.mod': 'module m\n', 'package.json': '{}'})
  expect((await runAction(workspace, {run})).code).toBe(0)
  const extraMs = median(readFileSync(join(workspace, 'extra'), 'utf8').trim().split('\n').map(Number)) / 1000
  console.log(`${command}: ${extraMs.toFixed(1)} ms more`)
  expect(extraMs).toBeLessThanOrEqual(5)
})

/** The median seconds of a green step in a copy of golang.org/x/mod, without Flakegate and with it. */
async function greenGoStep(run, rounds, env = () => ({})) {
  const where = ['list', '-m', '-f', '{{.Dir}}', 'golang.org/x/mod']
  const cwd = folder()
  cpSync(execFileSync('go', where, {cwd: tool('go', 'v2'), encoding: 'utf8'}).trim(), cwd, {recursive: true})
  execFileSync('chmod', ['-R', 'u+w', cwd])
  const plain = () => execFileSync('bash', ['-ec', run], {cwd, env: {...process.env, ...env()}})
  const gated = async () =>
    expect((await runAction(cwd, {run}, {env: env()})).result).toMatchObject({verdict: 'pass', invocations: [{}]})
  plain()
  const times = {plain: [], gated: []}
  for (let round = 0; round < rounds; round++) {
    times.plain.push(await seconds(plain))
    times.gated.push(await seconds(gated))
  }
  const [without, within] = [median(times.plain), median(times.gated)]
  console.log(`${run}: ${without.toFixed(2)} s plain, ${within.toFixed(2)} s under Flakegate`)
  return {without, within}
}

const PACKAGES = './modfile ./module ./semver ./sumdb/note ./sumdb/dirhash'

test('a green build and test of golang.org/x/mod costs at most 3% and half a second more', async () => {
  const {without, within} = await greenGoStep(`go build ./... && go test -count=1 ${PACKAGES}`, 15)
  expect(within).toBeLessThanOrEqual(1.03 * without + 0.5)
})

test('a green go build and go test of about a minute cost at most 3% more', async () => {
  // With an empty cache, Go compiles its standard library twice: for the build, and for the race detector.
  const run = `go build ./... && go test -race ${PACKAGES}`
  const {without, within} = await greenGoStep(run, 3, () => ({GOCACHE: folder()}))
  expect(within).toBeLessThanOrEqual(1.03 * without)
})

// A new flake costs a whole run, for which year.bench.ts has the targets.
test('with 60 s of set-up, one known flake in a fail-fast suite of 100 s costs at most 15% more', async () => {
  const step = async flaky => {
    const specs = Array.from(
      {length: 100},
      (_, index) =>
        `It("t${index}", func() { time.Sleep(time.Second); step("t${index}", "${index === flaky ? 'flake' : 'pass'}") })`
    )
    const Makefile = `test-e2e:\n\tsleep 60\n\t${tool('go', 'v2', 'bin', 'ginkgo')} --fail-fast ./e2e\n`
    const space = goWorkspace({...ginkgoSuite('e2e', [container('cart', ...specs)], {uses: ['time']}), Makefile})
    compile(space, './e2e')
    const store = `file:${join(folder(), 'flakes.json')}`
    return id =>
      seconds(async () => {
        const run = {GITHUB_RUN_ID: `${id}`, GITHUB_SHA: `${id}`.repeat(40)}
        const env = {...space.env, ...run, RUN_LOG: join(folder(), 'ran.log')}
        const {outputs} = await runAction(space.workspace, {run: 'make test-e2e', store}, {env})
        expect(outputs).toMatchObject({verdict: 'pass', total: '100', flaky: flaky < 0 ? '0' : '1'})
      })
  }
  const [passing, flaking] = [await step(-1), await step(50)]
  // The steps sleep, so they can share the machine.
  const [green, unknown] = await Promise.all([passing(1), flaking(1)])
  const known = await flaking(2)
  const times = flaky => `${(flaky / green).toFixed(2)} times that`
  console.log(`make test-e2e: ${green.toFixed(1)} s green; a new flake ${times(unknown)}, a known one ${times(known)}`)
  expect(known / green).toBeLessThanOrEqual(1.15)
})
