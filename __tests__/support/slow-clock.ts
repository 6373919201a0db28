import {join} from 'node:path'
import {folder} from './folders.ts'

/**
 * Makes a suite slow without any waiting. Give `options` to `runAction`. Each byte that the suite appends to the file
 * `$SLOW` moves Flakegate's clock on by 61 seconds, as a slow test or a cold build would.
 */
export function slowClock(env = {}) {
  const dir = folder({
    slow: '',
    'clock.cjs': `const now = Date.now
Date.now = () => now() + 61_000 * require('node:fs').statSync(__dirname + '/slow').size`
  })
  // As a flag of Flakegate's own process, since the tests would inherit NODE_OPTIONS.
  const wrapper = ['sh', '-c', 'node=$1; shift; exec "$node" --require "$0" "$@"', join(dir, 'clock.cjs')]
  return {env: {...env, SLOW: join(dir, 'slow')}, wrapper}
}
