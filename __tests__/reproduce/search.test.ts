import fc from 'fast-check'
import {expect, test} from 'vitest'
import {search} from '../../src/reproduce/search.ts'

const range = length => Array.from({length}, (_, index) => index)

async function searched(size, fails, known = {}) {
  const runs = []
  const finding = await search(
    range(size),
    async suspects => {
      runs.push(suspects)
      return fails(suspects, runs)
    },
    known
  )
  return {...finding, runs}
}

test.each([
  [true, 64],
  [false, 48]
])('finds one polluter in any place in 7 runs (reproduced: %s, up to %i suspects)', async (reproduced, most) => {
  for (let size = 1; size <= most; size++) {
    for (const polluter of range(size)) {
      const {runs, ...finding} = await searched(size, some => some.includes(polluter), {reproduced})
      expect(finding).toEqual({kind: 'found', suspects: [polluter]})
      expect(runs.length, `${polluter} of ${size}`).toBeLessThanOrEqual(7)
    }
  }
})

test('takes 15 runs for 10,000 suspects, and runs them less than twice over', async () => {
  for (const polluter of [0, 3333, 3334, 7777, 9999]) {
    const {suspects, runs} = await searched(10_000, some => some.includes(polluter))
    expect(suspects).toEqual([polluter])
    expect(runs.length).toBeLessThanOrEqual(15)
    expect(runs.flat().length).toBeLessThan(20_000)
  }
})

test('finds all of several polluters that are needed together, and keeps their order in every run', async () => {
  const needed = fc.uniqueArray(fc.nat(199), {minLength: 2, maxLength: 4})
  const property = fc.asyncProperty(needed, fc.boolean(), async (polluters, reproduced) => {
    const {runs, ...finding} = await searched(200, some => polluters.every(it => some.includes(it)), {reproduced})
    expect(finding).toEqual({kind: 'found', suspects: polluters.toSorted((a, b) => a - b)})
    expect(runs.length).toBeLessThanOrEqual(9 * (polluters.length + 1) + 2)
    for (const run of runs) expect(run).toEqual(run.toSorted((a, b) => a - b))
  })
  await fc.assert(property, {seed: 8, numRuns: 200})
})

test('names one of two polluters that each suffice', async () => {
  const {suspects} = await searched(40, some => some.includes(3) || some.includes(30))
  expect(suspects).toEqual([30])
})

test('is not misled by a test that cleans up after an earlier polluter', async () => {
  const fails = some =>
    some.findLast(it => [2, 5, 9].includes(it)) !== undefined && some.findLast(it => [2, 5, 9].includes(it)) !== 5
  expect((await searched(40, fails)).suspects).toEqual([9])
})

test('says so if no selection fails', async () => {
  const {kind, runs} = await searched(40, () => false)
  expect([kind, runs.length, runs.at(-1).length]).toEqual(['not-reproduced', 3, 40])
})

test('blames no test when the pollution outlives the run', async () => {
  for (const reproduced of [true, false]) {
    for (const polluter of range(40)) {
      const fails = (_, runs) => reproduced || runs.flat().includes(polluter)
      const {kind, suspects} = await searched(40, fails, {reproduced})
      expect(kind).toBe('lasting')
      expect(suspects).toContain(polluter)
    }
  }
})

test('blames no test for a failure that comes only once', async () => {
  for (const size of [1, 2, 3, 7, 40]) {
    for (const turn of [1, 2, 3]) {
      expect((await searched(size, (_, runs) => runs.length === turn)).kind, `${turn} of ${size}`).not.toBe('found')
    }
    expect((await searched(size, () => false, {reproduced: true})).kind).not.toBe('found')
  }
})

test('takes a failure that never comes again for chance, and not for the work of many tests', async () => {
  expect((await searched(40, (_, runs) => runs.length === 1)).kind).toBe('unsteady')
})

test('gives up on a failure that takes many tests', async () => {
  const {kind, suspects} = await searched(40, some => some.length >= 12)
  expect([kind, suspects.length]).toEqual(['many', 12])
})
