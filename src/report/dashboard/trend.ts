import {daysBefore, daysBetween} from '../../history/calendar.ts'
import {formatInterval, formatRate} from '../../history/statistics.ts'
import {type Html, html} from '../../markup/html.ts'
import {formatSeconds, plural} from '../../system/text.ts'
import {renderCounts} from './parts.ts'
import {describeScope, periodEnding, type Scope} from './scope.ts'

const LEAST_DAYS = 30
const MOST_DAYS = 366
const WEEKLY_AFTER_DAYS = 90
const COLUMNS = ['From', 'Runs', 'With a flake', 'Only hidden', 'Both (95% interval)', 'Time lost']

/** The share of runs with a flake or a hidden failure, as bars and as a table. */
export function renderTrend(scope: Scope): Html {
  const {now} = scope
  // A runner with a wrong clock can leave any date.
  const days = scope.days.filter(
    ({date}) => date > daysBefore(now.getTime(), MOST_DAYS) && date <= daysBefore(now.getTime(), 0)
  )
  if (!days[0]) return html`<p>No run is recorded for ${describeScope(scope, 'the last year')}.</p>`
  const span = Math.max(LEAST_DAYS, daysBetween(days[0].date, now.getTime()) + 1)
  const [length, unit] = span > WEEKLY_AFTER_DAYS ? [7, 'week'] : [1, 'day']
  const count = Math.ceil(span / length)
  const periods = Array.from({length: count}, (_, index) => periodEnding(scope, (count - index - 1) * length, length))
  const highest = Math.max(...periods.map(period => period.rate.value))
  const top = [0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8].find(step => step >= highest) ?? 1
  const bars = periods.map(({from, runs, flakyRuns, hiddenRuns}, index) => {
    const bar = (tone: string, count: number): Html => {
      // A period with clean runs only gets a sliver, unlike one with no run.
      const height = Math.max(1.5, (count / runs / top) * 100)
      return html`<rect class="${tone}" x="${index + 0.12}" width="0.76" y="${(100 - height).toFixed(1)}" height="${height.toFixed(1)}"/>`
    }
    return (
      runs > 0 &&
      html`<g><title>${from}: ${flakyRuns + hiddenRuns} of ${plural(runs, 'run')}</title>
        ${hiddenRuns > 0 && bar('hidden', flakyRuns + hiddenRuns)}${(flakyRuns > 0 || hiddenRuns === 0) && bar(flakyRuns > 0 ? 'warn' : 'muted', flakyRuns)}</g>`
    )
  })
  const rows = periods
    .filter(period => period.runs > 0)
    .reverse()
    .map(({from, runs, flakyRuns, hiddenRuns, countsHidden, rate, rerunSeconds}) => {
      const hidden = countsHidden ? hiddenRuns : 'unknown'
      return [from, runs, flakyRuns, hidden, formatInterval(rate), formatSeconds(rerunSeconds)]
    })
  const uncounted = days.findLast(day => day.hiddenRuns === undefined)?.date
  return html`<p class="muted">The share of runs with a flake, ${describeScope(scope, `by ${unit}`)}. The pale part adds those in which quarantine hid a failure.
    ${uncounted && `Those were not counted until after ${uncounted}.`}</p>
    <div class="chart">
      <div class="scale" aria-hidden="true"><span>${formatRate(top)}</span><span>${formatRate(top / 2)}</span><span>0%</span></div>
      <svg viewBox="0 0 ${count} 100" preserveAspectRatio="none" role="img" aria-label="Flake rate by ${unit}, at most ${formatRate(highest)}. The table below has the figures.">
        <path class="grid" d="M0 0H${count}M0 50H${count}M0 100H${count}"/>${bars}
      </svg>
      <div class="dates" aria-hidden="true">${[0, count >> 1, count - 1].map(index => html`<span>${periods[index]?.from}</span>`)}</div>
    </div>
    <details><summary>As a table</summary>${renderCounts(COLUMNS, rows)}</details>`
}
