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
import {hiddenIn, type Scope, type ScopedTest, totalOf} from './scope.ts'
import {addressOf} from './view.ts'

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

export const linkTo = ({key, id}: TestHistory, job: string): Html =>
  html`<a href="${addressOf({job, test: key})}">${id}</a>`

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
  if (!days) return renderCells(test, ['–', '–', '–'], html`<small class="muted">not counted by job</small>`)
  const hidden = hiddenIn(days) ?? 0
  const failures = html`${totalOf(days, 'failures')}${hidden > 0 && html` <small class="muted">${hidden} hidden</small>`}`
  const numbers = [formatSeconds(totalOf(days, 'rerunSeconds')), totalOf(days, 'flakes'), failures]
  return renderCells(test, numbers, renderStrip(days, now))
}

export function renderAllTimeCells(test: ScopedTest, {job}: Scope): Html {
  const {rerunSeconds, flakes, failures, runs} = tallyIn(test.testHistory, job)
  const rate = html`<span>${formatInterval(wilson(flakes, runs))} <small class="muted">of ${plural(runs, 'run')}</small></span>`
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
  const list = (title: string, items: readonly Html[]): Html | false =>
    items.length > 0 && html`<h3>${title}</h3><ul>${items}</ul>`
  return html`<details class="test" id="test=${testHistory.key}">
    <summary class="columns">
      <span class="name"><span>${testHistory.name}</span> <small class="muted">${isScriptPart(testHistory) ? "the step's script" : testHistory.classname || testHistory.suite}</small></span>
      <span class="cells">${renderRecentCells(test, all)}</span>
    </summary>
    <div class="test-history">
      ${
        !retired &&
        list(
          'On the default branch',
          failingJobs.map(job => renderFailing(job, repository))
        )
      }
      <p>${state} In all jobs and all time, ${plural(flakes, 'flake')} and ${plural(failures, 'failure')} in ${plural(runs, 'run')}:
        a flake rate of ${formatInterval(rate)}, and ${formatSeconds(testHistory.rerunSeconds)} lost.
        It first failed on ${dayOf(testHistory.firstSeen)}, and last on ${dayOf(testHistory.lastSeen)}.</p>
      ${(began || states.includes('new')) && html`<p>It began to flake${beganOn && ` on ${beganOn}`}${began && html`, probably with a commit in ${link(began.url, html`<code>${began.after.slice(0, 7)}...${began.firstFlake.slice(0, 7)}</code>`)}`}.</p>`}
      <p>Id: <code>${testHistory.id}</code></p>
      ${list(
        'Causes, all time',
        testHistory.causes.map(cause => renderCause(cause, isScriptPart(testHistory)))
      )}
      ${searched && html`<h3>Recipe</h3><p>${recipe ? describeRecipe(recipe) : `The search on ${dayOf(searched.at)} found no delay that makes it fail.`}</p>`}
      ${recipe?.command && html`<pre>${recipe.command}</pre>`}
      ${list(
        'Claimed fixes',
        proofs.map(proof => renderProof(proof, repository))
      )}
      ${list('Latest failures', testHistory.recent.slice(0, 10).map(renderOccurrence))}
      <h3>By job, all time</h3>
      ${renderJobs(testHistory)}
    </div>
  </details>`
}

function renderFailing(
  {label, runs, commit, since, last, ranWithout}: FailingJob,
  repository: string | undefined
): Html {
  if (ranWithout) return html`<li>It failed in ${label} on ${dayOf(last)}, and that job has run without it since.</li>`
  const first =
    commit &&
    html`${link(repository && `${repository}/commit/${commit}`, html`<code>${commit.slice(0, 7)}</code>`)} on `
  return html`<li>It failed the last ${runs > 1 ? `${runs} runs` : 'run'} of ${label}, from ${first}${dayOf(since)} to ${dayOf(last)}.</li>`
}

/** A hang's stacks and a script's last lines are what there is to go on, so they are given too. */
function renderCause({count, text, facts: {message = '', detail} = {}}: Cause, isScript: boolean): Html {
  return html`<li>${plural(count, 'time')}: <code>${text || '(no message)'}</code>
    ${detail && (isScript || isHang({message})) && html`<pre>${detail}</pre>`}</li>`
}

function renderProof({pullRequest, branch, commit, outcome, text}: ProofEntry, repository: string | undefined): Html {
  const url = repository && pullRequest !== undefined ? `${repository}/pull/${pullRequest}` : undefined
  return html`<li>${link(url, placeOfOccurrence({pullRequest, branch, commit}))}: ${PROOFS[outcome]} ${text}</li>`
}

function renderJobs({labels}: TestHistory): Html {
  const rows = Object.entries(labels)
    .sort(([, a], [, b]) => b.flakes + b.failures - (a.flakes + a.failures))
    .map(([label, {flakes, failures, runs, rerunSeconds = 0}]) => {
      const numbers = [flakes, failures, runs, formatSeconds(rerunSeconds)]
      return html`<tr><td>${label}</td>${numbers.map(number => html`<td>${number}</td>`)}</tr>`
    })
  return html`<table class="counts">
    <thead><tr><th>Job</th><th>Flakes</th><th>Failures</th><th>Runs</th><th>Time lost</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`
}

function renderOccurrence(one: Occurrence): Html {
  const change = placeOfOccurrence(one)
  return html`<li>${link(one.runUrl, one.at.slice(0, 16).replace('T', ' '))}: ${one.verdict} in ${one.label}${change && `, ${change}`}
    ${one.artifactUrl && html`(${link(one.artifactUrl, 'evidence')})`}</li>`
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
