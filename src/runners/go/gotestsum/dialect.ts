import type {Dialect} from '../../../junit/reading.ts'
import {readPackage} from '../dialect.ts'

export const gotestsumReports: Dialect = {
  runners: ['gotestsum'],
  // go-junit-report numbers its suites from version 2, and gave them no timestamp before.
  wrote: ({attributes, properties}) => 'go.version' in properties && !('id' in attributes) && 'timestamp' in attributes,
  read: (suite, reader) => readPackage(suite, reader, true)
}
