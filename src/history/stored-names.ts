// How tests and jobs are named in the store.
import {SET_UP, TEAR_DOWN} from '../results/script-failure.ts'
import type {TestIdentity} from '../results/test.ts'
import {digest} from '../system/digest.ts'
import {shorten} from '../system/text.ts'
import type {StoredIdentity} from './format.ts'

/** Bounds a name, keeping different names apart. */
function bounded(text: string, limit: number): string {
  return text.length <= limit ? text : `${shorten(text, limit - 8)}${digest(text, 8)}`
}

export const storedId = (id: string): string => bounded(id, 1000)
export const storedLabel = (label: string): string => bounded(label, 200)

/** What the store knows a test by. It is taken of the id before redaction, so that secrets change no decision. */
export const testKey = (id: string): string => digest(storedId(id), 10)

/** The keys of the script's own parts. They have a history as tests do, but are no part of any suite. */
export const SCRIPT_KEYS: readonly string[] = [SET_UP, TEAR_DOWN].map(({id}) => testKey(id))

/** A test of a result brings its key, since its id may have been redacted. */
export const keyOfTest = (test: {readonly id: string; readonly key?: string}): string => test.key ?? testKey(test.id)

export function splitId(id: string): [classname: string, name: string] {
  const at = id.indexOf('::')
  return at < 0 ? ['', id] : [id.slice(0, at), id.slice(at + 2)]
}

/** A test's names mostly repeat its id, so the store keeps only what differs. */
export function packIdentity(test: TestIdentity & {readonly key?: string}): StoredIdentity {
  const id = storedId(test.id)
  const [classname, bare] = splitId(id)
  const name = shorten(test.name, 1000)
  return {
    id,
    key: keyOfTest(test),
    classname: test.classname === classname ? undefined : shorten(test.classname, 300),
    suite: test.suite === test.classname ? undefined : shorten(test.suite, 300),
    name: name === bare ? undefined : name,
    file: test.file && shorten(test.file, 300)
  }
}

export function unpackIdentity(test: Omit<StoredIdentity, 'key'>): TestIdentity {
  const [head, bare] = splitId(test.id)
  const classname = test.classname ?? head
  return {id: test.id, suite: test.suite ?? classname, classname, name: test.name ?? bare, file: test.file}
}
