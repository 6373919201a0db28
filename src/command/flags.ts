/** How one program reads its command line. */
export interface FlagSyntax {
  /** Whether the flag, named without dashes, takes the next word when it has no `=value`. */
  takesValue(name: string): boolean
  /** Whether it takes all words up to the next flag, as in `--reporters a b`. */
  takesMany?(name: string): boolean
  /** `go`: one dash is as good as two. `getopt`, the default: `-xk y` is `-x -k y`, and `-ky` is `-k y`. */
  readonly style?: 'getopt' | 'go'
  /** The first positional ends the flags, as a launcher's command does. It opens `rest`. */
  readonly stopAtPositional?: boolean
}

/** A flag with its values, or a positional, which has no name. */
export interface Argument {
  /** Without dashes. */
  readonly name?: string
  readonly values: readonly string[]
  /** Words that say this again on a command line. */
  readonly words: readonly string[]
}

export interface Arguments {
  /** In their order. */
  readonly items: readonly Argument[]
  /** What was not read: `--` and all after it. */
  readonly rest: readonly string[]
}

export function splitArguments(argv: readonly string[], syntax: FlagSyntax): Arguments {
  const items: Argument[] = []
  const queue = [...argv]
  for (let word = queue[0]; word !== undefined && word !== '--'; word = queue[0]) {
    if (!isFlag(word) && syntax.stopAtPositional) break
    queue.shift()
    if (!isFlag(word)) items.push({values: [word], words: [word]})
    else items.push(...flagsIn(word, syntax).map(flag => withFollowingValues(flag, queue, syntax)))
  }
  return {items, rest: queue}
}

export function joinArguments({items, rest}: Arguments): string[] {
  return [...items.flatMap(item => item.words), ...rest]
}

export function positionals({items}: Arguments): string[] {
  return items.filter(item => item.name === undefined).flatMap(item => item.values)
}

export function hasFlag({items}: Arguments, ...names: readonly string[]): boolean {
  return items.some(item => isNamed(item, names))
}

/** Every value given to any of these flags, in order. */
export function flagValues({items}: Arguments, ...names: readonly string[]): string[] {
  return items.filter(item => isNamed(item, names)).flatMap(item => item.values)
}

/** The last value, which is the one that counts for most programs. */
export function flagValue(args: Arguments, ...names: readonly string[]): string | undefined {
  return flagValues(args, ...names).at(-1)
}

/** Whether a switch is given, and not as `--name=false`. */
export function isOn({items}: Arguments, ...names: readonly string[]): boolean {
  const last = items.findLast(item => isNamed(item, names))
  return last !== undefined && !/^(0|f|false)$/i.test(last.values[0] ?? '')
}

/** The words of the flags whose names match. */
export function wordsOfFlags({items}: Arguments, names: RegExp): string[] {
  return items.filter(({name = ''}) => names.test(name)).flatMap(item => item.words)
}

/** All the words, but for those of these flags. */
export function wordsWithout(args: Arguments, ...names: readonly string[]): string[] {
  return joinArguments(dropFlags(args, ...names))
}

export function dropFlags({items, rest}: Arguments, ...names: readonly string[]): Arguments {
  return {items: items.filter(item => !isNamed(item, names)), rest}
}

export function dropPositionals({items, rest}: Arguments): Arguments {
  return {items: items.filter(item => item.name !== undefined), rest}
}

/** Adds flags at the end of `args`, but before any `--`. */
export function withFlags(args: readonly string[], flags: readonly string[]): string[] {
  return args.toSpliced(args.includes('--') ? args.indexOf('--') : args.length, 0, ...flags)
}

/** `C:\tools\npx.cmd` and `./bin/npx` are both `npx`. */
export function programName(path: string): string {
  return path.replace(/^.*[\\/]/s, '').replace(/\.(exe|cmd|bat)$/i, '')
}

function isFlag(word: string): boolean {
  return word.startsWith('-') && word !== '-'
}

function isNamed({name}: Argument, names: readonly string[]): boolean {
  return name !== undefined && names.includes(name)
}

function flagsIn(word: string, syntax: FlagSyntax): Required<Argument>[] {
  if (word.startsWith('--') || syntax.style === 'go') {
    const [name = '', ...value] = word.replace(/^--?/, '').split('=')
    return [{name, values: value.length > 0 ? [value.join('=')] : [], words: [word]}]
  }
  const name = word.charAt(1)
  const tail = word.slice(2)
  if (tail === '') return [{name, values: [], words: [word]}]
  if (syntax.takesValue(name) || !/^[a-z]/i.test(tail)) return [{name, values: [tail.replace(/^=/, '')], words: [word]}]
  return [{name, values: [], words: [`-${name}`]}, ...flagsIn(`-${tail}`, syntax)]
}

/** Takes the flag's values off the front of `queue`. */
function withFollowingValues(flag: Required<Argument>, queue: string[], syntax: FlagSyntax): Argument {
  const taken: string[] = []
  if (syntax.takesMany?.(flag.name)) {
    const end = queue.findIndex(isFlag)
    taken.push(...queue.splice(0, end < 0 ? queue.length : end))
  } else if (flag.values.length === 0 && syntax.takesValue(flag.name)) {
    taken.push(...queue.splice(0, 1))
  }
  return {name: flag.name, values: [...flag.values, ...taken], words: [...flag.words, ...taken]}
}
