import {mkdirSync, realpathSync, statSync, writeFileSync} from 'node:fs'
import {dirname, join, parse} from 'node:path'
import type {Secrets} from '../secrets/secrets.ts'
import {withFile} from '../system/files.ts'
import {findFiles, splitGlob} from '../system/glob.ts'
import {inside} from '../system/paths.ts'
import {allot} from './files/budget.ts'
import {copyExcerpt} from './files/excerpt.ts'
import {unreadable} from './files/sources.ts'
import {withheldByPath} from './files/withheld.ts'
import type {EvidencePlan, KeptLog, Staging} from './staging.ts'
import type {LogWatch} from './watch/log-growth.ts'

const LINKED = 'It is reached by a symbolic link. Name its target in `logs` to keep it.'

export interface Keeping {
  readonly staging: Staging
  readonly plan: EvidencePlan
  readonly secrets: Secrets
  readonly logWatch?: LogWatch
}

const versionOf = ({origin, size, changedAt}: KeptLog): string => `${origin} ${size} ${changedAt}`

/** Copies the `logs` files as they are now, since a rerun may overwrite them. An unchanged file is kept only once. */
export async function keepLogs({staging, plan, secrets, logWatch}: Keeping, round: number): Promise<void> {
  const kept = new Set(staging.notes.flatMap(note => ('keptLogs' in note ? note.files.map(versionOf) : [])))
  const found = await findLogs(staging, plan, `${staging.folderOf(round)}/logs`)
  const files = found.filter(file => !kept.has(versionOf(file))).sort((a, b) => b.changedAt - a.changedAt)
  const shares = allot(files, plan.limitBytes)
  for (const [index, {origin, name, size}] of files.entries()) {
    logWatch?.look(origin)
    const limit = shares[index] ?? 0
    if (limit < size) {
      staging.omit({kind: 'over-budget', what: name, detail: `${limit} of its ${size} bytes were kept.`})
      // The part that is left out may mask a value that is printed elsewhere.
      secrets.learnFile(origin)
      if (limit === 0) continue
    }
    const target = join(staging.root, name)
    mkdirSync(dirname(target), {recursive: true})
    try {
      withFile(origin, from =>
        withFile(target, to => copyExcerpt(from, {size, limit}, bytes => writeFileSync(to, bytes)), 'w')
      )
    } catch (error) {
      staging.omit(unreadable(name, error))
    }
  }
  staging.note({keptLogs: round, files})
}

async function findLogs(staging: Staging, {logs, cwd, dir}: EvidencePlan, prefix: string): Promise<KeptLog[]> {
  const isOurs = (path: string): boolean => [staging.work, dir].some(folder => inside(folder, path) !== undefined)
  const nameOf = (path: string): string => `${prefix}/${inside(cwd, path) ?? inside(parse(path).root, path)}`
  const onDenied = (folder: string, error: Error): void => staging.omit(unreadable(nameOf(folder), error))
  const {paths, unmatched} = await findFiles(logs, cwd, {onDenied})
  for (const glob of unmatched) staging.omit({kind: 'unreachable', what: prefix, detail: `No file matches ${glob}.`})
  const bases = logs.filter(glob => !glob.startsWith('!')).map(glob => splitGlob(glob, cwd).base)
  const files: KeptLog[] = []
  for (const origin of paths.filter(path => !isOurs(path))) {
    const name = nameOf(origin)
    try {
      const real = realpathSync(origin)
      const linked = !bases.some(base => leadsStraight(base === origin ? dirname(base) : base, origin, real))
      const reason = withheldByPath(origin) ?? withheldByPath(real) ?? (linked ? LINKED : '')
      const stats = statSync(real)
      if (reason) staging.omit({kind: 'withheld', what: name, detail: reason})
      else if (stats.isFile()) files.push({origin, name, size: stats.size, changedAt: stats.mtimeMs})
    } catch (error) {
      staging.omit(unreadable(name, error))
    }
  }
  return files
}

/** Whether no link lies between a folder that the user named and the file. */
function leadsStraight(base: string, path: string, real: string): boolean {
  const below = inside(base, path)
  return below !== undefined && join(realpathSync(base), below) === real
}
