import {pathToFileURL} from 'node:url'
import {bareName} from '../../../command/launchers.ts'
import {hadItsTurn} from '../../../results/status.ts'
import type {TestCase} from '../../../results/test.ts'
import {RunnerArguments, syntaxOf} from '../arguments.ts'
import {type Choice, exactly, fileOf, fitsCommandLine, literal, splitByNamesakes, wantedBy} from '../choice.ts'
import {installPlugIn, type Plan, type Start, toRunner} from '../driver.ts'
import {dialect} from './dialect.ts'
import type {NodeSettings, NodeSelector as Selector} from './plug-in.ts'

type Test = TestCase<Selector>

const THRESHOLDS = 'test-coverage-branches test-coverage-functions test-coverage-lines'
const COVERAGE = `experimental-test-coverage test-coverage-exclude test-coverage-include ${THRESHOLDS}`
const SYNTAX = {
  ...syntaxOf(`C conditions r require import loader experimental-loader env-file env-file-if-exists disable-warning
    disable-proto dns-result-order experimental-config-file experimental-default-type input-type inspect-port title
    unhandled-rejections redirect-warnings localstorage-file max-http-header-size allow-fs-read allow-fs-write
    icu-data-dir openssl-config diagnostic-dir report-dir cpu-prof-dir heap-prof-dir test-concurrency test-global-setup
    test-isolation experimental-test-isolation test-name-pattern test-random-seed test-reporter
    test-reporter-destination test-rerun-failures test-shard test-skip-pattern test-timeout test-coverage-branches
    test-coverage-exclude test-coverage-functions test-coverage-include test-coverage-lines`),
  stopAtPositional: true
}
const OUTPUTS = `test-reporter test-reporter-destination test-rerun-failures ${COVERAGE}`
const TO_STDOUT = '--test-reporter-destination=stdout'

export const node = toRunner<Selector>({
  name: 'node',
  isolatesGroups: true,
  oldest: '20.0',
  dialects: [dialect],
  catching: {programs: {node: ['--test *', '* --test *']}},
  bareCommand: () => ['node', '--test'],
  recognise,
  packages: [],
  syntax: SYNTAX,
  idleFlags: 'v version h help watch watch-path',
  incidentalFlags: 'test-reporter test-reporter-destination test-shard test-name-pattern test-skip-pattern',
  reportPaths: [],
  async first({args, env, dir, appendOnly}) {
    const flags = await reporterFlags(args.words(), dir, {}, env.NODE_OPTIONS)
    // Words after a package script's files would be more files.
    const NODE_OPTIONS = [env.NODE_OPTIONS ?? '', ...flags].join(' ').trim()
    return appendOnly ? {args: [], env: {NODE_OPTIONS}} : {args: flags}
  },
  split: choice => splitByNamesakes(choice, pattern),
  again,
  byHand(test, {args, file, seed}) {
    const own = file && isRunnable(test) ? [file] : []
    const kept = (own.length > 0 ? args.withoutFiles() : args).without(
      OUTPUTS,
      'test-shard test-name-pattern test-random-seed'
    )
    const names = test.hook || test.selector?.whole ? undefined : `^${pattern(test)}$`
    return kept.words(...selecting(names, seed), ...own)
  },
  names: ({titles}, file) => ({
    suite: titles.at(-2) ?? file,
    classname: 'test',
    name: titles.at(-1) ?? file,
    idName: titles.join(' > ') || file
  }),
  fromJunit: cases => ({cases, gaps: [], assumptions: [{code: 'node-junit-alone'}]}),
  // A file that failed only under our filter is run again without it, and that run decides.
  explainsExit: ({gaps}, code) => code === 1 && gaps.some(gap => gap.code === 'unseen')
})

function recognise(program: string, args: readonly string[]): number | undefined {
  const runsTests = bareName(program) === 'node' && RunnerArguments.of(args, SYNTAX).has('test')
  return runsTests ? Number(args[0] === '--test') : undefined
}

async function again(choice: Choice<Selector>, {args, env, dir, coverage, scriptLines}: Start): Promise<Plan> {
  // Node would add a script's own files to ours.
  const {files, names} = selection(choice, scriptLines === undefined)
  const outputs = {off: OUTPUTS, unchecked: THRESHOLDS, checked: ''}[coverage]
  const kept = (files ? args.withoutFiles() : args).without(
    'test-rerun-failures',
    outputs,
    files && 'test-shard',
    names && 'test-name-pattern'
  )
  const own = kept.words(...selecting(names, choice.request.seed))
  const settings = choice.request.kind === 'whole' ? {} : {retries: true, narrowed: names !== undefined}
  return {args: [...(await reporterFlags(own, dir, settings, env.NODE_OPTIONS)), ...own, ...(files ?? [])]}
}

function selecting(names: string | undefined, seed: string | undefined): string[] {
  return [...(names ? [`--test-name-pattern=${names}`] : []), ...(seed ? [`--test-random-seed=${seed}`] : [])]
}

/** Node wants one destination for each reporter, once there are two. */
async function reporterFlags(
  args: readonly string[],
  dir: string,
  settings: Partial<NodeSettings>,
  nodeOptions = ''
): Promise<string[]> {
  const users = RunnerArguments.of([...nodeOptions.split(/\s+/), ...args], {...SYNTAX, stopAtPositional: false})
  const prints = !users.has('test-reporter')
  const reporter = await installPlugIn(dir, 'node/plug-in.mjs', {
    ...settings,
    prints,
    filtered: users.has('test-name-pattern test-skip-pattern test-only'),
    nodeOptions,
    exitWatch: await installPlugIn(dir, 'node/exit-plug-in.cjs')
  } satisfies NodeSettings)
  const lacksDestination = !prints && !users.has('test-reporter-destination')
  return [`--test-reporter=${pathToFileURL(reporter)}`, TO_STDOUT, ...(lacksDestination ? [TO_STDOUT] : [])]
}

/** Node can leave a test out only by naming the others, which a selection of whole files does not know. */
function selection(choice: Choice<Selector>, takesFiles: boolean): {files?: readonly string[]; names?: string} {
  const {request, except} = choice
  const isWhole = request.kind === 'whole'
  if (isWhole ? request.except.length === 0 : !(choice.files ?? choice.tests)) return {}
  const chosen = new Set<string | undefined>(choice.files)
  const members = choice.tests ?? request.known.filter(test => chosen.has(fileOf(test)))
  const files = takesFiles && members.length > 0 && members.every(isRunnable) ? choice.files : undefined
  const tests = choice.tests ?? wantedBy(choice).filter(hadItsTurn)
  const byNames = isWhole ? !files || except.length > 0 : choice.tests && !tests.some(test => test.selector?.whole)
  return {files, names: byNames ? [exactly(tests.map(pattern))].find(fitsCommandLine) : undefined}
}

/** JUnit does not tell a suite from a test with subtests, so only the outermost title is sure to select. */
function pattern({selector, id}: Test): string {
  if (selector?.match !== undefined) return literal(selector.match)
  const [outermost = ''] = id.slice(id.indexOf('::') + 2).split(' > ')
  return `${outermost.split(/\s/).map(literal).join('\\s*')}(?: > .*)?`
}

/** Whether `node --test` can be given this file. From Node 22 on, it reads the name as a glob. */
function isRunnable(test: Test): boolean {
  return !test.selector?.declaredElsewhere && !/[*?[\]{}()!\\]/.test(test.selector?.path ?? '*')
}
