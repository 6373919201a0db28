// A delay as a user applies it, on a suite that knows nothing of Flakegate. The bench has the search and the twins.
import {expect, it} from 'vitest'
import {buildRaces} from '../support/races.ts'
import {filesIn} from '../support/recording.ts'

it('makes a race in an envtest suite fail, and records its server all the same', async () => {
  const flags = ['--count', '1', '--delay', 'write:events=1h', '--kubeconfig', 'auto']
  const result = await buildRaces()('stress', '--test', 'TestSideEffect', ...flags)
  const failures = [{message: expect.stringContaining('nobody was told')}]
  expect(result, result.progress).toMatchObject({failed: 1, failures})
  const files = Object.keys(filesIn(result.evidenceDir))
  expect(files).toContainEqual(expect.stringMatching(/Widget\.example\.com\/cart\/history\.log$/))
})
