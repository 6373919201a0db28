import type {TimeWindow} from '../clusters/record.ts'
import type {Round} from '../results/round.ts'
import {roundFolder} from '../results/round-names.ts'
import {sum} from '../system/collections.ts'
import {withFile} from '../system/files.ts'
import {allot, sizeOf} from './files/budget.ts'
import {timesOf} from './files/excerpt.ts'
import type {EvidenceFolder} from './files/folder.ts'
import {type EvidenceFile, type OnOmission, unreadable} from './files/sources.ts'

export interface Copying {
  readonly folder: EvidenceFolder
  readonly budget: number
  readonly rounds: readonly Round[]
  /** When tests failed, the most important first. */
  readonly failures: readonly TimeWindow[]
  readonly onOmission: OnOmission
  readonly onError: (error: unknown) => void
}

const WEIGHTS = {console: 16, index: 16, failedAttempt: 8, cluster: 4, passedAttempt: 2}
/** Of the budget, so much is kept for files with nothing from the time of a failure. */
const FAR_SHARE = 0.15
/** Container logs count as this much farther away, since an object's history tells more for its size. */
const LOG_DISTANCE_FACTOR = 100

/** Redacts the sources into the evidence. If they do not fit, what is nearest the failures stays. */
export function copySources(sources: readonly EvidenceFile[], copying: Copying): void {
  const {folder, budget, failures, onOmission, onError} = copying
  const end = folder.bytes + budget
  /** Gives the bytes left out. A mask can be longer than its secret, so a copy that outgrows the room is made again. */
  function copy(source: EvidenceFile, share: number): number {
    const [before, room] = [folder.bytes, end - folder.bytes]
    const limit = Math.min(share, room)
    if (limit <= 0 && source.size > 0) return source.size
    const {lost} = folder.copy(source, limit, failures)
    const written = folder.bytes - before
    if (written <= Math.max(0, room)) return lost
    folder.removeLast(written)
    return folder.copy(source, Math.floor((limit * room) / written), failures).lost
  }
  for (const [source, share] of shareOut(sources, copying)) {
    try {
      const lost = copy(source, share)
      const detail = `${lost} of its ${source.size} bytes were left out. Raise \`evidence-limit\` to keep them.`
      if (lost > 0) onOmission({kind: 'over-budget', what: source.name, detail})
    } catch (error) {
      onOmission(unreadable(source.name, error))
      onError(error)
    }
  }
}

/** The bytes that each file may keep, the most important first. */
function shareOut(sources: readonly EvidenceFile[], {budget, rounds, failures}: Copying): [EvidenceFile, number][] {
  if (sizeOf(sources) <= budget) return sources.map(source => [source, source.size])
  const passed = new Set(
    rounds
      .filter(round => !round.failed)
      .map(({number, attempt = number, invocation}) => roundFolder({attempt, invocation}))
  )
  const claims = sources
    .map(source => ({...source, weight: weightOf(source, passed), distance: distanceOf(source, failures)}))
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
  return claims.map((claim, index) => [claim, shares[index] ?? 0])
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
