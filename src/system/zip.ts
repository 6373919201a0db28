// Zips from strangers. yauzl refuses paths that leave the folder, and entries longer than they claim to be.
import {createWriteStream} from 'node:fs'
import {mkdir} from 'node:fs/promises'
import {dirname, join} from 'node:path'
import {buffer} from 'node:stream/consumers'
import {pipeline} from 'node:stream/promises'
import yauzl, {type Entry, type Options, type ZipFile} from 'yauzl'

const MAX_ENTRIES = 500_000
const OPTIONS: Options = {lazyEntries: true, autoClose: false}
const FILE_TYPE = 0o170000
const REGULAR = 0o100000

/** The plain files; folders and links are left out. */
async function filesOf(zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it holds more than ${MAX_ENTRIES} files`)
  const files: Entry[] = []
  for await (const entry of zip.eachEntry()) {
    const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE
    if (!entry.fileName.endsWith('/') && (type === 0 || type === REGULAR)) files.push(entry)
  }
  return files
}

export async function readFromZip(bytes: Buffer, path: string, maxBytes: number): Promise<Buffer> {
  const zip = await yauzl.fromBufferPromise(bytes, OPTIONS)
  const entry = (await filesOf(zip)).find(({fileName}) => fileName === path)
  if (!entry) throw new Error(`it holds no ${path}`)
  if (entry.uncompressedSize > maxBytes) throw new Error(`its ${path} is larger than ${maxBytes} bytes`)
  return buffer(await zip.openReadStreamPromise(entry))
}

export async function listZip(path: string): Promise<string[]> {
  const zip = await yauzl.openPromise(path, OPTIONS)
  try {
    return (await filesOf(zip)).map(entry => entry.fileName)
  } finally {
    zip.close()
  }
}

/** Overwrites nothing, and makes nothing executable. */
export async function unpackZip(
  path: string,
  dir: string,
  {maxBytes, signal}: {readonly maxBytes: number; readonly signal?: AbortSignal}
): Promise<string[]> {
  const zip = await yauzl.openPromise(path, OPTIONS)
  try {
    const files = await filesOf(zip)
    const bytes = files.reduce((total, entry) => total + entry.uncompressedSize, 0)
    if (bytes > maxBytes) throw new Error(`it unpacks to more than ${maxBytes} bytes`)
    // A .git folder's configuration runs commands as soon as a shell or an editor looks at it.
    const unsafe = files.find(({fileName}) => /(^|\/)(\.git[. ]*|git~1)(\/|$)|:|\p{Cc}/iu.test(fileName))
    if (unsafe) throw new Error(`it holds an unsafe path, ${JSON.stringify(unsafe.fileName)}`)
    for (const entry of files) {
      const target = join(dir, entry.fileName)
      await mkdir(dirname(target), {recursive: true})
      await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(target, {flags: 'wx'}), {signal})
    }
    return files.map(entry => entry.fileName)
  } finally {
    zip.close()
  }
}
