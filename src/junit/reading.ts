import {opening, plain} from '../results/excerpt.ts'
import type {RunnerReason} from '../results/runner-reasons/all.ts'
import {SourceFiles} from '../results/source-files.ts'
import type {Problem, ProblemKind, RunnerName, TestCase} from '../results/test.ts'
import {attemptsOf, type DraftAttempt, type Mutable} from './attempts.ts'
import type {CaseElement, SuiteElement} from './elements.ts'
import type {ReportFile} from './file.ts'

export interface ReadOptions {
  /** The first that knows a suite reads it. */
  readonly dialects: readonly Dialect[]
  /** The user's `runner`, or the one that the command starts. */
  readonly runner?: RunnerName
  /** How messages name the file, if not by its path. */
  readonly name?: string
  readonly cwd: string
  /** The repository's root. */
  readonly root: string
}

export type Draft = Mutable<Omit<TestCase, 'attempts'>> & {attempts: DraftAttempt[]}

/** What one producer means by its reports, beyond what all of them mean. */
export interface Dialect {
  /** The runners that write it; the first is the report's `producer`. */
  readonly runners: readonly RunnerName[]
  /** It leaves no plain signature, so it is asked only after those that do. */
  readonly byShape?: boolean
  /** Whether the suite's shape reveals this producer. */
  wrote(suite: SuiteElement): boolean
  /** The suite's own tests, without those of suites inside it. */
  read(suite: SuiteElement, reader: ReportReader): Draft[]
  /** Looks for trouble that shows only in the file as a whole. */
  checkFile?(suites: readonly SuiteElement[], reader: ReportReader): void
}

const QUOTE_LIMIT = 1500

/** One file being read: what dialects work with, and where they leave what is not a test. */
export class ReportReader {
  readonly problems: Problem[] = []
  readonly notices: string[] = []
  readonly sources: SourceFiles
  readonly runner: RunnerName | undefined
  readonly dialects: readonly Dialect[]

  constructor(
    readonly file: ReportFile,
    /** How messages name the file. */
    readonly name: string,
    options: ReadOptions
  ) {
    this.sources = new SourceFiles(options.cwd, options.root)
    this.runner = options.runner
    this.dialects = options.dialects
  }

  /** The case as plain JUnit, with no dialect's rules. */
  draft(element: CaseElement, suite: SuiteElement): Draft {
    const {attributes} = element
    const {name = '', classname = attributes.class ?? ''} = attributes
    const group = classname || suite.name
    const attempts = attemptsOf(element, this.file)
    const test: Draft = {id: this.id(group, name), suite: suite.name, classname, name, attempts, group}
    const failure = element.results?.find(result => result.attributes.file)?.attributes
    if (attributes.file) this.locate(test, attributes.file, attributes.line ?? attributes.lineno)
    else if (failure) this.locate(test, failure.file, failure.line)
    else this.locate(test, suite.file, attributes.line)
    return test
  }

  drafts(suite: SuiteElement): Draft[] {
    return suite.cases.map(element => this.draft(element, suite))
  }

  /** The fold takes colours and the checkout's path out of it. */
  id(owner: string, name: string): string {
    return `${owner}::${name}`
  }

  locate(test: Draft, file: string | undefined, line?: string | number): void {
    if (!file) return
    test.file = this.sources.place(file)
    const number = Number(line)
    if (Number.isInteger(number) && number > 0) test.line = number
  }

  /** Adds the report's name, and shortens the `quote`. */
  problem(problem: RunnerReason & {readonly kind: ProblemKind}): void {
    const quote = opening(plain(problem.quote ?? '').trim(), QUOTE_LIMIT) || undefined
    this.problems.push({...problem, report: this.name, quote})
  }

  /** For a pseudo-test that stands for a build or load error. */
  notLoaded(subject: string, test: Draft): void {
    this.problem({kind: 'build-error', code: 'not-built', subject, quote: failureText(test)})
  }
}

export function lastFailure(test: Draft): DraftAttempt | undefined {
  return test.attempts.findLast(attempt => attempt.status === 'failed')
}

/** Empty for a test that never failed. */
export function failureText(test: Draft): string {
  const failure = lastFailure(test)
  return failure?.detail ?? failure?.message ?? ''
}

/** For a runner that never writes a test it cut off or filtered out as skipped. */
export function markSkipDeliberate(test: Draft): void {
  for (const attempt of test.attempts) if (attempt.status === 'skipped') attempt.deliberate = true
}

/** The names of the suite's attributes, in their order: many producers leave no other signature. */
export function attributeNames(suite: SuiteElement): string {
  return Object.keys(suite.attributes).join(' ')
}
