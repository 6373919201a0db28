// Runs in each test file's process. What Node has yet to send when that exits is lost, which can be every test.
import {appendFileSync} from 'node:fs'
import {join} from 'node:path'
import {tolerating} from '../../../system/errors.ts'

declare const SETTINGS: {readonly dir: string}

const rest = process.env.NODE_OPTIONS?.replace(/ ?--require "[^"]*flakegate-exit-plug-in\.cjs"/, '')
if (rest) process.env.NODE_OPTIONS = rest
else delete process.env.NODE_OPTIONS

const [, path] = process.argv
// The reporter may have to end this process.
tolerating(() => appendFileSync(join(SETTINGS.dir, 'pids.txt'), `${process.pid} ${path}\n`))
process.on('exit', () => {
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = 200
  const {stack = ''} = new Error()
  Error.stackTraceLimit = limit
  const inAfterHook = / after \(node:internal\/test_runner\//.test(stack)
  // With --test-force-exit, Node itself is the caller.
  const isForced = /at process\.exit .{0,200}\n.{0,200}node:internal\/test_runner\//.test(stack)
  if (path && /node:internal\/test_runner\/test:/.test(stack) && !isForced)
    appendFileSync(join(SETTINGS.dir, 'exits.txt'), `${inAfterHook ? 'after ' : ''}${path}\n`)
})
