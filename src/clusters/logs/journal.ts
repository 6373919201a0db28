import {stamp} from '../files.ts'
import type {KubeContext} from '../kubeconfig.ts'

const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec'
const JOURNAL = /^([A-Z][a-z]{2}) ([ \d]\d) (\d\d:\d\d:\d\d)(\.\d+)? (.*)$/s
const KLOG = /\b[IWEF](\d\d)(\d\d) (\d\d:\d\d:\d\d)(\.\d+) /
const LOCAL_HOST =
  /^(127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|0\.0\.0\.0$|\[(::1?\]|f[cd])|[^.[]+$|.*\.internal$)/

/** Puts an RFC 3339 time before a line of the journal or of klog. Those have no year, and klog's are in the node's `zone`. */
export function stampJournalLine(line: string, now: number, zone = 'Z'): string {
  const [journal, klog] = [JOURNAL.exec(line), KLOG.exec(line)]
  const date = (month: number, day: number, clock: string, zone = 'Z'): string => {
    const inYear = (year: number): string =>
      `${year}-${`${month}`.padStart(2, '0')}-${`${day}`.padStart(2, '0')}T${clock}${zone}`
    const year = new Date(now).getUTCFullYear()
    // A node's zone may be up to a day ahead, and so in the next year already.
    return [year + 1, year].map(inYear).find(text => Date.parse(text) <= now + 86_400_000) ?? inYear(year - 1)
  }
  if (journal) {
    const [, month = '', day, clock, fraction, text] = journal
    const exact = fraction ?? (klog?.[3] === clock ? klog?.[4] : '')
    return `${date(MONTHS.indexOf(month) / 3 + 1, Number(day), `${clock}${exact}`)} ${text}`
  }
  return klog?.index === 0 ? `${date(Number(klog[1]), Number(klog[2]), `${klog[3]}${klog[4]}`, zone)} ${line}` : line
}

/** The zone, such as `+02:00`, in which the last of these klog lines was written at or soon before `writtenBy`. */
export function zoneOfKlog(lines: readonly string[], writtenBy: number): string {
  const last = lines.findLast(line => KLOG.exec(line)?.index === 0) ?? ''
  const ahead = Date.parse(stampJournalLine(last, writtenBy).split(' ', 1)[0] ?? '') - writtenBy
  // Zones are whole quarters of an hour, and two clocks may differ by a minute.
  const minutes = Math.ceil((ahead / 60_000 - 1) / 15) * 15
  if (!minutes || Math.abs(minutes) > 14 * 60) return 'Z'
  return `${minutes < 0 ? '-' : '+'}${stamp(Math.abs(minutes) * 60_000).slice(11, 16)}`
}

/** What kind calls this cluster, if it is one of this machine's. Nodes know it even if the context was renamed. */
export function kindClusterName(
  contexts: readonly Pick<KubeContext, 'name' | 'server'>[],
  providerIds: readonly (string | undefined)[]
): string | undefined {
  // A kind cluster elsewhere may share its name with one here that the user did not name.
  if (!contexts.some(({server}) => LOCAL_HOST.test(new URL(server).hostname))) return undefined
  const names = providerIds.some(Boolean)
    ? providerIds.map(id => /^kind:\/\/[^/]+\/([^/]+)\//.exec(id ?? '')?.[1])
    : contexts.map(({name}) => /^kind-(.+)$/.exec(name)?.[1])
  return names.find(name => name && /^[a-z0-9][\w.-]*$/i.test(name))
}
