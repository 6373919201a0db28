// What the dashboard's sections share.
import type {MassFailure, Occurrence, TestHistory} from '../../history/test-history.ts'
import {placeOfOccurrence} from '../../history/wording.ts'
import {type Content, type Html, html, link} from '../../markup/html.ts'
import {addressOf} from './view.ts'

export const linkTo = ({key, id}: TestHistory, job: string): Html =>
  html`<a href="${addressOf({job, test: key})}">${id}</a>`

export const minuteOf = (time: string): string => time.slice(0, 16).replace('T', ' ')

/** When a run was, what it had, and where. */
export function renderRun(run: Occurrence | MassFailure, what: string): Html {
  const change = placeOfOccurrence(run)
  return html`${link(run.runUrl, minuteOf(run.at))}: ${what} in ${run.label}${change && `, ${change}`}`
}

export function renderList<T>(title: string, items: readonly T[], render: (item: T) => Content): Content {
  return items.length > 0 && html`<h3>${title}</h3><ul>${items.map(item => html`<li>${render(item)}</li>`)}</ul>`
}

type Cells = readonly Content[]

/** A table with a name and then figures in each row. */
export function renderCounts(columns: Cells, rows: readonly Cells[], total?: Cells): Html {
  const row = (cells: Cells): Html => html`<tr>${cells.map(cell => html`<td>${cell}</td>`)}</tr>`
  return html`<table class="counts"><thead><tr>${columns.map(column => html`<th>${column}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>${total && html`<tfoot>${row(total)}</tfoot>`}</table>`
}
