// What the log says before each rerun.

import type {Announcement} from '../gate/rounds.ts'
import {redactAll} from '../secrets/redacted.ts'
import type {Secrets} from '../secrets/secrets.ts'
import {listSome, plural, shorten} from '../system/text.ts'

export function announceRound(attempt: number, announcement: Announcement, secrets: Secrets): string {
  // Before any name is shortened, which could leave half a secret.
  return `Attempt ${attempt}: ${describe(redactAll(announcement, secrets).value)}`
}

function describe({does, tests = [], cause}: Announcement): string {
  const list = (noun: string): string =>
    `${plural(tests.length, noun)}: ${listSome(tests.map(name => shorten(name, 120)))}`
  switch (does) {
    case 'retry':
      return `rerunning ${list('failed test')}`
    case 'retry-all':
      return `running everything again for ${list('failed test')}`
    case 'finish':
      return `finishing the run, because ${cause}${tests.length > 0 ? `, and rerunning ${list('failed test')}` : ''}`
    case 'confirm':
      return 'confirming, by running the whole command again'
    case 'repeat':
      return `repeating ${list('test')}`
    case 'close':
      return 'running the script once more, since what follows its tests has not run yet'
    case 'publish':
      return `running ${cause}, now that the tests have passed`
  }
}
