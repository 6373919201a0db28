// The whole action against a bare xml2js parse of the same files, in turns, so that both meet the same load.
// The targets are for Node 24, which the Action uses.
import {mkdirSync, rmSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {runAction} from '../__tests__/support/bundle.ts'
import {folder, project} from '../__tests__/support/folders.ts'
import {SIZES} from './make-reports.mjs'
import {measure, median, withUsage} from './measure.mjs'

const TARGETS = [
  // S is all start-up, so it has no ratio.
  {size: 'S', rounds: 15, ratio: Number.POSITIVE_INFINITY, mebibytes: 250},
  {size: 'L', rounds: 15, ratio: 1.6, mebibytes: 250},
  {size: 'XL', rounds: 7, ratio: 0.5, mebibytes: 250}
]
const measured = new Map()

async function compare(size, rounds, withBareParse) {
  const workspace = folder()
  const reports = join(workspace, 'reports')
  mkdirSync(reports)
  const {tests, failed, bytes} = SIZES[size](reports)
  const action = []
  const bare = []
  for (let round = 0; round < rounds; round++) {
    const run = await withUsage(env => runAction(workspace, {reports: 'reports/*.xml'}, {env}))
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', total: `${tests}`, failed: `${failed}`})
    action.push(run)
    if (!withBareParse) continue
    bare.push(await measure(join(project, 'bench/bare-parse.cjs'), {args: [reports]}))
    expect(bare.at(-1).code, bare.at(-1).log).toBe(0)
  }
  rmSync(workspace, {recursive: true})
  const usage = runs => ({
    cpu: median(runs.map(run => run.cpu)),
    mebibytes: Math.max(...runs.map(run => run.mebibytes))
  })
  return {input: `${size}, ${tests} tests in ${(bytes / 1e6).toFixed(2)} MB`, action: usage(action), bare: usage(bare)}
}

const show = ({cpu, mebibytes}) => `${cpu.toFixed(3)} s of CPU, ${mebibytes.toFixed(0)} MiB`

test.each(TARGETS)('$size', async ({size, rounds, ratio, mebibytes}) => {
  const {input, action, bare} = await compare(size, rounds, true)
  measured.set(size, action)
  console.log(`${input}: ${show(action)}; bare parse ${show(bare)}`)
  console.log(`  ratio ${(action.cpu / bare.cpu).toFixed(2)} (targets: ${ratio} and ${mebibytes} MiB)`)
  expect.soft(action.cpu / bare.cpu).toBeLessThanOrEqual(ratio)
  expect.soft(action.mebibytes).toBeLessThanOrEqual(mebibytes)
})

if (process.env.BENCH_TENFOLD) {
  test.each(['L', 'XL'])('ten times %s', async size => {
    const {input, action} = await compare(`10${size}`, 1, false)
    const once = measured.get(size)
    console.log(`${input}: ${show(action)}`)
    console.log(`  ${(action.cpu / once.cpu).toFixed(1)} times the CPU of ${size} (target: 10)`)
    expect.soft(action.cpu / once.cpu).toBeLessThanOrEqual(10)
    if (size === 'XL') expect.soft(action.mebibytes).toBeLessThanOrEqual(250)
  })
}
