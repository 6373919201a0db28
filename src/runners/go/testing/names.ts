/** `TestA` for `TestA/sub/case`. */
export function topOf(name: string): string {
  return name.split('/', 1)[0] ?? name
}

export function isBelow(name: string, parent: string): boolean {
  return name.startsWith(`${parent}/`)
}

/** Those of one package's tests that have none of the others as a subtest. */
export function leaves<T extends {readonly name: string}>(tests: readonly T[]): T[] {
  const parents = new Set(tests.flatMap(({name}) => [...name.matchAll(/\//g)].map(({index}) => name.slice(0, index))))
  return tests.filter(test => !parents.has(test.name))
}
