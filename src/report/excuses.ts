// The words for what the quarantine list or history says of a test's failures.
import {describeEntry, placeOf} from '../quarantine/entry.ts'
import type {CitedEntry, ExcuseNote, NotAutoQuarantined} from '../results/reasons.ts'
import {plural} from '../system/text.ts'
import type {Wording} from './wording.ts'

const NOT_AUTO_QUARANTINED: Readonly<Record<NotAutoQuarantined, string>> = {
  broken: 'the test is broken on the default branch',
  recovered: 'the test had recovered',
  'fails-too-often': 'the test now fails far more often than it did',
  'only-alone': 'the test has passed only when rerun alone, so another test may be breaking it',
  'data-race': 'only an entry in the list excuses a data race',
  'no-message': 'a failure without a message cannot be told from a new one',
  'new-failure': 'the test has not flaked with this failure on the default branch, or in 2 other pull requests'
}

export const EXCUSES: Wording<ExcuseNote> = {
  quarantined: ({entry}) =>
    `Quarantined${entry.when ? ` for a failure that contains "${entry.when}"` : ''} by ${cite(entry)}.`,
  'entry-expired': ({entry}) => `Its quarantine has expired: ${cite(entry)}.`,
  'other-failure': ({entries, failure}) => {
    const allowed = entries.map(entry => `"${entry.when}" (${placeOf(entry)})`).join(' or ')
    const seen = failure ? `with "${failure}"` : 'without a message'
    return `It is quarantined only for a failure that contains ${allowed}, but failed ${seen}.`
  },
  'change-quarantines': ({branch}) => `This change quarantines it: on ${branch} it has only ever passed.`,
  'auto-quarantined': ({flakes, runs, cleanRunsNeeded}) =>
    `Auto-quarantined: it is a known flake with this failure, and has flaked ${plural(flakes, 'time')} in ` +
    `${plural(runs, 'run')}. That ends when it has had ${cleanRunsNeeded} clean runs in a row.`,
  'not-auto-quarantined': ({finding}) => `Not auto-quarantined: ${NOT_AUTO_QUARANTINED[finding]}.`,
  'broken-on-default': ({branch, commit, since}) => {
    const start = commit ? `commit ${commit.slice(0, 7)}` : since.slice(0, 10)
    return `It is broken in the same way on ${branch}, since ${start}, so on-broken: pass excuses it.`
  }
}

function cite(entry: CitedEntry): string {
  const details = describeEntry(entry)
  return details ? `${placeOf(entry)} (${details})` : placeOf(entry)
}
