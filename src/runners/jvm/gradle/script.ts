import {mkdir, readdir, readFile, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import source from './flakegate.gradle?raw'

/** A class, or one of its methods, in one task or in any. */
export interface GradleTest {
  readonly task?: string
  readonly className: string
  readonly method?: string
}

/** What the init script does. */
export interface GradlePlan {
  /** Run these and nothing that they do not need. Empty means every test. */
  readonly retry?: readonly GradleTest[]
  /** Or run the rest of the build. */
  readonly finish?: {
    readonly finishedTasks: readonly string[]
    /** Some tests still fail, so nothing is to be assembled or published. */
    readonly checksOnly: boolean
  }
  /** Tests to leave out of either. */
  readonly except?: readonly GradleTest[]
  readonly ignoreFailures?: boolean
  /** In a first run, Gradle may skip a test task that is up to date. */
  readonly trustCache?: boolean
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
  readonly version: string
  readonly tasks: readonly GradleTask[]
  /** Tasks that `checksOnly` left out. */
  readonly omitted: readonly string[]
}

/** Gives the arguments that load the script. Its text never varies, so that Gradle compiles it once. */
export async function installScript(dir: string, plan: GradlePlan): Promise<string[]> {
  await mkdir(dir, {recursive: true})
  await writeFile(join(dir, 'plan.json'), JSON.stringify(plan))
  await writeFile(join(dir, 'flakegate.gradle'), source)
  return ['--init-script', join(dir, 'flakegate.gradle'), `-Dflakegate.dir=${dir}`]
}

/** One for each time that Gradle was started. */
export async function readBuilds(dir: string): Promise<GradleBuild[]> {
  const names = (await readdir(dir)).filter(name => /^build-.*\.json$/.test(name)).sort()
  return Promise.all(names.map(async name => JSON.parse(await readFile(join(dir, name), 'utf8')) as GradleBuild))
}
