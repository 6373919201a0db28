import {block, code, link, prose} from '../markup/markdown.ts'
import type {Advice, Artifact, Result, ResultInvocation, ResultTest} from '../results/result.ts'
import {signatureOf} from '../results/same-failure.ts'
import {isScriptPart} from '../results/script-failure.ts'
import {shownName} from '../results/test.ts'
import type {Redacted} from '../secrets/redacted.ts'
import {groupBy} from '../system/collections.ts'
import {plural, shorten} from '../system/text.ts'
import {assumptionsThatMatter, byImportance, describeAttempts, failures, failureText, locationOf} from './attempts.ts'
import {failureLine} from './failure-line.ts'
import {headline} from './headline.ts'
import {describeLeads, leadAsMarkdown, notesBesideLeads} from './leads.ts'
import {proofAsMarkdown} from './proofs.ts'
import {describeCounts, describeInvocation} from './terminal.ts'

/** GitHub drops a step's summary whole above 1 MiB. */
export const SUMMARY_BYTES = 1_000_000
/** Past these, a page is no longer read, whatever its size. */
const MOST = {detailed: 100, listed: 1000, problems: 50, advice: 50, causes: 10, invocations: 50, artifacts: 256}
const TEXT_CHARACTERS = 4000

export interface SummaryOptions {
  readonly bytes: number
  readonly enforced: boolean
}

/** The job summary. If it is too large, failure texts go first, then tests, the least important first. */
export function renderSummary({value: result}: Redacted<Result>, options: SummaryOptions): string {
  let limits = MOST
  for (;;) {
    const summary = render(result, options, limits)
    if (Buffer.byteLength(summary) <= options.bytes || limits.listed === 0) return summary
    const half = (count: number): number => Math.floor(count / 2)
    limits =
      limits.detailed > 0
        ? {...limits, detailed: half(limits.detailed)}
        : {...limits, listed: half(limits.listed), problems: half(limits.problems), advice: half(limits.advice)}
  }
}

