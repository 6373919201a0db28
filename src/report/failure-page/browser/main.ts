// The failure page's script. All but the timelines is readable without it. The address says what is shown.
import {addressOf, type View, viewAt} from '../address.ts'
import {copyButton, h} from './dom.ts'
import {data} from './entries.ts'
import {mountTimeline, type ShowView} from './timeline.ts'

const sections = [...document.querySelectorAll<HTMLDetailsElement>('details.test')]
const timelines = new Map<number, ShowView>()

/** After a reload the browser would scroll to where it was, and so away from the address's row. */
function setScrollRestoration(view: View | undefined): void {
  history.scrollRestoration = view?.row ? 'manual' : 'auto'
}

function setAddress(view: View, replace: boolean): void {
  const address = addressOf(view)
  try {
    history[replace || address === location.hash ? 'replaceState' : 'pushState'](null, '', address)
    setScrollRestoration(view)
  } catch {
    // A sandboxed frame may refuse, and Safari does after many in a row. The page works without.
  }
}

/** A timeline is made when its test is first opened. */
function timelineOf(index: number): ShowView | undefined {
  const [host, test] = [sections[index]?.querySelector('.timeline'), data.tests[index]]
  if (!timelines.has(index) && host && test) timelines.set(index, mountTimeline(host, test, setAddress))
  return timelines.get(index)
}

function show(view: View, scroll: boolean): void {
  const section = sections[view.test]
  if (!section) return
  section.open = true
  const isBare = addressOf(view) === addressOf({test: view.test})
  timelineOf(view.test)?.(view, scroll && !isBare)
  if (!scroll || !isBare) return
  section.querySelector('summary')?.focus({preventScroll: true})
  section.scrollIntoView()
}

function showAddress(scroll: boolean): void {
  const view = viewAt(location.hash)
  setScrollRestoration(view)
  for (const [test, section] of sections.entries()) if (section.open && test !== view?.test) timelineOf(test)?.({test})
  if (view) show(view, scroll)
  const linked = document.getElementById(location.hash.slice(1))
  if (linked instanceof HTMLDetailsElement) linked.open = true
}

for (const jump of document.querySelectorAll<HTMLElement>('[data-jump]')) {
  // Every step is on the timeline anyway, so Tab stops only at those that went wrong.
  const tabIndex = jump.matches('.minor') ? -1 : 0
  jump.replaceWith(h('a', {href: jump.dataset.jump, className: 'jump', tabIndex}, jump.textContent ?? ''))
}
for (const box of document.querySelectorAll('.copyable'))
  box.append(copyButton('Copy', () => box.querySelector('pre')?.textContent ?? ''))
for (const [test, section] of sections.entries()) {
  section.addEventListener('toggle', () => {
    if (section.open && !timelines.has(test)) timelineOf(test)?.({test})
  })
  section.querySelector('summary')?.addEventListener('click', () => section.open || setAddress({test}, false))
}
addEventListener('click', event => {
  const view = viewAt((event.target as Element).closest('a')?.getAttribute('href') ?? '')
  if (!view || event.ctrlKey || event.metaKey || event.shiftKey) return
  event.preventDefault()
  setAddress(view, false)
  show(view, true)
})
// After Back the browser restores the page's scroll position itself, but not a row's position in its table.
addEventListener('popstate', () => showAddress(!!viewAt(location.hash)?.row))
showAddress(true)
