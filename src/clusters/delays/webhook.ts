// Controllers in a cluster's pods pass no proxy of ours. An admission webhook that answers late holds their writes.
import {spawn} from 'node:child_process'
import {randomBytes} from 'node:crypto'
import {once} from 'node:events'
import {mkdtempSync, writeFileSync} from 'node:fs'
import type {IncomingMessage, ServerResponse} from 'node:http'
import {createServer} from 'node:https'
import type {AddressInfo} from 'node:net'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {json, text} from 'node:stream/consumers'
import {messageOf} from '../../system/errors.ts'
import {captureProcess, describeExit, type Environment, succeeded} from '../../system/process.ts'
import {firstLine} from '../../system/text.ts'
import type {KubeContext} from '../kubeconfig.ts'
import type {Authority} from './certificate.ts'
import {findRoute} from './route.ts'
import type {Traffic} from './traffic.ts'
import watchdog from './webhook-watchdog.sh?raw'

interface WebhookOptions {
  readonly env: Environment
  readonly authority: Authority
  readonly traffic: () => Traffic
}

interface Review {
  readonly request: {
    readonly uid: string
    readonly name?: string
    readonly resource: {readonly resource: string}
    readonly subResource?: string
  }
}

const KIND = 'validatingwebhookconfiguration'
const LABELS = {'app.kubernetes.io/managed-by': 'flakegate'}
/** The most that Kubernetes allows. It then goes on without the answer. */
const LONGEST_HOLD_SECONDS = 30
/** How long a server may take to begin calling a webhook. */
const PROBE_MS = 10_000

export class Webhook {
  readonly #name = `flakegate-delays-${randomBytes(4).toString('hex')}`
  readonly #server = createServer((request, response) =>
    this.#review(request, response).catch(() => response.destroy())
  )
  /** The paths at which the API server has asked about our probe. */
  readonly #probed = new Set<string | undefined>()
  #remove: (() => Promise<string | undefined>) | undefined

  constructor(
    private readonly context: KubeContext,
    private readonly options: WebhookOptions
  ) {}

  /** Resolves once every write passes through it. Call `close` even if it rejects. */
  async install(): Promise<void> {
    const {file, name, server, serverName} = this.context
    // With a copy, the webhook can be removed whatever the tests do to the file.
    const config = await this.#run(['kubectl', 'config', 'view', '--flatten', '--minify', `--context=${name}`], {file})
    const dir = mkdtempSync(join(tmpdir(), 'flakegate-webhook-'))
    const kubectl = [
      'kubectl',
      `--kubeconfig=${join(dir, 'config')}`,
      `--cache-dir=${dir}`,
      // The file may have changed since its server was seen to be local.
      `--server=${server}`,
      ...(serverName ? [`--tls-server-name=${serverName}`] : []),
      '--request-timeout=30s'
    ]
    this.#remove = this.#startWatchdog(dir, [...kubectl, 'delete', KIND, this.#name, '--ignore-not-found'])
    writeFileSync(join(dir, 'config'), config)

    const query = 'jsonpath={.items[*].endpoints[*].addresses[*]}'
    const slices = ['endpointslices', '--namespace=default', '--selector=kubernetes.io/service-name=kubernetes']
    const addresses = (await this.#run([...kubectl, 'get', ...slices, '-o', query])).split(' ')
    const route = await findRoute({url: server, addresses}, args => this.#run(['docker', ...args]))
    const {authority} = this.options
    this.#server.setSecureContext({key: authority.key, cert: authority.issue({name: this.#name, host: route.host})})
    await once(this.#server.listen(0, route.listen), 'listening')
    const origin = `https://${route.host}:${(this.#server.address() as AddressInfo).port}`

    // Behind a firewall each write would wait for its time-out, so at first only the probe is sent here.
    await this.#register(kubectl, origin, {timeoutSeconds: 3, objectSelector: {matchLabels: {[this.#name]: 'probe'}}})
    await this.#register(kubectl, origin, {timeoutSeconds: LONGEST_HOLD_SECONDS, objectSelector: {}})
  }

  /** Gives a warning if the webhook may still be in the cluster. */
  async close(): Promise<string | undefined> {
    const failure = await this.#remove?.()
    this.#server.close().closeAllConnections()
    if (!failure) return undefined
    const fix = `It lets every write through. If the cluster still exists, run: kubectl delete ${KIND} ${this.#name}`
    return `The webhook for delays could not be removed from ${this.context.name} (${failure}). ${fix}`
  }

  async #register(kubectl: readonly string[], origin: string, reach: object): Promise<void> {
    const path = `/${randomBytes(16).toString('hex')}`
    const webhook = {
      name: 'delays.flakegate.invalid',
      clientConfig: {url: origin + path, caBundle: btoa(this.options.authority.certificate)},
      rules: [{operations: ['CREATE', 'UPDATE', 'DELETE'], apiGroups: ['*'], apiVersions: ['*'], resources: ['*/*']}],
      failurePolicy: 'Ignore',
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
      ...reach
    }
    const configuration = {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: {name: this.#name, labels: LABELS},
      webhooks: [webhook]
    }
    await this.#run([...kubectl, 'apply', '--server-side', '--validate=false', '-f', '-'], {input: configuration})
    const probe = {apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: this.#name, labels: {[this.#name]: 'probe'}}}
    const create = [...kubectl, 'create', '--raw', '/api/v1/namespaces/default/configmaps?dryRun=All', '-f', '-']
    for (const deadline = Date.now() + PROBE_MS; !this.#probed.has(path); ) {
      if (Date.now() > deadline) throw new Error(`its API server cannot reach this machine at ${origin}`)
      await this.#run(create, {input: probe})
    }
  }

  async #review(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const {uid, name, resource, subResource} = ((await json(incoming)) as Review).request
    const path = incoming.url?.split('?')[0]
    const written = subResource ? `${resource.resource}/${subResource}` : resource.resource
    if (name === this.#name) this.#probed.add(path)
    else if (this.#probed.has(path)) await this.options.traffic().hold({kind: 'write', resource: written})
    const answer = {apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response: {uid, allowed: true}}
    response.setHeader('content-type', 'application/json').end(JSON.stringify(answer))
  }

  /** Gives the function that has it remove the webhook now, and tells what went wrong. */
  #startWatchdog(dir: string, remove: readonly string[]): () => Promise<string | undefined> {
    const child = spawn('/bin/sh', ['-c', watchdog, 'sh', dir, ...remove], {
      env: this.options.env,
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore']
    })
    const failure = Promise.all([once(child, 'exit'), text(child.stdout)]).then(
      ([[code], said]) => (code === 0 ? undefined : firstLine(said) || 'kubectl was stopped'),
      messageOf
    )
    return () => {
      child.stdin.destroy()
      return failure
    }
  }

  async #run(argv: readonly string[], {input, file}: {input?: object; file?: string} = {}): Promise<string> {
    const env = {...this.options.env, KUBECONFIG: file}
    const request = {argv, cwd: tmpdir(), env, input: JSON.stringify(input), timeoutMs: 60_000}
    const {exit, stdout, stderr} = await captureProcess(request)
    if (succeeded(exit)) return stdout
    throw new Error(stderr.trim().split('\n').pop() || `${argv[0]} ${describeExit(exit)}`)
  }
}
