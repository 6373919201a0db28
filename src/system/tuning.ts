/** The V8 versions, those of Node 20 to 24, on which the flags below were measured. */
const MEASURED = /^(11|12|13)\./

let tuned = false

/**
 * Suits V8 to a short process that builds many small objects which all stay alive. By default it answers that with a
 * young generation of over 100 MiB, and with more time compiling than the compiled code saves.
 * For large inputs only: a changed flag makes Node compile its own modules afresh.
 */
export async function tuneForBulk(): Promise<void> {
  if (tuned || !MEASURED.test(process.versions.v8)) return
  tuned = true
  const {setFlagsFromString} = await import('node:v8')
  setFlagsFromString('--semi-space-growth-factor=1')
  // Small functions are still inlined, which the loops over every byte of evidence depend on.
  setFlagsFromString('--max-inlined-bytecode-size=60')
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=120')
}
