// The quarantine list on the dashboard.
import {daysBetween} from '../../history/calendar.ts'
import type {TestHistory} from '../../history/test-history.ts'
import {type Content, type Html, html, link} from '../../markup/html.ts'
import {type Entry, issueOf, nameOf, placeOf} from '../../quarantine/entry.ts'
import {INLINE} from '../../quarantine/load.ts'
import {normalise} from '../../quarantine/names.ts'
import {type EntryStatus, relativeDay} from '../../quarantine/status.ts'
import {DEFAULTS} from '../../settings/inputs.ts'
import {plural, quoteWords} from '../../system/text.ts'
import {linkTo} from './parts.ts'
import {describeScope, hiddenIn, type Scope, totalOf} from './scope.ts'

const SHOWN_TESTS = 5
const COLUMNS = ['Entry', 'State', 'Owner', 'Age', 'Expires', 'Issue', 'Failures']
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
  /** The element for one of `recordParts`. */
  readonly part: (name: string) => Html
}

/** The keys of the tests whose latest failure a live entry covers. */
export function coveredTests(statuses: readonly EntryStatus[]): Set<string> {
  const live = statuses.filter(status => status.state !== 'expired')
  const covered = live.flatMap(({entry, testHistories}) => testHistories.filter(one => covers(entry, one)))
  return new Set(covered.map(({key}) => key))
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
    .map((status, index) => ({status, cells: [...cellsOf(status, facts), facts.part(`entry-${index}`)]}))
    .sort((a, b) => Math.sign(a.status.daysLeft - b.status.daysLeft) || 0)
    .map(({cells}) => cells.map((cell, index) => html`<td data-column="${COLUMNS[index]}">${cell}</td>`))
  return html`${facts.part('entries')}<table class="entries cards">
    <thead><tr>${COLUMNS.map(column => html`<th>${column}</th>`)}</tr></thead>
    <tbody>${rows.map(cells => html`<tr>${cells}</tr>`)}</tbody>
  </table>`
}

function cellsOf({entry, state, daysLeft}: EntryStatus, {written, unmatched, repository, now}: ListFacts): Content[] {
  const muted = (text: string): Html => html`<span class="muted">${text}</span>`
  const [since, missing] = [written.get(entry), unmatched.get(entry)]
  const issueUrl = repository && /^\d+$/.test(entry.issue ?? '') ? `${repository}/issues/${entry.issue}` : entry.issue
  return [
    html`${nameOf(entry)}
      ${entry.suite && html`<small>in the suite <code>${entry.suite}</code></small>`}
      ${entry.when && html`<small>when <code>${entry.when}</code></small>`}
      ${entry.reason && html`<small>${entry.reason}</small>`}
      <small>${lineOf(entry, repository)}</small>`,
    html`${(!missing || state === 'expired') && html`<span class="badge ${TONES[state]}">${state}</span> `}${missing && html`<span class="badge warn">names no test</span>`}`,
    entry.owner ?? muted('nobody'),
    since ? plural(Math.max(0, daysBetween(since, now.getTime())), 'day') : muted('unknown'),
    entry.until ? html`${entry.until} <small>${relativeDay(daysLeft)}</small>` : muted('never'),
    entry.issue ? link(issueUrl, issueOf(entry)) : muted('none')
  ]
}

function lineOf(entry: Entry, repository: string | undefined): Html {
  const inRepository = repository && entry.source !== INLINE && !/^(\/|\w:|\.\.\/)/.test(entry.source)
  const path = entry.source.split('/').map(encodeURIComponent).join('/')
  return link(inRepository ? `${repository}/blob/HEAD/${path}#L${entry.line}` : undefined, placeOf(entry))
}

/** What of the list follows the chosen job, by its element's id. */
export function recordParts(statuses: readonly EntryStatus[], scope: Scope): Record<string, Html> {
  if (statuses.length === 0) return {}
  return Object.fromEntries([
    ['entries-part', html`<p class="muted">Failures, flakes included, are those of ${describeScope(scope)}.</p>`],
    ...statuses.map((status, index) => [`entry-${index}-part`, renderRecord(status, scope)])
  ])
}

function renderRecord({testHistories}: EntryStatus, {tests, job}: Scope): Html {
  const own = testHistories.flatMap(({key}) => tests.get(key) ?? [])
  if (own.length === 0) return html`<span class="muted">none recorded</span>`
  const days = own.flatMap(test => test.days ?? [])
  const [all, hidden] = [totalOf(days, 'flakes') + totalOf(days, 'failures'), hiddenIn(days)]
  const counts = own.every(test => test.days) ? `${all}${hidden ? `, ${hidden} hidden` : ''}` : 'not counted by job'
  return html`<details><summary>${counts}</summary>
    <ul>${own.slice(0, SHOWN_TESTS).map(({testHistory}) => html`<li>${linkTo(testHistory, job)}</li>`)}
    ${own.length > SHOWN_TESTS && html`<li>and ${own.length - SHOWN_TESTS} more</li>`}</ul></details>`
}

/** The entries that have recovered, have expired or name no test, each with the commands that settle it. */
export function renderUpkeep(statuses: readonly EntryStatus[], {unmatched, repository}: ListFacts): Html {
  const items = statuses.flatMap(({entry, state, testHistories}) => {
    const item = (why: string, ...commands: string[]): Html =>
      html`<li>${nameOf(entry)} <span class="muted">(${lineOf(entry, repository)})</span> ${why}
        ${entry.source === INLINE ? html`It is in the <code>quarantine</code> input.` : commands.map(command => html`<pre>${command}</pre>`)}</li>`
    const removal = commandFor(entry, 'remove', '--exact')
    if (unmatched.has(entry)) return item(`${unmatched.get(entry)} Correct it, or remove it.`, removal)
    if (testHistories.length > 0 && testHistories.every(testHistory => testHistory.state === 'recovered')) {
      const clean = testHistories.reduce((least, {cleanRuns}) => Math.min(least, cleanRuns), Infinity)
      const why = `after ${plural(clean, 'clean run')} in a row, its flake would have shown, with 95% confidence.`
      return item(`can be removed: ${why}`, removal)
    }
    if (state !== 'expired') return []
    const extension = commandFor(entry, 'add', '--until=30d')
    return item(`expired on ${entry.until}, and excuses nothing. Remove it, or give it more time.`, removal, extension)
  })
  return items.length > 0
    ? html`<ul>${items}</ul>`
    : html`<p>No entry has recovered or expired, or is known to name no test.</p>`
}

/** A command that applies to this entry and no other. */
function commandFor(entry: Entry, verb: string, flag: string): string {
  const name = nameOf(entry)
  const flags = [
    ...(entry.pattern === undefined ? [] : ['--pattern']),
    flag,
    ...(['suite', 'when'] as const).flatMap(key => (entry[key] === undefined ? [] : [`--${key}=${entry[key]}`])),
    ...(entry.source === DEFAULTS['quarantine-file'] ? [] : [`--quarantine-file=${entry.source}`])
  ]
  return quoteWords(['flakegate', 'quarantine', verb, ...flags, ...(name.startsWith('-') ? ['--'] : []), name])
}
