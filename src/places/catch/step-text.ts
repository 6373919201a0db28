// Shims miss a program that is given by its path, that the step installs, or that stands in a folder which it puts first
// on PATH, as a virtual environment does. In the step's own text, one word before such a command mends that.
import {existsSync} from 'node:fs'
import {basename} from 'node:path'
import {type Command, parse} from 'unbash'
import {nodesIn} from '../../command/syntax-tree.ts'
import type {Hooks} from './hooks.ts'

type Shims = Pick<Hooks, 'home' | 'names'>

const MAY_CHANGE_PATH = /\bPATH=|\b(source|eval|activate)\b|(^|[\s;&(])\. /
/** Programs that are no runner, but often start one. */
const STARTERS = /^(make|just|task|mage|np[mx]|pnpm|yarn|turbo|timeout|xvfb-run|(ba)?sh|.*\.sh)$/
/** A program whose real path the script asks for, as in `$(which go) test`. */
const LOOKED_UP = /^(?:\$\(|`)(?:which|command -v|type -[pP]) ([\w.-]+)[)`]$/
const NEEDS_REAL_PROGRAM = /^(command -[vV]|type|exec -a) /
const LOCKS_PATH = /\b(readonly|declare -\w?r\w?) PATH\b/
/** A substitution before these would change them. */
const READS_LAST_COMMAND = /\$\{?(\?|_\b|PIPESTATUS)/

/** The script with the same lines and meaning, in which the hooks reach every runner that they can. */
export function leadToHooks(script: string, shims: Shims): string {
  const parsed = parse(script)
  if (parsed.errors?.length) return script
  const changesPath = MAY_CHANGE_PATH.test(script)
  const locksPath = LOCKS_PATH.test(script)
  let edited = script
  for (const command of nodesIn<Command>(parsed, 'Command').sort((a, b) => (b.name?.pos ?? 0) - (a.name?.pos ?? 0))) {
    const {pos, end, text} = command.name ?? {pos: 0, end: 0}
    // Within backquotes, the parser may count in a text of its own.
    if (script.slice(pos, end) !== text) continue
    const whole = script.slice(command.pos, command.end)
    const word = frontWord(command, whole, changesPath, shims) ?? (locksPath ? '' : realPathWord(command, whole, shims))
    if (word) edited = `${edited.slice(0, pos)}${word} ${edited.slice(pos)}`
  }
  return edited
}

/** For a command that may start a runner which the shims would miss. */
function frontWord({name}: Command, text: string, changesPath: boolean, {home, names}: Shims): string | undefined {
  const program = name?.value ?? ''
  // Empty where a function of the script is sent to another machine.
  const front = `\${FLAKEGATE_EXEC:+${home}/front}`
  if (names.includes(LOOKED_UP.exec(program)?.[1] ?? '')) return front
  const hasShim = names.includes(basename(program))
  if (!hasShim && !(changesPath && STARTERS.test(basename(program)))) return undefined
  if (program.includes('/')) return front
  const isMissed = changesPath || !existsSync(`${home}/bin/${program}`)
  if (!isMissed || !/^[\w.-]+$/.test(program) || READS_LAST_COMMAND.test(text)) return undefined
  // Not before a function of that name, nor before a program that is missing.
  return `$({ case $(command -v ${program}) in (*/*) echo ${front};; esac; } 2>/dev/null)`
}

/** For a built-in command that must find the real program: PATH without the shims. */
function realPathWord({args, prefix}: Command, text: string, {home, names}: Shims): string | undefined {
  const mayMeanShim = args.some(word => word.type === 'Word' && (names.includes(word.value) || word.text.includes('$')))
  if (!NEEDS_REAL_PROGRAM.test(text) || !mayMeanShim || prefix.length > 0 || /[ &]> ?\/dev\/null/.test(text))
    return undefined
  const shims = `${home}/bin:`
  // Only bash has these flags, and the means to replace a text. Elsewhere all of PATH follows, for one that had no shims.
  return /^\w+ -\w?a/.test(text)
    ? `PATH=\${PATH//${shims.replaceAll('/', '?')}/}`
    : `PATH=\${PATH%%${shims}*}\${PATH#*${shims}}:$PATH`
}
