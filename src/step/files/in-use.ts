// Which paths of the work tree another process is working on now, as far as Linux tells. Those are not a round's to undo.
import {dirname} from 'node:path'
import {unique} from '../../system/collections.ts'
import {ancestors, inside} from '../../system/paths.ts'
import {allPids, cwdOf, openFilesOf} from '../../system/process-tree.ts'
import type {Checkout} from './checkout.ts'

/** No test is thought to rest on a `log`. `data` is a database's file, or lies in a server's own folder. */
export type InUse = (path: string) => 'log' | 'data' | undefined

/** `cwd` is the tests' folder, which is no server's own. Nor is one in which git tracks anything. */
export async function findInUse(cwd: string, checkout: Checkout | undefined): Promise<InUse> {
  const pids = allPids()
  const [logs, data] = [new Set<string>(), new Set<string>()]
  for (const {path, reads, writes} of pids.flatMap(openFilesOf)) {
    // Go opens even a log to read and write.
    if (writes) (reads && !path.endsWith('.log') ? data : logs).add(path)
  }
  for (const folder of unique([...pids.flatMap(pid => cwdOf(pid) ?? []), ...[...data].map(path => dirname(path))])) {
    const mayBeOwn = !ancestors(cwd).includes(folder) && inside(checkout?.root ?? cwd, folder)
    if (mayBeOwn && !(await checkout?.tracksAnyIn(folder))) data.add(folder)
  }
  return path => (logs.has(path) ? 'log' : ancestors(path).some(each => data.has(each)) ? 'data' : undefined)
}
