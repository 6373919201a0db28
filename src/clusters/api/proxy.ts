import {type ChildProcess, spawn} from 'node:child_process'
import {randomBytes} from 'node:crypto'
import {mkdtempSync, rmSync} from 'node:fs'
import {Agent} from 'node:http'
import {tmpdir} from 'node:os'
import {delimiter, join} from 'node:path'
import {codeOf} from '../../system/errors.ts'
import {type Environment, signalGroup} from '../../system/process.ts'
import {shorten} from '../../system/text.ts'
import type {KubeContext} from '../kubeconfig.ts'
import {ApiError, type Endpoint} from './request.ts'
import watchdog from './watchdog.sh?raw'

export interface KubectlProxy {
  /** Rejects with an `ApiError` if kubectl does not come up. */
  readonly endpoint: Promise<Endpoint>
  readonly ended: Promise<void>
  stop(): Promise<void>
}

export const NO_KUBECTL = 'kubectl was not found'
const START_MS = 15_000
/** A socket's path may have 104 bytes on macOS. This leaves room for our folder and the socket's name. */
const LONGEST_TMPDIR = 70

/** Starts a `kubectl proxy` that lets only reads through. kubectl owns authentication, plugins included. */
export function startProxy(context: KubeContext, env: Environment, platform = process.platform): KubectlProxy {
  const args = [
    // The flag takes one file, and $KUBECONFIG a list.
    ...(context.origin && context.file.includes(delimiter) ? [] : [`--kubeconfig=${context.file}`]),
    // The file may have changed since its server was seen to be on loopback.
    ...(context.origin ? [`--server=${context.server}`] : []),
    // With --server, kubectl forgets the file's own.
    ...(context.serverName ? [`--tls-server-name=${context.serverName}`] : []),
    `--context=${context.name}`,
    'proxy',
    '--reject-methods=^(POST|PUT|PATCH|DELETE|CONNECT)$',
    ...(/\/\/[^/]+\/./.test(context.server) ? ['--append-server-path'] : [])
  ]
  const agent = new Agent({keepAlive: true, maxFreeSockets: 32})
  // kubectl only passes bytes on, and needs little spare heap. With several threads, Go wakes a second one for each line.
  const goRuntime = {GOMAXPROCS: '1', GOGC: '50'}
  const options = {env: {...(context.env ?? env), KUBECONFIG: context.file, ...goRuntime}, windowsHide: true}
  if (platform === 'win32') {
    // Node has no Unix sockets there. Other users could reach a port, so the path is a secret.
    // Windows ends a child that is not detached along with its parent.
    const prefix = `/${randomBytes(16).toString('hex')}`
    const child = spawn('kubectl', [...args, '--address=127.0.0.1', '--port=0', `--api-prefix=${prefix}/`], options)
    child.stdin.end()
    const endpoint = (address: string): Endpoint => ({agent, prefix, port: Number(address.split(':').pop())})
    return supervise(child, endpoint, () => {
      agent.destroy()
      child.kill('SIGKILL')
    })
  }
  const dir = mkdtempSync(join(Buffer.byteLength(tmpdir()) > LONGEST_TMPDIR ? '/tmp' : tmpdir(), 'flakegate-'))
  const socketPath = join(dir, 'kubectl')
  const argv = ['-c', watchdog, 'sh', dir, 'kubectl', ...args, `--unix-socket=${socketPath}`]
  const child = spawn('/bin/sh', argv, {...options, detached: true})
  return supervise(
    child,
    () => ({agent, prefix: '', socketPath}),
    () => {
      signalGroup(child.pid, 'SIGKILL')
      agent.destroy()
      rmSync(dir, {recursive: true, force: true})
    }
  )
}

function supervise(child: ChildProcess, toEndpoint: (address: string) => Endpoint, kill: () => void): KubectlProxy {
  let [stdout, stderr] = ['', '']
  let timer: NodeJS.Timeout | undefined
  let killed = false
  const killOnce = (): void => {
    clearTimeout(timer)
    if (!killed) kill()
    killed = true
  }
  const endpoint = new Promise<Endpoint>((resolve, reject) => {
    const fail = (message: string): void => reject(new ApiError('unreachable', message))
    timer = setTimeout(() => {
      reject(new ApiError('timed-out', 'kubectl proxy did not start in time'))
      killOnce()
    }, START_MS)
    child.stderr?.on('data', chunk => (stderr = `${stderr}${chunk}`.slice(-2000)))
    child.stdout?.on('data', chunk => {
      stdout = `${stdout}${chunk}`.slice(-2000)
      const address = /^Starting to serve on (.+)\n/m.exec(stdout)?.[1]
      if (!address) return
      clearTimeout(timer)
      resolve(toEndpoint(address.trim()))
    })
    child.on('error', error => fail(codeOf(error) === 'ENOENT' ? NO_KUBECTL : error.message))
    child.on('close', code => fail(code === 127 ? NO_KUBECTL : `kubectl proxy ended: ${shorten(stderr.trim(), 300)}`))
  })
  const ended = new Promise(resolve => child.on('exit', resolve).on('error', resolve)).then(killOnce)
  return {
    endpoint,
    ended,
    async stop() {
      killOnce()
      await ended
      for (const pipe of child.stdio) pipe?.destroy()
    }
  }
}
