import {once} from 'node:events'
import {createServer} from 'node:net'
import {join} from 'node:path'
import {startAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'

/** Cancels the action once a test has connected to `$WAIT_PORT` on loopback, where it waits for an answer. */
export async function cancelWhileWaiting(workspace, inputs, env) {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const more = {WAIT_PORT: `${server.address().port}`, RUN_LOG: join(folder(), 'ran.log')}
  const action = await startAction(workspace, inputs, {env: {...env, ...more}})
  const [socket] = await Promise.race([once(server, 'connection'), action.done.then(() => [])])
  socket?.on('error', () => {})
  action.child.kill('SIGTERM')
  const run = await action.done
  socket?.destroy()
  server.close()
  return run
}
