import {execFileSync} from 'node:child_process'
import {readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {runningWhenCancelled} from '../support/cancel.ts'
import {folder, tool} from '../support/folders.ts'
import {slowClock} from '../support/slow-clock.ts'
import {gate, scenarios} from './scenarios.ts'

const envOf = version => ({PATH: `${tool('ctest', version, 'cmake', 'data', 'bin')}${delimiter}${process.env.PATH}`})
const env = envOf('newest')
const TEST = `#!/bin/sh
grep -qsxF "$1" "$RUN_LOG" && seen=yes
echo "$1" >> "$RUN_LOG"
[ "$2" = pass ] || [ "$2$seen" = flakeyes ]
`
/** As CMake writes it into CTestTestfile.cmake. */
const test = (key, does, {name = key, properties} = {}) =>
  `add_test([=[${name}]=] ../test.sh ${key} ${does})\n${properties ? `set_tests_properties(${name} PROPERTIES ${properties})\n` : ''}`
const workspaceOf = (tests, more) => folder({'test.sh': TEST, 'build/CTestTestfile.cmake': tests.join(''), ...more})

const project =
  env =>
  ({tests, failFast, loadError}) => {
    const once = text => `if(NOT EXISTS "$ENV{RUN_LOG}")\n${text}endif()\n`
    const each = tests.map(({key, does, name}) => (does === 'vanish' ? once : String)(test(key, does, {name})))
    const workspace = workspaceOf([...each, loadError ? 'add_test(unbuilt nowhere)\n' : ''])
    return {workspace, inputs: {run: `ctest --test-dir build ${failFast ? '--stop-on-failure' : ''}`}, env}
  }

const names = {oddName: 'a.b (c|d) [é] *+?^$ \\', similarName: 'a.b (c|d) [é] *+?^$ \\z'}
describe('CTest', () => scenarios({project: project(env), ...names}))
describe('the oldest CTest', () => scenarios({project: project(envOf('oldest')), ...names}))

async function run(tests, inputs, more) {
  const workspace = workspaceOf(tests, more)
  const result = await gate({workspace, inputs: {run: 'ctest --test-dir build', confirm: 'never', ...inputs}, env})
  return {...result, read: name => readFileSync(join(workspace, name), 'utf8')}
}

describe('CTest', () => {
  const oneFlake = result => expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1'})
  const fixture = (setUp, last = 'pass') => [
    test('start', setUp, {properties: 'FIXTURES_SETUP db'}),
    ...Array.from({length: 12}, (_, n) => test(`q${n}`, n === 11 ? last : 'pass', {properties: 'FIXTURES_REQUIRED db'}))
  ]

  it("runs a flaky fixture's dependants, which are no failures", async () => {
    const result = await run(fixture('flake'))
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1', passed: '12'})
    expect(result.ran).toMatchObject({start: 2, q0: 1, q11: 1})
  })

  it('finds a broken test behind a flaky fixture', async () => {
    const result = await run(fixture('flake', 'fail'))
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
  })

  it('blocks while a quarantined fixture keeps its dependants from running', async () => {
    const result = await run(fixture('fail'), {quarantine: 'start'})
    expect(result.kinds, result.log).toEqual(['incomplete-run'])
  })

  it('gives a script the same arguments, whether it is named or known from its report', async () => {
    const command = 'ctest --test-dir build --output-junit j.xml'
    const known = await run(fixture('flake'), {run: `true; ${command} "$@"`, reports: 'build/j.xml'})
    oneFlake(known)
    expect(known.ran).toMatchObject({start: 2, q0: 1})
    expect(known.read('build/j.xml')).toContain('<failure')
    const result = await run(fixture('flake'), {run: 'cd build\nctest "$@"', runner: 'ctest'})
    oneFlake(result)
    expect(result.ran).toMatchObject({start: 2, q0: 1})
  })

  it.each([
    ['never', {flaky: 2, later: 1}, true],
    ['always', {flaky: 3, later: 2}, false]
  ])(
    "keeps the user's filter through a preset, and with confirm: %s a whole run's report and log",
    async (confirm, ran, failed) => {
      const presets = {
        version: 3,
        configurePresets: [{name: 'ci', binaryDir: 'build'}],
        testPresets: [{name: 'ci', configurePreset: 'ci', filter: {exclude: {name: 'unwanted'}}}]
      }
      const result = await run(
        [test('flaky', 'flake'), test('later', 'pass'), test('unwanted', 'fail')],
        {run: 'ctest --preset ci --stop-on-failure --output-junit j.xml', confirm},
        {'CMakePresets.json': JSON.stringify(presets)}
      )
      oneFlake(result)
      expect(result.ran).toEqual(ran)
      expect(result.read('build/j.xml').includes('<failure')).toBe(failed)
      expect(result.read('build/Testing/Temporary/LastTest.log').includes('Test Failed')).toBe(failed)
    }
  )

  it.each(['own.xml', '${sourceDir}/build/$env{KIND}.xml'])('leaves a preset its report, %s', async outputJUnitFile => {
    const presets = {
      version: 6,
      include: ['cmake/base.json'],
      configurePresets: [{name: 'ci', binaryDir: 'build'}],
      testPresets: [{name: 'ci', configurePreset: 'ci', inherits: 'base'}]
    }
    const base = {version: 6, testPresets: [{name: 'base', hidden: true, output: {outputJUnitFile}}]}
    const result = await run(
      [test('flaky', 'flake'), test('steady', 'pass')],
      {run: 'KIND=own ctest --preset ci'},
      {'CMakePresets.json': JSON.stringify(presets), 'cmake/base.json': JSON.stringify(base)}
    )
    oneFlake(result)
    expect(result.read('build/own.xml')).toMatch(/<failure.*"steady"/s)
  })

  it('confirms a slow suite, in which one test breaks another', async () => {
    const state = join(folder(), 'left')
    const workspace = workspaceOf([
      `add_test(polluter sh -c [=[printf x >> "$SLOW"; touch ${state}]=])\n`,
      `add_test(victim sh -c [=[! rm ${state}]=])\nset_tests_properties(victim PROPERTIES DEPENDS polluter)\n`
    ])
    const run = await runAction(workspace, {run: 'ctest --test-dir build -j3'}, slowClock(env))
    expect(run.result.tests, run.log).toMatchObject([{name: 'victim', verdict: 'failed'}])
    expect(run.result.tests[0].attempts[1].status).toBe('passed')
  })

  it('leaves a quarantined test out of the confirmation', async () => {
    const result = await run([test('broken', 'fail'), test('flaky', 'flake')], {
      confirm: 'always',
      quarantine: 'broken'
    })
    oneFlake(result)
    expect(result.ran).toEqual({broken: 1, flaky: 3})
  })

  it('names the test that was running when it was cancelled', async () => {
    const workspace = workspaceOf([test('steady', 'pass'), 'add_test(waits sleep 600)\n'])
    const inputs = {run: 'ctest --test-dir build'}
    expect(await runningWhenCancelled({workspace, inputs, env}, 'Start 2: waits\n')).toEqual(['waits'])
  })

  it("counts a pass on one of --repeat's own attempts as a flake", async () => {
    const result = await run([test('steady', 'pass'), test('flaky', 'flake')], {
      run: 'ctest --test-dir build --repeat until-pass:2'
    })
    oneFlake(result)
    expect(result.ran).toEqual({steady: 1, flaky: 2})
  })

  it('selects more tests than one pattern can hold', async () => {
    const many = Array.from({length: 60}, (_, n) => test(`t${n}`, 'flake', {name: `${'a.'.repeat(500)}${n}`}))
    const result = await run(many, {'max-failures': 100})
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '60'})
  })

  it("finishes an earlier step's --stop-on-failure", async () => {
    const workspace = workspaceOf([test('flaky', 'flake'), test('hidden', 'fail')])
    const earlier = {cwd: workspace, stdio: 'pipe', env: {...env, RUN_LOG: join(workspace, 'earlier.log')}}
    expect(() =>
      execFileSync('ctest', ['--test-dir', 'build', '--stop-on-failure', '--output-junit', 'j.xml'], earlier)
    ).toThrow()
    const inputs = {
      reports: 'build/j.xml',
      rerun: 'ctest --test-dir build "$@"',
      runner: 'ctest',
      'test-outcome': 'failure'
    }
    const result = await gate({workspace, env, inputs})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
  })
})