function render(result: Result, {enforced}: SummaryOptions, limits: typeof MOST): string {
  const listed = byImportance(result.tests).slice(0, limits.listed)
  const detailed = new Set(listed.slice(0, limits.detailed))
  const entryOf = (test: ResultTest): string =>
    detailed.has(test) ? inDetail(test) : `- ${title(test)}: ${describeAttempts(test)}`
  const tests = groupBy(listed, test => (test.blocks ? 'blocks' : test.verdict))
  const problems = result.problems.slice(0, limits.problems)
  const {proofs = [], invocations = [], advice, artifacts} = result
  const assumptions = assumptionsThatMatter(result).slice(0, limits.problems)
  const sections = {
    'What blocks': [
      ...problems.map(({kind, message}) => `- **${kind}**: ${sentence(message)}`),
      ...(tests.get('blocks')?.map(entryOf) ?? [])
    ],
    Flaky: tests.get('flaky')?.map(entryOf),
    Quarantined: tests.get('quarantined')?.map(entryOf),
    'Flakes that this change claims to fix': proofs.slice(0, limits.problems).map(proofAsMarkdown),
    'Failing alike': sharedCauses([...detailed]).slice(0, limits.causes),
    Assumed: assumptions.map(text => `- ${sentence(text)}`),
    'Caught in the script': invocationList(invocations, limits.invocations),
    Suggestions: advice.slice(0, limits.advice).map(suggestion),
    Evidence: artifacts.slice(0, limits.artifacts).map(artifactLine)
  }
  const unenforced = result.verdict === 'fail' && !enforced ? ' The step passes, since `enforce` is `false`.' : ''
  const leftOut = [
    ...some(listed.length - detailed.size, count => `the failure text of ${plural(count, 'test')}`),
    ...some(result.tests.length - listed.length, count => plural(count, 'more test')),
    ...some(result.problems.length - problems.length, count => plural(count, 'more problem')),
    ...some(proofs.length - limits.problems, count => plural(count, 'more claimed fix', 'more claimed fixes')),
    ...some(advice.length - limits.advice, count => plural(count, 'more suggestion'))
  ]
  const omission = `Left out to keep this summary within limits: ${leftOut.join(', ')}. \`result-file\` has all.`
  return `${[
    `## ${headline(result)}`,
    `${describeCounts(result.counts)}.${unenforced}`,
    ...Object.entries(sections).flatMap(([heading, parts]) => (parts?.length ? [`### ${heading}`, ...parts] : [])),
    ...some(leftOut.length, () => omission)
  ].join('\n\n')}\n`
}

function some(count: number, text: (count: number) => string): string[] {
  return count > 0 ? [text(count)] : []
}

/** Our messages put inputs in backticks; as inline code they are as harmless as escaped text. */
function sentence(text: string): string {
  return shorten(text, 2000)
    .split(/`([\w$@: -]{1,40}|[^`\n]{0,300}FLAKEGATE_EXEC[^`\n]{0,300})`/)
    .map((part, index) => (index % 2 === 1 ? code(part) : part.replace(/\S.*\S|\S/s, prose).replace(/\s+/g, ' ')))
    .join('')
}

function title(test: ResultTest): string {
  const {classname, suite, label} = test
  const name = isScriptPart(test) ? test.id : shownName(test)
  const within = isScriptPart(test) ? '' : classname || suite
  const where = [...(within && within !== name ? [within] : []), ...(label === undefined ? [] : [label])]
  return [code(shorten(name, 1000)), ...where.map(text => code(shorten(text, 300)))].join(' in ')
}

/** Inline code would join a script's lines. */
function commandInList(command: string): string {
  return command.includes('\n') ? `\n${block(command, 'sh')}`.replaceAll('\n', '\n  ') : ` ${code(command)}`
}

function inDetail(test: ResultTest): string {
  const location = locationOf(test)
  const facts = [
    `Attempts: ${describeAttempts(test)}`,
    ...(location ? [`At ${code(shorten(location, 500))}`] : []),
    ...(test.invocation === undefined ? [] : [`In invocation ${test.invocation}`]),
    ...(test.history ? [`History: ${sentence(test.history.text)}`] : []),
    ...describeLeads(test, leadAsMarkdown),
    ...notesBesideLeads(test).slice(0, 10).map(sentence),
    ...(test.passedAlone ? ["It passed only in a narrower rerun, so it may be another test's victim."] : []),
    ...(test.reproduce ? [`Run it alone:${commandInList(shorten(test.reproduce, 2000))}`] : [])
  ]
  const distinct = [...groupBy(failures(test), signatureOf).values()].slice(0, 3)
  const texts = distinct.flatMap(([failure]) => {
    if (!failure) return []
    const text = block(shorten(failureText(failure) || 'The report gives no text.', TEXT_CHARACTERS))
    const open = test.blocks ? ' open' : ''
    return `<details${open}><summary>Failure in attempt ${failure.attempt}</summary>\n\n${text}\n\n</details>`
  })
  return [`#### ${title(test)}`, facts.map(fact => `- ${fact}`).join('\n'), ...texts].join('\n\n')
}

/** Several tests with one failure signature probably have one cause. */
function sharedCauses(tests: readonly ResultTest[]): string[] {
  const firsts = tests.flatMap(test => {
    const [failure] = failures(test)
    return failure?.message || failure?.detail ? {test, failure} : []
  })
  return [...groupBy(firsts, ({failure}) => signatureOf(failure)).values()]
    .filter(group => group.length > 1)
    .sort((a, b) => b.length - a.length)
    .map(group => {
      const text = failureLine(group[0]?.failure)
      const names = group.slice(0, 3).map(({test}) => code(shorten(test.name, 200)))
      return `- ${group.length} tests may have one cause, ${code(shorten(text, 200))}: ${names.join(', ')}${group.length > 3 ? ', …' : ''}`
    })
}

function invocationList(invocations: readonly ResultInvocation[], most: number): string[] {
  const lines = invocations.slice(0, most).map((invocation, index) => {
    const {command, folder} = invocation
    const where = folder === '.' ? '' : ` in ${code(shorten(folder, 300))}`
    return `${index + 1}. ${code(shorten(command, 300))}${where} (${describeInvocation(invocation)})`
  })
  return [
    ...some(lines.length, () => lines.join('\n')),
    ...some(invocations.length - most, count => `… and ${count} more.`)
  ]
}

function suggestion({text, yaml}: Advice): string {
  return yaml ? `${sentence(text)}\n\n${block(shorten(yaml, TEXT_CHARACTERS), 'yaml')}` : sentence(text)
}

function artifactLine({name, url, label, page}: Artifact): string {
  const files = link(code(shorten(name, 300)), url)
  const linked = page ? `${link('Open the failure page', page.url)}, or download all the files in ${files}` : files
  if (page && label === undefined) return `- ${linked}`
  return `- ${linked}${label === undefined ? ': unpack it and open `index.html`' : ` from ${code(shorten(label, 300))}`}`
}
