// A step whose `run` is make or a script: the runners that it starts are judged as they are caught.
import {relative} from 'node:path'
import {assess, type Invocation} from '../gate/invocation.ts'
import {judge} from '../gate/judge.ts'
import {type Division, divideReports} from '../gate/script-reports.ts'
import {findReports, looksLikeReport} from '../junit/find.ts'
import {WAYS_TO_CATCH} from '../report/problems.ts'
import type {Round} from '../results/round.ts'
import {projectFiles} from '../system/glob.ts'
import {type Exit, succeeded} from '../system/process.ts'
import {listSome} from '../system/text.ts'
import {type Catch, openCatcher} from './catcher.ts'
import {type Commands, type Script, scriptToCatchIn} from './commands.ts'
import type {Console} from './console.ts'
import {type Ran, runTries, type Tried} from './failure/tries.ts'
import {TryWatch} from './failure/watch.ts'
import {type IsFresh, markFiles, statOf} from './files/fresh.ts'
import {runInvocation, type Step} from './invocation.ts'
import {hiddenByPipe} from './no-tests.ts'
import {captureFailure} from './user-scripts.ts'

export function runScript(step: Step, commands: Commands, script: Script): Promise<Ran> {
  const isByHand = !scriptToCatchIn(commands)
  const own = isByHand ? {...step, settings: {...step.settings, intercept: false}} : step
  return runTries(step, attempt => {
    const watch = new TryWatch(step, script.text, attempt)
    return isByHand || step.settings.reports.length > 0
      ? runWithReports(own, commands, script, watch)
      : runAlone(step, script, watch)
  })
}

async function runAlone(step: Step, script: Script, watch: TryWatch): Promise<Tried> {
  const {settings, host, evidence} = step
  const numbers = {attempt: watch.attempt, number: step.numberRound(watch.attempt)}
  const catcher = await openCatcher(step, script, watch)
  const [startedAt, isFresh] = [Date.now(), markFiles()]
  const start = {argv: await script.argv([]), attempt: numbers.attempt, round: numbers.number}
  const {exit} = await step.console.run(catcher.withHooks(start))
  const all = await catcher.end(exit)
  const {caught, uncaught} = all
  const hidden = succeeded(exit) ? [...uncaught.failures, ...(await hiddenByPipe(step, script.text, caught))] : []
  const [problems, assumed] = [all.problems.concat(hidden), all.assumed.concat(uncaught.named)]
  const findings = {invocations: caught, script: {exit, problems, assumed, hasUncaught: uncaught.any}}
  const {blocks, invocations = []} = judge({...findings, allowEmpty: settings.allowEmpty})
  // An invocation that blocks has had its evidence captured, and before any tear-down.
  const failed = blocks && invocations.every(({verdict}) => verdict === 'pass')
  const endedAt = Date.now()
  const round: Round = {...numbers, purpose: 'first', startedAt, endedAt, launched: 1, reports: [], cases: [], failed}
  if (failed && !host.signal.aborted) await captureFailure(step, round)
  if (!host.signal.aborted) await evidence.afterInvocation(endedAt)
  const ran = {...findings, rounds: inOrder([round], caught)}
  const caughtNothing = caught.length === 0 && !host.signal.aborted
  const fresh = caughtNothing ? await freshReports(settings.root, isFresh) : []
  const otherTests = mayHaveUnseenTests(all) || fresh.length > 0 ? 'unseen' : undefined
  const own = watch.end({exit, endedAt, isUnexplained: hasUnexplainedExit(ran), otherTests})
  const hadTests = succeeded(exit) || own.tests !== undefined
  if (caughtNothing && hadTests && uncaught.failures.length === 0) host.log.warn(nothingCaught(step, fresh))
  return {ran, own}
}

