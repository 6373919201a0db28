type Child = Node | string | undefined | false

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

/** The text, with each occurrence of `pattern` marked. The pattern has one group, around all of it. */
export function marked(text: string, pattern: RegExp | undefined): Child[] {
  return pattern ? text.split(pattern).map((part, index) => (index % 2 ? h('mark', {}, part) : part)) : [text]
}

export const grouped = (count: number): string => count.toLocaleString('en-US')

export function copyButton(label: string, textOf: () => string): HTMLButtonElement {
  const button = h('button', {type: 'button', ariaLive: 'polite'}, label)
  button.onclick = async () => {
    const text = textOf()
    // A page in a frame, or on plain http, has no access to the clipboard but through a selection.
    const viaSelection = (): boolean => {
      const area = button.insertAdjacentElement('afterend', h('textarea', {value: text})) as HTMLTextAreaElement
      area.select()
      const done = document.execCommand('copy')
      area.remove()
      button.focus()
      return done
    }
    const done = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(() => true, viaSelection)
    button.textContent = done ? 'Copied' : 'Could not copy'
    setTimeout(() => button.replaceChildren(label), 2000)
  }
  return button
}
