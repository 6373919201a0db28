import {readGeneric} from '../../../junit/dialects/generic.ts'
import {attributeNames, type Dialect, type Draft} from '../../../junit/reading.ts'
import {allAttempts, foldRepeats, looksRetried, noteUnfolded} from '../../../junit/repeats.ts'
import {hasFailed} from '../../../results/status.ts'
import {unique} from '../../../system/collections.ts'

const METHOD = /^[^[(]+\(\)$/
/** Display names that every parameterized or repeated method of a class shares. */
const NUMBERED = /^(\[\d+\]|repetition \d+ of)/

export const gradleDialect: Dialect = {
  runners: ['gradle'],
  byShape: true,
  wrote: suite =>
    attributeNames(suite) === 'name tests skipped failures errors timestamp hostname time' &&
    suite.cases.every(({attributes}) => attributes.classname !== undefined && !attributes.file),
  read(suite, reader) {
    const cases = readGeneric(suite, reader)
    const told = reader.runner === 'gradle'
    let retries: ReadonlySet<Draft> | undefined
    // Cases bear display names, which need not be unique. Only a plain method's name is.
    const tests = foldRepeats(cases, copies => {
      retries ??= afterFirstRound(cases)
      const name = copies[0]?.name ?? ''
      const late = copies.slice(1).every(copy => retries?.has(copy))
      const safe = METHOD.test(name) || (told && late && !NUMBERED.test(name))
      return safe && (looksRetried(copies) || !copies.some(hasFailed)) ? allAttempts(copies) : undefined
    })
    const advice = told
      ? "If these are Gradle's retries, set `reports.junitXml.mergeReruns = true` on the test task."
      : "If these are Gradle's retries, set `runner: gradle`."
    noteUnfolded(tests, reader, advice)
    return tests
  }
}

/** The cases after the last new name. Retries begin only once all of a class has run. */
function afterFirstRound(cases: readonly Draft[]): ReadonlySet<Draft> {
  const lastNewId = unique(cases.map(test => test.id)).at(-1)
  return new Set(cases.slice(cases.findIndex(test => test.id === lastNewId) + 1))
}
