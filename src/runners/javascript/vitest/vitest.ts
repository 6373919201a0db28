import {readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {bareName} from '../../../command/launchers.ts'
import {hasFailed, statusOf} from '../../../results/status.ts'
import type {Gap} from '../../../results/test.ts'
import {groupBy} from '../../../system/collections.ts'
import type {Driver, Runner} from '../../runner.ts'
import {edited, flagsOnly, hasAny, syntaxOf} from '../arguments.ts'
import {
  type Choice,
  filesAndNames,
  type Selector,
  splitByNamesakes,
  suspectBail,
  type Test,
  titlePattern
} from '../choice.ts'
import {findCommand} from '../command.ts'
import {Invocation, type Plan, type PlugInLaunch} from '../invocation.ts'
import {type FromJunit, type Names, observe} from '../observation.ts'
import {type Announced, writePlugIn} from '../plug-in.ts'
import {dialect} from './dialect.ts'
import {type VitestSettings, vitestReporter} from './plug-in.ts'

const SYNTAX = syntaxOf(`r root c config t testNamePattern dir reporter outputFile outputFile.junit outputFile.json
  outputFile.html outputFile.blob mode pool execArgv maxWorkers minWorkers environment shard sequence.seed
  sequence.hooks testTimeout hookTimeout teardownTimeout bail retry exclude project maxConcurrency configLoader
  tagsFilter browser.name coverage.provider coverage.include coverage.exclude coverage.reporter
  coverage.reportsDirectory coverage.thresholds.lines coverage.thresholds.functions coverage.thresholds.branches
  coverage.thresholds.statements`)
const OUTPUTS = 'reporter coverage coverage.enabled no-coverage'
const UNCHECKED =
  'Vitest checks no coverage threshold once a test has failed, so Flakegate assumed that all were met. ' +
  'To have them checked, give the Vitest command as `run`.'
const NO_TESTS = 'v version h help w watch standalone mergeReports clearCache listTags'

export const vitest: Runner = {
  name: 'vitest',
  oldest: '2.0',
  dialects: [dialect],
  catching: {nodeScript: /\/vitest(\.mjs)?$/},
  async parse(command, context) {
    const found = await findCommand(command, context, recognise)
    return found && driver(new Invocation(context, found))
  },
  behindScript: context => driver(new Invocation(context))
}

function recognise(program: string, args: readonly string[]): number | undefined {
  const other = /^(bench|list|init|watch|dev|complete)$/.test(args[0] ?? '') || hasAny(args, SYNTAX, NO_TESTS)
  return bareName(program) !== 'vitest' || other ? undefined : args[0] === 'run' ? 1 : 0
}

function driver(invocation: Invocation): Driver<Selector, PlugInLaunch> {
  const {args, context} = invocation
  return {
    async plan(request, dir) {
      if (request.kind === 'first') return invocation.first(dir, {args: [await reporterFlag(dir, {})]})
      const plan = (choice: Choice, own: string): Promise<Plan> => rerun(args, choice, own)
      return invocation.again(request, dir, plan, choice => splitByNamesakes(choice, pattern))
    },
    async read(ended) {
      const seen = await observe(ended, context, {
        runner: 'vitest',
        names,
        fromJunit: cases => fromJunit(cases, context.cwd)
      })
      return invocation.close(ended, seen, ['vitest'])
    },
    reproduce: (test, {seed}) =>
      invocation.byHand(test, file => [
        ...edited(
          flagsOnly(args, SYNTAX),
          SYNTAX,
          `${OUTPUTS} outputFile outputFile.junit t testNamePattern shard`,
          []
        ),
        ...(file ? [file] : []),
        ...(test.hook ? [] : ['-t', `^${pattern(test)}$`]),
        ...(seed && !hasAny(args, SYNTAX, 'sequence.seed') ? [`--sequence.seed=${seed}`] : [])
      ])
  }
}

/** Vite refuses a file from outside the project, but leaves one in any `node_modules` for Node to load. */
async function reporterFlag(dir: string, settings: VitestSettings): Promise<string> {
  return `--reporter=${await writePlugIn(dir, 'node_modules/flakegate.mjs', vitestReporter, settings)}`
}

async function rerun(args: readonly string[], choice: Choice, dir: string): Promise<Plan> {
  const {names, ...files} = filesAndNames(choice, pattern)
  const inContext = choice.kind === 'context'
  const reporter = await reporterFlag(dir, {
    ...files,
    pattern: names,
    narrows: inContext || choice.kind === 'rest',
    rerun: inContext ? 'whole' : 'select',
    seed: choice.request.seed
  })
  const coverage = inContext ? `reportsDirectory=${join(dir, 'coverage')}` : 'enabled=false'
  const dropped = inContext ? 'coverage.reportsDirectory' : OUTPUTS
  return {args: edited(args, SYNTAX, dropped, [reporter, `--coverage.${coverage}`])}
}

/** Titles are joined by a space up to Vitest 4, and by ` > ` from 5 on. */
function pattern(test: Test): string {
  return titlePattern(test, '(?: > | )')
}

function hasUncheckedThreshold(cwd: string): boolean {
  const configs = readdirSync(cwd).filter(name => /^vite(st)?\.config\.[cm]?[jt]s$/.test(name))
  return configs.some(name => /\bthresholds\b/.test(readFileSync(join(cwd, name), 'utf8')))
}

function names({titles}: Announced, file: string): Names {
  return {suite: file, classname: file, name: titles.join(' > ') || file}
}

function fromJunit(reported: readonly Test[], cwd: string): FromJunit {
  if (!reported.some(hasFailed)) return {cases: reported, gaps: []}
  // A test that never ran is written as passed, in no time at all.
  const cut = (test: Test): boolean => statusOf(test) === 'passed' && test.attempts[0]?.seconds === 0
  const never = [{status: 'skipped', seconds: 0, message: 'It never ran.'}] as const
  const unrun = new Map(reported.filter(cut).map(test => [test, {...test, attempts: never}]))
  const gaps: Gap<Selector>[] =
    unrun.size > 0 ? [{code: 'fail-fast', cause: 'the run stopped early (--bail)', tests: [...unrun.values()]}] : []
  const files = groupBy(reported, test => test.group)
  for (const hook of reported.filter(test => test.hook && hasFailed(test))) {
    const scope = (files.get(hook.group) ?? []).filter(
      test => !test.hook && (hook.name === hook.group || ` > ${test.name}`.includes(` > ${hook.name} > `))
    )
    const victims = scope.every(test => statusOf(test) === 'skipped') ? scope : []
    if (victims.length > 0)
      gaps.push({code: 'set-up', cause: 'a hook failed', tests: victims, group: hook.group, waitsFor: [hook]})
  }
  return {
    cases: reported.map(test => unrun.get(test) ?? test),
    gaps: [...gaps, ...suspectBail(reported, '--bail may have stopped the run')],
    assumptions: hasUncheckedThreshold(cwd) ? [UNCHECKED] : []
  }
}
