// A stand-in kubelet: it reports pods' statuses to an API server, and serves what their containers "print".
import {once} from 'node:events'
import {createServer} from 'node:https'

const seconds = () => new Date().toISOString().replace(/\.\d+/, '')

/** The logs of one container's runs. With `stalled`, requests get no answer. */
class Container {
  runs = [[]]
  running = true
  stalled = false
  followers = new Set()

  print(text, time = Date.now()) {
    const stamp = new Date(time).toISOString().replace('Z', '000000Z')
    const lines = text.split('\n').map(line => ({time, stamped: `${stamp} ${line}\n`}))
    for (const line of lines) this.runs.at(-1).push(line)
    for (const send of this.followers) send(lines)
  }

  end() {
    this.running = false
    for (const send of this.followers) send(undefined)
  }

  serve(query, response) {
    if (this.stalled) return
    const previous = query.get('previous') === 'true'
    // Until a container that has ended is started again, it is its own previous run.
    const run = this.runs.at(previous && this.running ? -2 : -1)
    if (!run) return response.writeHead(400).end('previous terminated container not found')
    const render = lines =>
      lines.map(({stamped}) => (query.get('timestamps') === 'true' ? stamped : stamped.slice(31))).join('')
    const since = Date.parse(query.get('sinceTime') ?? '') || 0
    response.write(render(run.slice(-Number(query.get('tailLines') ?? 0)).filter(({time}) => time >= since)))
    if (query.get('follow') !== 'true' || previous || !this.running) return response.end()
    const send = lines => (lines ? response.write(render(lines)) : response.end())
    this.followers.add(send)
    response.on('close', () => this.followers.delete(send))
  }
}

/** Pods on `node`, made through `api`, which has `create`, `patch` and `remove`. */
export function createPods(api, node) {
  const containers = new Map()

  /**
   * Gives `{path, print(text, container?), followed(), crash(reason), restart(), remove()}`. They act on the first
   * container. `init` maps init containers, which have finished, to what they printed.
   */
  async function run(namespace, name, {names = ['app'], init = {}, env} = {}) {
    const path = `/api/v1/namespaces/${namespace}/pods/${name}`
    const own = new Map([...names, ...Object.keys(init)].map(container => [container, new Container()]))
    for (const [container, logs] of own) containers.set(`${namespace}/${name}/${container}`, logs)
    for (const [container, text] of Object.entries(init)) {
      own.get(container).print(text)
      own.get(container).end()
    }
    const main = own.get(names[0])
    const image = 'example.com/app:1'
    const status = (name, state, more) => ({name, image, imageID: '', ready: !!state.running, state, ...more})
    const ended = (reason, exitCode) => ({terminated: {reason, exitCode, finishedAt: seconds()}})
    const running = () => ({running: {startedAt: seconds()}})
    const others = names.slice(1).map(name => status(name, running(), {restartCount: 0}))
    const initContainerStatuses = Object.keys(init).map(name => status(name, ended('Completed', 0), {restartCount: 0}))
    let lastState = {}
    const report = state => {
      const containerStatuses = [status(names[0], state, {lastState, restartCount: main.runs.length - 1}), ...others]
      return api.patch(`${path}/status`, {status: {phase: 'Running', containerStatuses, initContainerStatuses}})
    }
    await api.create(`/api/v1/namespaces/${namespace}/pods`, {
      metadata: {name},
      spec: {
        nodeName: node,
        containers: names.map(name => ({name, image, env})),
        initContainers: Object.keys(init).map(name => ({name, image}))
      }
    })
    await report(running())
    return {
      path,
      main,
      print: (text, container = names[0]) => own.get(container).print(text),
      followed: () => main.followers.size > 0,
      crash(reason = 'Error') {
        main.end()
        lastState = ended(reason, reason === 'OOMKilled' ? 137 : 1)
        return report({waiting: {reason: 'CrashLoopBackOff'}})
      },
      restart() {
        main.runs.push([])
        main.running = true
        return report(running())
      },
      remove() {
        for (const [container, logs] of own) {
          logs.end()
          containers.delete(`${namespace}/${name}/${container}`)
        }
        return api.remove(path)
      }
    }
  }

  /** `key` is NAMESPACE/POD/CONTAINER. */
  function serve(key, query, response) {
    if (containers.has(key)) containers.get(key).serve(query, response)
    else response.writeHead(404).end(`${key} was not found`)
  }
  return {run, serve}
}

/** Registers a node with a control plane. Gives `{node, run(namespace, name, options), setReady(boolean), close()}`. */
export async function startKubelet(plane, node = 'node-1') {
  const pods = createPods(plane, node)
  const server = createServer(plane.tls, (request, response) => {
    const {pathname, searchParams} = new URL(request.url, 'https://kubelet')
    pods.serve(pathname.replace('/containerLogs/', ''), searchParams, response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const conditions = ready => [
    {type: 'Ready', status: ready ? 'True' : 'False', lastHeartbeatTime: seconds(), lastTransitionTime: seconds()}
  ]
  await plane.create('/api/v1/nodes', {
    metadata: {name: node},
    status: {
      addresses: [{type: 'InternalIP', address: '127.0.0.1'}],
      daemonEndpoints: {kubeletEndpoint: {Port: server.address().port}},
      conditions: conditions(true)
    }
  })
  return {
    node,
    run: pods.run,
    setReady: ready => plane.patch(`/api/v1/nodes/${node}/status`, {status: {conditions: conditions(ready)}}),
    close() {
      server.close()
      server.closeAllConnections()
    }
  }
}
