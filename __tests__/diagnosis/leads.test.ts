import {describe, expect, it} from 'vitest'
import {createScene, every, iso, klog} from '../support/scene.ts'

const [WEB, OPERATOR] = ['shop/Pod/web-0', 'ops/Pod/operator']
const IN_FIRST = 'in attempt 1, but not in attempt 2, which passed'

/** The test runs from second 100 to 130, then from 200 and from 300. Each letter is an attempt: F fails, P passes. */
async function leadsOf(plant, {outcomes = 'FP', failure = 'Timed out waiting for web', others = []} = {}) {
  const scene = createScene()
  for (const [index, outcome] of [...outcomes].entries()) {
    const from = 100 * (index + 1)
    const spec = {
      name: 'serves',
      from,
      to: from + (outcome === 'F' ? 30 : 5),
      cleanUp: 5,
      failure: outcome === 'F' && failure
    }
    const rest = index === 0 ? [{name: 'passes', from: 10, to: 20}, ...others] : []
    scene.round(index === 0 ? 0 : from - 10, from + 60, [spec, ...rest])
  }
  plant(scene)
  return (await scene.study()).leads
}

const errors =
  (seconds, text = 'sync failed', pod = OPERATOR) =>
  scene => {
    for (const second of seconds) scene.log(second, pod, `level=error msg="${text}" try=${second}`)
  }
const all =
  (...plants) =>
  scene => {
    for (const plant of plants) plant(scene)
  }
const ended = (exitCode, second, reason = 'Error', message?) => ({
  terminated: {exitCode, reason, message, finishedAt: iso(second)}
})
const condition = (type, status, more) => ({status: {conditions: [{type, status, ...more}]}})
const nodeDown = (from, to) => scene => {
  scene.write(from, 'Node/n1', condition('Ready', 'Unknown'))
  scene.write(to, 'Node/n1', condition('Ready', 'True'))
}

describe('a kubelet’s error', () => {
  const about = (pod, second) => scene =>
    scene.log(second, 'Node/n1', klog('E', second, `a.go:1] "Error syncing ${pod.split('/')[0]}" pod="${pod}"`))
  const goesOn = scene => scene.log(210, 'Node/n1', klog('I', 210, 'a.go:2] "Synced"'))

  it('is said to be missing from the pass only if the log goes on until then', async () => {
    expect(await leadsOf(all(about('shop/web', 101), goesOn))).toEqual([expect.stringContaining(IN_FIRST)])
    expect(await leadsOf(about('shop/web', 101))).toEqual([expect.not.stringContaining('attempt 2')])
  })

  it('counts for less if it is about a pod that the test has nothing to do with', async () => {
    const own = scene => scene.log(110, 'Node/n1', klog('E', 110, 'a.go:3] "PLEG is not healthy"'))
    const [first] = await leadsOf(all(about('other/exporter', 101), own, goesOn))
    expect(first).toContain('PLEG')
  })
})

it.each([
  [210, 1],
  [250, 0]
])('an outage until second %d, of a pass from 200 to 255, gives %d leads', async (until, count) => {
  const scene = createScene()
  scene.round(0, 160, [{name: 'serves', from: 100, to: 130, failure: 'Timed out'}])
  scene.round(190, 260, [{name: 'serves', from: 200, to: 255}])
  nodeDown(95, until)(scene)
  expect((await scene.study()).leads.filter(lead => lead.includes('was not ready'))).toHaveLength(count)
})

