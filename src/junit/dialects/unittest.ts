import {bothEnds, shortMessage} from '../../results/excerpt.ts'
import {hasFailed} from '../../results/status.ts'
import {groupBy} from '../../system/collections.ts'
import {DETAIL_LIMIT} from '../document.ts'
import type {SuiteElement} from '../elements.ts'
import {attributeNames, type Draft, failureText, lastFailure, type ReportReader} from '../reading.ts'

// Python's unittest, as unittest-xml-reporting writes it. It has no driver, so it has no folder among the runners.

const TIME_STAMP = /-\d{14}$/
const HOOK = /^(?:setUp|tearDown)(?:Class|Module) \((.+)\)$/
/** `test_rows (n=1)` or `test_rows [a message]`. */
const SUBTEST = /^([^\s([]+) ([[(].*[\])])$/s

export function isUnittest(suite: SuiteElement): boolean {
  return (
    attributeNames(suite) === 'name tests file time timestamp failures errors skipped' && /\.py$/.test(suite.file ?? '')
  )
}

/** Names a hook and a failed subtest so that a later run, which writes neither, can show that they passed. */
export function refineUnittest(tests: readonly Draft[], reader: ReportReader): Draft[] {
  for (const test of tests) {
    test.suite = test.suite.replace(TIME_STAMP, '')
    const [, owner] = HOOK.exec(test.name) ?? []
    if (owner === undefined) continue
    Object.assign(test, {id: reader.id(owner, test.name), hook: true, group: owner})
  }
  const methodOf = (test: Draft): string => SUBTEST.exec(test.name)?.[1] ?? test.name
  const failed = tests.filter(test => !test.hook && hasFailed(test))
  const folded = new Set<Draft>()
  for (const [id, parts] of groupBy(failed, test => reader.id(test.classname, methodOf(test)))) {
    const [first] = parts
    const failure = first && lastFailure(first)
    if (!failure || parts.every(part => part.name === methodOf(part))) continue
    const detail = bothEnds(parts.map(part => `${part.name}\n${failureText(part)}`).join('\n\n'), DETAIL_LIMIT)
    const attempts = [{...failure, message: shortMessage(`${first.name}: ${failure.message}`), detail}]
    // An entry that names the one failed subtest still covers it.
    const outer = parts.length === 1 ? {...first} : undefined
    Object.assign(first, {id, name: methodOf(first), attempts, outer})
    for (const part of parts.slice(1)) folded.add(part)
  }
  return tests.filter(test => !folded.has(test))
}
