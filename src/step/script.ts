// A step whose `run` is make or a script: it runs once, and the runners that it starts are judged as they are caught.
import {open} from 'node:fs/promises'
import {relative} from 'node:path'
import {assess, type Invocation} from '../gate/invocation.ts'
import {judge, type StepFindings} from '../gate/judge.ts'
import {type Division, divideReports} from '../gate/script-reports.ts'
import {findReports} from '../junit/find.ts'
import type {Round} from '../results/round.ts'
import {projectFiles} from '../system/glob.ts'
import {type Exit, succeeded} from '../system/process.ts'
import {listSome} from '../system/text.ts'
import {captureFailure} from './capture.ts'
import {type Catch, openCatcher} from './catcher.ts'
import type {Commands, Script} from './commands.ts'
import type {Console} from './console.ts'
import {type IsFresh, markFiles, statOf} from './files/fresh.ts'
import {runInvocation, runUserScript, type Step} from './invocation.ts'

type Ran = Omit<StepFindings, 'allowEmpty'> & {readonly rounds: readonly Round[]}

export function runScript(step: Step, commands: Commands, script: Script): Promise<Ran> {
  return step.settings.reports.length > 0 ? runWithReports(step, commands) : runAlone(step, script)
}

async function runAlone(step: Step, script: Script): Promise<Ran> {
  const {settings, host, evidence} = step
  const catcher = await openCatcher(step)
  const [startedAt, isFresh] = [Date.now(), markFiles()]
  const {exit} = await step.console.run({argv: await script.argv([]), attempt: 1, env: catcher.variables})
  const {caught, ...outside} = await catcher.end(exit)
  const findings = {invocations: caught, script: {...outside, exit}}
  const {blocks, invocations = []} = judge({...findings, allowEmpty: settings.allowEmpty})
  // An invocation that blocks has had its evidence captured, and before any tear-down.
  const failed = blocks && invocations.every(({verdict}) => verdict === 'pass')
  const commands = [script.describe([])]
  const endedAt = Date.now()
  const round: Round = {number: 1, purpose: 'first', startedAt, endedAt, commands, reports: [], cases: [], failed}
  if (failed && !host.signal.aborted) {
    await captureFailure(round, {
      settings,
      host,
      evidence,
      script: (source, start) => runUserScript(step, source, {...start, attempt: 1})
    })
  }
  if (!host.signal.aborted) await evidence.afterInvocation(endedAt)
  if (caught.length === 0 && !host.signal.aborted) host.log.warn(await nothingCaught(step, isFresh))
  return {...findings, rounds: inOrder([round], caught)}
}

/** The user's reports say which tests count. The script is an invocation too, for whatever only they hold. */
async function runWithReports(step: Step, commands: Commands): Promise<Ran> {
  const {reports: globs, cwd} = step.settings
  /** The invocation that was running when a version of a report was written. */
  const writers = new Map<string, Invocation>()
  const versionOf = (path: string): string => `${statOf(path)?.mtimeNs} ${statOf(path)?.size} ${path}`
  const catcher = await openCatcher(step, () => {
    const isFresh = markFiles()
    return async invocation => {
      for (const path of (await findReports(globs, cwd)).paths.filter(isFresh)) writers.set(versionOf(path), invocation)
    }
  })
  const exits: Exit[] = []
  let all: Catch | undefined
  let division: Division | undefined
  const console: Pick<Console, 'run'> = {
    async run(start) {
      const ended = await step.console.run(all ? start : {...start, env: {...start.env, ...catcher.variables}})
      all ??= await catcher.end(ended.exit)
      exits.push(ended.exit)
      return ended
    }
  }
  const review: Commands['review'] = (seen, found) => {
    if (!all?.caught.length) return seen
    const reports = found.map(({cases, origin}) => ({cases, writer: writers.get(versionOf(origin))}))
    division = divideReports(seen, reports, all.caught, exits.every(succeeded))
    return division.left
  }
  const isDecided = (): boolean => division?.isDecided ?? false
  const own = await runInvocation(step, {...commands, review, isDecided}, console)
  const {caught = [], problems = []} = all ?? {}
  const {uncounted, mustSucceed, assumed = []} = division ?? {}
  const exit = mustSucceed && !assess(own).blocks ? exits.at(-1) : undefined
  const script = caught.length + problems.length > 0 ? {exit, uncounted, problems, assumed} : undefined
  return {invocations: [...caught, own], script, rounds: inOrder(own.rounds, caught)}
}

function inOrder(own: readonly Round[], caught: readonly Invocation[]): Round[] {
  return [...own, ...caught.flatMap(one => one.rounds)].sort((a, b) => a.number - b.number)
}

async function nothingCaught({settings}: Step, isFresh: IsFresh): Promise<string> {
  const fresh = await freshReports(settings.root, isFresh).catch(() => [])
  const files = listSome(fresh.map(path => relative(settings.cwd, path)))
  const catching = settings.intercept ? 'put `$FLAKEGATE_EXEC` before the runner in the script' : 'turn `intercept` on'
  return (
    "Flakegate caught no test runner, so it reran nothing, and the step's exit code is the verdict. If the script got " +
    `as far as its tests, ${catching}, or name their JUnit files in \`reports\`, to have flaky ones rerun.` +
    (fresh.length > 0 ? ` This step wrote JUnit to ${files}.` : '')
  )
}

async function freshReports(root: string, isFresh: IsFresh): Promise<string[]> {
  const found: string[] = []
  for (const path of (await projectFiles(root, ['**/*.xml'])).filter(isFresh)) {
    const file = await open(path)
    const {buffer} = await file.read({buffer: Buffer.alloc(4096)}).finally(() => file.close())
    if (buffer.includes('<testsuite')) found.push(path)
  }
  return found
}
