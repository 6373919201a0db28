import script from 'inline:./browser.ts'
import style from 'inline:./dashboard.css'
import base from 'inline:../../markup/base.css'
import {rankByRecentCost} from '../../history/activity.ts'
import {timeOf} from '../../history/calendar.ts'
import type {FullHistory} from '../../history/test-history.ts'
import {type Html, html, link, renderPage} from '../../markup/html.ts'
import type {Entry} from '../../quarantine/entry.ts'
import {entryStatuses} from '../../quarantine/status.ts'
import {unmatchedEntries} from '../../quarantine/unmatched.ts'
import {plural} from '../../system/text.ts'
import {renderCauses} from './causes.ts'
import {renderFigures} from './figures.ts'
import {coveredTests, renderQuarantine, renderReleasable} from './quarantine.ts'
import {renderRanking} from './ranking.ts'
import {renderTrend} from './trend.ts'

export interface Dashboard {
  readonly history: FullHistory
  readonly entries: readonly Entry[]
  /** The day on which each entry was written, where git knows. */
  readonly written: ReadonlyMap<Entry, string>
  readonly now: Date
}

type PageSection = readonly [id: string, title: string, content: Html]

export function renderDashboard({history, entries, written, now}: Dashboard): string {
  const {repository, days} = history
  const {runs, dropped} = history.content
  const tests = rankByRecentCost(history, now)
  const statuses = entryStatuses(entries, history, now)
  const unmatched = unmatchedEntries(entries, history, now)
  const running = tests.filter(test => !test.retired).map(test => test.testHistory)
  const quarantine: PageSection = [
    'quarantine',
    'Quarantine',
    renderQuarantine(statuses, {written, unmatched, repository, now})
  ]
  const sections: readonly PageSection[] =
    runs === 0
      ? [quarantine]
      : [
          ['trend', 'Flake rate', renderTrend(days, now)],
          ['tests', 'Tests by cost', renderRanking(tests, {quarantined: coveredTests(statuses), repository, now})],
          ['causes', 'Causes', renderCauses(running, history.massFailures)],
          quarantine,
          ['release', 'Ready to release', renderReleasable(statuses)]
        ]
  const opening =
    runs === 0
      ? html`<p class="direction"><strong>There is no history yet.</strong> No run is recorded in this store. If your jobs have run Flakegate, check that they and this page use the same <code>store</code>.</p>`
      : renderFigures(days, tests, statuses.filter(status => status.state !== 'expired').length, now)
  const name = repository?.split('/').slice(-2).join('/')
  const body = html`<header>
      <h1>Flaky tests${name && html` in ${link(repository, name)}`}</h1>
      <nav class="controls" aria-label="Sections">
        <span class="muted">As of ${timeOf(now.getTime()).slice(0, 16).replace('T', ' ')} UTC</span>
        ${sections.map(([id, title]) => html`<a href="#${id}">${title}</a>`)}
      </nav>
    </header>
    <main>
      ${opening}
      ${dropped !== undefined && html`<p class="warn">The store was full, and ${plural(dropped, 'test')} had to be dropped from it.</p>`}
      ${sections.map(([id, title, content]) => html`<section id="${id}" tabindex="-1"><h2>${title}</h2>${content}</section>`)}
    </main>`
  return renderPage({title: `Flaky tests${name ? ` in ${name}` : ''}`, styles: [base, style], script, body})
}
