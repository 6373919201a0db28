// One test on the dashboard: its row, which opens on its history.
import {PERIOD_DAYS} from '../../history/activity.ts'
import {dayOf, daysBetween} from '../../history/calendar.ts'
import type {ProofEntry, TestDay} from '../../history/format.ts'
import {describeRecipe} from '../../history/recipe-wording.ts'
import {formatInterval, wilson} from '../../history/statistics.ts'
import type {Cause, FailingJob, Occurrence, TestHistory} from '../../history/test-history.ts'
import {explainState, placeOfOccurrence} from '../../history/wording.ts'
import {type Content, type Html, html, link} from '../../markup/html.ts'
import {isHang} from '../../results/hang.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import {groupBy} from '../../system/collections.ts'
import {formatSeconds, plural} from '../../system/text.ts'
import {renderCounts, renderList, renderRun} from './parts.ts'
import {hiddenIn, type Scope, type ScopedTest, totalOf} from './scope.ts'

const CELL = 6
const TONES: Readonly<Record<string, string>> = {
  flaky: 'warn',
  'order-dependent': 'warn',
  broken: 'bad',
  new: 'bad',
  recovered: 'good',
  'fix proved': 'good'
}
const PROOFS: Readonly<Record<ProofEntry['outcome'], string>> = {
  proved: 'proved.',
  refuted: 'it still failed.',
  open: 'nothing failed, but the runs were too few.'
}

export const tallyIn = (testHistory: TestHistory, job: string): TestHistory['labels'][string] =>
  (job && testHistory.labels[job]) || testHistory

function renderCells({states}: ScopedTest, [seconds, flakes, failures]: readonly Content[], last: Html): Html {
  const number = (value: Content, unit: string): Html =>
    html`<span class="number"><span class="unit">${unit} </span>${value}</span>`
  return html`<span>${states.map(word => html`<span class="badge ${TONES[word] ?? 'muted'}">${word}</span> `)}</span>
    ${number(seconds, 'time lost')}${number(flakes, 'flakes')}${number(failures, 'failures')}${last}`
}

export function renderRecentCells(test: ScopedTest, {now}: Scope): Html {
  const {days} = test
  if (!days) return renderCells(test, ['–', '–', '–'], html`<small>not counted by job</small>`)
  const hidden = hiddenIn(days) ?? 0
  const failures = html`${totalOf(days, 'failures')}${hidden > 0 && html` <small>${hidden} hidden</small>`}`
  const numbers = [formatSeconds(totalOf(days, 'rerunSeconds')), totalOf(days, 'flakes'), failures]
  return renderCells(test, numbers, renderStrip(days, now))
}

export function renderAllTimeCells(test: ScopedTest, {job}: Scope): Html {
  const {rerunSeconds, flakes, failures, runs} = tallyIn(test.testHistory, job)
  const rate = html`<span>${formatInterval(wilson(flakes, runs))} <small>of ${plural(runs, 'run')}</small></span>`
  return renderCells(test, [formatSeconds(rerunSeconds), flakes, failures], rate)
}

