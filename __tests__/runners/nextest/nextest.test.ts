import {resolve} from 'node:path'
import {expect, it} from 'vitest'
import {reportPaths} from '../../../src/runners/nextest/config.ts'
import {nextest} from '../../../src/runners/nextest/nextest.ts'
import {folder} from '../../support/folders.ts'
import {context, driverFor, select, testCase} from '../drivers.ts'

const many = Array.from({length: 3000}, (_, n) => testCase('c', `tests::a_rather_long_name_${n}`, 'failed'))

it('puts a long selection in batches that hold each test once', async () => {
  const launches = await (await driverFor(nextest, 'cargo nextest run -E all() wide')).plan(
    select({tests: many}),
    folder()
  )
  const words = launches.flatMap(({args}) => args)
  expect(words.join(' ').match(/(?<=test\(=)[^)]+/g)).toEqual(many.map(({name}) => name))
  expect(words.filter(word => word === 'wide' || word === 'all()' || word.length > 100_000)).toEqual([])
})

it('repeats tests, and omits none, where those that have run are too many to list', async () => {
  const driver = await driverFor(nextest, 'cargo nextest run')
  const launches = await driver.plan(select({gaps: [{cause: 'x'}], known: many}), folder())
  expect(launches).toHaveLength(1)
  expect(launches[0].args[5]).toMatch(/^not \(.{1000,100000}\)$/)
})

it('does not repeat a flag that the script holds', async () => {
  const inScript = context({}, {scriptLines: 'cargo nextest run --no-fail-fast "$@"'})
  const driver = await nextest.parse({argv: nextest.bareCommand(), env: {}}, inScript)
  const known = [testCase('c', 'a', 'failed', {selector: {stopped: true}})]
  const [{args}] = await driver.plan(select({gaps: [{cause: 'x'}], known}), folder())
  expect(args.slice(3)).toEqual(['--tool-config-file', expect.any(String)])
})

it("finds where the repository's configuration puts a report", async () => {
  const paths = await reportPaths(
    '# dir = "old"\n[store]\ndir = "out"\n[profile.ci]\njunit = {path = "../r.xml"}\n',
    resolve('/w')
  )
  expect(paths).toContain(resolve('/w/out/r.xml'))
  expect(await reportPaths('[profile', resolve('/w'))).toEqual([])
})
