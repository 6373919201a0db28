import {expect, it} from 'vitest'
import {howToFinish} from '../../src/gate/fixes.ts'

it.each([
  ['reports alone', {script: false, throughRun: true, selects: 'nothing'}, /give the test step as `run`\.$/],
  ['a `rerun`', {script: true, throughRun: false, selects: 'names'}, /with no `rerun`/],
  ['a script that takes names', {script: true, throughRun: true, selects: 'names'}, /take "\$@" out/],
  ['a script with no runner caught', {script: true, throughRun: true, selects: 'everything'}, /FLAKEGATE_EXEC/],
  ['the runner’s own command', {script: false, throughRun: true, selects: 'exactly'}, /fix what stops it/]
])('advises only what a user with %s has yet to do', (_, abilities, advice) => {
  expect(howToFinish(abilities)).toMatch(advice)
})
