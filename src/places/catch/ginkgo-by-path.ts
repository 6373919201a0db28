// Ginkgo's CLI, started by its path. No hook sees it start, but it compiles each suite with the `go` on PATH. We leave a
// stand-in for the compiled suite, and so each suite becomes an invocation. The CLI goes by the exit codes it is given.
import {copyFile, link, mkdtemp, rename, rm, stat, writeFile} from 'node:fs/promises'
import {basename, dirname, join, resolve} from 'node:path'
import {bareName} from '../../command/launchers.ts'
import type {Problem} from '../../results/test.ts'
import {goFlagsOf, readTestArguments} from '../../runners/go/command.ts'
import {plugInFlags} from '../../runners/go/ginkgo/live-specs.ts'
import {listPackages} from '../../runners/go/packages.ts'
import {searchFile} from '../../runners/go/sources.ts'
import type {RunnerContext} from '../../runners/runner.ts'
import {type Exit, succeeded} from '../../system/process.ts'
import {type Ancestor, argvOf} from '../../system/process-tree.ts'
import type {Hooks} from './hooks.ts'
import type {Order} from './protocol.ts'
import type {Call} from './server.ts'

/** What only the CLI's program holds, in v2 and in v1. */
const CLI_MARK = /github\.com\/onsi\/ginkgo\/v2\/ginkgo\/run\.|path\tgithub\.com\/onsi\/ginkgo\/ginkgo\n/
/** These run nothing now, or would never end if a flake were excused. */
const LEFT_ALONE = /^(build|watch|--?(until-it-fails|untilItFails)(=true)?)$/
const PARALLEL = /^--ginkgo\.parallel\./
const TIMEOUT = '--ginkgo.timeout='
/** The CLI starts a suite's processes at once, so one that takes this long has failed to start. */
const GATHER_MS = 60_000
const TAIL_CHARACTERS = 64 * 1024

interface Cli extends Ancestor {
  /** Time that its suites spent in reruns. Its `--timeout` is for all suites, and is not meant for that. */
  heldMs: number
  hasFailed: boolean
}

interface Suite {
  readonly cli: Cli
  /** Where the CLI has it, and where we keep it while the stand-in is there. */
  readonly path: string
  readonly kept: string
  hasRun: boolean
  /** Its processes that have called so far. */
  waiting?: {readonly calls: Call[]; readonly answered: Promise<void>; start(): void}
}

interface Options {
  readonly hooks: Hooks
  /** For callers that choose the tests themselves: a parallel suite's other processes only wait. */
  readonly inOneProcess: boolean
  /** Runs a call as an invocation, or lets it pass. Its program is a temporary file, so it is shown as `shownAs`. */
  judge(call: Call, shownAs: readonly string[]): Promise<void>
}

export class GinkgoByPath {
  readonly #clis = new Map<number, Promise<Cli | undefined>>()
  readonly #suites = new Map<string, Suite>()
  readonly #problems: Problem[] = []

  constructor(private readonly options: Options) {}

  /** Whether the call comes from a suite's stand-in. */
  isSuite({argv: [program = '']}: Call): boolean {
    return this.#suites.has(program)
  }

  /** Answers the call, or gives false to leave it to others. */
  async take(call: Call): Promise<boolean> {
    const suite = this.#suites.get(call.argv[0] ?? '')
    const cli = suite ? undefined : await this.#cliOf(call)
    if (suite) await this.#gather(suite, call)
    if (cli) await this.#compile(cli, call)
    return Boolean(suite ?? cli)
  }

