import type {Problem} from '../../junit/model.ts'
import type {Driver, Execution, Launch} from '../runner.ts'

const PASSED_THROUGH: Problem = {
  kind: 'incomplete-run',
  message:
    'The script passes "$@" to several test commands, and a failure stopped its first run before the last of them. ' +
    'A rerun selects nothing there, so their tests never ran. Give each command a step of its own.'
}

/** Blocks when a rerun starts the runner more often than the first run did, which a failure must have stopped. */
export function countingStarts<L extends Launch>(
  driver: Driver<L>,
  count: (launch: L, execution: Execution<L>) => Promise<number> | number
): Driver<L> {
  let first = 0
  return {
    first: dir => driver.first(dir),
    again: (work, dir) => driver.again(work, dir),
    reproduce: driver.reproduce?.bind(driver),
    async observe(execution) {
      const seen = await driver.observe(execution)
      const starts = execution.launch ? await count(execution.launch, execution) : 0
      if (!execution.work) first = starts
      return first > 0 && starts > first ? {...seen, problems: [...seen.problems, PASSED_THROUGH]} : seen
    }
  }
}
