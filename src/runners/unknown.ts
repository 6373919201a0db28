import type {TestCase} from '../junit/model.ts'
import {unique} from '../system/collections.ts'
import type {Work} from './runner.ts'
import {hasRun, inBatches} from './selection.ts'

/** For a runner without a driver, the selector is the tests' names. Twins stay in one batch. */
export function byNames(tests: readonly TestCase[], {scope, known}: Work): {args: string[]; named: TestCase[]}[] {
  const groupOf = (test: TestCase): string => test.group ?? test.classname
  const groups = new Set(tests.map(groupOf))
  const inScope = (test: TestCase): boolean => scope === 'all' || (scope === 'group' && groups.has(groupOf(test)))
  const selected = unique([...tests, ...known.filter(test => hasRun(test) && inScope(test))])
  return inBatches(unique(selected.map(test => test.name)), name => name).map(args => {
    const names = new Set(args)
    return {args, named: selected.filter(test => names.has(test.name))}
  })
}
