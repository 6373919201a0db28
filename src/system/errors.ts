/** A mistake in what the user gave us. The message names the cause and the fix, and is shown without a stack. */
export class UsageError extends Error {
  override readonly name = 'UsageError'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined
}

/** What the user is told when an error ends the run. */
export function describeError(error: unknown): string {
  if (error instanceof UsageError) return error.message
  // A recursive mkdir reports a read-only disk as ENOENT.
  const disk = /\b(ENOSPC|EROFS|EACCES|EDQUOT|EPERM)\b|, mkdir '/.test(messageOf(error))
  const fix = disk ? 'Give it a writable disk with room.' : 'Run it again, and report this if it persists.'
  return `Flakegate could not go on: ${messageOf(error)}. ${fix}`
}

/** Undefined if the text is no JSON. */
export function tryParseJson(text: string): unknown {
  return tolerating(() => JSON.parse(text))
}

/** Undefined if the action throws. */
export function tolerating<T>(action: () => T): T | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}
