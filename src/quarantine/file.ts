import {mkdir, readFile, realpath} from 'node:fs/promises'
import {dirname} from 'node:path'
import type {Settings} from '../settings/settings.ts'
import {toText} from '../system/decode.ts'
import {codeOf, messageOf, UsageError} from '../system/errors.ts'
import {replaceFile} from '../system/files.ts'
import {shown} from '../system/paths.ts'

export type ListLocation = Pick<Settings, 'root' | 'quarantineFile' | 'quarantineFileNamed'>

export interface ListFile {
  readonly path: string
  /** The path as messages show it. */
  readonly source: string
  readonly text: string
  readonly byteOrderMark: boolean
}

/** The list, if there is one. The default one may also end in `.yaml` or `.json`. */
export async function findList(location: ListLocation): Promise<ListFile | undefined> {
  const {root, quarantineFile, quarantineFileNamed} = location
  const others = quarantineFileNamed ? [] : ['.yaml', '.json'].map(ending => quarantineFile.replace(/\.yml$/, ending))
  const files = await Promise.all([...new Set([quarantineFile, ...others])].map(path => tryRead(root, path)))
  const found = files.filter(file => file !== undefined)
  if (found.length > 1) {
    const names = found.map(file => file.source).join(' and ')
    throw new UsageError(`There is more than one quarantine list: ${names}. Merge them, or set quarantine-file.`)
  }
  return found[0]
}

/** As `findList`, but a list that the user named must be there. */
export async function readList(location: ListLocation): Promise<ListFile | undefined> {
  const file = await findList(location)
  if (file || !location.quarantineFileNamed) return file
  throw new UsageError(
    `The quarantine list ${location.quarantineFile} does not exist. ` +
      "Give quarantine-file from the repository's root, and check the repository out first."
  )
}

async function tryRead(root: string, path: string): Promise<ListFile | undefined> {
  const source = shown(path, root)
  try {
    const bytes = await readFile(path)
    const byteOrderMark = /^(efbbbf|fffe|feff)/.test(bytes.toString('hex', 0, 3))
    return {path, source, text: toText(bytes).replace(/^\ufeff+/, ''), byteOrderMark}
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined
    throw new UsageError(`Cannot read ${source}: ${messageOf(error)}. quarantine-file must name a readable file.`)
  }
}

/** Replaces the file in one step, as UTF-8. A link is followed, not replaced. */
export async function saveList({path, source, text, byteOrderMark}: ListFile): Promise<void> {
  const target = await realpath(path).catch(() => path)
  try {
    await mkdir(dirname(target), {recursive: true})
    replaceFile(target, `${byteOrderMark ? '\ufeff' : ''}${text}`)
  } catch (error) {
    throw new UsageError(`Cannot write ${source}: ${messageOf(error)}. Check that its folder is writable.`)
  }
}
