import {rmSync, writeFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {standInEnv, startApiServer} from '../support/api-server.ts'
import {folder} from '../support/folders.ts'
import {kubeconfigText} from '../support/kubeconfig.ts'
import {eventually, processesWith, record, until} from '../support/recording.ts'

const MAPS = '/api/v1/namespaces/default/configmaps'
const SECRET = 'plum-7c1e-tide'
const logOf = (pod, file = 'app') => `main/default/Pod/${pod}/logs/${file}.log`
const testHistory = async (run, object) => (await run.entries(object)).map(({text}) => text)
const clustersOf = run => Object.keys(run.files()).filter(file => file.endsWith('/cluster.json'))
const start = (api, options) => record({'a.config': api.kubeconfig()}, {env: standInEnv(), ...options})
const plantSecret = (api, namespace) =>
  api.create(`/api/v1/namespaces/${namespace}/secrets`, {metadata: {name: 'db'}, data: {password: btoa(SECRET)}})

/** The watch of pods hears nothing until the function that this gives is called. */
function stallPodWatch(api) {
  const held = []
  api.intercept = ({url}, response) => url.includes('/pods?watch') && held.push(response)
  api.closeWatches()
  return () => {
    api.intercept = () => false
    for (const response of held) response.end()
  }
}

describe('watches', () => {
  it('resume where the server closed them, and miss nothing in between', async () => {
    const api = await startApiServer()
    const run = await start(api)
    await until(() => api.watching('configmaps'))
    api.create(MAPS, {metadata: {name: 'm'}, data: {n: '1'}})
    api.closeWatches()
    api.patch(`${MAPS}/m`, {data: {n: '2'}})
    api.remove(`${MAPS}/m`)
    await eventually(async () =>
      expect(await testHistory(run, 'ConfigMap/m')).toEqual(['created', 'data.n: "1" → "2"', 'deleted'])
    )
    expect(api.requests.filter(request => request.includes('/configmaps?limit'))).toHaveLength(1)
    expect(await run.gaps()).toEqual([])
  })

  it('list again on 410, page by page, and say that changes were merged', async () => {
    const api = await startApiServer()
    api.pageSize = 1
    for (const name of ['kept', 'changed', 'gone']) api.create(MAPS, {metadata: {name}, data: {n: '1'}})
    const run = await start(api)
    await until(() => api.watching('configmaps'))
    api.closeWatches()
    for (const n of ['2', '3']) api.patch(`${MAPS}/changed`, {data: {n}})
    api.remove(`${MAPS}/gone`)
    api.compact()
    await eventually(async () => expect(await testHistory(run, 'ConfigMap/gone')).toEqual(['created', 'deleted']))
    expect(await testHistory(run, 'ConfigMap/changed')).toEqual(['created', 'data.n: "1" → "3"'])
    expect(await testHistory(run, 'ConfigMap/kept')).toEqual(['created'])
    expect(await run.gaps()).toContainEqual(
      expect.objectContaining({kind: 'cut-short', what: 'main: changes of configmaps'})
    )
  })

  it('start over when another cluster takes the address', async () => {
    const api = await startApiServer()
    const run = await start(api)
    api.remove('/api/v1/namespaces/kube-system')
    api.create('/api/v1/namespaces', {metadata: {name: 'kube-system'}})
    await eventually(() => expect(api.requests.filter(it => it.includes('/configmaps?limit'))).toHaveLength(2))
    expect(run.log.warnings).toEqual([])
  })
})

describe('container logs', () => {
  it('outlive their pod, with init containers and each restart', async () => {
    const api = await startApiServer()
    const run = await start(api)
    const pod = await api.run('default', 'web', {init: {setup: 'migrated'}})
    await until(() => pod.followed() && run.read(logOf('web', 'setup')))
    pod.print('first life')
    await pod.crash()
    await eventually(() => expect(run.lines(logOf('web'))).toEqual(['first life']))
    await pod.restart()
    await until(pod.followed)
    pod.print('last words')
    await pod.remove()
    await eventually(() => expect(run.lines(logOf('web', 'app.restart-1'))).toEqual(['last words']))
    expect(run.lines(logOf('web'))).toEqual(['first life'])
    expect(run.lines(logOf('web', 'setup'))).toEqual(['migrated'])
    expect(await testHistory(run, 'Pod/web')).toContain('restarted app: restart 1, after Error (exit code 1)')
  })

  it('go on after a broken stream, and repeat nothing for a snapshot or a pod that went back to Pending', async () => {
    const api = await startApiServer()
    const pod = await api.run('default', 'web')
    const run = await start(api)
    await until(pod.followed)
    pod.print('same\nsame')
    pod.main.hangUp()
    pod.print('same')
    const {status} = api.patch(pod.path, {})
    api.patch(pod.path, {status: {phase: 'Pending', containerStatuses: []}})
    api.patch(pod.path, {status})
    await until(pod.followed)
    pod.print('end')
    await run.snapshot(1)
    expect(run.lines(logOf('web'))).toEqual(['same', 'same', 'same', 'end'])
  })

  it('do not take a successor’s lines for their own while the watch is behind', async () => {
    const api = await startApiServer()
    const first = await api.run('default', 'web')
    const run = await start(api)
    await until(() => first.followed() && api.watching('pods'))
    const resume = stallPodWatch(api)
    first.print('old pod')
    first.remove()
    ;(await api.run('default', 'web')).print('new pod')
    await until(() => api.requests.filter(request => /\/pods\/web($|\/log)/.test(request)).length > 2)
    resume()
    await eventually(async () => expect(await testHistory(run, 'Pod/web')).toContain('deleted'))
    await run.snapshot(1)
    expect(run.lines(logOf('web'))).toEqual(['old pod', 'new pod'])
  })

  it.each([1, 2])('go on for a pod that a snapshot saw before the watch, which is %d pods behind', async behind => {
    const api = await startApiServer()
    let pod = await api.run('default', 'web')
    const run = await start(api)
    await until(() => pod.followed() && api.watching('pods'))
    const resume = stallPodWatch(api)
    for (let count = 0; count < behind; count++) {
      pod.remove()
      pod = await api.run('default', 'web')
    }
    api.allows = ({plural}) => !plural.startsWith('nodes/proxy')
    pod.print('first life')
    await run.snapshot(1)
    resume()
    await pod.crash()
    await pod.restart()
    pod.print('second life')
    await eventually(async () => expect((await testHistory(run, 'Pod/web')).join()).toContain('restart'))
    await run.snapshot(2)
    expect(run.lines(logOf('web'))).toEqual(['first life'])
    expect(run.lines(logOf('web', 'app.restart-1'))).toEqual(['second life'])
  })

  it('follow a pod that took the name of another while no watch saw it', async () => {
    const api = await startApiServer()
    api.allows = ({plural}) => !plural.startsWith('nodes/proxy')
    const first = await api.run('default', 'web')
    const run = await start(api)
    await until(() => first.followed() && api.watching('pods'))
    const holding = api.hold(/\/pods\?watch/)
    api.closeWatches()
    const held = await holding
    first.print('old pod')
    first.remove()
    const second = await api.run('default', 'web')
    second.print('new pod')
    api.compact()
    held.end()
    await until(second.followed)
    await run.snapshot(1)
    expect(run.lines(logOf('web'))).toEqual(['old pod', 'new pod'])
  })

  it('start near the end for a pod from long before, and say so', async () => {
    const api = await startApiServer()
    const pod = await api.run('default', 'old')
    api.patch(pod.path, {metadata: {creationTimestamp: '2020-01-01T00:00:00Z'}})
    for (let line = 0; line < 10_005; line++) pod.main.print(`${line}`, 1.6e12 + line * 1000)
    const run = await start(api)
    await run.snapshot(1)
    expect(run.lines(logOf('old'))).toEqual(Array.from({length: 10_000}, (_, line) => `${line + 5}`))
    expect(await run.gaps()).toContainEqual(expect.objectContaining({what: `${logOf('old')}: earlier lines`}))
  })
})

describe('a snapshot with no recording', () => {
  it('has objects, events, and current and previous logs', async () => {
    const api = await startApiServer()
    const pod = await api.run('default', 'web')
    pod.print('before the crash')
    await pod.crash('OOMKilled')
    await pod.restart()
    pod.print('after it')
    api.create('/api/v1/namespaces/default/events', {
      metadata: {name: 'e'},
      involvedObject: {kind: 'Node', name: 'node-1'},
      reason: 'Rebooted'
    })
    const run = await start(api, {watch: false})
    expect(api.requests).toEqual([])
    await run.snapshot(1)
    expect(JSON.parse(run.read('main/default/Pod/web/attempt-1.json'))).toMatchObject({kind: 'Pod', apiVersion: 'v1'})
    expect(run.lines(logOf('web'))).toEqual(['before the crash'])
    expect(run.lines(logOf('web', 'app.restart-1'))).toEqual(['after it'])
    expect(run.read('main/leads.log')).toContain('happened oom-killed main/default/Pod/web/history.log')
    expect(run.read('main/_cluster/events.log')).toContain('Node/node-1 Normal Rebooted')
    expect(api.requests.filter(request => !request.startsWith('GET ') || /watch|follow/.test(request))).toEqual([])
  })

  it('reads a log again that was cut off, and lists one that stalls', async () => {
    const api = await startApiServer()
    for (const name of ['cut', 'stalled']) (await api.run('default', name)).print('whole line')
    let cuts = 1
    api.intercept = ({url}, response) =>
      url.includes('/stalled/log') ||
      (url.includes('/cut/log') && cuts-- > 0 && response.end('2026-01-01T00:00:00Z wh'))
    const run = await start(api, {watch: false, timing: {request: 5000}})
    await run.snapshot(1)
    expect(run.lines(logOf('cut'))).toEqual(['whole line'])
    expect((await run.gaps()).filter(({what}) => what.includes('/Pod/'))).toMatchObject([
      {kind: 'timed-out', what: logOf('stalled')}
    ])
  })

  it('lists a kind whose listing fails, and has the others', async () => {
    const api = await startApiServer()
    await api.run('default', 'web')
    api.intercept = ({url}, response) => url.includes('/configmaps') && response.end('{"items": [')
    const run = await start(api, {watch: false})
    await run.snapshot(1)
    expect(run.read('main/default/Pod/web/attempt-1.json')).toContain('web')
    expect(await run.gaps()).toContainEqual(
      expect.objectContaining({kind: 'cut-short', what: 'main: configmaps after attempt 1'})
    )
  })

  it('is taken from a server that fails and sheds load at first', async () => {
    const api = await startApiServer()
    api.create(MAPS, {metadata: {name: 'm'}})
    const refusals = {'/kube-system': [500], '/configmaps': [429, 429]}
    api.intercept = ({url}, response) => {
      const status = refusals[/\/[\w-]+(?=\?|$)/.exec(url)?.[0]]?.pop()
      return status && response.writeHead(status).end('{"message": "not now"}')
    }
    const run = await start(api, {watch: false})
    await run.snapshot(1)
    expect(Object.values(refusals).flat()).toEqual([])
    expect(run.read('main/default/ConfigMap/m/attempt-1.json')).toContain('"name": "m"')
    expect(run.log.warnings).toEqual([])
  })

  it.each(['/endless/log', 'query=kubelet'])('ends at its deadline, with one warning, though %s goes on', async log => {
    const api = await startApiServer()
    await api.run('default', 'endless')
    api.intercept = ({url}, response) => url.includes(log) && [response.write('more\n')]
    const run = await start(api, {watch: false, timing: {snapshot: 1000}})
    await run.snapshot(1)
    expect(run.log.warnings).toEqual([expect.stringContaining('The snapshot of main ran out of time')])
  })
})

describe('clusters', () => {
  it('are recorded once each, also when named mid-run, and never when filtered out', async () => {
    const [main, late, unnamed] = await Promise.all(['main', 'late', 'prod'].map(startApiServer))
    const files = {
      'a.config': main.kubeconfig(),
      'b.config': main.kubeconfig({name: 'main-2'}),
      'c.config': unnamed.kubeconfig()
    }
    const run = await record(files, {env: standInEnv(), contexts: ['main*', 'late']})
    writeFileSync(join(run.cwd, 'd.config'), late.kubeconfig())
    await until(() => late.watching('pods'))
    await run.snapshot(1)
    expect(clustersOf(run).sort()).toEqual(['late/cluster.json', 'main/cluster.json'])
    expect(JSON.parse(run.read('main/cluster.json')).contexts).toEqual(['main', 'main-2'])
    expect(main.requests.filter(request => request.includes('/pods?watch'))).toHaveLength(1)
    expect(unnamed.requests).toEqual([])
    expect([...run.secrets].sort()).toEqual([main.token, late.token, unnamed.token].sort())
  })

  it('are let go without a warning once deleted, keep their record, and list a kind that was never watched', async () => {
    const [main, brief] = await Promise.all(['main', 'brief'].map(startApiServer))
    brief.intercept = ({url}) => url.includes('/configmaps?watch')
    const files = {a: main.kubeconfig(), b: brief.kubeconfig()}
    const run = await record(files, {env: standInEnv(), kubeconfig: [`a${delimiter}b`]})
    await until(() => ['pods', 'events', 'secrets', 'nodes', 'namespaces'].every(brief.watching))
    rmSync(join(run.cwd, 'b'))
    await run.snapshot(1)
    brief.die()
    await until(() => run.read('brief/_cluster/Node/node-1/last-seen.json'))
    if (process.platform === 'linux') await until(() => processesWith(join(run.cwd, 'b')).length === 0)
    await run.snapshot(2)
    expect(run.read('brief/_cluster/Node/node-1/attempt-1.json')).toContain('node-1')
    await run.stop()
    expect((await run.gaps()).filter(({what}) => !what.endsWith('kubelet.log'))).toMatchObject([
      {what: 'brief: changes of configmaps'}
    ])
    expect(run.log.warnings).toEqual([])
  })

  it('are read as whichever of their users may', async () => {
    const api = await startApiServer()
    api.allows = ({token, plural}) => token === api.token || plural === 'pods'
    api.create(MAPS, {metadata: {name: 'm'}})
    const contexts = [
      {name: 'main', server: api.url, token: 'limited'},
      {name: 'admin', server: api.url, token: api.token}
    ]
    const run = await record({'a.config': kubeconfigText(contexts)}, {env: standInEnv()})
    expect(await testHistory(run, 'ConfigMap/m')).toEqual(['created'])
    expect(run.log.warnings).toEqual([])
  })

  it('are read in each new namespace by a user who may not read across them, until that is granted', async () => {
    const api = await startApiServer()
    api.allows = ({plural, namespace}) => plural !== 'configmaps' || !!namespace
    const run = await start(api)
    api.create('/api/v1/namespaces', {metadata: {name: 'shop'}})
    const path = '/api/v1/namespaces/shop/configmaps'
    api.create(path, {kind: 'ConfigMap', apiVersion: 'v1', metadata: {name: 'm'}})
    await eventually(async () => expect(await testHistory(run, 'ConfigMap/m')).toHaveLength(1))
    api.allows = () => true
    await until(() => api.requests.some(request => request.includes('/v1/configmaps?watch')))
    api.remove(`${path}/m`)
    await eventually(async () => expect(await testHistory(run, 'ConfigMap/m')).toEqual(['created', 'deleted']))
  })

  it('give their Secrets’ values from all namespaces, and write only the chosen ones', async () => {
    const api = await startApiServer()
    for (const namespace of ['shop-1', 'other'])
      api.create(`/api/v1/namespaces/${namespace}/configmaps`, {metadata: {name: 'm'}})
    plantSecret(api, 'other')
    const run = await start(api, {namespaces: ['shop-*']})
    await run.snapshot(1)
    expect(run.secrets).toContain(SECRET)
    const folders = Object.keys(run.files()).flatMap(file => /^main\/([^/]+)\//.exec(file)?.[1] ?? [])
    expect(new Set(folders)).toEqual(new Set(['_cluster', 'shop-1']))
  })

  it('never have a Secret’s value or a credential on disk', async () => {
    const api = await startApiServer()
    plantSecret(api, 'default')
    const run = await start(api)
    api.patch('/api/v1/namespaces/default/secrets/db', {data: {password: btoa('next-9d2f-value')}})
    await eventually(() => expect(run.read('main/default/Secret/db/history.log')).toMatch(/changed .* data\.password/))
    await run.snapshot(1)
    const everything = JSON.stringify(run.files())
    for (const value of [SECRET, 'next-9d2f-value', api.token]) {
      expect(run.secrets).toContain(value)
      for (const form of [value, btoa(value)]) expect(everything).not.toContain(form)
    }
  })
})

describe('trouble costs one warning', () => {
  it('for a dead and a frozen cluster, and spares the healthy one', async () => {
    const apis = await Promise.all(['main', 'dead', 'frozen'].map(startApiServer))
    const [main, dead, frozen] = apis
    dead.die()
    const files = Object.fromEntries(apis.map((api, index) => [`${index}.config`, api.kubeconfig()]))
    const run = await record(files, {env: standInEnv(), timing: {request: 5000}})
    frozen.intercept = () => true
    main.create(MAPS, {metadata: {name: 'm'}})
    await run.snapshot(1)
    await run.stop()
    expect(run.read('main/default/ConfigMap/m/attempt-1.json')).toContain('"name": "m"')
    expect(run.log.warnings).toEqual([
      expect.stringMatching(/^The cluster dead could not be read \(.*(hang up|ECONNRESET|EPIPE)/),
      expect.stringMatching(/^The cluster frozen could not be read \(No answer in 5s\)/)
    ])
    expect(await run.gaps()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({kind: 'unreachable', what: 'dead: the snapshot after attempt 1'}),
        expect.objectContaining({kind: 'timed-out', what: 'frozen: the snapshot after attempt 1'})
      ])
    )
    if (process.platform === 'linux') await until(() => processesWith(run.cwd).length === 0)
  })

  it('and the tests start even if a cluster never answers', async () => {
    const api = await startApiServer()
    api.intercept = () => true
    const run = await start(api, {timing: {start: 500}})
    await eventually(() => expect(api.requests).not.toEqual([]))
    expect(await run.gaps()).toMatchObject([{kind: 'timed-out', what: 'main: the first listing'}])
  })

  it('for a missing kubectl, however many clusters there are', async () => {
    const [a, b] = await Promise.all(['a', 'b'].map(startApiServer))
    const run = await record({'a.config': a.kubeconfig(), 'b.config': b.kubeconfig()}, {env: {PATH: folder()}})
    await run.snapshot(1)
    expect(run.log.warnings).toEqual([expect.stringContaining('kubectl was not found')])
  })

  it('for credentials that are refused, and picks up new ones', async () => {
    const api = await startApiServer()
    api.intercept = ({headers}, response) =>
      headers.authorization !== api.token && response.writeHead(401).end('{"message": "Unauthorized"}')
    const run = await record({'a.config': api.kubeconfig({token: 'expired'})}, {env: standInEnv()})
    writeFileSync(join(run.cwd, 'a.config'), api.kubeconfig())
    await until(() => api.watching('pods'))
    expect(run.log.warnings).toEqual([expect.stringMatching(/Unauthorized.*Check its credentials/)])
  })

  it('for a server that is not Kubernetes', async () => {
    const api = await startApiServer()
    api.intercept = (_, response) => response.writeHead(404).end('Not found')
    const run = await start(api)
    await run.snapshot(1)
    expect(run.log.warnings).toEqual([expect.stringContaining('It lists no kinds of object')])
  })

  it.each([
    [{}, {}, 'No kubeconfig matches *.config'],
    [{'a.config': 'a: [b'}, {}, 'is not valid YAML at line 1'],
    [{'a.config': 'contexts: [{name: a, context: {}}]'}, {}, 'has no server for the context a'],
    [{'a.config': 'contexts: [{name: a, context: {}}]'}, {contexts: ['b']}, 'No context in the kubeconfig matches b']
  ])('for the kubeconfig %j with %j', async (files, options, warning) => {
    const run = await record(files, {env: standInEnv(), ...options})
    await run.snapshot(1)
    await run.stop()
    expect(run.log.warnings).toEqual([expect.stringContaining(warning)])
    expect(await run.gaps()).toHaveLength(1)
  })
})
