import {existsSync, lstatSync, readdirSync, statSync} from 'node:fs'
import {basename, join} from 'node:path'
import {MACHINE_FILE} from '../diagnosis/model.ts'
import {looksLikeReport} from '../junit/find.ts'
import type {Round} from '../results/round.ts'
import {ROUND_FOLDER} from '../results/round-names.ts'
import type {TestCase} from '../results/test.ts'
import {messageOf} from '../system/errors.ts'
import {inside} from '../system/paths.ts'
import {isConsole} from './console.ts'
import {abridge} from './files/abridge.ts'
import {type EvidenceFile, type Screening, screen, unreadable, walk} from './files/sources.ts'
import type {Keeping} from './logs.ts'

const ROUND = new RegExp(`^${ROUND_FOLDER}$`)

/** Everything that may go into the evidence. It comes before any writing, since a withheld file can reveal secrets. */
export async function gatherSources(
  {staging, plan, secrets}: Keeping,
  rounds: readonly Round[]
): Promise<EvidenceFile[]> {
  let scratches = 0
  const scratch = (): string => join(staging.root, `decoded-${scratches++}`)
  const onOmission = staging.omit
  const screening = {secrets, onOmission, limitBytes: plan.limitBytes, scratch}
  const staged = (name: string): EvidenceFile[] => walk(join(staging.root, name), name, onOmission)
  const nameOf = (round: number, path: string): string =>
    `${staging.folderOf(round)}/reports/${(!path.startsWith(staging.work) && inside(plan.cwd, path)) || basename(path)}`
  const ofRounds = existsSync(staging.root) ? readdirSync(staging.root).filter(name => ROUND.test(name)) : []
  const reports = rounds.flatMap(({number, reports, cases}) =>
    reports.flatMap(path => reportSource(path, nameOf(number, path), cases, screening))
  )
  const rescued = staging.notes.flatMap(note => {
    if (!('keptReports' in note) || rounds.some(({number}) => number === note.keptReports)) return []
    const {keptReports: round, paths} = note
    return paths.flatMap((path, index) =>
      reportSource(staging.reportCopy(round, index), nameOf(round, path), [], screening)
    )
  })
  const screened: EvidenceFile[] = []
  for (const file of [...ofRounds.flatMap(staged), ...reports, ...rescued]) {
    const fail = (error: unknown): void => onOmission(unreadable(file.name, error))
    const readable = isConsole(file.name) ? file : await screen(file, screening).catch(fail)
    if (readable) screened.push(readable)
  }
  const sources = screened.filter(({pack}) => !pack)
  for (const {name: what, pack} of screened) {
    const fail = (error: unknown): void =>
      onOmission({kind: 'withheld', what, detail: `The trace could not be redacted: ${messageOf(error)}`})
    const packed = await pack?.().catch(fail)
    if (packed) sources.push(packed)
  }
  // The recorder's own notes start with a dot, and no cluster's folder does.
  return [...sources, ...staged(MACHINE_FILE), ...staged('clusters').filter(({name}) => !name.startsWith('clusters/.'))]
}

function reportSource(path: string, name: string, cases: readonly TestCase[], screening: Screening): EvidenceFile[] {
  const {onOmission} = screening
  try {
    const own = lstatSync(path)
    const {size} = own.isSymbolicLink() ? statSync(path) : own
    if (own.isFile() || looksLikeReport(path)) return [abridge({path, name, size}, cases, screening)]
    onOmission({kind: 'withheld', what: name, detail: 'It is a symbolic link to something that is no report.'})
  } catch (error) {
    onOmission(unreadable(name, error))
  }
  return []
}
