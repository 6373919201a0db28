// Which command of a script has failed, going by what was printed. A trap could tell, but the script would notice it.
import {basename, dirname, resolve} from 'node:path'
import type {ScriptFailure} from '../../gate/script-tries.ts'
import {RUNNERS} from '../../runners/registry.ts'
import {sum, unique} from '../../system/collections.ts'
import type {Cause} from './cause.ts'
import {commandsIn, failedRecipe, type Sources, type Written} from './written.ts'

export interface Clues {
  readonly cause: Cause
  readonly afterTests: boolean
}

interface Suspect {
  readonly text: string
  /** How well the cause fits it; 0 if nothing points to it. */
  readonly score: number
  /**
   * `own`: the cause is in its words, and it stands in the step or its makefile. Otherwise, what the name of its
   * program, or of the script that holds it, suggests.
   */
  readonly role?: 'own' | 'set-up' | 'tests'
  /** It is a program of the repository that starts no known runner, so it may be a home-made one. */
  readonly mayBeRunner?: boolean
}

/** How programs that fetch or install word their errors. */
const VOICES: Readonly<Record<string, RegExp>> = {
  curl: /^curl: \(\d/,
  wget: /^wget: |\d ERROR \d{3}: /,
  git: /^fatal: |^error: RPC failed|^transfer closed with|^The requested URL returned/,
  go: /^go: |^\S{1,200}\.go:\d{1,9}:\d{1,9}: /,
  npm: /^npm (?:error|ERR!) (?:code [A-Z]{1,20}\d{0,3}\b|network|request to|\d{3} )/,
  pip: /^ERROR: (?:Could not (?:find|install)|HTTP error|No matching|Wheel )|^WARNING: Retrying \(Retry|^pip\._/,
  helm: /^Error: (?:INSTALLATION FAILED|UPGRADE FAILED|looks like|failed to (?:fetch|download)|Get "|unexpected EOF)/,
  docker: /^docker: |^Error response from daemon|^ERROR: failed to (?:solve|build)|^toomanyrequests: /,
  kind: /^ERROR: failed to create cluster/,
  kubectl: /^Error from server|^Unable to connect to the server|^error: timed out waiting for the condition/,
  'apt-get': /^E: /
}
/** Tests call these too. */
const ALSO_IN_TESTS = ['curl', 'wget', 'kubectl']
const TELLS_OF_FETCHING = /\b(?:(?:pull|download)(?:ing)?|clon(?:e|ing)|registry|mirror)\b/i
const NAMED_LIKE_TESTS =
  /(?<![a-z])(?:tests?|specs?|e2e|smoke|checks?|verify|suite|runner|harness|conformance|acceptance|integration|bats|cypress|behave|k6)(?![a-z])/i
const NAMED_LIKE_SET_UP =
  /(?<![a-z])(?:up|setup|install|prepare|bootstrap|provision|create|init|deploy|fetch|download|start|env|cluster|kind)(?![a-z])/i
/** These fail only by design, or else say themselves what has failed. */
const QUIET = /^(?:echo|printf|cd|export|set|shopt|trap|exit|return|local|readonly|true|:|\[|test|sleep|touch|g?make)$/
const VARIABLE = /\$\{[^}]{0,200}\}|\$\w{1,99}/
const INSTALLS = /\b(?:install|add|get)\b/
const INTERPRETER = /^(?:(?:ba|da|z)?sh|source|\.|node|python[\d.]{0,5}|ruby|perl)$/

/** Above any number of characters that a command can share with the cause. */
const VOICE_SCORE = 10_000
const LEAST_SHARED_CHARACTERS = 8
const MOST = {suspects: 4, depth: 3}

export function findCommand(clues: Clues, sources: Sources): Pick<ScriptFailure, 'commands' | 'origin'> {
  const {line, onward} = clues.cause
  const speaker = Object.keys(VOICES).find(name => VOICES[name]?.test(line))
  const all = suspectsIn(failedRecipe(onward, sources) ?? sources, {...clues, speaker}, 0)
  const score = Math.max(0, ...all.map(one => one.score))
  const best = all.filter(one => one.score === score)
  const commands = unique(best.map(({text}) => text)).slice(0, MOST.suspects)
  const areAll = (role: Suspect['role']): boolean => best.length > 0 && best.every(one => one.role === role)
  const isFetch = speaker !== undefined && (areAll('own') || !ALSO_IN_TESTS.includes(speaker))
  if (!isFetch && best.some(({role}) => role === 'tests')) return {commands, origin: 'tests'}
  const wasFetching = isFetch || TELLS_OF_FETCHING.test(line)
  if (areAll('own') && wasFetching && !commandsIn(sources.script).some(mayRunTests))
    return {commands, origin: 'no-test-step'}
  if (wasFetching || areAll('own') || areAll('set-up')) return {commands, origin: 'set-up'}
  return {commands, origin: best.some(one => one.mayBeRunner && !one.role) ? 'own-program' : 'unknown'}
}

function suspectsIn(sources: Sources, clues: Clues & {readonly speaker?: string}, depth: number): Suspect[] {
  const {cause, afterTests, speaker} = clues
  const commands = commandsIn(sources.script)
  const runners = commands.map(isKnownRunner)
  const firstRunner = runners.indexOf(true)
  const shown = (text: string): string =>
    sources.isRun ? text.replace(/\S+/g, word => (isPublic(word, cause) ? word : '…')) : text
  const own = depth === 0 ? 'own' : undefined
  return commands.flatMap((command, at): Suspect[] => {
    const {words} = command
    const [text, statement] = [shown(command.text), shown(command.statement)]
    const name = basename(words[0] ?? '')
    const shared = cause.isError ? sharedCharacters(words, cause.line) : 0
    if (/^(?:echo|printf)$/.test(name) && shared > 0) {
      return [{text: statement, score: shared, role: followsTests(command) ? 'tests' : own}]
    }
    if (QUIET.test(name) || runners[at]) return []
    const speaks =
      words.slice(0, 3).some(word => programNameOf(word) === speaker) && !/^(?:test|run|exec)$/.test(words[1] ?? '')
    if (speaks) return [{text, score: VOICE_SCORE + shared, role: own}]

    const file = fileOf(command)
    // A variable before the path most often names the repository's root.
    const path = resolve(sources.cwd, file.replace(/^\$[^/]{1,99}\//, ''))
    const source = (depth < MOST.depth && sources.read(path)) || ''
    const named = roleOf(file)
    const role = named === 'tests' && startsKnownRunner(source) ? undefined : named
    const isShell = /\.(?:ba)?sh$/.test(file) || /^#!.{0,40}sh\b/.test(source)
    const inner = (isShell ? suspectsIn({...sources, script: source, isRun: false}, clues, depth + 1) : [])
      .filter(one => one.score > 0 || one.role === 'tests')
      .map(one => ({...one, text: `${text} → ${one.text}`, role: one.role ?? role}))
    const callsSpeaker =
      !isShell && speaker !== undefined && ALSO_IN_TESTS.includes(speaker) && source.includes(speaker)
    const score = shared + (callsSpeaker ? VOICE_SCORE : 0)
    const mayBeRunner = source !== '' && !callsSpeaker && !startsKnownRunner(source)
    const hasHadItsTurn = firstRunner < 0 || at > firstRunner === afterTests
    return [...(score > 0 || hasHadItsTurn ? [{text, score, role, mayBeRunner}] : []), ...inner]
  })
}

/** Whether it is short flags, or between its variables is made of plain words or has been printed already. */
function isPublic(word: string, {quote}: Cause): boolean {
  const isPlain = (part: string): boolean =>
    !part.includes('@') &&
    part
      .split(/[\W_]/)
      .every(piece => /^(?:[A-Z]?[a-z]{0,14}|[A-Z]{1,14}|e2e|k8s|[a-z]{0,8}\d{1,5}[smh]?)$/.test(piece))
  const parts = word.replace(/["']/g, '').split(VARIABLE)
  return /^-[a-zA-Z]{1,7}$/.test(word) || parts.every(part => isPlain(part) || quote.some(line => line.includes(part)))
}

/** As in `./smoke || echo "It failed"`. */
function followsTests({text, statement}: Written): boolean {
  const before = commandsIn(statement).filter(other => statement.indexOf(other.text) < statement.indexOf(text))
  return before.some(other => isKnownRunner(other) || (!QUIET.test(fileOf(other)) && roleOf(fileOf(other)) === 'tests'))
}

function isKnownRunner({words: [program = ''], text}: Written): boolean {
  return !QUIET.test(program) && !INSTALLS.test(text) && startsKnownRunner(text)
}

/** How much of what is written in the words the line repeats, such as an address or a message. */
function sharedCharacters(words: readonly string[], line: string): number {
  const literals = words
    .flatMap(word => word.split(VARIABLE))
    .flatMap(part => part.split(/%s|\\n/))
    .map(part => part.trim())
  return sum(
    literals.filter(part => part.length >= LEAST_SHARED_CHARACTERS && line.includes(part)).map(part => part.length)
  )
}

/** `pip3`, `${HELM}` and `bin/helm-v4` give `pip` and `helm`. */
function programNameOf(word: string): string {
  return /[a-z]{1,20}(?:-get)?/.exec(basename(word).toLowerCase())?.[0] ?? ''
}

function fileOf({words: [program = '', argument = '']}: Written): string {
  return INTERPRETER.test(basename(program)) ? argument : program
}

function roleOf(file: string): Suspect['role'] {
  if (NAMED_LIKE_SET_UP.test(basename(file))) return 'set-up'
  return NAMED_LIKE_TESTS.test(`${basename(dirname(file))} ${basename(file)}`) ? 'tests' : undefined
}

function startsKnownRunner(script: string): boolean {
  const lettersOf = (text: string): string => ` ${text.toLowerCase().replace(/[^a-z]+/g, ' ')} `
  const starts = [...RUNNERS.map(runner => runner.bareCommand('').join(' ')), 'FLAKEGATE_EXEC']
  const letters = lettersOf(script)
  return starts.some(start => letters.includes(lettersOf(start)))
}

function mayRunTests({words: [program = ''], text}: Written): boolean {
  return /make$/.test(program) || (!QUIET.test(program) && (NAMED_LIKE_TESTS.test(text) || startsKnownRunner(text)))
}
