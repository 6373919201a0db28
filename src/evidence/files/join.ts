import {constants, readSync, writeFileSync} from 'node:fs'
import {withFile} from './excerpt.ts'
import type {Source, Vetting} from './sources.ts'

/** Surefire writes a report for each class, and making a file costs more than redacting it. */
const MOST_FILES = 200
const SMALL_BYTES = 512 * 1024

/** Where there are very many reports, puts the small ones into one file, each after a comment with its name. */
export function joinReports(
  paths: readonly string[],
  nameOf: (path: string) => string,
  {scratch}: Vetting
): {readonly joined?: Omit<Source, 'name'>; readonly rest: readonly string[]} {
  if (paths.length <= MOST_FILES) return {rest: paths}
  const target = scratch()
  const batch = Buffer.allocUnsafeSlow(3 * SMALL_BYTES)
  let [filled, size] = [0, 0]
  const flush = (): void => {
    writeFileSync(target, batch.subarray(0, filled), {flag: 'a'})
    size += filled
    filled = 0
  }
  const rest = paths.filter(path => {
    if (filled > SMALL_BYTES) flush()
    const start = filled + batch.write(`\n<!-- ${nameOf(path).replace(/-(?=-)/g, '- ')} -->\n`, filled)
    const length = readSmallReport(path, batch.subarray(start, start + SMALL_BYTES))
    if (length > 0) filled = start + length
    return length === 0
  })
  flush()
  return {joined: size > 0 ? {path: target, size} : undefined, rest}
}

/** Its length, or 0 if it needs a closer look: it is large, a link, unreadable, or not plainly JUnit. */
function readSmallReport(path: string, into: Buffer): number {
  try {
    const length = withFile(path, fd => readSync(fd, into), constants.O_RDONLY | constants.O_NOFOLLOW)
    return length < into.length && into[0] === 0x3c && into.subarray(0, length).includes('<testsuite') ? length : 0
  } catch {
    return 0
  }
}
