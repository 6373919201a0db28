import {readFileSync} from 'node:fs'
import {describe, expect, it} from 'vitest'
import {maven} from '../../../../src/runners/jvm/maven/maven.ts'
import {mavenOutcome} from '../../../../src/runners/jvm/maven/outcome.ts'
import {readProject} from '../../../../src/runners/jvm/maven/project.ts'
import {finishedClasses, patternOf} from '../../../../src/runners/jvm/maven/selection.ts'
import {drawSeed} from '../../../../src/runners/jvm/seed.ts'
import {folder} from '../../../support/folders.ts'
import {context, driverFor, ended, select, testCase, whole} from '../../drivers.ts'

const GO_ON = '-Dmaven.test.failure.ignore=true'
const FACTS = {cwd: '.', own: [], failsFast: false}
const failed = testCase('p.ATest', 'a', 'failed', {selector: {module: 'core'}})
const flaky = {...failed, attempts: [...failed.attempts, {status: 'passed', seconds: 0, message: ''}]}
const again = async (line, more) => (await (await driverFor(maven, line)).plan(select(more), folder()))[0].args

it.each([
  ['a', 'p.A$In#a'],
  ['par(int)[2]', 'p.A$In#par'],
  ['par[x, y]', 'p.A$In#par+par[*]'],
  ['reads a file', 'p.A'],
  ['a,b#c', 'p.A'],
  ['', 'p.A']
])('selects %j as %s', (name, pattern) => expect(patternOf({test: testCase('p.A$In', name)})).toBe(pattern))

it.each([
  ['mvn clean test -P deploy', true],
  ['mvn test jacoco:report', true],
  ['mvn package', false],
  ['mvn test jib:build', false],
  ['mvn -l build.log test', false],
  ['mvn', false]
])('lets %s go on after a failure: %s', async (line, goesOn) => {
  const [{args}] = await (await driverFor(maven, line)).plan({kind: 'first'}, folder())
  expect(args.includes(GO_ON)).toBe(goesOn)
})

it("retries with the user's flags, but not their selection or what publishes", async () => {
  const args = await again('mvn -D test=All* -pl core,web -P ci -Dx=1 deploy jib:build', {
    tests: [failed],
    known: [failed]
  })
  expect(args.slice(0, 10)).toEqual('mvn -P ci -Dx=1 verify -Dtest=p.ATest#a -DskipITs -pl core -am'.split(' '))
  expect(args).not.toContain(GO_ON)
})

it("counts a script's builds, behind time stamps too", async () => {
  const output = '[INFO] BUILD SUCCESS\n[INFO] [INFO] BUILD SUCCESS\n12:00:01 [INFO] BUILD FAILURE\n'
  expect((await (await driverFor(maven, 'mvn')).read(ended([], {console: output}))).starts).toBe(2)
})

it.each([
  ['mvn "$@" test', false],
  ['mvn "$@" test\nmvn -q "$@" verify -P slow', true]
])('after a failure in the script %j, only a whole run shows all its builds: %s', async (scriptLines, expected) => {
  const driver = await maven.parse({argv: ['mvn'], env: {}}, context({}, {scriptLines}))
  const seen = await driver.read(ended([failed], {console: '[INFO] BUILD FAILURE', exit: {kind: 'exited', code: 1}}))
  expect(seen.needsWholeRun).toBe(expected)
})

it("leaves a caught build's first run as it is", async () => {
  const driver = await maven.parse({argv: ['mvn', 'test'], env: {}}, context({}, {caught: true}))
  expect((await driver.plan({kind: 'first'}, folder()))[0].args).toEqual(['mvn', 'test'])
})

it("confirms with the user's clean, checks and coverage, and publishes nothing", async () => {
  const driver = await driverFor(maven, 'mvn -P ci clean deploy jacoco:report')
  const [{args}] = await driver.plan(whole(), folder())
  expect(args.filter(word => !word.startsWith('-D'))).toEqual('mvn -P ci clean install jacoco:report'.split(' '))
  expect(args).toEqual(expect.arrayContaining(['-Dmaven.deploy.skip=true', '-Ddocker.skip.push=true', GO_ON]))
  expect(args.filter(word => /^-D(jacoco|maven.clean)/.test(word))).toEqual([])
})

