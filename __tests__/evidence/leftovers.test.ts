import {execFileSync} from 'node:child_process'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {Staging} from '../../src/evidence/staging.ts'
import {dist, folder} from '../support/folders.ts'
import {filesIn} from '../support/recording.ts'

const LOG = 'main/shop/Pod/web/logs/app.log'
const line = text => `2024-03-01T10:00:00.000Z ${text}\n`

/** What a run leaves that recorded these files, and learnt of these secrets. */
function staged(files, secrets = [], limitBytes = 1e9) {
  const work = folder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`staging/clusters/${name}`, text]))
  )
  const dir = join(work, 'evidence')
  const staging = new Staging(work)
  const run = {key: 'k', label: 'test', startedAt: '2024-03-01T10:00:00Z'}
  staging.begin({dir, cwd: work, logs: [], limitBytes, recordsClusters: true, upload: false, run})
  for (const note of [{started: 1, at: 0}, ...secrets.map(secret => ({secret}))]) staging.note(note)
  function seal() {
    execFileSync(process.execPath, [join(dist, 'post.js')], {env: {STATE_work: work}})
    expect(staging.resume().sealed.toSorted()).toEqual(Object.keys(filesIn(dir)).sort())
    return filesIn(join(dir, 'clusters'))
  }
  return {staging, dir, seal}
}

it("redacts a cluster's files and their names, and leaves the recorder's own notes behind", () => {
  const files = {
    [LOG]: line('plain').repeat(50_000) + line('uses s3cr3t-value'),
    'main/shop/events.log': line('Pod/web Normal Started'),
    'other/shop/ConfigMap/s3cr3t-value/history.log': line('created'),
    '.omissions.json': '[]'
  }
  expect(staged(files, ['s3cr3t-value']).seal()).toEqual({
    [LOG]: line('plain').repeat(50_000) + line('uses [REDACTED]'),
    'main/shop/events.log': line('Pod/web Normal Started'),
    'other/shop/ConfigMap/[REDACTED]/history.log': line('created')
  })
})

it('stays within the limit where the masks are longer than their secrets', () => {
  const files = staged({[LOG]: line('k3y! '.repeat(100)).repeat(300)}, ['k3y!'], 300_000).seal()
  expect(files[LOG]).toMatch(/\[REDACTED\].*bytes left out/s)
  expect(files[LOG]).not.toContain('k3y!')
  expect(files[LOG].length).toBeLessThan(300_000)
})
