// Failures that several tests share, and runs in which very many failed.
import {type CauseGroup, groupByCause} from '../../history/groups.ts'
import type {MassFailure, TestHistory} from '../../history/test-history.ts'
import {placeOfOccurrence} from '../../history/wording.ts'
import {type Html, html, link} from '../../markup/html.ts'
import {plural} from '../../system/text.ts'
import {linkTo} from './test-history.ts'
import {addressOf} from './view.ts'

const OPEN_GROUPS = 10
const MOST_GROUPS = 100
const TESTS_A_GROUP = 20
const MOST_MASS_FAILURES = 10

export function renderCauses(testHistories: readonly TestHistory[], massFailures: readonly MassFailure[]): Html {
  const groups = groupByCause(testHistories)
  const rest = groups.slice(OPEN_GROUPS, MOST_GROUPS)
  const opening = 'Failures with the same message and location, once times, ids and addresses are left out.'
  return html`<p class="muted">${groups.length > 0 ? opening : 'No test is flaky or failing.'}</p>
    ${groups.slice(0, OPEN_GROUPS).map(renderGroup)}
    ${rest.length > 0 && html`<details class="more"><summary>The next ${rest.length} of ${plural(groups.length, 'cause')}</summary>${rest.map(renderGroup)}</details>`}
    ${massFailures.length > 0 && html`<h3>Runs in which very many tests failed</h3><ul>${massFailures.slice(0, MOST_MASS_FAILURES).map(renderMassFailure)}</ul>`}`
}

function renderGroup({text, count, testHistories}: CauseGroup): Html {
  const more = testHistories.length - TESTS_A_GROUP
  return html`<details class="cause">
    <summary><strong>${plural(testHistories.length, 'test')}</strong>, ${plural(count, 'time')}: <code>${text || '(no message)'}</code></summary>
    <ul>${testHistories.slice(0, TESTS_A_GROUP).map(testHistory => html`<li>${linkTo(testHistory)}</li>`)}
    ${more > 0 && html`<li><a href="${addressOf({find: text})}">and ${more} more</a></li>`}</ul>
  </details>`
}

function renderMassFailure(run: MassFailure): Html {
  const change = placeOfOccurrence(run)
  return html`<li>${link(run.runUrl, run.at.slice(0, 16).replace('T', ' '))}: ${plural(run.failures, 'test')} in ${run.label}${change && `, ${change}`},
    most often with <code>${run.text || '(no message)'}</code></li>`
}
