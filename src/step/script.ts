// A step whose `run` is make or a script: it runs once, and the runners that it starts are judged as they are caught.
import {open} from 'node:fs/promises'
import {relative} from 'node:path'
import {type Division, divideReports} from '../gate/divide-reports.ts'
import {blocks, joinResults} from '../gate/join.ts'
import {type IsFresh, markFiles} from '../junit/fresh.ts'
import type {Round} from '../results/round.ts'
import type {Observation} from '../runners/runner.ts'
import {concatenated} from '../system/collections.ts'
import {projectFiles} from '../system/glob.ts'
import {type Exit, succeeded} from '../system/process.ts'
import {listSome} from '../system/text.ts'
import {captureFailure} from './capture.ts'
import {type Catch, openCatcher} from './catcher.ts'
import type {Caught} from './caught.ts'
import type {Commands, Script} from './commands.ts'
import type {Console} from './console.ts'
import {type Invoked, runInvocation, runUserScript, type Step} from './invocation.ts'

export function runScript(shared: Step, commands: Commands, script: Script): Promise<Invoked> {
  // Round 1 is the script's own first run.
  let rounds = 1
  const step = {...shared, numberRound: () => ++rounds}
  return step.settings.reports.length > 0 ? runWithReports(step, commands) : runAlone(step, script)
}

async function runAlone(step: Step, script: Script): Promise<Invoked> {
  const {settings, host, evidence} = step
  const catcher = await openCatcher(step)
  const [startedAt, isFresh] = [Date.now(), markFiles()]
  const {exit} = await step.console.run({argv: await script.argv([]), attempt: 1, env: catcher.variables})
  const {caught, problems, assumptions} = await catcher.end(exit)
  const {allowEmpty} = settings
  const result = joinResults({parts: caught, exit, problems, assumptions, allowEmpty, run: host.run})
  // An invocation that blocks has had its evidence captured, and before any tear-down.
  const failed = result.verdict === 'fail' && !caught.some(one => blocks(one.result))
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
  return {
    result: {...result, invocations: caught.map(one => one.listed)},
    ledger: concatenated(caught.map(one => one.ledger)),
    rounds: inOrder([round], caught)
  }
}

/** The user's reports say which tests count. The script is an invocation too, for whatever only they hold. */
async function runWithReports(step: Step, commands: Commands): Promise<Invoked> {
  const {settings, host} = step
  const catcher = await openCatcher(step)
  const exits: Exit[] = []
  let all: Catch | undefined
  let division: Division<Caught> | undefined
  const console: Pick<Console, 'run'> = {
    async run(start) {
      const ended = await step.console.run(all ? start : {...start, env: {...start.env, ...catcher.variables}})
      all ??= await catcher.end(ended.exit)
      exits.push(ended.exit)
      return ended
    }
  }
  const review = (seen: Observation): Observation => {
    division = divideReports(seen, all?.caught ?? [], exits.every(succeeded))
    return division.left
  }
  const numberRound = (attempt: number): number => (attempt === 1 ? 1 : step.numberRound(attempt))
  const own = await runInvocation({...step, numberRound}, {...commands, review}, console)
  const {caught = [], problems = []} = all ?? {}
  if (caught.length + problems.length === 0 || !division) return own

  const {counted, mustSucceed, assumptions} = division
  const parts = [...counted, own]
  const exit = mustSucceed && !blocks(own.result) ? exits.at(-1) : undefined
  const joined = joinResults({
    parts,
    exit,
    problems,
    assumptions,
    allowEmpty: settings.allowEmpty,
    run: host.run
  })
  return {
    result: {
      ...joined,
      invocations: caught.map(one => ({...one.listed, counted: counted.includes(one) ? undefined : false}))
    },
    ledger: concatenated(parts.map(part => part.ledger)),
    rounds: inOrder(own.rounds, caught)
  }
}

function inOrder(own: readonly Round[], caught: readonly Caught[]): Round[] {
  return [...own, ...caught.flatMap(one => one.rounds)].sort((a, b) => a.number - b.number)
}

async function nothingCaught({settings, host}: Step, isFresh: IsFresh): Promise<string> {
  const fresh = await freshReports(settings.root, isFresh).catch(() => [])
  const files = listSome(fresh.map(path => relative(settings.cwd, path)))
  const catching = settings.intercept ? 'put `$FLAKEGATE_EXEC` before the runner in the script' : 'turn `intercept` on'
  return host.secrets.redact(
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
