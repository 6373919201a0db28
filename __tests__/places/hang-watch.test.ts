import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {expect, it} from 'vitest'
import {HangWatch} from '../../src/places/hang-watch.ts'
import {LiveEvents} from '../../src/places/live-events.ts'
import {signalGroup} from '../../src/system/process.ts'
import {folder} from '../support/folders.ts'

// As a Go test binary does, it dies of SIGQUIT at once, and its child lives on.
it.runIf(process.platform === 'linux')('ends what a hung test had started, though its launch ends first', async () => {
  const cwd = folder()
  const script = `require('child_process').spawn('sleep', ['300'], {stdio: 'inherit'}); process.on('SIGQUIT', () => process.exit(2)); console.log()`
  const binary = spawn(process.execPath, ['-e', script], {argv0: 'a.test', cwd, detached: true})
  try {
    const events = new LiveEvents(undefined, () => true)
    const watch = new HangWatch({
      ...{events, cwd, root: cwd, folder: cwd, env: {}, language: 'go', log: {info() {}}},
      limit: {leastMs: 0, isOverdue: async () => true},
      beforeStop: async () => {}
    })
    // Its output stays open for as long as the child lives.
    const closed = once(binary, 'close')
    await once(binary.stdout, 'data')
    watch.onStart(binary.pid)
    events.tell({event: 'test', key: 'a', test: {suite: 'a', classname: 'a', name: 'TestA', group: 'a'}})
    events.tell({event: 'began', key: 'a'})
    await watch.during(once(binary, 'exit'))
    await closed
    expect(watch.findings().hangs).toMatchObject([{test: {name: 'TestA'}}])
  } finally {
    signalGroup(binary.pid, 'SIGKILL')
  }
})
