/** One file of the record. */
export interface RecordFile {
  readonly bytes: number
  /** The times of its first and last content. */
  readonly first: number
  readonly last: number
  /** The size of the whole log that it is a part of. */
  readonly logBytes: number
}

/** Recent files may matter to a failure that is yet to come, but count as this much farther from it than from a past one. */
const PRESENT_HANDICAP_MS = 30_000

/**
 * Picks the files to give up for `excess` bytes: those longest before a failure, weighted by the size of their log,
 * so that one chatty container cannot push out the history of everything else. Logs under `smallBytes` weigh the same.
 */
export function chooseEvictions<T extends RecordFile>(
  files: readonly T[],
  {excess, failures, now, smallBytes}: {excess: number; failures: readonly number[]; now: number; smallBytes: number}
): T[] {
  const cost = ({first, last, logBytes}: RecordFile): number => {
    const distances = failures.filter(time => time >= first).map(time => time - last)
    const distance = Math.min(now - last + (failures.length > 0 ? PRESENT_HANDICAP_MS : 0), ...distances)
    return (Math.max(distance, 0) + 1000) * Math.max(logBytes, smallBytes)
  }
  // The sort is stable, so of two equal parts the earlier goes first.
  const ranked = files.map(file => ({file, cost: cost(file)})).sort((a, b) => b.cost - a.cost)
  const chosen: T[] = []
  let freed = 0
  for (const {file} of ranked) {
    if (freed >= excess) break
    chosen.push(file)
    freed += file.bytes
  }
  return chosen
}
