// The entries of the timeline. The failure page's script imports this, so it must not lead to Node's modules.
import type {ClusterEntry} from '../clusters/record.ts'

/** From routine to grave. `suspect` is a line that speaks of trouble, though its level does not. */
export const LEVELS = ['info', 'suspect', 'warning', 'error', 'fatal'] as const
export type Level = (typeof LEVELS)[number]

/** One thing that happened: in a cluster, in a `logs` file, on the console, in a test's output or on the machine. */
export interface TimelineEntry extends Omit<ClusterEntry, 'type' | 'cluster'> {
  readonly type: ClusterEntry['type'] | 'trouble' | 'file' | 'console' | 'output' | 'machine'
  /** Where it is set, `file` lies in `clusters/`. */
  readonly cluster?: string
}

export function pathOf({cluster, file}: Pick<TimelineEntry, 'cluster' | 'file'>): string {
  return cluster === undefined ? file : `clusters/${file}`
}

/** Tells one object from every other. */
export function objectKeyOf(entry: Pick<TimelineEntry, 'cluster' | 'namespace' | 'object'>): string {
  const {cluster, namespace, object} = entry
  return `${cluster ? `${cluster} ` : ''}${namespace ? `${namespace} ` : ''}${object}`
}

export function isLogLine({type}: Pick<TimelineEntry, 'type'>): boolean {
  return type === 'log' || type === 'node-log' || type === 'file' || type === 'console' || type === 'output'
}
