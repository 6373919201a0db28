import type {Command} from 'commander'
import {printable} from '../../markup/terminal.ts'
import {dayAfter, isLive} from '../../quarantine/dates.ts'
import {addEntry, removeEntry, updateEntry} from '../../quarantine/edit.ts'
import {DETAIL_KEYS, describeEntry, type Entry, type EntryFields, nameOf, placeOf} from '../../quarantine/entry.ts'
import {findList, type ListFile, readList, saveList} from '../../quarantine/file.ts'
import {entryYaml} from '../../quarantine/format.ts'
import {loadQuarantine} from '../../quarantine/load.ts'
import {normalise} from '../../quarantine/names.ts'
import {nearest} from '../../quarantine/nearest.ts'
import {parseList} from '../../quarantine/parse.ts'
import {type EntryStatus, entryStatuses, relativeDay} from '../../quarantine/status.ts'
import {unmatchedEntries} from '../../quarantine/unmatched.ts'
import {readValue} from '../../quarantine/values.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import type {Settings} from '../../settings/settings.ts'
import {UsageError} from '../../system/errors.ts'
import {shown} from '../../system/paths.ts'
import {plural} from '../../system/text.ts'
import {addInputFlags, readSettings} from '../flags.ts'
import {historyIfAny, STORE_FLAG} from '../read-history.ts'
import type {Terminal} from '../terminal.ts'

interface ListFlags extends Omit<EntryFields, 'test' | 'pattern'> {
  readonly pattern?: string | true
  readonly exact?: boolean
  readonly store?: string
  readonly json?: boolean
}

interface Call {
  readonly flags: ListFlags
  readonly settings: Settings
  readonly terminal: Terminal
}

export function define(quarantine: Command, terminal: Terminal): void {
  const command = (usage: string, help: string, act: (call: Call, name: string) => Promise<void>): Command => {
    const own = addInputFlags(quarantine.command(usage).description(help), ['quarantine-file'])
    return own.option('--json', 'print JSON').action(async () => {
      const settings = await readSettings(own, terminal, {argv: []})
      await act({flags: own.opts(), settings, terminal}, own.processedArgs[0])
    })
  }
  quarantine.description('Edits and checks the quarantine list.')

  command('add [name]', 'add an entry, or change the one with the same name, --suite and --when', add)
    .option('--pattern [pattern]', 'the name is a pattern, in which only * is special')
    .option('--suite <suite>', 'only in this suite or class; * is a wildcard')
    .option('--when <text>', 'only a failure that contains this text')
    .option('--until <date>', 'the last day, as YYYY-MM-DD, or days from now, as 30d')
    .option('--owner <owner>', 'who will fix the test')
    .option('--issue <issue>', "the issue's number or URL")
    .option('--reason <text>', 'why the test fails')
    .option(...STORE_FLAG)
  command('remove <name>', 'remove the entries with this name or pattern', remove)
    .option('--suite <suite>', 'only the entry with this suite')
    .option('--when <text>', 'only the entry with this text')
    .option('--pattern', 'only an entry that is a pattern')
    .option('--exact', 'keep entries with a suite, a --when or a pattern that is not given here')
  command('list', 'show the entries and their states', list).option(...STORE_FLAG)
  command('check', 'exit with 1 if an entry is invalid or has expired', check).option(...STORE_FLAG)
}

async function add({flags, settings, terminal}: Call, name?: string): Promise<void> {
  const now = new Date()
  const fields = fieldsFrom(name, flags, now)
  const path = settings.quarantineFile
  const blank = {path, source: shown(path, settings.root), text: '', byteOrderMark: false}
  const file = (await findList(settings)) ?? blank
  const index = entriesIn(file).findIndex(entry =>
    (['test', 'pattern', 'suite', 'when'] as const).every(key => entry[key] === fields[key])
  )
  const text = index < 0 ? addEntry(file.text, file.source, fields) : updateEntry(file.text, file.source, index, fields)
  await saveList({...file, text})
  const entry = entriesIn({...file, text}).at(index) as Entry
  if (!isLive(entry, now))
    terminal.log.warn(`The entry expired on ${entry.until}, so it excuses nothing. Give a later --until.`)
  for (const warning of await unmatchedAmong([entry], {flags, settings, terminal})) terminal.log.warn(warning)
  const done = index < 0 ? 'Added at' : text === file.text ? 'Already at' : 'Changed at'
  terminal.print(flags.json ? json(entry) : `${done} ${placeOf(entry)}:\n${entryYaml(entry)}`)
}

