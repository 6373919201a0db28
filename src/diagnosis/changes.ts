// What a change to a Kubernetes object means, for any kind of object.
import type {FieldChange} from '../clusters/record.ts'
import type {Level, TimelineEntry} from './entry.ts'

const BAD_VALUE = /^(?:Fail|Err|Degraded|Unhealthy|Unknown|Lost|OOMKilled|Evicted|Crash|ImagePull|Invalid)|Error$/
const GOOD_PHASE = /^(?:Running|Ready|Active|Available|Bound|Healthy)$/
const EARLY_PHASE = /^(?:Pending|Provisioning|Creating|Initiali[sz]ing|NotReady)$/
const PHASE = /^status\.(?:phase|state|status|health\.status)$/
const CONDITION = /^status\.conditions\[(\w+)\]\.status$/
const BAD_CONDITION = /Degraded|Fail|Error|Stalled|Pressure|Unavailable|Disruption/
/** What the API server and the usual controllers write as a matter of course. */
const BOOKKEEPING =
  /^(?:status\b|metadata\.(?:generation|finalizers|ownerReferences|deletion)|spec\.nodeName$|metadata\.annotations\["deployment\.kubernetes\.io)/

export const isBadValue = (value: unknown): boolean => typeof value === 'string' && BAD_VALUE.test(value)
export const isPhase = ({path}: FieldChange): boolean => PHASE.test(path)

/** The field that shows an object getting worse, if one does. A phase says more than a condition. */
export function setbackIn({changes = []}: TimelineEntry): FieldChange | undefined {
  const wentBack = ({before, after}: FieldChange): boolean =>
    isBadValue(after) || (GOOD_PHASE.test(`${before}`) && EARLY_PHASE.test(`${after}`))
  const turnedBad = ({path, before, after}: FieldChange): boolean => {
    const type = CONDITION.exec(path)?.[1]
    if (type === undefined || type === 'Progressing' || type === 'Reconciling') return false
    return BAD_CONDITION.test(type) ? after === 'True' : before === 'True' && after !== undefined
  }
  if (changes.some(({after}) => after === 'PodCompleted' || after === 'Succeeded')) return undefined
  return changes.find(change => isPhase(change) && wentBack(change)) ?? changes.find(turnedBad)
}

export function levelOfChange(entry: TimelineEntry): Level {
  if (entry.containers?.some(({exitCode, reason}) => exitCode || isBadValue(reason))) return 'error'
  const setback = setbackIn(entry)
  return setback ? (isPhase(setback) ? 'error' : 'warning') : 'info'
}

/** The fields that say what the object should be, as against how it is. */
export function intentIn({changes = []}: TimelineEntry): FieldChange[] {
  return changes.filter(({path}) => !BOOKKEEPING.test(path))
}

/** Controllers keep these up to date by themselves. */
export const isDerived = ({kind}: {readonly kind: string}): boolean =>
  /^(?:Endpoints|EndpointSlice|Lease|ReplicaSet|ControllerRevision|Event)$/.test(kind)

export const isCreation = ({text, changes}: TimelineEntry): boolean => !changes && text.startsWith('created')

export function isDeletion({text, changes}: TimelineEntry): boolean {
  if (!changes) return text.startsWith('deleted')
  return changes.some(({path, before}) => path === 'metadata.deletionTimestamp' && before === undefined)
}
