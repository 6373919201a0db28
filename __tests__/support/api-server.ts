// A stand-in Kubernetes API server and kubectl, for `npm test` and for what a real server cannot be made to do.
import {randomBytes, randomUUID} from 'node:crypto'
import {once} from 'node:events'
import {createServer} from 'node:http'
import {delimiter, dirname, join} from 'node:path'
import {onTestFinished} from 'vitest'
import {folder, project} from './folders.ts'
import {kubeconfigText} from './kubeconfig.ts'
import {createPods} from './kubelet.ts'

const KINDS = {pods: 'Pod', events: 'Event', secrets: 'Secret', configmaps: 'ConfigMap'}
const CLUSTER_KINDS = {nodes: 'Node', namespaces: 'Namespace'}
const PATH = /^\/api\/v1(?:\/namespaces\/([^/]+)(?=\/))?\/([a-z]+)(?:\/([^/]+)(\/.*)?)?$/

const KUBECTL = `#!${process.execPath}
const {createServer, request} = require('node:http')
const flag = name => process.argv.find(arg => arg.startsWith('--' + name + '='))?.slice(name.length + 3)
const config = require(${JSON.stringify(join(project, 'node_modules', 'yaml'))}).parse(require('node:fs').readFileSync(flag('kubeconfig'), 'utf8'))
const find = (kind, name) => config[kind + 's'].find(it => it.name === name)[kind]
const context = find('context', flag('context'))
const headers = {authorization: find('user', context.user).token}
const target = find('cluster', context.cluster).server.replace('https:', 'http:')
const server = createServer((from, to) => {
  const sent = request(target + from.url, {method: from.method, headers, agent: false}, answer => {
    answer.on('error', () => to.destroy()).pipe(to.writeHead(answer.statusCode, {'last-modified': answer.headers['last-modified'] ?? ''}))
    to.flushHeaders()
  })
  sent.on('error', error => (to.headersSent ? to.destroy() : to.writeHead(500).end(error.message))).end()
  to.on('close', () => sent.destroy())
}).listen(flag('unix-socket'), () => console.log('Starting to serve on ' + flag('unix-socket')))
`

/** An environment whose only kubectl is the stand-in. `programs` are more scripts to put on its PATH. */
export function standInEnv(programs = {}) {
  const bin = folder({kubectl: KUBECTL, ...programs})
  return {PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter), HOME: folder()}
}

function merge(target, patch) {
  const isMap = value => value?.constructor === Object
  const merged = {...target}
  for (const [key, value] of Object.entries(patch)) merged[key] = isMap(value) ? merge(target?.[key], value) : value
  return merged
}

/**
 * Serves the core kinds until the test ends. Has `create`, `patch` and `remove` like a control plane, `run` like a kubelet.
 * `intercept(request, response)` may answer first, by returning true. `allows({token, plural, namespace})` is its RBAC.
 */
