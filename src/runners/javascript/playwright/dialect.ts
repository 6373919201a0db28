import {attributeNames, type Dialect, markSkipDeliberate} from '../../../junit/reading.ts'
import {locateIn, SCRIPT} from '../dialect.ts'

export const dialect: Dialect = {
  runners: ['playwright'],
  byShape: true,
  wrote: suite =>
    SCRIPT.test(suite.name) &&
    suite.cases.every(({attributes}) => attributes.classname === suite.name) &&
    (('id' in suite.root && 'hostname' in suite.attributes) ||
      attributeNames(suite) === 'name timestamp hostname tests failures skipped time errors'),
  read(suite, reader) {
    const project = suite.attributes.hostname ?? ''
    const selector = {project}
    const prefix = `[${project}] `
    return suite.cases.map(element => {
      const test = reader.draft(element, suite)
      const title = test.name.startsWith(prefix) ? test.name.slice(prefix.length) : test.name
      if (project) Object.assign(test, {id: reader.id(test.classname || suite.name, `${title} [${project}]`), selector})
      locateIn(test.group, test, reader)
      if (element.properties && ('skip' in element.properties || 'fixme' in element.properties))
        markSkipDeliberate(test)
      return test
    })
  }
}
