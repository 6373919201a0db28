// Programs that only start another program, such as `npx`, `uv run` and `go tool`.
import type {Environment} from '../system/process.ts'
import {hasFlag, programName, splitArguments} from './flags.ts'

/** One launcher on a command line. */
export interface Layer {
  /** Its program, such as `npx`. */
  readonly name: string
  /** Its own words, up to the command that it starts. */
  readonly words: readonly string[]
  readonly inner: readonly string[]
  /** Set for a launcher that does nothing but set these variables. */
  readonly env?: Environment
}

/** A command line, cut where the arguments of the program that it starts in the end begin. */
export interface Launched {
  /** The launchers' words, and the program as it was written. */
  readonly head: readonly string[]
  /** Without its folder, version and extension. */
  readonly program: string
  readonly args: readonly string[]
}

/** Flags are given as words, without dashes. */
interface Launcher {
  readonly program: RegExp
  /** The word that makes it start another program, as in `uv run`. */
  readonly verb?: RegExp
  /** Its flags that take a value. */
  readonly values?: string
  /** Its other flags, where any that is not listed might change the folder or the arguments. */
  readonly switches?: string
  /** Flags with which it is no launcher. */
  readonly unless?: string
  /** What it must start to count as a launcher. */
  readonly starts?: RegExp
  /** `NAME=value` words come before the command. */
  readonly assigns?: boolean
}

/** Flags of npm, pnpm and Yarn that change only what they print. */
const QUIET = 's q silent quiet if-present loglevel'
const FETCHING = {values: 'p package', switches: `${QUIET} y yes no no-install offline prefer-offline node-options`}
const COVERAGE = `reporter r reports-dir report-dir o temp-directory temp-dir t include n exclude x extension e config c
  src branches functions lines statements resolve require i cwd nycrc-path cache-dir parser-plugins ignore-class-methods`

const LAUNCHERS: readonly Launcher[] = [
  {program: /^(env|cross-env)$/, values: 'u unset', switches: '', assigns: true},
  {program: /^exec$/, switches: '', assigns: true},
  {program: /^xvfb-run$/, values: 's server-args n server-num e error-file f auth-file w wait p xauth-protocol'},
  {
    program: /^go(1\.[\w.]+|tip)?$/,
    verb: /^(run|tool)$/,
    values: `C asmflags buildmode compiler covermode coverpkg exec gccgoflags gcflags installsuffix ldflags mod modfile
      overlay p pgo pkgdir tags toolexec`
  },
  {program: /^npx$/, ...FETCHING},
  {program: /^npm$/, verb: /^(exec|x)$/, ...FETCHING},
  {program: /^(pnpm|yarn)$/, verb: /^(exec|dlx)$/, ...FETCHING},
  {program: /^(c8|nyc)$/, values: COVERAGE},
  {
    program: /^node$/,
    values: 'r require import loader experimental-loader C conditions env-file env-file-if-exists disable-warning',
    unless: 'test test-reporter e eval p print',
    // A package's program, in a project or installed globally.
    starts: /node_modules|^\/.*\/bin\/[^./]+$/
  },
  {program: /^(python|pypy)[\d.]*t?$|^py$/, values: 'W X', unless: 'c'},
  {
    program: /^uv$/,
    verb: /^run$/,
    values: `with w with-editable with-requirements extra no-extra group no-group only-group package python p project
      directory env-file index default-index index-url i extra-index-url find-links f index-strategy resolution
      prerelease exclude-newer config-file cache-dir color link-mode upgrade-package P reinstall-package refresh-package`
  },
  {program: /^(poetry|pipenv|pdm|hatch)$/, verb: /^run$/, values: 'C directory P project p venv'},
  {
    program: /^coverage[\d.-]*$/,
    verb: /^run$/,
    values: 'source include omit rcfile data-file concurrency context debug'
  },
  {program: /^bundler?$/, verb: /^exec$/, values: 'gemfile'}
]

/** What `argv` starts in the end, behind any launchers. */
export function launched(argv: readonly string[]): Launched {
  const layer = outerLayer(argv)
  if (!layer) return {head: argv.slice(0, 1), program: bareName(argv[0]), args: argv.slice(1)}
  const inner = launched(layer.inner)
  return {...inner, head: [...layer.words, ...inner.head]}
}

/** As `launched`, if that is `program`. */
export function findProgram(argv: readonly string[], program: RegExp): Launched | undefined {
  const found = launched(argv)
  return program.test(found.program) ? found : undefined
}

/** The launcher that `argv` begins with, if any. */
export function outerLayer(argv: readonly string[]): Layer | undefined {
  const name = bareName(argv[0])
  const launcher = LAUNCHERS.find(({program}) => program.test(name))
  if (!launcher) return undefined
  let rest = pastFlags(argv.slice(1), launcher, name)
  if (launcher.verb) rest = launcher.verb.test(rest[0] ?? '') ? pastFlags(rest.slice(1), launcher, name) : []
  const start = launcher.assigns ? rest.findIndex(word => !/^\w+=/.test(word)) : 0
  const first = rest[start]
  if (first === undefined || launcher.starts?.test(first) === false) return undefined

  const inner = rest.slice(start)
  const words = argv.slice(0, -inner.length)
  if (name === 'npm' && !words.includes('--')) {
    const args = passedOnByNpm(inner.slice(1))
    return args && {name, words: [...words, '--'], inner: [first, ...args]}
  }
  const onlyAssigns = launcher.assigns && words.length === start + 1
  const pairs = words.slice(1).map(word => [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)])
  return {name, words, inner, env: onlyAssigns ? Object.fromEntries(pairs) : undefined}
}

/** npm keeps for itself every flag before `--`. Undefined if one of those might matter. */
export function passedOnByNpm(args: readonly string[]): string[] | undefined {
  const dashes = [...args, '--'].indexOf('--')
  const before = args.slice(0, dashes).filter(word => !isQuietFlag(word))
  return before.some(word => word.startsWith('-')) ? undefined : [...before, ...args.slice(dashes + 1)]
}

export function isQuietFlag(word: string): boolean {
  return isAmong(QUIET, /^--?([\w-]+)(?:=\w+)?$/.exec(word)?.[1])
}

/** `node_modules/jest/bin/jest.js` and `jest@30` are both `jest`, and `gotest.tools/gotestsum@latest` is `gotestsum`. */
export function bareName(word = ''): string {
  const name = programName(word.replace(/\/(?=(@[^/]*)?$)/, ''))
  const version = name.indexOf('@', 1)
  return (version < 0 ? name : name.slice(0, version)).replace(/\.[cm]?js$/, '')
}

/** The words after a launcher's flags; none if a flag makes them unsafe to read. */
function pastFlags(words: readonly string[], {values, switches, unless}: Launcher, name: string): readonly string[] {
  const split = splitArguments(words, {
    takesValue: flag => isAmong(values, flag),
    stopAtPositional: true,
    style: name.startsWith('go') ? 'go' : 'getopt'
  })
  const unknown = switches !== undefined && split.items.some(flag => !isAmong(`${values} ${switches}`, flag.name))
  if (unknown || hasFlag(split, ...(unless?.split(' ') ?? []))) return []
  return split.rest[0] === '--' ? split.rest.slice(1) : split.rest
}

function isAmong(flags = '', name?: string): boolean {
  return Boolean(name) && flags.split(/\s+/).some(flag => flag === name)
}
