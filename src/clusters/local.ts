// What `kubeconfig: auto` may contact: servers on this machine, from the kubeconfig files that the step uses or wrote.
import {readdirSync, statSync} from 'node:fs'
import {BlockList, isIP} from 'node:net'
import {networkInterfaces} from 'node:os'
import {join} from 'node:path'
import {tolerating} from '../system/errors.ts'
import {tryReadText} from '../system/files.ts'
import type {KubeContext} from './kubeconfig.ts'

/** As Docker, Podman and nerdctl name theirs. Other bridges, such as `br0`, may lead to the machine's own network. */
const CONTAINER_BRIDGE = /^(?:br-[\da-f]{12}|(?:docker|(?:cni-)?podman|nerdctl)\d+)$/
const LARGEST_KUBECONFIG = 256 * 1024

type Interfaces = Readonly<Record<string, readonly {readonly cidr: string | null}[] | undefined>>

/** k3d writes 0.0.0.0, which leads to loopback too. */
export function isOnLoopback({server, proxied}: KubeContext): boolean {
  return !proxied && /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(server).hostname)
}

/** This machine's address on the container bridge whose network holds `host`, if there is one. */
export function bridgeTo(host: string, interfaces: Interfaces): string | undefined {
  const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4')
  const bridges = Object.entries(interfaces).flatMap(([name, all = []]) => (CONTAINER_BRIDGE.test(name) ? all : []))
  for (const {cidr} of isIP(host) === 0 ? [] : bridges) {
    const [address, bits] = cidr?.split('/') ?? []
    // Every interface has the link-local network.
    if (!address || /^(?:fe80:|169\.254\.)/.test(address)) continue
    const network = new BlockList()
    network.addSubnet(address, Number(bits), familyOf(address))
    if (network.check(host, familyOf(host))) return address
  }
  return undefined
}

export function isOnBridge({server, proxied}: KubeContext, interfaces: Interfaces): boolean {
  return !proxied && bridgeTo(new URL(server).hostname.replace(/[[\]]/g, ''), interfaces) !== undefined
}

export function isLocal(context: KubeContext): boolean {
  return isOnLoopback(context) || isOnBridge(context, tolerating(networkInterfaces) ?? {})
}

/** Finds the kubeconfig files that were written since a time. */
export class NewKubeconfigs {
  /** A folder may be full of other files, so each version of one is read only once. */
  readonly #checked = new Map<string, {readonly changedAt: number; readonly isKubeconfig: boolean}>()

  constructor(private readonly since: number) {}

  find(folder: string): string[] {
    const files = (tolerating(() => readdirSync(folder)) ?? []).map(name => join(folder, name))
    return files.filter(file => {
      const stats = tolerating(() => statSync(file))
      if (!stats?.isFile() || stats.ctimeMs < this.since || stats.size > LARGEST_KUBECONFIG) return false
      if (this.#checked.get(file)?.changedAt !== stats.ctimeMs) {
        const isKubeconfig = /^contexts:|"contexts":/m.test(tryReadText(file) ?? '')
        this.#checked.set(file, {changedAt: stats.ctimeMs, isKubeconfig})
      }
      return this.#checked.get(file)?.isKubeconfig
    })
  }
}
