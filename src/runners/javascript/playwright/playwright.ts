import {join} from 'node:path'
import {bareName} from '../../../command/launchers.ts'
import {hadItsTurn, hasFailed, hasRun} from '../../../results/status.ts'
import type {Gap, TestCase} from '../../../results/test.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {type Exit, succeeded} from '../../../system/process.ts'
import type {Driver, Runner} from '../../runner.ts'
import {inBatches} from '../../selection.ts'
import {edited, flagsOnly, hasAny, syntaxOf} from '../arguments.ts'
import {anyOf, type Choice, fileOf, literal, titlePattern} from '../choice.ts'
import {findCommand} from '../command.ts'
import {Invocation, type Plan, type PlugInLaunch} from '../invocation.ts'
import {type FromJunit, type Names, observe} from '../observation.ts'
import {type Announced, writePlugIn} from '../plug-in.ts'
import {dialect} from './dialect.ts'
import {playwrightReporter, type PlaywrightSelector as Selector} from './plug-in.ts'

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
const NO_TESTS = 'h help list ui ui-host ui-port'
const SEED_LINE = /^Running .*, shuffle seed (\S+)/m

export const playwright: Runner = {
  name: 'playwright',
  oldest: '1.40',
  dialects: [dialect],
  catching: {nodeScript: /\/playwright$|\/(@playwright\/test|playwright)\/cli\.js$/},
  async parse(command, context) {
    const found = await findCommand(command, context, recognise)
    return found && driver(new Invocation(context, found))
  },
  behindScript: context => driver(new Invocation(context))
}

function recognise(program: string, args: readonly string[]): number | undefined {
  const path = program.replaceAll('\\', '/')
  const named = bareName(path) === 'playwright' || /^@playwright\/test(@|$)|playwright(\/test)?\/cli\.js$/.test(path)
  return named && args[0] === 'test' && !hasAny(args, SYNTAX, NO_TESTS) ? 1 : undefined
}

function driver(invocation: Invocation<Selector>): Driver<Selector, PlugInLaunch<Selector>> {
  const {args, context} = invocation
  // It reads the folder that a rerun must leave alone.
  const repeatable = !hasAny(args, SYNTAX, 'last-failed')
  return {
    async plan(request, dir) {
      if (request.kind === 'first') return invocation.first(dir, {args: ['--forbid-only'], env: await reporterEnv(dir)})
      return invocation.again(
        request,
        dir,
        (choice, own) => rerun(args, choice, own),
        choice =>
          choice.kind === 'all' || (choice.kind === 'context' && choice.whole && repeatable)
            ? [choice]
            : inNames(choice)
      )
    },
    async read(ended) {
      const seen = await observe(ended, context, {
        runner: 'playwright',
        names,
        fromJunit: cases => fromJunit(cases, ended.exit),
        seedLine: SEED_LINE
      })
      return invocation.close(ended, seen, ['@playwright/test', 'playwright'])
    },
    reproduce: (test, {seed}) =>
      invocation.byHand(test, file => [
        ...edited(flagsOnly(args, SYNTAX), SYNTAX, `${OUTPUTS} ${SELECTORS} shuffle`, []),
        ...(seed ? [`--shuffle=${seed}`] : []),
        ...(test.sequence && file
          ? [literal(file), ...(test.selector?.project ? [`--project=${test.selector.project}`] : [])]
          : [grep([test])])
      ])
  }
}

async function reporterEnv(dir: string): Promise<Plan['env']> {
  return {PW_TEST_REPORTER: await writePlugIn(dir, 'flakegate.cjs', playwrightReporter, {})}
}

async function rerun(args: readonly string[], choice: Choice<Selector>, dir: string): Promise<Plan> {
  const {request} = choice
  const inContext = request.kind === 'whole'
  const skipsSetUp = (inContext || request.gaps.length > 0) && request.avoid.some(test => test.selector?.setup)
  const added = [
    inContext ? '--forbid-only' : '--reporter=list',
    // Playwright empties this folder, which holds the first run's traces.
    `--output=${join(dir, 'output')}`,
    '--max-failures=0',
    '--pass-with-no-tests',
    ...(skipsSetUp ? ['--no-deps'] : []),
    ...(request.seed ? [`--shuffle=${request.seed}`] : []),
    ...(choice.kind === 'tests' ? [grep(choice.tests)] : [])
  ]
  const dropped = `${inContext ? 'output x max-failures' : OUTPUTS} ${choice.kind === 'tests' ? SELECTORS : ''}`
  // These reporters empty their folders too. Older versions know only the second name.
  const [html, blob] = [join(dir, 'html'), join(dir, 'blob')]
  const folders = {
    PLAYWRIGHT_HTML_OUTPUT_DIR: html,
    PLAYWRIGHT_HTML_REPORT: html,
    PLAYWRIGHT_BLOB_OUTPUT_DIR: blob,
    PLAYWRIGHT_BLOB_OUTPUT_FILE: join(blob, 'report.zip')
  }
  return {args: edited(args, SYNTAX, dropped, added), env: {...folders, ...(await reporterEnv(dir))}}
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
  return `--grep=/^ *${anyOf(tests.map(pattern))}$/`
}

/** Playwright reports every test that it was to run, so any choice can be put in names. A serial group stays whole. */
function inNames(choice: Exclude<Choice<Selector>, {kind: 'all'}>): Choice<Selector>[] {
  const {request} = choice
  const {known, avoid} = request
  const tests =
    'tests' in choice
      ? choice.tests
      : known.filter(test => (choice.kind === 'rest' ? !hasRun(test) : choice.files.includes(fileOf(test) ?? '')))
  const sequences = new Set(tests.flatMap(test => test.sequence ?? []))
  const settled = new Set(avoid.map(pattern))
  for (const test of request.kind === 'select' ? request.tests : []) settled.delete(pattern(test))
  const members = known.filter(({sequence}) => sequence !== undefined && sequences.has(sequence))
  const wanted = unique([...tests, ...members]).filter(test => !settled.has(pattern(test)))
  const units = [...groupBy(wanted, test => test.sequence ?? test).values()]
  return inBatches(units, grep).map(batch => ({kind: 'tests', tests: batch.flat(), request}))
}

function names({titles, selector}: Announced<Selector>, file: string): Names {
  const name = titles.join(' › ')
  return {suite: file, classname: file, name, idName: selector?.project ? `${name} [${selector.project}]` : name}
}

function fromJunit(reported: readonly Test[], exit: Exit | undefined): FromJunit<Selector> {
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
