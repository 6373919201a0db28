// Which command of a script has failed, going by what was printed. A trap could tell, but the script would notice it.
import {basename, dirname, resolve} from 'node:path'
import {type Command, parse} from 'unbash'
import type {ScriptFailure} from '../../gate/script-tries.ts'
import {RUNNERS} from '../../runners/registry.ts'
import {sum, unique} from '../../system/collections.ts'
import type {Cause} from './cause.ts'

export interface Sources {
  readonly script: string
  readonly cwd: string
  /** Undefined for what is no small text file. */
  read(path: string): string | undefined
}

/** A command, as it is written. */
interface Suspect {
  readonly text: string
  /** How well the cause fits it; 0 if nothing points to it. */
  readonly score: number
  /** The cause is in its own words, and it stands in the step or its makefile. */
  readonly isOwn: boolean
  /** It is, or is inside, a program that is named like tests and starts no known runner. */
  readonly mayBeTests: boolean
}

/** How programs that fetch or install begin their errors. */
const VOICES: Readonly<Record<string, RegExp>> = {
  curl: /^curl: \(\d/,
  wget: /^wget: |\bERROR \d{3}: /,
  git: /^fatal: |^error: (?:RPC failed|Unable to get pack|fetch failed)/,
  go: /^go: (?!downloading )|^\S{1,200}\.go:\d{1,9}:\d{1,9}: /,
  npm: /^npm (?:error|ERR!) (?:code [A-Z]{1,20}\d{0,3}\b|network|\d{3} )/,
  pip: /^ {0,4}(?:ERROR: (?:Could not (?:find|install)|HTTP error|No matching|Wheel )|pip\._)/,
  helm: /^Error: (?:INSTALLATION FAILED|UPGRADE FAILED|looks like|failed to (?:fetch|download)|Get "|unexpected EOF)/,
  docker: /^docker: |^Error response from daemon|^ERROR: failed to (?:solve|build)/,
  kind: /^ERROR: failed to create cluster/,
  kubectl: /^Error from server|^Unable to connect to the server|^error: timed out waiting for the condition/,
  'apt-get': /^E: /
}
/** Tests call these too. */
const ALSO_IN_TESTS = ['curl', 'wget', 'kubectl']
const SET_UP_WORDS =
  /\b(?:pull(?:ing)?|download(?:ing)?|install(?:ing|ation)?|clon(?:e|ing)|registry|mirror|chart|image|cluster)\b/i
const NAMED_LIKE_TESTS =
  /(?<![a-z])(?:tests?|specs?|e2e|smoke|checks?|verify|suite|runner|conformance|acceptance|integration|bats|cypress|behave|k6)(?![a-z])/i
const NAMED_LIKE_SET_UP = /(?<![a-z])(?:up|setup|install|prepare|bootstrap|deploy|fetch|download|start|env)(?![a-z])/i
const QUIET = /^(?:echo|printf|cd|export|set|shopt|trap|exit|return|local|readonly|true|:|\[|test|sleep|touch|g?make)$/
const INSTALLS = /\b(?:install|add|get)\b/
const INTERPRETER = /^(?:(?:ba|da|z)?sh|source|\.|node|python[\d.]{0,5}|ruby|perl)$/
const WRAPPER = /^(?:sudo|env|exec|time|timeout|retry|\w{1,99}=.*|-.*|[\d.]{1,9}[smh]?)$/s
const MAKE_ERROR = /^g?make(?:\[\d{1,3}\])?: \*\*\* \[(.{1,300}?):(\d{1,9}): /
const MAKE_FOLDER = /^g?make(?:\[\d{1,3}\])?: Entering directory ['`](.{1,999})'$/

const VOICE_SCORE = 10_000
const MOST = {suspects: 4, depth: 3, statementCharacters: 300}

export function findCommand(
  printed: readonly string[],
  {cause, afterTests}: Omit<Clues, 'speakers'>,
  sources: Sources
): Pick<ScriptFailure, 'commands' | 'origin'> {
  const speakers = Object.keys(VOICES).filter(name => cause.quote.some(line => VOICES[name]?.test(line)))
  const all = suspectsIn(failedRecipe(printed, sources) ?? sources, {cause, afterTests, speakers}, 0)
  const score = Math.max(0, ...all.map(one => one.score))
  const best = all.filter(one => one.score === score)
  const commands = unique(best.map(({text}) => text)).slice(0, MOST.suspects)
  const isOwn = best.length > 0 && best.every(one => one.isOwn)
  const isFetch = speakers.some(name => isOwn || !ALSO_IN_TESTS.includes(name))
  const namesSetUp = isFetch || SET_UP_WORDS.test(cause.line)
  if (!isFetch && best.some(one => one.mayBeTests)) return {commands, origin: 'tests'}
  if (isOwn && namesSetUp && !commandsIn(sources.script).some(mayRunTests)) return {commands, origin: 'no-test-step'}
  return {commands, origin: isOwn || namesSetUp ? 'set-up' : 'unknown'}
}

/** The line that the innermost make says has failed. */
function failedRecipe(printed: readonly string[], sources: Sources): Sources | undefined {
  let at = printed.findLastIndex(line => MAKE_ERROR.test(line))
  while (MAKE_ERROR.test(printed[at - 1] ?? '') || /: Leaving directory /.test(printed[at - 1] ?? '')) at--
  const [, file, line] = printed.slice(Math.max(0, at)).flatMap(text => MAKE_ERROR.exec(text) ?? [])
  const entered = printed.slice(0, Math.max(0, at)).findLast(text => MAKE_FOLDER.test(text))
  const isLeftLater = /: Leaving directory /.test(printed[at + 1] ?? '')
  const cwd = (isLeftLater && MAKE_FOLDER.exec(entered ?? '')?.[1]) || sources.cwd
  const lines = file === undefined ? undefined : sources.read(resolve(cwd, file))?.split('\n')
  if (!lines) return undefined
  // make counts commands from the recipe's start, however many lines each one takes.
  let start = Number(line) - 1
  while (/^\t|^#|^$|\\$/.test(lines[start - 1] ?? 'top')) start--
  while (start < lines.length && !lines[start]?.startsWith('\t')) start++
  const recipe = lines.slice(start).join('\n').replaceAll('\\\n', ' ').split('\n')
  const command = recipe.filter(text => text.startsWith('\t'))[Number(line) - 1 - start]
  const script = command
    ?.replace(/^[\s@+-]+/, '')
    .replace(/\$\((\w{1,99})\)|\$(\$)/g, (_, name, dollar) => dollar ?? `\${${name}}`)
  return script ? {...sources, script: script.replace(/\s+/g, ' '), cwd} : undefined
}

interface Clues {
  readonly cause: Cause
  readonly afterTests: boolean
  /** The programs in whose words it is. */
  readonly speakers: readonly string[]
}

function suspectsIn(sources: Sources, clues: Clues, depth: number): Suspect[] {
  const {cause, afterTests, speakers} = clues
  const commands = commandsIn(sources.script)
  const runs = commands.map(
    ({words, text}) => !QUIET.test(words[0] ?? '') && !INSTALLS.test(text) && startsKnownRunner(text)
  )
  const isInPart = (at: number): boolean =>
    afterTests ? at > runs.indexOf(true) && !runs[at] : !runs.slice(0, at + 1).includes(true)
  return commands.flatMap(({words, text, statement}, at): Suspect[] => {
    const [program = '', argument = ''] = words
    const name = basename(program)
    const speaks = speakers.some(speaker => [name, ...words.slice(1, 3)].some(word => isNamed(word, speaker)))
    const literals = cause.isError ? words.flatMap(word => word.split(/\$\{[^}]{0,200}\}|\$\w{1,99}/)) : []
    const quoted = sum(
      literals.filter(part => part.length >= 8 && cause.line.includes(part.trim())).map(part => part.length)
    )
    if (QUIET.test(name) && !(quoted > 0 && /^(?:echo|printf)$/.test(name))) return []
    if (QUIET.test(name)) return [{text: statement, score: quoted, isOwn: depth === 0, mayBeTests: false}]
    if (speaks) return [{text, score: VOICE_SCORE + quoted, isOwn: depth === 0, mayBeTests: false}]

    const file = INTERPRETER.test(name) ? argument : program
    const source =
      depth < MOST.depth ? sources.read(resolve(sources.cwd, file.replace(/^\$[^/]{1,99}\//, ''))) : undefined
    const mayBeTests = isNamedLikeTests(file) && !startsKnownRunner(source ?? '')
    const isShell = source !== undefined && /\.(?:ba)?sh$|^#!.{0,40}sh\b/m.test(`${file}\n${source.slice(0, 50)}`)
    const inner = isShell ? suspectsIn({...sources, script: source}, clues, depth + 1) : []
    const found = inner.filter(one => one.score > 0 || one.mayBeTests)
    const itself = quoted > 0 || mayBeTests || isInPart(at) ? [{text, score: quoted, isOwn: false, mayBeTests}] : []
    return [
      ...itself,
      ...found.map(one => ({...one, text: `${text} → ${one.text}`, mayBeTests: mayBeTests || one.mayBeTests}))
    ]
  })
}

/** `pip3`, `${HELM}` and `bin/helm-v4` too. */
function isNamed(word: string, program: string): boolean {
  return (
    /^[a-z-]*[a-z]/.exec(
      basename(word)
        .toLowerCase()
        .replace(/^\$\{?|-v?\d.*/g, '')
    )?.[0] === program
  )
}

function isNamedLikeTests(file: string): boolean {
  const name = basename(file)
  return NAMED_LIKE_TESTS.test(`${basename(dirname(file))} ${name}`) && !NAMED_LIKE_SET_UP.test(name)
}

function startsKnownRunner(text: string): boolean {
  const words = ` ${text.toLowerCase().replace(/[^a-z]+/g, ' ')} `
  const starts = RUNNERS.map(({bareCommand}) =>
    bareCommand('')
      .join(' ')
      .replace(/[^a-z]+/g, ' ')
  )
  return [...starts, 'flakegate exec'].some(start => words.includes(` ${start.trim()} `))
}

function mayRunTests({words, text}: Written): boolean {
  const [program = ''] = words
  return /make$/.test(program) || (!QUIET.test(program) && (NAMED_LIKE_TESTS.test(text) || startsKnownRunner(text)))
}

interface Written {
  /** Without wrappers such as `sudo`, and with variables as they are written. */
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

function commandsIn(script: string): Written[] {
  const textOf = ({pos, end}: Node): string => script.slice(pos, end).replaceAll('\\\n', '').replace(/\s+/g, ' ').trim()
  function walk(node: Node, around: Node | undefined): Written[] {
    const holder =
      around ?? (node.type === 'Statement' && node.end - node.pos <= MOST.statementCharacters ? node : undefined)
    if (node.type !== 'Command') {
      const children = BRANCHES.flatMap(key => (Reflect.get(node, key) as Node | Node[] | undefined) ?? [])
      return children.flatMap(child => walk(child, holder))
    }
    const {name, args} = node as Command
    const all = [...(name ? [name] : []), ...args.filter(item => item.type === 'Word')].map(({value}) => value)
    const start = all.findIndex(word => !WRAPPER.test(word))
    return start < 0 ? [] : [{words: all.slice(start), text: textOf(node), statement: textOf(holder ?? node)}]
  }
  return walk(parse(script), undefined)
}
