// The list of tests, with the controls that the script brings to life.
import {gzipSync} from 'node:zlib'
import {PERIOD_DAYS, type Ranked} from '../../history/activity.ts'
import {keyOfTest} from '../../history/stored-names.ts'
import {embedJson, type Html, html} from '../../markup/html.ts'
import {unique} from '../../system/collections.ts'
import {plural} from '../../system/text.ts'
import {type RowContext, renderTest, statesOf} from './test-history.ts'
import type {TestRow} from './view.ts'

/** These are in the page itself, and read without the script. */
const PLAIN_ROWS = 200

export function renderRanking(tests: readonly Ranked[], around: RowContext): Html {
  if (tests.length === 0) return html`<p>No test has failed or flaked.</p>`
  const rows = tests.map(test => rowOf(test, around))
  const others = tests
    .slice(PLAIN_ROWS)
    .map((test, index) => ({...rows[PLAIN_ROWS + index], markup: renderTest(test, around).text}))
  const options = (field: 'states' | 'jobs'): Html[] =>
    unique(rows.flatMap(row => row[field]))
      .sort((a, b) => a.localeCompare(b, 'en', {numeric: true}))
      .map(value => html`<option value="${value}">${value}</option>`)
  return html`<p class="muted">By the time that their reruns took in the last ${PERIOD_DAYS} days. Tests that no longer run are retired, and come last.</p>
    <div id="filters" class="controls" hidden>
      <label>Find <input id="find" type="search" placeholder="test, job or failure" autocomplete="off"></label>
      <label>State <select id="state" autocomplete="off"><option value="">all</option>${options('states')}</select></label>
      <label>Job <select id="job" autocomplete="off"><option value="">all</option>${options('jobs')}</select></label>
      <label>Order <select id="order" autocomplete="off">
        <option value="">recent cost</option><option value="cost">all-time cost</option><option value="rate">flake rate</option>
        <option value="flakes">flakes</option><option value="seen">last failure</option>
      </select></label>
      <button id="clear" type="button" hidden>Clear</button>
      <span id="shown" class="muted" role="status"></span>
    </div>
    <div class="columns heading" aria-hidden="true">
      <span>Test</span><span>State</span><span class="number">Reruns, ${PERIOD_DAYS} days</span><span class="number">Flakes / runs</span>
      <span>${PERIOD_DAYS} days: <span class="warn">▲</span> flaked, <span class="bad">▼</span> failed</span>
    </div>
    <div id="ranking">${tests.slice(0, PLAIN_ROWS).map(test => renderTest(test, around))}</div>
    <p><button id="more" type="button" hidden>Show more</button></p>
    ${others.length > 0 && html`<noscript><p>With scripts, this page has ${plural(others.length, 'more test')}.</p></noscript>`}
    ${embedJson('rows', rows.slice(0, PLAIN_ROWS))}
    ${embedJson('more-rows', others.length > 0 ? gzipSync(JSON.stringify(others)).toString('base64') : '')}`
}

function rowOf(test: Ranked, around: RowContext): TestRow {
  const {name, id, classname, suite, causes, labels, rerunSeconds, rate, flakes, lastSeen} = test.testHistory
  const names = [id, name, classname, suite].filter((text, index) => index === 0 || !id.includes(text))
  return {
    key: keyOfTest(test.testHistory),
    states: statesOf(test, around),
    jobs: Object.entries(labels).flatMap(([label, tally]) => (tally.flakes + tally.failures > 0 ? [label] : [])),
    text: [...names, ...causes.map(cause => cause.text)].join('\n').toLowerCase(),
    order: {cost: rerunSeconds, rate: rate.value, flakes, seen: Date.parse(lastSeen)}
  }
}
