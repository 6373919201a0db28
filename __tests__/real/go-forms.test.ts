// Mixed packages, compiled binaries, what is printed, and the oldest versions.
import {spawnSync} from 'node:child_process'
import {readdirSync, readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {beforeAll, describe, expect, it} from 'vitest'
import {Printer} from '../../src/runners/go/printer.ts'
import {EventStream} from '../../src/runners/go/stream.ts'
import {runAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {compile, container, ginkgoSuite, goPackage, goWorkspace, ordered, spec} from '../support/go-workspace.ts'
import {gate} from './scenarios.ts'

const verdicts = run =>
  run.result.tests.map(({id, verdict}) => `${verdict} ${id.replace('example.com/shop/', '')}`).sort()
const test = (name, does = 'pass') => `func Test${name}(t *testing.T) { step(t, "${name}", "${does}") }\n`
const subtest = (key, does = 'pass') => `t.Run("${key}", func(t *testing.T) { step(t, "${key}", "${does}") })`

describe('Ginkgo suites among plain packages', () => {
  const mixed = (nodes, plain = test('Unit'), options = {}) =>
    goWorkspace({...ginkgoSuite('e2e', nodes, options), ...goPackage('unit', plain)})

  it.each(['go test ./...', 'gotestsum --junitfile r.xml'])('are retried and confirmed by spec under %s', async run => {
    const steps = ordered('checkout', spec('first'), spec('flaky', 'flake'), spec('follower'))
    const space = mixed([steps, spec('steady')], test('Unit') + test('Flaky', 'flake'))
    const seen = await gate({...space, inputs: {run, ...(run.includes('r.xml') && {reports: 'r.xml'})}})
    expect(verdicts(seen), seen.log).toEqual(['flaky Shop::checkout flaky', 'flaky unit::TestFlaky'])
    expect(seen.result).toMatchObject({verdict: 'pass', completeness: 'verified', counts: {total: 6}})
    expect(seen.ran).toEqual({first: 3, flaky: 3, follower: 2, steady: 2, Unit: 2, Flaky: 3})
    expect(seen.result.tests.find(({id}) => id.startsWith('Shop')).reproduce).toMatch(
      /^go test -count=1 '-run=\^TestSuite\$' example.com\/shop\/e2e -ginkgo.seed=\d+ '-ginkgo.focus=\^Shop checkout '$/
    )
    expect(readdirSync(join(space.workspace, 'e2e')).sort()).toEqual(['suite_test.go', 'trace_test.go'])
  })

  it("keep Go's test cache", async () => {
    const space = mixed([spec('steady')], 'func TestUnit(t *testing.T) {}')
    const env = {...space.env, RUN_LOG: join(folder(), 'log')}
    const first = await runAction(space.workspace, {run: 'go test ./...'}, {env})
    expect(first.result.counts, first.log).toMatchObject({total: 2, passed: 2})
    const second = await runAction(space.workspace, {run: 'go test ./...'}, {env})
    expect([second.code, second.log.match(/\(cached\)/g)?.length], second.log).toEqual([0, 2])
  })

  it('take an entry for a spec, and one for their Go test for all specs', async () => {
    const space = mixed([spec('listed', 'fail'), spec('other', 'fail')])
    const judge = quarantine => gate({...space, inputs: {run: 'go test ./...', retries: 0, quarantine}})
    expect(verdicts(await judge('listed'))).toEqual(['failed Shop::other', 'quarantined Shop::listed'])
    expect((await judge('example.com/shop/e2e::TestSuite')).outputs).toMatchObject({verdict: 'pass', quarantined: '2'})
  })

  it("do not let a quarantined spec excuse the Go test's own error", async () => {
    const space = mixed([spec('listed', 'fail')], test('Unit'), {run: 'RunSpecs(t, "Shop")\nt.Error("leak")'})
    const seen = await gate({...space, inputs: {run: 'go test ./...', retries: 1, quarantine: 'listed'}})
    expect(verdicts(seen), seen.log).toEqual(['failed e2e::TestSuite', 'quarantined Shop::listed'])
  })

  it("get TestMain's check of a passing run, behind a quarantined spec", async () => {
    const source = 'func TestMain(m *testing.M) { code := m.Run(); if code == 0 { code = 1 }; os.Exit(code) }'
    const space = mixed([container('cart', spec('broken', 'fail'), spec('steady'))], test('Unit'), {
      source,
      uses: ['os']
    })
    const seen = await gate({...space, inputs: {run: 'go test ./...', quarantine: 'cart broken', retries: 0}})
    expect(verdicts(seen), seen.log).toContain('failed e2e::TestMain')
  })

  it('are rerun whole after a crash, which leaves no report', async () => {
    const crash = 'It("dies", func() { if does("dies", "flake") { os.Exit(1) } })'
    const space = mixed([container('cart', crash, spec('later'))], test('Unit'), {uses: ['os']})
    const seen = await gate({...space, inputs: {run: 'go test ./...', retries: 1}})
    expect(verdicts(seen), seen.log).toEqual(['flaky e2e::TestSuite'])
    expect([seen.result.completeness, seen.ran.later]).toEqual(['verified', 2])
  })

  it("keep gotestsum's Ginkgo flags and reports, and count its own rerun", async () => {
    const space = goWorkspace(ginkgoSuite('e2e', [container('cart', spec('flaky', 'flake'), spec('later'))]))
    const run = 'gotestsum -- ./e2e -ginkgo.fail-fast -ginkgo.junit-report r.xml'
    const seen = await gate({...space, inputs: {run, reports: 'e2e/r.xml', confirm: 'never'}})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1', total: '2'})
    expect(seen.ran).toEqual({flaky: 2, later: 1})
    expect(readFileSync(join(space.workspace, 'e2e/r.xml'), 'utf8')).toContain('flaky went wrong')
    const own = await gate({...space, inputs: {run: 'gotestsum --rerun-fails', confirm: 'never'}})
    expect(verdicts(own), own.log).toEqual(['flaky Shop::cart flaky'])
    expect(own.ran).toEqual({flaky: 2, later: 2})
  })
})

describe('a compiled test binary', () => {
  const crash = 't.Run("dies", func(t *testing.T) { if does("dies", "flake") { panic("boom") } })'
  const source = `${test('Steady')}func TestFamily(t *testing.T) { ${subtest('a')}; ${crash}; ${subtest('b')} }\n${test('Later')}`
  const space = goWorkspace(goPackage('a', source))
  beforeAll(() => compile(space, './a'))

  it.each([
    ['./e2e.test', 'a'],
    ['./e2e.test -test.v -test.failfast', 'a'],
    ['go tool test2json -t -p E2E ./e2e.test -test.v=test2json', 'E2E'],
    ['gotestsum --raw-command -- go tool test2json -t -p E2E ./e2e.test -test.v', 'E2E']
  ])('is finished, retried and confirmed as %s', async (run, group) => {
    const seen = await gate({...space, inputs: {run}})
    expect(verdicts(seen), seen.log).toEqual([`flaky ${group}::TestFamily/dies`])
    expect(seen.result).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(seen.result.tests[0].attempts[0].message).toContain('boom')
    expect(seen.ran).toEqual({Steady: 2, a: 2, dies: 3, b: 2, Later: 2})
  })

  it('blocks on a data race outside its tests, beside a quarantined failure', async () => {
    const main = `func TestMain(m *testing.M) {
      n, done := 0, make(chan bool)
      go func() { n++; done <- true }()
      n++
      <-done
      m.Run()
    }`
    const racy = goWorkspace(goPackage('a', `${test('Broken', 'fail')}${main}`))
    compile(racy, './a', '-race')
    const seen = await gate({...racy, inputs: {run: './e2e.test', quarantine: 'TestBroken'}})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'fail', failed: '1', quarantined: '1'})
  })
})

