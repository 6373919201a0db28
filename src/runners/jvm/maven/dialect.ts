import {readGeneric} from '../../../junit/dialects/generic.ts'
import {type Dialect, lastFailure, markSkipDeliberate} from '../../../junit/reading.ts'

export const surefireDialect: Dialect = {
  runners: ['maven'],
  wrote: ({attributes, properties}) =>
    /surefire|failsafe/.test(attributes['xsi:noNamespaceSchemaLocation'] ?? '') ||
    'surefire.test.class.path' in properties,
  read(suite, reader) {
    const tests = readGeneric(suite, reader)
    for (const test of tests) {
      // With JUnit 4, a class's own failure goes under the class's name.
      if (test.name === test.classname && lastFailure(test)) test.hook = true
      if (test.attempts[0]?.message && !/skipAfterFailureCount/i.test(test.attempts[0].message))
        markSkipDeliberate(test)
    }
    return tests
  }
}
