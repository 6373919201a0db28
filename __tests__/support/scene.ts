// A run that never happened, written to disk as the recorder and a Ginkgo report would have it, and then studied.
// Times are seconds from the start of the step.
import {join} from 'node:path'
import {ObjectHistory} from '../../src/clusters/history.ts'
import {logFile, namespaceFolder, objectFolder} from '../../src/clusters/layout.ts'
import {RecordWriter} from '../../src/clusters/writer.ts'
import {readAttempts, readRoutine} from '../../src/evidence/attempts.ts'
import {EvidenceFolder} from '../../src/evidence/files/folder.ts'
import {walk} from '../../src/evidence/files/sources.ts'
import {studyFailures} from '../../src/evidence/study/study.ts'
import {renderSample} from '../../src/evidence/watch/machine.ts'
import {readReport} from '../../src/runners/reports.ts'
import {createSecrets} from '../../src/secrets/secrets.ts'
import {folder} from './folders.ts'
import {memoryLog} from './log.ts'

const START = Date.parse('2026-03-04T12:00:00Z')
export const at = second => START + Math.round(second * 1000)
export const now = () => (Date.now() - START) / 1000
export const iso = second => new Date(at(second)).toISOString()
export const klog = (level, second, text) => `${level}0304 ${iso(second).slice(11, 23)}000       1 ${text}`
export const every = (from, to, step) => Array.from({length: Math.ceil((to - from) / step)}, (_, n) => from + n * step)

