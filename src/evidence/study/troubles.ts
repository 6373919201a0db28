import {join} from 'node:path'
import {type RecordFiles, readLog} from '../../clusters/files.ts'
import {subjectOf} from '../../clusters/layout.ts'
import {TROUBLE_KINDS} from '../../clusters/record.ts'
import type {TroublePeriod} from '../../diagnosis/leads/search.ts'

const LINE = /^(\S+) (began|ended|happened) (\S+) (\S+) (\S+) (.*)$/s
/** For a state that had not ended when the recording did. */
const ONGOING = Number.MAX_SAFE_INTEGER

/** The bad states in each cluster's leads.log, in the order in which they were noted. */
export function readTroubles({dir, files}: RecordFiles): TroublePeriod[] {
  const troubles: TroublePeriod[] = []
  const latest = new Map<string, {until?: number}>()
  for (const log of files.filter(file => /^[^/]+\/leads(\.part-\d+)?\.log$/.test(file))) {
    for (const line of readLog(join(dir, log))) {
      const [, at = '', verb, word, file = '', name, text = ''] = LINE.exec(line) ?? []
      const [subject, time, kind] = [subjectOf(file), Date.parse(at), TROUBLE_KINDS.find(known => known === word)]
      if (subject?.holds !== 'history' || !kind || Number.isNaN(time)) continue
      const {cluster, namespace, object} = subject
      const key = `${kind} ${cluster} ${namespace} ${object} ${name}`
      const last = latest.get(key)
      if (verb === 'ended') {
        if (last) last.until = time
      } else if (verb === 'began' && last?.until === time) {
        // The same state with a new message goes on from when it began.
        last.until = ONGOING
      } else {
        const container = name === '-' ? undefined : name
        const entry = {time, type: 'trouble' as const, cluster, namespace, object, container, text, file}
        const trouble = {kind, entry, until: verb === 'began' ? ONGOING : undefined}
        troubles.push(trouble)
        latest.set(key, trouble)
      }
    }
  }
  return troubles
}
