import {hasRun} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import {type Ledger, testsAt} from './ledger.ts'

/** A port, a time, a process id or a random key. */
const GENERATED = /[\da-f]{3,}/gi

/**
 * A subtest or a parameter whose name holds a generated number comes back under another name. It is the same test
 * only if as many such names have gone as have come, within the same parent.
 */
export function underFirstNames(
  cases: readonly TestCase[],
  ledger: Ledger,
  asked: readonly number[]
): readonly TestCase[] {
  const shapes = new Set(testsAt(ledger, asked).flatMap(test => shapeOf(test) ?? []))
  if (shapes.size === 0) return cases
  const onlyIn = (tests: readonly TestCase[], others: readonly TestCase[]): Map<string | undefined, TestCase[]> => {
    const keys = new Set(others.map(caseKey))
    return groupBy(
      tests.filter(test => hasRun(test) && !keys.has(caseKey(test))),
      shapeOf
    )
  }
  const [gone, come] = [onlyIn(ledger, cases), onlyIn(cases, ledger)]
  const firstNames = new Map<TestCase, TestCase | undefined>()
  for (const shape of shapes) {
    const [old = [], fresh = []] = [gone.get(shape), come.get(shape)]
    if (old.length === fresh.length) for (const [index, test] of fresh.entries()) firstNames.set(test, old[index])
  }
  return cases.map(test => {
    const first = firstNames.get(test)
    return first ? {...test, id: first.id, name: first.name} : test
  })
}

/** Equal for names that differ only in generated numbers. Undefined for a name without one, or with no parent. */
function shapeOf({name, group, containers}: TestCase): string | undefined {
  if (!containers?.length) return undefined
  const shape = name.replace(GENERATED, word => (/\d/.test(word) ? '#' : word))
  return shape === name ? undefined : JSON.stringify([group, containers[0], shape])
}
