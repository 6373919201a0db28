// What the overview and each test's section share.
import type {TimelineEntry} from '../../diagnosis/entry.ts'
import type {Lead} from '../../diagnosis/model.ts'
import {type Content, html} from '../../markup/html.ts'
import type {ResultTest} from '../../results/result.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import {shownName} from '../../results/test.ts'

export const TONES = {failed: 'bad', flaky: 'warn', quarantined: 'muted', passed: 'good', skipped: 'muted'} as const

export interface Layout {
  /** False in the page that is uploaded alone, which has no files beside it to link to. */
  readonly hasFiles: boolean
  readonly files: readonly string[]
  readonly hasTimeline: boolean
  /** Characters of each attempt's output. */
  readonly outputLimit: number
  /** The id of a lead's or an outage's entry on the timeline. */
  idOf(entry: TimelineEntry): string
}

export const hrefOf = (file: string): string => file.split('/').map(encodeURIComponent).join('/')

export function fileLink(file: string | undefined, {hasFiles}: Pick<Layout, 'hasFiles'>, text = file): Content {
  return hasFiles && file !== undefined && html`<a href="${hrefOf(file)}">${text}</a>`
}

export const titleOf = (test: ResultTest): string =>
  isScriptPart(test) ? `The script's ${test.name}` : shownName(test)

/** A failed test blocks as a rule, so only a flake is marked for it. */
export function renderVerdict({verdict, blocks}: ResultTest): Content {
  return html`<span class="badge ${TONES[verdict]}">${verdict}</span>${blocks && verdict !== 'failed' && html` <span class="badge bad">blocks</span>`}`
}

export function renderCommand(command: string): Content {
  return html`<div class="copyable"><pre class="command">${command}</pre></div>`
}

export function renderFacts(facts: readonly Content[]): Content {
  return html`<p class="facts muted">${facts.filter(Boolean).map(fact => html`<span>${fact}</span>`)}</p>`
}

export function renderLead({text, quote}: Pick<Lead, 'text' | 'quote'>): Content {
  return html`${text}${quote && html` <code class="quote">${quote}</code>`}`
}
