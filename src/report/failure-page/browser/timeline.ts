import {addressOf, type View} from '../address.ts'
import type {AttemptData, TestData} from '../data.ts'
import {createControls} from './controls.ts'
import {copyButton, grouped, h} from './dom.ts'
import type {Entries} from './entries.ts'
import {isFiltered, listLines, NO_FILTERS, patternOf, type TableContent, type TableLine} from './filter.ts'
import {renderRow, rowAsText} from './rows.ts'
import {renderStrip} from './strip.ts'

/** Only so many rows are in the document, however many the window holds. */
const PAGE = 100
const MOST_COPIED = 5000
const KEYS: Readonly<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -1e9,
  End: 1e9
}

export interface Mounting {
  readonly entries: Entries
  readonly test: TestData
  readonly hasFiles: boolean
  /** The user changed the view. A small change replaces the address, and any other is a step for Back. */
  onView(view: View, isSmall: boolean): void
}

/** Shows a view: at its row, or else at the failure. With `focus`, the page and the keyboard go there too. */
export type ShowView = (view: View, focus?: boolean) => void

/** Fills `host` with a test's timeline. */
export function mountTimeline(host: Element, {entries, test, hasFiles, onView}: Mounting): ShowView {
  let view: View = {test: 0}
  let attempt: AttemptData | undefined
  let listing: TableContent
  /** The first line in the document, and the one that the keyboard is at. */
  let [start, cursor] = [0, 0]
  const controls = createControls(entries, test, change)
  const strip = h('div')
  const body = h('tbody', {onclick: onClick, onkeydown: onKey})
  const head = h('tr', {}, ...['Time (UTC)', 'Source', 'Message'].map(text => h('th', {scope: 'col'}, text)))
  const table = h('table', {ariaLabel: 'Timeline. The arrow keys move between rows.'}, h('thead', {}, head), body)
  const scroller = h('div', {className: 'rows', tabIndex: -1}, table)
  const status = h('span', {className: 'muted', role: 'status'})
  const turn = (text: string, to: () => number): HTMLButtonElement =>
    h('button', {type: 'button', onclick: () => goTo(to(), text === 'Earlier' || text === 'Last' ? 1 : 0)}, text)
  const back = [turn('First', () => 0), turn('Earlier', () => start - 1)]
  const forth = [turn('Later', () => start + PAGE), turn('Last', () => listing.lines.length)]
  const copy = copyButton('Copy rows', () => {
    const lines = listing.lines.length > MOST_COPIED ? listing.lines.slice(start, start + MOST_COPIED) : listing.lines
    return lines.map(line => rowAsText(line, entries)).join('\n')
  })
  const copyLink = copyButton('Copy link to row', () => location.href.replace(/#.*|$/s, () => addressOf(view)))
  if (!hasFiles) copyLink.title = "It works until this page's address expires."
  const hint = h('p', {className: 'hint', ariaLive: 'polite'})
  host.replaceChildren(
    controls.element,
    strip,
    hint,
    scroller,
    h('div', {className: 'controls'}, ...back, ...forth, copy, copyLink, status)
  )

  const rowAt = (index: number): HTMLElement | undefined => body.children[index - start] as HTMLElement | undefined
  const indexOf = (id: string | undefined): number => listing.lines.findIndex(line => line.id === id)
  const topOf = (row: HTMLElement): number => row.getBoundingClientRect().top - scroller.getBoundingClientRect().top

  function nearest(time: number): number {
    const index = listing.lines.findIndex(line => line.time >= time)
    return index < 0 ? listing.lines.length - 1 : index
  }

  function list(next: View): void {
    view = next
    const data = test.attempts[view.attempt ?? test.first] ?? (test.attempts[test.first] as AttemptData)
    if (data !== attempt) strip.replaceChildren(renderStrip(entries, test, data, pick))
    attempt = data
    listing = listLines(entries, test, data, view)
    controls.show(view, data, listing)
  }

  /** A mark's row may be folded, routine or filtered out. */
  function pick(time: number, row?: string): void {
    if (row) list({...view, row})
    if (row && indexOf(row) < 0) list({...view, ...NO_FILTERS})
    choose(row ? indexOf(row) : nearest(time), 0.5)
  }

  function draw(): void {
    const {lines, matching, total, showsAll, findsFailure} = listing
    const end = Math.min(lines.length, start + PAGE)
    const showing = {
      entries,
      hasFiles,
      findsFailure,
      leads: test.leads,
      pattern: patternOf(view.search),
      chosen: view.row
    }
    const startedAt = attempt?.startedAt ?? 0
    body.replaceChildren(...lines.slice(start, end).map(line => renderRow(line, {...showing, startedAt})))
    // The table is one stop for Tab, and the controls of its current row two more.
    const current = rowAt(cursor)
    for (const stop of current ? [current, ...current.querySelectorAll<HTMLElement>('a, button')] : [])
      stop.tabIndex = 0
    const part =
      lines.length > PAGE ? `; rows ${grouped(start + 1)} to ${grouped(end)} of ${grouped(lines.length)}` : ''
    const count = matching === total ? grouped(total) : `${grouped(matching)} of ${grouped(total)}`
    status.textContent = `${count} ${total === 1 ? 'entry' : 'entries'}${part}`
    const wider = showsAll ? 'Try another attempt, or clear the filters.' : 'Choose Everything to look in the rest.'
    const noMatch = matching === 0 && isFiltered(view) ? `No entry here matches. ${wider}` : ''
    hint.textContent = findsFailure ? "The failure's own text matches." : noMatch
    copyLink.hidden = indexOf(view.row) < 0
    // Not `disabled`, which would take the keyboard's focus away.
    const hidden = lines.length <= PAGE
    for (const button of back) Object.assign(button, {hidden, ariaDisabled: `${start === 0}`})
    for (const button of forth) Object.assign(button, {hidden, ariaDisabled: `${end === lines.length}`})
  }

  /** Puts a line at the top (0), in the middle (0.5) or at the bottom (1) of the table. */
  function goTo(index: number, height: number): void {
    cursor = Math.max(0, Math.min(index, listing.lines.length - 1))
    start = Math.max(0, Math.min(cursor - Math.round(height * (PAGE - 1)), listing.lines.length - PAGE))
    draw()
    const row = rowAt(cursor) as HTMLElement
    const room = Math.max(0, scroller.clientHeight - head.offsetHeight - row.offsetHeight)
    scroller.scrollTop += topOf(row) - head.offsetHeight - height * room
  }

  function goToFailure(): void {
    const end = listing.lines.findIndex(line => 'milestone' in line && line.milestone.label === 'end')
    goTo(end, 0.9)
  }

  /** Changes the view and leaves a line where it is on the screen, or else the line nearest to it in time. */
  function keeping(line: TableLine, next: View): void {
    const row = rowAt(indexOf(line.id))
    const top = row && topOf(row)
    list(next)
    goTo(indexOf(line.id) < 0 ? nearest(line.time) : indexOf(line.id), 0.5)
    if (top !== undefined) scroller.scrollTop += topOf(rowAt(cursor) as HTMLElement) - top
  }

  function change(changes: Partial<View>, isTyping = false): void {
    const isInSight = (row?: HTMLElement): boolean => !!row && topOf(row) >= 0 && topOf(row) < scroller.clientHeight
    const firstInSight = start + [...body.children].findIndex(row => isInSight(row as HTMLElement))
    const line = listing.lines[isInSight(rowAt(cursor)) ? cursor : firstInSight]
    const next = {...view, ...changes}
    // Without filters that is the default, which the next filter may widen.
    if (next.show === 'differs' && !isFiltered(next)) next.show = undefined
    const staysInPlace = changes.attempt === undefined && line
    if (staysInPlace) keeping(line, next)
    else list(next)
    if (!staysInPlace || (changes.search && listing.findsFailure)) goToFailure()
    onView(view, isTyping)
  }

  function choose(index: number, height?: number): void {
    const line = listing.lines[Math.max(0, Math.min(index, listing.lines.length - 1))] as TableLine
    view = {...view, row: line.id}
    if (height === undefined && rowAt(indexOf(line.id))) {
      cursor = indexOf(line.id)
      draw()
    } else goTo(index, height ?? 0.5)
    rowAt(cursor)?.focus({preventScroll: true})
    rowAt(cursor)?.scrollIntoView({block: 'nearest'})
    onView(view, true)
  }

  function toggleFold(line: TableLine | undefined): void {
    if (!line || !('index' in line) || line.repeats < 2) return
    const series = `${entries.series[line.index]}`
    const unfold = line.unfolded ? view.unfold?.filter(other => other !== series) : [...(view.unfold ?? []), series]
    keeping(line, {...view, unfold, row: line.id})
    rowAt(cursor)?.focus({preventScroll: true})
    onView(view, true)
  }

  function onClick({target}: MouseEvent): void {
    const element = target as HTMLElement
    const id = element.closest('tr')?.dataset.row
    if (element.closest('.fold')) toggleFold(listing.lines[indexOf(id)])
    // Back from the file then returns to this row.
    else if (element.closest('a')) onView({...view, row: id}, true)
    else if (id !== view.row && getSelection()?.isCollapsed !== false) choose(indexOf(id))
  }

  function onKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return
    const step = KEYS[event.key]
    if (step !== undefined) choose(cursor + step)
    else if (event.key === 'Enter' && event.target === rowAt(cursor)) toggleFold(listing.lines[cursor])
    else return
    event.preventDefault()
  }

  return (next, focus = false) => {
    list(next)
    if (indexOf(view.row) >= 0) goTo(indexOf(view.row), 0.5)
    else if (/^\d+$/.test(view.row ?? '')) goTo(nearest(entries.times[Number(view.row)] ?? 0), 0.5)
    else goToFailure()
    if (!focus) return
    rowAt(cursor)?.focus({preventScroll: true})
    scroller.scrollIntoView({block: 'center'})
  }
}
