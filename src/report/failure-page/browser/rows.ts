import {type Diff, type EntrySource, hrefOf, type ObjectWrite} from '../data.ts'
import {grouped, h, marked} from './dom.ts'
import {clockOf, type Entries, markOf, nameOf, offsetOf, shownTextOf, sourceOf, textOf, whereOf} from './entries.ts'
import type {TableLine} from './filter.ts'

const DIFFS_SHOWN = 3

export interface Showing {
  readonly entries: Entries
  readonly startedAt: number
  readonly leads: readonly number[]
  readonly hasFiles: boolean
  readonly pattern?: RegExp
  readonly findsFailure: boolean
  /** The chosen row shows all of a change's fields, or of the failure. */
  readonly chosen?: string
}

function renderDiff([path, before, after, bad]: Diff, pattern: RegExp | undefined): HTMLElement {
  return h(
    'div',
    {},
    ...marked(`${path}: `, pattern),
    before !== null && h('del', {}, ...marked(before, pattern)),
    before !== null && ' → ',
    after === null ? 'removed' : h('ins', {className: bad ? 'bad' : ''}, ...marked(after, pattern))
  )
}

function renderChange(
  {summary, manager, diffs}: ObjectWrite,
  isWhole: boolean,
  pattern: RegExp | undefined
): HTMLElement {
  const shown = isWhole ? diffs : diffs.slice(0, summary ? 0 : DIFFS_SHOWN)
  const hidden = diffs.length - shown.length
  const more = hidden > 0 && `${hidden} ${summary ? '' : 'more '}${hidden === 1 ? 'field' : 'fields'}`
  const notes = [manager && `by ${manager}`, more && `select to see ${more}`].filter(Boolean).join(' · ')
  return h(
    'div',
    {},
    summary && h('div', {}, ...marked(summary, pattern)),
    ...shown.map(diff => renderDiff(diff, pattern)),
    notes && h('div', {className: 'muted aside'}, ...marked(notes, pattern))
  )
}

function renderSource(source: EntrySource, {hasFiles, pattern}: Showing): HTMLElement {
  const name = marked(nameOf(source), pattern)
  return h(
    'td',
    {className: 'origin'},
    hasFiles ? h('a', {href: hrefOf(source.file), title: 'Open the file', tabIndex: -1}, ...name) : h('b', {}, ...name),
    ' ',
    h('span', {className: 'muted'}, ...marked(whereOf(source), pattern))
  )
}

export function renderRow(line: TableLine, showing: Showing): HTMLTableRowElement {
  const {entries, startedAt, pattern} = showing
  const clock = h('span', {className: 'muted'}, clockOf(line.time))
  const when = h(
    'td',
    {className: 'when', title: clockOf(line.time)},
    offsetOf(line.time - startedAt),
    ' ',
    'index' in line && clock
  )
  const row = h('tr', {tabIndex: -1, ariaCurrent: line.id === showing.chosen ? 'true' : null}, when)
  row.dataset.row = line.id
  if ('milestone' in line) {
    const {text, note, failure, tone = 'muted'} = line.milestone
    row.className = 'milestone'
    const isWhole = showing.findsFailure || line.id === showing.chosen
    row.append(
      h(
        'td',
        {colSpan: 2},
        h('b', {}, ...marked(text, pattern)),
        note && h('span', {className: tone}, ` ${note}`),
        failure && h('div', {className: `what bad ${isWhole ? '' : 'clamp'}`}, ...marked(failure, pattern))
      )
    )
    return row
  }
  const {index, repeats, lastAt, unfolded} = line
  const [content, mark] = [entries.contents[index] ?? '', markOf(entries, index)]
  const message =
    typeof content === 'string'
      ? h('div', {}, ...marked(shownTextOf(entries, index), pattern))
      : renderChange(content, !!pattern || line.id === showing.chosen, pattern)
  const tags = [
    showing.leads.includes(index) && h('span', {className: 'badge lead'}, 'lead'),
    mark && h('span', {className: `badge ${mark === 'error' ? 'bad' : 'warn'}`}, mark)
  ]
  const foldText = unfolded
    ? `fold the ${grouped(repeats)} alike`
    : `${grouped(repeats)} alike, until ${offsetOf(lastAt - startedAt)}`
  const fold =
    repeats > 1 && h('button', {type: 'button', className: 'fold', tabIndex: -1, ariaExpanded: `${unfolded}`}, foldText)
  row.className = `entry ${mark}`
  row.append(
    renderSource(sourceOf(entries, index), showing),
    h('td', {className: 'what'}, h('span', {className: 'tags'}, ...tags), message, fold)
  )
  return row
}

/** For the clipboard. */
export function rowAsText(line: TableLine, entries: Entries): string {
  const time = new Date(line.time).toISOString()
  if ('milestone' in line) {
    const {text, note, failure} = line.milestone
    return [time, text, note, failure].filter(Boolean).join(' ')
  }
  const source = sourceOf(entries, line.index)
  const where = whereOf(source) && ` (${whereOf(source)})`
  const repeats = line.repeats > 1 && !line.unfolded ? ` [${line.repeats} alike]` : ''
  return `${time} ${nameOf(source)}${where}: ${textOf(entries, line.index)}${repeats}`
}
