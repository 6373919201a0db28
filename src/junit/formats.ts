import type {Attributes} from './elements.ts'

const DOTNET = 'Add the package JunitXml.TestLogger and run `dotnet test --logger junit`'

/** Other formats of test results, by root element: the name, and how to get JUnit instead. */
const FORMATS: Readonly<Record<string, readonly [string, string]>> = {
  'test-run': ['NUnit 3', DOTNET],
  'test-results': ['NUnit 2', DOTNET],
  assemblies: ['xUnit.net', DOTNET],
  assembly: ['xUnit.net', DOTNET],
  TestRun: ['TRX', DOTNET],
  Site: ['CTest', 'Run `ctest --output-junit FILE`'],
  'testng-results': ['TestNG', 'Use the TEST-*.xml files that TestNG, Maven or Gradle writes as well'],
  Catch: ['Catch2', 'Run the tests with `--reporter junit`'],
  Catch2TestRun: ['Catch2', 'Run the tests with `--reporter junit`'],
  doctest: ['doctest', 'Run the tests with `--reporters=junit`'],
  TestLog: ['Boost.Test', 'Run the tests with `--log_format=JUNIT`'],
  TestResult: ['Boost.Test', 'Run the tests with `--log_format=JUNIT`'],
  TestCase: ['Qt Test', 'Run the tests with `-o FILE,junitxml`'],
  robot: ['Robot Framework', 'Run `robot --xunit FILE`'],
  testExecutions: ['SonarQube', "Use the runner's JUnit reporter"],
  'test-suite': ['Allure 1', "Use the runner's JUnit reporter"],
  'unittest-results': ['UnitTest++', 'Convert it to JUnit']
}

/** Roots of files that speak of failures or errors, but hold no test's result. */
const NO_REPORTS = new Set(['project', 'failsafe-summary', 'coverage', 'checkstyle', 'phpunit', 'configuration'])

/** If this root element is that of another test format: a sentence to complete "FILE …". */
export function otherFormat(root: string, attributes: Attributes): string | undefined {
  const namespaces = Object.values(attributes).join(' ')
  const [name, fix] = namespaces.includes('schemas.opentest4j.org')
    ? ['Open Test Reporting', 'Use the TEST-*.xml files that Maven or Gradle writes as well']
    : root === 'TestRun' && Object.keys(attributes).length === 0
      ? ['CppUnit', 'Convert it to JUnit']
      : (Object.hasOwn(FORMATS, root) && FORMATS[root]) || []
  return name && `is in the ${name} format, not JUnit. ${fix}, and leave this file out of \`reports\`.`
}

/** Whether an element in a document of unknown format looks like a test's failure, which must not be passed over. */
export function suggestsFailure(root: string, name: string, attributes: Attributes): boolean {
  if (NO_REPORTS.has(root)) return false
  const outcome = attributes.result ?? attributes.status ?? attributes.outcome ?? ''
  return /^fail(ure|ed)$/i.test(name) || /^(fail|error$)/i.test(outcome) || Number(attributes.failures) > 0
}

/** If the file declares an encoding that would be misread: a sentence to complete "FILE …". */
export function otherEncoding(head: string): string | undefined {
  const utf32 = /^.{0,4}\0<\0|^<\0\0\0/s.test(head)
  const label = utf32 ? 'UTF-32' : /^<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)/.exec(head)?.[1]
  try {
    if (label && !/^(latin-1|utf-?(8|16))/i.test(label)) new TextDecoder(label)
    return undefined
  } catch {
    return `is in the encoding ${label}, which cannot be read. Have it written as UTF-8.`
  }
}

/** If the file's first characters show that it is no XML at all: a sentence to complete "FILE …". */
export function otherThanXml(head: string): string | undefined {
  if (/^(?:[\s\xef\xbb\xbf\ufeff])*$/.test(head)) return undefined
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the signatures of gzip and zip
  if (/^(\x1f\x8b|PK\x03\x04)/.test(head)) return 'is a compressed archive. Unpack it first.'
  if (head.includes('<') && !/^\s*[[{]/.test(head)) return undefined
  const format = /^\s*(\{|\[\s*[{\]"])/.test(head)
    ? 'JSON'
    : /^(TAP version|1\.\.\d|(not )?ok \d)/.test(head)
      ? 'TAP'
      : 'text'
  return `is ${format}, not JUnit XML. Use the runner's JUnit reporter, and have \`reports\` match only its files.`
}
