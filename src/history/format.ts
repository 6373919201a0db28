// The format of flakes.json, from which schemas/flakes.schema.json is made. Stores outlive releases: any change
// here needs a new VERSION, and a reader for the old one. What there is much of is a row, to keep the file small.
import * as z from 'zod/mini'

export const VERSION = 1

const about = <T extends z.ZodMiniType>(description: string, type: T): T => type.check(z.describe(description))
const count = (description: string): z.ZodMiniInt => about(description, z.int().check(z.gte(0)))
const text = (description: string): z.ZodMiniString<string> => about(description, z.string())
const time = (description: string): z.ZodMiniISODateTime => about(description, z.iso.datetime({precision: 0}))

const date = about('A day, in UTC.', z.iso.date())
const label = text('The label of a job.')
const signature = text('A failure signature.')
const runs = count('Runs.')
const flakes = count('Flakes.')
const failures = count('Failures that were not shown to be flakes, quarantined ones included.')
const seconds = about('Seconds spent on reruns.', z.number().check(z.gte(0)))
const branch = about('The branch; OWNER:BRANCH for a fork.', z.nullable(z.string()))
const pullRequest = z.nullable(count('The pull request.'))

const occurrence = z.tuple([
  time('When the run started.'),
  z.enum(['flaky', 'quarantined', 'failed']),
  label,
  signature,
  z.nullable(text('The commit; on a pull request, its head.')),
  branch,
  about('The pull request, or "default" on the default branch.', z.union([pullRequest, z.literal('default')])),
  z.nullable(count('The id of the workflow run.')),
  z.nullable(count('The id of the artifact with the evidence.')),
  z.optional(text('The start of the commit that was tested, where that differs; "dirty" for uncommitted changes.'))
])

const streak = z.strictObject({
  label,
  kind: about(
    '"failed" on the default branch, or failed in the suite and passed "alone".',
    z.enum(['failed', 'alone'])
  ),
  runs,
  first: time('When its first run started.'),
  last: time('When its last run started.'),
  after: z.optional(time('When the run before it on the default branch started.')),
  commit: z.optional(text('The commit of its first run.')),
  branch: z.optional(text('The branch of its first run.'))
})

const cause = z.tuple([
  signature,
  count('Flakes and failures with it.'),
  count('Flakes with it on the default branch.'),
  about('Unrelated changes in which the test flaked with it.', z.array(z.tuple([pullRequest, branch])))
])

const test = z.strictObject({
  id: text('CLASSNAME::NAME.'),
  classname: z.optional(text('Where it is not what the id has before "::".')),
  suite: z.optional(text('Where it is not the classname.')),
  name: about(
    'Where it is not what the id has after "::": the name, or the texts before and after that part.',
    z.optional(z.union([z.string(), z.tuple([z.string(), z.string()])]))
  ),
  file: z.optional(z.string()),
  since: count('How many runs had been recorded when it was added.'),
  first: time('When it first failed or flaked.'),
  last: time('When it last failed or flaked.'),
  counts: z.tuple([runs, flakes, failures, seconds]),
  clean: count('Clean runs since then.'),
  labels: z.array(z.tuple([label, runs, flakes, failures, seconds])),
  streaks: z.optional(about('Runs in a row, up to now, that went the same way.', z.array(streak))),
  causes: z.array(cause),
  days: z.array(z.tuple([date, flakes, failures])),
  recent: about('Oldest first.', z.array(occurrence))
})

const job = z.strictObject({
  label,
  workflow: z.optional(text('The workflow that had this label first. In any other it is "WORKFLOW / LABEL".')),
  runs,
  serial: count('How many runs, of all labels, had been recorded with its latest.'),
  last: time('When its last run started.'),
  lastOnDefault: z.optional(time('When its last run on the default branch started.')),
  runOnDefault: z.optional(count('The id of that workflow run.'))
})

export const ledgerSchema = z.strictObject({
  version: z.literal(VERSION),
  repository: z.optional(about('The address that links start with.', z.string().check(z.regex(/^https?:\/\/\S+$/)))),
  runs: count('All runs ever recorded.'),
  days: z.array(z.tuple([date, runs, count('Runs with a flake.'), flakes, failures, seconds])),
  jobs: about('Runs of each label, clean ones included.', z.array(job)),
  tests: about('Tests that have failed or flaked, by id.', z.array(test)),
  signatures: z.array(z.tuple([signature, text('An example of the failure, redacted and short.')])),
  forgotten: z.optional(about('Results of this day or earlier are refused: their keys are gone.', z.iso.date())),
  recorded: z.array(z.tuple([date, text('Digests of the keys of results, separated by spaces.')]))
})

/** The content of flakes.json. */
export type Ledger = z.infer<typeof ledgerSchema>
export type TestEntry = z.infer<typeof test>
export type JobEntry = z.infer<typeof job>
export type Streak = z.infer<typeof streak>
export type CauseRow = z.infer<typeof cause>
export type OccurrenceRow = z.infer<typeof occurrence>
