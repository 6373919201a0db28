import {createHash} from 'node:crypto'

/** Markup that is safe as it is. Only `html` makes it, so users' text cannot become markup by mistake. */
class Markup {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

export type Html = Markup
export type Content = Html | string | number | false | undefined | readonly Content[]

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, character => `&#${character.charCodeAt(0)};`)
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text
  if (typeof content === 'object') return content.map(render).join('')
  return content === false || content === undefined ? '' : escapeHtml(String(content))
}

/** A template whose values are escaped, unless they are `Html`. Put quotes around attributes. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  return new Markup(parts.map((part, index) => part.replace(/\n\s+/g, '\n') + render(values[index])).join(''))
}

/** A link, or only its content unless the address is http or https. */
export function link(url: string | undefined, content: Content): Html {
  return url && /^https?:\/\//.test(url) ? html`<a href="${url}">${content}</a>` : html`${content}`
}

/** Data for a page's script, which reads it with `JSON.parse(document.getElementById(id).textContent)`. */
export function embedJson(id: string, value: unknown): Html {
  const json = new Markup(JSON.stringify(value).replaceAll('<', '\\u003c'))
  return html`<script type="application/json" id="${id}">${json}</script>`
}

export interface Page {
  readonly title: string
  /** Style sheets and the script are our own, from `inline:` imports. */
  readonly styles: readonly string[]
  readonly script: string
  readonly body: Content
}

/** One file that loads nothing and runs only its own script. `style` attributes are blocked; scripts may set styles. */
export function renderPage({title, styles, script, body}: Page): string {
  const style = styles.join('')
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`
  const policy = `default-src 'none'; style-src ${hash(style)}; script-src ${hash(script)}; base-uri 'none'; form-action 'none'`
  return html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="referrer" content="no-referrer">
    <title>${title}</title>
    <style>${new Markup(style)}</style>
    </head>
    <body>
    ${body}
    <script>${new Markup(script)}</script>
    </body>
    </html>
    `.text
}
