import type {TestHistory} from './test-history.ts'

/** The tests that a name means: by id, else by name, else by any part of either. */
export function findTests(testHistories: readonly TestHistory[], wanted: string): TestHistory[] {
  const bare = (text: string): string =>
    text
      .normalize()
      .replace(/^\[It\] /, '')
      .trim()
  const name = bare(wanted)
  const tests: readonly ((testHistory: TestHistory) => boolean)[] = [
    testHistory => testHistory.id === wanted,
    testHistory => bare(testHistory.name) === name,
    testHistory => `${testHistory.id}\n${testHistory.name}`.normalize().toLowerCase().includes(name.toLowerCase())
  ]
  return tests.map(test => testHistories.filter(test)).find(found => found.length > 0) ?? []
}
