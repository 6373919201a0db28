import {attributeNames, type Dialect, failureText, lastFailure} from '../../../junit/reading.ts'
import {hasFailed} from '../../../results/status.ts'
import {locateIn, SCRIPT} from '../dialect.ts'

export const dialect: Dialect = {
  runners: ['jest'],
  wrote: suite =>
    suite.root.name === 'jest tests' ||
    /^name errors failures skipped timestamp time tests( file)?$/.test(attributeNames(suite)),
  read: (suite, reader) =>
    suite.cases.flatMap(element => {
      const test = reader.draft(element, suite)
      const file = element.attributes.file ?? suite.file ?? (SCRIPT.test(suite.name) ? suite.name : undefined)
      const titles = `${test.classname}\n${test.name}`
      if (hasFailed(test) && /^ ?Test suite failed to run/m.test(titles)) {
        reader.notLoaded(file ?? test.name, test)
        return []
      }
      locateIn(file, test, reader)
      if (titles.includes('Test execution failure: could be caused by test hooks')) test.hook = true
      if (/callCircusHook|for a hook\./.test(failureText(test)))
        test.cause = `${file ?? suite.name}\n${lastFailure(test)?.message}`
      return test
    })
}
