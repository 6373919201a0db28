import {isLogLine} from '../../../diagnosis/entry.ts'
import {withoutTime} from '../../../diagnosis/log-line.ts'
import type {Diff, Milestone, ObjectWrite} from '../data.ts'
import {type Child, grouped, h} from './dom.ts'
import {clockOf, offsetOf, textOf} from './entries.ts'
import type {Attempt, Fold, TableLine} from './filter.ts'

const DIFFS_SHOWN = 3

export const hasFiles = document.querySelector('main[data-files]') !== null

interface Showing {
  readonly attempt: Attempt
  /** What is searched for. It has one group, around all of it. */
  readonly pattern?: RegExp
  /** It shows all of a change's fields, or of the failure. */
  readonly isWhole: boolean
}

function marked(text: string, {pattern}: Showing): Child[] {
  return pattern ? text.split(pattern).map((part, index) => (index % 2 ? h('mark', {}, part) : part)) : [text]
}

function renderDiff([path, before, after, isBad]: Diff, showing: Showing): HTMLElement {
  const from = before === null ? [] : [h('del', {}, ...marked(before, showing)), ' → ']
  const to = after === null ? 'removed' : h('ins', {className: isBad ? 'bad' : ''}, ...marked(after, showing))
  return h('div', {}, ...marked(`${path}: `, showing), ...from, to)
}

function renderChange({summary, manager, diffs}: ObjectWrite, showing: Showing): Child[] {
  const shown = showing.isWhole || showing.pattern ? diffs : diffs.slice(0, summary ? 0 : DIFFS_SHOWN)
  const hidden = diffs.length - shown.length
  const more = hidden > 0 && `${hidden} ${summary ? '' : 'more '}${hidden === 1 ? 'field' : 'fields'}`
  const notes = [manager && `by ${manager}`, more && `select to see ${more}`].filter(Boolean).join(' · ')
  return [
    summary && h('div', {}, ...marked(summary, showing)),
    ...shown.map(diff => renderDiff(diff, showing)),
    notes && h('small', {}, ...marked(notes, showing))
  ]
}

function milestoneCell({text, note, failure, tone}: Milestone, showing: Showing): HTMLElement {
  const why =
    failure && h('div', {className: `what bad ${showing.isWhole ? '' : 'clamp'}`}, ...marked(failure, showing))
  return h(
    'td',
    {colSpan: 2},
    h('b', {}, ...marked(text, showing)),
    note && h('span', {className: tone ?? 'muted'}, ` ${note}`),
    why
  )
}

function entryCells({id, source, mark, content, repeats, lastAt, unfolded}: Fold, showing: Showing): HTMLElement[] {
  const {leads, startedAt} = showing.attempt
  const name = marked(source.name, showing)
  const origin = hasFiles
    ? h('a', {href: source.href, title: 'Open the file', tabIndex: -1}, ...name)
    : h('b', {}, ...name)
  const tags = [
    leads.includes(id) && h('span', {className: 'badge lead'}, 'lead'),
    mark && h('span', {className: `badge ${mark === 'error' ? 'bad' : 'warn'}`}, mark)
  ]
  const message =
    typeof content === 'string'
      ? marked(isLogLine(source) ? withoutTime(content) : content, showing)
      : renderChange(content, showing)
  const alike = `${grouped(repeats)} alike`
  const foldText = unfolded ? `fold the ${alike}` : `${alike}, until ${offsetOf(lastAt - startedAt)}`
  const fold = repeats > 1 && h('button', {className: 'fold', tabIndex: -1, ariaExpanded: `${unfolded}`}, foldText)
  return [
    h('td', {className: 'origin'}, origin, ' ', h('small', {}, ...marked(source.where, showing))),
    h('td', {className: 'what'}, ...tags, h('div', {}, ...message), fold)
  ]
}

export function renderRow(line: TableLine, showing: Showing): HTMLElement {
  const [offset, clock] = [offsetOf(line.time - showing.attempt.startedAt), clockOf(line.time)]
  const when = h('td', {className: 'when', title: clock}, offset, ' ', 'source' in line && h('small', {}, clock))
  return 'source' in line
    ? h('tr', {className: `entry ${line.mark}`, tabIndex: -1}, when, ...entryCells(line, showing))
    : h('tr', {className: 'milestone', tabIndex: -1}, when, milestoneCell(line, showing))
}

/** For the clipboard. */
export function rowAsText(line: TableLine): string {
  const time = new Date(line.time).toISOString()
  if (!('source' in line)) return [time, line.text, line.note, line.failure].filter(Boolean).join(' ')
  const {name, where} = line.source
  const repeats = line.repeats > 1 && !line.unfolded ? ` [${line.repeats} alike]` : ''
  return `${time} ${name}${where && ` (${where})`}: ${textOf(line)}${repeats}`
}
