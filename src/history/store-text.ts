// The store as text: JSON with one row of each list on a line, so that a diff shows what a run changed.
import * as z from 'zod/mini'
import {batchesOf, remembering} from '../system/collections.ts'
import {messageOf, tolerating} from '../system/errors.ts'
import {shorten, unicodeEscape} from '../system/text.ts'
import {StoreTrouble} from './backend.ts'
import {LISTS, type StoreContent, storeSchema, VERSION} from './format.ts'
import {migrate, type Version1} from './version-1.ts'

export const STORE_FILE = 'flakes.json'
export const PARTS_FOLDER = 'parts'
/** GitHub recommends no object above 1 MB, and its contents API returns none. */
const FILE_BYTES = 900_000
const LIST_NAMES = Object.keys(LISTS) as (keyof typeof LISTS)[]
export const UNFIT = 'the result holds a value that the store cannot keep'

export function emptyStore(): StoreContent {
  const lists = {days: [], massFailures: [], jobs: [], tests: [], signatures: [], suite: [], recorded: []}
  return {version: VERSION, runs: 0, ...lists}
}

/** In ASCII: one other character would double the memory that a reader needs for the text. */
export function printRow(row: unknown): string {
  return JSON.stringify(row).replace(/[\u0080-\uffff]/g, unicodeEscape)
}

const printList = (name: string, rows: readonly string[]): string =>
  `"${name}":${rows.length === 0 ? '[]' : `[\n${rows.join(',\n')}\n]`}`
const printObject = (members: readonly string[]): string => `{\n${members.join(',\n')}\n}\n`

function printHead({version, repository, runs, dropped, forgotten}: StoreContent): string {
  return printRow({version, repository, runs, dropped, forgotten}).slice(1, -1)
}

/** The whole store as one file. */
export function printStore(content: StoreContent): string {
  return printObject([printHead(content), ...LIST_NAMES.map(name => printList(name, content[name].map(printRow)))])
}

/** The store as files by path, each of a size that a git host likes. A small store is flakes.json alone. */
export function printFiles(content: StoreContent): Map<string, string> {
  const parts = new Map<string, string>()
  const lists: string[] = []
  let room = FILE_BYTES
  for (const name of LIST_NAMES) {
    const batches = batchesOf(content[name].map(printRow), row => row.length + 2, FILE_BYTES)
    const whole = printList(name, batches[0] ?? [])
    const fits = batches.length <= 1 && whole.length <= room
    lists.push(fits ? whole : printList(name, []))
    if (fits) room -= whole.length
    for (const [index, rows] of fits ? [] : batches.entries()) {
      parts.set(`${PARTS_FOLDER}/${name}-${`${index + 1}`.padStart(2, '0')}.json`, printObject([printList(name, rows)]))
    }
  }
  const index = parts.size > 0 ? [printList('parts', [...parts.keys()].map(printRow))] : []
  return new Map([[STORE_FILE, printObject([printHead(content), ...index, ...lists])], ...parts])
}

function damage(what: string): StoreTrouble {
  return new StoreTrouble(
    `it is damaged (${what}), and is left as it is`,
    'Restore a good copy, as by reverting the commit that damaged it, or delete the file or branch to start afresh.'
  )
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''))
  } catch (error) {
    throw damage(text.trim() === '' ? 'the file is empty' : shorten(messageOf(error).replace(/\s+/g, ' '), 120))
  }
}

/** Unless it is compiled, a schema makes a copy of what it checks, which a large store has no room for. */
const compiled = remembering((schema: z.ZodMiniType) => z.compile(schema))

function checked<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  if (z.validate(compiled(schema), value)) return value as T
  const path = schema.safeParse(value).error?.issues[0]?.path ?? []
  throw damage(`unexpected content at /${path.join('/')}`)
}

const membersOf = (json: unknown): Record<string, unknown> => (json instanceof Object ? {...json} : {})

/** Makes a store of what flakes.json holds, and of the files that its `parts` name. Throws if that is none. */
export function readStore(json: unknown, partAt: (path: string) => unknown = () => undefined): StoreContent {
  const {parts, ...members} = membersOf(json)
  const {version} = members
  if (version === 1) return readStore(tolerating(() => migrate(json as Version1)))
  if (typeof version === 'number' && version > VERSION) {
    throw new StoreTrouble(
      `it has version ${version} of the format, newer than this Flakegate's ${VERSION}, and is left as it is`,
      'Upgrade Flakegate here.'
    )
  }
  for (const path of checked(storeSchema.shape.parts, parts) ?? []) {
    const lists = Object.entries(membersOf(partAt(path)))
    if (lists.length === 0) throw damage(`its part ${shorten(path, 100)} is missing`)
    for (const [name, rows] of lists) members[name] = [members[name], rows].flat()
  }
  const content = checked(storeSchema, members)
  if (new Set(content.tests.map(test => test.key)).size < content.tests.length) throw damage('a test is listed twice')
  return {...content, version: VERSION}
}

export const parseStore = (text: string): StoreContent => readStore(parseJson(text))
