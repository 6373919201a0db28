import type {Problem, Report, SuiteInfo, TestCase} from '../results/test.ts'
import {codeOf, messageOf} from '../system/errors.ts'
import {shown} from '../system/paths.ts'
import {dialectOf, readSuite} from './dialects/index.ts'
import {DocumentBuilder} from './document.ts'
import {otherThanXml} from './formats.ts'
import {checkSuites} from './headers.ts'
import {type Dialect, type ReadOptions, ReportReader} from './reading.ts'
import {Unreadable, XmlFile} from './xml/file.ts'
import {XmlScanner} from './xml/scanner.ts'

const MAX_GIBIBYTES = 16

/** Reads one file, whatever wrote it. Never throws: what is wrong with the file is among the report's problems. */
export async function readJunit(path: string, options: ReadOptions): Promise<Report> {
  const refuse = (sentence: string, place = '', kind: Problem['kind'] = 'unreadable-report'): Report => {
    const message = `${shown(path, options.cwd)}${place} ${sentence}`
    return {path, suites: [], cases: [], problems: [{kind, message}], notices: []}
  }
  try {
    return await XmlFile.use(path, async file => {
      try {
        return await interpret(await parse(file, options.chunkSize), new ReportReader(file, options))
      } catch (error) {
        if (!(error instanceof Unreadable) || error.offset === undefined) throw error
        const other = otherThanXml(file.raw(0, 4096))
        return other ? refuse(other) : refuse(error.message, `:${await file.position(error.offset)}`)
      }
    })
  } catch (error) {
    if (error instanceof Unreadable) return refuse(error.message)
    if (codeOf(error) === 'ENOENT')
      return refuse("does not exist. Check the runner's log for a crash.", '', 'no-report')
    const fix = codeOf(error) === 'EACCES' ? ' Make it readable for the user that runs this step.' : ''
    return refuse(`could not be read (${messageOf(error)}).${fix}`)
  }
}

async function parse(file: XmlFile, chunkSize: number | undefined): Promise<DocumentBuilder> {
  if (file.bytes === 0) {
    throw new Unreadable('is empty. The runner probably ended before it wrote its report; see the end of its log.')
  }
  if (file.bytes > MAX_GIBIBYTES * 2 ** 30) {
    throw new Unreadable(`is larger than ${MAX_GIBIBYTES} GiB. Split it, or leave the output of passed tests out.`)
  }
  const document = new DocumentBuilder(file)
  const scanner = new XmlScanner(document, file.encoding)
  await file.stream(0, file.length, raw => scanner.write(raw), chunkSize)
  // Half a code unit at the end is what is left of something more.
  if (file.bytes % file.encoding.width !== 0) scanner.write('<')
  scanner.end()
  return document
}

async function interpret(document: DocumentBuilder, reader: ReportReader): Promise<Report> {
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
    bySuite.push(readSuite(suite, dialect, reader))
  }
  await checkSuites(document.suites, reader)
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
