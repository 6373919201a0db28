// Ginkgo's CLI reads a suite's output to its end. A process that a failed spec has left keeps that pipe open, so the CLI
// never exits. Other runners that linger are ended by their plug-ins.
import {basename} from 'node:path'
import {CLI_NAME} from '../runners/go/ginkgo/command.ts'
import {type LiveProcess, listProcesses, openedBy, openFilesOf, treeOf} from '../system/process-tree.ts'

/** The processes that alone keep the launch's Ginkgo waiting. Only Linux tells. */
export function holdingUpGinkgo(launch: number | undefined): LiveProcess[] {
  const all = listProcesses()
  // While a suite is built or run, the CLI has a child.
  const cli = treeOf(all, launch).at(-1)
  if (!cli || !CLI_NAME.test(basename(cli.argv[0] ?? ''))) return []
  const pipes = openFilesOf(cli.pid).filter(
    ({descriptor, path, writes}) => descriptor > 2 && !writes && path.startsWith('pipe:')
  )
  const younger = all.slice(all.indexOf(cli) + 1)
  return younger.filter(({pid}) => pipes.some(({path}) => path === openedBy(pid, 1) || path === openedBy(pid, 2)))
}
