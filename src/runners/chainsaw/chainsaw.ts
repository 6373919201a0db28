import {mkdtemp} from 'node:fs/promises'
import {join, posix} from 'node:path'
import {withFlags} from '../../command/flags.ts'
import {findProgram, type Launched} from '../../command/launchers.ts'
import {type Description, foldEvents} from '../../results/fold.ts'
import {hadItsTurn, hasFailed} from '../../results/status.ts'
import {caseKey, type Gap, type TestCase} from '../../results/test.ts'
import {concatenated, groupBy, unique} from '../../system/collections.ts'
import {casesOnce} from '../copies.ts'
import {literal} from '../go/patterns.ts'
import type {Driver, Ended, Launch, Observation, Runner, RunnerContext, Selection, Whole} from '../runner.ts'
import {inBatches} from '../selection.ts'
import {dialect} from './dialect.ts'
import {type Announced, Transcript} from './transcript.ts'

/** Missing for a test that only a JUnit report has shown. */
type Selector = Partial<Pick<Announced, 'run'>>
type Test = TestCase<Selector>

interface ChainsawLaunch extends Launch {
  readonly dir: string
  readonly transcript: Transcript
}

/** These run no test, wait for a person, or keep the results off the console. */
const REFUSED = /^(-h|--(help|pause-on-failure|quiet)(=true)?)$/

export const chainsaw: Runner = {
  name: 'chainsaw',
  oldest: '0.2.12',
  dialects: [dialect],
  catching: {programs: {chainsaw: ['test *']}},
  async parse({argv}, context) {
    // Makefiles often keep it as bin/chainsaw-VERSION.
    const found = findProgram(argv, /^chainsaw(-v?\d[\d.]*)?$/)
    return found?.args[0] === 'test' && !found.args.some(word => REFUSED.test(word))
      ? driver(context, found)
      : undefined
  },
  behindScript: context => driver(context)
}

function driver(context: RunnerContext, command?: Launched): Driver<Selector, ChainsawLaunch> {
  // The last flag wins, and beats the configuration file.
  const argv = (flags: readonly string[]): readonly string[] =>
    command ? [...command.head, ...withFlags(command.args, flags)] : flags
  function launch(flags: readonly string[], dir: string, covers?: Launch['covers']): ChainsawLaunch {
    const transcript = new Transcript()
    return {args: argv(flags), dir, covers, transcript, watch: text => transcript.add(text)}
  }

  return {
    async plan(request, dir) {
      if (request.kind === 'first') return [launch([], dir)]
      if (request.kind === 'list') return []
      const flags = ['--fail-fast=false', `--report-path=${dir}`, '--report-name=report']
      const tests = chosen(request)
      if (!tests) return [launch(flags, dir, 'all')]
      const namesakes = [...groupBy(tests, caseKey).values()]
      return inBatches(namesakes, includeFlag).map(batch => launch([...flags, includeFlag(batch.flat())], dir))
    },
    read: ended => read(ended, context),
    reproduce: test => (command ? argv([includeFlag([test])]) : [])
  }
}

/** Undefined for all that the command selects. The scenarios of a test share its id, and run together. */
function chosen(request: Selection<Selector> | Whole<Selector>): Test[] | undefined {
  const {known, avoid} = request
  const around = (tests: readonly Test[], groups: readonly (string | undefined)[]): Test[] => {
    const [keys, folders] = [new Set(tests.map(caseKey)), new Set(groups)]
    return known.filter(test => keys.has(caseKey(test)) || folders.has(test.group))
  }
  if (request.kind === 'whole') {
    const avoided = new Set(avoid.map(caseKey))
    const tests = request.part ? around(request.part.tests, request.part.groups) : known
    return request.part || avoided.size > 0 ? tests.filter(test => !avoided.has(caseKey(test))) : undefined
  }
  const {tests, scope, gaps} = request
  // Leaving out what has run would take the place of the user's own --exclude-test-regex.
  if ((scope === 'all' && tests.length > 0) || gaps.some(gap => !gap.tests)) return undefined
  const groups = scope === 'group' ? tests.map(test => test.group) : []
  return around([...tests, ...gaps.flatMap(gap => gap.tests ?? [])], groups)
}

/** It is `go test -run`, which matches each part between slashes. */
function includeFlag(tests: readonly Test[]): string {
  const path = (run: string, end = ''): string => `^chainsaw$/^${run.split('/').map(literal).join('$/^')}${end}$`
  const patterns = tests.flatMap(({selector, name, suite}) => {
    if (selector?.run) return path(selector.run)
    return [name, `${posix.normalize(`${suite}/.`)}[${name}]`].map(run => path(run, '(#\\d+)?'))
  })
  return `--include-test-regex=${unique(patterns).join('|')}`
}

async function read(
  ended: Ended<Selector, ChainsawLaunch>,
  {cwd, root}: RunnerContext
): Promise<Observation<Selector>> {
  const {request, launch, reports} = ended
  const problems = reports.flatMap(report => report.problems)
  if (!launch?.transcript.events.length) return {problems, ...fromJunit(concatenated(reports.map(({cases}) => cases)))}

  // A rerun shows too few of the scenarios to tell whose they are.
  const known = groupBy('known' in request ? request.known : [], test => test.selector?.run)
  const describe = ({run, name, folders}: Announced): Description<Selector> => {
    const earlier = known.get(run)?.find(({suite}) => folders.some(folder => suite.split(', ').includes(folder)))
    const suite = earlier?.suite ?? folders.join(', ')
    return {suite, classname: '', name, group: suite, selector: {run}}
  }
  const outputFile = join(await mkdtemp(join(launch.dir, 'launch-')), 'printed.txt')
  const folded = await foldEvents(launch.transcript.events, {runner: 'chainsaw', cwd, root, outputFile, describe})
  return {
    cases: casesOnce([folded], reports),
    problems: [...folded.problems, ...problems],
    gaps: folded.gaps,
    own: [folded],
    statesCause: launch.transcript.endedWithFailures > 0,
    starts: folded.starts,
    version: folded.version
  }
}

function fromJunit(cases: readonly Test[]): Pick<Observation<Selector>, 'cases' | 'gaps'> {
  if (!cases.some(hasFailed)) return {cases, gaps: []}
  const skipped = cases.filter(test => !hadItsTurn(test))
  const cause = "a test failed, and Chainsaw's report does not show what fail-fast skipped"
  const gap: Gap<Selector> =
    skipped.length > 0 ? {code: 'fail-fast', cause, tests: skipped} : {code: 'fail-fast', cause, suspected: true}
  return {cases, gaps: [gap]}
}
