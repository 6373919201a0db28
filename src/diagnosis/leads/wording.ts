import {listAll, listSome} from '../../system/text.ts'
import type {Contrast} from '../contrast.ts'
import type {TimelineEntry} from '../entry.ts'
import type {TimedAttempt} from '../model.ts'

/** `Pod/web in shop on member1`. */
export function subjectOf({type, cluster, namespace, object, container}: TimelineEntry): string {
  if (cluster === undefined) return type === 'file' ? object : type === 'console' ? 'The console' : "The test's output"
  const where = `${object} ${namespace ? `in ${namespace} ` : ''}on ${cluster}`
  return type === 'node-log' && container === 'kubelet' ? `The kubelet of ${where}` : where
}

const howOften = (count: number): string => (count === 1 ? 'once' : count === 2 ? 'twice' : `${count} times`)

/** `attempts 1 and 2`. */
export function labelsOf(attempts: readonly TimedAttempt[]): string {
  const numbers = attempts.map(({label}) => label.replace('attempt ', ''))
  if (numbers.length === 1) return `attempt ${numbers[0]}`
  return `attempts ${numbers.length > 4 ? listSome(numbers) : listAll(numbers)}`
}

/** `in attempt 1, but not in attempt 2, which passed`. */
export function whenOf({failed: [first, ...others], passed, inPass, early}: Contrast): string {
  const again = others.length > 0 ? ` and again in ${labelsOf(others)}` : ''
  const seldom = inPass === 0 ? 'not' : `${passed.length > 1 ? 'at most' : 'only'} ${howOften(inPass)}`
  const against = passed.length > 0 ? `, but ${seldom} in ${labelsOf(passed)}, which passed` : ''
  return `${early ? 'just before' : 'in'} ${first.label}${again}${against}`
}

/** The same, after how often it happened if that is more than once. */
export function countedWhenOf(contrast: Contrast): string {
  return `${contrast.count > 1 ? `${howOften(contrast.count)} ` : ''}${whenOf(contrast)}`
}
