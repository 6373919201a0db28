import {addressOf, type View} from '../address.ts'
import type {TestData} from '../data.ts'
import {createControls} from './controls.ts'
import {copyButton, grouped, h} from './dom.ts'
import {entryOf} from './entries.ts'
import type {Attempt, Listing, TableLine} from './filter.ts'
import {attemptOf, isFiltered, listLines, NO_FILTERS, patternOf} from './filter.ts'
import {hasFiles, renderRow, rowAsText} from './rows.ts'
import {renderStrip} from './strip.ts'

/** Only so many rows are in the document, however many the window holds. */
const PAGE = 100
const MOST_COPIED = 5000
const KEYS: Record<string, number> = {ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -1e9, End: 1e9}

/** Shows a view: at its row, or else at the failure. With `focus`, the page and the keyboard go there too. */
export type ShowView = (view: View, focus?: boolean) => void

/** Fills `host` with a test's timeline. `onView` hears of the user's changes; any but a small one is a step for Back. */
export function mountTimeline(host: Element, test: TestData, onView: (view: View, isSmall: boolean) => void): ShowView {
  const firstFailed = test.attempts.findIndex(({milestones}) => milestones.some(({tone}) => tone === 'bad'))
  let view: View = {test: 0}
  let attempt: Attempt
  let listing: Listing
  /** The first line in the document, and the one that the keyboard is at. */
  let [start, cursor] = [0, 0]
  const controls = createControls(test, change)
  const strip = h('div')
  const body = h('tbody', {onclick: onClick, onkeydown: onKey})
  const head = h('tr', {}, ...['Time (UTC)', 'Source', 'Message'].map(text => h('th', {scope: 'col'}, text)))
  const ariaLabel = 'Timeline. The arrow keys move between rows.'
  const table = h('table', {className: 'cards', ariaLabel}, h('thead', {}, head), body)
  const scroller = h('div', {className: 'rows', tabIndex: -1}, table)
  const status = h('span', {className: 'muted', role: 'status'})
  const turn = (text: string, to: () => number): HTMLButtonElement =>
    h('button', {onclick: () => goTo(to(), text === 'Earlier' || text === 'Last' ? 1 : 0)}, text)
  const back = [turn('First', () => 0), turn('Earlier', () => start - 1)]
  const forth = [turn('Later', () => start + PAGE), turn('Last', () => listing.lines.length)]
  const copy = copyButton('Copy rows', () => {
    const lines = listing.lines.length > MOST_COPIED ? listing.lines.slice(start, start + MOST_COPIED) : listing.lines
    return lines.map(rowAsText).join('\n')
  })
  const copyLink = copyButton('Copy link to row', () => location.href.replace(/#.*|$/s, () => addressOf(view)))
  if (!hasFiles) copyLink.title = "It works until this page's address expires."
  const hint = h('p', {className: 'hint', ariaLive: 'polite'})
  const footer = h('div', {className: 'controls'}, ...back, ...forth, copy, copyLink, status)
  host.replaceChildren(controls.element, strip, hint, scroller, footer)

  const rowAt = (index: number): HTMLElement | undefined => body.children[index - start] as HTMLElement | undefined
  const indexOf = (id: string | undefined): number => listing.lines.findIndex(line => line.id === id)
  const topOf = (row: HTMLElement): number => row.getBoundingClientRect().top - scroller.getBoundingClientRect().top
  const clamped = (index: number): number => Math.max(0, Math.min(index, listing.lines.length - 1))

  /** The index of a row's line, or else of the line nearest to it in time. */
  function find({id, time}: {readonly id?: string; readonly time: number}): number {
    const index = indexOf(id) >= 0 ? indexOf(id) : listing.lines.findIndex(line => line.time >= time)
    return index < 0 ? listing.lines.length - 1 : index
  }

  function list(next: View): void {
    view = next
    const index = view.attempt !== undefined && test.attempts[view.attempt] ? view.attempt : Math.max(0, firstFailed)
    if (index !== attempt?.index) {
      attempt = attemptOf(test, index)
      strip.replaceChildren(renderStrip(attempt, pick))
    }
    listing = listLines(attempt, view)
    controls.show(view, attempt, listing)
  }

  /** A mark's row may be folded, routine or filtered out. */
  function pick(time: number, row?: string): void {
    if (row) list({...view, row})
    if (row && indexOf(row) < 0) list({...view, ...NO_FILTERS})
    goTo(find({id: row, time}), 0.5)
    choose(cursor)
  }

  function draw(): void {
    const {lines, matching, showsAll, findsFailure} = listing
    const total = attempt.entries.length
    const end = Math.min(lines.length, start + PAGE)
    const pattern = patternOf(view.search)
    const rows = lines.slice(start, end).map(line => {
      const isChosen = line.id === view.row
      const row = renderRow(line, {attempt, pattern, isWhole: isChosen || findsFailure})
      return Object.assign(row, {ariaCurrent: isChosen ? 'true' : null})
    })
    body.replaceChildren(...rows)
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
    cursor = clamped(index)
    start = Math.max(0, Math.min(cursor - Math.round(height * (PAGE - 1)), listing.lines.length - PAGE))
    draw()
    const row = rowAt(cursor) as HTMLElement
    const room = Math.max(0, scroller.clientHeight - head.offsetHeight - row.offsetHeight)
    scroller.scrollTop += topOf(row) - head.offsetHeight - height * room
  }

  function goToFailure(): void {
    const end = listing.lines.findIndex(line => 'label' in line && line.label === 'end')
    goTo(end, 0.9)
  }

  /** Changes the view and leaves a line where it is on the screen, or else the line nearest to it in time. */
  function keeping(line: TableLine, next: View): void {
    const row = rowAt(indexOf(line.id))
    const top = row && topOf(row)
    list(next)
    goTo(find(line), 0.5)
    if (top !== undefined) scroller.scrollTop += topOf(rowAt(cursor) as HTMLElement) - top
  }

  function change(changes: Partial<View>): void {
    const isTyping = changes.search !== undefined && !!view.search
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

  function choose(index: number): void {
    cursor = clamped(index)
    view = {...view, row: listing.lines[cursor]?.id}
    if (rowAt(cursor)) draw()
    else goTo(cursor, 0.5)
    rowAt(cursor)?.focus({preventScroll: true})
    rowAt(cursor)?.scrollIntoView({block: 'nearest'})
    onView(view, true)
  }

  function toggleFold(line: TableLine | undefined): void {
    if (!line || !('source' in line) || line.repeats < 2) return
    const series = `${line.series}`
    const unfold = line.unfolded ? view.unfold?.filter(other => other !== series) : [...(view.unfold ?? []), series]
    keeping(line, {...view, unfold, row: line.id})
    rowAt(cursor)?.focus({preventScroll: true})
    onView(view, true)
  }

  function onClick({target}: MouseEvent): void {
    const element = target as HTMLElement
    const index = start + (element.closest('tr')?.sectionRowIndex ?? 0)
    const line = listing.lines[index]
    if (element.closest('.fold')) toggleFold(line)
    // Back from the file then returns to this row.
    else if (element.closest('a')) onView({...view, row: line?.id}, true)
    else if (line?.id !== view.row && getSelection()?.isCollapsed !== false) choose(index)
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
    const linked = listing.lines[indexOf(view.row)] ?? entryOf(view.row)
    if (linked) goTo(find(linked), 0.5)
    else goToFailure()
    if (!focus) return
    rowAt(cursor)?.focus({preventScroll: true})
    scroller.scrollIntoView({block: 'center'})
  }
}
