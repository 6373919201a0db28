import {withoutTime} from '../../diagnosis/log-line.ts'
import type {StudiedFailure} from '../../diagnosis/model.ts'
import {type Content, html} from '../../markup/html.ts'
import {shownName} from '../../results/test.ts'
import {firstLine, shorten} from '../../system/text.ts'
import {failures as failedAttempts} from '../attempts.ts'
import {NO_LEAD} from '../leads.ts'
import {addressOf} from './address.ts'
import {renderLead, TONES} from './parts.ts'

/** Every test at a glance. */
export function renderOverview(failures: readonly StudiedFailure[]): Content {
  if (failures.length === 0) return false
  const rows = failures.map(({test, owner, leads}, index) => {
    const [failure] = failedAttempts(test)
    const message = firstLine(failure?.message ?? '') || firstLine(failure?.detail ?? '')
    const [best] = leads ?? []
    const none = leads ? NO_LEAD : 'Leads were not looked for in this test.'
    return html`<tr>
      <th scope="row"><span class="badge ${TONES[test.verdict]}">${test.verdict}</span>
      <a href="${addressOf({test: index})}">${shorten(shownName(test), 200)}</a>
      ${owner && html`<span class="owner muted">owner ${owner}</span>`}</th>
      <td class="message"><div class="clamp">${shorten(message, 300)}</div></td>
      <td><div class="clamp">${best ? renderLead({...best, quote: best.quote && shorten(withoutTime(best.quote), 700)}) : html`<span class="muted">${none}</span>`}</div></td>
      </tr>`
  })
  return html`<table class="overview" aria-label="Tests">
    <colgroup><col><col><col></colgroup>
    <thead><tr><th scope="col">Test</th><th scope="col">Failure</th><th scope="col">Best lead</th></tr></thead>
    <tbody>${rows}</tbody></table>`
}
