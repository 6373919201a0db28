// The format of flakes.json, from which schemas/flakes.schema.json is made. Stores outlive releases: any change
// here needs a new VERSION, and a migration from the old one.
import * as z from 'zod/mini'

export const VERSION = 3

/** Version 3 only added optional fields, so what version 2 wrote reads as it is. */
export const readableVersion = z.literal([2, VERSION])

/** Not with `z.describe`, which is a check that zod cannot compile. */
function about<T extends z.ZodMiniType>(description: string, type: T): T {
  z.globalRegistry.add(type, {description})
  return type
}

const count = (description: string): z.ZodMiniInt => about(description, z.int().check(z.gte(0)))
const text = (description: string): z.ZodMiniString<string> => about(description, z.string())
const time = (description: string): z.ZodMiniISODateTime => about(description, z.iso.datetime({precision: 0}))
const flag = (description: string): z.ZodMiniOptional<z.ZodMiniLiteral<true>> =>
  z.optional(about(description, z.literal(true)))
const address = (description: string): z.ZodMiniOptional<z.ZodMiniString<string>> =>
  z.optional(about(description, z.string().check(z.regex(/^https?:\/\/\S+$/))))

const date = about('A day, in UTC.', z.iso.date())
const label = text('The label of a job.')
const key = text("A digest of the test's id, taken before redaction.")
const signature = text('A digest of a failure, without what differs between two failures of one cause.')
const runs = count('Runs.')
const flakes = count('Flakes.')
const failures = count('Failures that were not shown to be flakes, quarantined ones included.')
const rerunSeconds = about('Wall time of the reruns, set-up included, and of hangs.', z.number().check(z.gte(0)))
const flakyRuns = count('Runs with a flake.')
const hiddenRuns = count('Runs without a flake in which quarantine hid a failure.')
const branch = z.optional(text('The branch; OWNER:BRANCH for a fork.'))
const pullRequest = z.optional(count('The pull request.'))
const verdict = z.enum(['flaky', 'quarantined', 'failed'])

const identity = {
  id: text('CLASSNAME::NAME, redacted.'),
  key,
  classname: z.optional(text('Where it is not what the id has before "::".')),
  suite: z.optional(text('Where it is not the classname.')),
  name: z.optional(text('Where it is not what the id has after "::".')),
  file: z.optional(z.string())
}

const origin = {
  at: time('When the run started.'),
  label,
  commit: z.optional(text('The commit; on a pull request, its head.')),
  tested: z.optional(
    text('The start of the commit that was checked out, where that differs; "dirty" if no commit names the code.')
  ),
  branch,
  pullRequest,
  onDefault: flag('It ran on the default branch.'),
  runId: z.optional(count('The id of the workflow run.')),
  attempt: z.optional(count('Its attempt, where that is not the first.')),
  build: z.optional(text('What names the run on another CI system than GitHub Actions.')),
  url: address('Where it is there.'),
  artifactId: z.optional(count('The id of the artifact with the evidence.'))
}

const occurrence = z.strictObject({
  ...origin,
  verdict,
  signature,
  final: flag('No later pass makes a flake of it, as with a data race.')
})

const streak = z.strictObject({
  label,
  kind: about(
    '"failed" on the default branch; or "alone": its first attempt failed, however its retries went.',
    z.enum(['failed', 'alone'])
  ),
  runs,
  first: time('When its first run started.'),
  last: time('When its last run started.'),
  after: z.optional(time('When the run before it on the default branch started.')),
  commit: z.optional(text('The commit of its first run.')),
  branch: z.optional(text('The branch of its first run.')),
  position: z.optional(count("Its job's position at its last run. While the two are equal, the streak is current.")),
  signatures: z.optional(
    about(
      'The failures of its last run outside a merge queue; for "alone", those that a clean run would make known.',
      z.array(signature)
    )
  ),
  confirmed: flag('It passed alone, and failed again in every confirmation.'),
  outright: flag('In one of its runs it failed every attempt, and not as a known flake.')
})

const change = z.strictObject({pullRequest, branch, alone: flag('There it has passed only in narrower reruns.')})

const lead = z.strictObject({
  key: text('A digest that is the same for this lead in another run.'),
  text: z.string(),
  quote: z.optional(z.string())
})

const facts = {
  message: z.optional(text('Of the failure.')),
  detail: z.optional(text('The start of its body.')),
  file: z.optional(text('Where it failed.')),
  line: z.optional(count('The line in that file.')),
  owner: z.optional(text('From the quarantine list, or else CODEOWNERS.')),
  slowStep: z.optional(text('The step that took much longer than in the pass.')),
  command: z.optional(text('What runs the test, without any value that may be a secret.'))
}

const causeFacts = z.strictObject({
  ...facts,
  commit: z.optional(text('The commit that "file" and "line" are of.')),
  onDefault: flag('A run on the default branch told this.'),
  searched: z.optional(count('Failures whose evidence was searched for leads.')),
  leads: z.optional(z.array(z.strictObject({...lead.shape, count: count('Those of them that had this lead.')})))
})

