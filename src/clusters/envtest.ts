// envtest starts an API server of its own, and writes no kubeconfig. It does let a variable name the server's program.
// Ours is a script that adds a token for the recorder, says where the server will listen, and then becomes the server.

import {spawn} from 'node:child_process'
import {randomBytes} from 'node:crypto'
import {
  accessSync,
  chmodSync,
  constants,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync
} from 'node:fs'
import {tmpdir} from 'node:os'
import {basename, delimiter, dirname, join, resolve} from 'node:path'
import {codeOf, tolerating} from '../system/errors.ts'
import type {Environment} from '../system/process.ts'
import {quoteWords} from '../system/text.ts'
import serverScript from './envtest-server.sh?raw'
import {isOnLoopback, type KubeContext, parseKubeconfig} from './kubeconfig.ts'

const HOOK = 'TEST_ASSET_KUBE_APISERVER'

/** The API servers that the tests start with envtest. */
export class EnvtestServers {
  readonly token = randomBytes(24).toString('hex')
  readonly #dir = mkdtempSync(join(tmpdir(), 'flakegate-envtest-'))
  readonly #private = join(this.#dir, 'private')
  /** Its standard input closes however this process ends. */
  readonly #cleaner = spawn('/bin/sh', ['-c', 'read -r _; rm -rf "$0"', this.#dir], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore']
  }).on('error', () => {})
  /** Our scripts, by the program that each stands for. */
  readonly #scripts = new Map<string, string>()
  /** By the file that announced each. Undefined for one that has ended, or is not on loopback. */
  readonly #servers = new Map<string, KubeContext | undefined>()

  constructor(private readonly env: Environment) {
    this.#cleaner.unref()
    // Tests may run as another user, who must still be able to start the script.
    chmodSync(this.#dir, 0o711)
    mkdirSync(this.#private, {mode: 0o700})
    writeFileSync(join(this.#private, 'token.csv'), `${this.token},flakegate,flakegate,system:masters\n`)
  }

  /** What to add to `env`. Nothing where the script could not be sure to find the real program. */
  hook(env: Environment, platform = process.platform): Environment {
    const real = env[HOOK] ?? ''
    if (dirname(real) === this.#dir) return {}
    const besideEtcd = platform === 'linux' && !env.TEST_ASSET_ETCD
    if (!real && !env.KUBEBUILDER_ASSETS && !besideEtcd) return {}
    let script = this.#scripts.get(real)
    if (!script) {
      script = join(this.#dir, `kube-apiserver-${this.#scripts.size + 1}`)
      writeFileSync(
        script,
        `#!/bin/sh\nreal=${quoteWords([real])} private=${quoteWords([this.#private])}\n${serverScript}`
      )
      chmodSync(script, 0o755)
      // This fails on a file system that is mounted noexec.
      accessSync(script, constants.X_OK)
      this.#scripts.set(real, script)
    }
    return {[HOOK]: script}
  }

  /** The servers that run now. */
  contexts(): KubeContext[] {
    return this.#announcements().flatMap(name => {
      // One that came and went between two looks is still given once, so that the record can say so.
      if (!this.#servers.has(name)) this.#servers.set(name, this.#contextOf(name))
      else if (!isRunning(Number.parseInt(name, 10))) this.#servers.set(name, undefined)
      return this.#servers.get(name) ?? []
    })
  }

  hasNews(): boolean {
    return this.#announcements().some(name => !this.#servers.has(name))
  }

  close(): void {
    rmSync(this.#dir, {recursive: true, force: true})
    this.#cleaner.stdin.destroy()
  }

  #announcements(): string[] {
    // A test may have emptied the folder for temporary files.
    return (tolerating(() => readdirSync(this.#private)) ?? []).filter(name => name.endsWith('.server'))
  }

  #contextOf(announcement: string): KubeContext | undefined {
    const path = join(this.#private, announcement)
    const [address = '', port, real = '', cwd = ''] = readFileSync(path, 'utf8').split('\0')
    // Go runs a package's tests in its folder.
    const name = `envtest-${basename(cwd)}`
    const server = `https://${address.includes(':') ? `[${address}]` : address}:${port}`
    const text = JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      contexts: [{name, context: {cluster: name, user: name}}],
      // envtest keeps its certificate authority in memory. The token is good for nothing but these servers.
      clusters: [{name, cluster: {server, 'insecure-skip-tls-verify': true}}],
      users: [{name, user: {token: this.token}}]
    })
    const file = `${path}.json`
    writeFileSync(file, text)
    const [context] = parseKubeconfig(file, text).contexts
    // envtest's programs come with a kubectl.
    const env = {...this.env, PATH: [this.env.PATH, resolve(cwd, dirname(real))].filter(Boolean).join(delimiter)}
    // A later server may get the same port.
    return context && isOnLoopback(context) ? {...context, address: path, origin: 'envtest', env} : undefined
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}
