// A launch may write one run twice: to the results that Flakegate asked for, and to the user's own reports.
import {everFailed, hasFailed, hasRun, statusOf} from '../results/status.ts'
import type {Report, TestCase} from '../results/test.ts'
import {concatenated, groupBy} from '../system/collections.ts'

type Cases<S extends object> = Pick<Report<S>, 'cases'>

/** The launch's own cases, and those of the user's that are no copy of them. */
export function casesOnce<S extends object>(
  own: readonly Cases<S>[],
  users: readonly Cases<S>[]
): readonly TestCase<S>[] {
  const ours = concatenated(own.map(report => report.cases))
  return concatenated([ours, ...withoutCopies(ours, users).map(report => report.cases)])
}

/**
 * The user's reports, in their order, without the cases that only repeat `ours`. A failure goes only where one of ours
 * stands for it. `nameOf` gives the part of our test's name that any reporter keeps.
 */
export function withoutCopies<S extends object, R extends Cases<S>>(
  ours: readonly TestCase<S>[],
  users: readonly R[],
  nameOf: (test: TestCase<S>) => string = test => test.name
): R[] {
  if (ours.length === 0 || users.length === 0) return [...users]
  // A run may be copied whole to several files, or in parts, one to each file. Each of our tests is in one part only.
  const all = outcomes(ours)
  const whole = users.filter(report => outcomes(report.cases) === all)
  const rests = new Map(whole.map(report => [report, subtract(ours, [report.cases], nameOf)[0] ?? []]))
  const parts = users.filter(report => !rests.has(report))
  const copied = [...rests.values()].some(rest => rest.length === 0)
  const left = subtract(
    copied ? ours.filter(test => !everFailed(test)) : ours,
    parts.map(report => report.cases),
    nameOf
  )
  for (const [index, report] of parts.entries()) rests.set(report, left[index] ?? [])
  return users.map(report => ({...report, cases: rests.get(report) ?? []}))
}

/** Takes our tests out of each list: first by id, then under other names. */
function subtract<S extends object>(
  ours: readonly TestCase<S>[],
  lists: readonly (readonly TestCase<S>[])[],
  nameOf: (test: TestCase<S>) => string
): TestCase<S>[][] {
  const unpaired = groupBy(ours, test => `${hasFailed(test)} ${test.id}`)
  const ids = new Set(ours.map(test => test.id))
  // Our own results are the wiser: they can tell a test that never ran from one that passed.
  const isCopy = (test: TestCase<S>): boolean =>
    unpaired.get(`${hasFailed(test)} ${test.id}`)?.pop() !== undefined || (!hasFailed(test) && ids.has(test.id))
  const rests = lists.map(list => list.filter(test => !isCopy(test)))
  if (rests.every(rest => rest.length === 0)) return rests

  const left = [...unpaired.values()].flat()
  const hookFailed = ours.some(test => test.hook && hasFailed(test))
  // Some reporters write the tests behind a failed hook as failed.
  const troubled = left.filter(test => everFailed(test) || (hookFailed && test.attempts[0]?.due))
  const tests = rests.flat().filter(test => hasRun(test) && !(test.hook && (hookFailed || !hasFailed(test))))
  const failures = tests.filter(hasFailed)
  const known = new Set([
    ...namedLike(failures, troubled.map(nameOf)),
    ...namedLike(
      tests.filter(test => !hasFailed(test)),
      left.map(nameOf)
    )
  ])
  // Where every outcome agrees, a reporter may call the passes what it likes.
  const agrees = outcomes(left) === outcomes(rests.flat())
  const checked = new Set(agrees ? failures : tests)
  const room = {failures: troubled.length, tests: left.length}
  return rests.map(rest => {
    if (left.length === 0) return rest
    const counted = rest.filter(test => checked.has(test))
    const failed = counted.filter(hasFailed).length
    if (!counted.every(test => known.has(test)) || failed > room.failures || counted.length > room.tests) return rest
    room.failures -= failed
    room.tests -= counted.length
    return []
  })
}

/** How many failed and passed. Reporters differ in the skips and passed hooks that they write. */
function outcomes(cases: readonly TestCase<object>[]): string {
  const passed = cases.filter(test => !test.hook && statusOf(test) === 'passed')
  return `${cases.filter(hasFailed).length} ${passed.length}`
}

/** The tests whose name holds one of `names`, or is held in one: a reporter may lengthen or shorten it. */
function namedLike<S extends object>(tests: readonly TestCase<S>[], names: readonly string[]): TestCase<S>[] {
  if (tests.length === 0) return []
  const ours = names.map(wordsOf)
  const ourPhrases = new Phrases(ours)
  const holdsOurs = groupBy(tests, test => ourPhrases.within(wordsOf(`${test.classname} ${test.name}`)).length > 0)
  const others = holdsOurs.get(false) ?? []
  const theirPhrases = new Phrases(others.map(test => wordsOf(test.name)))
  const found = new Set(others.length > 0 ? ours.flatMap(words => theirPhrases.within(words)) : [])
  return [...(holdsOurs.get(true) ?? []), ...others.filter(test => found.has(wordsOf(test.name).join(' ')))]
}

const MOST_WORDS = 64

function wordsOf(name: string): string[] {
  return name
    .split(/[\s\p{P}\p{Cc}>]+/u)
    .filter(Boolean)
    .slice(-MOST_WORDS)
}

interface Branch {
  readonly next: Map<string, Branch>
  phrase?: string
}

/** Finds which of many phrases a text holds, in a time that does not grow with their number. */
class Phrases {
  readonly #root: Branch = {next: new Map()}

  constructor(phrases: readonly (readonly string[])[]) {
    for (const words of phrases) {
      let branch = this.#root
      for (const word of words) {
        const next = branch.next.get(word) ?? {next: new Map()}
        branch.next.set(word, next)
        branch = next
      }
      branch.phrase = words.join(' ')
    }
  }

  within(words: readonly string[]): string[] {
    const found = this.#root.phrase === undefined ? [] : ['']
    for (let start = 0; start < words.length; start++) {
      let branch: Branch | undefined = this.#root
      for (let at = start; branch && at < words.length; at++) {
        branch = branch.next.get(words[at] ?? '')
        if (branch?.phrase !== undefined) found.push(branch.phrase)
      }
    }
    return found
  }
}
