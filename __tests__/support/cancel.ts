import {join} from 'node:path'
import {startAction} from './bundle.ts'
import {folder} from './folders.ts'

/** Cancels the action once it has printed `sign`. Gives the tests that its result names as running then. */
export async function runningWhenCancelled({workspace, inputs, env}, sign) {
  const {child, printed, done} = await startAction(workspace, inputs, {env: {...env, RUN_LOG: join(folder(), 'log')}})
  await printed(sign)
  child.kill('SIGINT')
  return (await done).result.problems.find(({kind}) => kind === 'cancelled').running
}
