// Answers envtest-server.sh: each API server that is about to start gets a proxy on its port, and another port.
import {once} from 'node:events'
import {readFileSync, rmSync, writeFileSync} from 'node:fs'
import {type AddressInfo, createServer} from 'node:net'
import {join, resolve} from 'node:path'
import {flagValues, splitArguments} from '../../command/flags.ts'
import {messageOf} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import type {Environment} from '../../system/process.ts'
import {isAlive} from '../../system/process-tree.ts'
import {ServerWrapper} from '../envtest-wrapper.ts'
import {pause} from '../waits.ts'
import type {Authority} from './certificate.ts'
import {startProxy} from './proxy.ts'
import type {Traffic} from './traffic.ts'

const LOOK_MS = 50

export class EnvtestProxies {
  readonly #wrapper = new ServerWrapper()
  readonly #closing = new AbortController()
  /** By port, with the process id of its server. */
  readonly #running = new Map<number, {readonly pid: number; stop(): void}>()
  readonly #serving: Promise<void>
  /** Whether the tests have started any server. */
  used = false

  constructor(
    private readonly authority: Authority,
    private readonly traffic: () => Traffic,
    private readonly log: Log
  ) {
    this.#serving = this.#serve()
  }

  variables(env: Environment): Environment {
    return {...this.#wrapper.hook(env), FLAKEGATE_PROXIES: this.#wrapper.private}
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await this.#serving
    for (const port of this.#running.keys()) this.#stop(port)
    this.#wrapper.close()
  }

  async #serve(): Promise<void> {
    const {signal} = this.#closing
    while (!signal.aborted) {
      for (const [port, {pid}] of this.#running) if (!isAlive(pid)) this.#stop(port)
      for (const name of this.#wrapper.filesEndingIn('.ask')) {
        const file = join(this.#wrapper.private, name)
        await this.#answer(file, Number.parseInt(name, 10)).catch(error => {
          const fix = "Delays need controller-runtime 0.9 or later, and envtest's own certificates."
          this.log.warn(`An API server of envtest runs without delays (${messageOf(error)}). ${fix}`)
        })
        rmSync(file, {force: true})
      }
      await pause(LOOK_MS, signal)
    }
  }

  #stop(port: number): void {
    this.#running.get(port)?.stop()
    this.#running.delete(port)
  }

  async #answer(file: string, pid: number): Promise<void> {
    const [cwd = '', ...words] = readFileSync(file, 'utf8').split('\0')
    const flag = (name: string): string | undefined =>
      flagValues(splitArguments(words, {takesValue: other => other === name}), name).at(-1)
    const read = (name: string, inCertDir?: string): Buffer => {
      const path = flag(name) ?? (inCertDir && join(flag('cert-dir') ?? '', inCertDir))
      if (!path) throw new Error(`it has no --${name}`)
      return readFileSync(resolve(cwd, path))
    }
    const tls = {
      cert: read('tls-cert-file', 'apiserver.crt'),
      key: read('tls-private-key-file', 'apiserver.key'),
      ca: read('client-ca-file')
    }
    const host = flag('bind-address') ?? '127.0.0.1'
    const [port, serverPort] = [Number(flag('secure-port')), await freePort(host)]
    const {authority, traffic} = this
    // envtest starts a slow server again on the same port, and does not wait for the first to end.
    this.#stop(port)
    this.#running.set(port, {pid, stop: await startProxy({host, port, serverPort, tls, authority, traffic})})
    this.used = true
    const authorities = file.replace(/ask$/, 'crt')
    writeFileSync(authorities, `${tls.ca}\n${authority.certificate}`)
    writeFileSync(file.replace(/ask$/, 'answer'), `${serverPort}\n${authorities}\n`)
  }
}

async function freePort(host: string): Promise<number> {
  const server = createServer()
  await once(server.listen(0, host), 'listening')
  const {port} = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}
