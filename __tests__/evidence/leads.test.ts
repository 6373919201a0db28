// Leads with no cluster, from a real node:test suite through the built action.
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {ownerIn} from '../../src/evidence/study/owners.ts'
import {readCounters, readSamples, renderSample, sampleBetween} from '../../src/evidence/watch/machine.ts'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'

const suiteOf = (start, log) => `
import assert from 'node:assert/strict'
import {appendFileSync, existsSync, writeFileSync} from 'node:fs'
import {test} from 'node:test'
${start}
const log = line => ${log}
log('ERROR telemetry is switched off')
test('adds up', () => log('INFO added 3 items'))
test('serves prices', () => {
  const warm = existsSync('warm')
  writeFileSync('warm', '')
  if (!warm && process.env.FAULT) log('ERROR upstream gave no price list within 50ms, token ' + process.env.API_TOKEN)
  assert.ok(warm, 'no prices')
})`

async function gate(start, log, env = {FAULT: 'yes'}) {
  const workspace = folder({
    'shop.test.mjs': suiteOf(start, log),
    'shop.log': 'ERROR from an earlier step\n',
    '.github/CODEOWNERS': '* @all\n*.test.mjs @shop-team'
  })
  const run = await runAction(
    workspace,
    {run: 'node --test', logs: '*.log', confirm: 'never'},
    {env: {API_TOKEN: 'hunter2-4711', ...env}}
  )
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  return {...run, test: run.result.tests[0]}
}

const APPEND = "appendFileSync('shop.log', line + '\\n')"
const QUOTE = 'ERROR upstream gave no price list within 50ms, token [REDACTED]'

describe('a tiny suite', () => {
  it.each([
    ['appended to', ''],
    ['overwritten', "writeFileSync('shop.log', '')"]
  ])('gets its lead from a log that is %s', async (_, start) => {
    const {test, summary, log, outputs} = await gate(start, APPEND)
    const text = 'shop.log has this error in attempt 1, but not in attempt 2, which passed:'
    expect(test.leads).toEqual([{key: expect.any(String), text, quote: QUOTE, file: 'attempt-1/logs/shop.log'}])
    expect(test.notes).toContain(`Lead: ${text} ${QUOTE}`)
    expect(summary.match(/.*upstream.*/g)).toEqual([`- **Lead:** ${text} \`${QUOTE}\``])
    expect(log).toContain(`Lead: ${text} ${QUOTE}`)
    expect(readFileSync(join(outputs['evidence-dir'], 'tests/1-serves-prices/failure.txt'), 'utf8')).toContain(
      'owner: @shop-team'
    )
  })

  it('gets its lead from the console', async () => {
    const {test} = await gate('', 'console.log(line)')
    expect(test.leads).toMatchObject([{quote: expect.stringContaining(QUOTE)}])
  })

  it('says so if nothing stands out', async () => {
    const {test, summary} = await gate('', `(console.log(line), ${APPEND})`, {})
    expect(test.leads).toEqual([])
    expect(summary).toContain('No lead: nothing stands out')
  })
})

it("samples the kernel's counters, and reads them back", () => {
  const countersOf = (time, ticks, stalled, kills) => {
    const proc = folder({
      stat: `cpu  ${ticks} 0 0\ncpu0 1 1 1 1\n`,
      meminfo: 'MemTotal:  8000 kB\nMemFree: 1 kB\nMemAvailable:  2000 kB\n',
      vmstat: `pgfault 9\noom_kill ${kills}\n`,
      'pressure/cpu': `some avg10=0.00 avg60=0.00 avg300=0.00 total=${stalled}\nfull avg10=0.00 total=0\n`
    })
    return {...readCounters(proc, proc), time}
  }
  const sample = sampleBetween(
    countersOf(1000, '0 0 0 0 0 0 0 0', 0, 4),
    countersOf(3000, '100 0 40 15 5 0 0 40', 1_500_000, 5)
  )
  expect(readSamples(join(folder({log: renderSample(sample)}), 'log'))).toEqual([
    {
      from: 1000,
      to: 3000,
      cpuBusy: 90,
      cpuSteal: 20,
      cpuPressure: 75,
      memoryUsed: 75,
      oomKills: 1,
      diskFreeMb: expect.any(Number)
    }
  ])
})

it.each([
  ['README.md', '@all'],
  ['test/e2e/deep/a_test.go', '@e2e @ann'],
  ['pkg/test/e2e/a.txt', '@all'],
  ['docs/a.md', '@docs'],
  ['docs/api/a.md', '@all'],
  ['a/logs/b/c.txt', '@logs'],
  ['Docs/a.md', '@all'],
  ['app/[id]/a.ts', '@app'],
  ['app/i/a.ts', '@all'],
  ['test/e2e/free.go', undefined]
])('CODEOWNERS gives %s to %s', (path, owner) => {
  const rules =
    '# all\n* @all\n/test/e2e/ @e2e @ann # both\ndocs/* @docs\n**/logs @logs\napp/[id]/ @app\n/test/e2e/free.go\n'
  expect(ownerIn(rules, path)).toBe(owner)
})