it.each([
  ['a', 'passed'],
  ['a(int)[2]', 'passed'],
  ['a[1: x]', 'passed'],
  ['a[row]', 'failed'],
  ['reads a file', 'failed']
])("takes Surefire's own rerun of %j for %s", (name, status) => {
  const test = testCase('p.A', name, 'passed')
  const retried = {...test, attempts: [...failed.attempts, ...test.attempts]}
  const {cases} = mavenOutcome(ended([retried], {exit: {kind: 'exited', code: 0}}), FACTS)
  expect(cases[0].attempts.at(-1).status).toBe(status)
})

it('confirms a class without its quarantined method', async () => {
  const avoided = testCase('p.ATest', 'b', 'failed')
  const driver = await driverFor(maven, 'mvn test')
  await driver.read(ended([], {console: '[INFO] --- surefire:3.5.4:test (default-test) @ a ---'}))
  const known = [flaky, avoided, testCase('p.BTest', 'c')]
  const [{args}] = await driver.plan(whole({known, except: [avoided]}), folder())
  expect(readFileSync(args.find(word => word.includes('excludesFile')).split('=')[1], 'utf8')).toBe('p.ATest#b\n')
  expect(args).toContain('-Djacoco.haltOnFailure=false')
})

it('reads a line of many numbers', () => {
  const output = `[${Array.from({length: 50_000}, (_, n) => n).join(', ')}]\n[INFO] BUILD SUCCESS`
  expect(mavenOutcome(ended([], {console: output}), FACTS)).toMatchObject({problems: [], starts: 1})
})

describe('finishing', () => {
  const gaps = [{code: 'after-tests', cause: 'Maven stopped at the failure'}]

  it('publishes nothing, and would stop at a new failure', async () => {
    const args = await again('mvn deploy jib:build', {gaps, known: [flaky]})
    expect(args.filter(word => !word.startsWith('-'))).toEqual(['mvn', 'install'])
    expect(args).not.toContain(GO_ON)
  })

  it('leaves out only classes that have run in every module that has them', () => {
    const known = [
      testCase('p.Done$In', 'a'),
      testCase('p.Twice', 'a'),
      testCase('p.SetUp', '', 'failed', {hook: true})
    ]
    const sources = name => (name === 'p.Twice' ? 2 : 1)
    expect(finishedClasses(select({gaps, known}), 'surefire', sources)).toEqual(['%regex[p/Done(\\$.*)?.class]'])
  })
})

