import type {TimeWindow} from '../clusters/record.ts'
import type {Round} from '../results/round.ts'
import {roundFolder} from '../results/round-names.ts'
import {sum} from '../system/collections.ts'
import {withFile} from '../system/files.ts'
import {allot, sizeOf} from './files/budget.ts'
import {timesOf} from './files/excerpt.ts'
import type {EvidenceFile} from './files/sources.ts'

export interface Share {
  readonly source: EvidenceFile
  readonly share: number
}

const WEIGHTS = {console: 16, index: 16, failedAttempt: 8, cluster: 4, passedAttempt: 2}
/** Of the budget, so much is kept for files with nothing from the time of a failure. */
const FAR_SHARE = 0.15
/** Container logs count as this much farther away, since an object's history tells more for its size. */
const LOG_DISTANCE_FACTOR = 100

/** The bytes that each file may keep, the most important first. */
export function shareOut(
  sources: readonly EvidenceFile[],
  budget: number,
  rounds: readonly Round[],
  failures: readonly TimeWindow[]
): Share[] {
  if (sizeOf(sources) <= budget) return sources.map(source => ({source, share: source.size}))
  const passed = new Set(
    rounds
      .filter(round => !round.failed)
      .map(({number, attempt = number, invocation}) => roundFolder({attempt, invocation}))
  )
  const claims = sources
    .map(source => ({
      source,
      size: source.size,
      weight: weightOf(source, passed),
      distance: distanceOf(source, failures)
    }))
    .sort((a, b) => a.distance - b.distance || b.weight - a.weight)
  const near = claims.filter(({distance}) => distance === 0)
  const far = claims.slice(near.length)
  const shares = allot(near, budget - Math.min(sizeOf(far), Math.floor(budget * FAR_SHARE)))
  let left = budget - sum(shares)
  for (const claim of far) {
    const [share = 0] = allot([claim], left)
    shares.push(share)
    left -= share
  }
  return claims.map(({source}, index) => ({source, share: shares[index] ?? 0}))
}

/** A file about a whole cluster, such as leads.log. */
const isIndex = ({name}: EvidenceFile): boolean => /^clusters\/[^/]+\/[^/]+$/.test(name)

function weightOf(source: EvidenceFile, passed: ReadonlySet<string>): number {
  const [top = '', kind] = source.name.split('/', 2)
  if (top === 'clusters') return isIndex(source) ? WEIGHTS.index : WEIGHTS.cluster
  if (passed.has(top)) return WEIGHTS.passedAttempt
  return kind === 'console.log' ? WEIGHTS.console : WEIGHTS.failedAttempt
}

/** How far the lines of a cluster's file are from the nearest failure, in milliseconds. */
function distanceOf(source: EvidenceFile, failures: readonly TimeWindow[]): number {
  const {name, path, size} = source
  if (!/^clusters\/.*\.log$/.test(name) || isIndex(source) || failures.length === 0) return 0
  const times = withFile(path, fd => timesOf(fd, size))
  if (!times) return 0
  const distances = failures.map(({from, to}) => Math.max(0, from - times.to, times.from - to))
  return Math.min(...distances) * (name.includes('/logs/') ? LOG_DISTANCE_FACTOR : 1)
}
