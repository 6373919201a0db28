export type Child = Node | string | undefined | false

/** An element. Strings become text, never markup. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children.filter(child => child !== undefined && child !== false))
  return element
}

export const grouped = (count: number): string => count.toLocaleString('en-US')

export function copyButton(label: string, textOf: () => string): HTMLButtonElement {
  const button = h('button', {type: 'button', ariaLive: 'polite'}, label)
  button.onclick = () => {
    // Unlike `navigator.clipboard`, a selection can be copied in a frame and on plain http too.
    const area = h('textarea', {value: textOf()})
    button.after(area)
    area.select()
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Could not copy'
    area.remove()
    button.focus()
    setTimeout(() => button.replaceChildren(label), 2000)
  }
  return button
}
