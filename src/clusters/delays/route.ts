// How an API server reaches this machine. A tunnel puts a shared cluster on loopback too, and that must get no route.
import {isIPv4} from 'node:net'
import {networkInterfaces} from 'node:os'
import {bridgeTo} from '../local.ts'

interface Route {
  readonly listen: string
  readonly host: string
}

interface Server {
  /** As the kubeconfig has it. */
  readonly url: string
  /** Those that it gives as its own. */
  readonly addresses: readonly string[]
}

/** What `docker inspect` says of a container. */
interface NetworkSettings {
  readonly Ports?: Record<string, readonly {readonly HostPort: string}[] | null>
  readonly Networks?: Record<string, {readonly IPAddress: string; readonly IPPrefixLen: number}>
}

/** Gives the output of `docker` with these arguments. */
type Docker = (args: readonly string[]) => Promise<string>

const LOOPBACK = {listen: '127.0.0.1', host: '127.0.0.1'}

export async function findRoute(
  server: Server,
  docker: Docker,
  interfaces = networkInterfaces(),
  platform = process.platform
): Promise<Route> {
  const addresses = server.addresses.filter(Boolean)
  if (Object.values(interfaces).some(own => own?.some(({address}) => addresses.includes(address)))) return LOOPBACK
  const [bridge] = addresses.filter(isIPv4).flatMap(address => bridgeTo(address, interfaces) ?? [])
  if (bridge) return {listen: bridge, host: bridge}
  // A server that listens only on loopback names no address.
  if (platform === 'linux' && addresses.length === 0) return LOOPBACK
  // Elsewhere containers run in a virtual machine, which gives that name to this machine's loopback.
  if (platform !== 'linux' && (await isInContainer(server, docker).catch(() => false)))
    return {...LOOPBACK, host: 'host.docker.internal'}
  const where = addresses[0] ?? 'an unknown address'
  throw new Error(`its API server, at ${where}, is neither on this machine nor on a container bridge`)
}

/** Whether a container publishes the server's port, and is on one network with it, as k3d's load balancer is. */
async function isInContainer({url, addresses}: Server, docker: Docker): Promise<boolean> {
  const ids = (await docker(['ps', '--quiet'])).trim().split('\n')
  const containers: {readonly NetworkSettings: NetworkSettings}[] = JSON.parse(await docker(['inspect', ...ids]))
  return containers.some(({NetworkSettings: {Ports = {}, Networks = {}}}) => {
    const publishes = Object.values(Ports).some(bound => bound?.some(({HostPort}) => HostPort === new URL(url).port))
    const docker0 = Object.values(Networks).map(({IPAddress, IPPrefixLen}) => ({cidr: `${IPAddress}/${IPPrefixLen}`}))
    return publishes && addresses.some(address => bridgeTo(address, {docker0}))
  })
}
