import {execFile} from 'node:child_process'
import {readdirSync, readFileSync} from 'node:fs'
import {basename, join} from 'node:path'
import {promisify} from 'node:util'
import {expect, it} from 'vitest'
import {parse, stringify} from 'yaml'
import {readFromZip} from '../../src/system/zip.ts'
import {folder, project, tool} from '../support/folders.ts'
import {commitWithAction, PULL_REQUEST, runAct} from './act.ts'

const exec = promisify(execFile)
const read = (...path) => readFileSync(join(project, ...path), 'utf8')
const local = text => text.replaceAll('OWNER/flakegate@v1', './')
const repository = files => commitWithAction(folder(files))

it('finds no fault with actionlint in any workflow, their inputs included', async () => {
  const examples = readdirSync(join(project, 'examples/workflows'))
  const workflows = examples.map(name => [`.github/workflows/${name}`, local(read('examples/workflows', name))])
  const cwd = repository({
    ...Object.fromEntries(workflows),
    '.github/workflows/ci.yml': read('.github/workflows/ci.yml')
  })
  const lint = await exec(tool('workflows', 'env', 'bin', 'actionlint'), ['-verbose'], {cwd}).catch(error => error)
  expect(lint.stdout).toBe('')
  expect(lint.stderr).toContain(`Found 0 errors in ${examples.length + 1} files`)
})

/** Runs an example with act on Node 24. Its tests are the demo's, and it has no network to set Go up with. */
async function act(example, inputs) {
  const workflow = parse(local(read('examples/workflows', example)))
  for (const job of Object.values(workflow.jobs)) {
    const step = job.steps.find(({uses}) => uses === './')
    if (step.with.run) Object.assign(step.with, inputs)
    job.steps = [{uses: 'actions/checkout@v7'}, step]
  }
  const cwd = repository({
    '.github/workflows/test.yml': stringify(workflow),
    '.github/quarantine.yml': read('examples/demo/quarantine.yml'),
    'shop.test.mjs': read('examples/demo/shop.test.mjs'),
    'shop.mjs': read('examples/demo/shop.mjs'),
    'test.sh': read('examples/demo/test.sh'),
    // With this seed, the flake strikes in the first run and in none of the next six.
    Makefile: 'test:\n\tnode --version\n\tSHOP_SEED=81 sh test.sh\n',
    'event.json': PULL_REQUEST
  })
  const run = await runAct(cwd)
  return {...run, named: prefix => run.zips.filter(zip => basename(zip).startsWith(prefix))}
}

it('runs the single-step workflow: a green job, its evidence, its history and its comment', async () => {
  const run = await act('single-step.yml')
  expect(run.code, run.log).toBe(0)
  expect(run.log).toMatch(/\| v24\./)
  expect(run.log).toContain('Passed: 1 test is flaky and 1 test is quarantined')
  expect(run.store).toContain('knows the price of a pear')
  expect(run.comments).toEqual([expect.stringContaining('knows the price of a pear')])
  const [zip, ...others] = run.named('flakegate-evidence')
  expect(others).toEqual([])
  expect(`${await readFromZip(readFileSync(zip), 'attempt-1/console.log', 2 ** 20)}`).toContain('the pear has no price')
})

it('runs the matrix workflow: two results, one verdict, one push and one comment', async () => {
  const run = await act('matrix.yml')
  expect(run.code, run.log).toBe(0)
  expect(run.log).toMatch(/gate.*Passed: 2 tests are flaky and 2 tests are quarantined/)
  expect([run.pushes, run.comments.length, run.named('flakegate-evidence').length]).toEqual([1, 1, 2])
  for (const label of ['test (stable)', 'test (oldstable)']) expect(run.store).toContain(label)
})

it('blocks in the collecting job when one job of the matrix fails', async () => {
  const run = await act('matrix.yml', {retries: "${{ matrix.go == 'stable' && '0' || '2' }}"})
  expect(run.code, run.log).toBe(1)
  expect(run.log).toMatch(/gate.*Blocked: 1 test failed/)
})