export async function startApiServer(name = 'main') {
  const objects = new Map()
  const watches = new Set()
  let changes = []
  let [version, forgotten] = [0, 0]

  function commit(path, type, body) {
    const [, namespace, plural] = PATH.exec(path)
    const object = merge(body, {metadata: {namespace, resourceVersion: `${++version}`}})
    const change = {version, plural, namespace, type, object}
    if (type === 'DELETED') objects.delete(path)
    else objects.set(path, change)
    changes.push(change)
    for (const watch of watches) watch.send(change)
    return object
  }

  const api = {
    requests: [],
    token: randomBytes(16).toString('hex'),
    pageSize: 250,
    allows: () => true,
    intercept: () => false,
    create(path, body) {
      const made = {metadata: {uid: randomUUID(), creationTimestamp: new Date().toISOString()}}
      return commit(`${path}/${body.metadata.name}`, 'ADDED', merge(made, body))
    },
    patch(path, body) {
      const own = path.replace(/\/status$/, '')
      return commit(own, 'MODIFIED', merge(objects.get(own).object, body))
    },
    remove: path => commit(path, 'DELETED', objects.get(path).object),
    closeWatches() {
      for (const watch of watches) watch.close()
    },
    /** Forgets the changes so far, so that a watch from before now gets 410. */
    compact() {
      changes = []
      forgotten = version
    },
    watching: plural => [...watches].some(watch => watch.plural === plural),
    /** Recording starts once the kinds are listed. If the server ends before their watches open, that is a gap. */
    watchingAll: () => Object.keys({...KINDS, ...CLUSTER_KINDS}).every(api.watching),
    /** Leaves the next request whose URL matches unanswered, and gives its response. */
    hold: pattern =>
      new Promise(resolve => {
        const {intercept} = api
        api.intercept = (request, response) => {
          if (!pattern.test(request.url)) return intercept(request, response)
          api.intercept = intercept
          resolve(response)
          return true
        }
      }),
    kubeconfig: (more = {}) => kubeconfigText([{name, server: api.url, token: api.token, ...more}]),
    /** Drops every connection from now on. The port stays taken, so nothing else can answer there. */
    die() {
      api.intercept = request => request.socket.destroy()
      server.closeAllConnections()
    },
    /** Closes its port and waits for the open answers, as a real one does on SIGTERM. */
    shutDown: () => once(server.close(), 'close'),
    close() {
      server.close()
      server.closeAllConnections()
    }
  }
  const pods = createPods(api, 'node-1')

  function answer(request, response) {
    const {pathname, searchParams: query} = new URL(request.url, 'http://api')
    const json = (body, status = 200) => response.writeHead(status).end(JSON.stringify(body))
    if (pathname === '/apis') return json({groups: []})
    if (pathname === '/api/v1') {
      const all = Object.entries({...KINDS, ...CLUSTER_KINDS})
      return json({
        resources: all.map(([name, kind]) => ({name, kind, namespaced: name in KINDS, verbs: ['list', 'watch']}))
      })
    }
    const [, namespace, plural, item, below] = PATH.exec(pathname) ?? []
    const token = request.headers.authorization
    if (!api.allows({token, plural: plural + (below ?? ''), namespace}))
      return json({message: `${plural} is forbidden`}, 403)
    if (below === '/log') return pods.serve(`${namespace}/${item}/${query.get('container')}`, query, response)
    if (below?.startsWith('/proxy/logs/pods/')) return pods.serveFile(below.replace('/proxy/logs/pods/', ''), response)
    if (below) return json({message: 'not found'}, 404)
    if (item) return objects.has(pathname) ? json(objects.get(pathname).object) : json({message: 'not found'}, 404)
    const matches = change => change.plural === plural && (!namespace || change.namespace === namespace)
    if (!query.has('watch')) {
      const all = [...objects.values()].filter(matches).map(({object}) => object)
      const [from, to] = [0, api.pageSize].map(offset => Number(query.get('continue')) + offset)
      const metadata = {resourceVersion: `${version}`, continue: to < all.length ? `${to}` : undefined}
      return json({items: all.slice(from, to), metadata})
    }
    const write = (type, object) => response.write(`${JSON.stringify({type, object})}\n`)
    const since = Number(query.get('resourceVersion'))
    if (since < forgotten) {
      write('ERROR', {code: 410, message: 'too old resource version'})
      return response.end()
    }
    const watch = {
      plural,
      send: change => matches(change) && change.version > since && write(change.type, change.object),
      close: () => watches.delete(watch) && response.end()
    }
    response.flushHeaders()
    for (const change of changes) watch.send(change)
    watches.add(watch)
    response.on('close', () => watches.delete(watch))
  }

  const server = createServer((request, response) => {
    api.requests.push(`${request.method} ${request.url}`)
    if (!api.intercept(request, response)) answer(request, response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(api.close)
  for (const name of ['default', 'kube-system']) api.create('/api/v1/namespaces', {metadata: {name}})
  api.create('/api/v1/nodes', {metadata: {name: 'node-1'}})
  return Object.assign(api, {url: `http://127.0.0.1:${server.address().port}`, run: pods.run})
}
