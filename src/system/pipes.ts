// Node gives a child sockets for its output, and a script cannot open those by name, as `tee /dev/stderr` does.
import {execFileSync} from 'node:child_process'
import {closeSync, constants, mkdtempSync, openSync, rmSync} from 'node:fs'
import {Socket} from 'node:net'
import {tmpdir} from 'node:os'
import {join} from 'node:path'

export interface Pipes {
  readonly readers: readonly Socket[]
  readonly writeEnds: readonly number[]
  /** Once the child has them. */
  closeWriteEnds(): void
}

/** Undefined where none can be made, such as on a read-only disk. */
export function openPipes(count: number): Pipes | undefined {
  // macOS can open a socket by name, and there a named pipe may block a large write for good, and never reports its end.
  if (process.platform === 'darwin') return undefined
  let folder: string | undefined
  try {
    const made = mkdtempSync(join(tmpdir(), 'flakegate-pipes-'))
    folder = made
    const paths = Array.from({length: count}, (_, index) => join(made, String(index)))
    execFileSync('mkfifo', paths, {stdio: 'ignore', env: {PATH: `/usr/bin:/bin:${process.env.PATH}`}})
    const readEnds = paths.map(path => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK))
    const writeEnds = paths.map(path => openSync(path, constants.O_WRONLY))
    return {
      readers: readEnds.map(fd => new Socket({fd, readable: true, writable: false}).on('error', () => {})),
      writeEnds,
      closeWriteEnds() {
        for (const fd of writeEnds.splice(0)) closeSync(fd)
      }
    }
  } catch {
    return undefined
  } finally {
    if (folder) rmSync(folder, {recursive: true, force: true})
  }
}
