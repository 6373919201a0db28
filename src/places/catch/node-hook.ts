// dist/node-hook.cjs, which NODE_OPTIONS loads into the script's Node programs. If the program is a test runner, it
// starts the client instead. It runs in the user's Node, which may be old, and before every program, so it loads little.
// biome-ignore-all lint/style/useNodejsImportProtocol: Node 12 does not know `node:`
const {existsSync, readFileSync} = require('fs') as typeof import('node:fs')

/** Task runners drop variables that they do not know, but they keep PATH. */
function findHooks(): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(':'), process.env.FLAKEGATE_EXEC ?? '']
  const homes = folders.filter(path => /\/flakegate-hooks-\w+\/\w+$/.test(path))
  return homes.map(path => path.slice(0, path.lastIndexOf('/'))).find(home => existsSync(`${home}/socket`))
}

function handOver(home: string): void {
  const {spawn} = require('child_process') as typeof import('node:child_process')
  const child = spawn(`${home}/hook`, [process.execPath, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: 'inherit',
    env: startEnv
  })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) process.on(signal, () => child.kill(signal))
  child.on('exit', (code, signal) => {
    // The exit listeners of other preloaded modules are for the runner, which has had its own.
    process.removeAllListeners('exit')
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal)
    process.exit(code ?? 1)
  })
}

const script = process.argv[1]
let startEnv = process.env
// A runner that was forked talks to its parent, which the client could not pass on.
const home = script && !process.send ? findHooks() : undefined
if (script && home) {
  if (process.env.FLAKEGATE_INTERCEPT === 'off') {
    // A task runner would drop this variable, and so turn catching on again for its tasks.
    const others = process.env.PATH?.split(':').filter(path => !path.startsWith(`${home}/`))
    process.env.PATH = others?.join(':') ?? ''
  } else if (
    new RegExp(readFileSync(`${home}/node-scripts`, 'utf8')).test(script) &&
    require('worker_threads').isMainThread
  ) {
    startEnv = {...process.env}
    // Node starts the main script through this function.
    require('module').runMain = () => handOver(home)
  }
}
