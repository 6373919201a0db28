// nextest names a test as it ends. It names a running one only once that is slow, or the run is cancelled.
import {stripVTControlCharacters} from 'node:util'
import type {Tell} from '../runner.ts'

/** As in `TRY 2 FAIL [   0.004s] (1/3) my-crate tests::a`. */
const STATUS = /^ {0,12}(?:TRY \d+ )?([A-Z][A-Z+-]{1,15}) \[[^\]]{1,20}\] (?:\([^)]{1,30}\) )?(\S+) (.+)/

export function watchTests(): (line: string, tell: Tell) => void {
  let isCancelled = false
  return (printed, tell) => {
    const line = stripVTControlCharacters(printed)
    isCancelled ||= /^ *Cancell?ing due to (signal|interrupt)/.test(line)
    const [, word = '', classname, name] = STATUS.exec(line) ?? []
    if (!classname || !name || word === 'SKIP') return
    const key = `${classname} ${name.trim()}`
    tell({event: 'test', key, test: {suite: classname, classname, name: name.trim()}})
    const passed = word === 'PASS' || word === 'LEAK'
    const runs = /^(START|SLOW|TERMINATING|TRMNTG)$/.test(word) || (isCancelled && word.startsWith('SIG'))
    tell(runs ? {event: 'began', key} : {event: 'ended', key, status: passed ? 'passed' : 'failed'})
  }
}
