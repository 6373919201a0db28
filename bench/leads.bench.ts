// How often the leads name a planted fault, how often they stay silent with none, and what a million lines cost.
import {expect, test} from 'vitest'
import {createScene, every, iso, klog} from '../__tests__/support/scene.ts'
import {median} from './measure.mjs'
import {FAULTS, NO_FAULTS, playRun} from './planted-faults.ts'

const SEEDS = 2
const TARGETS = {first: 0.8, firstThree: 0.95, silent: 0.9, cpuSeconds: 5}
/** BENCH_SEED gives other noise. */
const base = Number(process.env.BENCH_SEED ?? 0) * 1000
const percent = share => `${Math.round(100 * share)}%`
const shareOf = (items, wanted) => items.filter(wanted).length / items.length

test('planted faults', async () => {
  const places = []
  for (const [name, fault] of Object.entries(FAULTS)) {
    for (let run = 0; run < SEEDS; run++) {
      const {leads} = await playRun(fault, base + places.length + 1).study()
      places.push(leads.findIndex(lead => fault.cause.test(lead)))
      if (places.at(-1) !== 0 || (process.env.BENCH_LEADS && run === 0))
        console.log(`${name}:\n  ${leads.join('\n  ') || 'no lead'}`)
    }
  }
  const [first, firstThree] = [1, 3].map(count => shareOf(places, place => place >= 0 && place < count))
  console.log(
    `${Object.keys(FAULTS).length} kinds of fault in ${places.length} runs: the cause is the first lead in ${percent(first)} (target: ${percent(TARGETS.first)}), and in the first three in ${percent(firstThree)} (target: ${percent(TARGETS.firstThree)})`
  )
  expect(first).toBeGreaterThanOrEqual(TARGETS.first)
  expect(firstThree).toBeGreaterThanOrEqual(TARGETS.firstThree)
})

test('no fault', async () => {
  const found = []
  for (let run = 0; run < 40; run++) {
    found.push((await playRun(NO_FAULTS[run % NO_FAULTS.length], base + 500 + run).study()).leads)
    if (found.at(-1).length > 0) console.log(`with no fault (${run % NO_FAULTS.length}): ${found.at(-1)[0]}`)
  }
  const silent = shareOf(found, leads => leads.length === 0)
  console.log(`${found.length} runs with no fault: no lead in ${percent(silent)} (target: ${percent(TARGETS.silent)})`)
  expect(silent).toBeGreaterThanOrEqual(TARGETS.silent)
})

function millionLines() {
  const scene = createScene()
  const spec = {name: 'serves a new widget'}
  scene.round(0, 400, [{...spec, from: 200, to: 300, failure: 'Timed out'}])
  scene.round(402, 420, [{...spec, from: 410, to: 415}])
  const verbs = 'Reconciled Queued Fetched Patched Skipped Listed Watched Synced'.split(' ')
  for (const [count, second] of every(0, 420, 420 / 1e6).entries()) {
    const [verb, pod] = [verbs[count % 8], `shop/Pod/${verbs[(count >> 3) % 8].toLowerCase()}-${count % 5}`]
    if (count % 10 === 0)
      scene.print(second, 'server.log', `${iso(second)} INFO ${verb} order=${count} in ${count % 97}ms`)
    else if (count % 2)
      scene.log(
        second,
        pod,
        klog(
          'I',
          second,
          `controller.go:${count % 900}] "${verb}" object="shop/order-${count}" phase="Pending" elapsed="${count % 97}ms"`
        )
      )
    else
      scene.log(
        second,
        pod,
        `{"level":"info","ts":"${iso(second)}","msg":"${verb} the order","name":"order-${count}","attempt":${count % 7}}`
      )
  }
  for (const second of every(210, 300, 10))
    scene.log(second, 'shop/Pod/queued-0', klog('E', second, 'db.go:41] the ledger is locked'))
  return scene
}

test('a million lines', async () => {
  const times = []
  while (times.length < 3) {
    const {leads, cpuSeconds} = await millionLines().study()
    expect(leads).toEqual([expect.stringContaining('the ledger is locked')])
    times.push(cpuSeconds)
  }
  const cpuSeconds = median(times)
  console.log(`A million lines: ${cpuSeconds.toFixed(1)} s of CPU (target: ${TARGETS.cpuSeconds})`)
  expect(cpuSeconds).toBeLessThan(TARGETS.cpuSeconds)
})
