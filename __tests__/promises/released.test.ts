// What a release offered keeps working. The fixtures are as the bundle of commit 356fa43 wrote them, in three runs of
// attempt-1.xml and attempt-2.xml. Never make them anew: add another set beside them.
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {parse} from 'yaml'
import {parseHandedOver} from '../../src/github/collect/validate.ts'
import {manifest, runAction, runCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'

const fixture = name => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')
const released = parse(fixture('interface.yml'))
const oldResult = JSON.parse(fixture('result.json'))
const oldHistories = JSON.parse(fixture('flakes.json'))

const workspace = () =>
  folder({
    'store.json': fixture('store.txt'),
    '.github/quarantine.yml': fixture('quarantine.yml'),
    1: fixture('attempt-1.xml'),
    2: fixture('attempt-2.xml')
  })
const inputs = {run: 'cp $FLAKEGATE_ATTEMPT r.xml; exit 1', reports: 'r.xml', retries: 1, confirm: 'never'}

async function testHistoriesIn(dir) {
  const testHistories = JSON.parse((await runCli(dir, ['flakes', '--json', '--store', 'file:store.json'])).stdout)
  return Object.fromEntries(testHistories.map(testHistory => [testHistory.id, testHistory]))
}

test('every input is there with its default, and every output', () => {
  const {inputs, outputs} = manifest()
  const defaults = Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.default ?? '']))
  // The changelog has the upgrade step for `shell`.
  expect(defaults).toMatchObject({...released.inputs, shell: ''})
  expect(Object.keys(outputs)).toEqual(expect.arrayContaining(released.outputs))
})

test.each(Object.entries(released.flags))('`flakegate %s` has its flags', async (command, flags) => {
  const {stdout} = await runCli(folder(), [...command.split(' '), '--help'])
  const offered = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => flag)
  expect(offered).toEqual(expect.arrayContaining(flags.split(' ')))
})

test('the exit codes are 0 for a pass, 1 when blocked and 2 for wrong use', async () => {
  const dir = workspace()
  const check = async (...args) => (await runCli(dir, ['check', '--store', 'none', ...args])).code
  expect([await check('2', '--quarantine', 'TestTotal'), await check('2'), await check('2', '--retries', 'x')]).toEqual(
    [0, 1, 2]
  )
})

test('scripts get their variables', async () => {
  const dir = workspace()
  await runAction(dir, {
    ...inputs,
    rerun: 'env >> seen; cp "$FLAKEGATE_TESTS" tests; cp 2 r.xml; exit 1',
    capture: 'env >> seen'
  })
  expect(readFileSync(join(dir, 'seen'), 'utf8').match(/^FLAKEGATE_\w+/gm)).toEqual(
    expect.arrayContaining(released.variables)
  )
  expect(JSON.parse(readFileSync(join(dir, 'tests'), 'utf8'))).toContainEqual(
    expect.objectContaining({
      id: 'shop/cart::TestPay',
      suite: 'shop/cart',
      classname: 'shop/cart',
      name: 'TestPay',
      file: 'cart_test.go'
    })
  )
})

test('the store opens whole, with all that it counted', async () => {
  const testHistories = await testHistoriesIn(workspace())
  expect(Object.keys(testHistories)).toHaveLength(oldHistories.length)
  // States and rates are judgements, which may improve, and the list of days depends on today's date.
  for (const {id, file, runs, flakes, failures, firstSeen, lastSeen, labels, causes} of oldHistories) {
    expect(testHistories[id]).toMatchObject({file, runs, flakes, failures, firstSeen, lastSeen, labels, causes})
  }
})

test('a run with the list and the store gives the same result, and goes on counting', async () => {
  const dir = workspace()
  const {result, warnings} = await runAction(dir, {...inputs, store: 'file:store.json', label: 'local'})
  const facts = ({notes, history, ...rest}) => ({
    ...rest,
    notes: expect.any(Array),
    history: {state: expect.any(String), text: expect.any(String)}
  })
  const {version, verdict, completeness, counts, problems, artifacts, tests} = oldResult
  expect(result).toMatchObject({version, verdict, completeness, counts, problems, artifacts, tests: tests.map(facts)})
  expect(Object.keys(result)).toEqual(expect.arrayContaining(Object.keys(oldResult)))
  expect(Object.keys(result.run)).toEqual(expect.arrayContaining(Object.keys(oldResult.run)))
  expect(warnings).toEqual([])
  expect((await testHistoriesIn(dir))['shop/cart::TestPay']).toMatchObject({flakes: 4, causes: [{count: 4}]})
})

test('a collect job takes the result whole', () => {
  const {result} = parseHandedOver(Buffer.from(JSON.stringify({result: oldResult, passedDigests: ''})))
  expect(result).toMatchObject(oldResult)
})
