// The lines of history.log and events.log, written and read back. Each follows a time and a space.
import {tryParseJson} from '../system/errors.ts'
import {shorten} from '../system/text.ts'
import type {Restart} from './container-changes.ts'
import {type KubeObject, refineTime, timeOf} from './objects.ts'
import type {ContainerChange, FieldChange} from './record.ts'

const ABSENT = '(none)'
/** Compact JSON and field paths have spaces only inside quotes. */
const WORD = String.raw`((?:"[^"\\]*(?:\\.[^"\\]*)*"|[^" ])+)`
const CHANGE = new RegExp(`^changed (v\\S*) (?:by ${WORD} )?${WORD}: ${WORD} -> (.*)$`, 's')
const CREATED = new RegExp(`^created(?: by ${WORD})?(?: |$)`)
const CONTAINER = /^container (\S+) (started|is waiting|ended)(?:: ([^(]*[^( ]))?(?: \(exit code (-?\d+)\))?$/
const STATE_VERBS = {running: 'started', waiting: 'is waiting', terminated: 'ended'} as const

export interface KubeEvent extends KubeObject {
  readonly involvedObject?: {
    readonly kind?: string
    readonly name?: string
    readonly namespace?: string
    readonly uid?: string
    readonly fieldPath?: string
  }
  readonly type?: string
  readonly reason?: string
  readonly message?: string
  readonly count?: number
  readonly series?: {readonly count?: number; readonly lastObservedTime?: string}
  readonly source?: {readonly component?: string}
  readonly reportingComponent?: string
  readonly eventTime?: string | null
  readonly firstTimestamp?: string | null
  readonly lastTimestamp?: string | null
}

export function oneLine(text: string): string {
  return text.trimEnd().replace(/\r?\n|\r/g, '\\n')
}

/** One write to an object. */
export interface WriteStamp {
  readonly version: string
  readonly manager?: string
}

function renderManager(manager: string | undefined): string {
  if (manager === undefined) return ''
  return `by ${/^[\w./@-]+$/.test(manager) ? manager : JSON.stringify(manager)} `
}

function parseManager(word: string | undefined): {readonly manager?: string} {
  return word === undefined ? {} : {manager: word.startsWith('"') ? String(parseValue(word)) : word}
}

export function renderCreation(manager: string | undefined, json: string): string {
  return `created ${renderManager(manager)}${json}`
}

export function parseCreation(line: string): {readonly manager?: string} | undefined {
  const match = CREATED.exec(line)
  return match ? parseManager(match[1]) : undefined
}

/** The JSON in a line that tells of an object's creation, or of its first sighting. */
export function wholeObjectIn(line: string): string | undefined {
  const start = line.startsWith('found ') ? 'found ' : CREATED.exec(line)?.[0]
  return start && line.slice(start.length)
}

export function renderChange({version, manager}: WriteStamp, {path, before, after}: FieldChange): string {
  const values = `${JSON.stringify(before) ?? ABSENT} -> ${JSON.stringify(after) ?? ABSENT}`
  return `changed v${version} ${renderManager(manager)}${path}: ${values}`
}

export function parseChange(line: string): (WriteStamp & {readonly change: FieldChange}) | undefined {
  const [, version, manager, path, before, after] = CHANGE.exec(line) ?? []
  if (!version || !path || !before || !after) return undefined
  const change = {
    path,
    ...(before !== ABSENT && {before: parseValue(before)}),
    ...(after !== ABSENT && {after: parseValue(after)})
  }
  return {version, ...parseManager(manager), change}
}

/** Redaction may leave a value that is no longer JSON. */
function parseValue(text: string): unknown {
  const value = tryParseJson(text)
  return value === undefined ? text : value
}

/** Each value is cut to `longest` characters. */
export function describeChange({path, before, after}: FieldChange, longest = 100): string {
  const show = (value: unknown): string => shorten(JSON.stringify(value) ?? ABSENT, longest)
  return `${path}: ${show(before)} → ${show(after)}`
}

/** What happened to the containers comes first. The conditions and statuses that change with them say no more. */
export function describeChanges(changes: readonly FieldChange[], containers: readonly ContainerChange[] = []): string {
  const describe = (change: FieldChange): string => describeChange(change, 60)
  if (containers.length > 0) {
    const others = changes.filter(({path}) => /^status\.(phase|reason)$/.test(path))
    return [...containers.map(renderContainerChange), ...others.map(describe)].join(', ')
  }
  // A phase or a condition says more than the generation and the times that change with it.
  const rank = ({path}: FieldChange): number =>
    /\.(phase|status|reason)$/.test(path) ? 0 : /generation$|Time$|At$/i.test(path) ? 2 : 1
  const shown = changes.toSorted((a, b) => rank(a) - rank(b)).slice(0, 3)
  const text = shown.map(describe).join(', ')
  return changes.length > shown.length ? `${text} and ${changes.length - shown.length} more` : text
}

export function renderContainerChange({container, state, reason, exitCode}: ContainerChange): string {
  const code = exitCode === undefined ? '' : ` (exit code ${exitCode})`
  return oneLine(`container ${container} ${STATE_VERBS[state]}${reason ? `: ${reason}` : ''}${code}`)
}

export function parseContainerChange(line: string): ContainerChange | undefined {
  const [, container, verb, reason, code] = CONTAINER.exec(line) ?? []
  if (!container) return undefined
  const state = verb === STATE_VERBS.running ? 'running' : verb === STATE_VERBS.waiting ? 'waiting' : 'terminated'
  return {container, state, ...(reason && {reason}), ...(code && {exitCode: Number(code)})}
}

export function renderRestart({container, count, after}: Restart): string {
  const cause = after ? `, after ${after.reason ?? 'it ended'} (exit code ${after.exitCode})` : ''
  return `restarted ${container}: restart ${count}${cause}`
}

export function eventTime(event: KubeEvent, now: number): number {
  const {series, lastTimestamp, firstTimestamp, metadata} = event
  const text = series?.lastObservedTime ?? lastTimestamp ?? event.eventTime ?? firstTimestamp
  return refineTime(timeOf(text ?? metadata.creationTimestamp), now)
}

export function renderEvent(event: KubeEvent): string {
  const {kind = 'Event', name = event.metadata.name} = event.involvedObject ?? {}
  const count = event.series?.count ?? event.count ?? 1
  const notes = [event.source?.component || event.reportingComponent, count > 1 && `${count} times`].filter(Boolean)
  const text = `${event.type || 'Normal'} ${event.reason || 'Event'}: ${(event.message ?? '').trimEnd()}`
  return oneLine(`${`${kind}/${name}`.replace(/\s/g, '_')} ${text}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`)
}
