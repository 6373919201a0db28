// A cluster that a test process starts, as envtest's is, is only for the tests of that process. `go test` has a process
// for each package, and `ginkgo -p` several.
import type {Attempt, TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import type {TimelineEntry} from './entry.ts'
import type {RunRecord} from './leads/search.ts'
import type {TimedAttempt} from './model.ts'
import {holds, merged} from './windows.ts'

export interface TestProcess {
  /** Its package's path, with dashes for slashes. */
  readonly folder: string
  readonly worker?: number
}

/** The recorder names such a cluster after its process and the end of its folder's path, and numbers those of one name. */
const STARTED = /^envtest-(.+?)(?:-p(\d+))?(?:-\d+)?$/

/** Without a number at its end, which a cluster's name does not tell from its own. */
export const packageFolderOf = ({group = ''}: TestCase): string =>
  `-${group.replace(/[^\w.@-]+/g, '-')}`.replace(/-\d+$/, '')

export function processOf({test, attempt}: {readonly test: TestCase; readonly attempt: Attempt}): TestProcess {
  return {folder: packageFolderOf(test), worker: attempt.worker}
}

export const isSameProcess = (a: TestProcess, b: TestProcess): boolean =>
  a.folder === b.folder && (a.worker === undefined || b.worker === undefined || a.worker === b.worker)

/** The record without the clusters that other processes started for themselves. */
export function recordSeenBy(attempts: readonly TimedAttempt[], recorded: RunRecord): RunRecord {
  const clusters = [...groupBy(recorded.lives, ({entry}) => entry.cluster ?? '')].flatMap(([name, lives]) => {
    const [, folder, worker] = STARTED.exec(name) ?? []
    const from = lives.reduce((first, {entry}) => Math.min(first, entry.time), Number.POSITIVE_INFINITY)
    return folder ? {name, from, folder: folder.replace(/-\d+$/, ''), worker: Number(worker) || undefined} : []
  })
  const byLength = clusters.map(({folder}) => folder).sort((a, b) => b.length - a.length)
  const nameFor = (path: string): string => byLength.find(folder => path.endsWith(`-${folder}`)) ?? path
  let hasOwnCluster = false
  const foreign = new Set<string>()
  for (const {round, ...attempt} of attempts) {
    const process = {...attempt.process, folder: nameFor(attempt.process.folder)}
    const ran = new Set([...round.folders].map(nameFor))
    const started = clusters.filter(({from}) => holds(round, from))
    const own = started.filter(cluster => isSameProcess(cluster, process))
    hasOwnCluster ||= own.length > 0
    // A process with none of its own may use one that another process of its package started for all.
    const isForeign = ({folder}: TestProcess): boolean =>
      own.length > 0 || (folder !== process.folder && ran.has(folder))
    for (const cluster of started) if (!own.includes(cluster) && isForeign(cluster)) foreign.add(cluster.name)
    // A JUnit report does not tell which process ran a spec, and no cluster is better than the wrong one.
    if (own.some(a => own.some(b => !isSameProcess(a, b)))) for (const {name} of clusters) foreign.add(name)
  }
  if (foreign.size === 0) return recorded
  const isSeen = ({cluster = ''}: Pick<TimelineEntry, 'cluster'>): boolean => !foreign.has(cluster)
  return {
    ...recorded,
    hasOwnCluster,
    lives: recorded.lives.filter(({entry}) => isSeen(entry)),
    troubles: recorded.troubles.filter(({entry}) => isSeen(entry)),
    series: recorded.series.flatMap(series => {
      const byObject = new Map([...series.byObject].filter(([objectKey]) => isSeen({cluster: objectKey.split(' ')[0]})))
      if (byObject.size === series.byObject.size) return series
      const times = merged([...byObject.values()])
      return times.length > 0 ? {...series, byObject, times, samples: series.samples.filter(isSeen)} : []
    })
  }
}
