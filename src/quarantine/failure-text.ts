import {stripVTControlCharacters} from 'node:util'
import {exampleOf} from '../history/signature.ts'
import type {Attempt} from '../results/test.ts'
import {normalise} from './names.ts'

type Failure = Pick<Attempt, 'message' | 'detail'>

/** What `when` is looked for in. Listed source is left out: it holds the texts of checks that did not fail. */
export function textOf({message, detail = ''}: Failure): string {
  const plain = stripVTControlCharacters(detail)
  const listing = /^E {3}/m.test(plain) ? /^ {4}.*/gm : /^ +\d+ \|.*/gm
  return normalise(`${message}\n${plain.replace(listing, '')}`)
}

/** The failure's first lines. They stay whole and unchanged, or redaction could miss a secret in them. */
export function openingOf({message, detail = ''}: Failure): string {
  const lines = (saysNothing(message) ? detail : message)
    .split('\n')
    .filter(line => !/^\s*(=== |--- FAIL|$)/.test(line))
  return lines.slice(0, 3).join('\n').trim()
}

/** Whether the text would fit any failure. */
export function saysNothing(text: string): boolean {
  return /^\W*(((test )?fail(ed|ure)|error)\W*)?$/i.test(text.slice(0, 100))
}

/** A `when` for these failures: the longest stretch that all have, with no number, path or generated name to change. */
export function lastingText(failures: readonly Failure[]): string | undefined {
  const texts = failures.map(textOf)
  return normalise(failures[0] ? exampleOf(failures[0]) : '')
    .split(' ')
    .map(word => (/[\d/\\…]|\*\*\*|\[REDACTED\]|-\w{5}\b/.test(word) ? '\n' : word))
    .join(' ')
    .split('\n')
    .map(stretch => stretch.trim())
    .filter(stretch => stretch.length >= 4 && !saysNothing(stretch) && texts.every(text => text.includes(stretch)))
    .sort((a, b) => b.length - a.length)[0]
}
