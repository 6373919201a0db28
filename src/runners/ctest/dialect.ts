import {attributeNames, type Dialect, lastFailure, markSkipDeliberate} from '../../junit/reading.ts'
import {listSome} from '../../system/text.ts'

export const ctestDialect: Dialect = {
  runners: ['ctest'],
  wrote: suite =>
    attributeNames(suite) === 'name tests failures disabled skipped hostname time timestamp' &&
    suite.cases.every(({attributes: {name, classname, status}}) => name === classname && status !== undefined),
  read(suite, reader) {
    const tests = reader.drafts(suite)
    for (const test of tests) {
      markSkipDeliberate(test)
      const {message} = lastFailure(test) ?? {}
      if (message === 'Fixture dependency failed') test.attempts = [{status: 'skipped', seconds: 0, message, due: true}]
      // CTest has no groups, but GoogleTest's tests are named Suite.Test.
      test.group = test.name.split('.')[0]
    }
    const unbuilt = tests.filter(test => lastFailure(test)?.message === 'Unable to find executable')
    const subject = `The program of ${listSome(unbuilt.map(test => test.name))}`
    if (unbuilt.length > 0) reader.problem({kind: 'build-error', code: 'not-built', subject})
    return tests
  }
}
