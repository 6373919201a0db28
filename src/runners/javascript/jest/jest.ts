import {bareName} from '../../../command/launchers.ts'
import {hadItsTurn} from '../../../results/status.ts'
import {mayHaveStopped} from '../../findings.ts'
import {syntaxOf} from '../arguments.ts'
import {
  allNamesBut,
  type Choice,
  exactly,
  fileOf,
  fitsCommandLine,
  splitByNamesakes,
  type Test,
  titlePattern,
  wantedBy
} from '../choice.ts'
import {installPlugIn, type Plan, type Start, toRunner} from '../driver.ts'
import {unmangled} from '../identity.ts'
import {dialect} from './dialect.ts'

const SYNTAX = syntaxOf(
  `c config w maxWorkers t testNamePattern env testEnvironment testEnvironmentOptions cacheDirectory changedSince
  collectCoverageFrom coverageDirectory coverageProvider coverageThreshold filter globalSetup globalTeardown globals
  haste moduleNameMapper outputFile preset resolver rootDir runner shard testFailureExitCode testResultsProcessor
  testRunner testSequencer transform maxConcurrency openHandlesTimeout seed testTimeout workerIdleMemoryLimit`,
  `coveragePathIgnorePatterns coverageReporters ignoreProjects moduleDirectories moduleFileExtensions modulePaths
  modulePathIgnorePatterns projects reporters roots selectProjects setupFiles setupFilesAfterEnv snapshotSerializers
  testMatch testPathIgnorePatterns testPathPattern testPathPatterns testRegex transformIgnorePatterns`
)
const OUTPUTS = 'reporters json outputFile testResultsProcessor coverageDirectory coverageThreshold'
const SELECTORS = 't testNamePattern shard runTestsByPath'

export const jest = toRunner({
  name: 'jest',
  isolatesGroups: true,
  oldest: '29.0',
  dialects: [dialect],
  catching: {programs: {node: ['*/jest *', '*/jest.js *']}},
  allowsNoTests: () => true,
  bareCommand: () => ['jest'],
  recognise: program => (bareName(program) === 'jest' ? 0 : undefined),
  packages: ['jest', 'jest-cli'],
  syntax: SYNTAX,
  idleFlags: 'v version h help init listTests collectTests showConfig clearCache watch watchAll',
  incidentalFlags: `${OUTPUTS} ${SELECTORS} testPathPattern testPathPatterns f onlyFailures verbose silent`,
  reportPaths: ['junit.xml'],
  seedLine: /^Seed: +(-?\d+)$/m,
  first: async ({dir}) => ({args: await resultFlags(dir)}),
  split: choice => splitByNamesakes(choice, pattern),
  again,
  byHand: (test, {args, file, seed}) => [
    ...args.withoutFiles().without(OUTPUTS, SELECTORS, 'coverage seed').words(),
    ...(seed ? [`--seed=${seed}`] : []),
    ...(file ? ['--runTestsByPath', file] : []),
    ...(test.hook ? [] : ['-t', `^${pattern(test)}$`])
  ],
  names({titles}, file) {
    const name = titles.length > 0 ? `${titles.slice(0, -1).join(' ')} ${titles.at(-1)}` : `${file} outside its tests`
    return {suite: titles.length > 1 ? (titles[0] ?? '') : '', classname: name, name}
  },
  fromJunit: cases => ({
    // A hook of no known file is retried by running everything.
    cases: cases.map(test => (test.hook && !fileOf(test) ? {...test, group: undefined} : test)),
    gaps: mayHaveStopped(cases, 'jest-junit leaves out the files that did not load, and those after --bail')
  })
})

/** When Jest bails, it checks coverage on a part of the tests. The flag also ends the list of reporters. */
async function resultFlags(dir: string): Promise<string[]> {
  return [`--reporters=${await installPlugIn(dir, 'jest/plug-in.cjs')}`, '--bail=0']
}

async function again(choice: Choice, {args, dir, coverage}: Start): Promise<Plan> {
  const {files, skippedFiles, request} = choice
  const names = namePattern(choice)
  const added = [...(await resultFlags(dir)), '--passWithNoTests=true']
  const dropped = [names && 't testNamePattern', request.seed && 'seed']
  if (files ?? skippedFiles?.length) {
    added.push(`--testSequencer=${await installPlugIn(dir, 'jest/sequencer-plug-in.cjs', {files, skippedFiles})}`)
    dropped.push('testSequencer')
  }
  if (coverage === 'off') {
    added.push('--reporters=default', '--testResultsProcessor=', '--coverage=false', '--collectCoverage=false')
    dropped.push(OUTPUTS)
  } else if (coverage === 'unchecked') {
    added.push('--coverageThreshold={}')
    dropped.push('coverageThreshold')
  }
  // Jest joins a script's own pattern to this one with a comma; the ends that match nothing absorb it.
  if (names) added.push(`--testNamePattern=(?!)|${names}|(?!)`)
  if (request.seed) added.push(`--seed=${request.seed}`)
  return {args: args.without(...dropped).words(...added)}
}

/** It takes the place of the user's pattern, so it also leaves out what that did. What it cannot leave out runs again. */
function namePattern(choice: Choice): string | undefined {
  if (choice.tests) return exactly(choice.tests.map(pattern))
  const unwanted = choice.except.filter(test => test.selector?.titles || test.name === test.classname)
  const others = wantedBy(choice)
  const wanted = others.filter(hadItsTurn)
  if (!allNamesBut(unwanted, wanted, pattern)) return undefined
  const without = allNamesBut([...unwanted, ...others.filter(test => !hadItsTurn(test))], wanted, pattern)
  // Only a whole run knows all the tests that it is to run.
  const listed = choice.request.kind === 'whole' ? exactly(wanted.map(pattern)) : undefined
  return [without, listed].find(names => names && fitsCommandLine(names))
}

/** jest-junit's templates may leave the describe blocks out of a name; by default, it is the classname too. */
function pattern(test: Test): string {
  return (
    (test.selector?.titles || test.name === test.classname ? '' : '(?:[^]* )?') +
    titlePattern({...test, name: unmangled(test.name)})
  )
}
