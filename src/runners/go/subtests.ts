import type {TestCase} from '../../results/test.ts'

export interface GoSelector {
  /** It ran a Ginkgo suite. A `quiet` one reported no error beside the suite's. */
  readonly suite?: 'quiet' | 'complaining'
}

export type GoCase = TestCase<GoSelector>

/** `TestA` for `TestA/sub/case`. */
export function topOf(name: string): string {
  return name.split('/', 1)[0] ?? name
}

/** `TestA` and `TestA/sub` for `TestA/sub/case`. Go's patterns take these for its parents, whether they are or not. */
export function prefixesOf(name: string): string[] {
  return name.includes('/') ? [...name.matchAll(/\//g)].map(({index}) => name.slice(0, index)) : []
}

export function parentsOf({name, containers}: GoCase): readonly string[] {
  return containers ?? prefixesOf(name)
}

export function hasOwnFailure({attempts}: GoCase): boolean {
  return attempts.some(({status, echo}) => status === 'failed' && !echo)
}

/** Stands for a test that has no result. */
export function unrunTest(name: string, group?: string): GoCase {
  const attempts = [{status: 'skipped', seconds: 0, message: ''}] as const
  return {id: group ? `${group}::${name}` : name, suite: group ?? '', classname: group ?? '', name, group, attempts}
}

export function isBenchmark({name}: {readonly name: string}): boolean {
  return name.startsWith('Benchmark')
}