const onset = z.strictObject({
  label,
  commit: text('The commit of its first flake on the default branch.'),
  date: z.optional(date),
  runsBefore: count('Its runs there before that, in this job.'),
  before: text('The commits of some of those runs, from 1 to 64 runs earlier, separated by spaces.'),
  runs: count('Its runs there from that flake on.'),
  flakes
})

const cause = z.strictObject({
  signature,
  facts: z.optional(about('What the latest runs knew of it, redacted.', causeFacts)),
  count: count('Flakes and failures with it.'),
  defaultFlakes: count('Flakes with it on the default branch.'),
  inContext: flag('There the test has also passed among the tests that it failed with.'),
  changes: z.optional(about('Unrelated changes in which the test flaked with it.', z.array(change)))
})

const failedRuns = z.strictObject({runs, failed: count('Those in which it failed in the way that was sought.')})

const recipe = z.strictObject({
  outcome: z.enum(['found', 'raised']),
  delays: about('As "--delay" takes them.', z.readonly(z.array(z.string()))),
  withDelays: failedRuns,
  without: failedRuns,
  command: z.optional(text('The "stress" command that applies them, without any value that may be a secret.'))
})

const search = z.strictObject({
  at: time('When it ended.'),
  searchKey: text("A digest of the test's causes and source files. While it is the same, no search is repeated."),
  recipe: z.optional(recipe)
})

const fingerprint = about(
  'Digests of pairs of lines that files have only since the change.',
  z.readonly(z.array(z.strictObject({file: z.string(), keys: z.readonly(z.array(z.string()))})))
)

const shown = {
  outcome: about('"open": nothing failed, but the runs were too few.', z.enum(['proved', 'refuted', 'open'])),
  text: z.optional(text('What was shown, redacted.'))
}

const proof = z.strictObject({
  pullRequest,
  branch,
  commit: origin.commit,
  ...shown,
  fingerprint: z.optional(fingerprint)
})

const testDay = z.strictObject({
  date,
  label: z.optional(text('Its job. A row without one is of all jobs and failures, and does not tell "hidden".')),
  signature: z.optional(signature),
  flakes,
  failures,
  hidden: z.optional(count('Those of the failures that quarantine hid.')),
  rerunSeconds
})

const test = z.strictObject({
  ...identity,
  runs,
  flakes,
  failures,
  rerunSeconds,
  defaultFailures: count('Those of the runs in "suite" in which it failed or flaked.'),
  cleanRuns: count('Clean runs since it last failed or flaked.'),
  firstSeen: time('When it first failed or flaked.'),
  lastSeen: time('When it last failed or flaked.'),
  lastRun: about('The last day on which it ran.', z.iso.date()),
  since: count('How many runs had been recorded when it was added.'),
  onlyAlone: flag(
    'Some flake has passed only in narrower reruns. Without this, each on the default branch counts as "inContext".'
  ),
  failedAlone: flag('It has failed a retry that ran only failed tests.'),
  formerId: z.optional(text('Its id before its Ginkgo labels changed.')),
  proofs: z.optional(about('What the latest changes that claimed to fix it have shown.', z.array(proof))),
  labels: z.array(z.strictObject({label, runs, flakes, failures, rerunSeconds})),
  streaks: z.optional(about('Runs in a row, up to now, that went the same way.', z.array(streak))),
  causes: z.array(cause),
  onset: z.optional(about('What tells when it began to flake.', onset)),
  days: z.array(testDay),
  search: z.optional(about('The last search for delays that make it fail.', search)),
  recent: about('Oldest first.', z.array(occurrence))
})

const fault = z.strictObject({
  kind: about(
    '"flaky", "quarantined" and "failed" are tests that did not hang. "any" counts each run once.',
    z.enum(['set-up', 'hang', 'flaky', 'quarantined', 'failed', 'tear-down', 'other', 'any'])
  ),
  runs,
  blocked: count('Those that it blocked.'),
  seconds: rerunSeconds
})

const jobDay = z.strictObject({date, runs, flakyRuns, hiddenRuns, faults: z.optional(z.array(fault))})

