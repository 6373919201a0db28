// The manual's sample output is the real output. In a sample, a line `…` stands for any number of lines.
import {cpSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {describeRecipe} from '../../src/history/recipe-wording.ts'
import {withText} from '../../src/report/proofs.ts'
import {describeNote} from '../../src/report/reasons.ts'
import {renderBisect} from '../../src/reproduce/bisect-result.ts'
import {renderProvoke} from '../../src/reproduce/provoke-text.ts'
import {readStacks} from '../../src/results/hang.ts'
import {runCli} from '../support/bundle.ts'
import {folder, project} from '../support/folders.ts'

const read = page => readFileSync(join(project, page), 'utf8')
const quotesIn = page => [...read(page).matchAll(/^ *> (.+)/gm)].map(([, quote]) => quote)

/** Each `$ flakegate` command of a page, with the output that the page shows for it. */
function samplesIn(page) {
  return [...read(page).matchAll(/^\$ flakegate (.+)\n([\s\S]*?)(?=^\$ |^```)/gm)].map(([, command, output]) => ({
    args: command.match(/'[^']*'|\S+/g).map(word => word.replaceAll("'", '')),
    output
  }))
}
const sampleOf = command => samplesIn('docs/reproduce.md').find(({args}) => args[0] === command)

function expectToShow(sample, real) {
  const withoutTime = text => text.replace(/ runs in [\d.ms ]+:/, ' runs in TIME:')
  const lines = withoutTime(sample.output).trimEnd().split('\n')
  const pattern = lines.map(line => (line === '…' ? '(.*\n)*' : `${line.replace(/[^\w ]/g, '\\$&')}\n`)).join('')
  expect(`${withoutTime(real).trimEnd()}\n`).toMatch(new RegExp(`^${pattern}$`))
}

// The demo's script needs a shell.
it.skipIf(process.platform === 'win32')('shows what the commands print for the demo', async () => {
  const cwd = folder()
  cpSync(join(project, 'examples/demo'), cwd, {recursive: true})
  const samples = [...samplesIn('docs/getting-started.md'), sampleOf('stress')]
  expect(samples.map(({args}) => args[0])).toEqual(['run', 'quarantine', 'run', 'stress'])
  let printed = ''
  for (const sample of samples) {
    const {stdout} = await runCli(cwd, sample.args, {SHOP_SEED: '81', CI: undefined, NO_COLOR: '1'})
    expectToShow(sample, stdout)
    printed += stdout
  }
  expect(printed).toContain(`Lead: ${quotesIn('README.md')[0]}`)
})

it('shows what provoke and bisect print', () => {
  const recipe = {delays: ['write:events=250ms'], withDelays: {runs: 10, failed: 10}, without: {runs: 10, failed: 0}}
  const provoked = {
    ...recipe,
    ...{outcome: 'found', test: {id: 'example.com/shop::TestSideEffect'}, failure: 'races_test.go:20: nobody was told'},
    command: 'flakegate stress --test example.com/shop::TestSideEffect --delay write:events=250ms -- make test',
    ...{tried: [], nearLimit: [], otherFailures: [], notes: []}
  }
  expectToShow(sampleOf('provoke'), renderProvoke(provoked))
  expect(quotesIn('README.md')).toContain(describeRecipe(recipe))

  const bisected = {
    ...{test: {id: 'Shop::cart pays'}, message: 'The test passes alone, and fails after this test:', seed: '1712'},
    ...{polluters: ['Shop::cart switches the currency'], runs: 9, needs: [], suspects: [], notes: []}
  }
  expectToShow(sampleOf('bisect'), renderBisect(bisected))
})

it("shows a hang's message", () => {
  const root = folder({'shop/stock_test.go': `${'\n'.repeat(30)}b.Lock()`})
  const frames = [{name: 'shop.reserve', file: `${root}/shop/stock_test.go`, line: 31}]
  const {message} = readStacks([{title: 'goroutine', isTests: true, frames}], {cwd: root, root})
  expect(read('docs/hangs.md').split('\n')).toContain(message)
})

it('quotes a proof and a new flake in their own words', () => {
  const before = {failures: 3, runs: 16, branch: 'main'}
  const proof = withText({outcome: 'proved', before, here: {failures: 0, runs: 15}})
  expect(quotesIn('README.md')).toContain(proof.text)

  const repeated = {failures: 4, runs: 11, branch: 'main', baseline: {failures: 0, runs: 212}, repeats: 10}
  expect(quotesIn('docs/new-flakes.md')).toEqual([describeNote({code: 'repeated', finding: 'made-flaky', ...repeated})])
})
