// Who a test's file belongs to, by the repository's CODEOWNERS.

import {existsSync} from 'node:fs'
import {join, resolve} from 'node:path'
import ignore from 'ignore'
import {tryReadText} from '../../system/files.ts'
import {ancestors, inside} from '../../system/paths.ts'

const LOCATIONS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS']

/** `cwd` is in the repository. A test's file is relative to the repository's root, or else to `cwd`. */
export function readOwners(cwd: string): (file: string) => string | undefined {
  const textIn = (folder: string): string | undefined =>
    LOCATIONS.map(it => tryReadText(join(folder, it))).find(Boolean)
  const root = ancestors(cwd).find(folder => textIn(folder) || existsSync(join(folder, '.git'))) ?? cwd
  const text = textIn(root) ?? ''
  return file => ownerIn(text, inside(root, resolve(existsSync(join(root, file)) ? root : cwd, file)) ?? '')
}

/** The last rule that matches decides, even if it names nobody. */
export function ownerIn(codeowners: string, path: string): string | undefined {
  const rules = codeowners.split('\n').map(line => (line.split(/(?:^|\s)#/, 1)[0] ?? '').trim().split(/\s+/))
  const rule = path ? rules.findLast(([pattern]) => pattern && covers(pattern, path)) : undefined
  return rule?.slice(1).join(' ') || undefined
}

/** As in .gitignore, except that brackets are plain, and `docs/*` does not reach into `docs/api/`. */
function covers(pattern: string, path: string): boolean {
  const rule = pattern.replace(/[[\]]/g, '\\$&')
  const rules = rule.endsWith('/*') ? [rule, `!${rule}/`] : [rule]
  return ignore({ignorecase: false, allowRelativePaths: true}).add(rules).ignores(path)
}
