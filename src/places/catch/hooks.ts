// The files that lead a script's runners to the client. All lie in one folder of our own, and the script's environment
// gets only PATH and FLAKEGATE_EXEC. The shell files' variables begin with `_fg_`, so that none changes one of the script's.
import {accessSync, constants, mkdirSync, mkdtempSync, rmSync, symlinkSync, watch, writeFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import type {Catching} from '../../runners/runner.ts'
import {tolerating} from '../../system/errors.ts'
import {bundled} from '../../system/paths.ts'
import {type Environment, findOnPath} from '../../system/process.ts'
import {quoteWords} from '../../system/text.ts'
import {NX_HOOK} from '../task-caches.ts'
import {WAYS} from './protocol.ts'
import exec from './shell/exec.sh?raw'
import front from './shell/front.sh?raw'
import route from './shell/route.sh?raw'
import shim from './shell/shim.sh?raw'
import pythonHook from './sitecustomize.py?raw'

export interface Hooks {
  readonly home: string
  /** The programs that have a shim. */
  readonly names: readonly string[]
  /** Where the engine listens. Without it, every hook gets out of the way. */
  readonly socket: string
  /** To add to the script's environment. */
  readonly variables: Environment
  /** A caught command's environment without the hooks, so that nothing below it is caught. */
  without(env: Environment): Environment
  /** The text of a program that hands `command`, and its own arguments, to the client. */
  standIn(command: readonly string[]): string
  stop(): void
}

/** A socket's whole path may have 103 bytes on macOS. */
const LONGEST_PARENT = 70
/** These look at a program's file, and must find the real one. So their own shims only take ours off PATH. */
const INSPECTORS = ['which', 'valgrind', 'gdb', 'lldb']

const quote = (word: string): string => quoteWords([word])

/** Gives the hooks for a script that starts with `env`. Throws if they cannot be written, or could not be run. */
export function installHooks(work: string, env: Environment, families: readonly Catching[]): Hooks {
  // $FLAKEGATE_EXEC is written without quotes.
  const fits = work.length <= LONGEST_PARENT && /^[\w/.-]+$/.test(work)
  const home = mkdtempSync(join(fits ? work : '/tmp', 'flakegate-hooks-'))
  // Within `work` they go when that does.
  if (!fits) process.once('exit', () => rmSync(home, {recursive: true, force: true}))
  const programs = families.flatMap(({programs}) => Object.entries(programs))
  const names = programs.length > 0 ? [...new Set([...programs.map(([name]) => name), ...INSPECTORS])] : []
  const patterns = programs.flatMap(([name, wildcards]) => wildcards.map(wildcard => `${name} ${wildcard}`))
  // dash drops variables with names such as `a-b`. With -p, bash reads no BASH_ENV and takes in no function.
  const bash = findOnPath('bash', '/bin:/usr/bin')
  const shell = bash ? `${bash} -p` : '/bin/sh'
  const marks = {
    HOME: home,
    // With -c, bash reads ~/.bashrc if its input is a socket.
    SHELL: bash ? `${bash} --norc -p` : shell,
    IS_ON: `[ "\${FLAKEGATE_INTERCEPT-}" != off ] && [ -S ${home}/socket ]`,
    CLIENT: quoteWords([process.execPath, bundled('catch.js')]),
    NAMES: names.join(' '),
    INSPECTORS: INSPECTORS.join(' | '),
    PATTERNS: patterns.map(pattern => pattern.replace(/[^*]+/g, quote)).join(' | ') || "''"
  }
  const save = (name: string, text: string): void => {
    mkdirSync(dirname(join(home, name)), {recursive: true})
    writeFileSync(join(home, name), text, {mode: 0o755})
  }
  const saveScript = (name: string, template: string, own: Readonly<Record<string, string>> = {}): void => {
    const values: typeof own = {...marks, ...own}
    save(name, `#!${shell}\n${template.replace(/@([A-Z_]+)@/g, (mark, key) => values[key] ?? mark)}`)
  }

  for (const NAME of names) saveScript(`shims/${NAME}`, shim, {NAME, FOUND: quote(findOnPath(NAME, env.PATH) ?? '')})
  for (const WAY of WAYS) saveScript(WAY, exec, {WAY})
  saveScript('route', route)
  saveScript('front', front)
  save('python/sitecustomize.py', pythonHook)
  // No coverage tool measures a file in node_modules.
  save('node_modules/yarn.cjs', yarnHook(home))
  save('node_modules/nx.cjs', NX_HOOK)
  // This fails on a disk that is mounted noexec.
  accessSync(join(home, 'word'), constants.X_OK)
  const stop = linkShims(home, names, env.PATH ?? '')
  return {
    home,
    names,
    socket: `${home}/socket`,
    variables: {FLAKEGATE_EXEC: `${home}/word`, ...(names.length > 0 && env.PATH && {PATH: `${home}/bin:${env.PATH}`})},
    without: theirs => ({...outsideHooks(theirs), FLAKEGATE_EXEC: env.FLAKEGATE_EXEC, FLAKEGATE_INTERCEPT: 'off'}),
    standIn: command => `#!${shell}\nexec ${home}/shim ${quoteWords(command)} "$@"\n`,
    stop
  }
}

/** Yarn starts scripts with the Node that runs it, so it is given the shim. Not to install: it looks for node-gyp there. */
function yarnHook(home: string): string {
  return `process.execArgv.splice(0, 2)
const verb = process.argv.slice(2).find(word => /^[a-z]/i.test(word)) || 'install'
const shims = process.env.PATH.split(':').find(folder => folder.startsWith('${home}/'))
if (shims && !/^(install|add|upgrade|global|rebuild|dlx)$/.test(verb)) process.execPath = shims + '/node'
`
}

/** An environment without any Flakegate's hooks. An empty `FLAKEGATE_EXEC` tells that they were taken out on purpose. */
export function outsideHooks(env: Environment): Environment {
  const folders = env.PATH?.split(':').filter(folder => !/\/flakegate-hooks-\w+\/\w+$/.test(folder))
  return {
    ...env,
    ...(folders && {PATH: folders.join(':')}),
    FLAKEGATE_PASSED: undefined,
    FLAKEGATE_EXEC: env.FLAKEGATE_EXEC && ''
  }
}

/**
 * Keeps a shim on PATH for as long as its program is there, or `command -v NAME || install it` would be misled. Gives
 * the way to stop.
 */
function linkShims(home: string, names: readonly string[], path: string): () => void {
  mkdirSync(join(home, 'bin'))
  const update = (name: string): void => {
    const link = join(home, 'bin', name)
    tolerating(() => (findOnPath(name, path) ? symlinkSync(`../shims/${name}`, link) : rmSync(link)))
  }
  names.forEach(update)
  const onChange = (_: unknown, name: string | null): unknown => name && names.includes(name) && update(name)
  const watchers = (names.length > 0 ? path.split(':') : []).map(folder =>
    tolerating(() => watch(folder, {persistent: false}, onChange).on('error', () => {}))
  )
  return () => {
    for (const watcher of watchers) watcher?.close()
  }
}
