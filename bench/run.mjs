// npm run bench [-- NAME… --tenfold]: runs the benchmarks in this folder, one at a time, on a fresh bundle.
// NAME.bench.ts runs under vitest; NAME.bench.mjs is a script that finds the bundle in $TEST_SCRATCH/dist.
// Either fails when it misses a target. --tenfold adds reports of ten times L and XL, which take 2.2 GB of disk.
import {execFileSync, spawnSync} from 'node:child_process'
import {mkdtempSync, readdirSync, realpathSync, rmSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {fileURLToPath} from 'node:url'
import {parseArgs} from 'node:util'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
const {values, positionals} = parseArgs({options: {tenfold: {type: 'boolean'}}, allowPositionals: true})
const files = readdirSync('bench').filter(file => /\.bench\.(ts|mjs)$/.test(file))
const nameOf = file => file.split('.')[0]
const unknown = positionals.filter(name => !files.some(file => nameOf(file) === name))
if (unknown.length > 0) {
  console.error(`There is no benchmark named ${unknown.join(', ')}. There are: ${files.map(nameOf).join(', ')}.`)
  process.exit(2)
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'flakegate-bench-')))
process.on('exit', () => rmSync(scratch, {recursive: true, force: true}))
// With a listener, Ctrl-C ends only the benchmark in hand, and the large inputs are still removed.
process.on('SIGINT', () => {})
execFileSync(process.execPath, ['scripts/bundle.mjs', join(scratch, 'dist')], {stdio: 'inherit'})

const env = {...process.env, TEST_SCRATCH: scratch, BENCH_TENFOLD: values.tenfold ? 'true' : ''}
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'bench/vitest.config.ts']
const missed = files
  .filter(file => positionals.length === 0 || positionals.includes(nameOf(file)))
  .filter(file => {
    console.log(`\n# ${nameOf(file)}`)
    const args = [...(file.endsWith('.ts') ? vitest : []), `bench/${file}`]
    const {status, signal} = spawnSync(process.execPath, args, {env, stdio: 'inherit'})
    if (signal === 'SIGINT' || status === 130) process.exit(130)
    return status !== 0
  })
if (missed.length > 0) console.error(`\nFailed, or missed a target: ${missed.map(nameOf).join(', ')}`)
process.exitCode = missed.length > 0 ? 1 : 0
