import {formatInterval} from '../../history/statistics.ts'
import type {Occurrence, TestHistory} from '../../history/test-history.ts'
import {block, code, codeCell, inert, link} from '../../markup/markdown.ts'
import {groupBy, sum} from '../../system/collections.ts'
import {firstLine, formatSeconds, listSome, plural, shorten} from '../../system/text.ts'
import {BODY_LIMIT, linesOf, marker, markersIn} from '../markers.ts'
import {type FiledIssue, type IssueMarker, isFlaky, mainCause} from './plan.ts'

type UsersText = Pick<FiledIssue, 'above' | 'below'>

const MOST_TESTS = 25
const MOST_MARKED_TESTS = 2000

export function readIssueBody(body: string | null | undefined): (UsersText & {readonly mark: IssueMarker}) | undefined {
  const lines = linesOf(body)
  const markers = markersIn(lines)
  const start = markers.find(({kind}) => kind === 'issue')
  if (!start?.values.tests) return undefined
  const end = markers.find(({kind, line}) => kind === 'end' && line > start.line)
  const {tests, cause, run = '', news, title, recovered} = start.values
  return {
    mark: {tests: tests.split(','), cause, run, news, title, recovered: recovered !== undefined},
    above: lines.slice(0, start.line).join('\n').trim(),
    below: end
      ? lines
          .slice(end.line + 1)
          .join('\n')
          .trim()
      : ''
  }
}

export function surround(ours: string, {above, below}: UsersText): string {
  return [above, ours, below].filter(Boolean).join('\n\n')
}

export function renderIssueTitle(testHistories: readonly TestHistory[]): string {
  const [first] = testHistories
  if (!first) return 'Flaky tests'
  if (testHistories.length === 1) return shorten(inert(`Flaky test: ${first.name}`), 200)
  return shorten(
    inert(`${testHistories.length} flaky tests with one cause: ${firstLine(mainCause(first)?.text ?? '')}`),
    200
  )
}

/** Sections that GitHub would have no room for are left off the end. */
export function renderIssueBody(testHistories: readonly TestHistory[], mark: IssueMarker, around: UsersText): string {
  const tests = mark.tests.slice(0, MOST_MARKED_TESTS).join(',')
  const opening = marker('issue', {...mark, recovered: mark.recovered ? 'yes' : undefined, tests})
  const sections = [
    mark.recovered ? renderRecovery(testHistories) : renderLead(testHistories),
    testsSection(testHistories),
    jobsSection(testHistories),
    failureSection(testHistories),
    runsSection(testHistories),
    '<sub>Flakegate rewrites this text. Whatever you add above or below it stays.</sub>'
  ].filter(Boolean)
  const whole = (): string => surround([opening, ...sections, marker('end')].join('\n\n'), around)
  while (sections.length > 0 && whole().length > BODY_LIMIT) sections.pop()
  return whole()
}

function renderLead(testHistories: readonly TestHistory[]): string {
  const since = day(testHistories.map(testHistory => testHistory.firstSeen).sort()[0])
  const last = day(
    testHistories
      .map(testHistory => testHistory.lastSeen)
      .sort()
      .at(-1)
  )
  const flakes = plural(sum(testHistories.map(testHistory => testHistory.flakes)), 'time')
  const seconds = sum(testHistories.map(testHistory => testHistory.rerunSeconds))
  const subject =
    testHistories.length === 1 ? 'This test has' : `These ${testHistories.length} tests fail in the same way, and have`
  return [
    `${subject} flaked ${flakes} since ${since}. The last failure was on ${last}.`,
    ...(seconds > 0 ? [`Reruns have cost ${formatSeconds(seconds)}.`] : []),
    'This issue closes by itself once there are enough clean runs to show that the flake is gone.'
  ].join(' ')
}

/** The evidence that an issue is closed with. */
export function renderRecovery(testHistories: readonly TestHistory[]): string {
  const lines = someOf(testHistories, testHistory => {
    const before = `It flaked ${plural(testHistory.flakes, 'time')}, and last failed on ${day(testHistory.lastSeen)}.`
    return `- ${name(testHistory)}: ${plural(testHistory.cleanRuns, 'clean run')} in a row, where ${testHistory.cleanRunsNeeded} were needed. ${before}`
  })
  return `Recovered: the flake seems to be gone. At its earlier rate it would have shown again by now, with 95% confidence.\n\n${lines.join('\n')}`
}

/** Why an issue is reopened. */
export function renderReturn(testHistories: readonly TestHistory[]): string {
  const latest = testHistories.filter(isFlaky).sort((a, b) => b.lastSeen.localeCompare(a.lastSeen))
  const lines = someOf(latest, testHistory => {
    const [last] = testHistory.recent
    return `- ${name(testHistory)} last failed on ${day(testHistory.lastSeen)}${last ? `: ${linksOf(last)}` : ''}`
  })
  return `The flake is back.\n\n${lines.join('\n')}`
}

function someOf(testHistories: readonly TestHistory[], render: (testHistory: TestHistory) => string): string[] {
  const rest = testHistories.length - MOST_TESTS
  return [
    ...testHistories.slice(0, MOST_TESTS).map(render),
    ...(rest > 0 ? [`\nAnd ${plural(rest, 'more test')}.`] : [])
  ]
}

function testsSection(testHistories: readonly TestHistory[]): string {
  const rows = someOf(testHistories, testHistory => {
    return row([
      codeCell(shorten(testHistory.id, 300)),
      testHistory.state,
      `${testHistory.flakes} in ${plural(testHistory.runs, 'run')}`,
      formatInterval(testHistory.rate),
      `${testHistory.cleanRuns} of ${testHistory.cleanRunsNeeded}`
    ])
  })
  return section(
    'Which tests',
    ['Test', 'State', 'Flakes', 'Rate (95% interval)', 'Clean runs, of those needed to close'],
    rows
  )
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

function failureSection(testHistories: readonly TestHistory[]): string {
  const causes = [...testHistories.map(mainCause), ...testHistories.flatMap(testHistory => testHistory.causes)]
  const texts = new Map(causes.flatMap(cause => (cause?.text.trim() ? [[cause.signature, cause.text] as const] : [])))
  const [main, ...others] = [...texts.values()].slice(0, 3).map(text => block(shorten(text, 2000)))
  if (!main) return ''
  return ['### The failure', main, ...(others.length > 0 ? ['Less often:', ...others] : [])].join('\n\n')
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

function linksOf({runUrl, artifactUrl}: Occurrence): string {
  return (
    [runUrl && link('run', runUrl), artifactUrl && link('logs', artifactUrl)].filter(Boolean).join(', ') || 'no link'
  )
}

function section(title: string, columns: readonly string[], rows: readonly string[]): string {
  return rows.length === 0 ? '' : [`### ${title}\n`, row(columns), row(columns.map(() => '---')), ...rows].join('\n')
}

const row = (cells: readonly (string | number)[]): string => `| ${cells.join(' | ')} |`
const name = (testHistory: TestHistory): string => code(shorten(testHistory.id, 300))
const day = (time: string | undefined): string => /^\d{4}-\d\d-\d\d/.exec(time ?? '')?.[0] ?? 'an unknown day'
