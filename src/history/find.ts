import type {TestStory} from './story.ts'

/** The tests that a name means: by id, else by name, else by any part of either. */
export function findStories(stories: readonly TestStory[], wanted: string): TestStory[] {
  const bare = (text: string): string =>
    text
      .normalize()
      .replace(/^\[It\] /, '')
      .trim()
  const name = bare(wanted)
  const tests: readonly ((story: TestStory) => boolean)[] = [
    story => story.id === wanted,
    story => bare(story.name) === name,
    story => `${story.id}\n${story.name}`.normalize().toLowerCase().includes(name.toLowerCase())
  ]
  return tests.map(test => stories.filter(test)).find(found => found.length > 0) ?? []
}
