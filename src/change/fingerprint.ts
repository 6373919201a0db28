// Knows a change again in later code, however it was merged: a squash or a rebase keeps none of its commits.
import {resolve} from 'node:path'
import type {ProofEntry} from '../history/format.ts'
import type {TestHistory} from '../history/test-history.ts'
import type {ChangeMark} from '../results/proof.ts'
import {digest} from '../system/digest.ts'
import {tryReadText} from '../system/files.ts'
import {inside} from '../system/paths.ts'
import type {ChangedFile} from './diff.ts'

const MOST_MARKS = 12
const MARKS_A_FILE = 3

/** Each line with the one before it, so that a line that was removed or moved shows too. */
function linePairs(lines: readonly string[]): string[] {
  const words = lines.map(line => line.replace(/\s+/g, '')).filter(Boolean)
  return [...words, ''].map((line, index) => digest(`${words[index - 1] ?? ''}\n${line}`, 8))
}

/** Pairs of lines that the files have only since the change. Those of its largest edits come first. */
export function fingerprintOf(files: readonly ChangedFile[]): ChangeMark[] {
  const sizeOf = ({before, after}: ChangedFile): number => before.changed.length + after.changed.length
  return files
    .filter(({after}) => after.lines.length > 0)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, MOST_MARKS)
    .flatMap(({before, after}) => {
      const old = new Set(linePairs(before.lines))
      const keys = linePairs(after.lines).filter(pair => !old.has(pair))
      return keys.length > 0 ? {file: after.path, keys: keys.slice(0, MARKS_A_FILE)} : []
    })
}

/** Gives a file of the code under test, by its path from the root. */
export type ReadFile = (file: string) => Promise<string | undefined>

/** A store may name any path, and only the checkout's are read. */
export const readerOf =
  (root: string): ReadFile =>
  async file =>
    inside(root, resolve(root, file)) ? tryReadText(resolve(root, file)) : undefined

/** The latest proved fix for this test that the code has. */
export async function mergedProof({proofs = []}: TestHistory, read: ReadFile): Promise<ProofEntry | undefined> {
  for (const proof of proofs.toReversed()) if (await holdsChange(proof.fingerprint ?? [], read)) return proof
  return undefined
}

async function holdsChange(marks: readonly ChangeMark[], read: ReadFile): Promise<boolean> {
  for (const {file, keys} of marks) {
    const pairs = new Set(linePairs((await read(file))?.split('\n') ?? []))
    if (!keys.every(key => pairs.has(key))) return false
  }
  return marks.length > 0
}
