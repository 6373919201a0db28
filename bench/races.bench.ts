// `provoke` on eight envtest tests with a race each, and each mended twin under the recipe.
import {readFileSync} from 'node:fs'
import {loadavg} from 'node:os'
import pLimit from 'p-limit'
import {expect, onTestFinished, test} from 'vitest'
import {parse} from 'yaml'
import {startControlPlane} from '../__tests__/support/control-plane.ts'
import {folder} from '../__tests__/support/folders.ts'
import {buildRaces} from '../__tests__/support/races.ts'

/** The search is told how each test fails, as history would tell it, and nothing else. */
const FAILURES = {
  TestSideEffect: 'nobody was told',
  TestEarlyStart: 'timed out after 5s waiting for a call of the controller',
  TestStatus: 'the size is 0, want 1',
  TestOneCycle: 'a size was skipped',
  TestStaleCache: 'the size is 1, want 2',
  TestFinalizer: 'timed out after 5s waiting for the receipt',
  TestConflict: 'the object has been modified',
  TestFixedSleep: 'nothing was made'
}
const WIDGETS = new URL('../__tests__/real/fixtures/races/widgets.yaml', import.meta.url)
/** A run mostly waits. */
const AT_ONCE = 4

/** To start 300 API servers would take most of the time. The programs that envtest starts here lead to one that stays up. */
async function programsForOneServer() {
  const cluster = await startControlPlane('races', {watchSeconds: 1800})
  onTestFinished(cluster.stop)
  // It knows no client's certificate.
  await cluster.create('/apis/rbac.authorization.k8s.io/v1/clusterrolebindings', {
    metadata: {name: 'races'},
    roleRef: {kind: 'ClusterRole', name: 'cluster-admin'},
    subjects: [{kind: 'User', name: 'system:anonymous'}]
  })
  await cluster.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', parse(readFileSync(WIDGETS, 'utf8')))
  const program = body => `#!${process.execPath}
const flag = name => process.argv.findLast(word => word.startsWith(name + '='))?.slice(name.length + 1)
if (process.argv.includes('--help')) process.exit()
${body}`
  return folder({
    etcd: program(`const {port} = new URL(flag('--listen-client-urls'))
require('http').createServer((_, response) => response.end()).listen(port, '127.0.0.1')`),
    'kube-apiserver':
      program(`const read = name => require('fs').readFileSync(flag('--cert-dir') + '/apiserver.' + name)
require('tls').createServer({cert: read('crt'), key: read('key'), noDelay: true}, client => {
  const server = require('tls').connect({host: '127.0.0.1', port: ${new URL(cluster.url).port}, rejectUnauthorized: false})
  require('stream').pipeline(client, server.setNoDelay(), client, () => {})
}).listen(flag('--secure-port'), '127.0.0.1')`)
  })
}

test('the search finds seven of eight races, and no twin fails under its recipe', {timeout: 7_200_000}, async () => {
  const flakegate = buildRaces(await programsForOneServer())
  const share = ({failed, runs}) => `${failed} of ${runs}`
  const rows = await pLimit(AT_ONCE).map(Object.entries(FAILURES), async ([name, failure]) => {
    const search = await flakegate('provoke', '--test', name, '--failure', failure)
    const {outcome, delays, withDelays, without, seconds} = search
    const flags = delays.flatMap(delay => ['--delay', delay])
    const twin = flags.length > 0 && (await flakegate('stress', '--test', `${name}Mended`, '--count', '10', ...flags))
    const cells = [name, outcome, delays, share(withDelays), share(without), twin ? share(twin) : '–']
    console.log(`| ${cells.join(' | ')} | ${Math.round(seconds)} s | load ${loadavg()[1].toFixed(1)} |`)
    if (outcome !== 'found') console.log(search.progress)
    return {outcome, twin}
  })
  expect(rows.filter(({outcome}) => outcome === 'found').length).toBeGreaterThanOrEqual(7)
  for (const {twin} of rows) if (twin) expect(twin).toMatchObject({runs: 10, failed: 0})
})
