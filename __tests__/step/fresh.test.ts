import {execSync} from 'node:child_process'
import {mkdtempSync, rmSync, statSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {beforeEach, expect, test} from 'vitest'
import {markFiles} from '../../src/step/files/fresh.ts'

let dir: string
const sh = (script: string) => execSync(script, {cwd: dir})
const at = (name: string) => join(dir, name)

beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), 'fresh-'))
  sh('mkdir out; echo old > out/r.xml; touch -t 202001010000 out/r.xml')
  return () => rmSync(dir, {recursive: true})
})

test.each([
  [':', 'out/r.xml', false],
  ['chmod -R a+rwX out; chown -R "$(id -u)" .', 'out/r.xml', false],
  ['ln out/r.xml hard.xml', 'hard.xml', false],
  ['ln -s out/r.xml soft.xml', 'soft.xml', false],
  ['mv out/r.xml moved.xml', 'moved.xml', false],
  ['cp -p out/r.xml copy.xml; mv copy.xml out/r.xml', 'out/r.xml', false],
  ['rm out/r.xml', 'out/r.xml', false],
  ['echo old > out/r.xml', 'out/r.xml', true],
  ['echo new > new.xml', 'new.xml', true]
])('after `%s`, %s is fresh: %s', (script, name, fresh) => {
  const isFresh = markFiles([at('out/r.xml'), at('absent.xml')])
  sh(script)
  expect(isFresh(at(name))).toBe(fresh)
})

test('a file that was not marked is stale if it is older than the mark', () => {
  const {birthtimeMs} = statSync(at('out/r.xml'))
  sh('touch -d 2020-01-01T00:00:00.5 out/r.xml')
  while (Date.now() < birthtimeMs + 50);
  const isFresh = markFiles()
  sh('ln -s out/r.xml soft.xml')
  expect(isFresh(at('soft.xml'))).toBe(false)
})
