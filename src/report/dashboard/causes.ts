// Failures that several tests share, and runs in which very many failed.
import type {Cause, MassFailure} from '../../history/test-history.ts'
import {type Html, html} from '../../markup/html.ts'
import {groupBy} from '../../system/collections.ts'
import {plural} from '../../system/text.ts'
import {linkTo, renderList, renderRun} from './parts.ts'
import {describeScope, periodEnding, type Scope, type ScopedTest, totalOf} from './scope.ts'
import {addressOf} from './view.ts'

const OPEN_GROUPS = 10
const MOST_GROUPS = 100
const TESTS_A_GROUP = 20
const MOST_MASS_FAILURES = 10

/** A test's failures with one cause in the period. Without `count`, history does not tell which cause they had. */
interface Share {
  readonly test: ScopedTest
  readonly cause: Cause
  readonly count?: number
}

export function causesOf(test: ScopedTest): Share[] {
  const {days, testHistory} = test
  if (!days || days.some(day => day.signature === undefined)) return testHistory.causes.map(cause => ({test, cause}))
  return testHistory.causes.flatMap(cause => {
    const own = days.filter(day => day.signature === cause.signature)
    return own.length > 0 ? {test, cause, count: totalOf(own, 'flakes') + totalOf(own, 'failures')} : []
  })
}

export function renderCauses(scope: Scope, allMassFailures: readonly MassFailure[]): Html {
  const {job} = scope
  const shares = [...scope.tests.values()].flatMap(causesOf)
  const groups = [...groupBy(shares, ({cause}) => cause.signature).values()].sort(
    (a, b) => b.length - a.length || totalOf(b, 'count') - totalOf(a, 'count')
  )
  const shown = groups.slice(0, MOST_GROUPS).map(group => renderGroup(group, job))
  const {from} = periodEnding(scope, 0)
  const massFailures = allMassFailures.filter(run => run.at >= from && (!job || run.label === job))
  const opening = `Failures of ${describeScope(scope)}, with the same message and location once times, ids and addresses are left out.`
  return html`<p class="muted">${groups.length > 0 ? opening : `No test is listed for ${describeScope(scope)}.`}</p>
    ${shares.some(({count}) => count === undefined) && html`<p class="warn">Where no count is given, history does not tell when or in which job a test had that cause.</p>`}
    ${shown.slice(0, OPEN_GROUPS)}
    ${shown.length > OPEN_GROUPS && html`<details class="more"><summary>The next ${shown.length - OPEN_GROUPS} of ${plural(groups.length, 'cause')}</summary>${shown.slice(OPEN_GROUPS)}</details>`}
    ${renderList('The latest runs in which very many tests failed', massFailures.slice(0, MOST_MASS_FAILURES), renderMassFailure)}`
}

function renderGroup(group: readonly Share[], job: string): Html {
  const {text, signature} = (group[0] as Share).cause
  const more = group.length - TESTS_A_GROUP
  const times = group.every(({count}) => count !== undefined) && `, ${plural(totalOf(group, 'count'), 'time')}`
  return html`<details class="cause">
    <summary><strong>${plural(group.length, 'test')}</strong>${times}: <code>${text || '(no message)'}</code></summary>
    <ul>${group.slice(0, TESTS_A_GROUP).map(({test}) => html`<li>${linkTo(test.testHistory, job)}</li>`)}
    ${more > 0 && html`<li><a href="${addressOf({job, cause: signature, rows: `${group.length}`})}">and ${more} more</a></li>`}</ul>
  </details>`
}

function renderMassFailure(run: MassFailure): Html {
  return html`${renderRun(run, plural(run.failures, 'test'))}, most often with <code>${run.text || '(no message)'}</code>`
}
