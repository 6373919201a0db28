import type {KubeObject} from '../objects.ts'
import type {RecordedCluster} from '../recorded-cluster.ts'
import type {LogAnswer, LogCursor} from './cursor.ts'
import {instancesOf} from './instances.ts'
import type {LogLocation} from './rotation.ts'

export interface LogAddress extends LogLocation {
  readonly podPath: string
  readonly uid?: string
  readonly container: string
  /** It was running before the recorder was, and may have days of log. */
  readonly old: boolean
}

export interface LogQuery {
  readonly signal: AbortSignal
  readonly previous?: boolean
  readonly follow?: boolean
  onOpen?(): void
  onText?(text: string): void
}

const OLD_LINES = 10_000
/** A followed log may be quiet for any time. */
const LONGEST_TIMER_MS = 2 ** 31 - 1

/** The requests for one instance's log. */
export class LogSource {
  constructor(
    private readonly cluster: RecordedCluster,
    private readonly address: LogAddress
  ) {}

  /** The log API, which goes by name, and so may answer for the instance's successor. */
  async readApi(cursor: LogCursor, answer: LogAnswer, request: LogQuery): Promise<void> {
    const {signal, previous, follow, onOpen, onText} = request
    const {podPath, container, old, file} = this.address
    const tail = old && !cursor.since
    const query = [
      `timestamps=true&container=${encodeURIComponent(container)}`,
      follow && 'follow=true',
      previous && 'previous=true',
      cursor.since && `sinceTime=${cursor.since}`,
      tail && `tailLines=${OLD_LINES}`
    ]
    const askedAt = Date.now()
    let tailed = !tail
    await this.cluster.connection.stream({
      path: `${podPath}/log?${query.filter(Boolean).join('&')}`,
      signal,
      ...(follow && {silenceMs: LONGEST_TIMER_MS}),
      onOpen,
      onText: text => {
        answer.push(text)
        onText?.(text)
        if (tailed || cursor.lines < OLD_LINES) return
        tailed = true
        // A followed log may reach that length later.
        if (cursor.time > askedAt + 1000) return
        const detail = `The pod is older than the recording, so its log starts at most ${OLD_LINES} lines before it.`
        this.cluster.writer.omissions.add({kind: 'over-budget', what: `${file}: earlier lines`, detail})
      }
    })
  }

  /** The instance's current file on the node. False if that cannot be had. */
  async readFile(answer: LogAnswer, signal: AbortSignal): Promise<boolean> {
    const {nodeFiles, nodeFolder, restart} = this.address
    if (!(await nodeFiles.list(nodeFolder, signal))?.includes(`${restart}.log`)) return false
    const reading = nodeFiles.read(`${nodeFolder}/${restart}.log`, signal, text => answer.push(text))
    return reading.then(
      () => true,
      () => false
    )
  }

  /** Whether the log API's answer is about this instance. The watch may be behind. */
  async isNamed({previous}: {previous: boolean}, signal: AbortSignal): Promise<boolean> {
    const {podPath, uid, container, restart, nodeFiles, nodeFolder} = this.address
    const pod = await this.cluster.connection.json<KubeObject>(podPath, signal)
    if (pod.metadata.uid !== uid) return false
    const instances = instancesOf(pod).filter(it => it.container === container)
    const own = instances.find(it => it.restart === restart)
    if (previous) return own?.state === 'previous'
    if (instances.some(it => it.restart > restart)) return false
    // The status may be behind the kubelet, too.
    return !(await nodeFiles.list(nodeFolder, signal))?.some(name => Number.parseInt(name, 10) > restart)
  }
}
