// gotestsum, started by its path. It starts `go test -json` through PATH, so that is the invocation, and gotestsum gets
// the first run's events and the gate's exit code.
import {basename} from 'node:path'
import type {ChildCatcher, ChildTools} from './catching.ts'

export function gotestsumByPath({hooks, judge}: ChildTools): ChildCatcher {
  const judged = new Set<number>()
  return {
    async take(call) {
      const [parent] = call.ancestors
      if (!parent || !basename(parent.program).startsWith('gotestsum') || basename(call.argv[0] ?? '') !== 'go')
        return false
      // With --rerun-fails it goes on to rerun what the gate has rerun already.
      if (judged.has(parent.pid)) call.pass(hooks.without(call.env))
      else {
        judged.add(parent.pid)
        await judge(call)
      }
      return true
    }
  }
}
