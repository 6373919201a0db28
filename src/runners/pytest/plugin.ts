import {mkdir, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import source from './flakegate_pytest.py?raw'
import loader from './loader.py?raw'

/** A test as JUnit names it: classname, name. */
export type JunitName = readonly [string, string]

/** What the plug-in does in one launch. */
export interface PytestPlan {
  /** The `--junitxml` argument of this launch. A pytest without it, such as one that a test starts, is left alone. */
  readonly flag: string
  readonly serial?: boolean
  readonly rerun?: Choice & {
    /** The user's reports and coverage stay on. */
    readonly whole: boolean
    /** The first run's order, to be repeated. */
    readonly order: readonly JunitName[]
    /** The first run's coverage data. */
    readonly coverage?: string
  }
}

export interface Choice {
  /** Tests to run, whatever the user's filters say. */
  readonly only: readonly JunitName[]
  /** Also run what the user's filters select in these files (absolute), or in all. */
  readonly rest: readonly string[] | 'all'
  /** Left out of `rest`. */
  readonly except: readonly JunitName[]
  /** `only` has every test that the first run chose, so `rest` adds just the parameters whose names have changed. */
  readonly listed: boolean
  /** Tests of `only` that run only if their parameters still have this digest. */
  readonly values: readonly (readonly [...JunitName, string])[]
  /** The only files worth importing, where that is known. */
  readonly files?: readonly string[]
  /** Node ids for the command line, in case the plug-in is not loaded. */
  readonly nodes: readonly string[]
  /** The rootdir that those tests had. */
  readonly root?: string
}

export const PLUGIN_NAME = 'flakegate_pytest'

/** Makes `dir` a folder for PYTHONPATH. pytest finds the entry point there, and misses nothing if it does not. */
export async function installPlugin(dir: string, plan: PytestPlan): Promise<void> {
  const metadata = join(dir, `${PLUGIN_NAME}-1.dist-info`)
  await mkdir(metadata, {recursive: true})
  await writeFile(join(metadata, 'METADATA'), 'Metadata-Version: 2.1\nName: flakegate\nVersion: 1\n')
  await writeFile(join(metadata, 'entry_points.txt'), `[pytest11]\n${PLUGIN_NAME} = ${PLUGIN_NAME}\n`)
  await writeFile(join(dir, `${PLUGIN_NAME}.py`), loader)
  await writeFile(join(dir, 'plugin.txt'), source)
  await writeFile(join(dir, 'plan.json'), JSON.stringify(plan))
}
