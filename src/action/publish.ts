import {existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {error as errorAnnotation, notice, saveState, setOutput, warning} from '@actions/core'
import {block} from '../markup/markdown.ts'
import {annotationsFor} from '../report/annotations.ts'
import {headline} from '../report/headline.ts'
import {renderSummary, SUMMARY_BYTES} from '../report/summary.ts'
import {renderTerminal} from '../report/terminal.ts'
import type {Redacted} from '../secrets/redacted.ts'
import type {Judged} from '../step/flow.ts'
import type {Host} from '../step/host.ts'
import {messageOf} from '../system/errors.ts'
import {actionLog, resumeCommands, showHeldErrors} from './log.ts'

const ANNOTATE = {error: errorAnnotation, warning, notice}

/** Shows the verdict in every place that a step has, and sets its exit code. */
export function publish({result: redacted, junitFile}: Judged, host: Host, enforce: boolean): void {
  const result = redacted.value
  const resultFile = join(host.work, 'result.json')
  const saved = tolerate('result-file', () => {
    mkdirSync(host.evidenceDir, {recursive: true})
    writeFileSync(resultFile, `${JSON.stringify(result, undefined, 2)}\n`)
  })
  const [artifact] = result.artifacts
  setOutputs({
    verdict: result.verdict,
    ...result.counts,
    'result-file': saved ? resultFile : '',
    'junit-file': junitFile ?? '',
    'evidence-dir': host.evidenceDir,
    'artifact-id': artifact?.id ?? '',
    'artifact-url': artifact?.url ?? '',
    'page-url': artifact?.page?.url ?? ''
  })
  writeSummary(room => renderSummary(redacted, {bytes: room, enforced: enforce}))
  actionLog.info(renderTerminal(redacted, {colour: false}))
  const {annotations, leftOut} = annotationsFor(redacted, {enforced: enforce})
  for (const {level, message, ...properties} of annotations) ANNOTATE[level](message, properties)
  const blocked = result.verdict === 'fail'
  const rest =
    leftOut > 0 ? ` ${leftOut} more are in the job summary and result-file, past GitHub's limit on annotations.` : ''
  if (blocked && enforce) errorAnnotation(headline(result) + rest)
  else if (blocked) actionLog.warn(`${headline(result)} The step passes, since enforce is false.${rest}`)
  else if (rest) actionLog.info(rest.trim())
  showHeldErrors(
    result.tests.map(test => test.name),
    blocked && enforce ? 'error' : 'warning'
  )
  const cancelled = result.problems.some(problem => problem.kind === 'cancelled')
  process.exitCode = blocked && (enforce || cancelled) ? 1 : 0
}

/** For a run that ended without a verdict. */
export function publishError({value: message}: Redacted<string>): void {
  resumeCommands()
  errorAnnotation(message)
  showHeldErrors([], 'error')
  setOutputs({verdict: 'fail', total: 0, passed: 0, skipped: 0, flaky: 0, quarantined: 0, failed: 0})
  writeSummary(() => `**Blocked: Flakegate could not judge the tests.**\n\n${block(message)}\n`)
  process.exitCode = 1
}

/** Leaves a value for the post step. */
export function remember(name: string, value: string): void {
  tolerate("The post step's state", () => saveState(name, value))
}

export function setOutputs(outputs: Readonly<Record<string, string | number>>): void {
  resumeCommands()
  tolerate('The outputs', () => {
    for (const [name, value] of Object.entries(outputs)) setOutput(name, value)
  })
}

/** Ours goes first; what the tests wrote there follows, if it fits. */
export function writeSummary(render: (room: number) => string): void {
  const path = process.env.GITHUB_STEP_SUMMARY
  if (!path) return
  tolerate('The job summary', () => {
    const ours = Buffer.from(render(SUMMARY_BYTES))
    const theirs = existsSync(path) && !path.startsWith('/dev/') ? readFileSync(path) : Buffer.alloc(0)
    const dropped = Buffer.from("\nWhat the tests wrote to this summary was left out, to stay within GitHub's limit.\n")
    const fits = ours.length + theirs.length < SUMMARY_BYTES
    writeFileSync(
      path,
      Buffer.concat(theirs.length === 0 ? [ours] : [ours, Buffer.from('\n'), fits ? theirs : dropped])
    )
  })
}

function tolerate(what: string, write: () => void): boolean {
  try {
    write()
    return true
  } catch (error) {
    actionLog.warn(`${what} could not be written (${messageOf(error)}). Make room on the runner's disk.`)
    return false
  }
}
