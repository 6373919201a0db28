import {bareName} from '../../../command/launchers.ts'
import {hasFailed} from '../../../results/status.ts'
import {edited, hasAny, syntaxOf} from '../arguments.ts'
import {type Choice, fileOf, suspectBail, type Test, titlePattern} from '../choice.ts'
import {installPlugIn, type Plan, type Start, toRunner} from '../driver.ts'
import type {FromJunit} from '../observation.ts'
import {dialect} from './dialect.ts'
import type {MochaSettings, Wanted} from './plug-in.ts'

const SYNTAX = syntaxOf(`R reporter O reporter-option reporter-options g grep f fgrep j jobs config package r require
  file ignore exclude extension n node-option retries s slow t timeout u ui global globals spec`)
const OUTPUTS = 'R reporter O reporter-option reporter-options'
const SELECTORS = 'g grep f fgrep i invert'
const NO_TESTS = 'V version h help w watch list-reporters list-interfaces'

export const mocha = toRunner({
  name: 'mocha',
  oldest: '9.2',
  dialects: [dialect],
  catching: {programs: {node: ['*/mocha *', '*/_mocha *', '*/mocha.js *']}},
  bareCommand: () => ['mocha'],
  recognise,
  packages: ['mocha'],
  syntax: SYNTAX,
  incidentalFlags: `${OUTPUTS} ${SELECTORS} spec`,
  reportPaths: ['test-results.xml'],
  // A run that bails would miss its coverage threshold.
  first: async ({dir, measured}) => ({args: [await plugInFlag(dir, {keepBail: !measured})]}),
  again,
  byHand: (test, {args}) =>
    test.hook
      ? edited(args, SYNTAX, OUTPUTS, [])
      : edited(args, SYNTAX, `${OUTPUTS} ${SELECTORS}`, ['--grep', pattern(test)]),
  names: ({titles}) => ({suite: titles.at(-2) ?? 'Root Suite', classname: titles.at(-1) ?? '', name: titles.join(' ')}),
  fromJunit,
  // Its exit code is its count of failures, which may look like that of a time-out or a signal.
  explainsExit: ({cases}, code) => code === Math.min(cases.filter(hasFailed).length, 255)
})

function recognise(program: string, args: readonly string[]): number | undefined {
  return /^_?mocha$/.test(bareName(program)) && args[0] !== 'init' && !hasAny(args, SYNTAX, NO_TESTS) ? 0 : undefined
}

async function plugInFlag(dir: string, settings: MochaSettings): Promise<string> {
  return `--require=${await installPlugIn(dir, 'mocha/plug-in.cjs', settings)}`
}

async function again({files, tests, request}: Choice, {args, dir}: Start): Promise<Plan> {
  const wanted = (test: Test): Wanted => [fileOf(test) ?? null, pattern(test)]
  const only = tests?.map(wanted) ?? (request.kind === 'whole' ? undefined : files?.map((file): Wanted => [file, null]))
  const added = [
    await plugInFlag(dir, {only, except: tests ? [] : request.except.map(wanted)}),
    '--no-fail-zero',
    '--no-bail'
  ]
  if (request.kind === 'whole') return {args: edited(args, SYNTAX, '', added)}
  // Workers do not tell which tests they left out.
  return {args: edited(args, SYNTAX, `${OUTPUTS} j jobs`, [...added, '--reporter=spec', '--jobs=1', '--no-parallel'])}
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
  // The file that a report gives for a hook may be another suite's, or none.
  const isHook = (test: Test): boolean => /"(before|after) (all|each)" hook/.test(test.name)
  const hooks = new Map(reported.filter(test => hasFailed(test) && isHook(test)).map(test => [test, asHook(test)]))
  const cases = reported.map(test => hooks.get(test) ?? test)
  const waitsFor = [...hooks.values()].filter(test => !/"after all" hook/.test(test.name))
  if (waitsFor.length > 0) return {cases, gaps: [{code: 'set-up', cause: 'a hook failed', waitsFor}]}
  return {cases, gaps: suspectBail(cases, '--bail may have stopped the run')}
}

function asHook(test: Test): Test {
  const placed = fileOf(test) !== undefined && !/"after all" hook|^"before/.test(test.name)
  return placed ? {...test, hook: true} : {...test, hook: true, group: undefined, file: undefined}
}
