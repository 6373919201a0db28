import type {Parser} from 'xml2js'
import {foldReport} from '../results/fold.ts'
import type {Flaw} from '../results/runner-reasons/junit.ts'
import type {Report, SuiteInfo, TestCase} from '../results/test.ts'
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
  const name = options.name ?? shown(path, options.cwd)
  const refuse = (flaw: Flaw, line?: number): Report => {
    const kind = flaw.code === 'missing-file' ? 'no-report' : 'unreadable-report'
    return {path, suites: [], cases: [], problems: [{kind, ...flaw, file: name, line}], notices: []}
  }
  const {default: xml2js} = await import('xml2js')
  try {
    return ReportFile.use(path, file =>
      interpret(readDocument(file, xml2js.Parser), new ReportReader(file, name, options))
    )
  } catch (error) {
    if (error instanceof Unreadable) return refuse(error.flaw, error.line)
    if (codeOf(error) === 'ENOENT') return refuse({code: 'missing-file'})
    return refuse({code: 'read-error', error: messageOf(error), denied: codeOf(error) === 'EACCES'})
  }
}

function readDocument(file: ReportFile, XmlParser: typeof Parser): ReportDocument {
  if (file.bytes === 0) throw new Unreadable({code: 'empty-file'})
  if (file.bytes > MAX_GIBIBYTES * 2 ** 30) throw new Unreadable({code: 'file-too-large', limit: MAX_GIBIBYTES})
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
