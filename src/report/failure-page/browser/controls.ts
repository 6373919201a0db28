// The timeline's controls. They hold no state of their own: `show` sets them from the view.
import {objectKeyOf} from '../../../diagnosis/entry.ts'
import {unique} from '../../../system/collections.ts'
import type {View} from '../address.ts'
import type {AttemptData, TestData} from '../data.ts'
import {grouped, h} from './dom.ts'
import {type Entries, KINDS, nameOf} from './entries.ts'
import {isFiltered, NO_FILTERS, sourcesIn, type TableContent} from './filter.ts'

export interface Controls {
  readonly element: HTMLElement
  show(view: View, attempt: AttemptData, listing: TableContent): void
}

const option = (value: string, text: string): HTMLOptionElement => h('option', {value}, text)
const ticked = (box: HTMLInputElement, text: string): HTMLElement => h('label', {}, box, ` ${text}`)

function labelled(text: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = text
  return h('label', {}, `${text} `, control)
}

/** `onChange` gets what the user changed, and whether that was by typing on. */
export function createControls(
  entries: Entries,
  test: TestData,
  onChange: (change: Partial<View>, isTyping?: boolean) => void
): Controls {
  let shown: View = {test: 0}
  const attempt = h(
    'select',
    {ariaLabel: 'Attempt'},
    ...test.attempts.map(({label}, index) => option(`${index}`, label))
  )
  attempt.onchange = () => onChange({attempt: Number(attempt.value), row: undefined})
  const scope = h('select', {ariaLabel: 'Show'})
  scope.onchange = () => onChange({show: scope.value === 'all' ? 'all' : 'differs'})
  const search = h('input', {
    type: 'search',
    ariaLabel: 'Search',
    placeholder: 'Words or "a phrase"',
    autocomplete: 'off'
  })
  search.oninput = () => onChange({search: search.value}, !!shown.search)
  const clusters = unique(entries.sources.flatMap(({cluster}) => cluster ?? [])).sort()
  const cluster = h('select', {}, option('', 'all'), ...clusters.map(name => option(name, name)))
  cluster.onchange = () => onChange({cluster: cluster.value, object: undefined})
  const object = h('select')
  object.onchange = () => onChange({object: object.value})
  const kinds = Object.entries(KINDS)
    .filter(([type]) => entries.sources.some(source => source.type === type))
    .map(([value, text]) => ({text, box: h('input', {type: 'checkbox', value})}))
  for (const {box} of kinds)
    box.onchange = () => onChange({hide: kinds.flatMap(({box}) => (box.checked ? [] : box.value))})
  const named = h('input', {type: 'checkbox'})
  named.onchange = () => onChange({named: named.checked})
  const clear = h('button', {type: 'button'}, 'Clear filters')
  clear.onclick = () => {
    onChange(NO_FILTERS)
    scope.focus()
  }
  const more = h(
    'details',
    {className: 'filters'},
    h('summary', {}, 'More filters'),
    h('div', {className: 'controls'}, clusters.length > 0 && labelled('Cluster', cluster), labelled('Source', object)),
    h(
      'div',
      {className: 'controls'},
      ...kinds.map(({text, box}) => ticked(box, text)),
      test.named.keys.length > 0 && ticked(named, 'only what the test names')
    )
  )
  let listedFor = ''

  function listSources(view: View, data: AttemptData): void {
    const key = `${data.label} ${view.cluster} ${view.object}`
    if (key === listedFor) return
    listedFor = key
    const sources = sourcesIn(entries, test, data).filter(source => !view.cluster || source.cluster === view.cluster)
    const texts = new Map(
      sources.map(source => {
        const where = [source.namespace, source.cluster].filter(Boolean).join(', ')
        return [objectKeyOf(source), `${nameOf(source)}${where && ` (${where})`}`]
      })
    )
    if (view.object && !texts.has(view.object)) texts.set(view.object, view.object)
    const sorted = [...texts].sort((a, b) => (a[1] < b[1] ? -1 : 1))
    object.replaceChildren(option('', 'all'), ...sorted.map(([value, text]) => option(value, text)))
  }

  return {
    element: h('div', {}, h('div', {className: 'controls'}, attempt, scope, search, clear, more)),
    show(view, data, {total, differing, showsAll}) {
      shown = view
      attempt.value = `${test.attempts.indexOf(data)}`
      const differs = option('differs', `What differs from ${data.differsFrom} (${grouped(differing)})`)
      differs.disabled = differing === 0
      scope.replaceChildren(differs, option('all', `Everything (${grouped(total)})`))
      scope.value = showsAll ? 'all' : 'differs'
      if (search.value !== (view.search ?? '')) search.value = view.search ?? ''
      cluster.value = view.cluster ?? ''
      listSources(view, data)
      object.value = view.object ?? ''
      for (const {box} of kinds) box.checked = !view.hide?.includes(box.value)
      named.checked = !!view.named
      clear.hidden = !isFiltered(view)
      more.open ||= isFiltered({...view, search: undefined})
    }
  }
}
