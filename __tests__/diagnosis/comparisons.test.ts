// Quiet causes: what a failure has, or lacks, beside a pass.
import {describe, expect, it} from 'vitest'
import {at, createScene, every, iso} from '../support/scene.ts'

const OPERATOR = 'ops/Pod/operator'
const [FAILURE, RETRY, CONFIRMATION] = [100, 200, 400]

/**
 * The test `serves` fails from second 100 to 130, after `limits size` ran from 90 to 99. It passes alone from 200 to 205,
 * and with `confirmed` again from 400, after the other. Each attempt has a namespace, which it does not name.
 * `each` plants in every attempt.
 */
async function study({plant, each, confirmed, failure = 'Timed out after 29s', passSeconds = 5, others = []}) {
  const scene = createScene()
  for (const from of [FAILURE, RETRY, ...(confirmed ? [CONFIRMATION] : [])]) {
    const fails = from === FAILURE
    const to = from + (fails ? 30 : passSeconds)
    const steps = [[from, 'setting up'], [from + 1, 'waiting'], ...(fails ? [] : [[to - 0.5, 'going on']])]
    const spec = {name: 'serves', from, to, steps, cleanUp: 1, failure: fails && failure}
    const before = from === RETRY ? [] : [{name: 'limits size', from: from - 10, to: from - 1}]
    scene.round(from === RETRY ? from - 5 : from - 60, from + 60, [spec, ...before, ...(fails ? others : [])])
    const namespace = `e2e-${from}`
    scene.write(from + 0.1, `Namespace/${namespace}`)
    const widget = `${namespace}/Widget/cart`
    scene.write(from + 0.2, widget, {metadata: {generation: 1}, spec: {size: 1}})
    each?.({scene, from, fails, namespace, widget})
    for (const reference of [widget, `Namespace/${namespace}`]) scene.remove(to + 0.5, reference)
  }
  plant?.(scene)
  return scene.study()
}
const leadsOf = async options => (await study(options)).leads
const only = (...parts) => [expect.stringMatching(new RegExp(parts.join('.*')))]

describe('at the start', () => {
  it('names what an earlier test left, though that one passed', async () => {
    const plant = scene => {
      scene.write(92, 'Policy/cap')
      scene.remove(150, 'Policy/cap')
    }
    expect(await leadsOf({plant})).toEqual([
      'Policy/cap on main was left by the test "limits size". It was there at the start of attempt 1, but not at the start of attempt 2, which passed.'
    ])
  })

  it('knows that an object goes with a cluster that is made anew', async () => {
    const plant = scene => {
      scene.write(92, 'envtest:Policy/cap')
      scene.write(197, 'envtest-2:Namespace/default')
    }
    expect(await leadsOf({plant})).toEqual(only('Policy/cap', 'was left by'))
  })

  it.each([
    ['the confirmation began with it too', 'Policy/cap', [92, 150], [392, 450]],
    ['the retry began with it too', 'Policy/cap', [92, 250]],
    ['it was cleaned up', 'Policy/cap', [92, 100.1]],
    ['it is in a namespace that the test does not use', 'other/Policy/cap', [92, 150]]
  ])('is silent if %s', async (_, reference, ...lives) => {
    const plant = scene => {
      for (const [from, to] of lives) {
        scene.write(from, reference)
        scene.remove(to, reference)
      }
    }
    expect(await leadsOf({plant, confirmed: true})).toEqual([])
  })

  it.each([
    ['off', only('ConfigMap/flags', 'during the test "limits size"', '"on" → "off"')],
    ['on', []]
  ])('compares a setting that an earlier test left %s', async (mode, leads) => {
    const plant = scene => {
      for (const cluster of ['a', 'a-2'])
        scene.write(cluster === 'a' ? 50 : 196, `${cluster}:ops/ConfigMap/flags`, {data: {mode: 'on'}})
      scene.write(92, 'a:ops/ConfigMap/flags', {data: {mode: 'off'}})
      scene.write(98, 'a:ops/ConfigMap/flags', {data: {mode}})
    }
    expect(await leadsOf({plant})).toEqual(leads)
  })

  it('names a namespace of the test that is still terminating', async () => {
    const plant = scene => {
      scene.write(91, 'Namespace/fixed')
      scene.write(98, 'Namespace/fixed', {metadata: {deletionTimestamp: iso(98)}})
      scene.remove(150, 'Namespace/fixed')
      scene.write(200.3, 'Namespace/fixed')
    }
    expect((await leadsOf({plant}))[0]).toMatch(/^Namespace\/fixed .*"limits size". It was still terminating/)
  })
})

