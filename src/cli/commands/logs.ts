import {existsSync} from 'node:fs'
import {join, relative, resolve} from 'node:path'
import type {Command} from 'commander'
import {findEvidence, type Search} from '../../download/runs.ts'
import {apiUrlOf, parseRepository, parseTarget, type RepositoryAddress, type Target} from '../../download/target.ts'
import {type Unpacked, unpack} from '../../download/unpack.ts'
import {slugOfLabel} from '../../github/artifacts/artifacts.ts'
import {createArtifactReader, type StoredArtifact} from '../../github/artifacts/reader.ts'
import {printable} from '../../markup/terminal.ts'
import {DEFAULTS} from '../../settings/inputs.ts'
import {unique} from '../../system/collections.ts'
import {messageOf, UsageError} from '../../system/errors.ts'
import {ask} from '../../system/process.ts'
import {listSome} from '../../system/text.ts'
import {findRoot, git} from '../checkout.ts'
import {LOCAL_FILE, LOCAL_STORE} from '../flags.ts'
import {findTests, readHistory, SHARED_STORE_HINT, STORE_FLAG} from '../read-history.ts'
import type {Terminal} from '../terminal.ts'

interface LogsFlags {
  readonly repo?: string
  readonly label?: string
  readonly dir: string
  readonly store?: string
  readonly json?: boolean
}

type Wanted = Exclude<Target, {kind: 'test'}> & {readonly testId?: string}

const LISTED_TESTS = 10
const EXAMPLES = `
Examples:
  flakegate logs 12345678901
  flakegate logs https://github.com/OWNER/REPO/pull/42
  flakegate logs '#42'
  flakegate logs 'evicts pods with minTolerationSeconds'

The token comes from GH_TOKEN, GITHUB_TOKEN or \`gh auth token\`.`

export function define(command: Command, terminal: Terminal): void {
  command
    .description('Downloads and unpacks the evidence of a workflow run.')
    .argument('<target>', "a run's id or URL, a pull request's number or URL, or a test's name (its last flake)")
    .option('--repo <owner/name>', "the repository (default: the URL's, or that of upstream or origin)")
    .option('--label <text>', 'only jobs whose label holds this text')
    .option('--dir <path>', 'where to unpack; each artifact gets a folder there', '.')
    .option(...STORE_FLAG)
    .option('--json', 'print JSON: an array of {name, id, runId, dir, page, tests}')
    .addHelpText('after', EXAMPLES)
    .action((target: string, flags: LogsFlags) => fetchLogs(target, flags, terminal))
}

async function fetchLogs(text: string, flags: LogsFlags, terminal: Terminal): Promise<void> {
  const {log, env, signal} = terminal
  const target = parseTarget(text)
  const wanted: Wanted | undefined = target.kind === 'test' ? await lastFlake(target.name, flags, terminal) : target
  if (!wanted) return terminal.fail()
  const address = await addressOf(wanted, flags, terminal)
  const apiUrl = apiUrlOf(address, env.GITHUB_API_URL)
  const repository = {...address, apiUrl, token: await tokenFor(apiUrl, terminal)}
  const search: Search = {repository, artifacts: createArtifactReader(repository, env), log, signal}
  const fail = (message: string): undefined => {
    log.info(message)
    terminal.fail()
  }
  const all = await findEvidence(wanted, search).catch(error =>
    fail(`The evidence of ${text} could not be found: ${messageOf(error)}.`)
  )
  const found = all?.filter(({name}) => !flags.label || name.includes(slugOfLabel(flags.label))) ?? []
  if (all && found.length === 0) fail(whyNone(wanted, all))
  const unpacked: Unpacked[] = []
  for (const artifact of found) {
    try {
      unpacked.push(await unpack(artifact, resolve(terminal.cwd, flags.dir), search))
    } catch (error) {
      fail(artifact.expired ? describeExpiry(artifact) : `${artifact.name}: ${messageOf(error)}.`)
    }
  }
  if (flags.json) terminal.print(JSON.stringify(unpacked, null, 2))
  else for (const one of unpacked) terminal.print(whereToStart(one, wanted.testId, terminal.cwd))
}

function describeExpiry({name, createdAt}: StoredArtifact): string {
  return `${name}${createdAt ? `, from ${createdAt.slice(0, 10)},` : ''} has expired. \`retention-days\` sets how long evidence is kept.`
}

