// The top of the dashboard: whether things are getting better, and how many tests are in each state.

import {PERIOD_DAYS, type Ranked} from '../../history/activity.ts'
import {formatRate} from '../../history/statistics.ts'
import type {Day, TestHistory} from '../../history/test-history.ts'
import {type Content, type Html, html} from '../../markup/html.ts'
import {formatSeconds, plural} from '../../system/text.ts'
import {type Period, periodEnding} from './trend.ts'
import {addressOf} from './view.ts'

/** A change is claimed only where the 95% intervals of the two rates do not overlap. */
function renderDirection(current: Period, last: Period): Html {
  if (current.runs === 0) return html`<p class="direction">No run is recorded for the last ${PERIOD_DAYS} days.</p>`
  const share = `In the last ${PERIOD_DAYS} days, ${formatRate(current.rate.value)} of ${plural(current.runs, 'run')} had a flake`
  if (last.runs === 0)
    return html`<p class="direction">${share}. The ${PERIOD_DAYS} days before have no runs to compare with.</p>`
  const [tone, word] =
    current.rate.high < last.rate.low
      ? ['good', 'Getting better']
      : current.rate.low > last.rate.high
        ? ['bad', 'Getting worse']
        : ['', 'No clear change']
  return html`<p class="direction"><strong class="${tone}">${word}.</strong> ${share}, against ${formatRate(last.rate.value)} of ${last.runs} in the ${PERIOD_DAYS} days before.</p>`
}

export function renderFigures(days: readonly Day[], tests: readonly Ranked[], liveEntries: number, now: Date): Html {
  const [current, last] = [periodEnding(days, now, 0, PERIOD_DAYS), periodEnding(days, now, PERIOD_DAYS, PERIOD_DAYS)]
  const tile = (href: string | undefined, value: Content, what: string, before?: string): Html => {
    const content = html`<strong>${value}</strong> ${what}${before && last.runs > 0 && html` <small>${before} in the ${PERIOD_DAYS} days before</small>`}`
    return html`<li>${href ? html`<a href="${href}">${content}</a>` : html`<span>${content}</span>`}</li>`
  }
  const inState = (state: TestHistory['state']): Html => {
    const count = tests.filter(({testHistory, retired}) => !retired && testHistory.state === state).length
    return tile(count > 0 ? addressOf({state}) : undefined, count, `${state} ${count === 1 ? 'test' : 'tests'}`)
  }
  return html`${renderDirection(current, last)}<ul class="figures">
    ${tile('#trend', current.runs > 0 ? formatRate(current.rate.value) : '–', 'of runs had a flake', formatRate(last.rate.value))}
    ${tile('#tests', formatSeconds(current.rerunSeconds), 'of reruns', formatSeconds(last.rerunSeconds))}
    ${(['flaky', 'order-dependent', 'broken'] as const).map(inState)}
    ${tile('#quarantine', liveEntries, `live quarantine ${liveEntries === 1 ? 'entry' : 'entries'}`)}
  </ul>`
}
