import {mkdirSync, realpathSync, statSync, writeFileSync} from 'node:fs'
import {dirname, join, parse} from 'node:path'
import {roundFolder} from '../results/round-names.ts'
import {withFile} from '../system/files.ts'
import {findFiles, splitGlob} from '../system/glob.ts'
import {inside} from '../system/paths.ts'
import {allot} from './files/budget.ts'
import {copyExcerpt} from './files/excerpt.ts'
import {type EvidenceFile, type OnOmission, unreadable} from './files/sources.ts'
import {withheldByPath} from './files/withheld.ts'
import type {EvidencePlan, KeptLog, Staging} from './staging.ts'
import type {LogWatch} from './watch/log-growth.ts'

const LINKED = 'It is reached by a symbolic link. Name its target in `logs` to keep it.'

type LogFile = EvidenceFile & KeptLog

const versionOf = ({origin, size, changedAt}: KeptLog): string => `${origin} ${size} ${changedAt}`

/** Copies the `logs` files as they are now, since a rerun may overwrite them. An unchanged file is kept only once. */
export async function keepLogs(staging: Staging, plan: EvidencePlan, round: number, watch?: LogWatch): Promise<void> {
  if (plan.logs.length === 0) return
  const onOmission: OnOmission = omission => staging.note({omission})
  const kept = new Set(staging.notes.flatMap(note => ('keptLogs' in note ? note.files.map(versionOf) : [])))
  const found = await findLogs(staging, plan, `${roundFolder(staging.nameOf(round))}/logs`, onOmission)
  const sources = found.filter(source => !kept.has(versionOf(source))).sort((a, b) => b.changedAt - a.changedAt)
  const shares = allot(
    sources.map(({size}) => ({size, weight: 1})),
    plan.limitBytes
  )
  for (const [index, source] of sources.entries()) {
    const {path, name, size} = source
    watch?.look(source.origin)
    const limit = shares[index] ?? 0
    if (limit < size) onOmission({kind: 'over-budget', what: name, detail: `${limit} of its ${size} bytes were kept.`})
    if (limit === 0 && size > 0) continue
    const target = join(staging.root, name)
    mkdirSync(dirname(target), {recursive: true})
    try {
      withFile(path, from =>
        withFile(target, to => copyExcerpt(from, {size, limit}, bytes => writeFileSync(to, bytes)), 'w')
      )
    } catch (error) {
      onOmission(unreadable(name, error))
    }
  }
  staging.note({
    keptLogs: round,
    files: sources.map(({origin, name, size, changedAt}) => ({origin, name, size, changedAt}))
  })
}

async function findLogs(
  staging: Staging,
  {logs, cwd, dir}: EvidencePlan,
  prefix: string,
  onOmission: OnOmission
): Promise<LogFile[]> {
  const ours = (path: string): boolean => [staging.work, dir].some(folder => inside(folder, path) !== undefined)
  const {paths, unmatched} = await findFiles(logs, cwd)
  for (const glob of unmatched) onOmission({kind: 'unreachable', what: prefix, detail: `No file matches ${glob}.`})
  const bases = logs.filter(glob => !glob.startsWith('!')).map(glob => splitGlob(glob, cwd).base)
  return paths
    .filter(path => !ours(path))
    .flatMap(path => {
      const name = `${prefix}/${inside(cwd, path) ?? inside(parse(path).root, path)}`
      try {
        const real = realpathSync(path)
        const linked = !bases.some(base => leadsStraight(base === path ? dirname(base) : base, path, real))
        const reason = withheldByPath(path) ?? withheldByPath(real) ?? (linked ? LINKED : '')
        const stats = statSync(real)
        if (reason) onOmission({kind: 'withheld', what: name, detail: reason})
        return reason || !stats.isFile()
          ? []
          : [{path: real, origin: path, name, size: stats.size, changedAt: stats.mtimeMs}]
      } catch (error) {
        onOmission(unreadable(name, error))
        return []
      }
    })
}

/** Whether no link lies between a folder that the user named and the file. */
function leadsStraight(base: string, path: string, real: string): boolean {
  const below = inside(base, path)
  return below !== undefined && join(realpathSync(base), below) === real
}
