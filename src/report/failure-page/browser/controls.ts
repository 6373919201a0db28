// The timeline's controls. They hold no state of their own: `show` sets them from the view.
import {unique} from '../../../system/collections.ts'
import type {View} from '../address.ts'
import type {TestData} from '../data.ts'
import {grouped, h} from './dom.ts'
import {kindOf, sources} from './entries.ts'
import {type Attempt, isFiltered, type Listing, NO_FILTERS} from './filter.ts'

interface Controls {
  readonly element: HTMLElement
  show(view: View, attempt: Attempt, listing: Listing): void
}

const option = (value: string, text: string): HTMLOptionElement => h('option', {value}, text)
const ticked = (box: HTMLInputElement, text: string): HTMLElement => h('label', {}, box, ` ${text}`)
const labelled = (control: HTMLElement): HTMLElement => h('label', {}, `${control.ariaLabel} `, control)

function objectOptions({entries}: Attempt, view: View): HTMLOptionElement[] {
  const texts = new Map(view.object ? [[view.object, view.object]] : [])
  for (const {key, name, namespace, cluster} of unique(entries.map(({source}) => source))) {
    const where = [namespace, cluster].filter(Boolean).join(', ')
    if (!view.cluster || cluster === view.cluster) texts.set(key, `${name}${where && ` (${where})`}`)
  }
  return [...texts].sort((a, b) => (a[1] < b[1] ? -1 : 1)).map(([key, text]) => option(key, text))
}

/** `onChange` gets what the user changed. */
export function createControls(test: TestData, onChange: (change: Partial<View>) => void): Controls {
  const attempt = h('select', {ariaLabel: 'Attempt'}, ...test.attempts.map(({label}) => h('option', {}, label)))
  attempt.onchange = () => onChange({attempt: attempt.selectedIndex, row: undefined})
  const scope = h('select', {ariaLabel: 'Show'})
  scope.onchange = () => onChange({show: scope.value === 'all' ? 'all' : 'differs'})
  const search = h('input', {type: 'search', ariaLabel: 'Search', placeholder: 'Words or "a phrase"'})
  search.oninput = () => onChange({search: search.value})
  const clusters = unique(sources.flatMap(({cluster}) => cluster ?? [])).sort()
  const cluster = h('select', {ariaLabel: 'Cluster'}, option('', 'all'), ...clusters.map(name => option(name, name)))
  cluster.onchange = () => onChange({cluster: cluster.value, object: undefined})
  const object = h('select', {ariaLabel: 'Source'})
  object.onchange = () => onChange({object: object.value})
  const types = unique(sources.map(({type}) => type)).sort()
  const kinds = types.map(type => ({type, box: h('input', {type: 'checkbox'})}))
  for (const {box} of kinds)
    box.onchange = () => onChange({hide: kinds.flatMap(({type, box}) => (box.checked ? [] : type))})
  const named = h('input', {type: 'checkbox'})
  named.onchange = () => onChange({named: named.checked})
  const clear = h('button', {}, 'Clear filters')
  clear.onclick = () => {
    onChange(NO_FILTERS)
    scope.focus()
  }
  const boxes = kinds.map(({type, box}) => ticked(box, kindOf(type)))
  const more = h(
    'details',
    {className: 'filters'},
    h('summary', {}, 'More filters'),
    h('div', {className: 'controls'}, clusters.length > 0 && labelled(cluster), labelled(object)),
    h('div', {className: 'controls'}, ...boxes, test.named.keys.length > 0 && ticked(named, 'only what the test names'))
  )

  function show(view: View, shown: Attempt, {showsAll}: Listing): void {
    attempt.selectedIndex = shown.index
    const differs = option('differs', `What differs from ${shown.differsFrom} (${grouped(shown.differing.length)})`)
    differs.disabled = shown.differing.length === 0
    scope.replaceChildren(differs, option('all', `Everything (${grouped(shown.entries.length)})`))
    scope.value = showsAll ? 'all' : 'differs'
    if (search.value !== (view.search ?? '')) search.value = view.search ?? ''
    cluster.value = view.cluster ?? ''
    object.replaceChildren(option('', 'all'), ...objectOptions(shown, view))
    object.value = view.object ?? ''
    for (const {type, box} of kinds) box.checked = !view.hide?.includes(type)
    named.checked = !!view.named
    clear.hidden = !isFiltered(view)
    more.open ||= isFiltered({...view, search: undefined})
  }
  return {element: h('div', {className: 'controls'}, attempt, scope, search, clear, more), show}
}