export function renderTest(test: ScopedTest, all: Scope, repository: string | undefined): Html {
  const {testHistory, states, beganOn} = test
  const {flakes, failures, runs, rate, recipe, searched, began, proofs = [], failingJobs} = testHistory
  const retired = states[0] === 'retired'
  const state = retired
    ? `It last ran on ${testHistory.lastRun}, so it was probably deleted or renamed.`
    : failingJobs.length > 0 && testHistory.state !== 'order-dependent'
      ? ''
      : explainState({...testHistory, failsOnDefault: undefined})
  return html`<details class="test" id="test=${testHistory.key}">
    <summary class="columns">
      <span class="name"><span>${testHistory.name}</span> <small>${isScriptPart(testHistory) ? "the step's script" : testHistory.classname || testHistory.suite}</small></span>
      <span class="cells">${renderRecentCells(test, all)}</span>
    </summary>
    <div class="test-history">
      ${!retired && renderList('On the default branch', failingJobs, job => renderFailing(job, repository))}
      <p>${state} In all jobs and all time, ${plural(flakes, 'flake')} and ${plural(failures, 'failure')} in ${plural(runs, 'run')}:
        a flake rate of ${formatInterval(rate)}, and ${formatSeconds(testHistory.rerunSeconds)} lost.
        It first failed on ${dayOf(testHistory.firstSeen)}, and last on ${dayOf(testHistory.lastSeen)}.</p>
      ${(began || states.includes('new')) && html`<p>It began to flake${beganOn && ` on ${beganOn}`}${began && html`, probably with a commit in ${link(began.url, html`<code>${began.after.slice(0, 7)}...${began.firstFlake.slice(0, 7)}</code>`)}`}.</p>`}
      <p>Id: <code>${testHistory.id}</code></p>
      ${renderList('Causes, all time', testHistory.causes, cause => renderCause(cause, isScriptPart(testHistory)))}
      ${searched && html`<h3>Recipe</h3><p>${recipe ? describeRecipe(recipe) : `The search on ${dayOf(searched.at)} found no delay that makes it fail.`}</p>`}
      ${recipe?.command && html`<pre>${recipe.command}</pre>`}
      ${renderList('Claimed fixes', proofs, proof => renderProof(proof, repository))}
      ${renderList('Latest failures', testHistory.recent.slice(0, 10), renderOccurrence)}
      <h3>By job, all time</h3>
      ${renderJobs(testHistory)}
    </div>
  </details>`
}

function renderFailing({label, runs, commit, since, last, ranWithout}: FailingJob, repository?: string): Html {
  if (ranWithout) return html`It failed in ${label} on ${dayOf(last)}, and that job has run without it since.`
  const first =
    commit &&
    html`${link(repository && `${repository}/commit/${commit}`, html`<code>${commit.slice(0, 7)}</code>`)} on `
  return html`It failed the last ${runs > 1 ? `${runs} runs` : 'run'} of ${label}, from ${first}${dayOf(since)} to ${dayOf(last)}.`
}

/** A hang's stacks and a script's last lines are what there is to go on, so they are given too. */
function renderCause({count, text, facts: {message = '', detail} = {}}: Cause, isScript: boolean): Html {
  return html`${plural(count, 'time')}: <code>${text || '(no message)'}</code>
    ${detail && (isScript || isHang({message})) && html`<pre>${detail}</pre>`}`
}

function renderProof({pullRequest, branch, commit, outcome, text}: ProofEntry, repository: string | undefined): Html {
  const url = repository && pullRequest !== undefined ? `${repository}/pull/${pullRequest}` : undefined
  return html`${link(url, placeOfOccurrence({pullRequest, branch, commit}))}: ${PROOFS[outcome]} ${text}`
}

function renderJobs({labels}: TestHistory): Html {
  const rows = Object.entries(labels)
    .sort(([, a], [, b]) => b.flakes + b.failures - (a.flakes + a.failures))
    .map(([label, {flakes, failures, runs, rerunSeconds = 0}]) => [
      label,
      flakes,
      failures,
      runs,
      formatSeconds(rerunSeconds)
    ])
  return renderCounts(['Job', 'Flakes', 'Failures', 'Runs', 'Time lost'], rows)
}

function renderOccurrence(one: Occurrence): Html {
  return html`${renderRun(one, one.verdict)} ${one.artifactUrl && html`(${link(one.artifactUrl, 'evidence')})`}`
}

/** Flakes stand above the line and failures hang below it, so that colour is not needed. */
function renderStrip(days: readonly TestDay[], now: Date): Html {
  const shown = [...groupBy(days, day => day.date)].map(([date, rows]) => {
    const column = PERIOD_DAYS - 1 - daysBetween(date, now.getTime())
    return {date, column, flakes: totalOf(rows, 'flakes'), failures: totalOf(rows, 'failures')}
  })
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