describe('at the end', () => {
  const status =
    (inFailure, inPass) =>
    ({scene, from, fails, widget}) =>
      scene.write(from + 2, widget, {status: fails ? inFailure : inPass}, 'operator')

  it('puts first a generation that was never observed', async () => {
    const each = world => {
      world.scene.write(world.from + 1.5, world.widget, {metadata: {generation: 2}, spec: {size: 2}})
      status({size: 1, observedGeneration: 1}, {size: 2, observedGeneration: 2})(world)
    }
    expect(await leadsOf({each})).toEqual(only('Widget/cart', 'never observed', 'generation: 2', 'Generation: 1$'))
  })

  it('compares the whole status', async () => {
    const each = status({shards: [{name: 'a', free: 0}]}, {shards: [{name: 'a', free: 3}]})
    expect(await leadsOf({each, failure: 'Expected true'})).toEqual(only('status.shards.a..free: 0 instead of 3$'))
  })

  it('leaves out what is never the same twice, what the passes disagree on, and what the pass did later', async () => {
    const each = ({scene, from, fails, widget, namespace}) => {
      const facts = {since: iso(from), ip: `10.0.0.${from / 100}`, url: `http://cart.${namespace}`, tries: from}
      scene.write(from + 2, widget, {status: facts}, 'operator')
      if (!fails) scene.write(from + 4.8, widget, {status: {phase: 'Sold'}}, 'operator')
    }
    expect(await leadsOf({each, confirmed: true})).toEqual([])
  })

  it('names an object that only the pass had', async () => {
    const each = ({scene, from, fails, namespace}) =>
      fails || scene.write(from + 2, `${namespace}/Secret/token`, {}, 'operator')
    expect(await leadsOf({each})).toEqual(only('Secret/token', 'created by operator in attempt 2', 'was missing'))
  })

  const RESTARTED = only('restarted its container app in attempt 1', 'exit code 0')
  const restart = (scene, endedAt, restartedAt) => {
    const ended = {terminated: {exitCode: 0, reason: 'Completed'}}
    scene.container(10, OPERATOR, {state: {running: {}}})
    if (endedAt) scene.container(endedAt, OPERATOR, {state: ended})
    scene.container(restartedAt, OPERATOR, {restartCount: 1, state: {running: {}}, lastState: ended})
  }

  it('counts a restart with exit code 0, though logs have rare errors when nothing fails', async () => {
    const plant = scene => {
      restart(scene, undefined, 103)
      for (const [index, text] of ['cannot renew the lease', 'slow disk', 'peer went away'].entries())
        scene.log(50 + 10 * index, 'kube-system/Pod/dns', `level=error msg="${text}"`)
    }
    expect(await leadsOf({plant})).toEqual(RESTARTED)
  })

  it.each([
    [129.8, RESTARTED],
    [131.2, []],
    [undefined, []]
  ])('counts a restart during the next test only if the container had ended before (at %s)', async (endedAt, leads) => {
    const others = [{name: 'upgrades', from: 131, to: 140}]
    expect(await leadsOf({plant: scene => restart(scene, endedAt, 131.8), others})).toEqual(leads)
  })

  it.each([
    [28, only('"waiting" timed out after 29s', 'took 2[67]', '91% of that limit', 'too tight')],
    [12, []]
  ])('with a pass of %d seconds, says whether the limit is too tight', async (passSeconds, leads) => {
    expect(await leadsOf({passSeconds})).toEqual(leads)
  })

  it('gives the lead of a tight limit a row on the timeline, where the failure ends', async () => {
    const {rows} = await study({passSeconds: 28})
    const told = rows.map(({entry}) => entry).filter(({text}) => text === 'The step "waiting" timed out')
    expect(told.map(({time}) => time)).toEqual([at(130)])
  })
})

describe('requests', () => {
  const CONFLICT = 'refused with 409 Conflict: update by operator: the object has been modified'
  it.each([
    [25, only('Widget/cart', 'had a write refused 25 times', '409 Conflict: update by operator')],
    [1, []]
  ])('lead or not with %d conflicts', async (count, leads) => {
    const plant = scene =>
      every(102, 102 + count, 1).map(second => scene.request(second, 'e2e-100/Widget/cart', CONFLICT))
    expect(await leadsOf({plant})).toEqual(leads)
  })

  it('name who deleted an object', async () => {
    const plant = scene => {
      scene.request(104.9, 'e2e-100/Widget/cart', 'deleted by sweeper')
      scene.remove(105, 'e2e-100/Widget/cart')
    }
    expect(await leadsOf({plant})).toEqual(only('Widget/cart', 'was deleted by sweeper in attempt 1'))
  })
})

