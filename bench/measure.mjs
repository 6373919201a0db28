import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {mkdtempSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {fileURLToPath} from 'node:url'

const PRELOAD = fileURLToPath(new URL('usage.cjs', import.meta.url))

/**
 * Calls `start` with variables for the environment of one Node process, and adds what that process used to the result:
 * `cpu` and `wall` in seconds, and its peak memory in `mebibytes`.
 */
export async function withUsage(start) {
  const file = join(mkdtempSync(join(process.env.TEST_SCRATCH, 'usage-')), 'usage.json')
  const result = await start({BENCH_USAGE: file, NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`})
  return {...result, ...JSON.parse(readFileSync(file, 'utf8'))}
}

/** Runs a Node script. Gives `{code, log, cpu, wall, mebibytes}`. */
export function measure(script, {args = [], cwd, env = process.env} = {}) {
  return withUsage(async probe => {
    const options = {cwd, env: {...env, ...probe}, stdio: ['ignore', 'pipe', 'pipe']}
    const child = spawn(process.execPath, [script, ...args], options)
    let log = ''
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', text => (log += text))
    const [code] = await once(child, 'close')
    return {code, log}
  })
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)]
}
