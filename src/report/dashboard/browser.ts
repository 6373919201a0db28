// Runs in the page, which is complete without it: it filters and orders the ranking.
const FIRST_PAGE = 25

function wire(ranking: HTMLElement): void {
  const find = document.getElementById('find') as HTMLInputElement
  const state = document.getElementById('state') as HTMLSelectElement
  const order = document.getElementById('order') as HTMLSelectElement
  const more = document.getElementById('more') as HTMLButtonElement
  const shown = document.getElementById('shown') as HTMLElement
  const rows = [...ranking.querySelectorAll<HTMLDetailsElement>('.test')].map(element => ({
    element,
    text: [...element.querySelectorAll('.found')]
      .map(part => part.textContent)
      .join('\n')
      .toLowerCase()
  }))
  let ordered = rows
  let limit = FIRST_PAGE

  function filter(): void {
    const words = find.value.toLowerCase().split(/\s+/)
    const matches = ordered.filter(
      ({element, text}) =>
        (!state.value || element.dataset.state === state.value) && words.every(word => text.includes(word))
    )
    const visible = new Set(matches.slice(0, limit))
    for (const row of rows) row.element.hidden = !visible.has(row)
    shown.textContent = `${visible.size} of ${rows.length} shown`
    more.hidden = matches.length <= limit
  }

  function reveal(hash: string): void {
    const target = rows.find(({element}) => `#${element.id}` === hash)?.element
    if (!target) return
    if (target.hidden) {
      find.value = ''
      state.value = ''
      limit = Infinity
      filter()
    }
    target.open = true
    target.querySelector('summary')?.focus()
  }

  find.addEventListener('input', filter)
  state.addEventListener('change', filter)
  order.addEventListener('change', () => {
    ordered = rows.toSorted((a, b) => Number(b.element.dataset[order.value]) - Number(a.element.dataset[order.value]))
    ranking.append(...ordered.map(row => row.element))
    filter()
  })
  more.addEventListener('click', () => {
    const hidden = ordered.filter(row => row.element.hidden)
    limit = Infinity
    filter()
    hidden
      .find(row => !row.element.hidden)
      ?.element.querySelector('summary')
      ?.focus()
  })
  for (const anchor of document.querySelectorAll<HTMLAnchorElement>('a[href^="#test-"]')) {
    // After the browser has followed the link, which moves the focus.
    anchor.addEventListener('click', () => setTimeout(reveal, 0, anchor.hash))
  }
  filter()
  reveal(location.hash)
}

const ranking = document.getElementById('ranking')
if (ranking) wire(ranking)

export {}
