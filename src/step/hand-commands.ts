// Command lines for a person, to be run at the root of a fresh clone.
import {relative, sep} from 'node:path'
import {scriptByName} from '../secrets/commands.ts'
import type {Settings} from '../settings/settings.ts'
import {quoteWords} from '../system/text.ts'

const PLAIN_COMMAND = /^[\w./-]+( +[\w@%+=:,./-]+)*$/
/** Only a shell can start these. */
const BUILT_IN = /^(\.|source|exec|eval|time|command) /

/** From the root, unless it lies outside. */
export function folderOf({cwd, root}: Pick<Settings, 'cwd' | 'root'>): string {
  const path = relative(root, cwd) || '.'
  return path.split(sep)[0] === '..' ? cwd : path
}

export function inFolder(line: string, settings: Pick<Settings, 'cwd' | 'root'>): string {
  const folder = folderOf(settings)
  return folder === '.' ? line : `cd ${quoteWords([folder])} && ${line}`
}

/** `flakegate WORDS -- make test`. It goes through the step's own command, and so has all that this sets up. */
export function throughStep(words: readonly string[], settings: Settings): string {
  const {run = [], shell, runner, reports, beforeRerun} = settings
  const isPlain = typeof run === 'string' && !shell && PLAIN_COMMAND.test(run) && !BUILT_IN.test(run)
  const command = isPlain ? run.split(/ +/) : run
  const flags = [
    ...(runner ? ['--runner', runner] : []),
    ...reports.flatMap(glob => ['--reports', glob]),
    ...(beforeRerun ? ['--before-rerun', beforeRerun] : []),
    ...(shell ? ['--shell', shell] : []),
    ...(typeof command === 'string' ? ['--run', command] : ['--', ...command])
  ]
  return inFolder(quoteWords(['flakegate', ...words, ...flags]), settings)
}

/** For a command that others will read, who must not see the values of the step's variables. */
export function publicSettings(settings: Settings): Settings {
  const {run, beforeRerun} = settings
  return {
    ...settings,
    run: typeof run === 'string' ? scriptByName(run) : run,
    beforeRerun: beforeRerun && scriptByName(beforeRerun)
  }
}

/** The words of `stress` or `bisect` that choose a test. */
export function choosing(
  {id}: {readonly id: string},
  {seed, invocation}: {readonly seed?: string; readonly invocation?: number}
): string[] {
  return ['--test', id, ...(invocation ? ['--invocation', String(invocation)] : []), ...(seed ? ['--seed', seed] : [])]
}
