import type {Parser} from 'xml2js'
import {foldReport} from '../results/fold.ts'
import type {Problem, Report, SuiteInfo, TestCase} from '../results/test.ts'
import {codeOf, messageOf} from '../system/errors.ts'
import {shown} from '../system/paths.ts'
import {cutOutput} from './cut-output.ts'
import {dialectOf, readSuite} from './dialects/index.ts'
import {ReportDocument} from './document.ts'
import {ReportFile, Unreadable} from './file.ts'
import {otherEncoding, otherThanXml} from './formats.ts'
import {checkSuites} from './headers.ts'
import {parseReport} from './parse.ts'
import {type Dialect, eventsOf, type ReadOptions, ReportReader} from './reading.ts'

const MAX_GIBIBYTES = 16

/** Reads one file, whatever wrote it. Never throws: what is wrong with the file is among the report's problems. */
export async function readJunit(path: string, options: ReadOptions): Promise<Report> {
  const refuse = (sentence: string, place = '', kind: Problem['kind'] = 'unreadable-report'): Report => {
    const message = `${shown(path, options.cwd)}${place} ${sentence}`
    return {path, suites: [], cases: [], problems: [{kind, message}], notices: []}
  }
  const {default: xml2js} = await import('xml2js')
  try {
    return ReportFile.use(path, file => interpret(readDocument(file, xml2js.Parser), new ReportReader(file, options)))
  } catch (error) {
    if (error instanceof Unreadable) return refuse(error.message, error.line ? `:${error.line}` : '')
    if (codeOf(error) === 'ENOENT')
      return refuse("does not exist. Check the runner's log for a crash.", '', 'no-report')
    const fix = codeOf(error) === 'EACCES' ? ' Make it readable for the user that runs this step.' : ''
    return refuse(`could not be read (${messageOf(error)}).${fix}`)
  }
}

function readDocument(file: ReportFile, XmlParser: typeof Parser): ReportDocument {
  if (file.bytes === 0) {
    throw new Unreadable('is empty. The runner probably ended before it wrote its report; see the end of its log.')
  }
  if (file.bytes > MAX_GIBIBYTES * 2 ** 30) {
    throw new Unreadable(`is larger than ${MAX_GIBIBYTES} GiB. Split it, or leave the output of passed tests out.`)
  }
  const head = file.raw(0, 4096)
  const other = otherEncoding(head) ?? otherThanXml(head)
  if (other) throw new Unreadable(other)
  const report = cutOutput(file)
  return new ReportDocument(file, report, parseReport(report, XmlParser))
}

function interpret(document: ReportDocument, reader: ReportReader): Report {
  const {path} = reader.file
  if (!document.isReport) {
    const notice = `${reader.name} is no test report (its root is <${document.root}>), and was passed over.`
    return {path, suites: [], cases: [], problems: [], notices: [notice], passedOver: true}
  }
  const suites: SuiteInfo[] = []
  const bySuite: (readonly TestCase[])[] = []
  const dialects = new Set<Dialect>()
  // One file can hold the suites of several producers, once a tool has merged them.
  for (const suite of document.suites) {
    const dialect = dialectOf(suite, reader)
    if (dialect) dialects.add(dialect)
    if (suite.tag === 'testsuite')
      suites.push({name: suite.name, attributes: suite.attributes, properties: suite.properties})
    bySuite.push(foldReport(eventsOf(readSuite(suite, dialect, reader)), reader.sources))
  }
  checkSuites(document.suites, reader)
  for (const dialect of dialects) dialect.checkFile?.(document.suites, reader)
  const producer = dialects.size === 1 ? [...dialects][0]?.runners[0] : undefined
  return {
    path,
    ...(producer && {producer}),
    ...(document.mentionsRace && {mentionsRace: true}),
    suites,
    cases: bySuite.flat(),
    problems: reader.problems,
    notices: reader.notices
  }
}
