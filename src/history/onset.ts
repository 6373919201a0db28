// When a flake began. Its first failure comes some runs after its cause, so the answer is a range of commits.
import type {Onset, TestEntry} from './format.ts'
import {commitsOf, NO_COMMIT, type PlacedRun} from './jobs.ts'

/** An onset keeps the commits of the runs that were so many before it. */
const RUNS_BACK = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64]

/** The flake came with one of the commits after `after`, up to `firstFlake`. */
export interface Beginning {
  readonly after: string
  readonly firstFlake: string
  /** The day of that flake. */
  readonly date?: string
  /** Its runs on the default branch before that flake. */
  readonly runsBefore: number
  /** Its flakes and runs there from then on. */
  readonly flakes: number
  readonly runs: number
}

/** A flake begins with a test's first one on the default branch, and again with the first after a recovery. */
export function noteOnset(entry: TestEntry, run: PlacedRun, {recovered}: {recovered: boolean}): void {
  const isFirst = recovered || entry.causes.every(cause => cause.defaultFlakes === 0)
  if (!isFirst || !run.movesDefault || !run.commit) return
  const runsBefore = Math.min(run.runsOnDefault(entry.key), recovered ? entry.cleanRuns : Infinity)
  const commits = commitsOf(run.job)
  const before = RUNS_BACK.flatMap(runs => (runs <= runsBefore && commits[runs - 1]) || []).join(' ')
  const onset = {label: run.job.label, commit: run.commit, date: run.day, runsBefore, before, flakes: 0, runs: 0}
  entry.onset = before ? onset : undefined
}

export function countSinceOnset({onset}: TestEntry, run: PlacedRun, {flaky}: {flaky: boolean}): void {
  if (!onset || !run.movesDefault || onset.label !== run.job.label) return
  onset.runs++
  onset.flakes += Number(flaky)
}

/** Undefined unless the runs before were too many for chance, at 99%. The range holds the cause at 95%. */
export function beginningOf({commit, date, runsBefore, before, flakes, runs}: Onset): Beginning | undefined {
  // Had the flake been there in so many earlier runs too, this is the chance that all its failures came later.
  const chance = (earlier: number): number => {
    let product = 1
    for (let flake = 0; flake < flakes; flake++) product *= (runs - flake) / (runs + earlier - flake)
    return product
  }
  const after = before.split(' ')[RUNS_BACK.findIndex(earlier => chance(earlier) < 0.05)]
  const isShown = flakes > 1 && chance(runsBefore) < 0.01 && after !== NO_COMMIT
  return isShown && after ? {after, firstFlake: commit, date, runsBefore, flakes, runs} : undefined
}
