import type {Streak, TestEntry} from './format.ts'
import {cleanRunsToReject} from './statistics.ts'
import type {Change, TestStory} from './story.ts'

const BROKEN_AFTER_RUNS = 2
/** Runs in a row that make a test order-dependent: more for one that flakes often, and so has such runs by chance. */
const ALONE = {least: 3, most: 10, chance: 0.001}

export const forkOwner = (change: Change): string | undefined => /^([^:]+):/.exec(change.branch ?? '')?.[1]

/** One pull request, a branch and its pull request, or two pull requests of one fork, whose results can be forged. */
export function related(a: Change, b: Change): boolean {
  if (a.pullRequest === undefined || b.pullRequest === undefined) return a.branch === b.branch
  return a.pullRequest === b.pullRequest || (forkOwner(a) !== undefined && forkOwner(a) === forkOwner(b))
}

export function changeOf([pullRequest, branch]: readonly [number | null, string | null]): Change {
  return {pullRequest: pullRequest ?? undefined, branch: branch ?? undefined}
}

/** The unrelated changes in which a test flaked. */
export function flakyChanges(test: TestEntry): Change[] {
  const changes = test.causes.flatMap(([, , , rows]) => rows.map(changeOf))
  // A branch can be the head of several pull requests, so those go first.
  changes.sort((a, b) => Number(a.pullRequest === undefined) - Number(b.pullRequest === undefined))
  return changes.filter((change, index) => !changes.slice(0, index).some(other => related(change, other)))
}

/** Whether more than one change's own runs show that it flakes. */
export function flakesForAll(test: TestEntry): boolean {
  return test.causes.some(([, , onDefault]) => onDefault > 0) || flakyChanges(test).length > 1
}

export function cleanRunsNeeded({counts: [runs, flakes, failures], clean}: TestEntry): number {
  return cleanRunsToReject((flakes || failures) / Math.max(1, runs - clean))
}

/** Failures up to now on the default branch: the oldest run of them that makes the test broken, or else any. */
export function failingStreak(test: TestEntry): Streak | undefined {
  const streaks = (test.streaks ?? []).filter(streak => streak.kind === 'failed')
  streaks.sort((a, b) => Date.parse(a.first) - Date.parse(b.first))
  return streaks.find(streak => streak.runs >= BROKEN_AFTER_RUNS) ?? streaks[0]
}

export function stateOf(test: TestEntry): TestStory['state'] {
  const failing = failingStreak(test)
  if (failing && failing.runs >= BROKEN_AFTER_RUNS) return 'broken'
  if (!failing && test.clean >= cleanRunsNeeded(test)) return 'recovered'
  if (!flakesForAll(test)) return 'failing'
  return test.streaks?.some(streak => showsVictim(test, streak)) ? 'order-dependent' : 'flaky'
}

function showsVictim(test: TestEntry, {kind, label, runs: inRow}: Streak): boolean {
  if (kind !== 'alone' || inRow < ALONE.least) return false
  const [, runs = 0, flakes = 0] = test.labels.find(([name]) => name === label) ?? []
  const rateBefore = Math.max(0, flakes - inRow) / Math.max(1, runs - inRow)
  return inRow >= ALONE.most || rateBefore ** inRow <= ALONE.chance
}
