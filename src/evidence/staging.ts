import {
  appendFileSync,
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync
} from 'node:fs'
import {join} from 'node:path'
import type {Omission} from '../clusters/record.ts'
import type {Result, RunIdentity} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import {type RoundName, roundFolder} from '../results/round-names.ts'
import {messageOf, tolerating} from '../system/errors.ts'
import {replaceFile} from '../system/files.ts'
import type {Log} from '../system/log.ts'

/** What it takes to seal and upload the evidence. It holds no secret. */
export interface EvidencePlan {
  /** `evidence-dir`. */
  readonly dir: string
  readonly cwd: string
  readonly logs: readonly string[]
  readonly limitBytes: number
  readonly recordsClusters: boolean
  readonly upload: boolean
  readonly retentionDays?: number
  readonly run: RunIdentity
  /** Once it is sealed, the files in `dir`. */
  readonly sealed?: readonly string[]
  /** Once it is sealed, the path of the failure page that stands alone. */
  readonly page?: string
}

/** A console or a `logs` file had reached this size by this time. With `anew`, what it held before is gone. */
export interface Growth {
  readonly grew: string
  readonly size: number
  readonly at: number
  readonly anew?: boolean
  /** It was put back as it had been earlier, so none of its lines is new. */
  readonly putBack?: boolean
}

/** A copy of a `logs` file. */
export interface KeptLog {
  /** The path that the glob matched. */
  readonly origin: string
  /** Its path in the evidence. */
  readonly name: string
  readonly size: number
  readonly changedAt: number
}

export type Note =
  | {readonly secret: string}
  /** One of the user's `redact` lines. */
  | {readonly redact: string; readonly flags?: string}
  | {readonly omission: Omission}
  /** What users call the round with this number. */
  | {readonly numbered: number; readonly name: RoundName}
  | {readonly started: number; readonly at: number}
  | Growth
  /** The `logs` files that had changed have been kept for this attempt. */
  | {readonly keptLogs: number; readonly files: readonly KeptLog[]}
  /** A failed attempt's reports have copies in the staging, named by their indexes in this list. */
  | {readonly keptReports: number; readonly paths: readonly string[]}
  | {readonly rounds: readonly Round[]; readonly result?: Result}

const MAX_REPORTS = 200
const MAX_REPORT_COPY_BYTES = 16 * 1024 * 1024

/** Raw material and a journal in a private folder, written so that another process can seal them if this one dies. */
export class Staging {
  readonly root: string
  readonly clusters: string
  readonly notes: Note[] = []
  private readonly names = new Map<number, RoundName>()
  private readonly numbers = new Map([[roundFolder({attempt: 1}), 1]])
  private readonly planFile: string
  private readonly journal: string
  private open = false

  constructor(readonly work: string) {
    this.root = join(work, 'staging')
    this.clusters = join(this.root, 'clusters')
    this.journal = join(this.root, 'journal.jsonl')
    this.planFile = join(work, 'evidence-plan.json')
  }

  begin(plan: EvidencePlan): void {
    mkdirSync(this.root, {recursive: true, mode: 0o700})
    writeFileSync(this.journal, this.notes.map(note => `${JSON.stringify(note)}\n`).join(''), {mode: 0o600})
    this.savePlan(plan)
    this.open = true
  }

  /** Reads what another process left. Undefined if there is nothing to seal or upload. */
  resume(): EvidencePlan | undefined {
    try {
      const plan: EvidencePlan = JSON.parse(readFileSync(this.planFile, 'utf8'))
      if (plan.sealed) return plan
      // What follows the last line end was cut off by the kill.
      const lines = readFileSync(this.journal, 'utf8').split('\n').slice(0, -1)
      for (const line of lines) this.note(JSON.parse(line))
      return plan
    } catch {
      return undefined
    }
  }

  savePlan(plan: EvidencePlan): void {
    replaceFile(this.planFile, JSON.stringify(plan))
  }

  note(note: Note): void {
    this.notes.push(note)
    if ('numbered' in note) this.names.set(note.numbered, note.name)
    if (!this.open) return
    try {
      appendFileSync(this.journal, `${JSON.stringify(note)}\n`)
    } catch {
      // Without the whole journal, another process would publish secrets that only this one knows.
      this.open = false
      this.dropPlan()
    }
  }

  readonly omit = (omission: Omission): void => this.note({omission})

  numberOf(name: RoundName): number {
    const number = this.numbers.get(roundFolder(name)) ?? this.numbers.size + 1
    this.numbers.set(roundFolder(name), number)
    this.note({numbered: number, name})
    return number
  }

  /** A round that was given no name is the attempt of its number. */
  nameOf(round: number): RoundName {
    return this.names.get(round) ?? {attempt: round}
  }

  /** Its name here and in the evidence. */
  folderOf(round: number): string {
    return roundFolder(this.nameOf(round))
  }

  makeFolder(round: number, inner = ''): string {
    const dir = join(this.root, this.folderOf(round), inner)
    mkdirSync(dir, {recursive: true})
    return dir
  }

  /** Links or copies the reports, since a rerun moves them aside and the post step would not find them. */
  keepReports(attempt: number, reports: readonly string[]): void {
    const paths = reports.slice(0, MAX_REPORTS)
    for (const [index, path] of paths.entries()) {
      const copy = this.reportCopy(attempt, index)
      if (lstatSync(path, {throwIfNoEntry: false})?.isFile() !== true) continue
      try {
        linkSync(path, copy)
      } catch {
        if (lstatSync(path).size <= MAX_REPORT_COPY_BYTES) copyFileSync(path, copy)
      }
    }
    this.note({keptReports: attempt, paths})
  }

  reportCopy(attempt: number, index: number): string {
    return join(this.root, `report-${attempt}-${index}`)
  }

  dropPlan(): void {
    // A folder that cannot be written holds no plan.
    tolerating(() => rmSync(this.planFile, {force: true}))
  }

  remove(): void {
    this.open = false
    rmSync(this.root, {recursive: true, force: true, maxRetries: 3})
  }
}

export function warnOnce(log: Log): (error: unknown) => void {
  let warned = false
  return error => {
    if (warned) return
    warned = true
    log.warn(`Some evidence could not be kept: ${messageOf(error)}. Free some disk space, or lower \`evidence-limit\`.`)
  }
}