describe('log lines', () => {
  it('lead if only the failure has them, and are quoted as they are', async () => {
    const routine = scene => {
      for (const second of every(0, 250, 0.1))
        scene.log(second, OPERATOR, klog('I', second, `a.go:1] "Synced" n=${second}`))
    }
    expect(await leadsOf(all(routine, errors(every(101, 110, 1))))).toEqual([
      `Pod/operator in ops on main logged this error 9 times ${IN_FIRST}: level=error msg="sync failed" try=101`
    ])
  })

  it.each([
    ['occur all the time', every(3, 260, 15), 'FP'],
    ['occur all the time, and the test never passes', every(3, 360, 15), 'FFF'],
    ['are in the pass too', [101, 201], 'FP'],
    ['are in the quiet time too', [40, 101], 'FP'],
    ['come in the same burst for another test', [...every(11, 20, 1), ...every(101, 110, 1)], 'FP'],
    ['come from the clean-up', [131, 132], 'FP'],
    ['are missing from a failure that is alike', [101, 102, 201], 'FFF']
  ])('are no lead if they %s', async (_, seconds, outcomes) => {
    expect(await leadsOf(errors(seconds), {outcomes})).toEqual([])
  })

  it.each([
    ['began before the test and ended before the pass', every(80, 150, 2), 'FP', IN_FIRST],
    [
      'are far more than usual',
      [40, ...every(101, 126, 1), 201],
      'FP',
      '25 times in attempt 1, but only once in attempt 2'
    ],
    ['are in each failure', [101, 201, 301], 'FFF', 'in attempt 1 and again in attempts 2 and 3:']
  ])('lead if they %s', async (_, seconds, outcomes, text) => {
    expect(await leadsOf(errors(seconds), {outcomes})).toEqual([expect.stringContaining(text)])
  })

  it('rank by what the failure names, and leave out what another test brought about', async () => {
    const others = [{name: 'breaks', from: 95, to: 120, steps: [[95, 'making a pod in chaos']]}]
    const plant = all(
      errors([105], 'unrelated'),
      errors([110], 'own', WEB),
      errors([103], 'on purpose', 'chaos/Pod/victim'),
      scene => scene.write(90, WEB)
    )
    const leads = await leadsOf(plant, {failure: 'web in shop is down', others})
    expect(leads).toEqual([expect.stringContaining('"own"'), expect.stringContaining('"unrelated"')])
  })

  it('count a failure of another test as no quiet time', async () => {
    const others = [{name: 'fails too', from: 20, to: 50, failure: 'Timed out'}]
    expect(await leadsOf(errors([25, 105]), {others})).toHaveLength(1)
  })
})

describe('the console', () => {
  const printing = lines => scene => {
    for (const line of lines) scene.print(129, 'console', line)
  }

  it("gives no lead for a runner's own account of the failure", async () => {
    const lines = [
      '  1 failing',
      '=== 1 failed, 3 passed, 1 error in 0.2s ===',
      '3 examples, 1 failure',
      'Failures:',
      'ERROR tests/test_a.py::test_other - leaked',
      '______ ERROR at teardown of test_other ______',
      '    Error Context: test-results/a-looks/error-context.md',
      'BUILD FAILED in 2s',
      'npm error Lifecycle script `test` failed with error:',
      'make: *** [Makefile:3: test] Error 1',
      'FAIL\texample.com/shop\t0.2s',
      ' ERROR  run failed: command  exited (1)',
      'error: script "test" exited with code 1',
      'lerna ERR! npm run test stderr:'
    ]
    expect(await leadsOf(printing(lines))).toEqual([])
  })

  it.each(['failed to open the price list', 'dial tcp: connection refused', 'WARN the queue is full'])(
    'gives the lead: %s',
    async line => expect(await leadsOf(printing([line]))).toEqual([expect.stringContaining(line)])
  )
})