const xml = text => text.replace(/[&<>"\n]/g, character => `&#${character.charCodeAt(0)};`)
const isMap = value => value?.constructor === Object
const merge = (target, patch) => ({
  ...target,
  ...Object.fromEntries(
    Object.entries(patch).map(([key, value]) => [key, isMap(value) ? merge(target?.[key], value) : value])
  )
})

/** `[cluster:]namespace/Kind/name`, or `[cluster:]Kind/name`. */
function parse(reference) {
  const [path, cluster = 'main'] = reference.split(':').reverse()
  const [name, kind, namespace] = path.split('/').reverse()
  return {cluster, kind, metadata: {name, namespace}}
}

/** `{name, from, to, failure, steps: [[second, text]], prints: [[second, line]], cleanUp}`; the last is in seconds. */
function testcase({name, from, to, failure, steps = [], prints = [], cleanUp = 0}) {
  const lines = [
    [from, `> Enter [It] ${name} - /e2e/a_test.go:9 @ ${iso(from)}`],
    ...steps.map(([second, text], n) => [second, `STEP: ${text} - /e2e/a_test.go:${10 + n} @ ${iso(second)}`]),
    ...prints,
    ...(failure ? [[to, `[FAILED] ${failure} @ ${iso(to)}`]] : []),
    [to, `< Exit [It] ${name} - /e2e/a_test.go:9 @ ${iso(to)} (1s)`],
    [to, `> Enter [AfterEach] top - /e2e/a_test.go:5 @ ${iso(to)}`],
    [to + cleanUp, `< Exit [AfterEach] top - /e2e/a_test.go:5 @ ${iso(to + cleanUp)} (1s)`]
  ]
  const output = lines.sort((a, b) => a[0] - b[0]).map(([, text]) => text)
  const outcome = failure ? `<failure message="${xml(failure)}" type="failed">${xml(failure)}</failure>` : ''
  const attributes = `name="[It] ${xml(name)}" classname="E2E" status="${failure ? 'failed' : 'passed'}" time="${to + cleanUp - from}"`
  return `<testcase ${attributes}>${outcome}<system-err>${xml(output.join('\n'))}</system-err></testcase>`
}

export const reportOf = specs => `<testsuite name="E2E" package="/e2e">${specs.map(testcase).join('')}</testsuite>`

export function createScene() {
  const [sightings, logs, files, rounds] = [[], new Map(), [], []]
  const machine = []
  const scene = {
    /** `specs` are as `testcase` takes them, and may have the `worker` and the `group` that ran them. */
    round: (from, to, specs) => rounds.push({from, to, specs}),
    /** Creates an object, or merges `fields` into it. */
    write: (second, reference, fields = {}, manager = 'e2e.test') =>
      sightings.push({second, reference, fields, manager}),
    remove: (second, reference) => sightings.push({second, reference, gone: true}),
    event: (second, reference, reason, message, type = 'Warning') =>
      sightings.push({second, reference, event: {type, reason, message}}),
    /** A line of requests.log, after the object's name. */
    request: (second, reference, request) => sightings.push({second, reference, request}),
    /** The state of a pod's container `app`. */
    container: (second, reference, status) =>
      scene.write(second, reference, {status: {containerStatuses: [{name: 'app', ...status}]}}, 'kubelet'),
    log(second, reference, text) {
      if (!logs.has(reference)) logs.set(reference, [])
      logs.get(reference).push([second, text])
    },
    /** A line of a `logs` file that is appended to, or of the `console`. */
    print: (second, file, text) => files.push({second, file, text}),
    /** `load` holds for the machine from one second to another, over what earlier calls said. */
    load: (from, to, load) => machine.push({from, to, load}),
    study
  }

  function writeClusters(dir) {
    const writer = new RecordWriter(dir, 1e10, memoryLog())
    const [histories, objects] = [new Map(), new Map()]
    for (const [index, {second, reference, fields, manager, gone, event, request}] of sightings
      .sort((a, b) => a.second - b.second)
      .entries()) {
      const {cluster, kind, metadata} = parse(reference)
      if (!histories.has(cluster)) histories.set(cluster, new ObjectHistory(cluster, writer))
      const see = (folder, object, how = 'watched') => histories.get(cluster).see({folder}, object, how, at(second))
      const version = {resourceVersion: `${index + 1}`}
      if (event) {
        const own = {name: `e${index}`, namespace: metadata.namespace ?? 'default', ...version}
        see('Event', {...event, metadata: own, involvedObject: {kind, ...metadata}, eventTime: iso(second)})
      } else if (request) {
        const line = `${iso(second)} ${kind}/${metadata.name} ${request}\n`
        writer.append(`${namespaceFolder(cluster, metadata.namespace)}/requests.log`, line, at(second))
      } else if (gone) {
        if (objects.has(reference)) see(kind, objects.get(reference), 'deleted')
        objects.delete(reference)
      } else {
        const before = objects.get(reference) ?? {
          metadata: {...metadata, uid: `${index}`, creationTimestamp: iso(second)}
        }
        const managedFields = [{manager, operation: 'Update', time: iso(second)}]
        objects.set(reference, merge(merge(before, fields), {metadata: {...version, managedFields}}))
        see(kind, objects.get(reference))
      }
    }
    for (const [reference, lines] of logs) {
      const {cluster, kind, metadata} = parse(reference)
      const file = logFile(objectFolder(cluster, kind, metadata), kind === 'Node' ? 'kubelet' : 'app')
      for (const [second, text] of lines.sort((a, b) => a[0] - b[0]))
        writer.append(file, `${iso(second)} ${text}\n`, at(second))
    }
    writer.flush()
    logs.clear()
  }

  /** The console of each round and a copy of each file after it, with the notes that the staging would have. */
  function plainLogs() {
    const [texts, notes, grown] = [{}, [], {}]
    const lines = files.sort((a, b) => a.second - b.second)
    for (const [index, {to}] of rounds.entries()) {
      for (const {second, file, text} of lines.filter(
        ({second}) => second <= to && second > (rounds[index - 1]?.to ?? -1e9)
      )) {
        const grew = file === 'console' ? `attempt-${index + 1}/console.log` : file
        grown[grew] ??= {lines: [], size: 0}
        const log = grown[grew]
        log.lines.push(`${text}\n`)
        Object.assign(log, {size: log.size + Buffer.byteLength(text) + 1, changedAt: at(second)})
        notes.push({grew, size: log.size, at: at(second)})
      }
      const kept = Object.entries(grown).flatMap(([origin, {lines, size, changedAt}]) => {
        const name = origin.startsWith('attempt-') ? origin : `attempt-${index + 1}/logs/${origin}`
        texts[name] = lines.join('')
        return name === origin || changedAt <= at(rounds[index - 1]?.to ?? -1e9)
          ? []
          : [{origin, name, size, changedAt}]
      })
      notes.push({keptLogs: index + 1, files: kept})
    }
    const samples = (machine.length > 0 ? every(0, rounds.at(-1).to, 1) : []).map(second => {
      const loads = machine.filter(({from, to}) => second >= from && second < to).map(({load}) => load)
      return renderSample(Object.assign({from: at(second), to: at(second + 1)}, ...loads))
    })
    return {texts: {...texts, 'machine.log': samples.join('')}, notes}
  }

  /** Gives the page's material, with `leads` for the first failed test as plain text, and the CPU time that it took. */
  async function study() {
    const {texts, notes} = plainLogs()
    const staged = folder(texts)
    writeClusters(join(staged, 'clusters'))
    const secrets = createSecrets({env: {}, redact: []})
    const evidence = new EvidenceFolder(folder(), secrets)
    for (const source of walk(staged, '', () => {}))
      evidence.copy({...source, name: source.name.slice(1)}, source.size, [])
    const played = []
    for (const [index, {from, to, specs}] of rounds.entries()) {
      const dir = folder({'r.xml': reportOf(specs)})
      const {cases} = await readReport(join(dir, 'r.xml'), {root: dir, cwd: dir})
      played.push({
        number: index + 1,
        startedAt: at(from),
        endedAt: at(to),
        cases: cases.map((test, at) => {
          const {worker, group = test.group} = specs[at]
          return {...test, group, attempts: test.attempts.map(attempt => ({...attempt, worker}))}
        }),
        failed: specs.some(spec => spec.failure)
      })
    }
    const tests = played[0].cases
      .filter(({attempts}) => attempts[0].status === 'failed')
      .map(test => ({...test, verdict: 'failed', attempts: [], notes: []}))
    // Where a benchmark allows it, so that the scene's own garbage is not counted.
    globalThis.gc?.()
    const before = process.cpuUsage()
    const {redact} = secrets
    const attempts = await readAttempts(tests, played, {redact, outputBudget: 1e7})
    const material = {
      redact,
      tests,
      attempts,
      rounds: played,
      notes,
      routine: await readRoutine(played)
    }
    const onOmission = ({what, detail}) => {
      if (what === 'leads') throw new Error(detail)
    }
    const found = await studyFailures({
      ...material,
      folder: evidence,
      ownerOf: () => undefined,
      budget: 48e6,
      onOmission
    })
    const {user, system} = process.cpuUsage(before)
    const leads = found.failures[0].leads.map(({text, quote}) => (quote ? `${text} ${quote}` : text))
    return {...found, leads, cpuSeconds: (user + system) / 1e6}
  }
  return scene
}
