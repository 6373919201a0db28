import {existsSync, readdirSync, renameSync} from 'node:fs'
import {join} from 'node:path'
import {groupBy} from '../system/collections.ts'
import {sizeOf} from './files/budget.ts'
import type {EvidenceFolder} from './files/folder.ts'
import {scrub} from './files/scrub.ts'
import type {Source, Vetting} from './files/sources.ts'
import type {Plan, Staging} from './staging.ts'

export interface Moving {
  readonly staging: Staging
  readonly folder: EvidenceFolder
  readonly budget: number
  readonly vetting: Vetting
}

/** Where everything fits, redacts each cluster's record in place and moves it. Gives the sources that are left to copy. */
export function moveClusters(sources: readonly Source[], {staging, folder, budget, vetting}: Moving): Source[] {
  let spare = budget - sizeOf(sources)
  const byCluster = groupBy(sources, ({name}) => /^clusters\/([^/]+)\//.exec(name)?.[1])
  return [...byCluster].flatMap(([cluster, raw]) => {
    if (cluster === undefined || spare < 0) return raw
    const clean: Source[] = []
    try {
      for (const source of raw) clean.push(scrub(source, vetting))
    } catch {
      // Copying meets the same trouble, and tells of it file by file.
      return [...clean, ...raw.slice(clean.length)]
    }
    // A mask can be longer than its secret.
    spare -= sizeOf(clean) - sizeOf(raw)
    return spare >= 0 && folder.takeOver(join(staging.clusters, cluster), `clusters/${cluster}`, clean) ? [] : clean
  })
}

/** Undoes the moves of a process that died before it had sealed the rest. */
export function moveClustersBack(staging: Staging, {dir}: Plan): void {
  const moved = join(dir, 'clusters')
  for (const cluster of existsSync(moved) ? readdirSync(moved) : []) {
    if (!existsSync(join(staging.clusters, cluster))) renameSync(join(moved, cluster), join(staging.clusters, cluster))
  }
}
