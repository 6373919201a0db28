import {bareName} from '../../../command/launchers.ts'
import {hasFailed, hasRun} from '../../../results/status.ts'
import type {Driver, Runner} from '../../runner.ts'
import {edited, hasAny, syntaxOf} from '../arguments.ts'
import {type Choice, fileOf, type Selector, suspectBail, type Test, titlePattern} from '../choice.ts'
import {findCommand} from '../command.ts'
import {Invocation, type Plan, type PlugInLaunch} from '../invocation.ts'
import {type FromJunit, type Names, observe} from '../observation.ts'
import {type Announced, writePlugIn} from '../plug-in.ts'
import {dialect} from './dialect.ts'
import {type MochaSettings, mochaPlugIn, type Wanted} from './plug-in.ts'

const SYNTAX = syntaxOf(`R reporter O reporter-option reporter-options g grep f fgrep j jobs config package r require
  file ignore exclude extension n node-option retries s slow t timeout u ui global globals spec`)
const OUTPUTS = 'R reporter O reporter-option reporter-options'
const NO_TESTS = 'V version h help w watch list-reporters list-interfaces'

export const mocha: Runner = {
  name: 'mocha',
  oldest: '9.2',
  dialects: [dialect],
  catching: {nodeScript: /\/_?mocha(\.js)?$/},
  async parse(command, context) {
    const found = await findCommand(command, context, recognise)
    return found && driver(new Invocation(context, found))
  },
  behindScript: context => driver(new Invocation(context))
}

function recognise(program: string, args: readonly string[]): number | undefined {
  return /^_?mocha$/.test(bareName(program)) && args[0] !== 'init' && !hasAny(args, SYNTAX, NO_TESTS) ? 0 : undefined
}

function driver(invocation: Invocation): Driver<Selector, PlugInLaunch> {
  const {args, command, context} = invocation
  return {
    async plan(request, dir) {
      if (request.kind !== 'first') return invocation.again(request, dir, (choice, own) => rerun(args, choice, own))
      // A run that bails would miss its coverage threshold.
      return invocation.first(dir, {args: [await plugInFlag(dir, {keepBail: !command?.measured})]})
    },
    async read(ended) {
      return invocation.close(ended, await observe(ended, context, {runner: 'mocha', names, fromJunit}), ['mocha'])
    },
    reproduce: test =>
      invocation.byHand(test, () => [
        ...edited(args, SYNTAX, `${OUTPUTS} ${test.hook ? '' : 'g grep f fgrep i invert'}`, []),
        ...(test.hook ? [] : ['--grep', pattern(test)])
      ])
  }
}

async function plugInFlag(dir: string, settings: MochaSettings): Promise<string> {
  return `--require=${await writePlugIn(dir, 'flakegate.cjs', mochaPlugIn, settings)}`
}

async function rerun(args: readonly string[], choice: Choice, dir: string): Promise<Plan> {
  const added = [await plugInFlag(dir, selection(choice)), '--no-fail-zero']
  if (choice.kind === 'context') return {args: edited(args, SYNTAX, '', added)}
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

function selection(choice: Choice): MochaSettings {
  const wanted = (test: Test): Wanted => [fileOf(test) ?? null, pattern(test)]
  switch (choice.kind) {
    case 'all':
      return {}
    case 'files':
      return {only: choice.files.map(file => [file, null])}
    case 'tests':
      return {only: choice.tests.map(wanted)}
    case 'context':
      return choice.whole ? {} : {only: choice.files.map(file => [file, null]), except: choice.leftOut.map(wanted)}
    case 'rest':
      return {
        except: choice.request.known.filter(test => hasRun(test) && !test.hook).map(wanted),
        exceptFiles: choice.besides
      }
  }
}

function names({titles}: Announced): Names {
  return {suite: titles.at(-2) ?? 'Root Suite', classname: titles.at(-1) ?? '', name: titles.join(' ')}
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
