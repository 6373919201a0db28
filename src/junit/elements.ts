// What a report holds, before any dialect interprets it.
import type {Range} from './cut-output.ts'

export type Attributes = Readonly<Record<string, string>>

/** `failure` stands for `error` too, and likewise `flaky` and `rerun` for both of their elements. */
export type ResultKind = 'failure' | 'flaky' | 'rerun' | 'skipped'

export interface ResultElement {
  readonly kind: ResultKind
  attributes: Attributes
  /** Without colours, and bounded in size. */
  text: string
  race: boolean
  /** Where the body of each `system-out` and `system-err` lies. */
  output?: Range[]
}

export interface CaseElement {
  readonly attributes: Attributes
  results?: ResultElement[]
  output?: Range[]
  properties?: Record<string, string>
}

/** A `testsuite` or a `testsuites`. */
export interface SuiteElement {
  readonly tag: string
  /** Its own name, or else that of the nearest `testsuite` around it. */
  readonly name: string
  readonly attributes: Attributes
  readonly properties: Record<string, string>
  readonly parent: SuiteElement | undefined
  /** The suite that opened last before it. */
  readonly previous: SuiteElement | undefined
  /** The attributes of the outermost suite. */
  readonly root: Attributes
  /** The `file` that it or a suite around it names. */
  readonly file: string | undefined
  /** Counted only when a message needs it. */
  line(): number
  readonly cases: CaseElement[]
  /** Failures that belong to no test. */
  readonly results: ResultElement[]
  /** How many `error` elements it and its own tests hold. */
  errors: number
}
