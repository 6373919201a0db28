import {writeFileSync} from 'node:fs'
import type {OutputSpan, TestCase} from '../../junit/model.ts'
import {readBytes, withFile} from './excerpt.ts'
import type {Source, Vetting} from './sources.ts'

/** Reports up to this size are kept as they are, if `evidence-limit` has room for ten. */
const WHOLE_BYTES = 16 * 1024 * 1024
const BATCH_BYTES = 1024 * 1024

/** A large report without the output of tests that never failed, which is nearly all of it. It is still valid JUnit. */
export function abridge(report: Source, cases: readonly TestCase[], {limitBytes, scratch, onGap}: Vetting): Source {
  if (report.size <= Math.min(WHOLE_BYTES, limitBytes / 10)) return report
  const spansOf = (failed: boolean): OutputSpan[] =>
    cases
      .filter(({attempts}) => attempts.some(({status}) => status === 'failed') === failed)
      .flatMap(({attempts}) => attempts.flatMap(({output = []}) => output))
      .filter(({path}) => path === report.path)
  const wanted = new Set(spansOf(true).map(({start}) => start))
  const idle = spansOf(false)
    .filter(({start}) => !wanted.has(start))
    .sort((a, b) => a.start - b.start)
  if (idle.length === 0) return report
  const path = scratch()
  let size = 0
  let batch: Buffer[] = []
  let flushed = 0
  const flush = (): void => {
    writeFileSync(path, Buffer.concat(batch), {flag: 'a'})
    batch = []
    flushed = size
  }
  withFile(report.path, fd => {
    let at = 0
    for (const {start, end} of [...idle, {start: report.size, end: report.size}]) {
      for (; at < start; at += BATCH_BYTES) {
        const bytes = readBytes(fd, at, Math.min(BATCH_BYTES, start - at))
        batch.push(bytes)
        size += bytes.length
        if (size - flushed >= BATCH_BYTES) flush()
      }
      at = end
    }
  })
  flush()
  const detail = `The output of tests that did not fail was left out, ${report.size - size} bytes. Name it in \`logs\` to keep it all.`
  onGap({kind: 'over-budget', what: report.name, detail})
  return {...report, path, size}
}
