// Fails unless dist/ is exactly what the source bundles to.
import {execFileSync} from 'node:child_process'
import {mkdtempSync, readdirSync, readFileSync, rmSync, statSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'

const contents = dir =>
  new Map(
    readdirSync(dir, {recursive: true})
      .filter(name => statSync(join(dir, name)).isFile())
      .map(name => [name, readFileSync(join(dir, name), 'latin1')])
  )

const scratch = mkdtempSync(join(tmpdir(), 'flakegate-dist-'))
execFileSync(process.execPath, ['scripts/bundle.mjs', scratch], {stdio: 'inherit'})
const [built, committed] = [scratch, 'dist'].map(contents)
rmSync(scratch, {recursive: true})

const differing = [...new Set([...built.keys(), ...committed.keys()])].filter(
  name => built.get(name) !== committed.get(name)
)
if (differing.length > 0) {
  console.error(`dist/ does not match the source (${differing.join(', ')}). Run \`npm run bundle\` and commit dist/.`)
  process.exit(1)
}
console.log(`dist/ matches the source (${built.size} files).`)
