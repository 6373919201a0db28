// Runs the cluster recorder in this process, and reads what it wrote.
import {existsSync, readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {onTestFinished, vi} from 'vitest'
import {readEntries} from '../../src/clusters/entries.ts'
import {listFiles} from '../../src/clusters/files.ts'
import {readOmissions} from '../../src/clusters/omissions.ts'
import {startRecorder} from '../../src/clusters/recorder.ts'
import {TIMING} from '../../src/clusters/waits.ts'
import {folder} from './folders.ts'
import {memoryLog} from './log.ts'

export const ALWAYS = {from: 0, to: Number.MAX_SAFE_INTEGER}

export const eventually = check => vi.waitFor(check, {timeout: 120_000, interval: 50})
export const until = condition => vi.waitUntil(condition, {timeout: 120_000, interval: 20})

/** Every file under a folder, as `{path: text}`. */
export function filesIn(dir) {
  const entries = existsSync(dir) ? readdirSync(dir, {recursive: true, withFileTypes: true}) : []
  const paths = entries.filter(entry => entry.isFile()).map(entry => join(entry.parentPath, entry.name))
  return Object.fromEntries(paths.map(path => [path.slice(dir.length + 1), readFileSync(path, 'utf8')]))
}

export async function entriesIn(dir, windows = [ALWAYS]) {
  const entries = []
  for await (const entry of readEntries({dir, files: listFiles(dir)}, windows)) entries.push(entry)
  return entries
}

/** The ids of the processes whose command line holds `text`. Linux only. */
export function processesWith(text) {
  return readdirSync('/proc').filter(pid => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(text)
    } catch {
      return false
    }
  })
}

/** `files` are the kubeconfigs, which match `*.config`. Waits are long unless `timing` says otherwise. */
export async function record(files, {timing, kernel, ...options}) {
  const [cwd, dir, log, secrets] = [folder(files), join(folder(), 'record'), memoryLog(), new Set()]
  const defaults = {kubeconfig: ['*.config'], contexts: [], namespaces: [], watch: true, limitBytes: 500e6}
  const recorder = await startRecorder(
    {...defaults, dir, cwd, log, onSecret: value => secrets.add(value), ...options},
    {...TIMING, start: 120_000, request: 60_000, snapshot: 120_000, scan: 50, probe: 250, ...timing},
    kernel
  )
  onTestFinished(() => recorder.stop())
  const read = file => (existsSync(join(dir, file)) ? readFileSync(join(dir, file), 'utf8') : '')
  return {
    ...recorder,
    cwd,
    dir,
    log,
    secrets,
    read,
    /** A log's lines without their times. */
    lines: file =>
      read(file)
        .split('\n')
        .slice(0, -1)
        .map(line => line.slice(line.indexOf(' ') + 1)),
    files: () => filesIn(dir),
    gaps: () => readOmissions(dir),
    entries: async object => (await entriesIn(dir)).filter(entry => entry.object === object)
  }
}
