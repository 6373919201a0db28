import {printable} from '../markup/terminal.ts'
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
/** The width of the first column. */
const MARGIN = 12

const oneLine = (text: string): string => shorten(printable(text), 2000)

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
  const item = (heading: string, text: string, details: readonly string[] = []): string[] => [
    heading + oneLine(text),
    ...details.map(line => ' '.repeat(MARGIN) + oneLine(line))
  ]
  const {invocations = [], proofs = []} = result
  const tests = byImportance(result.tests).slice(0, MOST_TESTS)
  const [moreTests, moreCaught] = [result.tests.length - MOST_TESTS, invocations.length - MOST_INVOCATIONS]
  const lines = [
    ...invocations.slice(0, MOST_INVOCATIONS).flatMap((invocation, index) => {
      const {command, folder} = invocation
      const what = `${shorten(command, 200)}${folder === '.' ? '' : ` in ${folder}`}`
      return item(`caught ${index + 1}`.padEnd(MARGIN), `${what} (${describeInvocation(invocation)})`)
    }),
    ...(moreCaught > 0 ? [`… and ${moreCaught} more were caught.`] : []),
    ...tests.flatMap(test =>
      item(paint(test.blocks ? 'red' : 'yellow', test.verdict.padEnd(MARGIN)), test.id, details(test))
    ),
    ...(moreTests > 0 ? [`… and ${moreTests} more, which the result lists.`] : []),
    ...proofs
      .slice(0, MOST_TESTS)
      .flatMap(proof => item('claimed'.padEnd(MARGIN), proof.id, [`${leadOf(proof)}. ${proof.text}`])),
    ...result.problems.map(({kind, message}) => `${paint('red', kind)}: ${oneLine(message)}`),
    ...assumptionsThatMatter(result).map(text => `Assumed: ${oneLine(text)}`),
    ...result.advice.flatMap(({text, yaml}) => [text, ...(yaml ? yaml.trimEnd().split('\n') : [])]).map(oneLine),
    ...result.artifacts.flatMap(({page}) => (page?.url ? [`Failure page: ${oneLine(page.url)}`] : [])),
    ...result.artifacts.map(({name, url}) => `Evidence: ${oneLine(url ?? name)}`)
  ]
  const verdict = paint(result.verdict === 'pass' ? 'green' : 'red', headline(result))
  return ['', ...lines, ...(lines.length > 0 ? [''] : []), describeCounts(result.counts), verdict].join('\n')
}

function details(test: ResultTest): string[] {
  const message = failureLine(failures(test)[0])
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
