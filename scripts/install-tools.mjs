// node scripts/install-tools.mjs [NAME…]: installs what the tests against real programs need into .tools/.
// Each file in scripts/tools/ installs one set into .tools/NAME, again whenever that file changes.
import {execFileSync} from 'node:child_process'
import {createHash} from 'node:crypto'
import {existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs'
import {basename, join} from 'node:path'
import {fileURLToPath} from 'node:url'

const recipes = new URL('tools/', import.meta.url)
const tools = fileURLToPath(new URL('../.tools', import.meta.url))
const asked = process.argv.slice(2)

for (const name of asked.length > 0 ? asked : readdirSync(recipes).map(file => basename(file, '.mjs'))) {
  const recipe = new URL(`${name}.mjs`, recipes)
  const dir = join(tools, name)
  const stamp = join(dir, '.installed')
  const digest = createHash('sha256').update(readFileSync(recipe)).digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) continue
  console.error(`Installing ${name} into .tools/${name}`)
  rmSync(dir, {recursive: true, force: true})
  mkdirSync(dir, {recursive: true})
  const run = (argv, {cwd = dir, env} = {}) =>
    execFileSync(argv[0], argv.slice(1), {cwd, env: {...process.env, ...env}, stdio: ['ignore', 2, 2]})
  const conda = (...packages) =>
    run(['micromamba', 'create', '-qy', '-p', join(dir, 'env'), '-c', 'conda-forge', ...packages])
  await (await import(recipe)).default({dir, run, conda})
  writeFileSync(stamp, digest)
}
