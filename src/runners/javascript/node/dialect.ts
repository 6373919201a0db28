import type {SuiteElement} from '../../../junit/elements.ts'
import {type Dialect, failureText, markSkipDeliberate, type ReportReader} from '../../../junit/reading.ts'
import {hasFailed} from '../../../results/status.ts'
import {locateIn, SCRIPT} from '../dialect.ts'

const FOOTER = /<!-- suites (\d+) -->\s*<!-- pass \d+ -->\s*<!-- fail (\d+) -->/
const FOOTER_UNITS = 60_000

/** The reporter of `node --test`, which gives every test the classname `test`. */
export const dialect: Dialect = {
  runners: ['node'],
  byShape: true,
  wrote: suite =>
    suite.cases.length > 0 &&
    suite.cases.every(({attributes}) => attributes.classname === 'test') &&
    Object.keys(suite.root).length === 0 &&
    (suite.parent === undefined || 'disabled' in suite.attributes),
  read(suite, reader) {
    const titles = titlesOf(suite)
    return suite.cases.flatMap(element => {
      const test = reader.draft(element, suite)
      const {file} = element.attributes
      const type = element.results?.find(({kind}) => kind === 'failure')?.attributes.type
      const skip = element.results?.find(({kind}) => kind === 'skipped')?.attributes
      // A todo test may fail without failing the run.
      const seconds = test.attempts[0]?.seconds ?? 0
      if (skip?.type === 'todo') test.attempts = [{status: 'skipped', seconds, message: 'todo', deliberate: true}]
      else if (skip && !skip.message?.includes('test name does not match')) markSkipDeliberate(test)
      const isFile = titles.length === 0 && SCRIPT.test(test.name)
      if (isFile && hasFailed(test) && /exitCode|signal/.test(failureText(test))) {
        reader.notLoaded(reader.sources.place(test.name), test)
        return []
      }
      test.id = reader.id(test.classname, [...titles, test.name].join(' > '))
      locateIn(file, test, reader)
      // It escapes quotes twice.
      for (const failure of test.attempts.filter(({status}) => status === 'failed'))
        failure.message = failure.message.replaceAll('&quot;', '"')
      if (type === 'hookFailed' || type === 'cancelledByParent') test.cause = [test.group, ...titles].join(' > ')
      return test
    })
  },
  checkFile: checkFooter
}

function titlesOf(suite: SuiteElement | undefined): string[] {
  return suite?.tag === 'testsuite' ? [...titlesOf(suite.parent), suite.name] : []
}

/** A test with subtests is written as a suite, without its own failure. Only the closing comments count that. */
function checkFooter(suites: readonly SuiteElement[], reader: ReportReader): void {
  const {file} = reader
  const [, describes, claimed] =
    FOOTER.exec(file.raw(Math.max(0, file.length - FOOTER_UNITS / file.encoding.width), file.length)) ?? []
  const nested = suites.filter(({tag}) => tag === 'testsuite')
  const withFailures = nested.filter(({attributes}) => Number(attributes.failures) > 0)
  const failedParents = Math.min(nested.length - Number(describes), withFailures.length)
  const failed = suites.flatMap(({cases}) =>
    cases.filter(({results}) => results?.every(({kind}) => kind === 'failure'))
  )
  const [counted, reported] = [Number(claimed), failed.length + Math.max(0, failedParents)]
  if (counted > reported)
    reader.problem({kind: 'unexplained-exit', code: 'node-parent-failed', failures: counted - reported})
}
