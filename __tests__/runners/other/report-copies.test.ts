import {readFileSync, rmSync, utimesSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {projectFiles, watchReports} from '../../../src/runners/other/report-copies.ts'
import {folder} from '../../support/folders.ts'

it('copies only what a launch wrote, and puts back what it overwrote or deleted', async () => {
  const cwd = folder({'stale.xml': 'stale', 'same.xml': 'first', 'cleaned.xml': 'cleaned'})
  const read = name => readFileSync(join(cwd, name), 'utf8')
  utimesSync(join(cwd, 'same.xml'), 1000, 1000)
  const watch = () => watchReports(folder(), () => projectFiles(cwd, ['*.xml']), {restore: true})
  // All launches of a round are planned before the first starts.
  const [one, two] = [await watch(), await watch()]

  writeFileSync(join(cwd, 'same.xml'), 'second')
  rmSync(join(cwd, 'cleaned.xml'))

  expect((await one()).map(path => readFileSync(path, 'utf8'))).toEqual(['second'])
  expect([read('same.xml'), read('cleaned.xml')]).toEqual(['first', 'cleaned'])
  expect(await two()).toEqual([])
})