describe('publishing', () => {
  const MODULES = {'pom.xml': '<project><modules><module>a</module></modules></project>'}
  const deployed = module => `[INFO] --- deploy:3.1.3:deploy (default-deploy) @ ${module} ---\n`
  const RESUME = '[ERROR]   mvn <args> -rf :b\n'
  async function afterFailure(line, output, files = MODULES) {
    const driver = await driverFor(maven, line, files)
    const {toPublish} = await driver.read(ended([failed], {console: output, exit: {kind: 'exited', code: 1}}))
    const commands = async () =>
      (await driver.publish()).map(({args}) => args.filter(word => !word.startsWith('-D')).join(' '))
    return {toPublish, commands}
  }

  it.each([
    ['mvn -T 2 deploy', deployed('root') + deployed('a') + RESUME, ['mvn -T 2 deploy -pl !:root,!:a']],
    ['mvn deploy', `${deployed('a')}[INFO] Deferring deploy for g:a:1 at end\n${RESUME}`, ['mvn deploy']],
    ['mvn deploy sonar:sonar', deployed('a'), ['mvn deploy -pl !:a', 'mvn install sonar:sonar']],
    ['mvn verify jib:build', RESUME, ['mvn verify jib:build']],
    ['mvn -q deploy', RESUME, ['mvn -q deploy -rf :b']],
    ['mvn -q -T 2 deploy', RESUME, []],
    ['mvn -l log deploy', '', []]
  ])('after `%s`, leaves out what was deployed', async (line, output, expected) => {
    expect(await (await afterFailure(line, output)).commands()).toEqual(expected)
  })

  it("holds back a script's push with Jib", async () => {
    const driver = await maven.parse({argv: ['mvn'], env: {}}, context({}, {scriptLines: 'mvn verify jib:build "$@"'}))
    expect((await driver.read(ended([failed], {exit: {kind: 'exited', code: 1}}))).toPublish).toBe('push')
    expect((await driver.plan(whole(), folder()))[0].args).toContain('-Djib.skip=true')
  })

  const RERUNS = '-Dsurefire.rerunFailingTestsCount=2'
  const count = value => `<configuration><rerunFailingTestsCount>${value}</rerunFailingTestsCount></configuration>`
  const byProperty = value => `<properties><tries>${value}</tries></properties>${count(`\${tries}`)}`
  const bound = (...goals) => goals.map(goal => `<goal>${goal}</goal>`).join('')

  it.each([
    ['mvn deploy', '', undefined],
    [`mvn deploy ${RERUNS}`, '', 'deploy'],
    ['mvn deploy -D failsafe.rerunFailingTestsCount=1', '', 'deploy'],
    [`mvn install ${RERUNS}`, '', undefined],
    ['mvn deploy', count(2), 'deploy'],
    ['mvn deploy', count(0), undefined],
    ['mvn deploy', byProperty(2), 'deploy'],
    ['mvn deploy', byProperty(0), undefined],
    ['mvn deploy -Dtries=0', byProperty(2), undefined],
    ['mvn deploy -Dtries=2', byProperty(0), 'deploy'],
    [`mvn verify ${RERUNS}`, bound('push'), 'push'],
    [`mvn verify ${RERUNS}`, bound('push', 'integration-test'), undefined],
    [`mvn wildfly:deploy verify ${RERUNS}`, '', undefined]
  ])('a first run of `%s` with %j leaves for later: %s', async (line, body, expected) => {
    const driver = await driverFor(maven, line, {'pom.xml': `<project>${body}</project>`})
    const [{args}] = await driver.plan({kind: 'first'}, folder())
    const {toPublish} = await driver.read(ended([testCase('p.A', 'a')], {exit: {kind: 'exited', code: 0}}))
    expect(toPublish).toBe(expected)
    if (expected) expect(args).not.toContain('deploy')
    else expect(args.toSorted()).toEqual(line.split(' ').toSorted())
  })

  it('deploys every module after a first run that waited, and keeps its log file', async () => {
    const driver = await driverFor(maven, `mvn -l log ${RERUNS} deploy`, MODULES)
    await driver.plan({kind: 'first'}, folder())
    const [{args}] = await driver.publish()
    expect(args.filter(word => !word.startsWith('-D'))).toEqual(['mvn', 'deploy'])
  })

  it("leaves a script's first run as it is", async () => {
    const scriptLines = `mvn deploy ${RERUNS} "$@"`
    const driver = await maven.parse({argv: ['mvn'], env: {}}, context({}, {scriptLines}))
    expect((await driver.plan({kind: 'first'}, folder()))[0].args).toEqual(['mvn'])
  })

  it.each([
    ['mvn install jacoco:report', '', undefined],
    ['mvn deploy jib:build', '', 'deploy, jib:build'],
    ['mvn', '<defaultGoal>clean deploy</defaultGoal>', 'deploy'],
    ['mvn verify', '<plugins><plugin><goals><goal>build</goal><goal>push</goal></goals></plugin></plugins>', 'push']
  ])('names what `%s` has left to do', async (line, build, expected) => {
    const files = {'pom.xml': `<project><build>${build}</build></project>`}
    expect((await afterFailure(line, '', files)).toPublish).toBe(expected)
  })
})

