import type {SuiteElement} from '../../../junit/elements.ts'
import {attributeNames, type Dialect, markSkipDeliberate} from '../../../junit/reading.ts'
import {hasFailed} from '../../../results/status.ts'
import {locateIn, MOCHA_HOOK} from '../dialect.ts'

const OUTSIDE_TESTS = /(Uncaught error outside test suite|An uncaught error was detected outside of a test)$/

/** Cypress names the file only on the root suite, which is written beside the others. */
const rootSuiteFiles = new WeakMap<SuiteElement, string | undefined>()

export const dialect: Dialect = {
  runners: ['mocha'],
  wrote: suite =>
    suite.root.name === 'Mocha Tests' ||
    suite.name === 'Root Suite' ||
    attributeNames(suite) === 'name timestamp tests file time failures',
  read(suite, reader) {
    if (suite.parent && suite.name === 'Root Suite') rootSuiteFiles.set(suite.parent, suite.file)
    return suite.cases.flatMap(element => {
      const test = reader.draft(element, suite)
      const file = element.attributes.file || suite.file || (suite.parent && rootSuiteFiles.get(suite.parent))
      if (hasFailed(test) && OUTSIDE_TESTS.test(test.name)) {
        // xunit spells out that the error has no file.
        reader.notLoaded(file && file !== 'undefined' ? file : 'A test file', test)
        return []
      }
      locateIn(file, test, reader)
      markSkipDeliberate(test)
      if (hasFailed(test) && MOCHA_HOOK.test(test.name)) test.hook = true
      return test
    })
  }
}
