import {setFlagsFromString} from 'node:v8'
import {groupBy} from '../system/collections.ts'
import {ClusterRecorder} from './cluster-recorder.ts'
import {ContextFinder} from './contexts.ts'
import {AUTO} from './hint.ts'
import {clusterFolder} from './layout.ts'
import {createFollowSlots, type Kernel, thisKernel} from './logs/follow-slots.ts'
import type {Recorder, RecorderOptions} from './recording.ts'
import {pause, scope, TIMING, type Timing, within} from './waits.ts'
import {RecordWriter} from './writer.ts'

const NONE_FOUND =
  '`kubeconfig: auto` found no cluster on this machine. If the tests use one, name its kubeconfig file there.'
/** A kill loses at most this much of the record. */
const FLUSH_MS = 500

/**
 * A steady trickle of changes and lines makes V8 grow its young generation to over 100 MiB, which recording has no use
 * for. A later V8 may lack these flags, and would print an error.
 */
function keepHeapSmall(small: boolean): void {
  if (Number.parseInt(process.versions.v8, 10) > 13) return
  setFlagsFromString(`--semi-space-growth-factor=${small ? 1 : 2}`)
  // The old generation would double between two collections. Zero is V8's own choice.
  setFlagsFromString(`--heap-growing-percent=${small ? 25 : 0}`)
  // For so little garbage at a time, waking other threads costs more than they save.
  setFlagsFromString(small ? '--no-parallel-scavenge' : '--parallel-scavenge')
}

