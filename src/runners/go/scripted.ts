import {mkdir} from 'node:fs/promises'
import {join} from 'node:path'
import {hasFailed} from '../../results/status.ts'
import type {Gap, Problem} from '../../results/test.ts'
import {groupBy} from '../../system/collections.ts'
import type {Ended, RunnerContext} from '../runner.ts'
import {byName, type GoDriver} from './direct.ts'
import {
  type GoLaunch,
  type GoObservation,
  type ListPackages,
  observeGo,
  printingEvents,
  savingEvents
} from './observation.ts'
import {listPackages} from './packages.ts'
import {Printer} from './printer.ts'
import {linesWithArguments} from './script.ts'
import {type Choice, choose, chooseInContext, inParts, selectorFlags} from './selection.ts'
import {countDeclarations, testFiles, testFunctions} from './sources.ts'
import {type GoSelector, topOf} from './subtests.ts'

const OVERWRITTEN: Problem = {
  kind: 'incomplete-run',
  message:
    'The script ran gotestsum more than once, and only the last run left its events, so a failure may be hidden. ' +
    'Give each gotestsum command a step of its own.'
}

/** `go test` or gotestsum in a script. Either's report can come from a script that starts the other. */
export function scriptedDriver(context: RunnerContext): GoDriver {
  async function launch(flags: readonly string[], dir: string, choice?: Choice): Promise<GoLaunch> {
    const lines = await linesWithArguments(context)
    const benchmarks = /\s-(test\.)?bench[= ]/.test(lines)
    const common = savingEvents(
      {args: flags, dir, choice, covers: choice?.covers, benchmarks},
      join(dir, 'events.json')
    )
    // gotestsum would take the flags for its own.
    if (lines.split('\n').some(line => /\$\{?@/.test(line.split('gotestsum')[1]?.split(' -- ')[0] ?? ''))) {
      const {stdout} = await context.probe({argv: ['go', 'env', 'GOFLAGS'], env: {}})
      return {...common, args: [], env: {...common.env, GOFLAGS: [stdout.trim(), ...flags].join(' ').trim()}}
    }
    if (lines.includes('gotestsum')) return common
    // A converter in the script reads go test's text, and would find no test in events.
    const converts = lines.includes('junit-report') || (context.hasReports && !/\bgo test\b/.test(lines))
    if (converts) return {...common, args: ['-v', ...flags]}
    const printer = new Printer({verbose: /\s-(test\.)?v\b/.test(lines), live: benchmarks})
    return printingEvents({...common, args: ['-json', ...flags]}, printer)
  }

  const given = /-(?:test\.)?shuffle[= ]['"]?(\d+|on)\b/.exec(`${context.script} ${context.env.GOFLAGS}`)?.[1]
  return {
    async plan(request, dir) {
      const seed = request.seed ? [`-shuffle=${request.seed === 'random' ? 'on' : request.seed}`] : []
      if (request.kind === 'list') return []
      if (request.kind === 'first') return [await launch(seed, dir)]
      let choice = request.kind === 'select' ? choose(request) : chooseInContext(request)
      if (request.kind === 'select' && !choice.run) choice = choose(request, await countDeclarations(context.cwd))
      return Promise.all(
        inParts(choice).map(async (part, index) => {
          const own = join(dir, `${index + 1}`)
          await mkdir(own)
          // -outputdir takes in a relative -coverprofile, so that the first run's stays.
          const flags = ['-count=1', `-outputdir=${own}`, ...seed, ...selectorFlags(part, {}).map(flag => `-${flag}`)]
          return launch(flags, own, part)
        })
      )
    },
    async read(ended) {
      const list: ListPackages = async packages =>
        ended.exit &&
        listPackages({head: ['go', 'test'], packages, flags: {items: [], rest: []}}, {argv: [], env: {}}, context)
      const seen = await observeGo(ended, list, context)
      const starts = ended.launch && countStarts(seen, ended.console)
      const overwritten = seen.byGotestsum && (starts ?? 0) > 1 && seen.cases.some(hasFailed)
      return {
        ...seen,
        starts,
        gaps: [...seen.gaps, ...(await skippedNamesakes(ended, () => list(seen.started)))],
        problems: [...seen.problems, ...(overwritten ? [OVERWRITTEN] : [])]
      }
    },
    order: {seed: given === 'on' ? 'random' : given, seedFlag: '-shuffle=N', parallel: false, ...byName(context)}
  }
}

/** A failure is skipped by its name, which takes along a test of that name that has yet to run elsewhere. */
async function skippedNamesakes(
  {launch, request}: Ended<GoSelector, GoLaunch>,
  list: () => ReturnType<ListPackages>
): Promise<Gap<GoSelector>[]> {
  const choice = launch?.choice
  if (request.kind !== 'select' || !choice || choice.run) return []
  const skipped = request.avoid.filter(test => choice.skip.includes(test.name)).map(test => topOf(test.name))
  const cause = 'behind a script, -skip cannot tell it from the failed test of that name in another package'
  const attempts = [{status: 'skipped', seconds: 0, message: ''}] as const
  const gaps: Gap<GoSelector>[] = []
  for (const {path: group, dir} of (skipped.length > 0 && (await list())) || []) {
    const declared = [...(await testFiles(dir)).values()].flatMap(testFunctions)
    const known = new Set(request.known.filter(test => test.group === group).map(test => test.name))
    for (const name of declared.filter(name => skipped.includes(name) && !known.has(name))) {
      const test = {id: `${group}::${name}`, suite: group, classname: group, name, group, attempts}
      gaps.push({code: 'stopped', cause, group, tests: [test]})
    }
  }
  return gaps
}

/** How often the script started gotestsum, or else any one package. A later command with other packages is finished. */
function countStarts({byGotestsum, started}: GoObservation, console: string): number {
  if (byGotestsum) return console.match(/^DONE \d+ tests?\b/gm)?.length ?? 0
  const paths = started.length > 0 ? started : (console.match(/(?<=^(?:ok {2}|FAIL)\t)\S+/gm) ?? [])
  return Math.max(0, ...[...groupBy(paths, path => path).values()].map(starts => starts.length))
}
