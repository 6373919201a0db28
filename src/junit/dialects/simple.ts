import {type Dialect, failureText, markSkipDeliberate} from '../reading.ts'

export const nextest: Dialect = {
  runners: ['nextest'],
  wrote: ({root}) => root.name === 'nextest-run' || (root.uuid !== undefined && root.tests !== undefined),
  read: (suite, reading) =>
    reading.drafts(suite).map(test => {
      const [, file, line] = /panicked at (?:'.*', )?(\S+\.rs):(\d+)/.exec(failureText(test)) ?? []
      reading.locate(test, file, line)
      if (suite.name.startsWith('@setup-script:')) test.hook = true
      return test
    })
}

export const rspec: Dialect = {
  runners: ['rspec'],
  // parallel_tests appends the number of its process.
  wrote: suite => /^rspec\d*$/.test(suite.name),
  read: (suite, reading) =>
    suite.cases.map(element => {
      const test = reading.draft(element, suite)
      const {file} = element.attributes
      const text = failureText(test)
      markSkipDeliberate(test)
      if (!file) return test
      test.group = file
      const at = text.indexOf(`${file}:`)
      if (at < 0) return test
      reading.locate(test, file, Number.parseInt(text.slice(at + file.length + 1), 10))
      // `before(:context)` gives every example in its scope the very same backtrace.
      test.cause = `${file}\n${text}`
      return test
    })
}
