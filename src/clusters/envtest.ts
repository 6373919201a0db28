// envtest writes no kubeconfig. Our wrapper adds a token and an audit log for the recorder, and says where the server will listen.

import {randomBytes} from 'node:crypto'
import {readFileSync, writeFileSync} from 'node:fs'
import {delimiter, dirname, join, resolve} from 'node:path'
import {remembering} from '../system/collections.ts'
import type {Environment} from '../system/process.ts'
import {argvOf, isAlive} from '../system/process-tree.ts'
import {ServerWrapper} from './envtest-wrapper.ts'
import {type KubeContext, parseKubeconfig} from './kubeconfig.ts'
import {isOnLoopback} from './local.ts'
import {AUDIT_POLICY} from './requests.ts'

/** The API servers that the tests start with envtest. */
export class EnvtestServers extends ServerWrapper {
  readonly token = randomBytes(24).toString('hex')
  /** By the file that announced each. Undefined for one that has ended, or is not on loopback. */
  readonly #servers = new Map<string, KubeContext | undefined>()
  /** Those that servers were started in. */
  readonly #folders: string[] = []

  constructor(private readonly env: Environment) {
    super()
    writeFileSync(join(this.private, 'token.csv'), `${this.token},flakegate,flakegate,system:masters\n`)
    writeFileSync(join(this.private, 'audit.json'), AUDIT_POLICY)
  }

  /** The servers that run now. */
  contexts(): KubeContext[] {
    return this.filesEndingIn('.server').flatMap(name => {
      // One that came and went between two looks is still given once, so that the record can say so.
      if (!this.#servers.has(name)) this.#servers.set(name, this.#contextOf(name))
      else if (!isAlive(Number.parseInt(name, 10))) this.#servers.set(name, undefined)
      return this.#servers.get(name) ?? []
    })
  }

  hasNews(): boolean {
    return this.filesEndingIn('.server').some(name => !this.#servers.has(name))
  }

  /** The folder's name, with as many of its parents as tell it from the earlier ones: `v1`, and then `apps-v1`. */
  readonly #nameOf = remembering((folder: string) => {
    const parts = folder.split('/')
    const endings = parts.map((_, index) => parts.slice(-1 - index).join('/'))
    const own = endings.find(ending => !this.#folders.some(other => other.endsWith(`/${ending}`))) ?? folder
    this.#folders.push(folder)
    return own.replaceAll('/', '-')
  })

  #contextOf(announcement: string): KubeContext | undefined {
    const path = join(this.private, announcement)
    const [address = '', port, real = '', cwd = '', parent] = readFileSync(path, 'utf8').split('\0')
    // Go runs a package's tests in its folder.
    const name = `envtest-${this.#nameOf(cwd)}${parallelSuffix(argvOf(Number(parent)))}`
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
    const auditLog = path.replace(/server$/, 'audit')
    // A later server may get the same port.
    return context && isOnLoopback(context) ? {...context, address: path, origin: 'envtest', env, auditLog} : undefined
  }
}

/** `-p2` for the second of Ginkgo's parallel processes, each of which may start a server for its own specs. */
function parallelSuffix(argv: readonly string[]): string {
  const command = argv.join(' ')
  const number = / --?ginkgo\.parallel\.(?:process|node)[= ](\d+)/.exec(command)?.[1]
  const total = / --?ginkgo\.parallel\.total[= ](\d+)/.exec(command)?.[1]
  return number && Number(total) > 1 ? `-p${number}` : ''
}
