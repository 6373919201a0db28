import {mkdir, readdir, readFile, writeFile} from 'node:fs/promises'
import {join} from 'node:path'

/** A class, or one of its methods, in one task or in any. */
export interface GradleTest {
  readonly task?: string
  readonly className: string
  readonly method?: string
}

/** What the init script does in a rerun. */
export interface GradlePlan {
  /** Run these and nothing that they do not need. Empty means every test. */
  readonly retry?: readonly GradleTest[]
  /** Or run the rest of the build. */
  readonly finish?: {
    readonly finishedTasks: readonly string[]
    readonly finishedTests: readonly GradleTest[]
    /** Some tests still fail, so nothing is to be assembled or published. */
    readonly checksOnly: boolean
  }
  readonly ignoreFailures?: boolean
}

/** What the init script found out about a Test task. */
export interface GradleTask {
  readonly path: string
  readonly reports: string
  /** A file that exists if one of its JVMs ended before its tests did. */
  readonly exitMarker: string
  readonly failFast: boolean
  readonly testNg: boolean
  /** Its failure may keep other tasks from running. */
  readonly followed: boolean
}

export interface GradleBuild {
  readonly tasks: readonly GradleTask[]
  /** Tasks that `checksOnly` left out. */
  readonly omitted: readonly string[]
}

/** Gives the arguments that load the script. Its text never varies, so that Gradle compiles it once. */
export async function installScript(dir: string, plan: GradlePlan): Promise<string[]> {
  await mkdir(dir, {recursive: true})
  await writeFile(join(dir, 'plan.json'), JSON.stringify(plan))
  await writeFile(join(dir, 'flakegate.gradle'), SOURCE)
  return ['--init-script', join(dir, 'flakegate.gradle'), `-Dflakegate.dir=${dir}`]
}

/** One for each time that Gradle was started. */
export async function readBuilds(dir: string): Promise<GradleBuild[]> {
  const names = (await readdir(dir)).filter(name => /^build-.*\.json$/.test(name)).sort()
  return Promise.all(names.map(async name => JSON.parse(await readFile(join(dir, name), 'utf8')) as GradleBuild))
}

const SOURCE = `// Flakegate's init script: selects tests, moves a rerun's reports, and describes the build.
import org.gradle.testing.jacoco.tasks.JacocoReportBase

// A test that calls System.exit(0) leaves the build green. The one trace is that its JVM counts as skipped.
class ExitWatch implements TestListener {
  File marker
  void beforeSuite(TestDescriptor suite) {}
  void beforeTest(TestDescriptor test) {}
  void afterTest(TestDescriptor test, TestResult result) {}
  void afterSuite(TestDescriptor suite, TestResult result) {
    if (suite.name.startsWith('Gradle Test Executor') && result.resultType.name() == 'SKIPPED') marker.write('')
  }
}

if (gradle.parent != null) return
// Reading the property this way keeps the configuration cache from reusing another launch's plan.
def dir = new File(System.getProperty('flakegate.dir'))
def plan = new groovy.json.JsonSlurper().parseText(new File(dir, 'plan.json').getText('UTF-8'))

gradle.taskGraph.whenReady { graph ->
  def all = graph.allTasks
  def tests = all.findAll { it instanceof Test && it.enabled }
  def closure = { Collection start, boolean finalizers ->
    def found = new LinkedHashSet(), queue = new ArrayDeque(start)
    while (!queue.empty) {
      def task = queue.poll()
      if (!all.contains(task) || !found.add(task)) continue
      queue.addAll(graph.getDependencies(task))
      if (finalizers) queue.addAll(task.finalizedBy.getDependencies(task))
    }
    found
  }
  def rerun = plan.retry != null || plan.finish != null
  def wanted = tests
  def kept = all
  if (plan.retry != null) {
    if (plan.retry) wanted = tests.findAll { task -> plan.retry.any { !it.task || it.task == task.path } }
    kept = closure(wanted, true).findAll { !(it instanceof JacocoReportBase) }
  } else if (plan.finish != null) {
    wanted = tests.findAll { !plan.finish.finishedTasks.contains(it.path) }
    if (plan.finish.checksOnly) kept = closure(tests + all.findAll { it.group == 'verification' }, true)
  }
  def omitted = plan.finish == null ? [] : all.findAll { !kept.contains(it) && it.group == 'publishing' }*.path
  if (rerun) all.each { task ->
    def cleans = task instanceof Delete && task.name.startsWith('clean')
    if (cleans || !kept.contains(task) || (task instanceof Test && !wanted.contains(task))) task.enabled = false
  }

  // An earlier step's reports name no task, so its result stands only for a class that just one task has.
  def owners = { String name ->
    tests.findAll { task -> task.testClassesDirs.any { new File(it, name.replace('.', '/') + '.class').exists() } }
  }.memoize()
  def described = wanted.collect { task ->
    // A result from an earlier build is no evidence for this one.
    task.outputs.upToDateWhen { false }
    task.outputs.cacheIf { false }
    task.reports.junitXml.required.set(true)
    if (rerun) {
      def own = new File(dir, 'results/' + UUID.randomUUID())
      task.reports.junitXml.outputLocation.set(new File(own, 'xml'))
      task.reports.html.required.set(false)
      task.binaryResultsDirectory.set(new File(own, 'binary'))
      task.failFast = false
      task.filter.failOnNoMatchingTests = false
      if (plan.ignoreFailures) task.ignoreFailures = true
      def pattern = { it.method ? it.className + '.' + it.method : it.className }
      def chosen = (plan.retry ?: []).findAll { !it.task || it.task == task.path }
      def finished = (plan.finish?.finishedTests ?: []).findAll {
        it.task ? it.task == task.path : owners(it.className) == [task]
      }
      // Beside --tests, both filters must match at one level of nesting, so a nested class needs its outer one too.
      def outer = task.filter.commandLineIncludePatterns ? chosen*.className.findAll { it.contains('$') } : []
      if (chosen) task.filter.setIncludePatterns((chosen.collect(pattern) + outer*.takeWhile { it != '$' }) as String[])
      finished.each { task.filter.excludeTestsMatching(pattern(it)) }
      if (plan.retry != null || finished) task.extensions.findByName('jacoco')?.enabled = false
    }
    def exitMarker = new File(dir, 'exited-' + UUID.randomUUID())
    task.addTestListener(new ExitWatch(marker: exitMarker))
    def before = closure([task], false)
    [
      path: task.path,
      reports: task.reports.junitXml.outputLocation.get().asFile.path,
      exitMarker: exitMarker.path,
      failFast: task.failFast,
      testNg: task.options instanceof org.gradle.api.tasks.testing.testng.TestNGOptions,
      followed: all.any { it.enabled && !it.actions.empty && !before.contains(it) && !(it instanceof Delete) }
    ]
  }
  File.createTempFile('build-', '.json', dir).write(groovy.json.JsonOutput.toJson([tasks: described, omitted: omitted]))
}
`
