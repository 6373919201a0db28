import {daysBetween} from '../../history/calendar.ts'
import {type Html, html, link} from '../../markup/html.ts'
import {type Entry, issueOf, nameOf, placeOf} from '../../quarantine/entry.ts'
import {type EntryStatus, relativeDay} from '../../quarantine/status.ts'
import {sum} from '../../system/collections.ts'
import {plural, quoteWords} from '../../system/text.ts'
import {linkTo} from './ranking.ts'

const SHOWN_TESTS = 5
const TONES: Readonly<Record<EntryStatus['state'], string>> = {
  expired: 'bad',
  expiring: 'warn',
  recovered: 'good',
  live: 'muted'
}

export function renderQuarantine(
  statuses: readonly EntryStatus[],
  written: ReadonlyMap<Entry, string>,
  repository: string | undefined,
  now: Date
): Html {
  if (statuses.length === 0) return html`<p>No test is quarantined.</p>`
  const rows = statuses
    .toSorted((a, b) => Math.sign(a.daysLeft - b.daysLeft) || 0)
    .map(({entry, state, daysLeft, stories}) => {
      const since = written.get(entry)
      const issueUrl =
        repository && /^\d+$/.test(entry.issue ?? '') ? `${repository}/issues/${entry.issue}` : entry.issue
      const total = (key: 'flakes' | 'failures'): number => sum(stories.map(story => story[key]))
      const record = html`<details><summary>${plural(total('flakes'), 'flake')}, ${plural(total('failures'), 'failure')}</summary>
      <ul>${stories.slice(0, SHOWN_TESTS).map(story => html`<li>${linkTo(story)}</li>`)}
      ${stories.length > SHOWN_TESTS && html`<li>and ${stories.length - SHOWN_TESTS} more</li>`}</ul></details>`
      return html`<tr>
      <td class="entry">${nameOf(entry)}
        ${entry.when && html`<br><small>when <code>${entry.when}</code></small>`}
        ${entry.reason && html`<br><small class="muted">${entry.reason}</small>`}</td>
      <td><span class="badge ${TONES[state]}">${state}</span></td>
      <td>${entry.owner ?? html`<span class="muted">nobody</span>`}</td>
      <td class="number">${since ? plural(Math.max(0, daysBetween(since, now.getTime())), 'day') : html`<span class="muted">unknown</span>`}</td>
      <td>${entry.until ? html`${entry.until}<br><small class="muted">${relativeDay(daysLeft)}</small>` : html`<span class="muted">never</span>`}</td>
      <td class="issue">${link(issueUrl, issueOf(entry))}</td>
      <td>${stories.length > 0 ? record : html`<span class="muted">no failure recorded</span>`}</td>
    </tr>`
    })
  return html`<div class="scroll" tabindex="0"><table>
    <thead><tr><th>Entry</th><th>State</th><th>Owner</th><th class="number">Age</th><th>Expires</th><th>Issue</th><th>History</th></tr></thead>
    <tbody>${rows}</tbody>
  </table></div>`
}

export function renderReleasable(statuses: readonly EntryStatus[]): Html {
  const ready = statuses.filter(
    ({stories}) => stories.length > 0 && stories.every(story => story.state === 'recovered')
  )
  if (ready.length === 0) return html`<p>No quarantined test has had enough clean runs yet.</p>`
  const items = ready.map(({entry, stories}) => {
    const scope = (['suite', 'when'] as const).flatMap(key =>
      entry[key] === undefined ? [] : [`--${key}=${entry[key]}`]
    )
    const name = nameOf(entry).startsWith('-') ? ['--', nameOf(entry)] : [nameOf(entry)]
    return html`<li>${nameOf(entry)} <span class="muted">(${placeOf(entry)})</span>:
      ${plural(Math.min(...stories.map(story => story.cleanRuns)), 'clean run')} in a row.
      <pre>${quoteWords(['flakegate', 'quarantine', 'remove', ...scope, ...name])}</pre></li>`
  })
  return html`<p class="muted">These have passed often enough to reject their earlier rate at 95% confidence.</p><ul>${items}</ul>`
}
