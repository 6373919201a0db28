import {execSync, spawnSync} from 'node:child_process'
import {existsSync, readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {startAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {compile, container, ginkgoSuite, goPackage, goWorkspace, ordered, spec} from '../support/go-workspace.ts'
import {slowClock} from '../support/slow-clock.ts'
import {gate as confirming, scenarios} from './scenarios.ts'

/** These tests count runs, which a confirmation would add to. */
const gate = ({inputs, ...space}) => confirming({...space, inputs: {confirm: 'never', ...inputs}})
const names = (run, verdict) => run.result.tests.filter(test => test.verdict === verdict).map(test => test.name)
const tree = workspace => readdirSync(workspace, {recursive: true}).sort()

async function judge(files, inputs) {
  const space = goWorkspace(files)
  const before = tree(space.workspace)
  const run = await gate({...space, inputs})
  return {...run, workspace: space.workspace, left: tree(space.workspace).filter(name => !before.includes(name))}
}

/** Compiles the suite once, so that no attempt has to. */
function judgeCompiled(nodes, inputs, {files, flags = [], ...options} = {}) {
  const space = goWorkspace({...ginkgoSuite('e2e', nodes, options), ...files})
  compile(space, './e2e', ...flags)
  return gate({...space, inputs}).then(run => ({...run, workspace: space.workspace}))
}

describe('Ginkgo v2', () => {
  scenarios({
    oddName: 'a.b (c) "d" \'e\' $f /g\\ [h]|*\nмир 世界 [i]',
    similarName: 'a.b (c) "d" \'e\' $f /g\\ [h]|*\nмир 世界',
    project({tests, failFast, loadError}) {
      const specs = tests.map(({key, does, name}) => spec(key, does, {name, decorators: 'Label("slow")'}))
      const broken = loadError && ginkgoSuite('later', ['undeclared()'])
      const space = goWorkspace({...ginkgoSuite('e2e', [container('cart', ...specs)]), ...broken})
      if (!loadError) compile(space, './e2e')
      return {...space, inputs: {run: `ginkgo ${failFast ? '--fail-fast ' : ''}${loadError ? './...' : './e2e.test'}`}}
    }
  })

  it('stores a flake, keeps the seed, and leaves nothing in the tree', async () => {
    const run = await judge(ginkgoSuite('e2e', [container('cart', spec('steady'), spec('flaky', 'flake'))]), {
      run: 'ginkgo -v ./e2e',
      store: 'file:flakes.json'
    })
    expect(run.ran, run.log).toEqual({steady: 1, flaky: 2})
    expect(run.result.tests).toMatchObject([
      {id: 'Shop::cart flaky', name: '[It] cart flaky', verdict: 'flaky', file: 'e2e/suite_test.go', passedAlone: true}
    ])
    expect(run.result.tests[0].reproduce).toMatch(/^ginkgo --seed=\d+ '--focus=\^Shop cart flaky\$' -v \.\/e2e$/)
    expect(new Set(run.log.match(/Random Seed: \S*?\d{6,}/g)).size).toBe(1)
    expect(readFileSync(join(run.workspace, 'flakes.json'), 'utf8')).toContain('Shop::cart flaky')
    expect(run.left).toEqual(['flakes.json'])
  })

  it.each([
    ['is not linked again', 'true', 1, 'pass'],
    ['is linked again once its source has changed', 'sed -i s/steady/other/ e2e/suite_test.go', 2, 'pass'],
    ['is not run if its source no longer builds', 'echo broken >> e2e/suite_test.go', 1, 'fail']
  ])('reruns a suite that %s', async (_, change, links, verdict) => {
    // The first run goes on until Flakegate has seen that it started, as a slow suite does.
    const seen = 'BeforeSuite(func() { for ran("flaky") == 0 && links() < 2 { time.Sleep(time.Millisecond) } })'
    const source = 'func links() uint64 { var s syscall.Stat_t; syscall.Stat("e2e.test", &s); return uint64(s.Nlink) }'
    const nodes = [seen, container('cart', spec('steady'), spec('flaky', 'flake'))]
    const tools = folder({log: '#!/bin/sh\ncase "$1 $2" in */link\\ -o) echo link >> "$0.txt";; esac\nexec "$@"'})
    const run = await judge(ginkgoSuite('e2e', nodes, {source, uses: ['syscall', 'time']}), {
      run: `ginkgo --toolexec=${tools}/log ./e2e`,
      'before-rerun': change
    })
    expect([run.outputs.verdict, run.left], run.log).toEqual([verdict, []])
    expect(readFileSync(join(tools, 'log.txt'), 'utf8')).toBe('link\n'.repeat(links))
  })

  it("keeps the user's filters, reports and coverage", async () => {
    const specs = [
      spec('flaky', 'flake'),
      spec('steady'),
      spec('labelled', 'fail', {decorators: 'Label("manual")'}),
      spec('declined', 'fail')
    ]
    const files = {
      ...ginkgoSuite('e2e', [container('cart', ...specs), container('other', spec('unfocused', 'fail'))]),
      'e2e/shop.go': 'package suite\nfunc Price() int { return 1 }\n'
    }
    const run = await judge(files, {
      run: `ginkgo --fail-fast --focus cart --label-filter '!manual' --junit-report r.xml --coverprofile c.out --output-dir out ./e2e -- -ginkgo.skip declined`,
      reports: 'out/r.xml'
    })
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1', passed: '1', skipped: '3'})
    expect(run.ran).toEqual({flaky: 2, steady: 1})
    expect(run.left).toEqual(['out', 'out/c.out', 'out/r.xml'])
    expect(readFileSync(join(run.workspace, 'out/r.xml'), 'utf8')).toContain('flaky went wrong')
    expect(run.log.match(/composite coverage/g)).toHaveLength(1)
  })

  it('does not take a passing spec of the same text for a retry', async () => {
    const twins = [spec('good', 'pass', {name: 'same'}), spec('bad', 'fail', {name: 'same'})]
    const run = await judgeCompiled([container('cart', ...twins)], {run: 'ginkgo ./e2e.test', retries: 1})
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', failed: '1', flaky: '0'})
  })

  it.each(['group', 'all'])('runs the whole suite again with rerun-scope: %s', async scope => {
    const nodes = [spec('steady'), spec('flaky', 'flake'), spec('declined', 'fail')]
    const run = await judgeCompiled(nodes, {run: 'ginkgo --skip declined ./e2e.test', 'rerun-scope': scope})
    expect(run.ran, run.log).toEqual({steady: 2, flaky: 2})
    expect(run.result.tests[0].passedAlone).toBeUndefined()
  })

  it("counts Ginkgo's own retry as a flake", async () => {
    const run = await judgeCompiled([spec('flaky', 'flake')], {run: 'ginkgo --flake-attempts 2 ./e2e.test'})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(run.ran).toEqual({flaky: 2})
  })
})

describe('a confirmation', () => {
  const slow = 'func slow() { os.WriteFile(os.Getenv("SLOW"), []byte("x"), 0o644) }\nvar currency = "EUR"'
  const pays = 'It("pays", func() { if currency != "EUR" { Fail("want EUR, got " + currency) } })'
  const switches = 'It("switches", func() { currency = "USD" })'

  it.each([
    ['in a slow suite', 'ginkgo ./e2e', [switches, 'It("is slow", slow)', pays], ''],
    [
      'after a slow start',
      'go test ./...',
      [switches, pays],
      'func TestMain(m *testing.M) { slow(); os.Exit(m.Run()) }'
    ]
  ])('blocks a spec that another always breaks, %s', async (_, run, specs, main) => {
    const space = goWorkspace(
      ginkgoSuite('e2e', [container('shop', ...specs)], {source: `${slow}\n${main}`, uses: ['os']})
    )
    const seen = await confirming({...space, ...slowClock(space.env), inputs: {run, retries: 1}})
    expect(names(seen, 'failed'), seen.log).toEqual(['[It] shop pays'])
    expect(seen.result.tests[0].attempts.map(({status}) => status)).toEqual(['failed', 'passed', 'failed'])
  })

  it("writes the user's reports and coverage, without fail-fast or a quarantined spec", async () => {
    const specs = [spec('flaky', 'flake'), spec('broken', 'fail'), 'It("covers", func() { Price() })']
    const shop = {'e2e/shop.go': 'package suite\nfunc Price() int { return 1 }\n'}
    const run = 'ginkgo --fail-fast --json-report r.json --coverprofile c.out ./e2e'
    const files = {...ginkgoSuite('e2e', [container('cart', ...specs)]), ...shop}
    const seen = await judge(files, {run, confirm: 'always', quarantine: 'cart broken'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1', quarantined: '1'})
    expect([seen.ran, seen.left]).toEqual([{flaky: 3, broken: 1}, ['c.out', 'r.json']])
    expect(readFileSync(join(seen.workspace, 'c.out'), 'utf8')).toMatch(/shop\.go.* 1$/m)
    expect(JSON.parse(readFileSync(join(seen.workspace, 'r.json'), 'utf8'))).toMatchObject([{SuiteSucceeded: true}])
  })

  it('leaves a CLI that was started by its path the coverage of its parallel processes to merge', async () => {
    const shop = {'e2e/shop.go': 'package suite\nfunc Price() int { return 1 }\n'}
    const specs = ['It("covers", func() { step("covers", "flake"); Price() })', spec('steady')]
    const space = goWorkspace({...ginkgoSuite('e2e', specs), ...shop})
    execSync('git init -q && git add -A && git -c user.name=a -c user.email=a@b commit -qm a', {cwd: space.workspace})
    const run = `true && ${tool('go', 'v2', 'bin', 'ginkgo')} --procs 2 --coverprofile c.out --junit-report r.xml ./e2e`
    const seen = await confirming({...space, inputs: {run}})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(readFileSync(join(space.workspace, 'c.out'), 'utf8')).toMatch(/shop\.go.* 1$/m)
    expect(execSync('git status --short', {cwd: space.workspace, encoding: 'utf8'})).toBe('?? c.out\n?? r.xml\n')
  })

  it('reads JUnit where the suite sends its JSON elsewhere', async () => {
    const run =
      'suite, reporter := GinkgoConfiguration(); reporter.JSONReport = "own.json"; RunSpecs(t, "Shop", suite, reporter)'
    const seen = await judgeCompiled([spec('flaky', 'flake')], {run: './e2e.test', confirm: 'auto'}, {run})
    expect(seen.result, seen.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
  })
})

describe('live events', () => {
  const waits = `It("waits", Label("slow"), func(ctx SpecContext) {
    for ran("steady") == 0 { time.Sleep(time.Millisecond) }
    step("waits", "pass")
    <-ctx.Done()
  })`
  const suite = ginkgoSuite('e2e', [ordered('cart', spec('steady'), waits, spec('later'))], {uses: ['time']})
  const unit = goPackage('unit', 'func TestUnit(t *testing.T) {}')

  it.each([
    ['ginkgo -r', {}],
    ['ginkgo -vv --focus-file suite_test e2e', {}],
    ['ginkgo --procs 2 e2e', {}],
    ['go test ./e2e', {}],
    ['go test ./...', unit],
    ['true && BY_PATH ./e2e', {}]
  ])('name the spec that was running when %s is cancelled', async (run, more) => {
    const {workspace, env} = goWorkspace({...suite, ...more})
    const RUN_LOG = join(folder({log: ''}), 'log')
    const byPath = run.replace('BY_PATH', tool('go', 'v2', 'bin', 'ginkgo'))
    const {child, done} = await startAction(workspace, {run: byPath}, {env: {...env, RUN_LOG}})
    await expect.poll(() => readFileSync(RUN_LOG, 'utf8'), {timeout: 180_000}).toContain('waits')
    child.kill('SIGTERM')
    const {result, log} = await done
    expect(
      result.problems.flatMap(({running = []}) => running),
      log
    ).toContain('[It] cart waits [slow]')
    expect(JSON.stringify(result.problems)).not.toMatch(/steady|later/)
  })

  it.each(['', '--procs=2'])("leave no line in the user's own reports of `ginkgo %s`", async flag => {
    const space = goWorkspace(ginkgoSuite('e2e', ['BeforeEach(func() {})', spec('a'), spec('b'), 'PIt("c")']))
    const run = `ginkgo ${flag} --junit-report=own.xml --json-report=own.json ./e2e`
    expect((await gate({...space, inputs: {run}})).result.verdict).toBe('pass')
    const [xml, json] = ['own.xml', 'own.json'].map(name => readFileSync(join(space.workspace, name), 'utf8'))
    expect(xml.match(/Enter \[\w+\]/g).sort()).toEqual(
      ['BeforeEach', 'BeforeEach', 'It', 'It'].map(node => `Enter [${node}]`)
    )
    expect(json).not.toContain('"FileName": "/"')
  })

  it('are told in a vendored module, and leave a file filter alone', async () => {
    const tells = 'It("tells", func() { does(fmt.Sprint("nodes-", len(CurrentSpecReport().SpecEvents)), "pass") })'
    const space = goWorkspace(ginkgoSuite('e2e', [tells], {uses: ['fmt']}))
    spawnSync('go', ['mod', 'edit', '-droptool=github.com/onsi/ginkgo/v2/ginkgo'], {cwd: space.workspace})
    expect(spawnSync('go', ['mod', 'vendor'], {cwd: space.workspace}).status).toBe(0)
    // The plug-in's node is entered and left before the spec's own is entered.
    expect((await gate({...space, inputs: {run: 'ginkgo ./e2e'}})).ran).toEqual({'nodes-3': 1})
    expect((await gate({...space, inputs: {run: 'ginkgo --skip-file flakegate$ ./e2e'}})).ran).toEqual({'nodes-3': 1})
  })

  it.each(['', '-v', '-vv', '--procs=2'])(
    'change nothing that `ginkgo %s` prints, or that a spec inherits',
    async flag => {
      const prints =
        'It("prints", func() { By("looks"); fmt.Println(os.Getenv("GOFLAGS"), os.Getenv("FLAKEGATE_GINKGO_EVENTS")) })'
      // Ordered, so that two processes print in the same order each time.
      const nodes = [ordered('cart', prints, 'PIt("waits")', 'It("fails", func() { By("tries"); Fail("no") })')]
      const {workspace, env} = goWorkspace(ginkgoSuite('e2e', nodes, {uses: ['fmt', 'os']}))
      const words = ['ginkgo', '--no-color', '--seed=1', ...(flag ? [flag] : []), './e2e']
      const options = {cwd: workspace, env: {...process.env, ...env, GINKGO_TIME_FORMAT: 'now'}, encoding: 'utf8'}
      const bare = spawnSync(words[0], words.slice(1), options)
      const seen = await gate({
        workspace,
        env: {...env, GINKGO_TIME_FORMAT: 'now'},
        inputs: {run: words.join(' '), retries: 0}
      })
      // In a verbose run, Ginkgo also names the node that writes the reports.
      const timeless = text =>
        text
          .replace(/\d[\d.]*(?:[mµn]?s\b| seconds)/g, 'T')
          .replace(/^\[ReportAfterSuite\] Autogenerated.*?PASSED.*?\n-+\n/ms, '')
      expect(timeless(seen.stdout)).toContain(timeless(bare.stdout))
    }
  )
})

describe('an Ordered container', () => {
  const run = 'ginkgo ./e2e.test'

  it('is rerun whole, and a broken spec behind its flake blocks', async () => {
    const steps = ordered('checkout', spec('first'), spec('flaky', 'flake'), spec('hidden', 'fail'))
    const seen = await judgeCompiled([container('cart', steps, ordered('refund', spec('beside')))], {run, retries: 1})
    expect(names(seen, 'flaky'), seen.log).toEqual(['[It] cart checkout flaky'])
    expect(names(seen, 'failed')).toEqual(['[It] cart checkout hidden'])
    expect(seen.ran).toEqual({first: 3, flaky: 3, hidden: 2, beside: 1})
  })

  it('keeps its followers back while --fail-fast is made up for', async () => {
    const steps = ordered('checkout', spec('first'), spec('flaky', 'flake'), spec('follower'))
    const filtered = spec('manual', 'fail', {decorators: 'Label("manual")'})
    const seen = await judgeCompiled([container('cart', steps, spec('later'), filtered)], {
      run: `ginkgo --fail-fast --label-filter '!manual' ./e2e.test`
    })
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1', skipped: '1'})
    expect(seen.ran).toEqual({first: 2, flaky: 2, follower: 1, later: 1})
  })

  it('runs on without a quarantined member', async () => {
    const steps = ordered('checkout', spec('first'), spec('broken', 'fail'), spec('follower'))
    const seen = await judgeCompiled([steps], {run, quarantine: 'checkout broken'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', quarantined: '1', skipped: '0'})
    expect(seen.ran).toEqual({first: 2, broken: 1, follower: 1})
  })

  it('blocks, and suggests quarantining the group, if the followers fail without that member', async () => {
    const steps = ordered('checkout', spec('broken', 'fail'), spec('follower', 'fail'))
    const seen = await judgeCompiled([steps], {run: 'ginkgo --fail-fast ./e2e.test', quarantine: 'checkout broken'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'fail', quarantined: '1', failed: '1'})
    expect(seen.result.tests.at(-1).notes.join()).toContain('quarantine the whole group')
    expect(seen.ran.broken).toBe(1)
  })
})

describe('a suite that ends abnormally', () => {
  const run = 'ginkgo ./e2e.test'

  it('has a flake of the hook where BeforeSuite fails and then passes', async () => {
    const nodes = ['BeforeSuite(func() { step("setUp", "flake") })', spec('steady')]
    const seen = await judgeCompiled(nodes, {run})
    expect(seen.outputs.verdict, seen.log).toBe('pass')
    expect(names(seen, 'flaky')).toEqual(['[BeforeSuite]'])
    expect(seen.ran).toEqual({setUp: 2, steady: 1})
  })

  it('blocks where a quarantined BeforeSuite keeps every spec from running', async () => {
    const nodes = ['BeforeSuite(func() { step("setUp", "fail") })', spec('steady')]
    const seen = await judgeCompiled(nodes, {run, quarantine: '[BeforeSuite]'})
    expect(seen.kinds, seen.log).toEqual(['incomplete-run'])
  })

  it('retries a panic, a time-out and an abort, and runs what they cut off', async () => {
    const specs = [
      'It("panics", func() { if does("panics", "flake") { panic("boom") } })',
      'It("hangs", func(ctx SpecContext) { if does("hangs", "flake") { <-ctx.Done() } })',
      'It("aborts", func() { if does("aborts", "flake") { AbortSuite("no cluster") } })',
      spec('later')
    ]
    const seen = await judgeCompiled([container('cart', ...specs)], {run: 'ginkgo --timeout 3s ./e2e.test'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '3'})
    expect(seen.ran).toEqual({panics: 2, hangs: 2, aborts: 2, later: 1})
  })

  it('blocks on a committed focus, even behind a flake', async () => {
    const seen = await judgeCompiled([`F${spec('flaky', 'flake')}`, spec('unfocused')], {run})
    expect(seen.kinds, seen.log).toEqual(['incomplete-run'])
    expect(seen.ran).toEqual({flaky: 1})
  })

  it('blocks on a dry run', async () => {
    const seen = await judgeCompiled([spec('steady')], {run: 'ginkgo --dry-run ./e2e.test'})
    expect(seen.kinds, seen.log).toEqual(['no-tests'])
  })

  it('blocks on a data race beside a flake, and in a parallel run names its spec', async () => {
    const racy = `It("races", func() { n, done := 0, make(chan bool); go func() { n++; done <- true }(); n++; <-done })`
    const serial = await judgeCompiled([racy, spec('flaky', 'flake')], {run}, {flags: ['-race']})
    expect(serial.result.problems, serial.log).toMatchObject([{message: expect.stringContaining('data race')}])
    const parallel = await gate({
      ...goWorkspace({}),
      workspace: serial.workspace,
      inputs: {run: 'ginkgo --procs 2 ./e2e.test'}
    })
    expect(names(parallel, 'failed'), parallel.log).toEqual(['[It] races'])
    expect(names(parallel, 'flaky')).toEqual(['[It] flaky'])
  })

  it.each([
    ['beside a flake', 'ginkgo ./e2e', ''],
    ['behind a quarantined spec in a parallel run', 'ginkgo --procs 2 ./e2e', 'flaky']
  ])('blocks on a plain Go test that fails %s', async (_, run, quarantine) => {
    const source = 'func TestPlain(t *testing.T) { t.Error("wrong") }'
    const seen = await judge(ginkgoSuite('e2e', [spec('flaky', 'flake')], {source}), {run, quarantine})
    expect(seen.kinds, seen.log).toEqual(['unexplained-exit'])
  })

  it.each([
    'SynchronizedBeforeSuite(func() []byte { step("hook", "flake"); return nil }, func([]byte) {})',
    'BeforeSuite(func() { if os.Getenv("FLAKEGATE_ATTEMPT") == "1" { Fail("no cluster yet") } })'
  ])('counts a hook that fails in every process as one flake: %s', async hook => {
    const seen = await judgeCompiled(
      [hook, spec('a'), spec('b')],
      {run: 'ginkgo --procs 3 ./e2e.test', 'max-failures': 1},
      {uses: hook.includes('os.') ? ['os'] : []}
    )
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(seen.ran).toMatchObject({a: 1, b: 1})
  })

  it('blocks on a hook that keeps failing in one process or another', async () => {
    const hook =
      'BeforeSuite(func() { if (GinkgoParallelProcess()+int(os.Getenv("FLAKEGATE_ATTEMPT")[0]))%3 != 0 { Fail("no") } })'
    const seen = await judgeCompiled([hook, spec('a')], {run: 'ginkgo --procs 3 ./e2e.test'}, {uses: ['os']})
    expect(seen.outputs.verdict, seen.log).toBe('fail')
  })

  it("looks for a plain Go test behind an earlier step's quarantined spec, or says that it could not", async () => {
    const source = 'func TestPlain(t *testing.T) { t.Error("wrong") }'
    const space = goWorkspace(ginkgoSuite('e2e', [spec('broken', 'fail')], {source}))
    spawnSync('ginkgo', ['--junit-report=r.xml', './e2e'], {cwd: space.workspace, env: {...process.env, ...space.env}})
    const inputs = {reports: 'r.xml', 'test-outcome': 'failure', quarantine: 'broken'}
    const alone = await gate({...space, inputs})
    expect(alone.result.assumptions, alone.log).toEqual([expect.stringContaining('plain Go tests')])
    const rerun = await gate({...space, inputs: {...inputs, rerun: 'ginkgo "$@" ./e2e'}})
    expect(rerun.kinds, rerun.log).toEqual(['unexplained-exit'])
  })

  it.each([1, 0])('blocks on a suite that exits with %i and vanishes, beside a flake', async code => {
    const files = {
      ...ginkgoSuite('a', [`It("exits", func() { os.Exit(${code}) })`], {uses: ['os']}),
      ...ginkgoSuite('b', [spec('flaky', 'flake')])
    }
    const seen = await judge(files, {run: 'ginkgo --keep-going ./...'})
    expect(seen.kinds, seen.log).toEqual([code ? 'unexplained-exit' : 'incomplete-run'])
  })

  it('blocks on a suite that exits with 0 under go test, which hides its failure too', async () => {
    const specs = [spec('broken', 'fail'), 'It("exits", func() { syscall.Exit(0) })']
    const files = {
      ...ginkgoSuite('a', [container('cart', ...specs)], {uses: ['syscall']}),
      ...ginkgoSuite('b', [spec('ok')])
    }
    const seen = await judge(files, {run: 'go test ./...'})
    expect(seen.result.problems, seen.log).toMatchObject([{code: 'died'}])
  })
})

describe('specs that were cut off', () => {
  const hidden = spec('hidden', 'fail')

  it('are run after AbortSuite', async () => {
    const aborts = 'It("aborts", func() { if does("aborts", "flake") { AbortSuite("no cluster") } })'
    const seen = await judge(ginkgoSuite('a', [container('cart', aborts, hidden)]), {run: 'ginkgo ./a', retries: 1})
    expect([names(seen, 'failed'), seen.kinds], seen.log).toEqual([['[It] cart hidden'], []])
  })

  it('are run after --timeout, in later suites too', async () => {
    const slow = 'It("slow", func(ctx SpecContext) { if does("slow", "flake") { <-ctx.Done() } })'
    const files = {...ginkgoSuite('a', [container('cart', slow, spec('next'))]), ...ginkgoSuite('b', [hidden])}
    const seen = await judge(files, {run: 'ginkgo --timeout=8s -r --keep-going'})
    expect([names(seen, 'failed'), seen.ran.next], seen.log).toEqual([['[It] hidden'], 1])
  })

  it('block if their suite skips itself in the rerun', async () => {
    const once = 'BeforeSuite(func() { if !does("set-up", "flake") { Skip("no cluster") } })'
    const files = ginkgoSuite('a', [once, container('cart', spec('broken', 'fail'), hidden)])
    const seen = await judge(files, {run: 'ginkgo --fail-fast ./a', quarantine: 'cart broken'})
    expect(seen.kinds, seen.log).toEqual(['incomplete-run'])
  })

  it('are run where two suites change to one folder', async () => {
    const moving = {uses: ['os'], run: 'os.Chdir(".."); RunSpecs(t, "Shop")'}
    const files = {
      ...ginkgoSuite('a', [spec('steady')], moving),
      ...ginkgoSuite('b', [container('cart', spec('flaky', 'flake'), hidden)], moving)
    }
    const seen = await judge(files, {run: 'ginkgo -r --fail-fast --keep-going', retries: 1})
    expect([names(seen, 'failed'), seen.kinds], seen.log).toEqual([['[It] cart hidden'], []])
  })
})

describe('packages that Ginkgo never reached', () => {
  const flaky = ginkgoSuite('a', [spec('same', 'pass'), spec('flaky', 'flake')])

  it.each([
    ['directly', {run: 'ginkgo -r'}],
    ['behind a script', {run: 'true && ginkgo "$@" -r', runner: 'ginkgo'}]
  ])('are run %s, though a spec there has the text of one that passed', async (_, inputs) => {
    const seen = await judge(
      {...flaky, ...ginkgoSuite('b', [spec('hidden', 'fail', {name: 'same'}), spec('other')])},
      {...inputs, retries: 0}
    )
    expect(names(seen, 'failed'), seen.log).toEqual(['[It] flaky', '[It] same'])
    expect(seen.ran).toMatchObject({hidden: 1, other: 1, flaky: 1})
    expect(seen.left).toEqual([])
  })

  it('are run where GOFLAGS gives go test its -failfast', async () => {
    const space = goWorkspace({...flaky, ...ginkgoSuite('b', [spec('hidden', 'fail')])})
    const env = {...space.env, GOFLAGS: `${space.env.GOFLAGS} -failfast -p=1`}
    const seen = await gate({...space, env, inputs: {run: 'go test ./...', quarantine: 'flaky', retries: 0}})
    expect(names(seen, 'failed'), seen.log).toEqual(['[It] hidden'])
  })

  it('are run even if they hold only plain Go tests', async () => {
    const seen = await judge(
      {...flaky, ...goPackage('b', 'func TestB(t *testing.T) { step(t, "plain", "fail") }')},
      {run: 'ginkgo ./...'}
    )
    expect(seen.kinds, seen.log).toEqual(['unexplained-exit'])
    expect(seen.ran).toEqual({same: 1, flaky: 2, plain: 1})
  })
})

describe('other ways to start Ginkgo', () => {
  const nodes = [container('cart', spec('flaky', 'flake'), spec('later'))]

  it.each([
    'go test ./e2e',
    'go test -v ./... -args -ginkgo.fail-fast -ginkgo.focus cart',
    'SHOP=open go run github.com/onsi/ginkgo/v2/ginkgo run --fail-fast ./e2e',
    'go tool ginkgo ./e2e'
  ])('reruns one spec with %s', async run => {
    const space = goWorkspace({
      ...ginkgoSuite('e2e', nodes),
      ...(run.includes('...') && ginkgoSuite('more', [spec('outside', 'fail')]))
    })
    const seen = await gate({...space, inputs: {run}})
    expect(names(seen, 'flaky'), seen.log).toEqual(['[It] cart flaky'])
    expect(seen.ran).toEqual({flaky: 2, later: 1})
    expect(tree(space.workspace).filter(name => name.includes('flakegate'))).toEqual([])
  })

  // As Kubernetes' framework does: a default skip that any filter switches off, and a report without labels.
  const kubernetes = {
    uses: ['flag', 'path/filepath', 'github.com/onsi/ginkgo/v2/reporters'],
    source: `var reportDir = flag.String("report-dir", "", "")
      var _ = ReportAfterSuite("junit", func(report Report) {
        config := reporters.JunitReportConfig{OmitSpecLabels: true, OmitFailureMessageAttr: true}
        if *reportDir != "" { reporters.GenerateJUnitReportWithConfig(report, filepath.Join(*reportDir, "junit_01.xml"), config) }
      })`,
    run: `suite, reporter := GinkgoConfiguration()
      if len(suite.FocusStrings)+len(suite.SkipStrings) == 0 { suite.SkipStrings = []string{"\\\\[Feature:.+\\\\]"} }
      RunSpecs(t, "Kubernetes e2e suite", suite, reporter)`
  }
  const e2e = [
    container(
      '[sig-node] Pods',
      spec('flaky', 'flake', {name: 'start [Conformance]', decorators: 'Label("Conformance")'}),
      spec('later'),
      spec('feature', 'fail', {name: 'use [Feature:GPU]'})
    )
  ]

  it("runs a Kubernetes-style binary, and leaves the first run's report", async () => {
    const inputs = {run: './e2e.test --report-dir out -ginkgo.fail-fast', reports: 'out/junit_01.xml'}
    const seen = await judgeCompiled(e2e, inputs, kubernetes)
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1', skipped: '1'})
    expect(seen.ran).toEqual({flaky: 2, later: 1})
    expect(readFileSync(join(seen.workspace, 'out/junit_01.xml'), 'utf8')).toContain('flaky went wrong')
  })

  it("reruns what such a binary's own report names", async () => {
    const run = './e2e.test --report-dir out -ginkgo.fail-fast'
    const inputs = {run: `true && ${run}`, rerun: './e2e.test "$@"', reports: 'out/junit_01.xml'}
    const seen = await judgeCompiled(e2e, inputs, kubernetes)
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(seen.ran).toEqual({flaky: 2, later: 1})
  })

  it('retries a spec with its suite, where JUnit hid its Ordered container', async () => {
    const last = 'It("last", func() { step("last", "flake"); if !prepared { Fail("not prepared") } })'
    const steps = ordered('checkout', 'It("first", func() { prepared = true })', last)
    const inputs = {
      run: 'true && ginkgo --junit-report r.xml ./e2e.test',
      rerun: 'ginkgo "$@" ./e2e.test',
      reports: 'r.xml'
    }
    const seen = await judgeCompiled([steps, spec('steady')], inputs, {source: 'var prepared bool'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(seen.ran).toEqual({last: 3, steady: 2})
  })
})

describe('a wrapper script', () => {
  const script = (flags, check) => ({
    'hack/e2e.sh': `#!/usr/bin/env bash
set -euo pipefail
ginkgo "$@" ${flags} \\
  ./e2e.test -- --context=shop-apiserver
echo closing >> "$RUN_LOG"
${check}
`
  })
  const MODEL = '-v --trace --fail-fast -p --procs=2 --randomize-all'
  const inputs = {run: 'hack/e2e.sh "$@"', runner: 'ginkgo'}
  const flag = {uses: ['flag'], source: 'var cluster = flag.String("context", "", "")'}
  const steady = ['a', 'b', 'c', 'd', 'e', 'f']
  const suite = last => [
    'SynchronizedBeforeSuite(func() { if *cluster != "shop-apiserver" { Fail("no context") } }, func() {})',
    container('cart', ...steady.map(key => spec(key)), spec('flaky', 'flake')),
    ordered('checkout', spec('first'), spec('second', 'flake'), spec('third', last))
  ]

  it('passes flakes under -p --fail-fast --randomize-all, having run every spec and the closing check', async () => {
    const seen = await judgeCompiled(
      suite('pass'),
      {...inputs, confirm: 'auto'},
      {...flag, files: script(MODEL, 'true')}
    )
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', failed: '0', skipped: '0'})
    expect(seen.result.completeness).toBe('verified')
    // A flake that another process interrupts has not failed.
    expect(['[It] cart flaky', '[It] checkout second']).toEqual(expect.arrayContaining(names(seen, 'flaky')))
    expect(Object.keys(seen.ran).sort()).toEqual([...steady, 'closing', 'first', 'flaky', 'second', 'third'].sort())
    expect(tree(seen.workspace).filter(name => !/^(e2e|hack|go\.)/.test(name))).toEqual([])
  })

  it('finds the broken spec behind them', async () => {
    const seen = await judgeCompiled(suite('fail'), inputs, {...flag, files: script(MODEL, 'true')})
    expect(names(seen, 'failed'), seen.log).toEqual(['[It] checkout third'])
  })

  it.each([
    ['a flake', ''],
    ['a quarantined failure', 'flaky']
  ])('lets its closing check block after %s', async (_, quarantine) => {
    const files = script(MODEL, 'exit 3')
    const seen = await judgeCompiled(
      [spec('steady'), spec('flaky', 'flake')],
      {...inputs, quarantine},
      {...flag, files}
    )
    expect(seen.kinds, seen.log).toContain('unexplained-exit')
    expect(seen.ran.closing).toBe(1)
  })

  it('does not count a spec that another process interrupted as a failure', async () => {
    const specs = [
      'It("waits", func(ctx SpecContext) { if does("waits", "flake") { <-ctx.Done() } })',
      'It("fails", func() { for ran("waits") == 0 { runtime.Gosched() }; step("fails", "flake") })'
    ]
    const seen = await judgeCompiled(specs, inputs, {...flag, uses: ['flag', 'runtime'], files: script(MODEL, 'true')})
    expect(names(seen, 'flaky'), seen.log).toEqual(['[It] fails'])
    expect(seen.ran).toMatchObject({waits: 2, fails: 2})
  })

  it('is not widened by its own focus, and may choose the output folder', async () => {
    const nodes = [container('cart', spec('steady'), spec('flaky', 'flake')), spec('unfocused', 'fail')]
    const seen = await judgeCompiled(nodes, inputs, {...flag, files: script('--focus cart --output-dir out', 'true')})
    expect(seen.ran, seen.log).toEqual({steady: 1, flaky: 2, closing: 1})
    expect(seen.outputs.verdict).toBe('pass')
    expect(existsSync(join(seen.workspace, 'out')) && tree(join(seen.workspace, 'out'))).toEqual([])
  })

  it("checks the first run's coverage, and keeps its own report", async () => {
    const specs = ['It("covers", func() { Price() })', spec('flaky', 'flake')]
    const files = {...ginkgoSuite('e2e', specs), 'e2e/shop.go': 'package suite\nfunc Price() int { return 1 }\n'}
    const run = 'ginkgo "$@" --coverprofile c.out --junit-report r.xml ./e2e\ngrep "shop.go.* 1$" c.out'
    const seen = await judge(files, {run, runner: 'ginkgo', reports: 'r.xml'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(seen.left).toEqual(['c.out', 'r.xml'])
  })

  it('runs the suite of a second ginkgo command that a quarantined failure kept from starting', async () => {
    const files = {
      ...ginkgoSuite('a', [spec('steady'), spec('broken', 'fail')]),
      ...ginkgoSuite('b', [spec('hidden', 'fail')])
    }
    const run = 'ginkgo "$@" ./a\nginkgo "$@" ./b'
    const seen = await judge(files, {run, runner: 'ginkgo', quarantine: 'broken', retries: 0})
    expect(names(seen, 'failed'), seen.log).toEqual(['[It] hidden'])
  })

  it('reaches its end though --fail-on-empty wants a spec of every suite', async () => {
    const files = {...ginkgoSuite('a', [spec('steady'), spec('flaky', 'flake')]), ...ginkgoSuite('b', [spec('other')])}
    const run = 'cd a\nginkgo "$@" --keep-going --fail-on-empty . ../b\necho closing >> "$RUN_LOG"'
    const seen = await judge(files, {run, runner: 'ginkgo', confirm: 'auto'})
    expect(seen.result, seen.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(seen.ran).toEqual({steady: 2, flaky: 3, other: 3, closing: 2})
  })

  it.each(['ginkgo "$@" ./e2e.test', './e2e.test "$@"'])('blocks where a flake ends a loop over %s', async line => {
    const run = `for cluster in one two; do\n${line}\ndone`
    const seen = await judgeCompiled([spec('steady'), spec('flaky', 'flake')], {run, runner: 'ginkgo'})
    expect(seen.kinds, seen.log).toEqual(['incomplete-run'])
  })

  it('blocks where a second ginkgo command overwrites the report of a failure', async () => {
    const run = 'ginkgo "$@" --label-filter a ./e2e.test || failed=1\nginkgo "$@" --label-filter b ./e2e.test'
    const nodes = [
      spec('broken', 'fail', {decorators: 'Label("a")'}),
      spec('flaky', 'flake', {decorators: 'Label("b")'})
    ]
    const seen = await judgeCompiled(nodes, {run, runner: 'ginkgo'})
    expect(seen.kinds, seen.log).toEqual(['unexplained-exit'])
  })
})
