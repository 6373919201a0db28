// `--delay` and `--parallel`: whether they can apply, and whether they did.
import {delayText} from '../clusters/delays/delay.ts'
import type {Trace} from '../clusters/delays/traffic.ts'
import type {Delay} from '../results/recipe.ts'
import {UsageError} from '../system/errors.ts'
import {listSome} from '../system/text.ts'
import type {Experiment} from './experiment.ts'
import type {Outcome} from './outcome.ts'

export const NO_API_SERVER =
  'The test reached no API server that Flakegate can delay. That takes envtest, or a local cluster such as kind.'

/** A pass shows nothing if the delays did not apply. */
export function underDelays(outcome: Outcome, delays: readonly Delay[], trace: Trace): Outcome {
  if (outcome.kind !== 'passed' || delays.length === 0 || trace.held > 0) return outcome
  const list = (resources: readonly string[]): string => listSome(resources, 20) || 'nothing'
  const uses = `The test writes ${list(trace.written)}, and watches ${list(trace.watched)}.`
  const why = trace.reached ? `No request was held by ${delays.map(delayText).join(' or ')}. ${uses}` : NO_API_SERVER
  return {kind: 'unclear', ran: true, why}
}

export function requireSideBySide({options, launches}: Experiment): void {
  const {direct} = options.commands
  const shared = options.step.settings.reports.length > 0 ? 'the files in --reports' : undefined
  const what = shared ?? (direct ? direct.driver.shares : 'whatever the script writes')
  if (what === undefined) return
  const fix = direct || launches.abilities().firstRun !== 'script' ? '' : ', or give the script without "$@"'
  throw new UsageError(`--parallel: copies of this command would share ${what}. Leave the flag out${fix}.`)
}

/** Copies at once find far more of Go's rare bugs under the race detector, which also shuffles goroutines. */
export function suggestRace({options, host}: Experiment): string[] {
  const {runner, argv = []} = options.commands.direct ?? {}
  const words = [...argv, ...(host.testEnv.GOFLAGS ?? '').split(' ')]
  const lacksIt = /^(go|gotestsum|ginkgo)\b/.test(runner?.name ?? '') && !words.some(word => /^--?race\b/.test(word))
  return lacksIt ? ['Go tests often fail more under -race. Add that flag, or set GOFLAGS=-race.'] : []
}
