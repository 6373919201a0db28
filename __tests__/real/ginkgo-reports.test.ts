// What the readers assume about Ginkgo's reports, checked against Ginkgo.
import {spawnSync} from 'node:child_process'
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {readMarks} from '../../src/diagnosis/steps.ts'
import {readOutput} from '../../src/junit/output.ts'
import {signatureOf} from '../../src/results/same-failure.ts'
import {foldJsonReport} from '../../src/runners/go/ginkgo/json-events.ts'
import {readReport} from '../../src/runners/reports.ts'
import {outline} from '../junit/reports.ts'
import {tool} from '../support/folders.ts'
import {compile, container, ginkgoSuite, goWorkspace, ordered, spec} from '../support/go-workspace.ts'

function build(major, nodes) {
  const space = goWorkspace(ginkgoSuite('e2e', nodes, {major}), {major})
  compile(space, './e2e')
  const cwd = space.workspace
  return (...args) => {
    const name = `run-${args.length}`
    const flag = major === 2 ? '-ginkgo.junit-report' : '-ginkgo.reportFile'
    spawnSync(join(cwd, 'e2e.test'), [`${flag}=${name}.xml`, ...args], {cwd, env: {RUN_LOG: `${name}.log`}})
    return readReport(join(cwd, `${name}.xml`), {cwd, root: cwd})
  }
}

it("reads each of Ginkgo v2's attempts from the timeline", async () => {
  const run = build(2, [
    'It("flaky", FlakeAttempts(3), func() { step("a", "flake"); if does("b", "flake") { panic("boom") } })',
    'It("strict", MustPassRepeatedly(2), func() { if !does("c", "flake") { Fail("second time") } })'
  ])
  const {cases, problems} = await run()
  const said = name => cases.find(test => test.id === `Shop::${name}`).attempts.map(a => `${a.status} ${a.message}`)
  expect(said('flaky')).toEqual(['failed a went wrong', 'failed boom', 'passed '])
  expect(said('strict')).toEqual([expect.stringMatching(/^failed .*second time/s)])
  expect(problems).toEqual([])
})

it("tells Ginkgo v1's attempts from two specs of one name", async () => {
  const run = build(1, [
    `Describe("d", func() {\n${spec('a', 'flake', {name: 'x'})}\n${spec('b', 'pass', {name: 'x'})}\n})`
  ])
  expect(outline(await run())).toEqual(['Shop::d x failed', 'Shop::d x passed'])
  expect(outline(await run('-ginkgo.flakeAttempts=2'))).toEqual(['Shop::d x failed passed', 'Shop::d x passed'])
})

const IN_ALL_VERSIONS = [
  'BeforeSuite(func() { By("sets up") })',
  'AfterSuite(func() { Fail("no clean-up") })',
  `Describe("cart \\x1b[1m<&>\\x07", Label("a", "b"), func() { Context("", func() {
    It("pays\\n twice ", Label("b", "c"), func() {
      By("opens"); GinkgoWriter.Print("é no newline"); By("closes", func() { AddReportEntry("sum", 3) })
      GinkgoWriter.Print(strings.Repeat("line\\n", 100000)); By("in the middle"); GinkgoWriter.Print(strings.Repeat("line\\n", 100000))
    })
  }) })`,
  container(
    'fails',
    'AfterEach(func() { Fail("again") })',
    'It("twice", func() { By("tries"); Fail("want 1\\n\\tgot \\x1b[31m2\\n") })'
  ),
  'It("is long", func() { Fail(strings.Repeat("word ", 3500)) })',
  'It("is silent", func() { Fail("") })',
  'It("panics", func() { panic("boom") })',
  'It("skips", func() { Skip("not today") })',
  'PIt("waits")',
  'It("flakes", FlakeAttempts(3), func() { By("tries"); step("a", "flake"); if does("b", "flake") { panic("boom") } })',
  ordered('checkout', spec('first', 'fail'), spec('follower'))
]
const IN_THE_NEWEST = [
  'It("hangs", NodeTimeout(1e6), func(ctx SpecContext) { By("waits"); <-ctx.Done(); Fail("late") })',
  'It("repeats", MustPassRepeatedly(2), func() { if !does("c", "flake") { Fail("second time") } })',
  'It("has versions", SemVerConstraint(">= 2.0.0"), ComponentSemVerConstraint("db", ">= 1.0.0", "< 3.0.0"), func() {})'
]

it.each([
  ['the newest Ginkgo', ['go', 'v2'], IN_THE_NEWEST],
  ['the oldest', ['go-oldest'], []]
])('reads the same ids, signatures and steps from the JSON and the JUnit of %s', async (_, module, more) => {
  const space = goWorkspace({
    ...ginkgoSuite('e2e', [...IN_ALL_VERSIONS, ...more], {uses: ['strings']}),
    ...Object.fromEntries(['go.mod', 'go.sum'].map(name => [name, readFileSync(tool(...module, name))]))
  })
  compile(space, './e2e')
  const cwd = space.workspace
  const flags = ['-ginkgo.junit-report=r.xml', '-ginkgo.json-report=r.json']
  const env = {RUN_LOG: 'ran.log', GINKGO_TIME_FORMAT: '2006-01-02T15:04:05.999999999Z07:00'}
  spawnSync(join(cwd, 'e2e.test'), flags, {cwd, env, stdio: 'ignore'})
  const ofAttempt = async ({status, message, detail, deliberate, output = []}) => ({
    ...{status, message, deliberate: Boolean(deliberate)},
    signature: status === 'failed' && signatureOf({message, detail}),
    marks: readMarks(await readOutput(output, 4 * 2 ** 20))
  })
  const ofTest = async ({id, name, group, hook, attempts}) => ({
    ...{id, name, group, hook},
    attempts: await Promise.all(attempts.map(ofAttempt))
  })
  const path = join(cwd, 'r.json')
  const json = await foldJsonReport({path, copy: path}, join(cwd, 'output'), {cwd, root: cwd})
  const junit = await readReport(join(cwd, 'r.xml'), {cwd, root: cwd})
  expect(json.cases.length).toBe(12 + more.length)
  expect(await Promise.all(json.cases.map(ofTest))).toEqual(await Promise.all(junit.cases.map(ofTest)))
})
