import type {Parser} from 'xml2js'
import type {RunnerEvent} from '../results/events.ts'
import {type Description, foldReport} from '../results/fold.ts'
import type {Flaw} from '../results/runner-reasons/junit.ts'
import type {Report} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {codeOf, messageOf} from '../system/errors.ts'
import {shown} from '../system/paths.ts'
import {cutOutput} from './cut-output.ts'
import {readGeneric} from './dialects/generic.ts'
import {isUnittest, refineUnittest} from './dialects/unittest.ts'
import {ReportDocument} from './document.ts'
import type {SuiteElement} from './elements.ts'
import {ReportFile, Unreadable} from './file.ts'
import {otherEncoding, otherThanXml} from './formats.ts'
import {checkSuites} from './headers.ts'
import {parseReport} from './parse.ts'
import {type Dialect, type Draft, type ReadOptions, ReportReader} from './reading.ts'
import {noteUnfolded} from './repeats.ts'

const MAX_GIBIBYTES = 16
const IF_RETRIES =
  'If these are retries, set `runner` to `gradle`, `gotestsum`, `go` or `ginkgo-v1`, whichever wrote them.'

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
  const {suites, mentionsRace} = document
  // One file can hold the suites of several producers, once a tool has merged them.
  const revealed = suites.map(suite => dialectOf(suite, reader))
  const cases = suites.flatMap((suite, index) =>
    foldReport(eventsOf(readSuite(suite, revealed[index], reader)), reader.sources)
  )
  const dialects = unique(revealed).filter(dialect => dialect !== undefined)
  checkSuites(suites, reader)
  for (const dialect of dialects) dialect.checkFile?.(suites, reader)
  const producer = dialects.length === 1 ? dialects[0]?.runners[0] : undefined
  return {
    path,
    ...(producer && {producer}),
    ...(mentionsRace && {mentionsRace}),
    suites: suites.flatMap(({tag, name, attributes, properties}) =>
      tag === 'testsuite' ? {name, attributes, properties} : []
    ),
    cases,
    problems: reader.problems,
    notices: reader.notices
  }
}

function dialectOf(suite: SuiteElement, {dialects}: ReportReader): Dialect | undefined {
  if (suite.tag === 'testsuites' && suite.cases.length === 0 && suite.parent) return undefined
  return dialects.find(dialect => dialect.wrote(suite))
}

/** The suite's own tests. Where its shape reveals no producer, the user's `runner` is believed. */
function readSuite(suite: SuiteElement, revealed: Dialect | undefined, reader: ReportReader): Draft[] {
  const dialect = revealed ?? reader.dialects.find(({runners}) => runners.includes(reader.runner ?? ''))
  if (dialect) return dialect.read(suite, reader)
  const tests = readGeneric(suite, reader)
  if (isUnittest(suite)) return refineUnittest(tests, reader)
  noteUnfolded(tests, reader, IF_RETRIES)
  return tests
}

/** What the runner would have told as these tests ran. Two tests can share an id, so their places are their keys. */
function eventsOf(tests: readonly Draft[]): RunnerEvent<Description<object>>[] {
  return tests.flatMap(({id, attempts, ...names}, index) => [
    {event: 'test', key: String(index), test: {wholeId: id, fromRoot: true, ...names}} as const,
    ...attempts.map(
      ({output, ...attempt}) => ({event: 'ended', key: String(index), spans: output, ...attempt}) as const
    )
  ])
}
