// Turns the settings, the quarantine list and history into the policy that the gate decides by.

import type {Policy} from '../gate/policy.ts'
import type {Settings} from '../settings/settings.ts'
import type {Host} from './host.ts'

/** A pull request, or outside a workflow any code but the default branch's. Never a merge queue. */
export function testsAChange({run, github}: Pick<Host, 'run' | 'github'>): boolean {
  if (run.mergeQueue) return false
  return run.pullRequest !== undefined || (!github && !run.onDefaultBranch)
}

/** As notes name it. */
export const defaultBranchOf = ({github}: Pick<Host, 'github'>): string =>
  github?.remote.defaultBranch ?? 'the default branch'

/** `sources` tell what the quarantine list and history say of a test. */
export function toPolicy(
  settings: Settings,
  host: Pick<Host, 'run' | 'github'>,
  sources: Pick<Policy, 'excuse' | 'isListed' | 'history'>
): Policy {
  const {retries, maxFailures, confirm, repeats} = settings
  const isChange = testsAChange(host)
  const onFlaky = settings.onFlaky === 'existing' && !isChange ? 'pass' : settings.onFlaky
  const defaultBranch = defaultBranchOf(host)
  const excuse: Policy['excuse'] = (test, failures, tests) => {
    const own = sources.excuse(test, failures, tests)
    if (own.kind === 'covered') {
      const baseline =
        onFlaky === 'existing' && sources.isListed(test, tests) ? sources.history?.baseline(test) : undefined
      if (!baseline || baseline.failures > 0) return own
      return {...own, notes: [{code: 'change-quarantines', branch: defaultBranch}, ...own.notes]}
    }
    const broken = settings.onBroken === 'pass' && isChange ? sources.history?.breakage(test, failures) : undefined
    return broken ? {kind: 'covered', notes: [{code: 'broken-on-default', branch: defaultBranch, ...broken}]} : own
  }
  return {...sources, retries, maxFailures, confirm, repeats, onFlaky, defaultBranch, excuse}
}
