import {attributeNames, type Dialect, failureText} from '../../../junit/reading.ts'
import {hasFailed} from '../../../results/status.ts'
import {locateIn, SCRIPT} from '../dialect.ts'

export const dialect: Dialect = {
  runners: ['vitest'],
  wrote: suite =>
    suite.root.name === 'vitest tests' ||
    (SCRIPT.test(suite.name) && attributeNames(suite) === 'name timestamp hostname tests failures errors skipped time'),
  read(suite, reader) {
    const tests = reader.drafts(suite)
    const [only] = tests
    if (suite.name === 'vitest unhandled errors') {
      for (const test of tests)
        reader.problem({kind: 'unexplained-exit', code: 'outside-tests', subject: 'Vitest', quote: failureText(test)})
      return []
    }
    if (only && tests.length === 1 && only.name === suite.name && hasFailed(only)) {
      reader.notLoaded(suite.name, only)
      return []
    }
    for (const test of tests) {
      test.group = suite.name || test.classname
      locateIn(SCRIPT.test(test.group) ? test.group : undefined, test, reader)
    }
    // A hook's error comes after the tests, under the name of its file or its describe.
    for (const test of tests.toReversed()) {
      const describe = ` > ${test.name} > `
      if (!hasFailed(test) || !(test.name === suite.name || tests.some(({name}) => ` > ${name}`.includes(describe))))
        break
      test.hook = true
    }
    return tests
  }
}
