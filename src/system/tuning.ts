/** The V8 versions, those of Node 20 to 24, on which the flag below was measured. */
const MEASURED = /^(11|12|13)\./

let tuned = false

/**
 * Suits V8 to a short process that builds many small objects which all stay alive. By default it answers that with a
 * young generation of over 100 MiB. Leave the compiler's flags alone: its threads may be reading them, and V8 can abort.
 * For large inputs only: a changed flag makes Node compile its own modules afresh.
 */
export async function tuneForBulk(): Promise<void> {
  if (tuned || !MEASURED.test(process.versions.v8)) return
  tuned = true
  const {setFlagsFromString} = await import('node:v8')
  setFlagsFromString('--semi-space-growth-factor=1')
}
