// Delays as a user applies them, on a suite that knows nothing of Flakegate. The bench has the whole search.
import {expect, it} from 'vitest'
import {buildRaces} from '../support/races.ts'
import {filesIn} from '../support/recording.ts'

it('makes a race in an envtest suite fail, and not its mended twin, beside the recorder', async () => {
  const flakegate = buildRaces()
  const stress = name =>
    flakegate('stress', '--test', name, '--count', '1', '--delay', 'write:events=2s', '--kubeconfig', 'auto')
  const racy = await stress('TestSideEffect')
  expect(racy, racy.progress).toMatchObject({
    failed: 1,
    failures: [{message: expect.stringContaining('nobody was told')}]
  })
  expect(Object.keys(filesIn(racy.evidenceDir))).toContainEqual(
    expect.stringMatching(/Widget\.example\.com\/cart\/history\.log$/)
  )
  expect(await stress('TestSideEffectMended')).toMatchObject({runs: 1, passed: 1})
})
