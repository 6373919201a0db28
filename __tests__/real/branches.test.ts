// The CLI on the branches of a real repository, with a store that its own runs have filled.
import {execSync} from 'node:child_process'
import {readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {goWorkspace} from '../support/go-workspace.ts'

const COMMIT = 'git add -A && git -c user.name=T -c user.email=t@example.com commit -qm more'

function checkout(files, {cwd = '.', command}) {
  const {workspace, env} = goWorkspace(files)
  const store = `--store=file:${join(folder(), 'flakes.json')}`
  const sh = line => execSync(line, {cwd: workspace, stdio: 'pipe'})
  sh(`git init -q -b main && ${COMMIT}`)
  const cli = async (args, more) => JSON.parse((await runCli(join(workspace, cwd), args, {...env, ...more})).stdout)
  return {
    sh,
    edit: (name, from, to) =>
      writeFileSync(join(workspace, name), readFileSync(join(workspace, name), 'utf8').replace(from, to)),
    run: more => cli(['run', '--json', store, '--on-flaky=existing', '--repeats=4', '--', ...command], more),
    flakes: () => cli(['flakes', '--json', store])
  }
}

it.each([
  ['at the root', '.', 'module example.com/shop', 'cart', 'example.com/shop/cart'],
  ['in a folder', 'svc', 'module\t"example.com/shop/v2" // API', '.', 'example.com/shop/v2']
])('blocks the edit that makes a Go test flaky, in a module %s', async (_, cwd, module, edited, importPath) => {
  const source = `package a
import ("os"; "testing")
var attempt = os.Getenv("FLAKEGATE_ATTEMPT")
func TestAdd(t *testing.T) {
	t.Log("fine")
}
`
  const files = {
    [join(cwd, 'go.mod')]: `${module}\ngo 1.21\n`,
    [`${cwd}/a_test.go`]: source,
    [`${cwd}/cart/a_test.go`]: source
  }
  const repo = checkout(files, {cwd, command: ['go', 'test', './...']})
  await repo.run()
  repo.sh('git checkout -qb topic')
  repo.edit(`${cwd}/${edited}/a_test.go`, 't.Log("fine")', 'if attempt == "2" || attempt == "4" { t.Fatal("late") }')
  expect(await repo.run()).toMatchObject({
    verdict: 'fail',
    tests: [{id: `${importPath}::TestAdd`, notes: [expect.stringContaining('This change makes it flaky')]}]
  })
})

it.each([
  ['is very large', `seq 3001 | xargs touch && ${COMMIT}`, {}, 'too many files'],
  ['has no known target', 'git branch -m main trunk', {}, 'Set FLAKEGATE_DEFAULT_BRANCH'],
  ['has a target that cannot be fetched', 'true', {FLAKEGATE_DEFAULT_BRANCH: 'absent'}, 'fetch-depth: 0']
])('says why it repeats no edited test of a change that %s', async (_, line, env, advice) => {
  const files = {'a_test.go': 'package a\nimport "testing"\nfunc TestAdd(t *testing.T) {}\n'}
  const repo = checkout(files, {command: ['go', 'test', '.']})
  await repo.run()
  repo.sh(`git checkout -qb topic && ${line}`)
  expect((await repo.run(env)).advice).toMatchObject([{text: expect.stringContaining(advice)}])
})

describe('a Ginkgo spec whose labels change', () => {
  const SUITE = `package shop
import ("os"; "testing"; . "github.com/onsi/ginkgo/v2")
func TestShop(t *testing.T) { RunSpecs(t, "Shop") }
var _ = It("adds", Label("a"), func() {
	if os.Getenv("FLAKE") == os.Getenv("FLAKEGATE_ATTEMPT") { Fail("unlucky") }
})
`
  const FLAKE = {FLAKE: '1'}
  const shop = () => checkout({'shop_test.go': SUITE}, {command: ['ginkgo', '.']})
  const relabel = repo => repo.edit('shop_test.go', '"a"', '"a", "slow"')

  it('is no new test to the branch that first sees it flake, and has one history after the merge', async () => {
    const repo = shop()
    await repo.run()
    relabel(repo)
    repo.sh(`git checkout -qb topic && ${COMMIT}`)
    expect([(await repo.run(FLAKE)).verdict, (await repo.run(FLAKE)).verdict]).toEqual(['pass', 'pass'])
    repo.sh('git checkout -q main && git merge -q topic')
    await repo.run()
    expect(await repo.flakes()).toMatchObject([{id: 'Shop::adds [a, slow]', runs: 4, flakes: 2}])
  })

  it('has one history if it flakes before the change is committed, or taken back', async () => {
    const repo = shop()
    await repo.run(FLAKE)
    relabel(repo)
    await repo.run(FLAKE)
    repo.sh('git checkout -q .')
    await repo.run()
    expect(await repo.flakes()).toMatchObject([{id: 'Shop::adds [a]', runs: 3, flakes: 2}])
  })
})
