import {posix} from 'node:path'
import {splitArguments, withFlags, wordsWithout} from '../../command/flags.ts'
import {findProgram, type Launched} from '../../command/launchers.ts'
import type {Description} from '../../results/fold.ts'
import {hadItsTurn, hasFailed} from '../../results/status.ts'
import {caseKey, type Gap, type TestCase} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {type Naming, patternsFor} from '../by-name.ts'
import {literal} from '../go/patterns.ts'
import {foldLaunch, observed} from '../own-results.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext} from '../runner.ts'
import {dialect} from './dialect.ts'
import {type Announced, isProgress, Transcript} from './transcript.ts'

/** Missing for a test that only a JUnit report has shown. */
type Selector = Partial<Pick<Announced, 'run'>>
type Test = TestCase<Selector>

interface ChainsawLaunch extends Launch {
  readonly transcript: Transcript
}

/** These run no test, wait for a person, or keep the results off the console. */
const REFUSED = /^(-h|--(help|pause-on-failure|quiet)(=true)?)$/
/** Flags that only choose tests or say how to report them, and take a value. */
const INCIDENTAL = ['include-test-regex', 'exclude-test-regex', 'report-format', 'report-name', 'report-path']

export const chainsaw: Runner = {
  name: 'chainsaw',
  oldest: '0.2.12',
  dialects: [dialect],
  catching: {programs: {chainsaw: ['test *']}},
  bareCommand: () => ['chainsaw', 'test'],
  async parse({argv}, context) {
    // Makefiles often keep it as bin/chainsaw-VERSION.
    const found = findProgram(argv, /^chainsaw(-v?\d[\d.]*)?$/)
    if (found?.args[0] !== 'test' || found.args.some(word => REFUSED.test(word))) return undefined
    return driver(context, found)
  }
}

function driver(context: RunnerContext, {head, args}: Launched): Driver<Selector, ChainsawLaunch> {
  // The last flag wins, and beats the configuration file.
  const command = (flags: readonly string[], patterns: readonly string[]): string[] => {
    const include = patterns.length > 0 ? [`--include-test-regex=${patterns.join('|')}`] : []
    return [...head, ...withFlags(args, [...flags, ...include])]
  }
  const split = splitArguments(args, {takesValue: name => INCIDENTAL.includes(name)})
  return {
    conditions: [...head, ...wordsWithout(split, ...INCIDENTAL, 'fail-fast', 'no-color')],
    async plan(request, dir) {
      const flags = [
        ...(request.kind === 'first' ? [] : ['--fail-fast=false']),
        ...(request.kind === 'select' ? [`--report-path=${dir}`, '--report-name=report'] : [])
      ]
      const describe = describerFor(request)
      return (await patternsFor(withAllScenarios(request), {patternOf})).map(patterns => {
        const transcript = new Transcript()
        return {args: command(flags, patterns), transcript, describe, watch: transcript.add.bind(transcript)}
      })
    },
    read: ended => read(ended, context),
    reproduce: test => command([], [patternOf(test)])
  }
}

/** The scenarios of a test share its id, and run together. */
function withAllScenarios(request: Request<Selector>): Request<Selector> {
  if (request.kind !== 'select') return request
  const keys = new Set(request.tests.map(caseKey))
  const tests = unique([...request.tests, ...request.known.filter(test => keys.has(caseKey(test)))])
  return {...request, tests, except: request.except.filter(test => !keys.has(caseKey(test)))}
}

/** It is `go test -run`, which matches each part between slashes. */
function patternOf({selector, name, suite}: Parameters<Naming<Selector>['patternOf']>[0]): string {
  const path = (run: string, end = ''): string => `^chainsaw$/^${run.split('/').map(literal).join('$/^')}${end}$`
  if (selector?.run) return path(selector.run)
  return [name, `${posix.normalize(`${suite}/.`)}[${name}]`].map(run => path(run, '(#\\d+)?')).join('|')
}

function describerFor(request: Request<Selector>): (test: Announced) => Description<Selector> {
  // A rerun shows too few of the scenarios to tell whose they are.
  const known = groupBy('known' in request ? request.known : [], test => test.selector?.run)
  return ({run, name, folders}) => {
    const earlier = known.get(run)?.find(({suite}) => folders.some(folder => suite.split(', ').includes(folder)))
    const suite = earlier?.suite ?? folders.join(', ')
    return {suite, classname: '', name, group: suite, selector: {run}}
  }
}

async function read(ended: Ended<Selector, ChainsawLaunch>, context: RunnerContext): Promise<Observation<Selector>> {
  const {request, launch} = ended
  const describe = describerFor(request)
  const events: Ended['events'] = <T extends object>() => ended.events<T>().filter(event => !isProgress(event))
  const folded = await foldLaunch({...ended, events}, context, {runner: 'chainsaw', describe})
  const seen = observed(folded ? [folded] : [], ended)
  if (!folded) return {...seen, gaps: gapsInJunit(seen.cases)}
  return {...folded, ...seen, gaps: folded.gaps, statesCause: launch?.transcript.endedWithFailures}
}

function gapsInJunit(cases: readonly Test[]): Gap<Selector>[] {
  if (!cases.some(hasFailed)) return []
  const skipped = cases.filter(test => !hadItsTurn(test))
  const cause = "a test failed, and Chainsaw's report does not show what fail-fast skipped"
  return [skipped.length > 0 ? {code: 'fail-fast', cause, tests: skipped} : {code: 'fail-fast', cause, suspected: true}]
}
