import {readdir, readFile, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {tryReadText} from '../../../system/files.ts'
import source from './flakegate.gradle?raw'

/** A class, or one of its methods, in one task or in any. */
export interface GradleTest {
  readonly task?: string
  readonly className: string
  readonly method?: string
}

/** What the init script does. */
export interface GradlePlan {
  /** A `retry` runs only what its tests need. Only `first` and `publish` run the tasks that may publish. */
  readonly round: 'first' | 'retry' | 'finish' | 'whole' | 'publish'
  /** By default, all. */
  readonly tests?: readonly GradleTest[]
  readonly except?: readonly GradleTest[]
  readonly finishedTasks?: readonly string[]
  /** Tasks that the first run got to, which `publish` leaves out. */
  readonly begun?: readonly string[]
  /** Where its output named none: the task that failed, before which it got to all. */
  readonly stoppedAt?: string
  readonly seed?: {readonly property: string; readonly value: string}
  readonly skipsThreshold?: boolean
  readonly ignoreFailures?: boolean
  /** In a first run, Gradle may skip a test task that is up to date. */
  readonly trustCache?: boolean
  /** A first run leaves publishing to the last round if the build retries failed tests by itself. */
  readonly mayWait?: boolean
}

/** What the init script found out about a Test task. */
export interface GradleTask {
  readonly path: string
  readonly reports: string
  /** Its next run starts with the classes that have failed in this folder. */
  readonly binaryResults: string
  readonly failFast: boolean
  readonly testNg: boolean
  /** Its failure may keep other tasks from running. */
  readonly followed: boolean
}

export interface GradleBuild {
  readonly version: string
  readonly tasks: readonly GradleTask[]
  /** Tasks that wait for the verdict, unless the first run gets to them. */
  readonly late: readonly string[]
  /** The first run was kept from some of them. */
  readonly waits: boolean
}

/** Gives the arguments that load the script. Its text never varies, so that Gradle compiles it once. */
export async function installScript(dir: string, plan: GradlePlan): Promise<string[]> {
  await writeFile(join(dir, 'plan.json'), JSON.stringify(plan))
  await writeFile(join(dir, 'flakegate.gradle'), source)
  return ['--init-script', join(dir, 'flakegate.gradle'), `-Dflakegate.dir=${dir}`]
}

/** One for each time that Gradle was started. */
export async function readBuilds(dir: string): Promise<GradleBuild[]> {
  const names = (await readdir(dir)).filter(name => /^build-.*\.json$/.test(name)).sort()
  return Promise.all(names.map(async name => JSON.parse(await readFile(join(dir, name), 'utf8')) as GradleBuild))
}

/** The late tasks that a launch got to. */
export function tasksBegun(dir: string): string[] {
  return tryReadText(join(dir, 'begun.txt'))?.split('\n') ?? []
}
