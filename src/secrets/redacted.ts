// The only way to a `Redacted` value, which is what everything that publishes asks for.
import type {Result, ResultTest} from '../results/result.ts'
import {LineSplitter} from '../system/lines.ts'
import type {Log} from '../system/log.ts'
import type {Stream} from '../system/process.ts'
import type {Screen} from '../system/screen.ts'
import {variablesByName} from './commands.ts'
import type {Secrets} from './secrets.ts'

/** The private field makes this a type that no literal, spread or changed copy has. */
class Redacted<T> {
  readonly #value: T

  constructor(value: T) {
    this.#value = value
  }

  get value(): T {
    return this.#value
  }
}

export type {Redacted}

/** Fields that hold a fixed word of ours, such as `flaky`, or a digest. Programs compare these, so they must stay. */
const FIXED_FIELDS = [
  ...([
    'verdict',
    'completeness',
    'status',
    'state',
    'noRetry',
    'runner',
    'ended',
    'key',
    'keys',
    'formerKey',
    'signature'
  ] as const),
  // Of reasons.
  ...(['kind', 'code', 'is', 'of', 'by', 'does', 'fix', 'found'] as const),
  ...(['suggests', 'outcome', 'caught', 'policy', 'finding'] as const)
]
export type FixedField = (typeof FIXED_FIELDS)[number]

const isFixed = (field: string, text: string): boolean =>
  field === 'evidenceDir' || (FIXED_FIELDS.includes(field as FixedField) && /^[\w-]{1,40}$/.test(text))
const isFieldName = (key: string): boolean => /^[a-z][a-zA-Z-]{0,40}$/.test(key)

/** A copy in which every text is redacted, whatever its field, so that a new field is safe without a thought. */
export function redactAll<T>(value: T, {redact}: Secrets): Redacted<T> {
  const walk = (item: unknown, field: string): unknown => {
    if (typeof item === 'string') return isFixed(field, item) ? item : redact(item)
    if (typeof item !== 'object' || item === null) return item
    if (Array.isArray(item)) return item.map(inner => walk(inner, field))
    return Object.fromEntries(
      Object.entries(item).map(([key, inner]) => [isFieldName(key) ? key : redact(key), walk(inner, key)])
    )
  }
  return new Redacted(walk(value, '') as T)
}

/** The run's identity and the artifacts' links are GitHub's, and stay. */
export function redactResult({run, artifacts, ...result}: Result, secrets: Secrets): Redacted<Result> {
  // A command escapes the test's name in ways that would hide a secret in it, and does not work without it.
  const holdsSecret = ({id}: ResultTest): boolean => secrets.redact(id) !== id
  const tests = result.tests.map(test =>
    test.reproduce ? {...test, reproduce: holdsSecret(test) ? undefined : variablesByName(test.reproduce)} : test
  )
  return new Redacted({...redactAll({...result, tests}, secrets).value, artifacts, run})
}

interface Passes {
  readonly passed: readonly string[]
  readonly passedDigests?: string
}

/** A result with the tests that passed, for history. One whose id holds a secret is given by its digest alone. */
export function redactRecording(
  {result, passed, passedDigests}: Passes & {readonly result: Redacted<Result>},
  secrets: Secrets,
  digestOf: (id: string) => string
): Redacted<Passes & {readonly result: Result}> {
  const hidden = new Set(passed.filter(id => secrets.redact(id) !== id))
  return new Redacted({
    result: result.value,
    passed: passed.filter(id => !hidden.has(id)),
    passedDigests: [...(passedDigests ? [passedDigests] : []), ...[...hidden].map(digestOf)].join(' ')
  })
}

export function redactingLog(log: Log, {redact}: Secrets): Log {
  return {
    info: message => log.info(redact(message)),
    notice: message => log.notice(redact(message)),
    warn: message => log.warn(redact(message))
  }
}

/** Shows whole lines only, since a secret can lie across two pieces of output. */
export function redactingScreen(screen: Screen, {redact}: Secrets): Screen {
  const lines: Record<Stream, LineSplitter> = {stdout: new LineSplitter(), stderr: new LineSplitter()}
  const show = (text: string, stream: Stream): Promise<void> | undefined =>
    text === '' ? undefined : screen.show(redact(text), stream)
  return {
    mask: value => screen.mask(value),
    show: (text, stream) => show([...lines[stream].push(text), ''].join('\n'), stream),
    end() {
      for (const stream of ['stdout', 'stderr'] as const) show(lines[stream].rest, stream)
      screen.end()
    }
  }
}
