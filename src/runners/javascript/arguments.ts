// These runners take `--a-flag` and `--aFlag` alike. Lists of flags are given as words, without dashes.
import {type Arguments, type FlagSyntax, joinArguments, splitArguments} from '../../command/flags.ts'

/** The syntax of a program, given the flags that take one value and those that take a list. */
export function syntaxOf(single: string, many = ''): FlagSyntax {
  return {takesValue: isAmong(single), takesMany: isAmong(many)}
}

export class RunnerArguments {
  private constructor(private readonly split: Arguments) {}

  static of(words: readonly string[], syntax: FlagSyntax): RunnerArguments {
    return new RunnerArguments(splitArguments(words, syntax))
  }

  /** Whether any of these flags is given, and not as `--flag=false`. */
  has(flags: string): boolean {
    const [{items}, isWanted] = [this.split, isAmong(flags)]
    return items.some(({name, values}, at) => isWanted(name) && (values[0] ?? items[at + 1]?.words[0]) !== 'false')
  }

  without(...lists: readonly (string | false | undefined)[]): RunnerArguments {
    const isUnwanted = isAmong(lists.filter(Boolean).join(' '))
    return new RunnerArguments({...this.split, items: this.split.items.filter(({name}) => !isUnwanted(name))})
  }

  /** For a command that names its own files. */
  withoutFiles(): RunnerArguments {
    return new RunnerArguments({items: this.split.items.filter(({name}) => name !== undefined), rest: []})
  }

  /** With `added` after the other flags. */
  words(...added: readonly string[]): string[] {
    return joinArguments({...this.split, rest: [...added, ...this.split.rest]})
  }

  /** The words without the files. A word after a flag may be its value, so it stays. */
  conditions(): string[] {
    const {items} = this.split
    return items.flatMap(({name, words}, at) => (name !== undefined || items[at - 1]?.values.length === 0 ? words : []))
  }
}

function isAmong(flags: string): (name: string | undefined) => boolean {
  const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
  const names = new Set(flags.split(/\s+/).map(camelCase))
  return name => !!name && names.has(camelCase(name))
}
