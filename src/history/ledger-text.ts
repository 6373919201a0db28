import {messageOf} from '../system/errors.ts'
import {shorten} from '../system/text.ts'
import {type Ledger, ledgerSchema, type TestEntry, VERSION} from './format.ts'
import {StoreTrouble} from './trouble.ts'

export function emptyLedger(): Ledger {
  return {version: VERSION, runs: 0, days: [], jobs: [], tests: [], signatures: [], recorded: []}
}

/** Reads flakes.json, or throws. `recovery` says how to repair a damaged one. */
export function parseLedger(text: string, recovery: string): Ledger {
  const damaged = (why: string): StoreTrouble =>
    new StoreTrouble(`it is damaged (${why}), and is left as it is`, recovery)
  let json: unknown
  try {
    json = JSON.parse(text.replace(/^\ufeff/, ''))
  } catch (error) {
    throw damaged(text.trim() === '' ? 'the file is empty' : shorten(messageOf(error).replace(/\s+/g, ' '), 120))
  }
  const version = json instanceof Object && 'version' in json ? json.version : undefined
  if (typeof version === 'number' && version > VERSION) {
    throw new StoreTrouble(
      `it has version ${version} of the format, newer than this Flakegate's ${VERSION}, and is left as it is`,
      'Upgrade Flakegate here.'
    )
  }
  const parsed = ledgerSchema.safeParse(json)
  if (!parsed.success) throw damaged(`unexpected content at /${parsed.error.issues[0]?.path.join('/')}`)
  const {tests} = parsed.data
  if (new Set(tests.map(test => test.id)).size < tests.length) throw damaged('a test is listed twice')
  return parsed.data
}

const members = (value: object): string => JSON.stringify(value).slice(1, -1)
const list = (lines: readonly string[]): string => (lines.length === 0 ? '[]' : `[\n${lines.join(',\n')}\n]`)

/** What changes together shares a line, so that a diff shows what a run changed. */
export function printTest(test: TestEntry): string {
  const {id, classname, suite, name, file, since, first, last, counts, clean, labels, causes, days, recent} = test
  const streaks = test.streaks?.map(({label, kind, runs, first, last, after, commit, branch}) => {
    return {label, kind, runs, first, last, after, commit, branch}
  })
  const lines = [
    members({id, classname, suite, name, file, since}),
    members({counts, clean, labels, streaks}),
    members({first, last, causes, days}),
    `"recent":[${recent.map(row => `\n  ${JSON.stringify(row)}`).join(',')}]`
  ]
  return `{${lines.join(',\n ')}}`
}

export function printLedger(ledger: Ledger): string {
  const rows = (items: readonly unknown[]): string => list(items.map(item => JSON.stringify(item)))
  const jobs = ledger.jobs.map(({label, workflow, runs, serial, last, lastOnDefault, runOnDefault}) => {
    return {label, workflow, runs, serial, last, lastOnDefault, runOnDefault}
  })
  const parts = [
    members({version: ledger.version, repository: ledger.repository}),
    members({runs: ledger.runs}),
    `"days":${rows(ledger.days)}`,
    `"jobs":${rows(jobs)}`,
    `"tests":${list(ledger.tests.map(printTest))}`,
    `"signatures":${rows(ledger.signatures)}`,
    members({forgotten: ledger.forgotten}),
    `"recorded":${rows(ledger.recorded)}`
  ]
  return `{\n${parts.filter(Boolean).join(',\n')}\n}\n`
}
