// An object as it was at some time, replayed from its history.log.
import {join} from 'node:path'
import {tryParseJson} from '../system/errors.ts'
import {leavesOf} from './diff.ts'
import {readLog, readStamp} from './files.ts'
import {parseChange, wholeObjectIn} from './history-lines.ts'

/** Its single values by their paths, such as `status.conditions[Ready].status`. `files` are the log's parts, in order. */
export function fieldsAt(dir: string, files: readonly string[], time: number): Map<string, unknown> {
  let fields = new Map<string, unknown>()
  for (const line of files.flatMap(file => [...readLog(join(dir, file))])) {
    if ((readStamp(line) ?? 0) > time) break
    const text = line.slice(line.indexOf(' ') + 1)
    const [whole, change] = [wholeObjectIn(text), parseChange(text)?.change]
    if (whole) fields = new Map(leavesOf(tryParseJson(whole)))
    if (!change) continue
    for (const [path] of leavesOf(change.before, change.path)) fields.delete(path)
    for (const [path, value] of leavesOf(change.after, change.path)) fields.set(path, value)
  }
  return fields
}