describe("JUnit's seed", () => {
  const SEED = 'junit.jupiter.execution.order.random.seed=1'
  const methods = {'src/test/java/A.java': '@TestMethodOrder(MethodOrderer.Random.class) class A {}'}
  const properties = text => ({'src/test/resources/junit-platform.properties': text})

  it.each([
    ['shuffled methods', methods, '', true],
    ['shuffled classes', properties('junit.jupiter.testclass.order.default=a.ClassOrderer$Random'), '', true],
    ['an order in the settings', {}, '-Djunit.jupiter.testmethod.order.default=a.MethodOrderer$Random', true],
    ['a seed in a comment', {...methods, ...properties(`# ${SEED}`)}, '', true],
    ['a seed in a file', {...methods, ...properties(SEED)}, '', false],
    ['a seed in the settings', methods, `-D${SEED}`, false],
    ['nothing shuffled', {'A.java': 'new Random()'}, '', false]
  ])('with %s', async (_, files, settings, isDrawn) => {
    expect(/^\d+$/.test(await drawSeed(folder(files), settings))).toBe(isDrawn)
  })
})

describe('whether a class may run twice', () => {
  const execution = (id, goal) => `<execution><id>${id}</id><goals><goal> ${goal} </goal></goals></execution>`
  const plugin = (name, executions) =>
    `<build><plugins><plugin><artifactId>maven-${name}-plugin</artifactId><executions>${executions}</executions></plugin></plugins></build>`
  const pom = (name, body, parent) =>
    `<project xmlns="x">${parent ? `<parent><groupId>g.h</groupId><artifactId>${parent}</artifactId><version>1</version></parent>` : ''}<artifactId>${name}</artifactId>${body}</project>`
  const failsafe = id => plugin('failsafe', execution(id, 'integration-test'))
  const again = plugin('surefire', execution('again', 'test'))

  it.each([
    ['a second Surefire execution', {'pom.xml': pom('a', again)}, true],
    ['one in a profile', {'pom.xml': pom('a', `<profiles><profile>${again}</profile></profiles>`)}, true],
    ['one in a comment', {'pom.xml': pom('a', `<!-- ${again} -->`)}, false],
    ["Surefire's own execution", {'pom.xml': pom('a', plugin('surefire', execution('default-test', 'test')))}, false],
    [
      'one each in parent and child',
      {'pom.xml': pom('p', failsafe('x')), 'a/pom.xml': pom('a', failsafe('y'), 'p')},
      true
    ],
    [
      'the same in parent and child',
      {'pom.xml': pom('p', failsafe('x')), 'a/pom.xml': pom('a', failsafe('x'), 'p')},
      false
    ],
    ['one in a published parent', {'pom.xml': pom('a', '', 'twice')}, true],
    ['a plain published parent', {'pom.xml': pom('a', '', 'plain')}, false],
    ['a parent that is nowhere', {'pom.xml': pom('a', '', 'missing')}, true],
    ['a pom that is cut off', {'pom.xml': '<project><build>'}, true]
  ])('with %s', async (_, files, twice) => {
    const repository = folder({
      'g/h/twice/1/twice-1.pom': pom('twice', again),
      'g/h/plain/1/plain-1.pom': pom('plain', '')
    })
    expect((await readProject(folder(files), repository)).repeatsClasses).toBe(twice)
  })
})

describe("Maven's output beside a failed test", () => {
  const goal = text => `[ERROR] Failed to execute goal ${text}\n`
  const tests = goal(
    'o:maven-surefire-plugin:3:test on project a: \n[ERROR] \n[ERROR] See x for the individual test results.'
  )

  it.each([
    [tests, []],
    [tests + goal('o:maven-compiler-plugin:3:testCompile on project b: Compilation failure'), ['build-error']],
    [goal('on project b: Could not resolve dependencies'), ['build-error']],
    [`12:00:01 ${goal('o:maven-checkstyle-plugin:3:check on project b')}`, ['unexplained-exit']],
    [`[INFO] ${goal('o:expected:1:failure on project started-by-a-test')}`, []],
    [`${tests}[ERROR] There was a timeout in the fork`, ['incomplete-run']],
    ['[ERROR] Tests run: 3, Failures: 1, Errors: 1, Skipped: 0\n', ['no-report']]
  ])('%j blocks as %j', (output, kinds) => {
    const {problems} = mavenOutcome(ended([failed], {console: output}), FACTS)
    expect(problems.map(({kind}) => kind)).toEqual(kinds)
  })
})
