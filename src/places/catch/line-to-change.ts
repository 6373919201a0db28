// Finds the line of a script that started a runner, and puts `$FLAKEGATE_EXEC` into it.
import {basename, resolve} from 'node:path'
import {launched} from '../../command/launchers.ts'
import type {LineToChange} from '../../results/reasons.ts'
import {tryReadScript} from '../../system/files.ts'
import {projectFiles} from '../../system/glob.ts'
import {inside} from '../../system/paths.ts'

export interface Source {
  /** From the repository's root. Missing for the step's own text. */
  readonly file?: string
  readonly text: string
}

const MAKEFILE = /akefile$|\.mk$/
/** Comments, messages, assignments, and lines that only install or look for the runner. */
const STARTS_NOTHING =
  /^[\s@]{0,99}(#|echo |printf |(export )?\w+ {0,99}[:?+]?=(?!\S*\s+\S)|\w+ {1,99}[:?+]?=)|\b(install|which|command -v) /

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+/g) ?? []

/** The files that the commands above a runner may have read it from, the nearest first. */
export async function sourcesOf(
  commands: readonly (readonly string[])[],
  folders: readonly string[],
  root: string
): Promise<Source[]> {
  const names: string[] = []
  for (const argv of commands) {
    if (/^g?make$/.test(basename(argv[0] ?? ''))) {
      names.push('GNUmakefile', 'makefile', 'Makefile', ...(await projectFiles(root, ['**/*.mk'])))
    }
    if (/\b(npm|pnpm|yarn|turbo)\b/.test(argv.slice(0, 2).join(' '))) names.push('package.json')
    if (/^(g?make|(ba|da|z)?sh)$/.test(basename(argv[0] ?? ''))) names.push(...argv.slice(1, 4))
  }
  const paths = new Set(names.flatMap(name => folders.map(folder => resolve(folder, name))))
  return [...paths].flatMap(path => {
    const file = inside(root, path)
    const text = file && tryReadScript(path)
    return text ? {file, text} : []
  })
}

/** Of the lines that name the runner, the one that shares most words with its command. */
export function lineToChange(argv: readonly string[], sources: readonly Source[]): LineToChange | undefined {
  const {head, program} = launched(argv)
  // A launcher comes first in the line, unless it is only the interpreter of the runner's own script.
  const programs = head.filter(word => !/^(-|(run|exec|tool)$)/.test(word)).map(word => basename(word))
  const names = [...programs, program].map(name => wordsIn(name.replace(/[-_]?v?[\d.]{1,20}$/, '')))
  const own = wordsIn(argv.slice(1).join(' '))
  let best: (LineToChange & {readonly shared: number}) | undefined
  for (const {file, text} of sources) {
    for (const [index, line] of text.split('\n').entries()) {
      if (STARTS_NOTHING.test(line)) continue
      const at = names.map(name => startOfCommand(line, name)).find(start => start !== undefined)
      const words = wordsIn(line.slice(at))
      const shared = new Set(own.filter(word => words.includes(word))).size
      // With no word in common, `go` is as likely to build.
      if (at === undefined || shared <= (best?.shared ?? (program === 'go' ? 0 : -1))) continue
      const word = MAKEFILE.test(file ?? '') ? '$(FLAKEGATE_EXEC)' : '$FLAKEGATE_EXEC'
      best = {file, line: index + 1, text: `${line.slice(0, at)}${word} ${line.slice(at)}`.trim(), shared}
    }
  }
  return best && {file: best.file, line: best.line, text: best.text}
}

/** Where the first word begins that ends in the program's name, as `bin/mvnw`, `python3` and `$(GO_CMD)` do. */
function startOfCommand(line: string, name: readonly string[]): number | undefined {
  for (const {0: token, index} of line.matchAll(/\S+/g)) {
    const lead = /^([@+(]+-?|-(?=[$./])|\w+="?\$\(|"(?=[\w.]))?/.exec(token)?.[0].length ?? 0
    const words = wordsIn(token.slice(lead + token.slice(lead).lastIndexOf('/') + 1))
    const isArgument = /^(-|\w+=)|:$/.test(token.slice(lead)) || /(\bcd| -\w) $/.test(line.slice(0, index))
    if (
      !isArgument &&
      name.every(part => words.some(word => [word, word.replace(/(w|\d{1,9})$/, '')].includes(part)))
    ) {
      return index + lead
    }
  }
  return undefined
}
