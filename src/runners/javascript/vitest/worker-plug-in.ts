// Tells from inside a worker which test is running. Vitest passes that on with a timer, which never fires in a test that
// blocks its thread. A `beforeEach` would show in the user's reports, so this watches the worker's state.
import type {Status} from '../../../results/test.ts'
import * as events from '../events.ts'
import type {Task, WorkerState} from './api.ts'
import {describe} from './failure.ts'

const ENDINGS: Record<string, Status> = {pass: 'passed', fail: 'failed', skip: 'skipped'}
const running = new Set<Task>()

function titlesOf({name, suite, filepath}: Task): string[] {
  return filepath ? [] : [...(suite ? titlesOf(suite) : []), name]
}

function tell(task: Task, state: events.Progress): void {
  const test = {path: task.file?.filepath ?? '', label: task.file?.name, titles: titlesOf(task)}
  events.progress(task.id, state, test, task.result?.errors?.map(describe).join('\n\n'))
}

/** Vitest sets `current` to a test before it, and to its suite after it. */
function moveTo(current: Task | undefined): void {
  for (const task of running) {
    const ending = ENDINGS[task.result?.state ?? '']
    if (ending && running.delete(task)) tell(task, ending)
  }
  if (!current || current.tasks) return
  running.add(current)
  tell(current, 'began')
}

function watch(state: WorkerState): void {
  let {current} = state
  const set = (task: Task | undefined): void => {
    current = task
    try {
      moveTo(task)
    } catch {
      // A test may have replaced the file system, and must not fail for that.
    }
  }
  Object.defineProperty(state, 'current', {get: () => current, set, configurable: true, enumerable: true})
}

/** Node runs a module only once, but every `import()` of it calls its `then`. Each test file may have a new state. */
export function then(resolve: (exports: object) => void): void {
  watch((globalThis as {__vitest_worker__?: WorkerState}).__vitest_worker__ ?? {})
  resolve({})
}
