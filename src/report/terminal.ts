import {stripVTControlCharacters} from 'node:util'
import type {Counts, Result, ResultInvocation, ResultTest} from '../results/result.ts'
import type {Redacted} from '../secrets/redacted.ts'
import {plural, shorten} from '../system/text.ts'
import {assumptionsThatMatter, byImportance, describeAttempts, failures} from './attempts.ts'
import {failureLine} from './failure-line.ts'
import {headline} from './headline.ts'
import {describeLeads, leadAsText, notesBesideLeads} from './leads.ts'
import {leadOf} from './proofs.ts'

const MOST_TESTS = 50
const MOST_INVOCATIONS = 20
const COLOURS = {red: 31, green: 32, yellow: 33}

/** `12 tests: 10 passed, 2 flaky`. */
export function describeCounts({total, ...counts}: Counts): string {
  const parts = Object.entries(counts).flatMap(([verdict, count]) => (count > 0 ? `${count} ${verdict}` : []))
  return `${plural(total, 'test')}${parts.length > 0 ? `: ${parts.join(', ')}` : ''}`
}

/** `12 tests: 11 passed, 1 failed; blocks`. */
export function describeInvocation({counts, verdict, counted}: ResultInvocation): string {
  const outcome = counted === false ? '; `reports` decides instead' : verdict === 'fail' ? '; blocks' : ''
  return describeCounts(counts) + outcome
}

/** The verdict for a terminal, where the last lines are the ones that people see. */
export function renderTerminal({value: result}: Redacted<Result>, {colour}: {readonly colour: boolean}): string {
  const paint = (name: keyof typeof COLOURS, text: string): string =>
    colour ? `\u001b[${COLOURS[name]}m${text}\u001b[0m` : text
  const tests = byImportance(result.tests).slice(0, MOST_TESTS)
  const hidden = result.tests.length - tests.length
  const {invocations = []} = result
  const lines = [
    ...invocations.slice(0, MOST_INVOCATIONS).map((invocation, index) => {
      const {command, folder} = invocation
      const what = `${shorten(command, 200)}${folder === '.' ? '' : ` in ${folder}`}`
      return `${`caught ${index + 1}`.padEnd(12)}${oneLine(what)} (${describeInvocation(invocation)})`
    }),
    ...(invocations.length > MOST_INVOCATIONS
      ? [`… and ${invocations.length - MOST_INVOCATIONS} more were caught.`]
      : []),
    ...tests.flatMap(test => [
      `${paint(test.blocks ? 'red' : 'yellow', test.verdict.padEnd(12))}${oneLine(test.id)}`,
      ...details(test).map(line => `${' '.repeat(12)}${oneLine(line)}`)
    ]),
    ...(hidden > 0 ? [`… and ${hidden} more, which the result lists.`] : []),
    ...(result.proofs ?? [])
      .slice(0, MOST_TESTS)
      .flatMap(proof => [
        `${'claimed'.padEnd(12)}${oneLine(proof.id)}`,
        `${' '.repeat(12)}${leadOf(proof)}. ${oneLine(proof.text)}`
      ]),
    ...result.problems.map(({kind, message}) => `${paint('red', kind)}: ${oneLine(message)}`),
    ...assumptionsThatMatter(result).map(text => `Assumed: ${oneLine(text)}`),
    ...result.advice.flatMap(({text, yaml}) => [
      oneLine(text),
      ...(yaml ? yaml.trimEnd().split('\n').map(oneLine) : [])
    ]),
    ...result.artifacts.flatMap(({page}) => (page?.url ? [`Failure page: ${oneLine(page.url)}`] : [])),
    ...result.artifacts.map(({name, url}) => `Evidence: ${oneLine(url ?? name)}`)
  ]
  const verdict = paint(result.verdict === 'pass' ? 'green' : 'red', headline(result))
  return ['', ...lines, ...(lines.length > 0 ? [''] : []), describeCounts(result.counts), verdict].join('\n')
}

function details(test: ResultTest): string[] {
  const [failure] = failures(test)
  const message = failureLine(failure ?? {})
  const history = test.history ? `; history: ${test.history.text}` : ''
  return [
    describeAttempts(test) + history,
    ...(message ? [shorten(message, 200)] : []),
    ...notesBesideLeads(test),
    ...describeLeads(test, leadAsText),
    // Only a caught runner's command is news to the reader.
    ...(test.invocation !== undefined && test.reproduce ? `To reproduce: ${test.reproduce}`.split('\n') : [])
  ]
}

function oneLine(text: string): string {
  return shorten(stripVTControlCharacters(text).replace(/\p{Cc}+/gu, ' '), 2000)
}
