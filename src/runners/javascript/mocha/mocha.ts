import {bareName} from '../../../command/launchers.ts'
import {hasFailed} from '../../../results/status.ts'
import {mayHaveStopped} from '../../findings.ts'
import {syntaxOf} from '../arguments.ts'
import {type Choice, fileOf, type Test, titlePattern} from '../choice.ts'
import {MOCHA_HOOK} from '../dialect.ts'
import {installPlugIn, type Plan, type Start, toRunner} from '../driver.ts'
import type {FromJunit} from '../observation.ts'
import {dialect} from './dialect.ts'
import type {MochaSettings, Wanted} from './plug-in.ts'

const SYNTAX = syntaxOf(`R reporter O reporter-option reporter-options g grep f fgrep j jobs config package r require
  file ignore exclude extension n node-option retries s slow t timeout u ui global globals spec`)
const OUTPUTS = 'R reporter O reporter-option reporter-options'
const SELECTORS = 'g grep f fgrep i invert'

export const mocha = toRunner({
  name: 'mocha',
  oldest: '9.2',
  dialects: [dialect],
  catching: {programs: {node: ['*/mocha *', '*/_mocha *', '*/mocha.js *']}},
  bareCommand: () => ['mocha'],
  recognise: (program, [verb]) => (/^_?mocha$/.test(bareName(program)) && verb !== 'init' ? 0 : undefined),
  packages: ['mocha'],
  syntax: SYNTAX,
  idleFlags: 'V version h help w watch list-reporters list-interfaces',
  incidentalFlags: `${OUTPUTS} ${SELECTORS} spec`,
  reportPaths: ['test-results.xml'],
  // A run that bails would miss its coverage threshold.
  first: async ({dir, measured}) => ({args: [await plugInFlag(dir, {keepBail: !measured})]}),
  again,
  byHand: (test, {args}) =>
    test.hook ? args.without(OUTPUTS).words() : args.without(OUTPUTS, SELECTORS).words('--grep', pattern(test)),
  names: ({titles}) => ({suite: titles.at(-2) ?? 'Root Suite', classname: titles.at(-1) ?? '', name: titles.join(' ')}),
  fromJunit,
  // Its exit code is its count of failures, which may look like that of a time-out or a signal.
  explainsExit: ({cases}, code) => code === Math.min(cases.filter(hasFailed).length, 255)
})

async function plugInFlag(dir: string, settings: MochaSettings): Promise<string> {
  return `--require=${await installPlugIn(dir, 'mocha/plug-in.cjs', settings)}`
}

async function again({files, tests, request}: Choice, {args, dir}: Start): Promise<Plan> {
  const wanted = (test: Test): Wanted => [fileOf(test) ?? null, pattern(test)]
  const only = tests?.map(wanted) ?? (request.kind === 'whole' ? undefined : files?.map((file): Wanted => [file, null]))
  const except = tests ? [] : request.except.map(wanted)
  const added = [await plugInFlag(dir, {only, except}), '--no-fail-zero', '--no-bail']
  if (request.kind === 'whole') return {args: args.words(...added)}
  // Workers do not tell which tests they left out.
  return {args: args.without(OUTPUTS, 'j jobs').words(...added, '--reporter=spec', '--jobs=1', '--no-parallel')}
}

/** mocha-junit-reporter has the full title in `name` and the last in `classname`; xunit splits it the other way. */
function pattern(test: Test): string {
  const {name, classname} = test
  if (test.selector?.titles || classname === '') return `^${titlePattern(test)}$`
  const spelled = (title: string): string => titlePattern({...test, name: title})
  if (name.endsWith(classname)) return `^${spelled(name)}$`
  return `^${spelled(classname.endsWith(` ${name}`) ? classname : `${classname} ${name}`)}$`
}

function fromJunit(reported: readonly Test[]): FromJunit {
  const isFailedHook = (test: Test): boolean => hasFailed(test) && MOCHA_HOOK.test(test.name)
  const cases = reported.map(test => (isFailedHook(test) ? asHook(test) : test))
  const waitsFor = cases.filter(test => isFailedHook(test) && !test.name.includes('"after all" hook'))
  if (waitsFor.length > 0) return {cases, gaps: [{code: 'set-up', cause: 'a hook failed', waitsFor}]}
  return {cases, gaps: mayHaveStopped(cases, '--bail may have stopped the run')}
}

/** The file that a report gives for a hook may be another suite's, or none. */
function asHook(test: Test): Test {
  const placed = fileOf(test) !== undefined && !/"after all" hook|^"before/.test(test.name)
  return placed ? {...test, hook: true} : {...test, hook: true, group: undefined, file: undefined}
}
