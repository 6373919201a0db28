import {execFileSync} from 'node:child_process'
import {mkdtempSync, realpathSync, rmSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'

// Tests run a bundle of the current source, so they need no commit of dist/. CI checks that the two are equal.
export default function setup() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'flakegate-tests-')))
  execFileSync(process.execPath, ['scripts/bundle.mjs', join(scratch, 'dist')], {stdio: 'inherit'})
  process.env.TEST_SCRATCH = scratch
  return () => rmSync(scratch, {recursive: true, force: true})
}
