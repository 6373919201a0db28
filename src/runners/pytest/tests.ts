// What is known of one pytest test, whether the plug-in or JUnit told of it.
import type {TestCase, TestIdentity} from '../../results/test.ts'
import {nested} from '../findings.ts'

export interface PytestSelector {
  /** The node id, with an absolute path. Only the plug-in gives this and the next four. */
  readonly node?: string
  /** pytest's rootdir, from which JUnit's names are made. */
  readonly root?: string
  readonly cwd?: string
  /** xdist is loaded, so the configuration may have `-n`. */
  readonly xdist?: boolean
  /** It ran in one of xdist's workers. */
  readonly inWorker?: boolean
  /** pytest-cov was on, as the output of a pytest without the plug-in showed. */
  readonly cov?: boolean
  /** The PYTHONHASHSEED that Flakegate drew for its latest failure, or else for its first run. */
  readonly hashSeed?: string
  /** The one under which it passed a retry. */
  readonly passingSeed?: string
  /** A digest of its parameters, from a retry that failed. */
  readonly values?: string
  /** A copy of the coverage data of the run in which it failed first. */
  readonly coverage?: string
  /** It was skipped as an expected failure. JUnit cannot tell a marker from a call of `pytest.xfail()`. */
  readonly xfail?: 'marked' | 'unsure'
}

export type PytestCase = TestCase<PytestSelector>

const FRAME = /^[ \t]*(\S.{0,500}?\.py):(\d+):/gm

/** The test's group. JUnit does not say where a module's name ends, so a capital letter is taken to start a class. */
export function moduleOf(classname: string): string {
  const parts = classname.split('.')
  const length = parts.findLastIndex(part => !/^\p{Lu}/u.test(part)) + 1
  return parts.slice(0, length || 1).join('.')
}

/** Its classes, and for a parameter its function. */
export function containersOf({classname, name}: Pick<TestIdentity, 'classname' | 'name'>): string[] {
  const classes = classname.slice(moduleOf(classname).length).split('.').slice(1)
  const parts = name.includes('[') ? [...classes, name.slice(0, name.indexOf('['))] : classes
  return nested(parts, '::')
}

/** The first frame of a traceback that lies in the test's own module. */
export function ownFrame(classname: string, traceback: string): {file: string; line: number} | undefined {
  for (const [, file = '', line] of traceback.matchAll(FRAME)) {
    const module = file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1, -'.py'.length)
    if (`.${classname}.`.includes(`.${module}.`)) return {file, line: Number(line)}
  }
  return undefined
}

/** All tests of a fixture that failed have one message. */
export function causeOf(message: string | undefined): string | undefined {
  return message?.startsWith('failed on setup with') ? message : undefined
}
