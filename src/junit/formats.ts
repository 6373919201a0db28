import type {Flaw} from '../results/runner-reasons/junit.ts'
import type {Attributes} from './elements.ts'

/** Other formats of test results, by their root element. */
const FORMATS = new Map([
  ['test-run', 'NUnit 3'],
  ['test-results', 'NUnit 2'],
  ['assemblies', 'xUnit.net'],
  ['assembly', 'xUnit.net'],
  ['TestRun', 'TRX'],
  ['Site', 'CTest'],
  ['testng-results', 'TestNG'],
  ['Catch', 'Catch2'],
  ['Catch2TestRun', 'Catch2'],
  ['doctest', 'doctest'],
  ['TestLog', 'Boost.Test'],
  ['TestResult', 'Boost.Test'],
  ['TestCase', 'Qt Test'],
  ['robot', 'Robot Framework'],
  ['testExecutions', 'SonarQube'],
  ['test-suite', 'Allure 1'],
  ['unittest-results', 'UnitTest++']
])

/** Roots of files that speak of failures or errors, but hold no test's result. */
const NO_REPORTS = new Set(['project', 'failsafe-summary', 'coverage', 'checkstyle', 'phpunit', 'configuration'])

/** The name of the test format that has this root element, if it is not JUnit. */
export function otherFormat(root: string, attributes: Attributes): string | undefined {
  if (Object.values(attributes).some(value => value.includes('schemas.opentest4j.org'))) return 'Open Test Reporting'
  return root === 'TestRun' && Object.keys(attributes).length === 0 ? 'CppUnit' : FORMATS.get(root)
}

/** Whether an element in a document of unknown format looks like a test's failure, which must not be passed over. */
export function suggestsFailure(root: string, name: string, attributes: Attributes): boolean {
  if (NO_REPORTS.has(root)) return false
  const outcome = attributes.result ?? attributes.status ?? attributes.outcome ?? ''
  return /^fail(ure|ed)$/i.test(name) || /^(fail|error$)/i.test(outcome) || Number(attributes.failures) > 0
}

/** If the file declares an encoding that would be misread. */
export function otherEncoding(head: string): Flaw | undefined {
  const utf32 = /^.{0,4}\0<\0|^<\0\0\0/s.test(head)
  const label = utf32 ? 'UTF-32' : /^<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)/.exec(head)?.[1]
  try {
    if (label && !/^(latin-1|utf-?(8|16))/i.test(label)) new TextDecoder(label)
    return undefined
  } catch {
    return {code: 'other-encoding', encoding: label ?? ''}
  }
}

/** If the file's first characters show that it is no XML at all. */
export function otherThanXml(head: string): Flaw | undefined {
  if (/^(?:[\s\xef\xbb\xbf\ufeff])*$/.test(head)) return undefined
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the signatures of gzip and zip
  if (/^(\x1f\x8b|PK\x03\x04)/.test(head)) return {code: 'archive'}
  if (head.includes('<') && !/^\s*[[{]/.test(head)) return undefined
  const format = /^\s*(\{|\[\s*[{\]"])/.test(head)
    ? 'JSON'
    : /^(TAP version|1\.\.\d|(not )?ok \d)/.test(head)
      ? 'TAP'
      : 'text'
  return {code: 'not-xml', format}
}
