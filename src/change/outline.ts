// The nesting of a source file, read from its brackets or its indentation, and the names that it declares. No parser
// is needed for that, so one reading serves the tests of every language.

/** A function, a class, or a call or table row with a title. */
export interface Declaration {
  /** The first of its lines, from 0. It holds all lines whose `parents` lead there. */
  readonly line: number
  /** In a title, `*` stands for what is filled in when it runs. */
  readonly name: string
  readonly isTitle: boolean
}

export interface Outline {
  /** For each line, the line that opens the block around it, or -1. */
  readonly parents: readonly number[]
  /** Each line without its comments and the contents of its strings. */
  readonly code: readonly string[]
  readonly declarations: readonly Declaration[]
}

const QUOTED = String.raw`"(?:\\.|[^"\\\n]){0,1000}"|'(?:\\.|[^'\\\n]){0,1000}'`
const LONG_STRING = `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`
const BRACED_TOKEN = new RegExp(String.raw`\\.|//.*|/\*[^]*?(?:\*/|$)|${LONG_STRING}|${QUOTED}|\x60[^\x60]*\x60`, 'g')
const INDENTED_TOKEN = new RegExp(`#.*|${LONG_STRING}|${QUOTED}`, 'g')
const INDENTED_FILE = /\.(py|rb)$/
const FUNCTION =
  /^\s*(?:[\w()]{1,20} ){0,3}(?:func (?:\([^()]{0,200}\) )?|(?:def|class|fn|fun|void|Task) )([\p{L}\p{N}_]{1,300})/u
const ANNOTATION = /^\s*(@|#\[)/
/** A title on a line of its own: a row's `name: "…",` or a call's first argument. */
const BARE_TITLE = /^\s*(?:\w{1,40} ?[:=] {0,40})?"",?\s*$/
const FILLED_IN = /[$#]?\{[^{}]{0,100}\}|%[-+#.\d]{0,6}[a-z#]|\$[\w.]{1,100}/g

export function outlineOf(path: string, lines: readonly string[]): Outline {
  const isIndented = INDENTED_FILE.test(path)
  const {code, titles} = withoutText(lines.join('\n'), isIndented ? INDENTED_TOKEN : BRACED_TOKEN)
  const parents = byBrackets(code)
  if (isIndented) addIndentation(code, parents)
  // An annotation belongs to the declaration below it.
  const owners = new Map<number, number>()
  for (let line = code.length - 1, below = line; line >= 0; line--) {
    if (ANNOTATION.test(code[line] ?? '')) owners.set(line, below)
    else if (code[line]?.trim() && !ANNOTATION.test(code[parents[line] ?? -1] ?? '')) below = line
  }
  for (const [line, owner] of owners)
    if (owner > line && !FUNCTION.test(code[line]?.replace('@', '') ?? '')) parents[line] = owner

  const declarations = code.flatMap((text, line): Declaration[] => {
    const name = FUNCTION.exec(text.replace(/@\w+ /g, ''))?.[1]
    const isPart = BARE_TITLE.test(text) || (owners.has(line) && name === undefined)
    const first = isPart ? (parents[line] ?? -1) : line
    return [
      ...(name === undefined ? [] : [{line, name, isTitle: false}]),
      ...(first < 0 ? [] : (titles.get(line) ?? [])).map(title => ({line: first, name: title, isTitle: true}))
    ]
  })
  return {parents, code, declarations}
}

/** The line itself, and then those that open the blocks around it. */
export function blocksAround({parents}: Outline, line: number): number[] {
  const blocks = new Set<number>()
  for (let at = line; at >= 0 && !blocks.has(at); at = parents[at] ?? -1) blocks.add(at)
  return [...blocks]
}

function withoutText(source: string, token: RegExp): {code: string[]; titles: Map<number, string[]>} {
  const titles = new Map<number, string[]>()
  let [line, read] = [0, 0]
  const code = source.replace(token, (text, at: number) => {
    for (; read < at; read++) if (source[read] === '\n') line++
    const breaks = text.split('\n').length - 1
    if (!/^["'`]/.test(text)) return '\n'.repeat(breaks)
    if (breaks > 0) return '""\n'.repeat(breaks).concat('""')
    const isContinued = /^ ?\+/.test(source.slice(at + text.length, at + text.length + 2))
    const title = text.slice(1, -1).replace(/\\(.)/g, '$1').replace(FILLED_IN, '*')
    titles.set(line, [...(titles.get(line)?.slice(0, 20) ?? []), isContinued ? `${title}*` : title])
    return '""'
  })
  return {code: code.split('\n'), titles}
}

function byBrackets(code: readonly string[]): number[] {
  const open: number[] = []
  return code.map((text, line) => {
    let parent = open.at(-1) ?? -1
    // A body's brace may follow parameters of several lines, or stand alone below them.
    if (text.trim() === '{' && /[\w)]$/.test(code[line - 1]?.trimEnd() ?? '')) parent = line - 1
    const continues = parent === line - 1 && text.trim() === '{' && parent !== open.at(-1)
    const opener = continues || (text.trimStart().startsWith(')') && !text.includes('""')) ? parent : line
    for (const [bracket] of text.matchAll(/[()[\]{}]/g)) {
      if ('([{'.includes(bracket)) open.push(opener)
      else open.pop()
    }
    return parent
  })
}

/** For the lines that no bracket holds. */
function addIndentation(code: readonly string[], parents: number[]): void {
  const open: {readonly line: number; readonly depth: number}[] = []
  for (const [line, text] of code.entries()) {
    if (parents[line] !== -1) continue
    const depth = text.search(/\S/)
    // The further lines of a long string have lost their indentation.
    if (depth >= 0 && !text.startsWith('""')) while ((open.at(-1)?.depth ?? -1) >= depth) open.pop()
    parents[line] = open.at(-1)?.line ?? -1
    if (depth >= 0 && !text.startsWith('""')) open.push({line, depth})
  }
}
