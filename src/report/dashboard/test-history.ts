// One test on the dashboard: its row, which opens on its history.
import {PERIOD_DAYS, type Ranked} from '../../history/activity.ts'
import {dayOf, daysBetween} from '../../history/calendar.ts'
import {describeRecipe} from '../../history/recipe-wording.ts'
import {formatInterval} from '../../history/statistics.ts'
import {keyOfTest} from '../../history/stored-names.ts'
import type {FailingJob, Occurrence, TestHistory} from '../../history/test-history.ts'
import {explainState, placeOfOccurrence} from '../../history/wording.ts'
import {type Html, html, link} from '../../markup/html.ts'
import {formatSeconds, plural} from '../../system/text.ts'
import {addressOf} from './view.ts'

const CELL = 6
const TONES: Readonly<Record<string, string>> = {
  flaky: 'warn',
  'order-dependent': 'warn',
  broken: 'bad',
  recovered: 'good'
}

export interface RowContext {
  /** The keys of the tests whose latest failure a live entry covers. */
  readonly quarantined: ReadonlySet<string>
  readonly repository?: string
  readonly now: Date
}

export const linkTo = (testHistory: TestHistory): Html =>
  html`<a href="${addressOf({test: keyOfTest(testHistory)})}">${testHistory.id}</a>`

export function statesOf({testHistory, retired}: Ranked, {quarantined}: RowContext): string[] {
  return [retired ? 'retired' : testHistory.state, ...(quarantined.has(keyOfTest(testHistory)) ? ['quarantined'] : [])]
}

export function renderTest(test: Ranked, around: RowContext): Html {
  const {testHistory, retired} = test
  const {flakes, failures, runs, rate, recipe, failingJobs = []} = testHistory
  const failing = !retired && failingJobs.length > 0
  const state = retired
    ? `It last ran on ${testHistory.lastRun}, so it was probably deleted or renamed.`
    : failing && testHistory.state !== 'order-dependent'
      ? ''
      : explainState({...testHistory, failsOnDefault: undefined})
  return html`<details class="test" id="test=${keyOfTest(testHistory)}">
    <summary class="columns">
      <span class="name"><span>${testHistory.name}</span> <small class="muted">${testHistory.classname || testHistory.suite}</small></span>
      <span>${statesOf(test, around).map(word => html`<span class="badge ${TONES[word] ?? 'muted'}">${word}</span> `)}</span>
      <span class="number">${formatSeconds(test.rerunSeconds)}<span class="unit"> of reruns</span></span>
      <span class="number">${flakes} / ${runs}<span class="unit"> runs flaked</span></span>
      ${renderStrip(testHistory, around.now)}
    </summary>
    <div class="test-history">
      ${failing && html`<p>It fails on the default branch now:</p><ul>${failingJobs.map(job => renderFailing(job, around.repository))}</ul>`}
      <p>${state} In all, ${plural(flakes, 'flake')} and ${plural(failures, 'failure')} in ${plural(runs, 'run')}:
        a flake rate of ${formatInterval(rate)}, and ${formatSeconds(testHistory.rerunSeconds)} of reruns.
        It first failed on ${dayOf(testHistory.firstSeen)}, and last on ${dayOf(testHistory.lastSeen)}.</p>
      <p>Id: <code>${testHistory.id}</code></p>
      <h3>Causes</h3>
      <ul>${testHistory.causes.map(({count = 1, text}) => html`<li>${plural(count, 'time')}: <code>${text || '(no message)'}</code></li>`)}</ul>
      ${recipe && html`<h3>Recipe</h3><p>${describeRecipe(recipe)}</p>${recipe.command && html`<p><code>${recipe.command}</code></p>`}`}
      <h3>Recent</h3>
      <ul>${testHistory.recent.slice(0, 10).map(renderOccurrence)}</ul>
      <h3>By job</h3>
      ${renderJobs(testHistory)}
    </div>
  </details>`
}

function renderFailing({label, runs = 1, commit, since = ''}: FailingJob, repository: string | undefined): Html {
  const first =
    commit &&
    html`${link(repository && `${repository}/commit/${commit}`, html`<code>${commit.slice(0, 7)}</code>`)} on `
  return html`<li>in ${label}, ${runs > 1 ? `${runs} runs in a row` : 'its last run'}, since ${first}${dayOf(since)}</li>`
}

function renderJobs({labels}: TestHistory): Html {
  const rows = Object.entries(labels)
    .sort(([, a], [, b]) => b.flakes + b.failures - (a.flakes + a.failures))
    .map(([label, {flakes, failures, runs, rerunSeconds = 0}]) => {
      const numbers = [flakes, failures, runs, formatSeconds(rerunSeconds)]
      return html`<tr><td>${label}</td>${numbers.map(number => html`<td>${number}</td>`)}</tr>`
    })
  return html`<table class="counts">
    <thead><tr><th>Job</th><th>Flakes</th><th>Failures</th><th>Runs</th><th>Reruns</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`
}

function renderOccurrence(one: Occurrence): Html {
  const change = placeOfOccurrence(one)
  return html`<li>${link(one.runUrl, one.at.slice(0, 16).replace('T', ' '))}: ${one.verdict} in ${one.label}${change && `, ${change}`}
    ${one.artifactUrl && html`(${link(one.artifactUrl, 'evidence')})`}</li>`
}

/** Flakes stand above the line and failures hang below it, so that colour is not needed. */
function renderStrip({days = []}: TestHistory, now: Date): Html {
  const shown = days
    .map(day => ({...day, column: PERIOD_DAYS - 1 - Math.max(0, daysBetween(day.date, now.getTime()))}))
    .filter(day => day.column >= 0)
  const bar = (tone: string, date: string, column: number, count: number, noun: string): Html | false => {
    const height = Math.min(11, 3 + 2 * count)
    const y = noun === 'flake' ? 11 - height : 13
    return (
      count > 0 &&
      html`<rect class="${tone}" x="${column * CELL}" y="${y}" width="${CELL - 1}" height="${height}"><title>${date}: ${plural(count, noun)}</title></rect>`
    )
  }
  const daysWith = (key: 'flakes' | 'failures'): string => plural(shown.filter(day => day[key] > 0).length, 'day')
  return html`<svg class="strip" viewBox="0 0 ${PERIOD_DAYS * CELL} 24" role="img"
      aria-label="Of the last ${PERIOD_DAYS} days, it flaked on ${daysWith('flakes')} and failed on ${daysWith('failures')}">
    <path d="M0 12H${PERIOD_DAYS * CELL}" stroke-dasharray="${CELL - 1} 1"/>
    ${shown.map(({date, column, flakes, failures}) => [bar('warn', date, column, flakes, 'flake'), bar('bad', date, column, failures, 'failure')])}
  </svg>`
}
