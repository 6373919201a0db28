// The commands of a script or a makefile, as they are written.
import {resolve} from 'node:path'
import {type Command, parse} from 'unbash'

export interface Sources {
  readonly script: string
  readonly cwd: string
  /** It is the step's `run`, into which GitHub has put the values of secrets, and no file of the repository. */
  readonly isRun?: boolean
  /** Undefined for what is no small text file. */
  read(path: string): string | undefined
}

export interface Written {
  /** Without wrappers such as `sudo`, and with no variable expanded. */
  readonly words: readonly string[]
  readonly text: string
  /** As much around it as is still short, such as the condition of an `echo`. */
  readonly statement: string
}

interface Node {
  readonly type?: string
  readonly pos: number
  readonly end: number
}

const BRANCHES = ['commands', 'command', 'clause', 'then', 'elif', 'else', 'body', 'items']
const WRAPPER = /^(?:sudo|env|exec|time|timeout|retry|\w{1,99}=.*|-.*|[\d.]{1,9}[smh]?)$/s
const STATEMENT_CHARACTERS = 300
const MAKE_ERROR = /^g?make(?:\[\d{1,3}\])?: \*\*\* \[(.{1,300}?):(\d{1,9}): ([^\]]{1,300})\]/
const MAKE_LEAVES = /^g?make(?:\[\d{1,3}\])?: Leaving directory ['`](.{1,999})'$/

export function commandsIn(script: string): Written[] {
  const textOf = ({pos, end}: Node): string => script.slice(pos, end).replaceAll('\\\n', '').replace(/\s+/g, ' ').trim()
  function walk(node: Node, around: Node | undefined): Written[] {
    const isShort = node.type === 'Statement' && node.end - node.pos <= STATEMENT_CHARACTERS
    const holder = around ?? (isShort ? node : undefined)
    if (node.type !== 'Command') {
      const children = BRANCHES.flatMap(key => (Reflect.get(node, key) as Node | Node[] | undefined) ?? [])
      return children.flatMap(child => walk(child, holder))
    }
    const {name, args} = node as Command
    const all = [...(name ? [name] : []), ...args.filter(item => item.type === 'Word')].map(({value}) => value)
    const start = all.findIndex(word => !WRAPPER.test(word))
    if (start < 0) return []
    const words = all.slice(start)
    const [program = '', option = '', inner] = words
    if (/(?:^|\/)(?:ba|da|z)?sh$/.test(program) && /^-[a-z]{0,9}c$/.test(option) && inner) return commandsIn(inner)
    return [{words, text: textOf(node), statement: textOf(holder ?? node)}]
  }
  return walk(parse(script), undefined)
}

/** The command that the innermost make says has failed. `printed` is the output from the failure's cause on. */
export function failedRecipe(printed: readonly string[], sources: Sources): Sources | undefined {
  const at = printed.findIndex(line => MAKE_ERROR.test(line))
  const [, file = '', number, target = ''] = MAKE_ERROR.exec(printed[at] ?? '') ?? []
  const cwd = MAKE_LEAVES.exec(printed[at + 1] ?? '')?.[1] ?? sources.cwd
  const lines = at < 0 ? undefined : sources.read(resolve(cwd, file))?.split('\n')
  if (!lines) return undefined
  // make counts commands from the recipe's start, however many lines each one takes.
  let start = Number(number) - 1
  while (/^\t|^#|^$|\\$/.test(lines[start - 1] ?? 'top') || lines[start - 2]?.endsWith('\\')) start--
  const rule = lines.slice(Math.max(0, start - 1)).find(line => /^[^\t#]/.test(line)) ?? ''
  // After a `cd`, this may be another makefile of that name.
  if (!rule.includes(target) && !/[$%]/.test(rule)) return undefined
  while (start < lines.length && (!lines[start]?.startsWith('\t') || lines[start - 1]?.endsWith('\\'))) start++
  const recipe = lines.slice(start).join('\n').replaceAll('\\\n', ' ').split('\n')
  const script = recipe
    .filter(line => line.startsWith('\t'))
    [Number(number) - 1 - start]?.replace(/^[\s@+-]+/, '')
    .replace(/\$\((\w{1,99})\)|\$(\$)/g, (_, name, dollar) => dollar ?? `\${${name}}`)
  return script ? {read: sources.read, script, cwd} : undefined
}
