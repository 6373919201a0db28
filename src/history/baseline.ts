// Which tests each job has run on the default branch, and how often. A job's `ran` has one count for each row of `suite`.
import {later} from './calendar.ts'
import type {JobEntry, StoreContent} from './format.ts'
import {testKey} from './stored-names.ts'

function parseCounts({ran}: JobEntry, length: number): Uint32Array {
  const counts = new Uint32Array(length)
  let at = 0
  for (const word of ran.split(' ')) {
    const [count = 0, times = 1] = word.split('x').map(Number)
    counts.fill(count, at, at + times)
    at += times
  }
  return counts
}

function printCounts(counts: Uint32Array): string {
  const words: string[] = []
  for (let start = 0, end = 0; start < counts.length; start = end) {
    while (counts[end] === counts[start]) end++
    if (end < counts.length || counts[start] !== 0) {
      words.push(end - start > 1 ? `${counts[start]}x${end - start}` : `${counts[start]}`)
    }
  }
  return words.join(' ')
}

/** Reads and changes the counts. Changes reach the jobs' entries with `save`. */
export class Baselines {
  readonly #content: StoreContent
  readonly #indexes: Map<string, number>
  readonly #counts = new Map<JobEntry, Uint32Array>()
  #totals?: Uint32Array

  constructor(content: StoreContent) {
    this.#content = content
    this.#indexes = new Map(content.suite.map(({key}, index) => [key, index]))
  }

  #countsOf(job: JobEntry): Uint32Array {
    const counts = this.#counts.get(job) ?? parseCounts(job, this.#content.suite.length)
    this.#counts.set(job, counts)
    return counts
  }

  runsIn(job: JobEntry, key: string): number {
    return this.#countsOf(job)[this.#indexes.get(key) ?? -1] ?? 0
  }

  /** In all jobs together, as last saved. */
  runsOf(key: string): number {
    const {jobs, suite} = this.#content
    const add = (totals: Uint32Array, job: JobEntry): Uint32Array =>
      parseCounts(job, suite.length).map((count, index) => count + (totals[index] ?? 0))
    this.#totals ??= jobs.reduce(add, new Uint32Array(suite.length))
    return this.#totals[this.#indexes.get(key) ?? -1] ?? 0
  }

  addRun(job: JobEntry, keys: ReadonlySet<string>, day: string): void {
    const {suite} = this.#content
    const before = this.#countsOf(job)
    for (const key of keys) {
      if (!this.#indexes.has(key)) this.#indexes.set(key, suite.push({key, id: undefined, lastRun: day}) - 1)
    }
    const counts = before.length === suite.length ? before : new Uint32Array(suite.length)
    if (counts !== before) counts.set(before)
    for (const key of keys) {
      const index = this.#indexes.get(key) ?? -1
      const row = suite[index]
      if (row) row.lastRun = later(row.lastRun, day)
      counts[index] = (counts[index] ?? 0) + 1
    }
    this.#counts.set(job, counts)
    job.defaultRuns++
  }

  /** Gives ids to the rows that have only a key. */
  name(ids: readonly string[]): void {
    const {suite} = this.#content
    if (suite.every(row => row.id !== undefined)) return
    const named = new Set(suite.map(row => row.id))
    for (const id of ids) {
      const row = named.has(id) ? undefined : suite[this.#indexes.get(testKey(id)) ?? -1]
      if (row) row.id = id
    }
  }

  save(): void {
    for (const [job, counts] of this.#counts) job.ran = printCounts(counts)
  }
}

/** Takes rows out of `suite`, and their counts out of every job. */
export function keepInSuite(content: StoreContent, keeps: (row: StoreContent['suite'][number]) => boolean): void {
  const kept = content.suite.map(keeps)
  if (kept.every(Boolean)) return
  for (const job of content.jobs) {
    job.ran = printCounts(parseCounts(job, kept.length).filter((_, index) => kept[index]))
  }
  content.suite = content.suite.filter((_, index) => kept[index])
}
