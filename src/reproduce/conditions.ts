// `--delay` and `--parallel`: whether they can apply, and whether they did.
import {delayText} from '../clusters/delays/delay.ts'
import type {Trace} from '../clusters/delays/traffic.ts'
import type {Delay} from '../results/recipe.ts'
import {UsageError} from '../system/errors.ts'
import {listSome} from '../system/text.ts'
import type {Experiment} from './experiment.ts'

export const NO_API_SERVER =
  'The test reached no API server that Flakegate can delay. That takes envtest, or a local cluster such as kind.'

/** Says why a run was not delayed at all, if it was not. */
export function missedDelays(delays: readonly Delay[], {reached, held, written, watched}: Trace): string | undefined {
  if (!reached) return NO_API_SERVER
  if (held > 0) return undefined
  const list = (resources: readonly string[]): string => listSome(resources, 20) || 'nothing'
  const asked = delays.map(delayText).join(' or ')
  return `No request was held by ${asked}. The test writes ${list(written)}, and watches ${list(watched)}.`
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
