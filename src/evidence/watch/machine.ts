// Samples the machine's load into machine.log, and reads it back. Linux tells the most; elsewhere only CPU and disk.

import {appendFileSync, statfsSync} from 'node:fs'
import {cpus} from 'node:os'
import type {MachineSample} from '../../diagnosis/model.ts'
import {sum} from '../../system/collections.ts'
import {tolerating} from '../../system/errors.ts'
import {tryReadText} from '../../system/files.ts'

const INTERVAL_MS = 1000
/** Over less time than this, the kernel's counters are too coarse. */
const SHORTEST_MS = 200

type Field = Exclude<keyof MachineSample, 'from' | 'to'>

const NAMES: Readonly<Record<Field, string>> = {
  cpuBusy: 'cpu-busy%',
  cpuPressure: 'cpu-pressure%',
  cpuSteal: 'cpu-steal%',
  memoryUsed: 'memory-used%',
  memoryPressure: 'memory-pressure%',
  oomKills: 'oom-kills',
  diskPressure: 'disk-pressure%',
  diskFreeMb: 'disk-free-mb'
}
const FIELDS = Object.keys(NAMES) as Field[]

/** What the kernel has counted so far. NaN where this system does not tell. */
export type Counters = Readonly<Record<Field | 'time' | 'cpuTotal', number>>

const textOf = (path: string): string => tryReadText(path) ?? ''

function freeMbIn(dir: string): number {
  const disk = tolerating(() => statfsSync(dir))
  return disk?.blocks ? (disk.bavail * disk.bsize) / 1e6 : Number.NaN
}

export function readCounters(dir: string, proc = '/proc'): Counters {
  const numberIn = (text: string, pattern: RegExp): number => Number(pattern.exec(text)?.[1])
  const stalledMs = (resource: string): number =>
    numberIn(textOf(`${proc}/pressure/${resource}`), /^some .{1,80} total=(\d+)/) / 1000
  const memory = textOf(`${proc}/meminfo`)
  // user, nice, system, idle, iowait, irq, softirq, steal
  const ticks = /^cpu +(\d[\d ]*)/
    .exec(textOf(`${proc}/stat`))?.[1]
    ?.split(' ', 8)
    .map(Number)
  const times = ticks ? [] : cpus().map(cpu => cpu.times)
  const cpuTotal = sum(ticks ?? times.flatMap(Object.values))
  return {
    time: Date.now(),
    cpuTotal,
    cpuBusy: cpuTotal - sum(ticks?.slice(3, 5) ?? times.map(({idle}) => idle)),
    cpuSteal: ticks?.[7] ?? Number.NaN,
    cpuPressure: stalledMs('cpu'),
    memoryPressure: stalledMs('memory'),
    diskPressure: stalledMs('io'),
    memoryUsed: 100 - (100 * numberIn(memory, /MemAvailable: +(\d+)/)) / numberIn(memory, /MemTotal: +(\d+)/),
    oomKills: numberIn(textOf(`${proc}/vmstat`), /^oom_kill (\d+)/m),
    diskFreeMb: freeMbIn(dir)
  }
}

export function sampleBetween(before: Counters, after: Counters): MachineSample {
  const share = (field: Field, of: 'time' | 'cpuTotal'): number =>
    Math.min(100, (100 * (after[field] - before[field])) / (after[of] - before[of]))
  return {
    from: before.time,
    to: after.time,
    cpuBusy: share('cpuBusy', 'cpuTotal'),
    cpuSteal: share('cpuSteal', 'cpuTotal'),
    cpuPressure: share('cpuPressure', 'time'),
    memoryPressure: share('memoryPressure', 'time'),
    diskPressure: share('diskPressure', 'time'),
    memoryUsed: after.memoryUsed,
    oomKills: after.oomKills - before.oomKills,
    diskFreeMb: after.diskFreeMb
  }
}

export function renderSample(sample: MachineSample): string {
  const known = FIELDS.filter(field => Number.isFinite(sample[field]))
  const values = known.map(field => `${NAMES[field]}=${Math.round(sample[field] ?? 0)}`)
  return `${new Date(sample.to).toISOString()} ms=${sample.to - sample.from} ${values.join(' ')}\n`
}

export function readSamples(path: string): MachineSample[] {
  return textOf(path)
    .split('\n')
    .slice(0, -1)
    .flatMap(line => {
      const [at = '', ...pairs] = line.split(' ')
      const values = new Map(pairs.map(pair => [pair.split('=')[0], Number(pair.split('=')[1])]))
      const to = Date.parse(at)
      const from = to - (values.get('ms') ?? Number.NaN)
      const known = FIELDS.filter(field => Number.isFinite(values.get(NAMES[field])))
      return from < to ? [{from, to, ...Object.fromEntries(known.map(field => [field, values.get(NAMES[field])]))}] : []
    })
}

/** `dir` is on the disk that is watched. `sample` takes one now, so that none spans the edge of a round. */
export function sampleMachine(path: string, dir: string): {sample(): void; stop(): void} {
  let last = readCounters(dir)
  // Samples that a full disk refused are written later, since they show that it was full.
  let unwritten = ''
  function sample(): void {
    if (Date.now() - last.time < SHORTEST_MS) return
    const now = readCounters(dir)
    unwritten += renderSample(sampleBetween(last, now))
    last = now
    tolerating(() => {
      appendFileSync(path, unwritten)
      unwritten = ''
    })
  }
  const timer = setInterval(sample, INTERVAL_MS).unref()
  return {sample, stop: () => clearInterval(timer)}
}
