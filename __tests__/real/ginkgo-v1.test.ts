import {readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {compile, container, ginkgoSuite, goWorkspace, spec} from '../support/go-workspace.ts'
import {gate as confirming, scenarios} from './scenarios.ts'

/** These tests count runs, which a confirmation would add to. */
const gate = ({inputs, ...space}) => confirming({...space, inputs: {confirm: 'never', ...inputs}})
const major = 1
const suite = (nodes, options) => goWorkspace(ginkgoSuite('e2e', nodes, {major, ...options}), {major})

describe('Ginkgo v1', () => {
  scenarios({
    oddName: 'a.b (c) "d" \'e\' $f /g\\ [h]|*\nмир',
    similarName: 'a.b (c) "d" \'e\' $f /g\\ [h]|*\nмир again',
    project({tests, failFast, loadError}) {
      const specs = tests.map(({key, does, name}) => spec(key, does, {name}))
      const broken = loadError && ginkgoSuite('later', ['undeclared()'], {major})
      const space = goWorkspace({...ginkgoSuite('e2e', [container('cart', ...specs)], {major}), ...broken}, {major})
      if (!loadError) compile(space, './e2e')
      return {...space, inputs: {run: `ginkgo ${failFast ? '-failFast ' : ''}${loadError ? './...' : './e2e.test'}`}}
    }
  })

  it.each([
    {run: 'go test ./e2e -ginkgo.failFast'},
    {run: 'true && ginkgo "$@" -failFast -regexScansFilePath ./e2e', runner: 'ginkgo-v1'}
  ])('finishes and retries through $run', async inputs => {
    const run = await gate({
      ...suite([container('cart', spec('steady'), spec('flaky', 'flake'), spec('later'))]),
      inputs
    })
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(run.ran).toEqual({steady: 1, flaky: 2, later: 1})
  })

  it('blocks where a flake ends a loop over the suite', async () => {
    const inputs = {run: 'for cluster in one two; do\nginkgo "$@" ./e2e\ndone', runner: 'ginkgo-v1'}
    const run = await gate({...suite([container('cart', spec('steady'), spec('flaky', 'flake'))]), inputs})
    expect(run.result.problems, run.log).toContainEqual(
      expect.objectContaining({kind: 'incomplete-run', code: 'later-command'})
    )
  })

  it('has a flake of the hook where BeforeSuite fails and then passes', async () => {
    const nodes = ['BeforeSuite(func() { step("setUp", "flake") })', container('cart', spec('steady'))]
    const run = await gate({...suite(nodes), inputs: {run: 'ginkgo ./e2e'}})
    expect(run.result.tests, run.log).toMatchObject([{name: 'BeforeSuite', verdict: 'flaky'}])
    expect(run.ran).toEqual({setUp: 2, steady: 1})
  })

  it('blocks on a committed focus behind a flake, though -focus would override it', async () => {
    const run = await gate({
      ...suite([container('cart', `F${spec('flaky', 'flake')}`, spec('other'))]),
      inputs: {run: 'ginkgo ./e2e'}
    })
    expect(run.kinds, run.log).toEqual(['incomplete-run'])
  })

  it.each([
    ['pass', {flaky: '1', failed: '0'}],
    ['fail', {flaky: '1', failed: '1'}]
  ])('runs in parallel with a report for each node, where a spec is to %s', async (does, counts) => {
    const space = suite([container('cart', spec('steady'), spec('other', does), spec('flaky', 'flake'))])
    const run = await gate({...space, inputs: {run: 'ginkgo -nodes 2 ./e2e', retries: 1}})
    expect(run.outputs, run.log).toMatchObject({total: '3', ...counts})
    expect([run.kinds, run.ran.steady, run.ran.flaky]).toEqual([[], 1, 2])
    expect(readdirSync(join(space.workspace, 'e2e')).sort()).toEqual(['suite_test.go', 'trace_test.go'])
  })

  it.each([
    ['a suite exits with 0', 'ginkgo -r', 'os.Exit(0)', 'other'],
    ['a node dies', 'ginkgo -nodes 2 ./e2e', 'os.Exit(1)', 'e2e'],
    ['a node dies in a succinct run', 'ginkgo -nodes 2 -succinct ./e2e', 'os.Exit(1)', 'e2e'],
    ['a streaming node dies', 'ginkgo -nodes 2 -succinct -stream ./e2e', 'os.Exit(1)', 'e2e'],
    [
      'a spec has a data race',
      'ginkgo -race ./e2e',
      'x := 0; d := make(chan int); go func() { x++; d <- 0 }(); x++; <-d; _ = os.Args',
      'e2e'
    ]
  ])('blocks where %s beside a flake', async (what, command, body, dir) => {
    const odd = `It("odd", func() { if does("odd", "flake") { ${body} } })`
    const flaky = spec('flaky', 'flake')
    const files = {
      ...ginkgoSuite('e2e', [flaky], {major}),
      ...ginkgoSuite(dir, [container('cart', odd, ...(dir === 'e2e' ? [flaky] : []))], {major, uses: ['os']})
    }
    const run = await gate({...goWorkspace(files, {major}), inputs: {run: command}})
    expect(run.result.problems, run.log).toMatchObject([{code: what.includes('race') ? 'race-outside-specs' : 'died'}])
  })

  it("needs the suite's own reports to run a compiled suite in parallel", async () => {
    const space = suite([container('cart', spec('steady'), spec('flaky', 'flake'))], {
      uses: ['fmt', 'github.com/onsi/ginkgo/reporters'],
      run: 'RunSpecsWithDefaultAndCustomReporters(t, "Shop", []Reporter{reporters.NewJUnitReporter(fmt.Sprintf("junit_%d.xml", GinkgoParallelProcess()))})'
    })
    compile(space, './e2e')
    const refused = await runAction(space.workspace, {run: 'ginkgo -nodes 2 ./e2e.test'}, space)
    expect([refused.code, refused.log]).toEqual([1, expect.stringContaining("overwrite one another's report")])
    const run = await gate({...space, inputs: {run: 'ginkgo -nodes 2 ./e2e', reports: 'e2e/junit_*.xml'}})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(run.ran).toEqual({steady: 1, flaky: 2})
    const kept = [1, 2].map(node => readFileSync(join(space.workspace, `e2e/junit_${node}.xml`), 'utf8'))
    expect(kept.join()).toContain('flaky went wrong')
  })
})
