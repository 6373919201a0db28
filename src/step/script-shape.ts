import {type Pipeline, parse, type Word} from 'unbash'
import {outerLayer} from '../command/launchers.ts'
import {nodesIn} from '../command/syntax-tree.ts'
import type {Command} from '../runners/runner.ts'

/** A script that is one simple command: no pipe, list or redirection. */
export interface SimpleCommand {
  /** With quotes removed, and nothing expanded. */
  readonly written: Command
  /** Where its program's name begins, after any assignments, `env` and `exec`. */
  readonly programAt: number
  /** A script that prints the assignments' values and then the words, each ended by NUL. Missing if none is needed. */
  readonly expander?: string
}

const QUOTED_PARTS = ['Literal', 'SingleQuoted', 'AnsiCQuoted']

export function simpleCommand(script: string): SimpleCommand | undefined {
  const {commands, errors} = parse(script)
  const [statement] = commands
  if (errors?.length || commands.length !== 1 || !statement || statement.background) return undefined
  const {command} = statement
  if (command.type !== 'Command' || !command.name || command.redirects.length > 0) return undefined
  const assignments = command.prefix.filter(item => item.type === 'Assignment')
  const words = [command.name, ...command.args.filter(item => item.type === 'Word')]
  const values = assignments.map(({value}) => value).filter(value => value.type === 'Word')
  if (words.length <= command.args.length || values.length < assignments.length) return undefined

  const env = Object.fromEntries(assignments.map(({name}, index) => [name, values[index]?.value]))
  const written = {argv: words.map(word => word.value), env}
  const programAt = words.at(-withoutWrappers(written).argv.length)?.pos ?? 0
  if ([...values, ...words].every(isLiteral) && !assignments.some(({append}) => append)) return {written, programAt}
  const print = `printf '%s\\0' ${Object.keys(env)
    .map(name => `"$${name}" `)
    .join('')}"$@"`
  const call = [...assignments.map(({text}) => text), 'flakegate_words', ...words.map(({text}) => text)]
  return {written, programAt, expander: `flakegate_words() { ${print}; }\n${call.join(' ')}`}
}

/** Reads what `expander` printed. */
export function expandedCommand({written}: SimpleCommand, printed: string): Command {
  const fields = printed.split('\0').slice(0, -1)
  const names = Object.keys(written.env)
  return {argv: fields.slice(names.length), env: Object.fromEntries(names.map((name, index) => [name, fields[index]]))}
}

/** Takes `env A=b tool` and `exec tool` for what they start. */
export function withoutWrappers(command: Command): Command {
  const layer = outerLayer(command.argv)
  if (!layer?.env || !/^(env|exec)$/.test(command.argv[0] ?? '')) return command
  return withoutWrappers({argv: layer.inner, env: {...command.env, ...layer.env}})
}

/** Whether a script hands its arguments on. A function's `"$@"`, one in a comment, or one after `set --` is not the script's. */
export function takesArguments(script: string): boolean {
  const statements = parse(script).commands.filter(({command}) => command.type !== 'Function')
  const code = statements.map(({pos, end}) => script.slice(pos, end)).join('\n')
  const active = code.replace(/("(?:[^"\\]|\\.)*")|\\.|'[^']*'|(?<=^|\s)#.*/gm, '$1')
  const replaced = /(?:^|[\s;&|(])set(?: -\w{1,9}){0,9} --(?= |$)[^\n;&|]{0,9999}/m.exec(active)
  return /\$\{?[@*]/.test(replaced ? active.slice(0, replaced.index + replaced[0].length) : active)
}

/** Whether a script has a pipe, and does not itself turn pipefail on. */
export function hasUncheckedPipe(script: string): boolean {
  const found = nodesIn<Pipeline>(parse(script), 'Pipeline').some(({commands}) => commands.length > 1)
  return found && (!/^[^#\n]{0,99}\bset [^#\n]{0,99}-\w{0,9}o pipefail/m.test(script) || script.includes('+o pipefail'))
}

function isLiteral({text, parts = []}: Word): boolean {
  const quoted = parts.every(part =>
    part.type === 'DoubleQuoted' ? part.parts.every(({type}) => type === 'Literal') : QUOTED_PARTS.includes(part.type)
  )
  return quoted && !/(^|:)~/.test(text)
}
