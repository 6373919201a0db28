/** The V8 versions, those of Node 20 to 24, on which the flags below were measured. */
const MEASURED = /^(11|12|13)\./

let tuned = false

/**
 * Sets V8 up for a large report, a large store or a busy cluster. Only for those: a changed flag makes Node compile its
 * own modules afresh. Leave the flags of the optimising compiler alone: its threads may be reading them, and V8 can abort.
 */
export async function tuneForHeavyWork(): Promise<void> {
  const {v8} = process.versions
  if (tuned || !MEASURED.test(v8)) return
  tuned = true
  const {setFlagsFromString} = await import('node:v8')
  // The young generation would grow to over 100 MiB.
  setFlagsFromString('--semi-space-growth-factor=1')
  // For so little garbage at a time, waking other threads costs more than they save.
  setFlagsFromString('--no-parallel-scavenge')
  // How long a function runs before the main thread has it optimised. By default, Node 20 spends a quarter of its time
  // on functions that are nearly done.
  if (v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=600000')
}
