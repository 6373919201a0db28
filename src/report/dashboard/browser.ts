// Runs in the page, which reads without it: it finds, filters and orders the tests, by what the address says.
import {addressOf, type DashboardView, FIELDS, type TestRow} from './view.ts'

const FIRST_ROWS = 25
const MORE_ROWS = 200
const CONTROLS = ['find', 'state', 'job', 'order'] as const

const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T
const dataIn = <T>(id: string): T => JSON.parse(byId(id).textContent ?? '')

function currentView(): DashboardView {
  const given = new URLSearchParams(location.hash.slice(1))
  return Object.fromEntries(FIELDS.map(field => [field, given.get(field) ?? '']))
}

function select(rows: readonly TestRow[], {find = '', state, job, order}: DashboardView): TestRow[] {
  const words = find.toLowerCase().split(/\s+/).filter(Boolean)
  const has = (row: TestRow, word: string): boolean =>
    row.text.includes(word) || row.jobs.some(one => one.toLowerCase().includes(word))
  const found = rows.filter(
    row =>
      (!state || row.states.includes(state)) && (!job || row.jobs.includes(job)) && words.every(word => has(row, word))
  )
  return order ? found.sort((a, b) => (b.order[order] ?? 0) - (a.order[order] ?? 0)) : found
}

/** The rows beyond the first are packed, since a large history would make a page of 50 MB. */
async function unpack(base64: string): Promise<TestRow[]> {
  const bytes = Uint8Array.from(atob(base64), character => character.charCodeAt(0))
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json()
}

class Ranking {
  rows = dataIn<TestRow[]>('rows')
  readonly #list = byId('ranking')
  readonly #elements = new Map([...this.#list.querySelectorAll('details')].map(element => [element.id, element]))

  #elementOf({key, markup = ''}: TestRow): HTMLDetailsElement {
    const known = this.#elements.get(`test=${key}`)
    if (known) return known
    const template = Object.assign(document.createElement('template'), {innerHTML: markup})
    const made = template.content.firstElementChild as HTMLDetailsElement
    this.#elements.set(made.id, made)
    return made
  }

  /** Makes the page show a view. Gives the open test's element. */
  show(view: DashboardView): HTMLElement | undefined {
    for (const field of CONTROLS) {
      const control = byId<HTMLInputElement>(field)
      if (control.value !== view[field]) control.value = view[field] ?? ''
    }
    const found = select(this.rows, view)
    const shown = found.slice(0, Number(view.rows) || FIRST_ROWS)
    const open = found.find(row => row.key === view.test)
    if (open && !shown.includes(open)) shown.push(open)
    const elements = shown.map(row => Object.assign(this.#elementOf(row), {open: row === open}))
    const {children} = this.#list
    // Replacing the rows takes the focus from them.
    if (children.length !== elements.length || elements.some((one, index) => children[index] !== one)) {
      this.#list.replaceChildren(...elements)
    }
    const filtered = Boolean(view.find || view.state || view.job)
    byId('shown').textContent = `${shown.length} of ${found.length} ${filtered ? 'matching tests' : 'tests'} shown`
    byId('more').hidden = shown.length >= found.length
    byId('clear').hidden = !filtered
    return open && this.#elementOf(open)
  }
}

async function wire(): Promise<void> {
  const ranking = new Ranking()
  function change(changes: DashboardView, how: 'pushState' | 'replaceState' = 'pushState'): void {
    const view = {...currentView(), ...changes}
    history[how](null, '', addressOf(view))
    ranking.show(view)
  }
  function follow(): void {
    const view = currentView()
    const open = ranking.show(view)
    if (Object.values(view).some(Boolean)) (open ?? byId('tests')).scrollIntoView()
    open?.querySelector('summary')?.focus({preventScroll: true})
  }

  for (const field of CONTROLS) {
    const control = byId<HTMLInputElement>(field)
    // One step of Back undoes a search, not a letter of it.
    const how = (): 'pushState' | 'replaceState' =>
      field === 'find' && currentView().find ? 'replaceState' : 'pushState'
    control.addEventListener('input', () => change({[field]: control.value, rows: '', test: ''}, how()))
  }
  byId('clear').addEventListener('click', () => {
    change({find: '', state: '', job: '', rows: ''})
    byId('find').focus()
  })
  byId('more').addEventListener('click', () => {
    const count = byId('ranking').children.length
    change({rows: `${count + MORE_ROWS}`}, 'replaceState')
    byId('ranking').children[count]?.querySelector('summary')?.focus()
  })
  byId('ranking').addEventListener('click', event => {
    const summary = (event.target as Element).closest('.test > summary')
    if (!summary) return
    event.preventDefault()
    const {id, open} = summary.parentElement as HTMLDetailsElement
    const top = summary.getBoundingClientRect().top
    change({test: open ? '' : id.slice('test='.length)}, 'replaceState')
    // A test above it may have closed.
    scrollBy(0, summary.getBoundingClientRect().top - top)
  })
  document.addEventListener('click', event => {
    const anchor = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]')
    const section = anchor && document.querySelector<HTMLElement>(`section[id="${CSS.escape(anchor.hash.slice(1))}"]`)
    if (anchor?.hash === location.hash) follow()
    if (!section) return
    // A look at another section keeps the view.
    event.preventDefault()
    section.scrollIntoView()
    section.focus({preventScroll: true})
  })
  addEventListener('hashchange', follow)
  byId('filters').hidden = false
  follow()

  const packed = dataIn<string>('more-rows')
  if (!packed) return
  byId('shown').textContent = 'Loading the other tests…'
  ranking.rows = ranking.rows.concat(await unpack(packed))
  follow()
}

if (document.getElementById('ranking')) wire()
