// The history of a large organisation: 20,000 flaky specs in 32 shards, each on 8 versions, with 500 runs a day for a year.
import {createHash} from 'node:crypto'
import {commitOf, DAY, recordingOf, times} from '../__tests__/support/recordings.ts'
import {age} from '../src/history/ageing.ts'
import {timeOf} from '../src/history/calendar.ts'
import {fold} from '../src/history/fold.ts'
import {batchOf} from '../src/history/recording.ts'
import {emptyStore} from '../src/history/store-text.ts'
import {testKey} from '../src/history/stored-names.ts'

export const [TESTS, SHARDS, VERSIONS, RUNS_A_DAY, DAYS] = [20_000, 32, 8, 500, 365]
export const SUITE = 'Cluster e2e suite'
const START = Date.now() - DAYS * DAY

const random = (...seed) => createHash('md5').update(seed.join()).digest().readUInt32BE() / 2 ** 32
const letters = number => number.toString(20).replace(/./g, digit => 'ghijklmnopqrstuvwxyz'[Number.parseInt(digit, 20)])
export const specs = times(TESTS, index => {
  const name = `[sig-storage] Volumes of kind ${letters(index)} when the node restarts should mount again and keep their data`
  const [id, file] = [`${SUITE}::${name}`, `test/e2e/storage/${letters(index >> 4)}_test.go`]
  const message = `Timed out waiting for the volume ${letters(index)}, which is not attached to its node yet`
  return {id, key: testKey(id), suite: SUITE, classname: SUITE, name, file, message, rerunSeconds: 61.5}
})
export const shards = times(SHARDS, shard => specs.filter((_, index) => index % SHARDS === shard))
/** How often each spec has flaked in `yearOfRuns`. */
export const flakes = new Map(specs.map(spec => [spec, 0]))

// What a job makes of each spec's flake. Runs are put together from these, which is many times quicker than from results.
const {
  runs: [model],
  ids
} = batchOf([recordingOf({flaky: specs})], Date.now())
const outcomes = new Map(specs.map((spec, index) => [spec, model.outcomes[index]]))

/** By job: the keys of the specs that have flaked since its last run on the default branch. */
const flakedOfLate = new Map()

/** Every run has one flake. To save time, only each job's first run lists all its 624 passes; later ones list those that end a streak. */
function runNumber(serial) {
  const shard = shards[serial % SHARDS]
  const first = serial < TESTS
  const spec = shard[first ? Math.floor(serial / SHARDS) : Math.floor(random(serial) * shard.length)]
  const pullRequest = !first && serial % 5 < 3 ? 10_000 + (serial >> 6) : undefined
  flakes.set(spec, flakes.get(spec) + 1)
  const job = serial % (SHARDS * VERSIONS)
  const passed = serial === job ? shard.map(({key}) => key) : (flakedOfLate.get(job) ?? [])
  flakedOfLate.set(job, [...(pullRequest ? passed : []), spec.key])
  return {
    key: `${serial}`.padStart(10, 'k'),
    at: timeOf(START + (serial / RUNS_A_DAY) * DAY),
    label: `e2e (v1.3${Math.floor(serial / SHARDS) % VERSIONS}, shard ${serial % SHARDS})`,
    commit: commitOf(serial),
    tested: pullRequest && 'f'.repeat(12),
    branch: pullRequest ? `change-${pullRequest}` : 'main',
    pullRequest,
    onDefault: !pullRequest || undefined,
    runId: 20_000_000_000 + serial,
    artifactId: 4_000_000_000 + serial,
    repository: model.repository,
    outcomes: [outcomes.get(spec)],
    passed: passed.join(' ')
  }
}

/** Folded in two halves, so that the second meets a store that has been aged. */
export function yearOfRuns() {
  const [content, half] = [emptyStore(), (DAYS * RUNS_A_DAY) / 2]
  for (const start of [0, half]) {
    fold(content, {runs: times(half, index => runNumber(start + index)), ids})
    age(content)
  }
  return content
}
