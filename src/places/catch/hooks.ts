// The files and variables that lead a script's runners to the client. All lie in one folder of our own.
import {accessSync, constants, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import type {Catching} from '../../runners/runner.ts'
import {bundled} from '../../system/paths.ts'
import {type Environment, findOnPath} from '../../system/process.ts'
import {quoteWords} from '../../system/text.ts'
import type {Addition, Hooks} from './catching.ts'
import {WAYS} from './protocol.ts'
import {installPythonHook} from './python-hook.ts'
import {ALIASES, bashHook, execScript, frontScript, type HookFolder, makeHook, shimScript} from './shell-hooks.ts'

/** A socket's whole path may have 103 bytes on macOS. */
const LONGEST_PARENT = 70

/** Gives the hooks for a script that starts with `env`. Throws if they cannot be written, or could not be run. */
export function installHooks(work: string, env: Environment, runners: readonly Catching[]): Hooks {
  // $FLAKEGATE_EXEC is written without quotes.
  const fits = work.length <= LONGEST_PARENT && /^[\w/.-]+$/.test(work)
  const home = mkdtempSync(join(fits ? work : '/tmp', 'flakegate-hooks-'))
  const nodeOption = `--require ${JSON.stringify(bundled('node-hook.cjs'))}`
  // dash drops variables with names such as `a-b`. With -p, bash reads no BASH_ENV and takes in no function.
  const bash = findOnPath('bash', '/bin:/usr/bin')
  const layout = {home, shebang: bash ? `#!${bash} -p` : '#!/bin/sh'}
  writeScripts(layout, env, runners, nodeOption)
  const additions: Addition[] = [{name: 'PATH', value: `${home}/bin`, separator: ':'}, ...installPythonHook(home, env)]
  const replaced = {FLAKEGATE_EXEC: `${home}/word`, BASH_ENV: `${home}/bash-env`, GPATH: env.GPATH ?? makeHook(home)}
  const added = additions.map(({name, value, separator}) => [name, [value, env[name]].filter(Boolean).join(separator)])
  return {
    home,
    socket: `${home}/socket`,
    variables: {...replaced, ...Object.fromEntries(added)},
    without(theirs) {
      const clean: Record<string, string | undefined> = {
        ...theirs,
        FLAKEGATE_PATH: undefined,
        FLAKEGATE_INTERCEPT: 'off'
      }
      for (const [name, value] of Object.entries(replaced)) if (clean[name] === value) clean[name] = env[name]
      for (const {name, value, separator} of additions) {
        const ours = value.split(separator)
        const kept = clean[name]?.split(separator).filter(item => !ours.includes(item) && !item.startsWith(`${home}/`))
        clean[name] = kept?.join(separator) || undefined
      }
      const options = clean.NODE_OPTIONS
      if (options?.includes(nodeOption)) clean.NODE_OPTIONS = options.replace(nodeOption, '').trim() || undefined
      return clean
    },
    standIn: command => `${layout.shebang}\nexec ${home}/hook ${quoteWords(command)} "$@"\n`,
    // Within `work` they go when that does. Until then a shell in the background may still have a shim's path.
    remove: () => fits || rmSync(home, {recursive: true, force: true})
  }
}

function writeScripts(layout: HookFolder, env: Environment, runners: readonly Catching[], nodeOption: string): void {
  const {home} = layout
  const save = (name: string, text: string): void => writeFileSync(join(home, name), text, {mode: 0o755})
  const patterns = new Map<string, readonly string[]>()
  for (const [name, wildcards] of runners.flatMap(({programs = {}}) => Object.entries(programs))) {
    patterns.set(name, [...(patterns.get(name) ?? []), ...wildcards])
  }
  for (const folder of ['bin', 'shims']) mkdirSync(join(home, folder))
  for (const alias of ALIASES) symlinkSync('bin', join(home, alias))
  for (const [name, wildcards] of patterns) {
    const found = findOnPath(name, env.PATH)
    const shim = {name, patterns: wildcards, found, nodeOption: name === 'node' ? nodeOption : undefined}
    save(`shims/${name}`, shimScript(layout, shim))
    if (found) symlinkSync(`../shims/${name}`, join(home, 'bin', name))
  }
  const client = [process.execPath, bundled('catch.js')]
  for (const way of WAYS) save(way, execScript(layout, way, client))
  save('front', frontScript(layout, [...patterns.keys()]))
  save('bash-env', bashHook(layout, [...patterns.keys()], env.BASH_ENV))
  save('node-scripts', runners.flatMap(({nodeScript}) => nodeScript?.source ?? []).join('|') || '$^')
  // This fails on a disk that is mounted noexec.
  accessSync(join(home, 'word'), constants.X_OK)
}
