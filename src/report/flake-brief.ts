// All that history knows of a flake, in Markdown: the text of its issue, and what `flakegate flakes NAME` prints.
import {describeRecipe} from '../history/recipe-wording.ts'
import {formatInterval} from '../history/statistics.ts'
import {mainCause, type Occurrence, type TestHistory} from '../history/test-history.ts'
import {explainState} from '../history/wording.ts'
import {block, code, codeCell, link, prose} from '../markup/markdown.ts'
import {isScriptPart} from '../results/script-failure.ts'
import {groupBy, sum} from '../system/collections.ts'
import {formatSeconds, listSome, plural, shorten} from '../system/text.ts'
import {failureText, locationOf} from './attempts.ts'

const MOST_TESTS = 25
const MOST_LEADS = 3

export function renderFlake(testHistory: TestHistory): string {
  const opening = `${describeRecord([testHistory])} ${prose(explainState(testHistory))}`
  return [`## ${nameOf(testHistory)}`, opening, ...flakeSections([testHistory])].join('\n\n')
}

/** For tests that fail in one way, the costliest first. What matters most comes first. */
export function flakeSections(testHistories: readonly TestHistory[]): string[] {
  return [
    failureSection(testHistories),
    ...testHistories.slice(0, 1).flatMap(first => [leadsSection(first), commandSection(first)]),
    testsSection(testHistories),
    jobsSection(testHistories),
    runsSection(testHistories)
  ].filter(Boolean)
}

/** How often, since when, and at what cost. */
export function describeRecord(testHistories: readonly TestHistory[]): string {
  const seen = testHistories.flatMap(({firstSeen, lastSeen}) => [firstSeen, lastSeen]).sort()
  const flakes = plural(sum(testHistories.map(testHistory => testHistory.flakes)), 'time')
  const seconds = sum(testHistories.map(testHistory => testHistory.rerunSeconds))
  const [first, second] = testHistories
  const one = first && isScriptPart(first) ? `The step's ${first.name} has` : 'This test has'
  const subject = second ? `These ${testHistories.length} tests fail in the same way, and have` : one
  const cost = seconds > 0 ? ` Reruns have cost ${formatSeconds(seconds)}.` : ''
  return `${subject} flaked ${flakes} since ${day(seen[0])}. The last failure was on ${day(seen.at(-1))}.${cost}`
}

function failureSection(testHistories: readonly TestHistory[]): string {
  const causes = [...testHistories.flatMap(one => mainCause(one) ?? []), ...testHistories.flatMap(one => one.causes)]
  const [main, ...others] = [...groupBy(causes, cause => cause.signature).values()]
    .flatMap(([cause]) => (cause?.text.trim() ? [cause] : []))
    .slice(0, 3)
  if (!main) return ''
  const {message = '', detail, owner} = main.facts ?? {}
  const location = locationOf(main.facts ?? {})
  return [
    '### The failure',
    block(shorten(failureText({message, detail}) || main.text, 2000)),
    // As code, so that a team is not notified of every flake.
    [location && `At ${link(code(location), main.sourceUrl)}.`, owner && `Owner: ${code(owner)}.`]
      .filter(Boolean)
      .join(' '),
    ...(others.length > 0 ? ['Less often:', ...others.map(({text}) => block(shorten(text, 2000)))] : [])
  ]
    .filter(Boolean)
    .join('\n\n')
}

function leadsSection(testHistory: TestHistory): string {
  const {leads = [], searched = 0, slowStep} = mainCause(testHistory)?.facts ?? {}
  // Once there are many failures, what only one of them showed is likely chance.
  const recurring = leads.filter(({count}) => count > 1 || searched <= 2).slice(0, MOST_LEADS)
  const items = [
    ...recurring.map(
      ({text, quote, count}) =>
        `In ${count} of ${plural(searched, 'failure')}: ${prose(text)}${quote ? ` ${code(quote)}` : ''}`
    ),
    ...(slowStep ? [prose(slowStep)] : []),
    ...(testHistory.began ? [describeBeginning(testHistory.began)] : [])
  ]
  return items.length > 0 ? `### Leads\n\n${items.map(item => `- ${item}`).join('\n')}` : ''
}

