// Runs in the page, which reads without it: it shows the job and the tests that the address asks for.
import {remembering} from '../../system/collections.ts'
import type {DashboardView, JobData, PageData, TestRow} from './view.ts'
import {ALL_TIME_ORDERS, addressOf, FIELDS} from './view.ts'

const FIRST_ROWS = 25
const MORE_ROWS = 200
const CONTROLS = ['find', 'state', 'job', 'order'] as const

const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T

function viewAt(hash = location.hash): DashboardView {
  const given = new URLSearchParams(hash.slice(1))
  return Object.fromEntries(FIELDS.map(field => [field, given.get(field) ?? '']))
}

function select(rows: readonly TestRow[], {tests}: JobData, view: DashboardView): TestRow[] {
  const {find = '', state, cause, order = ''} = view
  const words = find.toLowerCase().split(/\s+/).filter(Boolean)
  const found = rows.filter(({key, text}) => {
    const own = tests[key]
    if (!own || (state && !own.states.includes(state)) || (cause && !own.causes.includes(cause))) return false
    return words.every(word => text.includes(word))
  })
  const rank = ({key}: TestRow): number => tests[key]?.order[order] ?? 0
  return found.sort((a, b) => rank(b) - rank(a))
}

async function unpack(base64: string): Promise<PageData> {
  const bytes = Uint8Array.from(atob(base64), character => character.charCodeAt(0))
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json()
}

/** Gives the function that makes the page show a view, which in turn gives the open test's element. */
function viewerOf({rows, jobs, causes}: PageData): (view: DashboardView) => HTMLElement | undefined {
  const [list, period] = [byId('ranking'), byId('period').textContent]
  const plain = new Map([...list.children].map(element => [element.id, element]))
  const elementOf = remembering(({key, markup = ''}: TestRow) => {
    const element = plain.get(`test=${key}`) ?? document.createRange().createContextualFragment(markup).firstChild
    return element as HTMLDetailsElement
  })
  let shownJob = ''
  return view => {
    // An old link may name a job that history no longer has. The page then shows all, and says so.
    const [label, job] = jobs.find(([label]) => label === view.job) ?? (jobs[0] as PageData['jobs'][number])
    if (label !== shownJob) for (const [id, markup] of Object.entries(job.parts)) byId(id).innerHTML = markup
    shownJob = label
    byId('place').textContent = label ? `the job ${label}` : 'all jobs'
    for (const field of CONTROLS) {
      const [control, value] = [byId<HTMLInputElement>(field), field === 'job' ? label : (view[field] ?? '')]
      if (control.value !== value) control.value = value
    }
    const allTime = Object.hasOwn(ALL_TIME_ORDERS, view.order ?? '')
    byId('period').textContent = allTime ? 'all time' : period
    byId('strips').hidden = allTime
    byId('rates').hidden = !allTime
    byId('cause').hidden = !view.cause
    byId('cause').lastElementChild?.replaceChildren(causes[view.cause ?? ''] || '(no message)')

    const found = select(rows, job, view)
    const shown = found.filter((row, index) => index < (Number(view.rows) || FIRST_ROWS) || row.key === view.test)
    const elements = shown.map(row => {
      const element = Object.assign(elementOf(row), {open: row.key === view.test})
      const cells = element.querySelector('.cells') as HTMLElement
      cells.innerHTML = job.tests[row.key]?.[allTime ? 'allTime' : 'recent'] ?? ''
      return element
    })
    // Replacing the rows takes the focus from them.
    if (list.children.length !== elements.length || elements.some((one, index) => list.children[index] !== one))
      list.replaceChildren(...elements)
    const filtered = Boolean(view.find || view.state || view.cause || label)
    byId('shown').textContent = `${shown.length} of ${found.length} ${filtered ? 'matching tests' : 'tests'} shown`
    byId('more').hidden = shown.length >= found.length
    byId('clear').hidden = !filtered
    return elements.find(({open}) => open)
  }
}

function wire(data: PageData): void {
  const show = viewerOf(data)
  function change(changes: DashboardView, how: 'pushState' | 'replaceState' = 'pushState'): void {
    const view = {...viewAt(), ...changes}
    history[how](null, '', addressOf(view))
    show(view)
  }
  function follow(): void {
    const view = viewAt()
    const open = show(view)
    if (Object.values({...view, job: ''}).some(Boolean)) (open ?? byId('tests')).scrollIntoView()
    open?.querySelector('summary')?.focus({preventScroll: true})
  }
  /** The links that were followed. An entry of the tab's history has the index of the one by which it was left. */
  const followed: HTMLElement[] = []

  for (const field of CONTROLS) {
    const control = byId<HTMLInputElement>(field)
    // One step of Back undoes a search, not a letter of it.
    const how = (): 'pushState' | 'replaceState' => (field === 'find' && viewAt().find ? 'replaceState' : 'pushState')
    control.addEventListener('input', () => change({[field]: control.value, rows: '', test: ''}, how()))
  }
  byId('clear').addEventListener('click', () => {
    change({find: '', state: '', job: '', cause: '', rows: ''})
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
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    const section = document.querySelector<HTMLElement>(`section[id="${CSS.escape(anchor.hash.slice(1))}"]`)
    if (section) {
      // A look at another section keeps the view.
      section.scrollIntoView()
      return section.focus({preventScroll: true})
    }
    history.replaceState(followed.push(anchor) - 1, '')
    history.pushState(null, '', addressOf({...viewAt(anchor.hash), order: viewAt().order}))
    follow()
  })
  addEventListener('popstate', ({state}) => {
    const anchor = followed[state]
    if (!anchor?.isConnected) return follow()
    // The browser restores the scroll position.
    show(viewAt())
    anchor.focus({preventScroll: true})
  })
  for (const id of ['filters', 'jobs']) byId(id).hidden = false
  follow()
}

if (byId('ranking')) unpack(JSON.parse(byId('data').textContent ?? '')).then(wire)
