import {stripVTControlCharacters} from 'node:util'
import type {Failure} from '../results/failure.ts'
import {normalise} from './names.ts'

export {saysNothing} from '../results/failure.ts'

/** What `when` is looked for in. Listed source is left out: it holds the texts of checks that did not fail. */
export function textOf({message, detail = ''}: Failure): string {
  const plain = stripVTControlCharacters(detail)
  const listing = /^E {3}/m.test(plain) ? /^ {4}.*/gm : /^ +\d+ \|.*/gm
  return normalise(`${message}\n${plain.replace(listing, '')}`)
}
