import {dayOf, timeOf} from '../../history/calendar.ts'
import type {Entry} from '../../quarantine/entry.ts'
import {ask, type Environment} from '../../system/process.ts'

/** The day on which the first line of each entry was committed. The list itself does not say. */
export async function readWrittenDays(
  entries: readonly Entry[],
  root: string,
  env: Environment
): Promise<Map<Entry, string>> {
  const source = entries[0]?.source
  if (source === undefined) return new Map()
  const git = async (...args: string[]): Promise<string> => (await ask(['git', ...args], {cwd: root, env})) ?? ''
  const [blame, shallow] = await Promise.all([
    git('blame', '--line-porcelain', '-w', '-M', '--', source),
    git('rev-parse', '--is-shallow-repository')
  ])
  const lines = blame.split(/^\t.*\n/m)
  return new Map(
    entries.flatMap(entry => {
      const about = (entry.source === source && lines[entry.line - 1]) || ''
      const seconds = /^author-time (\d+)$/m.exec(about)?.[1]
      // A shallow clone lays all that is older on its first commit.
      const hidden = shallow === 'true' && /^boundary$/m.test(about)
      return seconds === undefined || hidden ? [] : [[entry, dayOf(timeOf(Number(seconds) * 1000))]]
    })
  )
}
