// How many lines the templates group rightly, on the 16 labelled sets of 2,000 lines in Loghub
// (github.com/logpai/loghub, by Zhu, He, He, Liu and Lyu). LOGHUB names a checkout of it; without one, this is skipped.
import {readFileSync} from 'node:fs'
import {globSync} from 'tinyglobby'
import {expect, test} from 'vitest'
import {learnTemplates, templateOf} from '../src/diagnosis/template.ts'
import {groupBy, sum} from '../src/system/collections.ts'

const TARGET = 0.85
const cellsOf = row =>
  [...row.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(
    ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare
  )

/** A line is right if its group has exactly the lines with its label. */
function accuracyOf(file) {
  const [head, ...rows] = readFileSync(file, 'utf8').trim().split(/\r?\n/).map(cellsOf)
  const lines = rows.map(row => ({text: row[head.indexOf('Content')], label: row[head.indexOf('EventId')]}))
  const learned = learnTemplates(new Map(lines.toReversed().map(({text}) => [templateOf(text), text])))
  const labelled = groupBy(lines, ({label}) => label)
  const isRight = group =>
    group.every(({label}) => label === group[0].label) && labelled.get(group[0].label).length === group.length
  return (
    [...groupBy(lines, ({text}) => learned(templateOf(text))).values()].filter(isRight).flat().length / lines.length
  )
}

test.skipIf(!process.env.LOGHUB)('templates on Loghub', () => {
  const files = globSync('**/*_2k.log_structured.csv', {cwd: process.env.LOGHUB, absolute: true})
  const mean = sum(files.map(accuracyOf)) / files.length
  console.log(
    `${files.length} sets: ${(100 * mean).toFixed(1)}% of lines are grouped rightly (target: ${100 * TARGET}%)`
  )
  expect(mean).toBeGreaterThanOrEqual(TARGET)
})
