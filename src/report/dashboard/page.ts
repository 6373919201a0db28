import script from 'inline:./browser.ts'
import style from 'inline:./dashboard.css'
import base from 'inline:../../markup/base.css'
import {daysBefore, timeOf} from '../../history/calendar.ts'
import {type CauseGroup, groupByCause} from '../../history/groups.ts'
import {formatRate} from '../../history/statistics.ts'
import type {FullHistory, TestStory} from '../../history/story.ts'
import {type Html, html, link, renderPage} from '../../markup/html.ts'
import type {Entry} from '../../quarantine/entry.ts'
import {entryStatuses} from '../../quarantine/status.ts'
import {sum} from '../../system/collections.ts'
import {formatSeconds, plural} from '../../system/text.ts'
import {renderQuarantine, renderReleasable} from './quarantine.ts'
import {linkTo, renderRanking} from './ranking.ts'
import {renderTrend} from './trend.ts'

const RECENT_DAYS = 30
const OPEN_GROUPS = 10

export interface Dashboard {
  readonly history: FullHistory
  readonly entries: readonly Entry[]
  /** The day on which each entry was written, where git knows. */
  readonly written: ReadonlyMap<Entry, string>
  readonly now: Date
}

export function renderDashboard({history, entries, written, now}: Dashboard): string {
  const stories = history.stories()
  const statuses = entryStatuses(entries, history, now)
  const quarantined = new Set(statuses.filter(status => status.state !== 'expired').flatMap(status => status.stories))
  const name = history.repository?.split('/').slice(-2).join('/')
  const sections: readonly (readonly [id: string, title: string, content: Html])[] = [
    ['trend', 'Flake rate', renderTrend(history.days, now)],
    ['tests', 'Tests by cost', renderRanking(stories, quarantined, now)],
    ['causes', 'Causes', renderCauses(stories)],
    ['quarantine', 'Quarantine', renderQuarantine(statuses, written, history.repository, now)],
    ['release', 'Ready to release', renderReleasable(statuses)]
  ]
  const body = html`<header>
      <h1>Flaky tests${name && html` in ${link(history.repository, name)}`}</h1>
      <nav class="controls" aria-label="Sections">
        <span class="muted">As of ${timeOf(now.getTime()).slice(0, 16).replace('T', ' ')} UTC</span>
        ${sections.map(([id, title]) => html`<a href="#${id}">${title}</a>`)}
      </nav>
    </header>
    <main>
      ${renderFigures(history, statuses.filter(status => status.state !== 'expired').length, now)}
      ${sections.map(([id, title, content]) => html`<section id="${id}"><h2>${title}</h2>${content}</section>`)}
    </main>`
  return renderPage({title: `Flaky tests${name ? ` in ${name}` : ''}`, styles: [base, style], script, body})
}

function renderFigures(history: FullHistory, liveEntries: number, now: Date): Html {
  const days = history.days.filter(day => day.date > daysBefore(now.getTime(), RECENT_DAYS))
  const runs = sum(days.map(day => day.runs))
  const flaky = sum(days.map(day => day.flakyRuns))
  const inState = (...states: TestStory['state'][]): number =>
    history.stories().filter(story => states.includes(story.state)).length
  const figures = [
    [runs > 0 ? formatRate(flaky / runs) : '–', `of ${plural(runs, 'run')} had a flake, in ${RECENT_DAYS} days`],
    [formatSeconds(sum(days.map(day => day.rerunSeconds))), `of reruns, in ${RECENT_DAYS} days`],
    [inState('flaky', 'order-dependent'), 'flaky or order-dependent'],
    [inState('broken'), 'broken'],
    [liveEntries, 'in quarantine']
  ]
  return html`<ul class="figures">${figures.map(([value, what]) => html`<li><strong>${value}</strong> ${what}</li>`)}</ul>`
}

function renderCauses(stories: readonly TestStory[]): Html {
  const groups = groupByCause(stories)
  if (groups.length === 0) return html`<p>No test is flaky or failing.</p>`
  const rest = groups.slice(OPEN_GROUPS)
  return html`<p class="muted">Failures with the same message and location, once times, ids and addresses are left out.</p>
    ${groups.slice(0, OPEN_GROUPS).map(renderGroup)}
    ${rest.length > 0 && html`<details><summary>${plural(rest.length, 'more cause')}</summary>${rest.map(renderGroup)}</details>`}`
}

function renderGroup({signature, text, count, stories}: CauseGroup): Html {
  return html`<details class="cause">
    <summary><strong>${plural(stories.length, 'test')}</strong>, ${plural(count, 'time')}: <code>${text || '(no message)'}</code></summary>
    <ul>${stories.map(story => html`<li>${linkTo(story)}</li>`)}</ul>
    <p class="muted">Signature <code>${signature}</code></p>
  </details>`
}