  /** The CLI's own failures, which a script may swallow. */
  async end(): Promise<readonly Problem[]> {
    const suites = [...this.#suites.values()]
    await Promise.all(suites.map(suite => this.#tidy(suite).catch(() => {})))
    const unrun = suites.filter(({hasRun, cli}) => !hasRun && !cli.hasFailed)
    const notRun = ({path}: Suite): Problem => ({
      kind: 'incomplete-run',
      code: 'cut-short',
      subject: `The suite in ${dirname(path)}`
    })
    return [...this.#problems, ...unrun.map(notRun)]
  }

  async #cliOf({argv, ancestors: [parent]}: Call): Promise<Cli | undefined> {
    if (!parent || bareName(argv[0]) !== 'go' || argv[1] !== 'test' || !argv.includes('-c')) return undefined
    const identify = async (): Promise<Cli | undefined> => {
      const words = argvOf(parent.pid)
      if (words.length === 0 || words.slice(1).some(word => LEFT_ALONE.test(word))) return undefined
      return (await searchFile(parent.program, CLI_MARK)) ? {...parent, heldMs: 0, hasFailed: false} : undefined
    }
    if (!this.#clis.has(parent.pid)) this.#clis.set(parent.pid, identify())
    return this.#clis.get(parent.pid)
  }

  async #compile(cli: Cli, call: Call): Promise<void> {
    const {argv, cwd} = call
    const env = this.options.hooks.without(call.env)
    const home = await mkdtemp(join(this.options.hooks.home, 'suite-'))
    const probe: RunnerContext['probe'] = async command => {
      const printed = {stdout: '', stderr: ''}
      const exit = await call.run({...command, env, toScript: []}, (text, stream) => (printed[stream] += text))
      return {exit, ...printed}
    }
    const command = {argv, env}
    const test = {head: argv.slice(0, 2), ...readTestArguments(argv.slice(2))}
    const packages = (await listPackages(test, command, {probe, root: cwd})) ?? []
    const plugIn = await plugInFlags(packages, [await goFlagsOf(command, {probe}), ...argv], home)
    const exit = await call.run({argv: argv.toSpliced(2, 0, ...plugIn), env, toScript: ['stdout', 'stderr']}, () => {})
    const output = argv.findIndex(word => /^--?o(=|$)/.test(word))
    const isJoined = argv[output]?.includes('=')
    const path = resolve(cwd, (isJoined ? argv[output]?.replace(/^--?o=/, '') : argv[output + 1]) ?? '')
    if (!succeeded(exit)) {
      cli.hasFailed = true
      this.#problems.push({kind: 'build-error', code: 'not-built', subject: `The suite in ${cwd}`})
    } else if (output > 0 && (await stat(path).catch(() => undefined))?.isFile()) {
      const kept = join(home, 'suite.test')
      const suite = {cli, path, kept, hasRun: false}
      try {
        await duplicate(path, kept)
        await this.#putStandIn(suite)
        this.#suites.set(kept, suite)
      } catch {
        // Such as a folder that only the script's user may write to. The suite runs as it is.
      }
    }
    call.exit(exit)
  }

  async #putStandIn({path, kept}: Suite): Promise<void> {
    await writeFile(`${path}.new`, this.options.hooks.standIn([kept]), {mode: 0o755})
    await rename(`${path}.new`, path)
  }

  /** A CLI that was killed, or told to keep its suites, leaves the stand-in behind. */
  async #tidy({path, kept}: Suite): Promise<void> {
    const size = (await stat(path).catch(() => undefined))?.size
    if (size === Buffer.byteLength(this.options.hooks.standIn([kept]))) await duplicate(kept, path)
    await rm(kept, {force: true})
  }

  #gather(suite: Suite, call: Call): Promise<void> {
    if (!suite.waiting) {
      const calls: Call[] = []
      let start = (): void => {}
      const all = new Promise<void>(resolve => {
        start = resolve
        setTimeout(resolve, GATHER_MS).unref()
      })
      suite.waiting = {calls, start, answered: all.then(() => this.#run(suite, calls))}
    }
    const {calls, start, answered} = suite.waiting
    if (calls.push(call) >= processCount(call)) start()
    call.stopped.addEventListener('abort', start)
    return answered
  }

  async #run(suite: Suite, calls: readonly Call[]): Promise<void> {
    const {cli, path, kept} = suite
    suite.waiting = undefined
    suite.hasRun = true
    const passAll = (): void => {
      for (const call of calls) call.pass(this.options.hooks.without(call.env))
    }
    const first = calls.find(call => flagOf(call, 'parallel.process') === '1') ?? calls[0]
    const rest = calls.filter(call => call !== first)
    const [others, idle] = this.options.inOneProcess ? [[], rest] : [rest, []]
    // Reruns in parallel give the suite to the CLI, which runs it in the folder where it lies.
    // The processes of v1, which it calls nodes, tell their results to the CLI alone.
    const canRerun = others.length === 0 || (dirname(path) === first?.cwd && !flagOf(first, 'parallel.node'))
    if (!first || calls.length < processCount(first) || !canRerun) return passAll()
    await duplicate(kept, path)

    const wordsOf = (call: Call): string[] => call.argv.slice(1).map(word => withMoreTime(word, cli.heldMs))
    const argv = [path, ...wordsOf(first).filter(word => !PARALLEL.test(word))]
    let firstEndedAt: number | undefined
    let verdict: Exit | undefined
    const run: Call['run'] = async (order, onOutput) => {
      const args = order.argv.slice(1)
      const inParallel = [cli.program, `--procs=${calls.length}`, ...suiteFor(path, args)]
      if (firstEndedAt) return first.run({...order, argv: others.length > 0 ? inParallel : order.argv}, onOutput)
      const added = args.filter(word => !argv.includes(word))
      const orderFor = (call: Call): Order => ({...order, argv: [path, ...added, ...wordsOf(call)]})
      const exit = await (others.length === 0
        ? first.run(order, onOutput)
        : runTogether(first, others, orderFor, onOutput))
      firstEndedAt = Date.now()
      return exit
    }
    await this.options.judge({...first, argv, run, pass: () => {}, exit: exit => (verdict = exit)}, argvOf(cli.pid))

    cli.heldMs += Date.now() - (firstEndedAt ?? Date.now())
    if (argvOf(cli.pid).some(word => /^--?repeat\b/.test(word))) await this.#putStandIn(suite)
    if (!verdict) return passAll()
    cli.hasFailed ||= !succeeded(verdict)
    for (const call of [...idle, first]) call.exit(verdict)
  }
}

/**
 * The first run of a parallel suite. Process 1 ends only once the CLI has seen the others exit, so those exit with 0 at
 * once, and process 1 answers for all. If it crashes, the others may be waiting for it, so we do not wait for them.
 */
async function runTogether(
  first: Call,
  others: readonly Call[],
  orderFor: (call: Call) => Order,
  onOutput: Parameters<Call['run']>[1]
): Promise<Exit> {
  const exits: Exit[] = []
  const printed = {first: '', others: [] as string[]}
  const ended = others.map(async call => {
    let tail = ''
    exits.push(await call.run(orderFor(call), text => (tail = (tail + text).slice(-TAIL_CHARACTERS))))
    printed.others.push(tail)
    call.exit({kind: 'exited', code: 0})
  })
  const own = await first.run(orderFor(first), (text, stream) => {
    printed.first = (printed.first + text).slice(-TAIL_CHARACTERS)
    return onOutput(text, stream)
  })
  if (succeeded(own)) await Promise.all(ended)
  // Each process says that the suite's Go test failed, which must not read as several suites. Any other test is news.
  const failedTests = (text: string): string[] => text.match(/^--- FAIL: \S+/gm) ?? []
  const said = failedTests(printed.first)
  for (const line of new Set(printed.others.flatMap(failedTests))) {
    if (!said.includes(line)) await onOutput(`${line} (0.00s)\n`, 'stdout')
  }
  const failures = [own, ...exits].filter(exit => !succeeded(exit))
  return failures.find(exit => exit.kind !== 'exited') ?? failures[0] ?? own
}

/** The CLI's arguments for a compiled suite. Its processes would all write one profile at once, so the CLI merges coverage. */
function suiteFor(path: string, args: readonly string[]): string[] {
  const coverage = args.findLast(word => word.startsWith('--test.coverprofile='))?.replace(/^[^=]*=/, '')
  const merging = coverage ? [`--output-dir=${dirname(coverage)}`, `--coverprofile=${basename(coverage)}`] : []
  return [...merging, path, '--', ...args.filter(word => !/^--test\.\w+profile=/.test(word))]
}

function flagOf({argv}: Call, name: string): string | undefined {
  return argv.find(word => word.startsWith(`--ginkgo.${name}=`))?.split('=')[1]
}

function processCount(call: Call): number {
  return Number(flagOf(call, 'parallel.total')) || 1
}

/** Go adds up the parts of a duration such as `59m30s1500ms`. */
function withMoreTime(word: string, ms: number): string {
  return ms >= 1000 && word.startsWith(TIMEOUT) && word !== `${TIMEOUT}0s` ? `${word}${Math.round(ms)}ms` : word
}

async function duplicate(from: string, to: string): Promise<void> {
  await rm(to, {force: true})
  await link(from, to).catch(() => copyFile(from, to))
}
