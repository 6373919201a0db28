// Synthetic reports for the benchmarks, the same on every run. Every hundredth test fails; none is skipped.
import {closeSync, openSync, writeFileSync, writeSync} from 'node:fs'
import {join} from 'node:path'

/** Each writes its reports into a folder, and gives `{files, tests, failed, bytes}`. */
export const SIZES = {
  S: dir => writeSurefire(dir, {files: 1, testsPerFile: 200}),
  L: dir => writeSurefire(dir, {files: 1000, testsPerFile: 100}),
  XL: dir => writeGinkgo(dir, {tests: 7000, targetBytes: 200_000_000}),
  '10L': dir => writeSurefire(dir, {files: 10_000, testsPerFile: 100}),
  // The same tests with ten times the output, which must cost time but no memory.
  '10XL': dir => writeGinkgo(dir, {tests: 7000, targetBytes: 2_000_000_000})
}
const NOUNS = ['pod', 'volume', 'service', 'node', 'secret', 'ingress', 'job', 'lease']
const VERBS = ['create', 'update', 'delete', 'watch', 'restart', 'scale', 'evict', 'mount']
const ENTITIES = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&#34;', "'": '&#39;', '\n': '&#xA;'}

const fails = index => index % 100 === 37
const countFailures = (first, count) => range(count).filter(i => fails(first + i)).length
const range = count => Array.from({length: count}, (_, i) => i)
const capitalize = word => word[0].toUpperCase() + word.slice(1)
// Go's encoding/xml writes quotes and newlines as numeric references, so Ginkgo logs are full of them.
const escapeLikeGo = text => text.replace(/[&<>"'\n]/g, char => ENTITIES[char])

function createRandom(seed) {
  let state = seed
  const below = limit => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
  return {below, pick: items => items[below(items.length)]}
}

function writeSurefire(dir, {files, testsPerFile}) {
  const random = createRandom(1)
  let bytes = 0
  for (const file of range(files)) {
    const simpleName = `${capitalize(random.pick(NOUNS))}${file}Test`
    const className = `com.example.module${file % 20}.${simpleName}`
    const first = file * testsPerFile
    const xml = [
      '<?xml version="1.0" encoding="UTF-8"?>',
      `<testsuite name="${className}" tests="${testsPerFile}" failures="${countFailures(first, testsPerFile)}" errors="0" skipped="0" time="12.345" timestamp="2025-01-01T00:00:00">`,
      ...range(testsPerFile).map(i => surefireCase(random, first + i, className, simpleName)),
      '</testsuite>\n'
    ].join('\n')
    writeFileSync(join(dir, `TEST-${className}.xml`), xml)
    bytes += Buffer.byteLength(xml)
  }
  const tests = files * testsPerFile
  return {files, tests, failed: countFailures(0, tests), bytes}
}

function surefireCase(random, index, className, simpleName) {
  const name = `should${capitalize(random.pick(VERBS))}${capitalize(random.pick(NOUNS))}Case${index}`
  const open = `  <testcase name="${name}" classname="${className}" time="${(random.below(2000) / 1000).toFixed(3)}"`
  if (!fails(index)) return `${open}/>`
  const trace = [
    'org.opentest4j.AssertionFailedError: expected: <3> but was: <2>',
    `\tat ${className}.${name}(${simpleName}.java:${10 + random.below(400)})`,
    ...range(20).map(
      i => `\tat org.junit.platform.engine.Executor${i}.execute(Executor${i}.java:${10 + random.below(400)})`
    )
  ].join('\n')
  return `${open}>
    <failure message="expected: &lt;3&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[${trace}]]></failure>
  </testcase>`
}

function writeGinkgo(dir, {tests, targetBytes}) {
  const random = createRandom(2)
  const failed = countFailures(0, tests)
  const fd = openSync(join(dir, 'junit_01.xml'), 'w')
  let bytes = 0
  const write = text => (bytes += writeSync(fd, text))
  write(`<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="${tests}" disabled="0" errors="0" failures="${failed}" time="5400.1">
  <testsuite name="Cluster e2e suite" package="/src/test/e2e" tests="${tests}" disabled="0" skipped="0" errors="0" failures="${failed}" time="5400.1" timestamp="2025-01-01T00:00:00">
    <properties><property name="SuiteSucceeded" value="false"></property></properties>\n`)
  for (const index of range(tests)) {
    write(ginkgoCase(random, index, (targetBytes - bytes) / (tests - index)))
  }
  write('  </testsuite>\n</testsuites>\n')
  closeSync(fd)
  return {files: 1, tests, failed, bytes}
}

function ginkgoCase(random, index, budget) {
  const noun = random.pick(NOUNS)
  const name = `[It] [sig-${noun}] ${capitalize(noun)} should ${random.pick(VERBS)} a ${noun} ${index} [Conformance]`
  let xml = `    <testcase name="${name}" classname="Cluster e2e suite" status="${fails(index) ? 'failed' : 'passed'}" time="${(random.below(90_000) / 1000).toFixed(3)}">\n`
  if (fails(index)) {
    const message = `Timed out after 300.001s.\nExpected\n    <v1.PodPhase>: "Pending"\nto equal\n    <v1.PodPhase>: "Running"`
    const detail = `[FAILED] ${message}\nIn [It] at: test/e2e/${noun}.go:${10 + random.below(900)} @ 01/01/25 00:10:00.000\n`
    xml += `      <failure message="${escapeLikeGo(message)}" type="failed">${escapeLikeGo(detail)}</failure>\n`
  }
  xml += '      <system-err>'
  while (xml.length < budget) xml += escapeLikeGo(logLine(random))
  return `${xml}</system-err>\n    </testcase>\n`
}

function logLine(random) {
  const noun = random.pick(NOUNS)
  const stamp = `00:${10 + random.below(50)}:${10 + random.below(50)}.${100 + random.below(900)}`
  if (random.below(5) === 0) {
    return `STEP: waiting to ${random.pick(VERBS)} the ${noun} - test/e2e/${noun}.go:${random.below(900)} @ 01/01/25 ${stamp}\n`
  }
  return `I0101 ${stamp} 21 wait.go:${random.below(900)}] ${capitalize(noun)} "${noun}-${random.below(2 ** 31).toString(16)}" in namespace e2e-${random.below(9999)}: Phase=Pending, readiness=false. Elapsed: ${random.below(300_000)}ms\n`
}
