import type {JunitReason} from '../results/runner-reasons/junit.ts'
import {plural} from '../system/text.ts'
import type {Wording} from './wording.ts'

const DOTNET = 'Add the package JunitXml.TestLogger and run `dotnet test --logger junit`'

/** How to get JUnit instead of another format. */
const WAYS_TO_JUNIT = new Map([
  ['NUnit 3', DOTNET],
  ['NUnit 2', DOTNET],
  ['xUnit.net', DOTNET],
  ['TRX', DOTNET],
  ['CTest', 'Run `ctest --output-junit FILE`'],
  ['TestNG', 'Use the TEST-*.xml files that TestNG, Maven or Gradle writes as well'],
  ['Open Test Reporting', 'Use the TEST-*.xml files that Maven or Gradle writes as well'],
  ['Catch2', 'Run the tests with `--reporter junit`'],
  ['doctest', 'Run the tests with `--reporters=junit`'],
  ['Boost.Test', 'Run the tests with `--log_format=JUNIT`'],
  ['Qt Test', 'Run the tests with `-o FILE,junitxml`'],
  ['Robot Framework', 'Run `robot --xunit FILE`'],
  ['UnitTest++', 'Convert it to JUnit'],
  ['CppUnit', 'Convert it to JUnit']
])

const at = ({file, line}: {readonly file: string; readonly line?: number}): string => (line ? `${file}:${line}` : file)

export const JUNIT: Wording<JunitReason> = {
  'missing-file': ({file}) => `${file} does not exist. Check the runner's log for a crash.`,
  'empty-file': ({file}) =>
    `${file} is empty. The runner probably ended before it wrote its report; see the end of its log.`,
  'not-a-file': ({file}) => `${file} is not a regular file. Name the report files themselves.`,
  'file-shrank': ({file}) => `${file} shrank while it was being read. Wait for the tests to end first.`,
  archive: ({file}) => `${file} is a compressed archive. Unpack it first.`,
  'stray-text': place =>
    `${at(place)} has text outside any XML element. Have the runner write the report to a file of its own, apart from its log.`,
  entity: place =>
    `${at(place)} uses an entity among its tests, and entities from a DOCTYPE are never expanded. Write the tests out in full.`,
  'read-error': ({file, error, denied}) =>
    `${file} could not be read (${error}).${denied ? ' Make it readable for the user that runs this step.' : ''}`,
  'file-too-large': ({file, limit}) =>
    `${file} is larger than ${limit} GiB. Split it, or leave the output of passed tests out.`,
  'too-much-xml': ({file, limit}) =>
    `${file} holds more than ${limit} MiB besides its tests' output. Split it into several files.`,
  'too-deep': ({limit, ...place}) => `${at(place)} nests elements more than ${limit} deep. Flatten its suites.`,
  'too-many-elements': ({limit, ...place}) =>
    `${at(place)} holds more than ${limit} elements. Split it into several files.`,
  'other-encoding': ({file, encoding}) =>
    `${file} is in the encoding ${encoding}, which cannot be read. Have it written as UTF-8.`,
  'not-xml': ({file, format}) =>
    `${file} is ${format}, not JUnit XML. Use the runner's JUnit reporter, and have \`reports\` match only its files.`,
  'other-format': ({file, format}) =>
    `${file} is in the ${format} format, not JUnit. ${WAYS_TO_JUNIT.get(format) ?? "Use the runner's JUnit reporter"}, and leave this file out of \`reports\`.`,
  'unknown-format': ({element, ...place}) =>
    `${at(place)} is not JUnit, yet its <${element}> tells of a failure. Use the runner's JUnit reporter, or leave this file out of \`reports\` with a line that starts with \`!\`.`,
  'xml-cut-off'({element, inTag, ...place}) {
    const where = element ? `inside <${element}>` : inTag ? 'in the middle of a tag' : 'before any element'
    return `${at(place)} is cut off: it ends ${where}. The runner was probably killed, or was still writing; see the end of its log.`
  },
  'malformed-xml': ({element, error, ...place}) =>
    `${at(place)} is not well-formed XML: ${error}${element ? `, inside <${element}>` : ''}. Check that only one process writes it, and that its reporter escapes text.`,
  'header-differs': ({subject, counted, reported, moreSuites, ...place}) =>
    `${at(place)}: the header of ${subject} counts ${plural(counted, 'failure or error', 'failures or errors')}, but its tests show ${reported}. ` +
    (moreSuites > 0 ? `The same goes for ${plural(moreSuites, 'more suite')}. ` : '') +
    "Look in the runner's log for an error outside any test.",
  'all-excluded': ({glob}) =>
    `No report matches "${glob}", other than those that a \`!\` line excludes. Remove one of the two lines.`,
  'glob-unmatched': ({glob, folder, folderExists, nearby}) =>
    `No report matches "${glob}". Looked in ${folder}${folderExists ? '' : ', which does not exist'}. ` +
    (nearby.count > 0
      ? `Reports nearby: ${nearby.names.join(', ')}${nearby.count > nearby.names.length ? ' and more' : ''}. If you meant those, correct \`reports\`; it is relative to \`working-directory\`.`
      : 'No JUnit report lies nearby either. Check that the tests ran, and that the runner is told to write one.'),
  'from-junit-file': ({text}) => text
}
