import {join} from 'node:path'
import {bareName} from '../../../command/launchers.ts'
import {hadItsTurn, hasFailed} from '../../../results/status.ts'
import type {Gap, TestCase} from '../../../results/test.ts'
import {groupBy} from '../../../system/collections.ts'
import {type Exit, succeeded} from '../../../system/process.ts'
import {inBatches} from '../../selection.ts'
import {RunnerArguments, syntaxOf} from '../arguments.ts'
import {anyOf, type Choice, fitsCommandLine, literal, ofTests, titlePattern, wantedBy} from '../choice.ts'
import {installPlugIn, type Plan, type Start, toRunner} from '../driver.ts'
import type {FromJunit} from '../observation.ts'
import {dialect} from './dialect.ts'
import type {PlaywrightSelector as Selector} from './plug-in.ts'

type Test = TestCase<Selector>

const SYNTAX = syntaxOf(
  `add-reporter browser c config g grep G grep-invert global-timeout j workers last-failed-file max-failures output
  repeat-each reporter retries shard test-list test-list-invert timeout trace tsconfig update-source-method`,
  'project'
)
const OUTPUTS = 'reporter add-reporter output x max-failures'
/** These would select among the few tests of a rerun. Without --project, a set-up project can be chosen too. */
const SELECTORS = 'g grep shard project last-failed last-failed-file'
const TAGS = '(?: @\\S+)*'

export const playwright = toRunner<Selector>({
  name: 'playwright',
  oldest: '1.40',
  dialects: [dialect],
  catching: {programs: {node: ['*/playwright test *', '*playwright*/cli.js test *']}},
  allowsNoTests: () => true,
  bareCommand: () => ['playwright', 'test'],
  recognise,
  packages: ['@playwright/test', 'playwright'],
  syntax: SYNTAX,
  idleFlags: 'h help list ui ui-host ui-port',
  incidentalFlags: `${OUTPUTS} ${SELECTORS} G grep-invert`,
  reportPaths: ['playwright-report', 'blob-report', 'test-results/.last-run.json'],
  shares: 'its output folder and its web server',
  seedLine: /^Running .*, shuffle seed (\S+)/m,
  first: async ({dir}) => ({args: ['--forbid-only'], env: await reporterEnv(dir)}),
  split,
  again,
  byHand: (test, {args, file, seed}) => [
    ...args.withoutFiles().without(OUTPUTS, SELECTORS, 'shuffle').words(),
    ...(seed ? [`--shuffle=${seed}`] : []),
    ...(test.sequence && file
      ? [literal(file), ...(test.selector?.project ? [`--project=${test.selector.project}`] : [])]
      : [`--grep=${grep([test])}`])
  ],
  names({titles, selector}, file) {
    const name = titles.join(' › ')
    return {suite: file, classname: file, name, idName: selector?.project ? `${name} [${selector.project}]` : name}
  },
  fromJunit
})

function recognise(program: string, args: readonly string[]): number | undefined {
  const path = program.replaceAll('\\', '/')
  const named = bareName(path) === 'playwright' || /^@playwright\/test(@|$)|playwright(\/test)?\/cli\.js$/.test(path)
  return named && args[0] === 'test' ? 1 : undefined
}

async function reporterEnv(dir: string): Promise<Plan['env']> {
  return {PW_TEST_REPORTER: await installPlugIn(dir, 'playwright/plug-in.cjs')}
}

/** Playwright reports every test that it was to run, so any choice can be put in names. A serial group stays whole. */
function split(choice: Choice<Selector>, {args, scriptLines = ''}: Start): Choice<Selector>[] {
  const {request} = choice
  const {except} = request
  const users = RunnerArguments.of(args.words(...scriptLines.split(/\s+/)), SYNTAX)
  const isEverything = request.kind === 'whole' || !(choice.files ?? choice.tests)
  // Our --grep-invert would replace the user's, move tests to other shards, and pass over a set-up project.
  const canLeaveOut = !users.has('G grep-invert shard') && !except.some(isSetUp) && fitsCommandLine(grep(except))
  // The first run has rewritten the list that --last-failed reads.
  if (isEverything && !users.has('last-failed') && (except.length === 0 || canLeaveOut)) return [choice]
  const units = [...groupBy(wantedBy(choice), test => test.sequence ?? test).values()]
  return inBatches(units, grep).map(batch => ofTests(request, batch.flat()))
}

async function again({tests, request}: Choice<Selector>, {args, dir, scriptLines = ''}: Start): Promise<Plan> {
  const {except, seed} = request
  const isWhole = request.kind === 'whole'
  const added = [
    // Playwright empties its output folder, which holds the first run's traces.
    ...(isWhole ? ['--forbid-only'] : ['--reporter=list', `--output=${join(dir, 'output')}`]),
    '--max-failures=0',
    '--pass-with-no-tests',
    ...(except.some(isSetUp) ? ['--no-deps'] : []),
    ...(seed ? [`--shuffle=${seed}`] : []),
    ...(tests ? [`--grep=${grep(tests)}`, ...(/--shard/.test(scriptLines) ? ['--shard=1/1'] : [])] : []),
    ...(!tests && except.length > 0 ? [`--grep-invert=${grep(except)}`] : [])
  ]
  const kept = args.without(isWhole ? 'x max-failures' : OUTPUTS, tests && SELECTORS)
  return {args: kept.words(...added), env: await reporterEnv(dir)}
}

function isSetUp(test: Test): boolean {
  return test.selector?.setup === true
}

/** `--grep` sees the project, the file and the titles, each followed by its tags. */
function pattern(test: Test): string {
  const project = test.selector?.project ?? ''
  const name = test.selector?.titles ? test.name : test.name.replace(`[${project}] `, '')
  const file = test.classname.split(/[\\/]/).map(literal).join('[\\\\/]')
  return `${literal(project)} +${file}${TAGS} ${titlePattern({...test, name}, `${TAGS} `)}${TAGS}`
}

/** Between slashes, the pattern is case-sensitive. */
function grep(tests: readonly Test[]): string {
  return `/^ *${anyOf(tests.map(pattern))}$/`
}

function fromJunit(reported: readonly Test[], {exit}: {readonly exit?: Exit}): FromJunit<Selector> {
  if (exit && succeeded(exit)) return {cases: reported, gaps: []}
  // With no failure, a global time-out or an interrupt may have skipped them.
  const suspected = !reported.some(hasFailed)
  const cut = (test: Test): boolean => !hadItsTurn(test)
  const cause = 'the run, a serial group or a project stopped early'
  const gaps: Gap<Selector>[] = []
  const cases = [...groupBy(reported, test => `${test.selector?.project}\0${test.group}`)].flatMap(
    ([sequence, tests]) => {
      if (!tests.some(cut)) return tests
      // JUnit does not show serial groups. A file with tests that were cut off may be one.
      const members = tests.map(test => ({...test, sequence}))
      gaps.push({code: 'stopped', cause, suspected, tests: members.filter(cut), waitsFor: members.filter(hasFailed)})
      return members
    }
  )
  return {cases, gaps}
}
