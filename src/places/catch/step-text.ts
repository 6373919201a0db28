// Shims miss a program that is given by its path, or that stands in a folder which the step puts first on PATH, as a
// virtual environment does. In the step's own text, and nowhere else, one word before such a command mends that.
import {basename} from 'node:path'
import {type Command, parse} from 'unbash'
import type {Hooks} from './catching.ts'

const MAY_CHANGE_PATH = /\bPATH=|\b(source|eval|activate)\b|(^|[\s;&(])\. /
/** Programs that are no runner, but often start one. */
const STARTERS = /^(make|just|task|mage|np[mx]|pnpm|yarn|turbo|timeout|xvfb-run|(ba)?sh|.*\.sh)$/
/** A substitution before these would change them. */
const READS_LAST_COMMAND = /\$\{?(\?|_\b|PIPESTATUS)/

/** The script with the same lines and meaning, in which the hooks reach every runner that they can. */
export function leadToHooks(script: string, hooks: Pick<Hooks, 'home' | 'names'>): string {
  const parsed = parse(script)
  if (parsed.errors?.length) return script
  const changesPath = MAY_CHANGE_PATH.test(script)
  let edited = script
  for (const command of commandsIn(parsed).sort((a, b) => (b.name?.pos ?? 0) - (a.name?.pos ?? 0))) {
    const {pos, end, text} = command.name ?? {pos: 0, end: 0}
    // Within backquotes, the parser may count in a text of its own.
    if (script.slice(pos, end) !== text) continue
    const word = wordBefore(command, script.slice(command.pos, command.end), changesPath, hooks)
    if (word) edited = `${edited.slice(0, pos)}${word} ${edited.slice(pos)}`
  }
  return edited
}

function wordBefore(
  {name, args, prefix}: Command,
  text: string,
  changesPath: boolean,
  {home, names}: Pick<Hooks, 'home' | 'names'>
): string | undefined {
  const program = name?.value ?? ''
  if (/^(command -[vV]|type|exec -a) /.test(text)) {
    const asksForOurs = args.some(
      word => word.type === 'Word' && (names.includes(word.value) || word.text.includes('$'))
    )
    const isOnlyATest = /[ &]> ?\/dev\/null/.test(text)
    // PATH without the shims. All of it follows once more, for a PATH that had none.
    return asksForOurs && !isOnlyATest && prefix.length === 0
      ? `PATH=\${PATH%%${home}/bin:*}\${PATH#*${home}/bin:}:$PATH`
      : undefined
  }
  const hasShim = names.includes(basename(program))
  if (!hasShim && !(changesPath && STARTERS.test(basename(program)))) return undefined
  // Empty where a function of the script is sent to another machine.
  const front = `\${FLAKEGATE_EXEC:+${home}/front}`
  if (program.includes('/')) return front
  if (!changesPath || !/^[\w.-]+$/.test(program) || READS_LAST_COMMAND.test(text)) return undefined
  // Not before a function of that name, nor before a program that is missing.
  return `$({ case $(command -v ${program}) in (*/*) echo ${front};; esac; } 2>/dev/null)`
}

function commandsIn(tree: object): Command[] {
  const found: Command[] = []
  // The parser works much out on demand, which only its JSON form lists.
  JSON.stringify(tree, function (this: Record<string, unknown>, key, value: unknown) {
    const node = this[key] as Partial<Command> | undefined
    if (node?.type === 'Command') found.push(node as Command)
    return value
  })
  return found
}
