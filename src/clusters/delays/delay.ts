// A delay as users write it.
import {DELAY_FORM, type Delay} from '../../results/recipe.ts'
import {duration} from '../../settings/values.ts'
import {UsageError} from '../../system/errors.ts'

const LONGEST_MS = 3_600_000

export function parseDelay(text: string): Delay {
  const refuse = (fix: string): UsageError => new UsageError(`"${text}" is not a delay. ${fix}`)
  const [, kind, resource, time] = DELAY_FORM.exec(text) ?? []
  if (!time) {
    throw refuse(
      "Write write:RESOURCE=TIME, watch:RESOURCE=TIME or start=TIME, with the resource as in a request's path, such as configmaps or workloads/status."
    )
  }
  const ms = Math.round(duration.parse(time) ?? 0)
  if (ms < 1 || ms > LONGEST_MS) throw refuse('Give a time from 1ms to 1h with its unit, such as 500ms or 2s.')
  if (!resource) return {kind: 'start', ms}
  if (kind === 'write') return {kind, resource, ms}
  const [whole, part] = resource.split('/')
  if (part) throw refuse(`Only whole objects are watched, so write watch:${whole}=${time}.`)
  return {kind: 'watch', resource, ms}
}

export function delayText(delay: Delay): string {
  const time = delay.ms % 1000 === 0 ? `${delay.ms / 1000}s` : `${delay.ms}ms`
  return delay.kind === 'start' ? `start=${time}` : `${delay.kind}:${delay.resource}=${time}`
}
