// The quarantine list on the dashboard.
import {daysBetween} from '../../history/calendar.ts'
import {keyOfTest} from '../../history/stored-names.ts'
import type {TestHistory} from '../../history/test-history.ts'
import {type Content, type Html, html, link} from '../../markup/html.ts'
import {type Entry, issueOf, nameOf, placeOf} from '../../quarantine/entry.ts'
import {INLINE} from '../../quarantine/load.ts'
import {normalise} from '../../quarantine/names.ts'
import {type EntryStatus, relativeDay} from '../../quarantine/status.ts'
import {DEFAULTS} from '../../settings/inputs.ts'
import {sum} from '../../system/collections.ts'
import {plural, quoteWords} from '../../system/text.ts'
import {linkTo} from './test-history.ts'

const SHOWN_TESTS = 5
const COLUMNS = ['Entry', 'State', 'Owner', 'Age', 'Expires', 'Issue', 'History']
const TONES: Readonly<Record<EntryStatus['state'], string>> = {
  expired: 'bad',
  expiring: 'warn',
  recovered: 'good',
  live: 'muted'
}

export interface ListFacts {
  readonly written: ReadonlyMap<Entry, string>
  readonly unmatched: ReadonlyMap<Entry, string>
  readonly repository?: string
  readonly now: Date
}

/** The keys of the tests whose latest failure a live entry covers. */
export function coveredTests(statuses: readonly EntryStatus[]): Set<string> {
  const live = statuses.filter(status => status.state !== 'expired')
  return new Set(
    live.flatMap(({entry, testHistories}) =>
      testHistories.filter(testHistory => covers(entry, testHistory)).map(keyOfTest)
    )
  )
}

/** History keeps only the start of a failure, so the gate's own verdict counts too. */
function covers({when}: Entry, {recent: [latest], causes}: TestHistory): boolean {
  if (when === undefined || latest?.verdict === 'quarantined') return true
  const cause = causes.find(({signature}) => signature === latest?.signature) ?? causes[0]
  return normalise(cause?.text ?? '').includes(normalise(when))
}

export function renderQuarantine(statuses: readonly EntryStatus[], facts: ListFacts): Html {
  if (statuses.length === 0) return html`<p>No test is quarantined.</p>`
  const rows = statuses
    .toSorted((a, b) => Math.sign(a.daysLeft - b.daysLeft) || 0)
    .map(status => cellsOf(status, facts).map((cell, index) => html`<td data-column="${COLUMNS[index]}">${cell}</td>`))
  return html`<table class="entries">
    <thead><tr>${COLUMNS.map(column => html`<th>${column}</th>`)}</tr></thead>
    <tbody>${rows.map(cells => html`<tr>${cells}</tr>`)}</tbody>
  </table>`
}

function cellsOf(
  {entry, state, daysLeft, testHistories}: EntryStatus,
  {written, unmatched, repository, now}: ListFacts
): Content[] {
  const muted = (text: string): Html => html`<span class="muted">${text}</span>`
  const [since, missing] = [written.get(entry), unmatched.get(entry)]
  const issueUrl = repository && /^\d+$/.test(entry.issue ?? '') ? `${repository}/issues/${entry.issue}` : entry.issue
  return [
    html`${nameOf(entry)}
      ${entry.suite && html`<small>in the suite <code>${entry.suite}</code></small>`}
      ${entry.when && html`<small>when <code>${entry.when}</code></small>`}
      ${entry.reason && html`<small class="muted">${entry.reason}</small>`}
      ${missing && html`<small class="warn">This entry ${missing}</small>`}`,
    html`<span class="badge ${TONES[state]}">${state}</span>${missing && html` <span class="badge warn">names no test</span>`}`,
    entry.owner ?? muted('nobody'),
    since ? plural(Math.max(0, daysBetween(since, now.getTime())), 'day') : muted('unknown'),
    entry.until ? html`${entry.until} <small class="muted">${relativeDay(daysLeft)}</small>` : muted('never'),
    entry.issue ? link(issueUrl, issueOf(entry)) : muted('none'),
    testHistories.length > 0 ? renderRecord(testHistories) : muted('no failure recorded')
  ]
}

function renderRecord(testHistories: readonly TestHistory[]): Html {
  const total = (key: 'flakes' | 'failures'): number => sum(testHistories.map(testHistory => testHistory[key]))
  return html`<details><summary>${plural(total('flakes'), 'flake')}, ${plural(total('failures'), 'failure')}</summary>
    <ul>${testHistories.slice(0, SHOWN_TESTS).map(testHistory => html`<li>${linkTo(testHistory)}</li>`)}
    ${testHistories.length > SHOWN_TESTS && html`<li>and ${testHistories.length - SHOWN_TESTS} more</li>`}</ul></details>`
}

export function renderReleasable(statuses: readonly EntryStatus[]): Html {
  const ready = statuses.filter(
    ({testHistories}) =>
      testHistories.length > 0 && testHistories.every(testHistory => testHistory.state === 'recovered')
  )
  if (ready.length === 0) return html`<p>No quarantined test has had enough clean runs yet.</p>`
  const items = ready.map(
    ({entry, testHistories}) => html`<li>${nameOf(entry)} <span class="muted">(${placeOf(entry)})</span>:
      ${plural(
        testHistories.reduce((least, testHistory) => Math.min(least, testHistory.cleanRuns), Infinity),
        'clean run'
      )} in a row.
      ${entry.source === INLINE ? html`Take it out of the <code>quarantine</code> input.` : html`<pre>${removal(entry)}</pre>`}</li>`
  )
  return html`<p class="muted">These have passed so often that their flake would have shown by now, with 95% confidence.</p><ul>${items}</ul>`
}

/** The command that removes this entry and no other. */
function removal(entry: Entry): string {
  const name = nameOf(entry)
  const flags = [
    '--exact',
    ...(entry.pattern === undefined ? [] : ['--pattern']),
    ...(['suite', 'when'] as const).flatMap(key => (entry[key] === undefined ? [] : [`--${key}=${entry[key]}`])),
    ...(entry.source === DEFAULTS['quarantine-file'] ? [] : [`--quarantine-file=${entry.source}`])
  ]
  return quoteWords(['flakegate', 'quarantine', 'remove', ...flags, ...(name.startsWith('-') ? ['--'] : []), name])
}
