import {merged} from '../junit/dialects/merged.ts'
import {readJunit} from '../junit/read.ts'
import type {Dialect, ReadOptions} from '../junit/reading.ts'
import type {Report} from '../results/test.ts'
import {RUNNERS} from './registry.ts'

const DIALECTS: readonly Dialect[] = [merged, ...RUNNERS.flatMap(runner => runner.dialects ?? [])].sort(
  (a, b) => Number(a.byShape ?? false) - Number(b.byShape ?? false)
)

/** Reads one JUnit file with all that is known of every runner. Never throws. */
export function readReport(path: string, options: Omit<ReadOptions, 'dialects'>): Promise<Report> {
  return readJunit(path, {...options, dialects: DIALECTS})
}
