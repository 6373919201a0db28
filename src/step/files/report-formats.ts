// Tells a report or a coverage file by how it begins, for those that neither a driver nor the user names.
import {open} from 'node:fs/promises'
import {statOf} from './fresh.ts'

const NAME = /\.(xml|info|lcov|out|cov|coverprofile|txt)$/
/** JUnit, Cobertura or Clover, Go's profile, and LCOV. */
const BEGINNING = /<(testsuites?|coverage)[\s>]|^mode: (set|count|atomic)\n|^(TN:.*\r?\n)?SF:/

export async function isReportOrCoverage(path: string): Promise<boolean> {
  if (!NAME.test(path) || !statOf(path)?.isFile()) return false
  try {
    const file = await open(path)
    const {buffer} = await file.read({buffer: Buffer.alloc(1024)}).finally(() => file.close())
    return BEGINNING.test(buffer.toString('latin1'))
  } catch {
    return false
  }
}
