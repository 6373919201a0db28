import type {Command} from 'commander'
import {dayOf} from '../../history/calendar.ts'
import {formatInterval} from '../../history/statistics.ts'
import type {TestHistory} from '../../history/test-history.ts'
import {printable} from '../../markup/terminal.ts'
import {renderFlake} from '../../report/flake-brief.ts'
import {groupBy, sum} from '../../system/collections.ts'
import {formatSeconds, plural} from '../../system/text.ts'
import {findRoot} from '../checkout.ts'
import {findTests, readHistory, STORE_FLAG} from '../read-history.ts'
import type {Terminal} from '../terminal.ts'

const SHOWN_CAUSES = 5

export function define(command: Command, terminal: Terminal): void {
  command
    .description('Ranks flaky and failing tests by the time that they cost, or shows one test in full, as Markdown.')
    .argument('[name]', "a test's id or name, or a part of it")
    .option(...STORE_FLAG)
    .option('--json', 'print JSON: an array of tests')
    .action(async (name: string | undefined, {store, json}: {store?: string; json?: boolean}) => {
      const history = await readHistory(store, await findRoot(terminal), terminal)
      if (!history) return terminal.fail()
      const tests = name === undefined ? history.testHistories() : findTests(history, name)
      if (json) terminal.print(JSON.stringify(tests, null, 2))
      else if (!tests[0]) terminal.print('No test has failed or flaked.')
      else if (name === undefined || tests.length > 1) terminal.print(renderRanking(tests))
      else terminal.print(renderFlake(tests[0]).split('\n').map(printable).join('\n'))
    })
}

function renderRanking(tests: readonly TestHistory[]): string {
  const header = ['RERUN TIME', 'STATE', 'FLAKES', 'FAILURES', 'RUNS', 'FLAKE RATE (95%)', 'LAST SEEN', 'TEST']
  const rows = tests.map(({rerunSeconds, state, flakes, failures, runs, rate, lastSeen, id}) => {
    return [formatSeconds(rerunSeconds), state, flakes, failures, runs, formatInterval(rate), dayOf(lastSeen), id]
  })
  const causes = table(sharedCauses(tests), [0]).map(line => `  ${line}`)
  const title = causes.length > 0 ? ['', 'One cause behind several tests'] : []
  return [...table([header, ...rows], [0, 2, 3, 4]), ...title, ...causes].join('\n')
}

/** A row for each way in which several tests still fail; those with most tests first. */
function sharedCauses(tests: readonly TestHistory[]): string[][] {
  const causes = tests.flatMap(test => (test.state === 'recovered' ? [] : test.causes))
  return [...groupBy(causes, cause => cause.signature)]
    .map(([signature, alike]) => ({signature, alike, count: sum(alike.map(cause => cause.count))}))
    .filter(({alike}) => alike.length > 1)
    .sort((a, b) => b.alike.length - a.alike.length || b.count - a.count)
    .slice(0, SHOWN_CAUSES)
    .map(({signature, alike}) => [plural(alike.length, 'test'), signature, alike[0]?.text ?? ''])
}

/** Columns that fit their content. Those whose index is in `numbers` are set to the right. */
function table(rows: readonly (readonly (string | number)[])[], numbers: readonly number[]): string[] {
  const cells = rows.map(row => row.map(cell => printable(String(cell))))
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map(row => row[column]?.length ?? 0))) ?? []
  const pad = (cell: string, column: number): string =>
    numbers.includes(column) ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0)
  return cells.map(row => row.map(pad).join('  ').trimEnd())
}
