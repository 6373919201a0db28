// What a build publishes waits for the verdict. `settings` is text that holds its poms, as `MavenProject` has them.
import {unique} from '../../../system/collections.ts'
import {escapeRegExp} from '../../../system/text.ts'
import {AFTER_FIRST_RUN, LOG_FILE, type MavenCommand, NO_CLEAN, NO_COVERAGE, onlyTests} from './command.ts'
import type {Progress} from './progress.ts'
import {NO_TEST} from './selection.ts'

const DEPLOYS = ['maven.deploy.skip', 'maven.deploy.file.skip', 'skipNexusStagingDeployMojo', 'skipPublishing']
const PUSHES = ['docker.skip.push', 'dockerfile.push.skip', 'jkube.skip.push']
/** A pom may override skipTests, so no test is selected either. */
const NO_TESTS = [`-Dtest=${NO_TEST}`, `-Dit.test=${NO_TEST}`, '-DskipTests', '-DskipITs']
/** With these, the module that a build stopped at does not tell which were deployed. */
const OUT_OF_TURN = / -(T|fae|l |rf|-threads|-fail-at-end|-log-file|-resume)|mvnd|deployAtEnd|nexus-staging|central-pub/
const RERUN_COUNTS = ['', 'surefire.', 'failsafe.'].map(prefix => `${prefix}rerunFailingTestsCount`)

/** For a script, whose goals cannot be changed, and for plug-ins that publish from an earlier phase. */
export function withoutPublishing(settings: string, isNarrow: boolean): string[] {
  // Jib has one switch for all its goals, and tests that have yet to run may need a local image.
  const jib = isNarrow || pushesWithJib(settings) ? ['jib.skip'] : []
  return [...DEPLOYS, ...PUSHES, ...jib].map(name => `-D${name}=true`)
}

/** Names what only `publishing` does. Without goals, they are the script's or the pom's. */
export function heldBack(command: MavenCommand, settings: string, scriptLines = ''): string | undefined {
  const {goals} = command
  const unseen = goals.length > 0 ? '' : `${scriptLines} ${/"defaultGoal":\["[^"]*/.exec(settings)}`
  const names = [
    ...command.lateGoals(),
    ...(unseen.match(/\b(deploy|\w{1,20}:push)\b/g) ?? []),
    ...(!onlyTests(goals) && pushes(settings + unseen) ? ['push'] : [])
  ]
  return unique(names).join(', ') || undefined
}

/** Whether Surefire's own reruns could carry a failure as far as publishing, and no test may need what is published. */
export function mustWait(command: MavenCommand, settings: string): boolean {
  const counts = RERUN_COUNTS.flatMap(name => valuesOf(name, settings)).flatMap(value => {
    const [, property] = /^\$\{(.+)\}$/.exec(value) ?? []
    const values = property ? valuesOf(property, settings) : []
    return values.length > 0 ? values : value
  })
  const testsMayPull = pushes(settings) && binds(settings, 'integration-test')
  return counts.some(count => count !== '0') && !command.publishesFirst() && !testsMayPull
}

/**
 * The commands that publish, and deploy no module twice. None where it is not known which the first run deployed.
 * `firstRun` is missing if that was kept from publishing.
 */
export function publishing(users: MavenCommand, settings: string, firstRun: Progress | undefined): string[][] {
  // A log file would lose the tests' output.
  const command = users.without(...LOG_FILE)
  const {goals} = command
  const mayHaveDeployed = settings.includes('"modules"') && (goals.length === 0 || goals.join().includes('deploy'))
  const modules = firstRun && mayHaveDeployed ? firstRun.withoutDeployed(!OUT_OF_TURN.test(settings)) : []
  if (!modules) return []
  const added = [...NO_TESTS, NO_CLEAN, NO_COVERAGE, ...AFTER_FIRST_RUN]
  // A goal such as sonar:sonar needs all the modules.
  const apart = modules.length > 0 ? command.lateGoals().filter(goal => !goal.includes('deploy')) : []
  const together = goals.filter(goal => !apart.includes(goal))
  const deploying = command.words(together, [...modules, ...added])
  return apart.length > 0 ? [deploying, command.words([...command.testGoals(), ...apart], added)] : [deploying]
}

/** The values that `-D` gives a property, or else those in the poms. */
function valuesOf(name: string, settings: string): string[] {
  const after = (start: string): string[] =>
    settings.match(new RegExp(`(?<=${escapeRegExp(start)})[^\\s"]*`, 'g')) ?? []
  const given = after(`${name}=`)
  return given.length > 0 ? given : after(`"${name}":["`)
}

function pushes(settings: string): boolean {
  return pushesWithJib(settings) || binds(settings, 'push|deploy-file')
}

function pushesWithJib(settings: string): boolean {
  return /jib:build\b/.test(settings) || (settings.includes('jib-maven-plugin') && binds(settings, 'build'))
}

function binds(settings: string, goals: string): boolean {
  return new RegExp(`"goal":\\[[^\\]]{0,200}"(${goals})"`).test(settings)
}
