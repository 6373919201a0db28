import {exampleOf} from '../history/signature.ts'
import type {Attempt} from '../junit/model.ts'
import {normalise} from './names.ts'

type Failure = Pick<Attempt, 'message' | 'detail'>

/** What `when` is looked for in. */
export function textOf({message, detail = ''}: Failure): string {
  return normalise(`${message}\n${detail}`)
}

/** Whether the text would fit any failure. */
export function saysNothing(text: string): boolean {
  return /^\W*((test )?fail(ed|ure)|error)?\W*$/i.test(text.slice(0, 100))
}

/** A `when` for these failures: the longest stretch that all have, with no number, path or generated name to change. */
export function lastingText(failures: readonly Failure[]): string | undefined {
  const texts = failures.map(textOf)
  return normalise(failures[0] ? exampleOf(failures[0]) : '')
    .split(' ')
    .map(word => (/[\d/\\…]|\*\*\*|-\w{5}\b/.test(word) ? '\n' : word))
    .join(' ')
    .split('\n')
    .map(stretch => stretch.trim())
    .filter(stretch => stretch.length >= 4 && !saysNothing(stretch) && texts.every(text => text.includes(stretch)))
    .sort((a, b) => b.length - a.length)[0]
}
