// The top of the dashboard: whether things are getting better, how many tests are in each state, and what failed CI.
import {PERIOD_DAYS} from '../../history/activity.ts'
import type {Fault} from '../../history/format.ts'
import {formatRate} from '../../history/statistics.ts'
import {type Content, type Html, html} from '../../markup/html.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import {formatSeconds, plural} from '../../system/text.ts'
import {renderCounts} from './parts.ts'
import {describeScope, type Period, periodEnding, type Scope, totalOf} from './scope.ts'
import {addressOf} from './view.ts'

const FAULTS: Readonly<Record<Fault['kind'], string>> = {
  'set-up': "The script's set-up",
  hang: 'Tests that hung',
  flaky: 'Tests that passed on a retry',
  quarantined: 'Failures that quarantine hid',
  failed: 'Tests that stayed failed',
  'tear-down': "The script's tear-down",
  other: 'No test: a build error, an incomplete run or the like',
  any: 'Any of these'
}

/** The period before, if it can be compared with this one; otherwise why not. */
function periodBefore(scope: Scope, current: Period): Period | string {
  const last = periodEnding(scope, PERIOD_DAYS)
  if (scope.job && scope.undetailed.some(Boolean)) return 'An older release did not count runs by job'
  const later = scope.days.filter(({date}) => date > last.from)
  if (totalOf(later, 'runs') >= scope.runs) return `History starts on ${scope.days[0]?.date}`
  if (last.runs === 0) return `The ${PERIOD_DAYS} days before have no runs`
  return current.countsHidden && last.countsHidden ? last : 'An older release did not count what quarantine hid'
}

/** A change is claimed only where the 95% intervals of the two rates do not overlap. */
function renderDirection(scope: Scope, current: Period, last: Period | string): Html {
  if (current.runs === 0) return html`No run is recorded for ${describeScope(scope)}.`
  const share = `In ${describeScope(scope)}, ${shareOf(current)} of ${plural(current.runs, 'run')} had a flake or a failure that quarantine hid`
  if (typeof last === 'string') return html`${share}. ${last}, so there is no comparison.`
  const [tone, word] =
    current.rate.high < last.rate.low
      ? ['good', 'Getting better']
      : current.rate.low > last.rate.high
        ? ['bad', 'Getting worse']
        : ['', 'No clear change']
  return html`<strong class="${tone}">${word}.</strong> ${share}, against ${shareOf(last)} of ${last.runs} in the ${PERIOD_DAYS} days before.`
}

const shareOf = ({rate, countsHidden}: Period): string => `${countsHidden ? '' : 'at least '}${formatRate(rate.value)}`

export function renderFigures(scope: Scope, liveEntries: number): Html {
  const {job, undetailed} = scope
  const current = periodEnding(scope, 0)
  const last = periodBefore(scope, current)
  const tile = (href: string | undefined, value: Content, what: string, before?: string): Html => {
    const content = html`<strong>${value}</strong> ${what}${before && html` <small>${before} in the ${PERIOD_DAYS} days before</small>`}`
    return html`<li>${href ? html`<a href="${href}">${content}</a>` : html`<span>${content}</span>`}</li>`
  }
  const compared = (href: string, what: string, figure: (period: Period) => string): Html =>
    tile(href, current.runs > 0 ? figure(current) : '–', what, typeof last === 'string' ? undefined : figure(last))
  const tests = [...scope.tests.values()].filter(({testHistory}) => !isScriptPart(testHistory))
  const inState = (state: string): Html => {
    const count = tests.filter(({states}) => states[0] === state).length
    const href = count > 0 ? addressOf({state, job}) : undefined
    return tile(href, count, `${state} ${count === 1 ? 'test' : 'tests'} now`)
  }
  return html`<p class="direction">${renderDirection(scope, current, last)}</p>
    ${job && undetailed[0] > 0 && html`<p class="warn">This leaves out what an older release recorded without its job: ${plural(undetailed[0], 'run')} of all jobs.</p>`}
    <ul class="figures">
      ${compared('#trend', 'of runs had a flake or a hidden failure', shareOf)}
      ${compared('#faults', 'lost to reruns and hangs', period => formatSeconds(period.rerunSeconds))}
      ${['flaky', 'order-dependent', 'broken'].map(inState)}
      ${tile('#quarantine', liveEntries, `live quarantine ${liveEntries === 1 ? 'entry' : 'entries'}${job && ', for all jobs'}`)}
    </ul>`
}

export function renderFaults(scope: Scope): Html {
  const [undetailed] = scope.undetailed
  const runs = periodEnding(scope, 0).runs - (scope.job ? 0 : undetailed)
  const omission =
    undetailed > 0 &&
    html`<p class="warn">This leaves out ${plural(undetailed, 'run')} of all jobs that an older release recorded without this detail.</p>`
  const subject = `${plural(runs, 'run')} of ${describeScope(scope)}`
  if (runs === 0) return omission || html`<p>No run is recorded for ${describeScope(scope)}.</p>`
  if (scope.faults.length === 0) return html`<p>Nothing failed in ${subject}.</p>${omission}`
  const rows = scope.faults
    .toSorted((a, b) => Number(a.kind === 'any') - Number(b.kind === 'any') || b.seconds - a.seconds || b.runs - a.runs)
    .map(({kind, runs, blocked, seconds}) => [
      FAULTS[kind],
      runs,
      blocked,
      kind === 'other' ? 'not measured' : formatSeconds(seconds)
    ])
  return html`<p class="muted">In ${subject}, as each was judged at the time. One run can be in several rows.</p>${omission}
    ${renderCounts(['What failed', 'Runs', 'Blocked', 'Time lost'], rows.slice(0, -1), rows.at(-1))}`
}
