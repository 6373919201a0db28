import {stripVTControlCharacters} from 'node:util'
import type {Result, ResultTest} from '../gate/result.ts'
import {shownName} from '../junit/model.ts'
import {shorten} from '../system/text.ts'
import {describeAttempts, failures, failureText} from './attempts.ts'

export interface Annotation {
  readonly level: 'error' | 'notice'
  readonly title: string
  readonly message: string
  readonly file?: string
  readonly startLine?: number
}

/** GitHub shows ten of a level for each step. One error is the verdict's, and a few notices may be the reports'. */
const MOST = {error: 9, notice: 5}
const MESSAGE_CHARACTERS = 4000
const TITLES = {failed: 'Failed', flaky: 'Flaky', quarantined: 'Quarantined'}

export function annotationsFor({problems, tests}: Result): {annotations: Annotation[]; leftOut: number} {
  const of = (wanted: (test: ResultTest) => boolean): ResultTest[] => tests.filter(wanted)
  const errors = [
    ...problems.map(({kind, message}): Annotation => ({level: 'error', title: kind, message: fit(message)})),
    ...of(test => test.blocks)
      .slice(0, MOST.error)
      .map(annotate)
  ]
  const excused = [
    ...of(test => !test.blocks && test.verdict === 'flaky'),
    ...of(test => test.verdict === 'quarantined')
  ]
  const annotations = [...errors.slice(0, MOST.error), ...excused.slice(0, MOST.notice).map(annotate)]
  return {annotations, leftOut: problems.length + tests.length - annotations.length}
}

function annotate(test: ResultTest): Annotation {
  const [failure] = failures(test)
  return {
    level: test.blocks ? 'error' : 'notice',
    title: shorten(`${TITLES[test.verdict]}: ${stripVTControlCharacters(shownName(test))}`, 250),
    message: fit(
      [
        `${shorten(shownName(test), 250)}: ${describeAttempts(test)}`,
        ...test.notes,
        failure ? failureText(failure) : ''
      ].join('\n')
    ),
    file: test.file,
    startLine: test.file === undefined ? undefined : test.line
  }
}

function fit(text: string): string {
  return shorten(stripVTControlCharacters(text), MESSAGE_CHARACTERS)
}