function describeBeginning(began: NonNullable<TestHistory['began']>): string {
  const {after, firstFlake, url, runsBefore, flakes, runs} = began
  const range = link(code(`${after.slice(0, 7)}...${firstFlake.slice(0, 7)}`), url)
  return `It probably began with a commit in ${range}. On the default branch it did not flake in ${plural(runsBefore, 'run')}, and then in ${flakes} of ${runs}.`
}

function commandSection(testHistory: TestHistory): string {
  const {recipe} = testHistory
  const command = recipe?.command ?? mainCause(testHistory)?.facts?.command
  const parts = [
    ...(recipe ? [prose(describeRecipe(recipe))] : []),
    ...(command ? [`From the root of a clone, for ${nameOf(testHistory)}:`, block(command, 'sh')] : [])
  ]
  return parts.length > 0 ? ['### To make it fail', ...parts].join('\n\n') : ''
}

/** A line for each of the first tests, and how many more there are. */
export function linesFor(tests: readonly TestHistory[], render: (testHistory: TestHistory) => string): string[] {
  const rest = tests.length - MOST_TESTS
  return [...tests.slice(0, MOST_TESTS).map(render), ...(rest > 0 ? [`\nAnd ${plural(rest, 'more test')}.`] : [])]
}

function testsSection(testHistories: readonly TestHistory[]): string {
  const rows = linesFor(testHistories, ({id, state, flakes, runs, rate, cleanRuns, cleanRunsNeeded}) => {
    const [record, recovery] = [`${flakes} in ${plural(runs, 'run')}`, `${cleanRuns} of ${cleanRunsNeeded}`]
    return row([codeCell(shorten(id, 300)), state, record, formatInterval(rate), recovery])
  })
  const columns = ['Test', 'State', 'Flakes', 'Rate (95% interval)', 'Clean runs, of those needed to recover']
  return section('Which tests', columns, rows)
}

function jobsSection(testHistories: readonly TestHistory[]): string {
  const tallies = groupBy(
    testHistories.flatMap(testHistory => Object.entries(testHistory.labels)),
    ([label]) => label
  )
  const jobs = [...tallies]
    .map(([label, all]) => {
      const total = (key: 'flakes' | 'failures' | 'runs'): number => sum(all.map(([, tally]) => tally[key]))
      return {label, flakes: total('flakes'), failures: total('failures'), runs: total('runs')}
    })
    .sort((a, b) => b.flakes - a.flakes || b.failures - a.failures)
  const rows = jobs
    .slice(0, 20)
    .map(job => row([codeCell(shorten(job.label, 100)), job.flakes, job.failures, job.runs]))
  const rest = jobs.slice(20).map(job => code(shorten(job.label, 100)))
  const more = rest.length > 0 ? [`\nAlso ${listSome(rest)}.`] : []
  return section('Which jobs', ['Job', 'Flakes', 'Failures', 'Runs'], [...rows, ...more])
}

function runsSection(testHistories: readonly TestHistory[]): string {
  const all = testHistories.flatMap(testHistory => testHistory.recent).sort((a, b) => b.at.localeCompare(a.at))
  const rows = [...new Map(all.map(one => [`${one.at} ${one.label}`, one])).values()].slice(0, 10).map(one => {
    // As code, so that every pull request that met the flake is not linked to this issue.
    const change = one.pullRequest === undefined ? (one.branch ?? '') : `#${one.pullRequest}`
    const where = [change, one.commit?.slice(0, 7)].flatMap(text => (text ? [codeCell(shorten(text, 60))] : []))
    return row([day(one.at), codeCell(shorten(one.label, 100)), where.join(' '), one.verdict, linksOf(one)])
  })
  return section('Recent runs', ['Day', 'Job', 'Change and commit', 'Verdict', 'Links'], rows)
}

export function linksOf({runUrl, artifactUrl}: Occurrence): string {
  return (
    [runUrl && link('run', runUrl), artifactUrl && link('logs', artifactUrl)].filter(Boolean).join(', ') || 'no link'
  )
}

function section(title: string, columns: readonly string[], rows: readonly string[]): string {
  return rows.length === 0 ? '' : [`### ${title}\n`, row(columns), row(columns.map(() => '---')), ...rows].join('\n')
}

const row = (cells: readonly (string | number)[]): string => `| ${cells.join(' | ')} |`
export const nameOf = (testHistory: TestHistory): string => code(shorten(testHistory.id, 300))
export const day = (time: string | undefined): string => /^\d{4}-\d\d-\d\d/.exec(time ?? '')?.[0] ?? 'an unknown day'
