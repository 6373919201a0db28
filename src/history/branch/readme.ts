import {codeCell, link} from '../../markup/markdown.ts'
import {sum} from '../../system/collections.ts'
import {formatSeconds, plural, shorten} from '../../system/text.ts'
import {PERIOD_DAYS, type Ranked, rankByRecentCost} from '../activity.ts'
import {dayOf} from '../calendar.ts'
import {formatInterval, formatRate} from '../statistics.ts'
import type {FullHistory} from '../test-history.ts'

export const README = 'README.md'
export const README_MARK = '<!-- flakegate-history -->'
const TOP = 20

/** The front page of the history branch. */
export function renderReadme(history: FullHistory, now: Date): string {
  const runs = sum(history.days.map(day => day.runs))
  const flaky = sum(history.days.map(day => day.flakyRuns))
  const seconds = sum(history.days.map(day => day.rerunSeconds))
  const testHistories = rankByRecentCost(history, now).filter(
    ({testHistory, retired}) => !retired && testHistory.state !== 'recovered'
  )
  const table = [
    `| Test | State | Reruns, last ${PERIOD_DAYS} days | Flakes | Failures | Runs | Flake rate (95% interval) | Last failure |`,
    '|---|---|--:|--:|--:|--:|---|---|',
    ...testHistories.slice(0, TOP).map(row)
  ]
  const parts = [
    README_MARK,
    '# Flake history',
    runs > 0 &&
      `Since ${history.days[0]?.date}, ${flaky} of ${plural(runs, 'run')} (${formatRate(flaky / runs)}) had a flake, and reruns took ${formatSeconds(seconds)}.`,
    testHistories.length === 0 ? 'No test is flaky or failing.' : `## The costliest tests\n\n${table.join('\n')}`,
    testHistories.length > TOP && `And ${plural(testHistories.length - TOP, 'more test')}.`,
    history.content.dropped &&
      `The store was full, and ${plural(history.content.dropped, 'test')} had to be dropped from it.`,
    '## About this branch',
    'Flakegate rewrites this page, `flakes.json` and `parts/`, and drops old commits. Other files are left alone. Do not merge the branch. ' +
      'The newest runs may not show here yet. For all of them, run `flakegate flakes` or `flakegate dashboard` in a clone, with `--store branch:` and the name of this branch.'
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}

function row({testHistory, rerunSeconds}: Ranked): string {
  const cells = [
    codeCell(shorten(testHistory.id, 200)),
    testHistory.state,
    formatSeconds(rerunSeconds),
    testHistory.flakes,
    testHistory.failures,
    testHistory.runs,
    formatInterval(testHistory.rate),
    link(dayOf(testHistory.lastSeen), testHistory.recent[0]?.runUrl)
  ]
  return `| ${cells.join(' | ')} |`
}
