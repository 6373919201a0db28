import {join} from 'node:path'
import {bareName} from '../../../command/launchers.ts'
import type {Driver, Runner} from '../../runner.ts'
import {inBatches} from '../../selection.ts'
import {edited, flagsOnly, hasAny, syntaxOf} from '../arguments.ts'
import {
  type Choice,
  fileOf,
  filesAndNames,
  type Selector,
  splitByNamesakes,
  suspectBail,
  type Test,
  titlePattern
} from '../choice.ts'
import {findCommand} from '../command.ts'
import {unmangled} from '../identity.ts'
import {Invocation, type Plan, type PlugInLaunch} from '../invocation.ts'
import {type FromJunit, type Names, observe} from '../observation.ts'
import {type Announced, writePlugIn} from '../plug-in.ts'
import {dialect} from './dialect.ts'
import {jestFilter, jestProcessor, jestReporter, jestSequencer} from './plug-in.ts'

const SYNTAX = syntaxOf(
  `c config w maxWorkers t testNamePattern env testEnvironment testEnvironmentOptions cacheDirectory changedSince
  collectCoverageFrom coverageDirectory coverageProvider coverageThreshold filter globalSetup globalTeardown globals
  haste moduleNameMapper outputFile preset resolver rootDir runner shard testFailureExitCode testResultsProcessor
  testRunner testSequencer transform maxConcurrency openHandlesTimeout seed testTimeout workerIdleMemoryLimit`,
  `coveragePathIgnorePatterns coverageReporters ignoreProjects moduleDirectories moduleFileExtensions modulePaths
  modulePathIgnorePatterns projects reporters roots selectProjects setupFiles setupFilesAfterEnv snapshotSerializers
  testMatch testPathIgnorePatterns testPathPattern testPathPatterns testRegex transformIgnorePatterns`
)
const COVERAGE = 'coverageDirectory coverageThreshold'
const OUTPUTS = `reporters json outputFile testResultsProcessor ${COVERAGE}`
const NO_TESTS = 'v version h help init listTests collectTests showConfig clearCache watch watchAll'
const SEED_LINE = /^Seed: +(-?\d+)$/m

export const jest: Runner = {
  name: 'jest',
  oldest: '29.0',
  dialects: [dialect],
  catching: {nodeScript: /\/jest(\.js)?$/},
  async parse(command, context) {
    const found = await findCommand(command, context, recognise)
    return found && driver(new Invocation(context, found))
  },
  behindScript: context => driver(new Invocation(context))
}

function recognise(program: string, args: readonly string[]): number | undefined {
  return bareName(program) === 'jest' && !hasAny(args, SYNTAX, NO_TESTS) ? 0 : undefined
}

function driver(invocation: Invocation): Driver<Selector, PlugInLaunch> {
  return {
    async plan(request, dir) {
      if (request.kind === 'first') return invocation.first(dir, {args: await resultFlags(dir)})
      const plan = (choice: Choice, own: string): Promise<Plan> => rerun(invocation.args, choice, own)
      return invocation.again(request, dir, plan, choice => splitByNamesakes(choice, pattern))
    },
    async read(ended) {
      const seen = await observe(ended, invocation.context, {runner: 'jest', names, fromJunit, seedLine: SEED_LINE})
      return invocation.close(ended, seen, ['jest', 'jest-cli'])
    },
    reproduce: (test, {seed}) =>
      invocation.byHand(test, file => [
        ...edited(
          flagsOnly(invocation.args, SYNTAX),
          SYNTAX,
          `${OUTPUTS} coverage t testNamePattern shard seed runTestsByPath`,
          []
        ),
        ...(seed ? [`--seed=${seed}`] : []),
        ...(file ? ['--runTestsByPath', file] : []),
        ...(test.hook ? [] : ['-t', `^${pattern(test)}$`])
      ])
  }
}

/** When Jest bails, it checks coverage on a part of the tests. The flag also ends the list of reporters. */
async function resultFlags(dir: string): Promise<string[]> {
  return [`--reporters=${await writePlugIn(dir, 'flakegate.cjs', jestReporter, {})}`, '--bail=0']
}

async function rerun(args: readonly string[], choice: Choice, dir: string): Promise<Plan> {
  const {names, ...files} = filesAndNames(choice, pattern, excludable)
  const {seed} = choice.request
  const added = [...(await resultFlags(dir)), '--passWithNoTests=true']
  const dropped = [names && 't testNamePattern', seed && 'seed']
  if (choice.kind === 'context') {
    const coverage = [`--coverageDirectory=${join(dir, 'coverage')}`, '--coverageThreshold={}']
    added.push(...coverage, `--testSequencer=${await writePlugIn(dir, 'sequencer.cjs', jestSequencer, choice.files)}`)
    dropped.push(COVERAGE, 'testSequencer')
  } else {
    const narrow = files.only ?? files.except
    const processor = await writePlugIn(dir, 'processor.cjs', jestProcessor, {})
    added.push(
      '--reporters=default',
      `--testResultsProcessor=${processor}`,
      '--coverage=false',
      '--collectCoverage=false'
    )
    if (narrow) added.push(`--filter=${await writePlugIn(dir, 'filter.cjs', jestFilter, files)}`)
    dropped.push(OUTPUTS, narrow && 'filter shard')
  }
  // Jest joins a script's own pattern to this one with a comma; the ends that match nothing absorb it.
  if (names) added.push(`--testNamePattern=(?!)|${names}|(?!)`)
  if (seed) added.push(`--seed=${seed}`)
  return {args: edited(args, SYNTAX, dropped.filter(Boolean).join(' '), added)}
}

/** jest-junit's templates may leave the describe blocks out of a name; by default, it is the classname too. */
function pattern(test: Test): string {
  return (
    (test.selector?.titles || test.name === test.classname ? '' : '(?:[^]* )?') +
    titlePattern({...test, name: unmangled(test.name)})
  )
}

/** What has no exact name, or does not fit on a command line, is run again. */
function excludable(tests: readonly Test[]): Test[] {
  const exact = tests.filter(test => test.name === test.classname)
  return inBatches(exact, pattern)[0] ?? []
}

function names({titles}: Announced, file: string): Names {
  const name = titles.length > 0 ? `${titles.slice(0, -1).join(' ')} ${titles.at(-1)}` : `${file} outside its tests`
  return {suite: titles.length > 1 ? (titles[0] ?? '') : '', classname: name, name}
}

function fromJunit(cases: readonly Test[]): FromJunit {
  return {
    // A hook of no known file is retried by running everything.
    cases: cases.map(test => (test.hook && !fileOf(test) ? {...test, group: undefined} : test)),
    gaps: suspectBail(cases, 'jest-junit leaves out the files that did not load, and those after --bail')
  }
}
