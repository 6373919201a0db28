import {delayText} from '../clusters/delays/delay.ts'
import {describeRecipe} from '../history/recipe-wording.ts'
import {printable} from '../markup/terminal.ts'
import {exampleOf} from '../results/failure.ts'
import type {Delay} from '../results/recipe.ts'
import {listSome, plural} from '../system/text.ts'
import {NO_API_SERVER} from './conditions.ts'
import type {Sample} from './experiment.ts'
import {type Outcome, timeOf} from './outcome.ts'
import type {ProvokeResult} from './provoke.ts'
import type {IsWanted} from './wanted-failure.ts'

const MOST_OTHERS = 5
const MOST_TRIED = 60

const ENDINGS: Readonly<Record<ProvokeResult['ended'], string>> = {
  found: '',
  exhausted: 'Each delay was tried, one at a time. Delays cannot bring out a race between goroutines, or with a clock.',
  duration: 'Time ran out before the search had ended. Raise --duration, or repeat-timeout in a workflow.',
  interrupted: 'It was interrupted.',
  'no-pass':
    'The test never passed, even with no delay. If it passes in its suite, flakegate bisect finds the earlier test that it needs.',
  'no-server': `${NO_API_SERVER} Try flakegate stress --parallel.`
}

/** A run has the number of its folder in the evidence. */
export function describeTry(run: Sample, delay: Delay | undefined, outcome: Outcome, isWanted?: IsWanted): string {
  const head = `Run ${run.attempt}, ${delay ? delayText(delay) : 'no delay'} (${timeOf(run)})`
  if (outcome.kind === 'passed') return `${head}: passed`
  if (outcome.kind === 'unclear') return printable(`${head}: not counted: ${outcome.why}`)
  const what = (isWanted?.(outcome.failure) ?? true) ? 'FAILED' : 'failed in another way'
  return printable(`${head}: ${what}: ${exampleOf(outcome.failure)}`)
}

export function describeFinding({outcome, delays, withDelays, without}: ProvokeResult): string {
  if (outcome !== 'not-found') return describeRecipe({delays, withDelays, without})
  const delayed = `${withDelays.failed} of ${plural(withDelays.runs, 'run')} with a delay`
  return `No recipe was found. The failure came in ${delayed}, and in ${without.failed} of ${without.runs} without.`
}

/** What there is to say beside the recipe and its command. */
export function detailsOf(result: ProvokeResult): string[] {
  const {outcome, failure, tried, nearLimit, otherFailures, ended} = result
  const triedTexts = tried.map(({delay, failed, runs}) => (failed > 0 ? `${delay} (${failed} of ${runs})` : delay))
  const lines = [
    failure && `Failure: ${failure}`,
    outcome !== 'found' && ENDINGS[ended],
    outcome === 'not-found' && tried.length > 0 && `Tried: ${listSome(triedTexts, MOST_TRIED)}`,
    nearLimit.length > 0 && `Too near the test's own time limit to show a race: ${listSome(nearLimit, MOST_TRIED)}`,
    otherFailures.length > 0 && 'Failures that are part of no recipe:',
    ...otherFailures
      .slice(0, MOST_OTHERS)
      .map(({message, runs, delays}) => `  ${runs}× ${message} (${listSome(delays)})`),
    otherFailures.length > MOST_OTHERS && `  and ${plural(otherFailures.length - MOST_OTHERS, 'more kind')}`,
    ...result.notes
  ]
  return lines.flatMap(line => line || [])
}

export function renderProvoke(result: ProvokeResult): string {
  const {test, command, evidenceDir} = result
  const lines = [
    test.id,
    describeFinding(result),
    ...detailsOf(result),
    ...(command ? `Reproduce: ${command}`.split('\n') : []),
    ...(evidenceDir ? [`Evidence: ${evidenceDir}`] : [])
  ]
  return lines.map(printable).join('\n')
}
