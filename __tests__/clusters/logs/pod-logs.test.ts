// Each missing line is a listed gap, and each listed gap is real.
import {rmSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {createFollowSlots} from '../../../src/clusters/logs/follow-slots.ts'
import {standInEnv, startApiServer} from '../../support/api-server.ts'
import {eventually, record, until} from '../../support/recording.ts'

const logOf = (pod, file = 'app') => `main/default/Pod/${pod}/logs/${file}.log`
const start = (api, options) => record({'a.config': api.kubeconfig()}, {env: standInEnv(), ...options})
const podGaps = async run => (await run.gaps()).filter(({what}) => what.includes('/Pod/'))
const withInotify = (limit, used = 0) => ({bootId: 'here', inotify: () => ({limit, used})})
const noNodeFiles = ({plural}) => !plural.startsWith('nodes/proxy')
const started = (api, name, {uid}) =>
  api.create('/api/v1/namespaces/default/events', {
    metadata: {name},
    reason: 'Started',
    involvedObject: {kind: 'Pod', namespace: 'default', name, uid, fieldPath: 'spec.containers{app}'}
  })

/** Each print is a second after the one before. */
function printer({main}) {
  let time = Date.now()
  return (text, options) => {
    time += 1000
    main.print(text, time, options)
  }
}

describe('a deleted pod', () => {
  it.each(['snapshot', 'stop'])('is read to its end by the %s', async end => {
    const api = await startApiServer()
    const run = await start(api)
    const pod = await api.run('default', 'flood')
    await until(pod.followed)
    const [send] = pod.main.followers
    pod.main.followers.clear()
    await pod.remove()
    await until(() => run.read('main/default/Pod/flood/history.log').includes(' deleted '))
    const asked = api.requests.length
    const ending = end === 'stop' ? run.stop({drain: true}) : run.snapshot(1)
    await until(() => api.requests.slice(asked).filter(it => it.endsWith('/kube-system')).length > 3)
    send([{stamp: new Date().toISOString(), text: 'the last line'}])
    send(undefined)
    await ending
    expect(run.lines(logOf('flood'))).toEqual(['the last line'])
    expect(await podGaps(run)).toEqual([])
  })

  it('leaves no gap if it never started, or if its log was whole', async () => {
    const api = await startApiServer()
    api.allows = noNodeFiles
    const run = await start(api)
    const [never, done] = [await api.run('default', 'never', {creating: true}), await api.run('default', 'done')]
    await until(done.followed)
    done.print('all of it')
    done.main.fault = 'unable to retrieve container logs for containerd://1'
    await done.crash('Completed')
    await run.snapshot(1)
    await never.report({waiting: undefined, terminated: {reason: 'ContainerStatusUnknown', exitCode: 137}})
    for (const pod of [never, done]) await pod.remove()
    await until(() => run.read('main/default/Pod/done/history.log').includes(' deleted '))
    await run.snapshot(2)
    expect(run.lines(logOf('done'))).toEqual(['all of it'])
    expect(await podGaps(run)).toEqual([])
  })

  it('has its log from the Started event on, though its status never said so', async () => {
    const api = await startApiServer()
    const run = await start(api)
    const pod = await api.run('default', 'early', {creating: true})
    await until(() => run.read('main/default/Pod/early/history.log'))
    pod.print('already running')
    started(api, 'early', pod)
    await eventually(() => expect(run.lines(logOf('early'))).toEqual(['already running']))
  })

  it('is a gap if it started and nothing would give its log', async () => {
    const api = await startApiServer()
    const run = await start(api)
    const pod = await api.run('default', 'early', {creating: true})
    await pod.remove()
    await until(() => run.read('main/default/Pod/early/history.log').includes(' deleted '))
    started(api, 'early', pod)
    await eventually(async () =>
      expect(await podGaps(run)).toMatchObject([{detail: expect.stringContaining('all of it is missing')}])
    )
  })
})

describe('rotation', () => {
  it('is a gap, with the number of lines, where a stream skipped a file', async () => {
    const api = await startApiServer()
    const run = await start(api)
    const pod = await api.run('default', 'web')
    const print = printer(pod)
    await until(pod.followed)
    const full = 'x'.repeat(300_000)
    print(`1\n${full}`)
    pod.main.rotate()
    print('3\n4\n5', {unsent: true})
    pod.main.rotate()
    print('6')
    await run.snapshot(1)
    expect(run.lines(logOf('web'))).toEqual(['1', full, '6'])
    expect(await podGaps(run)).toMatchObject([{detail: expect.stringContaining('rotated away 3 lines')}])
  })

  it.each([
    ['none where nothing was lost', '', () => true, []],
    ['one where lines were lost', 'lost', () => true, [{detail: expect.stringContaining('rotated away 1 line ')}]],
    [
      'one where the node’s files cannot be read',
      '',
      noNodeFiles,
      [{detail: expect.stringContaining('may be missing')}]
    ]
  ])('while the kubelet restarts leaves %s', async (_, lost, allows, gaps) => {
    const api = Object.assign(await startApiServer(), {allows})
    const run = await start(api)
    const pod = await api.run('default', 'web')
    const print = printer(pod)
    await until(pod.followed)
    print('before')
    pod.main.hangUp()
    if (lost) print(lost)
    pod.main.rotate()
    print('after')
    await eventually(() => expect(run.lines(logOf('web'))).toEqual(['before', 'after']))
    await run.snapshot(1)
    expect(await podGaps(run)).toMatchObject(gaps)
  })

  it('is a gap where it came before the recording', async () => {
    const api = await startApiServer()
    const pod = await api.run('default', 'web')
    const print = printer(pod)
    print('early')
    pod.main.rotate()
    print('late')
    const run = await start(api, {watch: false})
    await run.snapshot(1)
    expect(await podGaps(run)).toMatchObject([{what: `${logOf('web')}: earlier lines`}])
  })
})

describe('the node', () => {
  it('gives up a part of its inotify instances, and the other logs are polled', async () => {
    const api = await startApiServer()
    const run = await start(api, {kernel: withInotify(20, 8)})
    const pods = await Promise.all([1, 2, 3, 4, 5].map(number => api.run('default', `web-${number}`)))
    await until(() => pods.every(pod => pod.main.requests > 0))
    for (const pod of pods) pod.print('said')
    await until(() => pods.every((_, index) => run.read(logOf(`web-${index + 1}`))))
    const polled = pods.filter(pod => !pod.followed())
    expect(polled).toHaveLength(2)
    api.patch(polled[0].path, {metadata: {deletionTimestamp: new Date().toISOString()}})
    await until(polled[0].followed)
    expect(await podGaps(run)).toEqual([])
  })

  it('has the polled logs read to their end on request', async () => {
    const api = await startApiServer()
    const pod = await api.run('default', 'web')
    const run = await start(api, {kernel: withInotify(0), timing: {probe: 600_000}})
    await run.snapshot(1)
    pod.print('while the test passed')
    await run.catchUp(Date.now() + 1)
    await run.stop()
    expect(run.lines(logOf('web'))).toEqual(['while the test passed'])
  })

  it('has them read when recording stops, if tests have run since', async () => {
    const api = await startApiServer()
    const pod = await api.run('default', 'web')
    const env = standInEnv()
    const run = await start(api, {env, kernel: withInotify(0), timing: {probe: 600_000}})
    await run.snapshot(1)
    await run.watch({env, cwd: run.cwd})
    pod.print('in a later round')
    await run.stop({drain: true})
    expect(run.lines(logOf('web'))).toEqual(['in a later round'])
  })

  it.each([
    ['before they are read', ['main: the end of 2 polled logs', 'main/_cluster/Node/node-1/logs/kubelet.log']],
    ['afterwards', []]
  ])('lists the logs that have no stream as gaps, or not, if its cluster is deleted %s', async (when, gaps) => {
    const api = await startApiServer()
    api.intercept = ({url}, response) => url.includes('query=kubelet') && response.end()
    const run = await start(api, {kernel: withInotify(4)})
    const pods = await Promise.all([1, 2, 3].map(number => api.run('default', `web-${number}`)))
    await until(() => api.watchingAll() && pods.every(pod => pod.followed() || pod.main.requests > 1))
    if (when === 'afterwards') await run.catchUp(Date.now())
    rmSync(join(run.cwd, 'a.config'))
    api.die()
    await run.stop({drain: true})
    await eventually(() => expect(run.read('main/_cluster/Node/node-1/last-seen.json')).toContain('node-1'))
    expect((await run.gaps()).map(({what}) => what)).toEqual(gaps)
    expect(run.log.warnings).toEqual([])
  })

  it.each([
    ['stream', 128],
    ['poll', 0]
  ])('lists a log whose first %s had no answer yet when its cluster was deleted', async (_, instances) => {
    const api = await startApiServer()
    const run = await start(api, {kernel: withInotify(instances)})
    await Promise.all([api.hold(/\/log\?/), api.run('default', 'web'), until(api.watchingAll)])
    rmSync(join(run.cwd, 'a.config'))
    api.die()
    await run.stop({drain: true})
    expect((await run.gaps()).filter(({what}) => !what.endsWith('kubelet.log'))).toMatchObject([
      {what: 'main: the end of 1 polled log'}
    ])
  })

  it('has no gap of its own for a poll that is under way when the server shuts down', async () => {
    const api = await startApiServer()
    const run = await start(api, {kernel: withInotify(0)})
    const {main} = await api.run('default', 'web')
    await until(() => api.watchingAll() && main.requests > 1)
    await api.hold(/\/log\?/)
    await api.shutDown()
    await run.stop()
    expect(await run.gaps()).toMatchObject([{what: expect.stringMatching(/^main: the cluster, at /)}])
  })

  it('has a quiet pod of the system polled more slowly than a new one', async () => {
    const api = await startApiServer()
    await start(api, {kernel: withInotify(0), timing: {probe: 10}})
    const began = Date.now()
    const [system, fresh] = [await api.run('kube-system', 'dns'), await api.run('default', 'web')]
    await until(() => fresh.main.requests > 20 && system.main.requests > 2)
    expect(system.main.requests).toBeLessThanOrEqual(4 + (Date.now() - began) / 500)
  })

  it('shares them with the nodes on its kernel, and has the stock number if that is not ours', () => {
    const slotsFor = createFollowSlots(withInotify(8))
    const takeAll = bootId => Array.from({length: 200}, () => slotsFor(bootId).take('new')).filter(Boolean).length
    expect(['here', undefined, 'there', 'there'].map(takeAll)).toEqual([2, 0, 32, 0])
  })

  it('has no stream closed on it by a snapshot, a quiet time or the end of a container', async () => {
    const api = await startApiServer()
    const run = await start(api, {timing: {stream: 300}})
    const pod = await api.run('default', 'web')
    await until(() => pod.main.requests > 2)
    // The container ends while a second request makes sure that its quiet stream is alive.
    const second = await api.hold(/\/log\?/)
    await pod.report({running: undefined, terminated: {reason: 'Completed', exitCode: 0}})
    await until(() => run.read('main/default/Pod/web/history.log').includes('Completed'))
    second.end()
    await run.snapshot(1)
    expect([pod.followed(), pod.main.cancelled]).toEqual([true, 0])
  })

  it('does not have its errors taken for a container’s output', async () => {
    const api = Object.assign(await startApiServer(), {allows: noNodeFiles})
    const [broken, binary] = [await api.run('default', 'broken'), await api.run('default', 'binary')]
    broken.main.fault = 'failed to try resolving symlinks in path "/var/log/pods/0.log"'
    binary.print('a\0b')
    const run = await start(api, {watch: false})
    await run.snapshot(1)
    expect([run.lines(logOf('broken')), run.lines(logOf('binary'))]).toEqual([[], ['a␀b']])
    expect(await podGaps(run)).toMatchObject([{what: logOf('broken'), detail: broken.main.fault}])
  })
})

it('does not take a restarted container’s lines for those of the instance before', async () => {
  const api = await startApiServer()
  const run = await start(api)
  const pod = await api.run('default', 'web')
  const print = printer(pod)
  await until(pod.followed)
  print('first life')
  // The kubelet has restarted it, and not yet told the API server.
  pod.main.hangUp()
  pod.main.instances.push([])
  print('second life')
  await until(() => pod.main.requests > 2)
  await pod.report({running: {}})
  await eventually(() => expect(run.lines(logOf('web', 'app.restart-1'))).toEqual(['second life']))
  await run.snapshot(1)
  expect(run.lines(logOf('web'))).toEqual(['first life'])
  expect(await podGaps(run)).toEqual([])
})

it.each([
  ['from the node', () => true, ['life 1'], []],
  ['as a gap', noNodeFiles, [], [{what: `${logOf('web', 'app.restart-1')}: its last lines`}]]
])('has an instance that came and went between two statuses %s', async (_, allows, lines, gaps) => {
  const api = Object.assign(await startApiServer(), {allows})
  const run = await start(api)
  const pod = await api.run('default', 'web')
  const print = printer(pod)
  print('life 0')
  await until(() => pod.followed() && run.read(logOf('web')))
  await pod.crash()
  await run.snapshot(1)
  for (const life of [1, 2, 3]) {
    pod.main.instances.push([])
    print(`life ${life}`)
  }
  pod.main.running = true
  await pod.report({running: {}})
  await run.snapshot(2)
  const files = ['app', 'app.restart-1', 'app.restart-2', 'app.restart-3']
  expect(files.map(file => run.lines(logOf('web', file)))).toEqual([['life 0'], lines, ['life 2'], ['life 3']])
  expect(await podGaps(run)).toMatchObject(gaps)
})

it('polls a log that the node has no inotify instance left to follow', async () => {
  const api = await startApiServer()
  api.intercept = ({url}, response) =>
    url.includes('follow=true') && response.end('failed to create fsnotify watcher: too many open files')
  const run = await start(api)
  const pod = await api.run('default', 'web')
  await until(() => pod.main.requests > 0)
  pod.print('said')
  await eventually(() => expect(run.lines(logOf('web'))).toEqual(['said']))
  expect(await podGaps(run)).toEqual([])
})
