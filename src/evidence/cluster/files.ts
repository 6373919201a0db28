import {createReadStream} from 'node:fs'
import {readdir} from 'node:fs/promises'
import {join} from 'node:path'
import {codeOf} from '../../system/errors.ts'

/** The files in a folder, as paths with forward slashes, a log's parts in their order. None if it is missing. */
export async function listFiles(dir: string, depth = Number.POSITIVE_INFINITY): Promise<string[]> {
  const entries = await readdir(dir, {withFileTypes: true}).catch(() => [])
  const lists = await Promise.all(
    entries
      .sort((a, b) => (order(a.name) < order(b.name) ? -1 : 1))
      .map(async entry => {
        if (entry.isFile()) return [entry.name]
        if (!entry.isDirectory() || depth <= 1) return []
        return (await listFiles(join(dir, entry.name), depth - 1)).map(file => `${entry.name}/${file}`)
      })
  )
  return lists.flat()
}

function order(name: string): string {
  return name.replace(/\.log$/, '').replace(/\d+/g, digits => digits.padStart(8, '0'))
}

/** A file's lines, many at a time. A last line with no end may have been cut by a kill, and is left out. */
export async function* readLines(path: string): AsyncGenerator<string[]> {
  let rest = ''
  try {
    for await (const chunk of createReadStream(path, {encoding: 'utf8', highWaterMark: 256 * 1024})) {
      const lines = `${rest}${chunk}`.split('\n')
      rest = lines.pop() ?? ''
      yield lines
    }
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error
  }
}