describe('a cluster', () => {
  const waiting = (reason, message) => scene => {
    scene.container(105, WEB, {state: {waiting: {reason, message}}})
    scene.remove(134, WEB)
  }
  it.each([
    [
      `exit with code 3 twice ${IN_FIRST}. Its last error was: FATAL no config`,
      scene => {
        scene.log(104.9, WEB, 'FATAL no config')
        for (const [restartCount, second] of [105, 118].entries())
          scene.container(second, WEB, {restartCount, state: ended(3, second)})
        scene.remove(134, WEB)
      }
    ],
    [
      `killed for lack of memory ${IN_FIRST}.`,
      scene => scene.container(105, WEB, {state: ended(137, 105, 'OOMKilled')})
    ],
    [
      `could not start its container app for 25s ${IN_FIRST}: secret "db" not found`,
      waiting('CreateContainerConfigError', 'secret "db" not found')
    ],
    [`could not pull the image of its container app for 25s ${IN_FIRST}: denied`, waiting('ErrImagePull', 'denied')],
    [
      `was evicted ${IN_FIRST}: low on disk`,
      scene => scene.write(105, WEB, {status: {reason: 'Evicted', message: 'low on disk'}})
    ],
    [
      `could not be scheduled for 25s ${IN_FIRST}: Insufficient cpu`,
      scene => {
        scene.write(
          105,
          WEB,
          condition('PodScheduled', 'False', {reason: 'Unschedulable', message: 'Insufficient cpu'})
        )
        scene.remove(134, WEB)
      }
    ],
    [
      `Node/n1 on main was short of disk space for 25s ${IN_FIRST}: kubelet has disk pressure`,
      scene => {
        scene.write(105, 'Node/n1', condition('DiskPressure', 'True', {message: 'kubelet has disk pressure'}))
        scene.write(150, 'Node/n1', condition('DiskPressure', 'False'))
      }
    ],
    [
      `went into a worse state ${IN_FIRST}: status.conditions[Available].status: "True" → "False", no quorum`,
      scene => {
        scene.write(-50, 'shop/Database/web', condition('Available', 'True'))
        scene.write(105, 'shop/Database/web', condition('Available', 'False', {message: 'no quorum'}))
        scene.write(150, 'shop/Database/web', condition('Available', 'True'))
      }
    ],
    [
      `went into a worse state ${IN_FIRST}: status.phase: "Running" → "Pending"`,
      scene => {
        for (const [second, phase] of [
          [-50, 'Running'],
          [105, 'Pending'],
          [150, 'Running']
        ])
          scene.write(second, OPERATOR, {status: {phase}})
      }
    ],
    [
      `Namespace/shop on main could not finish being deleted for 25s ${IN_FIRST}: it waited on "a/b remains"`,
      scene => {
        const held = condition('NamespaceFinalizersRemaining', 'True', {message: 'a/b remains'})
        scene.write(105, 'Namespace/shop', {metadata: {deletionTimestamp: iso(105)}, ...held})
        scene.remove(150, 'Namespace/shop')
      }
    ],
    [`Node/n1 on main was not ready for 40s ${IN_FIRST}.`, nodeDown(90, 202)],
    [
      `failed its readiness probe 25 times ${IN_FIRST}: Unhealthy: Readiness probe failed: 503`,
      scene => every(101, 126, 1).map(second => scene.event(second, WEB, 'Unhealthy', 'Readiness probe failed: 503'))
    ],
    [
      `had this Warning event ${IN_FIRST}: FailedMount: no volume`,
      scene => scene.event(105, WEB, 'FailedMount', 'no volume')
    ],
    [
      `could not finish being deleted for 25s ${IN_FIRST}: it waited on the finalizer a/b`,
      scene => {
        scene.write(105, 'shop/Widget/w', {metadata: {deletionTimestamp: iso(105), finalizers: ['a/b']}})
        scene.remove(150, 'shop/Widget/w')
      }
    ],
    [
      `Widget/web in shop on main, which e2e.test created, was changed by hpa ${IN_FIRST}: spec.replicas: 2 → 0`,
      scene => {
        scene.write(101, 'shop/Widget/web', {spec: {replicas: 2}})
        scene.write(103, 'shop/Widget/web', {spec: {replicas: 0}}, 'hpa')
      }
    ]
  ])('gives the lead: %s', async (text, plant) => {
    expect((await leadsOf(plant))[0]).toContain(text)
  })

  it.each([
    ['an outage that was over after the first of three failures', nodeDown(90, 150), 'FFF'],
    ['an outage that the pass lived with', nodeDown(90, 250), 'FP'],
    [
      'a finalizer that lets go at once',
      scene => {
        scene.write(105, 'shop/Widget/w', {metadata: {deletionTimestamp: iso(105), finalizers: ['a/b']}})
        scene.remove(106, 'shop/Widget/w')
      },
      'FP'
    ],
    [
      'a pod that stops being ready because it has completed',
      scene => {
        scene.write(-50, OPERATOR, condition('Ready', 'True'))
        scene.write(105, OPERATOR, condition('Ready', 'False', {reason: 'PodCompleted'}))
      },
      'FP'
    ],
    [
      'a condition that gets worse in the pass too',
      scene => {
        for (const second of [101, 201]) {
          scene.write(second - 20, OPERATOR, condition('Ready', 'True'))
          scene.write(second, OPERATOR, condition('Ready', 'False'))
        }
      },
      'FP'
    ],
    [
      'a container that is killed because its pod is deleted',
      scene => {
        scene.write(105, OPERATOR, {metadata: {deletionTimestamp: iso(105)}})
        scene.container(106, OPERATOR, {state: ended(137, 106)})
      },
      'FP'
    ]
  ])('gives no lead for %s', async (_, plant, outcomes) => {
    expect(await leadsOf(plant, {outcomes})).toEqual([])
  })

  it('names a test that ran at the same time and names the same object', async () => {
    const others = [{name: 'rotates', from: 95, to: 120, steps: [[95, 'rotating web']]}]
    const plant = scene => {
      scene.write(-50, 'ClusterRole/web', {rules: ['get']})
      scene.write(103, 'ClusterRole/web', {rules: []})
    }
    expect((await leadsOf(plant, {others}))[0]).toBe(
      `ClusterRole/web on main was changed by e2e.test ${IN_FIRST}. The test "rotates" ran at the same time and names it. The change was: rules: ["get"] → []`
    )
  })

  /** In each attempt the test makes a widget, whose status its operator then writes. */
  const widget = (inFailure, inPass) => scene => {
    for (const [from, status] of [
      [100, inFailure],
      [200, inPass]
    ]) {
      scene.write(from + 1, 'shop/Widget/web', {metadata: {generation: 2}})
      scene.write(from + 2, 'shop/Widget/web', {status}, 'operator')
      scene.remove(from + 33, 'shop/Widget/web')
    }
  }
  const observed = generation => ({
    observedGeneration: generation,
    conditions: [{type: 'Ready', observedGeneration: 1}]
  })

  it.each([
    [
      'never observed in attempt 1, though it was in attempt 2, which passed: metadata.generation: 2, status.observedGeneration: 1',
      widget(observed(1), observed(2))
    ],
    [
      'reached the same state in attempt 1 as when the test passed, 28s before the test gave up. The test may have missed this change:',
      widget({phase: 'Ready'}, {phase: 'Ready'})
    ],
    [
      'It had: status.phase: "Pending" instead of "Ready", status.copies: 1 instead of 2',
      widget({copies: 1, phase: 'Pending'}, {copies: 2, phase: 'Ready'})
    ]
  ])('says of the awaited object: %s', async (text, plant) => {
    expect(await leadsOf(plant)).toEqual([expect.stringContaining(text)])
  })

  it('says what the awaited object never reached', async () => {
    const plant = scene => {
      for (const from of [100, 200]) {
        scene.write(from + 1, 'shop/Widget/web')
        scene.remove(from + 33, 'shop/Widget/web')
      }
      scene.write(203, 'shop/Widget/web', {status: {phase: 'Ready'}}, 'operator')
    }
    expect(await leadsOf(plant)).toEqual([
      'Widget/web in shop on main did not reach status.phase "Ready" in attempt 1, as it did in attempt 2. Its last change came 29s before the test failed. It had: status.phase: (none) instead of "Ready"'
    ])
  })
})

describe('the machine', () => {
  const loaded = (from, to, load) => scene => {
    scene.load(0, 400, {cpuPressure: 5, cpuSteal: 0, oomKills: 0, diskFreeMb: 9000})
    scene.load(from, to, load)
  }
  it.each([
    [
      'short of CPU in attempt 1: 90% of the time, processes were waiting for one. It was 5% in attempt 2',
      loaded(95, 135, {cpuPressure: 90})
    ],
    ['40% of its CPU time went to other virtual machines', loaded(95, 135, {cpuSteal: 40})],
    [`killed a process for lack of memory ${IN_FIRST}.`, loaded(110, 111, {oomKills: 1})],
    [`disk had less than 100 MB free ${IN_FIRST}.`, loaded(110, 140, {diskFreeMb: 3})]
  ])('gives the lead: %s', async (text, plant) => expect(await leadsOf(plant)).toEqual([expect.stringContaining(text)]))

  it('gives none if the pass was as starved', async () => {
    expect(await leadsOf(loaded(95, 260, {cpuPressure: 90}))).toEqual([])
  })
})
