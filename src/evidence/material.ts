import {existsSync, lstatSync, readdirSync, statSync} from 'node:fs'
import {basename, join} from 'node:path'
import type {TimeWindow} from '../clusters/record.ts'
import {MACHINE_FILE} from '../diagnosis/model.ts'
import type {Round} from '../results/round.ts'
import {ROUND_FOLDER, roundFolder} from '../results/round-names.ts'
import type {TestCase} from '../results/test.ts'
import {readBytes, withFile} from '../system/files.ts'
import {inside} from '../system/paths.ts'
import {isConsole} from './console.ts'
import {abridge} from './files/abridge.ts'
import type {EvidenceFolder} from './files/folder.ts'
import {type EvidenceFile, type OnOmission, type Screening, screen, unreadable, walk} from './files/sources.ts'
import {shareOut} from './priorities.ts'
import type {EvidencePlan, Staging} from './staging.ts'

/** Everything that may go into the evidence. It comes before any writing, since a withheld file can reveal secrets. */
export async function gatherSources(
  staging: Staging,
  plan: EvidencePlan,
  rounds: readonly Round[],
  screening: Screening
): Promise<EvidenceFile[]> {
  const {onOmission} = screening
  const isRound = (name: string): boolean => new RegExp(`^${ROUND_FOLDER}$`).test(name)
  const folders = existsSync(staging.root) ? readdirSync(staging.root).filter(isRound) : []
  const staged = folders.flatMap(name => walk(join(staging.root, name), name, onOmission))
  const nameOf = (round: number, path: string): string =>
    `${roundFolder(staging.nameOf(round))}/reports/${(!path.startsWith(staging.work) && inside(plan.cwd, path)) || basename(path)}`
  const known = rounds.flatMap(({number, reports, cases}) =>
    reports.flatMap(path => reportSource(path, nameOf(number, path), cases, screening))
  )
  const rescued = staging.notes.flatMap(note => {
    if (!('keptReports' in note) || rounds.some(({number}) => number === note.keptReports)) return []
    const {keptReports: round, paths} = note
    return paths.flatMap((path, index) =>
      reportSource(staging.reportCopy(round, index), nameOf(round, path), [], screening)
    )
  })
  const sources: EvidenceFile[] = []
  const traces: EvidenceFile[] = []
  for (const source of [...staged, ...known, ...rescued]) {
    const screened = isConsole(source.name) ? source : await screen(source, screening)
    if (screened) (screened.trace ? traces : sources).push(screened)
  }
  for (const trace of traces) sources.push(...(await (await import('./files/traces.ts')).packTrace(trace, screening)))
  sources.push(...walk(join(staging.root, MACHINE_FILE), MACHINE_FILE, onOmission))
  // The recorder's own notes start with a dot, and no cluster's folder does.
  return [
    ...sources,
    ...walk(staging.clusters, 'clusters', onOmission).filter(({name}) => !name.startsWith('clusters/.'))
  ]
}

function reportSource(path: string, name: string, cases: readonly TestCase[], screening: Screening): EvidenceFile[] {
  const {onOmission} = screening
  try {
    const own = lstatSync(path)
    const {size} = own.isSymbolicLink() ? statSync(path) : own
    if (own.isFile() || withFile(path, fd => readBytes(fd, 0, 4096)).includes('<testsuite'))
      return [abridge({path, name, size}, cases, screening)]
    onOmission({kind: 'withheld', what: name, detail: 'It is a symbolic link to something that is no report.'})
  } catch (error) {
    onOmission(unreadable(name, error))
  }
  return []
}

export interface Copying {
  readonly folder: EvidenceFolder
  readonly budget: number
  readonly rounds: readonly Round[]
  /** When tests failed, the most important first. */
  readonly failures: readonly TimeWindow[]
  readonly onOmission: OnOmission
  readonly onError: (error: unknown) => void
}

/** Redacts the sources into the evidence. If they do not fit, what is nearest the failures stays. */
export function copySources(
  sources: readonly EvidenceFile[],
  {folder, budget, rounds, failures, onOmission, onError}: Copying
): void {
  const end = folder.bytes + budget
  /** Gives the bytes left out. A mask can be longer than its secret, so a copy that outgrows the room is made again. */
  function copy(source: EvidenceFile, share: number): number {
    const [before, room] = [folder.bytes, end - folder.bytes]
    const limit = Math.min(share, room)
    if (limit <= 0 && source.size > 0) return source.size
    const {lost} = folder.copy(source, limit, failures)
    const written = folder.bytes - before
    if (written <= Math.max(0, room)) return lost
    folder.removeLast(written)
    return folder.copy(source, Math.floor((limit * room) / written), failures).lost
  }
  for (const {source, share} of shareOut(sources, budget, rounds, failures)) {
    try {
      const lost = copy(source, share)
      const detail = `${lost} of its ${source.size} bytes were left out. Raise \`evidence-limit\` to keep them.`
      if (lost > 0) onOmission({kind: 'over-budget', what: source.name, detail})
    } catch (error) {
      onOmission(unreadable(source.name, error))
      onError(error)
    }
  }
}
