import {existsSync} from 'node:fs'
import {resolve} from 'node:path'
import {withHarmlessWords} from '../secrets/commands.ts'
import type {Secrets} from '../secrets/secrets.ts'
import {quoteWords, shorten} from '../system/text.ts'

/** A command that a script started in `cwd`. Its words are expanded, so any of them may be a secret that nobody named. */
export function shownCommand(argv: readonly string[], cwd: string, secrets: Secrets): string {
  const isFile = (word: string): boolean => existsSync(resolve(cwd, word.replace(/\/\.\.\.$|::.*/s, '')))
  // Redacted first, since quoting changes how a secret is written.
  return shorten(withHarmlessWords(quoteWords(argv.map(secrets.redact)), isFile), 1000)
}
