import {once} from 'node:events'
import {createServer} from 'node:net'

/**
 * A command that stays until it is killed. `started` settles once it runs, and `gone` once it has died.
 * With `stubborn`, only SIGKILL ends it.
 */
export async function startStall({stubborn = false} = {}) {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const started = once(server, 'connection').then(([socket]) => socket.on('error', () => {}).resume())
  const deaf = stubborn ? 'for (const s of ["SIGINT", "SIGTERM"]) process.on(s, () => {});' : ''
  return {
    command: `node -e '${deaf} net.connect(${server.address().port}, "127.0.0.1").resume()'`,
    started,
    gone: started.then(socket => new Promise(resolve => socket.on('close', resolve))).then(() => server.close()),
    /** Lets it end by itself. */
    release: () => started.then(socket => socket.end())
  }
}
