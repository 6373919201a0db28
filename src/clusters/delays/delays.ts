// Makes the API servers of the tests slow at chosen points: envtest's by a proxy, and a local cluster's by a webhook.
import type {Delay} from '../../results/recipe.ts'
import {groupBy} from '../../system/collections.ts'
import {messageOf, UsageError} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import type {Environment} from '../../system/process.ts'
import {ContextFinder} from '../contexts.ts'
import {AUTO} from '../hint.ts'
import type {KubeContext} from '../kubeconfig.ts'
import type {Caller} from '../recording.ts'
import {Authority} from './certificate.ts'
import {EnvtestProxies} from './proxies.ts'
import {type Trace, Traffic} from './traffic.ts'
import {Webhook} from './webhook.ts'

export interface DelayOptions extends Caller {
  readonly log: Log
  /** As the input `contexts`: only these get a webhook. */
  readonly contexts?: readonly string[]
}

export interface Delays {
  /** What to add to a launch's environment. The next `set` also looks for the clusters that this caller would use. */
  variables(caller: Caller): Environment
  /** For the next round. It begins a new trace, and puts the webhook into local clusters that lack it. */
  set(delays: readonly Delay[]): Promise<void>
  trace(testBegan?: number): Trace
  close(): Promise<void>
}

export async function openDelays({env, cwd, log, contexts = []}: DelayOptions): Promise<Delays> {
  if (process.platform === 'win32') throw new UsageError('Delays need Linux or macOS. On Windows, use WSL.')
  const authority = new Authority()
  let traffic = new Traffic()
  const proxies = new EnvtestProxies(authority, () => traffic, log)
  // A script may have made its clusters by now.
  const stepBegan = performance.timeOrigin
  const finder = new ContextFinder({kubeconfig: [AUTO], contexts, env, cwd, log, onSecret: () => {}}, stepBegan)
  /** By server and user, since a cluster that is made again has new credentials. Undefined where none could be put. */
  const webhooks = new Map<string, Webhook | undefined>()

  /** A second webhook in a cluster would double each delay, so its users are tried only until one may add it. */
  async function addWebhook(users: readonly KubeContext[]): Promise<void> {
    for (const context of users) {
      if (users.some(({access}) => webhooks.get(access))) return
      if (webhooks.has(context.access)) continue
      const webhook = new Webhook(context, {env: context.env ?? env, authority, traffic: () => traffic})
      webhooks.set(context.access, webhook)
      await webhook.install().catch(error => {
        const needs = 'That needs kubectl, the right to add admission webhooks, and a route back to this machine.'
        log.warn(`Writes to the cluster ${context.name} cannot be delayed: ${messageOf(error)}. ${needs}`)
        webhooks.set(context.access, undefined)
        return webhook.close()
      })
    }
  }

  async function removeWebhooks(): Promise<void> {
    const closing = [...webhooks.values()].map(webhook => webhook?.close())
    webhooks.clear()
    for (const warning of await Promise.all(closing)) if (warning) log.warn(warning)
  }

  return {
    variables(caller) {
      finder.add(caller)
      return proxies.variables(caller.env)
    },
    async set(delays) {
      // Tests that start their own server have nothing to do with a cluster that happens to be on this machine.
      if (proxies.used) await removeWebhooks()
      else
        await Promise.all([...groupBy((await finder.scan()).contexts, ({address}) => address).values()].map(addWebhook))
      traffic = new Traffic(delays)
    },
    trace: testBegan => ({...traffic.trace(testBegan), reached: proxies.used || [...webhooks.values()].some(Boolean)}),
    async close() {
      await Promise.all([proxies.close(), removeWebhooks()])
    }
  }
}
