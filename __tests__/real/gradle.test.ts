import {execFileSync} from 'node:child_process'
import {existsSync, readdirSync, readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {pathToFileURL} from 'node:url'
import {afterAll, describe, expect, it} from 'vitest'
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

// One daemon for each version, of this file's own, serves all the builds.
const env = {
  PATH: `${tool('gradle', 'env', 'bin')}${delimiter}${process.env.PATH}`,
  GRADLE_USER_HOME: folder({
    'gradle.properties': `org.gradle.jvmargs=${QUICK_JVM} -Xmx1g\norg.gradle.vfs.watch=false\norg.gradle.daemon.idletimeout=120000`
  }),
  GRADLE_OPTS: QUICK_JVM,
  LC_ALL: 'C.UTF-8'
}
const oldest = {PATH: `${tool('gradle-oldest', 'env', 'bin')}${delimiter}${process.env.PATH}`}
afterAll(() => {
  for (const more of [{}, oldest]) execFileSync('gradle', ['--stop'], {env: {...process.env, ...env, ...more}})
})

const BUILD = `apply plugin: 'java'
repositories { maven { url = '${pathToFileURL(tool('maven', 'repository'))}' } }
dependencies {
  testImplementation 'org.junit.jupiter:junit-jupiter:5.11.4'
  testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.11.4'
}
test { useJUnitPlatform(); jvmArgs '${QUICK_JVM}'.split(' ') }
`
const JACOCO = `apply plugin: 'jacoco'
jacoco.toolVersion = '0.8.13'
jacocoTestCoverageVerification { dependsOn test; violationRules { rule { limit { minimum = 1 } } } }
check.dependsOn jacocoTestCoverageVerification
`
const RETRY_PLUGIN = `buildscript { dependencies { classpath files('${tool('gradle-retry', 'test-retry-gradle-plugin.jar')}') } }\n`
const RETRIES = "apply plugin: 'org.gradle.test-retry'; test.retry.maxRetries = 1\n"
const GRADLE = 'gradle --offline'
const workspaceOf = files => folder({'settings.gradle': '', 'build.gradle': BUILD, ...files})

function project(scenario) {
  const run = `${GRADLE} test ${scenario.failFast ? '--fail-fast' : ''}`
  return {workspace: workspaceOf(scenarioClasses(scenario)), inputs: {run}, env}
}

describe('Gradle', () => scenarios({project, ...JAVA_NAMES}))

async function run(files, inputs, more) {
  const workspace = workspaceOf(files)
  return {
    ...(await gate({workspace, inputs: {confirm: 'never', ...inputs}, env: {...env, ...more}})),
    at: path => join(workspace, path)
  }
}

/** Snapshots show each time that a project is published. */
async function publish(files, {before = '', ...inputs}, flags = '', more = '') {
  const remote = folder()
  const build = `${BUILD}apply plugin: 'maven-publish'
    group = 'g'; version = '1-SNAPSHOT'
    publishing { publications { lib(MavenPublication) { from components.java } }; repositories { maven { url = '${pathToFileURL(remote)}' } } }
    tasks.withType(PublishToMavenRepository).configureEach { dependsOn test }
    ${more}
    `
  const projects = {
    'settings.gradle': "rootProject.name = 'a'; include 'b'",
    'build.gradle': more ? RETRY_PLUGIN + build : build,
    'b/build.gradle': `${build}test.mustRunAfter ':publish'`
  }
  const result = await run(
    {...projects, ...files},
    {run: `${before}${GRADLE} ${flags} clean build publish`, confirm: 'auto', ...inputs}
  )
  const jars = readdirSync(remote, {recursive: true}).filter(path => path.endsWith('.jar'))
  return {...result, published: jars.map(path => path.split('/')[1]).sort()}
}

describe('Gradle', () => {
  it("reruns display names and a class's set-up, within the user's filter, and keeps the first reports", async () => {
    const result = await run(
      {
        ...testClass('ATest', [method('steady', 'pass'), `@Nested class In { ${method('deep', 'flake')} }`]),
        ...testClass('BTest', [method('setUp', 'flake', {annotation: '@BeforeAll static'}), method('behind', 'pass')]),
        ...testClass('CTest', [method('each', 'flake', PARAMETERISED)]),
        ...testClass('DTest', [method('named', 'flake', {annotation: '@Test @DisplayName("Works")'})]),
        ...testClass('Unwanted', [method('unwanted', 'fail')])
      },
      {run: `${GRADLE} --build-cache --configuration-cache clean test --tests '*Test'`}
    )
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '4'})
    expect(result.ran).toEqual({steady: 2, deep: 2, setUp: 2, behind: 1, each: 2, named: 2})
    expect(readFileSync(result.at('build/test-results/test/TEST-p.CTest.xml'), 'utf8')).toContain('<failure')
  })

  it('behind a script, runs the later projects and checks that a flake held back, with all coverage', async () => {
    const result = await run(
      {
        'settings.gradle': "include 'b'",
        'build.gradle': BUILD + JACOCO,
        'b/build.gradle': `${BUILD}test.mustRunAfter ':test'`,
        'src/main/java/p/L.java': 'package p; interface L { static void used() {} }',
        ...testClass('ATest', ['@Test void covers() { L.used(); }', method('flaky', 'flake')]),
        ...testClass('ATest', [method('later', 'pass', {name: 'flaky'})], {module: 'b'})
      },
      {run: `true\n${GRADLE} "$@" check`, runner: 'gradle'}
    )
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1', total: '3'})
    expect(result.ran).toEqual({flaky: 2, later: 1})
    expect(result.log).toMatch(/Task :jacocoTestCoverageVerification$/m)
  })

  it('publishes behind a quarantined failure', async () => {
    const result = await run(
      {
        'build.gradle': `${BUILD}tasks.register('ship') { group = 'publishing'; dependsOn test; doLast { file('shipped').text = '' } }`,
        ...testClass('ATest', [method('broken', 'fail')])
      },
      {run: `${GRADLE} ship`, quarantine: 'broken()'}
    )
    expect(result.outputs.quarantined, result.log).toBe('1')
    expect(existsSync(result.at('shipped'))).toBe(true)
    expect(result.ran).toEqual({broken: 1})
  })

  it('publishes nothing where the confirmation blocks', async () => {
    const result = await publish(VICTIM, {retries: 1})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1'})
    expect(result.published).toEqual([])
  })

  it('publishes each project once, before and after a flake', async () => {
    const files = {
      ...testClass('ATest', [method('steady', 'pass')]),
      ...testClass('BTest', [method('flaky', 'flake')], {module: 'b'})
    }
    const result = await publish(files, {}, '--configuration-cache')
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.published, result.log).toEqual(['a', 'b'])
    expect(result.ran).toEqual({steady: 2, flaky: 3})
  })

  describe('with test-retry', () => {
    it('publishes nothing where the confirmation blocks', async () => {
      const result = await publish(VICTIM, {retries: 1}, '', RETRIES)
      expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1'})
      expect(result.published).toEqual([])
    })

    it('publishes each project of a build that passes, last and once', async () => {
      const result = await publish(testClass('ATest', [method('steady', 'pass')]), {}, '--configuration-cache', RETRIES)
      expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
      expect(result.log).toContain('now that the tests have passed')
      expect(result.published, result.log).toEqual(['a', 'b'])
      expect(result.ran).toEqual({steady: 1})
    })

    it('holds back no task that comes before the tests or finalizes them', async () => {
      const tasks = `['deployApp', 'uploadLogs'].each { name -> tasks.register(name) { doLast { file('done') << name } } }
        test.finalizedBy 'uploadLogs'`
      const result = await run(
        {'build.gradle': RETRY_PLUGIN + BUILD + RETRIES + tasks, ...testClass('ATest', [method('steady', 'pass')])},
        {run: `${GRADLE} deployApp test`}
      )
      expect(result.outputs.verdict, result.log).toBe('pass')
      expect(result.log).not.toContain('Attempt 2')
      expect(readFileSync(result.at('done'), 'utf8')).toBe('deployAppuploadLogs')
    })
  })

  it.each(['"$@"', '--quiet "$@"'])('publishes once behind a script that only the reports reveal: %s', async flags => {
    const files = testClass('BTest', [method('flaky', 'flake')], {module: 'b'})
    const result = await publish(files, {before: 'true\n', reports: '**/TEST-*.xml', confirm: 'never'}, flags)
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(result.published, result.log).toEqual(['a', 'b'])
  })

  it('confirms in the order that JUnit drew for the first run', async () => {
    const result = await run(SHUFFLED, {run: `${GRADLE} --configuration-cache test`, confirm: 'auto', retries: 1})
    expect(result.result.tests[0].notes?.[0], result.log).toContain('passes alone and fails in the suite')
    expect(result.outputs.verdict).toBe('fail')
  })

  it('does not let the class that failed go first in the confirmation', async () => {
    const result = await run(VICTIM_CLASS, {run: `${GRADLE} test`, confirm: 'auto', retries: 1})
    expect(result.outputs.verdict, result.log).toBe('fail')
    expect(result.result.tests[0].notes?.[0], result.log).toContain('passes alone and fails in the suite')
  })

  it('lets the whole run decide on coverage that a flake lowered', async () => {
    const result = await run(
      {'build.gradle': BUILD + JACOCO, ...LOWERS_COVERAGE},
      {run: `${GRADLE} check`, confirm: 'auto'}
    )
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.log).toMatch(/Rule violated.*Task :jacocoTestCoverageVerification$/ms)
    expect(readFileSync(result.at('build/test-results/test/TEST-p.ATest.xml'), 'utf8')).not.toContain('<failure')
  })

  it('stops a hang at its line, and then finds the broken test behind it', async () => {
    const waits = '@Test void bWaits() throws Exception { if (!ran("waits")) Thread.currentThread().join(); }'
    const files = testClass('ATest', [method('aBefore', 'pass'), waits, method('cAfter', 'fail')])
    const {result, ran, log} = await run(files, {run: `${GRADLE} test`, 'hang-timeout': '4s', retries: 1})
    expect(result, log).toMatchObject({verdict: 'fail', problems: [], counts: {passed: 1, flaky: 1, failed: 1}})
    const [hang] = result.tests.find(({verdict}) => verdict === 'flaky').attempts
    expect(hang.message).toMatch(/^Stuck at src\/test\/java\/p\/ATest.java:\d+: .*join/)
    expect(ran.aBefore).toBe(1)
  })

  it('names the test that was running when it was cancelled', async () => {
    const workspace = workspaceOf(testClass('ATest', [method('steady', 'pass'), method('waits', 'wait')]))
    const result = await cancelWhileWaiting(workspace, {run: `${GRADLE} test`}, env)
    expect(result.result.problems[0], result.log).toMatchObject({kind: 'cancelled', running: ['waits()']})
  })

  it('on the oldest Gradle, confirms without a quarantined test, and without publishing', async () => {
    const result = await run(
      {
        'build.gradle': `${BUILD}tasks.register('ship') { group = 'publishing'; doLast { file('shipped') << 'x' } }
          test.finalizedBy 'ship'`,
        ...testClass('ATest', [method('broken', 'fail'), method('flaky', 'flake'), method('steady', 'pass')])
      },
      {run: `${GRADLE} test`, quarantine: 'broken()', confirm: 'always'},
      oldest
    )
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.ran).toEqual({broken: 1, flaky: 3, steady: 2})
    expect(readFileSync(result.at('shipped'), 'utf8')).toBe('x')
  })

  it('in a script, leaves a failed task without tests to the script, and takes results that are up to date', async () => {
    const result = await run(
      {
        'build.gradle': `${BUILD}tasks.register('lint') { doLast { throw new GradleException('untidy') } }`,
        ...testClass('ATest', [method('steady', 'pass')])
      },
      {run: `${GRADLE} lint || touch untidy\n${GRADLE} test\n${GRADLE} check`}
    )
    expect(result.outputs.verdict, result.log).toBe('pass')
    expect(existsSync(result.at('untidy'))).toBe(true)
    expect(result.ran).toEqual({steady: 1})
  })

  it('in a script, takes no task for up to date whose tests have failed', async () => {
    const workspace = workspaceOf({
      'build.gradle': `${BUILD}test.ignoreFailures = true`,
      ...testClass('ATest', [method('broken', 'fail')]),
      ...testClass('BTest', [method('steady', 'pass')])
    })
    const step = () => gate({workspace, env, inputs: {run: `true\n${GRADLE} test`, retries: 0}})
    for (const result of [await step(), await step()])
      expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1'})
  })

  it('runs the tests that TestNG skipped after a flake', async () => {
    const result = await run(
      {
        'build.gradle': `${BUILD.replace('useJUnitPlatform', 'useTestNG')}dependencies { testImplementation 'org.testng:testng:7.10.2' }`,
        ...HELD_BACK
      },
      {run: `${GRADLE} test`, retries: 1}
    )
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '2', failed: '1', passed: '1'})
    expect(result.kinds, result.log).toEqual([])
  })

  it.each(['exit', 'quit'])('blocks when a test beside a flake makes its JVM %s', async does => {
    const files = testClass('ATest', [method('flaky', 'flake'), method('leaves', does)])
    const result = await run(files, {run: `${GRADLE} test`})
    expect(result.kinds, result.log).toContain('incomplete-run')
  })

  it.each([
    ['newest', {}],
    ['oldest', oldest]
  ])('blocks when a JVM quits after the %s Gradle has heard of a failure in it', async (_, version) => {
    const quits = `@Test void leaves() { while (!new java.io.File("heard").exists()) Thread.onSpinWait(); System.exit(0); }`
    const listener = "{ Object[] told -> if (told[-1] instanceof TestResult) heard.write('') } as TestListener"
    const build = `${BUILD}def heard = file('heard')\ntest.addTestListener(${listener})`
    const files = {'build.gradle': build, ...testClass('ATest', [method('flaky', 'flake'), quits])}
    const result = await run(files, {run: `${GRADLE} test`}, version)
    expect(result.result.problems, result.log).toMatchObject([{code: 'jvm-ended'}])
  })

  it("finishes and reruns an earlier step's tests", async () => {
    const workspace = workspaceOf(testClass('ATest', [method('steady', 'pass'), method('flaky', 'flake')]))
    const earlier = {
      cwd: workspace,
      stdio: 'pipe',
      env: {...process.env, ...env, RUN_LOG: join(workspace, 'earlier.log')}
    }
    expect(() => execFileSync('gradle', ['--offline', 'test'], earlier)).toThrow()
    const inputs = {reports: 'build/test-results/*/*.xml', rerun: `${GRADLE} test "$@"`, 'test-outcome': 'failure'}
    const result = await gate({workspace, env, inputs})
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1', total: '2'})
    expect(result.ran).toEqual({flaky: 2})
  })
})
