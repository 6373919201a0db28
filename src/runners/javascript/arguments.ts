import {dropFlags, type FlagSyntax, joinArguments, splitArguments} from '../../command/flags.ts'

/** The syntax of a program, given the flags that take one value and those that take a list, as words. */
export function syntaxOf(single: string, many = ''): FlagSyntax {
  const [one, list] = [single, many].map(names => new Set(names.split(/\s+/).map(camelCase)))
  return {takesValue: name => !!one?.has(camelCase(name)), takesMany: name => !!list?.has(camelCase(name))}
}

/** The arguments without the flags in `dropped`, in either spelling, and with `added` after the others. */
export function edited(
  args: readonly string[],
  syntax: FlagSyntax,
  dropped: string,
  added: readonly string[]
): string[] {
  const split = splitArguments(args, syntax)
  const unwanted = new Set(dropped.split(/\s+/).map(camelCase))
  const names = split.items.flatMap(({name}) => (name && unwanted.has(camelCase(name)) ? name : []))
  return [...joinArguments({...dropFlags(split, ...names), rest: []}), ...added, ...split.rest]
}

/** Whether any of these flags is given, in either spelling, and not as `--flag=false`. */
export function hasAny(args: readonly string[], syntax: FlagSyntax, flags: string): boolean {
  const wanted = new Set(flags.split(/\s+/).map(camelCase))
  const {items} = splitArguments(args, syntax)
  return items.some(
    ({name = '', values}, at) => wanted.has(camelCase(name)) && (values[0] ?? items[at + 1]?.words[0]) !== 'false'
  )
}

/** Only the flags, for a command that names its own file. */
export function flagsOnly(args: readonly string[], syntax: FlagSyntax): string[] {
  return splitArguments(args, syntax).items.flatMap(item => (item.name === undefined ? [] : item.words))
}

/** The arguments without the flags in `dropped` and the files. A word after a flag may be its value, so it stays. */
export function conditionsIn(args: readonly string[], syntax: FlagSyntax, dropped: string): string[] {
  const {items} = splitArguments(edited(args, syntax, dropped, []), syntax)
  return items.flatMap(({name, words}, at) => (name !== undefined || items[at - 1]?.values.length === 0 ? words : []))
}

function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
}
