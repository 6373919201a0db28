import {daysBefore, daysBetween} from '../../history/calendar.ts'
import {formatInterval, formatRate, wilson} from '../../history/statistics.ts'
import type {Day} from '../../history/test-history.ts'
import {type Html, html} from '../../markup/html.ts'
import {sum} from '../../system/collections.ts'
import {formatSeconds, plural} from '../../system/text.ts'

const LEAST_DAYS = 30
const MOST_DAYS = 366
const WEEKLY_AFTER_DAYS = 90

export interface Period {
  readonly from: string
  readonly runs: number
  readonly flakyRuns: number
  readonly rate: ReturnType<typeof wilson>
  readonly rerunSeconds: number
}

/** The totals of the `length` days that ended `daysAgo`. */
export function periodEnding(days: readonly Day[], now: Date, daysAgo: number, length: number): Period {
  const [from, to] = [daysBefore(now.getTime(), daysAgo + length - 1), daysBefore(now.getTime(), daysAgo)]
  const within = days.filter(day => day.date >= from && day.date <= to)
  const total = (key: 'runs' | 'flakyRuns' | 'rerunSeconds'): number => sum(within.map(day => day[key]))
  const [runs, flakyRuns] = [total('runs'), total('flakyRuns')]
  return {from, runs, flakyRuns, rate: wilson(flakyRuns, runs), rerunSeconds: total('rerunSeconds')}
}

/** The share of runs with a flake, as bars and as a table. */
export function renderTrend(all: readonly Day[], now: Date): Html {
  // A runner with a wrong clock can leave any date.
  const days = all.filter(
    ({date}) => date > daysBefore(now.getTime(), MOST_DAYS) && date <= daysBefore(now.getTime(), 0)
  )
  if (!days[0]) return html`<p>No run is recorded for the last year.</p>`
  const span = Math.max(LEAST_DAYS, daysBetween(days[0].date, now.getTime()) + 1)
  const [length, unit] = span > WEEKLY_AFTER_DAYS ? [7, 'week'] : [1, 'day']
  const count = Math.ceil(span / length)
  const periods = Array.from({length: count}, (_, index) =>
    periodEnding(days, now, (count - index - 1) * length, length)
  )
  const highest = Math.max(...periods.map(period => period.rate.value))
  const top = [0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8].find(step => step >= highest) ?? 1
  const bars = periods.map(({from, runs, flakyRuns}, index) => {
    // A period with clean runs only gets a sliver, unlike one with no run.
    const height = Math.max(1.5, (flakyRuns / runs / top) * 100)
    return (
      runs > 0 &&
      html`<rect class="${flakyRuns > 0 ? 'warn' : 'muted'}" x="${index + 0.12}" width="0.76" y="${(100 - height).toFixed(1)}" height="${height.toFixed(1)}">
        <title>${from}: ${flakyRuns} of ${plural(runs, 'run')}</title></rect>`
    )
  })
  const rows = periods
    .filter(period => period.runs > 0)
    .reverse()
    .map(
      ({from, runs, flakyRuns, rate, rerunSeconds}) => html`<tr><td>${from}</td><td>${runs}</td><td>${flakyRuns}</td>
      <td>${formatInterval(rate)}</td><td>${formatSeconds(rerunSeconds)}</td></tr>`
    )
  return html`<p class="muted">The share of runs in which a test flaked, by ${unit}.</p>
    <div class="chart">
      <div class="scale" aria-hidden="true"><span>${formatRate(top)}</span><span>${formatRate(top / 2)}</span><span>0%</span></div>
      <svg viewBox="0 0 ${count} 100" preserveAspectRatio="none" role="img" aria-label="Flake rate by ${unit}, at most ${formatRate(highest)}. The table below has the figures.">
        <path class="grid" d="M0 0H${count}M0 50H${count}M0 100H${count}"/>${bars}
      </svg>
      <div class="dates" aria-hidden="true">${[0, count >> 1, count - 1].map(index => html`<span>${periods[index]?.from}</span>`)}</div>
    </div>
    <details><summary>As a table</summary><table class="counts">
      <thead><tr><th>From</th><th>Runs</th><th>With a flake</th><th>Rate (95% interval)</th><th>Reruns</th></tr></thead>
      <tbody>${rows}</tbody>
    </table></details>`
}
