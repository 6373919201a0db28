import {stripVTControlCharacters} from 'node:util'
import type {Result, ResultTest} from '../results/result.ts'
import {shownName} from '../results/test.ts'
import type {Redacted} from '../secrets/redacted.ts'
import {shorten} from '../system/text.ts'
import {byImportance, describeAttempts, failures, failureText} from './attempts.ts'

export interface Annotation {
  readonly level: 'error' | 'warning' | 'notice'
  readonly title: string
  readonly message: string
  readonly file?: string
  readonly startLine?: number
}

/** GitHub shows ten of a level for each step. The rest are left for the verdict, and for what Flakegate itself says. */
const MOST = {error: 9, warning: 5, notice: 5}
const MESSAGE_CHARACTERS = 4000
const TITLES = {failed: 'Failed', flaky: 'Flaky', quarantined: 'Quarantined'}

export function annotationsFor(
  {value: {problems, tests}}: Redacted<Result>,
  {enforced}: {readonly enforced: boolean}
): {annotations: Annotation[]; leftOut: number} {
  const level = enforced ? 'error' : 'warning'
  const ordered = byImportance(tests)
  const blocking = ordered.filter(test => test.blocks).slice(0, MOST[level])
  const excused = ordered.filter(test => !test.blocks).slice(0, MOST.notice)
  const annotations = problems
    .map(({kind, message}): Annotation => ({level, title: kind, message: fit(message)}))
    .concat(blocking.map(test => annotate(test, level)))
    .slice(0, MOST[level])
    .concat(excused.map(test => annotate(test, 'notice')))
  return {annotations, leftOut: problems.length + tests.length - annotations.length}
}

function annotate(test: ResultTest, level: Annotation['level']): Annotation {
  const [failure] = failures(test)
  const heading = `${shorten(shownName(test), 250)}: ${describeAttempts(test)}`
  return {
    level,
    title: shorten(`${TITLES[test.verdict]}: ${stripVTControlCharacters(shownName(test))}`, 250),
    message: fit([heading, ...test.notes, failure ? failureText(failure) : ''].join('\n')),
    file: test.file,
    startLine: test.file === undefined ? undefined : test.line
  }
}

function fit(text: string): string {
  return shorten(stripVTControlCharacters(text), MESSAGE_CHARACTERS)
}
