import type {Launched} from '../../../command/launchers.ts'

/** Maven's flags whose value is the next word. They have one dash and several letters, which `flags.ts` would split. */
const WITH_VALUE =
  /^(-(f|s|gs|t|gt|P|pl|rf|T|l|b|D)|--(file|settings|global-settings|toolchains|global-toolchains|activate-profiles|projects|resume-from|threads|log-file|builder|define|color))$/
const RUNS_TESTS =
  /^(test|prepare-package|package|(pre-|post-)?integration-test|verify|install|deploy)$|surefire(-plugin)?:|failsafe(-plugin)?:/
const HARMLESS = /^(clean|validate|compile|test-compile|test)$|(surefire|jacoco)(-maven)?(-plugin)?:/
const PUBLISHES = /deploy|publish|push|upload/

export const NO_CLEAN = '-Dmaven.clean.skip=true'
export const NO_COVERAGE = '-Djacoco.skip=true'
export const MAY_SELECT_NONE = ['surefire', 'failsafe'].map(plugin => `-D${plugin}.failIfNoSpecifiedTests=false`)
export const AFTER_FIRST_RUN = [
  ...MAY_SELECT_NONE,
  ...['it.failIfNoSpecifiedTests', 'failIfNoTests', 'maven.build.cache.enabled'].map(name => `-D${name}=false`),
  ...['surefire', 'failsafe'].map(plugin => `-D${plugin}.skipAfterFailureCount=0`)
]

/** A Maven command line. Each flag is kept with its value, as one list of words. */
export interface MavenCommand {
  readonly head: readonly string[]
  readonly flags: readonly (readonly string[])[]
  readonly goals: readonly string[]
}

export function parseMaven({head, args}: Launched): MavenCommand {
  const flags: string[][] = []
  const goals: string[] = []
  const queue = [...args]
  for (let word = queue.shift(); word !== undefined; word = queue.shift()) {
    if (word.startsWith('-')) flags.push([word, ...queue.splice(0, WITH_VALUE.test(word) ? 1 : 0)])
    else goals.push(word)
  }
  return {head, flags, goals}
}

/** The value of a flag such as `-f` or `--file`; empty for one that has none. */
export function optionOf({flags}: MavenCommand, ...names: readonly string[]): string | undefined {
  const flag = flags.findLast(([word = '']) => names.includes(word.replace(/=.*/s, '')))
  return flag && (flag[1] ?? /=(.*)/s.exec(flag[0] ?? '')?.[1] ?? '')
}

function definition([word = '', value]: readonly string[]): string | undefined {
  return /^(-D|--define)$/.test(word) ? value : /^(?:-D|--define=)(.*)/s.exec(word)?.[1]
}

export function propertyOf({flags}: MavenCommand, name: string): string | undefined {
  return flags
    .map(definition)
    .findLast(text => text?.startsWith(`${name}=`))
    ?.slice(name.length + 1)
}

/** The command with other goals, and with `added` in place of the user's values for the same properties. */
export function rewrite(command: MavenCommand, goals: readonly string[], added: readonly string[]): string[] {
  const replaced = added.flatMap(word => definition([word])?.split('=')[0] ?? [])
  return [...command.head, ...withoutProperties(command, replaced).flags.flat(), ...goals, ...added]
}

export function withoutProperties(command: MavenCommand, names: readonly string[]): MavenCommand {
  return {...command, flags: command.flags.filter(flag => !names.includes(definition(flag)?.split('=')[0] ?? ''))}
}

export function inAllModules(command: MavenCommand): MavenCommand {
  return withoutFlags(command, /^(-(pl|rf|am|amd)|--(projects|resume-from|also-make|also-make-dependents))(=|$)/)
}

export function withoutFlags(command: MavenCommand, unwanted: RegExp): MavenCommand {
  return {...command, flags: command.flags.filter(([word = '']) => !unwanted.test(word))}
}

/** False only where that is sure. A pom may skip the tests too, or name a default goal. */
export function runsTests(command: MavenCommand): boolean {
  const skips = command.flags.some(flag => /^(skipTests|maven\.test\.skip)(=true)?$/.test(definition(flag) ?? ''))
  if (skips || optionOf(command, '-v', '--version', '-h', '--help') !== undefined) return false
  return command.goals.length === 0 || command.goals.some(goal => RUNS_TESTS.test(goal))
}

/** The goals that may run before the verdict. Of those after the tests, any unknown one might publish. */
export function testGoals(goals: readonly string[]): string[] {
  const last = goals.findLastIndex(goal => RUNS_TESTS.test(goal))
  return goals
    .map(goal => (goal === 'deploy' ? 'install' : goal))
    .filter((goal, index) => (index > last ? HARMLESS.test(goal) : !PUBLISHES.test(goal)))
}

/** Whether the last goal is a plug-in's that may never end, as `spring-boot:run`. */
export function mayServe(goals: readonly string[]): boolean {
  const last = goals.at(-1) ?? ''
  return last.includes(':') && !RUNS_TESTS.test(last) && !HARMLESS.test(last)
}

/** Whether a goal that might publish stands before the tests, which may then need it, as with `wildfly:deploy verify`. */
export function publishesFirst(goals: readonly string[]): boolean {
  const last = goals.findLastIndex(goal => RUNS_TESTS.test(goal))
  return goals.slice(0, Math.max(0, last)).some(goal => PUBLISHES.test(goal))
}

export function retryGoals(goals: readonly string[]): string[] {
  return testGoals(goals).map(goal => (goal === 'install' ? 'verify' : goal))
}

/** Whether the build packages nothing, so that it does no harm by going on after a failed test. */
export function onlyTests(goals: readonly string[]): boolean {
  return goals.length > 0 && goals.every(goal => HARMLESS.test(goal))
}
