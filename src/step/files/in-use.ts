// Which paths of the work tree another process is working on now. Those are not a round's to undo.
import {heldPaths} from '../../places/neighbours.ts'
import {ancestors, inside} from '../../system/paths.ts'
import type {Checkout} from './checkout.ts'

/** No test is thought to rest on a `log`. `data` is a database's file, or lies in a server's own folder. */
export type InUse = (path: string) => 'log' | 'data' | undefined

/** `cwd` is the tests' folder, which is no server's own. Nor is one in which git tracks anything. */
export async function findInUse(cwd: string, checkout: Checkout | undefined): Promise<InUse> {
  const {logs, databases, folders} = heldPaths()
  const shared = ancestors(cwd)
  const used = [...folders].filter(folder => !shared.includes(folder) && inside(checkout?.root ?? cwd, folder))
  const tracked = await Promise.all(used.map(folder => checkout?.tracksAnyIn(folder)))
  const own = new Set(used.filter((_, index) => !tracked[index]))
  return path => {
    if (logs.has(path)) return 'log'
    return databases.has(path) || ancestors(path).some(each => own.has(each)) ? 'data' : undefined
  }
}
