// A real Kubernetes API server with its own etcd, on loopback. No controller, scheduler or kubelet runs.
import {spawn} from 'node:child_process'
import {generateKeyPairSync, randomBytes} from 'node:crypto'
import {once} from 'node:events'
import {existsSync, openSync, readFileSync} from 'node:fs'
import {request} from 'node:https'
import {createServer} from 'node:net'
import {delimiter, join} from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import {folder, tool} from './folders.ts'
import {kubeconfigText} from './kubeconfig.ts'

const bin = tool('kubernetes', 'env', 'bin')

/** For whatever needs kubectl. The machine's own kubeconfig is out of reach. */
export const kubectlEnv = () => ({PATH: `${bin}${delimiter}${process.env.PATH}`, HOME: folder()})

async function freePorts(count) {
  const servers = Array.from({length: count}, () => createServer().listen(0, '127.0.0.1'))
  await Promise.all(servers.map(server => once(server, 'listening')))
  const ports = servers.map(server => server.address().port)
  await Promise.all(servers.map(server => once(server.close(), 'close')))
  return ports
}

/** Gives `{call, create, patch, remove}`. `ca()` is the server's certificate. The field manager is the `agent`. */
export function apiClient(url, token, ca) {
  async function call(method, path, body, agent = 'e2e.test') {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json'
    const headers = {authorization: `Bearer ${token}`, 'content-type': type, 'user-agent': agent}
    const sent = request(url + path, {method, headers, ca: ca(), servername: 'kubernetes'}).end(
      body && JSON.stringify(body)
    )
    const [response] = await once(sent, 'response')
    const text = Buffer.concat(await response.toArray()).toString()
    if (response.statusCode >= 300) throw new Error(`${method} ${path} gave ${response.statusCode}: ${text}`)
    return response.headers['content-type'] === 'application/json' ? JSON.parse(text) : text
  }
  return {
    call,
    create: (path, body, agent) => call('POST', path, body, agent),
    patch: (path, body, agent) => call('PATCH', path, body, agent),
    remove: path => call('DELETE', `${path}?gracePeriodSeconds=0`)
  }
}

/**
 * Gives `{name, url, tokens, tls, kubeconfig(options), call, create, patch, remove, define, shutDown, freeze, thaw, stop}`.
 * The user `admin` may do everything, and `limited` what the test grants. Watches are closed after `watchSeconds` to twice that.
 * A `wrapper` is started in the API server's place, as envtest starts `$TEST_ASSET_KUBE_APISERVER`, with `variables`.
 * The server gets the further `flags`, and starts in a folder with the `files`.
 */
export async function startControlPlane(name, options = {}) {
  if (!existsSync(bin)) throw new Error('Run `node scripts/install-tools.mjs kubernetes` first.')
  // These programs cannot be given port 0, and a port that was free may be taken before they bind it.
  for (let tries = 1; ; tries++) {
    try {
      return await start(name, options)
    } catch (error) {
      if (tries === 3 || !/address already in use/.test(error.message)) throw error
    }
  }
}

async function start(name, {watchSeconds = 2, wrapper, variables, flags, files}) {
  const tokens = {admin: randomBytes(16).toString('hex'), limited: randomBytes(16).toString('hex')}
  const {privateKey} = generateKeyPairSync('ec', {namedCurve: 'P-256'})
  const dir = folder({
    ...files,
    'tokens.csv': `${tokens.admin},admin,1,system:masters\n${tokens.limited},limited,2\n`,
    'accounts.key': privateKey.export({type: 'sec1', format: 'pem'})
  })
  const [client, peer, secure] = (await freePorts(3)).map(port => `127.0.0.1:${port}`)
  const url = `https://${secure}`
  const log = openSync(join(dir, 'log'), 'a')
  const launch = (program, flags) => {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`)
    const [file, env] =
      wrapper && program === 'kube-apiserver'
        ? [wrapper, {PATH: process.env.PATH, KUBEBUILDER_ASSETS: bin, ...variables}]
        : [join(bin, program), {}]
    return spawn(file, args, {cwd: dir, env, stdio: ['ignore', log, log]})
  }
  const etcd = launch('etcd', {
    name,
    'data-dir': 'etcd',
    'listen-client-urls': `http://${client}`,
    'advertise-client-urls': `http://${client}`,
    'listen-peer-urls': `http://${peer}`,
    'initial-advertise-peer-urls': `http://${peer}`,
    'initial-cluster': `${name}=http://${peer}`
  })
  const server = launch('kube-apiserver', {
    'etcd-servers': `http://${client}`,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'secure-port': secure.split(':')[1],
    'cert-dir': 'tls',
    'token-auth-file': 'tokens.csv',
    'authorization-mode': 'RBAC',
    'service-account-issuer': url,
    'service-account-key-file': 'accounts.key',
    'service-account-signing-key-file': 'accounts.key',
    'service-cluster-ip-range': '10.96.0.0/24',
    'disable-admission-plugins': 'ServiceAccount',
    'kubelet-preferred-address-types': 'InternalIP',
    'min-request-timeout': watchSeconds,
    ...flags
  })
  const children = [server, etcd]
  const ended = children.map(child => once(child, 'exit'))
  const kill = () => children.map(child => child.kill('SIGKILL'))
  process.on('exit', kill)
  const stop = async () => {
    process.off('exit', kill)
    kill()
    await Promise.all(ended)
  }
  const pem = file => readFileSync(join(dir, 'tls', file), 'utf8')

  const api = apiClient(url, tokens.admin, () => pem('apiserver.crt'))
  const {call} = api

  async function answers(path) {
    for (;;) {
      if (await call('GET', path).catch(() => false)) return
      if (children.some(child => child.exitCode !== null || child.signalCode !== null)) {
        await stop()
        throw new Error(`The control plane ended:\n${readFileSync(join(dir, 'log'), 'utf8').slice(-4000)}`)
      }
      await sleep(100)
    }
  }
  for (const path of ['/readyz', '/api/v1/namespaces/default', '/api/v1/namespaces/kube-system']) await answers(path)

  const tls = {cert: pem('apiserver.crt'), key: pem('apiserver.key')}
  return {
    ...api,
    name,
    url,
    tokens,
    tls,
    stop,
    /** The text of a kubeconfig with one context. */
    kubeconfig: ({context = name, user = 'admin', namespace} = {}) =>
      kubeconfigText([{name: context, server: url, ca: tls.cert, token: tokens[user], namespace}]),
    /** Installs a kind of `example.com/v1` that takes any fields, and waits until it is served. */
    async define(kind, {scope = 'Namespaced', subresources} = {}) {
      const plural = `${kind.toLowerCase()}s`
      const schema = {openAPIV3Schema: {type: 'object', 'x-kubernetes-preserve-unknown-fields': true}}
      const versions = [{name: 'v1', served: true, storage: true, schema, subresources}]
      await call('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
        metadata: {name: `${plural}.example.com`},
        spec: {group: 'example.com', scope, names: {kind, plural}, versions}
      })
      await answers(`/apis/example.com/v1/${plural}`)
    },
    /** Ends when the API server has, which it does only once its watches are closed, or after a minute. */
    shutDown: () => server.kill('SIGTERM') && ended[0],
    freeze: () => server.kill('SIGSTOP'),
    thaw: () => server.kill('SIGCONT')
  }
}
