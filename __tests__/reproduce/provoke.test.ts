// `flakegate provoke` and `mode: provoke`, as processes. The bench searches real races at a real API server.
import {existsSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {faultsIn, runAction, runCli} from '../support/bundle.ts'
import {racySuite} from '../support/racy-suite.ts'
import {filesIn} from '../support/recording.ts'

const read = (...path) => readFileSync(join(...path), 'utf8')
const provoke = ({workspace, env}, flags, more) =>
  runCli(workspace, ['provoke', '--test=tells the owner', ...flags, '--', 'node', '--test'], {...env, ...more})

/** A gate's run in which the test flakes. */
const flake = ({workspace, env}) =>
  runAction(workspace, {run: 'node --test', store: 'file:flakes.json'}, {env: {...env, UNLUCKY: '1'}})

describe('the command', () => {
  it('finds the delay that brings the named failure, and keeps a run with it and one without', async () => {
    const suite = racySuite({'set-up.log': 'the cluster was made\n'})
    const {code, stdout, stderr} = await provoke(suite, ['--failure=the order is missing', '--logs=set-up.log'])
    const [id, finding, ...rest] = stdout.split('\n')
    expect([code, id], stderr).toEqual([0, 'test::tells the owner'])
    const [, dose] = /^It fails \d+ of 10 when writes of orders take (\w+) longer, and 0 of \d+ otherwise\.$/.exec(
      finding
    )
    expect(rest[0]).toMatch(/^Failure: shop\.test\.js:\d+: Error: the order is missing$/)
    expect(rest).toContain(`Reproduce: flakegate stress --test '${id}' --delay write:orders=${dose} -- node --test`)

    const [, dir] = /^Evidence: (.*)$/m.exec(stdout)
    const result = JSON.parse(read(dir, 'result.json'))
    expect(faultsIn(result)).toEqual([])
    const [pass, failure] = result.tests[0].attempts
    expect(stderr).toMatch(new RegExp(`Run ${pass.attempt}, no delay .*: passed`))
    expect(stderr).toMatch(new RegExp(`Run ${failure.attempt}, write:orders=${dose} .*: FAILED`))
    expect(read(dir, `attempt-${failure.attempt}/console.log`)).toContain('the order is missing')
    expect(read(dir, 'index.html')).toContain('<h1>Reproduced: 1 test failed.</h1>')
    // It never changes, so it is kept only with one run.
    expect(Object.keys(filesIn(dir))).toContainEqual(expect.stringMatching(/logs\/set-up\.log$/))
  })

  it('takes the failure from a result, and counts no other', async () => {
    const suite = racySuite()
    const {result} = await flake(suite)
    writeFileSync(join(suite.workspace, 'result.json'), JSON.stringify(result))
    writeFileSync(join(suite.workspace, 'clean.json'), JSON.stringify({...result, tests: []}))
    const {code, stdout, stderr} = await provoke(suite, ['--result=result.json', '--json'])
    const found = JSON.parse(stdout)
    expect([code, found], stderr).toMatchObject([
      0,
      {
        outcome: 'found',
        delays: [expect.stringMatching(/^write:events=/)],
        withDelays: {runs: 10},
        without: {failed: 0},
        failure: expect.stringContaining('nobody was told'),
        command: expect.stringContaining(`--delay ${found.delays[0]} `),
        notes: []
      }
    ])
    expect(existsSync(join(found.evidenceDir, 'index.html'))).toBe(true)
    expect(await provoke(suite, ['--result=clean.json'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"test::tells the owner" did not fail there')
    })
  })

  it('offers no delay that brings only another failure', async () => {
    const {code, stdout} = await provoke(racySuite(), ['--failure=the cart is empty'])
    expect(stdout).toMatch(
      /^No recipe was found\. The failure came in 0 of \d+ runs with a delay.*\nEach delay was tried/m
    )
    expect(stdout).toMatch(/^ {2}\d+× .*the order is missing \(write:orders=/m)
    expect([code, stdout]).toEqual([1, expect.not.stringMatching(/Reproduce|Evidence/)])
  })

  it('says why a server gets no delays', async () => {
    const {code, stdout, stderr} = await provoke(racySuite(), ['--json'], {OLD_ENVTEST: '1'})
    expect([code, JSON.parse(stdout).ended]).toEqual([1, 'no-server'])
    expect(stderr).toContain('(it has no --client-ca-file). Delays need controller-runtime 0.9 or later')
  })
})

describe('mode: provoke', () => {
  const night = ({workspace, env}, inputs, more) =>
    runAction(
      workspace,
      {mode: 'provoke', run: 'node --test', store: 'file:flakes.json', ...inputs},
      {env: {...env, ...more}}
    )

  it('stores a recipe, after nights in which no search could be made', async () => {
    const suite = racySuite()
    await flake(suite)
    const before = read(suite.workspace, 'flakes.json')

    const noSetUp = await night(suite, {run: 'echo "no cluster" && false\nnode --test'})
    expect([noSetUp.code, noSetUp.log]).toEqual([1, expect.stringMatching(/before it got to the test.*no cluster/s)])
    const noReset = await night(suite, {'before-rerun': 'exit 3'})
    expect(noReset.warnings, noReset.log).toEqual([
      expect.stringMatching(/No search was made for test::tells the owner\. before-rerun exited with code 3/)
    ])
    const noServer = await night(suite, {}, {TEST_ASSET_KUBE_APISERVER: join(suite.workspace, 'missing')})
    expect(noServer.summary, noServer.log).toContain('The test never passed')
    expect(read(suite.workspace, 'flakes.json')).toBe(before)

    const {code, summary, log} = await night(suite)
    expect([code, summary], log).toEqual([0, expect.stringContaining('Searched 1 flake, and found 1 recipe.')])
    const {stdout} = await runCli(suite.workspace, ['flakes', 'tells', '--store=file:flakes.json'])
    expect(stdout).toMatch(/when writes of events take \w+ longer.*flakegate stress .*--delay write:events=/s)
  })

  it('fails if history cannot be read', async () => {
    const {code, log} = await night(racySuite({'flakes.json': '{"version": 999}'}))
    expect([code, log]).toEqual([
      1,
      expect.stringContaining('Nothing was searched for, because history could not be read')
    ])
  })
})