const job = z.strictObject({
  label,
  workflow: z.optional(text('The workflow that had this label first. In any other it is "WORKFLOW / LABEL".')),
  variant: z.optional(text('Set once steps with other commands have shared this label. Those are "LABEL [VARIANT]".')),
  runs,
  serial: count('How many runs, of all labels, had been recorded with its latest.'),
  last: time('When its last run started.'),
  latest: z.optional(about('Digests of its last workflow runs, each with its variant.', z.array(z.string()))),
  sharedAt: z.optional(count('Its count of runs when two jobs of one workflow run last had this label.')),
  defaultRuns: count('Its runs on the default branch that "ran" counts.'),
  position: count('How many of those were of newer code than all before them.'),
  lastOnDefault: z.optional(time('When its last run on the default branch started.')),
  runOnDefault: z.optional(count('The id of that workflow run.')),
  commits: z.optional(text('The start of the commit of its last runs there, newest first, separated by spaces.')),
  missed: z.optional(count('Commits of the default branch that only other jobs have run since.')),
  mostMissed: z.optional(count('The most that it has missed between two runs.')),
  timed: z.optional(
    z.strictObject({
      runs: count('Those of "defaultRuns" whose tests were timed.'),
      longestMinutes: count('The longest that one test has taken in any of its runs, rounded up, hangs apart.')
    })
  ),
  days: z.optional(about('Its latest days, without the runs that version 1 or 2 recorded.', z.array(jobDay))),
  ran: about(
    'How often it has run each test of "suite" on the default branch, in that order: "7x3 0 2" is 7, 7, 7, 0, 2.',
    z.string().check(z.regex(/^[\dx ]*$/))
  )
})

const massFailure = {failures: count('How many tests failed.'), example: text('The commonest failure.')}

/** A large store on a branch spreads these over several files. */
export const LISTS = {
  days: about(
    'All jobs together.',
    z.array(z.strictObject({date, runs, flakyRuns, hiddenRuns: z.optional(hiddenRuns), flakes, failures, rerunSeconds}))
  ),
  massFailures: about(
    'Runs in which so many tests failed that none is listed for it.',
    z.array(z.strictObject({...origin, ...massFailure}))
  ),
  jobs: about('Runs of each label, clean ones included.', z.array(job)),
  tests: about('Tests that have failed or flaked, by id.', z.array(test)),
  signatures: z.array(z.strictObject({signature, example: text('The failure, redacted and short.')})),
  suite: about(
    'Every test that has run on the default branch.',
    z.array(z.strictObject({key, id: z.optional(text('Left out if it holds a secret.')), lastRun: date}))
  ),
  recorded: z.array(z.strictObject({date, keys: text('Digests of the keys of results, separated by spaces.')}))
}

export const storeSchema = z.strictObject({
  version: readableVersion,
  repository: address('The address that links start with.'),
  runs: count('All runs ever recorded.'),
  dropped: z.optional(count('Tests that were dropped because the store was full.')),
  forgotten: z.optional(about('Results of this day or earlier are refused: their keys are gone.', z.iso.date())),
  parts: z.optional(about('Files beside this one whose lists continue its own, in order.', z.array(z.string()))),
  ...LISTS
})

const outcome = z.strictObject({
  ...identity,
  verdict,
  signatures: about('Of its failed attempts, in order.', z.array(signature).check(z.minLength(1))),
  example: z.string(),
  facts: z.optional(z.strictObject({...facts, leads: z.optional(z.array(lead))})),
  rerunSeconds,
  passedAlone: flag('It passed only in a narrower rerun.'),
  failedAlone: test.shape.failedAlone,
  despiteFix: flag('It flaked in code that has a proved fix for it.'),
  final: occurrence.shape.final
})

/** One run, as it waits on a ref of its own to be folded into the store. */
export const runSchema = z.strictObject({
  ...origin,
  key: z.string(),
  workflow: z.optional(z.string()),
  variant: z.optional(z.string()),
  repository: storeSchema.shape.repository,
  mergeQueue: z.optional(z.enum(['passed', 'blocked'])),
  longestTestMinutes: z.optional(count('The longest that one test took, rounded up, hangs apart.')),
  outcomes: z.array(outcome),
  faults: z.optional(z.array(fault)),
  proofs: z.optional(z.array(z.strictObject({key, ...shown}))),
  fingerprint: z.optional(fingerprint),
  relabelled: z.optional(z.readonly(z.array(z.strictObject({key, formerKey: key})))),
  massFailure: z.optional(z.strictObject({...massFailure, keys: z.string()})),
  passed: text('The keys of the tests that passed cleanly, separated by spaces.')
})

export type StoreContent = z.infer<typeof storeSchema>
export type TestEntry = z.infer<typeof test>
export type SearchEntry = z.infer<typeof search>
export type ProofEntry = z.infer<typeof proof>
export type JobEntry = z.infer<typeof job>
export type TestDay = z.infer<typeof testDay>
export type Fault = z.infer<typeof fault>
export type Streak = z.infer<typeof streak>
export type CauseEntry = z.infer<typeof cause>
export type OccurrenceEntry = z.infer<typeof occurrence>
export type RunOrigin = Pick<OccurrenceEntry, keyof typeof origin>
export type StoredIdentity = Pick<TestEntry, keyof typeof identity>
export type Outcome = z.infer<typeof outcome>
export type Run = z.infer<typeof runSchema>
export type CauseFacts = z.infer<typeof causeFacts>
export type Onset = z.infer<typeof onset>
