import {readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {bareName} from '../../../command/launchers.ts'
import {hasFailed, statusOf} from '../../../results/status.ts'
import type {Gap} from '../../../results/test.ts'
import {groupBy} from '../../../system/collections.ts'
import {mayHaveStopped} from '../../findings.ts'
import {syntaxOf} from '../arguments.ts'
import {allNamesBut, type Choice, exactly, splitByNamesakes, type Test, titlePattern, wantedBy} from '../choice.ts'
import {installPlugIn, type Plan, type Start, toRunner} from '../driver.ts'
import type {FromJunit} from '../observation.ts'
import {dataUrl} from './data-url.ts'
import {dialect} from './dialect.ts'
import type {VitestSettings} from './plug-in.ts'

const SYNTAX = syntaxOf(`r root c config t testNamePattern dir reporter outputFile outputFile.junit outputFile.json
  outputFile.html outputFile.blob mode pool execArgv maxWorkers minWorkers environment shard sequence.seed
  sequence.hooks testTimeout hookTimeout teardownTimeout bail retry exclude project maxConcurrency configLoader
  tagsFilter browser.name coverage.provider coverage.include coverage.exclude coverage.reporter
  coverage.reportsDirectory coverage.thresholds.lines coverage.thresholds.functions coverage.thresholds.branches
  coverage.thresholds.statements`)
const OUTPUTS = 'reporter coverage coverage.enabled no-coverage'
const INCIDENTAL = 'outputFile outputFile.junit t testNamePattern shard'

export const vitest = toRunner({
  name: 'vitest',
  isolatesGroups: true,
  oldest: '2.0',
  dialects: [dialect],
  catching: {programs: {node: ['*/vitest *', '*/vitest.mjs *']}},
  allowsNoTests: () => true,
  bareCommand: () => ['vitest'],
  recognise,
  packages: ['vitest'],
  syntax: SYNTAX,
  idleFlags: 'v version h help w watch standalone mergeReports clearCache listTags',
  incidentalFlags: `${INCIDENTAL} reporter silent`,
  reportPaths: ['.vitest-reports', 'junit.xml'],
  mergedReport: /--reporter[= ]blob\b|[\\/]blob(-\d+-\d+)?\.json/,
  first: async start => ({args: [await reporterFlag(start, {coverage: start.coverage})]}),
  split: choice => splitByNamesakes(choice, pattern),
  again,
  byHand: (test, {args, file, seed}) => [
    ...args.withoutFiles().without(OUTPUTS, INCIDENTAL).words(),
    ...(file ? [file] : []),
    ...(test.hook ? [] : ['-t', `^${pattern(test)}$`]),
    ...(seed && !args.has('sequence.seed') ? [`--sequence.seed=${seed}`] : [])
  ],
  names: ({titles}, file) => ({suite: file, classname: file, name: titles.join(' > ') || file}),
  fromJunit
})

function recognise(program: string, [verb = '']: readonly string[]): number | undefined {
  const runsTests = bareName(program) === 'vitest' && !/^(bench|list|init|watch|dev|complete)$/.test(verb)
  return runsTests ? Number(verb === 'run') : undefined
}

async function reporterFlag({dir, version = ''}: Start, settings: Omit<VitestSettings, 'worker'>): Promise<string> {
  const worker = await installPlugIn(dir, 'vitest/worker-plug-in.mjs')
  const path = await installPlugIn(dir, 'vitest/plug-in.mjs', {...settings, worker})
  // From version 4 on, a reporter may lie anywhere.
  return `--reporter=${Number.parseInt(version, 10) >= 4 ? path : dataUrl(path, 'default')}`
}

async function again(choice: Choice, start: Start): Promise<Plan> {
  const {args, coverage} = start
  const {files, skippedFiles, tests, except, request} = choice
  const names = tests ? exactly(tests.map(pattern)) : allNamesBut(except, wantedBy(choice), pattern)
  const settings = {files, skippedFiles, pattern: names, rerun: request.kind, coverage, seed: request.seed}
  const reporter = await reporterFlag(start, settings)
  if (request.kind === 'whole') return {args: args.words(reporter)}
  return {args: args.without(OUTPUTS).words(reporter, '--coverage.enabled=false')}
}

/** Titles are joined by a space up to Vitest 4, and by ` > ` from 5 on. */
function pattern(test: Test): string {
  return titlePattern(test, '(?: > | )')
}

function hasUncheckedThreshold(cwd: string): boolean {
  const configs = readdirSync(cwd).filter(name => /^vite(st)?\.config\.[cm]?[jt]s$/.test(name))
  return configs.some(name => /\bthresholds\b/.test(readFileSync(join(cwd, name), 'utf8')))
}

function fromJunit(reported: readonly Test[], {cwd}: {readonly cwd: string}): FromJunit {
  if (!reported.some(hasFailed)) return {cases: reported, gaps: []}
  // A test that never ran is written as passed, in no time at all.
  const cut = (test: Test): boolean => statusOf(test) === 'passed' && test.attempts[0]?.seconds === 0
  const never = [{status: 'skipped', seconds: 0, message: 'It never ran.'}] as const
  const unrun = new Map(reported.filter(cut).map(test => [test, {...test, attempts: never}]))
  const gaps: Gap[] =
    unrun.size > 0 ? [{code: 'fail-fast', cause: 'the run stopped early (--bail)', tests: [...unrun.values()]}] : []
  const files = groupBy(reported, test => test.group)
  for (const hook of reported.filter(test => test.hook && hasFailed(test))) {
    const scope = (files.get(hook.group) ?? []).filter(
      test => !test.hook && (hook.name === hook.group || ` > ${test.name}`.includes(` > ${hook.name} > `))
    )
    if (scope.length > 0 && scope.every(test => statusOf(test) === 'skipped'))
      gaps.push({code: 'set-up', cause: 'a hook failed', tests: scope, group: hook.group, waitsFor: [hook]})
  }
  return {
    cases: reported.map(test => unrun.get(test) ?? test),
    gaps: [...gaps, ...mayHaveStopped(reported, '--bail may have stopped the run')],
    assumptions: hasUncheckedThreshold(cwd) ? [{code: 'threshold-unchecked', subject: 'Vitest'}] : []
  }
}
