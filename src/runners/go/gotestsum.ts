import {join, resolve} from 'node:path'
import {type Arguments, flagValue, flagValues, hasFlag, isOn, splitArguments} from '../../command/flags.ts'
import {findProgram} from '../../command/launchers.ts'
import type {Runner} from '../runner.ts'
import {type GoTest, invocationOf, readGoTest} from './command.ts'
import {readTest2json} from './compiled.ts'
import {gotestsumReports} from './dialect.ts'
import {commandOf, type GoDriver, startedBy} from './driver.ts'
import {withSuites} from './ginkgo/among-go-tests.ts'
import {savingEvents} from './observation.ts'
import {goTest} from './runner.ts'
import {searchProgram} from './sources.ts'

const VALUE_FLAG =
  /^(f|format(-icons)?|hide-summary|jsonfile.*|junitfile(-project-name|-test.*)?|max-fails|packages|post-run-command|rerun-fails-(max-failures|report))$/
/** They write the user's files, or decide what runs. */
const NOT_IN_RETRIES = /^(jsonfile|junitfile|rerun-fails|max-fails|packages|post-run-command)/
const NOT_IN_WHOLE_RUNS = /^(rerun-fails|max-fails|packages)/
const NO_FILES = {GOTESTSUM_JUNITFILE: '', GOTESTSUM_JSONFILE_TIMING_EVENTS: ''}
const BUILT_FROM = /mod\tgotest\.tools\/gotestsum\tv(\d[\d.]*)\t/

export const gotestsum: Runner = {
  name: 'gotestsum',
  isolatesGroups: true,
  oldest: '1.8.2',
  language: 'go',
  dialects: [gotestsumReports],
  catching: {programs: {gotestsum: ['*'], go: ['run *gotestsum*', 'tool *gotestsum*']}},
  // Either one's report can come from a script that starts the other, and "$@" is for `go test` in both.
  bareCommand: goTest.bareCommand,
  async parse(command, context) {
    if (context.scriptLines !== undefined) return goTest.parse(command, context)
    const found = findProgram(command.argv, /^gotestsum([-_]v?\d[\w.]*)?$/)
    if (!found || found.args[0] === 'tool') return undefined
    const own = splitArguments(found.args, {takesValue: name => VALUE_FLAG.test(name), stopAtPositional: true})
    const env = {...context.env, ...command.env}
    const passed = own.rest[0] === '--' ? own.rest.slice(1) : own.rest
    const isRaw = hasFlag(own, 'raw-command')
    const given = isRaw ? readRaw(passed) : readGoTest(['go', 'test', '-json', ...passed])
    if (!given || hasFlag(own, 'watch', 'version', 'help', 'h')) return undefined
    const test = isRaw ? given : withAllPackages(given, own, env.TEST_DIRECTORY || (passed.length > 0 ? '.' : './...'))

    const fileOf = (flag: string): string | undefined => flagValue(own, flag) || env[`GOTESTSUM_${flag.toUpperCase()}`]
    const driver = startedBy(await withSuites(await invocationOf(test, command, context)), planned => {
      const {choice, writesFiles = !choice} = planned
      const events = (writesFiles && fileOf('jsonfile')) || join(planned.dir, 'events.json')
      const launch = savingEvents(planned, resolve(context.cwd, events))
      const args = commandOf(
        isRaw ? given : {...given, head: []},
        launch,
        ...(isRaw && !test.compiled ? ['-json'] : [])
      )
      const dropped = writesFiles ? NOT_IN_WHOLE_RUNS : NOT_IN_RETRIES
      const flags = own.items.filter(({name = ''}) => !choice || !dropped.test(name)).flatMap(item => item.words)
      if (choice) {
        const unset = {TEST_DIRECTORY: '', ...(!writesFiles && NO_FILES)}
        return {...launch, env: {...launch.env, ...unset}, args: [...found.head, ...flags, '--', ...args]}
      }
      // Any argument for `go test` takes the place of gotestsum's default, ./...
      if (passed.length === 0 && !hasFlag(own, 'packages')) flags.push(`--packages=${test.packages.join(' ')}`)
      return {
        ...launch,
        args: launch.args.length === 0 ? command.argv : [...found.head, ...flags, '--', ...args],
        failFast: launch.failFast || Number(flagValue(own, 'max-fails')) > 0
      }
    })
    // Its --version says only "dev" in most releases, but Go notes the version in the program.
    const built = found.head.length === 1 ? searchProgram(command, context, BUILT_FROM) : undefined
    const read: GoDriver['read'] = async ended => {
      await ended.collect(['junitfile', 'jsonfile'].flatMap(flag => fileOf(flag) || []))
      return {...(await driver.read(ended)), version: (await built)?.[1]}
    }
    return {...driver, read}
  }
}

/** What `--raw-command` runs, if it is a command that we know to print events. */
function readRaw(argv: readonly string[]): GoTest | undefined {
  const test = readGoTest(argv)
  return test && isOn(test.flags, 'json') ? test : readTest2json(argv)
}

function withAllPackages(test: GoTest, own: Arguments, implied: string): GoTest {
  const named = [...test.packages, ...flagValues(own, 'packages').flatMap(list => list.split(/\s+/))]
  return {...test, packages: named.length > 0 ? named : [implied]}
}
