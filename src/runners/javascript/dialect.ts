// What the JUnit of all these runners has in common.
import {type Draft, failureText, type ReportReader} from '../../junit/reading.ts'
import {escapeRegExp} from '../../system/text.ts'

export const SCRIPT = /\.[cm]?[jt]sx?$/
export const MOCHA_HOOK = /"(before|after) (all|each)" hook/

/** The file is the test's group. The first stack frame in that file gives the line, and the whole path. */
export function locateIn(file: string | undefined, test: Draft, reader: ReportReader): void {
  if (!file) return
  test.group = file
  reader.locate(test, file)
  const text = failureText(test)
  if (!text) return
  const tail = escapeRegExp(file.replaceAll('\\', '/').replace(/^\.\//, '')).replaceAll('/', '[\\\\/]')
  const frame = new RegExp(`^[ \\t]*(?:at|❯) (?:[^(\\n]*\\(|\\S+ (?=\\S+$))?((?:.*[\\\\/])?${tail}):(\\d+)`, 'm')
  const [, path, line] = frame.exec(text) ?? new RegExp(`(${tail}):(\\d+)`).exec(text) ?? []
  // A frame may name a bundler's path or another machine's, which is of less use than the report's own name.
  const exists = path !== undefined && reader.sources.existing(reader.sources.place(path)) !== undefined
  reader.locate(test, exists ? path : file, line)
}