it.each([[[]], [['-v']]])('prints from events what go test %j prints', flags => {
  const source = `func TestLoud(t *testing.T) { fmt.Println("printed"); t.Log("logged") }
    \nfunc TestTree(t *testing.T) {
      t.Run("good", func(t *testing.T) { t.Log("fine") })
      t.Run("mid", func(t *testing.T) { t.Run("bad", func(t *testing.T) { t.Error("one\\ntwo") }) })
      t.Run("skipped", func(t *testing.T) { t.Skip("later") })
    }`
  const {workspace, env} = goWorkspace({...goPackage('a', source, ['fmt']), ...goPackage('b', test('Quiet'))})
  const run = (...more) =>
    spawnSync('go', ['test', '-count=1', ...more, './a', './b'], {cwd: workspace, env: {...process.env, ...env}})
  const timeless = text => text.replace(/\d+\.\d+s/g, 'TIME')
  const stream = new EventStream(false, new Printer({verbose: flags.length > 0, live: false}))
  const events = String(run('-json').stdout).trimEnd().split('\n')
  // Go's closing FAIL for the whole command is no event.
  expect(timeless(`${events.flatMap(line => stream.read(line) ?? []).join('\n')}\nFAIL\n`)).toBe(
    timeless(String(run(...flags).stdout))
  )
})

