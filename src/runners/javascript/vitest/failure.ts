import type {Failure} from './api.ts'

export function describe(failure: Failure): string {
  const frames = failure.stacks?.map(({file, line, column}) => `    at ${file}:${line}:${column}`).join('\n')
  const head = `${failure.name ?? 'Error'}: ${failure.message ?? JSON.stringify(failure)}`
  const parts = frames ? [head, failure.diff, frames] : [failure.stack || head, failure.diff]
  return [...parts, failure.cause && `Caused by: ${describe(failure.cause)}`].filter(Boolean).join('\n')
}
