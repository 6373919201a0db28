import {appendFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {ObjectHistory} from '../../src/clusters/history.ts'
import {RecordWriter} from '../../src/clusters/writer.ts'
import {folder} from '../support/folders.ts'
import {memoryLog} from '../support/log.ts'
import {entriesIn} from '../support/recording.ts'

const at = second => Date.parse('2024-03-01T10:00:00Z') + second * 1000
const iso = second => new Date(at(second)).toISOString()
const during = (from, to) => ({from: at(from), to: at(to)})

/** Each step is `[second, how, kind, fields]`, about the object `x` in `shop`. */
function replay(...steps) {
  const writer = new RecordWriter(folder(), 1e9, memoryLog())
  const history = new ObjectHistory('main', writer)
  for (const [index, [second, how, kind, fields]] of steps.entries()) {
    const namespace = /^(Node|Namespace)$/.test(kind) ? undefined : 'shop'
    const metadata = {name: 'x', namespace, uid: '1', resourceVersion: `${index + 1}`, creationTimestamp: iso(-500)}
    history.see({folder: kind}, {...fields, metadata: {...metadata, ...fields.metadata}}, how, at(second))
  }
  writer.flush()
  return writer.dir
}
const texts = async (dir, ...windows) => (await entriesIn(dir, windows)).map(({text}) => text)
const container = status => ({status: {containerStatuses: [{name: 'app', ...status}]}})
const ready = (status, more) => ({status: {conditions: [{type: 'Ready', status, ...more}]}})

describe('entries', () => {
  it('are those inside any window, ends included, with their field diffs', async () => {
    const phases = ['Pending', 'Running', 'Pending', 'Failed']
    const dir = replay(...phases.map((phase, step) => [step * 10, 'watched', 'Pod', {status: {phase}}]))
    expect(await texts(dir, during(0, 0), during(25, 30))).toEqual(['created', 'status.phase: "Pending" → "Failed"'])
    expect(await entriesIn(dir, [during(11, 20)])).toEqual([
      {
        time: at(20),
        type: 'change',
        cluster: 'main',
        namespace: 'shop',
        object: 'Pod/x',
        text: 'status.phase: "Running" → "Pending"',
        changes: [{path: 'status.phase', before: 'Running', after: 'Pending'}],
        file: 'main/shop/Pod/x/history.log'
      }
    ])
  })

  it('leave out heartbeats and managed fields', async () => {
    const beat = second => ({metadata: {managedFields: [second]}, ...ready('True', {lastHeartbeatTime: iso(second)})})
    const dir = replay([0, 'listed', 'Node', beat(0)], [10, 'watched', 'Node', beat(10)])
    expect(await texts(dir, during(0, 99))).toEqual([])
  })

  it('name the manager of each write, and none where the server kept no trace', async () => {
    const owns = (manager, second, fieldsV1) => ({manager, operation: 'Update', time: iso(second), fieldsV1})
    const spec = (...names) => ({'f:spec': Object.fromEntries(names.map(name => [`f:${name}`, {}]))})
    const list = more => ({'f:metadata': {'f:finalizers': more}})
    const version = (spec, finalizers, ...managedFields) => ({metadata: {managedFields, finalizers}, spec})
    const [test, held] = [owns('e2e.test', 0, spec('a')), list({'.': {}, 'v:"x"': {}})]
    const dir = replay(
      ...[
        version({a: 1, b: 1}, undefined, owns('e2e.test', 0, spec('a', 'b'))),
        version({a: 1, b: 2}, undefined, test, owns('my operator', 0, spec('b'))),
        version({a: 2, b: 2}, undefined, test, owns('my operator', 0, spec('b'))),
        version({a: 2}, ['x'], test, owns('my operator', 0, held)),
        version({a: 2}, [], test, owns('my operator', 0, list({})))
      ].map((fields, step) => [step / 10, 'watched', 'Widget', fields])
    )
    expect((await entriesIn(dir)).map(({manager, text}) => [manager, text])).toEqual([
      ['e2e.test', 'created (by e2e.test)'],
      ['my operator', 'spec.b: 1 → 2 (by my operator)'],
      ['e2e.test', 'spec.a: 1 → 2 (by e2e.test)'],
      ['my operator', 'metadata.finalizers: (none) → ["x"], spec.b: 2 → (none) (by my operator)'],
      [undefined, 'metadata.finalizers: ["x"] → []']
    ])
  })

  it('lead with the container’s state, and keep the reason for a restart that has no lastState', async () => {
    const pod = (state, restartCount = 0) => {
      const conditions = ['Ready', 'ContainersReady'].map(type => ({type, status: state.running ? 'True' : 'False'}))
      return {status: {conditions, ...container({state, restartCount}).status}}
    }
    const dir = replay(
      [0, 'watched', 'Pod', pod({running: {startedAt: iso(0)}})],
      [1, 'watched', 'Pod', pod({terminated: {reason: 'OOMKilled', exitCode: 137}})],
      [2, 'watched', 'Pod', pod({waiting: {reason: 'CrashLoopBackOff'}})],
      [3, 'watched', 'Pod', pod({running: {startedAt: iso(3)}}, 1)]
    )
    expect(await texts(dir, during(1, 9))).toEqual([
      'container app ended: OOMKilled (exit code 137)',
      'container app is waiting: CrashLoopBackOff',
      'container app started',
      'restarted app: restart 1, after OOMKilled (exit code 137)'
    ])
    expect((await entriesIn(dir))[1].containers).toEqual([
      {container: 'app', state: 'terminated', reason: 'OOMKilled', exitCode: 137}
    ])
  })

  it('show an object that was replaced unseen as deleted and created', async () => {
    const second = {metadata: {uid: '2', creationTimestamp: iso(5)}}
    const dir = replay([0, 'listed', 'Pod', {}], [10, 'listed', 'Pod', second])
    expect(await texts(dir, during(0, 99))).toEqual(['deleted', 'created'])
  })

  it('date an event by whichever time it has, and report each repeat once', async () => {
    const event = {involvedObject: {kind: 'Pod', name: 'web'}, type: 'Warning', reason: 'Failed', message: 'no\nimage'}
    const again = {...event, lastTimestamp: iso(3), count: 2, source: {component: 'kubelet'}}
    const dir = replay(
      [50, 'listed', 'Event', {...event, lastTimestamp: null, eventTime: iso(1)}],
      [50, 'listed', 'Event', again],
      [50, 'watched', 'Event', {...again, metadata: {resourceVersion: '2'}}],
      [60, 'deleted', 'Event', again]
    )
    expect(await entriesIn(dir)).toMatchObject([
      {time: at(1), type: 'event', object: 'Pod/web', text: 'Warning Failed: no\\nimage'},
      {time: at(3), text: 'Warning Failed: no\\nimage (kubelet, 2 times)'}
    ])
  })

  it('skip what does not parse, and a line that a kill cut off', async () => {
    const dir = replay([0, 'watched', 'Pod', {}])
    const damage = `[flakegate: 5 lines left out]\n${iso(1)} changed ?\n${iso(2)} deleted {"ki`
    appendFileSync(join(dir, 'main/shop/Pod/x/history.log'), damage)
    expect(await texts(dir, during(0, 99))).toEqual(['created'])
    expect(await entriesIn(join(dir, 'missing'))).toEqual([])
  })
})
