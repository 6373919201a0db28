import {cpSync, existsSync, readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {pathToFileURL} from 'node:url'
import {describe, expect, it} from 'vitest'
import {folder, tool} from '../support/folders.ts'
import {
  HELD_BACK,
  JAVA_NAMES,
  LOWERS_COVERAGE,
  method,
  PARAMETERISED,
  QUICK_JVM,
  SHUFFLED,
  scenarioClasses,
  testClass,
  VICTIM,
  VICTIM_CLASS
} from './java-sources.ts'
import {gate, scenarios} from './scenarios.ts'
import {cancelWhileWaiting} from './waiting-test.ts'

const env = {MAVEN_OPTS: `${QUICK_JVM} -Dmaven.repo.local=${tool('maven', 'repository')}`, LC_ALL: 'C.UTF-8'}
const MVN = 'mvn -B -o -Dsurefire.runOrder=alphabetical'
/** Saves starting a second JVM, where the fork does not matter. */
const IN_PROCESS = `${MVN} -DforkCount=0`

const pom = (name, more = '') => `<project><modelVersion>4.0.0</modelVersion>
  <parent><groupId>example</groupId><artifactId>parent</artifactId><version>1</version><relativePath/></parent>
  <artifactId>${name}</artifactId>${more}</project>`
const plugins = (...each) =>
  `<build><plugins>${each.map(text => `<plugin>${text}</plugin>`).join('')}</plugins></build>`
const goals = (...names) => `<goals>${names.map(name => `<goal>${name}</goal>`).join('')}</goals>`
const FAILSAFE = `<artifactId>maven-failsafe-plugin</artifactId>
  <executions><execution>${goals('integration-test', 'verify')}</execution></executions>`
const JACOCO = `<groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId>
  <executions><execution>${goals('prepare-agent', 'check')}</execution></executions>
  <configuration><rules><rule><limits><limit><minimum>1</minimum></limit></limits></rule></rules></configuration>`
const pomFor = framework =>
  readFileSync(tool('maven', framework, 'pom.xml'), 'utf8').replace('</parent>', '<relativePath/></parent>')

// Surefire can stop early with JUnit 4, but not with JUnit 5.
function project(scenario) {
  const {failFast} = scenario
  const workspace = folder({
    'pom.xml': failFast ? pomFor('junit4') : pom('a'),
    ...scenarioClasses(scenario, failFast ? 'junit4' : 'junit5')
  })
  return {workspace, inputs: {run: `${IN_PROCESS} test ${failFast ? '-Dsurefire.skipAfterFailureCount=1' : ''}`}, env}
}

describe('Maven', () => scenarios({project, ...JAVA_NAMES}))

async function run(files, inputs) {
  const workspace = folder({'pom.xml': pom('a'), ...files})
  return {...(await gate({workspace, inputs: {confirm: 'never', ...inputs}, env})), at: path => join(workspace, path)}
}

/** Deploying cannot be done offline, so a folder stands in for every repository. Snapshots show each deployment. */
async function deploy(files, inputs, flags = '', script = command => command) {
  const [local, remote] = [folder(), folder()]
  cpSync(tool('maven', 'repository'), local, {recursive: true, filter: path => !path.endsWith('_remote.repositories')})
  const url = pathToFileURL(remote)
  const snapshots = Object.entries(files).map(([path, text]) => [
    path,
    text.replace(/<\/parent>/, '$&<version>1-SNAPSHOT</version>')
  ])
  const settings = `<settings><mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>${url}</url></mirror></mirrors></settings>`
  const command = `mvn -B -s settings.xml -DforkCount=0 -Dmaven.repo.local=${local} -DaltDeploymentRepository=r::${url}`
  const result = await run(
    {...Object.fromEntries(snapshots), 'settings.xml': settings},
    {run: script(`${command} ${flags} deploy`), ...inputs}
  )
  const jars = readdirSync(remote, {recursive: true}).filter(path => path.endsWith('.jar'))
  return {...result, deployed: jars.map(path => path.split('/')[1]).sort()}
}

describe('Maven', () => {
  const modules = {
    'pom.xml': pom('root', '<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>'),
    'a/pom.xml': pom('a', plugins(FAILSAFE)),
    'b/pom.xml': pom('b')
  }

  it("reruns nested and parameterised methods and a class's set-up, and keeps the first reports", async () => {
    const nested = (key, does) => `@Nested class In { ${method(key, does)} }`
    const result = await run(
      {
        ...testClass('ATest', [
          method('steady', 'pass'),
          method('each', 'flake', PARAMETERISED),
          nested('deep', 'flake')
        ]),
        ...testClass('BTest', [method('setUp', 'flake', {annotation: '@BeforeAll static'}), nested('behind', 'pass')]),
        ...testClass('CTest', [method('unwanted', 'fail')])
      },
      {run: `${IN_PROCESS} clean test -Dtest=ATest,BTest`}
    )
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '3'})
    expect(result.ran).toEqual({steady: 1, each: 2, deep: 2, setUp: 2, behind: 1})
    expect(readFileSync(result.at('target/surefire-reports/TEST-p.ATest.xml'), 'utf8')).toContain('<failure')
  })

  it('runs the later phases and modules that a flake held back, and repeats nothing else', async () => {
    const result = await run(
      {
        ...modules,
        ...testClass('ATest', [method('steady', 'pass'), method('flaky', 'flake')], {module: 'a'}),
        ...testClass('AIT', [method('slow', 'flake'), method('slower', 'pass')], {module: 'a'}),
        ...testClass('BTest', [method('later', 'pass')], {module: 'b'})
      },
      {run: `${IN_PROCESS} verify`}
    )
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '2'})
    expect(result.result.assumptions).toEqual([expect.stringContaining('passed only without the other tests')])
    expect(result.ran).toEqual({steady: 1, flaky: 2, slow: 2, slower: 1, later: 1})
    for (const jar of ['a/target/a-1.jar', 'b/target/b-1.jar']) expect(existsSync(result.at(jar)), jar).toBe(true)
  })

  it("behind a script, finds a later module's broken test, though its class and name are a flake's", async () => {
    const result = await run(
      {
        ...modules,
        ...testClass('ATest', [method('flaky', 'flake', {name: 'same'})], {module: 'a'}),
        ...testClass('ATest', [method('broken', 'fail', {name: 'same'})], {module: 'b'})
      },
      {run: `true\n${IN_PROCESS} -q "$@" test`, runner: 'maven', retries: 1}
    )
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
  })

  it('runs the rest behind a quarantined failure, and then deploys', async () => {
    const result = await deploy(
      {
        ...modules,
        ...testClass('ATest', [method('broken', 'fail')], {module: 'a'}),
        ...testClass('BTest', [method('later', 'pass')], {module: 'b'})
      },
      {quarantine: 'broken'}
    )
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', quarantined: '1'})
    expect(result.ran).toEqual({broken: 1, later: 1})
    expect(result.deployed, result.log).toEqual(['a', 'b'])
  })

  it('deploys nothing where the confirmation blocks', async () => {
    const result = await deploy({'pom.xml': pom('a'), ...VICTIM}, {confirm: 'auto', retries: 1})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1'})
    expect(result.deployed).toEqual([])
  })

  it.each([
    ['as it tells', '', 'auto', {steady: 2, flaky: 3}],
    ['quietly, behind a script', '-q "$@"', 'never', {steady: 1, flaky: 2}]
  ])('deploys each module once, before and after a flake, %s', async (_, flags, confirm, ran) => {
    const files = {
      ...modules,
      ...testClass('ATest', [method('steady', 'pass')], {module: 'a'}),
      ...testClass('BTest', [method('flaky', 'flake')], {module: 'b'})
    }
    const result = await deploy(files, {confirm, runner: 'maven'}, flags)
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(result.deployed, result.log).toEqual(['a', 'b'])
    expect(result.ran).toEqual(ran)
  })

  describe("with Surefire's own reruns", () => {
    const RERUNS = '-Dsurefire.rerunFailingTestsCount=1'
    const flaky = testClass('ATest', [method('flaky', 'flake')])

    it('deploys nothing where the policy blocks a flake', async () => {
      const surefire = `<artifactId>maven-surefire-plugin</artifactId>
        <configuration><rerunFailingTestsCount>1</rerunFailingTestsCount></configuration>`
      const result = await deploy({'pom.xml': pom('a', plugins(surefire)), ...flaky}, {'on-flaky': 'fail'})
      expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '1'})
      expect(result.deployed).toEqual([])
    })

    it('deploys once, after the confirmation', async () => {
      const result = await deploy({'pom.xml': pom('a'), ...flaky}, {confirm: 'auto'}, RERUNS)
      expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
      expect(result.log).toMatch(/confirming.*Uploaded to r/s)
      expect(result.deployed).toEqual(['a'])
    })

    it('deploys each module of a build that passes, and shows that to the script that started it', async () => {
      const files = {...modules, ...testClass('BTest', [method('steady', 'pass')], {module: 'b'})}
      const result = await deploy(files, {}, RERUNS, command => `${command} > out.txt\ngrep -q 'Uploaded to r' out.txt`)
      expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
      expect(result.log).toContain('running deploy, now that the tests have passed')
      expect(result.deployed).toEqual(['a', 'b'])
      expect(result.ran).toEqual({steady: 1})
    })
  })

  it('confirms in the order that JUnit drew for the first run', async () => {
    const result = await run(SHUFFLED, {run: `${IN_PROCESS} test`, confirm: 'auto', retries: 1})
    expect(result.result.tests[0].notes?.[0], result.log).toContain('passes alone and fails in the suite')
    expect(result.outputs.verdict).toBe('fail')
  })

  it('does not let the class that failed go first in the confirmation', async () => {
    const command = 'mvn -B -o -DforkCount=0 -Dsurefire.runOrder=failedfirst test'
    const result = await run(VICTIM_CLASS, {run: command, confirm: 'auto', retries: 1})
    expect(result.outputs.verdict, result.log).toBe('fail')
    expect(result.result.tests[0].notes?.[0], result.log).toContain('passes alone and fails in the suite')
  })

  it("confirms in Surefire's random order, though a quiet build does not tell its seed", async () => {
    const classes = [...'ABCDEFGH'].map(name =>
      testClass(`${name}Test`, [
        `@Test void works() throws Exception {
          String order = (String) System.getProperties().merge("order", "${name}", (a, b) -> "" + a + b);
          if (order.length() == 8 && (seen(order) || !ran("drawn"))) { ran(order); throw new AssertionError("victim"); }
        }`
      ])
    )
    const command = 'mvn -B -o -q -DforkCount=0 -Dsurefire.runOrder=random test'
    const result = await run(Object.assign({}, ...classes), {run: command, confirm: 'auto', retries: 1})
    expect(result.outputs.verdict, result.log).toBe('fail')
    expect(result.result.tests[0].notes?.[0], result.log).toContain('passes alone and fails in the suite')
  })

  it('lets the whole run decide on coverage that a flake lowered', async () => {
    const result = await run(
      {'pom.xml': pom('a', plugins(JACOCO)), ...LOWERS_COVERAGE},
      {run: `${MVN} clean verify`, confirm: 'auto'}
    )
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.log).toMatch(/checks have not been met.*All coverage checks have been met/s)
    expect(existsSync(result.at('target/a-1.jar'))).toBe(true)
  })

  it('counts no coverage of an earlier round in the confirmation', async () => {
    const onlyOnFailure = '@Test void flaky() throws Exception { if (!ran("flaky")) { L.used(); Assertions.fail(); } }'
    const result = await run(
      {'pom.xml': pom('a', plugins(JACOCO)), ...LOWERS_COVERAGE, ...testClass('ATest', [onlyOnFailure])},
      {run: `${MVN} -Dsurefire.rerunFailingTestsCount=1 verify`, confirm: 'auto', retries: 1}
    )
    expect(result.outputs.verdict, result.log).toBe('fail')
    expect(result.log).toMatch(/All coverage checks have been met.*checks have not been met/s)
    expect(existsSync(result.at('target/jacoco.exec'))).toBe(true)
  })

  it("confirms a flake that passed only Surefire's own rerun", async () => {
    const files = testClass('ATest', [method('flaky', 'flake'), method('steady', 'pass')])
    const result = await run(files, {run: `${IN_PROCESS} -Dsurefire.rerunFailingTestsCount=1 test`, confirm: 'auto'})
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.ran).toEqual({flaky: 3, steady: 2})
  })

  it('names the class that was running when it was cancelled', async () => {
    const files = {...testClass('ATest', [method('steady', 'pass')]), ...testClass('BTest', [method('waits', 'wait')])}
    const result = await cancelWhileWaiting(folder({'pom.xml': pom('a'), ...files}), {run: `${IN_PROCESS} test`}, env)
    expect(result.result.problems[0], result.log).toMatchObject({kind: 'cancelled', running: ['p.BTest']})
  })

  it.each([
    ['passes', 'L.used();', undefined],
    ['blocks', '', 'unexplained-exit']
  ])("%s on JaCoCo's check of the whole run", async (_, call, kind) => {
    const result = await run(
      {
        'pom.xml': pom('a', plugins(JACOCO)),
        'src/main/java/p/L.java': 'package p; interface L { static void used() {} }',
        ...testClass('ATest', [`@Test void covers() { ${call} }`, method('flaky', 'flake')])
      },
      {run: `${MVN} verify`}
    )
    expect(result.outputs.flaky, result.log).toBe('1')
    expect(result.kinds[0], result.log).toBe(kind)
  })

  it('runs the tests that TestNG skipped after a flake', async () => {
    const result = await run({'pom.xml': pomFor('testng'), ...HELD_BACK}, {run: `${IN_PROCESS} test`, retries: 1})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '2', failed: '1', passed: '1'})
    expect(result.kinds, result.log).toEqual([])
  })

  it("does not take a namesake's pass on Surefire's own rerun for a flake", async () => {
    const rows = `package p; import org.junit.*; import org.junit.runners.Parameterized;
      @org.junit.runner.RunWith(Parameterized.class) public class ATest {
        @Parameterized.Parameter public int n;
        @Parameterized.Parameters(name = "row") public static Object[] rows() { return new Object[] {1, 2}; }
        @Test public void works() { Assert.assertEquals(2, n); }
      }`
    const files = {'pom.xml': pomFor('junit4'), 'src/test/java/p/ATest.java': rows}
    const result = await run(files, {run: `${IN_PROCESS} -Dsurefire.rerunFailingTestsCount=2 test`, retries: 1})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '0', failed: '1'})
  })

  it('confirms without a quarantined test', async () => {
    const files = testClass('ATest', [method('broken', 'fail'), method('flaky', 'flake'), method('steady', 'pass')])
    const result = await run(files, {run: `${IN_PROCESS} test`, quarantine: 'broken', confirm: 'always'})
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.ran).toEqual({broken: 1, flaky: 3, steady: 2})
    expect(readFileSync(result.at('target/surefire-reports/TEST-p.ATest.xml'), 'utf8')).not.toContain('<failure')
  })

  it('retries, finishes and confirms with the oldest Surefire', async () => {
    const files = {
      'pom.xml': readFileSync(tool('maven-oldest', 'pom.xml'), 'utf8'),
      ...testClass('ATest', [method('flaky', 'flake'), method('steady', 'pass')], {framework: 'junit4'})
    }
    const command = `${IN_PROCESS} -Dmaven.repo.local=${tool('maven-oldest', 'repository')} -l build.log test`
    const result = await run(files, {run: command, confirm: 'always'})
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.ran).toEqual({flaky: 3, steady: 2})
  })

  it.each([
    ['a crashed fork', MVN, 'exit'],
    ['a test that ends Maven itself with 0', IN_PROCESS, 'quit']
  ])('blocks on %s beside a flake', async (_, mvn, does) => {
    const files = {...testClass('ATest', [method('flaky', 'flake')]), ...testClass('BTest', [method('exits', does)])}
    const result = await run(files, {run: `${mvn} test`})
    expect(result.result.problems[0], result.log).toMatchObject({
      kind: 'incomplete-run',
      message: expect.stringContaining('p.BTest')
    })
  })

  it("blocks where a pom's skipAfterFailureCount, which no flag overrides, cuts off the finishing run too", async () => {
    const limit = '<configuration><skipAfterFailureCount>1</skipAfterFailureCount></configuration>'
    const files = {
      'pom.xml': pomFor('junit4').replace('</plugin>', `${limit}</plugin>`),
      ...testClass('ATest', [method('broken', 'fail'), method('hidden', 'fail')], {framework: 'junit4'})
    }
    const result = await run(files, {run: `${IN_PROCESS} test`, quarantine: 'broken'})
    expect(result.kinds, result.log).toEqual(['incomplete-run'])
  })

  it('blocks on a failure whose report a second execution overwrote', async () => {
    const twice = `<artifactId>maven-surefire-plugin</artifactId><configuration><testFailureIgnore>true</testFailureIgnore>
      </configuration><executions><execution><id>again</id>${goals('test')}
<configuration><trimStackTrace>true</trimStackTrace></configuration></execution></executions>`
    const files = {'pom.xml': pom('a', plugins(twice)), ...testClass('ATest', [method('flaky', 'flake')])}
    expect((await run(files, {run: `${IN_PROCESS} test`})).kinds).toEqual(['no-report'])
  })
})
