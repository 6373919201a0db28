import {readdirSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {readOmissions} from '../../src/clusters/omissions.ts'
import {RecordWriter} from '../../src/clusters/writer.ts'
import {folder} from '../support/folders.ts'
import {memoryLog} from '../support/log.ts'
import {entriesIn, filesIn} from '../support/recording.ts'

const LIMIT = 200_000
const LOG = 'main/shop/Pod/chatty/logs/app.log'
const size = dir => Object.values(filesIn(dir)).join('').length

/** Writes a line of about 1 kB for each second of the 2,000 before now. */
function chatter(writer, each = () => {}) {
  const start = Date.now() - 2_000_000
  for (let second = 0; second < 2000; second++) {
    const time = start + second * 1000
    writer.append(LOG, `${new Date(time).toISOString()} ${second} ${'x'.repeat(1000)}\n`, time)
    each(second, time)
  }
  writer.flush()
}

it('stays under the limit all along, and keeps what led up to a failure', async () => {
  const writer = new RecordWriter(folder(), LIMIT, memoryLog())
  chatter(writer, (second, time) => {
    if (second === 0) writer.append('main/shop/Widget/w/history.log', 'quiet and old\n', time)
    if (second === 500) writer.markFailure(time)
    if (second % 100 !== 0) return
    writer.flush()
    expect(size(writer.dir)).toBeLessThanOrEqual(LIMIT)
  })
  const kept = (await entriesIn(writer.dir)).map(({text}) => Number.parseInt(text, 10))
  expect(kept).toEqual(expect.arrayContaining(Array.from({length: 60}, (_, back) => 500 - back)))
  expect(kept.filter(second => second < 200 || (second > 520 && second < 1800))).toEqual([])
  expect(kept).toEqual(kept.toSorted((a, b) => a - b))
  expect(await readOmissions(writer.dir)).toContainEqual(expect.objectContaining({kind: 'over-budget', what: LOG}))
})

it('takes from a chatty log before it takes a quiet object’s history', () => {
  const writer = new RecordWriter(folder(), LIMIT, memoryLog())
  writer.append('main/shop/Widget/w/history.log', 'quiet\n', Date.now() - 600_000)
  chatter(writer)
  expect(filesIn(writer.dir)['main/shop/Widget/w/history.log']).toBe('quiet\n')
})

it('gives up the older of two small files, with its folders', () => {
  const writer = new RecordWriter(folder(), 10_000, memoryLog())
  writer.put('main/_cluster/ClusterRole/view/attempt-1.json', 'x'.repeat(6000), Date.now() - 60_000)
  writer.flush()
  writer.put('main/shop/Pod/web/attempt-1.json', 'x'.repeat(6000), Date.now())
  writer.flush()
  expect(readdirSync(join(writer.dir, 'main'))).toEqual(['shop'])
})

it('leaves room for other omissions in a flood of one kind', async () => {
  const writer = new RecordWriter(folder(), LIMIT, memoryLog())
  for (let pod = 0; pod < 5000; pod++) writer.omissions.add({kind: 'forbidden', what: `${pod}`, detail: ''})
  writer.omissions.add({kind: 'timed-out', what: 'main', detail: ''})
  writer.flush()
  const omissions = await readOmissions(writer.dir)
  expect(omissions).toHaveLength(502)
  expect(omissions.at(-1).what).toBe('main')
})

it('warns once when it cannot write', () => {
  const log = memoryLog()
  const writer = new RecordWriter(join(folder({file: ''}), 'file'), LIMIT, log)
  chatter(writer)
  expect(log.warnings).toEqual([expect.stringContaining('could not be written')])
})
