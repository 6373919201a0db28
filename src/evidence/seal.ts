import {writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {readOmissions} from '../clusters/omissions.ts'
import type {Omission, TimeWindow} from '../clusters/record.ts'
import {windowOf} from '../diagnosis/attempts.ts'
import type {FailurePage, StudiedFailure, TimedAttempt} from '../diagnosis/model.ts'
import {prepareFailurePage} from '../report/failure-page/page.ts'
import {leadAsText, QUOTED_LEADS} from '../report/leads.ts'
import type {Result, ResultTest} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import {kubeconfigCredentials} from '../secrets/files.ts'
import {type Redacted, redactAll, redactResult} from '../secrets/redacted.ts'
import type {Secrets} from '../secrets/secrets.ts'
import {sum} from '../system/collections.ts'
import type {Environment} from '../system/process.ts'
import {plural} from '../system/text.ts'
import {readAttempts, readRoutine} from './attempts.ts'
import {copySources} from './copying.ts'
import {EvidenceFolder} from './files/folder.ts'
import {type Keeping, keepLogs} from './logs.ts'
import {gatherSources} from './material.ts'
import {manifestOf, renderReadme} from './readme.ts'
import {readOwners} from './study/owners.ts'
import {type Study, studyFailures} from './study/study.ts'

export interface Sealing extends Keeping {
  readonly env: Environment
  /** Gives the result, unless the run was cut off. It is called once every secret is known. */
  readonly describe: () => Promise<Result | undefined>
  readonly rounds: readonly Round[]
  readonly onError: (error: unknown) => void
}

export interface Sealed {
  /** Relative to `evidence-dir`, with forward slashes. */
  readonly files: readonly string[]
  /** The path of the failure page that stands alone, where there is an upload. */
  readonly page?: string
  /** With its tests' leads, and not redacted. */
  readonly result?: Result
}

/** With more failures than this the build is broken, and the reports tell the rest. */
const MAX_TESTS = 100
const RESULT_LEADS = 3
const MAX_OUTPUT_CHARACTERS = 24 * 1024 * 1024
/** The page's own script and styles, the README and a short manifest. */
const FIXED_BYTES = 48 * 1024
/** Of `evidence-limit`: for tests' output, for the timeline (twice with clusters), and for the list of omissions. */
const SHARES = {output: 0.08, timeline: 0.1, omissions: 0.02}
/** A test's failure is in result.json, failure.txt and the page. */
const COPIES = 4

/** Redacts the staged material into `evidence-dir`, and removes the staging. */
export async function seal(sealing: Sealing): Promise<Sealed> {
  const {staging, plan, secrets, onError} = sealing
  const folder = new EvidenceFolder(plan.dir, secrets)
  const filled = await fill(folder, sealing).catch(error => void onError(error))
  try {
    staging.savePlan({...plan, sealed: folder.files, page: filled?.page})
  } catch {
    staging.dropPlan()
  }
  try {
    staging.remove()
  } catch (error) {
    onError(error)
  }
  return {...filled, files: folder.files}
}

async function fill(folder: EvidenceFolder, sealing: Sealing): Promise<Omit<Sealed, 'files'>> {
  const {staging, plan, secrets, env, rounds, onError} = sealing
  const {limitBytes} = plan
  const {redact} = secrets
  await keepLastLogs(sealing).catch(onError)
  const onOmission = staging.omit
  if (plan.recordsClusters) readOmissions(staging.clusters).forEach(onOmission)
  kubeconfigCredentials(env).forEach(secrets.add)
  const sources = await gatherSources(sealing, rounds)

  const whole = await sealing.describe()
  const result = whole && redactResult(chooseTests(whole, limitBytes, onOmission), secrets).value
  const tests = result?.tests ?? []
  const outputBudget = Math.min(MAX_OUTPUT_CHARACTERS, limitBytes * SHARES.output)
  const attempts = readAttempts(tests, rounds, {redact, outputBudget})
  const hasClusters = sources.some(({name}) => name.startsWith('clusters/'))
  const forTimeline = tests.length > 0 ? limitBytes * SHARES.timeline : 0
  const forSlices = forTimeline * (hasClusters ? 2 : 1)
  const forTests =
    COPIES * (JSON.stringify(result, undefined, 2)?.length ?? 0) +
    2 * sum(attempts.flat().map(({output}) => Buffer.byteLength(output)))
  const spare = limitBytes * (1 - 3 * SHARES.omissions) - FIXED_BYTES - forSlices - forTests
  const failures = failureWindows(attempts.flat(), rounds)
  // Under a limit too small for the page, the files still get something.
  const budget = Math.floor(Math.max(spare, limitBytes / 4))
  copySources(sources, {folder, budget, rounds, failures, onOmission, onError})

  const owners = readOwners(plan.cwd)
  const ownerOf = ({owner, file}: ResultTest): string | undefined =>
    redact(owner ?? (file && owners(file)) ?? '') || undefined
  const routine = readRoutine(tests.length > 0 ? rounds : [])
  const material = {tests, attempts, rounds, routine, notes: staging.notes, folder, redact}
  const study = studyFailures({...material, ownerOf, budget: forTimeline, onOmission})
  const withLeads = leadsFrom(study.failures, redact)
  const omissions = staging.notes.flatMap(note => ('omission' in note ? [note.omission] : []))
  const cutOff = whole?.problems.some(({kind}) => kind === 'cancelled') ?? true
  if (cutOff) omissions.unshift({kind: 'cut-short', what: 'the run', detail: 'It was cancelled or ran out of time.'})
  const listed = chooseOmissions(omissions, limitBytes * SHARES.omissions)
  const facts = {result: result && {...result, tests: tests.map(withLeads)}, run: plan.run, omissions: listed}
  const page = writePages(folder, redactAll(facts, secrets), study, plan.upload ? staging.work : undefined)
  return {page, result: whole && {...whole, tests: whole.tests.map(withLeads)}}
}

/** The study was made of the redacted files alone. Gives the path of a page that stands alone, put in `aloneIn`. */
function writePages(
  folder: EvidenceFolder,
  facts: Redacted<Pick<FailurePage, 'result' | 'run' | 'omissions'>>,
  study: Study,
  aloneIn: string | undefined
): string | undefined {
  const json = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`
  if (facts.value.result) folder.render('result.json', facts, ({result}) => json(result))
  const page: FailurePage = {...study, ...facts.value, files: [...folder.files]}
  folder.render('manifest.json', facts, () => json(manifestOf(page)))
  folder.render('README.md', facts, () => renderReadme(page))
  const html = prepareFailurePage(page)
  folder.render('index.html', facts, () => html({hasFiles: true}))
  const alone = aloneIn && join(aloneIn, 'page.html')
  if (alone) writeFileSync(alone, html({hasFiles: false}))
  return alone
}

/** Adds to a test what its evidence shows. */
function leadsFrom(failures: readonly StudiedFailure[], redact: Secrets['redact']): (test: ResultTest) => ResultTest {
  const keyOf = ({id, attempts}: ResultTest): string =>
    `${attempts[0]?.invocation} ${attempts[0]?.attempt} ${redact(id)}`
  const byKey = new Map(failures.map(failure => [keyOf(failure.test), failure]))
  return test => {
    const {leads: found, slowStep, owner} = byKey.get(keyOf(test)) ?? {}
    const owned = test.owner || !owner ? test : {...test, codeOwner: owner}
    if (!found) return owned
    const leads = found.slice(0, RESULT_LEADS).map(({key, text, quote, file}) => ({key, text, quote, file}))
    const told = [...(slowStep ? [slowStep] : []), ...leads.slice(0, QUOTED_LEADS).map(leadAsText)]
    return {...owned, leads, slowStep, notes: [...test.notes, ...told]}
  }
}

/** The logs of an attempt that passed, for comparison, or of one that was cut off. */
async function keepLastLogs(sealing: Sealing): Promise<void> {
  const {notes} = sealing.staging
  const started = notes.flatMap(note => ('started' in note ? [note.started] : []))
  const last = Math.max(sealing.rounds.at(-1)?.number ?? 1, ...started)
  const isKept = notes.some(note => 'keptLogs' in note && note.keptLogs === last)
  if (sealing.plan.logs.length > 0 && !isKept) await keepLogs(sealing, last)
}

/** Those that block first. */
function chooseTests(result: Result, limitBytes: number, onOmission: (omission: Omission) => void): Result {
  const ordered = result.tests.toSorted((a, b) => Number(b.blocks) - Number(a.blocks)).slice(0, MAX_TESTS)
  let bytes = 0
  const tests = ordered.filter((test, index) => {
    bytes += COPIES * JSON.stringify(test, undefined, 2).length
    return index === 0 || bytes < limitBytes / 4
  })
  const rest = result.tests.length - tests.length
  const detail = `The failures of ${plural(rest, 'more test')} are only in the reports.`
  if (rest > 0) onOmission({kind: 'over-budget', what: 'tests', detail})
  return {...result, tests}
}

function failureWindows(attempts: readonly TimedAttempt[], rounds: readonly Round[]): TimeWindow[] {
  const ofTests = attempts.filter(({status}) => status === 'failed').map(({window}) => window)
  const windows = ofTests.length > 0 ? ofTests : rounds.filter(round => round.failed).map(windowOf)
  return [...new Map(windows.map(window => [window.to, window])).values()]
}

/** Every omission, unless the list itself would outgrow its share. Then files that did not fit are the first to go. */
function chooseOmissions(omissions: readonly Omission[], share: number): Omission[] {
  const distinct = [...new Map(omissions.map(omission => [`${omission.what} ${omission.detail}`, omission])).values()]
  const ordered = distinct.sort((a, b) => Number(a.kind === 'over-budget') - Number(b.kind === 'over-budget'))
  const most = Math.max(20, Math.floor(share / 250))
  if (ordered.length <= most) return ordered
  const what = plural(ordered.length - most, 'more omission')
  return [
    ...ordered.slice(0, most),
    {kind: 'over-budget', what, detail: 'They are not listed. Raise `evidence-limit`.'}
  ]
}
