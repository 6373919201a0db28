import {groupBy, sum} from '../system/collections.ts'
import type {TestStory} from './story.ts'

/** Tests that fail alike. */
export interface CauseGroup {
  readonly signature: string
  readonly text: string
  /** Flakes and failures, of all its tests. */
  readonly count: number
  readonly stories: readonly TestStory[]
}

/** The causes behind tests that have not recovered; those with most tests first. */
export function groupByCause(stories: readonly TestStory[]): CauseGroup[] {
  const pairs = stories
    .filter(story => story.state !== 'recovered')
    .flatMap(story => story.causes.map(cause => ({story, cause})))
  return [...groupBy(pairs, ({cause}) => cause.signature)]
    .map(([signature, group]) => ({
      signature,
      text: group[0]?.cause.text ?? '',
      count: sum(group.map(({cause}) => cause.count)),
      stories: group.map(({story}) => story)
    }))
    .sort((a, b) => b.stories.length - a.stories.length || b.count - a.count)
}
