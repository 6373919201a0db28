// Runs examples/demo through the committed bundle, in a temporary copy. It needs nothing but Node.
import {spawnSync} from 'node:child_process'
import {cpSync, mkdtempSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {fileURLToPath} from 'node:url'

const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url))
const cwd = mkdtempSync(join(tmpdir(), 'flakegate-demo-'))
cpSync(fileURLToPath(new URL('../examples/demo', import.meta.url)), cwd, {recursive: true})
// Nothing is caught inside a script on Windows, so there the demo starts the script's runner itself.
const command = process.platform === 'win32' ? 'node --test --test-reporter=dot' : './test.sh'
const data = mkdtempSync(join(tmpdir(), 'flakegate-demo-data-'))

// The flake comes by chance. With this seed it strikes in the first run, so that there is something to show.
const env = {...process.env, SHOP_DATA: data, SHOP_SEED: '81'}

function flakegate(...args) {
  console.log(`\n$ flakegate ${args.join(' ')}\n`)
  const {status} = spawnSync(process.execPath, [cli, ...args], {cwd, env, stdio: 'inherit'})
  if (status !== 0) process.exit(status ?? 1)
}

flakegate(...`run --quarantine-file quarantine.yml --logs shop.log --evidence-dir evidence -- ${command}`.split(' '))
flakegate('flakes')
console.log(`\nThe failure page is ${join(cwd, 'evidence', 'index.html')}`)
