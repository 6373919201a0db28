import {execSync} from 'node:child_process'
import {mkdirSync, mkdtempSync, writeFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {fileURLToPath} from 'node:url'

export const project = fileURLToPath(new URL('../..', import.meta.url))
export const dist = join(process.env.TEST_SCRATCH, 'dist')

/** A path among what scripts/tools/NAME.mjs installs. */
export const tool = (name, ...path) => join(project, '.tools', name, ...path)

/** A new folder with the given files, removed after the test run. Files that start with `#!` are executable. */
export function folder(files = {}) {
  const dir = mkdtempSync(join(process.env.TEST_SCRATCH, 'w-'))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), {recursive: true})
    writeFileSync(join(dir, name), content, {mode: String(content).startsWith('#!') ? 0o755 : 0o644})
  }
  return dir
}

/** A new git repository in which the files are committed. */
export function repository(files) {
  const dir = folder(files)
  const author = '-c user.name=Test -c user.email=test@example.com'
  execSync(`git init -q -b main && git add -A && git ${author} commit -qm start`, {cwd: dir})
  return dir
}
