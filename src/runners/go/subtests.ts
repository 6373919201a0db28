import type {TestCase} from '../../results/test.ts'

export interface GoSelector {
  /** Its package's `-shuffle` seed. */
  readonly seed?: string
  /** What a rerun of it must run with it, beyond its parents. */
  readonly needs?: 'siblings' | 'package'
  /** It ran a Ginkgo suite. A `quiet` one reported no error beside the suite's. */
  readonly suite?: 'quiet' | 'complaining'
}

export type GoCase = TestCase<GoSelector>

/** `TestA` for `TestA/sub/case`. */
export function topOf(name: string): string {
  return name.split('/', 1)[0] ?? name
}

export function isBelow(name: string, parent: string): boolean {
  return name.startsWith(`${parent}/`)
}

/** `TestA` and `TestA/sub` for `TestA/sub/case`. Go's patterns take these for its parents, whether they are or not. */
export function prefixesOf(name: string): string[] {
  return name.includes('/') ? [...name.matchAll(/\//g)].map(({index}) => name.slice(0, index)) : []
}

export function parentsOf({name, containers}: GoCase): readonly string[] {
  return containers ?? prefixesOf(name)
}

export function isBenchmark({name}: {readonly name: string}): boolean {
  return name.startsWith('Benchmark')
}
