// A Maven command line: its flags, and what its goals do.
import {
  type Argument,
  type Arguments,
  dropFlags,
  dropPositionals,
  flagValue,
  hasFlag,
  joinArguments,
  positionals,
  splitArguments
} from '../../../command/flags.ts'

const WITH_VALUE =
  /^(f|s|gs|t|gt|P|pl|rf|T|l|b|D|file|(global-)?(settings|toolchains)|activate-profiles|projects|resume-from|threads|log-file|builder|define|color)$/
const RUNS_TESTS =
  /^(test|prepare-package|package|(pre-|post-)?integration-test|verify|install|deploy)$|surefire(-plugin)?:|failsafe(-plugin)?:/
const HARMLESS = /^(clean|validate|compile|test-compile|test)$|(surefire|jacoco)(-maven)?(-plugin)?:/
const PUBLISHES = /deploy|publish|push|upload/

export const LOG_FILE = ['l', 'log-file']
export const CHOOSING_MODULES = [
  'pl',
  'rf',
  'am',
  'amd',
  'projects',
  'resume-from',
  'also-make',
  'also-make-dependents'
]
export const NO_CLEAN = '-Dmaven.clean.skip=true'
export const NO_COVERAGE = '-Djacoco.skip=true'
export const MAY_SELECT_NONE = ['surefire', 'failsafe'].map(plugin => `-D${plugin}.failIfNoSpecifiedTests=false`)
export const AFTER_FIRST_RUN = [
  ...MAY_SELECT_NONE,
  ...['it.failIfNoSpecifiedTests', 'failIfNoTests', 'maven.build.cache.enabled'].map(name => `-D${name}=false`),
  ...['surefire', 'failsafe'].map(plugin => `-D${plugin}.skipAfterFailureCount=0`)
]

/** A property counts as a flag named `DNAME`, however it was written. */
export class MavenCommand {
  readonly goals: readonly string[]
  readonly #flags: Arguments
  /** The last goal that runs tests; -1 without one. */
  readonly #lastTestAt: number

  constructor(
    private readonly head: readonly string[],
    args: readonly string[]
  ) {
    const split = splitArguments(
      args.filter(word => word !== '--'),
      {style: 'go', takesValue: name => WITH_VALUE.test(name)}
    )
    this.goals = positionals(split)
    this.#flags = dropPositionals({...split, items: split.items.map(asProperty)})
    this.#lastTestAt = this.goals.findLastIndex(goal => RUNS_TESTS.test(goal))
  }

  value(...names: readonly string[]): string | undefined {
    return flagValue(this.#flags, ...names)
  }

  without(...names: readonly string[]): MavenCommand {
    return new MavenCommand(this.head, [...joinArguments(dropFlags(this.#flags, ...names)), ...this.goals])
  }

  /** The command with other goals, and with `added` in place of the user's values for the same properties. */
  words(goals: readonly string[], added: readonly string[] = []): string[] {
    const replaced = added.flatMap(word => /^-(D[^=]+)/.exec(word)?.[1] ?? [])
    return [...this.head, ...joinArguments(dropFlags(this.#flags, ...replaced)), ...goals, ...added]
  }

  /** False only where that is sure. A pom may skip the tests too, or name a default goal. */
  runsTests(): boolean {
    const isSet = (name: string): boolean => hasFlag(this.#flags, name) && (this.value(name) ?? 'true') === 'true'
    const isIdle = isSet('DskipTests') || isSet('Dmaven.test.skip') || hasFlag(this.#flags, 'v', 'version', 'h', 'help')
    return !isIdle && (this.goals.length === 0 || this.#lastTestAt >= 0)
  }

  /** The goals that may run before the verdict. Of those after the tests, any unknown one might publish. */
  testGoals(): string[] {
    return this.goals
      .map(goal => (goal === 'deploy' ? 'install' : goal))
      .filter((goal, index) => (index > this.#lastTestAt ? HARMLESS.test(goal) : !PUBLISHES.test(goal)))
  }

  /** Only a narrow retry leaves out `install`: a later module's tests may need it. */
  retryGoals(): string[] {
    return this.testGoals().map(goal => (goal === 'install' ? 'verify' : goal))
  }

  /** The goals that wait for the verdict. */
  lateGoals(): string[] {
    return this.goals.filter(goal => !this.testGoals().includes(goal))
  }

  /** Whether the last goal is a plug-in's that may never end, as `spring-boot:run`. */
  mayServe(): boolean {
    const last = this.goals.at(-1) ?? ''
    return last.includes(':') && !RUNS_TESTS.test(last) && !HARMLESS.test(last)
  }

  /** Whether a goal that might publish stands before the tests, which may then need it: `wildfly:deploy verify`. */
  publishesFirst(): boolean {
    return this.goals.some((goal, index) => index < this.#lastTestAt && PUBLISHES.test(goal))
  }
}

/** Whether the build packages nothing, so that it does no harm by going on after a failed test. */
export function onlyTests(goals: readonly string[]): boolean {
  return goals.length > 0 && goals.every(goal => HARMLESS.test(goal))
}

function asProperty(flag: Argument): Argument {
  if (flag.name !== 'D' && flag.name !== 'define') return flag
  const [, name, value = 'true'] = /^([^=]*)(?:=(.*))?/s.exec(flag.values[0] ?? '') ?? []
  return {...flag, name: `D${name}`, values: [value]}
}
