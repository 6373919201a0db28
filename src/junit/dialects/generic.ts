import type {SuiteElement} from '../elements.ts'
import {type Draft, failureText, lastFailure, type ReportReader} from '../reading.ts'

/** The names that JUnit, Gradle, Python's unittest and bats give to a failed set-up or tear-down. */
const HOOK =
  /^(initializationError|executionError|classMethod|(setUp|tearDown)(Class|Module)( \(.*\))?|(setup|teardown)_(file failed|suite))$/
const CRASH = /^(Forked Java VM exited abnormally|Timeout occurred\. Please note the time)/
const MODULE = /^(.*[\\/])(target|build)[\\/]/
const JVM_FRAME = /^[ \t]*at (?:\S*\/)?([\w.$]+)\.[^.(\n]+\((\w+\.(java|kt|groovy|scala)):(\d+)\)/gm

/** The suite's tests, with the pseudo-tests told apart whose names are the same whatever reports them. */
export function readGeneric(suite: SuiteElement, reader: ReportReader): Draft[] {
  return reader.drafts(suite).filter(test => {
    const failure = lastFailure(test)
    if (!failure) return true
    const {name, classname} = test
    // Python's unittest, PHPUnit with a broken data provider, and go-junit-report.
    if (/^unittest\.loader\.(_FailedTest|ModuleImportFailure)$/.test(classname)) reader.notLoaded(name, test)
    else if (name === 'Error' && classname === '') reader.notLoaded(suite.name, test)
    else if (failure.message === 'Build error') reader.notLoaded(classname || suite.name, test)
    else if (CRASH.test(failure.message) || /^Gradle Test (Executor|Run)\b/.test(classname)) {
      const subject = `The process that ran ${test.group}`
      reader.problem({kind: 'unexplained-exit', code: 'died', subject, hadLoaded: true, quote: failureText(test)})
    } else {
      if (name === '' || HOOK.test(name)) test.hook = true
      // bats makes up this suite for a failed set-up. Its file, if it has one, comes just before, with no tests.
      if (test.hook && suite.name === 'setup_suite') test.group = suite.previous?.name || undefined
      if (test.file === undefined) locateInJvmTrace(test, reader)
      return true
    }
    return false
  })
}

/** A stack trace has no folders, but Maven and Gradle keep sources in a known place beside their output. */
function locateInJvmTrace(test: Draft, reader: ReportReader): void {
  const [outer = ''] = test.classname.split('$')
  for (const [, owner = '', file = '', extension, line] of failureText(test).matchAll(JVM_FRAME)) {
    if (owner.split('$')[0] !== outer) continue
    const folders = outer.slice(0, outer.lastIndexOf('.') + 1).replaceAll('.', '/')
    const source = `src/test/${extension === 'kt' ? 'kotlin' : extension}/${folders}${file}`
    const module = MODULE.exec(reader.file.path)?.[1] ?? ''
    const found = reader.sources.existing(module + source)
    if (found) Object.assign(test, {file: found, line: Number(line)})
    return
  }
}