/** Starts recording, and waits a bounded time for the first listing of each cluster. Never throws. */
export async function startRecorder(
  options: RecorderOptions,
  timing: Timing = TIMING,
  kernel: Kernel = thisKernel()
): Promise<Recorder> {
  const writer = new RecordWriter(options.dir, options.limitBytes, options.log)
  const finder = new ContextFinder(options)
  const stopping = scope()
  const {signal} = stopping
  const byAddress = new Map<string, ClusterRecorder>()
  const byUid = new Map<string, ClusterRecorder>()
  const clusters = new Set<ClusterRecorder>()
  const folders: string[] = []
  const said = new Set<string>()
  /** The tests wait for a cluster only once. */
  const slow = new Set<string>()
  const closing: Promise<void>[] = []
  let faults: readonly string[] = []
  let hasRemote = false
  let scanning = Promise.resolve()

  const once = (level: 'warn' | 'notice') => (topic: string, message: string) => {
    if (!said.has(topic)) options.log[level](message)
    said.add(topic)
  }
  const [warn, notice] = [once('warn'), once('notice')]

  function claim(cluster: ClusterRecorder, uid: string): boolean {
    const owner = byUid.get(uid) ?? cluster
    byUid.set(uid, owner)
    if (owner === cluster) return true
    for (const [address, other] of byAddress) if (other === cluster) byAddress.set(address, owner)
    release(cluster)
    void scan()
    return false
  }

  function release(cluster: ClusterRecorder): void {
    for (const index of [byAddress, byUid]) for (const [key, other] of index) if (other === cluster) index.delete(key)
    clusters.delete(cluster)
    closing.push(cluster.stop())
  }

  const followSlots = createFollowSlots(kernel)
  const recording = {options, writer, timing, followSlots, signal, warn, notice}

  /** One at a time, so that an older view of the files never replaces a newer one. */
  function scan(): Promise<void> {
    scanning = scanning.then(async () => {
      const found = await finder.scan()
      if (signal.aborted) return
      faults = found.faults
      hasRemote ||= found.remote.length > 0
      for (const {name, server, file} of found.remote) {
        const why = `${server} is not reached on loopback or on a container bridge of this machine`
        const fix = `To record it, add ${file} to \`kubeconfig\`.`
        notice(server, `The cluster ${name} is not recorded, since ${why}. ${fix}`)
      }
      for (const [address, contexts] of groupBy(found.contexts, context => context.address)) {
        if (byAddress.has(address)) continue
        if (options.watch && folders.length === 0) keepHeapSmall(true)
        const name = clusterFolder(contexts[0]?.name ?? '', folders)
        const cluster = new ClusterRecorder(name, contexts, recording, {claim, release})
        folders.push(name)
        clusters.add(cluster)
        byAddress.set(address, cluster)
      }
      for (const cluster of clusters) cluster.use(found.contexts.filter(it => byAddress.get(it.address) === cluster))
    })
    return scanning
  }

  async function keepScanning(): Promise<void> {
    for (let due = 0; !signal.aborted; ) {
      await pause(finder.auto ? timing.scan / 5 : timing.scan, signal)
      const began = Date.now()
      if (began < due && !finder.hasNews()) continue
      await scan()
      // A glob over a large tree must not become the recorder's main cost.
      due = began + Math.min(Math.max(timing.scan, (Date.now() - began) * 20), 10_000)
    }
  }

  async function attach(): Promise<void> {
    await within(timing.request, scan())
    const late = new Set([...clusters].filter(({name}) => !slow.has(name)))
    await within(timing.start, Promise.all([...late].map(cluster => cluster.attach().then(() => late.delete(cluster)))))
    for (const {name} of late) {
      slow.add(name)
      const detail = 'The tests started before it was complete, so their first changes may be missing.'
      writer.omissions.add({kind: 'timed-out', what: `${name}: the first listing`, detail})
    }
    // Two addresses that turned out to be one cluster are joined by a scan that may still be under way.
    await within(timing.request, scanning)
  }

  async function withEach(read: (cluster: ClusterRecorder, deadline: AbortSignal) => Promise<void>): Promise<void> {
    const deadline = scope(signal)
    await within(timing.snapshot, Promise.allSettled([...clusters].map(cluster => read(cluster, deadline.signal))))
    deadline.abort()
  }

  function reportFaults(): void {
    const noContext = `No context in the kubeconfig matches ${options.contexts.join(', ') || '*'}. Check \`contexts\`.`
    for (const fault of finder.named && folders.length === 0 && faults.length === 0 ? [noContext] : faults) {
      warn(fault, fault)
      const what = `kubeconfig: ${fault.split(/\. (?=Fix|Check)/)[0]}`
      writer.omissions.add({kind: 'unreachable', what, detail: fault})
    }
  }

  const flusher = setInterval(() => writer.flush(), FLUSH_MS).unref()
  await attach()
  for (const cluster of clusters) cluster.health.report()
  writer.flush()
  if (options.watch) void keepScanning()

  return {
    async watch(caller) {
      if (signal.aborted || !options.watch) return {}
      finder.add(caller)
      await attach()
      return signal.aborted ? {} : finder.hookEnvtest(caller.env)
    },
    async snapshot(attempt, invocation) {
      if (signal.aborted) return
      const time = Date.now()
      writer.markFailure(time)
      await within(timing.request, scan())
      reportFaults()
      if (finder.auto && folders.length === 0 && !hasRemote) notice(AUTO, NONE_FOUND)
      await Promise.all([...clusters].map(cluster => cluster.snapshot({attempt, invocation}, time)))
      writer.flush()
    },
    catchUp: time => withEach((cluster, deadline) => cluster.catchUp(time, deadline)),
    async stop({drain} = {drain: false}) {
      if (signal.aborted) return
      if (drain) await withEach((cluster, deadline) => cluster.drain(deadline))
      // This learns the credentials in a file of the last moment, and which clusters were deleted on purpose.
      await within(1000, scan())
      closing.push(...[...clusters].map(cluster => cluster.stop()))
      stopping.abort()
      clearInterval(flusher)
      await within(1000, Promise.all(closing))
      finder.close()
      if (options.watch && folders.length === 0) reportFaults()
      else if (options.watch) keepHeapSmall(false)
      writer.flush()
    }
  }
}
