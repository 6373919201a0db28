import type {RunnerName} from '../results/test.ts'
import type {INPUTS, Input} from './inputs.ts'

export type StoreLocation =
  | {readonly kind: 'none'}
  /** `path` is absolute. */
  | {readonly kind: 'file'; readonly path: string}
  | {readonly kind: 'branch'; readonly branch: string}

export type FailureLimit = {readonly count: number} | {readonly percent: number}

type ValueOf<Given> = Given extends Input<string, infer Value> ? Value : never
export type InputValues = {readonly [Field in keyof typeof INPUTS]: ValueOf<(typeof INPUTS)[Field]>}

/**
 * Every input, validated. Lists hold no blank lines; in globs `~` is expanded, and the rest is relative to `cwd`. That
 * and all other paths are absolute.
 */
export interface Settings extends Omit<InputValues, 'run' | 'runner'> {
  /** The repository's root. */
  readonly root: string
  /** The job's folder: `root`, or one that holds it, perhaps beside other checkouts. */
  readonly workspace: string
  /** A shell script, or the words after the CLI's `--`. */
  readonly run?: string | readonly string[]
  readonly runner?: RunnerName
  /** The user chose `quarantineFile`, so it is a mistake if it is missing. */
  readonly quarantineFileNamed: boolean
}