/** The user's reports say which tests count. The script is an invocation too, for whatever only they hold. */
async function runWithReports(step: Step, commands: Commands, run: Script, watch: TryWatch): Promise<Tried> {
  const {reports: globs, cwd, root} = step.settings
  const isNew = markFiles()
  /** The invocation that was running when a version of a report was written. */
  const writers = new Map<string, Invocation>()
  const versionOf = (path: string): string => `${statOf(path)?.mtimeNs} ${statOf(path)?.size} ${path}`
  const catcher = await openCatcher(step, run, {
    printed: line => watch.printed(line),
    caught() {
      const [isFresh, ended] = [markFiles(), watch.caught()]
      return async invocation => {
        await ended()
        const {paths} = await findReports(globs, cwd)
        for (const path of paths.filter(isFresh)) writers.set(versionOf(path), invocation)
      }
    }
  })
  const exits: Exit[] = []
  let all: Catch | undefined
  let division: Division | undefined
  const console: Pick<Console, 'run'> = {
    async run(start) {
      const ended = await step.console.run(all ? start : catcher.withHooks(start))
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
  const own = await runInvocation(step, {...commands, review, isDecided}, console, watch.attempt - 1)
  const {caught = [], problems = []} = all ?? {}
  const {uncounted, mustSucceed} = division ?? {}
  const exit = mustSucceed && !assess(own).blocks ? exits.at(-1) : undefined
  // Tests that only the reports hold are taken for those of the runners that were not caught.
  const unreported = all && own.state.ledger.length === 0 ? [...all.assumed, ...all.uncaught.named] : []
  const assumed = [...(division?.assumed ?? []), ...unreported]
  const script = caught.length + problems.length + assumed.length > 0 ? {exit, uncounted, problems, assumed} : undefined
  const ran = {invocations: [...caught, own], script, rounds: inOrder(own.rounds, caught)}
  const [{endedAt = Date.now(), reports = []} = {}] = own.rounds
  // What fails in a rerun of the script is that round's problem.
  const isUnexplained = exits.length === 1 && hasUnexplainedExit(ran)
  const leftFiles =
    caught.length === 0 && (reports.length > 0 || (isUnexplained && (await freshReports(root, isNew)).length > 0))
  const otherTests =
    own.state.ledger.length > 0 ? 'reported' : leftFiles || (all && mayHaveUnseenTests(all)) ? 'unseen' : undefined
  return {ran, own: watch.end({exit: exits[0] ?? {kind: 'cancelled'}, endedAt, isUnexplained, otherTests})}
}

/** The script has failed by itself, and not through a runner that blocks. */
function hasUnexplainedExit(ran: Ran): boolean {
  const {problems, tests} = judge({...ran, allowEmpty: true})
  const isOwnExit = ({problem: {code}, invocation}: (typeof problems)[number]): boolean =>
    code === 'script-failed' || (code === 'unexplained-exit' && invocation === undefined)
  return problems.some(isOwnExit) && !tests.some(test => test.blocks)
}

function mayHaveUnseenTests({uncaught, assumed, problems}: Catch): boolean {
  return uncaught.any || problems.length > 0 || assumed.some(({code}) => code === 'not-caught')
}

function inOrder(own: readonly Round[], caught: readonly Invocation[]): Round[] {
  return [...own, ...caught.flatMap(one => one.rounds)].sort((a, b) => a.number - b.number)
}

function nothingCaught({settings}: Step, fresh: readonly string[]): string {
  const files = listSome(fresh.map(path => relative(settings.cwd, path)))
  return (
    "Flakegate caught no test runner, so it reran nothing, and the step's exit code is the verdict. To have flaky " +
    `tests rerun, ${WAYS_TO_CATCH['use-exec']}, or name their JUnit files in \`reports\`.` +
    (fresh.length > 0 ? ` This step wrote JUnit to ${files}.` : '')
  )
}

async function freshReports(root: string, isFresh: IsFresh): Promise<string[]> {
  const paths = await projectFiles(root, ['**/*.xml']).catch(() => [])
  return paths.filter(path => isFresh(path) && looksLikeReport(path))
}