describe('lines', () => {
  const logging =
    (...lines) =>
    scene => {
      for (const second of every(30, 470, 3)) scene.log(second, OPERATOR, 'level=info msg="Synced the cache"')
      for (const [second, text] of lines) scene.log(second, OPERATOR, text)
    }
  const [ERROR, RELOADED] = ['level=error msg="cannot sync"', 'level=info msg="configuration reloaded"']

  it.each([
    ['only the failure has', [[102, 'level=info msg="using the old table"']], only('logged this line in attempt 1')],
    ['only the pass has', [[200.5, RELOADED]], only('in attempt 2, which passed, but not before', 'reloaded')],
    ['is an error in the pass', [[200.5, ERROR]], []],
    ['the pass has once more', [41, 196, 200.5].map(second => [second, RELOADED]), only('reloaded')],
    ['the pass has after the failed step', [[204.8, RELOADED]], []],
    ['a program starts with', [41, 200.5].map(second => [second, 'listening on its port']), []],
    ['came after the test had ended', [[130.2, ERROR]], []],
    ['the test before provoked', [98.5, 100.5].map(second => [second, ERROR]), []],
    [
      'is routine but for an id with no digit',
      [50, 70, 105, 170].map(second => [
        second,
        `ERROR the session ${second === 105 ? 'kqzpw' : `x${second}`} is gone`
      ]),
      []
    ]
  ])('that %s', async (_, lines, leads) => expect(await leadsOf({plant: logging(...lines)})).toEqual(leads))

  it('keep their key in another run', async () => {
    const keyOf = async second =>
      (await study({plant: logging([second, `${ERROR} n=${second}`])})).failures[0].leads[0].key
    expect(await keyOf(102)).toBe(await keyOf(110))
  })
})

describe('what another test made', () => {
  const crashes = (namespace, made) => scene => {
    scene.write(made, `Namespace/${namespace}`)
    scene.write(made + 0.1, `${namespace}/Pod/broken`)
    scene.container(105, `${namespace}/Pod/broken`, {state: {terminated: {exitCode: 1, finishedAt: iso(105)}}})
    scene.log(106, OPERATOR, `level=error msg="pod failed" pod=${namespace}/broken`)
  }
  it('is that test’s, if it ran before', async () => {
    expect(await leadsOf({plant: crashes('e2e-90', 91)})).toEqual([])
  })

  it('is that test’s, if it ran at the same time and names nothing', async () => {
    expect(await leadsOf({plant: crashes('e2e-103', 103.1), others: [{name: 'breaks', from: 103, to: 110}]})).toEqual(
      []
    )
  })

  it('is the suite’s, if the pass has it too', async () => {
    expect((await leadsOf({plant: crashes('system', 91)}))[0]).toMatch(/Pod\/broken in system .*exit with code 1/)
  })
})

describe('a cluster that a test process started', () => {
  /** In each of `clusters`, a pod crashes while `serves` fails, and an earlier test leaves a policy. */
  async function leadsWith(clusters, own, other) {
    const scene = createScene()
    const spec = {name: 'serves', ...own}
    scene.round(40, 160, [
      {...spec, from: 100, to: 130, failure: 'Timed out'},
      {name: 'limits size', ...own, from: 90, to: 99},
      {name: 'runs beside', ...other, from: 85, to: 140}
    ])
    scene.round(195, 260, [{...spec, from: 200, to: 205}])
    for (const cluster of clusters) {
      scene.write(45, `${cluster}:${OPERATOR}`)
      scene.write(92, `${cluster}:Policy/cap`)
      scene.container(105, `${cluster}:${OPERATOR}`, {state: {terminated: {exitCode: 1, finishedAt: iso(105)}}})
      scene.event(110, `${cluster}:ops/Node/n`, 'Rebooted', 'it has been rebooted')
      for (const reference of [OPERATOR, 'Policy/cap']) scene.remove(150, `${cluster}:${reference}`)
    }
    return (await scene.study()).leads
  }
  const clustersIn = leads => [...new Set(leads.map(lead => / on (\S+)/.exec(lead)[1]))]
  const BOTH = ['envtest-e2e-p1', 'envtest-e2e-p2']
  const NAMESAKES = ['envtest-v1', 'envtest-apps-v1']

  it.each([
    ['its own process', BOTH, {worker: 2}, {worker: 1}, ['envtest-e2e-p2']],
    [
      'the one process that started a cluster for all',
      ['envtest-e2e-p1'],
      {worker: 2},
      {worker: 1},
      ['envtest-e2e-p1']
    ],
    ['no process, if its own is unknown', BOTH, {}, {}, []],
    ['its own package', ['envtest-api', 'envtest-e2e'], {}, {group: 'shop/api'}, ['envtest-e2e']],
    ['the first package of its name', NAMESAKES, {group: 'shop/batch/v1'}, {group: 'shop/apps/v1'}, ['envtest-v1']],
    ['a later package of its name', NAMESAKES, {group: 'shop/apps/v1'}, {group: 'shop/batch/v1'}, ['envtest-apps-v1']],
    ['no other package, though its own has no cluster', ['envtest-api'], {}, {group: 'shop/api'}, []]
  ])('gives a test leads from %s', async (_, clusters, own, other, expected) => {
    expect(clustersIn(await leadsWith(clusters, own, other))).toEqual(expected)
  })

  it('was not touched by the tests of another process', async () => {
    expect(await leadsWith(BOTH, {worker: 2}, {worker: 1})).toContainEqual(
      expect.stringContaining('Policy/cap on envtest-e2e-p2 was left by the test "limits size".')
    )
  })
})
