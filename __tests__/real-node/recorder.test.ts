// The recorder on a real kubelet. Booting one takes a minute, so one recording meets every fault.
// Containers print numbered lines, and go on when a file appears in /shared, so nothing here depends on speed.
import {expect, it, onTestFinished, vi} from 'vitest'
import {TIMING} from '../../src/clusters/waits.ts'
import {kubectlEnv} from '../support/control-plane.ts'
import {startRealNode} from '../support/real-node.ts'
import {record} from '../support/recording.ts'

const PATIENCE = 600_000
const until = condition =>
  vi.waitFor(async () => expect(await condition()).toBeTruthy(), {timeout: PATIENCE, interval: 500})
const numbers = (from, to) => Array.from({length: to - from + 1}, (_, index) => from + index)
const awaitFile = name => `until [ -e /shared/${name} ]; do sleep 1; done`
const IDLE = 'exec sleep 100000'
/** 2,700 of these are more than a log may hold before it is rotated. */
const longLines = (from, to) => `seq ${from} ${to} | sed 's/$/ ${'x'.repeat(4000)}/'`

it('has every line that a container printed, or a gap that says it is missing', async () => {
  const node = await startRealNode({kubelet: {containerLogMaxSize: '10Mi', containerLogMonitorInterval: '3s'}})
  onTestFinished(node.stop)
  const exists = async pattern => (await node.guest(`ls ${pattern} >/dev/null && echo yes`)) === 'yes\n'
  const touch = name => node.guest(`touch /run/shared/${name}`)
  const statusOf = async path => (await node.call('GET', path)).status.containerStatuses?.[0]

  await node.run(
    'rotated',
    `${longLines(1, 2700)}; ${awaitFile('more')}; seq 2701 2800; ${awaitFile('unseen')}; ${longLines(2801, 5500)};
    touch /shared/printed; ${awaitFile('last')}; seq 5501 5600; ${IDLE}`
  )
  // Lines that are printed while the file is being renamed would go into the old one.
  const isRotated = async () =>
    (await node.guest(
      'cd /var/log/pods/*_rotated_*/app && ls 0.log.* >/dev/null && [ "$(wc -c <0.log)" -lt 1000000 ] && echo yes'
    )) === 'yes\n'
  await until(isRotated)

  const timing = {start: PATIENCE, request: PATIENCE, snapshot: PATIENCE, probe: TIMING.probe}
  const env = {...kubectlEnv(), KUBECONFIG: 'config'}
  const run = await record({config: node.kubeconfig()}, {kubeconfig: ['auto'], env, timing})
  const linesOf = (pod, file = 'app') =>
    ['', ...numbers(2, 9).map(part => `.part-${part}`)]
      .flatMap(part => run.lines(`real/default/Pod/${pod}/logs/${file}${part}.log`))
      .map(line => Number.parseInt(line, 10))
  // The first rotation may fall inside a line, and the log then starts with the rest of it.
  const rotatedLines = () => linesOf('rotated').filter((line, index, all) => index > 0 || line + 1 === all[1])
  const gaps = async () =>
    Object.fromEntries((await run.gaps()).map(({what, detail}) => [what.replace('real/default/Pod/', ''), detail]))

  const flood = await node.run('flood', `echo 0; ${awaitFile('flood')}; seq 1 150000; ${IDLE}`)
  const never = await node.run('never', 'echo 1', {spec: {volumes: [{name: 'shared', configMap: {name: 'missing'}}]}})
  const hook = {lifecycle: {postStart: {exec: {command: ['sh', '-c', awaitFile('hook')]}}}}
  const creating = await node.run('creating', `seq 1 5; ${IDLE}`, {container: hook})
  const hungry = await node.run(
    'hungry',
    `if [ -e /shared/ate ]; then seq 4 6; ${IDLE}; fi; seq 1 3; ${awaitFile('eat')}; touch /shared/ate; exec tail /dev/zero`,
    {spec: {restartPolicy: 'Always'}, container: {resources: {limits: {memory: '32Mi'}}}}
  )

  await until(() => linesOf('creating').length === 5)
  expect((await statusOf(creating))?.state.running).toBeUndefined()
  await node.remove(creating)
  await node.call('DELETE', never)
  for (const name of ['hook', 'more']) await touch(name)
  await until(
    () => linesOf('hungry').length === 3 && linesOf('flood').length === 1 && linesOf('rotated').includes(2800)
  )
  await touch('eat')
  await until(
    async () => (await statusOf(hungry)).restartCount === 1 && linesOf('hungry', 'app.restart-1').length === 3
  )
  // Until its status says that it runs, a container's log can only be polled.
  await until(async () => (await statusOf(flood)).state.running)
  await touch('flood')
  // What is still in the runtime's pipes dies with the pod, and no one could read it.
  await until(async () => (await node.guest('tail -n 1 /var/log/pods/*_flood_*/app/0.log')).includes(' 150000'))
  await node.remove(flood)
  await until(() => run.read('real/default/Pod/flood/history.log').includes(' deleted '))
  await run.snapshot(1)

  expect([linesOf('flood').length, await gaps()]).toMatchObject([150_001, {}])
  expect(linesOf('flood').filter((line, index) => line !== index)).toEqual([])
  expect([linesOf('creating'), linesOf('hungry'), linesOf('hungry', 'app.restart-1')]).toEqual([
    numbers(1, 5),
    [1, 2, 3],
    [4, 5, 6]
  ])
  const [first] = rotatedLines()
  expect(rotatedLines()).toEqual(numbers(first, 2800))
  expect(await gaps()).toEqual({'rotated/logs/app.log: earlier lines': expect.stringContaining('rotated')})
  expect(run.log.warnings).toEqual([])

  // containerd may miss the kernel's word that it was for lack of memory.
  const testHistory = (await run.entries('Pod/hungry')).map(({text}) => text)
  expect(testHistory).toContainEqual(
    expect.stringMatching(/^restarted app: restart 1, after (OOMKilled|Error) \(exit code 137\)/)
  )
  expect(testHistory).toContainEqual(expect.stringMatching(/^container app started.* \(by kubelet\)$/))
  expect(testHistory[0]).toBe('created (by e2e.test)')

  const kubeletLog = () => run.read('real/_cluster/Node/node-1/logs/kubelet.log')
  await run.snapshot(2)
  expect(kubeletLog()).toContain('default/hungry')
  expect(kubeletLog().match(/^.*(log file|logs?\.go|container_logs|fsnotify).*context cancel.*$/gim)).toBeNull()

  await node.guest('systemctl stop kubelet')
  await touch('unseen')
  await until(() => exists('/run/shared/printed'))
  await run.snapshot(3)
  expect(run.log.warnings).toEqual([
    expect.stringMatching(/^The kubelet of node-1 in real did not answer .*Its log ends at/)
  ])

  await node.guest('systemctl start kubelet')
  await until(isRotated)
  await touch('last')
  await until(() => linesOf('rotated').includes(5600))
  await until(
    async () => (await statusOf(hungry)).ready && (await node.call('GET', `${hungry}/log`).catch(() => false))
  )
  await run.snapshot(4)

  // The recorder and the rotation race for the lines from while the kubelet was down.
  const kept = rotatedLines()
  const lost = 5600 - first + 1 - kept.length
  expect(kept).toEqual([...new Set(kept)].sort((a, b) => a - b))
  expect(await gaps()).toEqual({
    'rotated/logs/app.log: earlier lines': expect.any(String),
    ...(lost > 0 && {'rotated/logs/app.log: rotated lines': expect.stringContaining(`rotated away ${lost} line`)})
  })
})