async function remove({flags, settings, terminal}: Call, name: string): Promise<void> {
  const file = await readList(settings)
  if (!file) throw new UsageError(`There is no list at ${settings.quarantineFile}. Name yours with --quarantine-file.`)
  const entries = entriesIn(file)
  const named = entries.filter(entry => nameOf(entry) === normalise(name))
  const agrees = (entry: Entry, key: 'suite' | 'when' | 'pattern'): boolean => {
    const given = flags[key]
    if (given === undefined) return !flags.exact || entry[key] === undefined
    return given === true ? entry[key] !== undefined : entry[key] === normalise(given)
  }
  const removed = named.filter(entry => agrees(entry, 'suite') && agrees(entry, 'when') && agrees(entry, 'pattern'))
  if (removed.length === 0) {
    const near = named.length === 0 ? nearest(normalise(name), entries.map(nameOf)) : undefined
    const what = `${file.source} has no entry "${name}"${named.length > 0 ? ' with that --suite, --when and --pattern' : ''}.`
    throw new UsageError(`${what} ${near ? `Did you mean "${near}"?` : 'See `flakegate quarantine list`.'}`)
  }
  const text = removed.reduceRight((rest, entry) => removeEntry(rest, file.source, entries.indexOf(entry)), file.text)
  await saveList({...file, text})
  terminal.print(flags.json ? json(removed) : `Removed from ${file.source}:\n${removed.map(entryYaml).join('\n')}`)
}

async function list({flags, settings, terminal}: Call): Promise<void> {
  const entries = await loadQuarantine(settings)
  const history = entries.length > 0 ? await historyIfAny(flags.store, settings, terminal) : undefined
  const statuses = entryStatuses(entries, history, new Date())
  const text = statuses.map(renderStatus).join('\n') || 'No test is quarantined.'
  terminal.print(flags.json ? json(statuses.map(({entry, state}) => ({...entry, state}))) : text)
}

async function check({flags, settings, terminal}: Call): Promise<void> {
  const outcome = await loadQuarantine(settings).catch((error: unknown) => {
    if (error instanceof UsageError) return error
    throw error
  })
  const statuses = outcome instanceof UsageError ? [] : entryStatuses(outcome, undefined, new Date())
  const notes = (state: EntryStatus['state'], verb: string): string[] =>
    statuses
      .filter(status => status.state === state)
      .map(
        ({entry, daysLeft}) =>
          `${placeOf(entry)}: "${nameOf(entry)}" ${verb} ${relativeDay(daysLeft)}, on ${entry.until}. Fix the test and remove the entry, or move "until".`
      )
  const errors = outcome instanceof UsageError ? outcome.message.split('\n') : notes('expired', 'expired')
  const live = statuses.filter(status => status.state !== 'expired').map(status => status.entry)
  const warnings = [...notes('expiring', 'expires'), ...(await unmatchedAmong(live, {flags, settings, terminal}))]
  const fine = errors.length === 0 ? [`${plural(statuses.length, 'entry', 'entries')}, none invalid or expired.`] : []
  terminal.print(
    flags.json ? json({ok: errors.length === 0, errors, warnings}) : [...errors, ...warnings, ...fine].join('\n')
  )
  if (errors.length > 0) terminal.fail()
}

/** A warning for each entry that names no test. Without history there is none. */
async function unmatchedAmong(entries: readonly Entry[], {flags, settings, terminal}: Call): Promise<string[]> {
  const history = entries.length > 0 ? await historyIfAny(flags.store, settings, terminal) : undefined
  const unmatched = history ? [...unmatchedEntries(entries, history, new Date())] : []
  return unmatched.map(([entry, why]) => `${placeOf(entry)}: "${nameOf(entry)}" ${printable(why)}`)
}

function entriesIn(file: ListFile): Entry[] {
  return parseList(file.text, file.source).items.map(item => item.entry)
}

function fieldsFrom(name: string | undefined, flags: ListFlags, now: Date): EntryFields {
  const [named, second] = [name, flags.pattern].filter(text => typeof text === 'string')
  if (named === undefined || second !== undefined) {
    throw new UsageError('Give one name or one pattern: `add "NAME"`, or `add --pattern "PATTERN"`.')
  }
  if (isScriptPart({id: named})) {
    throw new UsageError(
      `${named} is a failure of the script, which cannot be quarantined. Fix it, or raise setup-retries.`
    )
  }
  const days = /^(\d{1,4})d$/.exec(flags.until ?? '')?.[1]
  const until = days ? dayAfter(now, Number(days)) : flags.until
  const pattern = flags.pattern === undefined ? undefined : named
  const given: EntryFields = {...flags, until, pattern, test: pattern === undefined ? named : undefined}
  const fields: Partial<Record<keyof EntryFields, string>> = {}
  for (const key of ['test', 'pattern', ...DETAIL_KEYS] as const) {
    const value = given[key] === undefined ? undefined : readValue(key, given[key])
    if (value !== undefined) fields[key] = value
  }
  return fields
}

function renderStatus({entry, state}: EntryStatus): string {
  const scope = [
    entry.pattern && 'a pattern',
    entry.suite && `in suite ${entry.suite}`,
    entry.when && `when "${entry.when}"`
  ]
  const details = [placeOf(entry), ...scope, describeEntry(entry)].filter(Boolean).join(', ')
  return `${state.padEnd(10)} ${nameOf(entry)}\n${' '.repeat(10)} ${details}`
}

/** Issue numbers are numbers, as in the list. */
function json(value: unknown): string {
  const typed = (key: string, item: unknown): unknown =>
    key === 'issue' && /^[1-9]\d{0,14}$/.test(`${item}`) ? Number(item) : item
  return JSON.stringify(value, typed, 2)
}
