import {formatInterval, formatRate} from '../history/statistics.ts'
import {printable} from '../markup/terminal.ts'
import {exampleOf} from '../results/failure.ts'
import {firstLine, formatSeconds, listSome, plural} from '../system/text.ts'
import type {Sample} from './experiment.ts'
import {type Outcome, timeOf} from './outcome.ts'
import type {Ending, RunsAlike, StressResult, Tally} from './stress-tally.ts'

const MOST_KINDS = 5

const ENDINGS: Readonly<Record<Ending, string>> = {
  count: '',
  duration: '',
  failure: 'It stopped at the first failure.',
  interrupted: 'It was interrupted.',
  'not-running': 'It gave up, since several runs in a row did not count.'
}

export function describeProgress(run: Sample, outcome: Outcome, {passed, failed, made}: Tally, count?: number): string {
  const what = {passed: 'passed', failed: 'FAILED', unclear: 'not counted'}[outcome.kind]
  const why = outcome.kind === 'failed' ? exampleOf(outcome.failure) : outcome.kind === 'unclear' ? outcome.why : ''
  const head = `Run ${run.attempt}${count ? ` of ${count + run.attempt - made}` : ''}: ${what} (${timeOf(run)}); ${failed} of ${passed + failed} failed`
  return printable(why ? `${head}: ${firstLine(why)}` : head)
}

export function renderStress(result: StressResult): string {
  const {test, runs, failed, uncounted, rate, seconds, evidenceDir} = result
  const total =
    runs === 0
      ? 'No run counts, so nothing is known of its rate.'
      : `It failed ${failed} of ${plural(runs, 'run')} in ${formatSeconds(seconds)}: ` +
        `${formatInterval(rate)}, with its 95% interval.`
  const lines = [
    test.id,
    total,
    conditionsOf(result),
    ...listKinds(result.failures),
    uncounted > 0 && `${plural(uncounted, 'run')} did not count:`,
    ...listKinds(result.troubles),
    ENDINGS[result.ended],
    againstHistory(result),
    ...result.notes,
    evidenceDir && `Evidence: ${evidenceDir}`
  ]
  return lines.flatMap(line => (line ? printable(line) : [])).join('\n')
}

function conditionsOf({delays, parallel}: StressResult): string | undefined {
  const conditions = [...delays, ...(parallel > 1 ? [`${parallel} copies at once`] : [])]
  return conditions.length > 0 ? `Conditions: ${conditions.join(', ')}` : undefined
}

function listKinds(kinds: readonly RunsAlike[]): string[] {
  const lines = kinds.slice(0, MOST_KINDS).map(({message, runs, seed}) => {
    const numbers = `${runs.length === 1 ? 'run' : 'runs'} ${listSome(runs.map(String), 5)}`
    return `  ${runs.length}× ${message} (${numbers}${seed ? `; seed of run ${runs[0]}: ${seed}` : ''})`
  })
  const rest = kinds.length - lines.length
  return rest > 0 ? [...lines, `  and ${plural(rest, 'more kind')}`] : lines
}

function againstHistory({history, passed, failed, hung}: StressResult): string | undefined {
  if (!history) return undefined
  const {rate, failures, runs, cleanRunsNeeded: needed, reached, orderDependent} = history
  const known = `History: it failed ${failures} of ${plural(runs, 'run')} (${formatRate(rate)}).`
  if (orderDependent) {
    return `${known} It fails in the suite and passes alone, so clean runs here show no fix. Try flakegate bisect.`
  }
  const progress = reached
    ? `reached, with ${passed}`
    : failed > 0 || hung
      ? `not reached, as it ${failed > 0 ? 'still fails' : 'may have hung'}`
      : `not reached, ${needed - passed} to go`
  return `${known} ${needed} clean runs show a fix at 95% confidence: ${progress}.`
}
