// Ginkgo's CLI reads a suite's output to its end. A process that a failed spec has left keeps that pipe open, so the CLI
// never exits. Other runners that linger are ended by their plug-ins.
import {lstatSync, readdirSync, readlinkSync} from 'node:fs'
import {basename} from 'node:path'
import {tolerating} from '../system/errors.ts'
import {type LiveProcess, listProcesses, treeOf} from '../system/process-tree.ts'

const READ_ONLY = 0o500

/** The processes that alone keep the launch's Ginkgo waiting. Only Linux tells. */
export function holdingUpGinkgo(launch: number | undefined): LiveProcess[] {
  const all = listProcesses()
  // While a suite is built or run, the CLI has a child.
  const cli = treeOf(all, launch).at(-1)
  if (!cli || basename(cli.argv[0] ?? '') !== 'ginkgo') return []
  const targetOf = (pid: number, descriptor: string): string | undefined =>
    tolerating(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`))
  const isReadEnd = (descriptor: string): boolean =>
    Number(descriptor) > 2 &&
    tolerating(() => lstatSync(`/proc/${cli.pid}/fd/${descriptor}`).mode & 0o700) === READ_ONLY
  const pipes = (tolerating(() => readdirSync(`/proc/${cli.pid}/fd`)) ?? [])
    .filter(isReadEnd)
    .map(descriptor => targetOf(cli.pid, descriptor))
    .filter(target => target?.startsWith('pipe:'))
  const younger = all.slice(all.indexOf(cli) + 1)
  return younger.filter(({pid}) => ['1', '2'].some(descriptor => pipes.includes(targetOf(pid, descriptor))))
}
