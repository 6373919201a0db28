// `provoke` on eight envtest tests with a race each, and each mended twin under the recipe. It starts 300 API servers.
import {loadavg} from 'node:os'
import pLimit from 'p-limit'
import {expect, test} from 'vitest'
import {buildRaces} from '../__tests__/support/races.ts'

/** The search is told how each test fails, as history would tell it, and nothing else. */
const FAILURES = {
  TestSideEffect: 'nobody was told',
  TestEarlyStart: 'timed out after 5s waiting for a call of the controller',
  TestStatus: 'the size is 0, want 1',
  TestOneCycle: 'a size was skipped',
  TestStaleCache: 'the size is 1, want 2',
  TestFinalizer: 'timed out after 5s waiting for the receipt',
  TestConflict: 'the object has been modified',
  TestFixedSleep: 'nothing was made'
}
/** A run mostly waits. */
const AT_ONCE = 3

test('the search finds seven of eight races, and no twin fails under its recipe', {timeout: 7_200_000}, async () => {
  const flakegate = buildRaces()
  const share = ({failed, runs}) => `${failed} of ${runs}`
  const rows = await pLimit(AT_ONCE).map(Object.entries(FAILURES), async ([name, failure]) => {
    const search = await flakegate('provoke', '--test', name, '--failure', failure)
    const {outcome, delays, withDelays, without, seconds} = search
    const flags = delays.flatMap(delay => ['--delay', delay])
    const twin = flags.length > 0 && (await flakegate('stress', '--test', `${name}Mended`, '--count', '10', ...flags))
    const cells = [name, outcome, delays, share(withDelays), share(without), twin ? share(twin) : '–']
    console.log(`| ${cells.join(' | ')} | ${Math.round(seconds)} s | load ${loadavg()[1].toFixed(1)} |`)
    if (outcome !== 'found') console.log(search.progress)
    return {outcome, twin}
  })
  expect(rows.filter(({outcome}) => outcome === 'found').length).toBeGreaterThanOrEqual(7)
  for (const {twin} of rows) if (twin) expect(twin).toMatchObject({runs: 10, failed: 0})
})
