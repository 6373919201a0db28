import {describe, expect, test} from 'vitest'
import {LIMITS} from '../../src/history/ageing.ts'
import {renderFlake} from '../../src/report/flake-brief.ts'
import {commitOf, historyAfter, historyIn, recordingOf as run, times, written} from '../support/recordings.ts'

const lead = (key, text = key) => ({key, text})
const flake = (more, where) => run({flaky: [{name: 'a', file: 'e2e/a test.go', line: 3, ...more}], ...where})
const clean = count => times(count, () => run({passed: ['a']}))
const after = (...runs) => historyAfter(runs.flat()).testHistory('pkg::a')

describe('what the runs knew', () => {
  test('is told with the leads that recur, in their latest words', () => {
    const last = flake({
      detail: 'boom\nat the restore',
      codeOwner: '@acme/storage',
      reproduce: 'go test -run a -args -host db.corp',
      leads: [{...lead('lease', 'Pod b-2 logged:'), quote: 'lease lost'}]
    })
    last.result.tests[0].attempts[0].location = {file: 'a test.go', line: 42}
    const earlier = [
      flake({leads: [lead('noise'), lead('lease', 'Pod b-1 logged:')], slowStep: 'Restoring took 7m.'}),
      flake({leads: []}),
      flake()
    ]
    for (const [index, {result}] of [...earlier, last].entries()) {
      result.run.id = index
      result.tests[0].attempts[0].signature = 'same'
    }
    const text = renderFlake(after(earlier, last))
    const url = `https://github.com/o/r/blob/${last.result.run.commit}/e2e/a%20test.go#L42`
    expect(text).toContain(
      `boom\nat the restore\n\`\`\`\n\nAt [\`e2e/a test.go:42\`](${url}). Owner: \`@acme/storage\`.`
    )
    expect(text).toContain('### Leads\n\n- In 2 of 3 failures: Pod b-2 logged: `lease lost`\n- Restoring took 7m.\n\n')
    expect(text).toContain('```sh\ngo test -run a -args -host …\n```')
  })

  test("is a change's only until the default branch has told it, and never a fork's", () => {
    const commandAfter = (...runs) => after(runs).causes[0].facts?.command
    const fromFork = () => flake({reproduce: 'sh evil'}, {pr: 2, branch: 'stranger:main'})
    const fromChange = () => flake({reproduce: 'make change'}, {pr: 1})
    expect(commandAfter(fromFork())).toBeUndefined()
    expect(commandAfter(fromChange(), fromFork())).toBe('make change')
    expect(commandAfter(flake({reproduce: 'make main'}), fromChange())).toBe('make main')
  })

  test('gives way to a recipe', () => {
    const counts = {withDelays: {runs: 10, failed: 9}, without: {runs: 10, failed: 0}}
    const recipe = {outcome: 'found', delays: ['write:events=1s'], ...counts, command: 'flakegate stress --delay'}
    const text = renderFlake({...after(flake({reproduce: 'make plain'})), recipe})
    expect(text).toMatch(/It fails 9 of 10 when writes of events take 1s longer.*flakegate stress --delay/s)
    expect(text).not.toContain('make plain')
  })

  test('is the first to go from a large store', () => {
    const text = written(undefined, [flake({detail: 'x'.repeat(1000)})], Date.now(), {...LIMITS, leanBytes: 1000})
    expect(historyIn(text).testHistory('pkg::a')).toMatchObject({state: 'flaky', causes: [{facts: undefined}]})
  })
})

describe('when a flake began', () => {
  const everyThird = count => times(count, () => [flake(), ...clean(2)]).flat()
  const numberOf = commit => Number.parseInt(commit.slice(0, 8), 16)

  test('is a range that reaches back as far as its rate could have hidden it', () => {
    const [before, since] = [clean(60), everyThird(6)]
    const first = since[0].result.run.id
    const testHistory = after(before, since)
    expect(testHistory.began).toMatchObject({firstFlake: commitOf(first), runsBefore: 60, flakes: 6, runs: 18})
    expect(first - numberOf(testHistory.began.after)).toBe(12)
    expect(renderFlake(testHistory)).toContain(`/compare/${commitOf(first - 12).slice(0, 10)}...${commitOf(first)})`)
  })

  test.each([
    ['one flake', () => [clean(300), flake()]],
    ['few runs before', () => [clean(8), everyThird(6)]],
    ['a rare flake', () => [clean(100), flake(), clean(50), flake(), clean(50)]],
    ['flakes of pull requests', () => [clean(60), times(6, pr => flake({}, {pr: pr + 1}))]]
  ])('is not told from %s', (_, runs) => expect(after(...runs()).began).toBeUndefined())

  test('is told anew after a recovery', () => {
    const [old, since] = [[flake(), ...clean(80)], everyThird(6)]
    expect(after(old, since).began).toMatchObject({firstFlake: since[0].result.run.commit, runsBefore: 80})
  })
})

const failed = (count, where) => times(count, () => run({failed: ['a'], ...where}))
const flakes = (count, more) => times(count, () => flake(more))
test.each([
  [/Its last run failed on main, in test, since \w{7}\./, () => [clean(3), failed(1)]],
  [/It fails run after run on main, in test, since \w{7}\./, () => [clean(3), failed(2)]],
  [/Its first attempt fails run after run\./, () => [flakes(8)]],
  [/passing alone; flakegate bisect/, () => [flakes(3, {passedAlone: true})]],
  [/far more often than it did/, () => [flake(), clean(50), flakes(4)]],
  [/only when rerun alone/, () => [flakes(1, {passedAlone: true})]],
  [/Nothing shows yet/, () => [failed(1, {pr: 1})]]
])('a state is explained: %s', (words, runs) => expect(renderFlake(after(...runs()))).toMatch(words))
