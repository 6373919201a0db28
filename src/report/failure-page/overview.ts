import {withoutTime} from '../../diagnosis/log-line.ts'
import type {StudiedFailure} from '../../diagnosis/model.ts'
import {type Content, html} from '../../markup/html.ts'
import type {ResultProof} from '../../results/result.ts'
import {shorten} from '../../system/text.ts'
import {failures as failedAttempts} from '../attempts.ts'
import {NO_LEAD} from '../leads.ts'
import {leadOf} from '../proofs.ts'
import {addressOf} from './address.ts'
import {renderLead, renderVerdict, titleOf} from './parts.ts'

/** Every test at a glance. */
export function renderOverview(failures: readonly StudiedFailure[]): Content {
  if (failures.length === 0) return false
  const rows = failures.map(({test, owner, leads}, index) => {
    const [failure] = failedAttempts(test)
    const message = failure?.message.trim() || failure?.detail || ''
    const [best] = leads ?? []
    const lead = best && renderLead({...best, quote: best.quote && shorten(withoutTime(best.quote), 700)})
    const excuse = test.verdict === 'quarantined' && test.notes.slice(0, test.reasons?.length).join(' ')
    const none = !excuse && html`<span class="muted">${leads ? NO_LEAD : 'Leads were not looked for.'}</span>`
    return html`<tr>
      <th scope="row">${renderVerdict(test)}
      <a href="${addressOf({test: index})}">${shorten(titleOf(test), 200)}</a>
      ${owner && html`<small>owner ${owner}</small>`}</th>
      <td class="message"><div class="clamp">${shorten(message, 300)}</div></td>
      <td>${excuse && shorten(excuse, 700)}<div class="clamp">${lead ?? none}</div></td>
      </tr>`
  })
  return html`<table class="overview cards" aria-label="Tests">
    <thead><tr><th scope="col">Test</th><th scope="col">Failure</th><th scope="col">Best lead, or why it is excused</th></tr></thead>
    <tbody>${rows}</tbody></table>`
}

export function renderProofs(proofs: readonly ResultProof[] = []): Content {
  const tones = {proved: 'good', unproved: 'muted', hidden: 'warn', 'not-run': 'warn', failed: 'bad'}
  const items = proofs.map(
    proof =>
      html`<li><b class="${tones[proof.outcome]}">${leadOf(proof)}.</b> <code>${proof.id}</code><br>${proof.text}</li>`
  )
  return items.length > 0 && html`<h3>Flakes that this change claims to fix</h3><ul class="proofs">${items}</ul>`
}
