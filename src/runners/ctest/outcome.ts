import {hasFailed, statusOf} from '../../results/status.ts'
import type {Attempt, Gap, Problem, TestCase} from '../../results/test.ts'
import {groupBy} from '../../system/collections.ts'
import {listSome} from '../../system/text.ts'
import {HELD_BACK} from './dialect.ts'

/** As in `3/7 Test #3: name .....***Failed    0.01 sec`. The line of a repeat has no count. */
const RESULT = /^ *(?:\d+\/(\d+) )?Test +#(\d+): (.*)/gm
const FAILED = /\*\*\*(Failed|Timeout|Exception)|Subprocess aborted/

/** Adds what only CTest's output shows: how many tests were due, and the failures that `--repeat` hides. */
export function ctestOutcome(
  reported: readonly TestCase<object>[],
  output: string,
  mayStop: boolean
): {cases: TestCase<object>[]; gaps: Gap[]; problems: Problem[]} {
  const results = [...output.matchAll(RESULT)].map(([, total, number, text = '']) => ({total, number, text}))
  const hidden = new Map<string, Attempt[]>()
  for (const tries of groupBy(results, result => result.number).values()) {
    const failures = tries.slice(0, -1).flatMap(({text}) => FAILED.exec(text)?.[0] ?? [])
    const attempt: Attempt = {status: 'failed', seconds: 0, message: 'It failed, and --repeat ran it again.'}
    const text = tries[0]?.text ?? ''
    if (failures.length > 0)
      hidden.set(
        text.slice(0, text.lastIndexOf(' .')),
        failures.map(() => attempt)
      )
  }
  const cases = reported.map(test => {
    const earlier = statusOf(test) === 'passed' ? hidden.get(test.name) : undefined
    return earlier ? {...test, attempts: [...earlier, ...test.attempts]} : test
  })

  const failed = cases.filter(hasFailed)
  const heldBack = cases.filter(test => test.attempts[0]?.message === HELD_BACK)
  const total = results.find(result => result.total)?.total
  const gaps: Gap[] = []
  if (heldBack.length > 0) {
    gaps.push({code: 'set-up', cause: 'the set-up of their fixture failed', tests: heldBack, waitsFor: failed})
  }
  if (Number(total) > cases.length) gaps.push({code: 'fail-fast', cause: 'CTest stopped early'})
  else if (total === undefined && mayStop && failed.length > 0) {
    gaps.push({code: 'fail-fast', cause: 'CTest may have stopped early (--stop-on-failure)', suspected: true})
  }
  const unbuilt = failed
    .filter(test => test.attempts[0]?.message === 'Unable to find executable')
    .map(test => test.name)
  const message = `CTest found no program for ${listSome(unbuilt)}. Build every test first, or leave these out with -E.`
  return {cases, gaps, problems: unbuilt.length > 0 ? [{kind: 'build-error', message}] : []}
}
