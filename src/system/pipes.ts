// Node gives a child sockets for its output, and a script cannot open those by name, as `tee /dev/stderr` does.
import {execFileSync} from 'node:child_process'
import {constants, mkdtempSync, openSync, rmSync} from 'node:fs'
import {Socket} from 'node:net'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {tolerating} from './errors.ts'

export interface Pipe {
  readonly reader: Socket
  /** To be closed once the child has it. */
  readonly writeEnd: number
}

/** None where they cannot be made, such as on a read-only disk. */
export function openPipes(count: number): Pipe[] {
  // macOS can open a socket by name, and there a named pipe may block a large write for good, and never reports its end.
  if (process.platform === 'darwin' || process.platform === 'win32') return []
  const folder = tolerating(() => mkdtempSync(join(tmpdir(), 'flakegate-pipes-')))
  if (!folder) return []
  try {
    const paths = Array.from({length: count}, (_, index) => join(folder, String(index)))
    execFileSync('mkfifo', paths, {stdio: 'ignore', env: {PATH: `/usr/bin:/bin:${process.env.PATH}`}})
    return paths.map(path => {
      const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
      const writeEnd = openSync(path, constants.O_WRONLY)
      return {reader: new Socket({fd, readable: true, writable: false}).on('error', () => {}), writeEnd}
    })
  } catch {
    return []
  } finally {
    rmSync(folder, {recursive: true, force: true})
  }
}
