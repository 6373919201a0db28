import {join, resolve} from 'node:path'
import {type Arguments, dropFlags, flagValues, hasFlag, joinArguments, splitArguments} from '../../../command/flags.ts'
import {findProgram} from '../../../command/launchers.ts'
import type {Runner} from '../../runner.ts'
import {flagValue, type GoTest, isOn, readGoTest, readTestArguments} from '../command.ts'
import {commandOf, readTest2json} from '../compiled.ts'
import {type GoDriver, goTests, startedBy} from '../driver.ts'
import {withSuites} from '../ginkgo/among-go-tests.ts'
import {savingEvents} from '../observation.ts'
import {goTest} from '../runner.ts'
import {searchProgram} from '../sources.ts'
import {gotestsumReports} from './dialect.ts'

const VALUE_FLAG =
  /^(f|format(-icons)?|hide-summary|jsonfile.*|junitfile(-project-name|-test.*)?|max-fails|packages|post-run-command|rerun-fails-(max-failures|report))$/
/** They write the user's files, or decide what runs. */
const NOT_IN_RETRIES = /^(jsonfile|junitfile|rerun-fails|max-fails|packages|post-run-command)/
const NOT_IN_WHOLE_RUNS = /^(rerun-fails|max-fails|packages)/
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
    const raw = hasFlag(own, 'raw-command')
    const test = raw ? readRaw(passed) : readPassed(own, passed, env.TEST_DIRECTORY)
    if (!test || hasFlag(own, 'watch', 'version', 'help', 'h')) return undefined
    const start = (flags: Arguments, args: readonly string[]): string[] => [
      ...found.head,
      ...joinArguments({...flags, rest: ['--', ...args]})
    ]

    const fileOf = (flag: string): string | undefined => flagValue(own, flag) || env[`GOTESTSUM_${flag.toUpperCase()}`]
    const tests = await withSuites(goTests(test, command, context), test, command, context)
    const driver = startedBy(tests, planned => {
      const {choice, writesFiles = !choice} = planned
      const events = (writesFiles && fileOf('jsonfile')) || join(planned.dir, 'events.json')
      const launch = savingEvents(planned, resolve(context.cwd, events))
      const args = raw ? commandOf(test, launch, ...(test.compiled ? [] : ['-json'])) : launch.args
      if (choice) {
        const items = own.items.filter(({name = ''}) => !(writesFiles ? NOT_IN_WHOLE_RUNS : NOT_IN_RETRIES).test(name))
        const unset = {
          TEST_DIRECTORY: '',
          ...(!writesFiles && {GOTESTSUM_JUNITFILE: '', GOTESTSUM_JSONFILE_TIMING_EVENTS: ''})
        }
        return {...launch, env: {...launch.env, ...unset}, args: start({items, rest: []}, args)}
      }
      // Any argument for `go test` takes the place of gotestsum's default, ./...
      const implied = passed.length === 0 && !hasFlag(own, 'packages') ? [`--packages=${test.packages.join(' ')}`] : []
      const flags = {...own, items: [...own.items, {values: [], words: implied}]}
      return {
        ...launch,
        args:
          launch.args.length === 0
            ? command.argv
            : start(flags, raw ? args : [...args, ...(launch.seed ? withoutShuffle(passed) : passed)]),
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

function withoutShuffle(passed: readonly string[]): string[] {
  const {packages, flags} = readTestArguments(passed)
  return [...packages, ...joinArguments(dropFlags(flags, 'shuffle'))]
}

/** What `--raw-command` runs, if it is a command that we know to print events. */
function readRaw(argv: readonly string[]): GoTest | undefined {
  const test = readGoTest(argv)
  return test ? (isOn(test.flags, 'json') ? test : undefined) : readTest2json(argv)
}

function readPassed(own: Arguments, passed: readonly string[], directory: string | undefined): GoTest | undefined {
  if (!readGoTest(['go', 'test', ...passed])) return undefined
  const {packages, flags} = readTestArguments(passed)
  const named = [...packages, ...flagValues(own, 'packages').flatMap(list => list.split(/\s+/))]
  const implied = directory || (passed.length === 0 ? './...' : '.')
  return {head: ['go', 'test'], packages: named.length > 0 ? named : [implied], flags}
}