describe('the oldest versions', () => {
  function oldest(files, withGo) {
    const module = Object.fromEntries(['go.mod', 'go.sum'].map(name => [name, readFileSync(tool('go-oldest', name))]))
    const {workspace, env} = goWorkspace({...files, ...module})
    const folders = [tool('go-oldest', 'bin'), ...(withGo ? [tool('go-oldest', 'env', 'bin')] : []), env.PATH]
    return {workspace, env: {...env, PATH: folders.join(delimiter), ...(withGo && {GOROOT: '', CGO_ENABLED: '0'})}}
  }

  it.each(['go test -failfast ./...', 'gotestsum -- -failfast ./...'])('of Go and gotestsum: %s', async run => {
    const family = `func TestFamily(t *testing.T) { ${subtest('a')}; ${subtest('flaky', 'flake')}; ${subtest('b')} }\n`
    const seen = await gate({...oldest(goPackage('a', family + test('Later')), true), inputs: {run, confirm: 'always'}})
    expect(seen.result, seen.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(seen.ran).toEqual({a: 2, flaky: 3, b: 2, Later: 2})
    expect(seen.log).not.toContain('oldest')
  })

  it('of Go stop a spec that hangs, though they vet the suite', async () => {
    const waits = 'It("waits", func() { if does("waits", "flake") {\ntime.Sleep(time.Hour)\n} })'
    const suite = ginkgoSuite('e2e', [container('cart', waits, spec('later'))], {uses: ['time']})
    suite['e2e/suite_test.go'] = `/*\npackage notes\n*/\n${suite['e2e/suite_test.go']}`
    const {workspace, env} = oldest({...suite, ...goPackage('unit', test('Unit'))}, true)
    const inputs = {run: 'go test ./...', 'hang-timeout': '4s', confirm: 'never'}
    const seen = await gate({workspace, env: {...env, GOFLAGS: '-buildvcs=false'}, inputs})
    expect(verdicts(seen), seen.log).toEqual(['flaky Shop::cart waits'])
    expect(seen.result.tests[0].attempts[0].message).toMatch(/^Stuck at e2e\/suite_test.go:\d+: time.Sleep/)
  })

  it.each([{run: 'ginkgo --fail-fast ./e2e'}, {run: 'true && ginkgo "$@" --fail-fast ./e2e', runner: 'ginkgo'}])(
    'of Ginkgo v2: $run',
    async inputs => {
      const space = oldest(
        ginkgoSuite('e2e', [container('cart', spec('steady'), spec('flaky', 'flake'), spec('later'))])
      )
      const seen = await gate({...space, inputs: {...inputs, confirm: 'never'}})
      expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1'})
      expect(seen.ran).toEqual({steady: 1, flaky: 2, later: 1})
      expect(readdirSync(space.workspace, {recursive: true}).filter(name => /flakegate|tmp/.test(name))).toEqual([])
    }
  )
})
