import {statSync, writeFileSync} from 'node:fs'
import {everFailed} from '../../results/status.ts'
import type {OutputSpan, TestCase} from '../../results/test.ts'
import {readBytes, withFile} from '../../system/files.ts'
import type {EvidenceFile, Screening} from './sources.ts'

/** Reports up to this size are kept as they are, if `evidence-limit` has room for ten. */
const WHOLE_BYTES = 16 * 1024 * 1024
const CHUNK_BYTES = 1024 * 1024

/** A large report without the output of tests that never failed, which is nearly all of it. It is still valid JUnit. */
export function abridge(
  report: EvidenceFile,
  cases: readonly TestCase[],
  {limitBytes, scratch, onOmission}: Screening
): EvidenceFile {
  if (report.size <= Math.min(WHOLE_BYTES, limitBytes / 10)) return report
  const spansOf = (tests: readonly TestCase[]): OutputSpan[] =>
    tests.flatMap(({attempts}) => attempts.flatMap(({output = []}) => output.filter(({path}) => path === report.path)))
  const wanted = new Set(spansOf(cases.filter(everFailed)).map(({start}) => start))
  const idle = spansOf(cases).filter(({start}) => !wanted.has(start))
  idle.sort((a, b) => a.start - b.start)
  if (idle.length === 0) return report
  const path = scratch()
  const copyRest = (from: number, to: number): void => {
    let next = 0
    for (const {start, end} of [...idle, {start: report.size, end: report.size}]) {
      for (let at = next; at < start; at += CHUNK_BYTES)
        writeFileSync(to, readBytes(from, at, Math.min(CHUNK_BYTES, start - at)))
      next = end
    }
  }
  withFile(report.path, from => withFile(path, to => copyRest(from, to), 'w'))
  const {size} = statSync(path)
  const detail = `The output of tests that did not fail was left out, ${report.size - size} bytes. Name it in \`logs\` to keep it all.`
  onOmission({kind: 'over-budget', what: report.name, detail})
  return {...report, path, size}
}
