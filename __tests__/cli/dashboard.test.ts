import {expect, it} from 'vitest'
import {runCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {DAY, recordingOf as run, times, written} from '../support/recordings.ts'

const ago = days => Date.now() - days * DAY

async function textOf(...recordings) {
  const {stdout} = await runCli(folder({'.flakegate/flakes.json': written(undefined, recordings)}), [
    'dashboard',
    '-o-'
  ])
  return stdout.slice(stdout.indexOf('<main>'), stdout.indexOf('</main>')).replace(/<[^>]*>/g, '')
}

it('lists the mass failures of the period, the latest first', async () => {
  const result = {problems: [{kind: 'too-many-failures', message: ''}]}
  const mass = (count, at) => run({failed: times(count, n => ({name: `t${n}`, message: 'no database'})), result, at})
  const text = await textOf(mass(400, ago(40)), mass(200, ago(2)), mass(300, ago(1)))
  expect(text.match(/\d+ tests in test, main at \w+, most often with no database/g).map(parseFloat)).toEqual([300, 200])
})

it('compares with no period that had no runs', async () => {
  const text = await textOf(run({flaky: ['a'], at: ago(70)}), run({passed: ['a'], at: ago(1)}))
  expect(text).toContain('The 30 days before have no runs, so there is no comparison.')
  expect(text).toContain('Nothing failed in 1 run of the last 30 days')
  expect(await textOf(run({flaky: ['a'], at: ago(40)}))).not.toMatch(/Nothing failed|Getting better/)
})
