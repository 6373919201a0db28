// The ranking that `flakegate flakes` prints.
import {printable} from '../markup/terminal.ts'
import {formatSeconds, plural} from '../system/text.ts'
import {dayOf} from './calendar.ts'
import {groupByCause} from './groups.ts'
import {formatInterval} from './statistics.ts'
import type {TestHistory} from './test-history.ts'

const SHOWN_GROUPS = 5

/** Columns that fit their content. Those whose index is in `numbers` are set to the right. */
function table(rows: readonly (readonly (string | number)[])[], numbers: readonly number[] = []): string[] {
  const cells = rows.map(row => row.map(cell => printable(String(cell))))
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map(row => row[column]?.length ?? 0))) ?? []
  const pad = (cell: string, column: number): string =>
    numbers.includes(column) ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0)
  return cells.map(row => row.map(pad).join('  ').trimEnd())
}

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines.map(line => `  ${line}`)] : []

export function renderRanking(testHistories: readonly TestHistory[]): string {
  const header = ['RERUN TIME', 'STATE', 'FLAKES', 'FAILURES', 'RUNS', 'FLAKE RATE (95%)', 'LAST SEEN', 'TEST']
  const rows = testHistories.map(({rerunSeconds, state, flakes, failures, runs, rate, lastSeen, id}) => {
    return [formatSeconds(rerunSeconds), state, flakes, failures, runs, formatInterval(rate), dayOf(lastSeen), id]
  })
  const groups = groupByCause(testHistories)
    .filter(group => group.testHistories.length > 1)
    .slice(0, SHOWN_GROUPS)
  return [
    ...table([header, ...rows], [0, 2, 3, 4]),
    ...section(
      'One cause behind several tests',
      table(
        groups.map(({testHistories, signature, text}) => [plural(testHistories.length, 'test'), signature, text]),
        [0]
      )
    )
  ].join('\n')
}
