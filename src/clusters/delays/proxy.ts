// Stands where envtest expects its API server, and passes everything on. No body is parsed.
import {once} from 'node:events'
import type {IncomingMessage, OutgoingHttpHeaders} from 'node:http'
import {createSecureServer, type Http2ServerRequest, type Http2ServerResponse} from 'node:http2'
import {Agent, request as send} from 'node:https'
import type {Socket} from 'node:net'
import {type Duplex, pipeline, type Readable, type Writable} from 'node:stream'
import {setTimeout as sleep} from 'node:timers/promises'
import {type ConnectionOptions, connect, type TLSSocket} from 'node:tls'
import {Authority} from './certificate.ts'
import {TOGETHER, type Traffic, usesOf} from './traffic.ts'

export interface ProxyOptions {
  readonly host: string
  readonly port: number
  /** Where the real server listens, on the same host. */
  readonly serverPort: number
  /** The real server's own certificate and key, and the authorities of its clients. */
  readonly tls: {readonly cert: Buffer; readonly key: Buffer; readonly ca: Buffer}
  /** One that the real server trusts too. */
  readonly authority: Authority
  readonly traffic: () => Traffic
}

/** They describe one connection, and HTTP/2 forbids them. */
const CONNECTION_HEADERS = ['connection', 'keep-alive', 'transfer-encoding', 'upgrade', 'proxy-connection']
/** Well under the 90 s after which the API server closes a connection that is not in use. */
const IDLE_MS = 30_000

/** Gives the function that stops it. */
export async function startProxy(options: ProxyOptions): Promise<() => void> {
  const {host, port, serverPort, tls, authority, traffic} = options
  const agent = new Agent({keepAlive: true, timeout: IDLE_MS})
  const untrusted = new Authority()
  const sockets = new Set<Socket>()
  const clients = new Map<string, ConnectionOptions>()

  /** A client's key cannot be passed on, so it gets a certificate of ours that is worth as much as its own. */
  function connectionAs(socket: TLSSocket): ConnectionOptions {
    // Its port was just chosen by us, and its certificate's authority exists only in the suite's memory.
    const server = {host, port: serverPort, rejectUnauthorized: false}
    const {subject, fingerprint256} = socket.getPeerCertificate() ?? {}
    if (!subject) return server
    const issuer = socket.authorized ? authority : untrusted
    const client = clients.get(fingerprint256) ?? {
      ...server,
      key: issuer.key,
      cert: issuer.issue({name: String(subject.CN ?? ''), groups: [subject.O ?? []].flat()})
    }
    clients.set(fingerprint256, client)
    return client
  }

  function pass(request: Http2ServerRequest, response: Http2ServerResponse): void {
    const {method, url: path} = request
    const uses = usesOf(method, path)
    const target = {...connectionAs(request.socket as TLSSocket), agent, method, path}
    const forward = (): void => {
      // Node takes a raw list too, which keeps repeated headers apart, such as impersonated groups.
      const headers = http1Headers(request) as unknown as OutgoingHttpHeaders
      const outgoing = send({...target, headers}, answer => {
        const kept = Object.entries(answer.headersDistinct).filter(([name]) => !CONNECTION_HEADERS.includes(name))
        response.writeHead(answer.statusCode ?? 500, Object.fromEntries(kept))
        // A watch counts as open once its headers have come. HTTP/2 has sent them already.
        if (request.httpVersionMajor === 1) response.write('')
        const {answer: watch} = uses
        if (watch) lag(answer, response, () => traffic().delayMs(watch))
        else answer.on('error', breakOff).pipe(response)
      })
      outgoing.on('error', () => response.headersSent || breakOff())
      response.on('close', () => outgoing.destroy())
      request.pipe(outgoing)
    }
    const breakOff = (): unknown => response.destroy(new Error('The API server went away.'))
    let cancelled = false
    response.on('close', () => (cancelled = true))
    // A watch that stays silent belongs in the trace too.
    if (uses.answer) traffic().delayMs(uses.answer)
    Promise.resolve(uses.request && traffic().hold(uses.request))
      .then(() => cancelled || forward())
      .catch(breakOff)
  }

  /** For WebSockets, exec and port-forward. */
  function tunnel(request: IncomingMessage, client: Duplex, head: Buffer): void {
    const server = connect(connectionAs(request.socket as TLSSocket))
    const headers = request.rawHeaders.map((text, at) => (at % 2 === 0 ? `${text}: ` : `${text}\r\n`))
    server.write(`${request.method} ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`, 'latin1')
    server.write(head)
    pipeline(client, server, client, () => {})
  }

  const proxy = createSecureServer(
    // Node's default of 10 MB for a connection refuses requests while a large list is on its way.
    {...tls, requestCert: true, rejectUnauthorized: false, allowHTTP1: true, maxSessionMemory: 4096},
    pass
  )
  proxy.on('upgrade', tunnel)
  proxy.on('connection', (socket: Socket) => sockets.add(socket.on('close', () => sockets.delete(socket))))
  await once(proxy.listen(port, host), 'listening')
  return () => {
    proxy.close()
    agent.destroy()
    for (const socket of sockets) socket.destroy()
  }
}

function http1Headers({rawHeaders, httpVersionMajor, authority, headers, stream}: Http2ServerRequest): string[] {
  if (httpVersionMajor === 1) return rawHeaders
  const plain = rawHeaders.filter((_, at) => !rawHeaders[at - (at % 2)]?.startsWith(':'))
  const hasUnknownLength = !stream.endAfterHeaders && headers['content-length'] === undefined
  return ['host', authority, ...plain, ...(hasUnknownLength ? ['transfer-encoding', 'chunked'] : [])]
}

/**
 * Passes each piece on in order, at least `lagMs` late. Pieces that come close together leave at once,
 * so that a controller also meets several changes in one cycle.
 */
function lag(from: Readable, to: Writable, lagMs: () => number): void {
  let queue = Promise.resolve()
  let due = 0
  const later = (action: () => void): void => {
    const time = due
    queue = queue.then(async () => {
      const left = time - performance.now()
      if (left > 0) await sleep(left, undefined, {ref: false})
      action()
    })
  }
  from.on('data', piece => {
    const [now, ms] = [performance.now(), lagMs()]
    if (due < now + ms) due = now + ms * (1 + TOGETHER)
    later(() => to.write(piece))
  })
  from.on('end', () => later(() => to.end()))
  from.on('error', error => later(() => to.destroy(error)))
}
