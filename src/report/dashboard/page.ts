import script from 'inline:./browser.ts'
import style from 'inline:./dashboard.css'
import base from 'inline:../../markup/base.css'
import {gzipSync} from 'node:zlib'
import type {FullHistory} from '../../history/test-history.ts'
import {embedJson, type Html, html, link, renderPage} from '../../markup/html.ts'
import type {Entry} from '../../quarantine/entry.ts'
import {entryStatuses} from '../../quarantine/status.ts'
import {unmatchedEntries} from '../../quarantine/unmatched.ts'
import {plural} from '../../system/text.ts'
import {renderCauses} from './causes.ts'
import {renderFaults, renderFigures} from './figures.ts'
import {minuteOf} from './parts.ts'
import {coveredTests, recordParts, renderQuarantine, renderUpkeep} from './quarantine.ts'
import {figuresOf, renderOptions, renderRanking, rowsOf} from './ranking.ts'
import {type Scope, scopesOf} from './scope.ts'
import {renderTrend} from './trend.ts'
import type {JobData, PageData} from './view.ts'

export interface Dashboard {
  readonly history: FullHistory
  readonly entries: readonly Entry[]
  /** The day on which each entry was written, where git knows. */
  readonly written: ReadonlyMap<Entry, string>
  readonly now: Date
}

type PageSection = readonly [id: string, title: string, content: Html]

export function renderDashboard({history, entries, written, now}: Dashboard): string {
  const {repository} = history
  const {runs, dropped, signatures} = history.content
  const statuses = entryStatuses(entries, history, now)
  const unmatched = unmatchedEntries(entries, history, now)
  const live = statuses.filter(({state, entry}) => state !== 'expired' && !unmatched.has(entry)).length
  const scopes = scopesOf(history, coveredTests(statuses), now)
  const [all, ...jobs] = scopes
  /** What follows the chosen job, by its element's id. */
  const partsOf = (scope: Scope): Record<string, Html> => ({
    'figures-part': renderFigures(scope, live),
    'faults-part': renderFaults(scope),
    'trend-part': renderTrend(scope),
    'causes-part': renderCauses(scope, history.massFailures),
    ...recordParts(statuses, scope)
  })
  const parts = partsOf(all)
  const part = (name: string): Html => html`<div id="${name}-part">${parts[`${name}-part`]}</div>`
  const dataOf = (scope: Scope): JobData => ({
    parts: Object.fromEntries(Object.entries(partsOf(scope)).map(([id, markup]) => [id, markup.text])),
    tests: Object.fromEntries([...scope.tests].map(([key, test]) => [key, figuresOf(test, scope)]))
  })
  const data: PageData = {
    rows: rowsOf(all, repository),
    jobs: scopes.map(scope => [scope.job, dataOf(scope)]),
    causes: Object.fromEntries(signatures.map(({signature, example}) => [signature, example]))
  }
  const facts = {written, unmatched, repository, now, part}
  const quarantine: PageSection = ['quarantine', 'Quarantine', renderQuarantine(statuses, facts)]
  const sections: readonly PageSection[] =
    runs === 0
      ? [quarantine]
      : [
          ['faults', 'What failed CI', part('faults')],
          ['trend', 'Flake rate', part('trend')],
          ['tests', 'Tests', renderRanking(scopes, repository)],
          ['causes', 'Causes', part('causes')],
          quarantine,
          ['upkeep', 'Entries to change', renderUpkeep(statuses, facts)]
        ]
  const opening =
    runs === 0
      ? html`<p class="direction"><strong>There is no history yet.</strong> No run is recorded in this store. If your jobs have run Flakegate, check that they and this page use the same <code>store</code>.</p>`
      : part('figures')
  const name = repository?.split('/').slice(-2).join('/')
  // The data is packed, since a large history would make a page of 50 MB.
  const body = html`<header>
      <h1>Flaky tests${name && html` in ${link(repository, name)}`}</h1>
      <nav class="controls" aria-label="Sections">
        <label id="jobs" hidden>Job <select id="job" autocomplete="off"><option value="">all</option>${renderOptions(jobs.map(({job}) => job))}</select></label>
        <span class="muted">As of ${minuteOf(now.toISOString())} UTC</span>
        ${sections.map(([id, title]) => html`<a href="#${id}">${title}</a>`)}
      </nav>
    </header>
    <main>
      ${opening}
      ${dropped !== undefined && html`<p class="warn">The store was full, and ${plural(dropped, 'test')} had to be dropped from it.</p>`}
      ${sections.map(([id, title, content]) => html`<section id="${id}" tabindex="-1"><h2>${title}</h2>${content}</section>`)}
    </main>
    ${embedJson('data', gzipSync(JSON.stringify(data)).toString('base64'))}`
  return renderPage({title: `Flaky tests${name ? ` in ${name}` : ''}`, styles: [base, style], script, body})
}
