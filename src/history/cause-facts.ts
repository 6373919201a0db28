// What the runs knew of one way in which a test fails, kept so that its issue outlives their artifacts.
import {basename} from 'node:path'
import type {ResultTest} from '../results/result.ts'
import {publicCommand} from '../secrets/commands.ts'
import {digest} from '../system/digest.ts'
import {shorten} from '../system/text.ts'
import type {CauseFacts, Outcome, Run} from './format.ts'
import {forkOwner} from './jobs.ts'

const KEPT_LEADS = 5
/** Half a command is worse than none. */
const LONGEST_COMMAND = 600

const short = (text: string | undefined, limit: number): string | undefined => (text ? shorten(text, limit) : undefined)

/** Of the test's first failure. The test is redacted already. */
export function factsIn(test: ResultTest): Outcome['facts'] {
  const failure = test.attempts.find(attempt => attempt.status === 'failed')
  const {file = ''} = test
  // A failure in a helper has only its file's name, so the test's own line stands for it.
  const {line} = failure?.location?.file === basename(file) ? failure.location : test
  const command = test.reproduce && publicCommand(test.reproduce, test)
  return {
    message: short(failure?.message, 500),
    detail: short(failure?.detail, 1200),
    file: short(file, 300),
    line: Number.isSafeInteger(line) && Number(line) > 0 ? line : undefined,
    owner: short(test.owner ?? test.codeOwner, 200),
    slowStep: short(test.slowStep, 300),
    command: command && command.length <= LONGEST_COMMAND ? command : undefined,
    leads: test.leads?.slice(0, KEPT_LEADS).map(({key, text, quote}) => ({
      key: digest(key ?? text, 8),
      text: shorten(text, 300),
      quote: short(quote, 300)
    }))
  }
}

/**
 * The latest run tells the facts, but a change does not overrule the default branch. A fork tells nothing: people and
 * agents run the command that an issue gives them.
 */
export function withFacts(known: CauseFacts | undefined, facts: Outcome['facts'], run: Run): CauseFacts | undefined {
  if (!facts || forkOwner(run) !== undefined) return known
  const {leads: found, ...told} = facts
  const commit = run.tested === 'dirty' ? undefined : (run.tested ?? run.commit)
  const latest = known?.onDefault && !run.onDefault ? known : {...told, commit, onDefault: run.onDefault}
  return {
    ...latest,
    slowStep: told.slowStep ?? known?.slowStep,
    searched: found ? (known?.searched ?? 0) + 1 : known?.searched,
    leads: found ? countLeads(known?.leads ?? [], found) : known?.leads
  }
}

type Lead = NonNullable<CauseFacts['leads']>[number]

/** The commonest first, and of equals the latest, so that a new lead gets its chance to recur. */
function countLeads(known: readonly Lead[], found: readonly Omit<Lead, 'count'>[]): Lead[] {
  const countOf = (key: string): number => known.find(lead => lead.key === key)?.count ?? 0
  const seen = found
    .filter((lead, index) => found.findIndex(({key}) => key === lead.key) === index)
    .map(lead => ({...lead, count: countOf(lead.key) + 1}))
  const others = known.filter(lead => !seen.some(({key}) => key === lead.key))
  return [...seen, ...others].sort((a, b) => b.count - a.count).slice(0, KEPT_LEADS)
}