function whyNone(wanted: Wanted, others: readonly StoredArtifact[]): string {
  const names = others.map(({name}) => name)
  if (names.length > 0) return `No job has that label. The evidence that there is: ${listSome(names, 10)}.`
  if (wanted.kind === 'run' && wanted.artifactId) {
    return `The artifact ${wanted.artifactId} of run ${wanted.id} has expired, or was deleted by hand or by a re-run.`
  }
  return 'There is no evidence. It is uploaded only when an attempt fails, and GitHub removes it once it has expired.'
}

function whereToStart({dir, page, tests}: Unpacked, testId: string | undefined, cwd: string): string {
  const short = (path: string): string => (relative(cwd, path).startsWith('..') ? path : relative(cwd, path))
  const own = tests.filter(({id}) => id === testId)
  const listed = own.length > 0 ? own : tests.slice(0, LISTED_TESTS)
  return [
    page ? `Start with ${short(page)}` : `Unpacked into ${short(dir)}`,
    ...listed.flatMap(({verdict, name, folder}) => [
      `  ${verdict}: ${name}`,
      `    ${short(join(folder, 'failure.txt'))}`
    ]),
    ...(own.length === 0 && tests.length > LISTED_TESTS ? [`  and ${tests.length - LISTED_TESTS} more`] : [])
  ]
    .map(printable)
    .join('\n')
}

/** The test's last flake that left evidence, or failing that its last failure. */
async function lastFlake(name: string, {store, label}: LogsFlags, terminal: Terminal): Promise<Wanted | undefined> {
  const root = await findRoot(terminal)
  const local = existsSync(join(root, LOCAL_FILE))
  const history = await readHistory(store ?? (local ? LOCAL_STORE : DEFAULTS.store), root, terminal)
  if (!history) return undefined
  const tests = findTests(history, name)
  const ids = tests.map(({id}) => `"${id}"`)
  if (ids.length > 1) throw new UsageError(`"${name}" could be ${listSome(ids, 5)}. Give one of these.`)
  const [test] = tests
  const uploaded = test.recent.filter(one => one.artifactId && one.runId && one.label.includes(label ?? ''))
  const last = uploaded.find(({verdict}) => verdict === 'flaky') ?? uploaded[0]
  if (!last?.runId) {
    const jobs = unique(test.recent.flatMap(one => (one.artifactId ? one.label : [])))
    const why = local && !store ? SHARED_STORE_HINT : 'Only the action uploads any, unless it has `upload: never`.'
    terminal.log.info(
      jobs.length > 0
        ? `No job with that label left evidence of "${test.name}". These did: ${listSome(jobs, 10)}.`
        : `History knows no uploaded evidence of the latest failures of "${test.name}". ${why}`
    )
    return undefined
  }
  const {runId, runUrl = '', artifactId, at, verdict} = last
  const how = verdict === 'flaky' ? 'flake' : 'failure'
  terminal.log.info(
    `"${test.name}" last left evidence of a ${how} on ${at.slice(0, 10)}, in run ${runId} (${last.label}).`
  )
  const address = /\/actions\/runs\/\d+/.test(runUrl) ? parseTarget(runUrl).address : undefined
  return {kind: 'run', id: runId, artifactId, address, testId: test.id}
}

async function addressOf(wanted: Wanted, {repo}: LogsFlags, terminal: Terminal): Promise<RepositoryAddress> {
  if (repo !== undefined) {
    const named = parseRepository(repo)
    if (!named) throw new UsageError(`--repo: "${repo}" is not OWNER/NAME.`)
    return named
  }
  if (wanted.address) return wanted.address
  const {GH_REPO, GITHUB_REPOSITORY} = terminal.env
  // In a fork's clone, the runs are upstream's.
  const remote = (name: string): Promise<string | undefined> => git(terminal, 'config', '--get', `remote.${name}.url`)
  const address = parseRepository(
    GH_REPO || GITHUB_REPOSITORY || (await remote('upstream')) || (await remote('origin')) || ''
  )
  if (!address)
    throw new UsageError('There is no remote here that names a repository. Give --repo OWNER/NAME, or a URL.')
  return address
}

async function tokenFor(apiUrl: string, terminal: Terminal): Promise<string> {
  const {GH_TOKEN, GITHUB_TOKEN} = terminal.env
  const host = new URL(apiUrl).host.replace(/^api\./, '')
  const token = GH_TOKEN || GITHUB_TOKEN || (await ask(['gh', 'auth', 'token', '--hostname', host], terminal))
  if (token) return token
  throw new UsageError('GitHub gives artifacts only for a token. Set GH_TOKEN or GITHUB_TOKEN, or run `gh auth login`.')
}
