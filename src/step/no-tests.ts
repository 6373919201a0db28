// When a script that has run no test may pass.
import {resolve} from 'node:path'
import {assess, type Invocation} from '../gate/invocation.ts'
import type {Call} from '../places/catch/server.ts'
import {hasRun} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import {tryReadScript} from '../system/files.ts'
import {argvOf, cwdOf} from '../system/process-tree.ts'
import {hasPipefail, languageOf} from '../system/shell.ts'
import type {Step} from './invocation.ts'

/** For a script that exited with 0. Without pipefail, `make e2e | tee log` does so after a failed set-up too. */
export async function hiddenByPipe(step: Step, script: string, caught: readonly Invocation[]): Promise<Problem[]> {
  const {shell, allowEmpty} = step.settings
  if (allowEmpty || languageOf(shell) !== 'sh' || hasPipefail(shell)) return []
  if (caught.some(one => assess(one).blocks || one.state.ledger.some(hasRun))) return []
  const hides =
    (await import('./script-shape.ts')).hasUncheckedPipe(script) && (await step.records.facts())?.hasBaseline
  return hides ? [{kind: 'no-tests', code: 'hidden-by-pipe'}] : []
}

/**
 * Whether a script above the runner tests for this exit code, as in `pytest || [ $? = 5 ]`. One that drops every code,
 * as `|| true` and a pipe do, has not said that it expects no tests.
 */
export function scriptExpects(code: number, {ancestors, cwd}: Call, root: string): boolean {
  const ours = ancestors.findIndex(({pid}) => pid === process.pid)
  const above = ancestors.slice(0, Math.max(0, ours))
  const words = above.flatMap(({pid}) => argvOf(pid))
  // A script may have left the folder that it was started from.
  const folders = [cwd, root, ...above.flatMap(({pid}) => cwdOf(pid) ?? [])]
  const scripts = words.flatMap(word => folders.flatMap(folder => tryReadScript(resolve(folder, word)) ?? []))
  const comparison = new RegExp(`(?: =|==|!=|-eq|-ne) ?["']?${code}\\b|(?:^|\\||;;|\\bin) {0,9}${code} ?[|)]`, 'm')
  return [words.join(' '), ...scripts].some(text => /\$\?|PIPESTATUS|LASTEXITCODE/.test(text) && comparison.test(text))
}
