// The list of tests, with the controls that the script brings to life.
import {PERIOD_DAYS} from '../../history/activity.ts'
import {type Html, html} from '../../markup/html.ts'
import {unique} from '../../system/collections.ts'
import {plural} from '../../system/text.ts'
import {causesOf} from './causes.ts'
import {type Scope, type ScopedTest, totalOf} from './scope.ts'
import {renderAllTimeCells, renderRecentCells, renderTest, tallyIn} from './test-history.ts'
import {ALL_TIME_ORDERS, type RowFigures, type TestRow} from './view.ts'

/** These are in the page itself, and read without the script. */
const PLAIN_ROWS = 200
const RECENT_ORDERS = {'': 'time lost', flakes: 'flakes', began: 'newest flake', seen: 'last failure'}

export const renderOptions = (values: readonly string[]): Html[] =>
  unique(values)
    .sort((a, b) => a.localeCompare(b, 'en', {numeric: true}))
    .map(value => html`<option value="${value}">${value}</option>`)

export function renderRanking([all, ...jobs]: readonly [Scope, ...Scope[]], repository: string | undefined): Html {
  const tests = [...all.tests.values()]
  const states = [all, ...jobs].flatMap(scope => [...scope.tests.values()].flatMap(test => test.states))
  const orders = (names: object, period: string): Html[] =>
    Object.entries(names).map(([value, name]) => html`<option value="${value}">${name}${period}</option>`)
  return html`<p class="muted">Figures of <span id="period">the last ${PERIOD_DAYS} days</span>, in <span id="place">all jobs</span>. Tests that no longer run are retired.</p>
    <div id="filters" class="controls" hidden>
      <label>Find <input id="find" type="search" placeholder="test, job or failure" autocomplete="off"></label>
      <label>State <select id="state" autocomplete="off"><option value="">all</option>${renderOptions(states)}</select></label>
      <label>Order <select id="order" autocomplete="off">${orders(RECENT_ORDERS, '')}${orders(ALL_TIME_ORDERS, ', all time')}</select></label>
      <button id="clear" type="button" hidden>Clear</button>
      <span id="shown" class="muted" role="status"></span>
    </div>
    <p id="cause" hidden>Tests that failed with <code></code></p>
    <div class="columns heading" aria-hidden="true">
      <span>Test</span><span>State</span><span class="number">Time lost</span><span class="number">Flakes</span><span class="number">Failures</span>
      <span id="strips">By day: <span class="warn">▲</span> flaked, <span class="bad">▼</span> failed</span><span id="rates" hidden>Flake rate (95% interval)</span>
    </div>
    <div id="ranking">${tests.slice(0, PLAIN_ROWS).map(test => renderTest(test, all, repository))}</div>
    <p><button id="more" type="button" hidden>Show more</button></p>
    ${tests.length > PLAIN_ROWS && html`<noscript><p>With scripts, this page has ${plural(tests.length - PLAIN_ROWS, 'more test')}.</p></noscript>`}`
}

export function rowsOf(all: Scope, repository: string | undefined): TestRow[] {
  return [...all.tests.values()].map((test, index) => {
    const {key, name, id, classname, suite, causes, labels} = test.testHistory
    const names = [id, name, classname, suite].filter((text, index) => index === 0 || !id.includes(text))
    const jobs = Object.entries(labels).flatMap(([label, tally]) => (tally.flakes + tally.failures > 0 ? [label] : []))
    const text = [...names, ...jobs, ...causes.map(cause => cause.text)].join('\n').toLowerCase()
    return {key, text, markup: index < PLAIN_ROWS ? undefined : renderTest(test, all, repository).text}
  })
}

export function figuresOf(test: ScopedTest, scope: Scope): RowFigures {
  const {states, days = [], beganOn, testHistory} = test
  const {rerunSeconds, flakes, runs} = tallyIn(testHistory, scope.job)
  const seen = scope.job ? days.at(-1)?.date : testHistory.lastSeen
  return {
    states,
    causes: causesOf(test).map(({cause}) => cause.signature),
    order: {
      '': totalOf(days, 'rerunSeconds'),
      flakes: totalOf(days, 'flakes'),
      began: beganOn ? Date.parse(beganOn) : 0,
      seen: seen ? Date.parse(seen) : 0,
      cost: rerunSeconds,
      rate: flakes / Math.max(1, runs)
    },
    recent: renderRecentCells(test, scope).text,
    allTime: renderAllTimeCells(test, scope).text
  }
}
