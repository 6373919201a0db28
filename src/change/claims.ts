// The flakes that a change claims to fix, other than by editing them.
import {posix} from 'node:path'
import type {Entry} from '../quarantine/entry.ts'
import {unique} from '../system/collections.ts'
import {tolerating} from '../system/errors.ts'
import type {ChangedFile} from './diff.ts'

const MOST_ISSUES = 10
/** GitHub's keywords, before `#12`, `owner/repo#12` or the issue's address. */
const CLOSES =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? {1,5}(?:https?:\/\/[^\s/]{1,100}\/)?([\w.-]{1,100}\/[\w.-]{1,100})?(?:#|\/issues\/)(\d{1,9})\b/gi

/** The issues of `repository` (`owner/repo`) that a description or a commit message closes. */
export function closedIssues(text: string, repository: string | undefined): number[] {
  // A pull request's template often gives an example in a comment.
  const said = text
    .split('<!--')
    .map((part, index) => (index === 0 ? part : part.slice(part.indexOf('-->') + 1)))
    .join(' ')
  const own = [...said.matchAll(CLOSES)].filter(([, of]) => !of || of.toLowerCase() === repository?.toLowerCase())
  return unique(own.map(([, , number]) => Number(number))).slice(0, MOST_ISSUES)
}

/** The quarantine entries from before the change, if it touches the list at `listPath`, or a workflow's own list. */
export async function earlierEntries(files: readonly ChangedFile[], listPath: string): Promise<Entry[]> {
  const withoutEnding = (path: string): string => path.replace(/\.(ya?ml|json)$/, '')
  const entries: Entry[] = []
  for (const {path, lines, changed} of files.map(({before}) => before).filter(({changed}) => changed.length > 0)) {
    if (withoutEnding(path) === withoutEnding(listPath)) {
      const {parseList} = await import('../quarantine/parse.ts')
      entries.push(...(tolerating(() => parseList(lines.join('\n'), path).items.map(item => item.entry)) ?? []))
    } else if (posix.dirname(path).endsWith('.github/workflows') && lines.some(line => line.includes('quarantine:'))) {
      const nameIn = (line = ''): string => line.trim().replace(/^(quarantine|- test): /, '')
      entries.push(...changed.map(line => ({test: nameIn(lines[line]), source: path, line: line + 1})))
    }
  }
  return entries
}
