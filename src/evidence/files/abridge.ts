import {readSync, writeFileSync} from 'node:fs'
import {everFailed} from '../../results/status.ts'
import type {OutputSpan, TestCase} from '../../results/test.ts'
import {withFile} from './excerpt.ts'
import type {Source, Vetting} from './sources.ts'

/** Reports up to this size are kept as they are, if `evidence-limit` has room for ten. */
const WHOLE_BYTES = 16 * 1024 * 1024
const BATCH_BYTES = 1024 * 1024

/** A large report without the output of tests that never failed, which is nearly all of it. It is still valid JUnit. */
export function abridge(report: Source, cases: readonly TestCase[], {limitBytes, scratch, onGap}: Vetting): Source {
  if (report.size <= Math.min(WHOLE_BYTES, limitBytes / 10)) return report
  const wanted = new Set<number>()
  const spans: OutputSpan[] = []
  for (const {attempts} of cases) {
    const failed = everFailed({attempts})
    for (const {output = []} of attempts) {
      for (const span of output) {
        if (span.path !== report.path) continue
        if (failed) wanted.add(span.start)
        else spans.push(span)
      }
    }
  }
  const idle = spans.filter(({start}) => !wanted.has(start)).sort((a, b) => a.start - b.start)
  if (idle.length === 0) return report
  const path = scratch()
  const batch = Buffer.allocUnsafeSlow(BATCH_BYTES)
  let [filled, size] = [0, 0]
  const flush = (): void => {
    writeFileSync(path, batch.subarray(0, filled), {flag: 'a'})
    size += filled
    filled = 0
  }
  withFile(report.path, fd => {
    let at = 0
    for (const {start, end} of [...idle, {start: report.size, end: report.size}]) {
      while (at < start) {
        const read = readSync(fd, batch, filled, Math.min(BATCH_BYTES - filled, start - at), at)
        if (read === 0) return
        at += read
        filled += read
        if (filled === BATCH_BYTES) flush()
      }
      at = end
    }
  })
  flush()
  const detail = `The output of tests that did not fail was left out, ${report.size - size} bytes. Name it in \`logs\` to keep it all.`
  onGap({kind: 'over-budget', what: report.name, detail})
  return {...report, path, size}
}
