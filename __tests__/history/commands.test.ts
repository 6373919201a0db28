import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {runCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {commitOf, recordingOf as run, times, written} from '../support/recordings.ts'
import {obeyed} from '../support/toy-suite.ts'

const at = Date.parse('2026-12-01T10:00:00Z')
const refused = (name, seconds) => ({name, seconds, message: `dial tcp 10.0.0.${seconds}:443: refused`})
const STORE = written(
  undefined,
  [
    ...times(9, () => run({passed: ['cheap', 'costly'], at})),
    run({flaky: [refused('cheap', 1), refused('costly', 95)], at, id: 12, commit: commitOf(0xabc12340)})
  ],
  at
)
const workspace = (text = STORE) => folder({'.flakegate/flakes.json': text})

test('flakes ranks tests by cost, and shows the cause that they share', async () => {
  expect((await runCli(workspace(), ['flakes'])).stdout).toMatchInlineSnapshot(`
    "RERUN TIME  STATE  FLAKES  FAILURES  RUNS  FLAKE RATE (95%)  LAST SEEN   TEST
        1m 35s  flaky       1         0    10  10% (1.8%–40%)    2026-12-01  pkg::costly
            1s  flaky       1         0    10  10% (1.8%–40%)    2026-12-01  pkg::cheap

    One cause behind several tests
      2 tests  MF8Bkfqb  dial tcp 10.0.0.1:443: refused
    "
  `)
})

test("flakes NAME tells one test's history in Markdown", async () => {
  expect((await runCli(workspace(), ['flakes', 'costly'])).stdout).toMatchInlineSnapshot(`
    "## \`pkg::costly\`

    This test has flaked 1 time since 2026-12-01. The last failure was on 2026-12-01. Reruns have cost 1m 35s. It has had 0 of the 59 clean runs in a row that show recovery.

    ### The failure

    \`\`\`text
    dial tcp 10.0.0.95:443: refused
    \`\`\`

    ### Which tests

    | Test | State | Flakes | Rate (95% interval) | Clean runs, of those needed to recover |
    | --- | --- | --- | --- | --- |
    | \`pkg::costly\` | flaky | 1 in 10 runs | 10% (1.8%–40%) | 0 of 59 |

    ### Which jobs

    | Job | Flakes | Failures | Runs |
    | --- | --- | --- | --- |
    | \`test\` | 1 | 0 | 10 |

    ### Recent runs

    | Day | Job | Change and commit | Verdict | Links |
    | --- | --- | --- | --- | --- |
    | 2026-12-01 | \`test\` | \`main\` \`abc1234\` | flaky | [run](https://github.com/o/r/actions/runs/12) |
    "
  `)
  expect(JSON.parse((await runCli(workspace(), ['flakes', 'PKG::C', '--json'])).stdout)).toHaveLength(2)
})

test('with no history yet, flakes says where to look', async () => {
  const {code, stdout, stderr} = await runCli(folder(), ['flakes', '--json'])
  expect([code, JSON.parse(stdout)]).toEqual([0, []])
  expect(stderr).toContain('--store branch:flakegate-history')
})

test.each([
  [['flakes', 'costyl'], STORE, 2, 'Did you mean "costly"?'],
  [['flakes', '--store', 'none'], STORE, 2, 'Give file:PATH'],
  [['flakes', '--json'], '{', 1, 'damaged'],
  [['dashboard'], '{', 1, 'damaged'],
  [['dashboard', '--output', '.flakegate'], STORE, 2, 'Name another file']
])('%j fails with the cause', async (args, text, expected, why) => {
  const {code, stdout, stderr} = await runCli(workspace(text), args)
  expect([code, stdout]).toEqual([expected, ''])
  expect(stderr).toContain(why)
})

test('stored text cannot steer a terminal or a workflow', async () => {
  const name = '\n::error::x ##[error]y \u001b[2J\u009b2J'
  const dir = workspace(
    written(undefined, [run({flaky: [{name, id: `::warning::${name}`, message: name}], label: name})])
  )
  for (const args of [['flakes'], ['flakes', 'error']]) {
    const {stdout} = await runCli(dir, args)
    expect(stdout).toContain('error::x')
    expect(obeyed(stdout)).toEqual([])
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u)
  }
})

test('dashboard writes one file, and prints its path', async () => {
  const dir = workspace()
  const {stdout} = await runCli(dir, ['dashboard', '-o', 'site/index.html'])
  expect(stdout.trim()).toBe(join(dir, 'site', 'index.html'))
  expect(readFileSync(stdout.trim(), 'utf8')).toContain('pkg::costly')
})
