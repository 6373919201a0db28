import {once} from 'node:events'
import {createServer} from 'node:net'
import {expect, it, onTestFinished} from 'vitest'
import {runProcess} from '../../src/system/process.ts'
import {folder} from '../support/folders.ts'

it.skipIf(process.platform === 'win32')('ends the servers of a stopped command, in any process group', async () => {
  const listener = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => listener.close())
  await once(listener, 'listening')
  const cwd = folder({
    'server.cjs': `require('node:net').connect(${listener.address().port}, '127.0.0.1').resume()`,
    'suite.cjs': `require('node:child_process').fork('server.cjs', {detached: true, stdio: 'ignore'})`
  })
  const stop = new AbortController()
  const exit = runProcess({argv: [process.execPath, 'suite.cjs'], cwd, env: {}, signal: stop.signal})
  const [server] = await once(listener, 'connection')
  onTestFinished(() => server.destroy())
  const hungUp = once(server.resume(), 'close')

  stop.abort()
  expect(await exit).toEqual({kind: 'cancelled'})
  await expect(hungUp).resolves.toEqual([false])
})
